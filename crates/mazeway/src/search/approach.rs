//! Going as close to a goal as one can get.

use super::Searcher;
use super::nearest::closest;
use super::regions::FIRST_LIMIT;
use super::view::GridView;
use crate::memory::Grow;
use crate::meter::{Halt, Meter};
use crate::{Cell, Outcome};

/// After ruling out so many pockets, it is quicker to find all that the start does reach.
const MOST_POCKETS: usize = 16;
/// So it is once a pocket has a span for each so many words of the floor.
const WORDS_A_SPAN: usize = 8;

impl Searcher {
    /// A route to a goal, or else to the closest cell that has one.
    pub(super) fn approach(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Outcome, Halt> {
        // Whether a budget suffices must not depend on earlier queries.
        if meter.has_budget() {
            self.regions.forget();
        }
        let outcome = |route| Outcome::toward(goals, route);
        let (floor, mut shut) = (view.floor.bits(), Vec::new());
        // The closest floor is usually within reach or in a small pocket, which saves finding all that is within reach.
        for _ in 0..MOST_POCKETS {
            let is_shut = |label: u32| shut.binary_search(&label.into()).is_ok();
            let shut_in = |at| if shut.is_empty() { 0 } else { self.regions.spans_with(floor, at, is_shut) };
            let open = closest(floor, |at| floor.words()[at] & !shut_in(at), start, goals, meter)?;
            let mut pockets = self.regions.pockets(view, start, &open, FIRST_LIMIT, meter)?;
            if pockets.is_none() {
                if let Some(route) = self.route(view, start, &open, meter)? {
                    return Ok(outcome(route));
                }
                pockets = self.regions.pockets(view, start, &open, floor.words().len() / WORDS_A_SPAN, meter)?;
            }
            let Some(pockets) = pockets else { break };
            pockets.into_iter().try_for_each(|label| shut.try_push(label))?;
            shut.sort_unstable();
        }
        let reachable = closest(floor, self.regions.around(view, start, meter)?, start, goals, meter)?;
        Ok(self.route(view, start, &reachable, meter)?.map_or(Outcome::NoRoute, outcome))
    }
}
