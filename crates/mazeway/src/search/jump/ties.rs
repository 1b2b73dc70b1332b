//! Finding the jumps of every cheapest route, and not just of one.
//!
//! Four-way routes use the jumps of `strict`, with a diagonal step as two straight ones: whichever sides of the walls a
//! route keeps to, its shortest eight-way form is a shortest four-way one too.

use super::graph::Landing;
use super::scan::Scanner;
use super::target::Target;
use super::{JumpSearch, LABEL_WORK, SWEEP_STEP_WORK, most_goals};
use crate::memory::{Grow, OutOfMemory, lengthen};
use crate::meter::{Halt, Meter};
use crate::octile::FINE;
use crate::search::label_queue::{Label, NONE};
use crate::search::view::GridView;
use crate::{Cell, Diagonal};

/// All cheapest routes on uniform floor. Each of them goes from pin to pin, and between two pins by steps in two
/// neighbouring directions, in any order.
#[derive(Default)]
pub(in crate::search) struct Ties {
    /// The start comes first; none if there is no route. Each has the length that is left from it to a goal.
    pub pins: Vec<(Cell, u64)>,
    /// Pairs of pins, the one nearer the start first.
    pub jumps: Vec<[u32; 2]>,
    /// For each point, the last label that was taken there.
    latest: Vec<u32>,
    /// The points that have one.
    points: Vec<u32>,
    /// For each label that was taken.
    links: Vec<Link>,
    /// Labels that are on a cheapest route, each with the pin that comes before it.
    waiting: Vec<[u32; 2]>,
}

#[derive(Clone, Copy)]
struct Link {
    /// The label that was taken at the same point before it.
    before: u32,
    /// For the latest label of a point, the pin that this has become.
    pin: u32,
}

impl JumpSearch {
    /// Fills `ties`. False if it declines.
    pub(in crate::search) fn find_ties(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        ties: &mut Ties,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        if goals.len() > most_goals(view) {
            return Ok(false);
        }
        let has_diagonals = view.rule != Diagonal::Never;
        let length = |a, b| FINE.distance(a, b, has_diagonals);
        let view = GridView { rule: if has_diagonals { view.rule } else { Diagonal::Strict }, ..view };
        let transposed = view.floor.transposed()?;
        let (scanner, mut target) = (&Scanner::new(view, &transposed, None), Target::new(start));
        self.begin(view, scanner, goals, |goal| length(goal, start))?;
        let Self { graph, labels, max_work, .. } = self;
        let (mut best, mut all_work) = (u64::MAX, 0);
        ties.clear();
        while let Some(at) = labels.pop(best) {
            let label = labels.all[at as usize];
            let (cell, point, is_goal) = (label.place.cell(), label.place.point(), label.parent == NONE);
            if label.key > graph.keys[point as usize].min(best) {
                continue;
            }
            let is_same = |other: &Label<Landing>| other.key == label.key && other.place.node() == label.place.node();
            let before = if is_goal { NONE } else { ties.take(point, at)? };
            ties.note(at, before)?;
            if ties.chain(before).any(|other| is_same(&labels.all[other as usize])) {
                continue;
            }
            let mut work = LABEL_WORK;
            if (is_goal || target.is_near_line(cell)) && target.is_in_line(cell, scanner) {
                best = label.key;
                ties.waiting.try_push([at, 0])?;
            } else {
                let (kept, cost) = (graph.jumps.len(), label.key - length(cell, start));
                let onward = if is_goal {
                    work += SWEEP_STEP_WORK * graph.add_from_goal(cell, scanner)?;
                    kept..graph.jumps.len()
                } else {
                    graph.onward(label.place, scanner)?
                };
                work += onward.len();
                labels.make_room(onward.len())?;
                for jump in &graph.jumps[onward] {
                    let (end, known) = (jump.end.cell(), &mut graph.keys[jump.end.point() as usize]);
                    let key = cost + if has_diagonals { jump.length } else { length(cell, end) } + length(end, start);
                    labels.offer(key, jump.end, at, key <= *known);
                    *known = key.min(*known);
                }
                if is_goal {
                    graph.jumps.truncate(kept);
                }
            }
            meter.spend(work)?;
            all_work += work;
            if all_work > *max_work {
                return Ok(false);
            }
        }
        ties.waiting.retain(|&[last, _]| labels.all[last as usize].key == best);
        if best < u64::MAX {
            ties.pins.try_push((start, best))?;
            ties.gather(&labels.all, |cell| length(cell, start))?;
        }
        Ok(true)
    }
}

impl Ties {
    fn clear(&mut self) {
        self.points.drain(..).for_each(|point| self.latest[point as usize] = NONE);
        self.pins.clear();
        self.jumps.clear();
        self.waiting.clear();
    }

    /// Makes the label `at` the latest of its `point`, and gives the one that was.
    #[inline(always)]
    fn take(&mut self, point: u32, at: u32) -> Result<u32, OutOfMemory> {
        lengthen(&mut self.latest, point as usize + 1, NONE)?;
        self.points.try_push(point)?;
        Ok(std::mem::replace(&mut self.latest[point as usize], at))
    }

    #[inline(always)]
    fn note(&mut self, at: u32, before: u32) -> Result<(), OutOfMemory> {
        lengthen(&mut self.links, at as usize + 1, Link { before: NONE, pin: NONE })?;
        self.links[at as usize] = Link { before, pin: NONE };
        Ok(())
    }

    /// A label, and those that were taken at its point before it.
    #[inline(always)]
    fn chain(&self, first: u32) -> impl Iterator<Item = u32> {
        let known = |at: u32| (at != NONE).then_some(at);
        std::iter::successors(known(first), move |&at| known(self.links[at as usize].before))
    }

    /// Follows the waiting labels back to the goals, by every way that is as short.
    fn gather(&mut self, labels: &[Label<Landing>], estimate: impl Fn(Cell) -> u64) -> Result<(), OutOfMemory> {
        while let Some([at, earlier_pin]) = self.waiting.pop() {
            let Label { key, place, parent, .. } = labels[at as usize];
            let head = if parent == NONE { at } else { self.latest[place.point() as usize] };
            if self.links[head as usize].pin == NONE {
                // The start may be a jump point itself.
                let pin = if place.cell() == self.pins[0].0 { 0 } else { self.pins.len() as u32 };
                if pin > 0 {
                    self.pins.try_push((place.cell(), key - estimate(place.cell())))?;
                }
                self.links[head as usize].pin = pin;
                let mut other = head;
                while let Some(label) = labels.get(other as usize) {
                    if label.key == key && label.parent != NONE {
                        self.waiting.try_push([label.parent, pin])?;
                    }
                    other = self.links[other as usize].before;
                }
            }
            self.jumps.try_push([earlier_pin, self.links[head as usize].pin])?;
        }
        Ok(())
    }
}
