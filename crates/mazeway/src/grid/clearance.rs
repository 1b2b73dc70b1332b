//! The floor that is left for a unit with a radius or a size.

use std::ops::Deref;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use super::floor::Floor;
use super::shape::Shape;
use crate::bits::ones;
use crate::memory::OutOfMemory;
use crate::{Bitmap, Cell, Error};

/// How many shapes a grid keeps the floor for: a game has few sizes of unit, and every edit repairs them all.
const KEPT: usize = 8;
/// The words that are worked through between two calls of the caller's check: a few milliseconds.
const POLL_EVERY: usize = 1 << 21;

/// The floor that a unit can stand on.
pub(crate) enum Footing<'a> {
    Whole(&'a Floor),
    Clear(Arc<Floor>),
}

impl Deref for Footing<'_> {
    type Target = Floor;

    #[inline]
    fn deref(&self) -> &Floor {
        match self {
            Self::Whole(floor) => floor,
            Self::Clear(floor) => floor,
        }
    }
}

/// The floor that one shape leaves.
#[derive(Clone, Debug)]
struct Clearance {
    shape: Shape,
    floor: Arc<Floor>,
}

/// The floors of the shapes that were asked for last.
///
/// The locks are only ever tried, since in a forked child one may be held by a thread that doesn't exist there. Each
/// slot has its own, so that such a lock puts only one slot out of use.
#[derive(Debug, Default)]
pub(super) struct Clearances {
    slots: [RwLock<Option<Clearance>>; KEPT],
    /// Counts the slots that were written or tried, which go in turn.
    turn: AtomicUsize,
}

impl Clone for Clearances {
    fn clone(&self) -> Self {
        let slots = self.slots.each_ref().map(|slot| slot.try_read().ok().and_then(|kept| kept.clone()).into());
        Self { slots, turn: self.turn.load(Relaxed).into() }
    }
}

impl Clearances {
    /// The cells of `floor` on which `shape` fits.
    pub(super) fn get(
        &self,
        floor: &Bitmap,
        shape: Shape,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Arc<Floor>, Error> {
        if let Some(known) = self.find(shape) {
            return Ok(known);
        }
        let clearance = Clearance::new(floor, shape, interrupted)?;
        // Another thread may have been quicker.
        Ok(self.find(shape).unwrap_or_else(|| self.keep(clearance)))
    }

    fn find(&self, shape: Shape) -> Option<Arc<Floor>> {
        self.slots.iter().find_map(|slot| {
            slot.try_read().ok()?.as_ref().filter(|kept| kept.shape == shape).map(|kept| kept.floor.clone())
        })
    }

    fn keep(&self, clearance: Clearance) -> Arc<Floor> {
        let floor = clearance.floor.clone();
        let free = (0..KEPT).find_map(|_| self.slots[self.turn.fetch_add(1, Relaxed) % KEPT].try_write().ok());
        // Freeing the oldest takes long, so it comes after the lock is released.
        drop(free.and_then(|mut slot| slot.replace(clearance)));
        floor
    }

    /// Brings every kept floor up to date after `cell` of `floor` has changed, or drops it if memory is short.
    pub(super) fn repair(&mut self, floor: &Bitmap, cell: Cell) {
        for slot in &mut self.slots {
            let slot = slot.get_mut().unwrap_or_else(PoisonError::into_inner);
            slot.take_if(|kept| kept.repair(floor, cell).is_err());
        }
    }
}

impl Clearance {
    fn new(floor: &Bitmap, shape: Shape, interrupted: &mut dyn FnMut() -> bool) -> Result<Self, Error> {
        let mut clear = floor.blank()?;
        let band = POLL_EVERY.div_ceil(floor.stride() * shape.extent().clamp(1, floor.rows()));
        for top in (0..floor.rows()).step_by(band) {
            if top > 0 && interrupted() {
                return Err(Error::Interrupted);
            }
            shape.fit(floor, top..floor.rows().min(top + band), 0..floor.stride(), |row, words| {
                clear.edit_row(row, |row| row.copy_from_slice(words));
            })?;
        }
        Ok(Self { shape, floor: Arc::new(Floor::new(clear)) })
    }

    fn repair(&mut self, floor: &Bitmap, cell: Cell) -> Result<(), OutOfMemory> {
        let Some(clear) = Arc::get_mut(&mut self.floor) else {
            // A copy of the grid shares it.
            self.floor = Arc::new(self.floor.try_clone()?);
            return self.repair(floor, cell);
        };
        let extent = self.shape.extent();
        let around = |at: usize, by: usize, end: usize| at.saturating_sub(by)..end.min(at + by + 1);
        let words_around = |by| {
            let cols = around(cell.col, by, floor.cols());
            cols.start / 64..cols.end.div_ceil(64)
        };
        // Whole words are rewritten, so the walls that count lie up to a word and a shape beyond the change.
        let (changed, seen) = (words_around(extent), words_around(2 * extent + 63));
        self.shape.fit(floor, around(cell.row, extent, floor.rows()), seen.clone(), |row, words| {
            for at in changed.clone() {
                let word = words[at - seen.start];
                for bit in ones(word ^ clear.bits().row(row)[at]) {
                    clear.set(Cell::new(row, at * 64 + bit), word >> bit & 1 != 0);
                }
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn locks_that_are_never_released_stop_nothing() {
        let (kept, floor) = (Clearances::default(), Bitmap::from_values(1, 5, b"#....", |tile| tile == b'.').unwrap());
        let shape = |radius| Shape::new(&crate::Options { radius, ..Default::default() }, &floor);
        let get = |radius| kept.get(&floor, shape(radius), &mut || false).unwrap();
        std::mem::forget(kept.slots[0].write());
        std::mem::forget(kept.slots[1].read());
        assert!(Arc::ptr_eq(&get(1.0), &get(1.0)), "another slot keeps it");
        kept.slots[2..].iter().for_each(|slot| std::mem::forget(slot.write()));
        assert_eq!([get(1.0).bits().count(), get(2.0).bits().count()], [3, 2]);
        assert!(kept.clone().find(shape(1.0)).is_none());
    }
}
