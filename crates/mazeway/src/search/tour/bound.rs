//! The least that it costs to call at some marks and go on to the end: Held and Karp's bound.
//!
//! A way through the marks is a tree that spans them. A toll for each edge at a mark changes every such way by the same
//! amount, but can make the least tree more like one.

use super::network::{Network, START};

/// More rounds of changing the tolls gain little.
const ROUNDS: usize = 100;
/// The first change, as a share of a mean edge, and what is left of it after each round.
const FIRST_CHANGE: f64 = 0.5;
const COOLING: f64 = 0.95;

pub(super) struct Bound<'a> {
    network: &'a Network<'a>,
    tolls: Vec<f64>,
}

impl<'a> Bound<'a> {
    /// With the tolls that suit a way from the start by these `marks`.
    pub fn new(network: &'a Network<'a>, marks: &[usize]) -> Self {
        let mut bound = Self { network, tolls: vec![0.0; network.marks.end()] };
        let (mut best, mut change) = ((f64::NEG_INFINITY, bound.tolls.clone()), None);
        for _ in 0..if marks.len() > 2 { ROUNDS } else { 0 } {
            let mut edges = vec![0.0; bound.tolls.len()];
            let (first, entry) = bound.least_edge(marks, |mark| network.least(START, mark));
            let cost = entry + bound.tree(marks, |mark| edges[mark] += 1.0);
            edges[first] += 1.0;
            if !cost.is_finite() {
                break;
            } else if cost > best.0 {
                best = (cost, bound.tolls.clone());
            }
            let change = change.get_or_insert(FIRST_CHANGE * cost / marks.len() as f64);
            marks.iter().for_each(|&mark| bound.tolls[mark] += *change * (edges[mark] - 2.0));
            *change *= COOLING;
        }
        Self { network, tolls: best.1 }
    }

    /// The part of the bound that is the same wherever the way through the `marks` begins.
    pub fn within(&self, marks: &[usize]) -> f64 {
        if marks.is_empty() { 0.0 } else { self.tree(marks, |_| {}) }
    }

    /// The other part, for a way that begins at `from`.
    pub fn onto(&self, marks: &[usize], from: usize) -> f64 {
        match marks {
            [] => self.network.least(from, self.network.marks.end()),
            _ if marks.contains(&from) => self.tolls[from],
            _ => self.least_edge(marks, |mark| self.network.least(from, mark)).1,
        }
    }

    fn least_edge(&self, marks: &[usize], cost: impl Fn(usize) -> f64) -> (usize, f64) {
        let edges = marks.iter().map(|&mark| (mark, cost(mark) + self.tolls[mark]));
        edges.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or((START, 0.0))
    }

    /// Prim's tree and an edge to the end, less the tolls of a way. `touch` gets each end of each edge.
    fn tree(&self, marks: &[usize], mut touch: impl FnMut(usize)) -> f64 {
        let Self { network, tolls } = self;
        let (last, exit) = self.least_edge(marks, |mark| network.least(mark, network.marks.end()));
        touch(last);
        let (mut total, mut added) = (exit - 2.0 * marks.iter().map(|&mark| tolls[mark]).sum::<f64>(), marks[0]);
        let mut outside: Vec<_> = marks[1..].iter().map(|&mark| (f64::INFINITY, mark, added)).collect();
        while !outside.is_empty() {
            let mut nearest = 0;
            for at in 0..outside.len() {
                let mark = outside[at].1;
                let cost = network.least(added, mark).min(network.least(mark, added)) + tolls[added] + tolls[mark];
                if cost < outside[at].0 {
                    outside[at] = (cost, mark, added);
                }
                nearest = if outside[at].0 < outside[nearest].0 { at } else { nearest };
            }
            let (cost, mark, parent) = outside.swap_remove(nearest);
            [mark, parent].into_iter().for_each(&mut touch);
            (total, added) = (total + cost, mark);
        }
        total
    }
}
