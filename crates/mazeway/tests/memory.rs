//! Running out of memory is an error that breaks nothing.
//!
//! A limit holds for a whole process, so each test runs again in a child, where an abort would also show.
#![cfg(unix)]

mod common;

use std::alloc::System;
use std::fmt::Debug;
use std::process::Command;

use cap::Cap;
use common::{rng, wide_maze};
use mazeway::generate::Recipe;
use mazeway::internal::Kernel;
use mazeway::walk::{AllRoutes, Backtracker, Frontier, Order};
use mazeway::{Bitmap, Cell, Diagonal, Error, Grid, Options, PreparedSearcher, Searcher};
use rand::RngExt;

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

/// Whether this is the child. If not, runs the current test in one, after the shell commands `set_up`.
fn is_child(set_up: &str) -> bool {
    if std::env::var_os("MAZEWAY_TEST_CHILD").is_some() {
        return true;
    }
    let test = std::thread::current().name().unwrap().to_owned();
    let mut shell = Command::new("sh");
    shell.args(["-ec", &format!("{set_up}\nexec \"$0\" --exact {test}")]).arg(std::env::current_exe().unwrap());
    let child = shell.env("MAZEWAY_TEST_CHILD", "1").output().unwrap();
    let said = String::from_utf8_lossy(&child.stdout) + String::from_utf8_lossy(&child.stderr);
    assert!(child.status.success() && said.contains("1 passed"), "{said}");
    false
}

/// What buffers of a fixed size may take, which are not covered.
const SLACK: usize = 8 << 10;

/// Runs `job` on a `new` state with ever more memory, until that is enough, so that each buffer that raises its peak
/// is refused in turn. After each refusal the same state must give the usual answer when the limit is lifted.
fn starve<S, T: PartialEq + Debug>(name: &str, new: impl Fn() -> S, job: impl Fn(&mut S) -> Result<T, Error>) {
    let expected = job(&mut new()).unwrap();
    let mut allowed = SLACK;
    loop {
        let mut state = new();
        MEMORY.set_limit(MEMORY.allocated() + allowed).unwrap();
        let answer = job(&mut state);
        MEMORY.set_limit(usize::MAX).unwrap();
        match answer {
            Err(Error::OutOfMemory { bytes }) => assert!(bytes > 0 && job(&mut state).unwrap() == expected, "{name}"),
            answer => return assert!(answer.unwrap() == expected && allowed > SLACK, "{name} in {allowed} bytes"),
        }
        allowed += allowed / 5;
    }
}

const SIDE: usize = 401;
const ENDS: [Cell; 2] = [Cell::new(1, 1), Cell::new(SIDE - 2, SIDE - 2)];

fn rule(diagonal: Diagonal) -> Options {
    Options { diagonal, ..Options::default() }
}

fn maze(braid: f64) -> Grid {
    Recipe { braid, ..Recipe::new(SIDE / 2, SIDE / 2, 1) }.grid().unwrap()
}

/// Scattered walls that keep away from the ends, on floor that costs up to `dearest`.
fn land(walls: f64, dearest: f64) -> Grid {
    let rng = &mut rng(1);
    let cost = |at: usize| {
        let is_by_end = ENDS.iter().any(|end| end.manhattan(Cell::new(at / SIDE, at % SIDE)) < 9);
        if !is_by_end && rng.random_bool(walls) { f64::INFINITY } else { rng.random_range(1.0..=dearest) }
    };
    Grid::from_costs(SIDE, SIDE, (0..SIDE * SIDE).map(cost).collect()).unwrap()
}

#[test]
fn every_search_survives_a_refusal() {
    if !is_child("") {
        return;
    }
    let mut halved = land(0.2, 1.0);
    (0..SIDE).for_each(|col| halved.set_wall((SIDE / 2, col), true).unwrap());
    let mut wide = wide_maze(&mut rng(0), SIDE, SIDE);
    ENDS.into_iter().for_each(|end| wide.set_wall(end, false).unwrap());
    let (plain, strict) = (Options::default(), rule(Diagonal::Strict));
    let cases = [
        (maze(0.0), plain, Kernel::Doors),
        (land(0.3, 1.0), plain, Kernel::Detours),
        (wide, plain, Kernel::Forks),
        (land(0.02, 1.0), strict, Kernel::Jumps),
        (land(0.01, 1.0), Options { radius: 2.0, ..strict }, Kernel::Jumps),
        (land(0.1, 9.0), strict, Kernel::Terrain),
        (halved.clone(), plain, Kernel::Regions),
        (halved, Options { nearest: true, ..strict }, Kernel::Terrain),
    ];
    for (grid, options, kernel) in cases {
        let twice = |(grid, searcher): &mut (Grid, Searcher)| {
            searcher.search(grid, ENDS[0], &ENDS[1..], &options)?;
            let outcome = searcher.search(grid, ENDS[0], &ENDS[1..], &options)?;
            Ok((outcome, searcher.last_kernel()))
        };
        let new = || (grid.clone(), Searcher::new());
        assert_eq!(twice(&mut new()).unwrap().1, Some(kernel));
        starve(&format!("{kernel:?}, {options:?}"), new, twice);
    }
}

#[test]
fn fields_grids_and_edits_survive_a_refusal() {
    if !is_child("") {
        return;
    }
    let grid = land(0.1, 9.0);
    for limit in [Some(100.0), None] {
        let costs = |grid: &mut Grid| grid.distances(&ENDS[..1], &Options::default(), limit)?.into_costs();
        starve("a field", || grid.clone(), costs);
    }
    let costs = Vec::from_iter((0..SIDE * SIDE).map(|at| grid.cost((at / SIDE, at % SIDE))));
    starve("building", || (), |()| Ok(Grid::from_terrain(SIDE, SIDE, &costs, |cost| cost)?.cost(ENDS[0])));
    starve("copying", || (), |()| Ok(grid.try_clone()?.cost(ENDS[0])));
    let remembering = |first: f64| {
        let mut grid = maze(0.0);
        [first, f64::INFINITY].into_iter().for_each(|cost| grid.set_cost(ENDS[0], cost).unwrap());
        grid
    };
    for (first, then) in [(1.0, 2.0), (1.0, 0.1), (2.0, 2.5), (2.5, 0.1)] {
        let edit = |grid: &mut Grid| {
            assert_eq!((grid.is_wall(ENDS[0]), grid.open_cost(ENDS[0]), grid.has_costs()), (true, first, false));
            grid.set_cost(ENDS[0], then).map(|()| grid.cost(ENDS[0]))
        };
        starve("an edit", || remembering(first), edit);
    }
}

#[test]
fn an_edit_drops_the_floor_of_a_radius_that_it_cannot_copy() {
    if !is_child("") {
        return;
    }
    let (original, options) = (land(0.0, 1.0), Options { radius: 2.0, ..Options::default() });
    let stay = |grid: &Grid| Searcher::new().search(grid, ENDS[0], &ENDS[..1], &options);
    assert!(stay(&original).is_ok());
    let mut copy = original.clone();
    MEMORY.set_limit(MEMORY.allocated() + SLACK).unwrap();
    let edited = copy.set_wall((2, 2), true);
    MEMORY.set_limit(usize::MAX).unwrap();
    assert!(edited.is_ok() && matches!(stay(&copy), Err(Error::NearWall { .. })) && stay(&original).is_ok());
}

#[test]
fn walks_survive_a_refusal() {
    if !is_child("") {
        return;
    }
    let (grid, order) = (land(0.05, 9.0), Order::default());
    starve(
        "backtracking",
        || (),
        |()| {
            let mut search = Backtracker::new(&grid, ENDS[0], &ENDS[1..], order)?;
            search.by_ref().for_each(drop);
            Ok((search.try_outcome()?, search.dead_ends()?))
        },
    );
    for new in [Frontier::breadth_first, Frontier::a_star] {
        starve(
            "a frontier",
            || (),
            |()| {
                let mut search = new(&grid, ENDS[0], &ENDS[1..], order)?;
                search.by_ref().for_each(drop);
                search.try_outcome()
            },
        );
    }
    for given in [0, 1] {
        let routes = || {
            let mut routes = AllRoutes::new(&grid, ENDS[0], &ENDS[1..], order).unwrap();
            routes.by_ref().take(given).for_each(drop);
            routes
        };
        starve("every route", routes, |routes| routes.next_until(&mut || false));
    }
}

#[test]
fn preparing_and_prepared_queries_survive_a_refusal() {
    if !is_child("") {
        return;
    }
    let every: fn(Kernel) -> bool = |_| true;
    let lighter: [fn(Kernel) -> bool; 2] = [|kernel| kernel == Kernel::SomeLabels, |kernel| kernel == Kernel::NoLabels];
    for (grid, is_on) in [(maze(0.0), every), (maze(0.01), every), (maze(0.01), lighter[0]), (maze(0.01), lighter[1])] {
        let prepare = || grid.prepare_with(&rule(Diagonal::Strict), None, is_on, &mut |_| false);
        starve("preparing", || (), |()| prepare().map(|map| (map.kernel(), map.memory())));
        let map = prepare().unwrap();
        assert!(map.kernel().is_some());
        starve("a query", PreparedSearcher::new, |searcher| searcher.search(&map, ENDS[0], ENDS[1]));
    }
}

/// The limit here is the system's own.
#[test]
#[cfg(target_os = "linux")]
fn a_huge_grid_in_a_small_address_space_gives_errors() {
    if !is_child("ulimit -v 500000") {
        return;
    }
    let mut floor = Bitmap::new(25_000, 25_000).unwrap();
    (0..1000).for_each(|row| floor.fill(row, 0..25_000, true));
    let (mut grid, plain) = (Grid::from_floor(floor), Options::default());
    let refusals = [
        Bitmap::new(30_000_000, 66).and_then(|first| Ok((first.try_clone()?, first))).err(),
        grid.set_cost((0, 0), 2.0).err(),
        grid.distances(&ENDS[..1], &plain, Some(3.0)).and_then(|field| field.into_costs()).err(),
        grid.prepare_until(&plain, Some(usize::MAX), &mut |_| false).err(),
    ];
    assert!(refusals.iter().all(|refusal| matches!(refusal, Some(Error::OutOfMemory { .. }))), "{refusals:?}");
    assert_eq!(grid.solve((0, 0), (999, 24_999)).unwrap().unwrap().cost(), 25_998.0);
}
