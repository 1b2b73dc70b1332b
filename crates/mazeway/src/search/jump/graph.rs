//! The jump points that searches have met, and the jumps between them.

use std::ops::Range;

use super::arms::{Arms, Owner};
use super::scan::{MOST_FOUND, MaybeFound, Scanner, Sweep};
use crate::memory::{Grow, OutOfMemory, copied, lengthen, with_capacity};
use crate::search::label_queue::NONE;
use crate::search::points::{NO_POINT, Points};
use crate::search::view::GridView;
use crate::{Bitmap, Cell, Diagonal, Direction, Price};

const WAYS: u32 = Direction::ALL.len() as u32;

/// A list of jumps is one word: where it begins, and below that how many it has.
const COUNT_BITS: u32 = (MOST_FOUND + 1).next_power_of_two().ilog2();
/// The most jumps that lists can refer to.
pub(super) const ALL_JUMPS: usize = (NONE >> COUNT_BITS) as usize;

/// An edit drops about this many jumps, so that after enough of them too few are left to be worth sorting out.
const JUMPS_AN_EDIT: usize = 256;
/// With fewer jumps than this, dropped ones take too little room to matter.
const WORTH_COMPACTING: usize = 1 << 15;
/// The points of a usual query, which spares growing the lists by steps.
const FIRST_ROOM: usize = 512;

/// A cell, and the node that a search is at there: a point, with the direction in which it was entered.
#[derive(Clone, Copy, Default)]
pub(super) struct Landing {
    row: u32,
    col: u32,
    node: u32,
}

impl Landing {
    #[inline(always)]
    pub fn at_goal(goal: Cell) -> Self {
        Self { row: goal.row as u32, col: goal.col as u32, node: NO_POINT }
    }

    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }

    #[inline(always)]
    pub fn node(self) -> u32 {
        self.node
    }

    #[inline(always)]
    pub fn point(self) -> u32 {
        self.node / WAYS
    }
}

/// Some diagonal steps and then some straight ones, which end at a point.
#[derive(Clone, Copy)]
#[repr(Rust, packed(4))]
pub(super) struct Jump {
    pub end: Landing,
    pub length: u64,
}

/// What the jumps depend on, besides the cells: the rule, the price and the least cost.
type Terms = (Diagonal, Price, f64);

/// Filled as searches go. It holds only what scanning would find again, so it never changes a route.
#[derive(Default)]
pub(super) struct JumpGraph {
    terms: Terms,
    /// Those of the floor and of the costs.
    stamps: [u64; 2],
    pub jumps: Vec<Jump>,
    /// How many of them are in no list any more.
    dropped: usize,
    /// For each point, the least key that the current search has for it.
    pub keys: Vec<u64>,
    /// For each node, the list of the jumps from it; `NONE` until they have been looked for.
    lists: Vec<u32>,
    points: Points,
    arms: Arms,
    found: Vec<MaybeFound>,
}

impl JumpGraph {
    /// Drops what edits have changed. It starts afresh on another grid, or if it has more than `most_jumps`.
    #[inline]
    pub fn adopt(&mut self, view: GridView, scanner: &Scanner, most_jumps: usize) -> Result<(), OutOfMemory> {
        let terms = (view.rule, view.price, view.grid.least_cost());
        let stamps = [view.floor.journal().stamp(), view.grid.cost_journal().map_or(0, |journal| journal.stamp())];
        let is_usable = self.terms == terms && self.jumps.len() <= most_jumps;
        if !(is_usable && (self.stamps == stamps || self.catch_up(view, scanner)?)) {
            self.clear(view.floor.bits())?;
        }
        (self.terms, self.stamps) = (terms, stamps);
        Ok(())
    }

    fn clear(&mut self, floor: &Bitmap) -> Result<(), OutOfMemory> {
        lengthen(&mut self.found, MOST_FOUND + 1, (0, 0, Direction::Up))?;
        self.arms.clear();
        self.jumps.clear();
        self.keys.clear();
        self.lists.clear();
        self.dropped = 0;
        let room = FIRST_ROOM.min(floor.rows() * floor.cols() / 4);
        self.jumps.make_room(2 * room)?;
        self.keys.make_room(room)?;
        self.lists.make_room(WAYS as usize * room)?;
        self.points.reset(floor, room)?;
        self.add_point()
    }

    /// False if the edits are unknown, or too many to be worth going through.
    #[inline(never)]
    fn catch_up(&mut self, view: GridView, scanner: &Scanner) -> Result<bool, OutOfMemory> {
        let Some(walls) = view.floor.journal().since(self.stamps[0]) else { return Ok(false) };
        let costs = view.grid.cost_journal().and_then(|journal| journal.since(self.stamps[1]));
        let edits = walls.len() + costs.as_ref().map_or(0, ExactSizeIterator::len);
        if costs.is_some() != view.grid.cost_journal().is_some()
            || costs.is_some() != (self.stamps[1] != 0)
            || edits * JUMPS_AN_EDIT > self.jumps.len()
        {
            return Ok(false);
        }
        let Self { arms, lists, dropped, .. } = self;
        for cell in walls.chain(costs.into_iter().flatten()) {
            arms.take_touched(cell, scanner, |Owner { node, list }| {
                if lists[node as usize] == list {
                    // Even an empty list leaves its arms behind.
                    (lists[node as usize], *dropped) = (NONE, *dropped + span(list).len() + 1);
                }
            })?;
        }
        if 2 * self.dropped > self.jumps.len().max(WORTH_COMPACTING) {
            self.compact()?;
        }
        Ok(true)
    }

    fn compact(&mut self) -> Result<(), OutOfMemory> {
        let (mut kept, before) = (with_capacity(self.jumps.len())?, copied(&self.lists)?);
        for list in self.lists.iter_mut().filter(|list| **list != NONE) {
            let first = kept.len();
            kept.extend_from_slice(&self.jumps[span(*list)]);
            *list = list_of(first..kept.len());
        }
        let lists = &self.lists;
        self.arms.rename(|Owner { node, list }| {
            (before[node as usize] == list).then(|| Owner { node, list: lists[node as usize] })
        });
        (self.jumps, self.dropped) = (kept, 0);
        Ok(())
    }

    /// Where the jumps that go on from `landing` are.
    #[inline(always)]
    pub fn onward(&mut self, landing: Landing, scanner: &Scanner) -> Result<Range<usize>, OutOfMemory> {
        match self.lists[landing.node as usize] {
            NONE => self.discover(landing, scanner),
            list => Ok(span(list)),
        }
    }

    #[inline(never)]
    fn discover(&mut self, landing: Landing, scanner: &Scanner) -> Result<Range<usize>, OutOfMemory> {
        let (cell, first) = (landing.cell(), self.jumps.len());
        let sweep = self.add_jumps(cell, Some(Direction::ALL[(landing.node % WAYS) as usize]), scanner)?;
        let list = list_of(first..self.jumps.len());
        self.lists[landing.node as usize] = list;
        self.arms.add(Owner { node: landing.node, list }, cell, sweep)?;
        Ok(first..self.jumps.len())
    }

    /// Adds the jumps from a goal, and counts the diagonal steps that this took. They are of no use to other queries, so
    /// the caller takes them off again.
    pub fn add_from_goal(&mut self, goal: Cell, scanner: &Scanner) -> Result<usize, OutOfMemory> {
        self.add_jumps(goal, None, scanner).map(|sweep| sweep.steps.into())
    }

    #[inline(always)]
    fn add_jumps(&mut self, from: Cell, arrival: Option<Direction>, scanner: &Scanner) -> Result<Sweep, OutOfMemory> {
        let (sweep, found) = scanner.sweep(from, arrival, &mut self.found);
        self.jumps.make_room(found.len())?;
        // Off the seams, all jumps cross ground of one cost.
        let scale = (!scanner.is_on_seam(from)).then(|| scanner.scale(from, from));
        for at in 0..found.len() {
            let (row, col, arrival) = self.found[at];
            let end = Cell::new(row as usize, col as usize);
            let node = self.point_at(end)? * WAYS + arrival as u32;
            let length = scale.unwrap_or_else(|| scanner.scale(from, end)).distance(from, end, true);
            self.jumps.push(Jump { end: Landing { node, ..Landing::at_goal(end) }, length });
        }
        Ok(sweep)
    }

    #[inline(always)]
    fn point_at(&mut self, cell: Cell) -> Result<u32, OutOfMemory> {
        let point = self.points.number(cell)?;
        if point as usize == self.keys.len() {
            self.add_point()?;
        }
        Ok(point)
    }

    #[inline(always)]
    fn add_point(&mut self) -> Result<(), OutOfMemory> {
        self.lists.make_room(WAYS as usize)?;
        self.lists.extend([NONE; WAYS as usize]);
        self.keys.try_push(u64::MAX)
    }
}

#[inline(always)]
fn span(list: u32) -> Range<usize> {
    let first = (list >> COUNT_BITS) as usize;
    first..first + (list % (1 << COUNT_BITS)) as usize
}

#[inline(always)]
fn list_of(jumps: Range<usize>) -> u32 {
    (jumps.start << COUNT_BITS | jumps.len()) as u32
}
