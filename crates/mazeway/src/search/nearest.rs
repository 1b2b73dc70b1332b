//! The cells of a set that lie closest to some goals.

use std::ops::Range;

use crate::bits::low_bits;
use crate::memory::Grow;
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
    let mut found = Vec::new();
    // Every goal at each distance in turn, so that the closest pair cuts all the others short.
    for down in 0..floor.rows() {
        let Some(spare) = least.checked_sub((down as u64).pow(2)) else { break };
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
    found.sort_unstable();
    found.dedup();
    Ok(found)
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
