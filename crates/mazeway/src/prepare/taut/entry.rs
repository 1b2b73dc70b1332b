//! What a corner's hub label is made of.

use crate::prepare::entry::HubKey;

/// The whole lengths in a cell. With fewer, a turn that is barely slack could seem as short as the straight way.
pub(super) const CELL_LENGTH: f64 = (1_u64 << 40) as f64;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(Rust, packed(4))]
pub(super) struct LongKey {
    length: u64,
    index: u32,
}

impl HubKey for LongKey {
    const LENGTH_BITS: u32 = 60;

    #[inline]
    fn new(length: u64, index: u32) -> Self {
        Self { length, index }
    }

    #[inline]
    fn length(self) -> u64 {
        self.length
    }

    #[inline]
    fn index(self) -> usize {
        self.index as usize
    }
}

/// With the place that it has in a list by hub, while the hops are linked.
pub(super) const ENTRY_BYTES: usize = size_of::<Entry>() + size_of::<Hop>() + size_of::<[u32; 2]>();

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub hub: u32,
    /// That of the first edge on the way there.
    pub slope: f32,
    pub length: f64,
}

/// The next corner on the way to a hub, and its entry for that hub, unless it is the hub.
#[derive(Clone, Copy)]
pub(super) struct Hop {
    pub corner: u32,
    pub entry: u32,
}
