//! Telling when the search can go straight to its end, which is no jump point.

use super::scan::{LONGEST_DIAGONAL, Scanner};
use crate::Cell;
use crate::octile::legs;

/// The cell that the search heads for, and how far the floor reaches from it in straight lines.
pub(super) struct Target {
    cell: Cell,
    /// What is known of the free steps in each straight direction.
    at_least: [usize; 4],
    at_most: [usize; 4],
}

impl Target {
    pub fn new(cell: Cell) -> Self {
        Self { cell, at_least: [0; 4], at_most: [usize::MAX; 4] }
    }

    /// Whether one sweep from `cell` could cross the target's row or column where they are free.
    #[inline(always)]
    pub fn is_near_line(&self, cell: Cell) -> bool {
        let [(line, straight), (_, diagonal)] = legs(self.cell, cell);
        (diagonal <= LONGEST_DIAGONAL) & (straight <= self.at_most[line as usize % 4])
    }

    /// Whether diagonal steps and then straight ones lead from `cell` to the target.
    #[inline(never)]
    pub fn is_in_line(&mut self, cell: Cell, scanner: &Scanner) -> bool {
        let [(line, straight), (slant, diagonal)] = legs(self.cell, cell);
        let at = line as usize % 4;
        // A search may begin on a wall, which then stands at the end of the line and not in it.
        let straight = straight - usize::from(diagonal == 0 && !scanner.floor.get(cell));
        // Looking twice as far as needed keeps the scans of one search linear.
        if straight > self.at_least[at] {
            self.at_least[at] = scanner.free_steps(self.cell, line, 2 * straight);
            if self.at_least[at] < 2 * straight {
                self.at_most[at] = self.at_least[at];
            }
        }
        straight <= self.at_least[at] && scanner.allows_diagonal(cell, slant.opposite(), diagonal)
    }
}
