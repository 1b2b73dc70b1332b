//! A plain model of a grid, which the `pathfinding` crate's Dijkstra searches.
#![allow(dead_code, reason = "each test file uses its own part")]

use std::collections::HashMap;
use std::f64::consts::SQRT_2;

use mazeway::{Cell, Diagonal, Direction, Grid, Options, Outcome, Price, Route};
use rand::RngExt;

use crate::common::{Rng, lattice, scattered, side, wide_maze};

pub const RULES: [Diagonal; 4] = [Diagonal::Never, Diagonal::Strict, Diagonal::Touch, Diagonal::Always];

/// Costs of each storage type, below 1, and far apart.
pub const PALETTES: [&[f64]; 7] = [
    &[1.0],
    &[2.5],
    &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 9.0],
    &[1.0, 1.0, 1.0, 1.0, 1.0, 1.0, 255.0],
    &[0.25, 1.0, 1.0, 1.5, 300.0],
    &[0.1, 0.101, 0.13, 0.3, 0.7],
    &[1e-4, 1.0, 1.0, 1.0, 1.1, 1e6],
];

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.random_range(0..choices.len())]
}

pub fn close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-10 * a.min(b)
}

#[derive(Clone)]
pub struct Model {
    pub rows: usize,
    pub cols: usize,
    pub walls: Vec<bool>,
    /// Also for walls: what they cost once opened.
    pub costs: Vec<f64>,
    pub price: Price,
}

impl Model {
    /// Scattered walls or overlapping slabs, with costs from `palette`.
    pub fn random(rng: &mut Rng, palette: &[f64]) -> Self {
        let (rows, cols) = (side(rng), side(rng));
        Self::sized(rng, palette, rows, cols)
    }

    pub fn sized(rng: &mut Rng, palette: &[f64], rows: usize, cols: usize) -> Self {
        let grid = scattered(rng, rows, cols);
        let mut walls: Vec<_> = (0..rows * cols).map(|at| grid.is_wall((at / cols, at % cols))).collect();
        if rng.random_bool(0.5) {
            walls.fill(false);
            for _ in 0..rng.random_range(0..rows.min(cols) + 2) {
                let (top, left) = (rng.random_range(0..rows), rng.random_range(0..cols));
                let (height, width) = (pick(rng, &[1, 1, 3, rows / 2]), pick(rng, &[1, 1, 3, cols / 3]));
                for row in top..rows.min(top + height) {
                    walls[row * cols..][left..cols.min(left + width)].fill(true);
                }
            }
        }
        let costs = walls.iter().map(|&wall| if wall { 1.0 } else { pick(rng, palette) }).collect();
        Self { rows, cols, walls, costs, price: Price::Entered }
    }

    /// Slabs, scattered walls, or a maze of narrow or wide corridors, with costs from `palette`.
    pub fn varied(rng: &mut Rng, palette: &[f64]) -> Self {
        let (rows, cols) = (side(rng).min(66), side(rng));
        match rng.random_range(0..4) {
            0 => Self::of(&lattice(rng, rows, cols, 0), || pick(rng, palette)),
            1 => Self::of(&wide_maze(rng, rows, cols), || pick(rng, palette)),
            _ => Self::sized(rng, palette, rows, cols),
        }
    }

    /// The walls of `grid`.
    pub fn of(grid: &Grid, cost: impl FnMut() -> f64) -> Self {
        let (rows, cols) = (grid.rows(), grid.cols());
        let walls = (0..rows * cols).map(|at| grid.is_wall((at / cols, at % cols))).collect();
        let costs = std::iter::repeat_with(cost).take(rows * cols).collect();
        Self { rows, cols, walls, costs, price: Price::Entered }
    }

    /// The same walls on ground of one cost from `palette`, with a few boxes and discs of others.
    pub fn patched(mut self, rng: &mut Rng, palette: &[f64]) -> Self {
        self.costs.fill(pick(rng, palette));
        for _ in 0..rng.random_range(1..5) {
            let (middle, reach, cost) = (self.any_cell(rng), pick(rng, &[0, 0, 1, 5, 12, 40]), pick(rng, palette));
            let is_round = rng.random_bool(0.5);
            let is_within = |cell: Cell| match is_round {
                true => squared(cell, middle) <= reach * reach,
                false => cell.row.abs_diff(middle.row) <= reach / 2 && cell.col.abs_diff(middle.col) <= reach,
            };
            self.costs =
                self.cells().zip(&self.costs).map(|(cell, &old)| if is_within(cell) { cost } else { old }).collect();
        }
        self.costs.iter_mut().zip(&self.walls).filter(|(_, wall)| **wall).for_each(|(cost, _)| *cost = 1.0);
        self
    }

    pub fn grid(&self) -> Grid {
        let cost = |(&wall, &cost): (&bool, &f64)| if wall { f64::INFINITY } else { cost };
        Grid::from_costs(self.rows, self.cols, self.walls.iter().zip(&self.costs).map(cost).collect())
            .unwrap()
            .with_price(self.price)
    }

    /// Moves a door on `cell` with that chance, or else gives it a cost, here and on `grid`.
    pub fn edit(&mut self, grid: &mut Grid, cell: Cell, rng: &mut Rng, door_chance: f64, palette: &[f64]) {
        let at = cell.row * self.cols + cell.col;
        if rng.random_bool(door_chance) {
            self.walls[at] ^= true;
            grid.set_wall(cell, self.walls[at]).unwrap();
        } else {
            (self.walls[at], self.costs[at]) = (false, pick(rng, palette));
            grid.set_cost(cell, self.costs[at]).unwrap();
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        (0..self.rows * self.cols).map(|at| Cell::new(at / self.cols, at % self.cols))
    }

    pub fn any_cell(&self, rng: &mut Rng) -> Cell {
        Cell::new(rng.random_range(0..self.rows), rng.random_range(0..self.cols))
    }

    /// Up to `count` cells of floor; fewer if it is rare.
    pub fn open_cells(&self, rng: &mut Rng, count: usize) -> Vec<Cell> {
        (0..20 * count).map(|_| self.any_cell(rng)).filter(|&cell| self.is_open(cell)).take(count).collect()
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.col < self.cols && !self.walls[cell.row * self.cols + cell.col]
    }

    /// The model with a wall wherever one is within `radius`.
    pub fn eroded(&self, radius: f64) -> Self {
        let (mut eroded, reach) = (self.clone(), radius as usize);
        for wall in self.cells().filter(|&cell| !self.is_open(cell)) {
            for row in wall.row.saturating_sub(reach)..self.rows.min(wall.row + reach + 1) {
                for col in wall.col.saturating_sub(reach)..self.cols.min(wall.col + reach + 1) {
                    eroded.walls[row * self.cols + col] |= (squared(wall, Cell::new(row, col)) as f64).sqrt() <= radius;
                }
            }
        }
        eroded
    }

    /// The model with floor only where a square of that `size` has its top left cell.
    pub fn fitting(&self, size: usize) -> Self {
        let fits =
            |cell: Cell| (0..size * size).all(|at| self.is_open(Cell::new(cell.row + at / size, cell.col + at % size)));
        Self { walls: self.cells().map(|cell| !fits(cell)).collect(), ..self.clone() }
    }

    /// What a step costs, if `rule` allows it.
    pub fn step(&self, rule: Diagonal, from: Cell, direction: Direction) -> Option<f64> {
        let to = from.step(direction);
        let sides = [Cell::new(from.row, to.col), Cell::new(to.row, from.col)].map(|side| self.is_open(side));
        let (allowed, length) = match (direction.is_diagonal(), rule) {
            (false, _) => (true, 1.0),
            (true, Diagonal::Never) => (false, SQRT_2),
            (true, Diagonal::Strict) => (sides[0] && sides[1], SQRT_2),
            (true, Diagonal::Touch) => (sides[0] || sides[1], SQRT_2),
            (true, Diagonal::Always) => (true, SQRT_2),
        };
        let cost = |cell: Cell| self.costs[cell.row * self.cols + cell.col];
        let price = || if self.price == Price::Mean { (cost(from) + cost(to)) / 2.0 } else { cost(to) };
        (allowed && self.is_open(to)).then(|| price() * length)
    }

    /// The cost of each cell that `sources` reach, summed in fixed point.
    pub fn distances(&self, rule: Diagonal, sources: &[Cell]) -> HashMap<Cell, f64> {
        const ONE: f64 = (1u128 << 80) as f64;
        let onward = |from: &Option<Cell>| -> Vec<_> {
            let Some(from) = *from else { return sources.iter().map(|&source| (Some(source), 0)).collect() };
            let step = |way| Some((Some(from.step(way)), (self.step(rule, from, way)? * ONE) as u128));
            Direction::ALL.into_iter().filter_map(step).collect()
        };
        let reached = pathfinding::prelude::dijkstra_all(&None, onward);
        reached.into_iter().map(|(cell, (_, cost))| (cell.unwrap(), cost as f64 / ONE)).collect()
    }

    /// Checks that `route` keeps to the rule and costs what it says.
    pub fn check_route(&self, rule: Diagonal, route: &Route) {
        let steps = route.cells().zip(route.directions());
        let cost: f64 = steps.map(|(from, way)| self.step(rule, from, way).expect("a step that isn't allowed")).sum();
        assert!(close(cost, route.cost()), "the route costs {cost}, but says {}", route.cost());
    }

    /// Checks an outcome against the `costs` from `start`. The model must be eroded already.
    pub fn check(&self, options: &Options, start: Cell, goals: &[Cell], costs: &HashMap<Cell, f64>, got: &Outcome) {
        let gap = |cell: Cell| goals.iter().map(|&goal| squared(cell, goal)).min().unwrap();
        let ends: Vec<_> = match options.nearest {
            true => costs.keys().collect(),
            false => goals.iter().filter(|goal| costs.contains_key(goal)).collect(),
        };
        let best = ends.into_iter().map(|&end| (gap(end), costs[&end])).min_by(|a, b| a.partial_cmp(b).unwrap());
        let query = format!("{}x{} from {start} to {goals:?} with {options:?}", self.rows, self.cols);
        let Some((least_gap, cost)) = best else { return assert_eq!(*got, Outcome::NoRoute, "{query}") };
        assert_eq!(got.status(), if least_gap == 0 { "solved" } else { "partial" }, "{query}");
        let route = got.route().unwrap();
        self.check_route(options.diagonal, route);
        assert_eq!((route.start(), gap(route.goal())), (start, least_gap), "{query}");
        assert!(close(route.cost(), cost), "{query}: {} instead of {cost}", route.cost());
    }
}

fn squared(a: Cell, b: Cell) -> usize {
    a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2)
}
