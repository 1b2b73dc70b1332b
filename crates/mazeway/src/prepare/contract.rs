//! Taking the unimportant corners out of the graph, with shortcuts in their place (Geisberger and others 2008).

use super::allowance::{Allowance, Stop};
use super::corner::{Corner, NONE};
use super::graph::{Edge, Graph};
use super::sight::Sight;

/// Contraction stops at a core of this many corners, or a quarter of all: sampled routes rank those better.
const SMALL_CORE: usize = 1000;

/// A corner with more edges takes too long to contract, and one with twice as many even to tidy.
const MAX_DEGREE: usize = 24;

/// The most shortcuts that may replace four edges. More would make the graph denser than labels are long.
const MAX_QUARTERS: usize = 8;

/// When a round contracts less than one corner in this many, the next may add more shortcuts.
const SLOW_ROUND: usize = 10;

struct Contractor {
    /// The edges of each corner that remains; both ends have each.
    edges: Vec<Vec<Edge>>,
    /// Scratch: `u64::MAX`, or the length of a short way from the corner last explored.
    near: Vec<u64>,
    shortcuts: Vec<(u32, Edge)>,
}

/// Contracts corners while that is cheap. Gives the graph, whose core is what remains, and each corner's node in it.
pub(super) fn contract(
    corners: &[Corner],
    pairs: Vec<[u32; 2]>,
    sight: &Sight,
    allowance: &mut Allowance,
) -> Result<(Graph, Vec<u32>), Stop> {
    let count = corners.len();
    let mut contractor = Contractor {
        edges: allowance.filled(Vec::new(), count)?,
        near: allowance.filled(u64::MAX, count)?,
        shortcuts: Vec::new(),
    };
    // What the allocator adds to each list.
    allowance.take::<[usize; 2]>(count)?;
    for [from, to] in pairs {
        let length = sight.moves.length(corners[from as usize].cell, corners[to as usize].cell);
        contractor.add(from, Edge { to, middle: NONE, length }, allowance)?;
    }
    for corner in 0..count {
        contractor.drop_detours(corner as u32, allowance)?;
    }

    let (mut order, mut remaining) = (Vec::new(), Vec::new());
    allowance.reserve(&mut order, count)?;
    allowance.reserve(&mut remaining, count)?;
    remaining.extend(0..count as u32);
    // The last round in which a neighbour was contracted, or `NONE` once the corner itself is. Sparing the
    // neighbours for the rest of a round keeps the hierarchy shallow.
    let mut touched = allowance.filled(0, count)?;
    let (mut round, mut quarters) = (1, 0);
    while remaining.len() > SMALL_CORE.min(count / 4) && quarters <= MAX_QUARTERS {
        round += 1;
        let before = order.len();
        for &corner in &remaining {
            let last_touched: u32 = touched[corner as usize];
            if last_touched == round - 1 && contractor.degree(corner) <= 2 * MAX_DEGREE {
                contractor.drop_detours(corner, allowance)?;
            }
            let degree = contractor.degree(corner);
            if last_touched < round
                && degree <= MAX_DEGREE
                && contractor.find_shortcuts(corner, degree * quarters / 4, allowance)?
            {
                contractor.edges[corner as usize].iter().for_each(|edge| touched[edge.to as usize] = round);
                contractor.remove(corner, allowance)?;
                touched[corner as usize] = NONE;
                order.push(corner);
                allowance.reach(order.len(), count);
            }
            allowance.work(4)?;
        }
        quarters += usize::from((order.len() - before).saturating_mul(SLOW_ROUND) < remaining.len());
        remaining.retain(|&corner| touched[corner as usize] != NONE);
    }
    let core = remaining.len();
    for &corner in &remaining {
        contractor.drop_detours(corner, allowance)?;
    }
    order.append(&mut remaining);
    order.reverse();
    Graph::new(corners, &contractor.edges, &order, core, sight, allowance)
}

impl Contractor {
    fn degree(&self, corner: u32) -> usize {
        self.edges[corner as usize].len()
    }

    /// Adds an edge at both its ends, unless they have one as short.
    fn add(&mut self, from: u32, edge: Edge, allowance: &mut Allowance) -> Result<(), Stop> {
        for (from, edge) in [(from, edge), (edge.to, Edge { to: from, ..edge })] {
            let edges = &mut self.edges[from as usize];
            allowance.work(4 + edges.len() / 4)?;
            match edges.iter_mut().find(|old| old.to == edge.to) {
                Some(old) if old.length <= edge.length => break,
                Some(old) => *old = edge,
                None => allowance.push(edges, edge)?,
            }
        }
        Ok(())
    }

    /// Removes the edges of `corner` that two others replace.
    fn drop_detours(&mut self, corner: u32, allowance: &mut Allowance) -> Result<(), Stop> {
        let mut edges = std::mem::take(&mut self.edges[corner as usize]);
        edges.iter().for_each(|edge| self.near[edge.to as usize] = edge.length);
        let mut steps = 1;
        edges.retain(|edge| {
            let others = &mut self.edges[edge.to as usize];
            steps += others.len();
            let is_detour =
                others.iter().any(|other| self.near[other.to as usize].saturating_add(other.length) <= edge.length);
            if is_detour {
                others.retain(|other| other.to != corner);
                self.near[edge.to as usize] = u64::MAX;
            }
            !is_detour
        });
        edges.iter().for_each(|edge| self.near[edge.to as usize] = u64::MAX);
        self.edges[corner as usize] = edges;
        allowance.work(steps)
    }

    /// Lists the ways through `middle` that no three other edges replace; false if there are more than `limit`.
    fn find_shortcuts(&mut self, middle: u32, limit: usize, allowance: &mut Allowance) -> Result<bool, Stop> {
        let Self { edges, near, shortcuts } = self;
        let of = |corner: u32| &edges[corner as usize];
        shortcuts.clear();
        let mut rest = &of(middle)[..];
        while let [first, others @ ..] = rest
            && !others.is_empty()
            && shortcuts.len() <= limit
        {
            let around = || of(first.to).iter().filter(|edge| edge.to != middle);
            for edge in around() {
                near[edge.to as usize] = near[edge.to as usize].min(edge.length);
                for next in of(edge.to) {
                    near[next.to as usize] = near[next.to as usize].min(edge.length + next.length);
                }
                allowance.work(of(edge.to).len())?;
            }
            near[middle as usize] = u64::MAX;
            for second in others {
                let length = first.length + second.length;
                let replaces = |last: &Edge| near[last.to as usize].saturating_add(last.length) <= length;
                if near[second.to as usize] > length && !of(second.to).iter().any(replaces) {
                    shortcuts.push((first.to, Edge { to: second.to, middle, length }));
                }
            }
            for edge in around() {
                near[edge.to as usize] = u64::MAX;
                of(edge.to).iter().for_each(|next| near[next.to as usize] = u64::MAX);
            }
            rest = others;
        }
        Ok(shortcuts.len() <= limit)
    }

    /// Swaps `corner` for the shortcuts just found. It keeps its own edges, which now all lead up the hierarchy.
    fn remove(&mut self, corner: u32, allowance: &mut Allowance) -> Result<(), Stop> {
        for at in 0..self.degree(corner) {
            let neighbour = self.edges[corner as usize][at].to;
            self.edges[neighbour as usize].retain(|edge| edge.to != corner);
        }
        while let Some((from, shortcut)) = self.shortcuts.pop() {
            self.add(from, shortcut, allowance)?;
        }
        Ok(())
    }
}
