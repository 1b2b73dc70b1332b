//! Cheapest routes. [`Searcher`] is the one place that picks a method.

mod dial;
mod ends;
mod field;
mod four_way;
mod jump;
mod labels;
mod moves;
mod nearest;
mod octile;
mod regions;
mod terrain;

use std::f64::consts::SQRT_2;

use crate::grid::Floor;
pub(crate) use crate::meter::{Halt, Meter};
use crate::{Cell, Diagonal, Error, Grid, Options, Outcome, Route};
use dial::Dial;
pub use field::DistanceField;
use four_way::FourWay;
use jump::Jumps;
use nearest::closest;
use regions::Regions;
use terrain::Terrain;

/// The scratch memory of searches. Reuse one, on any grids, and a short query on a huge map costs microseconds.
#[derive(Default)]
pub struct Searcher {
    four_way: FourWay,
    jumps: Jumps,
    dial: Dial,
    terrain: Terrain,
    regions: Regions,
    work: u64,
}

/// A grid as one query sees it.
#[derive(Clone, Copy)]
struct Map<'a> {
    grid: &'a Grid,
    /// What the radius leaves of the grid's floor.
    floor: &'a Floor,
    rule: Diagonal,
}

/// What a method made of a query.
enum Verdict {
    Answered(Option<Route>),
    /// Another method suits it better. This depends on the query alone, never on what a searcher has cached.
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
        // In corridors one cell wide `strict` allows no diagonal step, and the four-way methods are faster.
        let is_moot = options.diagonal == Diagonal::Strict && !floor.has_open_square();
        let map = Map { grid, floor, rule: if is_moot { Diagonal::Never } else { options.diagonal } };
        let meter = &mut Meter::new(options.budget, interrupted);
        let outcome = if options.nearest {
            self.approach(map, start, goals, meter)
        } else {
            self.route(map, start, goals, meter).map(|route| route.map_or(Outcome::NoRoute, Outcome::Solved))
        };
        self.work += meter.spent();
        outcome.or_else(|halt| match halt {
            Halt::Budget => Ok(Outcome::Stopped),
            halt => Err(halt.into()),
        })
    }

    /// The work that this searcher's queries have counted so far; a unit takes about five nanoseconds.
    pub(crate) fn work(&self) -> u64 {
        self.work
    }

    /// A route to a goal, or else to the closest cell that has one.
    fn approach(&mut self, map: Map, start: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Outcome, Halt> {
        let floor = map.floor.bits();
        // The closest floor is usually within reach, which saves finding all that is.
        let open = closest(floor, |at| floor.words()[at], start, goals, meter)?;
        if let Some(route) = self.route(map, start, &open, meter)? {
            let solved = goals.contains(&open[0]);
            return Ok(if solved { Outcome::Solved(route) } else { Outcome::Partial(route) });
        }
        let reachable = closest(floor, self.regions.around(map, start, meter)?, start, goals, meter)?;
        Ok(self.route(map, start, &reachable, meter)?.map_or(Outcome::NoRoute, Outcome::Partial))
    }

    /// The start and the goals lie on floor.
    #[inline]
    fn route(&mut self, map: Map, start: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Option<Route>, Halt> {
        // Whether a budget suffices must not depend on earlier queries.
        if !meter.has_budget() && self.regions.separate(map, start, goals, meter)? {
            return Ok(None);
        }
        let route = match (map.grid.terrain(), map.rule) {
            (None, Diagonal::Never) => self.four_way.search(map.floor, start, goals, meter)?,
            (None, _) if let Verdict::Answered(route) = self.jumps.search(map, start, goals, meter)? => route,
            // This one finds the walls in the costs, so it serves no radius.
            (_, Diagonal::Never)
                if let (&[goal], Some(costs)) = (goals, Dial::costs(map.grid))
                    && std::ptr::eq(map.floor.bits(), map.grid.floor()) =>
            {
                self.dial.search(&costs, map.grid.cols(), start, goal, meter)?
            }
            _ => {
                let before = meter.spent();
                let route = self.terrain.search(map, start, goals, meter)?;
                // A cell of this search takes as long as four units of the others'.
                self.work += 3 * (meter.spent() - before);
                route
            }
        };
        if route.is_none() {
            self.regions.note_failure(map, start, goals);
        }
        Ok(route.map(|route| priced(map.grid, route)))
    }
}

/// The route with the cost that it has on `grid`.
#[inline]
pub(crate) fn priced(grid: &Grid, route: Route) -> Route {
    if !grid.has_costs() {
        return route;
    }
    if grid.terrain().is_none() {
        let cost = route.cost() * grid.least_cost();
        return route.with_cost(cost);
    }
    // Straight and diagonal steps apart, each with what rounding lost, so that a long route doesn't drift.
    let mut sums = [(0.0, 0.0); 2];
    for (cell, direction) in route.cells().skip(1).zip(route.directions()) {
        let (sum, lost) = &mut sums[usize::from(direction.is_diagonal())];
        let cost = grid.cost(cell) + *lost;
        let total: f64 = *sum + cost;
        (*sum, *lost) = (total, if total.is_finite() { cost - (total - *sum) } else { 0.0 });
    }
    route.with_cost(sums[0].0 + sums[1].0 * SQRT_2)
}
