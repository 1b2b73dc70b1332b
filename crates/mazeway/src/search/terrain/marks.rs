//! Half a byte of scratch for each cell, under its index in the floor.

use super::steps::{MARK_BITS, MARK_MASK, ROW_BITS};
use crate::Bitmap;
use crate::memory::{Grow, OutOfMemory, zeroed_if_short};

/// Cells whose use is noted together: their marks fill four cache lines.
const BLOCK: usize = 512;

/// Marks from 0 to 15. Memory is touched only where marks are set, and clearing visits only that.
#[derive(Default)]
pub(super) struct Marks {
    pairs: Vec<u8>,
    /// Bytes a row.
    stride: usize,
    is_used: Vec<bool>,
    used: Vec<u32>,
}

impl Marks {
    /// Makes the marks of `floor` zero.
    pub(super) fn reset(&mut self, floor: &Bitmap) -> Result<(), OutOfMemory> {
        for block in self.used.drain(..).map(|block| block as usize) {
            self.is_used[block] = false;
            for middle in [0, 1, 2].map(|row| block * BLOCK / 2 + row * self.stride) {
                self.pairs
                    [middle.saturating_sub(self.stride + 1)..(middle + BLOCK / 2 + 1).saturating_sub(self.stride)]
                    .fill(0);
            }
        }
        let blocks = floor.words().len().div_ceil(BLOCK / 64) + 1;
        zeroed_if_short(&mut self.pairs, blocks * (BLOCK / 2))?;
        zeroed_if_short(&mut self.is_used, blocks)?;
        self.stride = floor.stride() * 64 / 2;
        self.used.make_room(blocks)
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> u8 {
        self.pairs[index / 2] >> (index % 2 * MARK_BITS) & MARK_MASK as u8
    }

    /// Lets `edit` rewrite the marks around `index`, which lie as [`nibble`](super::steps::nibble) says. It must leave
    /// the other bits as they are.
    #[inline(always)]
    pub(super) fn edit_square(&mut self, index: usize, edit: impl FnOnce(u64) -> u64) {
        let (stride, shift) = (self.stride, (index - 1) % 2 * MARK_BITS);
        let (above, rest) = self.pairs[(index - 1) / 2 - stride..].split_at_mut(stride);
        let (level, below) = rest.split_at_mut(stride);
        let rows = [above, level, below].map(|row| row.first_chunk_mut::<2>().expect("a row has 32 bytes or more"));
        let row = |row: usize| u64::from(u16::from_le_bytes(*rows[row])) << (ROW_BITS * row);
        let square = edit((row(0) | row(1) | row(2)).rotate_right(shift as u32)).rotate_left(shift as u32);
        for (at, row) in rows.into_iter().enumerate() {
            *row = ((square >> (ROW_BITS * at)) as u16).to_le_bytes();
        }
        if !self.is_used[index / BLOCK] {
            self.is_used[index / BLOCK] = true;
            self.used.push((index / BLOCK) as u32);
        }
    }
}
