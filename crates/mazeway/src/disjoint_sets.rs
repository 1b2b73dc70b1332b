//! Union-find.

use crate::memory::{self, Grow, OutOfMemory};

/// Sets of the numbers from zero up, joined by size, in four bytes a number.
#[derive(Clone, Debug, Default)]
pub struct DisjointSets {
    /// Each member's parent or, for a root, minus the size of its set.
    links: Vec<i32>,
}

/// The link of a member that is a set of its own.
const ALONE: i32 = -1;

impl DisjointSets {
    /// `count` sets of one member each. There may be up to `i32::MAX`.
    pub fn new(count: usize) -> Result<Self, OutOfMemory> {
        debug_assert!(i32::try_from(count).is_ok());
        Ok(Self { links: memory::filled(ALONE, count)? })
    }

    /// Adds the next number as a set of its own.
    #[inline]
    pub fn add(&mut self) -> Result<(), OutOfMemory> {
        debug_assert!(self.links.len() < i32::MAX as usize);
        self.links.try_push(ALONE)
    }

    /// The member that stands for the set of `member`, until that set is next joined.
    #[inline]
    pub fn root(&mut self, member: usize) -> usize {
        let mut root = member;
        while let Ok(parent) = usize::try_from(self.links[root]) {
            root = parent;
            self.links[member] = parent as i32;
        }
        root
    }

    /// Joins the sets of `a` and `b`, and tells whether they were apart.
    #[inline]
    pub fn join(&mut self, a: usize, b: usize) -> bool {
        let (a, b) = (self.root(a), self.root(b));
        if a != b {
            let (larger, smaller) = if self.links[a] <= self.links[b] { (a, b) } else { (b, a) };
            self.links[larger] += self.links[smaller];
            self.links[smaller] = larger as i32;
        }
        a != b
    }

    /// Loads the entry of `member` into the processor's cache, provided that the result goes to `black_box`.
    #[inline]
    pub fn prefetch(&self, member: usize) -> i32 {
        self.links[member]
    }
}
