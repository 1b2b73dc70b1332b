//! The engine's grid.

use std::cell::RefCell;

use mazeway::internal::collected;
use mazeway::{Bitmap, Cell, DistanceField, Options, Price, Searcher};
use wasm_bindgen::prelude::*;

use crate::errors::Thrown;
use crate::values::settings;
use crate::{answer, packed};

thread_local! {
    /// One for all grids, so that a new grid finds its scratch memory ready.
    static SEARCHER: RefCell<Searcher> = RefCell::default();
}

#[wasm_bindgen]
pub struct Grid(mazeway::Grid);

#[wasm_bindgen]
impl Grid {
    #[wasm_bindgen(js_name = fromWalls)]
    pub fn from_walls(walls: &[u8], rows: usize, cols: usize) -> Result<Self, Thrown> {
        Ok(Self(mazeway::Grid::from_floor(Bitmap::from_zeros(rows, cols, walls)?)))
    }

    #[wasm_bindgen(js_name = fromCosts)]
    pub fn from_costs(costs: &[f64], rows: usize, cols: usize, options: &JsValue) -> Result<Self, Thrown> {
        Ok(Self(packed::from_costs(settings(options)?, costs, rows, cols)?))
    }

    /// The grid that gave these `floor_bits`, `open_costs` and `has_mean_price`.
    pub fn restore(
        bits: &[u64],
        costs: Option<Vec<f64>>,
        is_mean: bool,
        rows: usize,
        cols: usize,
    ) -> Result<Self, Thrown> {
        Ok(Self(packed::unpack(bits, costs, is_mean, rows, cols)?))
    }

    #[wasm_bindgen(js_name = hasMeanPrice)]
    pub fn has_mean_price(&self) -> bool {
        self.0.price() == Price::Mean
    }

    #[wasm_bindgen(js_name = floorBits)]
    pub fn floor_bits(&self) -> Result<Vec<u64>, Thrown> {
        Ok(packed::floor_bits(&self.0)?)
    }

    #[wasm_bindgen(js_name = openCosts)]
    pub fn open_costs(&self) -> Result<Option<Vec<f64>>, Thrown> {
        Ok(packed::open_costs(&self.0)?)
    }

    pub fn cost(&self, row: usize, col: usize) -> f64 {
        self.0.cost((row, col))
    }

    pub fn sees(&self, row: usize, col: usize, other_row: usize, other_col: usize) -> Result<bool, Thrown> {
        Ok(self.0.sees((row, col), (other_row, other_col))?)
    }

    #[wasm_bindgen(js_name = setWall)]
    pub fn set_wall(&mut self, row: usize, col: usize, is_wall: bool) -> Result<(), Thrown> {
        Ok(self.0.set_wall((row, col), is_wall)?)
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, row: usize, col: usize, cost: f64) -> Result<(), Thrown> {
        Ok(self.0.set_cost((row, col), cost)?)
    }

    pub fn solve(
        &self,
        row: usize,
        col: usize,
        goals: &[u32],
        blocked: Option<Vec<u32>>,
        options: &JsValue,
    ) -> Result<Vec<f64>, Thrown> {
        let (start, goals, options) = (Cell::new(row, col), cells(goals)?, settings::<Options>(options)?);
        let blocked = cells(&blocked.unwrap_or_default())?;
        let outcome = SEARCHER.with_borrow_mut(|searcher| {
            searcher.search_around(&self.0, &blocked, start, &goals, &options, &mut || false)
        })?;
        Ok(answer::route(&outcome)?)
    }

    pub fn field(
        &self,
        starts: &[u32],
        blocked: &[u32],
        max_cost: Option<f64>,
        options: &JsValue,
    ) -> Result<Field, Thrown> {
        let (starts, blocked, options) = (cells(starts)?, cells(blocked)?, settings::<Options>(options)?);
        let measure = |searcher: &mut Searcher| {
            searcher.distances_around(&self.0, &blocked, &starts, &options, max_cost, &mut || false)
        };
        Ok(Field(SEARCHER.with_borrow_mut(measure)?))
    }
}

#[wasm_bindgen]
pub struct Field(DistanceField);

#[wasm_bindgen]
impl Field {
    pub fn steps(&self) -> Result<Vec<i8>, Thrown> {
        Ok(self.0.steps()?.into_flattened())
    }

    #[wasm_bindgen(js_name = nearestSources)]
    pub fn nearest_sources(&self) -> Result<Vec<i32>, Thrown> {
        Ok(self.0.nearest_sources()?)
    }

    #[wasm_bindgen(js_name = intoCosts)]
    pub fn into_costs(self) -> Result<Vec<f64>, Thrown> {
        Ok(self.0.into_costs()?)
    }
}

fn cells(pairs: &[u32]) -> Result<Vec<Cell>, Thrown> {
    Ok(collected(pairs.as_chunks().0.iter().map(|&[row, col]| Cell::new(row as usize, col as usize)))?)
}
