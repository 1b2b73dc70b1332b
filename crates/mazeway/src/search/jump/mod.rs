//! Cheapest eight-way routes: jump point search (Harabor and Grastien) that keeps its jumps, through edits too.
//!
//! It runs from the goals to the start, so that several goals need one estimate and the route comes out in order.

mod arms;
mod clutter;
mod graph;
mod lane;
mod scan;
mod target;
#[cfg(test)]
mod tests;
mod ties;
mod weights;

use super::Verdict;
use super::label_queue::{LabelQueue, NONE};
use super::view::GridView;
use crate::bucket_queue::BUCKET_WIDTH;
use crate::grid::{FloorTest, SeamCensus};
use crate::memory::{OutOfMemory, collected};
use crate::meter::{Halt, Meter};
use crate::octile::{FINE, legs};
use crate::route_builder::RouteBuilder;
use crate::{Cell, Route};
use clutter::Cluttered;
use graph::{ALL_JUMPS, Jump, JumpGraph, Landing};
use scan::{MOST_FOUND, Scanner};
use target::Target;
pub(super) use ties::Ties;
use weights::Weights;

/// Each goal may cost a sweep, so if there are more than one to this many cells, they are better found cell by cell.
const CELLS_A_GOAL: usize = 64;
/// On any grid, this many are searched from.
const FEW_GOALS: usize = 256;
/// With more of the floor on seams than this, jumps are too short to pay.
const MAX_SEAM_SHARE: f64 = 0.05;

/// The most jumps that are kept for the next search: about 150 MB with their points.
const MAX_JUMPS: usize = 2 << 20;
/// The most work that one search does before it declines, which bounds what it adds to the graph.
const MAX_WORK: usize = ALL_JUMPS - MAX_JUMPS - 2 * MOST_FOUND;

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

fn most_goals(view: GridView) -> usize {
    FEW_GOALS.max(view.grid.rows() * view.grid.cols() / CELLS_A_GOAL)
}

pub(super) struct JumpSearch {
    graph: JumpGraph,
    labels: LabelQueue<Landing>,
    clutter: FloorTest<Cluttered>,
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
    /// Whether this is the fastest kernel for `view`. It is right on any.
    #[inline]
    pub(super) fn suits(&mut self, view: GridView, seams: &mut SeamCensus) -> Result<bool, OutOfMemory> {
        Ok(view.grid.terrain().is_none_or(|costs| seams.share(costs, view.grid.cols()) <= MAX_SEAM_SHARE)
            && !self.clutter.passes(view.floor)?)
    }

    /// The start and the goals, of which there is at least one, lie on floor.
    pub(super) fn search(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        if goals.len() <= most_goals(view) {
            return self.search_below(u64::MAX, view, start, goals, meter);
        }
        // The closest goals will do, if a route to one is no longer than the straight way to any other.
        let mut lengths = collected(goals.iter().map(|&goal| length(goal, start)))?;
        lengths.sort_unstable();
        let closest = collected(goals.iter().copied().filter(|&goal| length(goal, start) <= lengths[FEW_GOALS]))?;
        Ok(match self.search_below(lengths[FEW_GOALS] + 1, view, start, &closest, meter)? {
            Verdict::Answered(None) => Verdict::Declined,
            verdict => verdict,
        })
    }

    /// The same on uniform floor, from a `start` that is a wall to all other routes. No cheapest route passes its own
    /// start, so that wall can stay, and with it all that is known about the floor.
    pub(super) fn search_from_wall(
        &mut self,
        view: GridView,
        start: Cell,
        goal: Cell,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        let back = match self.search(view, goal, &[start], meter)? {
            Verdict::Answered(Some(back)) => back,
            other => return Ok(other),
        };
        let mut route = RouteBuilder::roomy()?;
        back.runs().iter().rev().try_for_each(|run| route.push(run.direction().opposite(), run.steps()))?;
        Ok(Verdict::Answered(Some(route.finish(start))))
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
        let transposed = view.floor.transposed()?;
        let seams = view.grid.terrain().map(|costs| costs.seams(view.grid.floor(), view.price)).transpose()?;
        let (scanner, mut target) = (&Scanner::new(view, &transposed, seams.as_deref()), Target::new(start));
        self.begin(view, scanner, goals, |goal| length(goal, start))?;
        let Self { graph, labels, max_work, .. } = self;
        let (mut last, mut all_work) = (NONE, 0);
        while let Some(mut at) = labels.pop(best) {
            let label = labels.all[at as usize];
            if label.key > graph.keys[label.place.point() as usize] {
                continue;
            }
            let (mut key, mut landing, mut work) = (label.key, label.place, 0);
            // Goes round again for as long as there is only one way on.
            while key < best {
                let (cell, is_goal) = (landing.cell(), label.parent == NONE);
                let cost = key - length(cell, start);
                if (is_goal || target.is_near_line(cell)) && target.is_in_line(cell, scanner) {
                    work += cell.row.abs_diff(start.row).max(cell.col.abs_diff(start.col));
                    let total = cost + scanner.scale(cell, start).distance(cell, start, true);
                    if total < best {
                        (best, last) = (total, at);
                    }
                    // Across dear ground, a way round may be cheaper.
                    if total == key {
                        break;
                    }
                }
                let kept = graph.jumps.len();
                let onward = if is_goal {
                    work += SWEEP_STEP_WORK * graph.add_from_goal(cell, scanner)?;
                    kept..graph.jumps.len()
                } else {
                    graph.onward(landing, scanner)?
                };
                work += LABEL_WORK + onward.len();
                let (onward, key_of) =
                    (&graph.jumps[onward], |jump: &Jump| cost + jump.length + length(jump.end.cell(), start));
                if let [only] = onward
                    && key_of(only) < label.key + SLACK
                    && !is_goal
                    && !scanner.is_on_seam(only.end.cell())
                    && all_work + work <= *max_work
                {
                    (key, landing) = (key_of(only), only.end);
                    at = labels.add(key, landing, at)?;
                    continue;
                }
                labels.make_room(onward.len())?;
                for jump in onward {
                    let (key, known) = (key_of(jump), &mut graph.keys[jump.end.point() as usize]);
                    labels.offer(key, jump.end, at, key < *known);
                    *known = key.min(*known);
                }
                if is_goal {
                    graph.jumps.truncate(kept);
                }
                break;
            }
            meter.spend(work + LABEL_WORK)?;
            all_work += work;
            if all_work > *max_work {
                return Ok(Verdict::Declined);
            }
        }
        let route = (last != NONE).then(|| self.route(start, last)).transpose()?;
        let is_cheapest = route.as_ref().is_none_or(|route| Weights::new(view).are_true_for(route));
        Ok(if is_cheapest { Verdict::Answered(route) } else { Verdict::Declined })
    }

    fn begin(
        &mut self,
        view: GridView,
        scanner: &Scanner,
        goals: &[Cell],
        estimate: impl Fn(Cell) -> u64,
    ) -> Result<(), OutOfMemory> {
        let Self { graph, labels, max_jumps, .. } = self;
        labels.all.iter().for_each(|label| graph.keys[label.place.point() as usize] = u64::MAX);
        graph.adopt(view, scanner, *max_jumps)?;
        labels.reset(goals.iter().map(|&goal| estimate(goal)).min().unwrap_or(0))?;
        labels.make_room(goals.len())?;
        goals.iter().for_each(|&goal| labels.offer(estimate(goal), Landing::at_goal(goal), NONE, true));
        Ok(())
    }

    /// The route from `start` to the label `next`, and on through its parents.
    fn route(&self, start: Cell, mut next: u32) -> Result<Route, OutOfMemory> {
        let (mut route, mut cell) = (RouteBuilder::roomy()?, start);
        while let Some(label) = self.labels.all.get(next as usize) {
            let end = label.place.cell();
            legs(cell, end).into_iter().try_for_each(|(direction, steps)| route.push(direction, steps))?;
            (cell, next) = (end, label.parent);
        }
        Ok(route.finish(start))
    }
}
