//! A maze that is known by its floor, because its outer wall is one with the page or the table around it.

use mazeway::Bitmap;

use super::frame::Side;
use super::hull::Hull;
use super::outline::{self, Layout};
use super::walls;
use crate::Error;
use crate::maze::bits::{Mask, Rect};
use crate::maze::pieces::{Pieces, is_manageable};
use crate::maze::widths::Widths;

/// Floor of less than this share of a corridor's width is the rim of the sheet, or glare.
const LANE_SHARE: usize = 3;

/// Floor that meets the picture's edge for more than so many corridors' widths is the page, and no pair of openings.
const MAX_AT_EDGE: usize = 4;

/// The most winding part of `bare`, and the parts in among it.
pub(super) fn layout(bare: &Bitmap, dark_walls: bool) -> Result<Option<Layout>, Error> {
    let Some(regions) = is_manageable(bare).then(|| Pieces::of_floor(bare)).transpose()? else { return Ok(None) };
    let Some(main) = walls::seed(&regions) else { return Ok(None) };
    let widths = Widths::measure(&regions.mask(|at, _| at == main).inverted(), &regions.all[main].bounds);
    let radius = widths.narrow / LANE_SHARE / 2;
    let regions = Pieces::of_floor(&bare.clone().shrunk(radius).grown(radius))?;
    let Some(main) = walls::seed(&regions) else { return Ok(None) };
    let chosen: Vec<_> = (0..regions.all.len()).map(|at| at == main).collect();
    let within = Hull::around(&regions, &chosen, 0, bare.rows()).areas_within(&regions);
    let floor = regions.mask(|at, region| within[at] == region.area);
    let Some(bounds) = floor.bounds() else { return Ok(None) };
    let widths = Widths::measure(&floor.clone().inverted(), &bounds);
    let edge = Side::ALL.into_iter().flat_map(|side| side.line(&floor, &Rect::of(&floor)));
    if edge.filter(|&is_floor| is_floor).count() > MAX_AT_EDGE * widths.corridor {
        return Ok(None);
    }
    let inside = outline::body(&floor, widths)?.grown(widths.wall);
    let bounds = bounds.grown(widths.wall, &floor);
    Ok(Some(Layout {
        floor,
        outside: Some(inside.inverted()),
        openings: Vec::new(),
        bounds,
        widths,
        dark_walls,
        walled: true,
        tightness: 1.0,
    }))
}

#[cfg(test)]
mod tests {
    use mazeway::generate::Recipe;

    use super::*;

    #[test]
    fn floor_that_runs_out_onto_the_page_is_no_maze() {
        let floor = Recipe::new(9, 9, 1).grid().unwrap().floor().clone();
        assert!(layout(&floor, true).unwrap().is_some());
        let on_page = floor.inverted().moved((3, 3), 25, 25).inverted();
        assert!(layout(&on_page, true).unwrap().is_none());
    }
}
