//! What stands before and between the cells of a grid: indents, spaces, dividers and rules.

use std::iter::repeat_n;

use mazeway::internal::collected;

use crate::Error;
use crate::read::text::usual::{SOLID, is_line};
use crate::read::text::{BLANK, Row, Table, gcd, sample};

/// The most characters from one cell to the next.
const WIDEST_PITCH: usize = 6;

impl Table<'_> {
    /// Empty entries before every row of numbers are no cells, and a tab before every packed row is one blank.
    pub fn drop_indent(&mut self, has_costs: bool) -> Result<(), Error> {
        if !self.split.is_packed()
            && let Some(indent @ 1..) = self.rows.iter().map(Row::indent).min()
            && (has_costs || self.rows.iter().any(|row| row.cells.contains(&b'0')))
        {
            self.rows.iter_mut().try_for_each(|row| row.thin_out(indent, 1))?;
        }
        let tabs = self.rows.iter().map(|row| row.cells.iter().take_while(|&&code| code == b'\t').count()).min();
        if let Some(tabs @ 1..) = tabs {
            for row in &mut self.rows {
                row.cells = collected(repeat_n(BLANK, tabs).chain(row.cells[tabs..].iter().copied()))?.into();
            }
        }
        Ok(())
    }

    /// Whether `row` is a level line, such as `+---+---+`.
    fn is_rule(&self, row: &Row) -> bool {
        row.cells.iter().all(|&code| self.symbols.is(code, " -=:") || is_line(self.symbols.name(code)))
            && ["--", "+-", "──", "══"].iter().any(|rule| row.text.contains(rule))
    }

    /// Keeps the cells of a grid that has a divider between all of them, as in `[ ][x]` or `| # | . |`, and drops the
    /// rules between its rows. Some cell must hold a wall, or the dividers are the walls.
    pub fn drop_dividers(&mut self) -> Result<(), Error> {
        let rows = || self.rows.iter().filter(|row| !self.is_rule(row));
        let first = rows().next().filter(|row| self.symbols.is(row.get(row.indent()), "[|│"));
        let Some(first) = first else { return Ok(()) };
        let (left, divider) = (first.indent(), first.get(first.indent()));
        let Some(pitch) = (2..=WIDEST_PITCH).find(|pitch| first.get(left + pitch) == divider) else { return Ok(()) };
        let (middle, cols) = (pitch / 2, (first.width() - left) / pitch);
        let fits = |(at, code): (usize, &u8)| match at % pitch {
            0 => *code == divider,
            offset => offset == middle || b" ]".contains(code),
        };
        let is_divided = |row: &Row| {
            (row.indent(), row.width()) == (left, first.width()) && row.cells.trim_ascii().iter().enumerate().all(fits)
        };
        let cells = || rows().flat_map(|row| (0..cols).map(move |col| row.get(left + middle + col * pitch)));
        let showing = |list| cells().filter(|&code| self.symbols.is(code, list)).take(2).count();
        // One of the lesser walls may be a mark.
        if !rows().all(is_divided) || showing(SOLID) == 0 && showing("■XxW1") < 2 {
            return Ok(());
        }
        let mut kept = collected(self.rows.iter().map(|row| !self.is_rule(row)))?.into_iter();
        self.rows.retain(|_| kept.next() == Some(true));
        self.keep_every(pitch, left + middle, cols)
    }

    /// Drops the spaces between the cells of a maze whose symbols all stand in every second or third column.
    pub fn drop_spacing(&mut self) -> Result<(), Error> {
        let indent = self.rows.iter().map(Row::indent).min().unwrap_or(0);
        // The top and the bottom of a frame aren't spaced.
        let spaced = match &self.rows[..] {
            [top, inner @ .., bottom] if inner.len() > 1 && self.is_rule(top) && self.is_rule(bottom) => inner,
            rows => rows,
        };
        let shown = spaced.iter().flat_map(|row| (indent..row.width()).filter(|&col| row.get(col) != BLANK));
        let pitch =
            shown.map(|col| col - indent).try_fold(0, |pitch, col| Some(gcd(col, pitch)).filter(|&pitch| pitch != 1));
        let Some(pitch @ 2..WIDEST_PITCH) = pitch.filter(|_| self.rows.len() > 1 && self.pitch == 1) else {
            return Ok(());
        };
        // A few scattered walls may line up by chance, but not in runs.
        let has_run = |row: &&Row| (0..row.width()).any(|col| (0..3).all(|cell| row.get(col + cell * pitch) != BLANK));
        let cells = || self.rows.iter().flat_map(|row| (indent..self.cols).step_by(pitch).map(|col| row.get(col)));
        let is_deliberate = sample(&self.rows).filter(has_run).count() > 1 || cells().all(|code| code != BLANK);
        if is_deliberate && cells().min() != cells().max() {
            self.keep_every(pitch, indent, usize::MAX)
        } else {
            Ok(())
        }
    }

    fn keep_every(&mut self, pitch: usize, from: usize, most: usize) -> Result<(), Error> {
        for row in &mut self.rows {
            row.thin_out(from, pitch)?;
            row.cells.to_mut().truncate(most);
        }
        self.pitch = pitch;
        self.measure()
    }
}
