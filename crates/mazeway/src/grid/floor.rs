//! The cells that a unit can stand on, and what searches derive from them.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;

use super::derived::Derived;
use super::journal::Journal;
use crate::bits::open_squares;
use crate::memory::OutOfMemory;
use crate::{Bitmap, Cell, Direction};

const UNCOUNTED: usize = usize::MAX;

#[derive(Debug)]
pub(crate) struct Floor {
    bits: Bitmap,
    transposed: Derived<Bitmap>,
    open_squares: AtomicUsize,
    journal: Journal,
}

impl Floor {
    pub(crate) fn new(bits: Bitmap) -> Self {
        // The processor's features are detected once, under a lock. That must be over before threads share a floor.
        let _ = Level::new();
        Self { bits, transposed: Derived::new(None), open_squares: UNCOUNTED.into(), journal: Journal::new() }
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self {
            bits: self.bits.try_clone()?,
            transposed: self.transposed.try_clone(Bitmap::try_clone)?,
            open_squares: self.open_squares.load(Relaxed).into(),
            journal: self.journal.clone(),
        })
    }

    #[inline]
    pub(crate) fn bits(&self) -> &Bitmap {
        &self.bits
    }

    /// The same cells with rows and columns swapped, so that a column can be scanned a word at a time.
    #[inline]
    pub(crate) fn transposed(&self) -> Result<Cow<'_, Bitmap>, OutOfMemory> {
        self.transposed.get(|| self.bits.transposed())
    }

    /// Whether some square of two by two cells is all floor, as a `strict` diagonal step needs.
    #[inline]
    pub(crate) fn has_open_square(&self) -> bool {
        let mut count = self.open_squares.load(Relaxed);
        if count == UNCOUNTED {
            count = open_squares(self.bits.words(), &self.bits.words()[self.bits.stride()..]);
            self.open_squares.store(count, Relaxed);
        }
        count > 0
    }

    /// A searcher files what it learns under the journal's stamp.
    #[inline]
    pub(crate) fn journal(&self) -> &Journal {
        &self.journal
    }

    pub(crate) fn set(&mut self, cell: Cell, is_floor: bool) {
        let count = self.open_squares.get_mut();
        if *count != UNCOUNTED && self.bits.get(cell) != is_floor {
            let squares = squares_around(&self.bits, cell);
            *count = if is_floor { *count + squares } else { *count - squares };
        }
        self.bits.set(cell, is_floor);
        if let Some(transposed) = self.transposed.known_mut() {
            transposed.set(Cell::new(cell.col, cell.row), is_floor);
        }
        self.journal.note(cell);
    }
}

/// The squares of two by two cells that are all floor if `cell` is.
fn squares_around(floor: &Bitmap, cell: Cell) -> usize {
    let others = |far: Cell| [far, Cell::new(cell.row, far.col), Cell::new(far.row, cell.col)];
    let diagonals = Direction::ALL.into_iter().filter(|way| way.is_diagonal());
    diagonals.filter(|&way| others(cell.step(way)).into_iter().all(|other| floor.get(other))).count()
}
