//! Picking a kernel for a route whose shape matters.

use super::any_angle::AnyAngleSearch;
use super::turns::{HeadingSearch, Straightener};
use super::view::GridView;
use super::{Searcher, Verdict};
use crate::kernel::Kernel;
use crate::meter::{Halt, Meter};
use crate::{Cell, Route};

/// The kernels, which a searcher makes when it first needs one.
#[derive(Default)]
pub(super) struct Shapers {
    any_angle: AnyAngleSearch,
    straightener: Straightener,
    headings: HeadingSearch,
}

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
        let Shapers { any_angle, straightener, headings } = &mut **self.shaped.get_or_insert_default();
        if view.options.any_angle {
            let mut are_joined =
                |meter: &mut Meter| Ok(self.four_way.search(view.floor, start, goals, |_| true, meter)?.1.is_some());
            return Ok((Kernel::Taut, any_angle.search(view.floor, start, goals, &mut are_joined, meter)?));
        }
        if view.options.turn_cost == 0.0
            && view.grid.terrain().is_none()
            && self.switched_off != Some(Kernel::Straightener)
            && let Verdict::Answered(route) = straightener.search(&mut self.jumps, view, start, goals, meter)?
        {
            return Ok((Kernel::Straightener, route));
        }
        Ok((Kernel::Headings, headings.search(view, start, goals, meter)?))
    }
}
