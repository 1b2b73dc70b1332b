//! A straight stretch of a route.

use crate::{Direction, MAX_SIDE};

/// Some steps in one direction, or a leap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Run(u32);

/// A run keeps its direction in this many low bits, and its steps above them.
const DIRECTION_BITS: u32 = Direction::ALL.len().ilog2();
const DIRECTION_MASK: u32 = (1 << DIRECTION_BITS) - 1;
const _: () = assert!(MAX_SIDE <= (u32::MAX >> DIRECTION_BITS) as usize);

impl Run {
    pub(crate) const LEAP: Self = Self(0);

    /// `steps` steps in `direction`. No run is longer than a grid's side, so both fit in one word.
    #[inline]
    pub(crate) fn new(direction: Direction, steps: usize) -> Self {
        debug_assert!(steps <= MAX_SIDE);
        Self((steps as u32) << DIRECTION_BITS | direction as u32)
    }

    /// The same steps, taken backward.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self(self.0 ^ u32::from(Direction::OPPOSITE_BIT))
    }

    #[inline]
    pub(crate) fn same_way(self, other: Self) -> bool {
        (self.0 ^ other.0) & DIRECTION_MASK == 0
    }

    #[inline]
    pub(crate) fn longer(self, steps: usize) -> Self {
        Self(self.0 + ((steps as u32) << DIRECTION_BITS))
    }

    /// Whether it is one move that has no direction and no steps: by a link, round an edge or to another floor.
    #[inline]
    pub fn is_leap(self) -> bool {
        self.steps() == 0
    }

    /// Which way the run goes.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::numbered(self.0 as usize)
    }

    /// How many steps it takes.
    #[inline]
    pub fn steps(self) -> usize {
        self.0 as usize >> DIRECTION_BITS
    }
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.steps(), self.direction().name())
    }
}
