//! Shortest four-way routes on uniform floor.
//!
//! Where the direct way is blocked, three kernels share the work. [`Detours`] heads for the goal and needs no set-up,
//! so it takes short trips and scattered walls. [`Forks`] crosses halls and wide corridors in one step. In a maze the
//! goal's direction is no guide, and [`Doors`] is several times faster, once [`peel`] has made the corridors one cell
//! wide.

mod aim;
mod detours;
mod direct;
mod doors;
mod forks;
mod lattice;
mod peel;
mod tiles;

use super::Verdict;
use crate::grid::Floor;
use crate::meter::{Halt, Meter};
use crate::{Cell, Route};
use detours::{Detours, Patience};
use doors::Doors;
use forks::Forks;
use lattice::{Lattice, is_narrow};
use peel::peel;

#[derive(Default)]
pub(crate) struct FourWay {
    detours: Detours,
    forks: Forks,
    doors: Doors,
}

impl FourWay {
    /// The start and the goals, of which there is at least one, lie on floor.
    pub(crate) fn search(
        &mut self,
        floor: &Floor,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        let bits = floor.bits();
        let closest = goals.iter().copied().min_by_key(|goal| goal.manhattan(start)).unwrap_or(start);
        if let Some(route) = direct::walk(bits, start, closest, meter)? {
            return Ok(Some(route));
        }
        let nearest = closest.manhattan(start);
        // Laying out the doors takes about as long as searching this many cells, which a short trip may never need.
        let set_up = bits.rows() * bits.cols() / 256;
        let affordable = (set_up as u64) < meter.left();
        if affordable
            && nearest * nearest <= set_up
            && let Verdict::Answered(route) =
                self.detours.search(bits, start, goals, Patience { detours: 0, work: set_up }, meter)?
        {
            return Ok(route);
        }
        if affordable && let Some(rooms) = Lattice::rooms(bits, start, goals) {
            return self.doors.search(bits, rooms, start, goals, meter);
        }
        if affordable && let Verdict::Answered(route) = self.forks.search(floor, start, goals, meter)? {
            return Ok(route);
        }
        let cells = Lattice::cells(bits).filter(|_| affordable);
        if let Some(cells) = cells.filter(|_| is_narrow(bits)) {
            return self.doors.search(bits, cells, start, goals, meter);
        }
        // A route well over twice as long as the direct way is the sign of a maze.
        let patience =
            if cells.is_some() { Patience { detours: nearest * 3 / 4, work: 8 * set_up } } else { Patience::ENDLESS };
        match (self.detours.search(bits, start, goals, patience, meter)?, cells) {
            (Verdict::Declined, Some(cells)) => {
                let peeled = peel(bits, goals.iter().copied().chain([start]));
                self.doors.search(&peeled, cells, start, goals, meter)
            }
            (Verdict::Answered(route), _) => Ok(route),
            // Endless patience never runs out.
            (Verdict::Declined, None) => Ok(None),
        }
    }
}
