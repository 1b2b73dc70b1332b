//! The outer wall: where it runs, its openings, and the margin outside it.

use mazeway::{Bitmap, Cell};

use crate::Error;
use crate::read::text::sample::{MOST, mode, ratio, sample};
use crate::read::text::symbols::BLANK;
use crate::read::text::table::{Row, Table};

/// More ends than this beside the outer wall are items, on floor that belongs to the maze.
const MOST_IN_MARGIN: usize = 8;
/// An outer wall may have so many gaps, and a longer one a gap for every so many cells.
const FEW_GAPS: usize = 4;
const CELLS_PER_GAP: usize = 20;
/// A gap is a missing side if it is at least this long, and stops no further than that short of the corners.
const SHORTEST_SIDE: usize = 4;
const CORNER_STUBS: usize = 3;

/// A gap in the outer wall: the box around its cells, and the first of them in reading order.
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
pub struct Frame {
    left: usize,
    right: usize,
}

impl Frame {
    /// Closes off the margin around an outer wall, and gives that wall's gaps; `None` if there is no outer wall.
    pub fn enclose(
        table: &Table,
        floor: &mut Bitmap,
        ends: impl Iterator<Item = Cell>,
    ) -> Result<Option<Vec<Opening>>, Error> {
        let rows = || sample(&table.rows).filter(|row| row.width() > 0);
        let (left, right) = (mode(rows().map(Row::indent)), mode(rows().map(Row::width)).saturating_sub(1));
        let (usual, whole) = (Self { left, right }, Self { left: 0, right: floor.cols() - 1 });
        let Some(openings) = (left + 1 < right && usual != whole).then(|| usual.openings(floor)).flatten() else {
            return Ok(whole.openings(floor));
        };
        usual.seal(table, floor, ends)?;
        Ok(Some(openings))
    }

    /// The gaps in reading order; `None` if so much is open that there is no outer wall.
    fn openings(self, floor: &Bitmap) -> Option<Vec<Opening>> {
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
        // A way out through the last corner ends there, as one through the first begins there.
        let corner = Cell::new(bottom, right);
        openings.iter_mut().filter(|gap| gap.high == corner && floor.get(corner)).for_each(|gap| gap.cell = corner);
        openings.sort_unstable_by_key(|opening| opening.cell);
        // A bracket or the border of a comment lacks a whole side.
        let spans = |gap: usize, side: usize| gap >= SHORTEST_SIDE && gap + CORNER_STUBS >= side;
        let is_side = |&Opening { low, high, .. }: &Opening| {
            spans(high.row - low.row, bottom) || spans(high.col - low.col, right - left)
        };
        let has_few_gaps = openings.len() <= FEW_GAPS.max(around / CELLS_PER_GAP);
        (ratio(around - open, around) >= MOST && has_few_gaps && !openings.iter().any(is_side)).then_some(openings)
    }

    /// Turns the margin into wall, but for the way from an end in it straight to an opening. With an end anywhere else
    /// in it, the margin is part of the maze. Blanks that pad every row on the right are cut off.
    fn seal(self, table: &Table, floor: &mut Bitmap, ends: impl Iterator<Item = Cell>) -> Result<(), Error> {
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
