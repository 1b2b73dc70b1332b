//! How often each symbol of a table occurs, and where.

use mazeway::Cell;

use super::{BLANK, Table, ratio, sample};
use crate::Error;

pub struct Census<'a> {
    pub table: &'a Table<'a>,
    counts: [usize; 256],
    /// The first row in which each symbol may occur.
    first_rows: [u32; 256],
    /// The codes that occur, blanks aside.
    pub present: Vec<u8>,
}

impl<'a> Census<'a> {
    /// Counts the symbols, and refuses those that are no cell of any maze.
    pub fn take(table: &'a Table<'a>) -> Result<Self, Error> {
        let (mut counts, mut first_rows) = ([0; 256], [0; 256]);
        let common = (table.cols >= CHUNK).then(|| commonest(table));
        for (at, row) in table.rows.iter().enumerate() {
            let mut count_each = |cells: &[u8]| {
                for &code in cells {
                    counts[usize::from(code)] += 1;
                    if counts[usize::from(code)] == 1 {
                        first_rows[usize::from(code)] = at as u32;
                    }
                }
            };
            let cells = row.cells.trim_ascii_end();
            let Some([a, b]) = common else {
                count_each(cells);
                continue;
            };
            let (mut of_a, mut of_b) = (0, 0);
            for chunk in cells.chunks(CHUNK) {
                let (these_a, these_b) = count_both(chunk, a, b);
                match these_a + these_b == chunk.len() {
                    true => (of_a, of_b) = (of_a + these_a, of_b + these_b),
                    false => count_each(chunk),
                }
            }
            counts[usize::from(a)] += of_a;
            counts[usize::from(b)] += of_b;
        }
        common.into_iter().flatten().for_each(|code| first_rows[usize::from(code)] = 0);
        let present = (0..=255).filter(|&code| code != BLANK && counts[usize::from(code)] > 0).collect();
        let census = Self { table, counts, first_rows, present };
        census.present.iter().try_for_each(|&code| census.check(code))?;
        Ok(census)
    }

    fn check(&self, code: u8) -> Result<(), Error> {
        let problem = match self.table.symbols.name(code) {
            "\t" => "a tab, which has no fixed width; replace the tabs with spaces",
            name if name.contains('\u{fffd}') => "bytes that are not UTF-8; save the file as UTF-8",
            name if name.contains(|symbol: char| symbol.is_control() && symbol != '\x01') => "a control character",
            _ => return Ok(()),
        };
        Err(Error::damaged(format!("{} holds {problem}", self.table.place(self.first(code)))))
    }

    pub fn count(&self, code: u8) -> usize {
        self.counts[usize::from(code)]
    }

    /// The cells that show any of `codes`.
    pub fn total(&self, codes: &[u8]) -> usize {
        codes.iter().map(|&code| self.count(code)).sum()
    }

    /// The share of the cells that show any of `codes`.
    pub fn share_of(&self, codes: &[u8]) -> f32 {
        ratio(self.total(codes), self.table.rows.len() * self.table.cols)
    }

    /// The symbols among those `present` that pass `test`.
    pub fn those(&self, test: impl Fn(u8) -> bool) -> Vec<u8> {
        self.present.iter().copied().filter(|&code| test(code)).collect()
    }

    /// The cells that show a symbol, in reading order.
    pub fn cells(&self, code: u8) -> impl Iterator<Item = Cell> + use<'a> {
        let rows = self.table.rows.iter().enumerate().skip(self.first_rows[usize::from(code)] as usize);
        let cells =
            rows.flat_map(move |(at, row)| memchr::memchr_iter(code, &row.cells).map(move |col| Cell::new(at, col)));
        cells.take(self.count(code))
    }

    /// The first cell that shows a symbol.
    pub fn first(&self, code: u8) -> Cell {
        self.cells(code).next().unwrap_or_default()
    }
}

/// The cells that are counted at once, if two symbols are all they show. Their counts must fit in bytes.
const CHUNK: usize = 192;

#[inline]
fn count_both(cells: &[u8], a: u8, b: u8) -> (usize, usize) {
    let count = |code| usize::from(cells.iter().fold(0u8, |count, &cell| count.wrapping_add(u8::from(cell == code))));
    (count(a), count(b))
}

/// The two symbols that a sample shows most.
fn commonest(table: &Table) -> [u8; 2] {
    let mut counts = [0u32; 256];
    sample(&table.rows).flat_map(|row| row.cells.iter().take(CHUNK)).for_each(|&code| counts[usize::from(code)] += 1);
    let most = |except: Option<u8>| {
        (0..=255).filter(|&code| Some(code) != except).max_by_key(|&code| counts[usize::from(code)])
    };
    let first = most(None);
    [first, most(first)].map(|code| code.unwrap_or(BLANK))
}
