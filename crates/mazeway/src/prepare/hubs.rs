//! Labelling the core: a pruned search from each node in turn (Akiba, Iwata and Yoshida 2013).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rand::{SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64Mcg;

use super::allowance::{Allowance, Stop};
use super::corner::NONE;
use super::entry::{FAR, HubKey};
use super::sample::{Sample, Visit};
use crate::memory::{Grow, collected, filled};

/// The hubs that the first sample chooses. Each later one chooses as many more as there are.
const FIRST_HUBS: usize = 8;
/// The bytes of the scratch lists, for each node of the core.
const SCRATCH_BYTES: usize = 64;
/// Progress is counted in this many parts of a doubling.
const PARTS: f64 = 1024.0;

/// A graph to label.
pub(super) trait Roads {
    type Key: HubKey;
    /// How often each node is sampled, on average, before the hubs are doubled.
    const SAMPLE_SIZE: usize;
    /// What an entry of the final labels takes.
    const ENTRY_BYTES: usize;

    fn nodes(&self) -> usize;

    /// The nodes that a cheapest route may go on to, if it came from the one `before`, with the lengths to them.
    fn onward(&self, node: usize, before: Option<usize>) -> impl ExactSizeIterator<Item = (u32, u64)>;
}

/// A core node's hubs, most important first, and the neighbour that leads toward each.
#[derive(Clone)]
pub(super) struct Draft<K> {
    pub keys: Vec<K>,
    pub toward: Vec<u32>,
}

struct Labeller<'a, R: Roads> {
    graph: &'a R,
    drafts: Vec<Draft<R::Key>>,
    is_hub: Vec<bool>,
    /// Scratch: the lengths from the root to its hubs, and to the nodes reached.
    to_hub: Vec<u64>,
    lengths: Vec<u64>,
    parents: Vec<u32>,
    reached: Vec<u32>,
    queue: BinaryHeap<Reverse<R::Key>>,
    tree: Vec<Visit>,
}

/// Labels in which any two nodes of the core share a hub on a cheapest route between them. Each has itself last.
pub(super) fn label_core<R: Roads>(graph: &R, allowance: &mut Allowance) -> Result<Vec<Draft<R::Key>>, Stop> {
    let core = graph.nodes();
    allowance.take::<[u8; SCRATCH_BYTES]>(core)?;
    let mut labeller = Labeller {
        graph,
        drafts: allowance.filled(Draft { keys: Vec::new(), toward: Vec::new() }, core)?,
        is_hub: filled(false, core)?,
        to_hub: filled(FAR, core)?,
        lengths: filled(FAR, core)?,
        parents: filled(NONE, core)?,
        reached: Vec::new(),
        queue: BinaryHeap::new(),
        tree: Vec::new(),
    };
    let (mut waiting, mut rng): (Vec<u32>, _) = (collected(0..core as u32)?, Pcg64Mcg::seed_from_u64(0));
    let mut sample = Sample::new(core, allowance)?;
    // Each doubling of the hubs takes about as long as the one before.
    let doublings = |hubs: usize| ((hubs as f64 / FIRST_HUBS as f64 + 1.0).log2() * PARTS) as usize;
    while !waiting.is_empty() {
        waiting.shuffle(&mut rng);
        sample.clear();
        for &root in &waiting {
            labeller.search(root, allowance)?;
            sample.add(&labeller.tree, allowance)?;
            if sample.len() >= R::SAMPLE_SIZE * core {
                break;
            }
        }
        let done = core - waiting.len();
        for (at, hub) in sample.busiest(&waiting, FIRST_HUBS + done, allowance)?.into_iter().enumerate() {
            labeller.add_hub(hub, allowance)?;
            allowance.reach(doublings(done + at), doublings(core));
        }
        waiting.retain(|&node| !labeller.is_hub[node as usize]);
    }
    allowance.give_back::<u8>(labeller.drafts.iter().map(|draft| R::ENTRY_BYTES * draft.keys.len()).sum());
    Ok(labeller.drafts)
}

impl<R: Roads> Labeller<'_, R> {
    fn add_hub(&mut self, hub: u32, allowance: &mut Allowance) -> Result<(), Stop> {
        self.search(hub, allowance)?;
        // The final labels will need this room too, and it is better to learn now that there is none.
        allowance.take::<u8>(R::ENTRY_BYTES * self.tree.len())?;
        for visit in &self.tree {
            let draft = &mut self.drafts[visit.node as usize];
            allowance.push(&mut draft.keys, R::Key::new(self.lengths[visit.node as usize], hub))?;
            allowance
                .push(&mut draft.toward, self.tree.get(visit.parent as usize).map_or(NONE, |parent| parent.node))?;
        }
        self.is_hub[hub as usize] = true;
        Ok(())
    }

    /// Grows the tree of cheapest routes from `root`, as far as the hubs so far don't cover them.
    fn search(&mut self, root: u32, allowance: &mut Allowance) -> Result<(), Stop> {
        let Self { graph, drafts, is_hub, to_hub, lengths, parents, reached, queue, tree } = self;
        reached.drain(..).for_each(|node| lengths[node as usize] = FAR);
        tree.clear();
        drafts[root as usize].keys.iter().for_each(|key| to_hub[key.index()] = key.length());
        (lengths[root as usize], parents[root as usize]) = (0, NONE);
        reached.try_push(root)?;
        queue.try_push(Reverse(R::Key::new(0, root)))?;
        while let Some(Reverse(key)) = queue.pop() {
            let (node, length) = (key.index(), key.length());
            if length > lengths[node] {
                continue;
            }
            let keys = &drafts[node].keys;
            allowance.work(16 + keys.len() / 4)?;
            if R::Key::cover(keys, to_hub, length) {
                continue;
            }
            let arcs = graph.onward(node, tree.get(parents[node] as usize).map(|before| before.node as usize));
            allowance.work(arcs.len())?;
            for (next, step) in arcs {
                let (to, length) = (next as usize, R::Key::check(length + step)?);
                if length < lengths[to] && !is_hub[to] {
                    if lengths[to] == FAR {
                        reached.try_push(next)?;
                    }
                    (lengths[to], parents[to]) = (length, tree.len() as u32);
                    queue.try_push(Reverse(R::Key::new(length, next)))?;
                }
            }
            tree.try_push(Visit { node: node as u32, parent: parents[node] })?;
        }
        drafts[root as usize].keys.iter().for_each(|key| to_hub[key.index()] = FAR);
        Ok(())
    }
}
