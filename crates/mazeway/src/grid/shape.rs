//! The shape of a unit, and the cells on which it fits.

use std::ops::Range;

use super::erode::erode;
use crate::bits::low_bits;
use crate::memory::{OutOfMemory, zeroed};
use crate::{Bitmap, Cell, Options};

/// A square of cells, placed by its top left one, each of which keeps a distance from the walls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shape {
    /// The largest squared distance at which a wall is too close.
    reach: u64,
    size: usize,
}

impl Shape {
    /// Past the size of `floor`, all shapes are alike.
    pub fn new(options: &Options, floor: &Bitmap) -> Self {
        let radius = options.radius.min((floor.rows() + floor.cols()) as f64);
        Self { reach: reach(radius), size: options.size.min(floor.rows().min(floor.cols()) + 1) }
    }

    /// How far from a unit's place the walls that matter may lie.
    pub fn extent(self) -> usize {
        self.reach.isqrt() as usize + self.size - 1
    }

    pub fn fits_on(self, floor: &Bitmap, Cell { row, col }: Cell) -> Result<bool, OutOfMemory> {
        let words = col.saturating_sub(self.extent()) / 64..floor.cols().min(col + self.extent() + 1).div_ceil(64);
        let mut fits = false;
        self.fit(floor, row..row + 1, words.clone(), |_, line| {
            fits = line[col / 64 - words.start] >> (col % 64) & 1 != 0
        })?;
        Ok(fits)
    }

    /// Gives `emit` the `words` of each of `rows`, with only the places where the shape fits within those words.
    pub fn fit(
        self,
        floor: &Bitmap,
        rows: Range<usize>,
        words: Range<usize>,
        mut emit: impl FnMut(usize, &[u64]),
    ) -> Result<(), OutOfMemory> {
        if self.size == 1 {
            return erode(floor, self.reach, rows, words, emit);
        }
        // What lies past the grid stays clear, so that no unit hangs over its edge.
        let (width, covered) = (words.len(), rows.start..rows.end + self.size - 1);
        let mut fits = zeroed::<u64>(covered.len() * width)?;
        erode(floor, self.reach, covered.start..covered.end.min(floor.rows()), words, |row, clear| {
            fits[(row - rows.start) * width..][..width].copy_from_slice(clear);
        })?;
        let mut fitted = 1;
        while fitted < self.size {
            let more = fitted.min(self.size - fitted);
            fits.chunks_exact_mut(width).for_each(|line| keep_with_right(line, more));
            (more * width..fits.len()).for_each(|below| fits[below - more * width] &= fits[below]);
            fitted += more;
        }
        rows.zip(fits.chunks_exact(width)).for_each(|(row, line)| emit(row, line));
        Ok(())
    }
}

/// Clears each bit unless the one so many `steps` to its right is set.
fn keep_with_right(line: &mut [u64], steps: usize) {
    let (words, bits) = (steps / 64, steps % 64);
    for at in 0..line.len() {
        let [near, far] = [0, 1].map(|next| line.get(at + words + next).copied().unwrap_or(0));
        line[at] &= (near & !low_bits(bits) | far & low_bits(bits)).rotate_right(bits as u32);
    }
}

/// The largest whole number whose root is at most `radius`. Squaring alone could round to either side of it.
fn reach(radius: f64) -> u64 {
    let guess = (radius * radius) as u64;
    (guess.saturating_sub(1)..=guess + 1).rfind(|&reach| (reach as f64).sqrt() <= radius).unwrap_or(guess)
}
