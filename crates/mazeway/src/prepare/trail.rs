//! Putting a route together from stored runs.

use crate::memory::{OutOfMemory, lengthen, with_capacity};
use crate::octile::Leg;
use crate::{Cell, Direction, Route, Run};

/// Runs are copied this many at a time, so a store of them ends in as many spare ones.
pub(super) const CHUNK: usize = 16;

/// Fills the places that hold no run.
pub(super) fn spare() -> Run {
    Run::new(Direction::Up, 0)
}

/// The runs from one end of a route to where it meets the trail from the other end.
#[derive(Default)]
pub(super) struct Trail {
    /// A spare run, then `len` real ones, then room.
    runs: Vec<Run>,
    len: usize,
}

impl Trail {
    #[inline]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub fn push(&mut self, (direction, steps): Leg) -> Result<(), OutOfMemory> {
        self.make_room(1)?;
        let (at, first) = self.seam(Run::new(direction, steps));
        self.runs[at] = first;
        self.len = if steps > 0 { at } else { self.len };
        Ok(())
    }

    #[inline(always)]
    pub fn push_both(&mut self, [lead, ray]: [Leg; 2]) -> Result<(), OutOfMemory> {
        self.push(lead)?;
        self.push(ray)
    }

    /// Appends the first `count` of `runs`: at least one, with [`CHUNK`] more after them.
    #[inline(always)]
    pub fn extend(&mut self, runs: &[Run], count: usize) -> Result<(), OutOfMemory> {
        self.make_room(count)?;
        let (at, first) = self.seam(runs[0]);
        self.runs[at..at + CHUNK].copy_from_slice(&runs[..CHUNK]);
        if count > CHUNK {
            self.runs[at..at + count].copy_from_slice(&runs[..count]);
        }
        self.runs[at] = first;
        self.len = at + count - 1;
        Ok(())
    }

    /// Where the `next` run goes, and what it becomes if it merges with the last.
    #[inline]
    fn seam(&self, next: Run) -> (usize, Run) {
        let last = self.runs[self.len];
        let merges = usize::from(last.same_way(next) & (self.len > 0));
        (self.len + 1 - merges, next.longer(merges * last.steps()))
    }

    #[inline]
    fn make_room(&mut self, count: usize) -> Result<(), OutOfMemory> {
        if self.runs.len() <= self.len + count + CHUNK {
            self.grow(count)?;
        }
        Ok(())
    }

    #[cold]
    fn grow(&mut self, count: usize) -> Result<(), OutOfMemory> {
        lengthen(&mut self.runs, 2 * (self.len + count + CHUNK), spare())
    }

    #[inline]
    fn runs(&self) -> &[Run] {
        self.runs.get(1..self.len + 1).unwrap_or(&[])
    }

    /// The route that follows this trail from `start`, and then `back` in reverse.
    #[inline(always)]
    pub fn join(&mut self, start: Cell, back: &Self) -> Result<Route, OutOfMemory> {
        let mut back = back.runs();
        if let [rest @ .., last] = back {
            self.push((last.direction().opposite(), last.steps()))?;
            back = rest;
        }
        let mut runs = with_capacity(self.len + back.len())?;
        runs.extend_from_slice(self.runs());
        runs.extend(back.iter().rev().map(|run| run.reversed()));
        Ok(Route::from_runs(start, runs))
    }
}
