//! Keeping away from walls where there is room, and leaving a start that is too close to one.

mod common;
mod judge;

use common::rng;
use judge::{Model, PALETTES, RULES, close, pick};
use mazeway::{Cell, Diagonal, Error, Grid, Options, Outcome, Searcher};

/// The floor and the costs that a unit has under `options`, cell by cell.
fn seen_by(model: &Model, options: &Options) -> Model {
    let (mut seen, size) = (model.eroded(options.radius).fitting(options.size), options.size);
    let walls = Vec::from_iter(model.cells().filter(|&cell| !model.is_open(cell)));
    for (cell, cost) in model.cells().zip(&mut seen.costs) {
        let nearest = |wall: &Cell| {
            Cell::new(wall.row.clamp(cell.row, cell.row + size - 1), wall.col.clamp(cell.col, cell.col + size - 1))
        };
        let gap = walls
            .iter()
            .map(|wall| (nearest(wall).squared_distance(*wall) as f64).sqrt())
            .fold(f64::INFINITY, f64::min);
        if gap < options.clearance {
            *cost *= 1.0 + (1024.0 * (1.0 - gap / options.clearance)).ceil() / 256.0;
        }
    }
    seen
}

#[test]
fn a_clearance_prices_cells_by_their_distance_through_edits_and_among_blockers() {
    let (mut searcher, mut solved) = (Searcher::new(), 0);
    for seed in 0..60 {
        let rng = &mut rng(seed);
        let (palette, (rows, cols)) = (pick(rng, &PALETTES[..6]), pick(rng, &[(5, 9), (22, 24), (8, 70), (70, 8)]));
        let mut model = Model::sized(rng, palette, rows, cols);
        let (clearance, radius, size) =
            (pick(rng, &[1.0, 1.5, 2.0, 3.5, 1e9]), pick(rng, &[0.0, 0.0, 1.0]), pick(rng, &[1, 1, 2]));
        let (mut grid, options) =
            (model.grid(), Options { clearance, radius, size, diagonal: pick(rng, &RULES), ..Options::default() });
        for turn in 0..8 {
            let cell = model.any_cell(rng);
            model.edit(&mut grid, cell, rng, 0.7, palette);
            let (mut crowded, blocked) = (model.clone(), model.open_cells(rng, turn / 4));
            blocked.iter().for_each(|cell| crowded.walls[cell.row * cols + cell.col] = true);
            let seen = seen_by(&crowded, &options);
            let [start, goal] = seen.open_cells(rng, 2)[..] else { continue };
            let costs = seen.distances(options.diagonal, &[start]);
            let search = |searcher: &mut Searcher, grid| {
                searcher.search_around(grid, &blocked, start, &[goal], &options, &mut || false)
            };
            let (outcome, fresh) = (search(&mut searcher, &grid).unwrap(), model.grid());
            seen.check(&options, start, &[goal], &costs, &outcome);
            solved += usize::from(outcome.route().is_some());
            assert_eq!(search(&mut Searcher::new(), &fresh), Ok(outcome));
            let field = searcher.distances_around(&grid, &blocked, &[start], &options, None, &mut || false).unwrap();
            assert!(costs.iter().all(|(&cell, &cost)| close(field.cost(cell), cost)), "seed {seed}");
        }
    }
    assert!(solved > 150, "{solved}");
}

#[test]
fn a_route_keeps_to_the_middle_and_still_takes_the_door() {
    let walls = Vec::from_iter((0..9 * 41).map(|at| at / 41 % 8 == 0 || at % 41 == 30 && at / 41 != 1));
    let (grid, options) =
        (Grid::from_values(9, 41, &walls, |wall| wall).unwrap(), Options { clearance: 4.0, ..Options::default() });
    let route = Searcher::new().search(&grid, (1, 0), &[Cell::new(1, 40)], &options).unwrap().into_route().unwrap();
    assert!(route.cells().filter(|cell| (5..25).contains(&cell.col)).all(|cell| cell.row == 4));
}

#[test]
fn a_start_within_the_radius_leaves_by_a_shortest_way_that_gets_no_tighter() {
    let (mut searcher, mut answers) = (Searcher::new(), [0; 2]);
    for seed in 0..500 {
        let rng = &mut rng(seed);
        let model = Model::sized(rng, &[1.0], 20, 24);
        let options =
            Options { radius: pick(rng, &[1.0, 1.5, 2.0, 3.2]), diagonal: pick(rng, &RULES), ..Options::default() };
        let clear = model.eroded(options.radius);
        let start = model.open_cells(rng, 9).into_iter().find(|&cell| !clear.is_open(cell));
        let Some((start, &goal)) = start.zip(clear.open_cells(rng, 1).first()) else { continue };
        let near = (0..4).rev().map(|radius| model.eroded(radius.into())).find(|near| near.is_open(start)).unwrap();
        let mut exits = near.distances(options.diagonal, &[start]);
        exits.retain(|&cell, _| clear.is_open(cell));
        let (lead, rest) =
            (exits.values().copied().fold(f64::INFINITY, f64::min), clear.distances(options.diagonal, &[goal]));
        let onward = |(exit, &cost): (&Cell, &f64)| {
            close(cost, lead).then_some(if *exit == goal { 0.0 } else { *rest.get(exit)? })
        };
        let least = exits.iter().filter_map(onward).reduce(f64::min);
        let (grid, outcome) = (model.grid(), searcher.search(&model.grid(), start, &[goal], &options).unwrap());
        assert_eq!(outcome.route().is_some(), least.is_some(), "seed {seed}");
        answers[usize::from(least.is_some())] += 1;
        let Some((route, least)) = outcome.route().zip(least) else { continue };
        near.check_route(options.diagonal, route);
        assert!(close(route.cost(), lead + least) && (route.start(), route.goal()) == (start, goal), "seed {seed}");
        assert!(
            grid.prepare(&options)
                .unwrap()
                .solve(start, goal)
                .unwrap()
                .is_some_and(|other| close(other.cost(), route.cost()))
        );
        if options.diagonal == Diagonal::Strict {
            let outcome = searcher.search(&grid, start, &[goal], &Options { any_angle: true, ..options }).unwrap();
            let taut = outcome.route().unwrap();
            assert!(
                taut.cost() <= route.cost() + 1e-9
                    && taut.start() == start
                    && taut.cells().all(|cell| near.is_open(cell))
            );
        }
    }
    assert!(answers.iter().all(|&count| count > 20), "{answers:?}");
}

#[test]
fn only_a_start_may_lie_within_the_radius() {
    let (grid, options) = (Grid::from_rows(&["#....#"], '#').unwrap(), Options { radius: 1.0, ..Options::default() });
    let search = |start, goal| Searcher::new().search(&grid, (0, start), &[Cell::new(0, goal)], &options);
    assert!(matches!(search(1, 3), Ok(Outcome::Solved(route)) if route.moves() == 2));
    assert!(matches!(search(2, 4), Err(Error::NearWall { role: "goal", .. })));
    assert!(matches!(search(0, 3), Err(Error::OnWall { role: "start", .. })));
}
