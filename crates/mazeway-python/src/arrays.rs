//! Grids from any 2-D or 3-D array or nested list of numbers, read in place where NumPy's layout allows.

use mazeway::{Bitmap, Cell, Grid, Position, Raster, Rules};
use numpy::{
    Element, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyReadonlyArray2, PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;

use crate::errors::exception;

/// A type of number that is read in place.
trait Plain: Element + Copy + Default + PartialEq {
    fn cost(self) -> f64;
}

macro_rules! plain {
    ($($number:ty)*) => {$(
        impl Plain for $number {
            #[inline(always)]
            fn cost(self) -> f64 {
                self as f64
            }
        }
    )*};
}
plain!(u8 u16 u32 u64 i8 i16 i32 i64 f32 f64);

/// A contiguous 2-D array, aligned and in the machine's byte order, of a type that is [`Plain`].
struct Table<'py> {
    array: Bound<'py, PyUntypedArray>,
    kind: u8,
    width: usize,
    rows: usize,
    cols: usize,
    /// The first axis of a 3-D array, which has been merged with the second.
    floors: Option<usize>,
}

impl<'py> Table<'py> {
    /// The table is in C order, unless `values` is in Fortran order and `either_order` allows that.
    fn new(values: &Bound<'py, PyAny>, either_order: bool) -> PyResult<Self> {
        let array = values.cast_exact::<PyUntypedArray>().ok().filter(|array| either_order || array.is_c_contiguous());
        if let Some(table) = array.and_then(Self::in_place) {
            return Ok(table);
        }
        let tidied = values.py().import("mazeway._arrays")?.call_method1("tidy", (values,))?;
        Self::in_place(tidied.cast()?).ok_or_else(|| PyValueError::new_err("a grid needs a 2-D array of numbers"))
    }

    fn in_place(array: &Bound<'py, PyUntypedArray>) -> Option<Self> {
        if let (&[floors, rows, cols], true) = (array.shape(), array.is_c_contiguous()) {
            let stacked = array.call_method1("reshape", (floors * rows, cols)).ok()?;
            return Some(Self { floors: Some(floors), ..Self::in_place(stacked.cast().ok()?)? });
        }
        let (dtype, &[rows, cols]) = (array.dtype(), array.shape()) else { return None };
        let (kind, width) = (dtype.kind(), dtype.itemsize());
        let plain = matches!((kind, width), (b'b' | b'i' | b'u', 1 | 2 | 4 | 8) | (b'f', 4 | 8));
        let laid_out = array.is_contiguous() && array.is_aligned() && dtype.is_native_byteorder() != Some(false);
        (plain && laid_out).then(|| Self { array: array.clone(), kind, width, rows, cols, floors: None })
    }

    /// The items, seen as `T`s of the same width. A NumPy boolean may hold any byte, so it is never read as a `bool`.
    fn values<T: Plain>(&self) -> PyResult<PyReadonlyArray2<'py, T>> {
        let seen = match self.array.cast::<PyArray2<T>>() {
            Ok(array) => array.clone(),
            Err(_) => {
                let py = self.array.py();
                self.array.call_method1(intern!(py, "view"), (numpy::dtype::<T>(py),))?.cast_into()?
            }
        };
        Ok(seen.try_readonly()?)
    }

    fn mask<T: Plain>(&self, zero_is_floor: bool) -> PyResult<Grid> {
        let values = self.values::<T>()?;
        let values = values.as_slice()?;
        let by_rows = self.array.is_c_contiguous();
        let is_nan = |value: &T| value.cost().is_nan();
        if self.kind == b'f' && values.iter().fold(false, |any, value| any | is_nan(value)) {
            let at = values.iter().position(is_nan).unwrap_or(0);
            let cell = if by_rows {
                Cell::new(at / self.cols, at % self.cols)
            } else {
                Cell::new(at % self.rows, at / self.rows)
            };
            let cell = Position::of(cell, self.floors.map(|floors| self.rows / floors));
            return Err(PyValueError::new_err(format!("cell {cell} is NaN, which is neither wall nor floor")));
        }
        let is_floor = |value: T| (value == T::default()) == zero_is_floor;
        let floor = match by_rows {
            true => Bitmap::from_values(self.rows, self.cols, values, is_floor),
            false => Bitmap::from_values(self.cols, self.rows, values, is_floor)
                .and_then(|columns| Ok(columns.transposed()?)),
        };
        floor.map(Grid::from_floor).map_err(exception)
    }

    fn with_rules(&self, grid: PyResult<Grid>, rules: Rules) -> PyResult<Grid> {
        if self.floors.is_some() && rules.floors.is_some_and(|floors| Some(floors) != self.floors) {
            return Err(PyValueError::new_err("the floors of a 3-D array are its first axis; leave out `floors`"));
        }
        grid?.with_rules(Rules { floors: self.floors.or(rules.floors), ..rules }).map_err(exception)
    }

    fn terrain<T: Plain>(&self, raster: &Raster) -> PyResult<Grid> {
        raster.grid(self.rows, self.cols, self.values::<T>()?.as_slice()?, T::cost).map_err(exception)
    }
}

pub fn from_mask(values: &Bound<PyAny>, zero_is_floor: bool, rules: Rules) -> PyResult<Grid> {
    let table = Table::new(values, true)?;
    let grid = match (table.kind, table.width) {
        (b'f', 4) => table.mask::<f32>(zero_is_floor),
        (b'f', _) => table.mask::<f64>(zero_is_floor),
        (_, 1) => table.mask::<u8>(zero_is_floor),
        (_, 2) => table.mask::<u16>(zero_is_floor),
        (_, 4) => table.mask::<u32>(zero_is_floor),
        _ => table.mask::<u64>(zero_is_floor),
    };
    table.with_rules(grid, rules)
}

pub fn from_costs(values: &Bound<PyAny>, raster: &Raster, rules: Rules) -> PyResult<Grid> {
    let table = match values.is_exact_instance_of::<PyUntypedArray>() {
        true => Table::new(values, false)?,
        false => Table::new(&values.py().import("mazeway._arrays")?.call_method1("wall_masked", (values,))?, false)?,
    };
    let grid = match (table.kind, table.width) {
        (b'f', 4) => table.terrain::<f32>(raster),
        (b'f', _) => table.terrain::<f64>(raster),
        (b'i', 1) => table.terrain::<i8>(raster),
        (b'i', 2) => table.terrain::<i16>(raster),
        (b'i', 4) => table.terrain::<i32>(raster),
        (b'i', _) => table.terrain::<i64>(raster),
        (_, 1) => table.terrain::<u8>(raster),
        (_, 2) => table.terrain::<u16>(raster),
        (_, 4) => table.terrain::<u32>(raster),
        _ => table.terrain::<u64>(raster),
    };
    table.with_rules(grid, rules)
}
