//! Costs as GIS tools hand them over.

use super::Grid;
use crate::{Error, Price};

crate::settings! {
    /// How to take an array of costs.
    ///
    /// ```
    /// use mazeway::{Price, Raster};
    ///
    /// let raster = Raster { nodata: Some(-9999.0), price: Price::Mean };
    /// let grid = raster.grid(2, 2, &[1, -9999, 3, 5], f64::from)?;
    /// assert_eq!(grid.solve((0, 0), (1, 1))?.map(|route| route.cost()), Some(2.0 + 4.0));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct Raster under "Raster" {
        /// Cells with this value, which may be NaN, are walls.
        nodata: Option<f64> = None, shown as "N";
        /// How steps are priced, unless a query says otherwise.
        price: Price = Price::Entered, shown as "HOW";
    }
}

impl Raster {
    /// Like [`Grid::from_terrain`].
    pub fn grid<T: Copy>(
        &self,
        rows: usize,
        cols: usize,
        values: &[T],
        cost: impl Fn(T) -> f64,
    ) -> Result<Grid, Error> {
        let grid = match self.nodata {
            None => Grid::from_terrain(rows, cols, values, cost),
            Some(nodata) => {
                // A raster of 32-bit floats holds the rounded value, while its header gives it in decimals.
                let (rounded, is_nan) = (f64::from(nodata as f32), nodata.is_nan());
                let is_nodata = |cost: f64| (cost == nodata) | (cost == rounded) | (is_nan & cost.is_nan());
                let or_wall = |cost: f64| if is_nodata(cost) { f64::INFINITY } else { cost };
                Grid::from_terrain(rows, cols, values, |value| or_wall(cost(value)))
            }
        };
        grid.map(|grid| grid.with_price(self.price))
    }
}
