//! Checks a route against the picture itself, and not against the walls that were made of it.

use mazeway::internal::collected;
use mazeway::{Bitmap, Cell, Route};

use super::Doubt;
use crate::maze::bits::Rect;
use crate::maze::pieces::Pieces;
use crate::maze::pixels::{Pixels, Rgb, brightness, difference};
use crate::maze::{Picture, Survey};
use crate::{Error, Maze};

/// A line is one of wall from this share of the walls' own contrast. Ruled paper and watermarks are fainter.
const LINE_CONTRAST: f32 = 0.6;

/// The floor's colour is taken anew after so many rooms, since light changes.
const STRETCH: usize = 4;

/// Across a maze of more rooms than this, nobody sets a straight lane as the puzzle.
const ROOMS_FOR_A_BEND: usize = 8;

pub(super) fn doubt(
    maze: &Maze,
    picture: &Picture,
    survey: &Survey,
    route: &Route,
    are_ends_given: bool,
) -> Result<Option<Doubt>, Error> {
    let (start, goal) = (route.start(), route.goal());
    let doubt =
        |why: &str, is_slight| Some(Doubt { cause: format!("the way from {start} to {goal} {why}"), is_slight });
    if let Some(place) = crossed_line(maze, picture, survey, route)? {
        return Ok(doubt(&format!("crosses a line at {place}, which may be a wall"), false));
    }
    let may_have_other_ends = maze.ends.guesses.len() > 1 || !survey.is_crisp && maze.ends.interchangeable;
    if !are_ends_given && may_have_other_ends && skips_maze(picture, survey, route) {
        return Ok(doubt("skips nearly all of the maze, so its ends may be elsewhere", true));
    }
    let passed =
        survey.hazards.iter().find_map(|hazard| Some((hazard, route.cells().find(|&cell| hazard.covers(cell))?)));
    Ok(passed.and_then(|(hazard, place)| doubt(&format!("passes {place}, where {}", hazard.cause), true)))
}

fn skips_maze(picture: &Picture, survey: &Survey, route: &Route) -> bool {
    let (breadth, pitch) = (picture.bounds.breadth(), survey.widths.pitch());
    let span = route.corners().fold(Rect::at(route.start()), |span, cell| span.union(&Rect::at(cell)));
    2 * route.moves() < breadth || span.breadth() <= pitch && breadth > ROOMS_FOR_A_BEND * pitch
}

/// The first place where the route passes a line that runs from wall to wall.
fn crossed_line(maze: &Maze, picture: &Picture, survey: &Survey, route: &Route) -> Result<Option<Cell>, Error> {
    // In two tones, all that isn't floor is wall already.
    let (Some(contrast), Pixels::Colour { .. }) = (survey.contrast, &*picture.pixels) else { return Ok(None) };
    let (pitch, least) = (survey.widths.pitch(), (LINE_CONTRAST * f32::from(contrast)) as u8);
    // Arrows and lettering lie at the ends, and anything at all in the margin.
    let is_by_end = |cell: Cell| [route.start(), route.goal()].iter().any(|end| end.manhattan(cell) <= 2 * pitch);
    let is_checked = |&cell: &Cell| picture.bounds.contains(cell) && !picture.is_outside(cell) && !is_by_end(cell);
    let is_paint = |cell| survey.paint.as_ref().is_some_and(|paint| paint.get(cell));
    let cells = collected(route.cells())?;
    let mut at = 0;
    for stretch in cells.chunks(STRETCH * pitch) {
        let floor = usual_colour(&picture.pixels, stretch);
        let is_ink = |cell: Cell| difference(picture.pixels.get(cell), floor) >= least && !is_paint(cell);
        if let Some(offset) = stretch.iter().position(|cell| is_ink(*cell) && is_checked(cell))
            && is_cut(maze.grid.floor(), &cells, at + offset, pitch, &is_ink)?
        {
            return Ok(Some(stretch[offset]));
        }
        at += stretch.len();
    }
    Ok(None)
}

fn usual_colour(pixels: &Pixels, cells: &[Cell]) -> Rgb {
    let mut colours: Vec<_> = cells.iter().map(|&cell| pixels.get(cell)).collect();
    *colours.select_nth_unstable_by_key(cells.len() / 2, |&colour| brightness(colour)).1
}

/// Whether no bare floor joins the part of the `route` before its cell `at` to the part after it.
fn is_cut(
    floor: &Bitmap,
    route: &[Cell],
    at: usize,
    pitch: usize,
    is_ink: &dyn Fn(Cell) -> bool,
) -> Result<bool, Error> {
    let passage = &route[at.saturating_sub(pitch)..route.len().min(at + STRETCH * pitch)];
    let around =
        passage.iter().fold(Rect::at(route[at]), |span, &cell| span.union(&Rect::at(cell))).grown(pitch, floor);
    let mut bare = around.cut_from(floor);
    around.cells().filter(|&cell| is_ink(cell)).for_each(|cell| bare.set(around.to_inner(cell), false));
    let regions = Pieces::of_floor(&bare)?;
    let corridors = regions.mask(|_, region| 2 * region.bounds.extent() >= pitch);
    let region = |cell: &Cell| regions.at(around.to_inner(*cell)).filter(|_| corridors.get(around.to_inner(*cell)));
    Ok(passage.iter().find_map(region) != passage.iter().rev().find_map(region))
}
