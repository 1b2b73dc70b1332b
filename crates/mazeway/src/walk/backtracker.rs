//! The textbook depth-first search, with an explicit stack.

use super::{Event, Order, goal_set};
use crate::memory::{Grow, OutOfMemory};
use crate::route_builder::RouteBuilder;
use crate::{Bitmap, Cell, Direction, Error, Grid, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum StackPhase {
    Ready,
    Walking,
    AtGoal,
    Solved,
    Exhausted,
}

/// Depth-first search: steps to the first unvisited neighbour, and pops the stack where there is none.
///
/// What is on the stack at the goal is the route, which need not be a shortest one. A cell stays visited once it is
/// popped, so the time is linear. Costs don't steer it.
///
/// If memory runs out the events end early, and [`try_outcome`](Self::try_outcome) says so.
#[derive(Clone, Debug)]
pub struct Backtracker<'a> {
    grid: &'a Grid,
    pub(super) goals: Bitmap,
    pub(super) unvisited: Bitmap,
    /// The move made from each cell but the top one, as its place in the order. The cells follow from these.
    pub(super) moves: Vec<u8>,
    /// The index of the cell on top of the stack.
    pub(super) top: usize,
    /// What each move adds to an index.
    pub(super) offsets: [isize; 4],
    directions: [Direction; 4],
    start: Cell,
    phase: StackPhase,
    /// Why the last move could not be made.
    refusal: Option<OutOfMemory>,
}

impl<'a> Backtracker<'a> {
    /// A search from `start` to whichever of `goals` it meets first. Iterating runs it.
    pub fn new(grid: &'a Grid, start: Cell, goals: &[Cell], order: Order) -> Result<Self, Error> {
        let (floor, directions) = (grid.floor(), order.directions());
        Ok(Self {
            grid,
            goals: goal_set(grid, start, goals)?,
            unvisited: floor.try_clone()?,
            moves: Vec::new(),
            top: floor.index(start),
            offsets: directions.map(|direction| floor.offset(direction)),
            directions,
            start,
            phase: StackPhase::Ready,
            refusal: None,
        })
    }

    /// The route, or that there is none; [`Outcome::Stopped`] until the search has ended, or if memory ran out.
    pub fn outcome(&self) -> Outcome {
        self.try_outcome().unwrap_or(Outcome::Stopped)
    }

    /// Like [`outcome`](Self::outcome), but running out of memory is an error.
    pub fn try_outcome(&self) -> Result<Outcome, Error> {
        Ok(match self.phase {
            _ if let Some(refusal) = self.refusal => return Err(refusal.into()),
            StackPhase::Ready | StackPhase::Walking => Outcome::Stopped,
            StackPhase::AtGoal | StackPhase::Solved => {
                let mut route = RouteBuilder::default();
                for run in self.moves.chunk_by(|a, b| a == b) {
                    route.push(self.directions[usize::from(run[0])], run.len())?;
                }
                Outcome::Solved(self.grid.priced(route.finish(self.start), self.grid.price()))
            }
            StackPhase::Exhausted => Outcome::NoRoute,
        })
    }

    /// The cells popped so far.
    pub fn dead_ends(&self) -> Result<Bitmap, Error> {
        let mut dead = self.off_stack()?;
        for row in 0..dead.rows() {
            let unvisited = self.unvisited.row(row);
            dead.edit_row(row, |words| words.iter_mut().zip(unvisited).for_each(|(word, other)| *word &= !other));
        }
        Ok(dead)
    }

    /// The stack from the top down: each cell, with the move made from it. The top cell has made none.
    pub fn stack(&self) -> impl Iterator<Item = (Cell, Option<Direction>)> + '_ {
        let directions = self.moves.iter().rev().map(|&made| Some(self.directions[usize::from(made)]));
        self.indices().map(|index| self.unvisited.cell(index)).zip([None].into_iter().chain(directions))
    }

    /// The floor that isn't on the stack.
    pub(super) fn off_stack(&self) -> Result<Bitmap, OutOfMemory> {
        let mut free = self.grid.floor().try_clone()?;
        self.indices().for_each(|index| free.set_bit(index, false));
        Ok(free)
    }

    fn indices(&self) -> impl Iterator<Item = usize> + '_ {
        let top = (!matches!(self.phase, StackPhase::Ready | StackPhase::Exhausted)).then_some(self.top);
        top.into_iter().chain(self.moves.iter().rev().scan(self.top, |index, &made| {
            *index = index.wrapping_add_signed(-self.offsets[usize::from(made)]);
            Some(*index)
        }))
    }

    /// Makes the move that has this place in the order, if there is memory for it.
    #[inline(always)]
    pub(super) fn push(&mut self, place: usize) -> Option<Event> {
        self.refusal = self.moves.try_push(place as u8).err();
        if self.refusal.is_some() {
            return None;
        }
        self.top = self.top.wrapping_add_signed(self.offsets[place]);
        Some(self.visit(Some(self.directions[place])))
    }

    #[inline(always)]
    fn visit(&mut self, direction: Option<Direction>) -> Event {
        self.unvisited.set_bit(self.top, false);
        self.phase = if self.goals.bit(self.top) { StackPhase::AtGoal } else { StackPhase::Walking };
        Event::Push { cell: self.unvisited.cell(self.top), direction }
    }

    #[inline(always)]
    fn pop(&mut self) -> Event {
        let cell = self.unvisited.cell(self.top);
        match self.moves.pop() {
            Some(made) => self.top = self.top.wrapping_add_signed(-self.offsets[usize::from(made % 4)]),
            None => self.phase = StackPhase::Exhausted,
        }
        Event::Pop { cell }
    }
}

impl Iterator for Backtracker<'_> {
    type Item = Event;

    #[inline(always)]
    fn next(&mut self) -> Option<Event> {
        match self.phase {
            StackPhase::Walking => {
                // The moves already tried from here lead to visited cells, so none needs remembering.
                let open = |&step: &isize| self.unvisited.bit(self.top.wrapping_add_signed(step));
                match self.offsets.iter().position(open) {
                    Some(place) => self.push(place),
                    None => Some(self.pop()),
                }
            }
            StackPhase::Ready => Some(self.visit(None)),
            StackPhase::AtGoal => {
                self.phase = StackPhase::Solved;
                Some(Event::Goal { cell: self.unvisited.cell(self.top) })
            }
            StackPhase::Solved | StackPhase::Exhausted => None,
        }
    }
}
