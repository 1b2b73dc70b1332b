//! What keeps a table from being read as cells: missing and junk entries, and shapes that are no maze's.

use std::cmp::Reverse;

use mazeway::Cell;

use super::census::Census;
use super::leftovers::Leftovers;
use super::notes::Notes;
use super::sample::{HALF, mode, ratio, sample};
use super::symbols::BLANK;
use super::table::{Row, Table};
use crate::{Error, Offer, ReadOptions};

/// A single line longer than this is more likely a maze that lost its line ends than a corridor.
const LONGEST_CORRIDOR: usize = 8;
/// In a long text, less than this is a maze only by chance.
const SHORTEST_SIDE: usize = 3;
const FEWEST_CELLS: usize = 16;
/// The cells of a single line that are enough to find the length of its rows.
const GLANCE: usize = 1 << 12;

/// The first cell that is missing, where blanks are no floor. What sticks out of a drawing makes no row short.
pub fn lacking_cell(table: &Table) -> Option<Cell> {
    let is_packed = table.split.is_packed();
    let width = if is_packed { mode(sample(&table.rows).map(Row::width)) } else { table.cols };
    table.rows.iter().enumerate().find_map(|(at, row)| {
        let gap = (table.has_gaps && !is_packed).then(|| memchr::memchr(BLANK, &row.cells[..row.width()])).flatten();
        gap.or((row.width() < width).then_some(row.width())).map(|col| Cell::new(at, col))
    })
}

/// Refuses an entry that is a word or `NaN`. With the walls named it is floor, unless it would need a cost.
pub fn check_entries(
    census: &Census,
    leftovers: &Leftovers,
    options: &ReadOptions,
    as_walls: impl Fn(&[u8]) -> Offer,
) -> Result<(), Error> {
    let symbols = &census.table.symbols;
    let is_word = |code: &u8| symbols.name(*code).len() > 1 && symbols.name(*code).is_ascii();
    let is_junk = |code: &u8| is_word(code) && (symbols.value(*code).is_none() || symbols.name(*code) == "NaN");
    let junk: Vec<_> = leftovers.codes().filter(is_junk).collect();
    let Some(&code) = junk.first().filter(|_| options.walls.is_none() || options.costs.values) else { return Ok(()) };
    let cause = format!(
        "{} holds {}, which may be wall or floor",
        census.table.place(census.first(code)),
        symbols.quoted(code)
    );
    Err(Error::ambiguous(cause).offering([as_walls(&junk), leftovers.as_floor(&junk)]))
}

/// Refuses a table that is too small, all one line, or cut off in its last line.
pub fn check_shape(table: &Table, notes: Notes, has_walls: bool, blanks_are_floor: bool) -> Result<(), Error> {
    let (rows, cols) = (table.rows.len(), table.cols);
    if notes.is_long() && (rows * cols < FEWEST_CELLS || rows.min(cols) < SHORTEST_SIDE) {
        return Err(table.no_maze("a few symbols in a long text"));
    }
    if rows == 1 && cols > LONGEST_CORRIDOR && has_walls {
        let error = Error::ambiguous(format!("the maze is a single line of {cols} cells"));
        let offers: Vec<_> = likely_widths(&table.rows[0].cells[..cols])
            .map(|width| Offer::new(format!("it has {} rows of {width}", cols / width)).with("width", width))
            .collect();
        return Err(if offers.is_empty() { error.fix("width", "N") } else { error.offering(offers) });
    }
    // What a short line lacks is floor if blanks are, but not where it is the outer wall that breaks off.
    if let [top, inner @ .., last] = &table.rows[..]
        && blanks_are_floor
        && last.get(0) != BLANK
        && inner.len() > 1
        && ratio(last.width(), cols) < HALF
        && top.cells.iter().take(cols).all(|&code| code == last.get(0))
        && inner.iter().all(|row| row.get(0) == last.get(0) && row.get(cols - 1) == last.get(0))
    {
        let cause = format!("the maze is cut short on line {}", table.line_number(last));
        return Err(
            Error::damaged(cause).offering([Offer::new("the rest of that line is floor").with("dialect", "block")])
        );
    }
    Ok(())
}

/// The widths that cut `cells` into whole rows, first those at which the most cells are like the one below them.
fn likely_widths(cells: &[u8]) -> impl Iterator<Item = usize> {
    let count = cells.len();
    let divisors = (SHORTEST_SIDE..=count.isqrt()).filter(|&side| count.is_multiple_of(side));
    let mut widths: Vec<_> = divisors.flat_map(|side| [side, count / side]).collect();
    widths.sort_by_cached_key(|&width| {
        let pairs = || cells.iter().zip(&cells[width..]).take(GLANCE);
        Reverse(pairs().filter(|(cell, below)| cell == below).count() * GLANCE / pairs().count())
    });
    widths.into_iter()
}
