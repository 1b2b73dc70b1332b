//! Searching without keeping a [`Searcher`].

use super::{DistanceField, Searcher};
use crate::{Cell, Error, Grid, Options, Outcome, Route};

impl Grid {
    /// A cheapest four-way route, or `None` if there is none. For other rules, use a [`Searcher`].
    pub fn solve(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<Route>, Error> {
        let search = |searcher: &mut Searcher| searcher.search(self, start, &[goal.into()], &Options::default());
        self.spare().lend(search).map(Outcome::into_route)
    }

    /// The cost of reaching each cell from the nearest of `sources`; see [`Searcher::distances`].
    pub fn distances(
        &self,
        sources: &[Cell],
        options: &Options,
        max_cost: Option<f64>,
    ) -> Result<DistanceField, Error> {
        self.spare().lend(|searcher: &mut Searcher| searcher.distances(self, sources, options, max_cost))
    }
}
