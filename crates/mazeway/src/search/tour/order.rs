//! The order in which to call at stops and keys: a search over where one is and what has been done.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, HashMap};
use std::iter::successors;

use super::bound::Bound;
use super::network::{Network, Progress, START};
use super::polish::polish;
use crate::bits::ones;
use crate::memory::{Grow, OutOfMemory};
use crate::meter::{Halt, Meter};
use crate::rules::Keys;

/// With so many stops in any order and kinds of key, the search goes on until it has a proof.
const ALWAYS_PROVEN: usize = 20;
/// With more marks to call at than this, a proof isn't tried.
const NEVER_PROVEN: usize = 64;
/// In between, it is given up after so many moves, which take about half a second and 100 MB.
const MOST_MOVES: usize = 2_000_000;
/// A bound may be too high by this share through rounding.
const ROUNDING: f64 = 1e-9;

pub(super) struct Plan {
    /// The marks after the start.
    pub order: Vec<usize>,
    pub is_proven: bool,
}

enum Found {
    Order(Vec<usize>),
    Nothing,
    GaveUp,
}

/// `None` if there is no route. It is [`Halt::Budget`] if one-way steps make even that too hard to tell.
pub(super) fn plan(network: &Network, meter: &mut Meter) -> Result<Option<Plan>, Halt> {
    if !network.may_finish_without(0, meter)? {
        return Ok(None);
    }
    let marks = network.marks;
    let all_keys = marks.all.iter().fold(0, |keys, mark| keys | mark.keys);
    let mut planner = Planner { network, needed: vec![0; marks.end()] };
    for key in ones(all_keys.into()).map(|letter| 1 << letter) {
        if let [only] = Vec::from_iter((0..marks.end()).filter(|&mark| marks.all[mark].keys & key != 0))[..]
            && !network.may_finish_without(key, meter)?
        {
            planner.needed[only] |= key;
        }
    }
    let required = planner.required(&marks.nothing_done());
    let are_joined = |a, b| network.least(a, b).min(network.least(b, a)).is_finite();
    if !required.iter().all(|&a| required.iter().all(|&b| are_joined(a, b))) {
        return Ok(None);
    }
    let choices = marks.all.iter().filter(|mark| mark.is_visit).count() + all_keys.count_ones() as usize;
    let found = match choices {
        ..=ALWAYS_PROVEN => planner.search(Some(&Bound::new(network, &required)), usize::MAX, meter)?,
        _ if required.len() <= NEVER_PROVEN => {
            planner.search(Some(&Bound::new(network, &required)), MOST_MOVES, meter)?
        }
        _ => Found::GaveUp,
    };
    match found {
        Found::Order(order) => Ok(Some(Plan { order, is_proven: true })),
        Found::Nothing => Ok(None),
        Found::GaveUp => match planner.search(None, MOST_MOVES, meter)? {
            Found::Order(order) => Ok(Some(Plan { order: polish(network, order, meter)?, is_proven: false })),
            Found::Nothing => Ok(None),
            Found::GaveUp => Err(Halt::Budget),
        },
    }
}

struct Planner<'a> {
    network: &'a Network<'a>,
    /// For each mark, the keys that only it has and that no route can do without.
    needed: Vec<Keys>,
}

/// Going to a mark from a state that has been searched.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Move {
    /// The least comes first.
    rank: [u64; 2],
    mark: u32,
    parent: u32,
    /// The bits of the cost from the start.
    cost: u64,
}

struct State {
    mark: usize,
    parent: Option<usize>,
    depth: u64,
    /// Its place among all that have been met.
    progress: usize,
}

impl Planner<'_> {
    /// The marks that every route has yet to call at.
    fn required(&self, progress: &Progress) -> Vec<usize> {
        let marks = self.network.marks;
        let mut is_later = vec![false; marks.end()];
        marks.via[progress.passed..].iter().for_each(|&stop| is_later[stop] = true);
        let has_needed_key = |mark: usize| self.needed[mark] & !progress.keys != 0;
        (0..marks.end()).filter(|&mark| is_later[mark] || progress.is_pending(mark) || has_needed_key(mark)).collect()
    }

    /// With a `bound` it is A*. Without one it goes to the nearest mark first, and back only where it is stuck.
    fn search(&self, bound: Option<&Bound>, most_moves: usize, meter: &mut Meter) -> Result<Found, Halt> {
        let (network, marks, is_whole) = (self.network, self.network.marks, self.network.is_whole());
        let (mut queue, mut states, mut moves) = (BinaryHeap::new(), Vec::<State>::new(), 0);
        // Each progress has its number, and its part of the bound.
        let (mut numbers, mut progresses) = (HashMap::new(), Vec::<(Progress, f64)>::new());
        let mut cheapest = HashMap::new();
        queue.push(Reverse(Move { rank: [0; 2], mark: START as u32, parent: u32::MAX, cost: 0 }));
        while let Some(Reverse(Move { mark, parent, cost, .. })) = queue.pop() {
            let (mark, cost) = (mark as usize, f64::from_bits(cost));
            let parent = Some(parent as usize).filter(|&parent| parent < states.len());
            if mark == marks.end() {
                let back = successors(parent, |&state| states[state].parent).map(|state| states[state].mark);
                return Ok(Found::Order(Vec::from_iter(back).into_iter().rev().skip(1).collect()));
            } else if moves > most_moves {
                return Ok(Found::GaveUp);
            }
            let mut done = parent.map_or_else(|| marks.nothing_done(), |it| progresses[states[it].progress].0.clone());
            marks.arrive(&mut done, mark);
            let refused = |_| OutOfMemory::of::<State>(2 * states.len());
            numbers.try_reserve(1).and_then(|()| cheapest.try_reserve(1)).map_err(refused)?;
            let progress = match numbers.entry(done) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(new) => {
                    let within = bound.map_or(0.0, |bound| bound.within(&self.required(new.key())));
                    progresses.try_push((new.key().clone(), within))?;
                    *new.insert(progresses.len() - 1)
                }
            };
            let known = cheapest.entry((progress as u32, mark as u32)).or_insert(f64::INFINITY);
            if *known <= cost || bound.is_none() && known.is_finite() {
                continue;
            }
            *known = cost;
            let (done, within) = &progresses[progress];
            let required = self.required(done);
            if required.iter().chain([&marks.end()]).any(|&later| network.least(mark, later).is_infinite()) {
                continue;
            }
            let depth = parent.map_or(0, |parent| states[parent].depth + 1);
            states.try_push(State { mark, parent, depth, progress })?;
            let is_next = |to| marks.is_wanted(done, to) || to == marks.end() && marks.is_done(done);
            // Passing a mark that is wanted is never better than calling there.
            let steps = network.reach(mark, done.keys, |passed| marks.is_wanted(done, passed), meter)?;
            for (to, step) in (0..).zip(steps).filter(|&(to, step)| step.is_finite() && is_next(to)) {
                let rank = match bound {
                    Some(bound) => {
                        let rest = if to == marks.end() { 0.0 } else { within + bound.onto(&required, to) };
                        let total = cost + step + rest.max(0.0);
                        [if is_whole { (total * (1.0 - ROUNDING)).ceil() } else { total }.to_bits(), !depth]
                    }
                    None => {
                        let is_optional = to < marks.end() && required.binary_search(&to).is_err();
                        [!depth << 1 | u64::from(is_optional), step.to_bits()]
                    }
                };
                let (parent, cost) = (states.len() as u32 - 1, (cost + step).to_bits());
                queue.try_push(Reverse(Move { rank, mark: to as u32, parent, cost }))?;
                moves += 1;
            }
        }
        Ok(Found::Nothing)
    }
}
