//! Wilson's algorithm, run on the walls rather than the passages.
//!
//! The walls of a perfect maze are a tree that joins every post to the outer wall, and each such tree is one maze, so
//! a uniform tree of walls is a uniform maze. A walk meets the outer wall far sooner than it would a single room: on
//! a long thin maze the time is linear, not quadratic.

use super::field::{BORDER, DOWN, Field, LEFT, RIGHT, UP, turned};
use super::{Dice, Doors, Halt, Meter};

/// The post is joined to the outer wall, as the border is.
const JOINED: u8 = BORDER;

pub(super) fn carve(rows: usize, cols: usize, mut dice: Dice, meter: &mut Meter) -> Result<Doors, Halt> {
    // The inner posts: each is the bottom right corner of the room with its row and column.
    let mut posts = Field::new(rows - 1, cols - 1)?;
    let steps = posts.steps();
    for first in 0..posts.bytes.len() {
        // Each post keeps only the side by which the walk last left it, which erases the loops.
        let mut at = first;
        while posts.bytes[at] & JOINED == 0 {
            meter.spend(1)?;
            let side = dice.below(steps.len());
            posts.bytes[at] = 1 << side;
            at = at.wrapping_add(steps[side]);
        }
        at = first;
        while posts.bytes[at] & JOINED == 0 {
            posts.bytes[at] |= JOINED;
            at = at.wrapping_add(steps[posts.bytes[at].trailing_zeros() as usize % steps.len()]);
        }
    }
    Ok(Box::new(move |row, doors| {
        let corner = posts.index(row, 0);
        let [here, above, left] = [0, posts.width, 1].map(|back| &posts.bytes[corner - back..]);
        let inner = if row + 1 < rows { RIGHT | DOWN } else { RIGHT };
        for (((doors, &post), &above), &left) in doors.iter_mut().zip(here).zip(above).zip(left) {
            // A wall may be noted at either of the posts that it joins.
            let on_right = turned(post, UP, RIGHT) | turned(above, DOWN, RIGHT);
            let below = turned(post, LEFT, DOWN) | turned(left, RIGHT, DOWN);
            *doors = inner & !(on_right | below);
        }
        doors[cols - 1] &= !RIGHT;
    }))
}
