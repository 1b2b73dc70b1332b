//! Swapping a bitmap's rows and columns, 64 by 64 at a time.

use crate::Bitmap;
use crate::memory::OutOfMemory;

impl Bitmap {
    /// The same bits with rows and columns swapped.
    #[doc(hidden)]
    pub fn transposed(&self) -> Result<Self, OutOfMemory> {
        let (rows, cols) = (self.rows(), self.cols());
        let mut transposed = Self::clear(cols, rows)?;
        for top in (0..rows).step_by(64) {
            for left in (0..cols).step_by(64) {
                let mut square = [0; 64];
                for (word, row) in square.iter_mut().zip(top..rows) {
                    *word = self.row(row)[left / 64];
                }
                transpose_square(&mut square);
                for (word, col) in square.into_iter().zip(left..cols) {
                    transposed.edit_row(col, |words| words[top / 64] = word);
                }
            }
        }
        Ok(transposed)
    }
}

/// Swaps the two off-diagonal quarters of the square, then of each quarter, and so on down to single bits.
fn transpose_square(square: &mut [u64; 64]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for band in square.chunks_exact_mut(2 * half) {
            let (upper, lower) = band.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differing = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differing << half;
                *lower ^= differing;
            }
        }
    }
}
