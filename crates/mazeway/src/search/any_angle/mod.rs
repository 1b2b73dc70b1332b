//! Shortest any-angle routes: A* along the taut edges between corners, which are found as they are needed and kept.
//!
//! It runs from the goals to the start, so that several goals need one estimate and the route comes out in order.

mod graph;

use std::collections::BinaryHeap;

use super::label_queue::NONE;
use crate::grid::Floor;
use crate::memory::{Grow, OutOfMemory, lengthen, with_capacity};
use crate::meter::{Halt, Meter};
use crate::visibility::{Bend, Plane, Point};
use crate::{Cell, Route};
use graph::Node;
pub(crate) use graph::{Edge, TautGraph};

/// The most edges that are kept: about 130 MB.
const MAX_EDGES: usize = 4 << 20;
/// The work that a corner counts as, besides the edges from it. A dead end counts as none, known or not.
const CORNER_WORK: usize = 8;
/// The same for looking all round from a goal.
const END_WORK: usize = 128;
/// After a unit of work for each so many cells, asking whether there is a route at all adds little.
const CELLS_A_DOUBT: usize = 2;

/// A way from a goal, by its last edge.
#[derive(Clone, Copy)]
struct Label {
    /// Its `length` is that of the whole way.
    edge: Edge,
    parent: u32,
}

/// The largest has the least key, and of those the latest label.
#[inline(always)]
fn entry(key: f64, label: usize) -> u128 {
    u128::from(!key.to_bits()) << u64::BITS | label as u128
}

pub(super) struct AnyAngleSearch {
    graph: TautGraph,
    labels: Vec<Label>,
    /// Its order is total, so leaving out the dead ends that happen to be known changes no route.
    queue: BinaryHeap<u128>,
    /// For each corner, the shortest way to it so far.
    lengths: Vec<f64>,
    reached: Vec<Node>,
    max_edges: usize,
}

impl Default for AnyAngleSearch {
    fn default() -> Self {
        let (graph, labels, queue, lengths, reached) = Default::default();
        Self { graph, labels, queue, lengths, reached, max_edges: MAX_EDGES }
    }
}

impl AnyAngleSearch {
    /// The start and the goals, of which there is at least one, lie on floor.
    ///
    /// Finding that there is no route would take every corner, so a long search asks whether the ends `are_joined`.
    pub(super) fn search(
        &mut self,
        floor: &Floor,
        start: Cell,
        goals: &[Cell],
        are_joined: &mut dyn FnMut(&mut Meter) -> Result<bool, Halt>,
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        let (transposed, target) = (floor.transposed()?, Point::centre_of(start));
        let plane = Plane { floor: floor.bits(), transposed: &transposed };
        let mut doubt_at = meter.spent() + (plane.floor.rows() * plane.floor.cols() / CELLS_A_DOUBT) as u64;
        self.begin(floor, target, goals)?;
        while let Some(at) = self.queue.pop().map(|entry| entry as u32) {
            let Label { edge, parent } = self.labels[at as usize];
            let (corner, is_goal) = (edge.node.corner(), parent == NONE);
            if !is_goal && edge.length > self.lengths[corner] {
                continue;
            }
            // The estimate is then the true rest, and no other key is less.
            if (is_goal || edge.node.wrap().may_leave(edge.arrives, edge.end.to(target)))
                && plane.sees(edge.end, target)
            {
                return Ok(Some(self.route(start, at)?));
            }
            let (kept, is_kept) = (self.graph.edges.len(), !is_goal && self.graph.edges.len() <= self.max_edges);
            let onward = match self.graph.known(&edge) {
                _ if is_goal => self.graph.add_from_centre(plane, edge.end)?,
                Some(onward) => onward,
                None => self.graph.discover(plane, &edge, is_kept)?,
            };
            lengthen(&mut self.lengths, self.graph.corners(), f64::INFINITY)?;
            let mut taut = 0;
            for next in self.graph.edges[onward].iter().take_while(|next| next.leaves <= edge.arrives) {
                let (length, known) = (edge.length + next.length, &mut self.lengths[next.node.corner()]);
                taut += 1;
                if length < *known {
                    if std::mem::replace(known, length) == f64::INFINITY {
                        self.reached.try_push(next.node)?;
                    }
                    if !self.graph.is_dead_end(next) | next.node.wrap().may_leave(next.arrives, next.end.to(target)) {
                        self.queue.try_push(entry(length + next.end.distance(target), self.labels.len()))?;
                        self.labels.try_push(Label { edge: Edge { length, ..*next }, parent: at })?;
                    }
                }
            }
            if !is_kept {
                self.graph.edges.truncate(kept);
            }
            meter.spend(taut + if is_goal { END_WORK } else { CORNER_WORK * taut.min(1) })?;
            if meter.spent() > doubt_at {
                doubt_at = u64::MAX;
                if !are_joined(meter)? {
                    break;
                }
            }
        }
        Ok(None)
    }

    fn begin(&mut self, floor: &Floor, target: Point, goals: &[Cell]) -> Result<(), OutOfMemory> {
        self.reached.drain(..).for_each(|node| self.lengths[node.corner()] = f64::INFINITY);
        self.labels.clear();
        self.queue.clear();
        self.graph.adopt(floor, self.max_edges)?;
        for end in goals.iter().copied().map(Point::centre_of) {
            self.queue.try_push(entry(end.distance(target), self.labels.len()))?;
            self.labels
                .try_push(Label { edge: Edge { end, arrives: f32::INFINITY, ..Edge::default() }, parent: NONE })?;
        }
        Ok(())
    }

    /// The route from `start` to the label `next`, and on through its parents.
    fn route(&self, start: Cell, mut next: u32) -> Result<Route, OutOfMemory> {
        let mut bends = with_capacity(Route::USUAL_BENDS)?;
        bends.push(Bend::centre_of(start));
        while let Some(label) = self.labels.get(next as usize) {
            bends.try_push(label.edge.bend())?;
            next = label.parent;
        }
        Ok(Route::from_bends(bends))
    }
}
