//! What a query gets.

use crate::{Cell, Route};

/// How a search ended.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Outcome {
    /// A route to a goal.
    Solved(Route),
    /// No goal can be reached.
    NoRoute,
    /// No goal can be reached, and this route gets closest; only with [`Options::nearest`](crate::Options::nearest).
    Partial(Route),
    /// The budget ran out first.
    Stopped,
}

impl Outcome {
    /// What a `route` toward some `goals` comes to.
    pub(crate) fn toward(goals: &[Cell], route: Route) -> Self {
        if goals.contains(&route.goal()) { Self::Solved(route) } else { Self::Partial(route) }
    }

    /// `solved`, `no_route`, `partial` or `stopped`.
    pub fn status(&self) -> &'static str {
        match self {
            Self::Solved(_) => "solved",
            Self::NoRoute => "no_route",
            Self::Partial(_) => "partial",
            Self::Stopped => "stopped",
        }
    }

    /// The route, whole or partial.
    pub fn route(&self) -> Option<&Route> {
        match self {
            Self::Solved(route) | Self::Partial(route) => Some(route),
            Self::NoRoute | Self::Stopped => None,
        }
    }

    /// The route, whole or partial.
    pub fn into_route(self) -> Option<Route> {
        match self {
            Self::Solved(route) | Self::Partial(route) => Some(route),
            Self::NoRoute | Self::Stopped => None,
        }
    }
}
