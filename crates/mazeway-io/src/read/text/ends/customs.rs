//! Where the ends usually are in a maze that doesn't show them.

use mazeway::{Bitmap, Cell, Direction};

use super::{Clue, Clues};
use crate::maze::bits::Mask;
use crate::read::text::score::Evidence::{Custom, Guess, Hint, Opening};
use crate::read::text::usual::Role;

/// The sides of a contest's micromouse mazes.
pub const MOUSE_SIDES: [usize; 2] = [16, 32];

impl Clues {
    /// Comes last. The corners are the ends of a grid that `is_bare` if the file points nowhere else.
    pub fn add_corners_of(&mut self, floor: &Bitmap, is_bare: bool) {
        let corners = [Cell::default(), Cell::new(floor.rows() - 1, floor.cols() - 1)];
        let is_gap =
            |clue: &Clue| clue.symbol.is_none() && clue.role.is_none() && matches!(clue.evidence, Opening | Hint);
        let points_elsewhere =
            self.has_other_numbers || self.all.iter().any(|clue| !is_gap(clue) && !corners.contains(&clue.cells[0]));
        let is_custom = is_bare && !points_elsewhere && corners.iter().all(|&corner| floor.get(corner));
        let cells = corners.into_iter().filter_map(|corner| floor.nearest(corner, floor.rows() + floor.cols()));
        for (cell, _) in cells {
            let name = if corners.contains(&cell) { "the corner" } else { "near the corner" };
            self.all.push(Clue::new(vec![cell], None, if is_custom { Custom } else { Guess }, name));
        }
    }

    /// Comes last, for a maze of rooms, whose `floor` has posts and doors too.
    pub fn add_customs_of_rooms(&mut self, floor: &Bitmap, is_micromouse: bool) {
        let (rows, cols) = (floor.rows() / 2, floor.cols() / 2);
        let has_open_centre = || Direction::STRAIGHT.iter().all(|&way| floor.get(Cell::new(rows, cols).step(way)));
        let starts_northward = || !floor.get(Cell::new(2 * rows - 1, 2));
        let is_contest_maze = rows == cols && MOUSE_SIDES.contains(&rows) && has_open_centre() && starts_northward();
        if (is_micromouse || is_contest_maze) && self.openings.iter().all(Vec::is_empty) {
            let middle = |side: usize| (side - 1) / 2..=side / 2;
            let centre = middle(rows).flat_map(|row| middle(cols).map(move |col| Cell::new(row, col))).collect();
            self.all.push(Clue::new(vec![Cell::new(rows - 1, 0)], Some(Role::Start), Custom, "a micromouse's corner"));
            self.all.push(Clue::new(centre, Some(Role::Goal), Custom, "the centre"));
        }
        let corners = [Cell::default(), Cell::new(rows - 1, cols - 1)];
        self.all.extend(corners.map(|cell| Clue::new(vec![cell], None, Guess, "the corner")));
    }
}
