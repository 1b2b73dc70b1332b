//! A bit for each cell, in rows of whole words.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::bits::{low_bits, ones};
use crate::memory::{self, OutOfMemory};
use crate::sample::scattered_places;
use crate::{Cell, Direction, Error, MAX_CELLS, MAX_SIDE};

/// Clear rows kept above and below the cells: a search from room to room looks two rows away.
const MARGIN: usize = 2;

// Searches keep indices in a `u32`, and a `usize` may be no wider. A row has at most 64 spare bits.
const _: () = {
    let (cells, side) = (MAX_CELLS as u64, MAX_SIDE as u64);
    assert!(cells + 64 * side + 2 * MARGIN as u64 * (side + 64) <= u32::MAX as u64);
};

/// A bit for each cell of a rectangle: the floor of a [`Grid`](crate::Grid), or any other set of cells.
// Column `c` of a row is bit `c % 64` of its word `c / 64`. A row ends in at least one spare bit, always clear, which
// is the border on its right and on the left of the next row, so searches need no edge tests.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Bitmap {
    rows: usize,
    cols: usize,
    stride: usize,
    words: Vec<u64>,
}

impl Bitmap {
    /// Refuses a size of zero, or one past [`MAX_CELLS`] or [`MAX_SIDE`].
    #[doc(hidden)]
    pub fn check_size(rows: usize, cols: usize) -> Result<(), Error> {
        if rows == 0 || cols == 0 {
            Err(Error::Empty { rows, cols })
        } else if rows.max(cols) > MAX_SIDE || rows.saturating_mul(cols) > MAX_CELLS {
            Err(Error::TooLarge { rows, cols })
        } else {
            Ok(())
        }
    }

    /// The same, and refuses a `length` that isn't one value for each cell.
    pub(crate) fn check_length(rows: usize, cols: usize, length: usize) -> Result<(), Error> {
        Self::check_size(rows, cols)?;
        if length == rows * cols { Ok(()) } else { Err(Error::WrongLength { rows, cols, length }) }
    }

    /// A bitmap with every bit clear.
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        Self::check_size(rows, cols)?;
        Ok(Self::clear(rows, cols)?)
    }

    /// The same for a size that is known to be within the limits.
    #[inline]
    pub(crate) fn clear(rows: usize, cols: usize) -> Result<Self, OutOfMemory> {
        let stride = cols / 64 + 1;
        Ok(Self { rows, cols, stride, words: memory::zeroed((rows + 2 * MARGIN) * stride)? })
    }

    /// A bitmap with the bits set whose `values`, given row after row, pass `test`.
    pub fn from_values<T: Copy>(
        rows: usize,
        cols: usize,
        values: &[T],
        test: impl Fn(T) -> bool,
    ) -> Result<Self, Error> {
        Self::check_length(rows, cols, values.len())?;
        let mut bitmap = Self::new(rows, cols)?;
        let (stride, last_word) = (bitmap.stride, low_bits(cols % 64));
        let lines = bitmap.words[MARGIN * stride..].chunks_exact_mut(stride).take(rows);
        dispatch!(Level::new(), simd => {
            for (row, words) in lines.enumerate() {
                // Reading on into the next row and masking beats a ragged last vector.
                pack(simd, words, &values[row * cols..], &test);
                words[stride - 1] &= last_word;
            }
        });
        Ok(bitmap)
    }

    /// What [`from_values`](Self::from_values) gives for a test for zero. A build for size vectorises no such test.
    #[doc(hidden)]
    pub fn from_zeros(rows: usize, cols: usize, bytes: &[u8]) -> Result<Self, Error> {
        Self::check_length(rows, cols, bytes.len())?;
        let mut bitmap = Self::new(rows, cols)?;
        for (row, line) in bytes.chunks_exact(cols).enumerate() {
            let ((whole, rest), mut last) = (line.as_chunks::<64>(), [1; 64]);
            last[..rest.len()].copy_from_slice(rest);
            bitmap.edit_row(row, |words| {
                dispatch!(Level::new(), simd => for (word, &bytes) in words.iter_mut().zip(whole.iter().chain([&last])) {
                    *word = u8x64::load_array(simd, bytes).simd_eq(0).to_bitmask();
                });
            });
        }
        Ok(bitmap)
    }

    /// A bitmap of the same size with every bit clear.
    #[doc(hidden)]
    pub fn blank(&self) -> Result<Self, OutOfMemory> {
        Self::clear(self.rows, self.cols)
    }

    /// A copy, or an error where `clone` would abort.
    #[doc(hidden)]
    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { words: memory::copied(&self.words)?, ..*self })
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// Whether `cell` lies within the rectangle.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols
    }

    /// The bit of `cell`; clear if it lies outside.
    #[inline]
    pub fn get(&self, cell: Cell) -> bool {
        self.contains(cell) && self.bit(self.index(cell))
    }

    /// Sets or clears the bit of `cell`.
    ///
    /// # Panics
    /// If `cell` lies outside.
    #[inline]
    pub fn set(&mut self, cell: Cell, value: bool) {
        assert!(self.contains(cell), "{cell} is outside the bitmap");
        self.set_bit(self.index(cell), value);
    }

    /// The words of a row, spare bits included.
    #[doc(hidden)]
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[(row + MARGIN) * self.stride..][..self.stride]
    }

    /// Lets `edit` rewrite the words of a row, then clears the spare bits.
    ///
    /// # Panics
    /// If there is no such row.
    #[doc(hidden)]
    #[inline]
    pub fn edit_row(&mut self, row: usize, edit: impl FnOnce(&mut [u64])) {
        assert!(row < self.rows, "row {row} is outside the bitmap");
        let words = &mut self.words[(row + MARGIN) * self.stride..][..self.stride];
        edit(words);
        words[self.stride - 1] &= low_bits(self.cols % 64);
    }

    /// Rewrites a row with the bits set whose `values` pass `test`; columns without a value are clear.
    #[doc(hidden)]
    pub fn pack_row<T: Copy>(&mut self, row: usize, values: &[T], test: impl Fn(T) -> bool) {
        self.edit_row(row, |words| dispatch!(Level::new(), simd => pack(simd, words, values, &test)));
    }

    /// Sets or clears the bits of `cols` in a row; columns past the edge are ignored.
    #[doc(hidden)]
    pub fn fill(&mut self, row: usize, cols: Range<usize>, value: bool) {
        self.edit_row(row, |words| {
            for (at, word) in words.iter_mut().enumerate().take(cols.end.div_ceil(64)).skip(cols.start / 64) {
                let mask = low_bits(cols.end - at * 64) & !low_bits(cols.start.saturating_sub(at * 64));
                *word = if value { *word | mask } else { *word & !mask };
            }
        });
    }

    /// Flips the bit of every cell.
    #[doc(hidden)]
    pub fn invert(&mut self) {
        for row in 0..self.rows {
            self.edit_row(row, |words| words.iter_mut().for_each(|word| *word = !*word));
        }
    }

    /// The number of set bits.
    pub fn count(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The cells whose bits are set, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.rows).flat_map(move |row| {
            let words = self.row(row).iter().enumerate();
            words.flat_map(move |(at, &word)| ones(word).map(move |bit| Cell::new(row, at * 64 + bit)))
        })
    }

    /// All words, the margin included. Bit `index(cell)` of them belongs to `cell`.
    #[inline]
    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The same to write to. The margin and the spare bits must stay clear.
    #[inline]
    pub(crate) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Where a quarter of the words are, or `most` of them, evenly spread, each with the number of its bits that
    /// are cells.
    pub(crate) fn sample_words(&self, most: usize) -> impl Iterator<Item = (usize, usize)> {
        scattered_places(self.rows * self.cols).take((self.words.len() / 4).min(most)).map(|place| {
            let cell = Cell::new(place / self.cols, place % self.cols / 64 * 64);
            (self.index(cell) / 64, (self.cols - cell.col).min(64))
        })
    }

    /// Words a row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.stride
    }

    /// Where the bit of `cell` is. The size limits keep this within a `u32`, and every neighbour has an index too.
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> usize {
        (cell.row + MARGIN) * self.stride * 64 + cell.col
    }

    /// What a step in `direction` adds to an index.
    #[inline(always)]
    pub(crate) fn offset(&self, direction: Direction) -> isize {
        let (down, right) = direction.offset();
        down * self.stride as isize * 64 + right
    }

    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Cell {
        let (index, width) = (index as u32, self.stride as u32 * 64);
        Cell::new((index / width) as usize - MARGIN, (index % width) as usize)
    }

    #[inline]
    pub(crate) fn bit(&self, index: usize) -> bool {
        self.words[index / 64] >> (index % 64) & 1 != 0
    }

    #[inline]
    pub(crate) fn set_bit(&mut self, index: usize, value: bool) {
        let word = &mut self.words[index / 64];
        *word = *word & !(1 << (index % 64)) | u64::from(value) << (index % 64);
    }
}

/// Fills `words` with a bit a value; `test` is inlined into vector code.
#[inline(always)]
fn pack<S: Simd, T: Copy>(simd: S, words: &mut [u64], values: &[T], test: &impl Fn(T) -> bool) {
    let (whole, rest) = values.as_chunks::<64>();
    for (word, values) in words.iter_mut().zip(whole) {
        *word = pack_word(simd, values, test);
    }
    if let Some([next, after @ ..]) = words.get_mut(whole.len()..) {
        *next = pack_word(simd, rest, test);
        after.fill(0);
    }
}

#[inline(always)]
fn pack_word<S: Simd, T: Copy>(simd: S, values: &[T], test: &impl Fn(T) -> bool) -> u64 {
    let mut passed = [0; 64];
    for (passed, &value) in passed.iter_mut().zip(values) {
        *passed = u8::from(test(value));
    }
    u8x64::load_array(simd, passed).simd_eq(1).to_bitmask()
}
