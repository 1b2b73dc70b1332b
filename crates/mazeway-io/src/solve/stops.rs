//! The cells that a route must call at.

use mazeway::{Cell, Trip};

use super::{Blockers, Place};
use crate::{Error, Maze};

mazeway::settings! {
    /// Stops between the ends. With any, a route may cross its goal on the way, and needs none.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Stops under "Stops" {
        /// Call here, in the order given.
        via: Vec<Place> = Vec::new(), shown as "CELL";
        /// Call here, in the best order. With no goal, the route ends at its last stop.
        visit: Vec<Place> = Vec::new(), shown as "CELL";
    }
}

/// The stops and the blockers of a query, on a maze's [`grid`](Maze::grid).
#[derive(Clone, Debug, Default)]
pub struct Errands {
    via: Vec<Cell>,
    visit: Vec<Cell>,
    blocked: Vec<Cell>,
}

impl Errands {
    /// They as a trip, which has yet to get its ends.
    pub fn trip(&self) -> Trip<'_> {
        Trip { via: &self.via, visit: &self.visit, blocked: &self.blocked, ..Trip::default() }
    }
}

impl Maze {
    /// Finds the `stops`, those that the file shows and the `blocked` cells on the grid.
    pub fn errands(&self, stops: &Stops, blocked: &Blockers) -> Result<Errands, Error> {
        let on_grid = |places: &[Place]| -> Result<Vec<_>, _> {
            places.iter().map(|&place| self.grid_cell("stop", place)).collect()
        };
        let (via, mut visit) = (on_grid(&stops.via)?, on_grid(&stops.visit)?);
        visit.extend(self.stops.iter().map(|&stop| self.unit.to_grid(stop)));
        Ok(Errands { via, visit, blocked: self.grid_blockers(blocked)? })
    }

    /// Refuses a maze that shows stops for a `job` that would pass them by.
    #[doc(hidden)]
    pub fn check_no_stops(&self, job: &'static str) -> Result<(), Error> {
        if self.stops.is_empty() {
            Ok(())
        } else {
            Err(mazeway::Error::Conflict { option: "collect", with: job }.into())
        }
    }
}
