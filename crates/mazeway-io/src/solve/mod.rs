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

use mazeway::internal::copied;
use mazeway::settings::Settings;
use mazeway::walk::Backtracker;
use mazeway::{Bitmap, Cell, Grid, Outcome, Searcher};

use crate::{Error, ErrorKind, Maze};
pub use blockers::Blockers;
pub use distances::{Distances, Reach};
pub use movement::Movement;
pub use place::{Place, Region};
pub use query::{Algorithm, Query};
pub use routes::Routes;
pub use solution::Solution;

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
                let guess = self.ends.guesses.first().filter(|_| self.ends(query.start, &query.goals).is_err());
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
        if self.rivals.others.is_empty() && !self.is_picture() {
            return self.ends(start, goals);
        }
        let Solution { start, goals, .. } = self.solve(&Query { start, goals: copied(goals)?, ..Query::default() })?;
        // Such a search has only the grid as it was read, without the margin of a picture.
        let on_grid = |role, cell| self.grid_cell(role, cell).map(|cell| self.unit.to_user(cell));
        Ok((on_grid("start", start)?, goals.into_iter().map(|goal| on_grid("goal", goal)).collect::<Result<_, _>>()?))
    }

    /// What this reading alone says.
    fn answer(
        &self,
        query: &Query,
        searcher: &mut Searcher,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Solution, Error> {
        let (start, goals) = self.ends(query.start, &query.goals)?;
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture() {
            let (mut start, mut goals) = (start, goals);
            let grid = self.with_margin(picture, &mut start, &mut goals)?;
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
        let mut is_shaped = false;
        let (outcome, dead_ends) = match query.algorithm {
            Algorithm::Backtrack => self.backtrack(grid, from, &to, query, interrupted)?,
            Algorithm::Shortest if query.order.is_some() || query.dead_ends => {
                let cause = "only backtracking has an order and dead ends";
                return Err(Error::bad_option(cause).fix("algorithm", "backtrack"));
            }
            Algorithm::Shortest => {
                let (blocked, options) = (self.grid_blockers(&query.blocked)?, self.rules(&query.movement)?);
                is_shaped = options.is_shaped();
                (searcher.search_around(grid, &blocked, from, &to, &options, interrupted)?, None)
            }
        };
        Ok(Solution {
            dead_ends,
            is_shaped,
            frame: self.frame,
            ..Solution::new(start, goals, self.unit.outcome_to_user(outcome))
        })
    }

    fn backtrack(
        &self,
        grid: &Grid,
        start: Cell,
        goals: &[Cell],
        query: &Query,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<(Outcome, Option<Bitmap>), Error> {
        query.movement.allow_only(&["budget"], "backtracking")?;
        query.blocked.allow_only(&[], "backtracking")?;
        let mut search = Backtracker::new(grid, start, goals, query.order.unwrap_or_default())?;
        for (step, _) in (1..=query.movement.options.budget.unwrap_or(u64::MAX)).zip(&mut search) {
            if step % POLL_EVERY == 0 && interrupted() {
                return Err(mazeway::Error::Interrupted.into());
            }
        }
        let dead_ends = query.dead_ends.then(|| self.unit.cells_to_user(search.dead_ends()?)).transpose()?;
        Ok((search.try_outcome()?, dead_ends))
    }
}
