//! Writing files so that a failure loses nothing.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use mazeway::Choice;

use super::target::Target;
use crate::{Error, FileKind, Maze, View};

/// A file that is about to be written.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    target: Target,
    kind: FileKind,
}

impl Output {
    /// The name says which of `kinds` it is. A pipe or a device that names none of them gets the first.
    pub fn new(path: &Path, kinds: &[FileKind]) -> Result<Self, Error> {
        let target = Target::of(path).map_err(|cause| Error::File { path: path.into(), cause })?;
        let extension = path.extension().unwrap_or_default();
        let named = kinds.iter().find(|kind| extension.eq_ignore_ascii_case(kind.name()));
        let Some(&kind) = named.or(kinds.first().filter(|_| target.is_stream())) else {
            let names = kinds.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(" or .");
            return Err(Error::bad_option(format!("can't write {path:?}: the name must end in .{names}")));
        };
        Ok(Self { path: path.into(), target, kind })
    }

    /// What it is to hold.
    pub fn kind(&self) -> FileKind {
        self.kind
    }

    /// Refuses to be the file `input`, under whatever name.
    pub fn spare(&self, input: &Path) -> Result<(), Error> {
        let path = &self.path;
        // Opening a pipe just to look at it would block.
        if input.is_file() && path.is_file() && same_file::is_same_file(input, path).unwrap_or(false) {
            let cause = format!("{path:?} is the input, and writing would overwrite it; choose another name");
            return Err(Error::bad_option(cause));
        }
        Ok(())
    }

    /// The same for the files that `maze` was read from.
    pub fn spare_files_of(&self, maze: &Maze) -> Result<(), Error> {
        maze.files.iter().try_for_each(|input| self.spare(input))
    }

    /// Writes it whole or not at all: an existing file stays as it was until `write` has succeeded.
    pub fn write<T>(&self, write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T, Error> {
        let written = self.target.write(|file| {
            let mut out = BufWriter::with_capacity(1 << 16, file);
            let result = write(&mut out)?;
            out.flush()?;
            Ok(result)
        });
        written.map_err(|error| match error {
            Error::Io(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
                Error::File { path: self.path.clone(), cause }
            }
            other => other,
        })
    }

    /// Writes `view` of `maze`, with a check as in [`Maze::write_until`].
    pub fn save(&self, maze: &Maze, view: View, interrupted: &mut dyn FnMut() -> bool) -> Result<(), Error> {
        self.spare_files_of(maze)?;
        self.write(|out| maze.write_until(view, self.kind, out, interrupted))
    }
}
