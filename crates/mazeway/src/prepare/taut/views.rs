//! For each cell, the corners where a route from it may first bend.

use std::ops::Range;

use super::roads::{LOOK_WORK, side};
use crate::Cell;
use crate::bits::low_bits;
use crate::memory::Grow;
use crate::prepare::allowance::{Allowance, Stop, bytes};
use crate::visibility::{Bend, Cones, Plane};

/// The side of the squares of cells that share a list. Their cells fill a word.
const BLOCK: usize = 8;

/// One side of a corner, and the cells of a block from which a ray grazes it that way.
#[derive(Clone, Copy, Default)]
#[repr(Rust, packed(4))]
struct View {
    cells: u64,
    side: u32,
}

pub(super) struct Views {
    across: usize,
    /// For each block, where its views begin.
    first: Vec<u32>,
    views: Vec<View>,
}

impl Views {
    pub fn new(plane: Plane, corners: &[Bend], allowance: &mut Allowance) -> Result<Self, Stop> {
        let across = plane.floor.cols().div_ceil(BLOCK);
        let blocks = plane.floor.rows().div_ceil(BLOCK) * across;
        let mut first = allowance.filled(0_u32, blocks + 1)?;
        // Looking twice, to count and then to fill, takes half the memory that sorting would.
        each_view(plane, corners, allowance, |block, _| first[block] = first[block].saturating_add(1))?;
        let total = first.iter_mut().try_fold(0, |before: u32, count| {
            *count = before.checked_add(*count)?;
            Some(*count)
        });
        let mut views = allowance.filled(View::default(), total.ok_or(Stop::TooBig)? as usize)?;
        each_view(plane, corners, allowance, |block, view| {
            first[block] -= 1;
            views[first[block] as usize] = view;
        })?;
        Ok(Self { across, first, views })
    }

    pub fn memory(&self) -> usize {
        bytes(&self.first) + bytes(&self.views)
    }

    /// The sides of corners that the block of `cell` sees, each with whether the cell does.
    #[inline(always)]
    pub fn from(&self, cell: Cell) -> impl ExactSizeIterator<Item = (u32, bool)> {
        let (block, bit) =
            (cell.row / BLOCK * self.across + cell.col / BLOCK, cell.row % BLOCK * BLOCK + cell.col % BLOCK);
        let views = &self.views[self.first[block] as usize..self.first[block + 1] as usize];
        views.iter().map(move |view| (view.side, view.cells >> bit & 1 != 0))
    }
}

fn each_view(
    plane: Plane,
    corners: &[Bend],
    allowance: &mut Allowance,
    mut emit: impl FnMut(usize, View),
) -> Result<(), Stop> {
    let across = plane.floor.cols().div_ceil(BLOCK);
    let blocks = plane.floor.rows().div_ceil(BLOCK) * across;
    let (mut cones, mut cells, mut lit_blocks) = (Cones::default(), allowance.filled(0_u64, blocks)?, Vec::new());
    lit_blocks.make_room(blocks)?;
    for (corner, bend) in corners.iter().enumerate().flat_map(|(at, &bend)| [(at, bend), (at, bend.reversed())]) {
        let mut work = LOOK_WORK;
        let mut light = |row: usize, cols: Range<usize>| {
            work += 4 + cols.len() / BLOCK;
            for first in (cols.start / BLOCK * BLOCK..cols.end).step_by(BLOCK).filter(|_| !cols.is_empty()) {
                let (block, bits) = (row / BLOCK * across + first / BLOCK, low_bits(BLOCK.min(cols.end - first)));
                lit_blocks.extend((cells[block] == 0).then_some(block));
                cells[block] |= (bits & !low_bits(cols.start.saturating_sub(first))) << (row % BLOCK * BLOCK);
            }
        };
        // The cells that come to this side are those that the other one looks at.
        cones.look_past(plane, bend.reversed(), f32::INFINITY, Some(&mut light))?;
        for block in lit_blocks.drain(..) {
            emit(block, View { cells: std::mem::take(&mut cells[block]), side: side(corner, bend) as u32 });
        }
        allowance.work(work)?;
    }
    allowance.give_back::<u64>(blocks);
    Ok(())
}
