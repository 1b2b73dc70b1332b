//! What the benchmarks in `src/bin` share. Run one with `cargo run --release -p mazeway-bench --bin NAME`.

pub mod kinds;
pub mod plain;
pub mod scenario;

use std::hint::black_box;
use std::time::Instant;

/// The seconds of the fastest of `passes` runs of `work`, and what the last one gave.
pub fn best_of<T>(passes: usize, mut work: impl FnMut() -> T) -> (f64, T) {
    let mut pass = || {
        let clock = Instant::now();
        let result = black_box(work());
        (clock.elapsed().as_secs_f64(), result)
    };
    let first = pass();
    (1..passes).fold(first, |(best, previous), _| {
        drop(previous);
        let (seconds, result) = pass();
        (seconds.min(best), result)
    })
}

/// The geometric mean of some ratios.
pub fn geometric_mean(ratios: &[f64]) -> f64 {
    (ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64).exp()
}
