//! What can be wrong with a grid or a query.

use crate::memory::OutOfMemory;
use crate::{Cell, MAX_CELLS, MAX_SIDE, MAX_STOPS};

/// Bad input, or work that could not be finished. That no route exists is not an error: see
/// [`Outcome`](crate::Outcome).
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The grid would have no cells.
    #[error("a grid of {rows}x{cols} has no cells")]
    Empty {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// The grid would be past [`MAX_CELLS`] or [`MAX_SIDE`].
    #[error("a grid of {rows}x{cols} is too large: the limit is {MAX_CELLS} cells, and {MAX_SIDE} on a side")]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// There is not one value for each cell.
    #[error("a grid of {rows}x{cols} needs a value for each cell, but {length} were given")]
    WrongLength {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
        /// The number of values given.
        length: usize,
    },
    /// A cell lies outside the grid.
    #[error("the {role} {cell} is off the grid, which has {rows} rows and {cols} columns (a cell is row,col from 0)")]
    OffGrid {
        /// `start`, `goal` or `cell`.
        role: &'static str,
        /// The cell as given.
        cell: Cell,
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        cols: usize,
    },
    /// A position lies outside the grid's floors, or doesn't name one where it must, or does where it mustn't.
    #[error("{0}")]
    OffFloors(String),
    /// A cell of a rule, or an end on a grid with floors, lies on a wall.
    #[error("{0}")]
    InWall(String),
    /// An order is to be planned among more cells than [`MAX_STOPS`].
    #[error("{count} stops, keys and doors are too many to put in order: the limit is {MAX_STOPS}")]
    TooManyStops {
        /// How many there are.
        count: usize,
    },
    /// An end lies on a wall.
    #[error("the {role} {cell} is on a wall (a cell is row,col from 0; the grid has {rows} rows and {cols} columns)")]
    OnWall {
        /// `start` or `goal`.
        role: &'static str,
        /// The cell as given.
        cell: Cell,
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        cols: usize,
    },
    /// An end lies on floor, but within [`Options::radius`](crate::Options::radius) of a wall.
    #[error("the {role} {cell} is within the radius {radius} of a wall; move it, or use a smaller radius")]
    NearWall {
        /// `start` or `goal`.
        role: &'static str,
        /// The cell as given.
        cell: Cell,
        /// The radius asked for.
        radius: f64,
    },
    /// An end lies on floor, but a unit of [`Options::size`](crate::Options::size) doesn't fit there.
    #[error("a unit of size {size} doesn't fit with its top left cell on the {role} {cell}")]
    NoRoom {
        /// `start` or `goal`.
        role: &'static str,
        /// The cell as given.
        cell: Cell,
        /// The size asked for.
        size: usize,
    },
    /// A query has no start or no goal.
    #[error("no {0} was given")]
    NoEnd(&'static str),
    /// A cost is zero, negative or NaN.
    #[error("cell {cell} has the cost {cost}, but a cost must be above zero; a wall has an infinite cost")]
    BadCost {
        /// Where the cost was found.
        cell: Cell,
        /// The cost as given.
        cost: f64,
    },
    /// An option has a value that it doesn't take.
    #[error("{option} must be {expected}, not {value:?}")]
    BadOption {
        /// The option's name.
        option: &'static str,
        /// The value as given.
        value: String,
        /// What it takes.
        expected: String,
    },
    /// An option has no meaning for the job asked for.
    #[error("{option} can't be used with {with}")]
    Conflict {
        /// The option's name.
        option: &'static str,
        /// The job, or the other option.
        with: &'static str,
    },
    /// The caller's own check asked for the work to be abandoned.
    #[error("interrupted")]
    Interrupted,
    /// The system refused the memory for a buffer that grows with the grid. Grids and searchers stay usable.
    #[error("out of memory: a buffer of {bytes} bytes could not be allocated")]
    OutOfMemory {
        /// The size of that buffer.
        bytes: usize,
    },
}

impl From<OutOfMemory> for Error {
    fn from(OutOfMemory { bytes }: OutOfMemory) -> Self {
        Self::OutOfMemory { bytes }
    }
}
