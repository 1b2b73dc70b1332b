//! JavaScript's values as the libraries' options, and back.

use js_sys::{Array, ArrayBuffer, Object, Reflect};
use mazeway::settings::{Settings, Value};
use wasm_bindgen::prelude::*;

/// No option is nested deeper than a list of links, and a value that holds itself must end somewhere.
const MAX_DEPTH: usize = 4;

/// Why options were refused.
pub enum Refusal {
    /// They are no object, or one has no such name.
    Misnamed(String),
    Value(mazeway::Error),
}

/// The settings that an object of options, named in camel case, gives.
pub fn settings<S: Settings>(options: &JsValue) -> Result<S, Refusal> {
    let mut settings = S::default();
    let given = match value(options, 0) {
        Value::Unset => Vec::new(),
        Value::Table(given) => given,
        other => return Err(Refusal::Misnamed(format!("options must be an object, not {other}"))),
    };
    for (key, value) in given {
        let name = snake_case(&key);
        if !S::has(&name) {
            let names: Vec<_> = settings.specs().iter().map(|spec| camel_case(spec.name)).collect();
            return Err(Refusal::Misnamed(format!("unknown option {key}; the options are {}", names.join(", "))));
        } else if value != Value::Unset {
            settings.set(&name, &value).map_err(Refusal::Value)?;
        }
    }
    Ok(settings)
}

fn value(given: &JsValue, depth: usize) -> Value {
    let inner = |item: JsValue| value(&item, depth + 1);
    if given.is_null_or_undefined() {
        Value::Unset
    } else if let Some(on) = given.as_bool() {
        Value::Switch(on)
    } else if let Some(number) = given.as_f64() {
        if js_sys::Number::is_safe_integer(given) { Value::Whole(number as i128) } else { Value::Number(number) }
    } else if let Some(text) = given.as_string() {
        Value::Text(text)
    } else if given.is_bigint() {
        Value::Text(given.unchecked_ref::<Object>().to_string().into())
    } else if depth >= MAX_DEPTH || !given.is_object() {
        Value::Text(given.js_typeof().as_string().unwrap_or_default())
    } else if Array::is_array(given) || ArrayBuffer::is_view(given) {
        Value::List(Array::from(given).iter().map(inner).collect())
    } else {
        let entry = |entry: JsValue| {
            let entry = Array::from(&entry);
            (entry.get(0).as_string().unwrap_or_default(), inner(entry.get(1)))
        };
        Value::Table(Object::entries(given.unchecked_ref::<Object>()).iter().map(entry).collect())
    }
}

/// A plain object.
pub fn object<K: AsRef<str>>(entries: impl IntoIterator<Item = (K, JsValue)>) -> JsValue {
    assign(Object::new().into(), entries)
}

pub fn assign<K: AsRef<str>>(target: JsValue, entries: impl IntoIterator<Item = (K, JsValue)>) -> JsValue {
    for (key, value) in entries {
        // Only a frozen object refuses a property.
        let _ = Reflect::set(&target, &key.as_ref().into(), &value);
    }
    target
}

pub fn array<T: Into<JsValue>>(items: impl IntoIterator<Item = T>) -> JsValue {
    items.into_iter().map(Into::into).collect::<Array>().into()
}

pub fn to_js(value: Value) -> JsValue {
    match value {
        Value::Unset => JsValue::UNDEFINED,
        Value::Switch(on) => on.into(),
        Value::Whole(number) => (number as f64).into(),
        Value::Number(number) => number.into(),
        Value::Text(text) => text.into(),
        Value::List(items) => array(items.into_iter().map(to_js)),
        Value::Table(entries) => object(entries.into_iter().map(|(name, value)| (name, to_js(value)))),
    }
}

pub fn camel_case(name: &str) -> String {
    let capital = |word: &str| word[..1].to_ascii_uppercase() + &word[1..];
    name.split('_').enumerate().map(|(at, word)| if at == 0 { word.into() } else { capital(word) }).collect()
}

fn snake_case(name: &str) -> String {
    let letters = |letter: char| letter.is_ascii_uppercase().then_some('_').into_iter().chain([letter]);
    name.chars().flat_map(letters).map(|letter| letter.to_ascii_lowercase()).collect()
}
