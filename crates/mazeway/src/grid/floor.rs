//! The cells that a unit can stand on, and what searches derive from them.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use fearless_simd::Level;

use crate::bits::open_squares;
use crate::memory::OutOfMemory;
use crate::{Bitmap, Cell, Direction};

const UNCOUNTED: usize = usize::MAX;

/// No thread ever waits here for another, which would hang a forked child: the other doesn't exist there. Threads that
/// race each derive what they need.
#[derive(Debug)]
pub(crate) struct Floor {
    bits: Bitmap,
    transposed: OnceLock<Bitmap>,
    /// Whether a thread has won the right to fill `transposed`. A second that tried would wait for the first.
    is_transposed_claimed: AtomicBool,
    open_squares: AtomicUsize,
    stamp: u64,
}

impl Floor {
    pub(crate) fn new(bits: Bitmap) -> Self {
        // The processor's features are detected once, under a lock. That must be over before threads share a floor.
        let _ = Level::new();
        let (transposed, is_transposed_claimed) = Default::default();
        Self { bits, transposed, is_transposed_claimed, open_squares: UNCOUNTED.into(), stamp: new_stamp() }
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let transposed = self.transposed.get().map(Bitmap::try_clone).transpose()?;
        Ok(Self {
            bits: self.bits.try_clone()?,
            is_transposed_claimed: transposed.is_some().into(),
            transposed: transposed.map_or_else(OnceLock::new, OnceLock::from),
            open_squares: self.open_squares.load(Relaxed).into(),
            stamp: self.stamp,
        })
    }

    #[inline]
    pub(crate) fn bits(&self) -> &Bitmap {
        &self.bits
    }

    /// The same cells with rows and columns swapped, so that a column can be scanned a word at a time.
    #[inline]
    pub(crate) fn transposed(&self) -> Result<Cow<'_, Bitmap>, OutOfMemory> {
        if let Some(known) = self.transposed.get() {
            return Ok(Cow::Borrowed(known));
        }
        let transposed = self.bits.transposed()?;
        Ok(match self.is_transposed_claimed.swap(true, Relaxed) {
            false => Cow::Borrowed(self.transposed.get_or_init(|| transposed)),
            true => Cow::Owned(transposed),
        })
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

    /// Floors with the same stamp have the same cells. A searcher files what it learns under it.
    #[inline]
    pub(crate) fn stamp(&self) -> u64 {
        self.stamp
    }

    pub(crate) fn set(&mut self, cell: Cell, is_floor: bool) {
        let count = self.open_squares.get_mut();
        if *count != UNCOUNTED && self.bits.get(cell) != is_floor {
            let squares = squares_around(&self.bits, cell);
            *count = if is_floor { *count + squares } else { *count - squares };
        }
        self.bits.set(cell, is_floor);
        if let Some(transposed) = self.transposed.get_mut() {
            transposed.set(Cell::new(cell.col, cell.row), is_floor);
        }
        self.stamp = new_stamp();
    }
}

/// A verdict on a floor, remembered until another floor is asked about.
#[derive(Default)]
pub(crate) struct FloorTest {
    stamp: u64,
    passed: bool,
}

impl FloorTest {
    #[inline]
    pub(crate) fn passes(&mut self, floor: &Floor, test: fn(&Bitmap) -> bool) -> bool {
        if self.stamp != floor.stamp {
            *self = Self { stamp: floor.stamp, passed: test(&floor.bits) };
        }
        self.passed
    }
}

/// The squares of two by two cells that are all floor if `cell` is.
fn squares_around(floor: &Bitmap, cell: Cell) -> usize {
    let others = |far: Cell| [far, Cell::new(cell.row, far.col), Cell::new(far.row, cell.col)];
    let diagonals = Direction::ALL.into_iter().filter(|way| way.is_diagonal());
    diagonals.filter(|&way| others(cell.step(way)).into_iter().all(|other| floor.get(other))).count()
}

/// Never zero, which stands for no floor.
fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_that_is_never_made_good_stops_nothing() {
        let floor = Floor::new(Bitmap::from_values(1, 3, b"#..", |tile| tile == b'.').unwrap());
        floor.is_transposed_claimed.store(true, Relaxed);
        assert_eq!(Vec::from_iter(floor.transposed().unwrap().cells()), [Cell::new(1, 0), Cell::new(2, 0)]);
        assert!(matches!(floor.try_clone().unwrap().transposed(), Ok(Cow::Borrowed(_))));
    }
}
