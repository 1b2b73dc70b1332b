//! The memory that a preparation may take, and its reports of progress.

use std::ops::Range;

use crate::memory::OutOfMemory;

/// Steps of work between two reports: about a millisecond.
const REPORT_EVERY: usize = 1 << 17;
/// A list with this many items grows by an eighth, not by half, so that little of the budget goes on spare room.
const LONG_LIST: usize = 1024;

/// Why a stage of the preparation ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stop {
    /// It would pass the memory budget, the limit on its work, or the range of the index's numbers.
    TooBig,
    Interrupted,
    /// The system has less than the budget. That is an error, or the routes would depend on the machine.
    OutOfMemory(OutOfMemory),
}

impl From<OutOfMemory> for Stop {
    fn from(refusal: OutOfMemory) -> Self {
        Self::OutOfMemory(refusal)
    }
}

pub(super) struct Allowance<'a> {
    budget: usize,
    taken: usize,
    /// The part of the whole preparation that the current stage stands for.
    stage: Range<f64>,
    done: f64,
    unreported: usize,
    work_left: usize,
    interrupted: &'a mut dyn FnMut(f64) -> bool,
}

impl<'a> Allowance<'a> {
    pub fn new(budget: usize, interrupted: &'a mut dyn FnMut(f64) -> bool) -> Self {
        Self { budget, taken: 0, stage: 0.0..0.0, done: 0.0, unreported: 0, work_left: usize::MAX, interrupted }
    }

    pub fn left(&self) -> usize {
        self.budget - self.taken
    }

    /// Counts the memory of `count` more values of `T`.
    pub fn take<T>(&mut self, count: usize) -> Result<(), Stop> {
        let taken = self.taken.saturating_add(count.saturating_mul(size_of::<T>()));
        if taken > self.budget {
            return Err(Stop::TooBig);
        }
        self.taken = taken;
        Ok(())
    }

    pub fn give_back<T>(&mut self, count: usize) {
        self.taken -= count * size_of::<T>();
    }

    /// Declares that all but `bytes` have been freed.
    pub fn keep_only(&mut self, bytes: usize) {
        self.taken = bytes;
    }

    /// Makes room for `more` items, which a `u32` can still number.
    #[inline]
    pub fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Stop> {
        let (needed, had) = (items.len() + more, items.capacity());
        if needed > had {
            let capacity = needed.max(had + had / if had < LONG_LIST { 2 } else { 8 });
            u32::try_from(capacity).map_err(|_| Stop::TooBig)?;
            self.take::<T>(capacity - had)?;
            items.try_reserve_exact(capacity - items.len()).map_err(|_| OutOfMemory::of::<T>(capacity))?;
        }
        Ok(())
    }

    #[inline]
    pub fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Stop> {
        self.reserve(items, 1)?;
        items.push(item);
        Ok(())
    }

    pub fn filled<T: Clone>(&mut self, value: T, count: usize) -> Result<Vec<T>, Stop> {
        let mut items = Vec::new();
        self.reserve(&mut items, count)?;
        while items.len() < count {
            items.resize(count.min(items.len() + REPORT_EVERY), value.clone());
            self.work(count.min(REPORT_EVERY))?;
        }
        Ok(items)
    }

    /// Begins a stage at whose end the fraction `until` of the preparation is done.
    pub fn stage(&mut self, until: f64) {
        self.done = self.done.max(self.stage.end);
        self.stage = self.done..until.max(self.done);
    }

    /// Notes that the stage has got to `part` of `whole`.
    #[inline]
    pub fn reach(&mut self, part: usize, whole: usize) {
        let fraction = (part as f64 / whole as f64).min(1.0);
        self.done = self.done.max(self.stage.start + (self.stage.end - self.stage.start) * fraction);
    }

    /// Allows only so many more `steps`; the largest number allows any.
    pub fn limit_work(&mut self, steps: usize) {
        self.work_left = steps;
    }

    /// Counts `steps` of a few nanoseconds each, and reports when enough have gone by.
    #[inline]
    pub fn work(&mut self, steps: usize) -> Result<(), Stop> {
        self.unreported += steps;
        if self.unreported < REPORT_EVERY { Ok(()) } else { self.report() }
    }

    #[cold]
    pub fn report(&mut self) -> Result<(), Stop> {
        let steps = std::mem::take(&mut self.unreported);
        if self.work_left < usize::MAX {
            self.work_left = self.work_left.checked_sub(steps).ok_or(Stop::TooBig)?;
        }
        if (self.interrupted)(self.done) { Err(Stop::Interrupted) } else { Ok(()) }
    }
}

/// The memory that `items` holds.
pub(super) fn bytes<T>(items: &Vec<T>) -> usize {
    items.capacity() * size_of::<T>()
}
