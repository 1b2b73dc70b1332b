//! Keywords that are made from the libraries' own declarations of their options.

use mazeway::internal::Sharing;
use mazeway::settings::{Form, Settings, Value};
use mazeway::{Raster, Rules};
use mazeway_io::draw::animation::Watch;
use mazeway_io::internal::Design;
use mazeway_io::{Blockers, Movement, Query, Reach, ReadOptions, Stops};
use numpy::PyUntypedArray;
use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyFloat, PyInt, PyList, PyString, PyTuple};

use crate::cells;
use crate::errors::exception;

/// A function's `**options`.
pub type Keywords<'a, 'py> = &'a Bound<'py, PyDict>;

/// No option's value nests deeper, and a list that holds itself would never end.
const DEEPEST: usize = 4;
const BLOCKED: &str = "blocked";

mazeway::settings! {
    /// The options of `Grid.solve_many`.
    pub struct Many under "" {}
    includes {
        /// How routes may move.
        movement: Movement;
        /// Walls for this call alone.
        blocked: Blockers;
        /// Where each route must call.
        stops: Stops;
        /// How the queries are shared out.
        sharing: Sharing;
    }
}

mazeway::settings! {
    /// The options of `Grid.from_costs`.
    pub struct Terrain under "" {}
    includes {
        /// How to take the costs.
        raster: Raster;
        /// Which cells are neighbours.
        rules: Rules;
    }
}

/// The blockers among `keywords`. A game passes hundreds with every call, in whichever collection it keeps its units.
pub fn blockers(keywords: Option<Keywords>) -> PyResult<Blockers> {
    let given = keywords.map(|keywords| keywords.get_item(intern!(keywords.py(), BLOCKED))).transpose()?.flatten();
    let cells = given.filter(|given| !given.is_none()).map(|given| cells::cells("blocked cell", &given));
    Ok(cells.transpose()?.unwrap_or_default().into())
}

/// The options that `keywords` give, but for the [`blockers`]. `None` leaves one at its default.
pub fn options<T: Settings>(keywords: Option<Keywords>) -> PyResult<T> {
    let mut options = T::default();
    for (name, given) in keywords.into_iter().flatten() {
        let name = name.cast::<PyString>()?.to_str()?;
        let given = if name == BLOCKED { Value::Unset } else { value(&given, DEEPEST)? };
        let is_known = match given {
            Value::Unset => T::has(name),
            given => options.set(name, &given).map_err(exception)?,
        };
        if !is_known {
            let names = options.specs().iter().map(|spec| spec.name).collect::<Vec<_>>().join(", ");
            return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'; the options are {names}")));
        }
    }
    Ok(options)
}

fn value(given: &Bound<PyAny>, depth: usize) -> PyResult<Value> {
    let inner = |item: &Bound<PyAny>| value(item, depth - 1);
    Ok(if given.is_none() {
        Value::Unset
    } else if let Ok(text) = given.cast::<PyString>() {
        Value::Text(text.to_str()?.into())
    } else if let Ok(number) = given.cast::<PyFloat>() {
        Value::Number(number.value())
    } else if depth > 0 && (given.is_instance_of::<PyList>() || given.is_instance_of::<PyTuple>()) {
        Value::List(given.try_iter()?.map(|item| inner(&item?)).collect::<PyResult<_>>()?)
    } else if given.is_exact_instance_of::<PyInt>()
        && let Ok(number) = given.extract::<i64>()
    {
        // Each attempt below that fails makes an exception, which a list of cells can't afford.
        Value::Whole(number.into())
    } else if depth > 0 && given.is_instance_of::<PyUntypedArray>() {
        value(&given.call_method0("tolist")?, depth - 1)?
    } else if let Ok(on) = given.extract() {
        Value::Switch(on)
    } else if let Ok(number) = given.extract() {
        Value::Whole(number)
    } else if let (Ok(table), 1..) = (given.cast::<PyDict>(), depth) {
        let entries = table.iter().map(|(name, item)| Ok((name.str()?.to_string(), inner(&item)?)));
        Value::Table(entries.collect::<PyResult<_>>()?)
    } else if let Ok(number) = given.extract() {
        Value::Number(number)
    } else {
        // No option takes this, and its refusal shows what it was.
        Value::List(vec![Value::Unset, Value::Text(given.repr()?.to_string())])
    })
}

/// An option's name, type and help.
type Description = (&'static str, String, String);

/// Each set of keywords, from which `mazeway.options` is written. The ends are parameters of their own.
#[pyfunction]
pub fn describe_options() -> Vec<(&'static str, Vec<Description>)> {
    fn describe<T: Settings>(is_taken: fn(&str) -> bool) -> Vec<Description> {
        let specs = T::default().specs().into_iter();
        let specs = specs.filter(|spec| is_taken(spec.heading) && !["start", "goal"].contains(&spec.name));
        specs.map(|spec| (spec.name, type_hint(&spec.form), spec.help())).collect()
    }
    vec![
        ("Reading", describe::<ReadOptions>(|_| true)),
        ("Rules", describe::<Rules>(|_| true)),
        ("Terrain", describe::<Terrain>(|_| true)),
        ("Movement", describe::<Movement>(|_| true)),
        ("Query", describe::<Query>(|_| true)),
        ("Sharing", describe::<Sharing>(|_| true)),
        ("Many", describe::<Many>(|_| true)),
        ("Reach", describe::<Reach>(|_| true)),
        ("Watch", describe::<Watch>(|heading| heading != "Movement")),
        ("Design", describe::<Design>(|_| true)),
    ]
}

fn type_hint(form: &Form) -> String {
    match form {
        Form::Switch => "bool".into(),
        Form::Whole => "int".into(),
        Form::Number => "float".into(),
        Form::NumberOrText => "float | str".into(),
        Form::Text => "str".into(),
        Form::Choice(names) => format!("Literal{names:?}"),
        Form::Cell => "tuple[int, ...]".into(),
        Form::Link => "Link".into(),
        Form::Signs => "dict[str, Cells]".into(),
        Form::List(item) if **item == Form::Cell => "Cells".into(),
        Form::List(item) => format!("{0} | list[{0}]", type_hint(item)),
        Form::Table(words) => format!("dict[str, float] | dict[int, float] | Literal{words:?}"),
    }
}
