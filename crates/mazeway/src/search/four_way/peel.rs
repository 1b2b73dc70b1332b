//! Peeling off the floor that no shortest route needs, which leaves a wide corridor one cell wide.
//!
//! Take a cell with walls above it and to its left. If it has one neighbour it is a dead end; if it has two, and the
//! cell between those is floor, a route can turn there instead. So it can go without changing any other distance, and
//! then the next cell may be such a corner. One addition peels a whole run of them.

use crate::bits::{left_neighbours, right_neighbours, spans_from};
use crate::memory::OutOfMemory;
use crate::{Bitmap, Cell};

/// `floor` less what one sweep down and one sweep up can peel, never one of the `ends`.
pub(super) fn peel(floor: &Bitmap, ends: impl Iterator<Item = Cell>) -> Result<Bitmap, OutOfMemory> {
    let (mut peeled, mut kept) = (floor.try_clone()?, floor.blank()?);
    ends.for_each(|end| kept.set(end, true));
    let stride = floor.stride();
    let mut sweep = |row: usize, downward: bool| {
        let at = floor.index(Cell::new(row, 0)) / 64;
        let (above, rest) = peeled.words_mut()[at - stride..].split_at_mut(stride);
        let (here, below) = rest.split_at_mut(stride);
        let (behind, ahead) = if downward { (&*above, &below[..stride]) } else { (&below[..stride], &*above) };
        peel_row::<false>(here, behind, ahead, kept.row(row));
        peel_row::<true>(here, behind, ahead, kept.row(row));
    };
    (0..floor.rows()).for_each(|row| sweep(row, true));
    (0..floor.rows()).rev().for_each(|row| sweep(row, false));
    Ok(peeled)
}

/// Peels the corners that have a wall in the row `behind` and on their left, or on their right if `MIRRORED`.
#[inline]
fn peel_row<const MIRRORED: bool>(here: &mut [u64], behind: &[u64], ahead: &[u64], kept: &[u64]) {
    let len = here.len();
    let (behind, ahead, kept) = (&behind[..len], &ahead[..len], &kept[..len]);
    let mut word_before = 0;
    for count in 0..len {
        let (at, next) =
            if MIRRORED { (len - 1 - count, (len - 1 - count).wrapping_sub(1)) } else { (count, count + 1) };
        if here[at] & !behind[at] != 0 {
            let beside = |words: &[u64]| {
                let next = words.get(next).copied().unwrap_or(0);
                if MIRRORED { left_neighbours(words[at], next) } else { right_neighbours(words[at], next) }
            };
            let needed = behind[at] | kept[at] | beside(here) & ahead[at] & !beside(ahead);
            // A carry runs only toward the high bits.
            let turned = |word: u64| if MIRRORED { word.reverse_bits() } else { word };
            let spare = here[at] & !needed;
            let corners = spare
                & !if MIRRORED {
                    right_neighbours(here[at], word_before)
                } else {
                    left_neighbours(here[at], word_before)
                };
            here[at] ^= turned(spans_from(turned(spare), turned(corners)));
        }
        word_before = here[at];
    }
}
