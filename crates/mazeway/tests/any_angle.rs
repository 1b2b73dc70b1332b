//! Any-angle routes and lines of sight, against a full visibility graph.

mod common;
mod judge;

use std::collections::HashMap;

use common::{Rng, rng};
use judge::{Model, close, pick};
use mazeway::{Cell, Diagonal, Error, Grid, Method, Options, Outcome, PreparedSearcher, Route, Searcher};
use rand::RngExt;

/// In half cells from the top left corner.
type Point = [i64; 2];

fn any_angle() -> Options {
    Options { any_angle: true, ..Options::default() }
}

fn centre(cell: Cell) -> Point {
    [cell.row, cell.col].map(|at| 2 * at as i64 + 1)
}

fn distance(a: Point, b: Point) -> f64 {
    ((a[0] - b[0]) as f64).hypot((a[1] - b[1]) as f64) / 2.0
}

/// Whether each of the four cells that touch a point, given in parts of a cell, is a wall. They may all be one cell.
fn walls_at(model: &Model, point: Point, parts: i64) -> [bool; 4] {
    let [rows, cols] = point.map(|at| [(at - 1).div_euclid(parts) as usize, at.div_euclid(parts) as usize]);
    [0, 1, 2, 3].map(|at| !model.is_open(Cell::new(rows[at / 2], cols[at % 2])))
}

/// Tries every point where the segment meets a line of the grid, and one between each two.
fn is_free(model: &Model, from: Point, to: Point) -> bool {
    let steps = 2 * (to[0] - from[0]).abs().max(1) * (to[1] - from[1]).abs().max(1);
    (0..=steps).all(|step| {
        let walls = walls_at(model, [0, 1].map(|axis| from[axis] * steps + (to[axis] - from[axis]) * step), 2 * steps);
        !(walls[0] && walls[3] || walls[1] && walls[2])
    })
}

/// The length from `start` to each of the `ends` that it reaches.
fn lengths(model: &Model, start: Cell, ends: &[Cell]) -> HashMap<Cell, f64> {
    const ONE: f64 = (1u64 << 45) as f64;
    let is_corner = |&point: &Point| walls_at(model, point, 2).iter().filter(|&&is_wall| is_wall).count() == 1;
    let corners = model.cells().map(|cell| centre(cell).map(|at| at - 1)).filter(is_corner);
    let points = Vec::from_iter(corners.chain(ends.iter().copied().map(centre)));
    let onward = |&from: &Point| {
        let seen = points.iter().filter(|&&to| is_free(model, from, to));
        Vec::from_iter(seen.map(|&to| (to, (distance(from, to) * ONE) as u64)))
    };
    let mut reached = pathfinding::prelude::dijkstra_all(&centre(start), onward);
    reached.insert(centre(start), (centre(start), 0));
    ends.iter().filter_map(|&end| Some((end, reached.get(&centre(end))?.1 as f64 / ONE))).collect()
}

fn points(route: &Route) -> Vec<Point> {
    route.points().map(|point| point.map(|at| (2.0 * at + 1.0) as i64)).collect()
}

/// Checks that the route is free, bends at every point, and lists the floor that it crosses.
fn check_route(model: &Model, route: &Route) {
    let points = points(route);
    assert!(points.array_windows().all(|&[from, to]| is_free(model, from, to)), "{points:?}");
    assert!(points.array_windows().all(|&[a, b, c]| (b[0] - a[0]) * (c[1] - b[1]) != (b[1] - a[1]) * (c[0] - b[0])));
    assert_eq!((route.moves(), route.cells().last()), (points.len() - 1, Some(route.goal())));
    assert!(close(route.cost(), points.array_windows().map(|&[from, to]| distance(from, to)).sum()));
    for (cell, way) in route.cells().zip(route.directions()) {
        assert!(model.step(Diagonal::Touch, cell, way).is_some(), "{points:?} at {cell}");
        let strays = |&[a, b]: &[Point; 2]| {
            let side = (b[0] - a[0]) * (centre(cell)[1] - a[1]) - (b[1] - a[1]) * (centre(cell)[0] - a[0]);
            side.abs() > (b[0] - a[0]).abs() + (b[1] - a[1]).abs()
        };
        assert!(!points.array_windows().all(strays), "{points:?} at {cell}");
    }
}

fn check(model: &Model, start: Cell, goals: &[Cell], lengths: &HashMap<Cell, f64>, outcome: &Outcome) -> bool {
    let Some(least) = goals.iter().filter_map(|goal| lengths.get(goal)).copied().reduce(f64::min) else {
        assert_eq!(*outcome, Outcome::NoRoute);
        return false;
    };
    let route = outcome.route().unwrap_or_else(|| panic!("no route from {start} to {goals:?}"));
    check_route(model, route);
    assert!(route.is_any_angle() && route.start() == start && goals.contains(&route.goal()));
    assert!(close(route.cost(), least), "{start} to {goals:?}: {} instead of {least}", route.cost());
    true
}

/// Scattered walls, slabs, or a regular pattern whose corners lie in lines and whose walls meet diagonally.
fn small(rng: &mut Rng) -> Model {
    let (rows, cols) = pick(rng, &[(1, 9), (2, 2), (7, 7), (9, 12), (12, 9), (13, 13), (3, 67), (67, 3)]);
    let mut model = Model::sized(rng, &[1.0], rows, cols);
    if rng.random_bool(0.4) {
        let (pitch, slant, is_lined) = (rng.random_range(2..5), rng.random_range(0..3), rng.random_bool(0.5));
        let is_wall =
            |cell: Cell| (cell.col + slant * cell.row).is_multiple_of(pitch) && (is_lined || cell.row % 2 == 1);
        model.walls = Vec::from_iter(model.cells().map(|cell| is_wall(cell) && rng.random_bool(0.85)));
    }
    model
}

#[test]
fn a_line_of_sight_is_a_free_segment() {
    let mut answers = [0; 2];
    for seed in 0..150 {
        let rng = &mut rng(seed);
        let model = if seed % 3 == 0 { Model::random(rng, &[1.0]) } else { small(rng) };
        let grid = model.grid();
        for _ in 0..60 {
            let (from, to) = (model.any_cell(rng), model.any_cell(rng));
            let sees = is_free(&model, centre(from), centre(to));
            assert_eq!(grid.sees(from, to), Ok(sees), "seed {seed}: {from} to {to}");
            answers[usize::from(sees)] += 1;
        }
        assert_eq!(grid.sees((0, 0), (model.rows, 0)), Ok(false));
    }
    assert!(answers.iter().all(|&count| count > 2000), "{answers:?}");
}

#[test]
fn routes_are_shortest_searched_or_prepared() {
    let (mut searcher, mut indexed, mut answers) = (Searcher::new(), PreparedSearcher::new(), [0; 2]);
    for seed in 0..300 {
        let rng = &mut rng(seed);
        let model = small(rng);
        let (grid, ends) = (model.grid(), model.open_cells(rng, 12));
        let Some(&start) = ends.first() else { continue };
        let (lengths, map) = (lengths(&model, start, &ends), grid.prepare(&any_angle()).unwrap());
        assert_eq!(map.method(), Method::Full);
        for goals in ends.chunks(1).chain(ends[1..].chunks(4)) {
            let outcome = searcher.search(&grid, start, goals, &any_angle()).unwrap();
            answers[usize::from(check(&model, start, goals, &lengths, &outcome))] += 1;
            let outcome = indexed.search(&map, start, goals[0]).unwrap();
            check(&model, start, &goals[..1], &lengths, &outcome);
            assert_eq!(indexed.cost(&map, start, goals[0]), Ok(outcome.route().map(Route::cost)));
        }
    }
    assert!(answers.iter().all(|&count| count > 500), "{answers:?}");
}

#[test]
fn on_larger_floors_the_index_and_the_search_agree() {
    let (mut searcher, mut solved) = (Searcher::new(), 0);
    for seed in 0..60 {
        let rng = &mut rng(seed);
        let model = Model::varied(rng, &[1.0]);
        let (grid, ends) = (model.grid(), model.open_cells(rng, 30));
        let map = grid.prepare(&any_angle()).unwrap();
        for &[start, goal] in ends.array_windows() {
            let routes = [
                searcher.search(&grid, start, &[goal], &any_angle()).unwrap().into_route(),
                map.solve(start, goal).unwrap(),
            ];
            assert!(routes.iter().all(|route| route.is_some() == grid.solve(start, goal).unwrap().is_some()));
            if let [Some(searched), Some(prepared)] = routes {
                assert!(close(searched.cost(), prepared.cost()), "seed {seed}: {start} to {goal}");
                check_route(&model, &searched);
                solved += 1;
            }
        }
    }
    assert!(solved > 500);
}

#[test]
fn routes_suit_the_unit_and_keep_off_blockers() {
    let (mut searcher, mut solved) = (Searcher::new(), 0);
    for seed in 0..300 {
        let rng = &mut rng(seed);
        let mut model = Model::sized(rng, &[1.0], 14, 16);
        let options = Options { radius: pick(rng, &[0.0, 1.0, 1.5]), size: pick(rng, &[1, 2]), ..any_angle() };
        let (grid, blocked) = (model.grid(), model.open_cells(rng, 3));
        blocked.iter().for_each(|cell| model.walls[cell.row * model.cols + cell.col] = true);
        let model = model.eroded(options.radius).fitting(options.size);
        let ends = model.open_cells(rng, 6);
        let Some(&start) = ends.first() else { continue };
        let lengths = lengths(&model, start, &ends);
        for goals in ends[1..].chunks(2) {
            let outcome = searcher.search_around(&grid, &blocked, start, goals, &options, &mut || false).unwrap();
            solved += usize::from(check(&model, start, goals, &lengths, &outcome));
        }
    }
    assert!(solved > 200, "{solved}");
}

#[test]
fn earlier_edits_and_queries_change_no_route() {
    for seed in 0..60 {
        let rng = &mut rng(seed);
        let mut model = Model::varied(rng, &[1.0]);
        let (mut grid, mut searcher, ends) = (model.grid(), Searcher::new(), model.open_cells(rng, 5));
        for _ in 0..if ends.is_empty() { 0 } else { 60 } {
            let (start, goal, cell) = (pick(rng, &ends), pick(rng, &ends), model.any_cell(rng));
            if !ends.contains(&cell) {
                model.edit(&mut grid, cell, rng, 1.0, &[]);
            }
            let options = Options { budget: pick(rng, &[None, None, Some(600)]), nearest: rng.random(), ..any_angle() };
            let fresh = Searcher::new().search(&model.grid(), start, &[goal], &options);
            assert_eq!(searcher.search(&grid, start, &[goal], &options), fresh, "seed {seed}");
        }
    }
}

#[test]
fn a_route_touches_walls_but_never_passes_between_them() {
    let grid = Grid::from_rows(&["...#", "..#.", "....", "#..."], '#').unwrap();
    let route = Searcher::new().search(&grid, (0, 2), &[Cell::new(1, 3)], &any_angle()).unwrap().into_route().unwrap();
    assert!(route.points().eq([[0.0, 2.0], [0.5, 1.5], [1.5, 1.5], [1.5, 2.5], [1.0, 3.0]]));
    let stored = Route::through(route.corners(), route.cost()).unwrap();
    assert_eq!(stored.clone().along(&Vec::from_iter(route.points())), Some(route));
    for points in [&[][..], &[[0.0, 2.0], [0.3, 1.0], [1.0, 3.0]], &[[0.0, 2.0], [1.0, 2.0]], &[[f64::NAN; 2]]] {
        assert_eq!(stored.clone().along(points), None);
    }
}

#[test]
fn what_has_no_meaning_at_any_angle_is_refused_by_name() {
    let (plain, muddy) =
        (Grid::from_costs(1, 2, vec![2.0; 2]).unwrap(), Grid::from_costs(1, 2, vec![1.0, 2.0]).unwrap());
    let search = |grid, options| Searcher::new().search(grid, (0, 0), &[Cell::new(0, 1)], &options);
    assert_eq!(search(&plain, any_angle()).unwrap().route().map(Route::cost), Some(2.0));
    for (grid, options, name) in [
        (&muddy, any_angle(), "terrain"),
        (&plain, Options { diagonal: Diagonal::Always, ..any_angle() }, "diagonal"),
        (&plain, Options { turn_cost: 1.0, ..any_angle() }, "turn_cost"),
        (&plain, Options { fewest_turns: true, ..any_angle() }, "fewest_turns"),
        (&plain, Options { clearance: 3.0, ..any_angle() }, "clearance"),
    ] {
        let error = search(grid, options).unwrap_err();
        assert!(error.to_string().contains(name) && grid.prepare(&options).unwrap_err() == error, "{error}");
    }
    let field = plain.distances(&[Cell::new(0, 0)], &any_angle(), None);
    assert!(matches!(field, Err(Error::Conflict { option: "any_angle", .. })));
}
