//! Which steps a diagonal rule allows. A set of directions is a byte with bit `direction as u8` for each.

use crate::{Bitmap, Choice, Diagonal, Direction};

impl Diagonal {
    /// How many of the two cells beside a diagonal step must be floor. Three can never be.
    #[inline(always)]
    pub(super) const fn free_sides(self) -> usize {
        match self {
            Self::Never => 3,
            Self::Strict => 2,
            Self::Touch => 1,
            Self::Always => 0,
        }
    }
}

/// Fills a table of `$count` entries from its position `$at`, in a constant.
macro_rules! tabulate {
    ($count:expr, $at:ident => $entry:expr) => {{
        let (mut table, mut $at) = ([0; $count], 0);
        while $at < $count {
            table[$at] = $entry;
            $at += 1;
        }
        table
    }};
}

/// The patterns that three by three cells can have.
const SQUARES: usize = 1 << 9;
const RULES: usize = Diagonal::NAMES.len();
const WAYS: usize = Direction::ALL.len();

/// For each rule and each [`square`], the steps allowed from its middle.
static ALLOWED: [u8; RULES * SQUARES] =
    tabulate!(RULES * SQUARES, at => find_allowed(rule_numbered(at / SQUARES), at % SQUARES));

/// For a rule that cuts corners and one that doesn't, each arrival and each [`square`], the steps worth taking.
static ONWARD: [u8; 2 * WAYS * SQUARES] = tabulate!(
    2 * WAYS * SQUARES,
    at => find_onward(at / SQUARES / WAYS == 1, Direction::ALL[at / SQUARES % WAYS], at % SQUARES)
);

const fn rule_numbered(number: usize) -> Diagonal {
    let rule = Diagonal::NAMES[number].1;
    assert!(rule as usize == number, "the tables are looked up by a rule's number");
    rule
}

/// Where the cell at that offset from the middle comes in a [`square`].
pub(super) const fn place_in_square(down: isize, right: isize) -> usize {
    (3 * (down + 1) + right + 1) as usize
}

/// 1 if the cell at that offset from the middle of `square` is floor, else 0.
const fn floor_at(square: usize, down: isize, right: isize) -> u8 {
    (square >> place_in_square(down, right)) as u8 & 1
}

/// The set of the one direction with that offset.
const fn way(down: isize, right: isize) -> u8 {
    use Direction::*;
    1 << [UpLeft, Up, UpRight, Left, Up, Right, DownLeft, Down, DownRight][place_in_square(down, right)] as u8
}

const fn find_allowed(rule: Diagonal, square: usize) -> u8 {
    let (mut ways, mut at) = (0, 0);
    while at < WAYS {
        let (down, right) = Direction::ALL[at].offset();
        let free_sides = (floor_at(square, down, 0) + floor_at(square, 0, right)) as usize;
        if !Direction::ALL[at].is_diagonal() || free_sides >= rule.free_sides() {
            ways |= floor_at(square, down, right) << at;
        }
        at += 1;
    }
    ways
}

const fn find_onward(strict: bool, arrival: Direction, square: usize) -> u8 {
    let (down, right, walls) = (arrival.offset().0, arrival.offset().1, !square);
    let mut ways = way(down, right);
    if arrival.is_diagonal() {
        ways |= way(down, 0) | way(0, right);
        return ways
            | (way(-down, right) * floor_at(walls, -down, 0))
            | (way(down, -right) * floor_at(walls, 0, -right));
    }
    let mut side = -1;
    while side <= 1 {
        let (side_down, side_right) = (side * right, side * down);
        let slant = way(down + side_down, right + side_right);
        ways |= match strict {
            true => (slant | way(side_down, side_right)) * floor_at(walls, side_down - down, side_right - right),
            false => slant * floor_at(walls, side_down, side_right),
        };
        side += 2;
    }
    ways
}

/// The floor bits of the 3×3 square around the cell at `index`, in reading order.
#[inline(always)]
pub(super) fn square(floor: &Bitmap, index: usize) -> usize {
    let (words, stride, at, shift) = (floor.words(), floor.stride(), (index - 1) / 64, (index - 1) % 64);
    let column = |at: usize| [words[at - stride], words[at], words[at + stride]];
    let mut rows = column(at).map(|word| word >> shift);
    let straddles_words = shift + 3 > 64;
    if straddles_words {
        rows.iter_mut().zip(column(at + 1)).for_each(|(row, word)| *row |= word << (64 - shift));
    }
    (rows[0] & 0b111 | (rows[1] & 0b111) << 3 | (rows[2] & 0b111) << 6) as usize
}

/// The steps that `rule` allows from the middle of `square`.
#[inline(always)]
pub(super) fn allowed(rule: Diagonal, square: usize) -> u8 {
    ALLOWED[rule as usize * SQUARES + square]
}

/// On uniform floor, the allowed steps that the cell before couldn't have done as well without, if diagonal steps
/// come first. `rule` has diagonal steps.
#[inline(always)]
pub(super) fn onward(rule: Diagonal, square: usize, arrival: Direction) -> u8 {
    allowed(rule, square) & ONWARD[(usize::from(rule == Diagonal::Strict) * WAYS + arrival as usize) * SQUARES + square]
}

/// The same where the `dearer` cells of the square cost more than its middle, and the cell before does not.
#[inline(always)]
pub(super) fn onward_past(rule: Diagonal, square: usize, dearer: usize, arrival: Direction) -> u8 {
    // A shortcut may pass the corner of a dear cell, but not through it.
    let round_dearer = ONWARD[arrival as usize * SQUARES + (square & !dearer)];
    onward(rule, square, arrival) | allowed(rule, square) & round_dearer
}

/// The steps that turn from `arrival` by no more than a right angle. At any costs, others have a shortcut.
#[inline(always)]
pub(super) fn not_back(arrival: Direction) -> u8 {
    const AHEAD: [u8; WAYS] = tabulate!(WAYS, at => find_not_back(Direction::ALL[at]));
    AHEAD[arrival as usize]
}

const fn find_not_back(arrival: Direction) -> u8 {
    let (mut ways, mut at) = (0, 0);
    while at < WAYS {
        let (step, last) = (Direction::ALL[at].offset(), arrival.offset());
        ways |= ((step.0 * last.0 + step.1 * last.1 >= 0) as u8) << at;
        at += 1;
    }
    ways
}

/// The members of a set of directions.
#[inline(always)]
pub(super) fn directions(set: u8) -> impl Iterator<Item = Direction> {
    crate::bits::ones(set.into()).map(|at| Direction::ALL[at % WAYS])
}
