//! The ways that a search of a graph has found, queued in buckets by key.
//!
//! This is a second bucket queue, because it never sorts and pushes without a branch. On game maps the shared one makes
//! jump point search take 1.4 times as long, and the search from fork to fork 1.1 times (`docs/kernels.md`).

use std::hint::select_unpredictable;

use crate::bits::ones;
use crate::bucket_queue::BUCKET_WIDTH;
use crate::memory::{Grow, OutOfMemory, lengthen};

/// The ring covers the longest jump on a map some hundreds of cells wide, and its heads still fit the nearest cache.
const BUCKETS: usize = 2048;
/// The labels of a short query.
const FIRST_ROOM: usize = 32;

/// No label, and no place in any other list.
pub(super) const NONE: u32 = u32::MAX;

/// A way from a goal to `place`.
#[derive(Clone, Copy)]
pub(super) struct Label<T> {
    /// Its length, plus the estimate of the rest.
    pub(super) key: u64,
    pub(super) place: T,
    /// The label that it extends.
    pub(super) parent: u32,
    next_in_bucket: u32,
}

/// Within a bucket the last in is the first out, so a place can be reached again by a way that is a little shorter.
/// That is rare, and cheaper than sorting.
#[derive(Default)]
pub(super) struct LabelQueue<T> {
    pub(super) all: Vec<Label<T>>,
    heads: Vec<u32>,
    filled: [u64; BUCKETS / 64],
    now: u64,
}

impl<T: Copy> LabelQueue<T> {
    /// Forgets every label. No key will be below `least`.
    pub(super) fn reset(&mut self, least: u64) -> Result<(), OutOfMemory> {
        for (at, word) in self.filled.iter_mut().enumerate() {
            ones(std::mem::take(word)).for_each(|bit| self.heads[at * 64 + bit] = NONE);
        }
        lengthen(&mut self.heads, BUCKETS, NONE)?;
        self.all.clear();
        self.now = slot(least);
        self.all.make_room(FIRST_ROOM)
    }

    /// Adds a label without queueing it.
    #[inline(always)]
    pub(super) fn add(&mut self, key: u64, place: T, parent: u32) -> Result<u32, OutOfMemory> {
        self.all.try_push(Label { key, place, parent, next_in_bucket: NONE })?;
        Ok(self.all.len() as u32 - 1)
    }

    /// Makes sure that `count` offers need no memory. Asking once for a batch keeps the test out of the hot loop.
    #[inline(always)]
    pub(super) fn make_room(&mut self, count: usize) -> Result<(), OutOfMemory> {
        self.all.make_room(count)
    }

    /// Adds and queues a label if it is `wanted`, which no branch predictor could guess. There must be room for it.
    #[inline(always)]
    pub(super) fn offer(&mut self, key: u64, place: T, parent: u32, wanted: bool) {
        debug_assert!(self.all.len() < self.all.capacity());
        let (at, bucket) = (self.all.len(), self.bucket(key));
        let next_in_bucket = self.heads[bucket];
        self.all.push(Label { key, place, parent, next_in_bucket });
        self.all.truncate(at + usize::from(wanted));
        self.heads[bucket] = select_unpredictable(wanted, at as u32, next_in_bucket);
        self.filled[bucket / 64] |= u64::from(wanted) << (bucket % 64);
    }

    /// The next label, unless every key that is left is `limit` or more.
    #[inline(always)]
    pub(super) fn pop(&mut self, limit: u64) -> Option<u32> {
        loop {
            let end = self.now + BUCKETS as u64;
            let mut ahead = self.filled[self.now as usize % BUCKETS / 64] >> (self.now % 64);
            while ahead == 0 {
                self.now = Some((self.now | 63) + 1).filter(|&now| now < end)?;
                ahead = self.filled[self.now as usize % BUCKETS / 64];
            }
            self.now = Some(self.now + u64::from(ahead.trailing_zeros())).filter(|&now| now <= slot(limit))?;
            let bucket = self.now as usize % BUCKETS;
            let at = self.heads[bucket];
            let label = self.all[at as usize];
            self.heads[bucket] = label.next_in_bucket;
            self.filled[bucket / 64] ^= u64::from(label.next_in_bucket == NONE) << (bucket % 64);
            if slot(label.key) == self.now {
                return Some(at);
            }
            let bucket = self.bucket(label.key);
            self.all[at as usize].next_in_bucket = std::mem::replace(&mut self.heads[bucket], at);
            self.filled[bucket / 64] |= 1 << (bucket % 64);
        }
    }

    /// A key beyond the ring waits in its last bucket, and is queued again from there.
    #[inline(always)]
    fn bucket(&self, key: u64) -> usize {
        slot(key).min(self.now + BUCKETS as u64 - 1) as usize % BUCKETS
    }
}

#[inline(always)]
fn slot(key: u64) -> u64 {
    key / BUCKET_WIDTH
}
