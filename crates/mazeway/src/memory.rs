//! Allocation that fails with an error, for every buffer that grows with a grid.

use std::collections::{BinaryHeap, VecDeque};

use bytemuck::Zeroable;

/// The system refused a buffer. It is small enough for hot loops; `?` turns it into the public error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfMemory {
    /// The size of the buffer.
    pub bytes: usize,
}

impl OutOfMemory {
    /// The refusal of `count` values of `T`.
    pub fn of<T>(count: usize) -> Self {
        Self { bytes: count.saturating_mul(size_of::<T>()) }
    }
}

/// `count` zeros, whose pages the system provides only when they are first written.
#[inline]
pub fn zeroed<T: Zeroable>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::try_zeroed_vec(count).map_err(|()| OutOfMemory::of::<T>(count))
}

/// Replaces `items` by `count` zeros if it is shorter than that.
#[inline]
pub fn zeroed_if_short<T: Zeroable>(items: &mut Vec<T>, count: usize) -> Result<(), OutOfMemory> {
    if items.len() < count {
        // Freed first, so that the two buffers never add up.
        *items = Vec::new();
        *items = zeroed(count)?;
    }
    Ok(())
}

/// An empty vector with room for `count` items.
#[inline]
pub fn with_capacity<T>(count: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| OutOfMemory::of::<T>(count))?;
    Ok(items)
}

/// `count` copies of `value`.
#[inline]
pub fn filled<T: Clone>(value: T, count: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = with_capacity(count)?;
    items.resize(count, value);
    Ok(items)
}

/// A copy of `items`.
#[inline]
pub fn copied<T: Copy>(items: &[T]) -> Result<Vec<T>, OutOfMemory> {
    let mut copy = with_capacity(items.len())?;
    copy.extend_from_slice(items);
    Ok(copy)
}

/// The `items` in a vector.
#[inline]
pub fn collected<T>(items: impl IntoIterator<Item = T>) -> Result<Vec<T>, OutOfMemory> {
    let mut items = items.into_iter();
    let (least, most) = items.size_hint();
    let mut all = with_capacity(least)?;
    if most == Some(least) {
        all.extend(items);
    } else {
        items.try_for_each(|item| all.try_push(item))?;
    }
    Ok(all)
}

/// Lengthens `items` with copies of `value` if it is shorter than `count`.
#[inline]
pub fn lengthen<T: Clone>(items: &mut Vec<T>, count: usize, value: T) -> Result<(), OutOfMemory> {
    if items.len() < count {
        items.make_room(count - items.len())?;
        items.resize(count, value);
    }
    Ok(())
}

/// A collection that can grow without aborting. A failure leaves it as it was.
pub trait Grow<T> {
    /// Makes sure that `more` items can be added without allocating.
    fn make_room(&mut self, more: usize) -> Result<(), OutOfMemory>;

    /// Adds an item where `push` or `push_back` would.
    fn try_push(&mut self, item: T) -> Result<(), OutOfMemory>;
}

macro_rules! impl_grow {
    ($collection:ident, $push:ident $(, $bound:ident)?) => {
        impl<T $(: $bound)?> Grow<T> for $collection<T> {
            #[inline(always)]
            fn make_room(&mut self, more: usize) -> Result<(), OutOfMemory> {
                #[cold]
                #[inline(never)]
                fn grow<T $(: $bound)?>(items: &mut $collection<T>, more: usize) -> Result<(), OutOfMemory> {
                    let asked = items.len().saturating_add(more).max(items.capacity().saturating_mul(2));
                    items.try_reserve(more).map_err(|_| OutOfMemory::of::<T>(asked))
                }
                if self.capacity() - self.len() < more { grow(self, more) } else { Ok(()) }
            }

            #[inline(always)]
            fn try_push(&mut self, item: T) -> Result<(), OutOfMemory> {
                self.make_room(1)?;
                self.$push(item);
                Ok(())
            }
        }
    };
}

impl_grow!(Vec, push);
impl_grow!(VecDeque, push_back);
impl_grow!(BinaryHeap, push, Ord);
