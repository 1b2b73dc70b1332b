//! Prepared maps beside the ordinary search: `prepared [FOLDER | PART OF A NAME]`.
//!
//! Given a folder of Moving AI maps and scenarios, it checks every published cost and times 500 queries on each map.
//! Otherwise it makes its own grids, and checks them against the ordinary search.

use std::hint::black_box;
use std::path::Path;
use std::time::Instant;

use mazeway::generate::{Algorithm, Recipe};
use mazeway::{Cell, Choice, Diagonal, Grid, Options, Prepared, PreparedSearcher, Route, Searcher};
use mazeway_bench::best_of;
use mazeway_bench::kinds::floor_cells;
use mazeway_bench::scenario::{Scenario, check_cost};
use peak_alloc::PeakAlloc;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;

#[global_allocator]
static MEMORY: PeakAlloc = PeakAlloc;

const QUERIES: usize = 500;

fn main() {
    println!("{:31} prepare s  peak MB  longest silence ms  route µs  cost µs  ordinary µs", "");
    match std::env::args().nth(1).unwrap_or_default() {
        folder if Path::new(&folder).is_dir() => published(folder.as_ref()),
        wanted => generated(&wanted),
    }
}

fn published(folder: &Path) {
    for Scenario { name, grid, rows } in Scenario::all_in(folder) {
        let queries: Vec<_> = rows.iter().take(QUERIES).map(|&(ends, _)| ends).collect();
        let map = measure(&name, &grid, Diagonal::Strict, None, &queries);
        for (ends, published) in rows {
            check_cost(ends, map.solve(ends[0], ends[1]).unwrap().unwrap().cost(), published);
        }
    }
}

fn generated(wanted: &str) {
    let maze = |side: usize, algorithm, braid| {
        Recipe { algorithm, braid, ..Recipe::new(side / 2, side / 2, 1) }.grid().unwrap()
    };
    let scattered = |side: usize, density| {
        let rng = &mut Rng::seed_from_u64(1);
        let walls: Vec<_> = (0..side * side).map(|_| rng.random_bool(density)).collect();
        Grid::from_values(side, side, &walls, |wall| wall).unwrap()
    };
    let disc = || {
        let places: Vec<_> = (0..2001 * 2001).collect();
        Grid::from_values(2001, 2001, &places, |at: i32| {
            (at / 2001 - 1000).pow(2) + (at % 2001 - 1000).pow(2) > 999_999
        })
        .unwrap()
    };
    let cases: [(&str, &dyn Fn() -> Grid, _); _] = [
        ("backtracker 1001²", &|| maze(1001, Algorithm::Backtracker, 0.0), None),
        ("backtracker 4001²", &|| maze(4001, Algorithm::Backtracker, 0.0), None),
        ("kruskal 1001²", &|| maze(1001, Algorithm::Kruskal, 0.0), None),
        ("kruskal 4001²", &|| maze(4001, Algorithm::Kruskal, 0.0), None),
        ("braided 0.1 511²", &|| maze(511, Algorithm::Backtracker, 0.1), None),
        ("braided 1.0 511²", &|| maze(511, Algorithm::Backtracker, 1.0), None),
        ("braided kruskal 511²", &|| maze(511, Algorithm::Kruskal, 1.0), None),
        ("braided 0.5 2001²", &|| maze(2001, Algorithm::Backtracker, 0.5), None),
        ("empty 2048²", &|| scattered(2048, 0.0), None),
        ("disc 2001²", &disc, None),
        ("scattered 0.1% 512²", &|| scattered(512, 0.001), None),
        ("scattered 1% 512²", &|| scattered(512, 0.01), None),
        ("scattered 5% 512²", &|| scattered(512, 0.05), None),
        ("scattered 30% 512²", &|| scattered(512, 0.3), None),
        ("scattered 10% in 100 MB", &|| scattered(512, 0.1), Some(100_000_000)),
    ];
    for (name, grid, memory) in cases.into_iter().filter(|(name, ..)| name.contains(wanted)) {
        let (grid, rng) = (grid(), &mut Rng::seed_from_u64(2));
        let ends: Vec<_> = floor_cells(&grid, rng).take(2 * QUERIES).collect();
        for diagonal in [Diagonal::Never, Diagonal::Strict] {
            measure(name, &grid, diagonal, memory, ends.as_chunks().0);
        }
    }
}

/// Prints one line of figures.
fn measure(name: &str, grid: &Grid, diagonal: Diagonal, memory: Option<usize>, queries: &[[Cell; 2]]) -> Prepared {
    let options = Options { diagonal, ..Options::default() };
    MEMORY.reset_peak_usage();
    let (before, mut last_report, mut silence) = (MEMORY.current_usage(), Instant::now(), 0f64);
    let mut note = |_| {
        silence = silence.max(std::mem::replace(&mut last_report, Instant::now()).elapsed().as_secs_f64());
        false
    };
    let (seconds, map) = best_of(1, || grid.prepare_until(&options, memory, &mut note).unwrap());
    let peak = (MEMORY.peak_usage() - before) as f64 / 1e6;

    let (mut searcher, mut ordinary) = (PreparedSearcher::new(), Searcher::new());
    let each = |queries: &[[Cell; 2]], passes, ask: &mut dyn FnMut(Cell, Cell)| {
        let (seconds, ()) = best_of(passes, || queries.iter().for_each(|&[start, goal]| ask(start, goal)));
        seconds * 1e6 / queries.len() as f64
    };
    let route = each(queries, 3, &mut |start, goal| _ = black_box(searcher.search(&map, start, goal)));
    let cost = each(queries, 3, &mut |start, goal| _ = black_box(searcher.cost(&map, start, goal)));
    let unprepared = each(&queries[..queries.len().min(20)], 1, &mut |start, goal| {
        let outcome = ordinary.search(grid, start, &[goal], &options).unwrap();
        assert_eq!(searcher.cost(&map, start, goal).unwrap(), outcome.route().map(Route::cost));
    });
    println!(
        "{name:24} {:6} {seconds:9.3} {peak:8.0} {:19.1} {route:9.2} {cost:8.2} {unprepared:12.0}  {:?}",
        diagonal.name(),
        silence * 1e3,
        map.method(),
    );
    map
}
