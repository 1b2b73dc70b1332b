//! The places where a route can't be trusted: by faint walls, and under markers that may hide one.

use mazeway::Bitmap;

use super::mend::close_pinholes;
use super::outline::Layout;
use super::propose::Draft;
use super::sheet::Sheet;
use crate::Error;
use crate::maze::Hazard;
use crate::maze::bits::{Mask, Rect};
use crate::maze::pieces::{Piece, Pieces};
use crate::maze::widths::Widths;

/// No marker that can be seen fits a narrower corridor, so there it is bound to cover walls.
const ROOM_FOR_MARKER: usize = 3;
/// In a narrower corridor, a gap in a wall can't be told from a doorway.
const ROOM_FOR_GAP: usize = 6;

pub(super) fn find(sheet: &Sheet, Draft { layout, loose, .. }: &Draft) -> Result<Vec<Hazard>, Error> {
    let Widths { corridor, narrow, wall } = layout.widths;
    let faint = |loose: &Bitmap| Hazard {
        bounds: layout.bounds.clone(),
        cells: Some(loose.clone().grown(narrow / 2)),
        cause: "the walls are too faint to be sure of".into(),
    };
    let mut hazards: Vec<_> = loose.iter().map(faint).collect();
    // In a photo, a marker that only fills its corridor blurs into thin walls.
    let is_blurred = sheet.tones.shaded && 2 * wall < narrow;
    let too_wide = if is_blurred { narrow - narrow / 10 } else { corridor + 2 * wall };
    for marker in &sheet.markers.all {
        let may_hide_wall = match marker.bounds.breadth() >= too_wide {
            true => narrow >= ROOM_FOR_MARKER && ways_out(layout, &marker.bounds)? > 1,
            false => narrow >= ROOM_FOR_GAP && straddles(layout, &marker.bounds)?,
        };
        if may_hide_wall {
            let cause = format!("the {} marker may hide a wall", marker.hue.name());
            hazards.push(Hazard { bounds: marker.bounds.clone(), cells: None, cause });
        }
    }
    Ok(hazards)
}

/// How many corridors lead from a marker. If it covers walls, all but an only one may lead through them.
fn ways_out(Layout { floor, widths, .. }: &Layout, marker: &Rect) -> Result<usize, Error> {
    let around = marker.grown(2 * widths.wall + 2, floor);
    let near = Pieces::of_floor(&around.cut_from(floor))?;
    let Some(own) = near.at(around.to_inner(marker.centre())) else { return Ok(0) };
    let within = around.mask(&marker.grown(2 * widths.wall + 1, floor));
    Ok(Pieces::of_ink(&near.mask(|at, _| at == own).without(&within))?.all.len())
}

/// Whether a marker joins two corridors through a gap that is too narrow for a doorway.
fn straddles(Layout { floor, outside, widths, .. }: &Layout, marker: &Rect) -> Result<bool, Error> {
    let around = marker.grown(widths.narrow / 2, floor);
    let (near, paint) = (around.cut_from(floor), around.mask(&marker.grown((widths.narrow / 2).min(1), floor)));
    let walls = outside.iter().fold(near.clone(), |open, outside| open.or(&around.cut_from(outside))).inverted();
    // A marker's own rim stands free.
    let walls = Pieces::of_ink(&walls)?.mask(|_, piece| piece.bounds.touches_edge(&walls));
    let seam = close_pinholes(&walls, widths.narrow * 2 / 3).and(&paint);
    let corridors = |floor: &Bitmap| {
        let is_corridor =
            |region: &&Piece| region.bounds.touches_edge(floor) && 2 * region.bounds.breadth() >= widths.narrow;
        Pieces::of_floor(floor).map(|regions| regions.all.iter().filter(is_corridor).count())
    };
    Ok(corridors(&near)? < corridors(&near.without(&seam))?)
}
