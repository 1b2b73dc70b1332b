//! What a running batch tells on standard error.

use std::fmt::{Arguments, Display};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use mazeway::Method;

use crate::failure::printable;
use crate::output::note;

/// The bar moves in this many steps.
const STEPS: u64 = 1000;

/// A bar that draws only on a terminal, and makes way for answers that scroll by on the same one.
pub struct Progress {
    bar: ProgressBar,
    answers_on_screen: bool,
    tell: fn(Arguments),
}

impl Progress {
    pub fn new(answers_on_screen: bool) -> Result<Self> {
        let bar = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?);
        Ok(Self { bar, answers_on_screen, tell: |line| note(line) })
    }

    #[cfg(test)]
    pub fn silent() -> Self {
        Self { bar: ProgressBar::hidden(), answers_on_screen: false, tell: |_| () }
    }

    pub fn preparing(&self, fraction_done: f64) {
        self.bar.set_message("preparing");
        self.bar.set_length(STEPS);
        self.bar.set_position((fraction_done * STEPS as f64) as u64);
    }

    pub fn prepared(&self, method: Method) {
        if self.answers_on_screen {
            self.bar.finish_and_clear();
            self.bar.set_draw_target(ProgressDrawTarget::hidden());
        }
        if method.fell_back() {
            self.note(method);
        }
    }

    /// `done` of the queries that have been `read` are answered.
    pub fn answered(&self, done: u64, read: u64) {
        if !self.answers_on_screen && done.is_multiple_of(read / STEPS + 1) {
            self.bar.set_message(format!("{done} queries"));
            self.bar.set_length(read);
            self.bar.set_position(done);
        }
    }

    pub fn invalid(&self, line: u64, why: &str) {
        self.note(format_args!("line {line} of the queries: {}", printable(why)));
    }

    fn note(&self, message: impl Display) {
        self.bar.suspend(|| (self.tell)(format_args!("mazeway: {message}")));
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
