//! Making new mazes.
//!
//! ```
//! use mazeway::generate::{Algorithm, Recipe};
//!
//! let recipe = Recipe { algorithm: Algorithm::Wilson, ..Recipe::new(20, 30, 1) };
//! let grid = recipe.grid()?;
//! assert_eq!((grid.rows(), grid.cols()), (41, 61));
//! assert!(grid.solve(recipe.entrance(), recipe.exit())?.is_some());
//! # Ok::<(), mazeway::Error>(())
//! ```

mod backtracker;
mod braid;
mod dice;
mod eller;
mod field;
mod kruskal;
mod prim;
mod wilson;

use std::hash::{BuildHasher, RandomState};

use crate::memory::zeroed;
use crate::meter::{Halt, Meter};
use crate::settings::Settings;
use crate::{Bitmap, Cell, Choice, Error, Grid, MAX_CELLS, MAX_SIDE};
use braid::Braider;
use dice::Dice;
use field::{DOWN, RIGHT};

/// How the passages are laid. Each gives a perfect maze, with one route between any two rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Algorithm {
    /// A random depth-first search: long, winding passages and few dead ends.
    #[default]
    Backtracker,
    /// Opens walls in random order where they part two regions: many short dead ends.
    Kruskal,
    /// Grows outward from one room at a random place on its edge: very many dead ends, and a direct route.
    Prim,
    /// Loop-erased random walks: every perfect maze is equally likely.
    Wilson,
    /// A row at a time, in memory proportional to one row.
    Eller,
}

impl Choice for Algorithm {
    const OPTION: &'static str = "algorithm";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("backtracker", Self::Backtracker),
        ("kruskal", Self::Kruskal),
        ("prim", Self::Prim),
        ("wilson", Self::Wilson),
        ("eller", Self::Eller),
    ];
}

/// Fills in the [`RIGHT`] and [`DOWN`] doors of the rooms in a row. The rows are asked for in order.
type Doors = Box<dyn FnMut(usize, &mut [u8])>;

/// A seed that differs from call to call, and is short enough to note down.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(()) >> 32
}

crate::settings! {
    /// All that decides a maze: the same recipe gives the same maze on every platform.
    ///
    /// Room `r,c` is cell `2r+1,2c+1` of the grid, and the cells between rooms are walls or doors.
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(default, deny_unknown_fields))]
    pub struct Recipe under "Maze" {
        /// How the passages are laid.
        algorithm: Algorithm = Algorithm::default(), shown as "NAME";
        /// The same seed gives the same maze. Without one, each maze is new.
        seed: u64 = random_seed(), shown as "N";
        /// The chance, from 0 to 1, that a dead end gets a second door, which makes a loop.
        braid: f64 = 0.0, shown as "FRACTION", must be "a fraction from 0 to 1": |braid| (0.0..=1.0).contains(braid);
    }
    besides {
        /// Rooms from top to bottom.
        rows: usize = 0;
        /// Rooms from left to right.
        cols: usize = 0;
    }
}

impl Recipe {
    /// A perfect maze by the default algorithm.
    pub fn new(rows: usize, cols: usize, seed: u64) -> Self {
        Self { rows, cols, seed, ..Self::default() }
    }

    /// Refuses a size of zero, one whose grid would be too large, and a `braid` that is no fraction.
    pub fn check(&self) -> Result<(), Error> {
        let refuse = |option, value, expected| Err(Error::BadOption { option, value, expected });
        let (size, (rows, cols)) = (format!("{}x{}", self.rows, self.cols), self.grid_size());
        if self.rows == 0 || self.cols == 0 {
            refuse("size", size, "at least 1x1 rooms".into())
        } else if Bitmap::check_size(rows, cols).is_err() {
            let (square, side) = ((MAX_CELLS.isqrt() - 1) / 2, (MAX_SIDE - 1) / 2);
            refuse("size", size, format!("at most {square}x{square} rooms or a like area, and {side} on a side"))
        } else {
            self.check_values()
        }
    }

    /// The rows and columns of the grid, walls included.
    pub fn grid_size(&self) -> (usize, usize) {
        (self.rows.saturating_mul(2) | 1, self.cols.saturating_mul(2) | 1)
    }

    /// The gap in the outer wall above the first room.
    pub fn entrance(&self) -> Cell {
        Cell::new(0, 1)
    }

    /// The gap in the outer wall below the last room.
    pub fn exit(&self) -> Cell {
        let (rows, cols) = self.grid_size();
        Cell::new(rows - 1, cols.saturating_sub(2))
    }

    /// Makes the maze.
    pub fn grid(&self) -> Result<Grid, Error> {
        self.grid_until(&mut || false)
    }

    /// Like [`grid`](Self::grid), but asks `interrupted` every few milliseconds whether to give up with
    /// [`Error::Interrupted`].
    pub fn grid_until(&self, interrupted: &mut dyn FnMut() -> bool) -> Result<Grid, Error> {
        self.check()?;
        let (rows, cols) = self.grid_size();
        let (mut floor, mut row) = (Bitmap::new(rows, cols)?, 0);
        self.each_row(interrupted, |line| {
            floor.edit_row(row, |words| words.copy_from_slice(line));
            row += 1;
            Ok::<(), Error>(())
        })?;
        Ok(Grid::from_floor(floor))
    }

    /// Makes the maze, and hands `take` the floor of each row of its grid, laid out as in [`Bitmap::row`].
    ///
    /// [`Algorithm::Eller`] hands over each row as it is made, and keeps none.
    pub fn each_row<E: From<Error>>(
        &self,
        interrupted: &mut dyn FnMut() -> bool,
        mut take: impl FnMut(&[u64]) -> Result<(), E>,
    ) -> Result<(), E> {
        self.check()?;
        let (mut meter, mut dice) = (Meter::new(None, interrupted), Dice::new(self.seed));
        let mut braider = Braider::new(self.braid, dice.fork());
        let mut doors = self.carve(dice, &mut meter).map_err(Error::from)?;
        let mut line = Line::new(self.cols)?;
        // A row is held back until the next is braided, which may open a door up into it.
        let (mut above, mut rooms) = (zeroed(self.cols).map_err(Error::from)?, zeroed(self.cols).map_err(Error::from)?);
        above[0] = DOWN;
        take(line.below(&above))?;
        for row in 0..self.rows {
            meter.spend(self.cols).map_err(Error::from)?;
            doors(row, &mut rooms);
            braider.braid((row > 0).then_some(&mut above), &mut rooms, row + 1 == self.rows);
            if row > 0 {
                take(line.below(&above))?;
            }
            take(line.through(&rooms))?;
            std::mem::swap(&mut above, &mut rooms);
        }
        above[self.cols - 1] |= DOWN;
        take(line.below(&above))
    }

    fn carve(&self, dice: Dice, meter: &mut Meter) -> Result<Doors, Halt> {
        let carve = match self.algorithm {
            Algorithm::Backtracker => backtracker::carve,
            Algorithm::Kruskal => kruskal::carve,
            Algorithm::Prim => prim::carve,
            Algorithm::Wilson => wilson::carve,
            Algorithm::Eller => return eller::carve(self.rows, self.cols, dice),
        };
        carve(self.rows, self.cols, dice, meter)
    }
}

/// Turns the doors of a row of rooms into rows of the grid.
struct Line {
    cells: Vec<u8>,
    floor: Bitmap,
}

impl Line {
    fn new(rooms: usize) -> Result<Self, Error> {
        Ok(Self { cells: zeroed(2 * rooms + 1)?, floor: Bitmap::new(1, 2 * rooms + 1)? })
    }

    fn through(&mut self, rooms: &[u8]) -> &[u64] {
        self.pack(rooms, |doors| [1, doors & RIGHT])
    }

    fn below(&mut self, rooms: &[u8]) -> &[u64] {
        self.pack(rooms, |doors| [doors & DOWN, 0])
    }

    fn pack(&mut self, rooms: &[u8], pair: impl Fn(u8) -> [u8; 2]) -> &[u64] {
        self.cells[1..].as_chunks_mut().0.iter_mut().zip(rooms).for_each(|(cells, &doors)| *cells = pair(doors));
        self.floor.pack_row(0, &self.cells, |cell| cell != 0);
        self.floor.row(0)
    }
}
