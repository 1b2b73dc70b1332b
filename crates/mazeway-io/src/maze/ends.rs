//! The ends that a file shows.

use mazeway::Cell;

use crate::{Error, ErrorKind, Offer};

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
    /// The kind of error that a missing end is.
    pub lack: ErrorKind,
    /// What stands for a cell in an offer.
    pub placeholder: &'static str,
    /// What to offer for the ends that are missing, the likeliest first.
    pub guesses: Vec<Guess>,
    /// The gaps in the outer wall, which named places prefer.
    pub openings: Vec<Cell>,
    /// The places that look like ends, which an explanation numbers from 1.
    #[cfg_attr(not(feature = "pictures"), allow(dead_code, reason = "an explanation is a picture"))]
    pub candidates: Vec<Cell>,
}

/// Two places that may be the ends.
#[derive(Clone, Debug)]
pub(crate) struct Guess {
    pub start: Cell,
    pub goal: Cell,
    /// To follow "if": `it runs from the green marker to an opening`.
    pub assumes: String,
}

impl Guess {
    pub fn offer(&self) -> Offer {
        Offer::new(&self.assumes).with("start", self.start).with("goal", self.goal)
    }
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
            lack: ErrorKind::Ambiguous,
            placeholder: "ROW,COL",
            guesses: Vec::new(),
            openings: Vec::new(),
            candidates: Vec::new(),
        }
    }

    /// The format has no way to show them.
    pub fn unmarked(why: &str) -> Self {
        Self { lack: ErrorKind::BadEnd, ..Self::unknown(why) }
    }

    /// Drops what names a cell without its floor.
    pub fn put_on_floors(&mut self) {
        let lacks = [("start", self.start.as_mut().err()), ("goal", self.goals.as_mut().err())];
        for (role, why) in lacks.into_iter().filter_map(|(role, why)| Some((role, why?))) {
            *why = format!("no single {role} is marked on the floors");
        }
        (self.placeholder, self.guesses) = ("FLOOR,ROW,COL", Vec::new());
    }

    /// Leaves both ends to the user, who is told `why`.
    #[cfg(feature = "pictures")]
    pub fn withhold(&mut self, why: String) {
        (self.start, self.goals) = (Err(why.clone()), Err(why));
    }

    /// The error for a query that has neither a start nor a goal.
    pub fn lacking_both(&self, why: &str) -> Error {
        let placeholders = Offer::default().with("start", self.placeholder).with("goal", self.placeholder);
        self.refusal(why, self.guesses.iter().map(Guess::offer).collect(), placeholders)
    }

    /// The error for a query that lacks the end `role`. Its other end, if it has one, is `taken`.
    pub fn lacking(&self, role: &'static str, why: &str, taken: Option<Cell>) -> Error {
        let offer = |guess: &Guess| {
            let (likely, other) = if role == "start" { (guess.start, guess.goal) } else { (guess.goal, guess.start) };
            let is_taken = taken.is_some_and(|taken| taken.manhattan(likely) < taken.manhattan(other));
            let cell = if is_taken { other } else { likely };
            let assumes = if taken == Some(likely) || taken == Some(other) { &guess.assumes } else { "" };
            Offer::new(assumes).with(role, cell)
        };
        self.refusal(why, self.guesses.iter().map(offer).collect(), Offer::default().with(role, self.placeholder))
    }

    fn refusal(&self, why: &str, offers: Vec<Offer>, placeholders: Offer) -> Error {
        Error::new(self.lack, why).offering(if offers.is_empty() { vec![placeholders] } else { offers })
    }
}
