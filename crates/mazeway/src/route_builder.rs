//! Putting a route together, when it may be too long for the memory that is left.

use crate::memory::{Grow, OutOfMemory, collected, with_capacity};
use crate::visibility::Bend;
use crate::{Cell, Direction, MAX_SIDE, Route, Run};

/// The runs of most routes on a game map.
const USUAL_RUNS: usize = 32;

#[derive(Default)]
pub(crate) struct RouteBuilder {
    runs: Vec<Run>,
}

impl RouteBuilder {
    /// With room for a usual route, which spares growing it by steps.
    #[inline]
    pub fn roomy() -> Result<Self, OutOfMemory> {
        Ok(Self { runs: with_capacity(USUAL_RUNS)? })
    }

    /// Goes on for `steps` steps, perhaps none, in `direction`.
    #[inline(always)]
    pub fn push(&mut self, direction: Direction, steps: usize) -> Result<(), OutOfMemory> {
        let run = Run::new(direction, steps);
        match self.runs.last_mut() {
            Some(last) if last.same_way(run) => *last = last.longer(steps),
            _ if steps > 0 => self.runs.try_push(run)?,
            _ => {}
        }
        Ok(())
    }

    /// Goes on along `runs`, none of which is empty or shares its direction with the next.
    #[inline]
    pub fn append(&mut self, runs: &[Run]) -> Result<(), OutOfMemory> {
        if let [first, rest @ ..] = runs {
            self.runs.make_room(runs.len() + 1)?;
            self.push(first.direction(), first.steps())?;
            self.runs.extend_from_slice(rest);
        }
        Ok(())
    }

    #[inline]
    pub fn finish(self, start: Cell) -> Route {
        Route::from_runs(start, self.runs)
    }

    /// The route from `start`, if its steps were pushed last first.
    #[inline]
    pub fn finish_backward(mut self, start: Cell) -> Route {
        self.runs.reverse();
        self.finish(start)
    }
}

impl Route {
    /// These steps, and then the `rest` from where they end. What they cost is left out.
    pub(crate) fn then(&self, rest: &Self) -> Result<Self, OutOfMemory> {
        if let Some(line) = rest.line() {
            return Ok(Self::from_bends(collected(
                self.corners().map(Bend::centre_of).chain(line.bends.iter().copied()),
            )?));
        }
        let mut both = RouteBuilder::default();
        [self, rest].into_iter().try_for_each(|route| both.append(route.runs()))?;
        Ok(both.finish(self.start()))
    }

    /// The route that has these [`corners`](Self::corners) and this [`cost`](Self::cost), to bring back a stored one.
    ///
    /// `None` if no search could have given them: there is no corner, one is off every grid or in no straight or
    /// diagonal line with the last, or the cost is below zero or NaN. Also if memory runs out.
    pub fn through(corners: impl IntoIterator<Item = Cell>, cost: f64) -> Option<Self> {
        let mut corners = corners.into_iter().map(|cell| (cell.row.max(cell.col) < MAX_SIDE).then_some(cell));
        let start = corners.next()??;
        let (mut route, mut from) = (RouteBuilder::default(), start);
        for to in corners {
            let to = to?;
            let (direction, steps) =
                (Direction::toward(from, to)?, from.row.abs_diff(to.row).max(from.col.abs_diff(to.col)));
            (from.steps(direction, steps) == to).then(|| route.push(direction, steps).ok())??;
            from = to;
        }
        (cost >= 0.0).then(|| route.finish(start).with_cost(cost))
    }
}
