//! The scorer, which rates every reading by the same few measures. Whether there is a route is none of them.

use mazeway::Bitmap;

use super::ends::{self, Candidate};
use super::propose::Draft;
use super::sheet::{Edge, Sheet};
use crate::Error;
use crate::maze::pieces::{Pieces, is_manageable};

/// No other reading can do much better, so none is sought.
const CONVINCING: f32 = 13.3;
/// Below this, what was read is too unlike a maze for its ends to be believed.
const TRUSTED: f32 = 9.0;
/// The same holds from this many faults in its walls for each room.
const MAX_FAULTS: f32 = 0.5;
/// A rival that is less than this far behind must agree with the winner's answer.
pub(super) const CLOSE: f32 = 0.5;
/// One that is less than this far behind must agree that there is no way.
pub(super) const PLAUSIBLE: f32 = 2.5;

pub(super) struct Reading {
    pub draft: Draft,
    /// The places that may be ends, the likeliest first.
    pub candidates: Vec<Candidate>,
    pub score: f32,
}

impl Reading {
    /// In two flat colours, all ink is meant.
    pub fn is_trusted(&self, sheet: &Sheet) -> bool {
        sheet.tones.crisp || self.score >= TRUSTED && self.draft.faults < MAX_FAULTS
    }

    /// Whether to look no further. A vast box would take long to read in any other way.
    pub fn is_convincing(&self) -> bool {
        self.score >= CONVINCING || self.draft.is_boxed && self.draft.layout.is_vast()
    }

    pub fn rate(sheet: &Sheet, draft: Draft) -> Result<Self, Error> {
        let candidates = ends::candidates(sheet, &draft.layout)?;
        let wholeness = wholeness(&draft)?;
        let weighted = [
            // A route through what was overlooked is the worst of mistakes.
            (4.0, explained(sheet, &draft)),
            // A maze has an outer wall, with a way in and a way out.
            (3.0, enclosure(&draft)),
            // Its walls are few pieces with few pockets, though loops make some.
            (2.0, 1.0 - draft.faults.min(1.0)),
            // Its floor hangs together, while the walls of a maze with two openings don't.
            (2.0, wholeness),
            // Lines are walls far more often than they are paths.
            (1.5, thinness(&draft)),
            // A box that is wall all round is no accident, unless it is the page round scattered obstacles.
            (1.0, if draft.is_boxed { 2.0 * wholeness - 1.0 } else { 0.0 }),
            // Some mazes show no ends, so these count for little.
            (1.0, ends::plausibility(&sheet.markers.all, &draft.layout, &candidates)),
            // Where all else is equal, as with blocks, walls are dark unless the markers lie on a dark floor.
            (2.0, convention(sheet, &draft)),
        ];
        let score = weighted.iter().map(|(weight, measure)| weight * measure).sum();
        Ok(Self { draft, candidates, score })
    }
}

/// The share of the picture's edges that are those of walls.
fn explained(sheet: &Sheet, Draft { layout, is_ruled, .. }: &Draft) -> f32 {
    /// Pages have captions, but a reading may also have missed most of the maze.
    const SET_ASIDE: f32 = 0.5;
    /// Blur and mending move the edge of a wall by so many pixels.
    const DRIFT: usize = 2;
    let credit = |&Edge { from, way, steps, .. }: &Edge| {
        let before = from.steps(way.opposite(), DRIFT);
        let near = (0..=steps + 2 * DRIFT).map(|at| before.steps(way, at)).filter(|&cell| layout.floor.contains(cell));
        let walls = near.clone().filter(|&cell| layout.is_wall(cell)).count();
        if walls > 0 && walls < near.count() || *is_ruled {
            1.0
        } else if layout.floor.get(from) {
            0.0
        } else {
            SET_ASIDE
        }
    };
    let total = |credit: &dyn Fn(&Edge) -> f32| {
        sheet.edges.iter().map(|edge| f32::from(edge.contrast) * credit(edge)).sum::<f32>()
    };
    if sheet.edges.is_empty() { 1.0 } else { total(&credit) / total(&|_| 1.0) }
}

fn enclosure(Draft { layout, .. }: &Draft) -> f32 {
    match layout.openings.len() {
        // Thin lines are seldom obstacles to go round.
        _ if !layout.walled && layout.widths.has_thin_walls() => 0.15,
        _ if !layout.walled => 0.25,
        2 => layout.tightness,
        0 | 1 => 0.9 * layout.tightness,
        3 | 4 => 0.6 * layout.tightness,
        _ => 0.15,
    }
}

/// The share of the floor that is in its largest part.
fn wholeness(Draft { layout, is_boxed, .. }: &Draft) -> Result<f32, Error> {
    // A box may be huge, and two openings leave no doubt of it.
    if *is_boxed && (layout.openings.len() == 2 || layout.is_vast()) || !is_manageable(&layout.floor) {
        return Ok(1.0);
    }
    let largest = Pieces::of_floor(&layout.floor)?.all.iter().map(|region| region.area).max();
    Ok(largest.map_or(0.0, |area| area as f32 / layout.floor.count() as f32))
}

/// 1 for at least four times as much floor as wall, 0 for blocks, and -1 for the reverse.
fn thinness(Draft { layout, .. }: &Draft) -> f32 {
    let (floor, outside) = (layout.floor.count(), layout.outside.as_ref().map_or(0, Bitmap::count));
    let walls = layout.floor.rows() * layout.floor.cols() - floor - outside;
    // Specks make walls seem thin, which their area belies; but in any small maze, the outer wall adds to that area.
    let by_area = floor as f32 / walls as f32;
    let by_area = by_area.max((2.0 * by_area).min(1.0));
    let ratio = by_area.min(layout.widths.corridor as f32 / layout.widths.wall as f32);
    ratio.log(4.0).clamp(-1.0, 1.0)
}

fn convention(sheet: &Sheet, Draft { layout, .. }: &Draft) -> f32 {
    match sheet.is_floor_dark {
        None if layout.dark_walls => 0.5,
        // Then the page would be the wall, and what is drawn on it the paths.
        None if layout.widths.wall >= 2 * layout.widths.corridor => -0.5,
        None => 0.0,
        Some(is_floor_dark) if is_floor_dark != layout.dark_walls => 1.0,
        Some(_) => -0.5,
    }
}
