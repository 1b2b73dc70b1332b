//! The latest edits of a layer, from which a searcher learns what to forget.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Cell;
use crate::memory::Grow;

/// After more edits than this, little of what a searcher knew is left anyway.
const KEPT: usize = 1024;

#[derive(Clone, Debug)]
pub(crate) struct Journal {
    stamp: u64,
    /// Each with the stamp before it, which only ever grows.
    edits: VecDeque<(u64, Cell)>,
}

impl Journal {
    pub(super) fn new() -> Self {
        Self { stamp: new_stamp(), edits: VecDeque::new() }
    }

    /// Layers with the same stamp have the same cells. It is never zero, which stands for no layer.
    #[inline]
    pub(crate) fn stamp(&self) -> u64 {
        self.stamp
    }

    pub(super) fn note(&mut self, cell: Cell) {
        if self.edits.len() == KEPT {
            self.edits.pop_front();
        }
        if self.edits.try_push((self.stamp, cell)).is_err() {
            self.edits.clear();
        }
        self.stamp = new_stamp();
    }

    /// The cells that were edited since the layer had that `stamp`; `None` if it never had, or too long ago.
    pub(crate) fn since(&self, stamp: u64) -> Option<impl ExactSizeIterator<Item = Cell> + Clone> {
        let first = match stamp == self.stamp {
            true => self.edits.len(),
            false => self.edits.binary_search_by_key(&stamp, |edit| edit.0).ok()?,
        };
        Some(self.edits.range(first..).map(|edit| edit.1))
    }
}

fn new_stamp() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Relaxed)
}
