//! The jump points that searches have met, and the jumps between them.

use super::MAX_GOALS;
use super::scan::{MOST_FOUND, Scanner};
use crate::memory::{Grow, OutOfMemory, lengthen, zeroed_if_short};
use crate::search::label_queue::NONE;
use crate::search::view::GridView;
use crate::{Bitmap, Cell, Diagonal, Direction};

/// The point of a jump that ends at a goal, or of a cell that is no point.
pub(super) const NO_POINT: u32 = 0;
/// The side of the squares in which points are looked up.
const SQUARE: usize = 8;
const _: () = assert!(MOST_FOUND <= u16::MAX as usize, "`Jump::count` holds them");

/// Some diagonal steps and then some straight ones, which end at a point.
#[derive(Clone, Copy)]
pub(super) struct Jump {
    row: u32,
    col: u32,
    pub(super) point: u32,
    /// The first of the `count` jumps that go on from this one; `NONE` until they have been looked for.
    pub(super) first: u32,
    pub(super) count: u16,
    arrival: Direction,
}

impl Jump {
    #[inline(always)]
    fn new(end: Cell, point: u32, arrival: Direction) -> Self {
        Self { row: end.row as u32, col: end.col as u32, point, first: NONE, count: 0, arrival }
    }

    #[inline(always)]
    pub(super) fn at_goal(goal: Cell) -> Self {
        Self::new(goal, NO_POINT, Direction::Up)
    }

    #[inline(always)]
    pub(super) fn end(&self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }
}

/// Filled as searches go. It holds only what scanning would find again, so it never changes a route.
#[derive(Default)]
pub(super) struct JumpGraph {
    /// The floor's stamp, and the rule.
    valid_for: (u64, Diagonal),
    /// The first [`MAX_GOALS`] are kept for a query's goals, and all end at [`NO_POINT`].
    pub(super) jumps: Vec<Jump>,
    /// For each point, the least key that the current search has for it.
    pub(super) keys: Vec<u64>,
    /// For each point and direction of arrival, the jump that stands for all such.
    leaders: Vec<[u32; 8]>,
    points: Points,
}

impl JumpGraph {
    /// Starts afresh if the floor or the rule has changed, or the graph has more than `most_jumps`.
    #[inline]
    pub(super) fn adopt(&mut self, view: GridView, most_jumps: usize) -> Result<(), OutOfMemory> {
        if self.valid_for != (view.floor.stamp(), view.rule) || self.jumps.len() > most_jumps {
            self.valid_for = (view.floor.stamp(), view.rule);
            self.points.reset(view.floor.bits())?;
            self.jumps.clear();
            lengthen(&mut self.jumps, MAX_GOALS, Jump::at_goal(Cell::default()))?;
            self.keys.clear();
            self.leaders.clear();
            self.keys.try_push(u64::MAX)?;
            self.leaders.try_push([NONE; 8])?;
        }
        Ok(())
    }

    /// The jump `at`, with those that go on from it known.
    #[inline(always)]
    pub(super) fn followed(&mut self, at: u32, scanner: &Scanner) -> Result<Jump, OutOfMemory> {
        if self.jumps[at as usize].first == NONE {
            self.discover(at, scanner)?;
        }
        Ok(self.jumps[at as usize])
    }

    #[inline(never)]
    fn discover(&mut self, at: u32, scanner: &Scanner) -> Result<(), OutOfMemory> {
        let jump = self.jumps[at as usize];
        let leader = self.leaders[jump.point as usize][jump.arrival as usize] as usize;
        if self.jumps[leader].first == NONE {
            let first = self.jumps.len();
            scanner.sweep(jump.end(), Some(jump.arrival), |end, arrival| {
                let leader = self.leader(end, arrival)? as usize;
                if leader < first { self.jumps.try_push(self.jumps[leader]) } else { Ok(()) }
            })?;
            (self.jumps[leader].first, self.jumps[leader].count) = (first as u32, (self.jumps.len() - first) as u16);
        }
        self.jumps[at as usize] = self.jumps[leader];
        Ok(())
    }

    /// The jump that stands for all that arrive at `end` that way. If there is none, it is added last.
    #[inline]
    pub(super) fn leader(&mut self, end: Cell, arrival: Direction) -> Result<u32, OutOfMemory> {
        let point = self.points.at(end)?;
        if *point == NO_POINT {
            *point = self.keys.len() as u32;
            self.keys.try_push(u64::MAX)?;
            self.leaders.try_push([NONE; 8])?;
        }
        let point = *point;
        let leader = &mut self.leaders[point as usize][arrival as usize];
        if *leader == NONE {
            *leader = self.jumps.len() as u32;
            self.jumps.try_push(Jump::new(end, point, arrival))?;
        }
        Ok(*leader)
    }
}

/// The number of the point at each cell, kept in squares that are added when first needed.
#[derive(Default)]
struct Points {
    /// For each square of the grid, its position in `squares` plus one, or zero.
    positions: Vec<u32>,
    across: usize,
    /// Each with its place in `positions`.
    squares: Vec<(u32, [u32; SQUARE * SQUARE])>,
}

impl Points {
    fn reset(&mut self, floor: &Bitmap) -> Result<(), OutOfMemory> {
        self.squares.drain(..).for_each(|(place, _)| self.positions[place as usize] = 0);
        self.across = floor.cols().div_ceil(SQUARE);
        zeroed_if_short(&mut self.positions, floor.rows().div_ceil(SQUARE) * self.across)
    }

    /// [`NO_POINT`] where there is none yet.
    #[inline(always)]
    fn at(&mut self, cell: Cell) -> Result<&mut u32, OutOfMemory> {
        let place = cell.row / SQUARE * self.across + cell.col / SQUARE;
        if self.positions[place] == 0 {
            self.squares.try_push((place as u32, [NO_POINT; _]))?;
            self.positions[place] = self.squares.len() as u32;
        }
        Ok(&mut self.squares[self.positions[place] as usize - 1].1[cell.row % SQUARE * SQUARE + cell.col % SQUARE])
    }
}
