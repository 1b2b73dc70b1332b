//! Checking the ends of a query.

use crate::{Bitmap, Cell, Error, Grid, Options};

impl Options {
    /// Refuses ends that a query can't have. `floor` is what the unit's shape leaves of the grid's.
    #[inline]
    pub(crate) fn check_ends(&self, grid: &Grid, floor: &Bitmap, start: Cell, goals: &[Cell]) -> Result<(), Error> {
        if !floor.get(start) {
            // A start within the radius finds its own way out.
            let point = Options { radius: 0.0, ..*self };
            point.check_end(grid, grid.footing(&point, &mut || false)?.bits(), "start", start)?;
        }
        goals.first().ok_or(Error::NoEnd("goal"))?;
        goals.iter().try_for_each(|&goal| match self.nearest {
            true => grid.check_inside("goal", goal),
            false => self.check_end(grid, floor, "goal", goal),
        })
    }

    #[inline]
    pub(crate) fn check_end(&self, grid: &Grid, floor: &Bitmap, role: &'static str, cell: Cell) -> Result<(), Error> {
        if floor.get(cell) {
            return Ok(());
        }
        grid.check_end(role, cell)?;
        Err(match self.size {
            1 => Error::NearWall { role, cell, radius: self.radius },
            size => Error::NoRoom { role, cell, size },
        })
    }
}
