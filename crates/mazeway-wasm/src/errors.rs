//! The libraries' errors as JavaScript's.

use mazeway_io::{Error, ErrorKind};
use wasm_bindgen::prelude::*;

use crate::values::{Refusal, array, assign};

/// What a call throws.
pub struct Thrown(JsValue);

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

impl From<Refusal> for Thrown {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Misnamed(cause) => Self(js_sys::TypeError::new(&cause).into()),
            Refusal::Value(error) => error.into(),
        }
    }
}

impl From<mazeway::Error> for Thrown {
    fn from(error: mazeway::Error) -> Self {
        Self::new(&error.to_string(), &error.into())
    }
}

impl From<mazeway::internal::OutOfMemory> for Thrown {
    fn from(error: mazeway::internal::OutOfMemory) -> Self {
        mazeway::Error::from(error).into()
    }
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self::new(&error.to_string(), &error)
    }
}

impl Thrown {
    /// The `message` comes apart, so that a module that only searches has no code for the wording of files' errors.
    fn new(message: &str, error: &Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Ambiguous => "ambiguous",
            ErrorKind::Damaged => "damaged",
            ErrorKind::TooLarge => "too-large",
            ErrorKind::OffGrid => "off-grid",
            ErrorKind::BadEnd => "bad-end",
            ErrorKind::BadOption => "bad-option",
            ErrorKind::OutOfMemory => "out-of-memory",
            _ => "unsupported",
        };
        let details = [("name", "MazewayError".into()), ("kind", kind.into()), ("offers", array(offers(error)))];
        Self(assign(js_sys::Error::new(message).into(), details))
    }
}

#[cfg(not(feature = "page"))]
fn offers(_: &Error) -> Vec<JsValue> {
    Vec::new()
}

/// Those that can be followed as they stand.
#[cfg(feature = "page")]
fn offers(error: &Error) -> Vec<JsValue> {
    use mazeway_io::{Offer, Query, ReadOptions};

    use crate::values::{camel_case, object, to_js};

    let options =
        |values: Vec<(String, _)>| object(values.into_iter().map(|(name, it)| (camel_case(&name), to_js(it))));
    let offer = |offer: Offer| {
        let (reading, query) = (offer.values::<ReadOptions>().ok()?, offer.values::<Query>().ok()?);
        Some(object([("assumes", offer.assumes.into()), ("reading", options(reading)), ("query", options(query))]))
    };
    error.offers().into_iter().filter(Offer::is_complete).filter_map(offer).collect()
}
