//! The line round a table on which an outer wall would stand, its openings, and the margin outside it.

use mazeway::{Bitmap, Cell};

use super::{BLANK, MOST, Row, Table, mode, ratio, sample};
use crate::Error;

/// More ends than this beside the outer wall are items, on floor that belongs to the maze.
const MOST_IN_MARGIN: usize = 8;
/// An outer wall may have so many gaps, and a longer one a gap for every so many cells.
const FEW_GAPS: usize = 4;
const CELLS_PER_GAP: usize = 20;
/// A gap is a missing side if it is at least this long, and stops no further than that short of the corners.
const SHORTEST_SIDE: usize = 4;
const CORNER_STUBS: usize = 3;

/// A gap in the outer wall: the cell that stands for it, and the box around all of its cells.
#[derive(Clone, Copy)]
pub struct Opening {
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
        let Self { low, high, .. } = *self;
        cell.manhattan(Cell::new(cell.row.clamp(low.row, high.row), cell.col.clamp(low.col, high.col)))
    }

    /// It begins at its first cell in reading order, but a way out through the `last_corner` ends there.
    fn widen(&mut self, to: Cell, last_corner: Cell) {
        self.cell = if [self.cell, to].contains(&last_corner) { last_corner } else { self.cell.min(to) };
        self.low = Cell::new(self.low.row.min(to.row), self.low.col.min(to.col));
        self.high = Cell::new(self.high.row.max(to.row), self.high.col.max(to.col));
    }
}

/// The first and the last row, and the columns in which most rows begin and end.
#[derive(Clone, Copy)]
pub struct Outline {
    left: usize,
    right: usize,
    bottom: usize,
}

impl Outline {
    pub fn of(table: &Table) -> Self {
        let rows = || sample(&table.rows).filter(|row| row.width() > 0);
        let (left, end) = (mode(rows().map(Row::indent)), mode(rows().map(Row::width)));
        let (left, end) = if left + 2 < end { (left, end) } else { (0, table.cols) };
        Self { left, right: end.saturating_sub(1), bottom: table.rows.len() - 1 }
    }

    /// Clockwise from the top left.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { left, right, bottom } = self;
        let top_side = (left..right).map(|col| Cell::new(0, col));
        let right_side = (0..bottom).map(move |row| Cell::new(row, right));
        let bottom_side = (left + 1..=right).rev().map(move |col| Cell::new(bottom, col));
        top_side.chain(right_side).chain(bottom_side).chain((1..=bottom).rev().map(move |row| Cell::new(row, left)))
    }

    /// The gaps in reading order; `None` if so much `is_floor` that there is no outer wall.
    pub fn openings(self, is_floor: impl Fn(Cell) -> bool) -> Option<Vec<Opening>> {
        let (height, width) = (self.bottom, self.right - self.left);
        let first_wall = self.cells().position(|cell| !is_floor(cell)).filter(|_| height.min(width) > 0)?;
        let (around, mut openings, mut open, mut was_open) = (2 * (height + width), Vec::<Opening>::new(), 0, false);
        let most_gaps = FEW_GAPS.max(around / CELLS_PER_GAP);
        self.cells().skip(first_wall).chain(self.cells().take(first_wall)).try_for_each(|cell| {
            let is_open = is_floor(cell);
            match openings.last_mut().filter(|_| was_open) {
                _ if !is_open => {}
                Some(last) => last.widen(cell, Cell::new(self.bottom, self.right)),
                None => openings.push(Opening::at(cell)),
            }
            (open, was_open) = (open + usize::from(is_open), is_open);
            (openings.len() <= most_gaps).then_some(())
        })?;
        openings.sort_unstable_by_key(|opening| opening.cell);
        // A bracket or the border of a comment lacks a whole side.
        let spans = |gap: usize, side: usize| gap >= SHORTEST_SIDE && gap + CORNER_STUBS >= side;
        let is_side =
            |gap: &Opening| spans(gap.high.row - gap.low.row, height) || spans(gap.high.col - gap.low.col, width);
        (ratio(around - open, around) >= MOST && !openings.iter().any(is_side)).then_some(openings)
    }

    /// Turns the margin into wall, but for the way from an end in it straight to an opening. With an end anywhere else
    /// in it, the margin is part of the maze. Blanks that pad every row on the right are cut off.
    pub fn close_margin(
        self,
        table: &Table,
        floor: &mut Bitmap,
        ends: impl Iterator<Item = Cell>,
    ) -> Result<(), Error> {
        let inside = |cell: Cell| Cell::new(cell.row, cell.col.clamp(self.left, self.right));
        let outside: Vec<_> = ends.filter(|&end| inside(end) != end).take(MOST_IN_MARGIN + 1).collect();
        let is_used = outside.len() > MOST_IN_MARGIN || outside.iter().any(|&end| !floor.get(inside(end)));
        if is_used || (self.left, self.right + 1) == (0, table.cols) {
            return Ok(());
        }
        let mut closed = Bitmap::new(floor.rows(), table.rows.iter().map(Row::width).max().unwrap_or(0))?;
        for (at, row) in table.rows.iter().enumerate() {
            // A bay of the maze that sticks out of the outline is kept.
            let is_wall = |&col: &usize| row.get(col) != BLANK && !floor.get(Cell::new(at, col));
            let bays = (0..self.left).chain(self.right + 1..row.width()).filter(is_wall);
            let kept = bays.chain(outside.iter().filter(|end| end.row == at).map(|end| end.col));
            let (from, to) = kept.fold((self.left, self.right), |(from, to), col| (from.min(col), to.max(col)));
            closed.edit_row(at, |words| words.copy_from_slice(&floor.row(at)[..words.len()]));
            for margin in [0..from, (to + 1).min(closed.cols())..closed.cols()] {
                closed.fill(at, margin, false);
            }
        }
        *floor = closed;
        Ok(())
    }
}
