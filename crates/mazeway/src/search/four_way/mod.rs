//! Shortest four-way routes on uniform floor.
//!
//! Where the direct way is blocked, three kernels share the work. [`DetourSearch`] heads for the goal and needs no
//! set-up, so it takes short trips and scattered walls. [`ForkSearch`] crosses halls and wide corridors in one step. In
//! a maze the goal's direction is no guide, and [`DoorSearch`] is several times faster, once [`peel`] has made the
//! corridors one cell wide.

mod aim;
mod detours;
mod direct;
mod doors;
mod forks;
mod lattice;
mod peel;
mod room;
mod stack;
#[cfg(test)]
mod tests;
mod tiles;

use super::Verdict;
use crate::grid::Floor;
use crate::kernel::Kernel;
use crate::meter::{Halt, Meter};
use crate::{Cell, Route};
use detours::{DetourSearch, Patience};
use doors::DoorSearch;
use forks::ForkSearch;
use lattice::{Lattice, is_narrow};
use peel::peel;

/// Laying out the doors of this many cells takes about as long as searching one.
const CELLS_LAID_OUT_A_SEARCH: usize = 256;
/// Peeling and laying out together take about this many times as long as laying out alone.
const PEELING_SET_UPS: usize = 8;

#[derive(Default)]
pub(super) struct FourWaySearch {
    detours: DetourSearch,
    forks: ForkSearch,
    doors: DoorSearch,
}

impl FourWaySearch {
    /// The start and the goals, of which there is at least one, lie on floor.
    pub(super) fn search(
        &mut self,
        floor: &Floor,
        start: Cell,
        goals: &[Cell],
        is_on: impl Fn(Kernel) -> bool,
        meter: &mut Meter,
    ) -> Result<(Kernel, Option<Route>), Halt> {
        let bits = floor.bits();
        let closest = goals.iter().copied().min_by_key(|goal| goal.manhattan(start)).unwrap_or(start);
        if (is_on(Kernel::Direct) || closest == start)
            && let Some(route) = direct::walk(bits, start, closest, meter)?
        {
            return Ok((Kernel::Direct, Some(route)));
        }
        let (distance, set_up) = (closest.manhattan(start), bits.rows() * bits.cols() / CELLS_LAID_OUT_A_SEARCH);
        let affords_set_up = (set_up as u64) < meter.left();
        // A short trip may be over before the other kernels have even started.
        let is_short = distance.saturating_mul(distance) <= set_up;
        if affords_set_up
            && is_short
            && is_on(Kernel::Detours)
            && let Verdict::Answered(route) =
                self.detours.search(bits, start, goals, Patience { detours: 0, work: set_up }, meter)?
        {
            return Ok((Kernel::Detours, route));
        }
        let may_lay_out = affords_set_up && is_on(Kernel::Doors);
        if may_lay_out && let Some(rooms) = Lattice::rooms(bits, start, goals) {
            return Ok((Kernel::Doors, self.doors.search(bits, rooms, start, goals, meter)?));
        }
        if affords_set_up
            && is_on(Kernel::Forks)
            && self.forks.suits(floor)?
            && let Verdict::Answered(route) = self.forks.search(floor, start, goals, meter)?
        {
            return Ok((Kernel::Forks, route));
        }
        if may_lay_out && let Some(cells) = Lattice::cells(bits) {
            if is_narrow(bits) || !is_on(Kernel::Detours) {
                return Ok((Kernel::Doors, self.doors.search(bits, cells, start, goals, meter)?));
            }
            // A detour adds two moves. A route two and a half times as long as the direct way is the sign of a maze.
            let patience = Patience { detours: distance * 3 / 4, work: PEELING_SET_UPS * set_up };
            if let Verdict::Answered(route) = self.detours.search(bits, start, goals, patience, meter)? {
                return Ok((Kernel::Detours, route));
            }
            if !is_on(Kernel::Peel) {
                return Ok((Kernel::Doors, self.doors.search(bits, cells, start, goals, meter)?));
            }
            let peeled = peel(bits, goals.iter().copied().chain([start]))?;
            return Ok((Kernel::Peel, self.doors.search(&peeled, cells, start, goals, meter)?));
        }
        match self.detours.search(bits, start, goals, Patience::ENDLESS, meter)? {
            Verdict::Answered(route) => Ok((Kernel::Detours, route)),
            Verdict::Declined => unreachable!("endless patience never runs out"),
        }
    }
}
