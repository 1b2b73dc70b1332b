//! The ordinary search with and without one kernel, on the queries that the kernel answers.

use mazeway::internal::Kernel;
use mazeway::{Cell, Diagonal, Grid, Options, Searcher};
use mazeway_bench::kinds::{floor_cells, make};
use mazeway_bench::{best_of, geometric_mean};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;

use crate::{check_costs, cost};

const FLOORS: [&str; 14] = [
    "backtracker",
    "kruskal",
    "braided",
    "knocked",
    "wide2",
    "wide2-kruskal",
    "wide2-braided",
    "wide3",
    "wide5",
    "rooms",
    "sprinkled",
    "scattered",
    "dense",
    "empty",
];
/// A floor, and the dearest of its whole costs.
const TERRAINS: [(&str, u8); 5] = [("empty", 3), ("empty", 9), ("empty", 255), ("sprinkled", 9), ("rooms", 9)];
/// Each side, with its number of queries: small grids get many, or the branch predictor would learn them by heart.
const SIDES: [(usize, usize); 4] = [(31, 2000), (151, 400), (511, 60), (2001, 12)];
/// The most rows and columns between the ends of a near trip.
const NEAR: usize = 20;
const NEAR_QUERIES: usize = 100;
/// An input counts if the kernel answers one query in this many.
const LEAST_SHARE: usize = 10;
const PASSES: usize = 3;

fn grids(kernel: Kernel, side: usize) -> Vec<(String, Grid)> {
    let rng = &mut Rng::seed_from_u64(side as u64);
    if kernel != Kernel::Dial {
        return FLOORS.map(|kind| (kind.into(), make(kind, side, rng).grid())).into();
    }
    let terrain = |(kind, dearest): (&str, u8)| {
        let floor = make(kind, side, rng).grid();
        let cost = |at| floor.cost((at / side, at % side)) * f64::from(rng.random_range(1..=dearest));
        (format!("{kind} 1-{dearest}"), Grid::from_costs(side, side, (0..side * side).map(cost).collect()).unwrap())
    };
    TERRAINS.map(terrain).into()
}

fn trips(grid: &Grid, count: usize, reach: usize) -> Vec<[Cell; 2]> {
    let rng = &mut Rng::seed_from_u64(1);
    let starts: Vec<_> = floor_cells(grid, rng).take(count).collect();
    let trip = |start: Cell| {
        let mut near = |at: usize| rng.random_range(at.saturating_sub(reach)..grid.rows().min(at + reach + 1));
        let mut goals = std::iter::repeat_with(|| Cell::new(near(start.row), near(start.col)));
        [start, goals.find(|&goal| !grid.is_wall(goal)).unwrap()]
    };
    starts.into_iter().map(trip).collect()
}

/// The seconds of `trips` with a searcher that has answered them before, and with a new one for each; and the costs.
fn time(
    grid: &Grid,
    options: &Options,
    trips: &[[Cell; 2]],
    new: impl Fn() -> Searcher,
) -> ([f64; 2], Vec<Option<f64>>) {
    let ask = |searcher: &mut Searcher, [start, goal]: [Cell; 2]| cost(searcher.search(grid, start, &[goal], options));
    let mut kept = new();
    let (warm, costs) = best_of(PASSES, || Vec::from_iter(trips.iter().map(|&trip| ask(&mut kept, trip))));
    let (cold, again) = best_of(PASSES - 1, || Vec::from_iter(trips.iter().map(|&trip| ask(&mut new(), trip))));
    check_costs(&costs, &again);
    ([warm, cold], costs)
}

/// Prints a row, and gives the time without `kernel` over the time with it, warm and new.
fn compare_on(kernel: Kernel, title: &str, grid: &Grid, mut trips: Vec<[Cell; 2]>) -> Option<[f64; 2]> {
    let diagonal = if kernel == Kernel::Jumps { Diagonal::Strict } else { Diagonal::Never };
    let (options, mut searcher, all) = (Options { diagonal, ..Options::default() }, Searcher::new(), trips.len());
    trips.retain(|&[start, goal]| {
        // The regions answer only once a query has failed.
        (0..2).for_each(|_| _ = searcher.search(grid, start, &[goal], &options).unwrap());
        searcher.last_kernel() == Some(kernel)
    });
    if trips.len() * LEAST_SHARE < all {
        return None;
    }
    let (with, costs) = time(grid, &options, &trips, Searcher::new);
    let (without, expected) = time(grid, &options, &trips, || Searcher::without(kernel));
    check_costs(&costs, &expected);
    let ([warm, cold], each) = ([0, 1].map(|mode| without[mode] / with[mode]), 1e6 / trips.len() as f64);
    println!(
        "{kernel:?} {title:26} {:4} of {all:4}  warm {:9.2} µs {warm:7.2}x  new {:9.2} µs {cold:7.2}x",
        trips.len(),
        with[0] * each,
        with[1] * each
    );
    Some([warm, cold])
}

pub fn compare(kernel: Kernel) {
    let mut gains = Vec::new();
    for (side, count) in SIDES {
        for (name, grid) in grids(kernel, side) {
            gains.extend(compare_on(kernel, &format!("{name} {side}²"), &grid, trips(&grid, count, side)));
            if side > 2 * NEAR {
                let near = trips(&grid, count.max(NEAR_QUERIES), NEAR);
                gains.extend(compare_on(kernel, &format!("{name} {side}² near"), &grid, near));
            }
        }
    }
    for (mode, name) in ["warm", "new"].into_iter().enumerate() {
        let mut gains: Vec<_> = gains.iter().map(|gain| gain[mode]).collect();
        gains.sort_by(f64::total_cmp);
        let (mean, least, most) = (geometric_mean(&gains), gains[0], gains[gains.len() - 1]);
        println!("{kernel:?}, {name}: {mean:.2}x on {} inputs, from {least:.2}x to {most:.2}x", gains.len());
    }
}
