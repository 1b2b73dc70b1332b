//! The two halves of an entry in a hub label.

use super::allowance::Stop;
use crate::octile::COARSE_EXACT_BELOW;

/// Longer than any way, and safe to add to.
pub(super) const FAR: u64 = u64::MAX / 4;

/// An entry of a label is a key and a hop.
pub(super) const ENTRY_BYTES: usize = size_of::<Key>() + size_of::<Hop>();

/// A length and an index (of a hub, as a rule) in one word, ordered by length. Four checked lengths can be summed in
/// one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key(pub u64);

/// A length and an index, ordered by length.
pub(super) trait HubKey: Copy + Ord {
    /// Enough for about a million steps.
    const LENGTH_BITS: u32;

    fn new(length: u64, index: u32) -> Self;
    fn length(self) -> u64;
    fn index(self) -> usize;

    /// Refuses a longer length.
    #[inline]
    fn check(length: u64) -> Result<u64, Stop> {
        if length < 1 << Self::LENGTH_BITS { Ok(length) } else { Err(Stop::TooBig) }
    }

    /// Whether a way to one of `keys`' hubs, and on by `to_hub`, is no longer than `length`.
    #[inline]
    fn cover(keys: &[Self], to_hub: &[u64], length: u64) -> bool {
        keys.iter().rev().any(|key| to_hub[key.index()] + key.length() <= length)
    }
}

impl HubKey for Key {
    /// Four lengths need two more bits than one.
    const LENGTH_BITS: u32 = u64::BITS - Self::INDEX_BITS - 2;

    #[inline]
    fn new(length: u64, index: u32) -> Self {
        Self(length << Self::INDEX_BITS | u64::from(index))
    }

    #[inline]
    fn length(self) -> u64 {
        self.0 >> Self::INDEX_BITS
    }

    #[inline]
    fn index(self) -> usize {
        self.0 as usize % Self::INDICES
    }
}

impl Key {
    /// Four million nodes, whose labels would fill the largest default budget.
    const INDEX_BITS: u32 = 22;
    pub const INDICES: usize = 1 << Self::INDEX_BITS;
    pub const NONE: Self = Self(u64::MAX);

    #[inline]
    pub fn with_index(self, index: usize) -> Self {
        Self(self.0 & !(Self::INDICES as u64 - 1) | index as u64)
    }

    #[inline]
    pub fn longer(self, length: u64) -> Self {
        Self(self.0.wrapping_add(length << Self::INDEX_BITS))
    }
}

const _: () = assert!(1 << Key::LENGTH_BITS <= COARSE_EXACT_BELOW, "a checked length is exact");

/// How to go on toward an entry's hub: along one of the node's arcs, then by an entry of the node that it reaches.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub arc: u16,
    pub next: u16,
}

impl Hop {
    /// In place of `next` where the arc reaches the hub.
    pub const ARRIVED: u16 = u16::MAX;
}
