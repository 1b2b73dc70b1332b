//! What the rows of a maze have in common, by which a line at its edge is known as a row or not.

use super::axes;
use crate::ReadOptions;
use crate::maze::Split;
use crate::read::text::usual::{RULERS, SOLID, is_floor, is_line, is_mark, is_usual};
use crate::read::text::{BLANK, HALF, MOST, Measures, Row, Symbols, mode, named, ratio, share};

/// The cells at the start of a row that are enough to judge it by.
const GLANCE: usize = 160;
/// What fewer of the rows show may be a slip, and no more of an outer wall is open.
const A_THIRD: f32 = 1.0 / 3.0;
/// The cells that a row's number may take.
const LABEL: usize = 3;
/// What an outer wall counts against a row beyond it, which must then be whole and in the maze's own symbols.
const BEYOND_WALL: f32 = -0.25;

pub struct Pattern {
    pub split: Split,
    /// The usual length of a row, without and with the blanks at its end.
    pub width: usize,
    pub padded_width: usize,
    pub indent: usize,
    /// The symbols that recur from row to row, or that the options name.
    own: [bool; 256],
    has_costs: bool,
    /// The user has named the dialect.
    pub is_declared: bool,
    pub has_numbers: bool,
    pub has_blank_floor: bool,
    pub has_side_walls: bool,
    pub has_thin_walls: bool,
}

impl Pattern {
    /// Learns from a sample of `rows`.
    pub fn new(rows: &[Row], split: Split, symbols: &mut Symbols, options: &ReadOptions) -> Self {
        let (width, indent) = (mode(rows.iter().map(Row::width)), mode(rows.iter().map(Row::indent)));
        let long: Vec<_> = rows.iter().filter(|row| ratio(row.width(), width) > HALF).collect();
        let rows_that = |test: &dyn Fn(&[u8]) -> bool| share(&long, |row| test(glance(row)));
        let mut own = [false; 256];
        for &code in long.iter().map(|row| glance(row)).filter(|cells| !is_uniform(cells)).flatten() {
            own[usize::from(code)] = own[usize::from(code)] || recurs(&long, code);
        }
        named(options).for_each(|name| own[usize::from(symbols.code(name))] = true);

        let is_number = |code: &u8| symbols.value(*code).is_some();
        let has_costs = options.costs.values;
        let shows_number = |cells: &[u8]| cells[LABEL.min(cells.len() / 2)..].iter().any(is_number);
        let has_numbers =
            has_costs || rows_that(&|cells| shows_number(cells) || cells.iter().all(u8::is_ascii_hexdigit)) > HALF;
        let is_own_floor = |code| code != BLANK && own[usize::from(code)] && is_floor(symbols.name(code));
        let shows_floor = has_numbers || (0..=255).any(is_own_floor);
        let with_blanks = rows_that(&|cells| cells.contains(&BLANK));
        let may_have_blanks = rows_that(&is_uniform) == 1.0 || rows.iter().any(|row| row.cells.contains(&BLANK));
        let is_thin = |&code: &u8| code != b'+' && is_line(symbols.name(code));
        let with_lines = rows_that(&|cells| cells.starts_with(b"+-") || cells.iter().any(is_thin));
        let has_thin_walls = with_lines >= A_THIRD && (with_blanks > 0.0 || !shows_floor);
        let is_terrain = |code| is_floor(symbols.name(code)) || has_costs && is_number(&code);
        let is_wall = |code| symbols.is(code, SOLID) || own[usize::from(code)] && !is_terrain(code);
        let is_flanked = |row: &&Row| (row.indent(), row.width()) == (indent, width) && is_wall(row.get(indent));
        let are_flanked = long.len() > 1 && width > indent + 2 && share(&long, |row| !is_flanked(row)) <= A_THIRD;
        let has_blank_floor = with_blanks >= if has_numbers { HALF } else { A_THIRD }
            || split.is_packed() && !shows_floor && may_have_blanks;
        Self {
            split,
            width,
            padded_width: mode(rows.iter().map(|row| row.cells.len())),
            indent,
            own,
            has_costs,
            is_declared: options.dialect.is_some(),
            has_numbers,
            has_blank_floor,
            has_side_walls: has_thin_walls || are_flanked,
            has_thin_walls,
        }
    }

    /// Whether `row` is the top or the bottom of an outer wall: all wall but for a gap or two.
    pub fn is_outer_wall(&self, row: &Row, symbols: &Symbols) -> bool {
        let is_way = |code| is_floor(symbols.name(code)) || !self.own[usize::from(code)] && is_mark(symbols.name(code));
        let is_open = |&code: &u8| if self.has_thin_walls { code == BLANK } else { is_way(code) };
        let gaps = glance(row).chunk_by(|a, b| is_open(a) == is_open(b)).filter(|run| is_open(&run[0]));
        let is_whole =
            if self.has_thin_walls { self.reach(row) >= MOST } else { self.reach(row) > MOST && gaps.count() <= 2 };
        self.has_side_walls && is_whole && share(glance(row), is_open) <= A_THIRD
    }

    /// Whether `row`, the first or the last so far, is part of the maze. It `is_outside` if an outer wall comes between.
    pub fn admits(&self, row: &Row, is_outside: bool, symbols: &Symbols) -> bool {
        let (cells, regularity) = (glance(row), self.regularity(row));
        let (is_full, is_one_symbol) = (regularity == 1.0, is_uniform(cells));
        let is_digit = |code: u8| symbols.value(code).is_some() || code.is_ascii_hexdigit();
        // Marks alone are a label, unless the maze is open on that side.
        let may_have_marks = self.likeness(row, symbols) > HALF || !is_outside && (is_full || self.has_blank_floor);
        let is_familiar = |code: u8| {
            self.is_own(code, symbols)
                || self.has_numbers && is_digit(code) && (is_full || self.has_costs)
                || may_have_marks && is_usual(symbols.name(code))
                || is_full && is_one_symbol && !is_outside && !is_digit(code)
        };
        let measures = Measures {
            convention: -f32::from(self.is_note(row, is_outside, symbols)),
            explained: 1.0 - share(cells.iter().filter(|&&code| code != BLANK), |&code| !is_familiar(code)),
            enclosure: if is_outside { BEYOND_WALL } else { 0.0 },
            regularity,
            ends: 0.0,
        };
        measures.is_convincing()
    }

    /// How well the length of `row` suits the maze. Among numbers, little else tells a row from a size.
    fn regularity(&self, row: &Row) -> f32 {
        match self.reach(row) {
            _ if row.width() == self.width || self.has_blank_floor && row.cells.len() == self.padded_width => 1.0,
            reach if reach > MOST || self.has_thin_walls && (reach > HALF || glance(row).starts_with(b"_")) => MOST,
            reach if self.has_blank_floor || !self.has_numbers || reach > HALF && glance(row).len() > 2 => HALF,
            _ => 0.0,
        }
    }

    /// Whether `row` has the look of padding, a ruler, an axis, or the coordinates and moves that follow packed digits.
    fn is_note(&self, row: &Row, is_outside: bool, symbols: &Symbols) -> bool {
        let cells = glance(row);
        let Some(&first) = cells.first() else { return is_outside };
        let is_ruler = is_uniform(cells) && symbols.is(first, RULERS) && !self.is_own(first, symbols);
        let has_stray_blanks = self.split.is_packed() && !self.has_blank_floor && cells.contains(&BLANK);
        let is_footer = cells.contains(&b',') || !is_uniform(cells) && cells.iter().all(|code| b"NESW".contains(code));
        let is_odd = has_stray_blanks && is_outside || (has_stray_blanks || is_footer) && self.has_numbers;
        is_ruler || is_odd || axes::is_axis(row, self.width, symbols, self.has_costs)
    }

    /// The share of `row` that is written in the maze's own symbols.
    pub fn likeness(&self, row: &Row, symbols: &Symbols) -> f32 {
        let is_own = |&code: &u8| self.is_own(code, symbols) || self.has_numbers && symbols.value(code).is_some();
        share(glance(row).iter().filter(|&&code| code != BLANK), is_own)
    }

    /// The length of `row` beside that of a usual one.
    pub fn reach(&self, row: &Row) -> f32 {
        ratio(row.cells.trim_ascii().len(), self.width.saturating_sub(self.indent))
    }

    pub fn is_own(&self, code: u8, symbols: &Symbols) -> bool {
        let is_row_number = code.is_ascii_digit() && !self.has_numbers && self.split.is_packed();
        let is_thin_wall = self.has_thin_walls && (b"-_".contains(&code) || is_line(symbols.name(code)));
        self.own[usize::from(code)] && !is_row_number || is_thin_wall
    }
}

fn glance<'a>(row: &'a Row) -> &'a [u8] {
    let cells = row.cells.trim_ascii();
    &cells[..cells.len().min(GLANCE)]
}

fn is_uniform(cells: &[u8]) -> bool {
    cells.iter().all(|&code| code == cells[0])
}

fn recurs(rows: &[&Row], code: u8) -> bool {
    rows.iter().filter(|row| glance(row).contains(&code)).nth(1).is_some()
}
