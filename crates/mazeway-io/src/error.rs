//! What can be wrong with a file, and the options that would mend it.

use std::io;
use std::path::PathBuf;

use mazeway::internal::OutOfMemory;

/// An option to pass, in a form that the command spells `--start ROW,COL` and Python `start=...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The option's name, without dashes.
    pub option: &'static str,
    /// A value for it, or a placeholder in capitals; empty for a switch.
    pub value: String,
}

/// What went wrong, for a program to act on.
///
/// ```
/// use mazeway_io::ErrorKind;
///
/// let error = mazeway_io::parse("S++ZZ\nZ++ZZ\nZZ++G\n", &Default::default()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Ambiguous);
/// assert_eq!(error.fixes()[0].option, "walls");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The file has more than one reading, or doesn't show its ends clearly.
    Ambiguous,
    /// The file holds no maze in a form that Mazeway reads, or the maze can't do what was asked.
    Unsupported,
    /// The file is cut short, or breaks the rules of its format.
    Damaged,
    /// The input is past a stated limit.
    TooLarge,
    /// An end is off the maze or on a wall, or is missing where the format marks none.
    BadEnd,
    /// An option has a value that it doesn't take, or doesn't go with the maze or the job.
    BadOption,
    /// The input is within the limits, but the system refused the memory for it.
    OutOfMemory,
    /// The caller's own check asked for the work to be abandoned.
    Interrupted,
    /// A file or a stream could not be read or written.
    Io,
}

/// Why a maze could not be read, solved or written. Match on its [`kind`](Self::kind).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is no maze, has two readings, or doesn't suit the options.
    #[error("{cause}")]
    #[non_exhaustive]
    Input {
        /// Which of those it is.
        kind: ErrorKind,
        /// What is wrong, and where.
        cause: String,
        /// Options that, passed together, would settle it.
        fixes: Vec<Fix>,
    },
    /// The engine refused the grid or the query.
    #[error(transparent)]
    Engine(#[from] mazeway::Error),
    /// A file could not be read or written.
    #[error("{path:?}: {cause}")]
    File {
        /// The file's name.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// A stream could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
}

impl From<OutOfMemory> for Error {
    fn from(refusal: OutOfMemory) -> Self {
        Self::Engine(refusal.into())
    }
}

impl Error {
    /// What went wrong, whichever part of Mazeway found it.
    pub fn kind(&self) -> ErrorKind {
        use mazeway::Error::*;
        match self {
            Self::Input { kind, .. } => *kind,
            Self::Engine(OffGrid { .. } | OnWall { .. } | NearWall { .. } | NoEnd(_)) => ErrorKind::BadEnd,
            Self::Engine(TooLarge { .. }) => ErrorKind::TooLarge,
            Self::Engine(Empty { .. } | WrongLength { .. } | BadCost { .. }) => ErrorKind::Damaged,
            Self::Engine(BadOption { .. } | Conflict { .. }) => ErrorKind::BadOption,
            Self::Engine(OutOfMemory { .. }) => ErrorKind::OutOfMemory,
            Self::Engine(Interrupted) => ErrorKind::Interrupted,
            Self::Engine(_) => ErrorKind::Unsupported,
            Self::File { cause, .. } | Self::Io(cause) => match cause.kind() {
                io::ErrorKind::OutOfMemory => ErrorKind::OutOfMemory,
                _ => ErrorKind::Io,
            },
        }
    }

    /// Options that, passed together, would settle the error; none if no option can.
    pub fn fixes(&self) -> Vec<Fix> {
        use mazeway::Error::{NearWall, OffGrid, OnWall};
        match self {
            Self::Input { fixes, .. } => fixes.clone(),
            Self::Engine(OffGrid { role, .. } | OnWall { role, .. } | NearWall { role, .. }) if *role != "cell" => {
                vec![Fix { option: role, value: "ROW,COL".into() }]
            }
            _ => Vec::new(),
        }
    }

    /// `cause` names no flags: those go in [`Error::fix`].
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self::Input { kind, cause: cause.into(), fixes: Vec::new() }
    }

    pub(crate) fn ambiguous(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Ambiguous, cause)
    }

    pub(crate) fn unsupported(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, cause)
    }

    pub(crate) fn damaged(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::Damaged, cause)
    }

    pub(crate) fn too_large(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, cause)
    }

    pub(crate) fn bad_option(cause: impl Into<String>) -> Self {
        Self::new(ErrorKind::BadOption, cause)
    }

    /// Adds an option that would settle the error. None settles a lack of memory.
    pub(crate) fn fix(mut self, option: &'static str, value: impl Into<String>) -> Self {
        if let Self::Input { fixes, .. } = &mut self {
            fixes.push(Fix { option, value: value.into() });
        }
        self
    }
}
