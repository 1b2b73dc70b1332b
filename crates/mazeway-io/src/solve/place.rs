//! Where a user puts an end: on a cell, or at a place that needs no coordinates.

use std::fmt;

use mazeway::settings::{Form, Setting, Value};
use mazeway::{Cell, Choice, Position};

/// An end as the user gives it.
///
/// ```
/// use mazeway_io::{Place, Query, Region};
///
/// let maze = mazeway_io::parse("#####\n#...#\n#...#\n#####\n", &Default::default())?;
/// let query = Query { start: Some((1, 1).into()), goals: vec![Place::Named(Region::BottomRight)], ..Query::default() };
/// assert_eq!(maze.solve(&query)?.goal(), (2, 3).into());
/// # Ok::<(), mazeway_io::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(untagged))]
#[non_exhaustive]
pub enum Place {
    /// Just this cell.
    Cell(Cell),
    /// Just this cell of a maze with floors.
    OnFloor(Position),
    /// The opening there if there is one, else the maze's floor nearest to that place.
    Named(Region),
    /// The floor nearest to a point, which is given in percent of the rows and of the columns.
    Percent {
        /// From 0 at the top to 100 at the bottom.
        down: f64,
        /// From 0 at the left to 100 at the right.
        across: f64,
    },
    /// On a ROS map, the cell that holds a point of the map's [frame](crate::Frame).
    Metres {
        /// In metres.
        x: f64,
        /// In metres.
        y: f64,
    },
}

/// A ninth of a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Region {
    TopLeft,
    Top,
    TopRight,
    Left,
    Centre,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
}

impl Region {
    /// How far down and how far across it is, in halves.
    pub(crate) fn halves(self) -> (usize, usize) {
        (self as usize / 3, self as usize % 3)
    }
}

impl Choice for Region {
    const OPTION: &'static str = "place";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("top-left", Self::TopLeft),
        ("top", Self::Top),
        ("top-right", Self::TopRight),
        ("left", Self::Left),
        ("centre", Self::Centre),
        ("right", Self::Right),
        ("bottom-left", Self::BottomLeft),
        ("bottom", Self::Bottom),
        ("bottom-right", Self::BottomRight),
    ];
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<Position> for Place {
    #[inline]
    fn from(position: Position) -> Self {
        position.floor.map_or(Self::Cell(position.cell), |_| Self::OnFloor(position))
    }
}

impl From<(usize, usize)> for Place {
    fn from(cell: (usize, usize)) -> Self {
        Self::Cell(cell.into())
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cell(cell) => cell.fmt(f),
            Self::OnFloor(position) => position.fmt(f),
            Self::Named(region) => region.name().fmt(f),
            Self::Percent { down, across } => write!(f, "{down}%,{across}%"),
            Self::Metres { x, y } => write!(f, "x={x}m,y={y}m"),
        }
    }
}

/// The number in a text such as `0.22m`.
pub(super) fn parse_metres(text: &str) -> Option<f64> {
    text.strip_suffix('m')?.trim().parse().ok().filter(|metres: &f64| metres.is_finite())
}

impl Setting for Place {
    fn form() -> Form {
        Form::Cell
    }

    fn expected() -> String {
        let others = "percentages down and across (50%,10%), or on a ROS map metres (x=1.5m,y=-2m)";
        format!("{}, a place such as top-left or centre, {others}; with floors, FLOOR,ROW,COL", Cell::expected())
    }

    fn parse(value: &Value) -> Option<Self> {
        let Value::Text(text) = value else { return Position::parse(value).map(Self::from) };
        if let Ok(region) = Region::named(&text.to_lowercase().replace([' ', '_'], "-").replace("center", "centre")) {
            return Some(Self::Named(region));
        }
        if let Some((first, second)) = mazeway::settings::row_and_col(text, parse_metres) {
            // Metres are never a row and a column.
            let (x, y) = if text.contains('=') { (second, first) } else { (first, second) };
            return Some(Self::Metres { x, y });
        }
        let percent = |text: &str| text.strip_suffix('%')?.parse().ok().filter(|share| (0.0..=100.0).contains(share));
        let percentages = mazeway::settings::row_and_col(text, percent);
        percentages
            .map(|(down, across)| Self::Percent { down, across })
            .or_else(|| Position::parse(value).map(Self::from))
    }

    fn value(&self) -> Value {
        match self {
            Self::Cell(cell) => cell.value(),
            Self::OnFloor(position) => position.value(),
            _ => Value::Text(self.to_string()),
        }
    }
}
