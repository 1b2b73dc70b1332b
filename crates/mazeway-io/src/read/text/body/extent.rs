//! Growing a run of lines to the edges of its maze.

use std::ops::Range;

use mazeway::internal::{Grow, collected};

use super::page::{Kind, Page};
use super::pattern::Pattern;
use super::{cut, labelled};
use crate::read::text::{HALF, MOST, Row, Symbols, sample};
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

/// What blank lines between two runs of rows are.
#[derive(PartialEq)]
enum Gap {
    Floor,
    Slip,
    End,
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
        let lines = &page.lines[seed.clone()];
        let mut some: Vec<_> = sample(lines).copied().collect();
        // Labelled rows may part a short run from the rest of its maze.
        let near = (seed.start.saturating_sub(NEAR).max(free.start)..seed.start).chain((seed.end..free.end).take(NEAR));
        let length = |line: &str| line.trim_end().chars().count();
        let near =
            near.filter(|&at| lines.len() <= FEWEST_ROWS && page.kinds[at] == Kind::Symbols).map(|at| page.lines[at]);
        some.extend(near.filter(|line| lines.iter().any(|own| length(own) == length(line))));
        let split = cut::choose(&some, options);
        // From the bottom, so that an axis on top can't use up the codes.
        let some: Vec<_> = some.iter().rev().map(|line| Row::new(line, split, symbols)).collect();
        let pattern = Pattern::new(&some, split, symbols, options);
        Row::check_room_for(lines, split)?;
        let rows = collected(lines.iter().rev().map(|line| Row::new(line, split, symbols)))?;
        let mut extent = Self { rows, pattern, covered: seed.clone() };
        extent.covered.start -= extent.grow(page, (free.start..seed.start).rev(), symbols)?;
        extent.rows.reverse();
        extent.covered.end += extent.grow(page, seed.end..free.end, symbols)?;
        Ok(extent)
    }

    /// Moves the end of the rows to the maze's edge, and says how many of the lines `beyond` it took in.
    fn grow(
        &mut self,
        page: &Page<'a>,
        mut beyond: impl ExactSizeIterator<Item = usize> + Clone,
        symbols: &mut Symbols,
    ) -> Result<usize, Error> {
        let (available, split) = (beyond.len(), self.pattern.split);
        loop {
            while let Some(row) = beyond.clone().next().and_then(|at| self.adjoining_row(page, at, symbols)) {
                self.rows.try_push(row)?;
                beyond.next();
            }
            let (untrimmed, pattern) = (self.rows.len(), &self.pattern);
            while let [inner @ .., edge] = &self.rows[..]
                && !pattern.admits(edge, self.ends_in_wall(inner, symbols), symbols)
            {
                self.rows.pop();
            }
            let gap = beyond.clone().take_while(|&at| page.lines[at].trim().is_empty()).count();
            let ahead = beyond.clone().skip(gap).take_while(|&at| page.kinds[at] == Kind::Symbols);
            let (Some(next), Some(edge)) = (ahead.clone().next(), self.rows.last()) else { break };
            let meaning = self.gap_between(edge, &Row::new(page.lines[next], split, symbols), ahead.count(), symbols);
            if self.rows.len() < untrimmed || gap == 0 || meaning == Gap::End {
                break;
            }
            for at in beyond.by_ref().take(gap).filter(|_| meaning == Gap::Floor) {
                self.rows.try_push(Row::new(page.lines[at], split, symbols))?;
            }
        }
        Ok(available - beyond.len())
    }

    /// What blank lines mean between the row at the `edge` and the `next`, which begins a run of `length` lines.
    fn gap_between(&self, edge: &Row, next: &Row, length: usize, symbols: &Symbols) -> Gap {
        let (pattern, height) = (&self.pattern, self.rows.len());
        let are_both_closed = pattern.is_outer_wall(edge, symbols) && pattern.is_outer_wall(next, symbols);
        let are_both_whole = length.min(height) >= FEWEST_ROWS && (length == height || !pattern.has_side_walls);
        // A row of floor is a blank line once its spaces are stripped, but an outer wall leaves no such row.
        let is_open_ground = pattern.has_blank_floor && (!pattern.has_side_walls || pattern.is_declared);
        if !pattern.admits(next, false, symbols) {
            Gap::End
        } else if pattern.split.is_packed() && (is_open_ground || pattern.has_thin_walls && height == 1) {
            Gap::Floor
        } else if pattern.has_blank_floor || next.width() != edge.width() || are_both_closed || are_both_whole {
            Gap::End
        } else {
            Gap::Slip
        }
    }

    fn adjoining_row(&self, page: &Page<'a>, at: usize, symbols: &mut Symbols) -> Option<Row<'a>> {
        let (pattern, row) = (&self.pattern, Row::new(page.lines[at], self.pattern.split, symbols));
        let around = [at.wrapping_sub(1), at + 1].map(|at| page.kinds.get(at).copied().unwrap_or(Kind::Blank));
        let is_padded_floor = pattern.has_blank_floor && row.cells.len() == pattern.padded_width;
        match page.kinds[at] {
            Kind::Symbols => Some(row),
            Kind::Blank => (row.width() > 0 || is_padded_floor).then_some(row),
            Kind::Words if !pattern.split.is_packed() => labelled::in_table(row, pattern, around == [Kind::Symbols; 2]),
            Kind::Words => labelled::in_drawing(row, pattern, !around.contains(&Kind::Blank), symbols),
            Kind::Heading => None,
        }
    }

    /// Whether `rows` are a maze that an outer wall closes, with at most a pointer or two after it.
    pub fn ends_in_wall(&self, rows: &[Row], symbols: &Symbols) -> bool {
        let pointers = rows.iter().rev().take(NEAR).take_while(|row| self.pattern.reach(row) < 1.0 - MOST).count();
        rows.len() >= pointers + FEWEST_ROWS && self.pattern.is_outer_wall(&rows[rows.len() - pointers - 1], symbols)
    }

    /// The first of the lines `beyond` the row at the maze's `edge` that would be a row too.
    pub fn lost_row(
        &self,
        edge: &Row,
        page: &Page<'a>,
        beyond: impl Iterator<Item = usize>,
        symbols: &mut Symbols,
    ) -> Option<&'a str> {
        // Next to an outer wall is a label, and a further line of wall is a banner.
        let (pattern, is_closed) = (&self.pattern, self.pattern.is_outer_wall(edge, symbols));
        let near = beyond.take(NEAR).skip(usize::from(is_closed)).filter(|&at| page.kinds[at] == Kind::Symbols);
        near.map(|at| page.lines[at]).find(|line| {
            let row = Row::new(line, pattern.split, symbols);
            let is_like = row.width() == pattern.width.max(FEWEST_ROWS) && pattern.likeness(&row, symbols) > HALF;
            is_like && pattern.admits(&row, false, symbols) && !(is_closed && pattern.is_outer_wall(&row, symbols))
        })
    }
}
