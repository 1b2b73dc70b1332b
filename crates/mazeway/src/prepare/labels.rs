//! Hub labels: for each node, the lengths to a few others, such that any two nodes share one on a cheapest route.

use std::ops::Range;

use super::allowance::{Allowance, Stop, bytes};
use super::entry::{ENTRY_BYTES, FAR, Hop, HubKey, Key};
use super::geometry::{DirectionSet, turned};
use super::graph::Graph;
use super::hubs::{Draft, label_core};
use crate::memory::Grow;
use crate::{Cell, Direction};

/// Keys are read this many at a time, so the last label is followed by as many spare ones.
pub(super) const LANES: usize = 8;

/// A label below the core seldom has more than twice the entries of one in it, plus this many.
const EXTRA_ENTRIES: usize = 16;

/// A place among a node's arcs or entries.
fn narrow(place: usize) -> Result<u16, Stop> {
    if place < Hop::ARRIVED.into() { Ok(place as u16) } else { Err(Stop::TooBig) }
}

/// Where a node's entries are. They go clockwise by their first step, so those that a ray's exits allow are together.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct HubLabel {
    row: u32,
    col: u32,
    first: u32,
    count: u16,
    /// For each ray, the entries to skip and to take.
    spans: [[u16; 2]; 4],
}

impl HubLabel {
    #[inline]
    pub fn cell(&self) -> Cell {
        Cell::new(self.row as usize, self.col as usize)
    }

    #[inline]
    pub fn entries(&self) -> Range<u32> {
        self.first..self.first + u32::from(self.count)
    }

    #[inline]
    pub fn entries_after(&self, ray: Direction) -> Range<u32> {
        let [skip, take] = self.spans[ray as usize % 4].map(u32::from);
        self.first + skip..self.first + skip + take
    }
}

/// The labels of the first `labelled` nodes; from the others a query climbs. That a node is its own hub goes unsaid.
pub(super) struct HubLabels {
    pub labelled: usize,
    pub of: Vec<HubLabel>,
    pub keys: Vec<Key>,
    pub hops: Vec<Hop>,
}

impl HubLabels {
    /// Empty labels.
    pub fn new(graph: &Graph, allowance: &mut Allowance) -> Result<Self, Stop> {
        let mut of = allowance.filled(HubLabel::default(), graph.corners.len())?;
        for (label, corner) in of.iter_mut().zip(&graph.corners) {
            (label.row, label.col) = (corner.cell.row as u32, corner.cell.col as u32);
        }
        Ok(Self { labelled: 0, of, keys: allowance.filled(Key::default(), LANES)?, hops: Vec::new() })
    }

    pub fn memory(&self) -> usize {
        bytes(&self.of) + bytes(&self.keys) + bytes(&self.hops)
    }

    /// Labels the whole core, or none of it.
    pub fn add_core(&mut self, graph: &Graph, allowance: &mut Allowance) -> Result<(), Stop> {
        if graph.corners.len() > Key::INDICES {
            return Err(Stop::TooBig);
        }
        let drafts = label_core(graph, allowance)?;
        let (mut place, mut entries) = (allowance.filled(0, graph.core)?, Vec::new());
        self.reserve(drafts.iter().map(|draft| draft.keys.len()).sum(), allowance)?;
        for (node, Draft { keys, toward }) in drafts.into_iter().enumerate() {
            for (at, arc) in graph.arcs_from(node).iter().enumerate() {
                place[arc.to as usize] = narrow(at)?;
            }
            let hops = toward.iter().map_while(|&to| Some(Hop { arc: *place.get(to as usize)?, next: 0 }));
            entries.make_room(keys.len())?;
            entries.extend(keys.into_iter().zip(hops));
            self.push(graph, &mut entries, allowance)?;
        }
        // Now that every entry has its place, those that lead to a node can point at its own.
        for node in 0..graph.core {
            self.keys_of(node).iter().zip(0..).for_each(|(key, at)| place[key.index()] = at);
            place[node] = Hop::ARRIVED;
            for neighbour in graph.arcs_from(node).iter().map(|arc| arc.to as usize) {
                let back = graph.arcs_from(neighbour).iter().position(|back| back.to as usize == node);
                let entries = self.of[neighbour].entries();
                allowance.work(entries.len() / 2)?;
                for entry in entries.map(|entry| entry as usize) {
                    if Some(self.hops[entry].arc.into()) == back {
                        self.hops[entry].next = place[self.keys[entry].index()];
                    }
                }
            }
        }
        Ok(())
    }

    /// Labels the nodes below the core, each from those its arcs lead to, while there is room.
    pub fn add_rest(&mut self, graph: &Graph, allowance: &mut Allowance) -> Result<(), Stop> {
        let nodes = graph.corners.len();
        let mut to_hub = allowance.filled(FAR, nodes)?;
        let mut hop_to = allowance.filled(Hop { arc: 0, next: 0 }, nodes)?;
        // A generous guess spares the copies of a growing list.
        let before = self.hops.len();
        let room = allowance.left() / ENTRY_BYTES;
        self.reserve(
            room.min((nodes - graph.core).saturating_mul(2 * before / graph.core.max(1) + EXTRA_ENTRIES)),
            allowance,
        )?;
        let (mut hubs, mut entries) = (Vec::new(), Vec::new());
        while self.labelled < nodes {
            for (at, arc) in graph.arcs_from(self.labelled).iter().enumerate() {
                let (at, length) = (narrow(at)?, Key::check(arc.length)?);
                let onward = self.keys_of(arc.to as usize).iter().copied().zip(0..);
                for (key, next) in onward.chain([(Key::new(0, arc.to), Hop::ARRIVED)]) {
                    let (hub, length) = (key.index(), key.length() + length);
                    if length < to_hub[hub] {
                        if to_hub[hub] == FAR {
                            hubs.try_push(hub)?;
                        }
                        (to_hub[hub], hop_to[hub]) = (length, Hop { arc: at, next });
                    }
                }
            }
            for &hub in &hubs {
                allowance.work(8 + self.keys_of(hub).len() / 4)?;
                if !Key::cover(self.keys_of(hub), &to_hub, to_hub[hub]) {
                    entries.try_push((Key::new(Key::check(to_hub[hub])?, hub as u32), hop_to[hub]))?;
                }
            }
            hubs.drain(..).for_each(|hub| to_hub[hub] = FAR);
            self.push(graph, &mut entries, allowance)?;
            allowance.reach(self.labelled - graph.core, nodes - graph.core);
            allowance.reach(self.hops.len() - before, room.max(1));
        }
        Ok(())
    }

    /// Frees the unused room, and tells each way where the entries of its far end are.
    pub fn finish(&mut self, graph: &mut Graph) {
        self.keys.shrink_to_fit();
        self.hops.shrink_to_fit();
        for (way, arc) in graph.ways.iter_mut().zip(&graph.arcs) {
            way.next_entries = self.of[arc.to as usize].first;
        }
    }

    #[inline]
    fn keys_of(&self, node: usize) -> &[Key] {
        &self.keys[self.of[node].first as usize..][..self.of[node].count.into()]
    }

    fn reserve(&mut self, entries: usize, allowance: &mut Allowance) -> Result<(), Stop> {
        allowance.reserve(&mut self.keys, entries)?;
        allowance.reserve(&mut self.hops, entries)
    }

    /// Moves `entries` into the label of the next node.
    fn push(&mut self, graph: &Graph, entries: &mut Vec<(Key, Hop)>, allowance: &mut Allowance) -> Result<(), Stop> {
        allowance.work(4 * entries.len() + 16)?;
        let count = narrow(entries.len())?;
        self.reserve(entries.len(), allowance)?;
        let (corner, first) = (graph.corners[self.labelled], self.hops.len());
        // No step goes toward a tip, so the circle is cut at one.
        let tip = Direction::ALL.into_iter().find(|&way| corner.tips.has(way)).expect("a corner has a tip");
        let steps: [_; 8] = std::array::from_fn(|eighths| turned(tip, eighths));
        let step_of = |hop: &Hop| graph.arcs_from(self.labelled)[usize::from(hop.arc)].first_step as usize;
        let (mut counts, mut starts, mut total) = ([0u16; 8], [0; 8], 0);
        entries.iter().for_each(|(_, hop)| counts[step_of(hop)] += 1);
        for step in steps {
            starts[step as usize] = total;
            total += counts[step as usize];
        }
        let span = |exits: DirectionSet| {
            let mut used = steps
                .iter()
                .filter(|&&step| exits.has(step))
                .map(|&step| step as usize)
                .filter(|&step| counts[step] > 0);
            let Some(first) = used.next() else { return [0, 0] };
            let last = used.next_back().unwrap_or(first);
            [starts[first], starts[last] + counts[last] - starts[first]]
        };
        let spans = Direction::STRAIGHT.map(|ray| span(corner.exits(ray)));
        self.of[self.labelled] = HubLabel { first: first as u32, count, spans, ..self.of[self.labelled] };
        self.keys.resize(first + entries.len() + LANES, Key::default());
        self.hops.resize(first + entries.len(), Hop { arc: 0, next: 0 });
        for (key, hop) in entries.drain(..) {
            let start = &mut starts[step_of(&hop)];
            (self.keys[first + *start as usize], self.hops[first + *start as usize]) = (key, hop);
            *start += 1;
        }
        self.labelled += 1;
        Ok(())
    }
}
