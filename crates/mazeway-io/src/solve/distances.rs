//! A distance field in the user's own cells.

use std::iter::successors;

use mazeway::internal::{collected, with_capacity};
use mazeway::{Cell, DistanceField, Searcher};

use super::{Blockers, Movement, Place};
use crate::{Error, Maze, Unit};

mazeway::settings! {
    /// Which distances to measure. The default is all of them, from the start that the file shows.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Reach under "Distances" {
        /// Measure from here instead of from the file's start; if there are several, from whichever is nearest.
        starts as "start": Vec<Place> = Vec::new(), shown as "CELL";
        /// Leave out the cells that cost more than this to reach.
        max_cost: Option<f64> = None, shown as "N";
    }
    includes {
        /// How routes may move.
        movement: Movement;
        /// Walls for this query alone.
        blocked: Blockers;
    }
}

/// The cost of reaching each of a maze's cells from the nearest start.
#[derive(Clone, Debug)]
pub struct Distances {
    field: DistanceField,
    pub(crate) floor_rows: Option<usize>,
    unit: Unit,
}

impl Maze {
    /// The cost of reaching each cell.
    pub fn distances(&self, reach: &Reach) -> Result<Distances, Error> {
        self.distances_until(reach, &mut Searcher::new(), &mut || false)
    }

    /// Like [`distances`](Self::distances), with a searcher and a check as in [`solve_until`](Self::solve_until).
    pub fn distances_until(
        &self,
        reach: &Reach,
        searcher: &mut Searcher,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Distances, Error> {
        self.check_no_stops("distances")?;
        let mut sources: Vec<_> =
            reach.starts.iter().map(|&start| self.grid_cell("start", start)).collect::<Result<_, _>>()?;
        if sources.is_empty() {
            let shown = self.ends.start.as_ref().map_err(|why| self.ends.lacking("start", why, None))?;
            sources.push(self.unit.to_grid(*shown));
        }
        // A bad limit is refused as it was given.
        let limit = reach.max_cost.map(|cost| if cost > 0.0 { cost * self.unit.pitch() as f64 } else { cost });
        let (blocked, options) = (self.grid_blockers(&reach.blocked)?, self.options(&reach.movement)?);
        let field = searcher.distances_around(&self.grid, &blocked, &sources, &options, limit, interrupted)?;
        Ok(Distances { field, floor_rows: self.grid.floor_rows(), unit: self.unit })
    }
}

impl Distances {
    /// The cost of reaching `cell`: infinite if it is a wall, cut off, beyond the limit or off the grid.
    pub fn cost(&self, cell: Cell) -> f64 {
        self.field.cost(self.unit.to_grid(cell)) / self.unit.pitch() as f64
    }

    /// The neighbour of `cell` on the way to the nearest start; `None` at a start, and where the cost is infinite.
    pub fn next_step(&self, cell: Cell) -> Option<Cell> {
        // Between rooms, the first step may be into a doorway.
        let steps = successors(Some(self.unit.to_grid(cell)), |&cell| self.field.next_step(cell));
        steps.skip(1).find(|&next| self.unit.counts(next)).map(|next| self.unit.to_user(next))
    }

    /// The cost of every cell, row after row, in a new list.
    pub fn to_costs(&self) -> Result<Vec<f64>, Error> {
        let mut costs = with_capacity(self.size().row * self.size().col)?;
        self.rows().for_each(|row| costs.extend(row));
        Ok(costs)
    }

    /// The same, without a copy where the field has such a list already.
    pub fn into_costs(self) -> Result<Vec<f64>, Error> {
        if self.unit == Unit::Cell { Ok(self.field.into_costs()?) } else { self.to_costs() }
    }

    /// The step of every cell towards the nearest start, as in [`DistanceField::steps`].
    pub fn steps(&self) -> Result<Vec<[i8; 2]>, Error> {
        self.of_own_cells(self.field.steps()?)
    }

    /// Where each cell's next step comes in reading order, as in [`DistanceField::next_cells`].
    pub fn next_cells(&self) -> Result<Vec<i32>, Error> {
        if self.unit == Unit::Cell {
            return Ok(self.field.next_cells()?);
        }
        let Cell { row: rows, col: cols } = self.size();
        let next = |at| self.next_step(Cell::new(at / cols, at % cols));
        Ok(collected((0..rows * cols).map(|at| next(at).map_or(-1, |next| (next.row * cols + next.col) as i32)))?)
    }

    /// Which start is nearest to each cell, as in [`DistanceField::nearest_sources`].
    pub fn nearest_sources(&self) -> Result<Vec<i32>, Error> {
        self.of_own_cells(self.field.nearest_sources()?)
    }

    /// Leaves out the values of thin walls.
    fn of_own_cells<T: Copy>(&self, all: Vec<T>) -> Result<Vec<T>, Error> {
        if self.unit == Unit::Cell {
            return Ok(all);
        }
        let size = self.size();
        let cells = (0..size.row * size.col).map(|at| self.unit.to_grid(Cell::new(at / size.col, at % size.col)));
        Ok(collected(cells.map(|cell| all[cell.row * self.field.cols() + cell.col]))?)
    }

    fn size(&self) -> Cell {
        self.unit.to_user(Cell::new(self.field.rows(), self.field.cols()))
    }

    pub(crate) fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = f64>> {
        let size = self.size();
        (0..size.row).map(move |row| (0..size.col).map(move |col| self.cost(Cell::new(row, col))))
    }
}
