//! Seeded grids for the property tests.
#![allow(dead_code, reason = "each test file uses its own part")]

use mazeway::{Cell, Grid};
use rand::{RngExt, SeedableRng};
pub use rand_pcg::Pcg64Mcg as Rng;

pub fn rng(seed: u64) -> Rng {
    Rng::seed_from_u64(seed)
}

/// A side that is tiny, usual, or next to the edge of a word.
pub fn side(rng: &mut Rng) -> usize {
    match rng.random_range(0..8) {
        0 => rng.random_range(1..4),
        1 | 2 => rng.random_range(62..67),
        3 => rng.random_range(126..131),
        _ => rng.random_range(4..40),
    }
}

/// Scattered walls, from none to more than half, with at least one cell of floor.
pub fn scattered(rng: &mut Rng, rows: usize, cols: usize) -> Grid {
    let density = [0.0, 0.05, 0.15, 0.3, 0.4, 0.55][rng.random_range(0..6)];
    let mut walls: Vec<bool> = (0..rows * cols).map(|_| rng.random_bool(density)).collect();
    walls[rng.random_range(0..rows * cols)] = false;
    Grid::from_values(rows, cols, &walls, |wall| wall).unwrap()
}

pub fn floor_cell(rng: &mut Rng, grid: &Grid) -> Cell {
    std::iter::repeat_with(|| Cell::new(rng.random_range(0..grid.rows()), rng.random_range(0..grid.cols())))
        .find(|&cell| !grid.is_wall(cell))
        .unwrap()
}

/// Rooms on every other row and column, in any phase, with random doors, some rooms filled and `strays` posts gone.
pub fn lattice(rng: &mut Rng, rows: usize, cols: usize, strays: usize) -> Grid {
    let (down, right) = (rng.random_range(0..2), rng.random_range(0..2));
    let doors = rng.random_range(0.5..0.9);
    let mut floor: Vec<bool> = (0..rows * cols)
        .map(|at| rng.random_bool([0.98, doors, 0.0][(at / cols + down) % 2 + (at % cols + right) % 2]))
        .collect();
    for _ in 0..strays + usize::from(!floor.contains(&true)) {
        floor[rng.random_range(0..rows * cols)] = true;
    }
    Grid::from_values(rows, cols, &floor, |floor| !floor).unwrap()
}

/// Corridors two to five cells wide, with a few cells changed.
pub fn wide_maze(rng: &mut Rng, rows: usize, cols: usize) -> Grid {
    let (rooms, pitch) = (lattice(rng, rows + 2, cols + 2, 0), rng.random_range(3..7));
    let from = |at: usize| at / pitch * 2 + usize::from(!at.is_multiple_of(pitch));
    let mut walls: Vec<_> =
        (0..rows * cols).map(|at| rooms.is_wall((from(at / cols), from(at % cols))) != rng.random_bool(0.01)).collect();
    walls[0] = false;
    Grid::from_values(rows, cols, &walls, |wall| wall).unwrap()
}
