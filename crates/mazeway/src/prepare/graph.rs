//! The contracted graph of corners, with the runs of every arc written out.

use std::ops::Range;

use super::allowance::{Allowance, Stop, bytes};
use super::corner::{Corner, NONE};
use super::entry::{ENTRY_BYTES, Key};
use super::hubs::Roads;
use super::sight::Sight;
use super::trail::{CHUNK, Trail, spare};
use crate::memory::{OutOfMemory, collected};
use crate::route_builder::RouteBuilder;
use crate::{Direction, Route, Run};

/// A way to the corner `to`: direct, or a shortcut through the contracted corner `middle`.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub to: u32,
    pub middle: u32,
    pub length: u64,
}

/// A way from one node to another.
#[derive(Clone, Copy)]
pub(super) struct Arc {
    pub to: u32,
    pub first_step: Direction,
    pub length: u64,
}

/// What following an arc takes: its runs, and where the arcs and label entries of the node that it reaches begin.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    first: u32,
    count: u32,
    pub next_arcs: u32,
    pub next_entries: u32,
}

/// Nodes are corners, numbered from the most important. The first `core` have arcs to each other in both
/// directions, and the others only to earlier nodes. Some cheapest route between any two climbs from both ends.
pub(super) struct Graph {
    pub corners: Vec<Corner>,
    pub core: usize,
    pub arcs: Vec<Arc>,
    pub ways: Vec<Way>,
    first_arc: Vec<u32>,
    runs: Vec<Run>,
}

impl Graph {
    /// The graph whose nodes are the corners in `order`, and the node of each corner.
    pub fn new(
        corners: &[Corner],
        edges: &[Vec<Edge>],
        order: &[u32],
        core: usize,
        sight: &Sight,
        allowance: &mut Allowance,
    ) -> Result<(Self, Vec<u32>), Stop> {
        let (mut nodes, mut first_arc) = (allowance.filled(0, order.len())?, allowance.filled(0, order.len() + 1)?);
        let mut total = 0;
        for (node, &corner) in order.iter().enumerate() {
            nodes[corner as usize] = node as u32;
            total += edges[corner as usize].len();
            first_arc[node + 1] = total as u32;
        }
        allowance.take::<Corner>(order.len())?;
        let blank = Arc { to: NONE, first_step: Direction::Up, length: 0 };
        let mut graph = Self {
            corners: collected(order.iter().map(|&corner| corners[corner as usize]))?,
            core,
            arcs: allowance.filled(blank, total)?,
            ways: allowance.filled(Way::default(), total)?,
            first_arc,
            runs: Vec::new(),
        };
        // Last to first, so that a shortcut finds its halves written.
        for (node, &corner) in order.iter().enumerate().rev() {
            for (arc, edge) in graph.arcs_of(node as u32).zip(&edges[corner as usize]) {
                let to = nodes[edge.to as usize];
                let route = graph.trace([node as u32, to], nodes.get(edge.middle as usize).copied(), sight)?;
                let runs = route.runs();
                graph.arcs[arc] = Arc { to, first_step: runs[0].direction(), length: edge.length };
                let (first, count) = (graph.runs.len() as u32, runs.len() as u32);
                graph.ways[arc] = Way { first, count, next_arcs: graph.first_arc[to as usize], next_entries: 0 };
                allowance.reserve(&mut graph.runs, runs.len())?;
                graph.runs.extend_from_slice(runs);
                allowance.work(32 + runs.len())?;
            }
        }
        allowance.reserve(&mut graph.runs, CHUNK)?;
        graph.runs.extend([spare(); CHUNK]);
        graph.runs.shrink_to_fit();
        Ok((graph, nodes))
    }

    /// The way between two nodes: direct, or by the arcs that `middle` has to both.
    fn trace(&self, ends: [u32; 2], middle: Option<u32>, sight: &Sight) -> Result<Route, OutOfMemory> {
        let [from, to] = ends.map(|node| self.corners[node as usize].cell);
        let mut route = RouteBuilder::default();
        if let Some(middle) = middle {
            let [back, on] = ends.map(|end| {
                let arc = self.arcs_of(middle).find(|&arc| self.arcs[arc].to == end);
                let way = self.ways[arc.expect("a shortcut's middle has an arc to each end")];
                self.runs[way.first as usize..][..way.count as usize].iter().copied()
            });
            back.rev().map(Run::reversed).chain(on).try_for_each(|run| route.push(run.direction(), run.steps()))?;
        } else {
            let [lead, ray] = sight.moves.legs(from, to);
            let legs = if sight.sees(from, to) { [lead, ray] } else { [ray, lead] };
            legs.into_iter().try_for_each(|(direction, steps)| route.push(direction, steps))?;
        }
        Ok(route.finish(from))
    }

    pub fn memory(&self) -> usize {
        bytes(&self.corners) + bytes(&self.arcs) + bytes(&self.ways) + bytes(&self.first_arc) + bytes(&self.runs)
    }

    #[inline]
    pub fn arcs_of(&self, node: u32) -> Range<usize> {
        self.first_arc[node as usize] as usize..self.first_arc[node as usize + 1] as usize
    }

    #[inline]
    pub fn arcs_from(&self, node: usize) -> &[Arc] {
        &self.arcs[self.arcs_of(node as u32)]
    }

    #[inline(always)]
    pub fn follow(&self, arc: u32, trail: &mut Trail) -> Result<(), OutOfMemory> {
        let way = self.ways[arc as usize];
        trail.extend(&self.runs[way.first as usize..], way.count as usize)
    }
}

impl Roads for Graph {
    type Key = Key;
    const SAMPLE_SIZE: usize = 32;
    const ENTRY_BYTES: usize = ENTRY_BYTES;

    fn nodes(&self) -> usize {
        self.core
    }

    #[inline]
    fn onward(&self, node: usize, _: Option<usize>) -> impl ExactSizeIterator<Item = (u32, u64)> {
        self.arcs_from(node).iter().map(|arc| (arc.to, arc.length))
    }
}
