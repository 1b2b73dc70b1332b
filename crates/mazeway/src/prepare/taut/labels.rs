//! Hub labels of corners, sorted so that those which a route can reach tautly come first.

use super::entry::{CELL_LENGTH, Entry, Hop};
use super::roads::TautRoads;
use crate::memory::{Grow, collected};
use crate::prepare::allowance::{Allowance, Stop, bytes};
use crate::prepare::corner::NONE;
use crate::prepare::entry::HubKey;
use crate::prepare::hubs::label_core;

/// That a corner is its own hub goes unsaid.
pub(super) struct TautLabels {
    /// For each side of each corner, where its entries begin. They go by slope.
    pub first: Vec<u32>,
    pub entries: Vec<Entry>,
    pub hops: Vec<Hop>,
}

impl TautLabels {
    pub fn new(roads: &TautRoads, allowance: &mut Allowance) -> Result<Self, Stop> {
        let drafts = label_core(roads, allowance)?;
        let total = drafts.iter().map(|draft| draft.keys.len()).sum();
        let (mut labels, mut by_hub) = (Self { first: vec![0], entries: vec![], hops: vec![] }, Vec::new());
        allowance.reserve(&mut labels.first, 2 * drafts.len())?;
        allowance.reserve(&mut labels.entries, total)?;
        allowance.reserve(&mut labels.hops, total)?;
        allowance.reserve(&mut by_hub, total)?;
        for (corner, draft) in drafts.into_iter().enumerate() {
            let ways = draft.keys.iter().zip(draft.toward).filter(|&(_, next)| next != NONE);
            let mut ways = collected(ways.map(|(key, next)| {
                let (side, slope) =
                    roads.passing(corner, roads.corners[corner].point.to(roads.corners[next as usize].point));
                (side, next, Entry { hub: key.index() as u32, slope, length: key.length() as f64 / CELL_LENGTH })
            }))?;
            ways.sort_unstable_by_key(|(side, _, entry)| (*side, entry.slope.to_bits(), entry.hub));
            let first = labels.entries.len();
            for &(_, corner, entry) in &ways {
                by_hub.try_push([entry.hub, labels.entries.len() as u32])?;
                labels.entries.try_push(entry)?;
                labels.hops.try_push(Hop { corner, entry: NONE })?;
            }
            by_hub[first..].sort_unstable();
            let level = ways.partition_point(|way| way.0 == 2 * corner);
            labels.first.extend([first + level, first + ways.len()].map(|end| end as u32));
            allowance.work(16 * (1 + ways.len()))?;
        }
        for (hop, entry) in labels.hops.iter_mut().zip(&labels.entries) {
            let [first, end] = [0, 2].map(|sides| labels.first[2 * hop.corner as usize + sides] as usize);
            let found = by_hub[first..end].binary_search_by_key(&entry.hub, |known| known[0]);
            hop.entry = found.map_or(NONE, |at| by_hub[first + at][1]);
            allowance.work(8)?;
        }
        Ok(labels)
    }

    pub fn memory(&self) -> usize {
        bytes(&self.first) + bytes(&self.entries) + bytes(&self.hops)
    }
}
