//! Choosing among the mazes of one file.

use std::ops::Range;

use super::{Notes, lines};
use crate::{Error, ErrorKind, Offer, ReadOptions};

/// Which of the `mazes` in `text` to read, and its notes. Text between two is a heading if the first maze has one.
pub fn choose<'a>(text: &'a str, mazes: &[Range<usize>], options: &ReadOptions) -> Result<(usize, Notes<'a>), Error> {
    let line = |byte: usize| lines::number(text, &text[byte..]);
    let offers = mazes.iter().zip(1..=Error::MAX_OFFERS).map(|(maze, number)| {
        Offer::new(format!("you mean the one on lines {} to {}", line(maze.start), line(maze.end))).with("maze", number)
    });
    let chosen = match (options.maze, mazes.len()) {
        (None, 1) => 0,
        (None, count) => return Err(Error::ambiguous(format!("the text holds {count} mazes")).offering(offers)),
        (Some(number), count) if (1..=count).contains(&number) => number - 1,
        (Some(number), count) => {
            return Err(
                Error::bad_option(format!("there is no maze {number}: the text holds {count}")).offering(offers)
            );
        }
    };
    let before = &text[chosen.checked_sub(1).map_or(0, |previous| mazes[previous].end)..mazes[chosen].start];
    let after = &text[mazes[chosen].end..mazes.get(chosen + 1).map_or(text.len(), |next| next.start)];
    let notes = match mazes.len() {
        1 => Notes::new(before, after),
        _ if text[..mazes[0].start].trim().is_empty() => Notes::new("", after),
        _ => Notes::new(before, ""),
    };
    Ok((chosen, notes))
}

/// Offers to take the mazes for floors, if the `error` asks which to read and their `sizes` are all the same.
pub fn with_floors_offer(error: Error, mut sizes: impl Iterator<Item = (usize, usize)>) -> Error {
    let first = sizes.next();
    if error.kind() != ErrorKind::Ambiguous || sizes.any(|size| Some(size) != first) {
        return error;
    }
    let floors = Offer::new("they are the floors of one maze").with("floors", "");
    let offers = error.offers().into_iter().take(Error::MAX_OFFERS - 1).chain([floors]);
    error.offering(offers)
}
