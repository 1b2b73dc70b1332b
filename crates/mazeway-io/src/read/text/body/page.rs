//! Sorting the lines of a text into words, blanks, and runs of what may be rows.

use std::cmp::Reverse;
use std::ops::Range;

use mazeway::internal::{OutOfMemory, collected};

use crate::ReadOptions;
use crate::read::text::sample::{mode, sample};
use crate::read::text::symbols::named;
use crate::read::text::words::{is_maze_letter, words};

/// A size line, or a setting such as `S: 0,0`, has fewer bytes.
const SHORT: usize = 30;
/// A line counts for no more bytes than this many times the lines of its run, so that a list of moves weighs little.
const FLATTEST: usize = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// Spaces or separators only.
    Blank,
    /// At least one word.
    Words,
    /// A number or two, unlike the lines around them.
    Size,
    /// Symbols, and no word.
    Symbols,
}

pub struct Page<'a> {
    pub lines: Vec<&'a str>,
    pub kinds: Vec<Kind>,
}

impl<'a> Page<'a> {
    pub fn new(lines: Vec<&'a str>, options: &ReadOptions) -> Result<Self, OutOfMemory> {
        let mut page = Self { kinds: collected(lines.iter().map(|line| kind(line, options)))?, lines };
        for at in 1..page.lines.len() {
            if page.kinds[at - 1] == Kind::Words && is_underline(page.lines[at - 1], page.lines[at]) {
                page.kinds[at] = Kind::Words;
            }
        }
        if page.is_double_spaced() {
            let mut kept = page.kinds.iter().map(|&kind| kind != Kind::Blank);
            page.lines.retain(|_| kept.next() == Some(true));
            page.kinds.retain(|&kind| kind != Kind::Blank);
        }
        page.runs()?.into_iter().for_each(|run| page.mark_sizes(run));
        Ok(page)
    }

    /// The runs of lines of symbols, the largest first.
    pub fn runs(&self) -> Result<Vec<Range<usize>>, OutOfMemory> {
        let chunks = self.kinds.chunk_by(|a, b| a == b).scan(0, |end, run| {
            *end += run.len();
            Some(*end - run.len()..*end)
        });
        let mut runs = collected(chunks.filter(|run| self.kinds[run.start] == Kind::Symbols))?;
        runs.sort_by_cached_key(|run| {
            let length = mode(sample(&self.lines[run.clone()]).map(|line| line.trim_end().len()));
            Reverse(run.len() * length.min(FLATTEST * run.len()))
        });
        Ok(runs)
    }

    /// Whether there is a blank line after nearly every row, as when line ends were converted twice.
    fn is_double_spaced(&self) -> bool {
        const MORE_OFTEN: usize = 4;
        let count = |pattern: &[Kind]| self.kinds.windows(pattern.len()).filter(|&window| window == pattern).count();
        let spaced = count(&[Kind::Symbols, Kind::Blank, Kind::Symbols]);
        spaced > 1 && spaced > MORE_OFTEN * count(&[Kind::Symbols, Kind::Symbols])
    }

    /// Finds the size lines, which may be all that parts one maze from the next.
    fn mark_sizes(&mut self, run: Range<usize>) {
        let pieces = |line: &str| line.split_ascii_whitespace().take(SHORT).count();
        let length = |line: &str| line.trim().len();
        let usual = |measure: &dyn Fn(&str) -> usize| mode(sample(&self.lines[run.clone()]).map(|line| measure(line)));
        let is_number = |piece: &str| piece.parse::<u16>().is_ok();
        let is_size = |line: &str| {
            let has_size_digits =
                line.len() < SHORT && (line.contains(|digit| ('2'..='9').contains(&digit)) || line.contains(" 10"));
            has_size_digits && line.split_ascii_whitespace().all(is_number) && pieces(line) <= 2
        };
        let mut candidates = run.clone().filter(|&at| is_size(self.lines[at])).peekable();
        if candidates.peek().is_some() {
            let (usual_pieces, usual_length) = (usual(&pieces), usual(&length));
            let is_odd = |line| pieces(line) != usual_pieces || usual_pieces == 1 && length(line) * 2 <= usual_length;
            candidates.filter(|&at| is_odd(self.lines[at])).for_each(|at| self.kinds[at] = Kind::Size);
        }
    }
}

fn kind(line: &str, options: &ReadOptions) -> Kind {
    let is_known = |letter: char| is_maze_letter(letter) || named(options).any(|name| name.chars().eq([letter]));
    let is_named = |word: &str| named(options).any(|name| name == word || word.chars().all(is_known));
    if line.trim_end_matches(|symbol: char| symbol.is_whitespace() || symbol == ',' || symbol == ';').is_empty() {
        Kind::Blank
    } else if line.len() < SHORT && is_setting(line) || words(line).any(|word| !is_named(word)) {
        Kind::Words
    } else {
        Kind::Symbols
    }
}

/// Whether a line gives a letter one or two numbers, as `S: 0,0` does.
fn is_setting(line: &str) -> bool {
    line.split_once([':', '=']).is_some_and(|(letter, value)| {
        let numbers: Vec<_> =
            value.split([' ', ',', '(', ')']).filter(|piece| !piece.is_empty()).map(str::parse::<u32>).collect();
        matches!((letter.trim().as_bytes(), &numbers[..]), ([b'A'..=b'z'], [Ok(_)] | [Ok(_), Ok(_)]))
    })
}

fn is_underline(title: &str, line: &str) -> bool {
    let line = line.trim_end();
    line.trim_matches(['=', '~', '-']).is_empty() && line.len() == title.trim_end().chars().count()
}
