//! Solving a maze in the user's own cells.

mod agreement;
mod blockers;
mod distances;
mod ends;
mod hints;
mod metres;
mod movement;
#[cfg(feature = "pictures")]
mod picture;
mod place;
mod query;
mod routes;
mod solution;
mod stops;

use mazeway::internal::copied;
use mazeway::settings::Settings;
use mazeway::walk::Backtracker;
use mazeway::{Bitmap, Cell, Grid, Outcome, Searcher, Trip};

use crate::{Error, ErrorKind, Maze};
pub use blockers::Blockers;
pub use distances::{Distances, Reach};
pub use movement::Movement;
pub use place::{Place, Region};
pub use query::{Algorithm, Query};
pub use routes::Routes;
pub use solution::Solution;
pub use stops::{Errands, Stops};

/// Steps of backtracking between two calls of the caller's check.
const POLL_EVERY: u64 = 1 << 18;

impl Maze {
    /// Answers `query`.
    pub fn solve(&self, query: &Query) -> Result<Solution, Error> {
        self.solve_until(query, &mut Searcher::new(), &mut || false)
    }

    /// Like [`solve`](Self::solve), with a searcher to reuse and a check as in [`Searcher::search_until`].
    pub fn solve_until(
        &self,
        query: &Query,
        searcher: &mut Searcher,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Solution, Error> {
        match self.agreed(|reading| reading.answer(query, searcher, interrupted)) {
            Err(doubt) if query.best_guess && doubt.kind() == ErrorKind::Ambiguous => {
                let guess = self
                    .ends
                    .guesses
                    .first()
                    .filter(|_| self.ends(query.start, &query.goals, self.has_stops(query)).is_err());
                let start = query.start.or(guess.map(|guess| guess.start.into()));
                let goals = guess.filter(|_| query.goals.is_empty()).map(|guess| vec![guess.goal.into()]);
                let query = Query { start, goals: goals.unwrap_or_else(|| query.goals.clone()), ..query.clone() };
                let mut solution = self.answer(&query, searcher, interrupted)?;
                solution.remarks.push(format!("unsure: {doubt}"));
                Ok(solution)
            }
            Err(error) => Err(self.with_swap_hint(self.with_metres_hint(error), query)),
            Ok(solution) => self.with_diagonal_hint(solution, query, searcher, interrupted),
        }
    }

    /// The ends of a search that is played or listed, once the rival readings have been heard.
    pub(crate) fn agreed_ends(&self, start: Option<Place>, goals: &[Place]) -> Result<(Cell, Vec<Cell>), Error> {
        self.check_no_stops("a search that is played or listed step by step")?;
        if self.rivals.others.is_empty() && !self.is_picture() {
            return self.ends(start, goals, false);
        }
        let Solution { start, goals, .. } = self.solve(&Query { start, goals: copied(goals)?, ..Query::default() })?;
        // Such a search has only the grid as it was read, without the margin of a picture.
        let on_grid = |role, cell| self.grid_cell(role, self.grid.position(cell)).map(|cell| self.unit.to_user(cell));
        Ok((on_grid("start", start)?, goals.into_iter().map(|goal| on_grid("goal", goal)).collect::<Result<_, _>>()?))
    }

    fn has_stops(&self, query: &Query) -> bool {
        !(query.stops.via.is_empty() && query.stops.visit.is_empty() && self.stops.is_empty())
    }

    /// What this reading alone says.
    fn answer(
        &self,
        query: &Query,
        searcher: &mut Searcher,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Solution, Error> {
        let (start, goals) = self.ends(query.start, &query.goals, self.has_stops(query))?;
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture() {
            let (mut start, mut goals) = (start, goals);
            let grid = self.with_margin(picture, &mut start, &mut goals)?;
            let rules = || self.grid.rules().cloned().unwrap_or_default();
            let grid = grid.map(|grid| grid.with_stored_rules(rules())).transpose()?;
            let grid = grid.as_ref().unwrap_or(&self.grid);
            let solution = self.search(grid, start, goals, query, searcher, interrupted)?;
            return self.checked(picture, grid, query, solution);
        }
        self.search(&self.grid, start, goals, query, searcher, interrupted)
    }

    fn search(
        &self,
        grid: &Grid,
        start: Cell,
        goals: Vec<Cell>,
        query: &Query,
        searcher: &mut Searcher,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Solution, Error> {
        let (from, to) = (self.unit.to_grid(start), self.unit.all_to_grid(&goals)?);
        let (errands, mut is_shaped) = (self.errands(&query.stops, &query.blocked)?, false);
        let trip = Trip { start: from, goals: &to, ..errands.trip() };
        let (outcome, dead_ends) = match query.algorithm {
            Algorithm::Backtrack => self.backtrack(grid, trip, query, searcher, interrupted)?,
            Algorithm::Shortest if query.order.is_some() || query.dead_ends => {
                let cause = "only backtracking has an order and dead ends";
                return Err(Error::bad_option(cause).fix("algorithm", "backtrack"));
            }
            Algorithm::Shortest => {
                let options = self.rules(&query.movement)?;
                is_shaped = options.is_shaped();
                (searcher.travel(grid, trip, &options, interrupted)?, None)
            }
        };
        let mut solution = Solution { dead_ends, is_shaped, ..self.solution(start, goals, outcome) };
        if solution.goals.is_empty() {
            let last = trip.visit.iter().chain(trip.via).last().map(|&stop| self.unit.to_user(stop));
            solution.goals.extend(solution.outcome.route().map(mazeway::Route::goal).or(last));
            solution.is_open_ended = true;
        }
        Ok(solution)
    }

    /// The solution for ends in the user's cells, and what a search of the grid found.
    #[doc(hidden)]
    #[inline]
    pub fn solution(&self, start: Cell, goals: Vec<Cell>, outcome: Outcome) -> Solution {
        let solution = Solution::new(start, goals, self.unit.outcome_to_user(outcome));
        Solution { frame: self.frame, floor_rows: self.grid.floor_rows(), ..solution }
    }

    fn backtrack(
        &self,
        grid: &Grid,
        trip: Trip,
        query: &Query,
        searcher: &mut Searcher,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<(Outcome, Option<Bitmap>), Error> {
        query.movement.allow_only(&["budget"], "backtracking")?;
        query.blocked.allow_only(&[], "backtracking")?;
        let (order, budget) = (query.order.unwrap_or_default(), query.movement.options.budget);
        if trip.has_stops() || grid.rules().is_some() {
            let (outcome, dead_ends) = searcher.backtrack(grid, trip, order, budget, interrupted)?;
            return Ok((outcome, query.dead_ends.then(|| self.unit.cells_to_user(dead_ends)).transpose()?));
        }
        let mut search = Backtracker::new(grid, trip.start, trip.goals, order)?;
        for (step, _) in (1..=budget.unwrap_or(u64::MAX)).zip(&mut search) {
            if step % POLL_EVERY == 0 && interrupted() {
                return Err(mazeway::Error::Interrupted.into());
            }
        }
        let dead_ends = query.dead_ends.then(|| self.unit.cells_to_user(search.dead_ends()?)).transpose()?;
        Ok((search.try_outcome()?, dead_ends))
    }
}
