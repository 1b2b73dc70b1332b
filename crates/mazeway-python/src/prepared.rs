//! `mazeway.Prepared`

use std::ffi::CString;
use std::sync::Arc;

use mazeway::internal::Sharing;
use mazeway::{Batch, Cell, Map, Options, PreparedSearcher};
use mazeway_io::{Maze, Movement};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::calls::{Pool, released};
use crate::cells;
use crate::errors::exception;
use crate::keywords::{self, Keywords};
use crate::many::{self, on_grid, solution};
use crate::route::Route;
use crate::shared::SharedMaze;

/// A frozen snapshot of a grid and its rules, indexed for many queries. Threads may share one.
#[pyclass(frozen, module = "mazeway")]
pub struct Prepared {
    prepared: mazeway::Prepared,
    maze: Arc<Maze>,
    /// The same maze, for routes to draw themselves on.
    ground: SharedMaze,
    /// In the user's own units.
    movement: Movement,
    limit: Option<usize>,
    searchers: Pool<PreparedSearcher>,
}

impl Prepared {
    pub fn new(py: Python, maze: Arc<Maze>, movement: &Movement, limit: Option<usize>) -> PyResult<Self> {
        maze.check_no_stops("a prepared map").map_err(exception)?;
        let options = maze.options(movement).map_err(exception)?;
        let prepared = released(py, |stop| maze.grid().prepare_until(&options, limit, &mut |_| stop()))?;
        if prepared.method().fell_back() {
            PyErr::warn(py, &py.get_type::<PyRuntimeWarning>(), &CString::new(prepared.method().to_string())?, 1)?;
        }
        let movement = Movement { options: Options { diagonal: options.diagonal, ..movement.options }, ..*movement };
        Ok(Self { prepared, ground: SharedMaze::new(maze.clone()), maze, movement, limit, searchers: Pool::default() })
    }

    pub fn maze(&self) -> Arc<Maze> {
        self.maze.clone()
    }

    fn ends(&self, start: &Bound<PyAny>, goal: &Bound<PyAny>) -> PyResult<(Cell, Cell)> {
        on_grid(&self.maze, cells::cell("start", start)?, cells::cell("goal", goal)?).map_err(exception)
    }
}

#[pymethods]
impl Prepared {
    /// A cheapest route from `start` to `goal`; `None` if there is none.
    fn solve(&self, py: Python, start: &Bound<PyAny>, goal: &Bound<PyAny>) -> PyResult<Option<Route>> {
        let (start, goal) = self.ends(start, goal)?;
        let outcome = self.searchers.lend(|searcher| released(py, |_| searcher.search(&self.prepared, start, goal)))?;
        Ok(Route::found(solution(&self.maze, self.prepared.options(), (start, goal), outcome), &self.ground))
    }

    /// The cost of the route that `solve` would give, without building it; `None` if there is none.
    fn cost(&self, py: Python, start: &Bound<PyAny>, goal: &Bound<PyAny>) -> PyResult<Option<f64>> {
        let (start, goal) = self.ends(start, goal)?;
        let cost = self.searchers.lend(|searcher| released(py, |_| searcher.cost(&self.prepared, start, goal)))?;
        Ok(cost.map(|cost| cost / self.maze.unit().pitch() as f64))
    }

    /// As `Grid.solve_many`.
    #[pyo3(signature = (starts, goals, **options))]
    fn solve_many(
        &self,
        starts: &Bound<PyAny>,
        goals: &Bound<PyAny>,
        options: Option<Keywords>,
    ) -> PyResult<Vec<Option<Route>>> {
        let batch = &mut Batch::from(keywords::options::<Sharing>(options)?);
        let solutions = many::solve(&self.maze, Map::Prepared(&self.prepared), starts, goals, batch)?;
        Ok(solutions.into_iter().map(|solution| Route::found(solution, &self.ground)).collect())
    }

    /// The bytes that the index takes.
    #[getter]
    fn memory(&self) -> usize {
        self.prepared.memory()
    }

    /// For pickling: the keywords of `prepare`.
    fn _options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let options = crate::values::keywords(py, &self.movement)?;
        options.set_item("memory", self.limit).map(|()| options)
    }

    fn __repr__(&self) -> String {
        format!("<mazeway.Prepared {}x{}: {}>", self.maze.rows(), self.maze.cols(), self.prepared.method())
    }
}
