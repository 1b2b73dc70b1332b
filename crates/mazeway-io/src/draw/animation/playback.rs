//! A search together with all that a viewer needs to show of it.

use std::iter::repeat_n;

use mazeway::walk::{Event, Order};
use mazeway::{Cell, Outcome};

use super::marks::{CellStates, State};
use super::search::{Entry, Search};
use super::{Glance, Mark, Method, Watch, caption};
use crate::{Error, Maze, Solution};

/// How much a search has done, in the user's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counts {
    /// Events so far.
    pub steps: u64,
    /// Cells that have been pushed.
    pub reached: usize,
    /// Cells that have been popped. The other cells reached are on the stack or in the frontier.
    pub popped: usize,
    /// The moves of the route, once it is found.
    pub moves: Option<usize>,
    /// The search has no more events.
    pub ended: bool,
}

/// The events of a search in the user's cells, and its state after the latest. It takes a byte a cell and keeps no
/// history: to go back, play a new one as far as is wanted.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    maze: &'a Maze,
    method: Method,
    order: Order,
    search: Search<'a>,
    latest: Option<Event>,
    marks: CellStates<'a>,
    active: Cell,
    counts: Counts,
}

impl<'a> Playback<'a> {
    /// A search that has not begun.
    pub fn new(maze: &'a Maze, watch: &Watch) -> Result<Self, Error> {
        let search = Search::new(maze, watch)?;
        let (marks, active) = (CellStates::new(maze, search.start)?, search.start);
        let Watch { method, order, .. } = *watch;
        Ok(Self { maze, method, order, search, latest: None, marks, active, counts: Counts::default() })
    }

    /// How much it has done.
    pub fn counts(&self) -> Counts {
        self.counts
    }

    /// The rule that the latest step applied, in plain words.
    pub fn caption(&self) -> String {
        match self.latest {
            None => "Nothing has been visited yet.".into(),
            Some(Event::Pop { .. }) if self.counts.ended => "No cell is left to try, so there is no way.".into(),
            Some(event) => caption::of(event, self.method, self.order, self.maze),
        }
    }

    /// The top of the stack, or the cell last taken from the frontier, in the user's cells.
    pub fn active(&self) -> Cell {
        self.active
    }

    /// The stack from its top, or the frontier from its front.
    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.search.entries()
    }

    /// The square of `side` cells of the maze's [`grid`](Maze::grid) whose top left is `corner`.
    pub fn glance(&self, corner: Cell, side: usize) -> Glance {
        self.marks.glance(corner, side)
    }

    /// The ends and the active cell, as cells of the grid, to be drawn in this order over the glances.
    pub fn landmarks(&self) -> impl Iterator<Item = (Cell, Mark)> + '_ {
        let goals = self.search.goals.iter().map(|&goal| (goal, Mark::Goal));
        let active = (self.counts.steps > 0 && !self.counts.ended).then_some((self.active, Mark::Active));
        let all = goals.chain([(self.search.start, Mark::Start)]).chain(active);
        all.map(|(cell, mark)| (self.maze.unit().to_grid(cell), mark))
    }

    /// Hands `paint` each grid cell that the route leaves, if it has been found. A wide glance could miss them.
    pub fn trace(&self, mut paint: impl FnMut(Cell, Mark)) {
        let Some(route) = self.search.outcome().ok().and_then(Outcome::into_route) else { return };
        let unit = self.maze.unit();
        let directions = route.directions().flat_map(|direction| repeat_n(direction, unit.pitch()));
        unit.cells_on_grid(&route).zip(directions).for_each(|(cell, direction)| paint(cell, Mark::Route(direction)));
    }

    /// What it has found; [`Outcome::Stopped`] until it ends. Its events end early if memory
    /// runs out, which this then reports.
    pub fn solution(&self) -> Result<Solution, Error> {
        let Search { start, goals, .. } = &self.search;
        Ok(Solution::new(*start, goals.clone(), self.search.outcome()?))
    }

    fn apply(&mut self, event: Event) {
        let stack = self.method == Method::Backtrack;
        match event {
            Event::Push { cell, direction } => {
                let state = if stack { State::Stack } else { State::Frontier };
                self.counts.reached += usize::from(self.marks.reach(cell, state, direction));
                if stack {
                    self.marks.point_parent(cell);
                    self.active = cell;
                }
            }
            Event::Pop { cell } => {
                self.marks.set_state(cell, State::Done);
                self.counts.popped += 1;
                self.active = if stack { self.marks.point_parent(cell).unwrap_or(cell) } else { cell };
            }
            Event::Goal { cell } => {
                let backward = std::iter::successors(Some(cell), |&cell| {
                    self.marks.set_state(cell, State::Route);
                    self.marks.point_parent(cell)
                });
                self.counts.moves = Some(backward.count() - 1);
                self.counts.ended = true;
            }
        }
    }
}

impl Iterator for Playback<'_> {
    type Item = Event;

    fn next(&mut self) -> Option<Event> {
        let Some(event) = self.search.next() else {
            self.counts.ended = true;
            return None;
        };
        self.counts.steps += 1;
        self.latest = Some(event);
        self.apply(event);
        Some(event)
    }
}
