//! What a route costs on a grid.

use std::f64::consts::SQRT_2;

use super::{Code, Grid, with_codes};
use crate::{Direction, Price, Route};

impl Grid {
    /// The same grid, on which steps have this `price` unless a query names another.
    ///
    /// ```
    /// # use mazeway::{Grid, Price};
    /// let grid = Grid::from_costs(1, 2, vec![1.0, 4.0])?.with_price(Price::Mean);
    /// assert_eq!(grid.solve((0, 0), (0, 1))?.map(|route| route.cost()), Some(2.5));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn with_price(self, price: Price) -> Self {
        Self { price, ..self }
    }

    /// How steps are priced unless a query says otherwise.
    pub fn price(&self) -> Price {
        self.price
    }

    /// The route with the cost that it has on this grid.
    #[inline]
    pub(crate) fn priced(&self, route: Route, price: Price) -> Route {
        if !self.has_costs() {
            return route;
        }
        let Some(costs) = self.terrain() else {
            let cost = route.cost() * self.least_cost();
            return route.with_cost(cost);
        };
        let mut sums = [Sum::default(); 2];
        with_codes!(&costs.codes, codes => for (way, line) in self.lines(codes, &route) {
            sums[usize::from(way.is_diagonal())].add_line(line, price);
        });
        route.with_cost(sums[0].total + sums[1].total * SQRT_2)
    }

    /// Whether no cell of `route` costs more than `cost`.
    #[inline]
    pub(crate) fn keeps_within(&self, route: &Route, cost: f64) -> bool {
        let Some(costs) = self.terrain().filter(|costs| costs.spread.most > cost) else { return true };
        with_codes!(&costs.codes, codes => {
            self.lines(codes, route).all(|(_, line)| line.max().is_none_or(|most| most.cost() <= cost))
        })
    }

    /// The codes along each run of `route`, with both its ends.
    #[inline(always)]
    fn lines<C: Code>(&self, codes: &[C], route: &Route) -> impl Iterator<Item = (Direction, impl Iterator<Item = C>)> {
        route.runs().iter().scan(self.place(route.start()), move |place, run| {
            let (down, right) = run.direction().offset();
            let (first, stride) = (*place, down * self.cols() as isize + right);
            let after = move |steps: usize| first.wrapping_add_signed(steps as isize * stride);
            *place = after(run.steps());
            Some((run.direction(), (0..run.steps() + 1).map(move |steps| codes[after(steps)])))
        })
    }
}

/// Kahan's summation, so that a long route doesn't drift.
#[derive(Clone, Copy, Default)]
struct Sum {
    total: f64,
    lost: f64,
}

impl Sum {
    #[inline(always)]
    fn add(&mut self, cost: f64) {
        let (cost, before) = (cost + self.lost, self.total);
        self.total += cost;
        self.lost = if self.total.is_finite() { cost - (self.total - before) } else { 0.0 };
    }

    /// Adds the steps along a straight line of cells, each as if its length were 1.
    #[inline(always)]
    fn add_line<C: Code>(&mut self, mut cells: impl Iterator<Item = C>, price: Price) {
        let left_share = if price == Price::Mean { 0.5 } else { 0.0 };
        // Equal costs are multiplied and not added, which is quicker.
        let (mut last, mut steps, mut extra) = (cells.next().unwrap_or_default(), 0_u32, left_share);
        for code in cells {
            if code != last {
                self.add(last.cost() * (f64::from(steps) + extra));
                (last, steps, extra) = (code, 0, 0.0);
            }
            steps += 1;
        }
        self.add(last.cost() * (f64::from(steps) + extra - left_share));
    }
}
