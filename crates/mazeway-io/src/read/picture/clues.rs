//! What markers tell about the walls around them.

use std::cmp::min_by_key;

use mazeway::{Bitmap, Cell};

use super::markers::Marker;
use super::outline::Layout;
use super::widths::Widths;
use crate::maze::bits::{Mask, Rect};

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
    let is_within = |bounds: &Rect, cell: Cell| bounds.rows.contains(&cell.row) && bounds.cols.contains(&cell.col);
    let shows_maze =
        |&(cell, _): &(Cell, bool)| is_within(&maze, cell) && !markers.iter().any(|it| is_within(&it.bounds, cell));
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

/// Whether the walls may be the paths: they are no closed maze, and run into two markers of their own width.
pub(super) fn may_be_paths(layout: &Layout, markers: &[Marker]) -> bool {
    let mut largest: Vec<_> = markers.iter().map(|marker| &marker.bounds).collect();
    largest.sort_by_key(|bounds| std::cmp::Reverse(bounds.breadth()));
    let [first, second, ..] = largest[..] else { return false };
    let Layout { openings, widths: Widths { corridor, narrow, wall }, .. } = layout;
    let is_in_doorway = |marker: &Rect| openings.iter().any(|at| at.manhattan(marker.centre()) <= *corridor);
    let has_two_doors = openings.len() == 2 && *corridor <= 2 * narrow && is_in_doorway(first) && is_in_doorway(second);
    // The light margin may be the outer wall.
    let is_ringed = layout.walled && !layout.bounds.touches_edge(&layout.floor) && holds(layout, markers);
    // Dark walls are the custom, so it takes more to doubt them.
    let is_doubtful = match layout.dark_walls {
        true => !layout.is_sound() && (*narrow >= 3 * wall || is_ringed),
        false => !has_two_doors && (!openings.is_empty() || !layout.walled && *corridor >= 2 * wall),
    };
    is_doubtful
        && 2 * second.breadth() <= 3 * wall
        && second.extent() <= 3 * wall
        && touches_wall(layout, first)
        && touches_wall(layout, second)
}

/// Whether a sealed maze has two marked cells, and so [`is_map`] is worth asking.
pub(super) fn may_be_map(layout: &Layout, markers: &[Marker]) -> bool {
    matches!(markers, [first, second] if first.is_cell && second.is_cell && first.hue != second.hue)
        && layout.outside.is_some()
}

/// Whether the `walls` are obstacles on a map, which has no outer wall: they are dark and their outline is full of
/// gaps, or they are blocks all over the picture and a marked cell lies far outside their outline.
pub(super) fn is_map(layout: &Layout, markers: &[Marker], walls: &Bitmap) -> bool {
    let Layout { outside, openings, widths, .. } = layout;
    let is_outside = |marker: &&Marker| outside.as_ref().is_some_and(|outside| outside.get(marker.bounds.centre()));
    let is_astray = |Marker { bounds, .. }: &Marker| {
        let is_far = |at: &Cell| at.manhattan(bounds.centre()) > widths.narrow + widths.wall;
        widths.wall >= bounds.extent() && openings.iter().all(is_far)
    };
    let strays = markers.iter().filter(is_outside).filter(|marker| is_astray(marker)).count();
    let drawn = walls.bounds().map(|all| markers.iter().fold(all, |all, marker| all.union(&marker.bounds)));
    // With one way in, the outside is no short cut.
    let is_safe =
        drawn == Some(Rect::of(walls)) || openings.len() == 1 && markers.iter().filter(is_outside).count() == 1;
    layout.dark_walls && openings.len() > 4 || strays > 0 && is_safe
}

/// Whether the walls close round two markers, in a margin too wide to be an outer wall itself.
pub(super) fn is_closed_on_page(layout: &Layout, markers: &[Marker]) -> bool {
    let Layout { bounds, floor, widths, .. } = layout;
    let has_margin = !bounds.grown(widths.narrow * 3 / 2, floor).touches_edge(floor);
    layout.walled && layout.openings.is_empty() && markers.len() == 2 && has_margin && holds(layout, markers)
}

fn holds(layout: &Layout, markers: &[Marker]) -> bool {
    markers
        .iter()
        .all(|marker| layout.bounds.union(&marker.bounds) == layout.bounds && layout.floor.get(marker.bounds.centre()))
}

fn touches_wall(Layout { floor, outside, widths, .. }: &Layout, marker: &Rect) -> bool {
    let is_wall = |cell| !floor.get(cell) && !outside.as_ref().is_some_and(|outside| outside.get(cell));
    marker.grown(1 + widths.wall / 6, floor).cells().any(is_wall)
}
