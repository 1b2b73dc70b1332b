//! A grid as one query sees it.

use crate::grid::Floor;
use crate::{Diagonal, Grid};

#[derive(Clone, Copy)]
pub(super) struct GridView<'a> {
    pub grid: &'a Grid,
    /// What the radius leaves of the grid's floor.
    pub floor: &'a Floor,
    pub rule: Diagonal,
}
