//! Rectangles, set operations and morphology on bitmaps, a word at a time.

use std::ops::Range;

use mazeway::{Bitmap, Cell, Direction};

use crate::Error;
use crate::memory::check_room;

/// Word `at` of a row once its bits have moved `by` columns to the right, or to the left if negative.
#[inline]
fn shifted(words: &[u64], at: usize, by: isize) -> u64 {
    let word = |at: isize| u128::from(words.get(at as usize).copied().unwrap_or(0));
    let first = at as isize + (-by >> 6);
    ((word(first) | word(first + 1) << 64) >> (-by & 63)) as u64
}

/// A rectangle of pixels.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Rect {
    pub fn of(bitmap: &Bitmap) -> Self {
        Self { rows: 0..bitmap.rows(), cols: 0..bitmap.cols() }
    }

    pub fn at(cell: Cell) -> Self {
        Self { rows: cell.row..cell.row + 1, cols: cell.col..cell.col + 1 }
    }

    /// The longer side.
    pub fn extent(&self) -> usize {
        self.rows.len().max(self.cols.len())
    }

    /// The shorter side.
    pub fn breadth(&self) -> usize {
        self.rows.len().min(self.cols.len())
    }

    pub fn centre(&self) -> Cell {
        Cell::new((self.rows.start + self.rows.end - 1) / 2, (self.cols.start + self.cols.end - 1) / 2)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.rows.contains(&cell.row) && self.cols.contains(&cell.col)
    }

    pub fn meets(&self, other: &Self) -> bool {
        let overlap = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
        overlap(&self.rows, &other.rows) && overlap(&self.cols, &other.cols)
    }

    /// Which ninth of it `cell` lies in or beside, in words.
    pub fn whereabouts(&self, cell: Cell) -> &'static str {
        const NINTHS: [[&str; 3]; 3] = [
            ["at the top left", "at the top", "at the top right"],
            ["on the left", "in the middle", "on the right"],
            ["at the bottom left", "at the bottom", "at the bottom right"],
        ];
        let third = |at: usize, range: &Range<usize>| (3 * at.saturating_sub(range.start) / range.len()).min(2);
        NINTHS[third(cell.row, &self.rows)][third(cell.col, &self.cols)]
    }

    pub fn union(&self, other: &Self) -> Self {
        let join = |a: &Range<usize>, b: &Range<usize>| a.start.min(b.start)..a.end.max(b.end);
        Self { rows: join(&self.rows, &other.rows), cols: join(&self.cols, &other.cols) }
    }

    /// Larger by `margin` on each side, as far as `bitmap` goes.
    pub fn grown(&self, margin: usize, bitmap: &Bitmap) -> Self {
        let grow = |range: &Range<usize>, end: usize| range.start.saturating_sub(margin)..end.min(range.end + margin);
        Self { rows: grow(&self.rows, bitmap.rows()), cols: grow(&self.cols, bitmap.cols()) }
    }

    pub fn touches_edge(&self, bitmap: &Bitmap) -> bool {
        self.rows.start == 0 || self.cols.start == 0 || self.rows.end == bitmap.rows() || self.cols.end == bitmap.cols()
    }

    /// A bitmap as large as this rectangle, in which just the `part` of it is set.
    pub fn mask(&self, part: &Self) -> Bitmap {
        let mut mask = Bitmap::new(self.rows.len(), self.cols.len()).expect("each stage checks for room first");
        let cols = part.cols.start - self.cols.start..part.cols.end - self.cols.start;
        part.rows.clone().for_each(|row| mask.fill(row - self.rows.start, cols.clone(), true));
        mask
    }

    /// The part of `bitmap` that lies in this rectangle.
    pub fn cut_from(&self, bitmap: &Bitmap) -> Bitmap {
        bitmap.moved((-(self.rows.start as isize), -(self.cols.start as isize)), self.rows.len(), self.cols.len())
    }

    /// Where a cell lies in what was [cut](Self::cut_from).
    pub fn to_inner(&self, cell: Cell) -> Cell {
        Cell::new(cell.row - self.rows.start, cell.col - self.cols.start)
    }

    pub fn to_outer(&self, cell: Cell) -> Cell {
        Cell::new(cell.row + self.rows.start, cell.col + self.cols.start)
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols.clone();
        self.rows.clone().flat_map(move |row| cols.clone().map(move |col| Cell::new(row, col)))
    }
}

/// What reading and drawing pictures do with bitmaps. Where two meet, they have the same size.
pub(crate) trait Mask: Sized {
    /// Sets each word to `mix` of itself and the word of `other`.
    fn mixed(self, other: &Self, mix: impl Fn(u64, u64) -> u64) -> Self;

    fn inverted(self) -> Self;

    /// A copy of size `rows` by `cols`, in which every bit has moved `by` so many cells down and to the right.
    fn moved(&self, by: (isize, isize), rows: usize, cols: usize) -> Self;

    /// Also sets the `steps` cells that follow each set one in `direction`.
    fn smeared(self, direction: Direction, steps: usize) -> Self;

    /// The smallest rectangle that holds the set bits.
    fn bounds(&self) -> Option<Rect>;

    /// The set cell nearest to `cell` and its distance, if that is at most `reach`.
    fn nearest(&self, cell: Cell, reach: usize) -> Option<(Cell, f32)>;

    fn or(self, other: &Self) -> Self {
        self.mixed(other, |a, b| a | b)
    }

    fn and(self, other: &Self) -> Self {
        self.mixed(other, |a, b| a & b)
    }

    fn without(self, other: &Self) -> Self {
        self.mixed(other, |a, b| a & !b)
    }

    /// Also sets the square within `radius` of each set cell.
    fn grown(self, radius: usize) -> Self {
        Direction::STRAIGHT.into_iter().fold(self, |mask, direction| mask.smeared(direction, radius))
    }

    /// Clears the square within `radius` of each clear cell.
    fn shrunk(self, radius: usize) -> Self {
        self.inverted().grown(radius).inverted()
    }
}

impl Mask for Bitmap {
    fn mixed(mut self, other: &Self, mix: impl Fn(u64, u64) -> u64) -> Self {
        for row in 0..self.rows() {
            self.edit_row(row, |words| words.iter_mut().zip(other.row(row)).for_each(|(a, &b)| *a = mix(*a, b)));
        }
        self
    }

    fn inverted(mut self) -> Self {
        self.invert();
        self
    }

    fn moved(&self, (down, right): (isize, isize), rows: usize, cols: usize) -> Self {
        let mut moved = Bitmap::new(rows, cols).expect("the reader's limits leave room for a margin");
        for row in (0..rows).filter(|row| row.wrapping_add_signed(-down) < self.rows()) {
            let source = self.row(row.wrapping_add_signed(-down));
            moved.edit_row(row, |words| (0..).zip(words).for_each(|(at, word)| *word = shifted(source, at, right)));
        }
        moved
    }

    fn smeared(mut self, direction: Direction, steps: usize) -> Self {
        let ((down, right), rows) = (direction.offset(), self.rows());
        // Clear words on both sides let the shift read past the ends of a row without tests.
        let (stride, pad) = (self.row(0).len(), steps / 64 + 2);
        let mut source = vec![0; stride + 2 * pad];
        let mut done = 0;
        while done < steps {
            let step = (done + 1).min(steps - done);
            let by = -right * step as isize;
            let (first, shift) = (pad.wrapping_add_signed(by >> 6), by & 63);
            // Against the direction, so that each row is read before it is written.
            for row in (0..rows).map(|at| if down > 0 { rows - 1 - at } else { at }) {
                let from = row.wrapping_add_signed(-down * step as isize);
                if from < rows {
                    source[pad..][..stride].copy_from_slice(self.row(from));
                    self.edit_row(row, |words| {
                        for ((word, low), high) in words.iter_mut().zip(&source[first..]).zip(&source[first + 1..]) {
                            *word |= low >> shift | high << 1 << (63 - shift);
                        }
                    });
                }
            }
            done += step;
        }
        self
    }

    fn bounds(&self) -> Option<Rect> {
        let spans = (0..self.rows()).filter_map(|row| {
            let (words, last) = (self.row(row), self.cols() - 1);
            let cols = next_set(words, 0, last)?..previous_set(words, last, last)? + 1;
            Some(Rect { rows: row..row + 1, cols })
        });
        spans.reduce(|a, b| a.union(&b))
    }

    fn nearest(&self, cell: Cell, reach: usize) -> Option<(Cell, f32)> {
        let (mut best, mut limit) = (None, reach * reach + 1);
        for down in 0..=reach {
            if down * down >= limit {
                break;
            }
            for row in [cell.row.wrapping_sub(down), cell.row + down].into_iter().filter(|&row| row < self.rows()) {
                let words = self.row(row);
                for col in
                    [previous_set(words, cell.col, reach), next_set(words, cell.col, reach)].into_iter().flatten()
                {
                    let squared = down * down + col.abs_diff(cell.col).pow(2);
                    if squared < limit {
                        (best, limit) = (Some(Cell::new(row, col)), squared);
                    }
                }
            }
        }
        best.map(|cell| (cell, (limit as f32).sqrt()))
    }
}

/// The first set bit from `col` on, looking at least `reach` columns ahead.
#[inline]
pub(crate) fn next_set(words: &[u64], col: usize, reach: usize) -> Option<usize> {
    let ahead = (col..=col + reach).step_by(64).map(|from| (from, shifted(words, 0, -(from as isize))));
    ahead.filter(|&(_, word)| word != 0).map(|(from, word)| from + word.trailing_zeros() as usize).next()
}

/// The last set bit up to `col`, looking at least `reach` columns back.
#[inline]
pub(crate) fn previous_set(words: &[u64], col: usize, reach: usize) -> Option<usize> {
    let back = (0..=reach.min(col)).step_by(64).map(|by| (col - by, shifted(words, 0, 63 - (col - by) as isize)));
    back.filter(|&(_, word)| word != 0).map(|(from, word)| from - word.leading_zeros() as usize).next()
}

/// Fails unless there is memory for `count` bitmaps of this size. Operations on bitmaps copy them freely, so each
/// stage asks for the most that it holds at once.
pub(crate) fn check_room_for_bitmaps(count: usize, rows: usize, cols: usize) -> Result<(), Error> {
    Ok(check_room(count.saturating_mul(rows * (cols / 64 + 1) * size_of::<u64>()))?)
}
