//! Flooding one tile with the moves that lead toward the start.

use super::tiles::{LEFT_EDGE, RIGHT_EDGE, SIDE, Tile};
use crate::Cell;
use crate::bits::low_bits;

/// The start, and the moves within a tile that lead toward it.
pub(super) struct Aim {
    pub place: Tile,
    pub bit: u64,
    /// The cells that may be entered going up and going down, in a tile above, level with and below the start's.
    vertical: [[u64; 2]; 3],
    /// The same going left and going right, in a tile to the left, in line and to the right.
    horizontal: [[u64; 2]; 3],
}

impl Aim {
    pub fn at(start: Cell) -> Self {
        let ((place, bit), row, col) = (Tile::of(start), start.row % SIDE, start.col % SIDE);
        let vertical = [[0, u64::MAX], [!low_bits(SIDE * row), low_bits(SIDE * row + SIDE)], [u64::MAX, 0]];
        let in_line = [!(low_bits(col) * LEFT_EDGE) & !RIGHT_EDGE, (low_bits(col + 1) * LEFT_EDGE) & !LEFT_EDGE];
        Self { place, bit, vertical, horizontal: [[0, !LEFT_EDGE], in_line, [!RIGHT_EDGE, 0]] }
    }

    /// The `open` cells of a tile that `seeds` reach without a move away from the start.
    #[inline]
    pub fn flood(&self, place: Tile, seeds: u64, open: u64) -> u64 {
        let [up, down] = self.vertical[(place.row.cmp(&self.place.row) as i8 + 1) as usize].map(|cells| cells & open);
        let [left, right] =
            self.horizontal[(place.col.cmp(&self.place.col) as i8 + 1) as usize].map(|cells| cells & open);
        let grow =
            |cells: u64| cells | cells >> SIDE & up | cells << SIDE & down | cells >> 1 & left | cells << 1 & right;
        let mut reached = seeds & open;
        loop {
            // A few spare steps cost less than guessing wrongly when the loop ends.
            let before = grow(grow(reached));
            reached = grow(before);
            if reached == before {
                return reached;
            }
        }
    }
}
