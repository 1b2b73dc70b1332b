//! A grid as one query sees it.

use crate::grid::Floor;
use crate::{Diagonal, Grid, Options, Price};

#[derive(Clone, Copy)]
pub(super) struct GridView<'a> {
    pub grid: &'a Grid,
    /// What the blockers and the unit's shape leave of the grid's floor.
    pub floor: &'a Floor,
    pub rule: Diagonal,
    pub price: Price,
}

impl<'a> GridView<'a> {
    #[inline]
    pub fn new(grid: &'a Grid, floor: &'a Floor, options: &Options) -> Self {
        Self { grid, floor, rule: options.diagonal, price: options.price.unwrap_or(grid.price()) }
    }
}
