//! What each kernel is worth: `kernels [NAME...]`, where a name is a kernel of the ordinary search, `indexes` or
//! `labellers`. The default is all. `docs/kernels.md` has the method and the results.

mod indexes;
mod labellers;
mod searches;

use mazeway::internal::Kernel::*;
use mazeway::{Outcome, Route};

/// Asserts that two lists of answers have the same costs.
fn check_costs(ours: &[Option<f64>], theirs: &[Option<f64>]) {
    let agree = |(a, b): (&Option<f64>, &Option<f64>)| a.zip(*b).map_or(a == b, |(a, b)| (a - b).abs() <= 1e-9 * a);
    assert!(ours.len() == theirs.len() && ours.iter().zip(theirs).all(agree), "{ours:?} is not {theirs:?}");
}

fn cost(outcome: Result<Outcome, mazeway::Error>) -> Option<f64> {
    outcome.unwrap().route().map(Route::cost)
}

fn main() {
    let names: Vec<_> = std::env::args().skip(1).collect();
    let wanted = |name: &str| names.is_empty() || names.iter().any(|wanted| wanted.eq_ignore_ascii_case(name));
    for kernel in [Direct, Forks, Detours, Doors, Peel, Jumps, Dial, Regions] {
        if wanted(&format!("{kernel:?}")) {
            searches::compare(kernel);
        }
    }
    if wanted("labellers") {
        labellers::compare();
    }
    if wanted("indexes") {
        indexes::compare();
    }
}
