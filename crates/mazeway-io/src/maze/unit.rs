//! The user's cells, and how they map to the grid's.

use std::iter::once;

use mazeway::internal::{OutOfMemory, collected};
use mazeway::{Bitmap, Cell, Outcome, Route};

/// What the user counts as one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// A character, an entry or a pixel: one cell of the grid.
    Cell,
    /// A room between thin walls: room `r,c` is cell `2r+1,2c+1` of the grid, whose outer wall is closed.
    Room,
}

impl Unit {
    /// The grid's cell for one of the user's.
    pub fn to_grid(self, cell: Cell) -> Cell {
        match self {
            Self::Cell => cell,
            Self::Room => Cell::new(cell.row.saturating_mul(2) | 1, cell.col.saturating_mul(2) | 1),
        }
    }

    /// The user's cell for one of the grid's.
    pub fn to_user(self, cell: Cell) -> Cell {
        match self {
            Self::Cell => cell,
            Self::Room => Cell::new(cell.row / 2, cell.col / 2),
        }
    }

    pub(crate) fn all_to_grid(self, cells: &[Cell]) -> Result<Vec<Cell>, OutOfMemory> {
        collected(cells.iter().map(|&cell| self.to_grid(cell)))
    }

    /// The grid's steps in one of the user's.
    pub fn pitch(self) -> usize {
        if self == Self::Room { 2 } else { 1 }
    }

    /// Whether a cell of the grid is one of the user's, and not a door or a post.
    #[inline]
    pub(crate) fn counts(self, cell: Cell) -> bool {
        self == Self::Cell || (cell.row % 2 == 1) & (cell.col % 2 == 1)
    }

    /// The cells of the grid that a route in the user's cells passes, the doors between rooms included.
    pub fn cells_on_grid(self, route: &Route) -> impl Iterator<Item = Cell> {
        let runs = route.corners().skip(1).zip(route.runs()).flat_map(move |(end, run)| {
            let (end, back) = (self.to_grid(end), run.direction().opposite());
            (0..(run.steps() * self.pitch()).max(1)).rev().map(move |short| end.steps(back, short))
        });
        once(self.to_grid(route.start())).chain(runs)
    }

    /// What a search of the grid found, in the user's cells.
    pub fn outcome_to_user(self, outcome: Outcome) -> Outcome {
        match (self, outcome) {
            (Self::Room, Outcome::Solved(route)) => Outcome::Solved(route.coarsened(2)),
            (Self::Room, Outcome::Partial(route)) => Outcome::Partial(route.coarsened(2)),
            (_, outcome) => outcome,
        }
    }

    pub(crate) fn cells_to_user(self, cells: Bitmap) -> Result<Bitmap, mazeway::Error> {
        if self == Self::Cell {
            return Ok(cells);
        }
        let mut rooms = Bitmap::new(cells.rows() / 2, cells.cols() / 2)?;
        cells.cells().filter(|&cell| self.counts(cell)).for_each(|cell| rooms.set(self.to_user(cell), true));
        Ok(rooms)
    }
}
