//! Checks a route against the picture itself, and not against the walls that were made of it.

use mazeway::internal::collected;
use mazeway::{Bitmap, Cell, Direction, Route};

use super::Doubt;
use crate::maze::bits::Rect;
use crate::maze::pieces::Pieces;
use crate::maze::pixels::{Pixels, Rgb, difference};
use crate::maze::widths::Widths;
use crate::maze::{Picture, Survey};
use crate::{Error, Maze};

/// A line is one of wall from this share of the walls' own contrast. Ruled paper and watermarks are fainter.
const LINE_CONTRAST: f32 = 0.6;

/// A gap of no more than this share of a corridor's width is no doorway.
const CRACK_SHARE: usize = 8;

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
    let may_hold_faults = survey.widths.narrow >= CRACK_SHARE || matches!(*picture.pixels, Pixels::Colour { .. });
    let cells = collected(route.cells().take_while(|_| may_hold_faults))?;
    let passage = Passage { cells, floor: maze.grid.floor(), picture, widths: survey.widths };
    if let Some(place) = crossed_line(&passage, survey)? {
        return Ok(doubt(&format!("crosses a line at {place}, which may be a wall"), false));
    }
    if let Some(place) = crack(&passage)? {
        return Ok(doubt(&format!("squeezes through a gap at {place}, which may be a crack in a wall"), true));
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
    2 * route.steps() < breadth || span.breadth() <= pitch && breadth > ROOMS_FOR_A_BEND * pitch
}

/// The first place where the route passes between walls that are far closer than those of a corridor.
fn crack(passage: &Passage) -> Result<Option<Cell>, Error> {
    let (floor, widest) = (passage.floor, passage.widths.narrow / CRACK_SHARE);
    if widest == 0 {
        return Ok(None);
    }
    let is_floor = |cell| !floor.contains(cell) || floor.get(cell);
    let room = |cell: Cell, way| (1..=widest).take_while(|&steps| is_floor(cell.steps(way, steps))).count();
    let is_tight = |cell, way: Direction| room(cell, way) + room(cell, way.opposite()) < widest;
    passage.first_barrier(|_| |cell| is_tight(cell, Direction::Right) || is_tight(cell, Direction::Down))
}

/// The first place where the route passes a line that runs from wall to wall.
fn crossed_line(passage: &Passage, survey: &Survey) -> Result<Option<Cell>, Error> {
    let pixels = &*passage.picture.pixels;
    // In two tones, all that isn't floor is wall already.
    let (Some(contrast), Pixels::Colour { .. }) = (survey.contrast, pixels) else { return Ok(None) };
    let least = (LINE_CONTRAST * f32::from(contrast)) as u8;
    let is_paint = |cell| survey.paint.as_ref().is_some_and(|paint| paint.get(cell));
    passage.first_barrier(|stretch| {
        let floor = passage.floor_colour(stretch);
        move |cell| difference(pixels.get(cell), floor) >= least && !is_paint(cell)
    })
}

/// A route, and the floor that it runs over.
struct Passage<'a> {
    cells: Vec<Cell>,
    floor: &'a Bitmap,
    picture: &'a Picture,
    widths: Widths,
}

impl Passage<'_> {
    /// The first cell of a barrier that the route can't go round. `barrier_along` gives the test for each stretch.
    fn first_barrier<T>(&self, barrier_along: impl Fn(&[Cell]) -> T) -> Result<Option<Cell>, Error>
    where
        T: Fn(Cell) -> bool,
    {
        let length = STRETCH * self.widths.pitch();
        for (first, stretch) in (0..).step_by(length).zip(self.cells.chunks(length)) {
            let is_barrier = barrier_along(stretch);
            if let Some(offset) = stretch.iter().position(|&cell| is_barrier(cell) && self.is_checked(cell))
                && let Some(place) = self.cut_near(first + offset, &is_barrier)?
            {
                return Ok(Some(place));
            }
        }
        Ok(None)
    }

    /// The usual colour beside a `stretch` of the route, which itself keeps to the blurred edges of walls.
    fn floor_colour(&self, stretch: &[Cell]) -> Rgb {
        let beside = |&cell: &Cell| Direction::STRAIGHT.map(|way| cell.steps(way, self.widths.narrow / 2));
        let is_floor = |&cell: &Cell| self.floor.contains(cell) && self.floor.get(cell);
        let pixels = &self.picture.pixels;
        pixels.usual_colour(stretch.iter().flat_map(beside).filter(is_floor)).unwrap_or(pixels.get(stretch[0]))
    }

    /// Arrows and lettering lie at the ends, and anything at all in the margin.
    fn is_checked(&self, cell: Cell) -> bool {
        let is_near = |end: &Cell| end.manhattan(cell) <= self.widths.pitch();
        let is_by_end = self.cells.first().into_iter().chain(self.cells.last()).any(is_near);
        self.picture.bounds.contains(cell) && !self.picture.is_outside(cell) && !is_by_end
    }

    /// Where the route leaves the free floor that it is on before its cell `at`, if it doesn't soon come back.
    fn cut_near(&self, at: usize, is_barrier: &dyn Fn(Cell) -> bool) -> Result<Option<Cell>, Error> {
        let (route, pitch) = (&self.cells, self.widths.pitch());
        let part = &route[at.saturating_sub(pitch)..route.len().min(at + STRETCH * pitch)];
        let span = part.iter().fold(Rect::at(route[at]), |span, &cell| span.union(&Rect::at(cell)));
        let around = span.grown(pitch, self.floor);
        let mut free = around.cut_from(self.floor);
        around.cells().filter(|&cell| is_barrier(cell)).for_each(|cell| free.set(around.to_inner(cell), false));
        let regions = Pieces::of_floor(&free)?;
        let is_corridor = |&region: &usize| 2 * regions.all[region].bounds.extent() >= pitch;
        let region = |cell: &Cell| regions.at(around.to_inner(*cell)).filter(is_corridor);
        let (first, last) = (part.iter().find_map(region), part.iter().rev().find_map(region));
        Ok(part.iter().rfind(|cell| region(cell) == first).copied().filter(|_| first != last))
    }
}
