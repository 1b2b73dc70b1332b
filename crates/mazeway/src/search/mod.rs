//! Cheapest routes. [`Searcher`] is the one place that picks a kernel.

mod any_angle;
mod approach;
mod blocked;
mod crowd;
mod dial;
mod ends;
mod escape;
mod field;
mod four_way;
mod general;
#[cfg(test)]
mod harness;
mod jump;
mod label_queue;
mod moves;
mod nearest;
mod one_call;
mod points;
mod regions;
mod shaped;
mod terrain;
#[cfg(test)]
mod tests;
mod tour;
mod turns;
mod view;

use crate::grid::{Margin, SeamCensus};
use crate::kernel::Kernel;
use crate::meter::{Halt, Meter};
use crate::options::HAS_SHAPES;
use crate::{Cell, Diagonal, Error, Grid, Options, Outcome, Route};
pub(crate) use any_angle::{Edge, TautGraph};
use crowd::Crowd;
use dial::DialSearch;
pub use field::DistanceField;
use four_way::FourWaySearch;
use general::GeneralSearch;
use jump::JumpSearch;
use regions::Regions;
use shaped::Shapers;
use terrain::TerrainSearch;
pub use tour::Trip;
use view::GridView;

/// The units of [`Searcher::work`] that a cell of the terrain search takes.
const TERRAIN_CELL_WORK: u64 = 4;

/// With more of the floor on seams than this, a shortest route nearly always meets a dear cell.
const RARE_SEAM_SHARE: f64 = 0.01;

/// The scratch memory of searches. Reuse one, on any grids, and a short query on a huge map costs microseconds.
#[derive(Default)]
pub struct Searcher {
    four_way: FourWaySearch,
    jumps: JumpSearch,
    dial: DialSearch,
    terrain: TerrainSearch,
    shaped: Option<Box<Shapers>>,
    general: Option<Box<GeneralSearch>>,
    regions: Regions,
    crowd: Option<Crowd>,
    margin: Option<Box<Margin>>,
    seams: SeamCensus,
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
        self.search_around(grid, &[], start, goals, options, interrupted)
    }

    /// Like [`search_until`](Self::search_until), with the `blocked` cells as walls for this call alone.
    ///
    /// Those under the unit at its start are exempt, so one list of all units serves each of them. A goal that is
    /// blocked is no error: it can't be reached.
    ///
    /// ```
    /// use mazeway::{Cell, Grid, Options, Searcher};
    ///
    /// let (grid, units) = (Grid::from_rows(&["...", "..."], '#')?, [Cell::new(0, 0), Cell::new(0, 1)]);
    /// let (goals, options) = ([Cell::new(0, 2)], Options::default());
    /// let outcome = Searcher::new().search_around(&grid, &units, units[0], &goals, &options, &mut || false)?;
    /// assert_eq!(outcome.route().map(|route| route.moves()), Some(4));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn search_around(
        &mut self,
        grid: &Grid,
        blocked: &[Cell],
        start: impl Into<Cell>,
        goals: &[Cell],
        options: &Options,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Outcome, Error> {
        let start = start.into();
        if grid.layout().is_some() {
            return self.tour(grid, Trip { start, goals, blocked, ..Trip::default() }, options, None, interrupted);
        }
        grid.check_options(options)?;
        let floor = &*grid.footing(options, interrupted)?;
        options.check_ends(grid, floor.bits(), start, goals)?;
        if blocked.is_empty() && !options.has_margin() {
            return self.answer(GridView::new(grid, floor, options), start, goals, interrupted);
        }
        self.search_in_crowd(grid, blocked, start, goals, options, interrupted)
    }

    #[inline]
    fn answer(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Outcome, Error> {
        if !view.floor.bits().get(start) {
            return self.escape(view, start, goals, interrupted);
        }
        let meter = &mut Meter::new(view.options.budget, interrupted);
        let outcome = self.outcome(view, start, goals, meter);
        self.conclude(outcome, meter)
    }

    /// The start lies on floor.
    #[inline]
    fn outcome(&mut self, view: GridView, start: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Outcome, Halt> {
        // In corridors one cell wide `strict` allows no diagonal step, and the four-way kernels are faster.
        let is_moot = view.rule == Diagonal::Strict && !view.floor.has_open_square();
        let view = GridView { rule: if is_moot { Diagonal::Never } else { view.rule }, ..view };
        if view.options.nearest {
            return self.approach(view, start, goals, meter);
        }
        self.route(view, start, goals, meter).map(|route| route.map_or(Outcome::NoRoute, Outcome::Solved))
    }

    #[inline]
    fn conclude(&mut self, outcome: Result<Outcome, Halt>, meter: &Meter) -> Result<Outcome, Error> {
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
            _ if HAS_SHAPES && (view.options.any_angle || view.options.minds_turns()) => {
                self.shaped(view, start, goals, meter)?
            }
            (None, Diagonal::Never) => self.four_way.search(view.floor, start, goals, is_on, meter)?,
            (_, Diagonal::Strict | Diagonal::Touch | Diagonal::Always)
                if is_on(Kernel::Jumps)
                    && self.jumps.suits(view, &mut self.seams)?
                    && let Verdict::Answered(route) = self.jumps.search(view, start, goals, meter)? =>
            {
                (Kernel::Jumps, route)
            }
            // Where dear cells are rare, a shortest route seldom meets one, and is then a cheapest too.
            (Some(costs), Diagonal::Never)
                if self.seams.share(costs, view.grid.cols()) <= RARE_SEAM_SHARE
                    && costs.usual() == costs.spread.least
                    && let (kernel, route) = self.four_way.search(view.floor, start, goals, is_on, meter)?
                    && route.as_ref().is_none_or(|route| view.grid.keeps_within(route, costs.spread.least)) =>
            {
                (kernel, route)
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
        Ok(route.map(|route| view.priced(route)))
    }
}
