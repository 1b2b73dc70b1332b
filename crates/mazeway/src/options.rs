//! The rules of a search.

use crate::settings::Settings;
use crate::{Choice, Direction, Error};

/// Without the feature, all that depends on this is left out of a build.
pub(crate) const HAS_SHAPES: bool = cfg!(feature = "shapes");
const WITHOUT_SHAPES: &str = match cfg!(target_family = "wasm") {
    true => r#"a build without shapes; in a bundle, first import "mazeway/shapes""#,
    false => "a build without the feature `shapes`",
};
/// The options that ask nothing of a route's shape.
const PLAIN: [&str; 6] = ["diagonal", "radius", "size", "price", "budget", "nearest"];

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

impl Choice for Direction {
    const OPTION: &'static str = "facing";
    const NAMES: &'static [(&'static str, Self)] = &{
        let (mut names, mut number) = ([("", Self::Up); Self::ALL.len()], 0);
        while number < names.len() {
            names[number] = (Self::ALL[number].name(), Self::ALL[number]);
            number += 1;
        }
        names
    };
}

crate::settings! {
    /// The rules of a search. The default is a cheapest four-way route, however long it takes.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Options under "Movement" {
        /// When to step diagonally: never, if both side cells are free, if one is, or always. A map's format may have
        /// a default of its own.
        diagonal: Diagonal = Diagonal::Never, shown as "RULE";
        /// Keep the route's cells more than R from every wall: in cells or, on a ROS map, in metres as in 0.22m.
        ///
        /// Here it is in cells, and Euclidean. The grid's edge is no wall. A start that is closer leaves by the
        /// shortest way.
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
        /// Find the shortest route of straight segments, which bend at the corners of walls.
        ///
        /// It never passes between walls that meet, even diagonally. All floor must cost the same.
        any_angle: bool = false;
        /// Of the cheapest routes, take one with the fewest changes of direction.
        fewest_turns: bool = false;
        /// Add N to the cost for each quarter turn, and pro rata for other turns.
        turn_cost: f64 = 0.0, shown as "N",
            must be "a finite number, zero or more": |cost| (0.0..f64::INFINITY).contains(cost);
        /// The way that the unit faces at its start, so that a first move in another counts as a turn.
        facing: Option<Direction> = None, shown as "WAY";
        /// Make cells closer than D to a wall cost more, so that routes keep to the middle but still fit through
        /// doors. On a ROS map, D may be in metres.
        ///
        /// Here it is in cells. At a distance d, a cell's cost is multiplied by 1 + 4 (1 - d / D).
        clearance: f64 = 0.0, shown as "D",
            must be "a finite number, zero or more": |clearance| (0.0..f64::INFINITY).contains(clearance);
    }
}

impl Options {
    /// Refuses a value that its option doesn't take, and options that don't go together. Every search does this first.
    #[inline]
    pub fn check(&self) -> Result<(), Error> {
        self.check_values()?;
        if self.is_shaped() { self.check_shape() } else { Ok(()) }
    }

    fn check_shape(&self) -> Result<(), Error> {
        if !HAS_SHAPES {
            return self.allow_only(&PLAIN, WITHOUT_SHAPES);
        } else if !self.any_angle {
            return Ok(());
        } else if self.diagonal == Diagonal::Always {
            return Err(Error::Conflict { option: "any_angle", with: "steps between walls (diagonal always)" });
        }
        Self { any_angle: false, ..*self }.allow_only(&PLAIN, "any-angle routes")
    }

    /// Whether turns decide between routes.
    #[inline]
    pub(crate) fn minds_turns(&self) -> bool {
        self.fewest_turns || self.turn_cost > 0.0
    }

    /// Whether the clearance reaches any floor, none of which is closer to a wall than 1.
    #[inline]
    pub(crate) fn has_margin(&self) -> bool {
        self.clearance > 1.0
    }

    /// Whether more is asked of the route's shape than that it be a cheapest one.
    #[doc(hidden)]
    #[inline]
    pub fn is_shaped(&self) -> bool {
        self.any_angle || self.minds_turns() || self.has_margin()
    }

    /// Whether the unit fits on any cell of floor.
    #[doc(hidden)]
    #[inline]
    pub fn is_for_a_point(&self) -> bool {
        self.radius == 0.0 && self.size == 1
    }
}
