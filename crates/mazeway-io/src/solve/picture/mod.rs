//! What a query needs where the maze is a picture: ends that are pointed at, and a second look at the answer.

mod no_way;
mod pointing;
mod verify;

use mazeway::{Grid, Options, Outcome, Searcher};

use super::{Place, Query, Solution};
use crate::maze::Picture;
use crate::{Error, Maze, Offer};

const WOVEN: &str =
    "the floor is in many parts, as it is where passages cross over each other; such mazes aren't solved";

/// Why an answer can't be relied on.
struct Doubt {
    cause: String,
    /// Whether the answer is likelier right than wrong.
    is_slight: bool,
}

impl Maze {
    /// Gives `solution` back, unless the picture casts doubt on it.
    /// `grid` is the one that was searched.
    pub(super) fn checked(
        &self,
        picture: &Picture,
        grid: &Grid,
        query: &Query,
        mut solution: Solution,
    ) -> Result<Solution, Error> {
        let Some(survey) = &picture.survey else { return Ok(solution) };
        let goals = query.goals.iter().zip(&solution.goals).map(|ends| ("goal", ends));
        let ends = query.start.iter().map(|start| ("start", (start, &solution.start))).chain(goals);
        let moved = ends.filter(|(_, (given, used))| matches!(given, Place::Cell(cell) if cell != *used));
        solution.remarks = moved
            .map(|(role, (given, used))| format!("moved the {role} from {given} to the floor at {used}"))
            .collect();
        let are_ends_given = query.start.is_some() && !query.goals.is_empty();
        // Too wide a unit, a blocker or a stop explains the lack of a way only if there is one without them.
        let is_shut_by_query = || -> Result<bool, Error> {
            let is_hampered = !self.rules(&query.movement)?.is_for_a_point()
                || !query.blocked.cells.is_empty()
                || self.has_stops(query);
            let plain = Options { diagonal: query.movement.options.diagonal, ..Options::default() };
            Ok(is_hampered && Searcher::new().search(grid, solution.start, &solution.goals, &plain)?.route().is_some())
        };
        let doubt = match &solution.outcome {
            Outcome::Solved(route) => verify::doubt(self, picture, survey, route, are_ends_given)?,
            Outcome::NoRoute if !is_shut_by_query()? => {
                no_way::doubt(self, picture, survey, &solution, are_ends_given)?
            }
            _ => None,
        };
        let Some(Doubt { cause, is_slight }) = doubt else { return Ok(solution) };
        if no_way::looks_woven(self.grid.floor(), survey)? {
            return Err(Error::ambiguous(WOVEN).fix("explain", "FILE.png"));
        }
        if query.best_guess {
            solution.remarks.push(format!("unsure: {cause}"));
            return Ok(solution);
        }
        let are_tried = |start, goal| [(start, goal), (goal, start)].contains(&(solution.start, solution.goal()));
        let other_ends =
            self.ends.guesses.iter().filter(|guess| !are_ends_given && !are_tried(guess.start, guess.goal));
        let anyway = is_slight.then(|| Offer::new("an unsure answer will do").with("best_guess", ""));
        let look = Offer::new("you want to see how it was read").with("explain", "FILE.png");
        let offers: Vec<_> = anyway.into_iter().chain(other_ends.map(|guess| guess.offer())).collect();
        Err(Error::ambiguous(cause).offering(if offers.is_empty() { vec![look] } else { offers }))
    }
}
