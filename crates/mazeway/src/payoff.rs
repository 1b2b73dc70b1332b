//! Deciding when preparing a map pays.
//!
//! Preparing can change which of two equally cheap routes a query gets. So the decision counts work, never time, and
//! the same queries get the same routes on any machine.

use crate::{Cell, Error, Grid, Options, Searcher};

/// What a unit of [`Searcher::work`] takes, on the scale of [`Grid::preparation_seconds`].
const WORK_SECONDS: f64 = 5e-9;
/// What a query still takes on a prepared map.
const PREPARED_SECONDS: f64 = 1e-6;
/// The most queries that are tried for an estimate, and the most as a share of all.
const SAMPLE: usize = 128;
const SAMPLE_SHARE: usize = 16;
/// Scenarios come sorted by length, so the sample is spread by a stride that is a large prime.
const SAMPLE_STRIDE: usize = 1_000_003;
/// The most that trying queries may take, as a share of the preparation that it may save.
const TRIAL_SHARE: f64 = 1.0 / 8.0;

/// Weighs a stream of queries against the work of preparing their map.
pub struct Payoff<'a> {
    grid: &'a Grid,
    options: Options,
    threads: usize,
    /// What preparing would have saved so far, in seconds.
    saving: f64,
    preparation: Option<f64>,
}

impl<'a> Payoff<'a> {
    /// For queries under `options` that `threads` threads share.
    pub fn new(grid: &'a Grid, options: &Options, threads: usize) -> Result<Self, Error> {
        grid.check_options(options)?;
        Ok(Self { grid, options: *options, threads, saving: 0.0, preparation: None })
    }

    /// Counts in the `next` queries, by trying a few of them, and says whether to prepare before answering them.
    pub fn reached(&mut self, next: &[(Cell, Cell)]) -> bool {
        let count = SAMPLE.min(next.len() / SAMPLE_SHARE);
        if count == 0 || self.grid.rules().is_some() || !self.grid.can_index(&self.options) {
            return false;
        }
        let preparation = *self.preparation.get_or_insert_with(|| self.grid.preparation_seconds(&self.options));
        let (mut searcher, mut totals) = (Searcher::new(), vec![0.0]);
        for &(start, goal) in (1..=count).map(|turn| &next[turn * SAMPLE_STRIDE % next.len()]) {
            // A bad query is no work, here as later.
            let _ = searcher.search(self.grid, start, &[goal], &self.options);
            totals.push(searcher.work() as f64 * WORK_SECONDS);
            if totals[totals.len() - 1] > preparation * TRIAL_SHARE {
                break;
            }
        }
        // The first queries also fill the searcher's caches, so only the later half tells what the rest will take.
        let (last, half) = (totals.len() - 1, (totals.len() - 1) / 2);
        let each = (totals[last] - totals[half]) / (last - half) as f64;
        self.saving += (each - PREPARED_SECONDS).max(0.0) * next.len() as f64 / self.threads as f64;
        self.saving >= preparation
    }
}
