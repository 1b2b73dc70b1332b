//! Cheapest routes where turns cost something, and of those one with the fewest, under any rule and any costs.
//!
//! A* finds what it costs to enter each cell with each heading. A breadth-first search then goes back from the goals,
//! a straight line at a time, by the steps that lose nothing.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use crate::bucket_queue::{BucketQueue, Entry};
use crate::memory::{Grow, OutOfMemory, lengthen, zeroed_if_short};
use crate::meter::{Halt, Meter};
use crate::octile::legs;
use crate::route_builder::RouteBuilder;
use crate::search::label_queue::NONE;
use crate::search::moves::{allowed, directions, square};
use crate::search::nearest::in_order;
use crate::search::terrain::span;
use crate::search::view::GridView;
use crate::{Cell, Diagonal, Direction, Price, Route};

/// Sums that differ by less than this share are the same costs, added in another order.
const TIE: f64 = 1e-11;
/// The side of the squares of cells that get their memory together, when the search first enters one.
const TILE: usize = 8;
/// The work that trying all steps from one cell counts as.
const STATE_WORK: usize = 8;

/// Sets of headings, for one cell.
#[derive(Clone, Copy, Default)]
struct Marks {
    settled: u8,
    /// On the way back.
    queued: u8,
    walked: u8,
}

#[derive(Default)]
pub(in crate::search) struct HeadingSearch {
    /// For each tile, one more than its place among the `used` ones.
    tiles: Vec<u32>,
    used: Vec<usize>,
    across: usize,
    /// The headings that are told apart: just one, where turns are free.
    headings: usize,
    /// For each cell of the used tiles and each heading; NaN until it is reached.
    costs: Vec<f64>,
    marks: Vec<Marks>,
    queue: BucketQueue,
}

/// A straight line that ends in `cell`, and the place of the line that follows it.
#[derive(Clone, Copy)]
struct Leg {
    cell: Cell,
    heading: Direction,
    next: u32,
}

impl HeadingSearch {
    /// The start and the goals, of which there is at least one, lie on floor.
    pub(in crate::search) fn search(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        let goals = in_order(goals)?;
        if goals.binary_search(&start).is_ok() {
            return Ok(Some(Route::new(start)));
        }
        self.reset(view)?;
        let arrivals = self.settle(view, start, &goals, meter)?;
        self.way_back(view, start, arrivals, meter)
    }

    fn reset(&mut self, view: GridView) -> Result<(), OutOfMemory> {
        self.used.drain(..).for_each(|tile| self.tiles[tile] = 0);
        self.across = view.grid.cols().div_ceil(TILE);
        self.headings = if view.options.turn_cost > 0.0 { headings(view).len() } else { 1 };
        self.costs.clear();
        self.marks.clear();
        self.queue.reset::<false>(span(view.grid) + 4.0 * view.options.turn_cost);
        zeroed_if_short(&mut self.tiles, view.grid.rows().div_ceil(TILE) * self.across)
    }

    /// Where the marks of `cell` are, and its costs.
    #[inline(always)]
    fn place(&mut self, cell: Cell) -> Result<(usize, Range<usize>), OutOfMemory> {
        let tile = cell.row / TILE * self.across + cell.col / TILE;
        if self.tiles[tile] == 0 {
            self.used.try_push(tile)?;
            self.tiles[tile] = self.used.len() as u32;
            lengthen(&mut self.marks, self.used.len() * TILE * TILE, Marks::default())?;
            lengthen(&mut self.costs, self.marks.len() * self.headings, f64::NAN)?;
        }
        let place = ((self.tiles[tile] as usize - 1) * TILE + cell.row % TILE) * TILE + cell.col % TILE;
        Ok((place, place * self.headings..(place + 1) * self.headings))
    }

    /// Where `heading` comes among those that are told apart.
    #[inline(always)]
    fn slot(&self, heading: Direction) -> usize {
        heading as usize & (self.headings - 1)
    }

    /// Settles every state that a cheapest route may pass, and gives the last legs of those routes.
    fn settle(&mut self, view: GridView, start: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Vec<Leg>, Halt> {
        let (floor, estimate, mut arrivals) = (view.floor.bits(), Estimate::new(view, goals), Vec::new());
        let turn = |from: Direction, to| view.options.turn_cost * from.quarters_to(to);
        for &heading in &headings(view)[..self.headings] {
            let (cost, costs) = (view.options.facing.map_or(0.0, |facing| turn(facing, heading)), self.place(start)?.1);
            self.costs[costs.start + heading as usize] = cost;
            self.queue.push::<false>(entry(cost + estimate.from(start, heading), start, heading))?;
        }
        let mut best = f64::INFINITY;
        while let Some(Entry { key, item }) = self.queue.pop::<false>(|_| true)?
            && let key = f64::from_bits(key)
            && is_as_cheap(key, best)
        {
            let ((cell, heading), slot) = (state(item), self.slot(state(item).1));
            let (place, costs) = self.place(cell)?;
            let (cost, was_settled) = (self.costs[costs.start + slot], self.marks[place].settled >> slot & 1 != 0);
            self.marks[place].settled |= 1 << slot;
            let mut others = self.costs[costs].iter().zip(Direction::ALL);
            if was_settled
                || others.any(|(&other, way)| !other.is_nan() && !is_as_cheap(cost, other + turn(way, heading)))
            {
                continue;
            }
            if estimate.holds(cell) && goals.binary_search(&cell).is_ok() {
                best = best.min(key);
                let ways = headings(view).iter().filter(|&&way| self.slot(way) == slot);
                ways.into_iter().try_for_each(|&heading| arrivals.try_push(Leg { cell, heading, next: NONE }))?;
                continue;
            }
            meter.spend(STATE_WORK)?;
            for way in directions(allowed(view.rule, square(floor, floor.index(cell)))) {
                let (next, cost) = (cell.step(way), cost + turn(heading, way) + step_cost(view, cell, way));
                let at = self.place(next)?.1.start + self.slot(way);
                if self.costs[at].is_nan() || cost < self.costs[at] {
                    self.costs[at] = cost;
                    self.queue.push::<false>(entry(key.max(cost + estimate.from(next, way)), next, way))?;
                }
            }
        }
        Ok(arrivals)
    }

    /// The route with the fewest legs that ends with one of these `legs`.
    fn way_back(
        &mut self,
        view: GridView,
        start: Cell,
        mut legs: Vec<Leg>,
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        let mut round = 0..legs.len();
        while !round.is_empty() {
            let mut first = None::<usize>;
            for at in round.clone() {
                // Any other first leg is a turn from the way that the unit faces.
                let is_better = first.is_none() || view.options.facing == Some(legs[at].heading);
                if self.walk_back(view, start, at, &mut legs, meter)? && is_better {
                    first = Some(at);
                }
            }
            if let Some(first) = first {
                let (mut route, mut from) = (RouteBuilder::roomy()?, start);
                for leg in std::iter::successors(legs.get(first), |leg| legs.get(leg.next as usize)) {
                    route.push(leg.heading, from.row.abs_diff(leg.cell.row).max(from.col.abs_diff(leg.cell.col)))?;
                    from = leg.cell;
                }
                return Ok(Some(route.finish(start)));
            }
            round = round.end..legs.len();
        }
        Ok(None)
    }

    /// Follows the leg `at` backward, and adds those that can come before it. True if it begins at `start`.
    fn walk_back(
        &mut self,
        view: GridView,
        start: Cell,
        at: usize,
        legs: &mut Vec<Leg>,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (Leg { mut cell, heading, .. }, floor) = (legs[at], view.floor.bits());
        loop {
            let ((place, costs), back) = (self.place(cell)?, heading.opposite());
            let was_walked = self.marks[place].walked >> heading as u8 & 1 != 0;
            if was_walked || allowed(view.rule, square(floor, floor.index(cell))) >> back as u8 & 1 == 0 {
                return Ok(false);
            }
            meter.spend(1)?;
            self.marks[place].walked |= 1 << heading as u8;
            let limit = self.costs[costs.start + self.slot(heading)];
            cell = cell.step(back);
            let ((place, costs), step) = (self.place(cell)?, step_cost(view, cell, heading));
            let loses_nothing = |way: Direction| {
                let turn = view.options.turn_cost * way.quarters_to(heading);
                u8::from(is_as_cheap(self.costs[costs.start + self.slot(way)] + turn + step, limit)) << way as u8
            };
            let ways: u8 = headings(view).iter().copied().map(loses_nothing).sum();
            if cell == start {
                return Ok(ways != 0);
            }
            for heading in directions(ways & !self.marks[place].queued & !(1 << heading as u8)) {
                legs.try_push(Leg { cell, heading, next: at as u32 })?;
            }
            self.marks[place].queued |= ways;
            if ways >> heading as u8 & 1 == 0 {
                return Ok(false);
            }
        }
    }
}

fn headings(view: GridView) -> &'static [Direction] {
    if view.rule == Diagonal::Never { &Direction::STRAIGHT } else { &Direction::ALL }
}

/// False if `cost` is NaN.
#[inline(always)]
fn is_as_cheap(cost: f64, limit: f64) -> bool {
    cost <= limit * (1.0 + TIE)
}

#[inline(always)]
fn step_cost(view: GridView, from: Cell, way: Direction) -> f64 {
    let cost = |cell| view.grid.terrain().map_or(view.grid.least_cost(), |costs| costs.get(view.grid.place(cell)));
    let entered = cost(from.step(way));
    (if view.price == Price::Mean { entered.midpoint(cost(from)) } else { entered })
        * if way.is_diagonal() { SQRT_2 } else { 1.0 }
}

#[inline(always)]
fn entry(key: f64, cell: Cell, heading: Direction) -> Entry {
    Entry { key: key.to_bits(), item: (cell.row as u64) << 32 | (cell.col as u64) << 3 | heading as u64 }
}

#[inline(always)]
fn state(item: u64) -> (Cell, Direction) {
    (Cell::new((item >> 32) as usize, (item as u32 >> 3) as usize), Direction::numbered(item as usize))
}

/// What the way to the box around the goals would cost on the cheapest floor, without walls.
struct Estimate {
    first: Cell,
    last: Cell,
    least_cost: f64,
    has_diagonals: bool,
    /// Zero if there are several goals, which may lie any way.
    turn_cost: f64,
}

impl Estimate {
    /// The `goals` are in order.
    fn new(view: GridView, goals: &[Cell]) -> Self {
        let (left, right) =
            goals.iter().fold((usize::MAX, 0), |(left, right), goal| (goal.col.min(left), goal.col.max(right)));
        Self {
            first: Cell::new(goals[0].row, left),
            last: Cell::new(goals[goals.len() - 1].row, right),
            least_cost: view.grid.least_cost(),
            has_diagonals: view.rule != Diagonal::Never,
            turn_cost: if goals.len() == 1 { view.options.turn_cost } else { 0.0 },
        }
    }

    #[inline(always)]
    fn nearest(&self, cell: Cell) -> Cell {
        Cell::new(cell.row.clamp(self.first.row, self.last.row), cell.col.clamp(self.first.col, self.last.col))
    }

    fn holds(&self, cell: Cell) -> bool {
        self.nearest(cell) == cell
    }

    #[inline(always)]
    fn from(&self, cell: Cell, heading: Direction) -> f64 {
        let goal = self.nearest(cell);
        let (down, across) = (cell.row.abs_diff(goal.row), cell.col.abs_diff(goal.col));
        let slanted = if self.has_diagonals { (2.0 - SQRT_2) * down.min(across) as i32 as f64 } else { 0.0 };
        let length = self.least_cost * ((down + across) as i32 as f64 - slanted);
        if self.turn_cost == 0.0 {
            return length;
        }
        // The route must turn at least as far as the farther of the two directions between which the goal lies.
        let sides = match self.has_diagonals {
            true => legs(cell, goal).map(|(way, steps)| (steps > 0).then_some(way)),
            false => {
                [Cell::new(cell.row, goal.col), Cell::new(goal.row, cell.col)].map(|to| Direction::toward(cell, to))
            }
        };
        length + self.turn_cost * sides.into_iter().flatten().map(|way| heading.quarters_to(way)).fold(0.0, f64::max)
    }
}
