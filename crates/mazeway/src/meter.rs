//! Counting a search's work, so that a budget or the caller can end it.

use crate::Error;
use crate::memory::OutOfMemory;

/// Cells of work between two calls of the caller's check: a few milliseconds.
const POLL_EVERY: u64 = 1 << 18;

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Budget,
    Interrupted,
    OutOfMemory(OutOfMemory),
}

impl From<OutOfMemory> for Halt {
    fn from(refusal: OutOfMemory) -> Self {
        Self::OutOfMemory(refusal)
    }
}

/// For work that has no budget, or has dealt with it.
impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Budget | Halt::Interrupted => Self::Interrupted,
            Halt::OutOfMemory(refusal) => refusal.into(),
        }
    }
}

pub(crate) struct Meter<'a> {
    spent: u64,
    budget: u64,
    next_check: u64,
    interrupted: &'a mut dyn FnMut() -> bool,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(budget: Option<u64>, interrupted: &'a mut dyn FnMut() -> bool) -> Self {
        let budget = budget.unwrap_or(u64::MAX);
        Self { spent: 0, budget, next_check: budget.min(POLL_EVERY), interrupted }
    }

    #[inline]
    pub(crate) fn spend(&mut self, cells: usize) -> Result<(), Halt> {
        self.spent += cells as u64;
        if self.spent > self.next_check { self.check() } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn has_budget(&self) -> bool {
        self.budget != u64::MAX
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// The work that the budget still allows.
    pub(crate) fn left(&self) -> u64 {
        self.budget.saturating_sub(self.spent)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        if self.spent > self.budget {
            return Err(Halt::Budget);
        }
        self.next_check = self.budget.min(self.spent + POLL_EVERY);
        if (self.interrupted)() { Err(Halt::Interrupted) } else { Ok(()) }
    }
}
