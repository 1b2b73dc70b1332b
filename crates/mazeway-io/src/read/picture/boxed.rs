//! The short cut for a clean, upright, rectangular maze: only its edge is looked at, so it may be huge.

use std::ops::Range;

use mazeway::{Bitmap, Cell, Direction};

use super::frame;
use super::outline::Layout;
use crate::maze::bits::{Mask, Rect};
use crate::maze::widths::Widths;

/// The layout, if the `walls` fill a rectangle whose edge is their outer wall.
///
/// With `sure`, these are known to be the walls. Otherwise the edge must show it.
pub(super) fn read(walls: Bitmap, dark_walls: bool, sure: bool) -> Option<Layout> {
    let bounds = walls.bounds().filter(|bounds| bounds.breadth() >= 3)?;
    read_within(walls, bounds, dark_walls, sure)
}

/// The same for a maze with two openings that lies within frames.
pub(super) fn read_framed(walls: Bitmap, dark_walls: bool, sure: bool) -> Option<Layout> {
    let bounds = frame::peel(&walls, &walls.bounds()?)?;
    read_within(walls, bounds, dark_walls, sure).filter(|Layout { openings, widths, .. }| {
        openings.len() == 2 && (dark_walls || sure || widths.corridor >= 4 * widths.wall)
    })
}

fn read_within(walls: Bitmap, bounds: Rect, dark_walls: bool, sure: bool) -> Option<Layout> {
    let (widths, whole) = (Widths::measure(&walls, &bounds), bounds == Rect::of(&walls));
    // Pixel art may have narrow paths and wide doors.
    let widest =
        (3 * widths.corridor + 1).max(if dark_walls && widths.corridor <= 2 { bounds.breadth() / 5 } else { 0 });
    let gaps = gaps(&walls, &bounds, widths, widest)?;
    let convincing = match gaps.len() {
        // A closed edge may be a margin or a frame, unless a maze of single pixels begins right within it.
        0 => widths.corridor <= 2 && (sure || dark_walls || widths.wall <= 2) && is_busy_within(&walls, &bounds),
        2 if dark_walls && whole => true,
        1 if !dark_walls && !sure && has_solid_corner(&walls, &bounds, widths) => false,
        _ => sure || widths.wall <= widths.corridor + widths.corridor / 2,
    };
    if !convincing {
        return None;
    }
    let edge = || sides(&bounds).into_iter().flat_map(|side| side.0);
    let tightness = edge().filter(|&cell| walls.get(cell)).count() as f32 / edge().count() as f32;
    let outside = (!whole).then(|| Rect::of(&walls).mask(&bounds).inverted());
    let floor = outside.iter().fold(walls, Mask::or).inverted();
    Some(Layout { floor, outside, openings: gaps, bounds, widths, dark_walls, walled: true, tightness })
}

/// The cells of each side, clockwise from the top left, with the direction that leads inward.
fn sides(bounds: &Rect) -> [(impl ExactSizeIterator<Item = Cell> + Clone + use<>, Direction); 4] {
    let (top, bottom, left, right) = (bounds.rows.start, bounds.rows.end - 1, bounds.cols.start, bounds.cols.end - 1);
    let side = |row, col, way, length| (0..length).map(move |steps| Cell::new(row, col).steps(way, steps));
    [
        (side(top, left, Direction::Right, right - left), Direction::Down),
        (side(top, right, Direction::Down, bottom - top), Direction::Left),
        (side(bottom, right, Direction::Left, right - left), Direction::Up),
        (side(bottom, left, Direction::Up, bottom - top), Direction::Right),
    ]
}

/// A stretch of the edge that is no wall.
struct Gap {
    /// Counted clockwise from the top left corner, and on past it.
    places: Range<usize>,
    leads_in: bool,
}

/// The middle of each gap in the edge, in reading order; `None` if the edge is no outer wall, as with a gap past
/// `widest`.
fn gaps(walls: &Bitmap, bounds: &Rect, widths: Widths, widest: usize) -> Option<Vec<Cell>> {
    let (mut gaps, mut cropped) = (Vec::<Gap>::new(), 0);
    let (mut corner_is_open, mut perimeter) = (false, 0);
    for (cells, inward) in sides(bounds) {
        let places = perimeter..perimeter + cells.len();
        perimeter = places.end;
        let changes = cells.clone().zip(cells.clone().skip(1)).filter(|&(a, b)| walls.get(a) != walls.get(b)).count();
        // Where the outer wall was cropped off, the picture's edge stands in for it.
        if changes > 16 {
            (cropped, corner_is_open) = (cropped + 1, false);
            continue;
        }
        for (place, cell) in places.zip(cells) {
            let open = !walls.get(cell);
            if open && !corner_is_open {
                gaps.push(Gap { places: place..place, leads_in: false });
            }
            if let Some(gap) = gaps.last_mut().filter(|_| open) {
                gap.places.end += 1;
                if gap.places.len() > widest {
                    return None;
                }
                let mut depths = 1..=widths.wall.min(widths.corridor);
                gap.leads_in = gap.leads_in || depths.all(|steps| !walls.get(cell.steps(inward, steps)));
            }
            corner_is_open = open;
        }
    }
    if corner_is_open && gaps.len() > 1 && gaps[0].places.start == 0 {
        let (first, last) = (gaps.remove(0), gaps.last_mut()?);
        last.places.end += first.places.len();
        last.leads_in |= first.leads_in;
    }
    // A missing or rounded corner is no way in.
    gaps.retain(|gap| gap.leads_in);
    let cell_at = |place: usize| sides(bounds).into_iter().flat_map(|side| side.0).nth(place % perimeter);
    let middle = |Range { start, end }: Range<usize>| cell_at((start + end) / 2).min(cell_at((start + end - 1) / 2));
    let mut middles: Vec<_> = gaps.iter().filter_map(|gap| middle(gap.places.clone())).collect();
    middles.sort_unstable();
    let fine = widths.corridor <= 2;
    (cropped == 0 && (fine || gaps.len() <= 2) || cropped == 1 && fine && gaps.len() == 2).then_some(middles)
}

/// Whether the first ring that isn't all wall is broken up by walls, as it isn't inside a frame.
fn is_busy_within(walls: &Bitmap, bounds: &Rect) -> bool {
    let rings = (1..(bounds.breadth() / 2).min(8)).map(|by| Rect {
        rows: bounds.rows.start + by..bounds.rows.end - by,
        cols: bounds.cols.start + by..bounds.cols.end - by,
    });
    let changes = |ring: Rect| {
        let cells = || sides(&ring).into_iter().flat_map(|side| side.0).map(|cell| walls.get(cell));
        (cells().zip(cells().skip(1)).filter(|(a, b)| a != b).count(), cells().any(|wall| !wall))
    };
    rings.map(changes).find(|&(_, has_floor)| has_floor).is_some_and(|(changes, _)| changes > 8)
}

/// Whether a corner has no floor within two rooms of it, as on the page around a maze.
fn has_solid_corner(walls: &Bitmap, bounds: &Rect, widths: Widths) -> bool {
    let corners = sides(bounds).into_iter().filter_map(|(mut cells, _)| cells.next());
    corners
        .map(|corner| Rect::at(corner).grown(2 * (widths.corridor + widths.wall), walls))
        .any(|near| near.cells().all(|cell| walls.get(cell)))
}
