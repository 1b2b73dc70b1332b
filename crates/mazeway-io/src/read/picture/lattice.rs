//! What markers tell about the tone of the rooms that they lie in.

use std::cmp::min_by_key;

use mazeway::{Bitmap, Cell};

use super::markers::Marker;
use crate::maze::bits::{Mask, Rect};
use crate::maze::widths::Widths;

/// Whether all `markers` lie in the rooms of a maze whose floor is `dark`.
///
/// Rooms recur at every second step across and down, with posts diagonally between them. Around a doorway in a dark
/// wall, those places are other doorways and walls, which follow no pattern.
pub(super) fn lie_in_dark_rooms(dark: &Bitmap, markers: &[Marker]) -> bool {
    const STEPS: isize = 5;
    let (Some(darks), Some(lights)) = (dark.bounds(), dark.clone().inverted().bounds()) else { return false };
    // The other tone may be the page as well.
    let maze = min_by_key(darks, lights, Rect::breadth);
    let Widths { narrow, wall, .. } = Widths::measure(dark, &maze);
    let shows_maze =
        |&(cell, _): &(Cell, bool)| maze.contains(cell) && !markers.iter().any(|it| it.bounds.contains(cell));
    markers.iter().all(|marker| {
        let (centre, step) = (marker.bounds.centre(), |steps: isize| steps * (narrow + wall) as isize / 2);
        let steps = (-STEPS..=STEPS).flat_map(|down| (-STEPS..=STEPS).map(move |right| (down, right)));
        let places = steps.filter(|(down, right)| (down + right) % 2 == 0).map(|(down, right)| {
            let (row, col) = (centre.row.wrapping_add_signed(step(down)), centre.col.wrapping_add_signed(step(right)));
            (Cell::new(row, col), down % 2 == 0)
        });
        let places: Vec<_> = places.filter(shows_maze).collect();
        places.len() >= 12 && places.iter().all(|&(cell, is_room)| dark.get(cell) == is_room)
    })
}
