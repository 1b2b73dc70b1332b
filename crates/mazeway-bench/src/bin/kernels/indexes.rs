//! Each index of a prepared map beside the lighter ones, and beside the ordinary search.

use mazeway::internal::Kernel::{self, *};
use mazeway::{Cell, Choice, Diagonal, Grid, Options, PreparedSearcher, Searcher};
use mazeway_bench::best_of;
use mazeway_bench::kinds::{floor_cells, make};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg as Rng;

use crate::{check_costs, cost};

const GRIDS: [(&str, [usize; 2]); 8] = [
    ("backtracker", [151, 1001]),
    ("kruskal", [151, 1001]),
    ("braided", [151, 1001]),
    ("wide5", [151, 1001]),
    ("rooms", [151, 1001]),
    ("dense", [151, 511]),
    ("scattered", [151, 511]),
    ("sprinkled", [151, 301]),
];
const QUERIES: usize = 300;

type Switches = fn(Kernel) -> bool;

/// Each kernel, with the switches that make it the best one left.
const INDEXES: [(Kernel, Switches); 4] = [
    (Forest, |_| true),
    (AllLabels, |kernel| kernel != Forest),
    (SomeLabels, |kernel| matches!(kernel, SomeLabels | NoLabels)),
    (NoLabels, |kernel| kernel == NoLabels),
];

/// Prints the figures of each of `indexes` that preparing keeps.
fn compare_on(name: &str, grid: &Grid, diagonal: Diagonal, indexes: &[(Kernel, Switches)]) {
    let ends: Vec<Cell> = floor_cells(grid, &mut Rng::seed_from_u64(2)).take(2 * QUERIES).collect();
    let time = |ask: &mut dyn FnMut(Cell, Cell) -> Option<f64>| {
        let (seconds, costs) = best_of(2, || Vec::from_iter(ends.chunks(2).map(|trip| ask(trip[0], trip[1]))));
        (seconds * 1e6 / QUERIES as f64, costs)
    };
    let (options, mut searcher) = (Options { diagonal, ..Options::default() }, Searcher::new());
    let (ordinary, expected) = time(&mut |start, goal| cost(searcher.search(grid, start, &[goal], &options)));
    print!("{name:11} {:4}² {:6} ordinary {ordinary:7.1} µs", grid.rows(), diagonal.name());
    for &(kernel, is_on) in indexes {
        let prepare = || grid.prepare_with(&options, Some(usize::MAX), is_on, &mut |_| false).unwrap();
        let ((seconds, map), mut searcher) = (best_of(1, prepare), PreparedSearcher::new());
        if map.kernel() == Some(kernel) {
            let (each, costs) = time(&mut |start, goal| cost(searcher.search(&map, start, goal)));
            check_costs(&costs, &expected);
            print!(" | {kernel:?} {each:.2} µs {:.1} MB {seconds:.3} s", map.memory() as f64 / 1e6);
        }
    }
    println!();
}

pub fn compare() {
    let grid = |kind, side| make(kind, side, &mut Rng::seed_from_u64(1)).grid();
    for (kind, side) in GRIDS.into_iter().flat_map(|(kind, sides)| sides.map(|side| (kind, side))) {
        for diagonal in [Diagonal::Never, Diagonal::Strict] {
            compare_on(kind, &grid(kind, side), diagonal, &INDEXES);
        }
    }
    // Its routes are too long for labels, so it gets the lightest index with every kernel switched on.
    let mut looped = grid("backtracker", 4001);
    [(1, 2), (2, 1), (2, 3), (3, 2)].into_iter().for_each(|door| looped.set_wall(door, false).unwrap());
    compare_on("one loop", &looped, Diagonal::Never, &[(NoLabels, |_| true)]);
}
