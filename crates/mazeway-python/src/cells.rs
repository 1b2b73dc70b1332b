//! Cells from Python and back.

use mazeway::Cell;
use mazeway::internal::{collected, with_capacity};
use mazeway::settings::{Setting, Value, refusal};
use mazeway_io::internal::check_room;
use mazeway_io::{Maze, Place};
use numpy::{Element, PyArray1, PyArray2, PyArrayMethods, PyUntypedArrayMethods};
use pyo3::exceptions::{PyIndexError, PyOverflowError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::errors::exception;

pub type Pair = (usize, usize);

pub fn pair(cell: Cell) -> Pair {
    cell.into()
}

/// A `(row, col)` pair of integers; `role` names it in an error.
pub fn cell(role: &str, value: &Bound<PyAny>) -> PyResult<Cell> {
    let numbers = match value.cast::<PyTuple>() {
        Ok(tuple) => tuple.extract::<(usize, usize)>(),
        Err(_) => value.extract::<[usize; 2]>().map(Into::into),
    };
    numbers.map(Cell::from).map_err(|error| match error.is_instance_of::<PyOverflowError>(value.py()) {
        true => {
            PyIndexError::new_err(format!("the {role} {value} is off the grid, whose rows and columns count from 0"))
        }
        false => PyValueError::new_err(format!("the {role} must be a (row, col) pair of integers, not {value:?}")),
    })
}

/// The cell of the grid for one of the maze's own.
pub fn on_grid(maze: &Maze, value: &Bound<PyAny>) -> PyResult<Cell> {
    Ok(maze.unit().to_grid(maze.inside("cell", cell("cell", value)?).map_err(exception)?))
}

/// One pair, or any number of them.
pub fn cells(role: &str, value: &Bound<PyAny>) -> PyResult<Vec<Cell>> {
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
fn from_array<T: Element + Copy + TryInto<usize>>(value: &Bound<PyAny>) -> Option<PyResult<Vec<Cell>>> {
    let array = value.cast::<PyArray2<T>>().ok().filter(|array| array.shape()[1] == 2)?;
    // A view counts its strides in whole items, which those of a packed record's field are not.
    if !array.is_aligned() || array.strides().iter().any(|stride| stride % size_of::<T>() as isize != 0) {
        return array.call_method0("copy").map_or_else(|error| Some(Err(error)), |copy| from_array::<T>(&copy));
    }
    let mut cells = match with_capacity(array.shape()[0]) {
        Ok(room) => room,
        Err(refusal) => return Some(Err(exception(refusal))),
    };
    for pair in array.try_readonly().ok()?.as_array().rows() {
        cells.push(Cell::new(pair[0].try_into().ok()?, pair[1].try_into().ok()?));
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

/// A read-only `(len, 2)` array of `cells`.
pub fn array(py: Python, len: usize, cells: impl Iterator<Item = Cell>) -> PyResult<Bound<PyArray2<i32>>> {
    check_room(len.saturating_mul(size_of::<[i32; 2]>())).map_err(exception)?;
    let array = PyArray2::zeros(py, [len, 2], false);
    let mut writable = array.readwrite();
    let mut pairs = writable.as_slice_mut().expect("a new array is contiguous").as_chunks_mut().0.iter_mut();
    cells.for_each(|cell| pairs.next().into_iter().for_each(|pair| *pair = [cell.row as i32, cell.col as i32]));
    drop(writable.make_nonwriteable());
    Ok(array)
}

/// A new `(n, 2)` array of `points`.
pub fn points(py: Python, points: impl Iterator<Item = [f64; 2]>) -> PyResult<Bound<PyArray2<f64>>> {
    let points = collected(points).map_err(exception)?;
    let shape = [points.len(), 2];
    PyArray1::from_vec(py, points.into_flattened()).reshape(shape)
}
