//! The ends that a file shows.

use mazeway::Cell;

use crate::{Error, ErrorKind};

/// The ends that the file shows, in the user's cells. One that is missing or in doubt holds the reason, which becomes
/// an error only if the user doesn't give that end.
#[derive(Clone, Debug)]
pub(crate) struct Ends {
    pub start: Result<Cell, String>,
    /// At least one.
    pub goals: Result<Vec<Cell>, String>,
    /// Where they came from, for the summary: `marks S and E`, `the two openings`.
    pub origin: String,
    /// Nothing says which is which, as with two openings.
    pub interchangeable: bool,
    /// The value of `walls` that would settle the doubt, if it is about which tone is wall.
    pub other_walls: Option<&'static str>,
    /// The kind of error that a missing end is.
    pub lack: ErrorKind,
}

impl Ends {
    pub fn pair(start: Cell, goal: Cell, origin: impl Into<String>, interchangeable: bool) -> Self {
        Self { start: Ok(start), goals: Ok(vec![goal]), origin: origin.into(), interchangeable, ..Self::unknown("") }
    }

    /// The file may show them, but not clearly.
    pub fn unknown(why: impl Into<String>) -> Self {
        let why = why.into();
        Self {
            start: Err(why.clone()),
            goals: Err(why),
            origin: String::new(),
            interchangeable: false,
            other_walls: None,
            lack: ErrorKind::Ambiguous,
        }
    }

    /// The format has no way to show them.
    pub fn unmarked(why: &str) -> Self {
        Self { lack: ErrorKind::BadEnd, ..Self::unknown(why) }
    }

    /// The error for the ends that are needed but `missing`: `start`, `goal` or both.
    pub fn refusal(&self, why: &str, missing: &[&'static str]) -> Error {
        let error = Error::new(self.lack, why);
        match self.other_walls {
            Some(walls) => error.fix("walls", walls),
            None => missing.iter().fold(error, |error, role| error.fix(role, "ROW,COL")),
        }
    }
}
