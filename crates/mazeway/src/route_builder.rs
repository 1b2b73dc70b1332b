//! Putting a route together, when it may be too long for the memory that is left.

use crate::memory::{Grow, OutOfMemory, with_capacity};
use crate::{Cell, Direction, Route, Run};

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
