//! What the user may have meant, where a query has no answer.

use mazeway::{Bitmap, Cell, Diagonal, Options, Outcome, Searcher};

use super::{Place, Query, Solution};
use crate::{Error, ErrorKind, Maze, Offer, Unit};

impl Maze {
    /// Adds a remark to a `solution` that found no way, if steps between the corners of walls would give one.
    pub(super) fn with_diagonal_hint(
        &self,
        mut solution: Solution,
        query: &Query,
        searcher: &mut Searcher,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Solution, Error> {
        let options = self.rules(&query.movement)?;
        let may_squeeze = options.diagonal != Diagonal::Always
            && options.is_for_a_point()
            && !options.any_angle
            && self.grid.rules().is_none()
            && !self.has_stops(query)
            && self.has_block_walls();
        if matches!(solution.outcome, Outcome::NoRoute) && may_squeeze && has_touching_corners(self.grid.floor()) {
            let options = Options { diagonal: Diagonal::Always, ..options };
            let (blocked, Solution { start, goals, .. }) = (self.grid_blockers(&query.blocked)?, &solution);
            let outcome = searcher.search_around(&self.grid, &blocked, *start, goals, &options, interrupted);
            match outcome {
                Ok(Outcome::Solved(_)) => solution.remarks.push("with diagonal steps (`always`) there is a way".into()),
                Err(mazeway::Error::Interrupted) => return Err(mazeway::Error::Interrupted.into()),
                _ => {}
            }
        }
        Ok(solution)
    }

    /// A diagonal step through a drawn line is no way.
    fn has_block_walls(&self) -> bool {
        #[cfg(feature = "pictures")]
        if let Some(survey) = self.picture().and_then(|picture| picture.survey.as_ref()) {
            return !survey.widths.has_thin_walls();
        }
        self.unit != Unit::Room
    }

    /// Offers the ends with x first, as picture editors and games give them, if that puts them all on the floor.
    pub(super) fn with_swap_hint(&self, error: Error, query: &Query) -> Error {
        let ends = query.start.iter().map(|end| ("start", end)).chain(query.goals.iter().map(|end| ("goal", end)));
        let swapped = |(role, end): (_, &Place)| match *end {
            Place::Cell(Cell { row, col }) => Some((role, Cell::new(col, row))),
            _ => None,
        };
        let is_floor = |&(role, cell): &(_, Cell)| {
            self.cell_at(role, cell.into()).is_ok_and(|cell| !self.grid.is_wall(self.unit.to_grid(cell)))
        };
        let ends: Option<Vec<_>> = ends.map(|end| swapped(end).filter(is_floor)).collect();
        let is_sound = |&end| self.grid_cell("cell", end).is_ok_and(|cell| !self.grid.is_wall(cell));
        let is_misplaced = matches!(error.kind(), ErrorKind::OffGrid | ErrorKind::BadEnd)
            && !query.start.iter().chain(&query.goals).all(is_sound);
        let Some(ends) = ends.filter(|_| is_misplaced) else { return error };
        let offer = Offer::new("you gave x,y and not row,col");
        let offer = ends.into_iter().fold(offer, |offer, (role, cell)| offer.with(role, cell));
        let complete = error.offers().into_iter().filter(Offer::is_complete);
        error.offering(complete.take(Error::MAX_OFFERS - 1).chain([offer]))
    }
}

/// Whether two cells of floor meet anywhere at a corner between two walls.
fn has_touching_corners(floor: &Bitmap) -> bool {
    let next = |words: &[u64], at: usize| words[at] >> 1 | words.get(at + 1).map_or(0, |word| word << (u64::BITS - 1));
    (1..floor.rows()).map(|row| (floor.row(row - 1), floor.row(row))).any(|(above, below)| {
        (0..above.len())
            .any(|at| (above[at] ^ below[at]) & (above[at] ^ next(above, at)) & (below[at] ^ next(below, at)) != 0)
    })
}
