//! Choosing among the mazes of one file.

use std::ops::Range;

use super::notes::Notes;
use crate::{Error, Offer, ReadOptions};

/// Which of `count` mazes to read, from 0. `describe` says where one of them is.
pub fn choose(count: usize, describe: impl Fn(usize) -> String, options: &ReadOptions) -> Result<usize, Error> {
    let offer = |at| Offer::new(format!("you mean {}", describe(at))).with("maze", at + 1);
    let offers = || (0..count.min(Error::MAX_OFFERS)).map(offer);
    match options.maze {
        Some(number) if (1..=count).contains(&number) => Ok(number - 1),
        Some(number) => {
            Err(Error::bad_option(format!("there is no maze {number}: the text holds {count}")).offering(offers()))
        }
        None if count > 1 => Err(Error::ambiguous(format!("the text holds {count} mazes")).offering(offers())),
        None => Ok(0),
    }
}

pub fn only_one(options: &ReadOptions) -> Result<(), Error> {
    choose(1, |_| "the only one".into(), options).map(drop)
}

/// The notes of the `chosen` one of the `mazes` in `text`. Text between two is a heading if the first maze has one.
pub fn notes<'a>(text: &'a str, mazes: &[Range<usize>], chosen: usize) -> Notes<'a> {
    let before = &text[chosen.checked_sub(1).map_or(0, |previous| mazes[previous].end)..mazes[chosen].start];
    let after = &text[mazes[chosen].end..mazes.get(chosen + 1).map_or(text.len(), |next| next.start)];
    let has_headings = !text[..mazes[0].start].trim().is_empty();
    match mazes.len() {
        1 => Notes::new(before, after),
        _ if has_headings => Notes::new(before, ""),
        _ => Notes::new("", after),
    }
}
