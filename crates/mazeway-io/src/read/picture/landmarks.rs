//! Places that can be an end without being coloured or open.

use std::cmp::Reverse;
use std::ops::Range;

use mazeway::internal::spans;
use mazeway::{Bitmap, Cell, Direction};

use super::mend::close_along;
use super::outline::{self, Layout};
use crate::Error;
use crate::maze::bits::{Mask, Rect};
use crate::maze::pieces::{Piece, Pieces, is_manageable};
use crate::maze::widths::Widths;

/// The [`moments`] of rectangles, however they are seen.
const RECTANGULAR: Range<f64> = 11.0..12.3;

/// In rooms.
const LONGEST_STUB: usize = 5;

/// The middle of the maze, and whether it looks like a goal: the maze is no quadrilateral, or has a chamber there. In a
/// `crisp` and bare rectangle, where no second opening can have been missed, any middle does.
pub(super) fn centre(layout: &Layout, crisp: bool) -> Option<(Cell, bool)> {
    if layout.is_vast() {
        return None;
    }
    let Layout { floor, widths, .. } = layout;
    let inside = layout.outside.clone().map_or_else(|| Rect::of(floor).mask(&Rect::of(floor)), Mask::inverted);
    let ((centre, roundness), inside_area) = (moments(&inside), inside.count());
    let wider_than_room = (widths.pitch() * 4 / 5).min(widths.corridor + widths.wall / 4);
    let has_chamber = inside.without(floor).nearest(centre, wider_than_room).is_none();
    let is_bare = crisp && layout.is_sound() && inside_area == layout.bounds.rows.len() * layout.bounds.cols.len();
    let is_goal = layout.walled && (is_bare || has_chamber || !RECTANGULAR.contains(&roundness));
    floor.nearest(centre, widths.pitch()).map(|(cell, _)| (cell, is_goal))
}

/// The rooms nearest to the corners.
pub(super) fn corners(Layout { floor, bounds, widths, .. }: &Layout) -> impl Iterator<Item = Cell> {
    let inset = (widths.wall + widths.narrow / 2).min((bounds.breadth() - 1) / 2);
    let (top, bottom) = (bounds.rows.start + inset, bounds.rows.end - 1 - inset);
    let (left, right) = (bounds.cols.start + inset, bounds.cols.end - 1 - inset);
    let corners = [(top, left), (bottom, right), (bottom, left), (top, right)];
    corners.into_iter().filter_map(|corner| Some(floor.nearest(corner.into(), bounds.breadth() / 2)?.0))
}

/// Where a corridor juts out of the maze, as it does at an opening that a pen has capped or that leads onto a dark
/// table. It is known by the nooks at its foot, and the deepest come first.
pub(super) fn stubs(layout: &Layout) -> Result<Vec<Cell>, Error> {
    let Layout { floor, widths, .. } = layout;
    if !layout.walled || layout.is_vast() || !is_manageable(floor) {
        return Ok(Vec::new());
    }
    let corridors = Pieces::of_floor(floor)?.mask(|_, region| 2 * region.area >= widths.narrow.pow(2));
    let (body, longest) = (outline::body(&corridors, *widths)?, LONGEST_STUB * widths.pitch());
    let filled = close_along(&body, [(Direction::DownLeft, 2 * longest), (Direction::DownRight, 2 * longest)]);
    let is_nook =
        |bounds: &Rect| bounds.breadth() >= (widths.wall / 2).max(widths.narrow.min(2)) && bounds.extent() <= longest;
    let mut nooks = Pieces::of_ink(&filled.without(&body))?.all;
    nooks.retain(|nook| is_nook(&nook.bounds));
    nooks.sort_by_key(|nook| Reverse(nook.area));
    let mut feet = Vec::<Rect>::new();
    for corner in nooks.iter().map(|nook| Rect::at(deepest_corner(&nook.bounds, &body))) {
        match feet.iter_mut().find(|foot| foot.centre().manhattan(corner.centre()) <= 2 * widths.pitch()) {
            Some(foot) => *foot = foot.union(&corner),
            None => feet.push(corner),
        }
    }
    Ok(feet.iter().filter_map(|foot| Some(corridors.nearest(foot.centre(), longest)?.0)).collect())
}

/// The corner of a `nook` that has most of the `body` around it.
fn deepest_corner(nook: &Rect, body: &Bitmap) -> Cell {
    let (rows, cols) = ([nook.rows.start, nook.rows.end - 1], [nook.cols.start, nook.cols.end - 1]);
    let corners = rows.into_iter().flat_map(|row| cols.map(|col| Cell::new(row, col)));
    let depth = |&corner: &Cell| Rect::at(corner).grown(nook.breadth(), body).cut_from(body).count();
    corners.max_by_key(depth).unwrap_or(nook.centre())
}

/// The centroid, and a measure of shape that neither turning nor slanting changes: 10.4 for a triangle, 12 for a
/// rectangle, 12.5 for a hexagon and 12.6 for a circle.
fn moments(shape: &Bitmap) -> (Cell, f64) {
    let spans = || (0..shape.rows()).flat_map(|row| spans(shape.row(row)).map(move |cols| (row as f64, cols)));
    let middle = |cols: &Range<usize>| (cols.start + cols.end - 1) as f64 / 2.0;
    let area = shape.count() as f64;
    let mean = |of: &dyn Fn(f64, &Range<usize>) -> f64| {
        spans().map(|(y, cols)| of(y, &cols) * cols.len() as f64).sum::<f64>() / area
    };
    let (y0, x0) = (mean(&|y, _| y), mean(&|_, cols| middle(cols)));
    let down = mean(&|y, _| (y - y0).powi(2));
    let across = mean(&|_, cols| (middle(cols) - x0).powi(2) + (cols.len() as f64).powi(2) / 12.0);
    let slant = mean(&|y, cols| (y - y0) * (middle(cols) - x0));
    (Cell::new(y0.round() as usize, x0.round() as usize), area / (down * across - slant * slant).sqrt())
}

/// Whether a piece is solid and round, and far too thick for a wall.
fn is_disc(piece: &Piece, widths: Widths) -> bool {
    let (extent, breadth) = (piece.bounds.extent(), piece.bounds.breadth());
    let is_sized =
        breadth >= (widths.wall + widths.wall / 5 + 2).max(widths.narrow / 4).max(5) && extent <= 2 * widths.corridor;
    is_sized && (60..95).contains(&(100 * piece.area / (extent * extent)))
}

/// The floor beside each round blot of wall ink or, failing those, beside each letter; none if there are over two.
pub(super) fn badges(layout: &Layout) -> Result<Vec<Cell>, Error> {
    let Layout { floor, widths, .. } = layout;
    if !layout.walled || widths.narrow < (2 * widths.wall).max(5) || !is_manageable(floor) {
        return Ok(Vec::new());
    }
    let walls = layout.outside.iter().fold(floor.clone(), Mask::or).inverted();
    let pieces = Pieces::of_ink(&walls)?;
    let mut badges = pieces.mask(|_, piece| is_disc(piece, *widths));
    if widths.narrow >= (4 * widths.wall).max(10) {
        let (lettering, core) = (widths.wall / 2, (3 * widths.wall / 2 + 1).max(widths.narrow / 5));
        badges = badges.or(&walls.grown(lettering).shrunk(lettering + core).grown(core));
        if badges.count() == 0 {
            badges = pieces.mask(|_, piece| piece.is_letter(*widths));
        }
    }
    let blots: Vec<_> = Pieces::of_ink(&badges)?.all.into_iter().map(|blot| blot.bounds).collect();
    let is_round = |bounds: &Rect| bounds.extent() <= 2 * bounds.breadth().min(widths.corridor);
    if blots.len() > 2 || !blots.iter().all(is_round) {
        return Ok(Vec::new());
    }
    // The floor within a letter's loop, or a badge's lettering, leads nowhere.
    let regions = Pieces::of_floor(floor)?;
    let corridors = regions.mask(|_, region| region.bounds.extent() > 2 * widths.corridor);
    Ok(blots.iter().filter_map(|blot| Some(corridors.nearest(blot.centre(), blot.extent())?.0)).collect())
}
