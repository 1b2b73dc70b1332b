//! The cells of a set that lie closest to some goals.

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
                let cols = goal.col.saturating_sub(across)..=(goal.col + across).min(floor.cols() - 1);
                let (left, middle, right) = (cols.start() / 64, goal.col / 64, cols.end() / 64);
                let mut looked = 0;
                let mut bits = |at: usize, mask: u64| {
                    looked += 1;
                    Some(members(first + at) & mask).filter(|&bits| bits != 0).map(|bits| (at * 64, bits))
                };
                let before = (left..=middle).rev().find_map(|at| bits(at, low_bits(goal.col - at * 64)));
                let after = (middle..=right).find_map(|at| bits(at, !low_bits(goal.col.saturating_sub(at * 64))));
                meter.spend(looked)?;
                let before = before.map(|(col, bits)| col + bits.ilog2() as usize);
                let after = after.map(|(col, bits)| col + bits.trailing_zeros() as usize);
                for cell in before.into_iter().chain(after).map(|col| Cell::new(row, col)) {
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
