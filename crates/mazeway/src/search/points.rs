//! Numbering the few cells of a grid that a search keeps something for.

use crate::memory::{Grow, OutOfMemory, zeroed_if_short};
use crate::{Bitmap, Cell};

/// The number that no cell has.
pub(super) const NO_POINT: u32 = 0;
/// The side of the squares in which points are looked up.
const SQUARE: usize = 4;

#[derive(Clone, Copy, Default)]
struct Point {
    /// Counted square by square.
    place: u32,
    /// Another point in the same square.
    earlier: u32,
}

/// The points in each square of the grid, as a chain.
#[derive(Default)]
pub(super) struct Points {
    latest: Vec<u32>,
    across: usize,
    all: Vec<Point>,
}

impl Points {
    /// Forgets them all, and makes `room` for so many.
    pub fn reset(&mut self, floor: &Bitmap, room: usize) -> Result<(), OutOfMemory> {
        self.all.drain(..).for_each(|point| self.latest[point.place as usize / SQUARE.pow(2)] = NO_POINT);
        self.across = floor.cols().div_ceil(SQUARE);
        zeroed_if_short(&mut self.latest, floor.rows().div_ceil(SQUARE) * self.across)?;
        self.all.make_room(room)?;
        self.all.try_push(Point::default())
    }

    /// The number of `cell`. One that has none gets the next, from 1.
    #[inline(always)]
    pub fn number(&mut self, cell: Cell) -> Result<u32, OutOfMemory> {
        let square = cell.row / SQUARE * self.across + cell.col / SQUARE;
        let place = ((square * SQUARE + cell.row % SQUARE) * SQUARE + cell.col % SQUARE) as u32;
        let mut point = self.latest[square];
        while point != NO_POINT && self.all[point as usize].place != place {
            point = self.all[point as usize].earlier;
        }
        if point == NO_POINT {
            point = self.all.len() as u32;
            self.all.try_push(Point { place, earlier: self.latest[square] })?;
            self.latest[square] = point;
        }
        Ok(point)
    }
}
