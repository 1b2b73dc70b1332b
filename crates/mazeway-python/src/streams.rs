//! Iterators that keep the maze they run on.

use std::sync::Arc;

use mazeway::walk::Event;
use mazeway_io::draw::animation::{Playback, Watch};
use mazeway_io::{Maze, Query, Routes as Listing};
use pyo3::prelude::*;
use self_cell::self_cell;

use crate::calls::released;
use crate::cells::{Pair, pair};
use crate::errors::exception;
use crate::route::Route;
use crate::shared::SharedMaze;

self_cell!(
    struct OwnedListing {
        owner: Arc<Maze>,
        #[not_covariant]
        dependent: Listing,
    }
);

self_cell!(
    struct OwnedPlayback {
        owner: Arc<Maze>,
        #[not_covariant]
        dependent: Playback,
    }
);

/// The iterator of `Grid.routes`.
#[pyclass(module = "mazeway")]
pub struct Routes {
    listing: OwnedListing,
    ground: SharedMaze,
}

impl Routes {
    pub fn new(py: Python, ground: &SharedMaze, query: &Query) -> PyResult<Self> {
        let maze = ground.get();
        let listing = released(py, |_| OwnedListing::try_new(maze, |maze| maze.routes(query)))?;
        Ok(Self { listing, ground: ground.clone() })
    }
}

#[pymethods]
impl Routes {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Route>> {
        let next = released(py, |stop| self.listing.with_dependent_mut(|_, listing| listing.next_until(stop)))?;
        Ok(next.and_then(|solution| Route::found(solution, &self.ground)))
    }
}

/// The iterator of `Grid.events`.
#[pyclass(module = "mazeway")]
pub struct Events(OwnedPlayback);

impl Events {
    pub fn new(maze: Arc<Maze>, watch: &Watch) -> PyResult<Self> {
        OwnedPlayback::try_new(maze, |maze| Playback::new(maze, watch)).map(Self).map_err(exception)
    }
}

#[pymethods]
impl Events {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&mut self) -> PyResult<Option<(&'static str, Pair, Option<&'static str>)>> {
        self.0.with_dependent_mut(|_, playback| {
            Ok(match playback.next() {
                Some(Event::Push { cell, direction }) => {
                    Some(("push", pair(cell), direction.map(mazeway::Direction::name)))
                }
                Some(Event::Pop { cell }) => Some(("pop", pair(cell), None)),
                Some(Event::Goal { cell }) => Some(("goal", pair(cell), None)),
                None => playback.solution().map(|_| None).map_err(exception)?,
            })
        })
    }
}
