//! What a solution puts on each cell.

use anstyle::AnsiColor::{Green, Red, Yellow};
use anstyle::Style;
use mazeway::internal::{OutOfMemory, zeroed};
use mazeway::{Cell, Direction, Outcome};

use crate::{Maze, Solution};

/// A step in `Direction::ALL[n - 1]` for n from 1 to 8, or one of the constants; 0 is no sign.
#[derive(Clone, Copy)]
pub(super) struct Sign(u8);

impl Sign {
    const START: Self = Self(9);
    const GOAL: Self = Self(10);
    const DEAD_END: Self = Self(11);
    /// Where a partial route stops.
    const NEAREST: Self = Self(12);
    /// Where a leap begins.
    const LEAP: Self = Self(13);

    /// The stop with this `number`, from 1. Those after the ninth look alike.
    fn stop(number: usize) -> Self {
        Self(13 + number.min(10) as u8)
    }

    #[inline]
    pub fn symbol(self) -> char {
        match usize::from(self.0) {
            step @ ..=8 => Direction::ALL[step - 1].arrow(),
            other => b"SGd*o123456789+"[other - 9].into(),
        }
    }

    /// For the start, the goal, dead ends and the route.
    pub const STYLES: [Style; 4] =
        [Green.on_default().bold(), Red.on_default().bold(), Style::new().dimmed(), Yellow.on_default().bold()];

    /// Which of the [`STYLES`](Self::STYLES) it has.
    pub fn style(self) -> usize {
        [Self::START, Self::GOAL, Self::DEAD_END].iter().position(|other| other.0 == self.0).unwrap_or(3)
    }
}

/// A byte for each of the user's cells. Pages that no sign touches are never mapped.
pub(super) struct Overlay {
    cols: usize,
    signs: Vec<u8>,
    /// Whether each row has any sign.
    touched: Vec<bool>,
}

impl Overlay {
    pub fn new(maze: &Maze, solution: &Solution) -> Result<Self, OutOfMemory> {
        let (rows, cols) = (maze.rows(), maze.cols());
        let (mut signs, mut touched) = (zeroed(rows * cols)?, zeroed(rows)?);
        let mut put = |cell: Cell, Sign(sign)| {
            if cell.row < rows && cell.col < cols {
                (signs[cell.row * cols + cell.col], touched[cell.row]) = (sign, true);
            }
        };
        solution.dead_ends.iter().flat_map(|cells| cells.cells()).for_each(|cell| put(cell, Sign::DEAD_END));
        if let Some(route) = solution.outcome.route() {
            for (from, run) in route.corners().zip(route.runs()) {
                (0..run.steps())
                    .for_each(|step| put(from.steps(run.direction(), step), Sign(run.direction() as u8 + 1)));
                if run.is_leap() {
                    put(from, Sign::LEAP);
                }
            }
            (1..).zip(route.stops()).for_each(|(number, &stop)| put(stop, Sign::stop(number)));
            put(route.goal(), if matches!(solution.outcome, Outcome::Solved(_)) { Sign::GOAL } else { Sign::NEAREST });
        }
        if !matches!(solution.outcome, Outcome::Solved(_)) {
            solution.goals.iter().for_each(|&goal| put(goal, Sign::GOAL));
        }
        put(solution.start, Sign::START);
        Ok(Self { cols, signs, touched })
    }

    /// The columns of a row that have a sign, in order.
    pub fn row(&self, row: usize) -> impl Iterator<Item = (usize, Sign)> {
        let signs = if self.touched[row] { &self.signs[row * self.cols..][..self.cols] } else { &[] };
        let blocks =
            signs.chunks(32).enumerate().filter(|(_, block)| block.iter().fold(0, |any, sign| any | sign) != 0);
        let signs = blocks.flat_map(|(at, block)| (at * 32..).zip(block));
        signs.filter(|&(_, &sign)| sign != 0).map(|(col, &sign)| (col, Sign(sign)))
    }
}
