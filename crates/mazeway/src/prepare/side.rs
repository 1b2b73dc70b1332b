//! One end of a query: the nodes that it is linked to, and their hubs.

use std::collections::BinaryHeap;
use std::ops::Range;

use super::allowance::Stop;
use super::corner::NONE;
use super::entry::{Hop, HubKey, Key};
use super::geometry::DirectionSet;
use super::labels::LANES;
use super::network::Network;
use super::sight::Port;
use super::trail::Trail;
use crate::Cell;
use crate::memory::{Grow, OutOfMemory, lengthen};

/// A way from the end to `node`: direct, or along `arc` from the link `parent`.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub node: u32,
    pub length: u64,
    parent: u32,
    arc: u32,
    /// The entries of the node's label that a route from the end can use.
    entries: [u32; 2],
    /// Where its keys were gathered.
    first_key: u32,
}

impl Link {
    #[inline(always)]
    pub fn new(node: u32, length: u64, [parent, arc]: [u32; 2], entries: Range<u32>) -> Self {
        Self { node, length, parent, arc, entries: [entries.start, entries.end], first_key: 0 }
    }
}

#[derive(Default)]
pub(super) struct Side {
    /// Those of the end's ports first.
    pub links: Vec<Link>,
    pub ports: usize,
    /// The nodes still to climb from.
    climbing: BinaryHeap<u32>,
    /// By node, the link that has climbed to it; stale if that link names another.
    link_to: Vec<u32>,
    /// Link after link, its node and then its hubs, with their lengths from the end; then room.
    keys: Vec<Key>,
    arcs: Vec<u32>,
}

impl Side {
    /// Links `end` to its ports, and climbs from them until it reaches nodes before `top`.
    #[inline(always)]
    pub fn link(&mut self, network: &Network, end: Cell, top: usize) -> Result<(), OutOfMemory> {
        let Network { sight, labels, .. } = network;
        self.links.clear();
        let ports = sight.ports(end);
        for ports in ports {
            for port in ports {
                let label = &labels.of[port.corner() as usize];
                let length = sight.moves.length(end, label.cell());
                self.links.try_push(Link::new(port.corner(), length, [NONE; 2], label.entries_after(port.ray())))?;
            }
        }
        self.ports = self.links.len();
        if top < labels.of.len() {
            self.climb(network, ports, top)?;
        }
        Ok(())
    }

    fn climb(&mut self, network: &Network, ports: [&[Port]; 4], top: usize) -> Result<(), OutOfMemory> {
        lengthen(&mut self.link_to, network.labels.of.len(), NONE)?;
        for (link, port) in (0..).zip(ports.into_iter().flatten()).filter(|(_, port)| port.corner() as usize >= top) {
            self.climb_from(network, link, network.graph.corners[port.corner() as usize].exits(port.ray()), top)?;
        }
        // The last node comes first, so that each comes up after all the ways to it.
        while let Some(node) = self.climbing.pop() {
            self.climb_from(network, self.link_to[node as usize], DirectionSet::ALL, top)?;
        }
        Ok(())
    }

    fn climb_from(&mut self, network: &Network, from: u32, exits: DirectionSet, top: usize) -> Result<(), OutOfMemory> {
        let Link { node, length, .. } = self.links[from as usize];
        let arcs = network.graph.arcs_of(node).map(|at| (at as u32, network.graph.arcs[at]));
        for (at, arc) in arcs.filter(|(_, arc)| exits.has(arc.first_step)) {
            let (to, length) = (arc.to as usize, length + arc.length);
            match self.links.get_mut(self.link_to[to] as usize).filter(|old| old.node == arc.to && old.parent != NONE) {
                Some(old) if length < old.length => (old.length, old.parent, old.arc) = (length, from, at),
                Some(_) => {}
                None => {
                    self.link_to[to] = self.links.len() as u32;
                    self.links.try_push(Link::new(arc.to, length, [from, at], network.labels.of[to].entries()))?;
                    if to >= top {
                        self.climbing.try_push(arc.to)?;
                    }
                }
            }
        }
        Ok(())
    }

    /// The hubs of all the links, some more than once, with their lengths from the end.
    #[inline(always)]
    pub fn gather(&mut self, network: &Network) -> Result<&[Key], Stop> {
        let (mut count, mut longest) = (0, 0);
        for link in &mut self.links {
            let [mut entry, end] = link.entries.map(|entry| entry as usize);
            let (mut at, all) = (count, &network.labels.keys[..]);
            (link.first_key, count, longest) = (at as u32, at + 1 + end - entry, link.length.max(longest));
            if self.keys.len() < count + LANES {
                lengthen(&mut self.keys, 2 * count + LANES, Key::NONE)?;
            }
            let keys = &mut self.keys[..];
            keys[at] = Key::new(link.length, link.node);
            // Whole vectors are quicker than a ragged end; the next link overwrites the excess.
            loop {
                let chunk: [Key; LANES] = *all[entry..].first_chunk().expect("spare keys follow");
                keys[at + 1..at + 1 + LANES].copy_from_slice(&chunk.map(|key| key.longer(link.length)));
                (entry, at) = (entry + LANES, at + LANES);
                if entry >= end {
                    break;
                }
            }
        }
        Key::check(longest)?;
        if count < Key::INDICES { Ok(&self.keys[..count]) } else { Err(Stop::TooBig) }
    }

    /// The link, and the entry of its label if any, that gave the gathered key `at`.
    #[inline(always)]
    pub fn source(&self, at: usize) -> (u32, u32) {
        let link = self.links.partition_point(|link| link.first_key as usize <= at) - 1;
        let offset = at as u32 - self.links[link].first_key;
        (link as u32, if offset == 0 { NONE } else { self.links[link].entries[0] + offset - 1 })
    }

    /// Writes the way from `end` by a `link` to its node, and gives the first hop on toward the hub of `entry`.
    #[inline(always)]
    pub fn follow(
        &mut self,
        network: &Network,
        end: Cell,
        (mut link, entry): (u32, u32),
        trail: &mut Trail,
    ) -> Result<Option<Cursor>, OutOfMemory> {
        let Network { sight, graph, labels } = network;
        let (arcs, node) = (&mut self.arcs, self.links[link as usize].node);
        arcs.clear();
        while self.links[link as usize].parent != NONE {
            arcs.try_push(self.links[link as usize].arc)?;
            link = self.links[link as usize].parent;
        }
        trail.push_both(sight.moves.legs(end, labels.of[self.links[link as usize].node as usize].cell()))?;
        for &arc in arcs.iter().rev() {
            graph.follow(arc, trail)?;
        }
        Ok(labels.hops.get(entry as usize).map(|&hop| Cursor { hop, first_arc: graph.arcs_of(node).start as u32 }))
    }
}

/// A place on the way to a hub.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    hop: Hop,
    first_arc: u32,
}

impl Cursor {
    /// Writes one arc, and gives the next place unless that is the hub.
    #[inline(always)]
    pub fn advance(self, network: &Network, trail: &mut Trail) -> Result<Option<Self>, OutOfMemory> {
        let arc = self.first_arc + u32::from(self.hop.arc);
        network.graph.follow(arc, trail)?;
        if self.hop.next == Hop::ARRIVED {
            return Ok(None);
        }
        let way = network.graph.ways[arc as usize];
        let hop = network.labels.hops[way.next_entries as usize + usize::from(self.hop.next)];
        Ok(Some(Self { hop, first_arc: way.next_arcs }))
    }
}
