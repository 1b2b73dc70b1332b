//! Every rule, with costs, radii, several goals, `nearest` and budgets, against an independent search.

mod common;
mod judge;

use judge::{Model, PALETTES, RULES, pick};
use mazeway::{Cell, Diagonal, Error, Grid, Options, Outcome, Searcher};
use rand::RngExt;

/// Runs queries on a grid for each seed, all with one searcher, and returns the statuses.
fn judge_queries(seeds: u64, palettes: &[&[f64]], radii: &[f64], nearest: bool) -> Vec<&'static str> {
    let (mut searcher, mut statuses) = (Searcher::new(), Vec::new());
    for seed in 0..seeds {
        let rng = &mut common::rng(seed);
        let palette = pick(rng, palettes);
        let model = Model::random(rng, palette);
        let options = Options { diagonal: pick(rng, &RULES), radius: pick(rng, radii), nearest, ..Options::default() };
        let (grid, model) = (model.grid(), model.eroded(options.radius));
        for start in model.open_cells(rng, 2) {
            let costs = model.distances(options.diagonal, &[start]);
            for query in 0..24 {
                let count = pick(rng, &[1, 1, 1, 1, 2, 3, if nearest { 5 } else { [40, 300][query % 2] }]);
                let mut goals = model.open_cells(rng, count);
                if query % 4 == 3 {
                    let middle = model.any_cell(rng);
                    goals = model.cells().filter(|&cell| cell.manhattan(middle) == 2 && model.is_open(cell)).collect();
                } else if nearest {
                    goals = (0..count).map(|_| model.any_cell(rng)).collect();
                }
                if !goals.is_empty() {
                    let outcome = searcher.search(&grid, start, &goals, &options).unwrap();
                    model.check(&options, start, &goals, &costs, &outcome);
                    if query % 8 == 7 {
                        assert_eq!(Searcher::new().search(&grid, start, &goals, &options).unwrap(), outcome);
                    }
                    statuses.push(outcome.status());
                }
            }
        }
    }
    statuses
}

fn assert_common(statuses: &[&str], expected: [&str; 2]) {
    for status in expected {
        assert!(statuses.iter().filter(|&&got| got == status).count() > statuses.len() / 20, "few were {status}");
    }
}

#[test]
fn routes_on_plain_floor_are_cheapest() {
    assert_common(&judge_queries(600, &PALETTES[..2], &[0.0], false), ["solved", "no_route"]);
}

#[test]
fn routes_on_terrain_are_cheapest() {
    assert_common(&judge_queries(300, &PALETTES[2..], &[0.0], false), ["solved", "no_route"]);
}

#[test]
fn routes_on_terrain_of_many_costs_are_cheapest() {
    let rng = &mut common::rng(0);
    let mut costs = |of: fn(f64) -> f64| (0..999).map(|_| of(rng.random())).collect::<Vec<_>>();
    let palettes = [costs(|x| 1.0 + 9.0 * x), costs(|x| x + 1e-3), costs(|x| (1.0 + x * 1e-6) * (1.0 + x.round()))];
    assert_common(&judge_queries(120, &palettes.each_ref().map(Vec::as_slice), &[0.0], false), ["solved", "no_route"]);
}

#[test]
fn long_jumps_and_far_detours_are_exact() {
    let (mut searcher, mut solved) = (Searcher::new(), 0);
    for seed in 0..24 {
        let rng = &mut common::rng(seed);
        let (rows, cols) = pick(rng, &[(220, 200), (12, 3000), (3000, 12)]);
        let model = Model::sized(rng, &[1.0], rows, cols);
        let (grid, options) = (model.grid(), Options { diagonal: pick(rng, &RULES[1..]), ..Options::default() });
        let ends = model.open_cells(rng, 200);
        let costs = model.distances(options.diagonal, &ends[..1]);
        for goals in ends.chunks(1).chain(ends[1..].chunks(7)) {
            let outcome = searcher.search(&grid, ends[0], goals, &options).unwrap();
            model.check(&options, ends[0], goals, &costs, &outcome);
            solved += usize::from(outcome.route().is_some());
        }
        // A crowd of goals, of which the closest as the crow flies may well not be the cheapest.
        for &middle in &ends[1..6] {
            let mut crowd: Vec<_> = model.cells().filter(|&cell| cell.manhattan(middle) < 25).collect();
            crowd.retain(|&cell| model.is_open(cell));
            model.check(&options, ends[0], &crowd, &costs, &searcher.search(&grid, ends[0], &crowd, &options).unwrap());
        }
    }
    assert!(solved > 2000);
}

#[test]
fn a_route_of_a_million_moves_does_not_drift() {
    let grid = Grid::from_costs(1, 1_000_001, (0..1_000_001).map(|at| [0.1, 0.3][at % 2]).collect()).unwrap();
    let cost = grid.solve((0, 0), (0, 1_000_000)).unwrap().unwrap().cost();
    assert!((cost - 200_000.0).abs() < 1e-10, "{cost}");
}

#[test]
fn routes_keep_a_radius_from_walls() {
    let radii = [0.9, 1.0, 2f64.sqrt(), 2.0, 2.5, 13f64.sqrt(), 5.0, 11.0];
    assert_common(&judge_queries(300, &PALETTES, &radii, false), ["solved", "no_route"]);
}

#[test]
fn nearest_ends_as_close_as_can_be_reached() {
    assert_common(&judge_queries(200, &PALETTES, &[0.0, 0.0, 1.5], true), ["solved", "partial"]);
}

#[test]
fn a_budget_stops_or_changes_nothing_whatever_came_before() {
    let (mut searcher, mut statuses) = (Searcher::new(), Vec::new());
    for seed in 0..300 {
        let rng = &mut common::rng(seed);
        let palette = pick(rng, &PALETTES[..3]);
        let model = Model::random(rng, palette);
        let (grid, diagonal) = (model.grid(), pick(rng, &RULES));
        for ends in model.open_cells(rng, 20).as_chunks::<2>().0 {
            let free = Options { diagonal, nearest: rng.random(), ..Options::default() };
            let tight = Options { budget: Some(1 << rng.random_range(0..14)), ..free };
            let whole = searcher.search(&grid, ends[0], &ends[1..], &free).unwrap();
            let outcome = searcher.search(&grid, ends[0], &ends[1..], &tight).unwrap();
            assert_eq!(outcome, Searcher::new().search(&grid, ends[0], &ends[1..], &tight).unwrap(), "seed {seed}");
            assert!(outcome == whole || outcome == Outcome::Stopped, "seed {seed}");
            statuses.push(outcome.status());
        }
    }
    assert_common(&statuses, ["solved", "stopped"]);
}

#[test]
fn a_large_radius_spans_words() {
    let mut model =
        Model { rows: 200, cols: 300, walls: vec![false; 60_000], costs: vec![1.0; 60_000], price: Default::default() };
    for at in [0, 90 * 300 + 170, 59_999] {
        model.walls[at] = true;
    }
    for radius in [63.0, 64.0, 70.5, 129.0, 1000.0] {
        let (grid, eroded, options) = (model.grid(), model.eroded(radius), Options { radius, ..Options::default() });
        let mut searcher = Searcher::new();
        for cell in model.cells() {
            assert_eq!(searcher.search(&grid, cell, &[cell], &options).is_ok(), eroded.is_open(cell), "{cell}");
        }
    }
}

#[test]
fn extreme_costs_still_give_a_route() {
    let palette = [f64::MIN_POSITIVE / 8.0, 1e-300, 1.0, 1e300, f64::MAX];
    for seed in 0..200 {
        let rng = &mut common::rng(seed);
        let pair = [pick(rng, &palette), pick(rng, &palette)];
        let grid = Grid::from_costs(9, 9, (0..81).map(|_| pick(rng, &pair)).collect()).unwrap();
        let options = Options { diagonal: pick(rng, &RULES), ..Options::default() };
        for goals in [&[Cell::new(8, 8)][..], &[Cell::new(8, 8), Cell::new(8, 7)]] {
            let route = Searcher::new().search(&grid, (0, 0), goals, &options).unwrap().into_route().unwrap();
            assert!(goals.contains(&route.goal()) && route.cost() > 0.0);
        }
    }
}

#[test]
fn an_interrupted_searcher_is_fit_for_the_next_query() {
    let costs = (0..1_000_000).map(|at| f64::from(1 + at % 9)).collect();
    let (grid, mut searcher) = (Grid::from_costs(1000, 1000, costs).unwrap(), Searcher::new());
    let options = Options { diagonal: Diagonal::Strict, ..Options::default() };
    let stopped = searcher.search_until(&grid, (0, 0), &[Cell::new(999, 999)], &options, &mut || true);
    assert_eq!(stopped, Err(Error::Interrupted));
    let query = |searcher: &mut Searcher| searcher.search(&grid, (0, 0), &[Cell::new(20, 30)], &options);
    assert_eq!(query(&mut searcher), query(&mut Searcher::new()));
}

#[test]
fn bad_input_is_named() {
    let grid = Grid::from_rows(&["....#"], '#').unwrap();
    let message = |goal: (usize, usize), radius| {
        let options = Options { radius, ..Options::default() };
        Searcher::new().search(&grid, (0, 0), &[goal.into()], &options).unwrap_err().to_string()
    };
    assert!(message((1, 0), 0.0).starts_with("the goal 1,0 is off the grid"));
    assert!(message((0, 4), 1.0).starts_with("the goal 0,4 is on a wall"));
    assert!(message((0, 3), 1.0).starts_with("the goal 0,3 is within the radius 1 of a wall"));
    assert!(message((0, 1), 1e300).starts_with("the goal 0,1 is within the radius"));
    for radius in [-1.0, f64::NAN, f64::INFINITY] {
        assert!(message((0, 1), radius).starts_with("radius must be"));
    }
    for cost in [0.0, -0.0, -1.0, -256.0, f64::NEG_INFINITY, f64::NAN] {
        let error = Grid::from_costs(2, 2, vec![1.0, 1.0, cost, 1.0]).unwrap_err();
        assert!(error.to_string().starts_with("cell 1,0 has the cost"), "{error}");
    }
}

#[test]
fn setting_up_a_large_radius_can_be_interrupted() {
    let mut grid = Grid::from_values(2000, 2000, &vec![false; 2000 * 2000], |wall| wall).unwrap();
    grid.set_wall((1000, 1000), true).unwrap();
    let options = Options { radius: 300.0, ..Options::default() };
    let step = |from: (usize, usize), interrupt: bool| {
        Searcher::new().search_until(&grid, from, &[Cell::new(from.0 + 1, from.1)], &options, &mut || interrupt)
    };
    assert_eq!(step((0, 0), true), Err(Error::Interrupted));
    assert_eq!(step((698, 1000), false).unwrap().status(), "solved");
    assert!(step((699, 1000), false).is_err() && step((1299, 1000), false).is_err());
    assert_eq!(step((1301, 1000), true).unwrap().status(), "solved");
}
