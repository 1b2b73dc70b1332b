//! A maze in pixels, on which its route is drawn.

use mazeway::{Bitmap, Cell};

use super::bits::Rect;
use super::pixels::Pixels;
use crate::{Error, ErrorKind};

/// The user's picture, and what was made of it.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub pixels: Pixels,
    /// The file was compressed with loss, as photos are.
    pub is_lossy: bool,
    /// What the grid has as wall only to seal the maze.
    pub outside: Option<Bitmap>,
    /// What the maze takes up.
    pub bounds: Rect,
    /// The usual width of a corridor.
    pub corridor: usize,
}

impl Picture {
    /// How far a person may point from the place that is meant.
    pub fn slack(&self) -> usize {
        2 * self.corridor
    }

    /// Where an end that the user gave lies in the grid, or why it can't be one.
    pub fn place(&self, role: &'static str, cell: Cell, _floor: &Bitmap, openings: &[Cell]) -> Result<Cell, Error> {
        if !self.outside.as_ref().is_some_and(|outside| outside.get(cell)) {
            return Ok(cell);
        }
        let reach = (self.pixels.rows().max(self.pixels.cols()) / 4).max(4 * self.corridor);
        let nearest = openings.iter().copied().min_by_key(|opening| opening.manhattan(cell));
        nearest.filter(|opening| opening.manhattan(cell) <= reach).ok_or_else(|| {
            let (rows, cols) = (self.pixels.rows(), self.pixels.cols());
            let cause = format!("the {role} {cell} is outside the maze and by no opening, in {rows}x{cols} pixels");
            Error::new(ErrorKind::BadEnd, cause).fix(role, "ROW,COL").fix("explain", "FILE.png")
        })
    }
}
