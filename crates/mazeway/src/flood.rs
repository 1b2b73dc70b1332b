//! Flood fill.

use std::collections::VecDeque;

use crate::memory::{Grow, OutOfMemory};
use crate::{Bitmap, Cell, Direction};

/// A four-way, breadth-first flood, in which each cell gets a tag from the one that reached it.
///
/// More seeds may follow a run; the next run then covers only what is new.
#[derive(Clone, Debug)]
pub struct Flood<T> {
    unreached: Bitmap,
    queue: VecDeque<(u32, T)>,
}

impl<T: Copy> Flood<T> {
    /// A flood that may cover the set bits of `area`.
    pub fn over(area: Bitmap) -> Self {
        Self { unreached: area, queue: VecDeque::new() }
    }

    /// Whether `cell` belongs to the area, and has been neither seeded nor reached.
    #[inline]
    pub fn is_unreached(&self, cell: Cell) -> bool {
        self.unreached.get(cell)
    }

    /// Starts from `cell` too. It lies within the bitmap, but need not belong to the area.
    #[inline]
    pub fn seed(&mut self, cell: Cell, tag: T) -> Result<(), OutOfMemory> {
        self.unreached.set(cell, false);
        self.queue.try_push((self.unreached.index(cell) as u32, tag))
    }

    /// Shows `visit` the seeds and then each cell that they reach, nearest first, with its tag. `visit` gives the tag
    /// for the cell's neighbours, which are taken clockwise from above, or `None` to spread no further from there.
    #[inline]
    pub fn run<E: From<OutOfMemory>>(
        &mut self,
        mut visit: impl FnMut(Cell, T) -> Result<Option<T>, E>,
    ) -> Result<(), E> {
        let offsets = Direction::STRAIGHT.map(|direction| self.unreached.offset(direction));
        while let Some((index, tag)) = self.queue.pop_front() {
            let Some(tag) = visit(self.unreached.cell(index as usize), tag)? else { continue };
            for next in offsets.map(|offset| (index as usize).wrapping_add_signed(offset)) {
                if self.unreached.bit(next) {
                    self.unreached.set_bit(next, false);
                    self.queue.try_push((next as u32, tag))?;
                }
            }
        }
        Ok(())
    }
}
