//! Searches that spread out from the start: breadth-first search and A*.

use std::collections::VecDeque;

use super::ranking::Ranking;
use super::{Event, Order, goal_set};
use crate::memory::{Grow, OutOfMemory};
use crate::route_builder::RouteBuilder;
use crate::{Bitmap, Cell, Direction, Error, Grid, Outcome, Route};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FrontierPhase {
    Ready,
    /// This many neighbours of the cell last popped have been tried.
    Tried(usize),
    AtGoal,
    Solved,
    Exhausted,
}

#[derive(Clone, Debug)]
enum Queue<'a> {
    InTurn(VecDeque<u32>),
    Ranked(Ranking<'a>),
}

/// A search that pops the next cell of its frontier and pushes that cell's neighbours, until it pops a goal.
///
/// These are the textbook forms, for watching. [`Searcher`](crate::Searcher) finds as good a route far sooner. If
/// memory runs out the events end early, and [`try_outcome`](Self::try_outcome) says so.
///
/// ```
/// use mazeway::walk::{Frontier, Order};
/// use mazeway::{Cell, Grid};
///
/// let (grid, start, goals) = (Grid::from_rows(&["....."; 5], '#')?, Cell::new(0, 0), [Cell::new(4, 4)]);
/// let breadth_first = Frontier::breadth_first(&grid, start, &goals, Order::default())?;
/// let a_star = Frontier::a_star(&grid, start, &goals, Order::default())?;
/// assert!(a_star.count() < breadth_first.count());
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Frontier<'a> {
    grid: &'a Grid,
    goals: Bitmap,
    /// The floor that may still be pushed.
    open: Bitmap,
    /// The low and the high bit of the direction by which each cell was reached.
    came: [Bitmap; 2],
    queue: Queue<'a>,
    order: Order,
    /// The cells that a move crosses.
    pitch: usize,
    start: Cell,
    popped: usize,
    phase: FrontierPhase,
    /// Why the last cell could not be pushed.
    refusal: Option<OutOfMemory>,
}

impl<'a> Frontier<'a> {
    /// Pops cells in the order they were pushed, and so finds a route of the fewest moves, whatever they cost.
    pub fn breadth_first(grid: &'a Grid, start: Cell, goals: &[Cell], order: Order) -> Result<Self, Error> {
        Ok(Self {
            grid,
            goals: goal_set(grid, start, goals)?,
            open: grid.floor().try_clone()?,
            came: [grid.floor().blank()?, grid.floor().blank()?],
            queue: Queue::InTurn(VecDeque::new()),
            order,
            pitch: 1,
            start,
            popped: grid.floor().index(start),
            phase: FrontierPhase::Ready,
            refusal: None,
        })
    }

    /// Pops the cell whose cost so far, plus the least that the rest could cost, is lowest. Finds a cheapest route.
    pub fn a_star(grid: &'a Grid, start: Cell, goals: &[Cell], order: Order) -> Result<Self, Error> {
        let search = Self::breadth_first(grid, start, goals, order)?;
        Ok(Self { queue: Queue::Ranked(Ranking::new(grid, goals)), ..search })
    }

    /// Moves two cells at a time, as from room to room through a door. The ends must be rooms.
    pub fn by_rooms(self) -> Self {
        Self { pitch: 2, ..self }
    }

    /// The cells of the frontier, the next to be popped first. With A*, each has its estimate of the whole cost.
    pub fn waiting(&self) -> Box<dyn Iterator<Item = (Cell, Option<f64>)> + '_> {
        match &self.queue {
            Queue::InTurn(queue) => Box::new(queue.iter().map(|&index| (self.open.cell(index as usize), None))),
            Queue::Ranked(ranking) => Box::new(ranking.waiting().map(|(cell, estimate)| (cell, Some(estimate)))),
        }
    }

    /// The route, or that there is none; [`Outcome::Stopped`] until the search has ended, or if memory ran out.
    pub fn outcome(&self) -> Outcome {
        self.try_outcome().unwrap_or(Outcome::Stopped)
    }

    /// Like [`outcome`](Self::outcome), but running out of memory is an error.
    pub fn try_outcome(&self) -> Result<Outcome, Error> {
        Ok(match self.phase {
            _ if let Some(refusal) = self.refusal => return Err(refusal.into()),
            FrontierPhase::Ready | FrontierPhase::Tried(_) => Outcome::Stopped,
            FrontierPhase::AtGoal | FrontierPhase::Solved => {
                Outcome::Solved(self.grid.priced(self.route()?, self.grid.price()))
            }
            FrontierPhase::Exhausted => Outcome::NoRoute,
        })
    }

    fn route(&self) -> Result<Route, OutOfMemory> {
        let (mut cell, mut route) = (self.open.cell(self.popped), RouteBuilder::default());
        while cell != self.start {
            let [low, high] = self.came.each_ref().map(|bits| usize::from(bits.get(cell)));
            let direction = Direction::STRAIGHT[high << 1 | low];
            route.push(direction, self.pitch)?;
            cell = cell.steps(direction.opposite(), self.pitch);
        }
        Ok(route.finish_backward(self.start))
    }

    /// The queue has room for it.
    fn push(&mut self, index: usize, direction: Option<Direction>) -> Option<Event> {
        let cell = self.open.cell(index);
        match &mut self.queue {
            Queue::InTurn(queue) => {
                queue.push_back(index as u32);
                self.open.set_bit(index, false);
            }
            Queue::Ranked(ranking) => ranking.offer(cell, direction.map_or(0, |_| self.pitch)).then_some(())?,
        }
        let bits = direction.map_or(0, |direction| direction as u8);
        self.came[0].set_bit(index, bits & 1 != 0);
        self.came[1].set_bit(index, bits & 2 != 0);
        Some(Event::Push { cell, direction })
    }

    fn pop(&mut self) -> Option<Event> {
        self.phase = FrontierPhase::Exhausted;
        self.popped = match &mut self.queue {
            Queue::InTurn(queue) => queue.pop_front()? as usize,
            Queue::Ranked(ranking) => self.open.index(ranking.pop()?),
        };
        self.open.set_bit(self.popped, false);
        self.phase = if self.goals.bit(self.popped) { FrontierPhase::AtGoal } else { FrontierPhase::Tried(0) };
        Some(Event::Pop { cell: self.open.cell(self.popped) })
    }
}

impl Iterator for Frontier<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        // An event pushes one cell at most.
        let room = match &mut self.queue {
            Queue::InTurn(queue) => queue.make_room(1),
            Queue::Ranked(ranking) => ranking.make_room(),
        };
        self.refusal = room.err();
        room.ok()?;
        match self.phase {
            FrontierPhase::Tried(tried) => {
                for (place, direction) in self.order.directions().into_iter().enumerate().skip(tried) {
                    let step = self.open.offset(direction);
                    let next = self.popped.wrapping_add_signed(step * self.pitch as isize);
                    if self.open.bit(next)
                        && self.grid.floor().bit(self.popped.wrapping_add_signed(step))
                        && let Some(event) = self.push(next, Some(direction))
                    {
                        self.phase = FrontierPhase::Tried(place + 1);
                        return Some(event);
                    }
                }
                self.pop()
            }
            FrontierPhase::Ready => {
                self.phase = FrontierPhase::Tried(4);
                self.push(self.popped, None)
            }
            FrontierPhase::AtGoal => {
                self.phase = FrontierPhase::Solved;
                Some(Event::Goal { cell: self.open.cell(self.popped) })
            }
            FrontierPhase::Solved | FrontierPhase::Exhausted => None,
        }
    }
}
