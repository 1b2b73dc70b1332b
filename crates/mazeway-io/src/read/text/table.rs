//! The maze as rows of one-byte codes, which the dialects then give a meaning.

use std::borrow::Cow;

use mazeway::internal::{OutOfMemory, collected};
use mazeway::{Bitmap, Cell, Direction, Position};

use super::lines;
use super::sample::sample;
use super::symbols::{BLANK, Symbols};
use super::usual::SMILEYS;
use crate::maze::{Drawing, Placement, Split, span};
use crate::memory::check_room;
use crate::{Error, ReadOptions};

/// What an allocator adds to a small buffer, at most.
const ALLOCATION_OVERHEAD: usize = 32;
/// A maze of more cells needs a byte of text for every few of them, which rules out one huge line over short ones.
const FREE_CELLS: usize = 1 << 24;
const CELLS_PER_BYTE: usize = 16;

/// A line and the codes of its cells.
pub struct Row<'a> {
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

pub struct Table<'a> {
    /// The text of which the rows are slices.
    pub whole: &'a str,
    pub rows: Vec<Row<'a>>,
    pub cols: usize,
    /// How many floors the rows are, one after another.
    pub floors: Option<usize>,
    pub split: Split,
    /// The entries from one cell to the next.
    pub pitch: usize,
    pub symbols: Symbols,
    /// Whether there are blanks between the cells of a row.
    pub has_gaps: bool,
    /// `whole` was made from a literal, so its lines are not the file's.
    pub rewritten: bool,
    /// What was left out in making it.
    pub remarks: Vec<String>,
}

impl<'a> Table<'a> {
    pub fn new(whole: &'a str, rows: Vec<Row<'a>>, split: Split, symbols: Symbols) -> Self {
        Self {
            whole,
            rows,
            cols: 0,
            floors: None,
            split,
            pitch: 1,
            symbols,
            has_gaps: false,
            rewritten: false,
            remarks: Vec::new(),
        }
    }

    /// A table in which each of `lines` is a row.
    pub fn of_lines(whole: &'a str, lines: &[&'a str], split: Split, options: &ReadOptions) -> Result<Self, Error> {
        let mut symbols = Symbols::new(options);
        Row::check_room_for(lines, split)?;
        let rows = collected(lines.iter().map(|line| Row::new(line, split, &mut symbols)))?;
        let mut table = Self::new(whole, rows, split, symbols);
        table.measure()?;
        Ok(table)
    }

    /// Blanks at the ends of the rows are cells only if blanks are floor and every row has them.
    pub fn measure(&mut self) -> Result<(), Error> {
        let indent = self.rows.iter().map(Row::indent).min().unwrap_or(0);
        let inner = |row: &Row| memchr::memchr(BLANK, row.cells.get(indent..row.width()).unwrap_or_default()).is_some();
        self.has_gaps = self.rows.iter().any(|row| row.width() == 0 || inner(row));
        let padded = self.rows.iter().map(|row| row.cells.len()).min().filter(|_| self.has_gaps);
        self.cols = self.rows.iter().map(Row::width).chain(padded).max().unwrap_or(0);
        Bitmap::check_size(self.rows.len(), self.cols)?;
        if self.rows.len() * self.cols > FREE_CELLS.max(self.whole.len() * CELLS_PER_BYTE) {
            let longest = self.rows.iter().max_by_key(|row| row.width()).map_or(0, |row| self.line_number(row));
            let cols = self.cols;
            return Err(Error::unsupported(format!(
                "no maze was found: line {longest} has {cols} cells, and most have far fewer"
            )));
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
        } else if !self.has_gaps && cols % width != 0 {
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

    /// The codes on the four sides of `cell`, as far as the table reaches.
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = u8> {
        let sides = Direction::STRAIGHT.map(|way| cell.step(way)).into_iter();
        sides.filter(|side| side.row < self.rows.len() && side.col < self.cols).map(|side| self.get(side))
    }

    /// How many of `cells` show each symbol.
    pub fn tally(&self, cells: impl Iterator<Item = Cell>) -> [usize; 256] {
        let mut counts = [0; 256];
        cells.for_each(|cell| counts[usize::from(self.get(cell))] += 1);
        counts
    }

    /// The cells that aren't `walls`. Those that a short row lacks are blanks.
    pub fn floor(&self, walls: &[u8]) -> Result<Bitmap, Error> {
        let mut floor = Bitmap::new(self.rows.len(), self.cols)?;
        let mut is_floor = [true; 256];
        walls.iter().for_each(|&code| is_floor[usize::from(code)] = false);
        for (at, row) in self.rows.iter().enumerate() {
            match *walls {
                [wall] => floor.pack_row(at, &row.cells, |code| code != wall),
                [wall, other] => floor.pack_row(at, &row.cells, |code| (code != wall) & (code != other)),
                _ => floor.pack_row(at, &row.cells, |code| is_floor[usize::from(code)]),
            }
            if row.cells.len() < self.cols && is_floor[usize::from(BLANK)] {
                floor.fill(at, row.cells.len()..self.cols, true);
            }
        }
        Ok(floor)
    }

    /// The symbols that an option lists: characters, or where entries are separated, entries between commas.
    pub fn codes_of(&mut self, list: Option<&str>) -> Vec<u8> {
        let Some(list) = list else { return Vec::new() };
        let has_commas = list.len() > 1 && list.split(',').all(|entry| !entry.is_empty());
        let mut codes = Vec::new();
        for entry in if has_commas { list.split(',').collect() } else { vec![list] } {
            let code = self.symbols.code(entry);
            let is_whole = !self.split.is_packed()
                && (self.symbols.value(code).is_some() || self.rows.iter().any(|row| row.cells.contains(&code)));
            match is_whole {
                true => codes.push(code),
                false => codes.extend(Split::Characters.entries(entry).map(|symbol| self.symbols.code(symbol))),
            }
        }
        if codes.iter().any(|&code| self.symbols.is(code, SMILEYS)) {
            codes.extend(Split::Characters.entries(SMILEYS).map(|smiley| self.symbols.code(smiley)));
        }
        codes.sort_unstable();
        codes.dedup();
        codes
    }

    /// The list from which [`codes_of`](Self::codes_of) gets `codes` again.
    pub fn list_of(&self, codes: &[u8]) -> String {
        let mut names: Vec<_> = codes.iter().map(|&code| self.symbols.name(code).replace('\x01', "☺")).collect();
        // A comma that comes first separates nothing.
        names.sort_by_key(|name| name != ",");
        names.join(if self.split.is_packed() { "" } else { "," })
    }

    /// The entries of a row's cells.
    pub fn entries(&self, row: &Row<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
        self.split.entries(row.text).skip(row.skip).step_by(self.pitch).take(row.width())
    }

    /// The text above the maze.
    pub fn before(&self) -> &'a str {
        &self.whole[..span(self.whole, self.rows[0].text).start]
    }

    pub fn line_number(&self, row: &Row) -> usize {
        lines::number(self.whole, row.text)
    }

    pub fn position(&self, cell: Cell) -> Position {
        Position::of(cell, self.floors.map(|floors| self.rows.len() / floors))
    }

    /// A cell and its line, for a message.
    pub fn place(&self, cell: Cell) -> String {
        let position = self.position(cell);
        match self.rewritten {
            true => format!("cell {position}"),
            false => format!("cell {position} (line {})", self.line_number(&self.rows[cell.row])),
        }
    }

    /// The `dialect` and its walls, for the summary.
    pub fn describe(&self, dialect: &str, walls: &[u8]) -> String {
        match walls {
            [] => format!("{dialect} with no wall symbol"),
            _ => format!("{dialect} with {} as wall", self.symbols.listed(walls)),
        }
    }

    pub fn no_maze(&self, but: &str) -> Error {
        let cause = format!("no maze was found: what begins at {} is {but}", self.place(Cell::default()));
        Error::unsupported(cause).fix("walls", "SYMBOLS")
    }

    /// The rows' places in the text, for drawing on; the text itself is added last.
    pub fn drawing(&self, placement: Placement) -> Result<Drawing, OutOfMemory> {
        let rows = collected(self.rows.iter().map(|row| (span(self.whole, row.text), row.skip)))?;
        Ok(Drawing { bytes: Default::default(), rows, split: self.split, placement })
    }
}
