//! The ends of a query: those that the user gave, else those that the file shows.

use mazeway::Cell;
use mazeway::internal::copied;

use crate::{Error, Maze};

/// On a picture, an end names an opening from within this share of the way to the other one.
const NAMING_SHARE: usize = 16;

impl Maze {
    /// The start and the goals to use, in the user's cells.
    pub(crate) fn ends(&self, start: Option<Cell>, goals: &[Cell]) -> Result<(Cell, Vec<Cell>), Error> {
        let mut given = copied(goals)?;
        given.iter_mut().try_for_each(|goal| self.place("goal", *goal).map(|placed| *goal = placed))?;
        let start = start.map(|cell| self.place("start", cell)).transpose()?;
        let (shown_start, shown_goals) = match (&self.ends.start, self.ends.goals.as_deref()) {
            (Ok(first), Ok([second])) if self.are_named_in_reverse([*first, *second], start, goals) => {
                (Ok(second), Ok(std::slice::from_ref(first)))
            }
            (start, goals) => (start.as_ref(), goals),
        };
        let start = start.map_or(shown_start.copied(), Ok);
        match (start, if given.is_empty() { shown_goals.map(copied) } else { Ok(Ok(given)) }) {
            (Ok(start), Ok(goals)) => Ok((start, goals?)),
            (Err(why), Ok(_)) => Err(self.ends.refusal(why, &["start"])),
            (Ok(_), Err(why)) => Err(self.ends.refusal(why, &["goal"])),
            (Err(why), Err(same)) if why == same => Err(self.ends.refusal(why, &["start", "goal"])),
            (Err(start), Err(goal)) => Err(self.ends.refusal(&format!("{start}; {goal}"), &["start", "goal"])),
        }
    }

    /// Whoever names one of two openings means the other one to be the other end.
    fn are_named_in_reverse(&self, [first, second]: [Cell; 2], start: Option<Cell>, goals: &[Cell]) -> bool {
        let slack = if self.is_picture() { first.manhattan(second) / NAMING_SHARE } else { 0 };
        let names = |cell: &Cell, end: Cell| cell.row.abs_diff(end.row).max(cell.col.abs_diff(end.col)) <= slack;
        self.ends.interchangeable
            && (start.iter().any(|cell| names(cell, second)) || goals.iter().any(|cell| names(cell, first)))
    }

    /// The cell of [`grid`](Self::grid) for an end that the user gave; `role` is `start` or `goal`.
    #[doc(hidden)]
    pub fn grid_cell(&self, role: &'static str, cell: Cell) -> Result<Cell, Error> {
        self.place(role, cell).map(|cell| self.unit.to_grid(cell))
    }

    /// Where an end that the user gave lies. On a picture, one beside an opening moves into it.
    fn place(&self, role: &'static str, cell: Cell) -> Result<Cell, Error> {
        self.inside(role, cell)?;
        #[cfg(feature = "pictures")]
        if let crate::maze::Source::Picture(picture) = &self.source {
            return picture.place(role, cell);
        }
        Ok(cell)
    }
}
