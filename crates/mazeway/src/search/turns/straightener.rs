//! The fewest turns among the cheapest routes on uniform floor.
//!
//! Jump point search gives the pins that those routes pass. The pins that lose nothing to each other by steps in two
//! directions make a stage, within which any such steps are as good. So each stage is flooded with straight lines, a
//! round for each leg, and the pins hand the counts on from stage to stage.

use std::ops::Range;

use super::sheet::{Sector, Sheet, Word};
use crate::memory::{Grow, OutOfMemory, lengthen};
use crate::meter::{Halt, Meter};
use crate::octile::FINE;
use crate::route_builder::RouteBuilder;
use crate::search::Verdict;
use crate::search::jump::{JumpSearch, Ties};
use crate::search::moves::directions;
use crate::search::view::GridView;
use crate::visibility::Plane;
use crate::{Cell, Direction, Route};

/// Stages may overlap, but beyond this many cells of them for each of the grid's, another search takes less memory.
const MOST_OVERLAP: usize = 4;
/// On any grid, this many words are allowed.
const FEW_WORDS: usize = 1 << 14;
/// Each round looks at every pin of a stage, so among scattered walls another search is quicker.
const MOST_MEMBERS: usize = 4096;

/// The best that is known of the ways from the start to a pin.
#[derive(Clone, Copy)]
struct Arrival {
    legs: u32,
    /// The directions that the last of so many legs can have, and for each a stage in which it does.
    headings: u8,
    stages: [u32; Direction::ALL.len()],
    /// The flood that last changed it, counted from 1.
    changed: u32,
}

/// A pin as one stage sees it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Member {
    /// Those of one stage have the same sector, and the same length left once the steps to them are added.
    sector: u8,
    level: i64,
    pin: u32,
    steps: [i32; 2],
}

struct Stage {
    sector: Sector,
    members: Range<usize>,
    sheet: Sheet,
    /// The length that is left from its first pin.
    left: u64,
    /// Its last flood.
    flooded: u32,
}

#[derive(Default)]
pub(in crate::search) struct Straightener {
    ties: Ties,
    arrivals: Vec<Arrival>,
    members: Vec<Member>,
    stages: Vec<Stage>,
    words: Vec<Word>,
    falling: Vec<u64>,
}

impl Straightener {
    /// The start and the goals, of which there is at least one, lie on floor.
    pub(in crate::search) fn search(
        &mut self,
        jumps: &mut JumpSearch,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        if !jumps.find_ties(view, start, goals, &mut self.ties, meter)? {
            return Ok(Verdict::Declined);
        } else if self.ties.pins.is_empty() {
            return Ok(Verdict::Answered(None));
        }
        self.list_members(view)?;
        if !self.lay_out_stages(view)? {
            return Ok(Verdict::Declined);
        }
        let unreached = Arrival { legs: u32::MAX, headings: 0, stages: [0; _], changed: 0 };
        self.arrivals.clear();
        lengthen(&mut self.arrivals, self.ties.pins.len(), unreached)?;
        let headings = view.options.facing.map_or(0, |facing| 1 << facing as u8);
        self.arrivals[0] = Arrival { legs: 0, headings, changed: 1, ..unreached };
        // In order, one pass nearly always does, unless routes go through two stages in either order.
        let (mut floods, mut before) = (1, 0);
        while std::mem::replace(&mut before, floods) < floods {
            for at in 0..self.stages.len() {
                let Stage { members, flooded, .. } = &self.stages[at];
                if self.members[members.clone()]
                    .iter()
                    .any(|member| self.arrivals[member.pin as usize].changed > *flooded)
                {
                    floods += 1;
                    self.flood(at, floods, meter)?;
                }
            }
        }
        Ok(Verdict::Answered(Some(self.route()?)))
    }

    /// Makes the ends of each jump members of the stages that it lies in: two, if it keeps to one direction.
    fn list_members(&mut self, view: GridView) -> Result<(), OutOfMemory> {
        let Self { ties, members, .. } = self;
        members.clear();
        for (number, &sector) in Sector::all(view.rule).iter().enumerate() {
            let lengths = sector.0.map(|way| if way.is_diagonal() { FINE.diagonal } else { FINE.straight } as i64);
            let member = |pin: u32| {
                let (cell, left) = ties.pins[pin as usize];
                let steps = sector.steps_to(cell);
                let level = left as i64 + i64::from(steps[0]) * lengths[0] + i64::from(steps[1]) * lengths[1];
                Member { sector: number as u8, level, pin, steps }
            };
            for [from, to] in ties.jumps.iter().map(|jump| jump.map(member)) {
                if from.level == to.level && from.steps[0] <= to.steps[0] && from.steps[1] <= to.steps[1] {
                    members.make_room(2)?;
                    members.extend([from, to]);
                }
            }
        }
        members.sort_unstable();
        members.dedup();
        Ok(())
    }

    /// False if they are too large.
    fn lay_out_stages(&mut self, view: GridView) -> Result<bool, OutOfMemory> {
        let Self { ties, members, stages, words, falling, .. } = self;
        let (floor, transposed) = (view.floor.bits(), view.floor.transposed()?);
        let (plane, mut first) = (Plane { floor, transposed: &transposed }, 0);
        stages.clear();
        words.clear();
        for own in members.chunk_by(|a, b| (a.sector, a.level) == (b.sector, b.level)) {
            let corner = |pick: fn(i32, i32) -> i32| {
                own.iter()
                    .fold(own[0].steps, |corner, member| [0, 1].map(|axis| pick(corner[axis], member.steps[axis])))
            };
            let (sector, corners) =
                (Sector::all(view.rule)[usize::from(own[0].sector)], [corner(i32::min), corner(i32::max)]);
            let [stride, rows] = Sheet::size(corners[0], corners[1]);
            let is_too_large =
                stride.saturating_mul(rows) > FEW_WORDS.max(MOST_OVERLAP * floor.words().len()) - words.len();
            if is_too_large || own.len() > MOST_MEMBERS {
                return Ok(false);
            }
            lengthen(falling, stride, 0)?;
            let left = own.iter().map(|member| ties.pins[member.pin as usize].1).fold(0, u64::max);
            let sheet = Sheet::new(plane, view.rule, sector, corners, words)?;
            stages.try_push(Stage { sector, members: first..first + own.len(), sheet, left, flooded: 0 })?;
            first += own.len();
        }
        stages.sort_unstable_by_key(|stage| (std::cmp::Reverse(stage.left), stage.members.start));
        Ok(true)
    }

    /// Improves the arrivals at the pins of the stage `at`, by lines from its other pins.
    fn flood(&mut self, at: usize, number: u32, meter: &mut Meter) -> Result<(), Halt> {
        let Self { arrivals, words, falling, .. } = self;
        let Stage { sector: Sector(ways), members, sheet, flooded, .. } = &mut self.stages[at];
        let members = &self.members[members.clone()];
        if std::mem::replace(flooded, number) > 0 {
            sheet.clear(words);
        }
        let legs_from = |least: u32, arrivals: &[Arrival]| {
            members.iter().map(|member| arrivals[member.pin as usize].legs).filter(|&legs| legs >= least).min()
        };
        let mut round = 0;
        while let Some(next) = legs_from(round, arrivals) {
            round = if sheet.has_seeds() { round } else { next };
            if round == u32::MAX {
                break;
            }
            // A leg that ends at a pin may go on from it.
            for member in members {
                let Arrival { legs, headings, .. } = arrivals[member.pin as usize];
                if legs == round {
                    sheet.sow(member.steps, ways.map(|way| headings >> way as u8 & 1 != 0), words);
                }
            }
            meter.spend(sheet.flood(round, words, falling) + members.len())?;
            for member in members {
                let arrival = &mut arrivals[member.pin as usize];
                for (way, has_entered) in ways.iter().zip(sheet.entered(member.steps, words)) {
                    let known = if round == arrival.legs { arrival.headings } else { 0 };
                    if has_entered && round <= arrival.legs && known >> *way as u8 & 1 == 0 {
                        (arrival.legs, arrival.headings, arrival.changed) = (round, known | 1 << *way as u8, number);
                        arrival.stages[*way as usize] = at as u32;
                    }
                }
                if arrival.legs == round {
                    sheet.reach(member.steps, round, words);
                }
            }
            round += 1;
        }
        sheet.drop_seeds();
        Ok(())
    }

    /// Walks back from the goal that takes the fewest legs.
    fn route(&self) -> Result<Route, OutOfMemory> {
        let (pins, mut back) = (&self.ties.pins, RouteBuilder::roomy()?);
        let goals = (0..pins.len()).filter(|&pin| pins[pin].1 == 0);
        let (mut pin, mut heading) = (goals.min_by_key(|&pin| self.arrivals[pin].legs).unwrap_or(0), None);
        while pin > 0 {
            let Arrival { legs, headings, stages, .. } = self.arrivals[pin];
            let way = heading.or_else(|| directions(headings).next()).expect("every pin is reached");
            (pin, heading) = self.walk_back(&self.stages[stages[way as usize] as usize], pin, way, legs, &mut back)?;
        }
        Ok(back.finish_backward(pins[0].0))
    }

    /// From a `pin` that so many `legs` reach, the last in that `way`, to an earlier pin of the `stage`. Gives that,
    /// and the way in which it must be reached if a leg goes through it.
    fn walk_back(
        &self,
        stage: &Stage,
        pin: usize,
        way: Direction,
        mut legs: u32,
        back: &mut RouteBuilder,
    ) -> Result<(usize, Option<Direction>), OutOfMemory> {
        let (members, Sector(ways)) = (&self.members[stage.members.clone()], stage.sector);
        let (mut steps, mut axis) = (stage.sector.steps_to(self.ties.pins[pin].0), usize::from(way == ways[1]));
        loop {
            let (end, way) = (steps, ways[axis]);
            let is_passed = |member: &&Member| {
                let Arrival { legs: its_legs, headings, .. } = self.arrivals[member.pin as usize];
                let is_behind = member.steps[1 - axis] == end[1 - axis] && member.steps[axis] < end[axis];
                is_behind && its_legs == legs && headings >> way as u8 & 1 != 0
            };
            let passed = members.iter().filter(is_passed).max_by_key(|member| member.steps[axis]);
            let most = passed.map_or(i32::MAX, |member| end[axis] - member.steps[axis]) as usize;
            let length = if legs == 0 { most } else { stage.sheet.steps_back(end, axis, legs, most, &self.words) };
            steps[axis] -= length as i32;
            back.push(way, length)?;
            if let Some(member) = members.iter().find(|member| member.steps == steps) {
                return Ok((member.pin as usize, (length == most).then_some(way)));
            }
            (axis, legs) = (1 - axis, legs - 1);
        }
    }
}
