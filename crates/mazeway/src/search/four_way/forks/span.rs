//! Stretches of floor within a row, and walking from one to the next.

use crate::bits::steps_to;
use crate::{Bitmap, Cell, Direction};

/// Scanning a row counts as finding its two ends, and one more for every two words between them.
const ROW_WORK: usize = 2;
const CELLS_A_WORK: usize = 2 * 64;

/// The floor of a row from one wall to the next, as indices in the bitmap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Span {
    pub first: usize,
    /// The index of the wall after it.
    pub end: usize,
    pub row: usize,
}

/// Where a walk along spans ends.
pub(super) enum PassageEnd {
    /// A span that meets two others above it, or two below.
    Fork(Span),
    DeadEnd,
    /// The walker's own wish.
    Asked,
}

impl Span {
    /// The span of a floor cell.
    #[inline(always)]
    pub fn of(floor: &Bitmap, cell: Cell) -> Self {
        Self::around(floor, floor.index(cell), cell.row)
    }

    #[inline(always)]
    fn around(floor: &Bitmap, index: usize, row: usize) -> Self {
        let to_wall = |forward| {
            steps_to(
                index,
                forward,
                1,
                #[inline(always)]
                |at| !floor.words()[at],
            )
        };
        Self { first: index + 1 - to_wall(false), end: index + to_wall(true), row }
    }

    /// The first and the last column.
    #[inline(always)]
    pub fn cols(self, floor: &Bitmap) -> (usize, usize) {
        let left = floor.index(Cell::new(self.row, 0));
        (self.first - left, self.end - 1 - left)
    }

    /// Whether this is one of the alike spans that lead from beyond `row` to `last`.
    pub fn is_like(self, floor: &Bitmap, last: Self, row: usize) -> bool {
        let rows = if last.row > row { row + 1..last.row + 1 } else { last.row..row };
        rows.contains(&self.row) && self.cols(floor) == last.cols(floor)
    }

    /// What scanning as far as this span from `row` counts as.
    #[inline(always)]
    pub fn work(self, row: usize) -> usize {
        self.row.abs_diff(row) * (ROW_WORK + (self.end - self.first) / CELLS_A_WORK)
    }

    /// The same columns, one row up or down.
    #[inline(always)]
    fn moved(self, floor: &Bitmap, way: Direction) -> Self {
        let down = way.offset().0;
        let [first, end] =
            [self.first, self.end].map(|at| at.wrapping_add_signed(down * floor.offset(Direction::Down)));
        Self { first, end, row: self.row.wrapping_add_signed(down) }
    }

    /// The spans that this one touches in the row above or below, from left to right.
    #[inline(always)]
    pub fn neighbours(self, floor: &Bitmap, way: Direction) -> impl Iterator<Item = Self> {
        let Self { mut first, end, row } = self.moved(floor, way);
        std::iter::from_fn(
            #[inline(always)]
            move || {
                let next = Self::around(floor, first_floor(floor, first, end)?, row);
                first = next.end;
                Some(next)
            },
        )
    }

    pub fn is_fork(self, floor: &Bitmap) -> bool {
        [Direction::Up, Direction::Down].into_iter().any(|way| self.neighbours(floor, way).nth(1).is_some())
    }

    /// The last of the spans that repeat this one, row after row.
    #[inline(always)]
    fn last_alike(mut self, floor: &Bitmap, way: Direction) -> Self {
        let (words, down) = (floor.words(), way.offset().0 * floor.stride() as isize);
        while first_set(self.first - 1, self.end + 1, |at| words[at] ^ words[at.wrapping_add_signed(down)]).is_none() {
            self = self.moved(floor, way);
        }
        self
    }

    /// Walks into `next`, which lies `way` from this span, and on for as long as there is no choice and `enter` agrees.
    /// It is shown only the last of spans that are alike.
    #[inline(always)]
    pub fn follow(self, floor: &Bitmap, next: Self, way: Direction, mut enter: impl FnMut(Self) -> bool) -> PassageEnd {
        let (mut before, mut here) = (self, next);
        loop {
            let behind = here.moved(floor, way.opposite());
            let joins = first_floor(floor, behind.first, before.first).is_some()
                | first_floor(floor, before.end, behind.end).is_some();
            if !joins {
                here = here.last_alike(floor, way);
            }
            if !enter(here) {
                return PassageEnd::Asked;
            }
            let mut onward = here.neighbours(floor, way);
            match onward.next() {
                _ if joins => return PassageEnd::Fork(here),
                None => return PassageEnd::DeadEnd,
                Some(_) if onward.next().is_some() => return PassageEnd::Fork(here),
                Some(next) => (before, here) = (here, next),
            }
        }
    }
}

#[inline(always)]
fn first_floor(floor: &Bitmap, from: usize, end: usize) -> Option<usize> {
    first_set(from, end, |at| floor.words()[at])
}

/// The first index from `from` to before `end` whose bit is set in its word.
#[inline(always)]
fn first_set(from: usize, end: usize, word_at: impl Fn(usize) -> u64) -> Option<usize> {
    let (mut at, mut word) = (from / 64, word_at(from / 64) & u64::MAX << (from % 64));
    while (word == 0) & (at * 64 + 64 < end) {
        at += 1;
        word = word_at(at);
    }
    Some(at * 64 + word.trailing_zeros() as usize).filter(|&found| found < end)
}
