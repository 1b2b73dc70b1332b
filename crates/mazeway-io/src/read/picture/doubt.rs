//! Holds back the ends of a picture whose walls can't be trusted, so that no wrong answer is given.

use mazeway::{Bitmap, Cell, Grid};

use super::markers::Marker;
use super::mend::close_pinholes;
use super::outline::Layout;
use super::pieces::{Piece, Pieces, is_manageable};
use super::tones::Tones;
use super::walls::Walls;
use super::widths::Widths;
use crate::Error;
use crate::maze::Ends;
use crate::maze::bits::{Mask, Rect};

/// In a narrower corridor nothing can be drawn that would plug it.
const ROOM_FOR_LETTERS: usize = 6;

/// What may be amiss with the walls as they were read.
#[derive(Default)]
pub(super) struct Flaws {
    /// The pieces that may have broken off faint walls.
    loose: Option<Bitmap>,
    /// Some of the maze was left out, or some of what is around it was taken in.
    muddled: bool,
    blotted: bool,
    /// The corridors may have been taken for walls.
    pub may_be_page: bool,
}

impl Flaws {
    pub fn of(walls: &Walls, shaky: bool) -> Self {
        let blots = walls.faults - walls.loose as f32;
        let rooms = walls.length / (2 * (walls.widths.corridor + walls.widths.wall));
        Self {
            loose: shaky.then(|| walls.islands()),
            muddled: walls.partial || blots >= (rooms as f32 / 4.0).max(8.0),
            blotted: blots >= 4.0,
            may_be_page: false,
        }
    }
}

/// What stands in for the `ends`, if the way between them is in doubt.
pub(super) fn check(
    layout: &Layout,
    ends: &Ends,
    guessed: bool,
    flaws: Flaws,
    tones: &Tones,
) -> Result<Option<Ends>, Error> {
    let (Ok(start), Ok(&[goal])) = (ends.start.clone(), ends.goals.as_deref()) else { return Ok(None) };
    if tones.crisp && !guessed && !flaws.blotted && !flaws.may_be_page && layout.widths.narrow < ROOM_FOR_LETTERS {
        return Ok(None);
    }
    let but = |why: &str| Ends::unknown(format!("found {} (at {start} and {goal}), but {why}", ends.origin));
    if (tones.shaded || tones.cluttered && ends.interchangeable) && (flaws.muddled || !layout.walled) {
        return Ok(Some(but("can't tell where the maze ends and its surroundings begin")));
    }
    let are_on_floor = layout.floor.get(start) && layout.floor.get(goal);
    let route = if are_on_floor { Grid::from_floor(layout.floor.try_clone()?).solve(start, goal)? } else { None };
    let Some(route) = route else {
        return Ok(if guessed {
            Some(but("no way between them, so the goal may be elsewhere"))
        } else if flaws.may_be_page {
            Some(but("no way between them if the walls are light, and they may be dark"))
        } else if layout.outside.is_some() && layout.openings.len() > 2 {
            Some(but("no way between them unless it leaves the maze"))
        } else if tones.cluttered || flaws.blotted || is_plugged(layout, [start, goal], tones.crisp)? {
            Some(but("no way between them, so a shadow, a blot or lettering may have been taken for wall"))
        } else {
            None
        });
    };
    let pitch = layout.widths.corridor + layout.widths.wall;
    let is_in_one_lane =
        || route.cells().fold(Rect::at(start), |span, cell| span.union(&Rect::at(cell))).breadth() <= pitch;
    let skips =
        || 2 * route.moves() < layout.bounds.breadth() || layout.bounds.breadth() > 8 * pitch && is_in_one_lane();
    if !tones.crisp && ends.interchangeable && skips() {
        return Ok(Some(but("the way between them skips nearly all of the maze")));
    }
    let near = flaws.loose.map(|loose| loose.grown(layout.widths.narrow / 2));
    let place = near.and_then(|near| route.cells().find(|&cell| near.get(cell)));
    Ok(place.map(|place| but(&format!("the walls near {place} are too faint to be sure of"))))
}

/// What stands in for the ends, if the markers leave the walls in doubt.
pub(super) fn check_markers(
    layout: &Layout,
    markers: &[Marker],
    tones: &Tones,
    may_be_paths: bool,
) -> Result<Option<Ends>, Error> {
    if may_be_paths {
        let why = "both markers lie on the dark lines, so these may be the paths and the walls light";
        return Ok(Some(Ends::unknown(why)));
    }
    let Widths { corridor, narrow, wall } = layout.widths;
    // In a photo, a marker that only fills its corridor blurs into thin walls.
    let too_wide = if tones.shaded && 2 * wall < narrow { (9 * narrow).div_ceil(10) } else { corridor + 2 * wall };
    for Marker { bounds, hue, .. } in markers {
        let may_hide_wall = match bounds.breadth() >= too_wide {
            // No marker that can be seen fits a corridor of single pixels.
            true => narrow > 2 && ways_out(layout, bounds)? > 1,
            false => narrow >= ROOM_FOR_LETTERS && straddles(layout, bounds)?,
        };
        if may_hide_wall {
            return Ok(Some(Ends::unknown(format!(
                "the {} marker at {} may hide a wall",
                hue.name(),
                bounds.centre()
            ))));
        }
    }
    Ok(None)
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

/// Whether an end is shut in a pocket, as it is when it was misplaced or something was drawn across its way.
fn is_plugged(Layout { floor, widths, .. }: &Layout, ends: [Cell; 2], crisp: bool) -> Result<bool, Error> {
    if !is_manageable(floor) {
        return Ok(false);
    }
    let regions = Pieces::of_floor(floor)?;
    // Walls that were meant leave a few rooms with straight sides.
    let is_walled_off = |pocket: usize| {
        let mut sides: Vec<_> =
            regions.runs().filter(|run| run.0 == pocket).flat_map(|run| [run.2.start, run.2.end]).collect();
        sides.sort_unstable();
        sides.dedup();
        sides.len() <= 2 * (regions.all[pocket].bounds.cols.len() / widths.narrow + 1)
    };
    let may_be_meant = crisp && regions.all.len() <= 12;
    let is_pocket = |at: usize| 50 * regions.all[at].area < floor.count();
    Ok(ends
        .into_iter()
        .any(|end| regions.at(end).is_none_or(|at| is_pocket(at) && !(may_be_meant && is_walled_off(at)))))
}
