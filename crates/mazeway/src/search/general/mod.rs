//! A* and Dijkstra's search over any neighbours: floors, hexagons, edges that join, links and one-way cells.

mod backtrack;
mod estimate;
mod steps;

use std::collections::BTreeMap;

use super::nearest::in_order;
use super::terrain::span;
use crate::Cell;
use crate::bucket_queue::{BucketQueue, Entry};
use crate::memory::{Grow, OutOfMemory, collected, zeroed_if_short};
use crate::meter::{Halt, Meter};
use crate::rules::Spot;
use crate::trail::Trail;
pub(super) use backtrack::Backtracking;
pub(super) use estimate::Estimate;
pub(super) use steps::Steps;
use steps::{Label, STAY, WAYS};

/// Once one cell in this many is settled, clearing them all is quicker than remembering which.
const TOUCHED_SHARE: usize = 64;
/// A step that adds less than this share of the estimate adds only rounding. As a tie, it is taken first.
const ROUNDING: f64 = 8.0 * f64::EPSILON;

/// What to do after settling a cell.
#[derive(PartialEq)]
pub(super) enum Then {
    Expand,
    Skip,
    Stop,
}

#[derive(Default)]
pub(super) struct GeneralSearch {
    /// For each settled cell, one more than the way into it, or more than any way for a jump.
    arrivals: Vec<u8>,
    /// Those jumps, by the place where they end.
    jumps: BTreeMap<usize, Label>,
    touched: Vec<u32>,
    queue: BucketQueue,
}

impl GeneralSearch {
    /// Adds a cheapest way from the end of the `trail` to one of the `goals`, if there is one.
    pub fn extend(
        &mut self,
        steps: &Steps,
        trail: &mut Trail,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (goals, mut reached) = (in_order(goals)?, None);
        self.settle(steps, &[trail.end()], &goals, meter, |cell, _, _| {
            reached = goals.binary_search(&cell).is_ok().then_some(cell);
            Ok(if reached.is_some() { Then::Stop } else { Then::Expand })
        })?;
        reached.map_or(Ok(()), |goal| self.trace(steps, trail, goal))?;
        Ok(reached.is_some())
    }

    /// Adds a cheapest way to the cell that is closest to one of the `goals`.
    pub fn approach(
        &mut self,
        steps: &Steps,
        trail: &mut Trail,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (geometry, mut closest) = (steps.geometry, (i64::MAX, trail.end()));
        let goals = collected(goals.iter().map(|&goal| geometry.spot(goal)))?;
        let mut measured = 0;
        self.settle(steps, &[trail.end()], &[], meter, |cell, _, _| {
            let squared = goals.iter().map(|&goal| geometry.squared_distance(geometry.spot(cell), goal)).min();
            closest = squared.filter(|&squared| squared < closest.0).map_or(closest, |squared| (squared, cell));
            measured += goals.len();
            Ok(Then::Expand)
        })?;
        meter.spend(measured)?;
        Ok(self.trace(steps, trail, closest.1)?)
    }

    /// Adds the way to a `goal` that the last search has settled.
    fn trace(&self, steps: &Steps, trail: &mut Trail, goal: Cell) -> Result<(), OutOfMemory> {
        let (mut back, mut spot) = (Vec::new(), steps.geometry.spot(goal));
        loop {
            let place = steps.view.grid.place(steps.geometry.cell(spot));
            let way = usize::from(self.arrivals[place] - 1);
            let label = if way < WAYS { way as Label } else { self.jumps[&place] };
            if label == STAY {
                break;
            }
            back.try_push((label, spot))?;
            spot = steps.before(label, spot);
        }
        let mut forth = back.into_iter().rev();
        forth.try_for_each(|(label, to)| trail.push(steps.as_move(label, std::mem::replace(&mut spot, to), to)))
    }

    /// Shows `visit` each cell that the `sources` reach, with its key and a way to find the cell before it, in order
    /// of key. Without `goals` to aim at, the key is the cell's cost.
    pub fn settle(
        &mut self,
        steps: &Steps,
        sources: &[Cell],
        goals: &[Cell],
        meter: &mut Meter,
        mut visit: impl FnMut(Cell, f64, &dyn Fn() -> Cell) -> Result<Then, OutOfMemory>,
    ) -> Result<(), Halt> {
        let (grid, geometry, mut estimate) = (steps.view.grid, steps.geometry, Estimate::new(steps, goals));
        self.reset(grid.rows() * grid.cols())?;
        let Self { arrivals, jumps, touched, queue } = self;
        let (cols, most_touched) = (grid.cols() as u32, arrivals.len() / TOUCHED_SHARE);
        let item = |place: usize, label: Label| u64::from(label) << u32::BITS | place as u64;
        queue.reset::<false>(span(grid));
        for &source in sources {
            queue.push::<false>(Entry { key: 0, item: item(grid.place(source), STAY) })?;
        }
        while let Some(entry) = queue.pop::<false>(|item| arrivals[item as u32 as usize] == 0)? {
            let (place, label, key) =
                (entry.item as u32, (entry.item >> u32::BITS) as Label, f64::from_bits(entry.key));
            if arrivals[place as usize] != 0 {
                continue;
            }
            let cell = Cell::new((place / cols) as usize, (place % cols) as usize);
            if label != STAY && steps.is_shut(cell) {
                continue;
            }
            if touched.len() <= most_touched {
                touched.try_push(place)?;
            }
            arrivals[place as usize] = 1 + label.min(WAYS as Label) as u8;
            if label >= WAYS as Label {
                jumps.insert(place as usize, label);
            }
            let spot = geometry.spot(cell);
            match visit(cell, key, &|| geometry.cell(steps.before(label, spot)))? {
                Then::Expand => meter.spend(1)?,
                Then::Skip => continue,
                Then::Stop => break,
            }
            let rest = estimate.from(spot);
            steps.each(spot, |label, next: Spot| {
                let place = grid.place(geometry.cell(next));
                if arrivals[place] != 0 {
                    return Ok(());
                }
                let added = steps.cost(label, spot, next) + (estimate.from(next) - rest);
                let key = if added > ROUNDING * rest { key + added } else { key };
                queue.push::<false>(Entry { key: key.to_bits(), item: item(place, label) })
            })?;
        }
        Ok(())
    }

    fn reset(&mut self, cells: usize) -> Result<(), OutOfMemory> {
        match self.touched.len() > self.arrivals.len() / TOUCHED_SHARE {
            true => self.arrivals.fill(0),
            false => self.touched.iter().for_each(|&place| self.arrivals[place as usize] = 0),
        }
        self.touched.clear();
        self.jumps.clear();
        zeroed_if_short(&mut self.arrivals, cells)
    }
}
