//! Queries on a copy of the grid: among blockers, or with a clearance.

use super::crowd::Crowd;
use super::view::GridView;
use super::{Searcher, Verdict};
use crate::grid::Margin;
use crate::kernel::Kernel;
use crate::memory::collected;
use crate::meter::{Halt, Meter};
use crate::options::HAS_SHAPES;
use crate::{Cell, Diagonal, Error, Grid, Options, Outcome};

impl Searcher {
    /// The ends lie on the grid's floor.
    pub(super) fn search_in_crowd(
        &mut self,
        grid: &Grid,
        blocked: &[Cell],
        start: Cell,
        goals: &[Cell],
        options: &Options,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<Outcome, Error> {
        let is_plain = options.is_for_a_point() && !options.is_shaped() && !options.nearest && grid.terrain().is_none();
        if let (true, &[goal]) = (is_plain && options.diagonal != Diagonal::Never, goals) {
            let jumped = self.among(grid, blocked, &[], options, interrupted, |searcher, view, interrupted| {
                let meter = &mut Meter::new(options.budget, interrupted);
                let outcome = searcher.jump_from_blocker(view, start, goal, meter).transpose();
                outcome.map(|outcome| searcher.conclude(outcome, meter)).transpose()
            })?;
            if let Some(outcome) = jumped {
                return Ok(outcome);
            }
        }
        self.among(grid, blocked, &[start], options, interrupted, |searcher, view, interrupted| {
            let is_free = |&cell: &Cell| view.floor.bits().get(cell);
            let goals = collected(goals.iter().copied().filter(|goal| options.nearest || is_free(goal)))?;
            if goals.is_empty() { Ok(Outcome::NoRoute) } else { searcher.answer(view, start, &goals, interrupted) }
        })
    }

    /// Answers without taking the unit's own cell off the floor's walls, where jumps allow that.
    fn jump_from_blocker(
        &mut self,
        view: GridView,
        start: Cell,
        goal: Cell,
        meter: &mut Meter,
    ) -> Result<Option<Outcome>, Halt> {
        let floor = view.floor.bits();
        if !floor.get(start)
            && floor.get(goal)
            && view.floor.has_open_square()
            && self.switched_off != Some(Kernel::Jumps)
            && self.jumps.suits(view, &mut self.seams)?
            && let Verdict::Answered(route) = self.jumps.search_from_wall(view, start, goal, meter)?
        {
            self.last_kernel = Some(Kernel::Jumps);
            return Ok(Some(route.map_or(Outcome::NoRoute, |route| Outcome::Solved(view.priced(route)))));
        }
        Ok(None)
    }

    /// Does `work` on what the `blocked` cells leave to units on the `starts`, at the costs of the clearance.
    pub(super) fn among<T>(
        &mut self,
        grid: &Grid,
        blocked: &[Cell],
        starts: &[Cell],
        options: &Options,
        interrupted: &mut dyn FnMut() -> bool,
        work: impl FnOnce(&mut Self, GridView, &mut dyn FnMut() -> bool) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let crowd = (!blocked.is_empty()).then(|| Crowd::new(self.crowd.take(), grid, blocked, starts, options.size));
        let crowd = crowd.transpose()?;
        let walls = crowd.as_ref().map_or(grid, Crowd::grid);
        let margin = (HAS_SHAPES && options.has_margin()).then(|| {
            let fitting = walls.footing(&Options { radius: 0.0, ..*options }, interrupted)?;
            Margin::new(self.margin.take().map(|last| *last), grid, &fitting, options, interrupted).map(Box::new)
        });
        let (margin, floor) = (margin.transpose()?, walls.footing(options, interrupted)?);
        let view = GridView::new(grid, &floor, options);
        let done =
            work(self, GridView { grid: margin.as_deref().map_or(grid, Margin::grid), walls, ..view }, interrupted);
        drop(floor);
        (self.crowd, self.margin) = (crowd.or(self.crowd.take()), margin.or(self.margin.take()));
        done
    }
}
