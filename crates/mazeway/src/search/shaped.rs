//! Picking a kernel for a route whose shape matters.

use super::view::GridView;
use super::{Searcher, Verdict};
use crate::kernel::Kernel;
use crate::meter::{Halt, Meter};
use crate::{Cell, Route};

impl Searcher {
    /// For a query at any angle, or one that minds turns. The start and the goals lie on floor.
    #[inline(never)]
    pub(super) fn shaped(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<(Kernel, Option<Route>), Halt> {
        if view.options.any_angle {
            let mut are_joined =
                |meter: &mut Meter| Ok(self.four_way.search(view.floor, start, goals, |_| true, meter)?.1.is_some());
            return Ok((Kernel::Taut, self.any_angle.search(view.floor, start, goals, &mut are_joined, meter)?));
        }
        if view.options.turn_cost == 0.0
            && view.grid.terrain().is_none()
            && self.switched_off != Some(Kernel::Straightener)
            && let Verdict::Answered(route) = self.straightener.search(&mut self.jumps, view, start, goals, meter)?
        {
            return Ok((Kernel::Straightener, route));
        }
        Ok((Kernel::Headings, self.headings.search(view, start, goals, meter)?))
    }
}
