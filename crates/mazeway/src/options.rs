//! The rules of a search.

use crate::settings::Settings;
use crate::{Choice, Error};

/// When a route may step diagonally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Diagonal {
    /// Up, right, down and left only.
    #[default]
    Never,
    /// If both cells beside the step are floor.
    Strict,
    /// If at least one cell beside the step is floor.
    Touch,
    /// Even between two walls.
    Always,
}

impl Choice for Diagonal {
    const OPTION: &'static str = "diagonal";
    const NAMES: &'static [(&'static str, Self)] =
        &[("never", Self::Never), ("strict", Self::Strict), ("touch", Self::Touch), ("always", Self::Always)];
}

/// What a step costs, before that is multiplied by its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Price {
    /// The cost of the cell entered.
    #[default]
    Entered,
    /// The mean cost of its two cells, as in GIS tools.
    Mean,
}

impl Choice for Price {
    const OPTION: &'static str = "price";
    const NAMES: &'static [(&'static str, Self)] = &[("entered", Self::Entered), ("mean", Self::Mean)];
}

crate::settings! {
    /// The rules of a search. The default is a cheapest four-way route, however long it takes.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Options under "Movement" {
        /// When to step diagonally: never, if both side cells are free, if one is, or always. A map's format may have
        /// a default of its own.
        diagonal: Diagonal = Diagonal::Never, shown as "RULE";
        /// Keep the route's cells more than this many cells from every wall.
        ///
        /// The distance is Euclidean, and the grid's edge is no wall.
        radius: f64 = 0.0, shown as "R",
            must be "a finite number, zero or more": |radius| (0.0..f64::INFINITY).contains(radius);
        /// Move a unit of N by N cells, which is placed and priced by its top left one.
        size: usize = 1, shown as "N", must be "1 or more": |size| *size > 0;
        /// A step costs the cell entered or, as in GIS tools, the mean of its two cells; times its length.
        ///
        /// The default is the [grid's own](crate::Grid::with_price).
        price: Option<Price> = None, shown as "HOW";
        /// Stop after about this many cells of work.
        ///
        /// The outcome is then [`Stopped`](crate::Outcome::Stopped).
        budget: Option<u64> = None, shown as "N";
        /// If the goal is blocked or cut off, go to the reachable cell closest to it.
        ///
        /// The distance is Euclidean, and a tie goes to the cheaper cell.
        nearest: bool = false;
    }
}

impl Options {
    /// Refuses a value that its option doesn't take. Every search does this first.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.check_values()
    }

    /// Whether the unit fits on any cell of floor.
    #[doc(hidden)]
    #[inline]
    pub fn is_for_a_point(&self) -> bool {
        self.radius == 0.0 && self.size == 1
    }
}
