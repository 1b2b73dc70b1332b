//! A queued cell in one word, so that a step is one addition.

use super::steps::{WORD_MARKS, length, nibble};
use crate::{Bitmap, Cell, Direction, MAX_SIDE};

/// From the lowest bit: the step into the cell, its index in the floor, and its row, which spares a division.
#[derive(Clone, Copy)]
pub(super) struct Item(pub u64);

const INDEX_SHIFT: u32 = Direction::ALL.len().ilog2();
const ROW_SHIFT: u32 = INDEX_SHIFT + u32::BITS;
const ARRIVAL_MASK: u64 = (1 << INDEX_SHIFT) - 1;
const _: () = assert!((MAX_SIDE as u64) < 1 << (u64::BITS - ROW_SHIFT));

impl Item {
    pub fn source(floor: &Bitmap, cell: Cell) -> Self {
        Self(pack(cell.row as i64, floor.index(cell) as i64))
    }

    #[inline(always)]
    pub fn row(self) -> usize {
        (self.0 >> ROW_SHIFT) as usize
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        (self.0 >> INDEX_SHIFT) as u32 as usize
    }

    #[inline(always)]
    pub fn arrival(self) -> Direction {
        Direction::ALL[(self.0 & ARRIVAL_MASK) as usize]
    }

    #[inline(always)]
    pub fn after(self, stride: &Stride) -> Self {
        Self((self.0 & !ARRIVAL_MASK).wrapping_add(stride.item))
    }
}

#[inline(always)]
fn pack(row: i64, index: i64) -> u64 {
    ((row << ROW_SHIFT) + (index << INDEX_SHIFT)) as u64
}

/// What a step adds to an item without an arrival, to a cell's place, and, for each unit of cost, to a key.
#[derive(Clone, Copy, Default)]
pub(super) struct Stride {
    item: u64,
    pub place: isize,
    pub length: f64,
}

impl Stride {
    /// Each under its [`nibble`].
    pub fn each(floor: &Bitmap) -> [Self; WORD_MARKS] {
        let mut strides = [Self::default(); _];
        for direction in Direction::ALL {
            let (down, right) = direction.offset();
            let item = pack(down as i64, floor.offset(direction) as i64) | direction as u64;
            strides[nibble(direction)] =
                Self { item, place: down * floor.cols() as isize + right, length: length(direction) };
        }
        strides
    }
}
