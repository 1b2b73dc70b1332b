//! Running one kernel on seeded grids of every kind, whether or not it would be chosen there.

use super::Verdict;
use super::view::GridView;
use crate::common::rng;
use crate::judge::{Model, pick};
use crate::meter::{Halt, Meter};
use crate::{Cell, Diagonal, Grid, Options, Outcome};

/// The queries of a test.
pub(super) struct Queries<'a> {
    pub rules: &'a [Diagonal],
    pub palettes: &'a [&'a [f64]],
    /// How many goals each query from one start has. The start is never one.
    pub goals: &'a [usize],
}

pub(super) const FOUR_WAY: Queries =
    Queries { rules: &[Diagonal::Never], palettes: &[&[1.0]], goals: &[1, 1, 1, 1, 1, 1, 2, 2, 3, 9] };

#[derive(Debug, Default)]
pub(super) struct Tally {
    pub solved: usize,
    pub unsolved: usize,
    pub declined: usize,
}

impl Tally {
    /// Fails unless both answers were common.
    pub fn assert_varied(self) -> Self {
        assert!(self.solved > 200 && self.unsolved > 20, "{self:?}");
        self
    }
}

impl Queries<'_> {
    /// Checks each answer of `kernel` against the plain reference.
    pub fn judge(&self, mut kernel: impl FnMut(GridView, Cell, &[Cell], &mut Meter) -> Result<Verdict, Halt>) -> Tally {
        let mut tally = Tally::default();
        for seed in 0..200 {
            let rng = &mut rng(seed);
            let palette = pick(rng, self.palettes);
            let model = Model::varied(rng, palette);
            let (grid, options) = (model.grid(), Options { diagonal: pick(rng, self.rules), ..Options::default() });
            let Some(&start) = model.open_cells(rng, 1).first() else { continue };
            let costs = model.distances(options.diagonal, &[start]);
            for &count in self.goals {
                let goals = Vec::from_iter(model.open_cells(rng, count).into_iter().filter(|&goal| goal != start));
                if goals.is_empty() {
                    continue;
                }
                match with_view(&grid, options.diagonal, |view, meter| kernel(view, start, &goals, meter)).unwrap() {
                    Verdict::Declined => tally.declined += 1,
                    Verdict::Answered(route) => {
                        *(if route.is_some() { &mut tally.solved } else { &mut tally.unsolved }) += 1;
                        let outcome = route.map_or(Outcome::NoRoute, |route| Outcome::Solved(grid.priced(route)));
                        model.check(&options, start, &goals, &costs, &outcome);
                    }
                }
            }
        }
        tally
    }
}

/// Gives `work` the whole floor of `grid`, and a meter that never stops it.
pub(super) fn with_view<T>(grid: &Grid, rule: Diagonal, work: impl FnOnce(GridView, &mut Meter) -> T) -> T {
    let floor = grid.footing(0.0, &mut || false).unwrap();
    work(GridView { grid, floor: &floor, rule }, &mut Meter::new(None, &mut || false))
}
