//! Places that can be an end without being coloured: the centre, and badges or letters in wall ink.

use std::ops::Range;

use mazeway::internal::spans;
use mazeway::{Bitmap, Cell};

use super::outline::Layout;
use super::pieces::{Piece, Pieces, is_manageable};
use super::widths::Widths;
use crate::Error;
use crate::maze::bits::{Mask, Rect};

/// The middle of the maze, if it looks like a goal: the maze is no quadrilateral, or has a chamber there. In a `crisp`
/// and bare rectangle, where no second opening can have been missed, any middle will do.
pub(super) fn centre(layout: &Layout, crisp: bool) -> Option<Cell> {
    let Layout { floor, widths, .. } = layout;
    let inside = layout.outside.clone().map_or_else(|| Rect::of(floor).mask(&Rect::of(floor)), Mask::inverted);
    let ((centre, roundness), inside_area) = (moments(&inside), inside.count());
    let pitch = widths.corridor + widths.wall;
    let chamber =
        inside.without(floor).nearest(centre, (pitch * 4 / 5).min(widths.corridor + widths.wall / 4)).is_none();
    let bare = crisp && inside_area == layout.bounds.rows.len() * layout.bounds.cols.len();
    let is_goal = bare || chamber || !(11.0..12.3).contains(&roundness);
    floor.nearest(centre, pitch).map(|(cell, _)| cell).filter(|_| is_goal)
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
