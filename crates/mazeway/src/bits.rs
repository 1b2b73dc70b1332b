//! Tricks on words of 64 cells, in which a lower bit lies further left.

use std::ops::Range;

/// The positions of the set bits of `word`, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

/// A word with its lowest `count` bits set.
#[inline]
pub(crate) fn low_bits(count: usize) -> u64 {
    if count < 64 { (1 << count) - 1 } else { u64::MAX }
}

/// For each cell of `word`, the bit of the cell on its left. `before` is the word on the left.
#[inline(always)]
pub(crate) fn left_neighbours(word: u64, before: u64) -> u64 {
    word << 1 | before >> 63
}

/// For each cell of `word`, the bit of the cell on its right. `after` is the word on the right.
#[inline(always)]
pub(crate) fn right_neighbours(word: u64, after: u64) -> u64 {
    word >> 1 | after << 63
}

/// The first bit of each unbroken span of set bits.
#[inline(always)]
pub(crate) fn span_starts(word: u64) -> u64 {
    word & !(word << 1)
}

/// The set bits of `word` that lie unbroken above one of `seeds`, those included. A span may hold only one seed, whose
/// carry runs to its end.
#[inline(always)]
pub(crate) fn spans_from(word: u64, seeds: u64) -> u64 {
    word & !word.wrapping_add(seeds)
}

/// The number of squares of two by two set bits, across two rows of words.
#[inline]
pub fn open_squares(above: &[u64], below: &[u64]) -> usize {
    let both = above.iter().zip(below).map(|(above, below)| above & below);
    let add = |(count, before), both: u64| (count + (both & left_neighbours(both, before)).count_ones() as usize, both);
    both.fold((0, 0), add).0
}

/// The steps, `least` or more, from `index` to the first bit that `stops` sets in its word.
#[inline(always)]
pub(crate) fn steps_to(index: usize, forward: bool, least: usize, stops: impl Fn(usize) -> u64) -> usize {
    let first = if forward { index + least } else { index - least };
    let mut at = first / 64;
    let mut word = stops(at) & if forward { !low_bits(first % 64) } else { u64::MAX >> (63 - first % 64) };
    while word == 0 {
        at = if forward { at + 1 } else { at - 1 };
        word = stops(at);
    }
    if forward { at * 64 + word.trailing_zeros() as usize - index } else { index - at * 64 - word.ilog2() as usize }
}

/// The columns of the last set bit before `col` and of the first from it on, within some `words` of a row, and the
/// number of words that this looked at.
#[inline(always)]
pub(crate) fn either_side(
    col: usize,
    words: Range<usize>,
    word_at: impl Fn(usize) -> u64,
) -> ([Option<usize>; 2], usize) {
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
