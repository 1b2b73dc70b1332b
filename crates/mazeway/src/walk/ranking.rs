//! The priority queue of A*.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};
use std::iter::successors;

use crate::memory::{Grow, OutOfMemory};
use crate::{Cell, Grid};

/// More goals than this are grouped, and the estimate is to the box round each group.
const MOST_TARGETS: usize = 16;
/// The waiting cells that are put in order at a time: more than a screen shows.
const PAGE: usize = 256;

/// The bits of the estimate, which sort as it does; ties go to the nearer to a goal, then to the earlier pushed.
type Rank = (u64, usize, u64);

#[derive(Clone, Debug)]
pub(super) struct Ranking<'a> {
    grid: &'a Grid,
    /// The top left and bottom right corners of each box of goals.
    targets: Vec<(Cell, Cell)>,
    /// A cell that was pushed again is also here under its worse ranks.
    ranked: BinaryHeap<Reverse<(Rank, Cell)>>,
    /// The cost of reaching each waiting cell, and its rank.
    waiting: HashMap<Cell, (f64, Rank)>,
    /// The cost of reaching the cell last popped.
    cost_so_far: f64,
    pushes: u64,
}

impl<'a> Ranking<'a> {
    pub(super) fn new(grid: &'a Grid, goals: &[Cell]) -> Self {
        let widen = |(low, high): (Cell, Cell), goal: &Cell| {
            (
                Cell::new(low.row.min(goal.row), low.col.min(goal.col)),
                Cell::new(high.row.max(goal.row), high.col.max(goal.col)),
            )
        };
        let groups = goals.chunks(goals.len().div_ceil(MOST_TARGETS));
        Self {
            grid,
            targets: groups.map(|group| group.iter().fold((group[0], group[0]), widen)).collect(),
            ranked: BinaryHeap::new(),
            waiting: HashMap::new(),
            cost_so_far: 0.0,
            pushes: 0,
        }
    }

    /// Makes sure that the next offer needs no memory.
    pub(super) fn make_room(&mut self) -> Result<(), OutOfMemory> {
        self.ranked.make_room(1)?;
        self.waiting.try_reserve(1).map_err(|_| OutOfMemory::of::<(Cell, f64, Rank)>(2 * self.waiting.len()))
    }

    /// Queues a cell that is `steps` on from the one last popped, unless it waits at no greater cost already.
    pub(super) fn offer(&mut self, cell: Cell, steps: usize) -> bool {
        let cost = self.cost_so_far + steps as f64 * self.grid.cost(cell);
        if self.waiting.get(&cell).is_some_and(|&(known, _)| known <= cost) {
            return false;
        }
        let nearest = |&(low, high): &(Cell, Cell)| {
            cell.manhattan(Cell::new(cell.row.clamp(low.row, high.row), cell.col.clamp(low.col, high.col)))
        };
        let distance = self.targets.iter().map(nearest).min().unwrap_or(0);
        let rank = ((cost + distance as f64 * self.grid.least_cost()).to_bits(), distance, self.pushes);
        self.pushes += 1;
        self.ranked.push(Reverse((rank, cell)));
        self.waiting.insert(cell, (cost, rank));
        true
    }

    pub(super) fn pop(&mut self) -> Option<Cell> {
        loop {
            let Reverse((rank, cell)) = self.ranked.pop()?;
            if self.waiting.get(&cell).is_some_and(|&(_, latest)| latest == rank) {
                self.cost_so_far = self.waiting.remove(&cell)?.0;
                return Some(cell);
            }
        }
    }

    /// In order of rank. It goes a page at a time, so that it needs no memory to speak of.
    pub(super) fn waiting(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let next_page = |page: &Vec<(Rank, Cell)>| page.get(PAGE - 1).map(|&(last, _)| self.page_after(Some(last)));
        successors(Some(self.page_after(None)), next_page).flatten().map(|(rank, cell)| (cell, f64::from_bits(rank.0)))
    }

    fn page_after(&self, last: Option<Rank>) -> Vec<(Rank, Cell)> {
        let mut page = BinaryHeap::new();
        for (&cell, &(_, rank)) in self.waiting.iter().filter(|(_, (_, rank))| Some(*rank) > last) {
            if page.len() < PAGE {
                page.push((rank, cell));
            } else if let Some(mut worst) = page.peek_mut().filter(|worst| rank < worst.0) {
                *worst = (rank, cell);
            }
        }
        page.into_sorted_vec()
    }
}
