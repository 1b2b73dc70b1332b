//! The values that interfaces hand over, and the types that options have.

use std::fmt;

use crate::{Cell, Choice};

/// A value as the user gave it. The command gives them all as [`written`](Self::written).
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// No value.
    Unset,
    /// On or off.
    Switch(bool),
    /// An integer.
    Whole(i128),
    /// Any other number.
    Number(f64),
    /// A name, or any value in writing.
    Text(String),
    /// A sequence, or the values of a flag that was repeated.
    List(Vec<Value>),
    /// A value for each of some names.
    Table(Vec<(String, Value)>),
}

impl Value {
    /// What `text` stands for in an option of that `form`. Decimals are read here, so that a program that is handed
    /// numbers needs no tables for it.
    pub fn written(text: &str, form: &Form) -> Self {
        let number = text.parse().ok().filter(|_| matches!(form, Form::Number | Form::NumberOrText));
        number.map_or_else(|| Self::Text(text.into()), Self::Number)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let items: Vec<_> = match self {
            Self::Unset => Vec::new(),
            Self::Switch(on) => return on.fmt(f),
            Self::Whole(number) => return number.fmt(f),
            Self::Number(number) => return number.fmt(f),
            Self::Text(text) => return text.fmt(f),
            Self::List(items) => items.iter().map(Self::to_string).collect(),
            Self::Table(entries) => entries.iter().map(|(name, value)| format!("{name}={value}")).collect(),
        };
        f.write_str(&items.join(", "))
    }
}

/// What an option takes, from which an interface knows how to ask for it.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// On or off.
    Switch,
    /// An integer from 0.
    Whole,
    /// Any number.
    Number,
    /// A number, or a text such as one with its unit.
    NumberOrText,
    /// Any text.
    Text,
    /// One of these names.
    Choice(Vec<&'static str>),
    /// A row and a column, perhaps after a floor.
    Cell,
    /// Two cells, and perhaps a cost.
    Link,
    /// Cells for each of some symbols.
    Signs,
    /// Any number of values of one form.
    List(Box<Form>),
    /// A number for each of some names, or else one of these words.
    Table(&'static [&'static str]),
}

/// The type of an option.
pub trait Setting: Sized {
    /// What it takes.
    fn form() -> Form;

    /// The same in words, to follow "must be".
    fn expected() -> String;

    /// `None` if `value` is none of its values.
    fn parse(value: &Value) -> Option<Self>;

    /// What [`parse`](Self::parse) makes this from.
    fn value(&self) -> Value;
}

impl Setting for bool {
    fn form() -> Form {
        Form::Switch
    }

    fn expected() -> String {
        "true or false".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        if let Value::Switch(on) = value { Some(*on) } else { None }
    }

    fn value(&self) -> Value {
        Value::Switch(*self)
    }
}

macro_rules! whole_numbers {
    ($($type:ty),*) => {$(
        impl Setting for $type {
            fn form() -> Form {
                Form::Whole
            }

            fn expected() -> String {
                "a whole number from 0".into()
            }

            fn parse(value: &Value) -> Option<Self> {
                match value {
                    Value::Whole(number) => Self::try_from(*number).ok(),
                    Value::Text(text) => text.parse().ok(),
                    _ => None,
                }
            }

            fn value(&self) -> Value {
                Value::Whole(*self as i128)
            }
        }
    )*};
}
whole_numbers!(u64, usize);

impl Setting for f64 {
    fn form() -> Form {
        Form::Number
    }

    fn expected() -> String {
        "a number".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        match value {
            Value::Number(number) => Some(*number),
            Value::Whole(number) => Some(*number as f64),
            _ => None,
        }
    }

    fn value(&self) -> Value {
        Value::Number(*self)
    }
}

impl Setting for String {
    fn form() -> Form {
        Form::Text
    }

    fn expected() -> String {
        "text".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        if let Value::Text(text) = value { Some(text.clone()) } else { None }
    }

    fn value(&self) -> Value {
        Value::Text(self.clone())
    }
}

impl<T: Choice> Setting for T {
    fn form() -> Form {
        Form::Choice(T::names())
    }

    fn expected() -> String {
        format!("one of {}", T::names().join(", "))
    }

    fn parse(value: &Value) -> Option<Self> {
        if let Value::Text(name) = value { T::named(name).ok() } else { None }
    }

    fn value(&self) -> Value {
        Value::Text(self.name().into())
    }
}

impl Setting for Cell {
    fn form() -> Form {
        Form::Cell
    }

    fn expected() -> String {
        "ROW,COL, counted from 0 at the top left (such as 3,7), or x=COL,y=ROW".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        match value {
            Value::List(pair) if let [row @ Value::Whole(_), col @ Value::Whole(_)] = &pair[..] => {
                Some(Self::new(usize::parse(row)?, usize::parse(col)?))
            }
            Value::Text(text) => row_and_col(text, |number| number.parse::<usize>().ok()).map(Self::from),
            _ => None,
        }
    }

    fn value(&self) -> Value {
        Value::List(vec![self.row.value(), self.col.value()])
    }
}

/// The two parts of `ROW,COL` or of `x=COL,y=ROW`, in the first order.
pub fn row_and_col<T>(text: &str, parse: impl Fn(&str) -> Option<T>) -> Option<(T, T)> {
    let bare = text.trim_matches(['(', ')', '[', ']']).replace(' ', "").to_lowercase();
    let (first, second) = bare.split_once(',')?;
    let (row, col) = match (first.split_once('='), second.split_once('=')) {
        (Some(("x", x)), Some(("y", y))) | (Some(("y", y)), Some(("x", x))) => (y, x),
        _ => (first, second),
    };
    parse(row).zip(parse(col))
}

impl<T: Setting> Setting for Option<T> {
    fn form() -> Form {
        T::form()
    }

    fn expected() -> String {
        T::expected()
    }

    fn parse(value: &Value) -> Option<Self> {
        if *value == Value::Unset { Some(None) } else { T::parse(value).map(Some) }
    }

    fn value(&self) -> Value {
        self.as_ref().map_or(Value::Unset, T::value)
    }
}

impl<T: Setting> Setting for Vec<T> {
    fn form() -> Form {
        Form::List(Box::new(T::form()))
    }

    fn expected() -> String {
        T::expected()
    }

    fn parse(value: &Value) -> Option<Self> {
        let several = if let Value::List(items) = value { items.iter().map(T::parse).collect() } else { None };
        several.or_else(|| Some(vec![T::parse(value)?]))
    }

    fn value(&self) -> Value {
        Value::List(self.iter().map(T::value).collect())
    }
}
