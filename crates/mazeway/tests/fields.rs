//! Distance fields against an independent search.

mod common;
mod judge;

use judge::{Model, PALETTES, RULES, close, pick};
use mazeway::{Cell, Error, Grid, Options, Searcher};

#[test]
fn costs_are_cheapest_and_steps_lead_back() {
    let (mut searcher, mut reached) = (Searcher::new(), 0);
    for seed in 0..500 {
        let rng = &mut common::rng(seed);
        let palette = pick(rng, &PALETTES);
        let model = Model::random(rng, palette);
        let options =
            Options { diagonal: pick(rng, &RULES), radius: pick(rng, &[0.0, 0.0, 1.5]), ..Options::default() };
        let (grid, model, count) = (model.grid(), model.eroded(options.radius), pick(rng, &[1, 1, 2, 9]));
        let (sources, limit) =
            (model.open_cells(rng, count), pick(rng, &[None, None, Some(0.0), Some(3.0), Some(20.0)]));
        if sources.is_empty() {
            continue;
        }
        let mut expected = model.distances(options.diagonal, &sources);
        expected.retain(|_, cost| limit.is_none_or(|limit| *cost <= limit + 1e-12));
        let field = searcher.distances(&grid, &sources, &options, limit).unwrap();
        for (cell, listed) in model.cells().zip(field.clone().into_costs().unwrap()) {
            let cost = expected.get(&cell).copied().unwrap_or(f64::INFINITY);
            assert!(close(listed, cost) && field.cost(cell) == listed, "seed {seed}, {cell}: {listed}, not {cost}");
            assert_eq!(field.next_step(cell).is_some(), cost.is_finite() && !sources.contains(&cell));
            if let (Some(before), Some(back)) = (field.next_step(cell), field.direction(cell)) {
                assert!(close(
                    expected[&before] + model.step(options.diagonal, before, back.opposite()).unwrap(),
                    cost
                ));
            }
        }
        let cells = model.cells().filter(|cell| expected.contains_key(cell));
        assert!(field.reached().eq(cells.map(|cell| (cell, field.cost(cell)))));
        assert_eq!(field.cost((0, model.cols)), f64::INFINITY);
        reached += expected.len();
    }
    assert!(reached > 100_000);
}

#[test]
fn a_range_includes_its_limit_despite_rounding() {
    let grid = Grid::from_costs(1, 5, vec![0.1; 5]).unwrap();
    assert_eq!(grid.distances(&[Cell::new(0, 0)], &Options::default(), Some(0.3)).unwrap().reached().count(), 4);
}

#[test]
fn what_a_field_cannot_do_is_refused_by_name() {
    let (grid, source, plain) = (Grid::from_rows(&[".#"], '#').unwrap(), [Cell::new(0, 0)], Options::default());
    let message = |sources: &[Cell], options, limit| grid.distances(sources, &options, limit).unwrap_err().to_string();
    assert!(message(&source, Options { nearest: true, ..plain }, None).starts_with("nearest can't be used"));
    assert!(message(&source, Options { budget: Some(9), ..plain }, None).starts_with("budget can't be used"));
    assert!(message(&source, plain, Some(f64::NAN)).starts_with("max cost must be"));
    assert!(message(&source, plain, Some(-1.0)).starts_with("max cost must be"));
    assert_eq!(message(&[], plain, None), "no start was given");
    let wall = [Cell::new(0, 1)];
    assert!(message(&wall, plain, None).starts_with("the start 0,1 is on a wall"));
}

#[test]
fn a_field_can_be_interrupted() {
    let grid = Grid::from_values(1000, 1000, &vec![false; 1_000_000], |wall| wall).unwrap();
    let field = Searcher::new().distances_until(&grid, &[Cell::new(0, 0)], &Options::default(), None, &mut || true);
    assert_eq!(field.unwrap_err(), Error::Interrupted);
}
