//! The pages of a PDF or a TIFF.

use mazeway::internal::collected;

use crate::read::parts::Parts;
use crate::{Error, Maze, ReadOptions};

/// Reads the page that `options` name, or else the only one of the `likely` that holds a maze.
pub(super) fn choose(
    count: usize,
    likely: impl Iterator<Item = usize>,
    options: &ReadOptions,
    mut read: impl FnMut(usize, &ReadOptions) -> Result<Maze, Error>,
) -> Result<Maze, Error> {
    let names = &collected((1..=count).map(|page| page.to_string()))?;
    let (wanted, options) = (options.page.map(|page| page.to_string()), ReadOptions { page: None, ..options.clone() });
    Parts { noun: "page", names }.choose(wanted.as_deref(), likely, |at| read(at, &options))
}
