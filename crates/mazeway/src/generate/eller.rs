//! Eller's algorithm, which knows only which rooms of the current row are already joined.

use super::field::{DOWN, RIGHT};
use super::{Dice, Doors, Halt};
use crate::memory::{collected, copied};

// Two bits of one random word decide each room.
const WALL_ON_RIGHT: u64 = 1;
const DOOR_BELOW: u64 = 2;

pub(super) fn carve(rows: usize, cols: usize, mut dice: Dice) -> Result<Doors, Halt> {
    // Joined rooms form a ring, from left to right and round again. Passages can't cross, so neither can rings, and a
    // room is joined to its right neighbour exactly when that is next in its ring.
    let mut next = collected(0..cols as u32)?;
    let mut previous = copied(&next)?;
    Ok(Box::new(move |row, doors| {
        let last_row = row + 1 == rows;
        for (col, doors) in doors.iter_mut().enumerate() {
            let (coins, here, right) = (dice.bits(), col as u32, col + 1);
            *doors = 0;
            if right < cols && next[col] != here + 1 && (last_row || coins & WALL_ON_RIGHT == 0) {
                let (after, before) = (next[col], previous[right]);
                (next[before as usize], previous[after as usize]) = (after, before);
                (next[col], previous[right]) = (here + 1, here);
                *doors = RIGHT;
            }
            // The last room of a ring must carry it on. Below any other, a wall starts a ring of one.
            if next[col] != here && coins & DOOR_BELOW == 0 {
                let (after, before) = (next[col], previous[col]);
                (next[before as usize], previous[after as usize]) = (after, before);
                (next[col], previous[col]) = (here, here);
            } else if !last_row {
                *doors |= DOWN;
            }
        }
    }))
}
