//! Edits between queries, against an independent search and a grid that was never edited.

mod common;
mod judge;

use judge::{Model, PALETTES, RULES, pick};
use mazeway::{Cell, Diagonal, Error, Grid, Options, Outcome, Searcher};
use rand::RngExt;

#[test]
fn the_next_query_sees_each_edit() {
    let (mut searcher, mut solved, mut unsolved) = (Searcher::new(), 0, 0);
    for seed in 0..160 {
        let rng = &mut common::rng(seed);
        let (before, after) = (pick(rng, &[0, 0, 0, 1, 2, 4]), pick(rng, &[0, 0, 0, 2, 4, 5]));
        let mut model = Model::random(rng, PALETTES[before]);
        let mut grid = if before == 0 { Grid::from_floor(model.grid().floor().clone()) } else { model.grid() };
        let (diagonal, radii) = (pick(rng, &RULES), [0.0, pick(rng, &[0.0, 1.0, 2.3, 6.0])]);
        // Edits fall on the last route and on earlier edits, where they matter most.
        let mut targets = vec![model.any_cell(rng)];
        for _ in 0..10 {
            for _ in 0..rng.random_range(0..4) {
                let cell = if rng.random_bool(0.7) { pick(rng, &targets) } else { model.any_cell(rng) };
                let at = cell.row * model.cols + cell.col;
                model.edit(&mut grid, cell, rng, 0.7, PALETTES[after]);
                assert_eq!((grid.is_wall(cell), grid.open_cost(cell)), (model.walls[at], model.costs[at]));
                targets.push(cell);
            }
            let options = Options { diagonal, radius: pick(rng, &radii), ..Options::default() };
            let (fresh, eroded) = (model.grid(), model.eroded(options.radius));
            let ends = eroded.open_cells(rng, 6);
            let Some((&start, goals)) = ends.split_first() else { continue };
            let costs = eroded.distances(diagonal, &[start]);
            for goal in goals.chunks(1) {
                let outcome = searcher.search(&grid, start, goal, &options).unwrap();
                eroded.check(&options, start, goal, &costs, &outcome);
                assert_eq!(outcome, Searcher::new().search(&fresh, start, goal, &options).unwrap(), "seed {seed}");
                targets.extend(outcome.route().and_then(|route| route.cells().nth(route.moves() / 2)));
                *(if outcome == Outcome::NoRoute { &mut unsolved } else { &mut solved }) += 1;
            }
        }
    }
    assert!(solved > 2000 && unsolved > 200, "{solved} solved, {unsolved} not");
}

#[test]
fn a_clone_keeps_its_own_walls() {
    let shut = Grid::from_rows(&["....#....", "....#....", "....#...."], '#').unwrap();
    for diagonal in RULES {
        let (mut searcher, options) = (Searcher::new(), Options { diagonal, radius: 1.0, ..Options::default() });
        let mut status = |grid: &Grid| searcher.search(grid, (1, 0), &[Cell::new(1, 8)], &options).unwrap().status();
        assert_eq!([status(&shut), status(&shut)], ["no_route"; 2]);
        let mut open = shut.clone();
        (0..2).for_each(|row| open.set_wall((row, 4), false).unwrap());
        assert_eq!([status(&open), status(&shut), status(&open)], ["solved", "no_route", "solved"]);
    }
}

#[test]
fn a_goal_that_proved_unreachable_costs_no_more_work() {
    // Walls on every other row, joined at alternate ends, with the goal's half shut off.
    let wall = |at: usize| at / 1500 % 2 == 1 && (at % 1500 != at / 3000 % 2 * 1499 || at / 1500 == 751);
    let costs = (0..1500 * 1500).map(|at| if wall(at) { f64::INFINITY } else { 1.0 + (at % 2) as f64 }).collect();
    let (mut grid, mut searcher) = (Grid::from_costs(1500, 1500, costs).unwrap(), Searcher::new());
    let mut ask = |grid: &Grid, col, interrupt: bool| {
        searcher.search_until(grid, (0, col), &[Cell::new(1498, col)], &Options::default(), &mut || interrupt)
    };
    assert_eq!(ask(&grid, 0, true), Err(Error::Interrupted), "the first search is long enough to be asked");
    assert_eq!(ask(&grid, 0, false), Ok(Outcome::NoRoute));
    assert_eq!(ask(&grid, 7, true), Ok(Outcome::NoRoute));
    grid.set_wall((1, 5), false).unwrap();
    assert_eq!(ask(&grid, 0, true), Ok(Outcome::NoRoute));
    grid.set_wall((751, 5), false).unwrap();
    assert_eq!(ask(&grid, 0, false).unwrap().status(), "solved");
}

#[test]
fn a_bad_edit_changes_nothing() {
    let mut grid = Grid::from_costs(1, 2, vec![1.0, 4.0]).unwrap();
    assert!(matches!(grid.set_wall((1, 0), true), Err(Error::OffGrid { .. })));
    for cost in [0.0, -2.0, f64::NAN, f64::NEG_INFINITY] {
        assert!(matches!(grid.set_cost((0, 1), cost), Err(Error::BadCost { .. })));
    }
    grid.set_cost((0, 1), f64::INFINITY).unwrap();
    assert!(grid.is_wall((0, 1)) && grid.walled_costs().eq([(Cell::new(0, 1), 4.0)]));
}

#[test]
fn one_open_square_allows_a_strict_diagonal_step() {
    let strict = Options { diagonal: Diagonal::Strict, ..Options::default() };
    let posts: Vec<_> = (0..3 * 131).map(|at| at / 131 == 1 && at % 131 % 2 == 1).collect();
    let (mut grid, mut searcher) = (Grid::from_values(3, 131, &posts, |post| post).unwrap(), Searcher::new());
    for col in (1..131).step_by(2) {
        let mut moves = |grid: &Grid| {
            searcher.search(grid, (0, col - 1), &[Cell::new(2, col + 1)], &strict).unwrap().route().unwrap().moves()
        };
        assert_eq!(moves(&grid), 4);
        grid.set_wall((1, col), false).unwrap();
        assert_eq!(moves(&grid), 2);
        // Only the squares on the right remain, which at column 63 lie across two words.
        grid.set_wall((1, col - 1), true).unwrap();
        assert_eq!([moves(&grid), moves(&Grid::from_floor(grid.floor().clone()))], [3, 3]);
        grid.set_wall((1, col - 1), false).unwrap();
        grid.set_wall((1, col), true).unwrap();
    }
}
