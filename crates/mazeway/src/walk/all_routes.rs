//! Every route that visits no cell twice.

use super::{Backtracker, Order};
use crate::flood::Flood;
use crate::meter::Meter;
use crate::{Cell, Error, Grid, Route};

/// Every route that visits no cell twice, in the order that backtracking finds them. A route ends at the first goal
/// it meets.
///
/// Each route takes time linear in the grid: the search backs up to the last turning from which a goal can still be
/// reached, and so never wanders in a part that is cut off.
///
/// ```
/// use mazeway::walk::{AllRoutes, Order};
/// use mazeway::{Cell, Grid};
///
/// let open = Grid::from_rows(&["...."; 4], '#')?;
/// assert_eq!(AllRoutes::new(&open, Cell::new(0, 0), &[Cell::new(3, 3)], Order::default())?.count(), 184);
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct AllRoutes<'a> {
    search: Backtracker<'a>,
    /// The search stands on a route that has been given out.
    given: bool,
    finished: bool,
}

impl<'a> AllRoutes<'a> {
    /// The routes from `start` to any of `goals`.
    pub fn new(grid: &'a Grid, start: Cell, goals: &[Cell], order: Order) -> Result<Self, Error> {
        Ok(Self { search: Backtracker::new(grid, start, goals, order)?, given: false, finished: false })
    }

    /// Like `next`, but asks `interrupted` every few milliseconds whether to give up with [`Error::Interrupted`].
    /// That, or running out of memory, loses no route: a later call carries on.
    pub fn next_until(&mut self, interrupted: &mut dyn FnMut() -> bool) -> Result<Option<Route>, Error> {
        self.advance(&mut Meter::new(None, interrupted))
    }

    fn advance(&mut self, meter: &mut Meter) -> Result<Option<Route>, Error> {
        if self.given {
            self.finished = !self.take_next_turning(meter)?;
            self.given = false;
        }
        if self.finished {
            return Ok(None);
        }
        self.search.try_for_each(|_| meter.spend(1))?;
        let route = self.search.try_outcome()?.into_route();
        self.given = route.is_some();
        Ok(route)
    }

    /// Backs up to the last cell with an untried move that leads to a goal, and makes that move, if there is one.
    ///
    /// `live` floods from the goals over the cells off the stack. Each cell popped joins it, so one flood serves the
    /// whole retreat, and then it is just what the search has left to visit.
    fn take_next_turning(&mut self, meter: &mut Meter) -> Result<bool, Error> {
        let search = &mut self.search;
        let (mut flood, mut live) = (Flood::over(search.off_stack()?), search.goals.blank()?);
        search.goals.cells().try_for_each(|goal| flood.seed(goal, ()))?;
        let mut top = search.top;
        for (depth, &made) in search.moves.iter().enumerate().rev() {
            flood.seed(live.cell(top), ())?;
            flood.run(|cell, ()| {
                live.set(cell, true);
                meter.spend(1).map(Some)
            })?;
            top = top.wrapping_add_signed(-search.offsets[usize::from(made)]);
            let leads_on = |&place: &usize| live.bit(top.wrapping_add_signed(search.offsets[place]));
            if let Some(place) = (usize::from(made) + 1..4).find(leads_on) {
                search.moves.truncate(depth);
                (search.top, search.unvisited) = (top, live);
                search.push(place);
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl Iterator for AllRoutes<'_> {
    type Item = Route;

    /// Panics if memory runs out, rather than leave out routes unsaid.
    fn next(&mut self) -> Option<Route> {
        self.next_until(&mut || false).unwrap_or_else(|error| panic!("{error}"))
    }
}
