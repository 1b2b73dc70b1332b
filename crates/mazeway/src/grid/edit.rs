//! Changing a grid between queries.

use super::{Codes, Costs, Grid};
use crate::memory::{OutOfMemory, zeroed};
use crate::{Cell, Error};

impl Grid {
    /// Walls `cell` up or opens it. An opened cell costs what it did before, or 1 if it was always a wall.
    ///
    /// ```
    /// # use mazeway::Grid;
    /// let mut grid = Grid::from_rows(&["..."], '#')?;
    /// grid.set_wall((0, 1), true)?;
    /// assert_eq!(grid.solve((0, 0), (0, 2))?, None);
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn set_wall(&mut self, cell: impl Into<Cell>, wall: bool) -> Result<(), Error> {
        let cell = cell.into();
        self.set_cost(cell, if wall { f64::INFINITY } else { self.open_cost(cell) })
    }

    /// Makes `cell` floor that costs `cost`, or a wall if `cost` is infinite; [`cost`](Self::cost) then gives `cost`.
    ///
    /// An edit takes microseconds, except that a grid's first cost other than 1 sets up a layer of all its costs,
    /// and the first that needs a wider number type converts that layer. An edit that fails changes nothing.
    pub fn set_cost(&mut self, cell: impl Into<Cell>, cost: f64) -> Result<(), Error> {
        let cell = cell.into();
        self.check_inside("cell", cell)?;
        if cost.is_nan() || cost <= 0.0 {
            return Err(Error::BadCost { cell, cost });
        }
        let before = self.cost(cell);
        if cost == before {
            return Ok(());
        }
        // What can fail comes first.
        let cols = self.cols();
        if let Some(costs) = &mut self.costs {
            costs.set(cell, cols, cost)?;
        } else if cost.is_finite() && cost != 1.0 {
            let mut costs = self.unit_costs()?;
            costs.set(cell, cols, cost)?;
            self.costs = Some(costs);
        }
        if cost.is_finite() {
            self.walled_costs.remove(&cell);
        } else if before != 1.0 {
            self.walled_costs.insert(cell, before);
        }
        if cost.is_finite() != before.is_finite() {
            self.floor.set(cell, cost.is_finite());
            self.clearances.repair(self.floor.bits(), cell);
        }
        Ok(())
    }

    /// What `cell` costs while it is open: its cost if it is floor, else the one that opening it would restore.
    pub fn open_cost(&self, cell: impl Into<Cell>) -> f64 {
        let cell = cell.into();
        if self.is_wall(cell) { self.walled_costs.get(&cell).copied().unwrap_or(1.0) } else { self.cost(cell) }
    }

    /// The walls that opening would give a cost other than 1, with that cost, in reading order.
    pub fn walled_costs(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        self.walled_costs.iter().map(|(&cell, &cost)| (cell, cost))
    }

    fn unit_costs(&self) -> Result<Costs, OutOfMemory> {
        let mut codes = zeroed(self.rows() * self.cols())?;
        for (row, codes) in codes.chunks_mut(self.cols()).enumerate() {
            for (codes, word) in codes.chunks_mut(64).zip(self.floor().row(row)) {
                codes.iter_mut().enumerate().for_each(|(bit, code)| *code = (word >> bit & 1) as u8);
            }
        }
        Costs::from_codes(Codes::Whole(codes))
    }
}
