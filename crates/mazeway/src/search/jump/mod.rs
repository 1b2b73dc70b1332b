//! Shortest eight-way routes on uniform floor: jump point search (Harabor and Grastien) that keeps its jumps.
//!
//! It runs from the goals to the start, so that several goals need one estimate and the route comes out in order.

mod clutter;
mod graph;
mod scan;
mod target;
#[cfg(test)]
mod tests;

use super::Verdict;
use super::label_queue::{LabelQueue, NONE};
use super::view::GridView;
use crate::bucket_queue::BUCKET_WIDTH;
use crate::grid::{Floor, FloorTest};
use crate::memory::{OutOfMemory, copied};
use crate::meter::{Halt, Meter};
use crate::octile::{FINE, legs};
use crate::route_builder::RouteBuilder;
use crate::{Cell, Route};
use clutter::is_cluttered;
use graph::{Jump, JumpGraph, NO_POINT};
use scan::Scanner;
use target::Target;

/// The most goals that are searched from. Each may cost a sweep, so more are better found cell by cell.
const MAX_GOALS: usize = 256;

/// The most jumps that are kept for the next search: about 200 MB with their points.
const MAX_JUMPS: usize = 4 << 20;
/// The most work that one search does before it declines, which bounds what it adds to the graph.
const MAX_WORK: usize = 3 * MAX_JUMPS;

/// The work that a label counts as, besides the jumps from it.
const LABEL_WORK: usize = 2;
/// The work of one diagonal step of a sweep, with the scan to either side of it.
const SWEEP_STEP_WORK: usize = 3;

/// How far a key may grow while a corridor is followed without queueing. More would follow far too many dead ends.
const SLACK: u64 = 16 * FINE.straight;

// A way with a detour then lies in a later bucket, so the disorder within one seldom matters.
const _: () = assert!(BUCKET_WIDTH < FINE.least_detour());

#[inline(always)]
fn length(a: Cell, b: Cell) -> u64 {
    FINE.distance(a, b, true)
}

/// Where a label is: at the end of a jump, which is a point.
#[derive(Clone, Copy, Default)]
struct Landing {
    jump: u32,
    point: u32,
}

pub(super) struct JumpSearch {
    graph: JumpGraph,
    labels: LabelQueue<Landing>,
    clutter: FloorTest,
    max_jumps: usize,
    max_work: usize,
}

impl Default for JumpSearch {
    fn default() -> Self {
        let (graph, labels, clutter) = Default::default();
        Self { graph, labels, clutter, max_jumps: MAX_JUMPS, max_work: MAX_WORK }
    }
}

impl JumpSearch {
    /// Whether this is the fastest kernel on `floor`. It is right on any.
    #[inline]
    pub(super) fn suits(&mut self, floor: &Floor) -> bool {
        !self.clutter.passes(floor, is_cluttered)
    }

    /// The start and the goals, of which there is at least one, lie on floor.
    pub(super) fn search(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        if goals.len() <= MAX_GOALS {
            return self.search_below(u64::MAX, view, start, goals, meter);
        }
        // The closest goals will do, if a route to one is no longer than the straight way to any other.
        let mut goals = copied(goals)?;
        let (closest, &mut next, _) = goals.select_nth_unstable_by_key(MAX_GOALS, |&goal| length(goal, start));
        Ok(match self.search_below(length(next, start) + 1, view, start, closest, meter)? {
            Verdict::Answered(None) => Verdict::Declined,
            verdict => verdict,
        })
    }

    /// Looks for a route that is shorter than `best`.
    fn search_below(
        &mut self,
        mut best: u64,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        self.begin(view, start, goals)?;
        let Self { graph, labels, max_work, .. } = self;
        let transposed = view.floor.transposed()?;
        let (scanner, mut target) = (&Scanner::new(view, &transposed), Target::new(start));
        let (mut last, mut all_work) = (NONE, 0);
        while let Some(mut at) = labels.pop(best) {
            let label = labels.all[at as usize];
            if label.key > graph.keys[label.place.point as usize] {
                continue;
            }
            let (mut key, mut jump, mut work) = (label.key, label.place.jump, 0);
            // Goes round again for as long as there is only one way on.
            while key < best {
                let cell = graph.jumps[jump as usize].end();
                let is_goal = jump < MAX_GOALS as u32;
                if (is_goal || target.is_near_line(cell)) && target.is_in_line(cell, scanner) {
                    work += cell.row.abs_diff(start.row).max(cell.col.abs_diff(start.col));
                    (best, last) = (key, at);
                    break;
                }
                let cost = key - length(cell, start);
                let key_of = |jump: &Jump| cost + length(cell, jump.end()) + length(jump.end(), start);
                let relax = |labels: &mut LabelQueue<Landing>, keys: &mut [u64], index: u32, jump: &Jump| {
                    let (key, known) = (key_of(jump), &mut keys[jump.point as usize]);
                    labels.offer(key, Landing { jump: index, point: jump.point }, at, key < *known);
                    *known = key.min(*known);
                };
                // What follows a goal is of no use to other queries, so it isn't kept.
                if is_goal {
                    work += SWEEP_STEP_WORK
                        * scanner.sweep(cell, None, |end, arrival| {
                            let leader = graph.leader(end, arrival)?;
                            labels.make_room(1)?;
                            relax(labels, &mut graph.keys, leader, &graph.jumps[leader as usize]);
                            Ok(())
                        })?;
                    break;
                }
                let Jump { first, count, .. } = graph.followed(jump, scanner)?;
                let onward = &graph.jumps[first as usize..][..count.into()];
                work += LABEL_WORK + onward.len();
                if let [only] = onward
                    && key_of(only) < label.key + SLACK
                {
                    (key, jump) = (key_of(only), first);
                    at = labels.add(key, Landing { jump, point: NO_POINT }, at)?;
                    continue;
                }
                labels.make_room(onward.len())?;
                onward.iter().zip(first..).for_each(|(jump, index)| relax(labels, &mut graph.keys, index, jump));
                break;
            }
            meter.spend(work + LABEL_WORK)?;
            all_work += work;
            if all_work > *max_work && last == NONE {
                return Ok(Verdict::Declined);
            }
        }
        Ok(Verdict::Answered((last != NONE).then(|| self.route(start, last)).transpose()?))
    }

    fn begin(&mut self, view: GridView, start: Cell, goals: &[Cell]) -> Result<(), OutOfMemory> {
        let Self { graph, labels, max_jumps, .. } = self;
        labels.all.iter().for_each(|label| graph.keys[label.place.point as usize] = u64::MAX);
        graph.adopt(view, *max_jumps)?;
        labels.reset(goals.iter().map(|&goal| length(goal, start)).min().unwrap_or(0))?;
        labels.make_room(goals.len())?;
        for (at, &goal) in goals.iter().enumerate() {
            graph.jumps[at] = Jump::at_goal(goal);
            labels.offer(length(goal, start), Landing { jump: at as u32, point: NO_POINT }, NONE, true);
        }
        Ok(())
    }

    /// The route from `start` to the label `next`, and on through its parents.
    fn route(&self, start: Cell, mut next: u32) -> Result<Route, OutOfMemory> {
        let (mut route, mut cell) = (RouteBuilder::roomy()?, start);
        while let Some(label) = self.labels.all.get(next as usize) {
            let end = self.graph.jumps[label.place.jump as usize].end();
            legs(cell, end).into_iter().try_for_each(|(direction, steps)| route.push(direction, steps))?;
            (cell, next) = (end, label.parent);
        }
        Ok(route.finish(start))
    }
}
