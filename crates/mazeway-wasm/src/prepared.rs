//! A map that is indexed for many queries.

use mazeway::PreparedSearcher;
use wasm_bindgen::prelude::*;

use crate::answer;
use crate::errors::Thrown;
use crate::packed;
use crate::values::settings;

#[wasm_bindgen]
pub struct Prepared {
    map: mazeway::Prepared,
    searcher: PreparedSearcher,
}

#[wasm_bindgen]
impl Prepared {
    #[wasm_bindgen(constructor)]
    pub fn new(
        bits: &[u64],
        costs: Option<Vec<f64>>,
        is_mean: bool,
        rows: usize,
        cols: usize,
        options: &JsValue,
    ) -> Result<Self, Thrown> {
        let map = packed::unpack(bits, costs, is_mean, rows, cols)?.prepare(&settings(options)?)?;
        Ok(Self { map, searcher: PreparedSearcher::new() })
    }

    pub fn solve(&mut self, row: usize, col: usize, goal_row: usize, goal_col: usize) -> Result<Vec<f64>, Thrown> {
        Ok(answer::route(&self.searcher.search(&self.map, (row, col), (goal_row, goal_col))?)?)
    }

    pub fn cost(&mut self, row: usize, col: usize, goal_row: usize, goal_col: usize) -> Result<Option<f64>, Thrown> {
        Ok(self.searcher.cost(&self.map, (row, col), (goal_row, goal_col))?)
    }
}
