//! Cheapest routes. [`Searcher`] is the one place that picks a kernel.

mod dial;
mod ends;
mod field;
mod four_way;
#[cfg(test)]
mod harness;
mod jump;
mod label_queue;
mod moves;
mod nearest;
mod one_call;
mod regions;
mod terrain;
#[cfg(test)]
mod tests;
mod view;

use crate::kernel::Kernel;
use crate::meter::{Halt, Meter};
use crate::{Cell, Diagonal, Error, Grid, Options, Outcome, Route};
use dial::DialSearch;
pub use field::DistanceField;
use four_way::FourWaySearch;
use jump::JumpSearch;
use nearest::closest;
use regions::Regions;
use terrain::TerrainSearch;
use view::GridView;

/// The units of [`Searcher::work`] that a cell of the terrain search takes.
const TERRAIN_CELL_WORK: u64 = 4;

/// The scratch memory of searches. Reuse one, on any grids, and a short query on a huge map costs microseconds.
#[derive(Default)]
pub struct Searcher {
    four_way: FourWaySearch,
    jumps: JumpSearch,
    dial: DialSearch,
    terrain: TerrainSearch,
    regions: Regions,
    work: u64,
    switched_off: Option<Kernel>,
    last_kernel: Option<Kernel>,
}

/// What a kernel made of a query.
#[derive(Debug, PartialEq)]
enum Verdict {
    Answered(Option<Route>),
    /// Another kernel suits it better. This depends on the query alone, never on what a searcher has cached.
    Declined,
}

impl Searcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cheapest route from `start` to whichever of `goals` is cheapest to reach.
    pub fn search(
        &mut self,
        grid: &Grid,
        start: impl Into<Cell>,
        goals: &[Cell],
        options: &Options,
    ) -> Result<Outcome, Error> {
        self.search_until(grid, start, goals, options, &mut || false)
    }

    /// Like [`search`](Self::search), but asks `interrupted` every few milliseconds whether to give up with
    /// [`Error::Interrupted`].
    pub fn search_until(
        &mut self,
        grid: &Grid,
        start: impl Into<Cell>,
        goals: &[Cell],
        options: &Options,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Outcome, Error> {
        let start = start.into();
        options.check()?;
        let floor = &*grid.footing(options.radius, interrupted)?;
        options.check_ends(grid, floor.bits(), start, goals)?;
        // In corridors one cell wide `strict` allows no diagonal step, and the four-way kernels are faster.
        let is_moot = options.diagonal == Diagonal::Strict && !floor.has_open_square();
        let view = GridView { grid, floor, rule: if is_moot { Diagonal::Never } else { options.diagonal } };
        let meter = &mut Meter::new(options.budget, interrupted);
        let outcome = if options.nearest {
            self.approach(view, start, goals, meter)
        } else {
            self.route(view, start, goals, meter).map(|route| route.map_or(Outcome::NoRoute, Outcome::Solved))
        };
        self.work += meter.spent();
        outcome.or_else(|halt| match halt {
            Halt::Budget => Ok(Outcome::Stopped),
            halt => Err(self.abandon(halt)),
        })
    }

    /// A searcher that does without `kernel`, for measuring what that kernel is worth.
    #[doc(hidden)]
    pub fn without(kernel: Kernel) -> Self {
        Self { switched_off: Some(kernel), ..Self::default() }
    }

    /// The kernel that last answered.
    #[doc(hidden)]
    pub fn last_kernel(&self) -> Option<Kernel> {
        self.last_kernel
    }

    /// A kernel that is refused memory may leave its scratch half updated. So all of it goes, which also makes room.
    #[cold]
    fn abandon(&mut self, halt: Halt) -> Error {
        if let Halt::OutOfMemory(_) = halt {
            *self = Self { work: self.work, switched_off: self.switched_off, ..Self::default() };
        }
        halt.into()
    }

    /// The work that this searcher's queries have counted so far; a unit takes about five nanoseconds.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// A route to a goal, or else to the closest cell that has one.
    fn approach(&mut self, view: GridView, start: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Outcome, Halt> {
        let floor = view.floor.bits();
        // The closest floor is usually within reach, which saves finding all that is.
        let open = closest(floor, |at| floor.words()[at], start, goals, meter)?;
        if let Some(route) = self.route(view, start, &open, meter)? {
            let solved = goals.contains(&open[0]);
            return Ok(if solved { Outcome::Solved(route) } else { Outcome::Partial(route) });
        }
        let reachable = closest(floor, self.regions.around(view, start, meter)?, start, goals, meter)?;
        Ok(self.route(view, start, &reachable, meter)?.map_or(Outcome::NoRoute, Outcome::Partial))
    }

    /// The start and the goals lie on floor.
    #[inline]
    fn route(&mut self, view: GridView, start: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Option<Route>, Halt> {
        let switched_off = self.switched_off;
        let is_on = |kernel| switched_off != Some(kernel);
        // Whether a budget suffices must not depend on earlier queries.
        if !meter.has_budget() && is_on(Kernel::Regions) && self.regions.separate(view, start, goals, meter)? {
            self.last_kernel = Some(Kernel::Regions);
            return Ok(None);
        }
        let (kernel, route) = match (view.grid.terrain(), view.rule) {
            (None, Diagonal::Never) => self.four_way.search(view.floor, start, goals, is_on, meter)?,
            (None, _)
                if is_on(Kernel::Jumps)
                    && self.jumps.suits(view.floor)
                    && let Verdict::Answered(route) = self.jumps.search(view, start, goals, meter)? =>
            {
                (Kernel::Jumps, route)
            }
            // This one finds the walls in the costs, so it serves no radius.
            (_, Diagonal::Never)
                if is_on(Kernel::Dial)
                    && let (&[goal], Some(costs)) = (goals, DialSearch::costs(view.grid))
                    && std::ptr::eq(view.floor.bits(), view.grid.floor()) =>
            {
                (Kernel::Dial, self.dial.search(&costs, view.grid.cols(), start, goal, meter)?)
            }
            _ => {
                let before = meter.spent();
                let route = self.terrain.search(view, start, goals, meter)?;
                self.work += (TERRAIN_CELL_WORK - 1) * (meter.spent() - before);
                (Kernel::Terrain, route)
            }
        };
        self.last_kernel = Some(kernel);
        if route.is_none() {
            self.regions.note_failure(view, start, goals)?;
        }
        Ok(route.map(|route| view.grid.priced(route)))
    }
}
