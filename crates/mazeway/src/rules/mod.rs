//! What makes a map more than one flat grid: which cells are neighbours, and which are locked.

mod geometry;
mod position;
mod values;

use crate::Choice;
pub(crate) use geometry::{Geometry, Spot};
pub use position::Position;
pub use values::{Link, Signs};

/// A bit for each letter.
pub(crate) type Keys = u32;

/// Without the feature, all that depends on this is left out of a build.
pub const HAS_RULES: bool = cfg!(feature = "rules");

/// Which rows or columns of hexagons are shifted by half a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Hex {
    /// Odd rows, to the right.
    OddR,
    /// Even rows, to the right.
    EvenR,
    /// Odd columns, down.
    OddQ,
    /// Even columns, down.
    EvenQ,
}

impl Hex {
    /// Whether it is rows that are shifted, so that the hexagons stand on a corner.
    #[inline]
    pub fn shifts_rows(self) -> bool {
        matches!(self, Self::OddR | Self::EvenR)
    }

    /// Whether the row or the column with this number is a shifted one.
    #[inline]
    pub fn shifts(self, line: usize) -> bool {
        (line % 2 == 1) == matches!(self, Self::OddR | Self::OddQ)
    }
}

impl Choice for Hex {
    const OPTION: &'static str = "hex";
    const NAMES: &'static [(&'static str, Self)] =
        &[("odd-r", Self::OddR), ("even-r", Self::EvenR), ("odd-q", Self::OddQ), ("even-q", Self::EvenQ)];
}

/// Which opposite edges join.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Wrap {
    /// The first column and the last.
    LeftRight,
    /// The first row and the last.
    TopBottom,
    /// Both pairs.
    Both,
}

impl Choice for Wrap {
    const OPTION: &'static str = "wrap";
    const NAMES: &'static [(&'static str, Self)] =
        &[("left-right", Self::LeftRight), ("top-bottom", Self::TopBottom), ("both", Self::Both)];
}

crate::settings! {
    /// The [`Rules`] that need no symbols, and so suit a map from any file.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Neighbours under "Rules" {
        /// The cells are hexagons: odd-r shifts odd rows right, and odd-q odd columns down.
        hex: Option<Hex> = None, shown as "LAYOUT";
        /// Join opposite edges.
        wrap: Option<Wrap> = None, shown as "EDGES";
        /// A step between two cells, both ways. It costs what the cell entered costs or, as in 1,1:5,9=0, what you say.
        links as "link": Vec<Link> = Vec::new(), shown as "CELL:CELL";
        /// The same from the first cell only.
        jumps as "jump": Vec<Link> = Vec::new(), shown as "CELL:CELL";
    }
}

crate::settings! {
    /// What [`Grid::with_rules`](crate::Grid::with_rules) takes. The default is one flat grid.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Rules under "Rules" {
        /// The rows are so many floors, one after another. A cell is then a floor, a row and a column.
        floors: Option<usize> = None, shown as "N", must be "1 or more": |floors| *floors != Some(0);
        /// Change floors only between two of these cells.
        stairs: Option<Vec<Position>> = None, shown as "CELL";
        /// For each of ^ v < >, the cells that are left only that way.
        arrows: Signs = Signs::default(), shown as "ARROW=CELL";
        /// For each small letter the cells of its key, and for each capital those of the door that this opens.
        keys: Signs = Signs::default(), shown as "LETTER=CELL";
    }
    includes {
        /// Hexagons, wrapping, links and jumps.
        neighbours: Neighbours;
    }
}
