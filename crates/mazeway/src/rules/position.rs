//! A cell as its user names it.

use std::fmt;

use crate::Cell;
use crate::settings::{Form, Setting, Value};

/// A row and a column, and where the grid has floors, a floor before them.
///
/// A grid keeps its floors one below another, and a [`Cell`] counts its rows through all of them.
/// [`Grid::cell_at`](crate::Grid::cell_at) and [`Grid::position`](crate::Grid::position) convert.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// From 0.
    pub floor: Option<usize>,
    /// On that floor.
    pub cell: Cell,
}

impl Position {
    /// That of a grid's `cell`, where a floor has `floor_rows` rows.
    #[inline]
    pub fn of(cell: Cell, floor_rows: Option<usize>) -> Self {
        floor_rows.map_or(cell.into(), |rows| (cell.row / rows, cell.row % rows, cell.col).into())
    }

    /// The floor, if there is one, the row and the column.
    #[inline]
    pub fn numbers(self) -> impl Iterator<Item = usize> {
        self.floor.into_iter().chain([self.cell.row, self.cell.col])
    }

    /// `None` unless there are two `numbers` or three.
    pub fn from_numbers(numbers: &[usize]) -> Option<Self> {
        match *numbers {
            [row, col] => Some((row, col).into()),
            [floor, row, col] => Some((floor, row, col).into()),
            _ => None,
        }
    }
}

impl From<Cell> for Position {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self { floor: None, cell }
    }
}

impl From<(usize, usize)> for Position {
    #[inline]
    fn from(cell: (usize, usize)) -> Self {
        Cell::from(cell).into()
    }
}

impl From<(usize, usize, usize)> for Position {
    #[inline]
    fn from((floor, row, col): (usize, usize, usize)) -> Self {
        Self { floor: Some(floor), cell: Cell::new(row, col) }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.floor.map_or(Ok(()), |floor| write!(f, "{floor},"))?;
        self.cell.fmt(f)
    }
}

impl Setting for Position {
    fn form() -> Form {
        Form::Cell
    }

    fn expected() -> String {
        Cell::expected() + "; with floors, FLOOR,ROW,COL"
    }

    fn parse(value: &Value) -> Option<Self> {
        let numbers: Option<Vec<usize>> = match value {
            _ if let Some(cell) = Cell::parse(value) => return Some(cell.into()),
            Value::List(items) if items.iter().all(|item| matches!(item, Value::Whole(_))) => {
                items.iter().map(usize::parse).collect()
            }
            Value::Text(text) => {
                text.trim_matches(['(', ')', '[', ']']).split(',').map(|number| number.trim().parse().ok()).collect()
            }
            _ => None,
        };
        Self::from_numbers(&numbers?)
    }

    fn value(&self) -> Value {
        Value::List(self.numbers().map(|number| number.value()).collect())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Position {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.numbers())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Position {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let numbers = Vec::deserialize(deserializer)?;
        Self::from_numbers(&numbers).ok_or_else(|| serde::de::Error::invalid_length(numbers.len(), &"2 or 3"))
    }
}
