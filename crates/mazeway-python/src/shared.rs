//! A maze that Python's threads share and edit.

use std::sync::{Arc, Mutex};

use mazeway_io::{Error, Maze};

use crate::calls::lock;

/// A grid's maze as it is now. Its routes hold it too, to draw themselves on.
#[derive(Clone)]
pub struct SharedMaze(Arc<Mutex<Arc<Maze>>>);

impl SharedMaze {
    pub fn new(maze: impl Into<Arc<Maze>>) -> Self {
        Self(Arc::new(Mutex::new(maze.into())))
    }

    /// A snapshot, which later edits don't reach.
    pub fn get(&self) -> Arc<Maze> {
        lock(&self.0).clone()
    }

    pub fn edit(&self, change: impl FnOnce(&mut mazeway::Grid) -> Result<(), mazeway::Error>) -> Result<(), Error> {
        let mut maze = lock(&self.0);
        if let Some(own) = Arc::get_mut(&mut maze) {
            return own.edit(change);
        }
        let mut copy = maze.copy_to_edit()?;
        copy.edit(change).map(|()| *maze = Arc::new(copy))
    }
}
