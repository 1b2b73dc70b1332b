//! Cutting text into lines, and telling prose from what may be a row of a maze.

use mazeway::MAX_SIDE;
use mazeway::internal::Grow;

use super::role::Role;
use super::symbols::{is_keyword, named};
use crate::maze::span;
use crate::{Error, ReadOptions};

/// The lines of `text`, whichever way they end, without the empty ones at either end.
pub(super) fn split(text: &str) -> Result<Vec<&str>, Error> {
    let text = text.trim_matches(['\n', '\r', '\x1a']);
    let (mut lines, mut from) = (Vec::new(), 0);
    for end in memchr::memchr2_iter(b'\n', b'\r', text.as_bytes()).chain([text.len()]) {
        if !text.as_bytes()[..(end + 1).min(text.len())].ends_with(b"\r\n") {
            if lines.len() == MAX_SIDE {
                return Err(Error::too_large(format!("the text is too large: the limit is {MAX_SIDE} lines")));
            }
            lines.try_push(&text[from..end])?;
        }
        from = end + 1;
    }
    Ok(lines)
}

/// The number, counted from 1, of the line of `text` on which its slice `part` begins.
pub(super) fn number(text: &str, part: &str) -> usize {
    let before = &text[..span(text, part).start];
    1 + before.matches(['\n', '\r']).count() - before.matches("\r\n").count()
}

/// Up to 24 of `items`, evenly spread, with the first and the last.
pub(super) fn sample<T>(items: &[T]) -> impl DoubleEndedIterator<Item = &T> + Clone {
    let count = items.len().min(24);
    (0..count).map(move |at| &items[at * (items.len() - 1) / (count - 1).max(1)])
}

/// The most frequent of a few `values`, the greatest if there is a tie, and how often it occurs.
pub(super) fn mode(values: impl Iterator<Item = usize>) -> (usize, usize) {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    values.chunk_by(|a, b| a == b).map(|run| (run[0], run.len())).max_by_key(|&(_, count)| count).unwrap_or_default()
}

/// What a line holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Spaces or separators only.
    Blank,
    /// At least one word.
    Prose,
    /// Symbols, and no word.
    Bare,
}

impl Kind {
    pub fn of(line: &str, options: &ReadOptions) -> Self {
        if line.trim_end_matches(|symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == ';').is_empty() {
            Self::Blank
        } else if is_setting(line) || words(line).any(|word| !is_named(word, options)) {
            Self::Prose
        } else {
            Self::Bare
        }
    }
}

/// Whether a line gives a letter one or two numbers, as `S: 0,0` does.
fn is_setting(line: &str) -> bool {
    let Some((letter, value)) = Some(line).filter(|line| line.len() < 30).and_then(|line| line.split_once([':', '=']))
    else {
        return false;
    };
    let mut numbers = value.split([' ', ',', '(', ')']).filter(|piece| !piece.is_empty());
    matches!(letter.trim().as_bytes(), [b'A'..=b'z'])
        && (1..=2).contains(&numbers.clone().count())
        && numbers.all(|piece| piece.parse::<u32>().is_ok())
}

/// Whether the options give a meaning to `word`, or to its letters.
fn is_named(word: &str, options: &ReadOptions) -> bool {
    let known = |letter: char| !is_telling(letter) || named(options).any(|name| name.chars().eq([letter]));
    named(options).any(|name| name == word) || named(options).next().is_some() && word.chars().all(known)
}

/// The words of a line: labels, and runs of letters too varied to be cells.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> {
    let plain = !may_hold_letters(line.as_bytes())
        || line.trim().bytes().fold(true, |all, byte| all & byte.is_ascii_hexdigit());
    let runs = if plain { "" } else { line }.split(|symbol| !is_letter(symbol));
    runs.filter(|run| run.len() > 1 && !is_keyword(run) && (Role::of_word(run).is_some() || is_varied(run)))
}

fn is_letter(symbol: char) -> bool {
    symbol.is_ascii_alphabetic()
        || starts_foreign_letter(symbol.encode_utf8(&mut [0; 4]).as_bytes()[0]) && symbol.is_alphabetic()
}

/// Leaves out the blocks of box drawing, arrows, shapes and emoji.
fn starts_foreign_letter(byte: u8) -> bool {
    (byte.wrapping_sub(0xc3) < 0xee - 0xc3) & (byte != 0xe2)
}

/// A vectorised look that clears most rows at once, those of numbers such as `1e+00` included.
fn may_hold_letters(line: &[u8]) -> bool {
    let telling = |byte: u8| {
        let lower = byte | 0x20;
        (lower.wrapping_sub(b'a') < b'v' - b'a') & (lower != b'o') & (lower != b'e')
            | (lower == b'z')
            | starts_foreign_letter(byte)
    };
    line.iter().fold(0, |most, &byte| byte.max(most)) >= b'A'
        && line.iter().fold(0, |any, &byte| any | u8::from(telling(byte))) != 0
}

/// Not one of the letters that mazes are drawn and marked with.
fn is_telling(letter: char) -> bool {
    !matches!(letter.to_ascii_lowercase(), 'x' | 'o' | 'w' | 'v' | 's' | 'e' | 'g' | 'a' | 'b' | 'f')
}

fn is_varied(run: &str) -> bool {
    let length = run.chars().take(40).count();
    let letters = || run.chars().take(length);
    let distinct =
        || letters().enumerate().filter(|&(at, letter)| !letters().take(at).any(|seen| seen == letter)).count();
    let is_short_word = length == 2 && run.bytes().all(|letter| letter.is_ascii_lowercase());
    ((3..40).contains(&length) || is_short_word)
        && letters().any(is_telling)
        && letters().any(|letter| !letter.is_ascii() || "aeiouy".contains(letter.to_ascii_lowercase()))
        && distinct() >= (length * 3).div_ceil(5).clamp(length.min(3), 8)
}
