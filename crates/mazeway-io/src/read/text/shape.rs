//! What the rows of a maze have in common, by which a line at its edge is known as a row or not.

use super::lines::{mode, words};
use super::marks::is_mark;
use super::symbols::{BLANK, FLOORS, SOLID, Symbols, TRAILS, WALLS, is_line, named};
use super::table::Row;
use crate::ReadOptions;
use crate::maze::{Split, span};

/// The cells at the start of a row that are enough to judge it by.
const GLANCE: usize = 160;

/// Learnt from a sample of the longest run of lines without words.
pub(super) struct Shape {
    pub split: Split,
    /// The usual length of a row, without and with the blanks at its end.
    pub width: usize,
    pub padded_width: usize,
    /// The usual number of blanks before a row.
    indent: usize,
    /// The symbols that recur from row to row, or that the options name.
    own: [bool; 256],
    /// Numbers are part of the terrain.
    numbers: bool,
    /// There is little but numbers.
    pub numeric: bool,
    /// Blanks are floor.
    pub airy: bool,
    /// Most rows begin with a wall.
    pub walled: bool,
    /// Most rows have thin walls.
    lined: bool,
    /// The numbers are costs, which may count up as an axis does.
    costs: bool,
}

impl Shape {
    pub fn new(rows: &[Row], split: Split, symbols: &mut Symbols, options: &ReadOptions) -> Self {
        let (width, _) = mode(rows.iter().map(Row::width));
        let (indent, _) = mode(rows.iter().map(Row::indent));
        let full: Vec<_> = rows.iter().filter(|row| row.width() * 2 > width).collect();
        let (mut seen, mut mixed) = ([0; 256], [false; 256]);
        for row in &full {
            let mut here = [false; 256];
            let uniform = is_uniform(glance(row));
            for &code in glance(row) {
                seen[usize::from(code)] += u8::from(!std::mem::replace(&mut here[usize::from(code)], true));
                mixed[usize::from(code)] |= !uniform;
            }
        }
        let mut own: [bool; 256] = std::array::from_fn(|code| mixed[code] && seen[code] >= 2);
        named(options).for_each(|name| own[usize::from(symbols.code(name))] = true);
        let share = |test: &dyn Fn(&[u8]) -> bool| {
            full.iter().filter(|row| test(glance(row))).count() * 100 / full.len().max(1)
        };
        let is_number = |code: &&u8| symbols.value(**code).is_some();
        let is_digit = |code: &&u8| is_number(code) || code.is_ascii_hexdigit();
        // A row's own number, on an axis, doesn't count.
        let numeric = share(&|cells| cells.iter().filter(is_digit).count() * 4 >= cells.len() * 3) > 50
            && full.iter().any(|row| glance(row).iter().any(|code| is_number(&code)));
        let numbers = numeric
            || share(&|cells| cells.iter().skip(if cells.len() > 3 { 3 } else { 0 }).any(|code| is_number(&code))) > 50;
        let lined = share(&|cells| cells.iter().any(|&code| code != b'+' && is_line(symbols.name(code)))) >= 20
            || share(&|cells| cells.starts_with(b"+") && cells.ends_with(b"+") && cells.contains(&b'-')) >= 80;
        let (padded_width, _) = mode(rows.iter().map(|row| row.cells.len()));
        let shows_floor = (0..=255).any(|code| code != BLANK && own[usize::from(code)] && symbols.is(code, FLOORS));
        let may_be_airy = split.is_packed()
            && !numbers
            && !shows_floor
            && (share(&is_uniform) == 100 || rows.iter().any(|row| row.cells.contains(&BLANK)));
        let is_cost = |code| options.costs.values && symbols.value(code).is_some();
        let is_wall =
            |code| !symbols.is(code, FLOORS) && own[usize::from(code)] && !is_cost(code) || symbols.is(code, SOLID);
        let flanked =
            full.iter().filter(|row| (row.indent(), row.width()) == (indent, width) && is_wall(row.get(indent)));
        Self {
            split,
            width,
            padded_width,
            indent,
            own,
            numbers: numbers || options.costs.values,
            numeric,
            airy: may_be_airy || share(&|cells| cells.contains(&BLANK)) >= if numeric { 50 } else { 30 },
            walled: flanked.count() * 3 >= full.len().max(3) * 2 && width > indent + 2 || lined,
            lined,
            costs: options.costs.values,
        }
    }

    /// Whether `row` is the top or the bottom of an outer wall: all wall but for a gap or two.
    pub fn is_outer_wall(&self, row: &Row, symbols: &Symbols) -> bool {
        let is_open = |&code: &u8| match self.lined {
            true => code == BLANK,
            false => symbols.is(code, FLOORS) || !self.own[usize::from(code)] && is_mark(symbols.name(code)),
        };
        let cells = glance(row);
        let gaps = cells.chunk_by(|a, b| is_open(a) == is_open(b)).filter(|run| is_open(&run[0]));
        let (count, open) = gaps.fold((0, 0), |(count, open), gap| (count + 1, open + gap.len()));
        self.walled
            && cells.len() * 4 >= self.extent() * 3 + usize::from(!self.lined)
            && open * 3 <= cells.len()
            && (count <= 2 || self.lined)
    }

    /// Whether `row`, the first or the last so far, is part of the maze. `outside` says that an outer wall comes
    /// between it and the rest.
    pub fn admits(&self, row: &Row, outside: bool, symbols: &Symbols) -> bool {
        let shown: Vec<u8> = glance(row).iter().copied().filter(|code| !code.is_ascii_whitespace()).collect();
        let count = |test: &dyn Fn(u8) -> bool| shown.iter().filter(|&&code| test(code)).count();
        let own = count(&|code| match symbols.value(code) {
            Some(_) => self.numbers || self.own[usize::from(code)] && self.split != Split::Characters,
            None => self.is_own(code, symbols),
        });
        let usual = count(&|code| match symbols.value(code) {
            Some(_) => self.numbers,
            None => self.is_own(code, symbols) || is_usual(code, symbols),
        });
        let full = row.width() == self.width || self.airy && row.cells.len() == self.padded_width;
        let uniform = is_uniform(glance(row));
        let is_pointer = |&code: &u8| is_mark(symbols.name(code)) || symbols.is(code, "v^↓↑");
        let has_blanks = self.split.is_packed() && !self.airy && shown.len() < glance(row).len();
        if self.is_axis(row, &shown, symbols) {
            false
        } else if own == 0 && (shown.len() <= 2 || !uniform) && shown.iter().all(is_pointer) {
            // Marks alone are a label, unless the maze is open on that side.
            !outside && (self.airy || full && !shown.is_empty())
        } else if self.numeric {
            // Among numbers only the width tells a row from a size line.
            let is_short_row =
                count(&|code| self.own[usize::from(code)]) == shown.len() && row.width() > (self.width / 2).max(2);
            let is_pair = self.split.is_packed() && shown.contains(&b',');
            let is_moves = shown.iter().all(|code| b"NESW".contains(code)) && !uniform;
            (full && usual * 2 >= shown.len() || is_short_row) && !has_blanks && !is_pair && !is_moves
        } else if own == 0 {
            // A row of one symbol that no other row has: all wall, all floor, or a ruler.
            let is_ruler = uniform && symbols.is(shown[0], "=-~_─━═");
            let is_terrain = usual * 2 >= shown.len() || uniform && symbols.value(shown[0]).is_none();
            !is_ruler && (full && is_terrain || !outside && self.airy && usual == shown.len())
        } else if outside && has_blanks {
            false
        } else if full {
            usual * 3 > shown.len() * 2 || !outside && usual * 2 >= shown.len()
        } else {
            // Beyond an outer wall, a ragged line must be nearly a whole row.
            let is_whole = match self.lined {
                true => {
                    glance(row).len() * 2 > self.extent()
                        || shown.iter().all(|&code| code == b'_') && self.own[usize::from(b'_')]
                }
                false => own * 4 >= shown.len() * 3 && glance(row).len() * 5 > self.extent() * 4,
            };
            usual * 4 >= shown.len() * 3 && (!outside || is_whole || self.is_outer_wall(row, symbols))
        }
    }

    /// The cells of a usual row that a glance takes in.
    fn extent(&self) -> usize {
        self.width.saturating_sub(self.indent).min(GLANCE)
    }

    /// Whether `row`, which holds a word, has the width and mostly the symbols of the maze's rows.
    pub fn resembles(&self, row: &Row) -> bool {
        let own = glance(row).iter().filter(|&&code| code != BLANK && self.own[usize::from(code)]).count();
        row.width() == self.width && own * 2 > glance(row).len()
    }

    fn is_own(&self, code: u8, symbols: &Symbols) -> bool {
        self.own[usize::from(code)]
            || self.numeric && code.is_ascii_hexdigit()
            || self.lined && (is_line(symbols.name(code)) || b"-_".contains(&code))
    }

    /// Whether `row` numbers or letters the columns.
    fn is_axis(&self, row: &Row, shown: &[u8], symbols: &Symbols) -> bool {
        let first = &shown[..shown.len().min(10)];
        let lettered = first.iter().zip(0..).all(|(code, at)| code.to_ascii_lowercase() == b'a' + at);
        let numbered = |from: u8| {
            first
                .iter()
                .zip(from..)
                .all(|(&code, at)| symbols.value(code).is_some_and(|value| value % 10.0 == f64::from(at % 10)))
        };
        let has_corner = shown.len() < self.width && (row.width() == self.width || row.width() + 1 == self.width);
        let enough = if has_corner || !self.numbers {
            3
        } else if self.costs {
            usize::MAX
        } else {
            4
        };
        first.len() >= enough && (lettered || numbered(0) || numbered(1))
    }

    /// The row in a `line` that also holds words, if they stand beside the maze. They may stand in it if the line is
    /// `enclosed` by rows.
    pub fn labelled_row<'a>(&self, line: &'a str, enclosed: bool, symbols: &mut Symbols) -> Option<Row<'a>> {
        let entries: Vec<_> = self.split.entries(line).take(self.width + 100).collect();
        let is_cell = |entry: &&&str| self.split.is_entry(entry) && !entry.contains(['<', '>', '←', '→']);
        let cells = match self.split.is_packed() {
            true => self.indent.min(entries.len())..self.width.min(entries.len()),
            false => {
                let from = entries.iter().take_while(|entry| !is_cell(entry)).count();
                from..from + entries[from..].iter().take_while(is_cell).take(self.width).count()
            }
        };
        let (first, last) = (entries.get(cells.clone())?.first()?, entries[cells.clone()].last()?);
        let inside = span(line, first).start..span(line, last).end;
        let intrudes =
            words(line).map(|word| span(line, word)).any(|word| word.start < inside.end && inside.start < word.end);
        let mut row = Row::new(&line[inside], self.split, symbols);
        let is_own = |code: Option<&u8>| {
            code.is_some_and(|&code| code != BLANK && (self.is_own(code, symbols) || symbols.is(code, SOLID)))
        };
        let fits = if intrudes {
            enclosed
                && row.width() == self.width - self.indent
                && (is_own(row.cells.first()) || self.lined)
                && is_own(row.cells.last())
        } else if self.split.is_packed() {
            row.cells.iter().any(|code| is_own(Some(code))) && (enclosed || row.width() + self.indent == self.width)
        } else {
            cells.len() == self.width
        };
        row.text = line;
        match self.split.is_packed() {
            true => _ = row.cells.to_mut().splice(..0, std::iter::repeat_n(BLANK, cells.start)),
            false => row.skip = cells.start,
        }
        fits.then_some(row)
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
    [SOLID, WALLS, FLOORS, TRAILS].iter().any(|list| symbols.is(code, list)) || is_mark(symbols.name(code))
}
