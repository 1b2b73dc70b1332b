//! A* over the spans of floor in each row, for halls and wide corridors.
//!
//! A route can put off every sideways move until a wall forces it, so one cell stands for a whole span, and choices
//! arise only at forks. The search runs from the goals to the start, so that the route comes out in order.

mod graph;
mod passage;
mod roomy;
mod span;
#[cfg(test)]
mod tests;

use std::mem::replace;

use super::direct::free_steps;
use crate::bucket_queue::BUCKET_WIDTH;
use crate::grid::{Floor, FloorTest};
use crate::memory::OutOfMemory;
use crate::meter::{Halt, Meter};
use crate::route_builder::RouteBuilder;
use crate::search::Verdict;
use crate::search::label_queue::{LabelQueue, NONE};
use crate::{Bitmap, Cell, Direction, Route};
use graph::{ForkGraph, NO_FORK};
use passage::Passage;
use roomy::Roomy;
use span::{PassageEnd, Span};

/// The most forks that a floor should have. Their graph takes about 40 MB.
const MOST_FORKS: usize = 1 << 18;
/// That is judged from a sample, so the graph is kept up to this many times as many.
const KEPT_FORKS_MARGIN: usize = 2;
/// A search declines once it has this many labels for each fork that a floor should have.
const LABELS_A_FORK: usize = 3;
/// A search of every cell does about this many in the time of one unit of this search's work.
const CELLS_A_WORK: usize = 4;
/// On a tiny floor, this much work takes no longer than setting up another kernel.
const LEAST_PATIENCE: usize = 64;
/// The work that a label counts as, besides the passages from it, and that a run of the route does.
const LABEL_WORK: usize = 2;
const RUN_WORK: usize = 2;
/// What a move adds to a key. It makes a bucket of the queue two moves wide, which is the least detour.
const MOVE: u64 = BUCKET_WIDTH / 2;
const _: () = assert!(MOVE.checked_mul(2 * u32::MAX as u64).is_some(), "a key holds the moves and the estimate");

pub(super) struct ForkSearch {
    graph: ForkGraph,
    labels: LabelQueue<Arrival>,
    roomy: FloorTest<Roomy>,
    most_forks: usize,
    least_patience: usize,
}

impl Default for ForkSearch {
    fn default() -> Self {
        let (graph, labels, roomy) = Default::default();
        Self { graph, labels, roomy, most_forks: MOST_FORKS, least_patience: LEAST_PATIENCE }
    }
}

/// A cell, the moves to it, and the fork that it lies on.
#[derive(Clone, Copy, Default)]
struct Arrival {
    row: u32,
    col: u32,
    moves: u32,
    fork: u32,
    /// The label that the search last went on from at this fork, before this one.
    earlier: u32,
}

impl Arrival {
    fn new(cell: Cell, moves: u32, fork: u32) -> Self {
        Self { row: cell.row as u32, col: cell.col as u32, moves, fork, earlier: NONE }
    }

    fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }

    /// The moves to `other`, which lies on the same span, by way of this place.
    fn moves_to(self, other: Self) -> u32 {
        self.moves + self.col.abs_diff(other.col)
    }

    fn key(self, start: Cell) -> u64 {
        (u64::from(self.moves) + self.cell().manhattan(start) as u64) * MOVE
    }
}

/// The shortest route so far.
struct Best {
    key: u64,
    label: u32,
    /// The cell by which the way from that label enters the start's span, if that is known; else the start.
    entry: Cell,
}

impl ForkSearch {
    /// Whether this is the fastest kernel on `floor`. It is right on any.
    #[inline]
    pub fn suits(&mut self, floor: &Floor) -> Result<bool, OutOfMemory> {
        self.roomy.passes(floor)
    }

    /// The start and the goals, of which there is at least one, lie on floor.
    pub fn search(&mut self, floor: &Floor, start: Cell, goals: &[Cell], meter: &mut Meter) -> Result<Verdict, Halt> {
        self.labels.all.iter().for_each(|label| self.graph.forks[label.place.fork as usize].visit = NONE);
        self.graph.adopt(floor, KEPT_FORKS_MARGIN * self.most_forks)?;
        self.labels.reset(goals.iter().map(|&goal| goal.manhattan(start) as u64 * MOVE).min().unwrap_or(0))?;
        let floor = floor.bits();
        // Past this much work, a search of every cell would have been done too.
        let (patience, mut work) = (floor.rows() * floor.cols() / CELLS_A_WORK + self.least_patience, 0);
        let mut best = Best { key: u64::MAX, label: NONE, entry: start };
        let home = Span::of(floor, start);
        for &goal in goals {
            let root = self.labels.add(0, Arrival::new(goal, 0, NO_FORK), NONE)?;
            let (exits, scanned) = self.exits(floor, goal, Some(home))?;
            self.labels.make_room(exits.len())?;
            for place in exits.into_iter().flatten() {
                if place.fork != NO_FORK {
                    self.labels.offer(place.key(start), place, root, true);
                } else if place.key(start) < best.key {
                    best = Best { key: place.key(start), label: root, entry: place.cell() };
                }
            }
            meter.spend(scanned)?;
            work += scanned;
            if work > patience {
                return Ok(Verdict::Declined);
            }
        }
        let (entries, scanned) = self.exits(floor, start, None)?;
        meter.spend(scanned)?;
        while let Some(at) = self.labels.pop(best.key) {
            let place = self.labels.all[at as usize].place;
            let (is_needed, compared) = self.is_needed(place);
            let mut spent = LABEL_WORK + compared;
            if is_needed && place.key(start) < best.key {
                for entry in entries.iter().flatten().filter(|entry| entry.fork == place.fork) {
                    let key = u64::from(place.moves_to(*entry) + entry.moves) * MOVE;
                    if key < best.key {
                        best = Best { key, label: at, entry: start };
                    }
                }
                spent += self.go_on(floor, at, start, meter)?;
            }
            meter.spend(spent)?;
            work += spent;
            if work > patience || self.labels.all.len() > LABELS_A_FORK * self.most_forks {
                return Ok(Verdict::Declined);
            }
        }
        let route = (best.label != NONE).then(|| self.route(floor, start, &best)).transpose()?;
        meter.spend(route.as_ref().map_or(0, |route| RUN_WORK * route.runs().len()))?;
        Ok(Verdict::Answered(route))
    }

    /// The forks that `end` leads to, and the work of finding them: its own span if that is a fork, else the first
    /// above and the first below. A way that passes the span `other` ends there instead, at no fork.
    fn exits(
        &mut self,
        floor: &Bitmap,
        end: Cell,
        other: Option<Span>,
    ) -> Result<([Option<Arrival>; 2], usize), OutOfMemory> {
        let span = Span::of(floor, end);
        if other == Some(span) || span.is_fork(floor) {
            let fork = if other == Some(span) { NO_FORK } else { self.graph.number(span)? };
            return Ok(([Some(Arrival::new(end, 0, fork)), None], 1));
        }
        let mut work = 1;
        let [above, below] = [Direction::Up, Direction::Down].map(|way| {
            let Some(next) = span.neighbours(floor, way).next() else { return Ok(None) };
            let mut passage = Passage::new(floor, span);
            let stop = span.follow(floor, next, way, |span| {
                let row = passage.last_row();
                let met = other.filter(|other| other.is_like(floor, span, row));
                passage.extend(floor, met.unwrap_or(span));
                work += span.work(row);
                met.is_none()
            });
            let (cell, moves) = passage.cross(end.col);
            Ok(match stop {
                PassageEnd::Fork(fork) => Some(Arrival::new(cell, moves, self.graph.number(fork)?)),
                PassageEnd::Asked => Some(Arrival::new(cell, moves, NO_FORK)),
                PassageEnd::DeadEnd => None,
            })
        });
        Ok(([above?, below?], work))
    }

    /// Whether `place` beats walking to it from each earlier visit to its fork, and how many were compared.
    #[inline(always)]
    fn is_needed(&self, place: Arrival) -> (bool, usize) {
        let (mut visit, mut compared) = (self.graph.forks[place.fork as usize].visit, 0);
        while let Some(earlier) = self.labels.all.get(visit as usize)
            && earlier.place.moves_to(place) > place.moves
        {
            (visit, compared) = (earlier.place.earlier, compared + 1);
        }
        (visit == NONE, compared)
    }

    /// Queues the forks that follow the label `at`, and counts them.
    #[inline(always)]
    fn go_on(&mut self, floor: &Bitmap, at: u32, start: Cell, meter: &mut Meter) -> Result<usize, Halt> {
        let label = &mut self.labels.all[at as usize];
        label.place.earlier = replace(&mut self.graph.forks[label.place.fork as usize].visit, at);
        let (place, parent) = (label.place, label.parent);
        let before = self.labels.all[parent as usize].place.fork;
        let links = self.graph.links(floor, place.fork, place.cell(), meter)?;
        self.labels.make_room(links.len())?;
        for &(passage, fork) in links {
            let (cell, moves) = passage.cross(place.col as usize);
            let next = Arrival::new(cell, place.moves + moves, fork);
            self.labels.offer(next.key(start), next, at, next.fork != before);
        }
        Ok(links.len())
    }

    /// The route from `start` to the best label, and on through its parents.
    fn route(&self, floor: &Bitmap, start: Cell, best: &Best) -> Result<Route, OutOfMemory> {
        let (mut route, mut cell) = (RouteBuilder::roomy()?, start);
        let sideways = |route: &mut RouteBuilder, from: usize, to: usize| {
            route.push(if to > from { Direction::Right } else { Direction::Left }, to.abs_diff(from)).map(|()| to)
        };
        let (mut entry, mut next) = (best.entry, best.label);
        while let Some(label) = self.labels.all.get(next as usize) {
            let row = label.place.row as usize;
            let way = if row > cell.row { Direction::Down } else { Direction::Up };
            // At a fork, only the cell that the search came in by tells which span is next.
            let mut ahead = floor.get(entry.step(way)).then(|| Span::of(floor, entry.step(way)));
            while cell.row != row
                && let Some(span) = ahead.take().or_else(|| Span::of(floor, cell).neighbours(floor, way).next())
            {
                let (first, last) = span.cols(floor);
                cell.col = sideways(&mut route, cell.col, cell.col.clamp(first, last))?;
                let steps = free_steps(floor, cell, way, row.abs_diff(cell.row));
                route.push(way, steps)?;
                cell = cell.steps(way, steps);
            }
            (entry, next) = (label.place.cell(), label.parent);
        }
        sideways(&mut route, cell.col, entry.col)?;
        Ok(route.finish(start))
    }
}
