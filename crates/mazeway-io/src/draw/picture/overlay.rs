//! Drawing on the user's own picture.

use std::io::Write;

use mazeway::internal::{collected, spans};
use mazeway::{Bitmap, Cell, Route};

use super::centre_line::centre_line;
use super::labels::{Font, viewed_side};
use super::marks::{Dot, Line, Marks, Point, WALL, bends, dot_radius, middle_of};
use super::plan::{DEAD_END, enlargement};
use super::raster::{Backdrop, Texture};
use super::rulers;
use super::signs::Signwriter;
use crate::interrupt::Interrupt;
use crate::maze::Picture;
use crate::maze::bits::Mask;
use crate::maze::pixels::{Pixels, Rgb, WHITE, blend};
use crate::{Error, Maze, Solution};

const OUTSIDE: Rgb = [120, 170, 235];
const OPENING: Rgb = [255, 159, 28];
/// Below either of these, in pixels, a picture is too small to show a line between its walls.
const SMALL_SIDE: usize = 300;
const NARROW_CORRIDOR: usize = 6;
/// A corridor no wider than this has no middle for a line to keep to.
const NO_MIDDLE: usize = 2;
/// A line that is the picture's side over this still shows when the picture is shrunk to a screen.
const SIDE_TO_LINE: f64 = 400.0;

pub(super) fn backdrop<'a>(picture: &'a Picture, solution: Option<&'a Solution>) -> Backdrop<'a> {
    let (pixels, dead_ends) = (&*picture.pixels, solution.and_then(|solution| solution.dead_ends.as_ref()));
    // An end's own marker is hidden by its dot.
    let is_end =
        |cell: &Cell| solution.is_some_and(|solution| solution.start == *cell || solution.goals.contains(cell));
    let zoom = if solution.is_some() { zoom(picture) } else { 1 };
    match pixels {
        Pixels::TwoTone(plain) if zoom == 1 && plain.dots.iter().all(|dot| is_end(&dot.0)) && dead_ends.is_none() => {
            Backdrop::TwoTone(&plain.bits, plain.tones)
        }
        _ => painted(picture, zoom, move |row, line| tint(line, dead_ends, row, DEAD_END, 200)),
    }
}

pub(super) fn marks<'a>(
    maze: &Maze,
    picture: &Picture,
    solution: Option<&'a Solution>,
    interrupt: Interrupt,
) -> Result<Marks<'a>, Error> {
    let Some(solution) = solution else { return Ok(Marks::default()) };
    let (mut marks, zoom) = (mark_ends(picture, Some(solution.start), &solution.goals)?, zoom(picture));
    let font = Font::for_picture(zoom * picture.pixels.rows(), zoom * picture.pixels.cols());
    let writer = Signwriter { middle: &|cell| middle(picture, cell), room: (zoom * corridor(picture)) as f64, font };
    writer.add_rules(maze, &mut marks)?;
    if let Some(route) = solution.outcome.route() {
        match route.landings() {
            [] => marks.line = line(maze, picture, route, solution.is_shaped, interrupt)?,
            _ => writer.add_line(route, (0.15 * writer.room).max(font.zoom as f64), &mut marks)?,
        }
        writer.add_stops(route, &mut marks)?;
    }
    Ok(marks)
}

fn line<'a>(
    maze: &Maze,
    picture: &Picture,
    route: &'a Route,
    is_shaped: bool,
    interrupt: Interrupt,
) -> Result<Line<'a>, Error> {
    let (corridor, zoom, size) = (corridor(picture), zoom(picture), (picture.pixels.rows(), picture.pixels.cols()));
    let visible = (zoom * viewed_side(size.0, size.1)) as f64 / SIDE_TO_LINE;
    let is_narrow = corridor <= NO_MIDDLE || ((zoom * corridor) as f64) < visible / 2.0;
    if is_narrow && zoom == 1 {
        return Ok(Line::pixels(route, 1, size));
    }
    let mut points = points(maze, picture, route, is_shaped || is_narrow, interrupt)?;
    points.iter_mut().for_each(|point| *point = point.map(|at| at * zoom as f64));
    let room = (corridor * zoom) as f64;
    // A route that is shown as it runs touches the walls, which a broad line would hide.
    let share = if is_shaped { 0.12 } else { 0.3 };
    let width = (share * room).max(visible.min(0.6 * room)).max(if is_narrow { 2.0 } else { 1.5 });
    Ok(Line::Smooth { points, width })
}

/// The route along the middle of its corridors, unless it is to be shown `as_it_runs`. On a robot's map no
/// better-looking line may stand in for it either.
pub(super) fn points(
    maze: &Maze,
    picture: &Picture,
    route: &Route,
    as_it_runs: bool,
    interrupt: Interrupt,
) -> Result<Vec<Point>, Error> {
    // Smoothing would cut off the way to a stop and back.
    match as_it_runs || !route.stops().is_empty() || corridor(picture) <= NO_MIDDLE || picture.survey.is_none() {
        true => Ok(collected(bends(route))?),
        false => centre_line(route, &walls(maze, picture)?, (corridor(picture) + 1) as f64 / 2.0, interrupt),
    }
}

/// The picture, faded, under its walls in navy and what is outside the maze in blue.
pub(super) fn as_understood<'a>(maze: &Maze, picture: &'a Picture, zoom: usize) -> Result<Backdrop<'a>, Error> {
    let walls = walls(maze, picture)?;
    Ok(painted(picture, zoom, move |row, line| {
        line.iter_mut().for_each(|colour| *colour = blend(*colour, WHITE, 200));
        tint(line, picture.outside.as_ref(), row, OUTSIDE, 128);
        tint(line, Some(&walls), row, WALL, 255);
    }))
}

/// The picture as it was understood, with each opening in orange.
pub(super) fn explain(maze: &Maze, picture: &Picture, out: &mut dyn Write) -> Result<(), Error> {
    let backdrop = as_understood(maze, picture, zoom(picture))?;
    let mut marks = mark_ends(picture, maze.start(), maze.goals())?;
    let (radius, middle) = (1.4 * radius(picture), |cell| middle(picture, cell));
    let openings = maze.ends.openings.iter().map(|&cell| Dot { centre: middle(cell), radius, colour: OPENING });
    marks.dots.splice(..0, openings);
    rulers::write(maze, backdrop, marks, middle, out)
}

/// The grid's walls, less those that only seal the maze.
fn walls(maze: &Maze, picture: &Picture) -> Result<Bitmap, Error> {
    Ok(picture.outside.iter().fold(maze.grid().floor().try_clone()?, Mask::or).inverted())
}

/// The width that marks are sized to: a map's halls may be far wider than a line should be.
pub(super) fn corridor(picture: &Picture) -> usize {
    picture.corridor.min((picture.pixels.rows().max(picture.pixels.cols()) / 12).max(3))
}

/// How many times an answer or an explanation is enlarged.
fn zoom(picture: &Picture) -> usize {
    let side = picture.pixels.rows().max(picture.pixels.cols());
    if side < SMALL_SIDE || picture.corridor < NARROW_CORRIDOR { enlargement(side) } else { 1 }
}

fn middle(picture: &Picture, pixel: Cell) -> Point {
    middle_of(pixel).map(|at| at * zoom(picture) as f64)
}

fn radius(picture: &Picture) -> f64 {
    let zoom = zoom(picture);
    dot_radius(zoom * corridor(picture), zoom * picture.pixels.rows(), zoom * picture.pixels.cols())
}

fn mark_ends<'a>(picture: &Picture, start: Option<Cell>, goals: &[Cell]) -> Result<Marks<'a>, Error> {
    let middle = |cell| middle(picture, cell);
    Marks::ends(start.map(middle), goals.iter().copied().map(middle), radius(picture))
}

fn painted<'a>(picture: &'a Picture, zoom: usize, retouch: impl Fn(usize, &mut [Rgb]) + 'a) -> Backdrop<'a> {
    let (pixels, texture) = (&*picture.pixels, if picture.is_lossy { Texture::Lossy } else { Texture::Detailed });
    let cols = pixels.cols();
    let paint = Box::new(move |row, line: &mut [Rgb]| {
        pixels.copy_row(row / zoom, &mut line[..cols]);
        retouch(row / zoom, &mut line[..cols]);
        if zoom > 1 {
            (0..line.len()).rev().for_each(|col| line[col] = line[col / zoom]);
        }
    });
    Backdrop::Painted { rows: zoom * pixels.rows(), cols: zoom * cols, texture, paint }
}

fn tint(line: &mut [Rgb], cells: Option<&Bitmap>, row: usize, colour: Rgb, opacity: u8) {
    for run in cells.iter().flat_map(|cells| spans(cells.row(row))) {
        line[run].iter_mut().for_each(|pixel| *pixel = blend(*pixel, colour, opacity));
    }
}
