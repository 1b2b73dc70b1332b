//! Soft clearance: floor that costs more the closer it is to a wall.

use std::ops::Range;

use super::{Floor, Grid};
use crate::bits::low_bits;
use crate::distance_transform::DistanceTransform;
use crate::memory::with_capacity;
use crate::{Cell, Error, Options};

/// What a cell's cost would grow by at no distance from a wall. With less, routes cut corners well inside the margin;
/// with more, they go far round to avoid a door.
const SURCHARGE: f64 = 4.0;
/// The surcharge is rounded up to so many parts of 1, so that costs fit four bytes and equal sums are equal.
const PARTS: f64 = 256.0;
/// Editing the cost of a cell takes as long as working out this many anew.
const CELLS_AN_EDIT: usize = 8;

/// A searcher's own copy of a grid, with the costs that a clearance gives. It follows edits, as a crowd does.
pub(crate) struct Margin {
    copy: Grid,
    /// The clearance, and the size of the unit.
    terms: (f64, usize),
    /// Those of the floor and of the costs that were copied.
    stamps: [u64; 2],
}

impl Margin {
    /// The margin on `grid` around what isn't `floor`, which is where a unit of the size of `options` fits. It is made
    /// from the `last` one where that saves work.
    pub fn new(
        last: Option<Self>,
        grid: &Grid,
        floor: &Floor,
        options: &Options,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Self, Error> {
        let (terms, (rows, cols)) = ((options.clearance, options.size), (grid.rows(), grid.cols()));
        let stamps = [floor.journal().stamp(), grid.cost_journal().map_or(0, |journal| journal.stamp())];
        let pricing = Pricing { grid, floor, options, reach: (options.clearance as usize).min(rows.max(cols)) };
        if let Some(mut last) = last.filter(|last| last.terms == terms && (last.stamps[1] == 0) == (stamps[1] == 0))
            && let Some(walls) = floor.journal().since(last.stamps[0])
            && let costs = grid.cost_journal().and_then(|journal| journal.since(last.stamps[1]))
            && costs.is_some() == grid.cost_journal().is_some()
            && let area = (2 * pricing.reach + 1).saturating_pow(2)
            && walls.len().saturating_mul(area) <= rows * cols / CELLS_AN_EDIT
        {
            let edits =
                walls.map(|cell| (cell, pricing.reach)).chain(costs.into_iter().flatten().map(|cell| (cell, 0)));
            for (cell, by) in edits {
                let [rows, cols] = [grown(cell.row..cell.row + 1, by, rows), grown(cell.col..cell.col + 1, by, cols)];
                pricing.each(rows, cols, &mut |cell, cost| last.copy.set_cost(cell, cost))?;
            }
            return Ok(Self { stamps, ..last });
        }
        let mut costs = with_capacity(rows * cols)?;
        pricing.each(0..rows, 0..cols, &mut |cell, cost| {
            costs.push(cost);
            if cell.col == 0 && interrupted() { Err(Error::Interrupted) } else { Ok(()) }
        })?;
        Ok(Self { copy: Grid::from_costs(rows, cols, costs)?, terms, stamps })
    }

    pub fn grid(&self) -> &Grid {
        &self.copy
    }
}

#[derive(Clone, Copy)]
struct Pricing<'a> {
    grid: &'a Grid,
    floor: &'a Floor,
    options: &'a Options,
    /// The rows or columns within which a wall may count.
    reach: usize,
}

impl Pricing<'_> {
    /// Gives `emit` the cost of each cell of these rows and columns, in reading order.
    fn each(
        &self,
        rows: Range<usize>,
        cols: Range<usize>,
        emit: &mut dyn FnMut(Cell, f64) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (Self { grid, floor, options: &Options { clearance, size, .. }, reach }, transposed) =
            (*self, self.floor.transposed()?);
        // Where a unit would only hang over the grid's edge, there is no wall.
        let [last_row, last_col] = [grid.rows(), grid.cols()].map(|side| (side + 1).saturating_sub(size));
        let walls = |col, at: usize| !transposed.row(col)[at] & low_bits(last_row.saturating_sub(64 * at));
        let near = grown(rows.clone(), reach, grid.rows());
        let mut distances = DistanceTransform::new(
            &walls,
            grown(cols.clone(), reach, last_col),
            near.start / 64..near.end.div_ceil(64),
        )?;
        for row in rows {
            distances.move_to(row)?;
            for cell in cols.clone().map(|col| Cell::new(row, col)) {
                let closeness = (1.0 - (distances.at(cell.col) as f64).sqrt() / clearance).max(0.0);
                let cost = grid.cost(cell) * (1.0 + (SURCHARGE * closeness * PARTS).ceil() / PARTS);
                emit(cell, if floor.bits().get(cell) { cost.min(f64::MAX) } else { f64::INFINITY })?;
            }
        }
        Ok(())
    }
}

fn grown(range: Range<usize>, by: usize, end: usize) -> Range<usize> {
    range.start.saturating_sub(by)..end.min(range.end + by)
}
