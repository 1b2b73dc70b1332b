//! What searches derive from a grid when they first need it.

use std::borrow::Cow;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::memory::OutOfMemory;

/// No thread ever waits here for another, which would hang a forked child: the other doesn't exist there. Threads that
/// race each derive their own.
#[derive(Debug)]
pub(super) struct Derived<T> {
    value: OnceLock<T>,
    /// Whether a thread has won the right to fill `value`. A second that tried would wait for the first.
    is_claimed: AtomicBool,
}

impl<T: Clone> Derived<T> {
    pub fn new(value: Option<T>) -> Self {
        Self { is_claimed: value.is_some().into(), value: value.map_or_else(OnceLock::new, OnceLock::from) }
    }

    #[inline]
    pub fn get(&self, derive: impl FnOnce() -> Result<T, OutOfMemory>) -> Result<Cow<'_, T>, OutOfMemory> {
        if let Some(known) = self.value.get() {
            return Ok(Cow::Borrowed(known));
        }
        let value = derive()?;
        Ok(match self.is_claimed.swap(true, Relaxed) {
            false => Cow::Borrowed(self.value.get_or_init(|| value)),
            true => Cow::Owned(value),
        })
    }

    /// To repair after an edit.
    pub fn known_mut(&mut self) -> Option<&mut T> {
        self.value.get_mut()
    }

    pub fn try_clone(&self, copy: impl FnOnce(&T) -> Result<T, OutOfMemory>) -> Result<Self, OutOfMemory> {
        self.value.get().map(copy).transpose().map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_claim_that_is_never_made_good_stops_nothing() {
        let derived = Derived::new(None);
        derived.is_claimed.store(true, Relaxed);
        assert!(matches!(derived.get(|| Ok(7)), Ok(Cow::Owned(7))));
        assert!(matches!(derived.try_clone(|&value| Ok(value)).unwrap().get(|| Ok(7)), Ok(Cow::Borrowed(7))));
    }
}
