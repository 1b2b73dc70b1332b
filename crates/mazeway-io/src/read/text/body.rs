//! Finding the rows of the maze among titles, size lines, axes, labels and footers.

use std::cmp::Reverse;
use std::ops::Range;

use mazeway::internal::{collected, with_capacity};

use super::Text;
use super::lines::{self, Kind, sample};
use super::shape::Shape;
use super::symbols::{Symbols, named};
use super::table::{Row, Table};
use crate::maze::Split;
use crate::{Dialect, Error, ReadOptions};

/// The maze in `text`: the longest run of lines without words, and what fits it on either side.
pub(super) fn find<'a>(text: Text<'a>, options: &ReadOptions) -> Result<Table<'a>, Error> {
    let mut lines = text.lines;
    let mut kinds = collected(lines.iter().map(|line| Kind::of(line, options)))?;
    for at in 1..lines.len() {
        if kinds[at - 1] == Kind::Prose && is_underline(lines[at - 1], lines[at]) {
            kinds[at] = Kind::Prose;
        }
    }
    if is_double_spaced(&kinds) {
        let mut kept = kinds.iter().map(|&kind| kind != Kind::Blank);
        lines.retain(|_| kept.next() == Some(true));
        kinds.retain(|&kind| kind != Kind::Blank);
    }
    // A long line or two, such as a list of moves, weighs little.
    let size = |run: &Range<usize>| {
        let mut lengths: Vec<_> = sample(&lines[run.clone()]).map(|line| line.trim_end().len()).collect();
        lengths.sort_unstable();
        run.len() * lengths[lengths.len() / 2].min(16 * run.len())
    };
    let Some(seed) = bare_runs(&kinds).min_by_key(|run| Reverse(size(run))) else {
        let empty = kinds.iter().all(|&kind| kind == Kind::Blank);
        return Err(Error::unsupported(if empty {
            "the input is empty"
        } else {
            "no maze was found: every line holds words"
        }));
    };
    let some = specimens(&lines, &kinds, seed.clone());
    let separated = match options.dialect {
        Some(Dialect::Block | Dialect::Lines) => None,
        _ => Split::separated(&some, |entry| named(options).any(|name| name == entry)),
    };
    let split = separated.unwrap_or_else(|| Split::packed(&some));
    let mut symbols = Symbols::new(options);
    // From the bottom, so that an axis on top can't use up the codes.
    let some: Vec<_> = some.iter().rev().map(|line| Row::new(line, split, &mut symbols)).collect();
    let shape = Shape::new(&some, split, &mut symbols, options);
    let mut finder = Finder { lines: &lines, kinds: &kinds, shape, symbols, declared: options.dialect.is_some() };

    let mut rows = with_capacity(lines.len())?;
    Row::check_room_for(&lines, split)?;
    rows.extend(seed.clone().map(|at| finder.row(at)));
    rows.reverse();
    finder.extend(&mut rows, (0..seed.start).rev());
    rows.reverse();
    finder.extend(&mut rows, seed.end..lines.len());
    let (Some(first), Some(last)) = (rows.first(), rows.last()) else {
        return Err(Error::unsupported("no maze was found: no lines look like its rows"));
    };
    let [first_at, last_at] = [first, last].map(|row| lines.partition_point(|line| line.as_ptr() < row.text.as_ptr()));
    let rival = finder.rival(first, (0..first_at).rev()).or_else(|| finder.rival(last, last_at + 1..lines.len()));
    if let Some(rival) = rival {
        let [first, last, rival] = [first.text, last.text, rival].map(|line| lines::number(text.whole, line));
        return Err(Error::ambiguous(format!(
            "lines {first} to {last} hold a maze, but line {rival} looks like a row too; \
             keep one maze in a file, with no other lines between its rows"
        )));
    }
    Table::new(text.whole, rows, split, finder.symbols, options)
}

/// A sample of the `seed`. A short one is joined by like lines nearby, from which labelled rows may part it.
fn specimens<'a>(lines: &[&'a str], kinds: &[Kind], seed: Range<usize>) -> Vec<&'a str> {
    let mut some: Vec<_> = sample(&lines[seed.clone()]).copied().collect();
    let length = |line: &str| line.trim_end().chars().count();
    if seed.len() < 4 {
        let is_filled = |at: &usize| kinds[*at] != Kind::Blank;
        let near = (0..seed.start)
            .rev()
            .take(6)
            .take_while(is_filled)
            .chain((seed.end..lines.len()).take(6).take_while(is_filled));
        let lengths: Vec<_> = some.iter().map(|line| length(line)).collect();
        some.extend(
            near.filter(|&at| kinds[at] == Kind::Bare && lengths.contains(&length(lines[at]))).map(|at| lines[at]),
        );
    }
    some
}

fn is_underline(title: &str, line: &str) -> bool {
    let line = line.trim_end();
    line.trim_matches(['=', '~', '-']).is_empty() && line.len() == title.trim_end().chars().count()
}

/// Whether there is a blank line after every row, as when line ends were converted twice.
fn is_double_spaced(kinds: &[Kind]) -> bool {
    let count = |pattern: &[Kind]| kinds.windows(pattern.len()).filter(|&window| window == pattern).count();
    let spaced = count(&[Kind::Bare, Kind::Blank, Kind::Bare]);
    spaced >= 2 && count(&[Kind::Bare, Kind::Bare]) * 4 < spaced
}

fn bare_runs(kinds: &[Kind]) -> impl Iterator<Item = Range<usize>> {
    let runs = kinds.chunk_by(|a, b| a == b).scan(0, |end, run| {
        *end += run.len();
        Some((run[0], *end - run.len()..*end))
    });
    runs.filter(|(kind, _)| *kind == Kind::Bare).map(|(_, run)| run)
}

struct Finder<'a, 'b> {
    lines: &'b [&'a str],
    kinds: &'b [Kind],
    shape: Shape,
    symbols: Symbols,
    /// The user has said what the file is.
    declared: bool,
}

impl<'a> Finder<'a, '_> {
    fn row(&mut self, at: usize) -> Row<'a> {
        Row::new(self.lines[at], self.shape.split, &mut self.symbols)
    }

    /// Moves the end of `rows` to the maze's edge, given the lines `beyond` it.
    fn extend(&mut self, rows: &mut Vec<Row<'a>>, mut beyond: impl Iterator<Item = usize> + Clone) {
        loop {
            while let Some(row) = beyond.clone().next().and_then(|at| self.adjoining_row(at)) {
                rows.push(row);
                beyond.next();
            }
            let untrimmed = rows.len();
            while let Some((edge, inner)) = rows.split_last()
                && !self.shape.admits(edge, self.ends_in_wall(inner), &self.symbols)
            {
                rows.pop();
            }
            let gap = beyond.clone().take_while(|&at| self.kinds[at] == Kind::Blank).count();
            let next = beyond.clone().nth(gap).filter(|&at| gap > 0 && self.kinds[at] == Kind::Bare);
            // A row of floor is a blank line once its spaces are stripped; an outer wall leaves room for no such row.
            let open = self.shape.airy && (!self.shape.walled || self.declared) || rows.len() == 1 && gap == 1;
            let (Some(next), Some(edge)) = (next.map(|at| self.row(at)), rows.last()) else { break };
            let Self { shape, symbols, .. } = self;
            // Between side walls, and with a floor that shows, a blank line is a slip unless two outer walls face it.
            let faces = |row| shape.is_outer_wall(row, symbols);
            let is_slip = !shape.airy && shape.walled && next.width() == edge.width() && !(faces(edge) && faces(&next));
            if rows.len() < untrimmed || !shape.admits(&next, false, symbols) {
                break;
            } else if is_slip {
                beyond.nth(gap - 1);
            } else if open && shape.split.is_packed() {
                rows.extend(beyond.by_ref().take(gap).map(|at| self.row(at)));
            } else {
                break;
            }
        }
    }

    fn adjoining_row(&mut self, at: usize) -> Option<Row<'a>> {
        let is_filled = |at: usize| self.kinds.get(at).is_some_and(|&kind| kind != Kind::Blank);
        match self.kinds[at] {
            Kind::Bare => Some(self.row(at)),
            Kind::Blank => Some(self.row(at))
                .filter(|row| row.width() > 0 || self.shape.airy && row.cells.len() == self.shape.padded_width),
            Kind::Prose => {
                let enclosed = is_filled(at.wrapping_sub(1)) && is_filled(at + 1);
                self.shape.labelled_row(self.lines[at], enclosed, &mut self.symbols)
            }
        }
    }

    /// Whether `rows` are a maze that an outer wall closes, with at most a pointer or two after it.
    fn ends_in_wall(&self, rows: &[Row]) -> bool {
        let is_slight = |row: &&Row| row.cells.trim_ascii().len() * 3 < self.shape.width;
        let slight = rows.iter().rev().take(3).take_while(is_slight).count();
        rows.len() >= slight + 3 && self.shape.is_outer_wall(&rows[rows.len() - slight - 1], &self.symbols)
    }

    /// A line `beyond` the maze's `edge` that is a row of it after all, or of a second maze.
    fn rival(&mut self, edge: &Row, beyond: impl Iterator<Item = usize>) -> Option<&'a str> {
        let closed = self.shape.is_outer_wall(edge, &self.symbols);
        let (mut run, mut after_words) = (0, false);
        for (distance, at) in beyond.enumerate() {
            let row = (self.kinds[at] == Kind::Bare || distance == 0).then(|| self.row(at));
            let Self { shape, symbols, .. } = self;
            if self.kinds[at] == Kind::Prose && !closed && row.as_ref().is_some_and(|row| shape.resembles(row)) {
                return Some(self.lines[at]);
            }
            after_words |= self.kinds[at] == Kind::Prose;
            let is_row = |row: &Row| {
                self.kinds[at] == Kind::Bare && row.width() > 2 && shape.admits(row, closed && distance == 0, symbols)
            };
            let Some(row) = row.filter(is_row) else {
                run = 0;
                continue;
            };
            run += 1;
            let full = row.width() == shape.width;
            // Beyond an outer wall, a lone line of wall is a banner.
            let is_lost = if closed {
                full && !shape.is_outer_wall(&row, symbols)
            } else {
                full || !after_words && !shape.numeric && distance > 0
            };
            if run == 3 || run == 2 && full || distance < 4 && is_lost {
                return Some(self.lines[at]);
            }
        }
        None
    }
}
