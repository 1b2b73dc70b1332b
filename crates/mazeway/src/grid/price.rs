//! What a route costs on a grid.

use std::f64::consts::SQRT_2;

use super::Grid;
use crate::Route;

impl Grid {
    /// The route with the cost that it has on this grid.
    #[inline]
    pub(crate) fn priced(&self, route: Route) -> Route {
        if !self.has_costs() {
            return route;
        }
        if self.terrain().is_none() {
            let cost = route.cost() * self.least_cost();
            return route.with_cost(cost);
        }
        // Straight and diagonal steps apart, each by Kahan's summation, so that a long route doesn't drift.
        let mut sums = [(0.0, 0.0); 2];
        for (cell, direction) in route.cells().skip(1).zip(route.directions()) {
            let (sum, lost) = &mut sums[usize::from(direction.is_diagonal())];
            let cost = self.cost(cell) + *lost;
            let total: f64 = *sum + cost;
            (*sum, *lost) = (total, if total.is_finite() { cost - (total - *sum) } else { 0.0 });
        }
        route.with_cost(sums[0].0 + sums[1].0 * SQRT_2)
    }
}
