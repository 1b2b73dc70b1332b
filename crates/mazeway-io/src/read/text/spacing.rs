//! What stands between the cells of a packed grid: spaces, dividers and rules.

use super::gcd;
use super::lines::sample;
use super::symbols::{BLANK, SOLID, is_line};
use super::table::{Row, Table};
use crate::Error;

impl Table<'_> {
    /// Whether `row` is a level line, such as `+---+---+`.
    fn is_rule(&self, row: &Row) -> bool {
        let start = &row.text[..row.text.floor_char_boundary(40)];
        ["--", "+-", "──", "══"].iter().any(|rule| start.contains(rule))
            && row.cells.iter().all(|&code| is_line(self.symbols.name(code)) || self.symbols.is(code, " -=:"))
    }

    /// Keeps the cells of a grid that has a divider between all of them, as in `[ ][x]` or `| # | . |`, and drops the
    /// rules between its rows. Some cell must hold a wall, or the dividers are the walls.
    pub fn drop_dividers(&mut self) -> Result<(), Error> {
        let rows = || self.rows.iter().filter(|row| !self.is_rule(row));
        let first = self.rows.iter().take(2).find(|row| !self.is_rule(row));
        let Some(first) = first.filter(|row| self.symbols.is(row.get(row.indent()), "[|│")) else { return Ok(()) };
        let (left, divider) = (first.indent(), first.get(first.indent()));
        let Some(pitch) = (2..=6).find(|pitch| first.get(left + pitch) == divider) else { return Ok(()) };
        let (middle, cols) = (pitch / 2, (first.width() - left) / pitch);
        let is_divided = |row: &Row| {
            let fits = |(at, code): (usize, &u8)| match at % pitch {
                0 => *code == divider,
                offset => offset == middle || b" ]".contains(code),
            };
            row.width() == first.width() && row.indent() == left && row.cells.trim_ascii().iter().enumerate().all(fits)
        };
        let cells = || rows().flat_map(|row| (0..cols).map(move |col| row.get(left + middle + col * pitch)));
        let count = |list| cells().filter(|&code| self.symbols.is(code, list)).take(2).count();
        if !rows().all(is_divided) || count(SOLID) == 0 && count("▓■XxW1") < 2 {
            return Ok(());
        }
        let mut kept = self.rows.iter().map(|row| !self.is_rule(row)).collect::<Vec<_>>().into_iter();
        self.rows.retain(|_| kept.next() == Some(true));
        for row in &mut self.rows {
            row.thin_out(left + middle, pitch)?;
            row.cells.to_mut().truncate(cols);
        }
        self.pitch = pitch;
        self.measure()
    }

    /// Drops the spaces between the cells of a maze whose symbols all stand in every second or third column.
    pub fn drop_spacing(&mut self) -> Result<(), Error> {
        let shown = |row: &'_ Row| (0..row.width()).filter(|&col| row.get(col) != BLANK).collect::<Vec<_>>();
        let indent = self.rows.iter().map(Row::indent).min().unwrap_or(0);
        let mut pitch = 0;
        // The top and the bottom of a frame aren't spaced.
        let is_framed =
            self.rows.len() > 3 && self.is_rule(&self.rows[0]) && self.is_rule(&self.rows[self.rows.len() - 1]);
        for row in &self.rows[usize::from(is_framed)..self.rows.len() - usize::from(is_framed)] {
            let cells = row.cells.iter().enumerate().take(row.width()).skip(indent);
            for (col, _) in cells.filter(|&(_, &code)| code != BLANK) {
                pitch = if (col - indent).is_multiple_of(pitch) { pitch } else { gcd(pitch, col - indent) };
                if pitch == 1 {
                    return Ok(());
                }
            }
        }
        if !(2..=4).contains(&pitch) || self.rows.len() < 2 || self.pitch > 1 {
            return Ok(());
        }
        let has_run = |row: &&Row| shown(row).windows(3).any(|cols| cols[2] - cols[0] == 2 * pitch);
        let cells = || self.rows.iter().flat_map(|row| (indent..self.cols).step_by(pitch).map(|col| row.get(col)));
        let first = cells().next();
        if (sample(&self.rows).filter(has_run).count() >= 2 || cells().all(|code| code != BLANK))
            && cells().any(|code| Some(code) != first)
        {
            self.rows.iter_mut().try_for_each(|row| row.thin_out(indent, pitch))?;
            self.pitch = pitch;
            self.measure()?;
        }
        Ok(())
    }
}
