//! The libraries' options as Python's values.

use mazeway::settings::{Settings, Value};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

/// The keywords that give these `options` again.
pub fn keywords<'py>(py: Python<'py>, options: &impl Settings) -> PyResult<Bound<'py, PyDict>> {
    table(py, options.specs().into_iter().map(|spec| (spec.name.into(), spec.value)))
}

pub fn table(py: Python, entries: impl IntoIterator<Item = (String, Value)>) -> PyResult<Bound<PyDict>> {
    let table = PyDict::new(py);
    entries.into_iter().try_for_each(|(name, value)| table.set_item(name, object(py, value)?))?;
    Ok(table)
}

fn object(py: Python, value: Value) -> PyResult<Bound<PyAny>> {
    match value {
        Value::Unset => Ok(py.None().into_bound(py)),
        Value::Switch(on) => on.into_bound_py_any(py),
        Value::Whole(number) => number.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::List(items) => {
            items.into_iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Table(entries) => table(py, entries).map(Bound::into_any),
    }
}
