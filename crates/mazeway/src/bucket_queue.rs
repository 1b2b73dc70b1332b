//! A priority queue for keys that never fall below the last one taken.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::mem::take;

use crate::bits::ones;
use crate::memory::{Grow, OutOfMemory, lengthen, with_capacity};

/// The buckets of the ring: one for each bit of a word.
const BUCKETS: usize = u64::BITS as usize;

/// The whole keys that share a bucket. Each user scales its keys to suit this.
pub const BUCKET_WIDTH: u64 = 1 << 30;

/// The room that a new bucket starts with, which spares growing it by steps.
const FIRST_ROOM: usize = 32;
/// Spans are kept within this and its inverse, so that the rounder neither overflows nor vanishes.
const WIDEST_SPAN: f64 = 1e200;
/// With this many piles for each entry, few entries share one.
const PILES_AN_ENTRY: usize = 4;
/// Insertion sort gives way to a general one past this many moves for each entry, so that it can't turn quadratic.
const MOVES_AN_ENTRY: usize = 8;

/// An item under a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    /// A whole number where the queue is `WHOLE`, else the bits of an `f64` that isn't negative.
    pub key: u64,
    /// Whatever the user likes.
    pub item: u64,
}

/// Gives out entries in exact order of key, from a ring of buckets that are sorted when their turn comes.
///
/// [`reset`](Self::reset) it before use and after an error, and give every call the same `WHOLE`.
#[derive(Default)]
pub struct BucketQueue {
    /// What is left of the bucket `now`, least key last.
    current: Vec<Entry>,
    now: u64,
    ring: Vec<Vec<Entry>>,
    /// A bit for each bucket of the ring that holds something.
    filled: u64,
    /// Adding this to a key rounds it to the width of a bucket.
    rounder: f64,
    /// Entries beyond the ring, and those that came too late to be sorted into `current`.
    strays: BinaryHeap<Reverse<Entry>>,
    /// The memory of buckets that have had their turn, which is still in the processor's cache.
    spare: Vec<Vec<Entry>>,
    counts: Vec<u32>,
}

impl BucketQueue {
    /// Empties the queue, and makes the ring cover from half of `span` to all of it; whole keys need no telling.
    pub fn reset<const WHOLE: bool>(&mut self, span: f64) {
        self.spare.extend(ones(take(&mut self.filled)).map(|at| take(&mut self.ring[at])));
        self.spare.iter_mut().for_each(Vec::clear);
        self.ring.resize_with(BUCKETS, Vec::new);
        self.current.clear();
        self.strays.clear();
        self.rounder = span.clamp(1.0 / WIDEST_SPAN, WIDEST_SPAN) / BUCKETS as f64 / f64::EPSILON;
        self.now = self.slot::<WHOLE>(0);
    }

    #[inline(always)]
    fn slot<const WHOLE: bool>(&self, key: u64) -> u64 {
        if WHOLE { key / BUCKET_WIDTH } else { (f64::from_bits(key) + self.rounder).to_bits() }
    }

    /// Adds an entry whose key is no less than the last one taken.
    #[inline(always)]
    pub fn push<const WHOLE: bool>(&mut self, entry: Entry) -> Result<(), OutOfMemory> {
        let slot = self.slot::<WHOLE>(entry.key);
        let is_ahead_in_ring = slot.wrapping_sub(self.now + 1) < BUCKETS as u64 - 1;
        if is_ahead_in_ring {
            let at = slot as usize % BUCKETS;
            let bucket = &mut self.ring[at];
            if bucket.len() == bucket.capacity() {
                return self.grow(at, entry);
            }
            bucket.push(entry);
            Ok(())
        } else if slot == self.now && self.current.last().is_none_or(|next| entry.key <= next.key) {
            self.current.try_push(entry)
        } else {
            self.strays.try_push(Reverse(entry))
        }
    }

    /// Only filled buckets have memory, so the first entry of each comes this way.
    #[cold]
    fn grow(&mut self, at: usize, entry: Entry) -> Result<(), OutOfMemory> {
        if self.ring[at].is_empty() {
            self.ring[at] = self.spare.pop().map_or_else(|| with_capacity(FIRST_ROOM), Ok)?;
            self.filled |= 1 << at;
        }
        self.ring[at].try_push(entry)
    }

    /// An entry with the least key. Those whose item isn't `wanted` may be dropped on the way.
    #[inline(always)]
    pub fn pop<const WHOLE: bool>(&mut self, wanted: impl Fn(u64) -> bool) -> Result<Option<Entry>, OutOfMemory> {
        if self.current_is_least() { Ok(self.current.pop()) } else { self.pop_elsewhere::<WHOLE>(wanted) }
    }

    #[inline(always)]
    fn current_is_least(&self) -> bool {
        self.current.last().is_some_and(|next| self.strays.peek().is_none_or(|stray| next.key <= stray.0.key))
    }

    #[inline(never)]
    fn pop_elsewhere<const WHOLE: bool>(&mut self, wanted: impl Fn(u64) -> bool) -> Result<Option<Entry>, OutOfMemory> {
        while self.current.is_empty() {
            let stray = self.strays.peek().map(|stray| self.slot::<WHOLE>(stray.0.key));
            match self.next_filled().filter(|&filled| stray.is_none_or(|stray| filled <= stray)) {
                Some(filled) => self.open(filled, &wanted)?,
                None => {
                    self.now = stray.unwrap_or(self.now);
                    break;
                }
            }
        }
        Ok(if self.current_is_least() { self.current.pop() } else { self.strays.pop().map(|stray| stray.0) })
    }

    #[inline(always)]
    fn next_filled(&self) -> Option<u64> {
        (self.filled != 0).then(|| self.now + u64::from(self.filled.rotate_right(self.now as u32).trailing_zeros()))
    }

    #[inline(always)]
    fn open(&mut self, slot: u64, wanted: impl Fn(u64) -> bool) -> Result<(), OutOfMemory> {
        let at = slot as usize % BUCKETS;
        self.now = slot;
        self.filled &= !(1 << at);
        let mut bucket = take(&mut self.ring[at]);
        let (mut kept, mut least, mut most) = (0, u64::MAX, 0);
        for at in 0..bucket.len() {
            let entry = bucket[at];
            (bucket[kept], least, most) = (entry, least.min(entry.key), most.max(entry.key));
            kept += usize::from(wanted(entry.item));
        }
        bucket.truncate(kept);
        if least == most {
            std::mem::swap(&mut self.current, &mut bucket);
        } else {
            sort_into(&mut self.current, &bucket, least, most, &mut self.counts)?;
        }
        bucket.clear();
        self.spare.try_push(bucket)
    }
}

/// Fills the empty `sorted` with `entries`, largest key first. Dealing them into piles leaves little to compare.
#[inline(always)]
fn sort_into(
    sorted: &mut Vec<Entry>,
    entries: &[Entry],
    least: u64,
    most: u64,
    counts: &mut Vec<u32>,
) -> Result<(), OutOfMemory> {
    let shift = ((most - least).ilog2() + 1).saturating_sub((PILES_AN_ENTRY * entries.len() + 1).ilog2());
    let pile = |entry: &Entry| ((most - entry.key) >> shift) as usize;
    counts.clear();
    lengthen(counts, ((most - least) >> shift) as usize + 1, 0)?;
    entries.iter().for_each(|entry| counts[pile(entry)] += 1);
    counts.iter_mut().fold(0, |before, count| before + std::mem::replace(count, before));
    lengthen(sorted, entries.len(), Entry::default())?;
    for entry in entries {
        let place = &mut counts[pile(entry)];
        sorted[*place as usize] = *entry;
        *place += 1;
    }
    finish_sorting(sorted);
    Ok(())
}

/// Sorts entries that are nearly in order, largest key first.
#[inline(always)]
fn finish_sorting(sorted: &mut [Entry]) {
    let mut patience = MOVES_AN_ENTRY * sorted.len();
    for next in 1..sorted.len() {
        let (entry, mut at) = (sorted[next], next);
        if sorted[at - 1].key >= entry.key {
            continue;
        }
        while at > 0 && sorted[at - 1].key < entry.key {
            sorted[at] = sorted[at - 1];
            at -= 1;
        }
        sorted[at] = entry;
        match patience.checked_sub(next - at) {
            Some(left) => patience = left,
            None => return sorted.sort_unstable_by_key(|entry| Reverse(entry.key)),
        }
    }
}
