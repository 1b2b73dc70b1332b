//! A grid as one query sees it.

use crate::grid::Floor;
use crate::options::HAS_SHAPES;
use crate::{Diagonal, Grid, Options, Price, Route};

#[derive(Clone, Copy)]
pub(super) struct GridView<'a> {
    /// Its costs count, with those of a clearance.
    pub grid: &'a Grid,
    /// The grid's walls, with the blockers.
    pub walls: &'a Grid,
    /// What the unit's shape leaves of their floor.
    pub floor: &'a Floor,
    pub options: &'a Options,
    pub rule: Diagonal,
    pub price: Price,
}

impl<'a> GridView<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, floor: &'a Floor, options: &'a Options) -> Self {
        // A segment passes just where a strict step, or two straight ones, would.
        let rule = if options.any_angle { Diagonal::Strict } else { options.diagonal };
        Self { grid, walls: grid, floor, options, rule, price: options.price.unwrap_or(grid.price()) }
    }

    /// The route with what its steps and its turns cost.
    #[inline]
    pub fn priced(self, route: Route) -> Route {
        let route = self.grid.priced(route, self.price);
        if !HAS_SHAPES || self.options.turn_cost == 0.0 {
            return route;
        }
        let ways = || self.options.facing.into_iter().chain(route.runs().iter().map(|run| run.direction()));
        let quarters: f64 = ways().zip(ways().skip(1)).map(|(before, after)| before.quarters_to(after)).sum();
        let cost = route.cost() + self.options.turn_cost * quarters;
        route.with_cost(cost)
    }
}
