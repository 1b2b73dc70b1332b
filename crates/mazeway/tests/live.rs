//! Long runs of edits, blockers and queries on one searcher, against a fresh grid and an independent search.

mod common;
mod judge;

use judge::{Model, PALETTES, RULES, close, pick};
use mazeway::internal::Kernel;
use mazeway::{Cell, Diagonal, Error, Grid, Options, Outcome, Price, Searcher};
use rand::RngExt;

/// Halls and slabs, large enough for the kernels to keep far more than one edit touches.
fn land(rng: &mut common::Rng, palette: &[f64]) -> Model {
    let (rows, cols) = (rng.random_range(40..90), pick(rng, &[47, 63, 64, 100, 130]));
    let mut model = Model::of(&Grid::from_values(rows, cols, &vec![(); rows * cols], |()| false).unwrap(), || 1.0);
    for _ in 0..rng.random_range(5..40) {
        let (corner, (height, width)) = (model.any_cell(rng), pick(rng, &[(1, 1), (1, 25), (25, 1), (6, 9), (3, 3)]));
        for row in corner.row..rows.min(corner.row + height) {
            model.walls[row * cols..][corner.col..cols.min(corner.col + width)].fill(true);
        }
    }
    Model { price: pick(rng, &[Price::Entered, Price::Mean]), ..model.patched(rng, palette) }
}

#[test]
fn a_route_never_depends_on_the_edits_and_queries_before_it() {
    let mut kernels = Vec::new();
    for seed in 0..48 {
        let rng = &mut common::rng(seed);
        let palette = PALETTES[[0, 2, 0, 4][seed as usize / 4 % 4]];
        let is_maze = seed % 8 == 0;
        let mut model = if is_maze { Model::of(&common::wide_maze(rng, 90, 130), || 1.0) } else { land(rng, palette) };
        let (mut grid, mut searcher) = (model.grid(), Searcher::new());
        let options =
            Options { diagonal: RULES[seed as usize % 4], size: pick(rng, &[1, 1, 1, 2]), ..Options::default() };
        let mut targets = vec![model.any_cell(rng)];
        for turn in 0..150 {
            for _ in 0..pick(rng, &[1, 1, 1, 2, 5]) {
                let cell = if rng.random_bool(0.7) { pick(rng, &targets) } else { model.any_cell(rng) };
                model.edit(&mut grid, cell, rng, 0.8, palette);
                targets.push(cell);
            }
            let (fresh, fitting) = (model.grid(), model.fitting(options.size));
            for &[start, goal] in fitting.open_cells(rng, 12).as_chunks().0 {
                // What is kept must not change the work that a budget counts either.
                let options = Options { budget: pick(rng, &[None, None, Some(300)]), ..options };
                let outcome = searcher.search(&grid, start, &[goal], &options).unwrap();
                assert_eq!(outcome, Searcher::new().search(&fresh, start, &[goal], &options).unwrap(), "seed {seed}");
                kernels.extend(searcher.last_kernel());
                targets.extend(outcome.route().and_then(|route| route.cells().nth(route.moves() / 2)));
                if turn % 30 == 0 && outcome != Outcome::Stopped {
                    fitting.check(&options, start, &[goal], &fitting.distances(options.diagonal, &[start]), &outcome);
                }
            }
        }
    }
    for kernel in [Kernel::Jumps, Kernel::Forks] {
        assert!(kernels.iter().filter(|&&used| used == kernel).count() > 1000, "{kernel:?}");
    }
}

#[test]
fn blockers_are_walls_for_one_call_except_under_the_unit_itself() {
    let (mut solved, mut unsolved) = (0, 0);
    for seed in 0..40 {
        let rng = &mut common::rng(seed);
        let mut model = land(rng, PALETTES[seed as usize % 3]);
        let (mut grid, mut searcher) = (model.grid(), Searcher::new());
        let (size, radius) = pick(rng, &[(1, 0.0), (1, 0.0), (2, 0.0), (3, 0.0), (1, 1.5), (2, 1.0)]);
        let options =
            Options { diagonal: pick(rng, &RULES), size, radius, nearest: seed % 5 == 0, ..Options::default() };
        let mut units = model.open_cells(rng, 120);
        for _ in 0..8 {
            let (door, moved) = (pick(rng, &units), rng.random_range(0..units.len()));
            model.walls[door.row * model.cols + door.col] ^= true;
            grid.set_wall(door, model.walls[door.row * model.cols + door.col]).unwrap();
            units[moved] = model.any_cell(rng);
            let fitting = model.eroded(radius).fitting(size);
            let Some(&start) = units[moved..].iter().find(|&&unit| fitting.is_open(unit)) else { continue };
            let goals = fitting.open_cells(rng, 1);

            let mut crowded = model.clone();
            let is_own =
                |unit: &Cell| unit.row.wrapping_sub(start.row) < size && unit.col.wrapping_sub(start.col) < size;
            units
                .iter()
                .filter(|unit| !is_own(unit))
                .for_each(|unit| crowded.walls[unit.row * model.cols + unit.col] = true);
            let crowded = crowded.eroded(radius).fitting(size);
            let ask =
                |searcher: &mut Searcher| searcher.search_around(&grid, &units, start, &goals, &options, &mut || false);
            let outcome = ask(&mut searcher).unwrap();
            assert_eq!(outcome, ask(&mut Searcher::new()).unwrap(), "seed {seed}");
            let costs =
                if crowded.is_open(start) { crowded.distances(options.diagonal, &[start]) } else { Default::default() };
            // A start that is too close to another unit first leaves its radius, which has a test of its own.
            if crowded.is_open(start) {
                crowded.check(&options, start, &goals, &costs, &outcome);
            }
            *(if outcome == Outcome::NoRoute { &mut unsolved } else { &mut solved }) += 1;

            let options = Options { nearest: false, ..options };
            let field = searcher.distances_around(&grid, &units, &[start], &options, None, &mut || false).unwrap();
            assert!(
                field.reached().count() == costs.len() && field.reached().all(|(cell, cost)| close(cost, costs[&cell]))
            );
            assert_eq!(grid.floor(), model.grid().floor());
        }
    }
    assert!(solved > 150 && unsolved > 15, "{solved} solved, {unsolved} not");
}

#[test]
fn a_unit_that_is_its_own_blocker_finds_cheapest_routes() {
    let mut jumped = 0;
    for seed in 0..18 {
        let rng = &mut common::rng(seed);
        let mut model = land(rng, &[1.0]);
        let (grid, units, mut searcher) = (model.grid(), model.open_cells(rng, 40), Searcher::new());
        let options = Options { diagonal: RULES[1 + seed as usize % 3], ..Options::default() };
        units.iter().for_each(|unit| model.walls[unit.row * model.cols + unit.col] = *unit != units[0]);
        let costs = model.distances(options.diagonal, &units[..1]);
        let is_telling = |cell: &Cell| cell.row.abs_diff(units[0].row) < 3 || cell.col.abs_diff(units[0].col) < 3;
        for goal in
            model.cells().filter(is_telling).chain(model.open_cells(rng, 50)).filter(|&goal| model.is_open(goal))
        {
            let outcome = searcher.search_around(&grid, &units, units[0], &[goal], &options, &mut || false).unwrap();
            model.check(&options, units[0], &[goal], &costs, &outcome);
            jumped += usize::from(searcher.last_kernel() == Some(Kernel::Jumps));
        }
    }
    assert!(jumped > 5000, "{jumped}");
}

#[test]
fn a_unit_fits_wherever_its_whole_square_is_floor() {
    for (seed, size) in [2, 3, 5, 8, 63, 64, 65, 70].into_iter().enumerate() {
        let rng = &mut common::rng(seed as u64);
        let mut model = Model::of(&Grid::from_values(90, 200, &[(); 90 * 200], |()| false).unwrap(), || 1.0);
        let (mut grid, options) = (model.grid(), Options { size, ..Options::default() });
        for _ in 0..3 {
            let fitting = model.fitting(size);
            let fits = |cell| Searcher::new().search(&grid, cell, &[cell], &options).is_ok();
            assert!(model.cells().all(|cell| fits(cell) == fitting.is_open(cell)), "size {size}");
            let wall = model.any_cell(rng);
            model.walls[wall.row * model.cols + wall.col] = true;
            grid.set_wall(wall, true).unwrap();
        }
    }
    let (grid, huge) =
        (Grid::from_rows(&["..", ".."], '#').unwrap(), Options { size: usize::MAX, ..Options::default() });
    assert!(matches!(Searcher::new().search(&grid, (0, 0), &[Cell::new(0, 0)], &huge), Err(Error::NoRoom { .. })));
}

#[test]
fn a_fields_steps_lead_to_its_nearest_sources() {
    for seed in 0..20 {
        let rng = &mut common::rng(seed);
        let model = land(rng, PALETTES[seed as usize % 5]);
        let (sources, options) =
            (model.open_cells(rng, 4), Options { diagonal: pick(rng, &RULES), ..Options::default() });
        let field = model.grid().distances(&sources, &options, pick(rng, &[None, Some(2.0)])).unwrap();
        let each: Vec<_> = sources.iter().map(|&source| model.distances(options.diagonal, &[source])).collect();
        for ((cell, step), nearest) in model.cells().zip(field.steps().unwrap()).zip(field.nearest_sources().unwrap()) {
            let next = field.next_step(cell).unwrap_or(cell);
            assert_eq!([next.row as i64 - cell.row as i64, next.col as i64 - cell.col as i64], step.map(i64::from));
            let cost = usize::try_from(nearest).map_or(f64::INFINITY, |source| each[source][&cell]);
            assert!(close(cost, field.cost(cell)), "seed {seed}, {cell}");
        }
    }
}

#[test]
fn the_closest_cell_to_many_cut_off_goals_is_found() {
    for seed in 0..30 {
        let rng = &mut common::rng(seed);
        let mut model = land(rng, &[1.0]);
        // A thick wall down the middle, and many goals far beyond it.
        let cols = model.cols;
        model
            .walls
            .iter_mut()
            .enumerate()
            .for_each(|(at, wall)| *wall |= (cols / 5..cols * 3 / 4).contains(&(at % cols)));
        let goals: Vec<_> = model.cells().filter(|cell| cell.col >= cols * 3 / 4 && rng.random_bool(0.5)).collect();
        let Some(start) = model.cells().find(|&cell| model.is_open(cell) && cell.col < cols / 5) else { continue };
        let options = Options { diagonal: Diagonal::Strict, nearest: true, ..Options::default() };
        let outcome = Searcher::new().search(&model.grid(), start, &goals, &options).unwrap();
        model.check(&options, start, &goals, &model.distances(options.diagonal, &[start]), &outcome);
    }
}
