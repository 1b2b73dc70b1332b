//! A stack that pushes on a condition without branching on it.

use crate::memory::{OutOfMemory, lengthen};

/// Spares a new stack growing by steps.
const FIRST_ROOM: usize = 32;

#[derive(Default)]
pub(super) struct Stack<T> {
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> Stack<T> {
    #[inline]
    pub fn make_room(&mut self, count: usize) -> Result<(), OutOfMemory> {
        if self.len + count > self.slots.len() {
            lengthen(&mut self.slots, 2 * (self.len + count).max(FIRST_ROOM), T::default())?;
        }
        Ok(())
    }

    /// There must be room for the item, wanted or not.
    #[inline]
    pub fn push_if(&mut self, wanted: bool, item: T) {
        self.slots[self.len] = item;
        self.len += usize::from(wanted);
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.len = self.len.checked_sub(1)?;
        Some(self.slots[self.len])
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn items(&self) -> &[T] {
        &self.slots[..self.len]
    }
}
