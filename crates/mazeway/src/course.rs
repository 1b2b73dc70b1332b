//! What a route has beyond its runs where it leaps, steps on hexagons or calls at stops.

use crate::memory::{Grow, OutOfMemory};
use crate::{Cell, Direction, MAX_SIDE, Route, Run};

#[derive(Clone, Debug, Default)]
pub(crate) struct Course {
    /// Where each leap ends.
    pub landings: Vec<Cell>,
    pub stops: Vec<Cell>,
    pub length: f64,
    pub is_unproven: bool,
}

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

/// What [`Route::through`] needs besides the corners and the cost, for a route under rules or with stops.
#[doc(hidden)]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StoredCourse {
    /// Which of the corners are reached by a leap, in order.
    pub leaps: Vec<usize>,
    /// See [`Route::stops`].
    pub stops: Vec<Cell>,
    /// See [`Route::length`].
    pub length: f64,
    /// See [`Route::is_exact`].
    pub exact: bool,
}

impl StoredCourse {
    /// `None` for a plain route.
    pub fn of(route: &Route) -> Option<Self> {
        let leaps = (1..).zip(route.runs()).filter_map(|(corner, run)| run.is_leap().then_some(corner));
        let Course { stops, length, is_unproven, .. } = route.course()?;
        Some(Self { leaps: leaps.collect(), stops: stops.clone(), length: *length, exact: !is_unproven })
    }

    /// The route, unless no search could have given it.
    pub fn restore(self, corners: &[Cell], cost: f64) -> Option<Route> {
        let (mut trail, mut from) = (Trail::new(*corners.first()?), 0);
        for end in self.leaps.into_iter().chain([corners.len()]) {
            let stretch = Route::through(corners.get(from..end)?.iter().copied(), cost)?;
            if std::mem::replace(&mut from, end) > 0 {
                trail.push(Move { to: stretch.start(), direction: None, cost: 0.0, length: 0.0 }).ok()?;
            }
            trail.follow(&stretch).ok()?;
        }
        let is_sound = self.length >= 0.0 && self.stops.iter().all(|stop| stop.row.max(stop.col) < MAX_SIDE);
        trail.course = Course { stops: self.stops, length: self.length, is_unproven: !self.exact, ..trail.course };
        is_sound.then(|| trail.finish().with_cost(cost))
    }
}
