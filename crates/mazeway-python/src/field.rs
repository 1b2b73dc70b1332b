//! `mazeway.Field`

use std::path::PathBuf;
use std::sync::Arc;

use mazeway_io::{Distances, Maze, View};
use numpy::PyArrayDyn;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::calls::{self, released};
use crate::cells::{self, Numbers, shaped};

/// The cost of reaching each cell from the nearest start, and the step that leads back there.
#[pyclass(frozen, module = "mazeway")]
pub struct Field {
    distances: Distances,
    maze: Arc<Maze>,
}

impl Field {
    pub fn new(distances: Distances, maze: Arc<Maze>) -> Self {
        Self { distances, maze }
    }

    pub fn into_array(self, py: Python<'_>) -> PyResult<Bound<'_, PyArrayDyn<f64>>> {
        shaped(py, released(py, |_| self.distances.into_costs())?, self.maze.shape(), None)
    }
}

#[pymethods]
impl Field {
    /// The cost of reaching `cell`; `inf` if no route leads there.
    fn cost(&self, cell: &Bound<PyAny>) -> PyResult<f64> {
        Ok(self.distances.cost(cells::inside(&self.maze, cell)?))
    }

    /// The neighbour of `cell` on the way to the nearest start; `None` at a start, and where the cost is `inf`.
    fn next_step(&self, cell: &Bound<PyAny>) -> PyResult<Option<Numbers>> {
        Ok(self
            .distances
            .next_step(cells::inside(&self.maze, cell)?)
            .map(|next| Numbers(self.maze.grid().position(next))))
    }

    /// A new array of every cell's cost.
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        shaped(py, released(py, |_| self.distances.to_costs())?, self.maze.shape(), None)
    }

    /// A new `int8` array (rows, cols, 2) of each cell's next step, in rows down and columns right: zeros where
    /// `next_step` gives `None`.
    fn steps<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i8>>> {
        let steps = released(py, |_| self.distances.steps())?.into_flattened();
        shaped(py, steps, self.maze.shape(), Some(2))
    }

    /// A new array of the flat index of each cell's next step, which may be a leap; -1 where there is none.
    fn next_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
        shaped(py, released(py, |_| self.distances.next_cells())?, self.maze.shape(), None)
    }

    /// A new array of which start each cell's steps lead to, counted from 0 as they were given; -1 where the cost is
    /// `inf`.
    fn nearest_sources<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<i32>>> {
        shaped(py, released(py, |_| self.distances.nearest_sources())?, self.maze.shape(), None)
    }

    /// Writes a heat map to a `.png` file, or the costs to a `.csv` file.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        calls::save(py, &self.maze, View::Distances(&self.distances), &path)
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        calls::png(py, &self.maze, View::Distances(&self.distances))
    }
}
