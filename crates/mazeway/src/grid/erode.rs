//! Eroding the floor by a disc.

use std::ops::Range;

use crate::Bitmap;
use crate::bits::low_bits;
use crate::memory::{OutOfMemory, collected, zeroed};

/// Gives `emit` the `words` of each of `rows`, without the cells that have a wall in those words within `reach`.
///
/// Rows are taken in from the nearest outward, and the walls so far are widened by as much as the disc narrows.
pub(super) fn erode(
    floor: &Bitmap,
    reach: u64,
    rows: Range<usize>,
    words: Range<usize>,
    mut emit: impl FnMut(usize, &[u64]),
) -> Result<(), OutOfMemory> {
    let depth = (reach.isqrt() as usize).min(floor.rows() - 1);
    let half_width = |down: usize| ((reach - (down as u64).pow(2)).isqrt() as usize).min(floor.cols());
    let half_widths = collected((0..=depth).map(half_width).chain([0]))?;
    let inside = collected(words.clone().map(|at| low_bits(floor.cols() - at * 64)))?;
    let (mut blocked, mut spare) = (zeroed::<u64>(words.len())?, zeroed(words.len() + 2)?);
    for row in rows {
        blocked.fill(0);
        for (down, pair) in half_widths.windows(2).enumerate() {
            let [above, below] = [row.saturating_sub(down), (row + down).min(floor.rows() - 1)];
            let [above, below] = [above, below].map(|row| &floor.row(row)[words.clone()]);
            let mut left = 0;
            for (((blocked, above), below), inside) in blocked.iter_mut().zip(above).zip(below).zip(&inside) {
                *blocked |= !(above & below) & inside;
                left |= !*blocked & inside;
            }
            if left == 0 {
                break;
            }
            widen(&mut blocked, pair[0] - pair[1], &mut spare);
        }
        blocked.iter_mut().zip(&inside).for_each(|(word, inside)| *word = !*word & inside);
        emit(row, &blocked);
    }
    Ok(())
}

/// Spreads each set bit `by` places both ways. `spare` has a clear word more at each end.
fn widen(words: &mut [u64], by: usize, spare: &mut [u64]) {
    let mut done = 0;
    while done < by {
        // No further than the bits have spread already, or one beside an end would leave a gap.
        let shift = (done + 1).min(by - done).min(63);
        spare[1..=words.len()].copy_from_slice(words);
        for ((word, before), after) in words.iter_mut().zip(&*spare).zip(&spare[2..]) {
            *word |= *word << shift | before >> (64 - shift) | *word >> shift | after << (64 - shift);
        }
        done += shift;
    }
}
