//! Leaving a start that lies within the radius of a wall.

use std::ops::ControlFlow;

use super::Searcher;
use super::view::GridView;
use crate::memory::Grow;
use crate::meter::{Halt, Meter};
use crate::{Cell, Error, Options, Outcome, Route};

/// Ways out whose costs differ by less than this share are equally short.
const TIE: f64 = 1e-11;

impl Searcher {
    /// Answers for a `start` that is floor, but too close to a wall.
    #[cold]
    pub(super) fn escape(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Outcome, Error> {
        // The way out keeps what distance the start has, so that it leads through no narrower gap.
        let kept = Options { radius: view.walls.whole_radius_at(start, view.options)?, ..*view.options };
        let floor = view.walls.footing(&kept, interrupted)?;
        let meter = &mut Meter::new(view.options.budget, interrupted);
        let ways_out = self.ways_out(view, GridView { floor: &floor, ..view }, start, meter);
        let outcome = ways_out.and_then(|ways| self.best_after(&ways, view, goals, meter));
        self.conclude(outcome, meter)
    }

    /// The shortest ways across the `near` floor to that of `view`.
    fn ways_out(&mut self, view: GridView, near: GridView, start: Cell, meter: &mut Meter) -> Result<Vec<Route>, Halt> {
        let (mut exits, mut least) = (Vec::new(), f64::INFINITY);
        self.terrain.settle(near, &[start], None, meter, |cell, cost, _| {
            if cost > least * (1.0 + TIE) {
                return Ok(ControlFlow::Break(()));
            }
            if view.floor.bits().get(cell) {
                least = least.min(cost);
                exits.try_push(cell)?;
            }
            Ok(ControlFlow::Continue(()))
        })?;
        exits.into_iter().map(|exit| Ok(self.terrain.route(near, start, exit)?)).collect()
    }

    /// The best outcome that begins with one of the `ways`.
    fn best_after(
        &mut self,
        ways: &[Route],
        view: GridView,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Outcome, Halt> {
        let mut best = None::<(_, Route)>;
        for way in ways {
            let options = Options { facing: way.directions().last(), ..*view.options };
            let rest = self.outcome(GridView { options: &options, ..view }, way.goal(), goals, meter)?;
            let Some(rest) = rest.into_route() else { continue };
            let route = view.priced(way.then(&rest)?);
            let rank =
                (goals.iter().map(|goal| goal.squared_distance(route.goal())).min(), route.cost(), route.turns());
            if best.as_ref().is_none_or(|best| rank < best.0) {
                best = Some((rank, route));
            }
        }
        Ok(best.map_or(Outcome::NoRoute, |(_, route)| Outcome::toward(goals, route)))
    }
}
