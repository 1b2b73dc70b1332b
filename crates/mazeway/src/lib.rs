//! Exact, fast path finding on grids.
//!
//! ```
//! use mazeway::Grid;
//!
//! let grid = Grid::from_rows(&["..#.", "#.#.", "...."], '#')?;
//! let route = grid.solve((0, 0), (0, 3))?.expect("the bottom row joins both sides");
//! assert_eq!(route.moves(), 7);
//! # Ok::<(), mazeway::Error>(())
//! ```
//!
//! A cell is `(row, col)`, zero-based from the top left. A [`Grid`] can be shared between threads; a [`Searcher`]
//! owns the scratch memory of a search, takes [`Options`], and is worth keeping between queries. Files and pictures
//! are the job of the `mazeway-io` crate.

#[cfg(feature = "threads")]
mod batch;
mod bitmap;
mod bits;
mod bucket_queue;
mod cell;
mod choice;
mod components;
mod disjoint_sets;
mod distance_transform;
mod error;
mod flood;
pub mod generate;
mod grid;
#[doc(hidden)]
pub mod internal;
mod kernel;
mod limits;
mod memory;
mod meter;
mod octile;
mod options;
mod outcome;
mod payoff;
mod polyline;
mod prepare;
mod route;
mod route_builder;
mod rules;
mod run;
mod sample;
mod search;
#[doc(hidden)]
pub mod settings;
mod spare;
mod stored_route;
mod trail;
mod transpose;
mod visibility;
pub mod walk;

#[cfg(feature = "threads")]
pub use batch::{Batch, Map};
pub use bitmap::Bitmap;
pub use cell::{Cell, Direction};
pub use choice::Choice;
pub use error::Error;
pub use grid::{Grid, Raster};
pub use limits::{MAX_CELLS, MAX_SIDE, MAX_STOPS};
pub use options::{Diagonal, Options, Price};
pub use outcome::Outcome;
pub use prepare::{Method, Prepared, PreparedSearcher};
pub use route::Route;
pub use rules::{Hex, Link, Neighbours, Position, Rules, Signs, Wrap};
pub use run::Run;
pub use search::{DistanceField, Searcher, Trip};

// The kernels' own tests share the grids and the plain reference of the others.
#[cfg(test)]
extern crate self as mazeway;
#[cfg(test)]
#[path = "../tests/common/mod.rs"]
mod common;
#[cfg(test)]
#[path = "../tests/judge/mod.rs"]
mod judge;
