//! The cells where a cheapest route may have to bend, and the edges between them.
//!
//! Of the cheapest routes, take the one whose leading steps come earliest. It turns off a ray only where a wall
//! beside the ray has just ended (Harabor and Grastien 2011), so it is a string of sweeps from corner to corner.

use super::allowance::{Allowance, Stop};
use super::corner::{Corner, NONE};
use super::geometry::{DirectionSet, Sweep};
use super::sight::{Port, Sight};
use crate::memory::{Grow, OutOfMemory};
use crate::{Cell, Direction};

/// The steps of work that a corner's sweeps count as, besides their leading steps.
const SWEEPS_WORK: usize = 16;

pub(super) struct Corners {
    /// In reading order.
    pub list: Vec<Corner>,
    /// For each place of the [`Sight`], the next corner in each straight direction.
    ahead: Vec<[u32; 4]>,
}

impl Corners {
    pub fn find(sight: &Sight, allowance: &mut Allowance) -> Result<Self, Stop> {
        let (mut list, mut ahead) = (Vec::new(), allowance.filled([NONE; 4], sight.places())?);
        for place in 0..sight.places() {
            let tips = sight.tips(place);
            if !tips.is_empty() {
                for ray in Direction::STRAIGHT {
                    for behind in sight.line(place, ray.opposite()) {
                        ahead[behind][ray as usize] = list.len() as u32;
                        if !sight.tips(behind).is_empty() {
                            break;
                        }
                    }
                }
                allowance.push(&mut list, Corner { cell: sight.cell(place), tips })?;
                allowance.reach(place, sight.places());
            }
            allowance.work(2)?;
        }
        if list.len() < Port::MOST_CORNERS { Ok(Self { list, ahead }) } else { Err(Stop::TooBig) }
    }

    /// The first corner that is `wanted` on the ray from `place`.
    #[inline]
    pub fn first(
        &self,
        sight: &Sight,
        mut place: usize,
        ray: Direction,
        wanted: impl Fn(Corner) -> bool,
    ) -> Option<u32> {
        loop {
            let number = self.ahead[place][ray as usize];
            let corner = *self.list.get(number as usize)?;
            if wanted(corner) {
                return Some(number);
            }
            place = sight.place(corner.cell);
        }
    }

    /// Pairs of corners, some twice, whose ways are enough to join the first and last bends of any cheapest route.
    pub fn edges(&self, sight: &Sight, allowance: &mut Allowance) -> Result<Vec<[u32; 2]>, Stop> {
        let (mut edges, mut found) = (Vec::new(), Vec::new());
        for (from, corner) in self.list.iter().enumerate() {
            let mut steps = SWEEPS_WORK;
            for &sweep in sight.moves.sweeps() {
                found.make_room(1)?;
                found.extend(self.first(sight, sight.place(corner.cell), sweep.sides[1], |_| true));
                if corner.is_tangent(sweep.lead) {
                    steps += self.sweep(sight, corner.cell, sweep, &mut found)?;
                }
            }
            allowance.reserve(&mut edges, found.len())?;
            edges.extend(found.drain(..).map(|to| [from as u32, to]));
            allowance.reach(from, self.list.len());
            allowance.work(4 * steps)?;
        }
        Ok(edges)
    }

    /// Adds the corners that a sweep from `from` runs into, and gives the number of its leading steps.
    fn sweep(&self, sight: &Sight, from: Cell, sweep: Sweep, found: &mut Vec<u32>) -> Result<usize, OutOfMemory> {
        let mut steps = 0;
        for place in sight.line(sight.place(from), sweep.lead) {
            steps += 1;
            found.make_room(1 + sweep.sides.len())?;
            if !sight.tips(place).is_empty() {
                let cell = sight.cell(place);
                let number = self.list.partition_point(|corner| corner.cell < cell);
                found.push(number as u32);
                // That corner's own sweep covers the rest.
                if self.list[number].is_tangent(sweep.lead) {
                    break;
                }
            }
            for ray in sweep.sides {
                // No route bends at a corner whose only tip it is heading for.
                let facing = DirectionSet::of(Direction::toward(from, sight.cell(place).step(ray)));
                found.extend(self.first(sight, place, ray, |corner| corner.tips != facing));
            }
        }
        Ok(steps)
    }
}
