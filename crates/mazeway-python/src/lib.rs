//! The module `mazeway._native`. It converts values and releases the interpreter lock; the libraries do the rest.

mod arrays;
mod calls;
mod cells;
mod errors;
mod field;
mod frame;
mod grid;
mod keywords;
mod many;
mod maze;
mod prepared;
mod route;
mod shared;
mod streams;
mod values;

#[pyo3::pymodule(name = "_native", gil_used = true)]
mod native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        errors::{AmbiguousError, BadEndError, DamagedError, TooLargeError, UnsupportedError},
        field::Field,
        grid::Grid,
        keywords::describe_options,
        maze::{Maze, generate, parse, read},
        prepared::Prepared,
        route::Route,
        streams::{Events, Routes},
    };

    #[pymodule_export]
    #[expect(non_upper_case_globals, reason = "Python's name for it")]
    const __version__: &str = env!("CARGO_PKG_VERSION");

    /// The first grid makes the engine ask, under a lock, what the processor can do. A fork must not catch that half done.
    #[pymodule_init]
    fn warm_up(_module: &Bound<'_, PyModule>) -> PyResult<()> {
        mazeway::Grid::from_rows(&["."], '#').map(drop).map_err(crate::errors::exception)
    }

    /// Raises `ValueError` if no grid can have this size, so that an array needn't be copied to find out.
    #[pyfunction]
    fn check_size(rows: usize, cols: usize) -> PyResult<()> {
        mazeway::Bitmap::check_size(rows, cols).map_err(crate::errors::exception)
    }

    /// Runs the `mazeway` command with `args`, the first of which is its name, and gives its exit status.
    #[pyfunction]
    fn command(py: Python, args: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| mazeway_cli::run(args))
    }
}
