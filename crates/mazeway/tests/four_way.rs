//! The tuned four-way search against a plain breadth-first one.

mod common;

use std::collections::VecDeque;

use common::{Rng, floor_cell, lattice, rng, scattered, side, wide_maze};
use mazeway::{Cell, Direction, Error, Grid, Options, Outcome, Searcher};
use rand::RngExt;

fn fewest_moves(grid: &Grid, start: Cell, goals: &[Cell]) -> Option<usize> {
    let mut unseen = grid.floor().clone();
    let mut queue = VecDeque::from([(start, 0)]);
    while let Some((cell, moves)) = queue.pop_front() {
        if goals.contains(&cell) {
            return Some(moves);
        }
        for next in Direction::STRAIGHT.map(|direction| cell.step(direction)) {
            if unseen.get(next) {
                unseen.set(next, false);
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}

fn agrees_with_the_reference(make: impl Fn(&mut Rng, usize, usize) -> Grid) {
    let (mut searcher, mut solved, mut unsolved) = (Searcher::new(), 0, 0);
    for seed in 0..600 {
        let rng = &mut rng(seed);
        let (rows, cols) = (side(rng), side(rng));
        let grid = make(rng, rows, cols);
        for count in [1, 1, 1, 1, 2, 2, 3, 9] {
            let start = floor_cell(rng, &grid);
            let mut goals: Vec<_> = (0..count).map(|_| floor_cell(rng, &grid)).collect();
            if rng.random_bool(0.2) {
                goals[0] = (0..200).map(|_| floor_cell(rng, &grid)).min_by_key(|cell| cell.manhattan(start)).unwrap();
            }
            let outcome = searcher.search(&grid, start, &goals, &Options::default()).unwrap();
            assert_eq!(outcome.route().map(|route| route.moves()), fewest_moves(&grid, start, &goals), "seed {seed}");
            assert_eq!(Ok(&outcome), Searcher::new().search(&grid, start, &goals, &Options::default()).as_ref());
            let budgeted = Options { budget: Some(rng.random_range(0..300)), ..Options::default() };
            let again = searcher.search(&grid, start, &goals, &budgeted);
            assert_eq!(again, Searcher::new().search(&grid, start, &goals, &budgeted), "seed {seed}");
            let Some(route) = outcome.route() else {
                unsolved += 1;
                continue;
            };
            assert!(route.start() == start && goals.contains(&route.goal()), "seed {seed}");
            assert!(route.cells().all(|cell| !grid.is_wall(cell)), "seed {seed}");
            assert!(route.directions().all(|direction| !direction.is_diagonal()), "seed {seed}");
            solved += 1;
        }
    }
    assert!(solved > 2000 && unsolved > 100, "{solved} solved, {unsolved} not");
}

#[test]
fn scattered_walls() {
    agrees_with_the_reference(scattered);
}

#[test]
fn mazes_on_a_lattice() {
    agrees_with_the_reference(|rng, rows, cols| lattice(rng, rows, cols, 0));
}

#[test]
fn mazes_off_the_lattice() {
    agrees_with_the_reference(|rng, rows, cols| lattice(rng, rows, cols, 12));
}

#[test]
fn mazes_with_wide_corridors() {
    agrees_with_the_reference(wide_maze);
}

#[test]
fn halls_with_blocks_and_slopes() {
    agrees_with_the_reference(|rng, rows, cols| {
        let cols = cols * rng.random_range(1..4);
        let mut walls = vec![false; rows * cols];
        for _ in 0..rng.random_range(1..4 + rows * cols / 100) {
            let (top, mut left) = (rng.random_range(0..rows), rng.random_range(0..cols));
            let (height, width) = (rng.random_range(1..30), rng.random_range(1..16));
            let slopes = if rng.random() { 0..1 } else { -3..4_i32 };
            for row in walls.chunks_mut(cols).skip(top).take(height) {
                row.iter_mut().skip(left).take(width).for_each(|wall| *wall = true);
                left = left.saturating_add_signed(rng.random_range(slopes.clone()) as isize);
            }
        }
        walls[0] = false;
        Grid::from_values(rows, cols, &walls, |wall| wall).unwrap()
    });
}

/// One corridor of the given width that winds through every column.
fn serpent(side: usize, width: usize) -> Grid {
    let is_wall = |at: usize| {
        let (row, col) = (at / side, at % side);
        col % (width + 1) == width
            && if (col / (width + 1)).is_multiple_of(2) { row + width < side } else { row >= width }
    };
    Grid::from_values(side, side, &(0..side * side).collect::<Vec<_>>(), is_wall).unwrap()
}

#[test]
fn long_routes_budgets_and_interruptions() {
    for width in [1, 2, 5] {
        let (grid, start, goals) = (serpent(1801, width), Cell::new(0, 0), [Cell::new(0, 1800)]);
        let mut searcher = Searcher::new();
        for budget in [10, 50_000] {
            let options = Options { budget: Some(budget), ..Options::default() };
            assert_eq!(searcher.search(&grid, start, &goals, &options), Ok(Outcome::Stopped));
        }
        let options = Options::default();
        assert_eq!(searcher.search_until(&grid, start, &goals, &options, &mut || true), Err(Error::Interrupted));
        let route = searcher.search(&grid, start, &goals, &options).unwrap().into_route().unwrap();
        assert_eq!(Some(route.moves()), fewest_moves(&grid, start, &goals));
    }
}

#[test]
fn bad_ends_and_sizes_are_named() {
    let grid = Grid::from_rows(&[".#", ".."], '#').unwrap();
    let message = |start: (usize, usize), goal: (usize, usize)| grid.solve(start, goal).unwrap_err().to_string();
    assert!(message((2, 0), (0, 0)).starts_with("the start 2,0 is off the grid, which has 2 rows and 2 columns"));
    assert!(message((0, 0), (0, 1)).starts_with("the goal 0,1 is on a wall"));
    assert!(matches!(Grid::from_rows(&[""], '#'), Err(Error::Empty { .. })));
    assert!(matches!(Grid::from_values(50_000, 50_000, &[0], |_| true), Err(Error::TooLarge { .. })));
    assert!(matches!(Grid::from_values(2, 2, &[0], |_| true), Err(Error::WrongLength { .. })));
}
