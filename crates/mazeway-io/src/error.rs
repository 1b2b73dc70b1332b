//! What can be wrong with a file, and the options that would mend it.

use std::io;
use std::path::PathBuf;

use mazeway::internal::OutOfMemory;
use mazeway::settings::{Form, Settings, Value};

/// An option to pass, in a form that the command spells `--start ROW,COL` and Python `start=...`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The option's name, without dashes.
    pub option: &'static str,
    /// A value for it, or a placeholder in capitals; empty for a switch.
    pub value: String,
}

/// One way to settle an error: a reading to choose, and the options that choose it.
///
/// ```
/// let error = mazeway_io::parse("S++ZZ\nZ++ZZ\nZZ++G\n", &Default::default()).and_then(|maze| {
///     maze.solve(&Default::default())
/// });
/// assert_eq!(error.unwrap_err().offers()[0].fixes[0].option, "walls");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Offer {
    /// What it takes to be so, in words that follow "if"; empty if the options speak for themselves.
    pub assumes: String,
    /// The options to pass together.
    pub fixes: Vec<Fix>,
}

impl Offer {
    pub(crate) fn new(assumes: impl Into<String>) -> Self {
        Self { assumes: assumes.into(), fixes: Vec::new() }
    }

    pub(crate) fn with(mut self, option: &'static str, value: impl ToString) -> Self {
        self.fixes.push(Fix { option, value: value.to_string() });
        self
    }

    /// Both at once.
    pub(crate) fn and(self, other: Self) -> Self {
        if other.fixes.iter().all(|fix| self.fixes.contains(fix)) {
            return self;
        }
        let parts: Vec<_> = [self.assumes, other.assumes].into_iter().filter(|part| !part.is_empty()).collect();
        let more = other.fixes.into_iter().filter(|fix| !self.fixes.contains(fix)).collect();
        Self { assumes: parts.join(" and "), fixes: [self.fixes, more].concat() }
    }

    /// Those of its fixes that are options of `S`, parsed and by name.
    #[doc(hidden)]
    pub fn values<S: Settings>(&self) -> Result<Vec<(String, Value)>, Error> {
        let mut options = S::default();
        for spec in options.specs() {
            let fixes = self.fixes.iter().filter(|fix| fix.option == spec.name);
            let value = match &Vec::from_iter(fixes.map(|fix| Value::written(&fix.value, &spec.form)))[..] {
                [] => continue,
                [_] if spec.form == Form::Switch => Value::Switch(true),
                [only] => only.clone(),
                several => Value::List(several.into()),
            };
            options.set(spec.name, &value)?;
        }
        let fixed = options.specs().into_iter().filter(|spec| self.fixes.iter().any(|fix| fix.option == spec.name));
        Ok(fixed.map(|spec| (spec.name.into(), spec.value)).collect())
    }

    /// Whether it can be followed as it stands, having no placeholder to fill in.
    pub fn is_complete(&self) -> bool {
        const PLACEHOLDERS: [&str; 5] = ["ROW,COL", "FLOOR,ROW,COL", "SYMBOLS", "SYMBOL=N", "FILE.png"];
        let is_placeholder =
            |fix: &Fix| PLACEHOLDERS.contains(&&*fix.value) || fix.option == "width" && fix.value == "N";
        !self.fixes.iter().any(is_placeholder)
    }
}

/// What went wrong, for a program to act on.
///
/// ```
/// use mazeway_io::ErrorKind;
///
/// let error = mazeway_io::parse("[[0, 1], [0]]", &Default::default()).unwrap_err();
/// assert_eq!(error.kind(), ErrorKind::Damaged);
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
    /// A cell lies off the maze.
    OffGrid,
    /// An end is on a wall, or is missing where the format marks none.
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
        /// The ways to settle it.
        offers: Vec<Offer>,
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
    /// More would be a list to search, not a question to answer.
    pub(crate) const MAX_OFFERS: usize = 4;

    /// What went wrong, whichever part of Mazeway found it.
    pub fn kind(&self) -> ErrorKind {
        use mazeway::Error::*;
        match self {
            Self::Input { kind, .. } => *kind,
            Self::Engine(OffGrid { .. } | OffFloors { .. }) => ErrorKind::OffGrid,
            Self::Engine(OnWall { .. } | InWall { .. } | NearWall { .. } | NoRoom { .. } | NoEnd(_)) => {
                ErrorKind::BadEnd
            }
            Self::Engine(TooLarge { .. } | TooManyStops { .. }) => ErrorKind::TooLarge,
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

    /// Up to four ways to settle the error, the likeliest first; none if no option can.
    pub fn offers(&self) -> Vec<Offer> {
        use mazeway::Error::{NearWall, NoRoom, OffGrid, OnWall};
        match self {
            Self::Input { offers, .. } => offers.clone(),
            Self::Engine(OffGrid { role, .. } | OnWall { role, .. } | NearWall { role, .. } | NoRoom { role, .. })
                if ["start", "goal"].contains(role) =>
            {
                vec![Offer::default().with(role, "ROW,COL")]
            }
            _ => Vec::new(),
        }
    }

    /// `cause` names no flags: those go in [`Error::fix`].
    #[doc(hidden)]
    pub fn new(kind: ErrorKind, cause: impl Into<String>) -> Self {
        Self::Input { kind, cause: cause.into(), offers: Vec::new() }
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

    /// Adds an option to the only way of settling the error. None settles a lack of memory.
    pub(crate) fn fix(self, option: &'static str, value: impl ToString) -> Self {
        let offer = self.offers().pop().unwrap_or_default().with(option, value);
        if matches!(self, Self::Input { .. }) { self.offering([offer]) } else { self }
    }

    /// Makes the first few different `ways` the ways of settling the error.
    pub(crate) fn offering(self, ways: impl IntoIterator<Item = Offer>) -> Self {
        let mut offers = Vec::<Offer>::new();
        for way in ways {
            if offers.len() < Self::MAX_OFFERS && offers.iter().all(|offer| offer.fixes != way.fixes) {
                offers.push(way);
            }
        }
        Self::Input { kind: self.kind(), cause: self.to_string(), offers }
    }
}
