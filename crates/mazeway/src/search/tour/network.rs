//! The few cells that matter to a tour, and what it costs to get from each to the others.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use super::Trip;
use crate::memory::{Grow, filled};
use crate::meter::{Halt, Meter};
use crate::rules::Keys;
use crate::search::general::{GeneralSearch, Steps, Then};
use crate::{Cell, Grid};

/// The start is the first mark.
pub(super) const START: usize = 0;

/// A cell with a stop, a key or a door on it.
#[derive(Clone, Copy, Default)]
pub(super) struct Mark {
    pub cell: Cell,
    pub is_visit: bool,
    pub keys: Keys,
    pub doors: Keys,
}

/// What has been done on a tour.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Progress {
    /// A bit for each mark that is yet to be visited.
    pending: Vec<u64>,
    pub keys: Keys,
    /// How many of the stops in a given order have been passed.
    pub passed: usize,
}

impl Progress {
    pub fn is_pending(&self, mark: usize) -> bool {
        self.pending[mark / 64] >> (mark % 64) & 1 != 0
    }
}

pub(super) struct Marks {
    pub all: Vec<Mark>,
    pub via: Vec<usize>,
    pub numbers: BTreeMap<Cell, usize>,
}

impl Marks {
    pub fn new(grid: &Grid, trip: Trip) -> Self {
        let (mut all, mut numbers) = (Vec::<Mark>::new(), BTreeMap::new());
        let mut edit = |cell: Cell, change: &dyn Fn(&mut Mark)| {
            let number = *numbers.entry(cell).or_insert(all.len());
            all.resize(all.len().max(number + 1), Mark { cell, ..Mark::default() });
            change(&mut all[number]);
            number
        };
        edit(trip.start, &|_| {});
        let via = trip.via.iter().map(|&cell| edit(cell, &|_| {})).collect();
        trip.visit.iter().for_each(|&cell| _ = edit(cell, &|mark| mark.is_visit = true));
        if let Some(layout) = grid.layout() {
            let of_use = layout.doors.values().fold(0, |all, door| all | door);
            for (&cell, &keys) in layout.keys.iter().filter(|(_, keys)| *keys & of_use != 0) {
                edit(cell, &|mark| mark.keys = keys & of_use);
            }
            layout.doors.iter().for_each(|(&cell, &doors)| _ = edit(cell, &|mark| mark.doors = doors));
        }
        Self { all, via, numbers }
    }

    /// The number that stands for the end of the tour, at whichever goal.
    pub fn end(&self) -> usize {
        self.all.len()
    }

    /// Before arriving at the start.
    pub fn nothing_done(&self) -> Progress {
        let bits = |marks: &[Mark]| marks.iter().rev().fold(0, |bits, mark| bits << 1 | u64::from(mark.is_visit));
        Progress { pending: self.all.chunks(64).map(bits).collect(), keys: 0, passed: 0 }
    }

    pub fn is_done(&self, progress: &Progress) -> bool {
        progress.passed == self.via.len() && progress.pending.iter().all(|&bits| bits == 0)
    }

    pub fn is_due_stop(&self, progress: &Progress, mark: usize) -> bool {
        progress.is_pending(mark) || self.via.get(progress.passed) == Some(&mark)
    }

    /// Whether arriving at `mark` would be progress.
    pub fn is_wanted(&self, progress: &Progress, mark: usize) -> bool {
        mark < self.end() && (self.is_due_stop(progress, mark) || self.all[mark].keys & !progress.keys != 0)
    }

    pub fn arrive(&self, progress: &mut Progress, mark: usize) {
        progress.pending[mark / 64] &= !(1 << (mark % 64));
        progress.keys |= self.all[mark].keys;
        progress.passed += self.via[progress.passed..].iter().take_while(|&&stop| stop == mark).count();
    }
}

pub(super) struct Network<'a> {
    pub marks: &'a Marks,
    /// Where there are doors, the ways from each mark that pass no other.
    edges: Vec<Vec<(usize, f64)>>,
    /// From each mark to each other and to the end, with all doors open.
    open: Vec<Vec<f64>>,
}

impl<'a> Network<'a> {
    /// `steps` holds every key.
    pub fn new(
        marks: &'a Marks,
        goals: &[Cell],
        search: &mut GeneralSearch,
        steps: &Steps,
        meter: &mut Meter,
    ) -> Result<Self, Halt> {
        let (floor, end) = (steps.view.floor.bits(), marks.end());
        let has_doors = marks.all.iter().any(|mark| mark.doors != 0);
        let (mut is_mark, mut is_goal) = (floor.blank()?, floor.blank()?);
        marks.all.iter().for_each(|mark| is_mark.set(mark.cell, true));
        goals.iter().for_each(|&goal| is_goal.set(goal, true));
        let mut network = Self { marks, edges: Vec::new(), open: Vec::new() };
        for from in marks.all.iter().map(|mark| mark.cell) {
            let (mut costs, mut missing) = (filled(f64::INFINITY, end + 1)?, end + usize::from(!goals.is_empty()));
            costs[end] = if goals.is_empty() { 0.0 } else { f64::INFINITY };
            search.settle(steps, &[from][..usize::from(floor.get(from))], &[], meter, |cell, cost, _| {
                let mark = is_mark.get(cell).then(|| marks.numbers[&cell]);
                let is_barrier = has_doors && mark.is_some() && cell != from;
                // A goal on a door is reached only by way of that door.
                let is_end = is_goal.get(cell) && !is_barrier && cost < costs[end];
                for reached in mark.into_iter().chain(is_end.then_some(end)) {
                    (costs[reached], missing) = (cost, missing - 1);
                }
                Ok(if missing == 0 {
                    Then::Stop
                } else if is_barrier {
                    Then::Skip
                } else {
                    Then::Expand
                })
            })?;
            match has_doors {
                true => network.edges.try_push((0..).zip(costs).filter(|edge| edge.1.is_finite()).collect())?,
                false => network.open.try_push(costs)?,
            }
        }
        for from in 0..network.edges.len() {
            let costs = network.reach(from, Keys::MAX, |_| false, meter)?;
            network.open.try_push(costs)?;
        }
        Ok(network)
    }

    /// The least that it costs from one mark to another, or to the end, whichever keys are held.
    #[inline]
    pub fn least(&self, from: usize, to: usize) -> f64 {
        self.open[from][to]
    }

    /// What it costs from one mark to another, or to the end, with these `keys`.
    pub fn between(&self, from: usize, to: usize, keys: Keys, meter: &mut Meter) -> Result<f64, Halt> {
        meter.spend(1)?;
        Ok(if self.edges.is_empty() { self.least(from, to) } else { self.reach(from, keys, |_| false, meter)?[to] })
    }

    /// Whether every cost is a whole number, so that a bound may be rounded up.
    pub fn is_whole(&self) -> bool {
        let edges = self.edges.iter().flatten().map(|edge| &edge.1);
        self.open.iter().flatten().chain(edges).all(|cost| cost.is_infinite() || cost.fract() == 0.0)
    }

    /// What it costs with these `keys` from one mark to each other and to the end. A way need not go on past a mark that
    /// `is_last`.
    pub fn reach(
        &self,
        from: usize,
        keys: Keys,
        is_last: impl Fn(usize) -> bool,
        meter: &mut Meter,
    ) -> Result<Vec<f64>, Halt> {
        meter.spend(self.marks.end())?;
        if self.edges.is_empty() {
            return Ok(self.open[from].clone());
        }
        let (mut costs, mut queue) = (filled(f64::INFINITY, self.marks.end() + 1)?, BinaryHeap::new());
        costs[from] = 0.0;
        queue.push(Reverse((0, from)));
        while let Some(Reverse((bits, mark))) = queue.pop() {
            if bits != costs[mark].to_bits() || mark == self.marks.end() || mark != from && is_last(mark) {
                continue;
            }
            meter.spend(self.edges[mark].len())?;
            for &(to, cost) in &self.edges[mark] {
                let cost = f64::from_bits(bits) + cost;
                if cost < costs[to] && self.marks.all.get(to).is_none_or(|to| to.doors & !keys == 0) {
                    costs[to] = cost;
                    queue.try_push(Reverse((cost.to_bits(), to)))?;
                }
            }
        }
        Ok(costs)
    }

    /// Whether the keys that can be got, but for the `lost` ones, open a way to every stop and to the end. Where steps
    /// go one way only, there may still be no one route by them all.
    pub fn may_finish_without(&self, lost: Keys, meter: &mut Meter) -> Result<bool, Halt> {
        let (marks, mut keys) = (self.marks, 0);
        loop {
            let costs = self.reach(START, keys, |_| false, meter)?;
            let reached = marks.all.iter().zip(&costs).filter(|(_, cost)| cost.is_finite());
            let more = reached.fold(keys, |keys, (mark, _)| keys | mark.keys & !lost);
            if std::mem::replace(&mut keys, more) == more {
                let visits = (0..marks.end()).filter(|&mark| marks.all[mark].is_visit);
                return Ok(visits
                    .chain(marks.via.iter().copied())
                    .chain([marks.end()])
                    .all(|it| costs[it].is_finite()));
            }
        }
    }
}
