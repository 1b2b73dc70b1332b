//! The maze as rows of one-byte codes, which the dialects then give a meaning.

use std::borrow::Cow;
use std::iter::repeat_n;

use mazeway::internal::{OutOfMemory, collected};
use mazeway::{Bitmap, Cell};

use super::lines::{self, sample};
use super::symbols::{BLANK, Symbols, number};
use crate::maze::{Drawing, Placement, Split, span};
use crate::memory::check_room;
use crate::{Error, ReadOptions};

/// What an allocator adds to a small buffer, at most.
const ALLOCATION_OVERHEAD: usize = 32;

/// A line and the codes of its cells.
pub(super) struct Row<'a> {
    pub text: &'a str,
    /// The entries of `text` before the first cell.
    pub skip: usize,
    pub cells: Cow<'a, [u8]>,
}

impl<'a> Row<'a> {
    pub fn new(text: &'a str, split: Split, symbols: &mut Symbols) -> Self {
        Self { text, skip: 0, cells: symbols.codes(text, split) }
    }

    /// Fails unless there is memory for the codes of `lines`, each of which may get a buffer of its own.
    pub fn check_room_for(lines: &[&str], split: Split) -> Result<(), OutOfMemory> {
        let are_own_codes = split == Split::Characters && sample(lines).all(|line| line.is_ascii());
        if are_own_codes { Ok(()) } else { check_room(lines.iter().map(|line| line.len() + ALLOCATION_OVERHEAD).sum()) }
    }

    /// The number of cells, without the blanks at the end.
    pub fn width(&self) -> usize {
        self.cells.trim_ascii_end().len()
    }

    pub fn indent(&self) -> usize {
        self.cells.len() - self.cells.trim_ascii_start().len()
    }

    pub fn get(&self, col: usize) -> u8 {
        self.cells.get(col).copied().unwrap_or(BLANK)
    }

    /// Keeps every `pitch`th cell from `from` on.
    pub fn thin_out(&mut self, from: usize, pitch: usize) -> Result<(), OutOfMemory> {
        self.cells = collected(self.cells.iter().skip(from).step_by(pitch).copied())?.into();
        self.skip += from;
        Ok(())
    }
}

pub(super) struct Table<'a> {
    /// The text of which the rows are slices.
    pub whole: &'a str,
    pub rows: Vec<Row<'a>>,
    pub cols: usize,
    pub split: Split,
    /// The entries from one cell to the next.
    pub pitch: usize,
    pub symbols: Symbols,
    /// Whether there are blanks between the cells of a row.
    pub airy: bool,
    /// `whole` was made from a literal, so its lines are not the file's.
    pub rewritten: bool,
}

impl<'a> Table<'a> {
    pub fn new(
        whole: &'a str,
        rows: Vec<Row<'a>>,
        split: Split,
        symbols: Symbols,
        options: &ReadOptions,
    ) -> Result<Self, Error> {
        let mut table = Self { whole, rows, cols: 0, split, pitch: 1, symbols, airy: false, rewritten: false };
        table.drop_size_line(options);
        table.drop_row_numbers(options)?;
        table.drop_indenting()?;
        table.measure()?;
        Ok(table)
    }

    /// A table in which each of `lines` is a row.
    pub fn of_lines(whole: &'a str, lines: &[&'a str], split: Split, options: &ReadOptions) -> Result<Self, Error> {
        let mut symbols = Symbols::new(options);
        Row::check_room_for(lines, split)?;
        let rows = collected(lines.iter().map(|line| Row::new(line, split, &mut symbols)))?;
        let mut table = Self { whole, rows, cols: 0, split, pitch: 1, symbols, airy: false, rewritten: false };
        table.measure()?;
        Ok(table)
    }

    /// Blanks at the ends of the rows are cells only if blanks are floor and every row has them.
    pub fn measure(&mut self) -> Result<(), Error> {
        let indent = self.rows.iter().map(Row::indent).min().unwrap_or(0);
        let inner = |row: &Row| memchr::memchr(BLANK, row.cells.get(indent..row.width()).unwrap_or_default()).is_some();
        self.airy = self.rows.iter().any(|row| row.width() == 0 || inner(row));
        let padded = self.rows.iter().map(|row| row.cells.len()).min().filter(|_| self.airy);
        self.cols = self.rows.iter().map(Row::width).chain(padded).max().unwrap_or(0);
        Bitmap::check_size(self.rows.len(), self.cols)?;
        if self.rows.len() * self.cols > (1 << 24).max(self.whole.len() * 16) {
            let longest = self.rows.iter().max_by_key(|row| row.width()).map_or(0, |row| self.line_number(row));
            let cols = self.cols;
            return Err(Error::unsupported(format!(
                "no maze was found: line {longest} has {cols} cells, and most have far fewer"
            )));
        }
        Ok(())
    }

    /// Drops a size line that has as many entries as a row.
    fn drop_size_line(&mut self, options: &ReadOptions) {
        let [first, second, ..] = &self.rows[..] else { return };
        let said = [0, 1].map(|col| self.symbols.value(first.get(col)));
        let [rows, cols] = [self.rows.len() - 1, second.width()].map(|size| Some(size as f64));
        if !self.split.is_packed()
            && !options.costs.values
            && self.rows.len() > 2
            && second.cells.iter().all(|&code| self.symbols.value(code).is_none_or(|value| value < 4.0))
            && (said == [rows, cols] || said == [cols, rows])
        {
            self.rows.remove(0);
        }
    }

    /// Drops an axis on the left: numbers or letters that count the rows, up or down.
    fn drop_row_numbers(&mut self, options: &ReadOptions) -> Result<(), OutOfMemory> {
        let label = |row: &Row<'a>| -> Option<(usize, usize)> {
            let (name, end) = match self.split.is_packed() {
                true => {
                    let digits =
                        row.cells[row.indent()..].iter().take(9).take_while(|code| code.is_ascii_digit()).count();
                    let end = row.indent() + digits.max(1);
                    (str::from_utf8(row.cells.get(row.indent()..end)?).ok()?, end)
                }
                false => (self.split.entries(row.text).next()?.trim_end_matches(':'), 1),
            };
            let letter =
                || name.parse::<char>().ok().filter(char::is_ascii_alphabetic).map(|letter| letter as usize % 32);
            Some((number(name).map(|value| value as usize).or_else(letter)?, end))
        };
        let count = self.rows.len();
        let counts = |expected: &dyn Fn(usize) -> usize| {
            let fits =
                |(at, row)| label(row).is_some_and(|(value, _)| value == expected(at) || value == expected(at) % 10);
            self.rows.iter().enumerate().all(fits)
        };
        // Costs may count up by chance, as may the marks 2 and 3 after a 0 and a 1.
        let has_top_axis = self.before().trim_end().ends_with(|last: char| last.is_ascii_digit())
            && self.before().lines().last().is_some_and(|line| self.split.entries(line).nth(2).is_some());
        let enough = if has_top_axis {
            3
        } else if options.costs.values {
            usize::MAX
        } else {
            4
        };
        if count < enough || !(0..2).any(|from| counts(&|at| from + at) || counts(&|at| from + count - 1 - at)) {
            return Ok(());
        }
        let mut skip = self.rows.iter().filter_map(label).map(|(_, end)| end).max().unwrap_or(0);
        let longest = self.rows.iter().map(Row::width).max().unwrap_or(0);
        let is_rule =
            |col| self.rows.iter().all(|row| matches!(row.get(col), b':' | b'|') && row.get(col + 1) == BLANK);
        while self.split.is_packed()
            && skip < longest.min(16)
            && (self.rows.iter().all(|row| row.get(skip) == BLANK) || is_rule(skip))
        {
            skip += 1;
        }
        self.rows.iter_mut().try_for_each(|row| row.thin_out(skip, 1))
    }

    /// Empty entries before every row are no cells, and a tab before every packed row is one blank.
    fn drop_indenting(&mut self) -> Result<(), OutOfMemory> {
        if !self.split.is_packed()
            && let Some(indent @ 1..) = self.rows.iter().map(Row::indent).min()
            && self.rows.iter().any(|row| row.cells.contains(&b'0'))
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

    /// Cuts a table of one row into rows of `width`.
    pub fn cut(&mut self, width: usize) -> Result<(), Error> {
        let (count, cols) = (self.rows.len(), self.cols);
        let problem = if width == 0 {
            "a row needs at least one cell".into()
        } else if count > 1 && cols != width {
            format!(
                "the maze already has {count} rows of {cols} cells; only a single line can be cut into rows of {width}"
            )
        } else if !self.airy && cols % width != 0 {
            format!("the line's {cols} cells don't make whole rows of {width}")
        } else if count > 1 {
            return Ok(());
        } else {
            Bitmap::check_size(cols.div_ceil(width), width.min(cols))?;
            let line = self.rows[0].text;
            let mut entries = self.split.entries(line).take(cols).map(|entry| span(line, entry));
            let texts = std::iter::from_fn(|| entries.by_ref().take(width).reduce(|row, entry| row.start..entry.end));
            check_room(line.len() + cols / width * ALLOCATION_OVERHEAD)?;
            self.rows = collected(texts.map(|range| Row::new(&line[range], self.split, &mut self.symbols)))?;
            return self.measure();
        };
        Err(Error::bad_option(problem).fix("width", "N"))
    }

    pub fn get(&self, cell: Cell) -> u8 {
        self.rows.get(cell.row).map_or(BLANK, |row| row.get(cell.col))
    }

    /// The entries of a row's cells.
    pub fn entries(&self, row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        self.split.entries(row.text).skip(row.skip).step_by(self.pitch).take(row.width())
    }

    /// The text above the maze.
    pub fn before(&self) -> &'a str {
        &self.whole[..span(self.whole, self.rows[0].text).start]
    }

    /// The text below the maze.
    pub fn after(&self) -> &'a str {
        &self.whole[span(self.whole, self.rows[self.rows.len() - 1].text).end..]
    }

    pub fn line_number(&self, row: &Row) -> usize {
        lines::number(self.whole, row.text)
    }

    /// A cell and its line, for a message.
    pub fn place(&self, cell: Cell) -> String {
        match self.rewritten {
            true => format!("cell {cell}"),
            false => format!("cell {cell} (line {})", self.line_number(&self.rows[cell.row])),
        }
    }

    pub fn no_maze(&self, but: &str) -> Error {
        let cause = format!("no maze was found: what begins at {} is {but}", self.place(Cell::default()));
        Error::unsupported(cause).fix("walls", "SYMBOLS")
    }

    /// The rows' places in the text, for drawing on; the text itself is added last.
    pub fn drawing(&self, placement: Placement) -> Result<Drawing, OutOfMemory> {
        let rows = collected(self.rows.iter().map(|row| (span(self.whole, row.text), row.skip)))?;
        Ok(Drawing { bytes: Vec::new(), rows, split: self.split, placement })
    }
}
