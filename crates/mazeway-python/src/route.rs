//! `mazeway.Route`

use std::path::PathBuf;
use std::sync::Arc;

use mazeway::internal::{StoredCourse, zeroed};
use mazeway::{Bitmap, Cell, Choice, MAX_STOPS, Outcome, Position, Rules};
use mazeway_io::internal::check_room;
use mazeway_io::report::{self, Format};
use mazeway_io::{Maze, Solution, Unit, View};
use numpy::{PyArray2, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyIterator, PyList, PyString};

use crate::calls::{self, Buffer};
use crate::cells::{self, Numbers, Pair, pair};
use crate::errors::{DamagedError, exception};
use crate::frame::{Pose, restore_frame};
use crate::shared::SharedMaze;

/// What Python takes for a tuple of two integers in a list.
const PAIR_BYTES: usize = 144;

/// Whether the shape was asked for, the points at any angle, and the pose of a ROS map.
type Shape = (bool, Option<Vec<[f64; 2]>>, Option<Pose>);

/// The rows of a floor, whether it has no goal, and the leaps, stops, length and exactness under rules or with stops.
type Course = (Option<usize>, bool, Option<(Vec<usize>, Vec<Pair>, f64, bool)>);

/// A way across a grid, both ends included. It shows itself on its grid, as that is now, in a notebook.
#[pyclass(frozen, module = "mazeway")]
pub struct Route {
    solution: Solution,
    ground: Ground,
    cells: PyOnceLock<Py<PyArray2<i32>>>,
}

enum Ground {
    Grid(SharedMaze),
    /// A pickled route leaves its grid behind, and keeps its size and what it counts as a cell.
    Blank(Cell, Unit),
}

impl Route {
    /// `None` if there is no route.
    pub fn found(solution: Solution, ground: &SharedMaze) -> Option<Self> {
        let found = solution.outcome != Outcome::NoRoute;
        found.then(|| Self { solution, ground: Ground::Grid(ground.clone()), cells: PyOnceLock::new() })
    }

    fn route(&self) -> Option<&mazeway::Route> {
        self.solution.outcome.route()
    }

    fn maze(&self) -> PyResult<Arc<Maze>> {
        match &self.ground {
            Ground::Grid(maze) => Ok(maze.get()),
            Ground::Blank(size, _) => {
                let mut floor = Bitmap::new(size.row, size.col).map_err(exception)?;
                floor.invert();
                let rules = Rules { floors: self.solution.floor_rows.map(|rows| size.row / rows), ..Rules::default() };
                Ok(Arc::new(mazeway::Grid::from_floor(floor).with_rules(rules).map_err(exception)?.into()))
            }
        }
    }

    fn size_and_unit(&self) -> (Cell, Unit) {
        match &self.ground {
            Ground::Grid(maze) => (maze.get().size(), maze.get().unit()),
            Ground::Blank(size, unit) => (*size, *unit),
        }
    }

    fn array<'py>(
        &self,
        py: Python<'py>,
        len: usize,
        cells: impl Iterator<Item = Cell>,
    ) -> PyResult<Bound<'py, PyArray2<i32>>> {
        cells::array(py, len, cells, self.solution.floor_rows)
    }

    fn view(&self, format: Format) -> View<'_> {
        View::Solution(&self.solution, format)
    }
}

#[pymethods]
impl Route {
    /// "solved"; "partial" if `nearest` settled for less than the goal; "stopped" if the budget ran out, in which case
    /// the route is false, has no cells, and costs `inf`.
    #[getter]
    fn status(&self) -> &'static str {
        self.solution.outcome.status()
    }

    /// Every cell from the start on, as a read-only `(n, 2)` integer array of rows and columns, or `(n, 3)`
    /// with floors.
    #[getter]
    fn cells(&self, py: Python) -> PyResult<Py<PyArray2<i32>>> {
        let make = || self.array(py, self.__len__(), self.route().into_iter().flat_map(mazeway::Route::cells));
        Ok(self.cells.get_or_try_init(py, || make().map(Bound::unbind))?.clone_ref(py))
    }

    /// The start, each cell where the route turns, and its end, in the same form as `cells`.
    #[getter]
    fn corners<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let len = self.route().map_or(0, |route| route.runs().len() + 1);
        self.array(py, len, self.route().into_iter().flat_map(mazeway::Route::corners))
    }

    /// The line to follow: the start, each bend and the end, as an `(n, 2)` float array of rows and columns. Cells'
    /// centres are whole numbers. At any angle, `cells` and `corners` are those of the floor that this line crosses.
    #[getter]
    fn points<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<f64>>> {
        if self.solution.floor_rows.is_some() {
            return self.corners(py)?.cast_array(false);
        }
        cells::points(py, self.route().into_iter().flat_map(mazeway::Route::points))
    }

    /// The stops in the order in which it calls at them, in the same form as `cells`.
    #[getter]
    fn stops<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<i32>>> {
        let stops = self.route().map_or(&[][..], mazeway::Route::stops);
        self.array(py, stops.len(), stops.iter().copied())
    }

    /// False if there are so many stops or keys that their order is good, but not proven best.
    #[getter]
    fn exact(&self) -> bool {
        self.route().is_none_or(mazeway::Route::is_exact)
    }

    /// On a ROS map, the `points` as x and y in metres, in the map's frame; else `None`.
    #[getter]
    fn waypoints<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<f64>>>> {
        self.solution.waypoints().map(|waypoints| cells::points(py, waypoints)).transpose()
    }

    /// The cells that backtracking gave up, in the same form as `cells`; `None` unless `dead_ends` was asked for.
    #[getter]
    fn dead_ends<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyArray2<i32>>>> {
        self.solution.dead_ends.as_ref().map(|dead| self.array(py, dead.count(), dead.cells())).transpose()
    }

    /// A new boolean array in the shape of its grid's `walls()`, true on the route. Between rooms, that includes the
    /// doors.
    fn mask<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArrayDyn<bool>>> {
        let (size, unit) = self.size_and_unit();
        let Cell { row: rows, col: cols } = unit.to_grid(size);
        let mut mask = zeroed(rows * cols).map_err(exception)?;
        let cells = self.route().into_iter().flat_map(|route| unit.cells_on_grid(route));
        cells.for_each(|cell| mask[cell.row * cols + cell.col] = true);
        let floor_rows = self.solution.floor_rows;
        let shape =
            Position { floor: floor_rows.map(|each| rows / each), cell: Cell::new(floor_rows.unwrap_or(rows), cols) };
        cells::shaped(py, mask, shape, None)
    }

    /// The number of steps or, at any angle, of segments.
    #[getter]
    fn moves(&self) -> usize {
        self.route().map_or(0, mazeway::Route::moves)
    }

    /// How often it changes direction.
    #[getter]
    fn turns(&self) -> usize {
        self.route().map_or(0, mazeway::Route::turns)
    }

    /// How long it is, in cells, whatever they cost.
    #[getter]
    fn length(&self) -> f64 {
        self.route().map_or(0.0, mazeway::Route::length)
    }

    /// The sum of the costs of the cells entered, times √2 for a diagonal step, plus what the turns cost.
    #[getter]
    fn cost(&self) -> f64 {
        self.route().map_or(f64::INFINITY, mazeway::Route::cost)
    }

    /// The steps as letters such as "DDRU", or spaced as in "D DR R" if any is diagonal. At any angle, the rows
    /// down and columns right of each segment. A leap is `@` and where it lands.
    #[getter]
    fn directions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyString>> {
        let mut letters = Buffer::default();
        self.route()
            .map_or(Ok(()), |route| report::moves(route, self.solution.floor_rows, &mut letters))
            .map_err(exception)?;
        letters.into_text(py)
    }

    /// The first cell.
    #[getter]
    fn start(&self) -> Numbers {
        Numbers(self.solution.position(self.solution.start))
    }

    /// The goal that was reached or, failing that, aimed for.
    #[getter]
    fn goal(&self) -> Numbers {
        Numbers(self.solution.position(self.solution.goal()))
    }

    /// What the command prints in `format`: "map" (the default), "steps", "moves", "summary" or "json".
    #[pyo3(signature = (format=None))]
    fn text<'py>(&self, py: Python<'py>, format: Option<&str>) -> PyResult<Bound<'py, PyString>> {
        let format = format.map(Format::named).transpose().map_err(exception)?;
        calls::text(py, &*self.maze()?, self.view(format.unwrap_or_default()))
    }

    /// Writes the route on its maze to a `.png`, `.svg`, `.txt` or `.json` file.
    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        calls::save(py, &*self.maze()?, self.view(Format::default()), &path)
    }

    fn _repr_png_<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        calls::png(py, &*self.maze()?, self.view(Format::default()))
    }

    fn __len__(&self) -> usize {
        self.route().map_or(0, |route| route.steps() + 1)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        check_room(self.__len__().saturating_mul(PAIR_BYTES)).map_err(exception)?;
        let cells = self.route().into_iter().flat_map(mazeway::Route::cells);
        let pairs: Vec<_> = cells.map(|cell| Numbers(self.solution.position(cell))).collect();
        PyList::new(py, pairs)?.try_iter()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__(&self, py: Python, dtype: Option<Bound<PyAny>>, copy: Option<bool>) -> PyResult<Py<PyAny>> {
        let keywords = [("copy", copy == Some(true))].into_py_dict(py)?;
        let dtype = dtype.unwrap_or_else(|| numpy::dtype::<i32>(py).into_any());
        self.cells(py)?.call_method(py, "astype", (dtype,), Some(&keywords))
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.start() == other.start() && self.solution.outcome == other.solution.outcome
    }

    fn __repr__(&self) -> String {
        format!("<mazeway.Route {}>", report::verdict(&self.solution))
    }

    /// For pickling: the rows and columns of the grid, and whether they are rooms.
    fn _ground(&self) -> (Pair, bool) {
        let (size, unit) = self.size_and_unit();
        (pair(size), unit == Unit::Room)
    }

    /// For pickling.
    fn _shape(&self) -> Shape {
        let points = self.route().filter(|route| route.is_any_angle()).map(|route| route.points().collect());
        (self.solution.is_shaped, points, self.solution.frame.map(|frame| (frame.resolution(), frame.origin())))
    }

    /// For pickling.
    fn _course(&self) -> Course {
        let parts = |it: StoredCourse| (it.leaps, it.stops.into_iter().map(pair).collect(), it.length, it.exact);
        (self.solution.floor_rows, self.solution.is_open_ended, self.route().and_then(StoredCourse::of).map(parts))
    }

    /// Its cells count their rows through all floors.
    #[staticmethod]
    fn _restore(
        ground: (Pair, bool),
        status: &str,
        ends: [Pair; 2],
        corners: &Bound<PyAny>,
        cost: f64,
        dead_ends: Option<&Bound<PyAny>>,
        line: (Shape, Course),
    ) -> PyResult<Self> {
        let ((shape, rooms), ((is_shaped, points, pose), (floor_rows, is_open_ended, course))) = (ground, line);
        let course = course.map(|(leaps, stops, length, exact)| StoredCourse {
            leaps,
            stops: stops.into_iter().map(Cell::from).collect(),
            length,
            exact,
        });
        let cells = |role, cells| cells::cells(role, cells).map(|all| Vec::from_iter(all.iter().map(|it| it.cell)));
        if floor_rows.is_some_and(|rows| rooms || !shape.0.is_multiple_of(rows)) {
            return Err(DamagedError::new_err("the pickled route's floors don't make up its grid"));
        }
        let (size, unit, [start, goal]) =
            (Cell::from(shape), if rooms { Unit::Room } else { Unit::Cell }, ends.map(Cell::from));
        Bitmap::check_size(unit.to_grid(size).row, unit.to_grid(size).col).map_err(exception)?;
        let (corners, dead_ends) =
            (cells("corner", corners)?, dead_ends.map(|dead| cells("dead end", dead)).transpose()?);
        let stray = [&start, &goal]
            .into_iter()
            .chain(&corners)
            .chain(course.iter().flat_map(|course| &course.stops))
            .chain(dead_ends.iter().flatten())
            .find(|cell| cell.row >= size.row || cell.col >= size.col);
        if let Some(cell) = stray {
            return Err(DamagedError::new_err(format!("the pickled route leaves its grid at {cell}")));
        }
        let most_steps = 2 * size.row * size.col * course.as_ref().map_or(1, |course| course.stops.len() + MAX_STOPS);
        let mut route = match course {
            Some(course) => course.restore(&corners, cost),
            None => mazeway::Route::through(corners.iter().copied(), cost),
        };
        if let Some(points) = points {
            let is_inside = |&[row, col]: &[f64; 2]| row < size.row as f64 && col < size.col as f64;
            route = route.and_then(|route| route.along(&points)).filter(|_| points.iter().all(is_inside));
        }
        let outcome = match (status, route.filter(|route| route.start() == start && route.steps() < most_steps)) {
            ("solved", Some(route)) if route.goal() == goal => Outcome::Solved(route),
            ("partial", Some(route)) => Outcome::Partial(route),
            ("stopped", _) if corners.is_empty() => Outcome::Stopped,
            _ => {
                return Err(DamagedError::new_err("the pickled route's corners don't lead from its start to its end"));
            }
        };
        let mut solution = Solution {
            is_shaped,
            floor_rows,
            is_open_ended,
            frame: restore_frame(pose, size)?,
            ..Solution::new(start, vec![goal], outcome)
        };
        if let Some(cells) = dead_ends {
            let dead = solution.dead_ends.insert(Bitmap::new(size.row, size.col).map_err(exception)?);
            cells.into_iter().for_each(|cell| dead.set(cell, true));
        }
        Ok(Self { solution, ground: Ground::Blank(size, unit), cells: PyOnceLock::new() })
    }
}
