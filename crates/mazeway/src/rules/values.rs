//! The values of rules that name cells.

use super::Position;
use crate::settings::{Form, Setting, Value};

/// A step between two cells that may lie anywhere.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Link {
    /// Where it begins.
    pub from: Position,
    /// Where it ends.
    pub to: Position,
    /// Zero or more. Without one, it costs what a straight step between those cells would.
    pub cost: Option<f64>,
}

impl Link {
    /// One without a cost of its own.
    pub fn new(from: impl Into<Position>, to: impl Into<Position>) -> Self {
        Self { from: from.into(), to: to.into(), cost: None }
    }
}

impl Setting for Link {
    fn form() -> Form {
        Form::Link
    }

    fn expected() -> String {
        "two cells and perhaps a cost, as in 1,1:5,9 or 1,1:5,9=0".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        let link = |from, to, cost| Some(Self { from: Position::parse(from)?, to: Position::parse(to)?, cost });
        match value {
            Value::Text(text) => {
                let (from, rest) = text.split_once(':')?;
                let with_cost = rest.rsplit_once('=').filter(|(_, cost)| !cost.contains(','));
                let (from, written) = (&Value::Text(from.into()), |text: &str| Value::Text(text.into()));
                // In `x=1,y=2` the last number is no cost.
                let (bare, to) = (&written(rest), &written(with_cost.map_or("", |parts| parts.0)));
                link(from, bare, None).or_else(|| link(from, to, Some(with_cost?.1.trim().parse().ok()?)))
            }
            Value::List(parts) => match &parts[..] {
                [from, to] => link(from, to, None),
                [from, to, cost] => link(from, to, Option::parse(cost)?),
                _ => None,
            },
            _ => None,
        }
    }

    fn value(&self) -> Value {
        Value::Text(format!("{}:{}{}", self.from, self.to, self.cost.map_or(String::new(), |cost| format!("={cost}"))))
    }
}

/// Cells, each with the symbol that a text would show on it.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Signs(pub Vec<(char, Position)>);

impl<P: Into<Position>> FromIterator<(char, P)> for Signs {
    fn from_iter<I: IntoIterator<Item = (char, P)>>(signs: I) -> Self {
        Self(signs.into_iter().map(|(symbol, position)| (symbol, position.into())).collect())
    }
}

impl Setting for Signs {
    fn form() -> Form {
        Form::Signs
    }

    fn expected() -> String {
        "a cell, or a list of cells, for each of some symbols".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        let (Value::Table(entries), mut signs) = (value, Vec::new()) else { return None };
        for (symbol, cells) in entries {
            let symbol: char = symbol.parse().ok()?;
            signs.extend(Vec::<Position>::parse(cells)?.into_iter().map(|position| (symbol, position)));
        }
        Some(Self(signs))
    }

    fn value(&self) -> Value {
        let mut entries = Vec::<(String, Vec<Value>)>::new();
        for (symbol, position) in &self.0 {
            match entries.iter_mut().find(|entry| entry.0.starts_with(*symbol)) {
                Some((_, cells)) => cells.push(position.value()),
                None => entries.push((symbol.to_string(), vec![position.value()])),
            }
        }
        Value::Table(entries.into_iter().map(|(symbol, cells)| (symbol, Value::List(cells))).collect())
    }
}
