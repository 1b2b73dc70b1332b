//! The order in which a search tries the four directions.

use std::fmt;
use std::str::FromStr;

use crate::settings::{Form, Setting, Value};
use crate::{Direction, Error};

/// Up, right, down and left in some order, written as their initials. The default is `urdl`.
///
/// ```
/// use mazeway::{Direction, walk::Order};
///
/// let order: Order = "udlr".parse()?;
/// assert_eq!(order.directions()[1], Direction::Down);
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order([Direction; 4]);

impl Order {
    /// The directions, first to last.
    pub fn directions(self) -> [Direction; 4] {
        self.0
    }
}

impl Default for Order {
    fn default() -> Self {
        Self(Direction::STRAIGHT)
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = text.to_ascii_uppercase();
        let place = |direction: &Direction| letters.find(direction.letters());
        let mut directions = Direction::STRAIGHT;
        directions.sort_by_key(place);
        if letters.len() == 4 && directions.iter().all(|direction| place(direction).is_some()) {
            return Ok(Self(directions));
        }
        Err(Error::BadOption { option: "order", value: text.into(), expected: Self::expected() })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0.map(Direction::letters).concat().to_ascii_lowercase())
    }
}

impl Setting for Order {
    fn form() -> Form {
        Form::Text
    }

    fn expected() -> String {
        "the letters u, r, d and l, once each, such as udlr".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        String::parse(value)?.parse().ok()
    }

    fn value(&self) -> Value {
        Value::Text(self.to_string())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Order {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Order {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
