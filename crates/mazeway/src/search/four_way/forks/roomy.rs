//! Telling the floors whose spans are long and whose forks are few.

use super::MOST_FORKS;
use crate::Bitmap;
use crate::bits::left_neighbours;
use crate::grid::Patterns;

/// Up to this many forks fit in the processor's cache, and then shorter spans will do.
const FEW_FORKS: u64 = 1 << 13;
/// The shortest mean span that pays, with few forks and with many. Shorter ones are narrow corridors.
const CELLS_A_SPAN_IN_CACHE: u64 = 3;
const CELLS_A_SPAN: u64 = 5;
/// With fewer spans to a fork, the walls are scattered.
const SPANS_A_FORK: u64 = 3;

/// With fewer cells to a span, as in narrow corridors, or fewer spans to a fork, as among scattered walls, the other
/// kernels answer a first query sooner.
#[derive(Default)]
pub(super) struct Roomy;

impl Patterns for Roomy {
    /// Forks are rare on the floors that pay, so counting them takes a larger sample than other patterns do.
    const SAMPLED_WORDS: usize = 256;

    /// Cells of floor, spans and forks.
    #[inline]
    fn count(floor: &Bitmap, at: usize) -> [u32; 3] {
        let (words, stride, here) = (floor.words(), floor.stride(), floor.words()[at]);
        let forks = bridges(here, words[at - stride]) + bridges(here, words[at + stride]);
        [here.count_ones(), (here & !left_neighbours(here, words[at - 1])).count_ones(), forks]
    }

    fn verdict(floor: &Bitmap, sampled: usize, counts: [u32; 3]) -> bool {
        let [cells, spans, forks] = counts.map(u64::from);
        let all_forks = forks * (floor.rows() * floor.cols() / sampled) as u64;
        let cells_a_span = if all_forks <= FEW_FORKS { CELLS_A_SPAN_IN_CACHE } else { CELLS_A_SPAN };
        cells >= cells_a_span * spans && spans >= SPANS_A_FORK * forks && all_forks <= MOST_FORKS as u64
    }
}

/// How many walls in the row `beside` part two spans that one span of `here` joins.
fn bridges(here: u64, beside: u64) -> u32 {
    let (both, gaps) = (here & beside, here & !beside);
    // A carry starts where a gap follows shared floor, and counts if it comes out on shared floor again.
    (gaps.wrapping_add(gaps & both << 1) & both).count_ones()
}
