//! The textbook depth-first search, over any neighbours.

use std::convert::Infallible;

use super::steps::{STAY, Steps, label_of};
use crate::memory::Grow;
use crate::meter::{Halt, Meter};
use crate::search::nearest::in_order;
use crate::trail::Trail;
use crate::walk::Order;
use crate::{Bitmap, Cell};

pub(in crate::search) struct Backtracking {
    pub order: Order,
    /// The cells that were given up.
    pub dead_ends: Bitmap,
}

impl Backtracking {
    /// Adds the first way that it comes upon from the end of the `trail` to one of the `goals`, if there is one. The
    /// four straight ways are tried in order, then the other ways, and jumps last.
    pub fn extend(
        &mut self,
        steps: &Steps,
        trail: &mut Trail,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let (geometry, goals, first) = (steps.geometry, in_order(goals)?, self.order.directions().map(label_of));
        let rank = |label| first.iter().position(|&way| way == label).unwrap_or(first.len() + label as usize);
        let (mut stack, mut visited) = (vec![(STAY, geometry.spot(trail.end()))], self.dead_ends.blank()?);
        while let Some(&(_, top)) = stack.last() {
            let (cell, mut next) = (geometry.cell(top), None);
            if goals.binary_search(&cell).is_ok() {
                let mut moves = stack.array_windows().map(|&[(_, from), (label, to)]| steps.as_move(label, from, to));
                moves.try_for_each(|step| trail.push(step))?;
                return Ok(true);
            }
            visited.set(cell, true);
            meter.spend(1)?;
            let Ok(()) = steps.each(top, |label, to| {
                let is_new = !visited.get(geometry.cell(to)) && !steps.is_shut(geometry.cell(to));
                if is_new && next.is_none_or(|(best, _)| rank(label) < rank(best)) {
                    next = Some((label, to));
                }
                Ok::<_, Infallible>(())
            });
            match next {
                Some(next) => stack.try_push(next)?,
                None => {
                    stack.pop();
                    self.dead_ends.set(cell, true);
                }
            }
        }
        Ok(false)
    }
}
