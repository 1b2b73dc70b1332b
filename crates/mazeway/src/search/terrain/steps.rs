//! What each step adds to the key of a search.

use std::f64::consts::SQRT_2;

use crate::octile::FINE;
use crate::{Cell, Direction};

/// A cell's mark is a nibble: the rank of the best step into it so far, or [`SETTLED`] plus the step that settled it.
pub(super) const MARK_BITS: usize = 4;
pub(super) const MARK_MASK: u64 = (1 << MARK_BITS) - 1;
pub(super) const SETTLED: u8 = 1 << (MARK_BITS - 1);

/// The marks of a 3×3 square lie in one word, four to a row.
const ROW_MARKS: usize = 4;
pub(super) const ROW_BITS: usize = ROW_MARKS * MARK_BITS;
pub(super) const WORD_MARKS: usize = 64 / MARK_BITS;
/// The place of the square's own cell.
const MIDDLE: usize = ROW_MARKS + 1;
/// The top bit of every mark in a word.
const ALL_SETTLED: u64 = u64::MAX / MARK_MASK * SETTLED as u64;

/// On the cheapest floor a step adds 0, 0.59, 0.83 or 1, 1.41, 2 or 2.83 to the key. These tenths part them.
const RANK_LIMITS: [u64; 5] = [3, 7, 12, 17, 24];
const _: () = assert!(1 + RANK_LIMITS.len() < SETTLED as usize);
const _: () = assert!(Direction::ALL.len() <= SETTLED as usize);

/// A step changes the gap between the rows and the columns to go by up to this much, so wider gaps are all alike.
const WIDEST_SLANT: isize = 2;
/// Above, level or below, and left, in line or right.
const SIDES: usize = 3 * 3;

/// The place of the neighbour in `direction`.
pub(super) const fn nibble(direction: Direction) -> usize {
    let (down, right) = direction.offset();
    (MIDDLE as isize + ROW_MARKS as isize * down + right) as usize
}

/// For each set of directions, the top bits of their nibbles.
pub(super) static NIBBLES: [u64; 256] = {
    let (mut table, mut at) = ([0; 256], 0);
    while at < 256 * 8 {
        let (set, way) = (at / 8, at % 8);
        table[set] |= ((set as u64 >> way & 1) * SETTLED as u64) << (MARK_BITS * nibble(Direction::ALL[way]));
        at += 1;
    }
    table
};

/// The [`bearing`] of every cell in a search without a target.
pub(super) const AIMLESS: usize = (2 * WIDEST_SLANT as usize + 1) * SIDES;

/// The eight steps from a cell that lies a certain way from the target, each under its [`nibble`].
///
/// Cells are settled in order of key, so a later step into a cell can only be better if it adds less to the key.
/// That gives each step a rank, and spares keeping a cost for each cell.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    /// How much the distance to the target grows.
    pub(super) drift: [f64; WORD_MARKS],
    /// The step's length plus its drift, in the units of [`FINE`].
    pub(super) exact: [u64; WORD_MARKS],
    ranks: u64,
    /// Full nibbles for the steps that leave their rank as the mark of the cell entered.
    marking: u64,
}

impl Steps {
    /// The steps for each [`bearing`].
    pub(super) fn table(diagonals: bool) -> &'static [Self; AIMLESS + 1] {
        static TABLES: [[Steps; AIMLESS + 1]; 2] = [Steps::tabulate(false), Steps::tabulate(true)];
        &TABLES[usize::from(diagonals)]
    }

    const fn tabulate(diagonals: bool) -> [Self; AIMLESS + 1] {
        // Every bearing occurs in a square this wide around a target.
        const WIDTH: usize = 2 * (WIDEST_SLANT as usize + 1) + 1;
        let target = Cell::new(1 + WIDTH / 2, 1 + WIDTH / 2);
        let (mut table, mut at) = ([Self::new(target, None, diagonals); _], 0);
        while at < WIDTH * WIDTH {
            let cell = Cell::new(1 + at / WIDTH, 1 + at % WIDTH);
            table[bearing(cell, target, diagonals)] = Self::new(cell, Some(target), diagonals);
            at += 1;
        }
        table
    }

    const fn new(cell: Cell, target: Option<Cell>, diagonals: bool) -> Self {
        let mut steps = Self { drift: [0.0; _], exact: [0; _], ranks: 0, marking: 0 };
        let mut way = 0;
        while way < if diagonals { Direction::ALL.len() } else { Direction::STRAIGHT.len() } {
            let direction = Direction::ALL[way];
            let (at, next) = (nibble(direction), cell.step(direction));
            let (before, after) = match target {
                Some(target) => (FINE.distance(cell, target, diagonals), FINE.distance(next, target, diagonals)),
                None => (0, 0),
            };
            steps.drift[at] = (after as f64 - before as f64) / FINE.straight as f64;
            steps.exact[at] = FINE.distance(cell, next, true) + after - before;
            steps.ranks |= rank(steps.exact[at]) << (MARK_BITS * at);
            // On dearer floor a diagonal step adds more than its rank says, so it can't rule out a straight one.
            if !direction.is_diagonal() || target.is_none() {
                steps.marking |= MARK_MASK << (MARK_BITS * at);
            }
            way += 1;
        }
        steps
    }

    /// The top bits of the nibbles of `square` that aren't settled, and whose mark is below the rank of the step there.
    #[inline(always)]
    pub(super) fn useful(&self, square: u64) -> u64 {
        // Rank plus (7 - mark) carries into the top bit just where rank > mark.
        (self.ranks + (!square & !ALL_SETTLED)) & !square & ALL_SETTLED
    }

    /// `square` after settling its middle by `arrival`, and taking the steps whose top bits are in `taken`.
    #[inline(always)]
    pub(super) fn marked(&self, square: u64, arrival: Direction, taken: u64) -> u64 {
        let rank_bits = self.marking & (taken - (taken >> (MARK_BITS - 1)));
        let ranked = square ^ (square ^ self.ranks) & rank_bits;
        ranked & !(MARK_MASK << (MARK_BITS * MIDDLE)) | u64::from(SETTLED | arrival as u8) << (MARK_BITS * MIDDLE)
    }
}

/// The less a step adds to the key, the higher its rank. Zero is left for a cell that no step has reached.
const fn rank(added: u64) -> u64 {
    let (tenths, mut passed) = (added * 10 / FINE.straight, 0);
    while passed < RANK_LIMITS.len() && tenths >= RANK_LIMITS[passed] {
        passed += 1;
    }
    (1 + RANK_LIMITS.len() - passed) as u64
}

pub(super) fn length(direction: Direction) -> f64 {
    if direction.is_diagonal() { SQRT_2 } else { 1.0 }
}

/// Sorts cells by the side of `target` that they lie on, and by how close they are to a diagonal through it.
#[inline(always)]
pub(super) const fn bearing(cell: Cell, target: Cell, diagonals: bool) -> usize {
    #[inline(always)]
    const fn side(at: usize, target: usize) -> usize {
        (at >= target) as usize + (at > target) as usize
    }
    let slant = cell.row.abs_diff(target.row) as isize - cell.col.abs_diff(target.col) as isize;
    let slant = if slant < -WIDEST_SLANT { -WIDEST_SLANT } else { slant };
    let slant = if slant > WIDEST_SLANT { WIDEST_SLANT } else { slant };
    let slant = if diagonals { (slant + WIDEST_SLANT) as usize } else { 0 };
    slant * SIDES + side(cell.row, target.row) * 3 + side(cell.col, target.col)
}
