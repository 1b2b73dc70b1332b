//! Walls that the user paints in or out, where a file is wrong or was read wrongly.

use std::fmt;
use std::iter::successors;

use mazeway::Cell;
use mazeway::settings::{Form, Setting, Value};

use super::{Maze, Source, Style, Unit};
use crate::Error;

/// Two cells: the ends of a line, or opposite corners of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Span(pub Cell, pub Cell);

/// A straight line of paint. Between thin walls, it shuts or opens each doorway that it crosses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Stroke {
    /// Whether it leaves wall, or floor.
    pub is_wall: bool,
    /// Where it begins and ends.
    pub span: Span,
}

impl Span {
    /// The cells nearest to the line, each beside the last so that no diagonal step slips between them.
    fn line(self) -> impl Iterator<Item = Cell> + Clone {
        let Self(from, to) = self;
        let toward = |at: usize, end: usize| if at < end { at + 1 } else { at - 1 };
        let (height, width) = (from.row.abs_diff(to.row) as u64, from.col.abs_diff(to.col) as u64);
        successors(Some(from), move |&cell| {
            let (down, across) = (from.row.abs_diff(cell.row) as u64, from.col.abs_diff(cell.col) as u64);
            let lags_in_rows = (2 * down + 1) * width < (2 * across + 1) * height;
            (cell != to).then(|| match lags_in_rows {
                true => Cell::new(toward(cell.row, to.row), cell.col),
                false => Cell::new(cell.row, toward(cell.col, to.col)),
            })
        })
    }
}

impl Maze {
    /// The same maze with the `strokes` painted on it in order, as [`ReadOptions::paint`](crate::ReadOptions) does.
    pub fn painted(self, strokes: &[Stroke]) -> Result<Self, Error> {
        if strokes.is_empty() {
            return Ok(self);
        }
        let strokes = strokes.to_vec();
        self.with_each_reading(move |mut maze| {
            for &stroke in &strokes {
                maze.cell_at("cell", stroke.span.0.into())?;
                maze.cell_at("cell", stroke.span.1.into())?;
                maze.paint(stroke)?;
            }
            Ok(maze)
        })
    }

    fn paint(&mut self, stroke: Stroke) -> Result<(), Error> {
        let line = stroke.span.line();
        let cells: Vec<_> = match &mut self.source {
            #[cfg(feature = "pictures")]
            Source::Picture(picture) => picture.paint(&line.collect::<Vec<_>>(), stroke.is_wall, self.grid.floor())?,
            source if self.unit == Unit::Room => {
                *source = Source::Grid(Style::Lines);
                let doorway = |(a, b): (Cell, Cell)| Cell::new(a.row + b.row + 1, a.col + b.col + 1);
                line.clone().zip(line.skip(1)).map(doorway).collect()
            }
            source => {
                *source = Source::Grid(Style::Block);
                line.collect()
            }
        };
        Ok(cells.into_iter().try_for_each(|cell| self.grid.set_wall(cell, stroke.is_wall))?)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.0, self.1)
    }
}

impl Setting for Span {
    fn form() -> Form {
        Form::Text
    }

    fn expected() -> String {
        "two cells, as in 10,20:300,400".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        let Value::Text(text) = value else { return None };
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        Some(Self(Cell::parse(&Value::Text(from.into()))?, Cell::parse(&Value::Text(to.into()))?))
    }

    fn value(&self) -> Value {
        Value::Text(self.to_string())
    }
}

impl Setting for Stroke {
    fn form() -> Form {
        Form::Text
    }

    fn expected() -> String {
        "wall or floor, and the ends of a line, as in wall=10,20:10,90".into()
    }

    fn parse(value: &Value) -> Option<Self> {
        let Value::Text(text) = value else { return None };
        let (paint @ ("wall" | "floor"), span) = text.split_once('=')? else { return None };
        Some(Self { is_wall: paint == "wall", span: Span::parse(&Value::Text(span.into()))? })
    }

    fn value(&self) -> Value {
        Value::Text(format!("{}={}", if self.is_wall { "wall" } else { "floor" }, self.span))
    }
}
