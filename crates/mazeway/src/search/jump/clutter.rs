//! Telling the floors on which jumps are too short to pay.

use crate::Bitmap;
use crate::grid::Patterns;

/// With fewer cells of floor to a corner, a jump covers too few to repay its scan.
const FLOOR_A_CORNER: u32 = 6;
/// Up to this share of floor, walls join into corridors, which jumps follow without queueing.
const CORRIDOR_FLOOR: (u32, u32) = (8, 11);
/// The jumps of a maze with more cells don't fit in the processor's cache.
const CACHED_CELLS: usize = 3_000_000;

/// Passes a floor with so many corners that going cell by cell is faster.
///
/// Among many corners jumps still win in the corridors of a maze, as long as they all fit in the processor's cache.
#[derive(Default)]
pub(super) struct Cluttered;

impl Patterns for Cluttered {
    /// Enough to tell scattered walls from rooms, in well under a microsecond.
    const SAMPLED_WORDS: usize = 64;

    /// Cells of floor, and corners.
    #[inline]
    fn count(floor: &Bitmap, at: usize) -> [u32; 3] {
        let (word, above) = (floor.words()[at], floor.words()[at - floor.stride()]);
        // One of the four ways that a corner can face stands for all.
        [word.count_ones(), 4 * (word & word << 1 & above & !(above << 1)).count_ones(), 0]
    }

    fn verdict(floor: &Bitmap, cells: usize, [open, corners, _]: [u32; 3]) -> bool {
        let has_many_corners = corners * FLOOR_A_CORNER > open;
        let has_corridors = open * CORRIDOR_FLOOR.1 <= cells as u32 * CORRIDOR_FLOOR.0;
        has_many_corners && !(has_corridors && floor.rows() * floor.cols() <= CACHED_CELLS)
    }
}
