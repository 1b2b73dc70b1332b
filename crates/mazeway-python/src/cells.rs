//! Cells from Python and back.

use mazeway::internal::{collected, with_capacity};
use mazeway::settings::{Setting, Value, refusal};
use mazeway::{Cell, Position};
use mazeway_io::internal::check_room;
use mazeway_io::{Maze, Place};
use numpy::{Element, PyArray1, PyArray2, PyArrayDyn, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::errors::exception;

pub type Pair = (usize, usize);

pub fn pair(cell: Cell) -> Pair {
    cell.into()
}

/// A position or a shape, which becomes a tuple of two numbers or three.
#[derive(Clone, Copy, PartialEq)]
pub struct Numbers(pub Position);

impl<'py> IntoPyObject<'py> for Numbers {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        match self.0 {
            Position { floor: Some(floor), cell } => (floor, cell.row, cell.col).into_pyobject(py),
            Position { cell, .. } => pair(cell).into_pyobject(py),
        }
    }
}

/// `values` for each cell as an array of that `shape`, perhaps with one `more` axis.
pub fn shaped<T: Element>(
    py: Python,
    values: Vec<T>,
    shape: Position,
    more: Option<usize>,
) -> PyResult<Bound<PyArrayDyn<T>>> {
    PyArray1::from_vec(py, values).reshape(Vec::from_iter(shape.numbers().chain(more)))
}

/// A `(row, col)` pair of integers, or `(floor, row, col)`; `role` names it in an error.
pub fn cell(role: &str, value: &Bound<PyAny>) -> PyResult<Position> {
    let position = match value.cast::<PyTuple>() {
        Ok(tuple) if tuple.len() == 2 => tuple.extract::<Pair>().map(Position::from),
        _ if value.len().is_ok_and(|len| len == 3) => {
            value.extract::<[usize; 3]>().map(|[floor, row, col]| (floor, row, col).into())
        }
        _ => value.extract::<[usize; 2]>().map(|[row, col]| (row, col).into()),
    };
    position.map_err(|error| match error.is_instance_of::<PyOverflowError>(value.py()) {
        true => {
            PyIndexError::new_err(format!("the {role} {value} is off the grid, whose rows and columns count from 0"))
        }
        false => PyValueError::new_err(format!(
            "the {role} must be a (row, col) pair of integers, or with floors (floor, row, col), not {value:?}"
        )),
    })
}

/// One of the maze's own cells.
pub fn inside(maze: &Maze, value: &Bound<PyAny>) -> PyResult<Cell> {
    maze.cell_at("cell", cell("cell", value)?).map_err(exception)
}

/// The cell of the grid for one of the maze's own.
pub fn on_grid(maze: &Maze, value: &Bound<PyAny>) -> PyResult<Cell> {
    Ok(maze.unit().to_grid(inside(maze, value)?))
}

/// One cell, or any number of them.
pub fn cells(role: &str, value: &Bound<PyAny>) -> PyResult<Vec<Position>> {
    if let Ok(Ok(one)) = value.cast::<PyTuple>().map(|tuple| tuple.extract::<(usize, usize)>()) {
        return Ok(vec![one.into()]);
    }
    if let Some(cells) = from_array::<i64>(value).or_else(|| from_array::<i32>(value)) {
        return cells;
    }
    let items = value.try_iter().and_then(Iterator::collect::<PyResult<Vec<_>>>);
    match items {
        Ok(items) if items.first().is_none_or(|first| first.len().is_ok()) => {
            items.iter().map(|item| cell(role, item)).collect()
        }
        _ => Ok(vec![cell(role, value)?]),
    }
}

/// Walking an array a row at a time in Python would take longer than prepared queries do.
fn from_array<T: Element + Copy + TryInto<usize>>(value: &Bound<PyAny>) -> Option<PyResult<Vec<Position>>> {
    let array = value.cast::<PyArray2<T>>().ok().filter(|array| matches!(array.shape()[1], 2 | 3))?;
    // A view counts its strides in whole items, which those of a packed record's field are not.
    if !array.is_aligned() || array.strides().iter().any(|stride| stride % size_of::<T>() as isize != 0) {
        return array.call_method0("copy").map_or_else(|error| Some(Err(error)), |copy| from_array::<T>(&copy));
    }
    let mut cells = match with_capacity(array.shape()[0]) {
        Ok(room) => room,
        Err(refusal) => return Some(Err(exception(refusal))),
    };
    for numbers in array.try_readonly().ok()?.as_array().rows() {
        let number = |at: usize| numbers[at].try_into().ok();
        cells.push(match numbers.len() {
            2 => (number(0)?, number(1)?).into(),
            _ => (number(0)?, number(1)?, number(2)?).into(),
        });
    }
    Some(Ok(cells))
}

/// A pair, or a place in words: `"top-left"`, `"50%,10%"`.
fn place(role: &'static str, value: &Bound<PyAny>) -> PyResult<Place> {
    let Ok(text) = value.cast::<PyString>() else { return cell(role, value).map(Place::from) };
    let text = Value::Text(text.to_str()?.into());
    Place::parse(&text).ok_or_else(|| exception(refusal(role, &text, Place::expected())))
}

/// The ends of a query. `None` leaves an end to the maze, but an empty list is a mistake.
pub fn ends(start: Option<&Bound<PyAny>>, goal: Option<&Bound<PyAny>>) -> PyResult<(Option<Place>, Vec<Place>)> {
    Ok((start.map(|start| place("start", start)).transpose()?, places("goal", goal)?))
}

pub fn places(role: &'static str, value: Option<&Bound<PyAny>>) -> PyResult<Vec<Place>> {
    let Some(value) = value else { return Ok(Vec::new()) };
    let is_text = |item: Bound<PyAny>| item.is_instance_of::<PyString>();
    let places = if let Ok(Ok(one)) = value.cast::<PyTuple>().map(|tuple| tuple.extract::<Pair>()) {
        vec![one.into()]
    } else if is_text(value.clone()) {
        vec![place(role, value)?]
    } else if let Some(list) = value.cast::<PyList>().ok().filter(|list| list.iter().any(is_text)) {
        list.iter().map(|item| place(role, &item)).collect::<PyResult<_>>()?
    } else {
        collected(cells(role, value)?.into_iter().map(Place::from)).map_err(exception)?
    };
    if places.is_empty() { Err(exception(mazeway::Error::NoEnd(role))) } else { Ok(places) }
}

/// A read-only `(len, 2)` array of `cells`, or `(len, 3)` on floors of so many rows.
pub fn array(
    py: Python,
    len: usize,
    cells: impl Iterator<Item = Cell>,
    floor_rows: Option<usize>,
) -> PyResult<Bound<PyArray2<i32>>> {
    let width = floor_rows.map_or(2, |_| 3);
    check_room(len.saturating_mul(width * size_of::<i32>())).map_err(exception)?;
    let array = PyArray2::zeros(py, [len, width], false);
    let mut writable = array.readwrite();
    let numbers = writable.as_slice_mut().expect("a new array is contiguous");
    if floor_rows.is_some() {
        let all = cells.flat_map(|cell| Position::of(cell, floor_rows).numbers());
        numbers.iter_mut().zip(all).for_each(|(slot, number)| *slot = number as i32);
    } else {
        let mut pairs = numbers.as_chunks_mut().0.iter_mut();
        cells.for_each(|cell| pairs.next().into_iter().for_each(|pair| *pair = [cell.row as i32, cell.col as i32]));
    }
    drop(writable.make_nonwriteable());
    Ok(array)
}

/// A new `(n, 2)` array of `points`.
pub fn points(py: Python, points: impl Iterator<Item = [f64; 2]>) -> PyResult<Bound<PyArray2<f64>>> {
    let points = collected(points).map_err(exception)?;
    let shape = [points.len(), 2];
    PyArray1::from_vec(py, points.into_flattened()).reshape(shape)
}
