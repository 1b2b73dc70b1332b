//! Bringing back a maze that was stored without its drawing.

use mazeway::{Bitmap, Cell, Diagonal, Grid};

use super::{Ends, Frame, Maze, Source, Style, Unit};
use crate::Error;

/// What a maze's accessors of the same names gave.
#[expect(missing_docs, reason = "see the accessors")]
pub struct Stored {
    pub grid: Grid,
    pub unit: Unit,
    pub diagonal: Diagonal,
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
    pub stops: Vec<Cell>,
    pub reading: String,
    pub frame: Option<Frame>,
    pub unknown: Option<Bitmap>,
}

impl Stored {
    /// The maze, with a plain drawing. It refuses what no maze can have given.
    pub fn restore(self) -> Result<Maze, Error> {
        let Self { grid, unit, diagonal, start, goals, stops, reading, frame, unknown } = self;
        if unit == Unit::Room && (diagonal != Diagonal::Never || !is_made_of_rooms(&grid)) {
            return Err(Error::damaged("the stored maze's walls don't make rooms"));
        }
        if unknown.as_ref().is_some_and(|unknown| (unknown.rows(), unknown.cols()) != (grid.rows(), grid.cols())) {
            return Err(Error::damaged("the stored map's unknown space has another size than its grid"));
        }
        let ends = Ends {
            start: start.ok_or_else(|| "no start was given".into()),
            goals: if goals.is_empty() { Err("no goal was given".into()) } else { Ok(goals) },
            origin: "the maze".into(),
            ..Ends::unmarked("")
        };
        let style = if unit == Unit::Room { Style::Lines } else { Style::Block };
        let maze =
            Maze { stops, diagonal, frame, unknown, ..Maze::new(grid, unit, ends, reading, Source::Grid(style)) };
        match maze.start().iter().chain(maze.goals()).chain(maze.stops()).find(|&&end| maze.inside("end", end).is_err())
        {
            Some(end) => Err(Error::damaged(format!("the stored maze has an end at {end}, outside its grid"))),
            None => Ok(maze),
        }
    }
}

/// Whether every room is floor of the usual cost, and every post a wall.
fn is_made_of_rooms(grid: &Grid) -> bool {
    let holds_rooms = |side: usize| side > 1 && side % 2 == 1;
    let alternates =
        |row: usize| (row % 2..grid.cols()).step_by(2).all(|col| grid.is_wall((row, col)) == row.is_multiple_of(2));
    holds_rooms(grid.rows()) && holds_rooms(grid.cols()) && !grid.has_costs() && (0..grid.rows()).all(alternates)
}
