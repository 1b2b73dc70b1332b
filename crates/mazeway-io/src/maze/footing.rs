//! The floor that a point on a picture stands for.

use mazeway::{Bitmap, Cell, Direction};

use super::bits::{Mask, Rect};
use super::pieces::{Piece, Pieces};
use super::widths::Widths;
use crate::Error;

/// Shut-in floor with less than this share of a room's area is the inside of a letter, a badge or a cartoon.
const LEAST_ROOM: f32 = 0.8;

/// A second corridor is meant as plausibly as the nearest while it is no more than this many times as far away.
const AS_NEAR: f32 = 1.5;

/// The nearest cell of each corridor that `point` may mean, the likeliest first. None lies beyond `reach`.
pub(crate) fn footings(floor: &Bitmap, point: Cell, reach: usize, widths: Widths) -> Result<Vec<Cell>, Error> {
    if floor.get(point) && spans_corridor(floor, point, widths) {
        return Ok(vec![point]);
    }
    let around = Rect::at(point).grown(reach + widths.pitch(), floor);
    let (near, centre) = (around.cut_from(floor), around.to_inner(point));
    let regions = Pieces::of_floor(&near)?;
    let is_pocket = |region: &Piece| {
        !region.bounds.touches_edge(&near) && (region.area as f32) < LEAST_ROOM * widths.narrow.pow(2) as f32
    };
    let mut corridors = regions.mask(|_, region| !is_pocket(region));
    let mut found = Vec::<(Cell, f32)>::new();
    while let Some((cell, distance)) = corridors.nearest(centre, reach)
        && found.first().is_none_or(|&(_, least)| distance <= AS_NEAR * least)
    {
        found.push((cell, distance));
        corridors = corridors.without(&regions.mask(|at, _| Some(at) == regions.at(cell)));
    }
    Ok(found.into_iter().map(|(cell, _)| around.to_outer(cell)).collect())
}

/// Whether the floor runs on from `cell` for as long as no pocket does.
fn spans_corridor(floor: &Bitmap, cell: Cell, widths: Widths) -> bool {
    let is_floor = |cell| floor.contains(cell) && floor.get(cell);
    let runs_on = |way| (1..2 * widths.corridor).all(|steps| is_floor(cell.steps(way, steps)));
    Direction::STRAIGHT.into_iter().any(runs_on)
}
