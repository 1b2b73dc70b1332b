//! The cells of a set that lie closest to some goals.

use crate::bits::either_side;
use crate::distance_transform::DistanceTransform;
use crate::memory::{Grow, OutOfMemory, collected};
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
    let squared = Cell::squared_distance;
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
    Ok(in_order(&found)?)
}

/// The same in time that grows only with the grid.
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
    let (by_column, goals) = (set.transposed()?, in_order(goals)?);
    let (mut least, mut best) = (i64::MAX, Vec::new());
    let in_column = |col, at: usize| by_column.row(col)[at];
    let mut distances = DistanceTransform::new(&in_column, 0..floor.cols(), 0..by_column.stride())?;
    for in_row in goals.chunk_by(|a, b| a.row == b.row) {
        meter.spend(floor.cols())?;
        distances.move_to(in_row[0].row)?;
        for &goal in in_row {
            let squared = distances.at(goal.col);
            if squared < least {
                (least, _) = (squared, best.clear());
            }
            if squared == least {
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
    Ok(in_order(&found)?)
}

/// The offsets whose `squared` length is just that.
fn circle(squared: i64) -> impl Iterator<Item = (isize, isize)> {
    (-squared.isqrt()..=squared.isqrt()).flat_map(move |down| {
        let across = (squared - down * down).isqrt();
        let is_exact = down * down + across * across == squared;
        [-across, across].into_iter().filter(move |_| is_exact).map(move |across| (down as isize, across as isize))
    })
}

/// Each of the `cells` once, in reading order. As plain words they sort faster, by code that a download has anyway.
pub(super) fn in_order(cells: &[Cell]) -> Result<Vec<Cell>, OutOfMemory> {
    let mut words = collected(cells.iter().map(|cell| (cell.row as u64) << u32::BITS | cell.col as u64))?;
    words.sort_unstable();
    words.dedup();
    collected(words.iter().map(|&word| Cell::new((word >> u32::BITS) as usize, word as u32 as usize)))
}
