//! Sorting the lines of a text into words, blanks, and runs of what may be rows.

use std::cmp::Reverse;
use std::ops::Range;

use mazeway::internal::{OutOfMemory, collected};

use crate::ReadOptions;
use crate::read::text::words::{is_maze_letter, words};
use crate::read::text::{mode, named, sample};

/// A size line, or a setting such as `S: 0,0`, has fewer bytes.
const SHORT: usize = 30;
/// A run counts as no wider than this many times its height, so that a list of moves weighs little.
const FLATTEST: usize = 16;
/// Rows are double-spaced, as when line ends were converted twice, if so many stand apart for each two that touch.
const MOSTLY_APART: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Blank,
    Words,
    /// A size or an underline, which may be all that parts one maze from the next.
    Heading,
    Symbols,
}

pub struct Page<'a> {
    pub lines: Vec<&'a str>,
    pub kinds: Vec<Kind>,
}

impl<'a> Page<'a> {
    pub fn new(mut lines: Vec<&'a str>, options: &ReadOptions) -> Result<Self, OutOfMemory> {
        let mut kinds = collected(lines.iter().map(|line| kind(line, options)))?;
        for (at, pair) in lines.windows(2).enumerate() {
            match kinds[at..at + 2] {
                [Kind::Words, _] if is_underline(pair[0], pair[1]) => kinds[at + 1] = Kind::Heading,
                [Kind::Symbols, Kind::Symbols] if is_size(pair[0], pair[1]) => kinds[at] = Kind::Heading,
                _ => {}
            }
        }
        let count = |pattern: &[Kind]| kinds.windows(pattern.len()).filter(|&window| window == pattern).count();
        if count(&[Kind::Symbols, Kind::Blank, Kind::Symbols]) > (MOSTLY_APART * count(&[Kind::Symbols; 2])).max(1)
            && !options.rules.floors
        {
            lines.retain(|line| !is_blank(line));
            kinds.retain(|&kind| kind != Kind::Blank);
        }
        Ok(Self { lines, kinds })
    }

    /// The runs of lines of symbols, the largest first.
    pub fn runs(&self) -> Result<Vec<Range<usize>>, OutOfMemory> {
        let chunks = self.kinds.chunk_by(|a, b| a == b).scan(0, |end, run| {
            *end += run.len();
            Some(*end - run.len()..*end)
        });
        let mut runs = collected(chunks.filter(|run| self.kinds[run.start] == Kind::Symbols))?;
        let length = |run: &Range<usize>| mode(sample(&self.lines[run.clone()]).map(|line| line.trim_end().len()));
        runs.sort_by_cached_key(|run| Reverse(run.len() * length(run).min(FLATTEST * run.len())));
        Ok(runs)
    }
}

fn kind(line: &str, options: &ReadOptions) -> Kind {
    let is_known = |letter: char| is_maze_letter(letter) || named(options).any(|name| name.chars().eq([letter]));
    let is_named = |word: &str| named(options).any(|name| name == word || word.chars().all(is_known));
    match line {
        _ if is_blank(line) => Kind::Blank,
        _ if is_setting(line) || words(line).any(|word| !is_named(word)) => Kind::Words,
        _ => Kind::Symbols,
    }
}

fn is_blank(line: &str) -> bool {
    line.chars().all(|symbol| symbol.is_whitespace() || symbol == ',' || symbol == ';')
}

fn may_be_numbers(text: &str) -> bool {
    text.len() < SHORT && matches!(text.as_bytes().trim_ascii_end(), [.., b'0'..=b'9' | b')' | b','])
}

/// The one or two whole numbers that are all of a short `text`.
fn numbers(text: &str) -> Option<Vec<u16>> {
    let pieces = Some(text).filter(|text| may_be_numbers(text))?.split([' ', '\t', ',', '(', ')']);
    let numbers: Option<Vec<_>> = pieces.filter(|piece| !piece.is_empty()).map(|piece| piece.parse().ok()).collect();
    numbers.filter(|numbers| matches!(numbers.len(), 1 | 2))
}

/// Whether `line` gives a letter a number or two, as `S: 0,0` does.
fn is_setting(line: &str) -> bool {
    let setting = Some(line).filter(|line| may_be_numbers(line)).and_then(|line| line.split_once([':', '=']));
    setting.is_some_and(|(name, value)| matches!(name.trim().as_bytes(), [b'A'..=b'z']) && numbers(value).is_some())
}

/// Whether `line` holds a size, and the `next` one is of another kind.
fn is_size(line: &str, next: &str) -> bool {
    let Some(size) = numbers(line).filter(|size| size.iter().any(|&side| side > 1)) else { return false };
    let is_like_next = size.len() == 2 && numbers(next).is_some_and(|next| next.len() == 2);
    !line.starts_with(' ') && !is_like_next && (size.len() == 2 || next.trim().len() >= 2 * line.trim().len())
}

fn is_underline(title: &str, line: &str) -> bool {
    let line = line.trim_end();
    line.trim_matches(['=', '~', '-']).is_empty() && line.len() == title.trim_end().chars().count()
}
