//! The libraries' errors as Python's.

use mazeway::settings::{Form, Settings};
use mazeway_io::{Error, ErrorKind, Fix, Offer, Query, ReadOptions};
use pyo3::create_exception;
use pyo3::exceptions::{PyIndexError, PyMemoryError, PyOSError, PyPermissionError, PyValueError};
use pyo3::prelude::*;

use crate::values;

create_exception!(mazeway, AmbiguousError, PyValueError, "The file has several readings, or unclear ends.");
create_exception!(mazeway, UnsupportedError, PyValueError, "There is no maze that can be read, or can do this.");
create_exception!(mazeway, DamagedError, PyValueError, "The input is cut short, or breaks the rules of its format.");
create_exception!(mazeway, TooLargeError, PyValueError, "The input is past a stated limit.");
create_exception!(mazeway, BadEndError, PyValueError, "An end is on a wall, outside the maze, or missing.");

pub fn exception(error: impl Into<Error>) -> PyErr {
    let error = error.into();
    let offers = if let Error::Input { offers, .. } = &error { offers.clone() } else { Vec::new() };
    let advice: Vec<_> = offers.iter().filter_map(advice).collect();
    let message = if advice.is_empty() { error.to_string() } else { format!("{error}; {}", advice.join("; ")) };
    let raised = of_kind(error, message);
    Python::attach(|py| {
        if is_about_input(py, &raised) {
            // The error matters more than a failure to list its offers.
            let _ = offer_objects(py, &offers).and_then(|offers| raised.value(py).setattr("offers", offers));
        }
    });
    raised
}

fn is_about_input(py: Python, error: &PyErr) -> bool {
    error.is_instance_of::<PyValueError>(py) || error.is_instance_of::<PyIndexError>(py)
}

fn of_kind(error: Error, message: String) -> PyErr {
    match (error.kind(), error) {
        (ErrorKind::OutOfMemory, _) => PyMemoryError::new_err(message),
        (ErrorKind::OffGrid, _) => PyIndexError::new_err(message),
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

fn advice(offer: &Offer) -> Option<String> {
    let keywords = known(offer).map(|(fix, form)| format!("{}={}", fix.option, literal(&form, &fix.value)));
    let keywords = Some(keywords.collect::<Vec<_>>().join(", ")).filter(|keywords| !keywords.is_empty())?;
    Some(if offer.assumes.is_empty() {
        format!("pass {keywords}")
    } else {
        format!("if {}, pass {keywords}", offer.assumes)
    })
}

/// The fixes that Python has keywords for, with what each takes.
fn known(offer: &Offer) -> impl Iterator<Item = (&Fix, Form)> {
    let specs = [ReadOptions::default().specs(), Query::default().specs()].concat();
    let form = move |name| specs.iter().find(|spec| spec.name == name).map(|spec| spec.form.clone());
    offer.fixes.iter().filter_map(move |fix| Some((fix, form(fix.option)?)))
}

/// A `mazeway.Offer` for each of the `offers` that can be followed as it stands.
fn offer_objects<'py>(py: Python<'py>, offers: &[Offer]) -> PyResult<Vec<Bound<'py, PyAny>>> {
    let class = py.import("mazeway._offers")?.getattr("Offer")?;
    let object = |offer: &Offer| {
        let reading = values::table(py, offer.values::<ReadOptions>().map_err(exception)?)?;
        class.call1((&offer.assumes, reading, values::table(py, offer.values::<Query>().map_err(exception)?)?))
    };
    offers.iter().filter(|offer| offer.is_complete()).map(object).collect()
}

fn literal(form: &Form, value: &str) -> String {
    match form {
        Form::Switch => "True".into(),
        Form::Whole | Form::Number => value.into(),
        Form::NumberOrText if value.parse::<f64>().is_ok() => value.into(),
        Form::Cell => format!("({value})"),
        Form::List(item) => literal(item, value),
        Form::Table(_) if let Some((name, number)) = value.rsplit_once('=') => format!("{{{name:?}: {number}}}"),
        Form::Text | Form::NumberOrText | Form::Choice(_) | Form::Table(_) | Form::Link | Form::Signs => {
            format!("{value:?}")
        }
    }
}

/// The same error, with the number of the query in a batch that it is about.
pub fn blame(py: Python, query: usize, error: PyErr) -> PyErr {
    match is_about_input(py, &error) {
        true => PyErr::from_type(error.get_type(py), format!("query {query}: {}", error.value(py))),
        false => error,
    }
}
