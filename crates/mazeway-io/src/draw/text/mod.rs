//! Mazes drawn in characters.

mod overlay;
mod pen;
pub(crate) mod rows;

use std::borrow::Cow;
use std::io::Write;

use mazeway::Cell;
use mazeway::internal::{collected, with_capacity};
use unicode_width::UnicodeWidthStr;

pub use crate::maze::Style;
use crate::maze::{Drawing, Lattice, Placement, Source, Split};
use crate::{Error, Maze, Solution, Unit};
use overlay::Overlay;
use pen::Pen;
use rows::RowWriter;

/// Writes the user's own drawing, with the solution on it if there is one: `S` and `G` on the ends, arrows on the
/// route and `d` on dead ends. A maze that came as no drawing, such as a wall table or a picture, gets a new one.
pub fn map(maze: &Maze, solution: Option<&Solution>, colour: bool, out: &mut dyn Write) -> Result<(), Error> {
    let drawing = drawing(maze)?;
    let text = drawing.text();
    let overlay = solution.map(|solution| Overlay::new(maze, solution)).transpose()?;
    let underscored = matches!(drawing.placement, Placement::Rooms(lattice) if lattice.underscored);
    let mut pen = Pen::new(out, drawing.split, colour, underscored);
    for (at, (range, skip)) in drawing.rows.iter().enumerate() {
        if maze.grid.floor_rows().is_some_and(|rows| at > 0 && at.is_multiple_of(rows)) {
            pen.line("", std::iter::empty())?;
        }
        // The user's row that this line shows, and which of its entries are cells.
        let (row, first, pitch) = match drawing.placement {
            Placement::Rooms(lattice) => {
                let row = at.saturating_sub(1) / lattice.pitch.row;
                let middle = lattice.middle(Cell::new(row, 0));
                ((middle.row == at).then_some(row), middle.col, lattice.pitch.col)
            }
            Placement::Cells { pitch } => (Some(at), 0, pitch),
            Placement::Table { .. } => (None, 0, 1),
        };
        let signs = overlay.as_ref().zip(row).into_iter().flat_map(|(overlay, row)| overlay.row(row));
        pen.line(&text[range.clone()], signs.map(|(col, sign)| (skip + first + col * pitch, sign)))?;
    }
    Ok(pen.finish()?)
}

/// The lines and the terminal columns that [`map`] takes.
#[doc(hidden)]
pub fn size(maze: &Maze) -> (usize, usize) {
    match source(maze) {
        Origin::Own(drawing) => {
            let text = drawing.text();
            let width = |line: &str| if line.is_ascii() { line.len() } else { line.width() };
            let widths = drawing.rows.iter().map(|(range, _)| width(text[range.clone()].trim_end()));
            (drawing.rows.len(), widths.max().unwrap_or(0))
        }
        Origin::New(style, _) => (maze.grid.rows(), (maze.grid.cols() - 1) * stretch(style) + 1),
    }
}

enum Origin<'a> {
    Own(&'a Drawing),
    /// The grid is drawn anew, with these cells of its outer wall open.
    New(Style, &'a [Cell]),
}

fn source(maze: &Maze) -> Origin<'_> {
    match &maze.source {
        Source::Text(Drawing { placement: Placement::Table { openings }, .. }) => Origin::New(Style::Lines, openings),
        Source::Text(drawing) => Origin::Own(drawing),
        Source::Grid(style) => Origin::New(*style, &[]),
        #[cfg(feature = "pictures")]
        Source::Picture(_) => Origin::New(Style::Block, &[]),
    }
}

/// The characters from one cell of the grid to the next.
fn stretch(style: Style) -> usize {
    if style == Style::Block { 1 } else { 2 }
}

/// The user's drawing, or a new one of the grid.
fn drawing(maze: &Maze) -> Result<Cow<'_, Drawing>, Error> {
    let (style, openings) = match source(maze) {
        Origin::Own(drawing) => return Ok(Cow::Borrowed(drawing)),
        Origin::New(style, openings) => (style, openings),
    };
    let mut openings = openings.iter().peekable();
    let pitch = stretch(style);
    let placement = match maze.unit {
        Unit::Room => {
            let size = Cell::new(maze.rows(), maze.cols());
            Placement::Rooms(Lattice { left: 0, pitch: Cell::new(2, 2 * pitch), size, underscored: false })
        }
        Unit::Cell => Placement::Cells { pitch },
    };
    let floor = maze.grid.floor();
    let mut writer = RowWriter::new(
        style,
        floor.cols(),
        with_capacity(floor.rows().saturating_mul(style.longest_line(floor.cols())))?,
    );
    for row in 0..floor.rows() {
        let mut words = floor.row(row).to_vec();
        while let Some(opening) = openings.next_if(|opening| opening.row == row) {
            words[opening.col / 64] |= 1 << (opening.col % 64);
        }
        writer.row(&words)?;
    }
    let bytes = writer.finish()?;
    let lines = memchr::memchr_iter(b'\n', &bytes).scan(0, |from, end| Some(std::mem::replace(from, end + 1)..end));
    let rows = collected(lines.map(|line| (line, 0)))?;
    Ok(Cow::Owned(Drawing { bytes: bytes.into(), rows, split: Split::Characters, placement }))
}
