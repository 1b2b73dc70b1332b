//! Prepared maps give legal routes at the cost that a plain search finds, whatever index they have.

mod common;

use std::collections::HashMap;

use common::{Rng, floor_cell, rng, scattered, side};
use mazeway::generate::{Algorithm, Recipe};
use mazeway::internal::Kernel;
use mazeway::{Cell, Diagonal, Direction, Error, Grid, Method, Options, Outcome, Prepared, PreparedSearcher, Searcher};
use pathfinding::prelude::dijkstra_all;
use rand::RngExt;

const RULES: [Diagonal; 2] = [Diagonal::Never, Diagonal::Strict];

fn options(diagonal: Diagonal) -> Options {
    Options { diagonal, ..Options::default() }
}

fn allows(grid: &Grid, diagonal: Diagonal, from: Cell, way: Direction) -> bool {
    let to = from.step(way);
    let touched = [to, Cell::new(from.row, to.col), Cell::new(to.row, from.col)];
    (diagonal == Diagonal::Strict || !way.is_diagonal()) && touched.iter().all(|&cell| !grid.is_wall(cell))
}

fn costs_from(grid: &Grid, diagonal: Diagonal, start: Cell) -> HashMap<Cell, f64> {
    let weight = |way: Direction| if way.is_diagonal() { 1_414_213_562_373 } else { 1_000_000_000_000u64 };
    let steps = |&cell: &Cell| {
        let ways = Direction::ALL.into_iter().filter(move |&way| allows(grid, diagonal, cell, way));
        ways.map(move |way| (cell.step(way), weight(way)))
    };
    let reached = dijkstra_all(&start, steps).into_iter();
    reached.map(|(cell, (_, cost))| (cell, cost as f64 / 1e12)).chain([(start, 0.0)]).collect()
}

/// Checks the routes from one random start to random goals, and counts those that exist and those that don't.
fn check(rng: &mut Rng, map: &Prepared, searcher: &mut PreparedSearcher, counts: &mut [usize; 2]) {
    let (grid, diagonal) = (map.grid(), map.options().diagonal);
    let start = floor_cell(rng, grid);
    let costs = costs_from(grid, diagonal, start);
    for _ in 0..60 {
        let goal = floor_cell(rng, grid);
        let (from, to) = if rng.random() { (start, goal) } else { (goal, start) };
        let route = searcher.search(map, from, to).unwrap().into_route();
        let query = || format!("{from} to {to}, {map:?}, {}x{}: {route:?}", grid.rows(), grid.cols());
        assert_eq!(searcher.cost(map, from, to).unwrap(), route.as_ref().map(|route| route.cost()), "{}", query());
        assert_eq!(route.is_some(), costs.contains_key(&goal), "{}", query());
        counts[usize::from(route.is_none())] += 1;
        if let Some(route) = &route {
            assert!((route.cost() - costs[&goal]).abs() < 1e-7, "{} costs {}", query(), costs[&goal]);
            assert_eq!((route.start(), route.goal()), (from, to));
            assert!(route.cells().zip(route.directions()).all(|(cell, way)| allows(grid, diagonal, cell, way)));
        }
    }
}

fn check_family(seeds: u64, mut draw: impl FnMut(&mut Rng) -> Grid) -> [usize; 2] {
    let (mut searcher, mut counts) = (PreparedSearcher::new(), [0; 2]);
    for seed in 0..seeds {
        let mut rng = rng(seed);
        let grid = draw(&mut rng);
        for diagonal in RULES {
            let map = grid.prepare(&options(diagonal)).unwrap();
            assert_eq!(map.method(), Method::Full);
            (0..2).for_each(|_| check(&mut rng, &map, &mut searcher, &mut counts));
        }
    }
    counts
}

fn drawn(rows: usize, cols: usize, mut is_wall: impl FnMut(usize, usize) -> bool) -> Grid {
    let walls: Vec<bool> = (0..rows * cols).map(|at| at > 0 && is_wall(at / cols, at % cols)).collect();
    Grid::from_values(rows, cols, &walls, |wall| wall).unwrap()
}

fn noise(rng: &mut Rng, side: usize, density: f64) -> Grid {
    drawn(side, side, |_, _| rng.random_bool(density))
}

/// Open ground with boxes, discs and diamonds, whose edges are stairs of every slope.
fn shapes(rng: &mut Rng, rows: usize, cols: usize) -> Grid {
    let shapes: Vec<_> = (0..rng.random_range(1..25))
        .map(|_| {
            let centre = [rows, cols].map(|side| rng.random_range(0..side) as f64);
            (centre, [0; 2].map(|_| rng.random_range(0.6..9.0)), [1, 2, 30][rng.random_range(0..3)])
        })
        .collect();
    drawn(rows, cols, |row, col| {
        shapes.iter().any(|&([y, x], [height, width], power)| {
            ((row as f64 - y) / height).abs().powi(power) + ((col as f64 - x) / width).abs().powi(power) <= 1.0
        })
    })
}

/// Trees of corridors on no lattice: cells are opened while they touch at most `contacts` open ones.
fn corridors(rng: &mut Rng, rows: usize, cols: usize, contacts: usize) -> Grid {
    let mut floor = mazeway::Bitmap::new(rows, cols).unwrap();
    let mut frontier = Vec::from_iter((0..2).map(|_| Cell::new(rng.random_range(0..rows), rng.random_range(0..cols))));
    let choice = [3, 8, usize::MAX][rng.random_range(0..3)];
    while !frontier.is_empty() {
        let cell = frontier.swap_remove(rng.random_range(frontier.len().saturating_sub(choice)..frontier.len()));
        let around = Direction::STRAIGHT.map(|way| cell.step(way));
        if floor.contains(cell)
            && !floor.get(cell)
            && around.iter().filter(|&&next| floor.get(next)).count() <= contacts
        {
            floor.set(cell, true);
            frontier.extend(around);
        }
    }
    // Cuts leave several trees.
    (0..rng.random_range(0..4))
        .for_each(|_| floor.set(Cell::new(rng.random_range(0..rows), rng.random_range(0..cols)), false));
    let first = floor.cells().next().unwrap_or_default();
    floor.set(first, true);
    Grid::from_floor(floor)
}

#[test]
fn scattered_walls() {
    let [routes, cut_off] = check_family(120, |rng| {
        let (rows, cols) = (side(rng), side(rng).min(66));
        scattered(rng, rows, cols)
    });
    assert!(routes > 10_000 && cut_off > 1_000, "{routes} {cut_off}");
}

#[test]
fn open_ground_with_shapes() {
    let [routes, _] = check_family(150, |rng| {
        let (rows, cols) = (rng.random_range(15..70), rng.random_range(15..70));
        shapes(rng, rows, cols)
    });
    assert!(routes > 20_000, "{routes}");
}

#[test]
fn views_longer_than_a_clearance() {
    let [routes, _] = check_family(6, |rng| {
        let (rows, cols) = [(300, 290), (12, 900), (900, 12)][rng.random_range(0..3)];
        shapes(rng, rows, cols)
    });
    assert!(routes > 500, "{routes}");
}

#[test]
fn corridors_with_and_without_loops() {
    for contacts in [1, 2] {
        let [routes, _] = check_family(60, |rng| {
            let (rows, cols) = (side(rng), side(rng).min(66));
            corridors(rng, rows, cols, contacts)
        });
        assert!(routes > 5_000, "{routes}");
    }
}

#[test]
fn every_budget_is_kept_and_answers_rightly() {
    let (mut searcher, mut counts, mut methods) = (PreparedSearcher::new(), [0; 2], Vec::new());
    for (seed, diagonal) in (0..).zip(RULES) {
        let mut rng = rng(seed);
        let grid = noise(&mut rng, 90, 0.15);
        for budget in (0..28).map(|step| (300_000.0 * 1.1f64.powi(step)) as usize) {
            let map = grid.prepare_until(&options(diagonal), Some(budget), &mut |_| false).unwrap();
            assert!(map.memory() <= budget);
            check(&mut rng, &map, &mut searcher, &mut counts);
            methods.push(map.method());
        }
    }
    methods.dedup();
    assert_eq!(methods, [Method::NoRoom, Method::Light, Method::Full].repeat(2));
}

#[test]
fn routes_of_millions_of_moves_are_exact() {
    // A corridor two cells wide winds through the grid.
    for (rows, kernel) in [(600, Kernel::AllLabels), (3600, Kernel::NoLabels)] {
        let grid = drawn(rows, 1500, |row, col| row % 3 == 2 && if row % 2 == 0 { col < 1498 } else { col > 1 });
        let (strict, goal) = (options(Diagonal::Strict), Cell::new(rows - 2, 700));
        let expected = Searcher::new().search(&grid, (0, 0), &[goal], &strict).unwrap().into_route().unwrap();
        let map = grid.prepare(&strict).unwrap();
        assert_eq!(map.kernel(), Some(kernel));
        assert_eq!(map.solve((0, 0), goal).unwrap().unwrap().cost(), expected.cost());
        assert_eq!(PreparedSearcher::new().cost(&map, (0, 0), goal), Ok(Some(expected.cost())));
    }
}

#[test]
fn every_option_and_bad_ends_get_the_ordinary_answer() {
    let mut rng = rng(3);
    let plain = noise(&mut rng, 20, 0.35);
    let terrain = Grid::from_costs(20, 20, (0..400).map(|_| rng.random_range(0.5..9.0)).collect()).unwrap();
    let open = noise(&mut rng, 20, 0.03);
    let even = Grid::from_costs(20, 20, (0..400).map(|at| plain.cost((at / 20, at % 20)) * 0.3).collect()).unwrap();
    let cases = [
        (&terrain, Options::default(), Method::Unindexed),
        (&plain, options(Diagonal::Touch), Method::Unindexed),
        (&plain, options(Diagonal::Always), Method::Unindexed),
        (&plain, Options { budget: Some(30), ..Options::default() }, Method::Unindexed),
        (&open, Options { radius: 1.5, ..options(Diagonal::Strict) }, Method::Full),
        (&even, options(Diagonal::Strict), Method::Full),
        (&plain, Options { nearest: true, ..Options::default() }, Method::Full),
        (&plain, Options::default(), Method::Full),
    ];
    let gist = |outcome: Outcome| (outcome.status(), outcome.route().map(|route| (route.goal(), route.cost())));
    for (grid, options, method) in cases {
        let (map, mut searcher) = (grid.prepare(&options).unwrap(), PreparedSearcher::new());
        assert_eq!(map.method(), method);
        for _ in 0..300 {
            let [start, goal] = [0; 2].map(|_| Cell::new(rng.random_range(0..21), rng.random_range(0..21)));
            let expected = Searcher::new().search(grid, start, &[goal], &options).map(gist);
            assert_eq!(searcher.search(&map, start, goal).map(gist), expected);
            assert_eq!(searcher.cost(&map, start, goal), expected.map(|(_, route)| route.map(|(_, cost)| cost)));
        }
    }
}

#[test]
fn progress_rises_and_any_report_can_interrupt() {
    for grid in [noise(&mut rng(0), 100, 0.2), corridors(&mut rng(0), 400, 400, 1)] {
        let (strict, mut reports) = (options(Diagonal::Strict), Vec::new());
        let mut note = |fraction| {
            reports.push(fraction);
            false
        };
        grid.prepare_until(&strict, None, &mut note).unwrap();
        assert!(reports.len() > 5 && reports.is_sorted() && reports[0] == 0.0, "{reports:?}");
        assert!((0.8..=1.0).contains(reports.last().unwrap()), "{reports:?}");
        for stop_at in (0..reports.len()).step_by(reports.len().div_ceil(12)) {
            let mut calls = 0..;
            let result = grid.prepare_until(&strict, None, &mut |_| calls.next() == Some(stop_at));
            assert_eq!((result.err(), calls.next()), (Some(Error::Interrupted), Some(stop_at + 1)));
        }
    }
}

#[test]
fn threads_and_fresh_preparations_give_the_same_routes() {
    let grid = noise(&mut rng(1), 60, 0.15);
    let routes = |map: &Prepared| {
        let mut rng = rng(2);
        Vec::from_iter((0..300).map(|_| map.solve(floor_cell(&mut rng, &grid), floor_cell(&mut rng, &grid))))
    };
    let [first, second] = [0; 2].map(|_| grid.prepare(&options(Diagonal::Strict)).unwrap());
    std::thread::scope(|scope| {
        for thread in [0; 3].map(|_| scope.spawn(|| routes(&second))) {
            assert_eq!(thread.join().unwrap(), routes(&first));
        }
    });
}

#[test]
fn an_index_that_is_slower_than_searching_is_dropped() {
    let pillars: Vec<_> = (0..200 * 200).map(|at| at / 200 % 4 == 0 && at % 4 == 0).collect();
    let map = Grid::from_values(200, 200, &pillars, |wall| wall).unwrap().prepare(&Options::default()).unwrap();
    assert_eq!((map.method(), map.memory()), (Method::Unneeded, 0));
    assert_eq!(map.solve((1, 1), (199, 199)).unwrap().unwrap().moves(), 396);
    let (sprinkled, unlabelled) = (noise(&mut rng(0), 150, 0.05), |kernel| kernel == Kernel::NoLabels);
    let map = sprinkled.prepare_with(&Options::default(), None, unlabelled, &mut |_| false).unwrap();
    assert_eq!(map.method(), Method::Unneeded);
}

#[test]
fn only_scattered_walls_get_the_larger_default_budget() {
    let maze = Recipe { algorithm: Algorithm::Kruskal, braid: 1.0, ..Recipe::new(255, 255, 1) }.grid().unwrap();
    let map = maze.prepare(&options(Diagonal::Strict)).unwrap();
    assert!(map.method() == Method::Light && map.memory() <= 50_000_000, "{} bytes", map.memory());
    let map = noise(&mut rng(1), 512, 0.36).prepare(&options(Diagonal::Strict)).unwrap();
    assert!(map.method() == Method::Full && map.memory() > 50_000_000, "{} bytes", map.memory());
}
