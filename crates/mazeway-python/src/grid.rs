//! `mazeway.Grid`

use std::path::PathBuf;
use std::sync::Arc;

use mazeway::internal::with_capacity;
use mazeway::{Batch, Cell, Choice, Map, Position, Searcher};
use mazeway_io::draw::animation::Watch;
use mazeway_io::{Error, Maze, Query, Reach, View};
use numpy::PyArrayDyn;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use crate::calls::{self, Pool, released};
use crate::cells::Numbers;
use crate::errors::exception;
use crate::field::Field;
use crate::keywords::{self, Keywords, Many, Terrain};
use crate::prepared::Prepared;
use crate::route::Route;
use crate::shared::SharedMaze;
use crate::streams::{Events, Routes};
use crate::{arrays, cells, many};

type Any<'a, 'py> = &'a Bound<'py, PyAny>;

/// A rectangle of walls and floor, where floor may have a cost. A cell is `(row, col)`, from 0 at the top left.
///
/// Threads may share a grid. A search that is under way when the grid is edited goes on with the grid as it was.
#[pyclass(frozen, subclass, module = "mazeway")]
pub struct Grid {
    maze: SharedMaze,
    searchers: Pool<Searcher>,
    batches: Pool<Batch>,
}

impl Grid {
    pub fn new(maze: impl Into<Arc<Maze>>) -> Self {
        Self { maze: SharedMaze::new(maze), searchers: Pool::default(), batches: Pool::default() }
    }

    pub fn maze(&self) -> Arc<Maze> {
        self.maze.get()
    }

    pub fn table<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        value: impl Fn(&mazeway::Grid, Cell) -> T + Sync,
    ) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
        let maze = self.maze();
        let (rows, cols) = (maze.grid().rows(), maze.grid().cols());
        let values = released(py, |_| {
            let mut values = with_capacity(rows * cols)?;
            (0..rows).for_each(|row| values.extend((0..cols).map(|col| value(maze.grid(), Cell::new(row, col)))));
            Ok::<_, Error>(values)
        })?;
        let shape = maze.shape();
        cells::shaped(py, values, Position { cell: maze.unit().to_grid(shape.cell), ..shape }, None)
    }
}

fn query(start: Option<Any>, goal: Option<Any>, options: Option<Keywords>) -> PyResult<Query> {
    let (start, goals) = cells::ends(start, goal)?;
    Ok(Query { start, goals, blocked: keywords::blockers(options)?, ..keywords::options(options)? })
}

fn watch(start: Option<Any>, goal: Option<Any>, options: Option<Keywords>) -> PyResult<Watch> {
    let (start, goals) = cells::ends(start, goal)?;
    Ok(Watch { start, goals, ..keywords::options(options)? })
}

#[pymethods]
impl Grid {
    #[new]
    #[pyo3(signature = (*_args, **_keywords))]
    fn refuse(_args: Any, _keywords: Option<Any>) -> PyResult<Self> {
        Err(PyTypeError::new_err("say what the array holds: use Grid.from_walls, Grid.from_floor or Grid.from_costs"))
    }

    /// A grid from an array or nested list in which true, or any number but zero, is a wall. One of three axes has
    /// floors. `mazeway.options.Rules` describes the options, such as `hex="odd-r"`.
    #[staticmethod]
    #[pyo3(signature = (array, **options))]
    fn from_walls(array: Any, options: Option<Keywords>) -> PyResult<Self> {
        Ok(Self::new(Maze::from(arrays::from_mask(array, true, keywords::options(options)?)?)))
    }

    /// The same where true, or any number but zero, is floor.
    #[staticmethod]
    #[pyo3(signature = (array, **options))]
    fn from_floor(array: Any, options: Option<Keywords>) -> PyResult<Self> {
        Ok(Self::new(Maze::from(arrays::from_mask(array, false, keywords::options(options)?)?)))
    }

    /// A grid from the cost of entering each cell: above zero, and infinite or masked for a wall.
    ///
    /// `mazeway.options.Terrain` describes the options, such as `nodata` and `price`.
    #[staticmethod]
    #[pyo3(signature = (array, **options))]
    fn from_costs(array: Any, options: Option<Keywords>) -> PyResult<Self> {
        let Terrain { raster, rules } = keywords::options(options)?;
        Ok(Self::new(Maze::from(arrays::from_costs(array, &raster, rules)?)))
    }

    /// The number of floors, if it has any, of rows and of columns.
    #[getter]
    fn shape(&self) -> Numbers {
        Numbers(self.maze().shape())
    }

    /// A new boolean array of the walls. Thin walls get rows and columns of their own, between the rooms.
    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        self.table(py, |grid, cell| grid.is_wall(cell))
    }

    /// A new array of the cost of entering each cell, `inf` for a wall, in the shape of `walls()`.
    fn costs<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        self.table(py, |grid, cell| grid.cost(cell))
    }

    /// What entering `cell` costs: `inf` for a wall.
    fn cost(&self, cell: Any) -> PyResult<f64> {
        let maze = self.maze();
        Ok(maze.grid().cost(cells::on_grid(&maze, cell)?))
    }

    /// Whether `cell` is a wall.
    fn is_wall(&self, cell: Any) -> PyResult<bool> {
        self.cost(cell).map(f64::is_infinite)
    }

    /// Whether one straight segment joins the centres of two cells, as one of an any-angle route does.
    fn sees(&self, a: Any, b: Any) -> PyResult<bool> {
        let maze = self.maze();
        maze.grid().sees(cells::on_grid(&maze, a)?, cells::on_grid(&maze, b)?).map_err(exception)
    }

    /// Walls `cell` up or opens it; the next query sees it. An opened cell costs what it did before.
    #[pyo3(signature = (cell, wall=true))]
    fn set_wall(&self, cell: Any, #[pyo3(from_py_with = PyAnyMethods::is_truthy)] wall: bool) -> PyResult<()> {
        let cell = cells::inside(&self.maze(), cell)?;
        self.maze.edit(|grid| grid.set_wall(cell, wall)).map_err(exception)
    }

    /// Makes `cell` floor that costs `cost`, or a wall if `cost` is infinite.
    fn set_cost(&self, cell: Any, cost: f64) -> PyResult<()> {
        let cell = cells::inside(&self.maze(), cell)?;
        self.maze.edit(|grid| grid.set_cost(cell, cost)).map_err(exception)
    }

    /// A cheapest route from `start` to `goal`, or to the cheapest of a list of goals; `None` if there is none.
    ///
    /// `mazeway.options.Query` describes the options, such as `diagonal="strict"` and `algorithm="backtrack"`.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn solve(
        &self,
        py: Python,
        start: Option<Any>,
        goal: Option<Any>,
        options: Option<Keywords>,
    ) -> PyResult<Option<Route>> {
        let (query, maze) = (query(start, goal, options)?, self.maze());
        let solve = |searcher: &mut _| released(py, |stop| maze.solve_until(&query, searcher, stop));
        Ok(Route::found(self.searchers.lend(solve)?, &self.maze))
    }

    /// What `solve` gives for each start and its goal, in order, worked out on all cores. A single start or goal is
    /// paired with each of the others. `mazeway.options.Many` describes the options.
    #[pyo3(signature = (starts, goals, **options))]
    fn solve_many(&self, starts: Any, goals: Any, options: Option<Keywords>) -> PyResult<Vec<Option<Route>>> {
        let (Many { movement, stops, sharing, .. }, maze) = (keywords::options(options)?, self.maze());
        let errands = maze.errands(&stops, &keywords::blockers(options)?).map_err(exception)?;
        let options = maze.options(&movement).map_err(exception)?;
        let map = Map::Trips(maze.grid(), &options, errands.trip());
        let solutions = self.batches.lend(|batch| many::solve(&maze, map, starts, goals, batch.share(sharing)))?;
        Ok(solutions.into_iter().map(|solution| Route::found(solution, &self.maze)).collect())
    }

    /// A frozen snapshot, indexed within `memory` bytes, that answers in about a microsecond. Later edits don't reach
    /// it. It warns if the memory forces a slower index. `mazeway.options.Movement` describes the options.
    #[pyo3(signature = (*, memory=None, **options))]
    fn prepare(&self, py: Python, memory: Option<i128>, options: Option<Keywords>) -> PyResult<Prepared> {
        let memory = memory.map(|bytes| calls::count("memory", bytes)).transpose()?;
        Prepared::new(py, self.maze(), &keywords::options(options)?, memory)
    }

    /// A float array of the cost of reaching each cell from the nearest of `starts`: `inf` where no route leads, or
    /// none within `max_cost`. `mazeway.options.Reach` describes the options.
    #[pyo3(signature = (starts=None, **options))]
    fn distances<'py>(
        &self,
        py: Python<'py>,
        starts: Option<Any>,
        options: Option<Keywords>,
    ) -> PyResult<Bound<'py, PyArrayDyn<f64>>> {
        self.field(py, starts, options)?.into_array(py)
    }

    /// The same as `distances`, as a `Field`, which also knows the next step from each cell and draws a heat map.
    #[pyo3(signature = (starts=None, **options))]
    fn field(&self, py: Python, starts: Option<Any>, options: Option<Keywords>) -> PyResult<Field> {
        let (mut reach, maze) =
            (Reach { blocked: keywords::blockers(options)?, ..keywords::options(options)? }, self.maze());
        reach.starts.extend(cells::places("start", starts)?);
        let measure = |searcher: &mut _| released(py, |stop| maze.distances_until(&reach, searcher, stop));
        Ok(Field::new(self.searchers.lend(measure)?, maze))
    }

    /// An iterator of every four-way route that visits no cell twice, as backtracking in `order` finds them.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn routes(&self, py: Python, start: Option<Any>, goal: Option<Any>, options: Option<Keywords>) -> PyResult<Routes> {
        Routes::new(py, &self.maze, &query(start, goal, options)?)
    }

    /// An iterator of the steps of a search: `("push", cell, direction)`, `("pop", cell, None)` and at last
    /// `("goal", cell, None)`. `mazeway.options.Watch` describes the options, such as `algorithm="a-star"`.
    #[pyo3(signature = (start=None, goal=None, **options))]
    fn events(&self, start: Option<Any>, goal: Option<Any>, options: Option<Keywords>) -> PyResult<Events> {
        Events::new(self.maze(), &watch(start, goal, options)?)
    }

    /// Writes the search of `events` to a `.gif` file.
    #[pyo3(signature = (path, start=None, goal=None, **options))]
    fn animate(
        &self,
        py: Python,
        path: PathBuf,
        start: Option<Any>,
        goal: Option<Any>,
        options: Option<Keywords>,
    ) -> PyResult<()> {
        calls::save(py, &self.maze(), View::Search(&watch(start, goal, options)?), &path)
    }

    /// Writes a drawing to a `.png`, `.svg` or `.txt` file.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        calls::save(py, &self.maze(), View::Maze, &path)
    }

    /// The drawing in characters.
    fn text<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        calls::text(py, &self.maze(), View::Maze)
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        calls::png(py, &self.maze(), View::Maze)
    }

    /// For pickling: whether any floor has a cost, what the walls that had one would cost if opened, and the price.
    fn _terrain(&self) -> (bool, Vec<(cells::Pair, f64)>, &'static str) {
        let maze = self.maze();
        let walled_costs = maze.grid().walled_costs().map(|(cell, cost)| (cells::pair(cell), cost));
        (maze.grid().has_costs(), walled_costs.collect(), maze.grid().price().name())
    }

    /// For pickling: the keywords of its rules, if it has any.
    fn _rules<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyDict>>> {
        self.maze().grid().rules().map(|rules| crate::values::keywords(py, rules)).transpose()
    }

    /// For pickling: a copy with those rules.
    fn _with_rules(&self, rules: Keywords) -> PyResult<Self> {
        let (rules, copy) = (keywords::options(Some(rules))?, self.maze().grid().try_clone());
        Ok(Self::new(Maze::from(copy.and_then(|grid| grid.with_stored_rules(rules)).map_err(exception)?)))
    }

    fn __repr__(&self) -> String {
        let maze = self.maze();
        format!("<mazeway {} {}>", maze.dimensions(), maze.reading())
    }
}
