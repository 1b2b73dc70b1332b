//! The other ways to read a maze's file.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::Maze;
use crate::{Error, Offer};

/// How much of a say a rival has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Nearly as likely as the winner, so that any other answer from it is a reason to ask.
    Close,
    /// Possible. It is heard only where the winner has no way, or can't take the ends.
    Distant,
}

/// A reading that lost. It is made only if it is heard.
#[derive(Clone)]
pub(crate) struct Rival {
    /// The options that make it the winner.
    pub offer: Offer,
    pub standing: Standing,
    read: Arc<dyn Fn() -> Result<Maze, Error> + Send + Sync>,
    maze: Arc<OnceLock<Option<Maze>>>,
}

impl Rival {
    /// `read` gives what the options of `offer` would.
    pub fn new(
        offer: Offer,
        standing: Standing,
        read: impl Fn() -> Result<Maze, Error> + Send + Sync + 'static,
    ) -> Self {
        Self { offer, standing, read: Arc::new(read), maze: Arc::default() }
    }

    /// `None` if the file makes no maze when it is read this way.
    pub fn maze(&self) -> Result<Option<&Maze>, Error> {
        // Reading within `get_or_init` would make other threads wait, and a fork would then hang.
        if self.maze.get().is_none() {
            let maze = match (self.read)() {
                Err(error) if error.kind() == crate::ErrorKind::OutOfMemory => return Err(error),
                read => read.ok(),
            };
            let _ = self.maze.set(maze);
        }
        Ok(self.maze.get().and_then(Option::as_ref))
    }
}

impl Maze {
    /// Makes the same `change` to this reading and, when they are heard, to its rivals.
    pub(super) fn with_each_reading(
        mut self,
        change: impl Fn(Self) -> Result<Self, Error> + Clone + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        let Rivals { own, others } = std::mem::take(&mut self.rivals);
        let changed = |rival: Rival| {
            let change = change.clone();
            Rival::new(rival.offer.clone(), rival.standing, move || {
                change(rival.maze()?.ok_or_else(|| Error::unsupported("no maze"))?.clone())
            })
        };
        Ok(Self { rivals: Rivals { own, others: others.into_iter().map(changed).collect() }, ..change(self)? })
    }
}

impl fmt::Debug for Rival {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} rival: {:?}", self.standing, self.offer)
    }
}

/// The readings that a maze won over.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rivals {
    /// The options that pick the winner, and so silence the others.
    pub own: Offer,
    /// The likeliest first.
    pub others: Vec<Rival>,
}
