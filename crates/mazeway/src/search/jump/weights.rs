//! What steps weigh on terrain, where the cheapest floor weighs 1.

use crate::grid::with_codes;
use crate::octile::{FINE, Scale};
use crate::search::moves::{allowed, not_back, onward_past, place_in_square};
use crate::search::view::GridView;
use crate::{Cell, Diagonal, Direction, Grid, Price, Route};

/// Dearer cells weigh only this, since the queue takes time to reach a key that is far ahead.
const HEAVIEST: f64 = 10_000.0;
/// The most that all cells may weigh together, for every key to fit its word.
const ALL_CELLS: f64 = (u64::MAX / 2 / FINE.diagonal) as f64;

#[derive(Clone, Copy)]
pub(super) struct Weights<'a> {
    grid: &'a Grid,
    price: Price,
    heaviest: f64,
}

impl<'a> Weights<'a> {
    pub fn new(GridView { grid, price, .. }: GridView<'a>) -> Self {
        Self { grid, price, heaviest: (ALL_CELLS / (grid.rows() * grid.cols()) as f64).clamp(1.0, HEAVIEST) }
    }

    /// The lengths of the steps from `from` to `to`, which is its neighbour or lies across ground of one cost. The
    /// search runs backward, so it is `from` that a route enters.
    #[inline]
    pub fn between(self, from: Cell, to: Cell) -> Scale {
        let weight = |cell| (self.grid.cost(cell) / self.grid.least_cost()).min(self.heaviest);
        let weight = if self.price == Price::Mean { weight(from).midpoint(weight(to)) } else { weight(from) };
        let weighed = |length: u64| (length as f64 * weight + 0.5) as i64 as u64;
        Scale { straight: weighed(FINE.straight), diagonal: weighed(FINE.diagonal) }
    }

    /// The steps worth taking from a `cell` on a seam, whose floor is `square`.
    #[inline]
    pub fn onward(self, rule: Diagonal, cell: Cell, square: usize, arrival: Direction) -> u8 {
        let place = |way: Direction| 1 << place_in_square(way.offset().0, way.offset().1);
        if let (Price::Entered, Some(costs)) = (self.price, self.grid.terrain()) {
            let dearer = with_codes!(&costs.codes, codes => {
                let code = |cell| codes[self.grid.place(cell)];
                let is_dearer = |&way: &Direction| square & place(way) != 0 && code(cell.step(way)) > code(cell);
                Direction::ALL.into_iter().map(|way| place(way) * usize::from(is_dearer(&way))).sum::<usize>()
            });
            if dearer & place(arrival.opposite()) == 0 {
                return onward_past(rule, square, dearer, arrival);
            }
        }
        allowed(rule, square) & not_back(arrival)
    }

    /// Whether `route` keeps off the cells that were taken to be cheaper than they are. Then no other can be cheaper.
    pub fn are_true_for(self, route: &Route) -> bool {
        self.grid.keeps_within(route, self.heaviest * self.grid.least_cost())
    }
}
