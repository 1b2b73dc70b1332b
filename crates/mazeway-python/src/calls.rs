//! Calling the libraries: without the interpreter lock, and until Ctrl-C.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use mazeway_io::internal::Output;
use mazeway_io::{Error, FileKind, Maze, View};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::errors::exception;

/// Taking the lock can mean waiting for another thread, so signals are looked at no more often than this.
const SIGNAL_PERIOD: Duration = Duration::from_millis(50);

/// Runs `work` without the interpreter lock. It gets a check that turns true once a signal's handler has raised.
pub fn released<T: Send, E: Into<Error> + Send>(
    py: Python,
    work: impl FnOnce(&mut dyn FnMut() -> bool) -> Result<T, E> + Send,
) -> PyResult<T> {
    let (mut raised, mut last_look) = (None, None);
    let result = py.detach(|| {
        work(&mut || {
            if raised.is_none() && last_look.get_or_insert_with(Instant::now).elapsed() > SIGNAL_PERIOD {
                raised = Python::attach(|py| py.check_signals()).err();
                last_look = None;
            }
            raised.is_some()
        })
    });
    raised.map_or_else(|| result.map_err(exception), Err)
}

/// A buffer whose growth may fail.
#[derive(Default)]
pub struct Buffer(Vec<u8>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Buffer {
    fn of(py: Python, maze: &Maze, view: View, kind: FileKind) -> PyResult<Self> {
        let mut buffer = Self::default();
        released(py, |stop| maze.write_until(view, kind, &mut buffer, stop)).map(|()| buffer)
    }

    pub fn into_text(self, py: Python) -> PyResult<Bound<PyString>> {
        PyString::from_bytes(py, &self.0)
    }
}

fn bytes<'py>(py: Python<'py>, content: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    PyBytes::new_with(py, content.len(), |copy| {
        copy.copy_from_slice(content);
        Ok(())
    })
}

pub fn png<'py>(py: Python<'py>, maze: &Maze, view: View) -> PyResult<Bound<'py, PyBytes>> {
    bytes(py, &Buffer::of(py, maze, view, FileKind::Png)?.0)
}

pub fn text<'py>(py: Python<'py>, maze: &Maze, view: View) -> PyResult<Bound<'py, PyString>> {
    Buffer::of(py, maze, view, FileKind::Text)?.into_text(py)
}

/// Writes the kind of file that its name asks for.
pub fn save(py: Python, maze: &Maze, view: View, path: &Path) -> PyResult<()> {
    released(py, |stop| Output::new(path, view.kinds())?.save(maze, view, stop))
}

/// A count that Python may give as any integer.
pub fn count<T: TryFrom<i128>>(name: &str, value: i128) -> PyResult<T> {
    T::try_from(value).map_err(|_| PyValueError::new_err(format!("{name} must be a whole number from 0, not {value}")))
}

/// Every mutex here is held only together with the interpreter lock, so none is ever waited for, or held in a fork.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Scratch memory to reuse, one for each thread that is searching at once.
#[derive(Default)]
pub struct Pool<T>(Mutex<Vec<Box<T>>>);

impl<T: Default> Pool<T> {
    pub fn lend<R>(&self, borrower: impl FnOnce(&mut T) -> R) -> R {
        let mut scratch = lock(&self.0).pop().unwrap_or_default();
        let result = borrower(&mut scratch);
        lock(&self.0).push(scratch);
        result
    }
}
