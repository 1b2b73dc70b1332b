//! A grid with rules, whose routes may have stops.

use mazeway::{Cell, Position, Searcher};
use mazeway_io::{Distances, Maze, Reach};
use wasm_bindgen::prelude::*;

use crate::errors::Thrown;
use crate::values::settings;
use crate::{answer, itinerary::itinerary, packed};

#[wasm_bindgen]
pub struct Board {
    maze: Maze,
    searcher: Searcher,
}

#[wasm_bindgen]
pub struct Found(mazeway_io::Solution);

#[wasm_bindgen]
pub struct Flow(Distances);

#[wasm_bindgen]
impl Board {
    /// Rules that `are_stored` may name cells that have since been walled up.
    #[wasm_bindgen(constructor)]
    pub fn new(
        bits: &[u64],
        costs: Option<Vec<f64>>,
        is_mean: bool,
        rows: usize,
        cols: usize,
        rules: &JsValue,
        are_stored: bool,
    ) -> Result<Self, Thrown> {
        let (grid, rules) = (packed::unpack(bits, costs, is_mean, rows, cols)?, settings(rules)?);
        let grid = if are_stored { grid.with_stored_rules(rules) } else { grid.with_rules(rules) }?;
        Ok(Self { maze: grid.into(), searcher: Searcher::new() })
    }

    #[wasm_bindgen(js_name = floorBits)]
    pub fn floor_bits(&self) -> Result<Vec<u64>, Thrown> {
        Ok(packed::floor_bits(self.maze.grid())?)
    }

    #[wasm_bindgen(js_name = openCosts)]
    pub fn open_costs(&self) -> Result<Option<Vec<f64>>, Thrown> {
        Ok(packed::open_costs(self.maze.grid())?)
    }

    pub fn cost(&self, position: &[usize]) -> Result<f64, Thrown> {
        Ok(self.maze.grid().cost(self.cell(position)?))
    }

    #[wasm_bindgen(js_name = setWall)]
    pub fn set_wall(&mut self, position: &[usize], is_wall: bool) -> Result<(), Thrown> {
        let cell = self.cell(position)?;
        Ok(self.maze.edit(|grid| grid.set_wall(cell, is_wall))?)
    }

    #[wasm_bindgen(js_name = setCost)]
    pub fn set_cost(&mut self, position: &[usize], cost: f64) -> Result<(), Thrown> {
        let cell = self.cell(position)?;
        Ok(self.maze.edit(|grid| grid.set_cost(cell, cost))?)
    }

    pub fn solve(&mut self, query: &JsValue) -> Result<Found, Thrown> {
        Ok(Found(self.maze.solve_until(&settings(query)?, &mut self.searcher, &mut || false)?))
    }

    pub fn flow(&mut self, reach: &JsValue) -> Result<Flow, Thrown> {
        Ok(Flow(self.maze.distances_until(&settings::<Reach>(reach)?, &mut self.searcher, &mut || false)?))
    }

    fn cell(&self, numbers: &[usize]) -> Result<Cell, Thrown> {
        let refusal =
            || mazeway_io::Error::new(mazeway_io::ErrorKind::OffGrid, "a cell is [row, col] or [floor, row, col]");
        Ok(self.maze.cell_at("cell", Position::from_numbers(numbers).ok_or_else(refusal)?)?)
    }
}

#[wasm_bindgen]
impl Found {
    pub fn route(&self) -> Result<Vec<f64>, Thrown> {
        Ok(answer::route(&self.0.outcome)?)
    }

    #[wasm_bindgen(unchecked_return_type = "Itinerary | undefined")]
    pub fn itinerary(&self) -> Result<JsValue, Thrown> {
        Ok(itinerary(&self.0)?)
    }
}

#[wasm_bindgen]
impl Flow {
    pub fn costs(&self) -> Result<Vec<f64>, Thrown> {
        Ok(self.0.to_costs()?)
    }

    #[wasm_bindgen(js_name = nextCells)]
    pub fn next_cells(&self) -> Result<Vec<i32>, Thrown> {
        Ok(self.0.next_cells()?)
    }

    #[wasm_bindgen(js_name = nearestSources)]
    pub fn nearest_sources(&self) -> Result<Vec<i32>, Thrown> {
        Ok(self.0.nearest_sources()?)
    }
}
