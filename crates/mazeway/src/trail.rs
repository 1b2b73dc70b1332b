//! Putting together a route that leaps, steps on hexagons or calls at stops.

use crate::memory::{Grow, OutOfMemory};
use crate::route::Course;
use crate::{Cell, Direction, Route, Run};

/// One move of a route.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Move {
    pub to: Cell,
    /// `None` for a leap.
    pub direction: Option<Direction>,
    pub cost: f64,
    pub length: f64,
}

/// A route with a course, as it is put together.
pub(crate) struct Trail {
    start: Cell,
    end: Cell,
    runs: Vec<Run>,
    cost: f64,
    pub course: Course,
}

impl Trail {
    pub fn new(start: Cell) -> Self {
        Self { start, end: start, runs: Vec::new(), cost: 0.0, course: Course::default() }
    }

    pub fn end(&self) -> Cell {
        self.end
    }

    pub fn push(&mut self, Move { to, direction, cost, length }: Move) -> Result<(), OutOfMemory> {
        (self.end, self.cost, self.course.length) = (to, self.cost + cost, self.course.length + length);
        match direction {
            Some(direction) => self.extend(Run::new(direction, 1)),
            None => self.course.landings.try_push(to).and_then(|()| self.runs.try_push(Run::LEAP)),
        }
    }

    /// Goes on along a `route` of plain steps.
    pub fn follow(&mut self, route: &Route) -> Result<(), OutOfMemory> {
        (self.end, self.cost) = (route.goal(), self.cost + route.cost());
        self.course.length += route.length();
        route.runs().iter().try_for_each(|&run| self.extend(run))
    }

    fn extend(&mut self, run: Run) -> Result<(), OutOfMemory> {
        match self.runs.last_mut().filter(|last| !last.is_leap() && last.same_way(run)) {
            Some(last) => *last = last.longer(run.steps()),
            None => self.runs.try_push(run)?,
        }
        Ok(())
    }

    pub fn finish(self) -> Route {
        Route::from_course(self.start, self.runs, self.course).with_cost(self.cost)
    }
}
