//! Results go to standard output or a file; all else goes to standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::Result;
use mazeway_io::Error;
use mazeway_io::internal::Output;

/// Writes to standard output, buffered.
pub fn print<T>(write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T> {
    let mut out = BufWriter::with_capacity(1 << 16, AutoStream::always(io::stdout().lock()));
    let result = write(&mut out)?;
    out.flush()?;
    Ok(result)
}

/// Writes the file whole or not at all, or prints if there is none.
pub fn write<T>(file: Option<&Output>, write: impl FnOnce(&mut dyn Write) -> Result<T, Error>) -> Result<T> {
    match file {
        Some(file) => Ok(file.write(write)?),
        None => print(write),
    }
}

/// Writes a line to standard error. Unlike `eprintln!`, it doesn't panic if nobody is listening.
pub fn note(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

/// Whether standard output should have colour: it is a terminal, and `NO_COLOR` and its kin allow it.
pub fn colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// The lines and columns of the terminal that standard output goes to, if it goes to one.
pub fn terminal_size() -> Option<(usize, usize)> {
    let (columns, lines) = io::stdout().is_terminal().then(crossterm::terminal::size)?.ok()?;
    (lines > 0 && columns > 0).then_some((lines.into(), columns.into()))
}
