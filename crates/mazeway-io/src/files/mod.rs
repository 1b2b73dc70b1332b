//! The one place that touches files.

mod output;
mod target;

use std::fs;
use std::path::{Path, absolute};

use crate::report::Format;
use crate::{Error, Maze, ReadOptions, Solution, View};
pub use output::Output;

/// Reads the maze in a file and, for a ROS map or a Tiled map, the picture or the tilesets that it names.
pub fn read(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Maze, Error> {
    let (path, mut files) = (path.as_ref(), Vec::new());
    let mut open = |path: &Path| {
        let unreadable = |cause| Error::File { path: path.into(), cause };
        files.push(absolute(path).map_err(unreadable)?);
        fs::read(path).map_err(unreadable)
    };
    let maze = crate::read::parse_with(open(path)?, options, &mut |name| {
        let named = path.parent().unwrap_or(Path::new("")).join(name);
        // A pipe or a device might never end.
        match fs::metadata(&named).is_ok_and(|found| !found.is_file()) {
            true => Err(Error::damaged(format!("the map names {named:?}, which isn't a file"))),
            false => open(&named),
        }
    })?;
    Ok(Maze { files, ..maze })
}

impl Maze {
    /// Writes the maze, with `solution` if there is one, as the name's extension says. Text is in `format`.
    ///
    /// The file is written whole or not at all, and never over one that the maze was read from.
    pub fn save(&self, path: impl AsRef<Path>, solution: Option<&Solution>, format: Format) -> Result<(), Error> {
        let view = solution.map_or(View::Maze, |solution| View::Solution(solution, format));
        Output::new(path.as_ref(), view.kinds())?.save(self, view, &mut || false)
    }
}
