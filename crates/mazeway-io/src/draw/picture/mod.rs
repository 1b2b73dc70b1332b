//! Mazes drawn as PNG and SVG.

mod centre_line;
mod document;
mod heat;
mod labels;
mod marks;
mod overlay;
mod plan;
mod raster;
mod rulers;
pub(crate) mod scene;
mod signs;
mod strokes;
mod tiling;
mod vector;

use std::io::Write;

use crate::interrupt::Interrupt;
use crate::maze::Source;
use crate::{Error, Maze, Solution};
pub(crate) use heat::heat_map;
use plan::Plan;

/// Writes a PNG: the user's own picture, or a drawing of a text maze, with the solution on it if there is one.
pub fn png(maze: &Maze, solution: Option<&Solution>, out: &mut dyn Write) -> Result<(), Error> {
    png_until(maze, solution, out, Interrupt::NEVER)
}

/// Writes the same as [`png()`], as SVG. A picture, or a maze of over a thousand cells a side, is embedded as pixels.
pub fn svg(maze: &Maze, solution: Option<&Solution>, out: &mut dyn Write) -> Result<(), Error> {
    svg_until(maze, solution, out, Interrupt::NEVER)
}

/// Writes a PNG of the walls, the outline and the ends as they were understood, with rulers, and a number on each
/// place that may be an end.
pub fn explain(maze: &Maze, out: &mut dyn Write) -> Result<(), Error> {
    if let Source::Picture(picture) = &maze.source {
        return overlay::explain(maze, picture, out);
    }
    let plan = Plan::new(maze, None, Interrupt::NEVER)?;
    let middle = |cell| plan.scale.middle(maze.unit().to_grid(cell));
    rulers::write(maze, plan.backdrop(), plan.mark_ends(maze.start(), maze.goals())?, middle, out)
}

pub(crate) fn png_until(
    maze: &Maze,
    solution: Option<&Solution>,
    out: &mut dyn Write,
    interrupt: Interrupt,
) -> Result<(), Error> {
    if let Source::Picture(picture) = &maze.source {
        let marks = overlay::marks(maze, picture, solution, interrupt)?;
        return overlay::backdrop(picture, solution).write(&marks, out, interrupt);
    }
    let plan = Plan::new(maze, solution, interrupt)?;
    plan.backdrop().write(&plan.marks()?, out, interrupt)
}

pub(crate) fn svg_until(
    maze: &Maze,
    solution: Option<&Solution>,
    out: &mut dyn Write,
    interrupt: Interrupt,
) -> Result<(), Error> {
    if let Source::Picture(picture) = &maze.source {
        let marks = overlay::marks(maze, picture, solution, interrupt)?;
        return vector::write_over(&overlay::backdrop(picture, solution), &marks, out, interrupt);
    }
    vector::write_plan(&Plan::new(maze, solution, interrupt)?, out, interrupt)
}
