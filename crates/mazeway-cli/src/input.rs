//! Where the maze comes from, and keeping the output off it.

use std::io::{IsTerminal, Read};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use mazeway_io::internal::Output;
use mazeway_io::{FileKind, Maze, ReadOptions};

use crate::flags::Flags;

/// A maze's file, and how to read it.
#[derive(clap::Args)]
pub struct Input {
    /// A maze as text or a picture; - or nothing for standard input
    pub file: Option<PathBuf>,
    #[command(flatten)]
    reading: Flags<ReadOptions>,
}

impl Input {
    /// The output that `path` names, if any. It is one of `kinds`, and not the input.
    pub fn output(&self, path: Option<&Path>, kinds: &[FileKind]) -> Result<Option<Output>> {
        let Some(path) = path else { return Ok(None) };
        let output = Output::new(path, kinds)?;
        output.spare(source(self.file.as_deref()))?;
        Ok(Some(output))
    }

    /// Reads the maze, and refuses `outputs` that are files which it names.
    pub fn read(&self, outputs: &[&Option<Output>]) -> Result<Maze> {
        let maze = match named(self.file.as_deref()) {
            Some(path) => mazeway_io::read(path, &self.reading.options)?,
            None if self.file.is_none() && std::io::stdin().is_terminal() => {
                bail!("no maze was given: name a file, pipe one in, or pass - to type one")
            }
            None => {
                let mut content = Vec::new();
                std::io::stdin().read_to_end(&mut content)?;
                mazeway_io::parse(content, &self.reading.options)?
            }
        };
        outputs.iter().copied().flatten().try_for_each(|output| output.spare_files_of(&maze))?;
        Ok(maze)
    }
}

/// The file's path, unless it stands for standard input.
pub fn named(file: Option<&Path>) -> Option<&Path> {
    file.filter(|&path| path != "-")
}

/// The file's path, or one for the file that standard input comes from.
pub fn source(file: Option<&Path>) -> &Path {
    named(file).unwrap_or(Path::new("/dev/stdin"))
}
