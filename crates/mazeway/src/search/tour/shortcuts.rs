//! Routes on a flat grid whose only rule is a few links: A* from link to link, in which a walk between two is taken
//! for straight until it matters, and only then searched, by the tuned kernels.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::memory::Grow;
use crate::meter::{Halt, Meter};
use crate::search::Searcher;
use crate::search::general::{Estimate, Steps};
use crate::trail::Trail;
use crate::{Cell, Route};

/// With more jumps and goals than this, weighing each from each takes longer than the general search.
const MOST_ENDS: usize = 256;
/// Where so many walks weren't enough, straight lines tell little, as in a maze.
const MOST_WALKS: usize = 64;

impl Searcher {
    /// Adds a cheapest way to one of the `goals`, and says if there is one. `None` if it declines.
    pub(super) fn take_shortcuts(
        &mut self,
        steps: &Steps,
        trail: &mut Trail,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<bool>, Halt> {
        let (jumps, geometry) = (steps.jumps, steps.geometry);
        let has_only_links = steps.view.grid.layout().is_some_and(|layout| layout.has_only_links());
        if !has_only_links || steps.view.options.nearest || jumps.len() + goals.len() > MOST_ENDS {
            return Ok(None);
        }
        // A node is a jump that has been taken, the end or the start. Each keeps the walk by which it was settled.
        let (end, start, floor) = (jumps.len(), jumps.len() + 1, steps.view.floor.bits());
        let (first, mut estimate) = (trail.end(), Estimate::new(steps, goals));
        let at = |node: usize| jumps.get(node).map_or(first, |jump| jump.there);
        let targets = |node: usize| jumps.get(node).map_or(goals, |jump| std::slice::from_ref(&jump.here));
        let usable = (0..end).filter(|&jump| floor.get(jumps[jump].here) && floor.get(jumps[jump].there));
        let onward = |jump| (jump, steps.jump(jump).cost, estimate.from(geometry.spot(at(jump))));
        let onward = Vec::from_iter(usable.map(onward).chain([(end, 0.0, 0.0)]));
        let (mut settled, mut costs) = (vec![None; end + 1], vec![0.0; start + 1]);
        let (mut walks, mut queue, mut newest) = (Vec::<Route>::new(), BinaryHeap::new(), Some(start));
        while settled[end].is_none() {
            for (from, (edge, &(to, fare, rest))) in
                newest.take().into_iter().flat_map(|from| onward.iter().enumerate().map(move |edge| (from, edge)))
            {
                let straight = targets(to).iter().map(|&target| estimate.straight(at(from), target));
                let least = costs[from] + straight.fold(f64::INFINITY, f64::min) + fare + rest;
                queue.try_push(Reverse((least.to_bits(), usize::MAX, from, edge)))?;
            }
            // Of equals, one whose walk is known comes first.
            let Some(Reverse((_, walk, from, edge))) = queue.pop() else { return Ok(Some(false)) };
            let (to, fare, rest) = onward[edge];
            if settled[to].is_some() {
                continue;
            } else if let Some(route) = walks.get(walk) {
                (settled[to], costs[to], newest) = (Some((from, walk)), costs[from] + route.cost() + fare, Some(to));
            } else if walks.len() == MOST_WALKS {
                return Ok(None);
            } else if let Some(route) = self.outcome(steps.view, at(from), targets(to), meter)?.into_route() {
                queue.try_push(Reverse((
                    (costs[from] + route.cost() + fare + rest).to_bits(),
                    walks.len(),
                    from,
                    edge,
                )))?;
                walks.push(route);
            }
        }
        let back =
            std::iter::successors(Some(end), |&node| settled[node].map(|(from, _)| from).filter(|&from| from != start));
        for node in Vec::from_iter(back).into_iter().rev() {
            settled[node].map_or(Ok(()), |(_, walk)| trail.follow(&walks[walk]))?;
            (node < end).then(|| trail.push(steps.jump(node))).transpose()?;
        }
        Ok(Some(true))
    }
}
