//! The libraries' errors as Python's.

use mazeway::settings::{Form, Settings};
use mazeway_io::{Error, ErrorKind, Fix, Query, ReadOptions};
use pyo3::create_exception;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyOSError, PyPermissionError, PyValueError};
use pyo3::prelude::*;

create_exception!(mazeway, AmbiguousError, PyValueError, "The file has several readings, or unclear ends.");
create_exception!(mazeway, UnsupportedError, PyValueError, "There is no maze that can be read, or can do this.");
create_exception!(mazeway, DamagedError, PyValueError, "The input is cut short, or breaks the rules of its format.");
create_exception!(mazeway, TooLargeError, PyValueError, "The input is past a stated limit.");
create_exception!(mazeway, BadEndError, PyValueError, "An end is on a wall, outside the maze, or missing.");

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let fixes: Vec<_> =
        if let Error::Input { fixes, .. } = &error { fixes.iter().filter_map(keyword).collect() } else { vec![] };
    let message = if fixes.is_empty() { error.to_string() } else { format!("{error}; pass {}", fixes.join(", ")) };
    match (error.kind(), error) {
        (ErrorKind::OutOfMemory, _) => PyMemoryError::new_err(message),
        (_, Error::Engine(mazeway::Error::OffGrid { .. })) => PyIndexError::new_err(message),
        (_, Error::File { path, cause }) => {
            let reason = cause.to_string().split(" (os error").next().map(String::from);
            let details = (cause.raw_os_error(), reason, path.into_os_string());
            match cause.kind() {
                std::io::ErrorKind::PermissionDenied => PyPermissionError::new_err(details),
                _ => PyOSError::new_err(details),
            }
        }
        (_, Error::Io(cause)) => cause.into(),
        (ErrorKind::Ambiguous, _) => AmbiguousError::new_err(message),
        (ErrorKind::Unsupported, _) => UnsupportedError::new_err(message),
        (ErrorKind::Damaged, _) => DamagedError::new_err(message),
        (ErrorKind::TooLarge, _) => TooLargeError::new_err(message),
        (ErrorKind::BadEnd, _) => BadEndError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// A fix as Python spells it; `None` if only the command has that option.
fn keyword(Fix { option, value }: &Fix) -> Option<String> {
    let mut specs = ReadOptions::default().specs().into_iter().chain(Query::default().specs());
    Some(format!("{option}={}", literal(&specs.find(|spec| spec.name == *option)?.form, value)))
}

fn literal(form: &Form, value: &str) -> String {
    match form {
        Form::Switch => "True".into(),
        Form::Whole | Form::Number => value.into(),
        Form::Cell => format!("({value})"),
        Form::List(item) => literal(item, value),
        Form::Table(_) if let Some((name, number)) = value.rsplit_once('=') => format!("{{{name:?}: {number}}}"),
        Form::Text | Form::Choice(_) | Form::Table(_) => format!("{value:?}"),
    }
}

/// The same error, with the number of the query in a batch that it is about.
pub fn blame(py: Python, query: usize, error: PyErr) -> PyErr {
    match error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyIndexError>(py) {
        true => PyErr::from_type(error.get_type(py), format!("query {query}: {}", error.value(py))),
        false => error,
    }
}
