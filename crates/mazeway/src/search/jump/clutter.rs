//! Telling the floors on which jumps are too short to pay.

use crate::Bitmap;

/// Enough to tell scattered walls from rooms, in well under a microsecond.
const SAMPLED_WORDS: usize = 64;
/// With fewer cells of floor to a corner, a jump covers too few to repay its scan.
const FLOOR_A_CORNER: u32 = 6;
/// Up to this share of floor, walls join into corridors, which jumps follow without queueing.
const CORRIDOR_FLOOR: (u32, u32) = (8, 11);
/// The jumps of a maze with more cells don't fit in the processor's cache.
const CACHED_CELLS: usize = 3_000_000;

/// Whether `floor` has so many corners that going cell by cell is faster, judged from a few of its words.
///
/// Among many corners jumps still win in the corridors of a maze, as long as they all fit in the processor's cache.
pub(super) fn is_cluttered(floor: &Bitmap) -> bool {
    let (size, words) = (floor.rows() * floor.cols(), floor.words());
    let (mut cells, mut open, mut corners) = (0, 0, 0);
    for (here, width) in floor.sample_words(SAMPLED_WORDS) {
        let (word, above) = (words[here], words[here - floor.stride()]);
        cells += width as u32;
        open += word.count_ones();
        // One of the four ways that a corner can face stands for all.
        corners += 4 * (word & word << 1 & above & !(above << 1)).count_ones();
    }
    let has_many_corners = corners * FLOOR_A_CORNER > open;
    let has_corridors = open * CORRIDOR_FLOOR.1 <= cells * CORRIDOR_FLOOR.0;
    has_many_corners && !(has_corridors && size <= CACHED_CELLS)
}
