//! Running one kernel on seeded grids of every kind, whether or not it would be chosen there.

use super::Verdict;
use super::view::GridView;
use crate::common::rng;
use crate::judge::{Model, pick};
use crate::meter::{Halt, Meter};
use crate::{Cell, Diagonal, Grid, Options, Outcome, Price};

/// The queries of a test.
pub(super) struct Queries<'a> {
    pub rules: &'a [Diagonal],
    pub palettes: &'a [&'a [f64]],
    pub prices: &'a [Price],
    /// How many goals each query from one start has. The start is never one.
    pub goals: &'a [usize],
}

pub(super) const FOUR_WAY: Queries = Queries {
    rules: &[Diagonal::Never],
    palettes: &[&[1.0]],
    prices: &[Price::Entered],
    goals: &[1, 1, 1, 1, 1, 1, 2, 2, 3, 9],
};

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
            let mut model = Model::varied(rng, palette);
            if palette.len() > 1 && seed % 2 == 0 {
                model = model.patched(rng, palette);
            }
            model.price = pick(rng, self.prices);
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
                        let outcome =
                            route.map_or(Outcome::NoRoute, |route| Outcome::Solved(grid.priced(route, grid.price())));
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
    let options = Options { diagonal: rule, ..Options::default() };
    let floor = grid.footing(&options, &mut || false).unwrap();
    work(GridView::new(grid, &floor, &options), &mut Meter::new(None, &mut || false))
}
