//! Listing every route.

use mazeway::Outcome;
use mazeway::settings::Settings;
use mazeway::walk::AllRoutes;

use super::{Query, Solution};
use crate::{Error, Maze, Unit};

impl Maze {
    /// Every four-way route that visits no cell twice, in backtracking order.
    pub fn routes(&self, query: &Query) -> Result<Routes<'_>, Error> {
        query.allow_only(&["start", "goal", "algorithm", "order"], "listing every route")?;
        let (start, goals) = self.agreed_ends(query.start, &query.goals)?;
        let (from, to) = (self.unit.to_grid(start), self.unit.all_to_grid(&goals)?);
        let routes = AllRoutes::new(&self.grid, from, &to, query.order.unwrap_or_default())?;
        Ok(Routes {
            routes,
            unit: self.unit,
            none: Solution { frame: self.frame, ..Solution::new(start, goals, Outcome::NoRoute) },
        })
    }
}

/// The stream of [`Maze::routes`].
pub struct Routes<'a> {
    routes: AllRoutes<'a>,
    unit: Unit,
    none: Solution,
}

impl Routes<'_> {
    /// Like `next`, with a check as in [`Searcher::search_until`](mazeway::Searcher::search_until).
    pub fn next_until(&mut self, interrupted: &mut dyn FnMut() -> bool) -> Result<Option<Solution>, Error> {
        let outcome =
            self.routes.next_until(interrupted)?.map(|route| self.unit.outcome_to_user(Outcome::Solved(route)));
        Ok(outcome.map(|outcome| Solution { outcome, ..self.none.clone() }))
    }

    /// What to report if the stream is empty.
    pub fn no_route(&self) -> &Solution {
        &self.none
    }
}

impl Iterator for Routes<'_> {
    type Item = Result<Solution, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_until(&mut || false).transpose()
    }
}
