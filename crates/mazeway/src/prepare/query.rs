//! Joining two cells through a [`Network`].

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::allowance::Stop;
use super::corner::NONE;
use super::entry::{FAR, HubKey, Key};
use super::network::Network;
use super::side::{Link, Side};
use super::trail::Trail;
use crate::Cell;
use crate::memory::{Grow, OutOfMemory, lengthen};
use crate::octile::COARSE_EXACT_BELOW;

/// The hubs that can be compared in the time that a search of the core takes to try an arc, and to queue a link.
const ARC_WORK: u64 = 2;
const LINK_WORK: u64 = 24;

/// The scratch memory of a query.
#[derive(Default)]
pub(super) struct Query {
    sides: [Side; 2],
    /// By node, and all [`Key::NONE`] between queries: the best way from the start, or the link from the goal.
    marks: Vec<Key>,
    /// By node, for searching a core without labels: [`FAR`] between queries.
    lengths: Vec<u64>,
    queue: BinaryHeap<(Reverse<u64>, u32)>,
    /// Of all queries so far, counted in hubs compared.
    pub work: u64,
}

/// The length of a route, and for each side the link and the entry that lead to where they meet.
struct Meeting {
    length: u64,
    sources: [(u32, u32); 2],
}

impl Meeting {
    const NEVER: Self = Self { length: FAR, sources: [(NONE, NONE); 2] };
}

impl Query {
    /// The length of a cheapest route between two cells of floor. Leaves the way from each in `trails`, if given.
    /// [`Stop::TooBig`] means that the route may be too long to be judged exactly.
    #[inline(always)]
    pub fn connect(
        &mut self,
        network: &Network,
        [start, goal]: [Cell; 2],
        trails: Option<&mut [Trail; 2]>,
    ) -> Result<Option<u64>, Stop> {
        let (sight, moves) = (&network.sight, network.sight.moves);
        let exact = |length| if length < COARSE_EXACT_BELOW { Ok(Some(length)) } else { Err(Stop::TooBig) };
        if sight.sees(start, goal) {
            if let Some([trail, _]) = trails {
                trail.push_both(moves.legs(start, goal))?;
            }
            return exact(moves.length(start, goal));
        }
        lengthen(&mut self.marks, network.labels.of.len(), Key::NONE)?;
        let top = network.labels.labelled.max(network.graph.core);
        self.sides[0].link(network, start, if network.is_bare() { usize::MAX } else { top })?;
        self.sides[1].link(network, goal, top)?;
        let mut meeting = if network.is_bare() { self.search_core(network, goal)? } else { self.meet_at_hub(network)? };

        // A route with one bend may not show it from the goal's side, where it can look like going straight on.
        let [from_start, from_goal] = &mut self.sides;
        for (at, link) in from_start.links[..from_start.ports].iter().enumerate() {
            let bend = network.labels.of[link.node as usize].cell();
            if sight.sees(goal, bend) && link.length + moves.length(goal, bend) < meeting.length {
                let back = Link::new(link.node, moves.length(goal, bend), [NONE; 2], 0..0);
                let sources = [(at as u32, NONE), (from_goal.links.len() as u32, NONE)];
                meeting = Meeting { length: link.length + back.length, sources };
                from_goal.links.try_push(back)?;
            }
        }
        if meeting.length == FAR {
            return Ok(None);
        }
        if let Some([forth, back]) = trails {
            let mut up = from_start.follow(network, start, meeting.sources[0], forth)?;
            let mut down = from_goal.follow(network, goal, meeting.sources[1], back)?;
            // Taking turns lets the two sides wait for memory at once.
            while up.is_some() || down.is_some() {
                if let Some(cursor) = up {
                    up = cursor.advance(network, forth)?;
                }
                if let Some(cursor) = down {
                    down = cursor.advance(network, back)?;
                }
            }
        }
        exact(meeting.length)
    }

    /// The cheapest way through a hub that both sides have.
    #[inline(always)]
    fn meet_at_hub(&mut self, network: &Network) -> Result<Meeting, Stop> {
        let ([from_start, from_goal], marks) = (&mut self.sides, &mut self.marks[..]);
        let (forth, back) = (from_start.gather(network)?, from_goal.gather(network)?);
        self.work += (forth.len() + back.len()) as u64;
        for (at, key) in forth.iter().enumerate() {
            marks[key.index()] = marks[key.index()].min(key.with_index(at));
        }
        // The shortest sum, with its place in `back`.
        let mut best = Key::NONE;
        for (at, key) in back.iter().enumerate() {
            best = best.min(Key(marks[key.index()].with_index(at).0.saturating_add(key.with_index(0).0)));
        }
        let is_met = best.length() < Key::NONE.length();
        let met = is_met.then(|| marks[back[best.index()].index()].index());
        forth.iter().for_each(|key| marks[key.index()] = Key::NONE);
        Ok(match met {
            Some(at) => {
                Meeting { length: best.length(), sources: [from_start.source(at), from_goal.source(best.index())] }
            }
            None => Meeting::NEVER,
        })
    }

    /// A* from the start's ports, up to the core and across it, to the nodes that the goal has climbed to.
    fn search_core(&mut self, network: &Network, goal: Cell) -> Result<Meeting, OutOfMemory> {
        let Self { sides: [from_start, from_goal], marks, lengths, queue, work } = self;
        let (links, graph) = (&mut from_start.links, &network.graph);
        lengthen(lengths, marks.len(), FAR)?;
        for (at, link) in from_goal.links.iter().enumerate() {
            let mark = &mut marks[link.node as usize];
            if from_goal.links.get(mark.0 as usize).is_none_or(|rival| link.length < rival.length) {
                *mark = Key(at as u64);
            }
        }
        let estimate =
            |link: &Link| link.length + network.sight.moves.length(network.labels.of[link.node as usize].cell(), goal);
        queue.clear();
        queue.make_room(links.len())?;
        queue.extend(links.iter().zip(0..).map(|(link, at)| (Reverse(estimate(link)), at)));
        let mut meeting = Meeting::NEVER;
        while let Some((Reverse(bound), at)) = queue.pop()
            && bound < meeting.length
        {
            let Link { node, length, .. } = links[at as usize];
            if length > lengths[node as usize] {
                continue;
            }
            let mark = marks[node as usize].0;
            if let Some(back) = from_goal.links.get(mark as usize)
                && length + back.length < meeting.length
            {
                meeting = Meeting { length: length + back.length, sources: [(at, NONE), (mark as u32, NONE)] };
            }
            *work += ARC_WORK * graph.arcs_of(node).len() as u64;
            for arc in graph.arcs_of(node) {
                let (node, length) = (graph.arcs[arc].to, length + graph.arcs[arc].length);
                if length < lengths[node as usize] {
                    lengths[node as usize] = length;
                    let link = Link::new(node, length, [at, arc as u32], 0..0);
                    queue.try_push((Reverse(estimate(&link)), links.len() as u32))?;
                    links.try_push(link)?;
                }
            }
        }
        *work += LINK_WORK * links.len() as u64;
        links.iter().for_each(|link| lengths[link.node as usize] = FAR);
        from_goal.links.iter().for_each(|link| marks[link.node as usize] = Key::NONE);
        Ok(meeting)
    }
}
