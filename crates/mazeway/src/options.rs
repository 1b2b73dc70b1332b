//! The rules of a search.

use crate::{Choice, Error};

/// When a route may step diagonally.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// The rules of a search. The default is a cheapest four-way route, however long it takes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Options {
    /// When the route may step diagonally.
    pub diagonal: Diagonal,
    /// Keeps the route's cells more than this far (Euclidean) from every wall. The grid's edge is no wall.
    pub radius: f64,
    /// Gives up with [`Outcome::Stopped`](crate::Outcome::Stopped) after about this many cells of work.
    pub budget: Option<u64>,
    /// If no goal can be reached, goes to the reachable cell closest to one (Euclidean; ties to the cheaper).
    pub nearest: bool,
}

impl Options {
    /// Refuses a radius that is negative or not finite. Every search does this first.
    pub fn check(&self) -> Result<(), Error> {
        if self.radius >= 0.0 && self.radius.is_finite() {
            return Ok(());
        }
        let (value, expected) = (self.radius.to_string(), "a finite number, zero or more".into());
        Err(Error::BadOption { option: "radius", value, expected })
    }
}
