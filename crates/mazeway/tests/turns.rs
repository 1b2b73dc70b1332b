//! Routes that mind their turns, against a plain search over cell and heading.

mod common;
mod judge;

use common::rng;
use judge::{Model, PALETTES, RULES, close, pick};
use mazeway::internal::Kernel;
use mazeway::{Cell, Direction, Grid, Options, Price, Route, Searcher};
use rand::RngExt;

/// Every cost that is tried is a whole number of these parts, so that ties are exact.
const PARTS: f64 = 2000.0;
/// A cost is a straight and a diagonal sum. This fraction for √2 orders all that occur.
const LENGTHS: [u128; 2] = [259_717_522_849, 367_296_043_199];

fn quarters(from: Direction, to: Direction) -> f64 {
    let [from, to] = [from, to].map(|way| (way.offset().0 as f64).atan2(way.offset().1 as f64));
    ((from - to).cos().acos() / std::f64::consts::FRAC_PI_4).round() / 2.0
}

/// The least cost to one of the `goals`, and the fewest turns with it.
fn best(model: &Model, options: &Options, start: Cell, goals: &[Cell]) -> Option<(f64, usize)> {
    const TURNS: u128 = 1 << 16;
    let onward = |&(cell, heading): &(Cell, Option<Direction>)| {
        Direction::ALL.into_iter().filter_map(move |way| {
            let length = if way.is_diagonal() { std::f64::consts::SQRT_2 } else { 1.0 };
            let step = (model.step(options.diagonal, cell, way)? / length * PARTS).round() as u128;
            let turn = heading.map_or(0.0, |heading| quarters(heading, way));
            let cost = step * LENGTHS[usize::from(way.is_diagonal())]
                + (turn * options.turn_cost * PARTS).round() as u128 * LENGTHS[0];
            Some(((cell.step(way), Some(way)), cost * TURNS + u128::from(turn > 0.0)))
        })
    };
    let (_, both) = pathfinding::prelude::dijkstra(&(start, options.facing), onward, |state| goals.contains(&state.0))?;
    Some(((both / TURNS) as f64 / LENGTHS[0] as f64 / PARTS, (both % TURNS) as usize))
}

/// What the route's own steps and turns cost, and how many turns it has.
fn measured(model: &Model, options: &Options, route: &Route) -> (f64, usize) {
    let steps =
        route.cells().zip(route.directions()).map(|(cell, way)| model.step(options.diagonal, cell, way).unwrap());
    let ways = Vec::from_iter(options.facing.into_iter().chain(route.directions()));
    let turns = Vec::from_iter(ways.array_windows().map(|&[from, to]| quarters(from, to)).filter(|&turn| turn > 0.0));
    (steps.sum::<f64>() + options.turn_cost * turns.iter().sum::<f64>(), turns.len())
}

/// Counts the routes that `kernel` finds.
fn judge(seeds: u64, palettes: &[&[f64]], turn_costs: &[f64], searcher: fn() -> Searcher, kernel: Kernel) -> usize {
    let (mut kept, mut solved) = (searcher(), 0);
    for seed in 0..seeds {
        let rng = &mut rng(seed);
        let palette = pick(rng, palettes);
        let mut model = Model::varied(rng, palette);
        if seed % 2 == 0 {
            model = model.patched(rng, palette);
        }
        model.price = pick(rng, &[Price::Entered, Price::Mean]);
        let grid = model.grid();
        for count in [2, 2, 4] {
            let [start, ref goals @ ..] = model.open_cells(rng, count)[..] else { continue };
            let (turn_cost, facing) = (pick(rng, turn_costs), rng.random_bool(0.5).then(|| pick(rng, &Direction::ALL)));
            let options = Options {
                diagonal: pick(rng, &RULES),
                fewest_turns: turn_cost == 0.0,
                turn_cost,
                facing,
                ..Options::default()
            };
            let Ok(outcome) = kept.search(&grid, start, goals, &options) else { continue };
            assert_eq!(Ok(&outcome), searcher().search(&grid, start, goals, &options).as_ref());
            let (expected, query) =
                (best(&model, &options, start, goals), format!("seed {seed}: {start} to {goals:?}, {options:?}"));
            assert_eq!(outcome.route().is_some(), expected.is_some(), "{query}");
            if let Some((route, (least, fewest))) = outcome.route().zip(expected) {
                let (cost, turns) = measured(&model, &options, route);
                assert!(route.start() == start && goals.contains(&route.goal()), "{query}");
                assert!(close(cost, least) && close(route.cost(), least), "{query}: {cost} instead of {least}");
                assert_eq!(turns, fewest, "{query}");
                solved += usize::from(kept.last_kernel() == Some(kernel));
            }
        }
    }
    solved
}

#[test]
fn on_uniform_floor_the_fewest_turns_are_found_by_floods() {
    assert!(judge(500, &PALETTES[..2], &[0.0], Searcher::new, Kernel::Straightener) > 700);
}

#[test]
fn on_any_terrain_they_are_found_heading_by_heading() {
    assert!(judge(150, &PALETTES[..6], &[0.0], || Searcher::without(Kernel::Straightener), Kernel::Headings) > 200);
}

#[test]
fn turns_that_cost_something_are_weighed_against_steps() {
    assert!(judge(200, &PALETTES[..6], &[0.1, 0.5, 1.0, 3.0, 400.0], Searcher::new, Kernel::Headings) > 300);
}

#[test]
fn a_longer_way_wins_once_turns_are_dear() {
    let grid = Grid::from_rows(&[".....", "..##.", "#..#.", "##...", "###.."], '#').unwrap();
    let solve = |turn_cost, facing| {
        let options = Options { turn_cost, facing, ..Options::default() };
        let route = Searcher::new().search(&grid, (0, 0), &[Cell::new(4, 3)], &options).unwrap().into_route().unwrap();
        (route.moves(), route.turns(), route.cost())
    };
    assert_eq!([solve(0.25, None), solve(2.0, None)], [(7, 5, 8.25), (9, 2, 13.0)]);
    assert_eq!(solve(2.0, Some(Direction::Left)), (9, 2, 17.0));
}
