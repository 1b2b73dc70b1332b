//! A grid as arrays, in which it is parked in JavaScript's memory and passes from one module to another.

use mazeway::internal::{OutOfMemory, with_capacity};
use mazeway::{Bitmap, Error, Grid, Price, Raster};

use crate::answer::each_cell;

pub fn floor_bits(grid: &Grid) -> Result<Vec<u64>, OutOfMemory> {
    let mut bits = with_capacity(grid.rows() * grid.floor().row(0).len())?;
    (0..grid.rows()).for_each(|row| bits.extend_from_slice(grid.floor().row(row)));
    Ok(bits)
}

/// What each cell costs while it is open, unless that is always 1.
pub fn open_costs(grid: &Grid) -> Result<Option<Vec<f64>>, OutOfMemory> {
    let varies = grid.has_costs() || grid.walled_costs().next().is_some();
    varies.then(|| each_cell(grid, |cell| grid.open_cost(cell))).transpose()
}

#[inline(never)]
pub fn from_costs(raster: Raster, costs: &[f64], rows: usize, cols: usize) -> Result<Grid, Error> {
    raster.grid(rows, cols, costs, |cost| cost)
}

pub fn unpack(
    floor_bits: &[u64],
    open_costs: Option<Vec<f64>>,
    is_mean: bool,
    rows: usize,
    cols: usize,
) -> Result<Grid, Error> {
    let mut floor = Bitmap::new(rows, cols)?;
    for (row, words) in floor_bits.chunks(floor_bits.len() / rows).enumerate() {
        floor.edit_row(row, |own| own.copy_from_slice(words));
    }
    let price = if is_mean { Price::Mean } else { Price::Entered };
    let Some(costs) = open_costs else { return Ok(Grid::from_floor(floor).with_price(price)) };
    let mut grid = from_costs(Raster { nodata: None, price }, &costs, rows, cols)?;
    floor.invert();
    floor.cells().try_for_each(|wall| grid.set_wall(wall, true))?;
    Ok(grid)
}
