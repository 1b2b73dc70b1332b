//! Growing a run of lines to the edges of its maze.

use std::ops::Range;

use mazeway::internal::{Grow, collected};

use super::cut;
use super::page::{Kind, Page};
use super::pattern::Pattern;
use crate::read::text::sample::{HALF, MOST, sample};
use crate::read::text::symbols::{BLANK, Symbols};
use crate::read::text::table::Row;
use crate::read::text::usual::Role;
use crate::read::text::words::words;
use crate::{Error, ReadOptions};

/// Fewer rows, or columns, are a piece of a maze rather than one of several.
pub const FEWEST_ROWS: usize = 3;
/// The lines on either side in which a maze's own labels, or a row that it lost, are looked for.
const NEAR: usize = 4;

/// The rows of what may be a maze.
pub struct Extent<'a> {
    pub rows: Vec<Row<'a>>,
    pub pattern: Pattern,
    /// The lines that were looked at and are no other maze's.
    pub covered: Range<usize>,
}

impl<'a> Extent<'a> {
    /// Grows the run `seed` over the lines that are `free`.
    pub fn new(
        page: &Page<'a>,
        seed: Range<usize>,
        free: Range<usize>,
        symbols: &mut Symbols,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let mut some: Vec<_> = sample(&page.lines[seed.clone()]).copied().collect();
        // Labelled rows may part a short run from the rest of its maze.
        if seed.len() <= FEWEST_ROWS {
            let is_filled = |at: &usize| page.kinds[*at] != Kind::Blank;
            let near = (free.start..seed.start)
                .rev()
                .take(NEAR)
                .take_while(is_filled)
                .chain((seed.end..free.end).take(NEAR).take_while(is_filled));
            let length = |at: usize| page.lines[at].trim_end().chars().count();
            let is_alike =
                |&at: &usize| page.kinds[at] == Kind::Symbols && seed.clone().any(|own| length(own) == length(at));
            some.extend(near.filter(is_alike).map(|at| page.lines[at]));
        }
        let split = cut::choose(&some, options);
        // From the bottom, so that an axis on top can't use up the codes.
        let some: Vec<_> = some.iter().rev().map(|line| Row::new(line, split, symbols)).collect();
        let pattern = Pattern::new(&some, split, symbols, options);
        Row::check_room_for(&page.lines[seed.clone()], split)?;
        let rows = collected(page.lines[seed.clone()].iter().rev().map(|line| Row::new(line, split, symbols)))?;
        let mut extent = Self { rows, pattern, covered: seed.clone() };
        let is_declared = options.dialect.is_some();
        extent.covered.start -= extent.grow(page, (free.start..seed.start).rev(), is_declared, symbols)?;
        extent.rows.reverse();
        extent.covered.end += extent.grow(page, seed.end..free.end, is_declared, symbols)?;
        Ok(extent)
    }

    /// Moves the end of the rows to the maze's edge, and says how many of the lines `beyond` it took in.
    fn grow(
        &mut self,
        page: &Page<'a>,
        mut beyond: impl ExactSizeIterator<Item = usize> + Clone,
        is_declared: bool,
        symbols: &mut Symbols,
    ) -> Result<usize, Error> {
        let (available, split) = (beyond.len(), self.pattern.split);
        loop {
            while let Some(row) = beyond.clone().next().and_then(|at| self.adjoining_row(page, at, symbols)) {
                self.rows.try_push(row)?;
                beyond.next();
            }
            let untrimmed = self.rows.len();
            while self
                .rows
                .split_last()
                .is_some_and(|(edge, inner)| !self.pattern.admits(edge, self.ends_in_wall(inner, symbols), symbols))
            {
                self.rows.pop();
            }
            let gap = beyond.clone().take_while(|&at| page.lines[at].trim().is_empty()).count();
            let ahead: Vec<_> = beyond
                .clone()
                .skip(gap)
                .take(self.rows.len() + FEWEST_ROWS)
                .take_while(|&at| page.kinds[at] == Kind::Symbols)
                .collect();
            let (Some(&next), Some(edge), true) = (ahead.first(), self.rows.last(), self.rows.len() == untrimmed)
            else {
                break;
            };
            let (next, pattern) = (Row::new(page.lines[next], split, symbols), &self.pattern);
            // A row of floor is a blank line once its spaces are stripped, but an outer wall leaves no such row.
            let is_floor = split.is_packed()
                && (pattern.has_blank_floor && (!pattern.has_side_walls || is_declared)
                    || pattern.has_thin_walls && self.rows.len() == 1);
            let are_two_mazes = match pattern.has_side_walls {
                true if pattern.is_outer_wall(edge, symbols) && pattern.is_outer_wall(&next, symbols) => true,
                true => ahead.len() == self.rows.len() && ahead.len() >= FEWEST_ROWS,
                false => self.rows.len().min(ahead.len()) >= FEWEST_ROWS,
            };
            let is_slip = !pattern.has_blank_floor && next.width() == edge.width() && !are_two_mazes;
            if gap == 0 || !pattern.admits(&next, false, symbols) || !is_floor && !is_slip {
                break;
            }
            for at in beyond.by_ref().take(gap).filter(|_| is_floor) {
                self.rows.try_push(Row::new(page.lines[at], split, symbols))?;
            }
        }
        Ok(available - beyond.len())
    }

    fn adjoining_row(&self, page: &Page<'a>, at: usize, symbols: &mut Symbols) -> Option<Row<'a>> {
        let (pattern, line) = (&self.pattern, page.lines[at]);
        let around = [at.wrapping_sub(1), at + 1].map(|at| page.kinds.get(at).copied().unwrap_or(Kind::Blank));
        let is_floor =
            |row: &Row| row.width() > 0 || pattern.has_blank_floor && row.cells.len() == pattern.padded_width;
        match page.kinds[at] {
            Kind::Symbols => Some(Row::new(line, pattern.split, symbols)),
            Kind::Blank => Some(Row::new(line, pattern.split, symbols)).filter(is_floor),
            Kind::Words => pattern.row_among_words(line, around, symbols),
            Kind::Size => None,
        }
    }

    /// Whether `rows` are a maze that an outer wall closes, with at most a pointer or two after it.
    pub fn ends_in_wall(&self, rows: &[Row], symbols: &Symbols) -> bool {
        let pointers = rows.iter().rev().take(NEAR).take_while(|row| self.pattern.reach(row) < HALF / 2.0).count();
        rows.len() >= pointers + FEWEST_ROWS && self.pattern.is_outer_wall(&rows[rows.len() - pointers - 1], symbols)
    }

    /// The first of the `lines` beyond the row at the maze's `edge` that would be a row too.
    pub fn lost_row(
        &self,
        edge: &Row,
        lines: impl Iterator<Item = (&'a str, Kind)>,
        symbols: &mut Symbols,
    ) -> Option<&'a str> {
        let pattern = &self.pattern;
        let is_closed = pattern.is_outer_wall(edge, symbols);
        let mut is_row = |(distance, (line, kind)): &(usize, (&str, Kind))| {
            let row = Row::new(line, pattern.split, symbols);
            let is_like =
                row.width() == pattern.width && row.width() >= FEWEST_ROWS && pattern.likeness(&row, symbols) > HALF;
            let names_an_end = || words(line).any(|word| Role::of_word(word).is_some());
            // Beyond an outer wall, a line of wall is a banner.
            let is_banner = is_closed && (*distance == 0 || pattern.is_outer_wall(&row, symbols));
            match kind {
                Kind::Symbols => is_like && !is_banner && pattern.admits(&row, false, symbols),
                Kind::Words => {
                    is_like
                        && !is_closed
                        && *distance == 0
                        && !names_an_end()
                        && pattern.likeness(&row, symbols) >= MOST
                        && !row.cells.trim_ascii().contains(&BLANK)
                }
                Kind::Blank | Kind::Size => false,
            }
        };
        lines.take(NEAR).enumerate().find(|line| is_row(line)).map(|(_, (line, _))| line)
    }
}
