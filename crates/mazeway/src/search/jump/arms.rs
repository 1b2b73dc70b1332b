//! Where the kept sweeps have looked, so that an edit drops only those that it could change.
//!
//! A sweep is a few arms: diagonals from each of whose cells it scanned a row and a column, or single straight scans.
//! A scan can have changed only if it begins in the unbroken stretch that leads up to the edit.

use std::ops::RangeInclusive;

use super::scan::{LONGEST_DIAGONAL, Scanner, Sweep};
use crate::memory::{Grow, OutOfMemory, lengthen};
use crate::search::moves::directions;
use crate::{Bitmap, Cell, Direction};

/// The side of the tiles by which arms are looked up. Most arms then lie in one or two.
const TILE: usize = 32;
/// How far from its own cell a sweep reads the floor, along its way and across it.
const READ_ALONG: i32 = 2;
const READ_ACROSS: i32 = 1;

/// A kept sweep: the node that it begins at, and where its jumps are. It is stale once the node has others.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Owner {
    pub node: u32,
    pub list: u32,
}

#[derive(Clone, Copy)]
struct Arm {
    owner: Owner,
    origin: [i32; 2],
    /// Down and right. With neither, only the cells around the origin were read.
    way: [i8; 2],
    steps: u8,
}

/// Rows and columns.
type Area = [RangeInclusive<i32>; 2];

#[derive(Default)]
pub(super) struct Arms {
    /// Filing waits for an edit, so that it costs nothing on a map that never changes.
    unfiled: Vec<(Owner, [u32; 2], Sweep)>,
    tiles: Vec<Vec<Arm>>,
}

impl Arms {
    pub fn clear(&mut self) {
        self.unfiled.clear();
        self.tiles.clear();
    }

    #[inline]
    pub fn add(&mut self, owner: Owner, origin: Cell, sweep: Sweep) -> Result<(), OutOfMemory> {
        self.unfiled.try_push((owner, [origin.row as u32, origin.col as u32], sweep))
    }

    /// Hands `forget` the owner of each arm that an edit of `cell` may have changed.
    pub fn take_touched(
        &mut self,
        cell: Cell,
        scanner: &Scanner,
        mut forget: impl FnMut(Owner),
    ) -> Result<(), OutOfMemory> {
        let floor = scanner.floor;
        self.file(floor)?;
        let around = |at: usize, before: i32, after: i32| at as i32 - before..=at as i32 + after;
        let [rows, cols] = [cell.row, cell.col].map(|at| around(at, READ_ACROSS, READ_ACROSS));
        let [up, right, down, left] =
            Direction::STRAIGHT.map(|way| scanner.run_up_to(cell, way, READ_ALONG as usize) as i32);
        // For each part of a way, from -1 to 1, the cells whose scans that way come by.
        let upright = [around(cell.row, READ_ALONG, up), rows.clone(), around(cell.row, down, READ_ALONG)];
        let level = [around(cell.col, READ_ALONG, left), cols.clone(), around(cell.col, right, READ_ALONG)];
        let is_touched = |arm: &Arm| {
            let [down, right] = arm.way.map(|part| (part + 1) as usize);
            arm.meets([&upright[down], &cols]) | arm.meets([&rows, &level[right]])
        };
        for area in [[around(cell.row, down, up), cols.clone()], [rows.clone(), around(cell.col, right, left)]] {
            for tile in tiles_of(area, floor) {
                self.tiles[tile].extract_if(.., |arm| is_touched(arm)).for_each(|arm| forget(arm.owner));
            }
        }
        Ok(())
    }

    /// Gives each arm the owner that `renamed` names, and drops those that have none.
    pub fn rename(&mut self, renamed: impl Fn(Owner) -> Option<Owner>) {
        debug_assert!(self.unfiled.is_empty());
        for tile in &mut self.tiles {
            tile.retain_mut(|arm| renamed(arm.owner).map(|owner| arm.owner = owner).is_some());
        }
    }

    fn file(&mut self, floor: &Bitmap) -> Result<(), OutOfMemory> {
        lengthen(&mut self.tiles, floor.rows().div_ceil(TILE) * floor.cols().div_ceil(TILE), Vec::new())?;
        for (owner, origin, sweep) in self.unfiled.drain(..) {
            // A diagonal arm stands for the straight scans from its origin too.
            let parts = |way: Direction| way.is_diagonal().then(|| 1 << (way as u8 % 4) | 1 << ((way as u8 + 1) % 4));
            let implied: u8 = directions(sweep.ways).filter_map(parts).fold(0, |all, parts| all | parts);
            let ways =
                directions(sweep.ways & !implied).map(Direction::offset).chain((sweep.ways == 0).then_some((0, 0)));
            for (down, right) in ways {
                let steps = if down != 0 && right != 0 { sweep.steps.min(LONGEST_DIAGONAL as u8) } else { 0 };
                let arm = Arm { owner, origin: origin.map(|at| at as i32), way: [down as i8, right as i8], steps };
                tiles_of(arm.bounds(), floor).try_for_each(|tile| self.tiles[tile].try_push(arm))?;
            }
        }
        Ok(())
    }
}

impl Arm {
    fn bounds(&self) -> Area {
        [0, 1].map(|axis| {
            let (first, last) =
                (self.origin[axis], self.origin[axis] + i32::from(self.way[axis]) * i32::from(self.steps));
            first.min(last)..=first.max(last)
        })
    }

    #[inline(always)]
    fn meets(&self, area: [&RangeInclusive<i32>; 2]) -> bool {
        let [(first_row, last_row), (first_col, last_col)] = [0, 1].map(|axis| {
            let (low, high) = (area[axis].start() - self.origin[axis], area[axis].end() - self.origin[axis]);
            if self.way[axis] < 0 { (-high, -low) } else { (low, high) }
        });
        first_row.max(first_col).max(0) <= last_row.min(last_col).min(self.steps.into())
    }
}

fn tiles_of([rows, cols]: Area, floor: &Bitmap) -> impl Iterator<Item = usize> + use<> {
    let tiles = |cells: RangeInclusive<i32>, count: usize| {
        (*cells.start()).max(0) as usize / TILE..((*cells.end()) as usize).min(count - 1) / TILE + 1
    };
    let (across, cols) = (floor.cols().div_ceil(TILE), tiles(cols, floor.cols()));
    tiles(rows, floor.rows()).flat_map(move |row| row * across + cols.start..row * across + cols.end)
}
