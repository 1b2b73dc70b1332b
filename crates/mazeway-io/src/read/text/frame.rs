//! The outer wall: where it runs, its openings, and the margin outside it.

use mazeway::{Bitmap, Cell};

use super::lines::{mode, sample};
use super::symbols::BLANK;
use super::table::{Row, Table};
use crate::Error;

/// More ends than this beside the outer wall are items, on floor that belongs to the maze.
const MOST_IN_MARGIN: usize = 8;

/// A gap in the outer wall: the box around its cells, and the first of them in reading order.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    pub cell: Cell,
    pub low: Cell,
    pub high: Cell,
}

impl Opening {
    pub fn at(cell: Cell) -> Self {
        Self { cell, low: cell, high: cell }
    }

    /// The moves from `cell` to the nearest part of the opening, walls aside.
    pub fn distance(&self, cell: Cell) -> usize {
        cell.manhattan(Cell::new(
            cell.row.clamp(self.low.row, self.high.row),
            cell.col.clamp(self.low.col, self.high.col),
        ))
    }

    fn with(self, cell: Cell) -> Self {
        let low = Cell::new(self.low.row.min(cell.row), self.low.col.min(cell.col));
        Self {
            cell: self.cell.min(cell),
            low,
            high: Cell::new(self.high.row.max(cell.row), self.high.col.max(cell.col)),
        }
    }
}

/// The columns in which the outer wall runs; its top and bottom are the first and last rows.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame {
    pub left: usize,
    pub right: usize,
}

impl Frame {
    pub fn whole(floor: &Bitmap) -> Self {
        Self { left: 0, right: floor.cols() - 1 }
    }

    /// The outer wall of a maze with blanks beside it; `None` if it has no such wall.
    pub fn within_margin(table: &Table, floor: &Bitmap) -> Option<Self> {
        let rows = || sample(&table.rows).filter(|row| row.width() > 0);
        let (left, right) =
            (mode(rows().map(|row| row.indent())).0, mode(rows().map(|row| row.width())).0.checked_sub(1)?);
        let frame = Self { left, right };
        (left + 1 < right && frame != Self::whole(floor) && frame.openings(floor).is_some()).then_some(frame)
    }

    /// The gaps in reading order; `None` if so much is open that there is no outer wall.
    pub fn openings(self, floor: &Bitmap) -> Option<Vec<Opening>> {
        let (Self { left, right }, bottom) = (self, floor.rows() - 1);
        if bottom == 0 || left == right {
            return None;
        }
        let top_side = (left..right).map(|col| Cell::new(0, col));
        let right_side = (0..bottom).map(|row| Cell::new(row, right));
        let bottom_side = (left + 1..=right).rev().map(|col| Cell::new(bottom, col));
        let left_side = (1..=bottom).rev().map(|row| Cell::new(row, left));
        let around = 2 * (bottom + right - left);
        let (mut openings, mut open, mut was_open) = (Vec::<Opening>::new(), 0, false);
        top_side.chain(right_side).chain(bottom_side).chain(left_side).for_each(|cell| {
            let is_open = floor.get(cell);
            match openings.last_mut() {
                Some(last) if is_open && was_open => *last = last.with(cell),
                _ if is_open => openings.push(Opening::at(cell)),
                _ => {}
            }
            (open, was_open) = (open + usize::from(is_open), is_open);
        });
        // The walk ends beside its first cell.
        if was_open && openings.len() > 1 && floor.get(Cell::new(0, left)) {
            let last = openings.pop()?;
            openings[0] = Opening { cell: openings[0].cell, ..openings[0].with(last.low).with(last.high) };
        }
        openings.sort_unstable_by_key(|opening| opening.cell);
        // A bracket or the border of a comment lacks a whole side.
        let is_side = |&Opening { low, high, .. }: &Opening| {
            (high.row - low.row + 3 >= bottom.max(7)) || (high.col - low.col + 3 >= (right - left).max(7))
        };
        (open * 4 <= around && !openings.iter().any(is_side) && openings.len() <= (around / 20).max(4))
            .then_some(openings)
    }

    /// Turns the margin into wall, but for the way from an end in it straight to an opening. With an end anywhere else
    /// in it, the margin is part of the maze. Blanks that pad every row on the right are cut off.
    pub fn seal(self, table: &Table, floor: &mut Bitmap, ends: impl Iterator<Item = Cell>) -> Result<(), Error> {
        let inside = |cell: Cell| Cell::new(cell.row, cell.col.clamp(self.left, self.right));
        let outside: Vec<_> = ends.filter(|&end| inside(end) != end).take(MOST_IN_MARGIN + 1).collect();
        if outside.len() > MOST_IN_MARGIN || outside.iter().any(|&end| !floor.get(inside(end))) {
            return Ok(());
        }
        for (at, row) in table.rows.iter().enumerate() {
            // A bay of the maze that sticks out of the frame is kept.
            let is_wall = |&col: &usize| row.get(col) != BLANK && !floor.get(Cell::new(at, col));
            let kept = || outside.iter().filter(|end| end.row == at).map(|end| end.col);
            let from = (0..self.left).find(is_wall).into_iter().chain(kept()).fold(self.left, usize::min);
            let to =
                (self.right + 1..row.width()).rfind(is_wall).into_iter().chain(kept()).fold(self.right, usize::max);
            floor.fill(at, 0..from, false);
            floor.fill(at, to + 1..table.cols, false);
        }
        let cols = table.rows.iter().map(Row::width).max().unwrap_or(0);
        if cols < floor.cols() {
            let mut cropped = Bitmap::new(floor.rows(), cols)?;
            (0..floor.rows())
                .for_each(|at| cropped.edit_row(at, |words| words.copy_from_slice(&floor.row(at)[..words.len()])));
            *floor = cropped;
        }
        Ok(())
    }
}
