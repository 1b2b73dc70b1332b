//! Judging a floor from a few of its words, and again after edits from only those that they touch.

use std::marker::PhantomData;

use super::Floor;
use crate::Bitmap;
use crate::memory::{OutOfMemory, collected};

/// After more edits than this, counting all words again is quicker.
const FEW_EDITS: usize = 16;

/// Local patterns, and what their numbers say about a floor.
pub(crate) trait Patterns {
    const SAMPLED_WORDS: usize;

    /// Those in the word `at`. It may read the word before that one, and those above and below it.
    fn count(floor: &Bitmap, at: usize) -> [u32; 3];

    /// From the `counts` in so many `cells`.
    fn verdict(floor: &Bitmap, cells: usize, counts: [u32; 3]) -> bool;
}

/// A verdict that depends on the floor alone, and not on which floors it was asked about before.
#[derive(Default)]
pub(crate) struct FloorTest<P> {
    stamp: u64,
    passed: bool,
    cells: usize,
    counts: [u32; 3],
    /// Each sampled word with its counts, in order; empty until the floor is first edited.
    words: Vec<(usize, [u32; 3])>,
    patterns: PhantomData<P>,
}

impl<P: Patterns> FloorTest<P> {
    #[inline]
    pub(crate) fn passes(&mut self, floor: &Floor) -> Result<bool, OutOfMemory> {
        if self.stamp != floor.journal().stamp() {
            self.catch_up(floor)?;
            (self.stamp, self.passed) = (floor.journal().stamp(), P::verdict(floor.bits(), self.cells, self.counts));
        }
        Ok(self.passed)
    }

    fn catch_up(&mut self, floor: &Floor) -> Result<(), OutOfMemory> {
        let (bits, edits) = (floor.bits(), floor.journal().since(self.stamp).filter(|edits| edits.len() <= FEW_EDITS));
        let sample = bits.sample_words(P::SAMPLED_WORDS);
        let Some(edits) = edits else {
            (self.cells, self.counts, self.words) = (0, [0; 3], Vec::new());
            for (at, width) in sample {
                self.cells += width;
                self.recount([0; 3], P::count(bits, at));
            }
            return Ok(());
        };
        if self.words.is_empty() {
            let mut places = collected(sample.map(|(at, _)| at as u64))?;
            places.sort_unstable();
            (self.words, self.counts) = (collected(places.iter().map(|&at| (at as usize, [0; 3])))?, [0; 3]);
            self.count_again(bits, 0, usize::MAX);
        }
        for at in edits.map(|cell| bits.index(cell) / 64) {
            self.count_again(bits, at - bits.stride(), at + bits.stride());
        }
        Ok(())
    }

    fn count_again(&mut self, floor: &Bitmap, first: usize, last: usize) {
        let mut next = self.words.partition_point(|word| word.0 < first);
        while let Some((at, counts)) = self.words.get_mut(next).filter(|word| word.0 <= last) {
            let now = P::count(floor, *at);
            let before = std::mem::replace(counts, now);
            self.recount(before, now);
            next += 1;
        }
    }

    #[inline]
    fn recount(&mut self, before: [u32; 3], now: [u32; 3]) {
        self.counts = std::array::from_fn(|kind| self.counts[kind] + now[kind] - before[kind]);
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::{Cell, common};

    #[derive(Default)]
    struct Neighbours;

    impl Patterns for Neighbours {
        const SAMPLED_WORDS: usize = 20;

        fn count(floor: &Bitmap, at: usize) -> [u32; 3] {
            [at - 1, at - floor.stride(), at + floor.stride()].map(|at| floor.words()[at].count_ones())
        }

        fn verdict(_: &Bitmap, _: usize, counts: [u32; 3]) -> bool {
            counts[0] > counts[1]
        }
    }

    #[test]
    fn the_counts_after_edits_are_those_of_a_fresh_test() {
        let rng = &mut common::rng(1);
        let (mut floor, mut kept) = (Floor::new(Bitmap::new(40, 150).unwrap()), FloorTest::<Neighbours>::default());
        for turn in 0..300 {
            for _ in 0..=turn % (FEW_EDITS + 2) {
                floor.set(Cell::new(rng.random_range(0..40), rng.random_range(0..150)), rng.random());
            }
            let mut fresh = FloorTest::<Neighbours>::default();
            assert_eq!((kept.passes(&floor).unwrap(), kept.counts), (fresh.passes(&floor).unwrap(), fresh.counts));
        }
    }
}
