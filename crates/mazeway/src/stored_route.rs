//! A route as it is stored.

use crate::route::Course;
use crate::trail::{Move, Trail};
use crate::{Cell, MAX_SIDE, Route};

/// What [`Route::through`] needs besides the corners and the cost, for a route under rules or with stops.
#[doc(hidden)]
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct StoredCourse {
    /// Which of the corners are reached by a leap, in order.
    pub leaps: Vec<usize>,
    /// See [`Route::stops`].
    pub stops: Vec<Cell>,
    /// See [`Route::length`].
    pub length: f64,
    /// See [`Route::is_exact`].
    pub exact: bool,
}

impl StoredCourse {
    /// `None` for a plain route.
    pub fn of(route: &Route) -> Option<Self> {
        let leaps = (1..).zip(route.runs()).filter_map(|(corner, run)| run.is_leap().then_some(corner));
        let Course { stops, length, is_unproven, .. } = route.course()?;
        Some(Self { leaps: leaps.collect(), stops: stops.clone(), length: *length, exact: !is_unproven })
    }

    /// The route, unless no search could have given it.
    pub fn restore(self, corners: &[Cell], cost: f64) -> Option<Route> {
        let (mut trail, mut from) = (Trail::new(*corners.first()?), 0);
        for end in self.leaps.into_iter().chain([corners.len()]) {
            let stretch = Route::through(corners.get(from..end)?.iter().copied(), cost)?;
            if std::mem::replace(&mut from, end) > 0 {
                trail.push(Move { to: stretch.start(), direction: None, cost: 0.0, length: 0.0 }).ok()?;
            }
            trail.follow(&stretch).ok()?;
        }
        let is_sound = self.length >= 0.0 && self.stops.iter().all(|stop| stop.row.max(stop.col) < MAX_SIDE);
        trail.course = Course { stops: self.stops, length: self.length, is_unproven: !self.exact, ..trail.course };
        is_sound.then(|| trail.finish().with_cost(cost))
    }
}

#[cfg(feature = "serde")]
mod serialized {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use super::StoredCourse;
    use crate::Cell;

    #[derive(Serialize, Deserialize)]
    struct Route {
        corners: Vec<Cell>,
        cost: f64,
        /// Only at any angle.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        points: Option<Vec<[f64; 2]>>,
        /// Only under rules, or with stops.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        course: Option<StoredCourse>,
    }

    impl Serialize for crate::Route {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let points = self.is_any_angle().then(|| self.points().collect());
            Route { corners: self.corners().collect(), cost: self.cost(), points, course: StoredCourse::of(self) }
                .serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for crate::Route {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Route { corners, cost, points, course } = Route::deserialize(deserializer)?;
            let route = match course {
                Some(course) => course.restore(&corners, cost),
                None => Self::through(corners, cost),
            };
            let route = if let Some(points) = points { route.and_then(|route| route.along(&points)) } else { route };
            route.ok_or_else(|| de::Error::custom("these corners and this cost make no route"))
        }
    }
}
