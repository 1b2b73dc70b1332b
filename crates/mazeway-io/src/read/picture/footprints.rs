//! What two markers tell about the tone of the floor that they lie on.

use std::cmp::min_by_key;

use mazeway::{Bitmap, Cell, Direction};

use super::markers::Marker;
use crate::maze::bits::{Mask, Rect};
use crate::maze::widths::Widths;

/// A lattice is followed for so many half rooms in each direction, and must show in at least so many places.
const STEPS: isize = 5;
const MIN_PLACES: usize = 12;

/// Whether the floor is the `dark` part of the picture, if the `markers` show that.
pub(super) fn is_floor_dark(dark: Bitmap, markers: &[Marker; 2]) -> Option<bool> {
    let light = dark.clone().inverted();
    // Either tone may be the page as well.
    let maze = min_by_key(dark.bounds()?, light.bounds()?, Rect::breadth);
    let is_floor = |tone: &Bitmap| {
        let Widths { narrow: gap, wall: width, .. } = Widths::measure(tone, &maze);
        let is_on_floor =
            |marker| is_in_room(marker, tone, gap + width, &maze, markers) || ends_line(marker, tone, width, gap);
        markers.iter().all(is_on_floor)
    };
    let [is_dark, is_light] = [&dark, &light].map(is_floor);
    (is_dark != is_light).then_some(is_dark)
}

/// Rooms recur at every second step across and down, with posts diagonally between them. Around a doorway in a wall,
/// those places are other doorways and walls, which follow no pattern.
fn is_in_room(marker: &Marker, floor: &Bitmap, pitch: usize, maze: &Rect, all: &[Marker]) -> bool {
    let (centre, step) = (marker.bounds.centre(), |steps: isize| steps * pitch as isize / 2);
    let steps = (-STEPS..=STEPS).flat_map(|down| (-STEPS..=STEPS).map(move |right| (down, right)));
    let places = steps.filter(|(down, right)| (down + right) % 2 == 0).map(|(down, right)| {
        let (row, col) = (centre.row.wrapping_add_signed(step(down)), centre.col.wrapping_add_signed(step(right)));
        (Cell::new(row, col), down % 2 == 0)
    });
    let shows_maze = |&(cell, _): &(Cell, bool)| maze.contains(cell) && !all.iter().any(|it| it.bounds.contains(cell));
    let places: Vec<_> = places.filter(shows_maze).collect();
    places.len() >= MIN_PLACES && places.iter().all(|&(cell, is_room)| floor.get(cell) == is_room)
}

/// Whether one of the thin `lines` runs into a marker of its own `width`, as a path does and a wall doesn't.
fn ends_line(Marker { bounds, .. }: &Marker, lines: &Bitmap, width: usize, gap: usize) -> bool {
    let (centre, half) = (bounds.centre(), bounds.extent() / 2);
    let is_line = |cell| lines.contains(cell) && lines.get(cell);
    let leads_off = |way| (half + 2..half + gap).all(|steps| is_line(centre.steps(way, steps)));
    gap >= 3 * width && 2 * bounds.extent() <= 3 * width && Direction::STRAIGHT.into_iter().any(leads_off)
}
