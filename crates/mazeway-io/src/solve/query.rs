//! What a user asks of a maze.

use mazeway::Choice;
use mazeway::walk::Order;

use super::{Blockers, Movement, Place, Stops};

/// Which route to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Algorithm {
    /// A cheapest one.
    #[default]
    Shortest,
    /// The first that four-way backtracking with a stack comes upon.
    Backtrack,
}

impl Choice for Algorithm {
    const OPTION: &'static str = "algorithm";
    const NAMES: &'static [(&'static str, Self)] = &[("shortest", Self::Shortest), ("backtrack", Self::Backtrack)];
}

mazeway::settings! {
    /// What to ask of a maze. The default is a cheapest route between the ends that the file shows.
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Query under "Route" {
        /// Start here instead of at the file's start: ROW,COL from 0, x=COL,y=ROW, a place such as top-left, 50%,10%
        /// or, on a ROS map, x=1.5m,y=-2m.
        start: Option<Place> = None, shown as "CELL";
        /// End here instead of at the file's goal; if there are several, at whichever is cheapest to reach.
        goals as "goal": Vec<Place> = Vec::new(), shown as "CELL";
        /// Find a cheapest route, or the first that backtracking with a stack comes upon.
        algorithm: Algorithm = Algorithm::default(), shown as "NAME";
        /// The order in which backtracking tries up, right, down and left: urdl unless given.
        order: Option<Order> = None, shown as "ORDER";
        /// Keep the cells that backtracking gave up, and mark them with d.
        dead_ends: bool = false;
        /// Answer by the likeliest reading even where there is doubt, and say what the doubt is.
        best_guess: bool = false;
    }
    includes {
        /// Where it must call.
        stops: Stops;
        /// How the route may move.
        movement: Movement;
        /// Walls for this query alone.
        blocked: Blockers;
    }
}
