//! The cells of a set that lie closest to some goals.

use std::ops::Range;

use crate::bits::low_bits;
use crate::memory::{Grow, copied, filled};
use crate::meter::{Halt, Meter};
use crate::{Bitmap, Cell};

/// The cells at the least Euclidean distance from a goal, among the bits that `members` gives for each word of
/// `floor`. `known` is one of them.
pub(super) fn closest(
    floor: &Bitmap,
    members: impl Fn(usize) -> u64,
    known: Cell,
    goals: &[Cell],
    meter: &mut Meter,
) -> Result<Vec<Cell>, Halt> {
    let squared = |a: Cell, b: Cell| (a.row.abs_diff(b.row) as u64).pow(2) + (a.col.abs_diff(b.col) as u64).pow(2);
    let mut least = goals.iter().map(|&goal| squared(goal, known)).min().unwrap_or(0);
    let (mut found, patience) = (Vec::new(), meter.spent() + (floor.rows() * floor.cols()) as u64);
    // Every goal at each distance in turn, so that the closest pair cuts all the others short.
    for down in 0..floor.rows() {
        let Some(spare) = least.checked_sub((down as u64).pow(2)) else { break };
        if meter.spent() > patience {
            return closest_to_many(floor, &members, goals, meter);
        }
        let mut across = spare.isqrt() as usize;
        for &goal in goals {
            let rows = [goal.row + down, goal.row.wrapping_sub(down)];
            for row in rows.into_iter().take(1 + down.min(1)).filter(|&row| row < floor.rows()) {
                let first = floor.index(Cell::new(row, 0)) / 64;
                let words = goal.col.saturating_sub(across) / 64..(goal.col + across).min(floor.cols() - 1) / 64 + 1;
                let (cols, looked) = either_side(goal.col, words, |at| members(first + at));
                meter.spend(looked)?;
                for cell in cols.into_iter().flatten().map(|col| Cell::new(row, col)) {
                    if squared(cell, goal) < least {
                        (least, across) = (squared(cell, goal), cell.col.abs_diff(goal.col));
                        found.clear();
                    }
                    if squared(cell, goal) == least {
                        found.try_push(cell)?;
                    }
                }
            }
        }
    }
    Ok(in_order(found))
}

/// The same in time that grows only with the grid, by the distance transform of Meijster and others.
#[cold]
fn closest_to_many(
    floor: &Bitmap,
    members: &dyn Fn(usize) -> u64,
    goals: &[Cell],
    meter: &mut Meter,
) -> Result<Vec<Cell>, Halt> {
    let mut set = floor.blank()?;
    (0..floor.rows() * floor.stride()).for_each(|at| {
        let at = floor.index(Cell::default()) / 64 + at;
        set.words_mut()[at] = members(at);
    });
    let (by_column, goals) = (set.transposed()?, in_order(copied(goals)?));
    let (mut least, mut best) = (i64::MAX, Vec::new());
    // For each column, the rows of its last member above the row in hand, and of its first from that row on.
    let mut gaps = filled([None, Some(0)], floor.cols())?;
    let mut lowest = Vec::<Parabola>::new();
    for in_row in goals.chunk_by(|a, b| a.row == b.row) {
        meter.spend(floor.cols())?;
        let row = in_row[0].row;
        lowest.clear();
        for (col, gap) in gaps.iter_mut().enumerate() {
            if gap[1].is_some_and(|below| below <= row) {
                *gap = either_side(row, 0..by_column.stride(), |at| by_column.row(col)[at]).0;
            }
            let Some(down) = gap.iter().flatten().map(|member| member.abs_diff(row)).min() else { continue };
            let next = Parabola { col: col as i64, height: (down as i64).pow(2) };
            while lowest.last_chunk().is_some_and(|&[a, b]| b.is_hidden_by(a, next)) {
                lowest.pop();
            }
            lowest.try_push(next)?;
        }
        let mut ahead = &lowest[..];
        for &goal in in_row {
            while let [first, second, ..] = ahead
                && second.at(goal.col) <= first.at(goal.col)
            {
                ahead = &ahead[1..];
            }
            if ahead[0].at(goal.col) < least {
                (least, _) = (ahead[0].at(goal.col), best.clear());
            }
            if ahead[0].at(goal.col) == least {
                best.try_push(goal)?;
            }
        }
    }
    let mut found = Vec::new();
    for (down, across) in circle(least) {
        let cells =
            best.iter().map(|goal| Cell::new(goal.row.wrapping_add_signed(down), goal.col.wrapping_add_signed(across)));
        cells.filter(|&cell| set.get(cell)).try_for_each(|cell| found.try_push(cell))?;
    }
    Ok(in_order(found))
}

/// The squared distance from each cell of a row to the nearest member in one column.
#[derive(Clone, Copy)]
struct Parabola {
    col: i64,
    height: i64,
}

impl Parabola {
    fn at(self, col: usize) -> i64 {
        (col as i64 - self.col).pow(2) + self.height
    }

    /// Whether one of those on its `left` and on its `right` is as low everywhere.
    fn is_hidden_by(self, left: Self, right: Self) -> bool {
        let rise = |from: Self, to: Self| i128::from(to.at(0) - from.at(0));
        rise(left, self) * i128::from(right.col - self.col) >= rise(self, right) * i128::from(self.col - left.col)
    }
}

/// The offsets whose `squared` length is just that.
fn circle(squared: i64) -> impl Iterator<Item = (isize, isize)> {
    (-squared.isqrt()..=squared.isqrt()).flat_map(move |down| {
        let across = (squared - down * down).isqrt();
        let is_exact = down * down + across * across == squared;
        [-across, across].into_iter().filter(move |_| is_exact).map(move |across| (down as isize, across as isize))
    })
}

pub(super) fn in_order(mut cells: Vec<Cell>) -> Vec<Cell> {
    cells.sort_unstable_by_key(|cell| (cell.row as u64) << u32::BITS | cell.col as u64);
    cells.dedup();
    cells
}

/// The columns of the last set bit before `col` and of the first from it on, within some `words` of a row, and the
/// number of words that this looked at.
#[inline(always)]
fn either_side(col: usize, words: Range<usize>, word_at: impl Fn(usize) -> u64) -> ([Option<usize>; 2], usize) {
    let (mut left, mut right, word) = (col / 64, col / 64, word_at(col / 64));
    let (mut before, mut after) = (word & low_bits(col % 64), word & !low_bits(col % 64));
    while before == 0 && left > words.start {
        left -= 1;
        before = word_at(left);
    }
    while after == 0 && right + 1 < words.end {
        right += 1;
        after = word_at(right);
    }
    let before = before.checked_ilog2().map(|bit| left * 64 + bit as usize);
    ([before, (after != 0).then(|| right * 64 + after.trailing_zeros() as usize)], right - left + 2)
}
