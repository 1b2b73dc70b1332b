//! Each index of a prepared map beside the lighter ones, and beside the ordinary search.

use mazeway::internal::Kernel::{self, *};
use mazeway::{Cell, Choice, Diagonal, Options, PreparedSearcher, Searcher};
use mazeway_bench::best_of;
use mazeway_bench::kinds::{floor_cells, make};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg as Rng;

use crate::{check_costs, cost};

const GRIDS: [(&str, [usize; 2]); 7] = [
    ("backtracker", [151, 1001]),
    ("kruskal", [151, 1001]),
    ("braided", [151, 1001]),
    ("wide5", [151, 1001]),
    ("rooms", [151, 1001]),
    ("dense", [151, 511]),
    ("sprinkled", [151, 301]),
];
const QUERIES: usize = 300;

/// Each kernel, with the switches that make it the best one left.
const INDEXES: [(Kernel, fn(Kernel) -> bool); 4] = [
    (Forest, |_| true),
    (AllLabels, |kernel| kernel != Forest),
    (SomeLabels, |kernel| matches!(kernel, SomeLabels | NoLabels)),
    (NoLabels, |kernel| kernel == NoLabels),
];

pub fn compare() {
    for (kind, side) in GRIDS.into_iter().flat_map(|(kind, sides)| sides.map(|side| (kind, side))) {
        let rng = &mut Rng::seed_from_u64(1);
        let grid = make(kind, side, rng).grid();
        let ends: Vec<Cell> = floor_cells(&grid, rng).take(2 * QUERIES).collect();
        let time = |ask: &mut dyn FnMut(Cell, Cell) -> Option<f64>| {
            let (seconds, costs) = best_of(2, || Vec::from_iter(ends.chunks(2).map(|trip| ask(trip[0], trip[1]))));
            (seconds * 1e6 / QUERIES as f64, costs)
        };
        for diagonal in [Diagonal::Never, Diagonal::Strict] {
            let (options, mut searcher) = (Options { diagonal, ..Options::default() }, Searcher::new());
            let (ordinary, expected) = time(&mut |start, goal| cost(searcher.search(&grid, start, &[goal], &options)));
            print!("{kind:11} {side:4}² {:6} ordinary {ordinary:7.1} µs", diagonal.name());
            for (kernel, is_on) in INDEXES {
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
    }
}
