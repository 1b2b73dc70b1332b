//! What the rows of a maze have in common, by which a line at its edge is known as a row or not.

use super::page::Kind;
use super::{axes, cut};
use crate::ReadOptions;
use crate::maze::{Split, span};
use crate::read::text::sample::{HALF, MOST, mode, ratio, share};
use crate::read::text::symbols::{BLANK, Symbols, named};
use crate::read::text::table::Row;
use crate::read::text::usual::{
    ARROWS, FLOORS, NOUGHTS, RULERS, SOLID, TRAILS, WALLS, is_error_value, is_line, is_mark,
};
use crate::read::text::words::words;

/// The cells at the start of a row that are enough to judge it by.
const GLANCE: usize = 160;
/// The share of the rows that show something, if it is no slip.
const SOME: f32 = 0.2;
/// The share of an outer wall that may be open.
const A_THIRD: f32 = 1.0 / 3.0;
/// The cells that a row's number may take.
const LABEL: usize = 3;

pub struct Pattern {
    pub split: Split,
    /// The usual length of a row, without and with the blanks at its end.
    pub width: usize,
    pub padded_width: usize,
    indent: usize,
    /// The symbols that recur from row to row, or that the options name.
    own: [bool; 256],
    has_numbers: bool,
    /// There is little but numbers.
    pub is_numeric: bool,
    pub has_blank_floor: bool,
    pub has_side_walls: bool,
    pub has_thin_walls: bool,
    has_costs: bool,
}

impl Pattern {
    /// Learns from a sample of `rows`.
    pub fn new(rows: &[Row], split: Split, symbols: &mut Symbols, options: &ReadOptions) -> Self {
        let (width, indent) = (mode(rows.iter().map(Row::width)), mode(rows.iter().map(Row::indent)));
        let long: Vec<_> = rows.iter().filter(|row| ratio(row.width(), width) > HALF).collect();
        let (mut rows_showing, mut is_among_others) = ([0; 256], [false; 256]);
        for cells in long.iter().map(|row| glance(row)) {
            let (mut is_here, is_mixed) = ([false; 256], !is_uniform(cells));
            for code in cells.iter().map(|&code| usize::from(code)) {
                rows_showing[code] += u8::from(!std::mem::replace(&mut is_here[code], true));
                is_among_others[code] |= is_mixed;
            }
        }
        let mut own: [bool; 256] = std::array::from_fn(|code| is_among_others[code] && rows_showing[code] > 1);
        named(options).for_each(|name| own[usize::from(symbols.code(name))] = true);

        let rows_that = |test: &dyn Fn(&[u8]) -> bool| share(&long, |row| test(glance(row)));
        let is_number = |code: &u8| symbols.value(*code).is_some();
        let is_numeric = rows_that(&|cells| share(cells, |code| code.is_ascii_hexdigit() || is_number(code)) >= MOST)
            > HALF
            && rows_that(&|cells| cells.iter().any(is_number)) > 0.0;
        let has_costs = options.costs.values;
        let has_numbers = is_numeric
            || has_costs
            || rows_that(&|cells| cells.iter().skip(LABEL.min(cells.len() / 2)).any(is_number)) > HALF;
        let is_lined = |cells: &[u8]| {
            cells.starts_with(b"+-")
                || cells.iter().take(GLANCE / 4).any(|&code| code != b'+' && is_line(symbols.name(code)))
        };
        let is_floor = |code| symbols.is(code, FLOORS) || symbols.is(code, NOUGHTS);
        let shows_floor =
            has_numbers || (0..=255).any(|code| code != BLANK && own[usize::from(code)] && is_floor(code));
        let with_blanks = rows_that(&|cells| cells.contains(&BLANK));
        let needs_blanks = split.is_packed()
            && !shows_floor
            && (rows_that(&is_uniform) == 1.0 || rows.iter().any(|row| row.cells.contains(&BLANK)));
        let is_wall = |code| {
            symbols.is(code, SOLID) || own[usize::from(code)] && !is_floor(code) && !(has_costs && is_number(&code))
        };
        let flanked = long
            .iter()
            .filter(|row| (row.indent(), row.width()) == (indent, width) && is_wall(row.get(indent)))
            .count();
        let has_thin_walls = rows_that(&is_lined) >= SOME && (with_blanks > 0.0 || !shows_floor);
        Self {
            split,
            width,
            padded_width: mode(rows.iter().map(|row| row.cells.len())),
            indent,
            own,
            has_numbers,
            is_numeric,
            has_blank_floor: needs_blanks || with_blanks >= if is_numeric { HALF } else { A_THIRD },
            has_side_walls: has_thin_walls
                || flanked > 1 && ratio(long.len() - flanked, long.len()) <= A_THIRD && width > indent + 2,
            has_thin_walls,
            has_costs,
        }
    }

    /// Whether `row` is the top or the bottom of an outer wall: all wall but for a gap or two.
    pub fn is_outer_wall(&self, row: &Row, symbols: &Symbols) -> bool {
        let is_floor = |code| {
            symbols.is(code, FLOORS)
                || symbols.is(code, NOUGHTS)
                || !self.own[usize::from(code)] && is_mark(symbols.name(code))
        };
        let is_open = |&code: &u8| if self.has_thin_walls { code == BLANK } else { is_floor(code) };
        let gaps = glance(row).chunk_by(|a, b| is_open(a) == is_open(b)).filter(|run| is_open(&run[0]));
        let has_few_gaps = self.has_thin_walls || gaps.count() <= 2 && self.reach(row) > MOST;
        self.has_side_walls && self.reach(row) >= MOST && share(glance(row), is_open) <= A_THIRD && has_few_gaps
    }

    /// Whether `row`, the first or the last so far, is part of the maze. It `is_outside` if an outer wall comes between.
    pub fn admits(&self, row: &Row, is_outside: bool, symbols: &Symbols) -> bool {
        let shown: Vec<u8> = glance(row).iter().copied().filter(|code| !code.is_ascii_whitespace()).collect();
        let own = share(&shown, |&code| self.is_own(code, symbols));
        let familiar = share(&shown, |&code| self.is_own(code, symbols) || is_usual(code, symbols));
        let is_full = row.width() == self.width || self.has_blank_floor && row.cells.len() == self.padded_width;
        let has_stray_blanks = self.split.is_packed() && !self.has_blank_floor && shown.len() < glance(row).len();
        let is_one_symbol = !shown.is_empty() && is_uniform(glance(row));
        let is_pointer = |&code: &u8| is_mark(symbols.name(code)) || symbols.is(code, ARROWS);
        if axes::is_axis(row, self.width, symbols, self.has_costs)
            || has_stray_blanks && (is_outside || self.is_numeric)
        {
            false
        } else if own == 0.0 && (shown.len() <= 2 || !is_one_symbol) && shown.iter().all(is_pointer) {
            // Marks alone are a label, unless the maze is open on that side.
            !is_outside && (self.has_blank_floor || is_full && !shown.is_empty())
        } else if self.is_numeric {
            // Among numbers, little but the width tells a row from a size or a pair of coordinates.
            let is_cut_short = shown.iter().all(|&code| self.own[usize::from(code)] || self.has_costs)
                && row.width() > (self.width / 2).max(2);
            let is_footer = self.split.is_packed()
                && (shown.contains(&b',') || shown.iter().all(|code| b"NESW".contains(code)) && !is_one_symbol);
            (is_full && (familiar >= HALF || shown.contains(&b'0')) || is_cut_short) && !is_footer
        } else if own == 0.0 {
            // All wall, all floor, or a ruler.
            let is_terrain = familiar >= HALF || is_one_symbol && symbols.value(shown[0]).is_none();
            let is_sparse_row = !is_outside && self.has_blank_floor && familiar == 1.0;
            !(is_one_symbol && symbols.is(shown[0], RULERS)) && (is_full && is_terrain || is_sparse_row)
        } else if is_outside {
            let is_nearly_whole = if self.has_thin_walls {
                self.reach(row) > HALF || glance(row).starts_with(b"_")
            } else {
                self.reach(row) > MOST && own >= MOST
            };
            familiar >= MOST && (is_full || is_nearly_whole || self.is_outer_wall(row, symbols))
        } else {
            familiar >= if is_full { HALF } else { MOST }
        }
    }

    /// The share of `row` that is written in the maze's own symbols.
    pub fn likeness(&self, row: &Row, symbols: &Symbols) -> f32 {
        share(glance(row).iter().filter(|&&code| code != BLANK), |&code| self.is_own(code, symbols))
    }

    /// The row in a `line` that also holds words, if they stand beside it. They may stand in it if it `is_inside` the maze.
    pub fn row_among_words<'a>(&self, line: &'a str, around: [Kind; 2], symbols: &mut Symbols) -> Option<Row<'a>> {
        let (is_inside, is_between_rows) = (!around.contains(&Kind::Blank), around == [Kind::Symbols; 2]);
        let entries: Vec<_> = self.split.entries(line).take(self.width + GLANCE).collect();
        let is_cell = |entry: &&str| cut::is_cell(entry, self.split) && !entry.contains(['<', '>', '←', '→']);
        let filled = entries.iter().rposition(|entry| !entry.trim().is_empty())? + 1;
        // A table keeps a row that has a word among its values.
        if (matches!(self.split, Split::At(_)) || self.split == Split::Spaces && is_between_rows)
            && filled == self.width
            && share(&entries[self.indent.min(filled)..filled], |entry| !entry.is_empty() && is_cell(entry)) > HALF
        {
            return Some(Row::new(line, self.split, symbols));
        }
        let cells = match self.split.is_packed() {
            true => self.indent.min(entries.len())..self.width.min(entries.len()),
            false => {
                let from = entries.iter().position(is_cell)?;
                from..from + entries[from..].iter().take_while(|entry| is_cell(entry)).take(self.width).count()
            }
        };
        let bytes = span(line, entries.get(cells.clone())?.first()?).start..span(line, entries[cells.end - 1]).end;
        let is_cells = |word: &str| share(word.bytes(), |code| code.is_ascii() && self.own[usize::from(code)]) > HALF;
        let has_word_within = words(line)
            .filter(|word| !is_cells(word))
            .map(|word| span(line, word))
            .any(|word| word.start < bytes.end && bytes.start < word.end);
        let mut row = Row { text: line, ..Row::new(&line[bytes], self.split, symbols) };
        let is_wall = |code: &u8| *code != BLANK && (self.is_own(*code, symbols) || symbols.is(*code, SOLID));
        let is_full = row.width() + self.indent == self.width;
        let fits = match self.split.is_packed() {
            true if has_word_within => {
                is_inside
                    && is_full
                    && (self.has_thin_walls || is_wall(&row.cells[0]))
                    && row.cells.last().is_some_and(is_wall)
            }
            true => row.cells.iter().any(is_wall) && (is_inside || is_full),
            false => cells.len() == self.width,
        };
        match self.split.is_packed() {
            true => _ = row.cells.to_mut().splice(..0, std::iter::repeat_n(BLANK, cells.start)),
            false => row.skip = cells.start,
        }
        fits.then_some(row)
    }

    /// The length of `row` beside that of a usual one.
    pub fn reach(&self, row: &Row) -> f32 {
        ratio(row.cells.trim_ascii().len(), self.width.saturating_sub(self.indent))
    }

    fn is_own(&self, code: u8, symbols: &Symbols) -> bool {
        match symbols.value(code) {
            Some(_) => self.has_numbers || self.own[usize::from(code)] && self.split != Split::Characters,
            None if self.is_numeric && code.is_ascii_hexdigit() => true,
            None => {
                self.own[usize::from(code)]
                    || self.has_thin_walls && (b"-_".contains(&code) || is_line(symbols.name(code)))
            }
        }
    }
}

fn glance<'a>(row: &'a Row) -> &'a [u8] {
    let cells = row.cells.trim_ascii();
    &cells[..cells.len().min(GLANCE)]
}

fn is_uniform(cells: &[u8]) -> bool {
    cells.iter().all(|&code| code == cells[0])
}

fn is_usual(code: u8, symbols: &Symbols) -> bool {
    let name = symbols.name(code);
    [SOLID, WALLS, FLOORS, TRAILS, "O"].iter().any(|list| symbols.is(code, list))
        || is_mark(name)
        || is_error_value(name)
}
