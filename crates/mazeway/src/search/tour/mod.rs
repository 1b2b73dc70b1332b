//! Routes under a grid's rules, and routes with stops: an order is planned over the few cells that matter, and each
//! leg is then searched alone.

mod bound;
mod network;
mod order;
mod polish;
mod shortcuts;

use super::Searcher;
use super::general::{Backtracking, Steps};
use super::view::GridView;
use crate::memory::{Grow, collected};
use crate::meter::{Halt, Meter};
use crate::rules::{HAS_RULES, Keys};
use crate::settings::Settings;
use crate::trail::Trail;
use crate::walk::Order;
use crate::{Bitmap, Cell, Error, Grid, MAX_STOPS, Options, Outcome};
use network::{Marks, Network, START};
use order::{Plan, plan};

/// Where a route must go, and where it may not.
#[derive(Clone, Copy, Debug, Default)]
pub struct Trip<'a> {
    /// Where it begins.
    pub start: Cell,
    /// It ends at whichever of these is cheapest, and may cross them on the way. With none, it ends at its last stop.
    pub goals: &'a [Cell],
    /// Stops, in this order.
    pub via: &'a [Cell],
    /// Stops, in the best order.
    pub visit: &'a [Cell],
    /// As in [`Searcher::search_around`].
    pub blocked: &'a [Cell],
}

impl Trip<'_> {
    /// Whether it has any stop.
    #[inline]
    pub fn has_stops(&self) -> bool {
        !self.via.is_empty() || !self.visit.is_empty()
    }
}

impl Searcher {
    /// A cheapest route for a `trip`, which may have stops. `interrupted` is as in
    /// [`search_until`](Self::search_until).
    ///
    /// ```
    /// use mazeway::{Cell, Grid, Options, Searcher, Trip};
    ///
    /// let (grid, coins) = (Grid::from_rows(&["......"], '#')?, [Cell::new(0, 5), Cell::new(0, 0)]);
    /// let trip = Trip { start: Cell::new(0, 1), visit: &coins, ..Trip::default() };
    /// let route = Searcher::new().travel(&grid, trip, &Options::default(), &mut || false)?.into_route().unwrap();
    /// assert_eq!((route.moves(), route.stops()), (6, &[coins[1], coins[0]][..]));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    #[inline]
    pub fn travel(
        &mut self,
        grid: &Grid,
        trip: Trip,
        options: &Options,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Outcome, Error> {
        match trip.has_stops() {
            true if !HAS_RULES => {
                Err(Error::Conflict { option: "a stop", with: "a build without the feature `rules`" })
            }
            true => self.tour(grid, trip, options, None, interrupted),
            false => self.search_around(grid, trip.blocked, trip.start, trip.goals, options, interrupted),
        }
    }

    /// Like [`travel`](Self::travel), but each leg is the first way that backtracking in `order` comes upon. It also
    /// gives the cells that were given up.
    pub fn backtrack(
        &mut self,
        grid: &Grid,
        trip: Trip,
        order: Order,
        budget: Option<u64>,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<(Outcome, Bitmap), Error> {
        let mut search = Backtracking { order, dead_ends: grid.floor().blank()? };
        let outcome =
            self.tour(grid, trip, &Options { budget, ..Options::default() }, Some(&mut search), interrupted)?;
        outcome.route().iter().flat_map(|route| route.cells()).for_each(|cell| search.dead_ends.set(cell, false));
        Ok((outcome, search.dead_ends))
    }

    #[inline(never)]
    pub(super) fn tour(
        &mut self,
        grid: &Grid,
        trip: Trip,
        options: &Options,
        backtracking: Option<&mut Backtracking>,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Outcome, Error> {
        let marks = checked_marks(grid, trip, options, interrupted)?;
        let travel = |searcher: &mut Self, view: GridView, interrupted: &mut dyn FnMut() -> bool| {
            let meter = &mut Meter::new(options.budget, interrupted);
            let outcome = searcher.follow_plan(view, trip, &marks, backtracking, meter);
            searcher.conclude(outcome, meter)
        };
        self.among(grid, trip.blocked, &[trip.start], options, interrupted, travel)
    }

    fn follow_plan(
        &mut self,
        view: GridView,
        trip: Trip,
        marks: &Marks,
        mut backtracking: Option<&mut Backtracking>,
        meter: &mut Meter,
    ) -> Result<Outcome, Halt> {
        let mut steps = Steps::new(view, false);
        let Some(Plan { order, is_proven }) = (match has_choices(marks) {
            true => {
                steps.keys = Keys::MAX;
                plan(&Network::new(marks, trip.goals, self.general.get_or_insert_default(), &steps, meter)?, meter)?
            }
            false => Some(Plan { order: marks.via.clone(), is_proven: true }),
        }) else {
            return Ok(Outcome::NoRoute);
        };
        let (mut trail, mut done) = (Trail::new(trip.start), marks.nothing_done());
        let legs = order.iter().map(|&mark| std::slice::from_ref(&marks.all[mark].cell)).chain([trip.goals]);
        for (from, goals) in [START].into_iter().chain(order.iter().copied()).zip(legs).filter(|leg| !leg.1.is_empty())
        {
            marks.arrive(&mut done, from);
            steps.keys = done.keys;
            let is_reached = match backtracking.as_mut() {
                Some(search) => search.extend(&steps, &mut trail, goals, meter)?,
                None => self.extend(&steps, &mut trail, goals, meter)?,
            };
            if !is_reached && view.options.nearest {
                self.general.get_or_insert_default().approach(&steps, &mut trail, goals, meter)?;
                return Ok(Outcome::Partial(trail.finish()));
            } else if !is_reached {
                return Ok(Outcome::NoRoute);
            }
        }
        trail.course.is_unproven = !is_proven;
        let (route, mut done, mut stops) = (trail.finish(), marks.nothing_done(), Vec::new());
        // A leg may pass a stop before its turn.
        for (cell, &mark) in route.cells().filter_map(|cell| Some((cell, marks.numbers.get(&cell)?))) {
            if marks.is_due_stop(&done, mark) {
                stops.try_push(cell)?;
            }
            marks.arrive(&mut done, mark);
        }
        Ok(Outcome::Solved(route.with_stops(stops)))
    }

    /// Adds a cheapest leg to the `trail`, if there is one. On a plain grid the tuned searches find it.
    fn extend(&mut self, steps: &Steps, trail: &mut Trail, goals: &[Cell], meter: &mut Meter) -> Result<bool, Halt> {
        let (view, floor) = (steps.view, steps.view.floor.bits());
        let goals = collected(goals.iter().copied().filter(|&goal| floor.get(goal)))?;
        if goals.is_empty() || !floor.get(trail.end()) {
            return Ok(false);
        } else if let Some(is_reached) = self.take_shortcuts(steps, trail, &goals, meter)? {
            return Ok(is_reached);
        } else if view.grid.layout().is_some() {
            return self.general.get_or_insert_default().extend(steps, trail, &goals, meter);
        }
        let outcome = self.outcome(view, trail.end(), &goals, meter)?;
        Ok(outcome.route().map(|route| trail.follow(route)).transpose()?.is_some())
    }
}

/// Whether the order isn't given.
fn has_choices(marks: &Marks) -> bool {
    marks.all.iter().any(|mark| mark.is_visit || mark.doors != 0)
}

/// The marks of a `trip`, unless it or its `options` must be refused.
fn checked_marks(
    grid: &Grid,
    trip: Trip,
    options: &Options,
    interrupted: &mut dyn FnMut() -> bool,
) -> Result<Marks, Error> {
    grid.check_options(options)?;
    let marks = Marks::new(grid, trip);
    if trip.has_stops() || has_choices(&marks) {
        options.allow_only(&["diagonal", "radius", "size", "price", "clearance", "budget"], "stops or keys")?;
    }
    if has_choices(&marks) && marks.all.len() > MAX_STOPS + 1 {
        return Err(Error::TooManyStops { count: marks.all.len() - 1 });
    }
    let floor = grid.footing(options, interrupted)?;
    options.check_end(grid, floor.bits(), "start", trip.start)?;
    trip.via.iter().try_for_each(|&stop| options.check_end(grid, floor.bits(), "stop", stop))?;
    trip.visit.iter().try_for_each(|&stop| options.check_end(grid, floor.bits(), "stop", stop))?;
    if !trip.goals.is_empty() || !trip.has_stops() {
        options.check_ends(grid, floor.bits(), trip.start, trip.goals)?;
    }
    Ok(marks)
}
