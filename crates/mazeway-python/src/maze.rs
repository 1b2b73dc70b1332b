//! `mazeway.Maze`, and the functions that make one.

use std::path::PathBuf;
use std::sync::Arc;

use mazeway::generate::Recipe;
use mazeway::internal::copied;
use mazeway::{Cell, Choice, Diagonal};
use mazeway_io::internal::{Design, Stored};
use mazeway_io::{Frame, Place, Unit};
use numpy::PyArrayDyn;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::calls::{count, released};
use crate::cells::{self, Numbers};
use crate::errors::exception;
use crate::frame::{Pose, restore_frame};
use crate::grid::Grid;
use crate::keywords::{self, Keywords};
use crate::prepared::Prepared;

/// A grid that was read or generated. It knows its ends, so `solve()` needs none, and routes are drawn back onto it.
#[pyclass(frozen, extends = Grid, module = "mazeway")]
pub struct Maze;

impl Maze {
    pub fn new(py: Python, maze: impl Into<Arc<mazeway_io::Maze>>) -> PyResult<Py<Self>> {
        Py::new(py, PyClassInitializer::from(Grid::new(maze)).add_subclass(Self))
    }

    fn named(this: &Bound<Self>, cells: fn(&mazeway_io::Maze) -> Vec<Cell>) -> Vec<Numbers> {
        let maze = this.as_super().get().maze();
        cells(&maze).into_iter().map(|cell| Numbers(maze.grid().position(cell))).collect()
    }
}

#[pymethods]
impl Maze {
    /// The start that the maze shows, if it shows one.
    #[getter]
    fn start(this: &Bound<Self>) -> Option<Numbers> {
        Self::named(this, |maze| maze.start().into_iter().collect()).pop()
    }

    /// The goals that the maze shows.
    #[getter]
    fn goals(this: &Bound<Self>) -> Vec<Numbers> {
        Self::named(this, |maze| maze.goals().into())
    }

    /// The cells that were read as things to `collect`, which every route calls at.
    #[getter]
    fn stops(this: &Bound<Self>) -> Vec<Numbers> {
        Self::named(this, |maze| maze.stops().into())
    }

    /// How the maze was read, so that a person can catch a wrong guess.
    #[getter]
    fn reading(this: &Bound<Self>) -> String {
        this.as_super().get().maze().reading().into()
    }

    /// What the reading leaves unexplained, such as a symbol that it took for floor.
    #[getter]
    fn remarks(this: &Bound<Self>) -> Vec<String> {
        this.as_super().get().maze().remarks().into()
    }

    /// The side of a cell of a ROS map, in metres; `None` for any other maze.
    #[getter]
    fn resolution(this: &Bound<Self>) -> Option<f64> {
        this.as_super().get().maze().frame().map(Frame::resolution)
    }

    /// The x and y in metres of a ROS map's bottom left corner, and its yaw in radians; `None` for any other maze.
    #[getter]
    fn origin(this: &Bound<Self>) -> Option<(f64, f64, f64)> {
        this.as_super().get().maze().frame().map(|frame| frame.origin().into())
    }

    /// A new boolean array of a ROS map's unknown space, whatever that was taken for; `None` for any other maze.
    fn unknown<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Bound<'py, PyArrayDyn<bool>>>> {
        let (grid, maze) = (this.as_super().get(), this.as_super().get().maze());
        maze.unknown().map(|unknown| grid.table(this.py(), |_, cell| unknown.get(cell))).transpose()
    }

    /// The cell of a ROS map that holds the point `x`, `y`, in metres.
    fn cell_at(this: &Bound<Self>, x: f64, y: f64) -> PyResult<cells::Pair> {
        this.as_super().get().maze().grid_cell("point", Place::Metres { x, y }).map(cells::pair).map_err(exception)
    }

    /// For pickling: whether cells are rooms, and the diagonal rule of the file's format.
    fn _layout(this: &Bound<Self>) -> (bool, &'static str) {
        let maze = this.as_super().get().maze();
        (maze.unit() == Unit::Room, maze.diagonal().name())
    }

    #[staticmethod]
    fn _restore(
        grid: &Bound<Grid>,
        rooms: bool,
        diagonal: &str,
        ends: [Bound<PyAny>; 3],
        reading: String,
        pose: Option<Pose>,
        unknown: Option<&Bound<Grid>>,
    ) -> PyResult<Py<Self>> {
        let maze = grid.get().maze();
        let on_grid = |cells| -> PyResult<Vec<_>> {
            cells::cells("end", cells)?.into_iter().map(|end| maze.cell_at("end", end).map_err(exception)).collect()
        };
        let stored = Stored {
            grid: grid.get().maze().grid().try_clone().map_err(exception)?,
            frame: restore_frame(pose, grid.get().maze().size())?,
            unknown: unknown
                .map(|cells| cells.get().maze().grid().floor().try_clone())
                .transpose()
                .map_err(exception)?,
            unit: if rooms { Unit::Room } else { Unit::Cell },
            diagonal: Diagonal::named(diagonal).map_err(exception)?,
            start: on_grid(&ends[0])?.pop(),
            goals: on_grid(&ends[1])?,
            stops: on_grid(&ends[2])?,
            reading,
        };
        Self::new(grid.py(), stored.restore().map_err(exception)?)
    }

    /// For pickling: a copy of the maze that was prepared.
    #[staticmethod]
    fn _behind(py: Python, prepared: &Prepared) -> PyResult<Py<Self>> {
        Self::new(py, prepared.maze())
    }
}

/// Reads the maze in a file: any text or picture that the `mazeway` command reads.
///
/// The content decides the format. `mazeway.options.Reading` describes the options, which settle any doubt.
#[pyfunction]
#[pyo3(signature = (path, **options))]
pub fn read(path: &Bound<PyAny>, options: Option<Keywords>) -> PyResult<Py<Maze>> {
    let is_name = |path: &PathBuf| !path.to_string_lossy().contains('\n') || path.exists();
    let (py, Some(path)) = (path.py(), path.extract().ok().filter(is_name)) else {
        return Err(PyValueError::new_err("read takes the name of a file; for its text or bytes, use mazeway.parse"));
    };
    let options = keywords::options(options)?;
    Maze::new(py, released(py, |_| mazeway_io::read(path, &options))?)
}

/// Reads a maze from a string, or from the bytes of a file. It opens no file. The options are those of `read`.
#[pyfunction]
#[pyo3(signature = (content, **options))]
pub fn parse(content: &Bound<PyAny>, options: Option<Keywords>) -> PyResult<Py<Maze>> {
    let bytes = match content.extract::<PyBackedBytes>() {
        Ok(bytes) => copied(&bytes),
        Err(_) => copied(content.extract::<PyBackedStr>()?.as_bytes()),
    };
    let (bytes, options) = (bytes.map_err(exception)?, keywords::options(options)?);
    Maze::new(content.py(), released(content.py(), |_| mazeway_io::parse(bytes, &options))?)
}

/// Makes a maze of `rows` by `cols` rooms, with an entrance and an exit.
///
/// `mazeway.options.Design` describes the options, such as `seed=1` and `algorithm="wilson"`.
#[pyfunction]
#[pyo3(signature = (rows, cols, **options))]
pub fn generate(py: Python, rows: i128, cols: i128, options: Option<Keywords>) -> PyResult<Py<Maze>> {
    let Design { recipe, style } = keywords::options(options)?;
    let recipe = Recipe { rows: count("rows", rows)?, cols: count("cols", cols)?, ..recipe };
    Maze::new(py, released(py, |stop| mazeway_io::generate_until(&recipe, style, stop))?)
}
