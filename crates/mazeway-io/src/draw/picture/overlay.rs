//! Drawing on the user's own picture.

use std::io::Write;

use mazeway::internal::spans;
use mazeway::{Bitmap, Cell};

use super::centre_line::centre_line;
use super::marks::{Dot, Line, Marks, dot_radius, middle_of};
use super::plan::{DEAD_END, WALL};
use super::raster::{Backdrop, Texture};
use crate::interrupt::Interrupt;
use crate::maze::Picture;
use crate::maze::bits::Mask;
use crate::maze::pixels::{Pixels, Rgb, WHITE, blend};
use crate::{Error, Maze, Solution};

const OUTSIDE: Rgb = [120, 170, 235];
const OPENING: Rgb = [255, 159, 28];

pub(super) fn backdrop<'a>(picture: &'a Picture, solution: Option<&'a Solution>) -> Backdrop<'a> {
    let (pixels, dead_ends) = (&*picture.pixels, solution.and_then(|solution| solution.dead_ends.as_ref()));
    // An end's own marker is hidden by its dot.
    let is_end =
        |cell: &Cell| solution.is_some_and(|solution| solution.start == *cell || solution.goals.contains(cell));
    match pixels {
        Pixels::TwoTone(plain) if plain.dots.iter().all(|dot| is_end(&dot.0)) && dead_ends.is_none() => {
            Backdrop::TwoTone(&plain.bits, plain.tones)
        }
        _ => painted(picture, move |row, line| tint(line, dead_ends, row, DEAD_END, 200)),
    }
}

pub(super) fn marks<'a>(
    maze: &Maze,
    picture: &Picture,
    solution: Option<&'a Solution>,
    interrupt: Interrupt,
) -> Result<Marks<'a>, Error> {
    let Some(solution) = solution else { return Ok(Marks::default()) };
    let line = match (solution.outcome.route(), corridor(picture)) {
        (None, _) => Line::None,
        (Some(route), ..=2) => Line::Pixels { route, scale: 1 },
        (Some(route), corridor) => Line::Smooth {
            points: centre_line(route, &walls(maze, picture)?, (corridor + 1) as f64 / 2.0, interrupt)?,
            width: (0.3 * corridor as f64).max(1.5),
        },
    };
    Ok(Marks { line, ..mark_ends(picture, Some(solution.start), &solution.goals)? })
}

/// The picture, faded, under its walls in navy, what is outside the maze in blue, and each opening in orange.
pub(super) fn explain(maze: &Maze, picture: &Picture, out: &mut dyn Write) -> Result<(), Error> {
    let walls = walls(maze, picture)?;
    let backdrop = painted(picture, |row, line| {
        line.iter_mut().for_each(|colour| *colour = blend(*colour, WHITE, 200));
        tint(line, picture.outside.as_ref(), row, OUTSIDE, 128);
        tint(line, Some(&walls), row, WALL, 255);
    });
    let mut marks = mark_ends(picture, maze.start(), maze.goals())?;
    let radius = 1.4 * radius(picture);
    marks
        .dots
        .splice(..0, maze.ends.openings.iter().map(|&cell| Dot { centre: middle_of(cell), radius, colour: OPENING }));
    backdrop.write(&marks, out, Interrupt::NEVER)
}

/// The grid's walls, less those that only seal the maze.
fn walls(maze: &Maze, picture: &Picture) -> Result<Bitmap, Error> {
    Ok(picture.outside.iter().fold(maze.grid().floor().try_clone()?, Mask::or).inverted())
}

/// The width that marks are sized to: a map's halls may be far wider than a line should be.
fn corridor(picture: &Picture) -> usize {
    picture.corridor.min((picture.pixels.rows().max(picture.pixels.cols()) / 12).max(3))
}

fn radius(picture: &Picture) -> f64 {
    dot_radius(corridor(picture), picture.pixels.rows(), picture.pixels.cols())
}

fn mark_ends<'a>(picture: &Picture, start: Option<Cell>, goals: &[Cell]) -> Result<Marks<'a>, Error> {
    Marks::ends(start.map(middle_of), goals.iter().copied().map(middle_of), radius(picture))
}

fn painted<'a>(picture: &'a Picture, retouch: impl Fn(usize, &mut [Rgb]) + 'a) -> Backdrop<'a> {
    let (pixels, texture) = (&*picture.pixels, if picture.is_lossy { Texture::Lossy } else { Texture::Detailed });
    let paint = Box::new(move |row, line: &mut [Rgb]| {
        pixels.copy_row(row, line);
        retouch(row, line);
    });
    Backdrop::Painted { rows: pixels.rows(), cols: pixels.cols(), texture, paint }
}

fn tint(line: &mut [Rgb], cells: Option<&Bitmap>, row: usize, colour: Rgb, opacity: u8) {
    for run in cells.iter().flat_map(|cells| spans(cells.row(row))) {
        line[run].iter_mut().for_each(|pixel| *pixel = blend(*pixel, colour, opacity));
    }
}
