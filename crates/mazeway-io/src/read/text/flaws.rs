//! What keeps a table from being read as cells: missing and junk entries, and shapes that are no maze's.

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
    let junk: Vec<_> = leftovers.codes().filter(|&code| symbols.is_word(code)).collect();
    let Some(&code) = junk.first().filter(|_| options.walls.is_none() || options.costs.values) else { return Ok(()) };
    let cause = format!(
        "{} holds {}, which may be wall or floor",
        census.table.place(census.first(code)),
        symbols.quoted(code)
    );
    Err(Error::ambiguous(cause).offering([as_walls(&junk), leftovers.as_floor(&junk)]))
}

/// Refuses a few symbols among much other text, which look like a maze only by chance.
pub fn check_size(table: &Table, notes: Notes) -> Result<(), Error> {
    let (rows, cols) = (table.rows.len(), table.cols);
    let is_small = rows * cols < FEWEST_CELLS || rows.min(cols) < SHORTEST_SIDE;
    let is_stray_line =
        rows == 1 && cols <= LONGEST_CORRIDOR && notes.lines().filter(|line| !line.is_empty()).count() > 1;
    if is_small && notes.is_long() || is_stray_line {
        Err(table.no_maze("a few symbols among other text"))
    } else {
        Ok(())
    }
}

/// Refuses a table that is all one line, or cut off in its last line.
pub fn check_shape(table: &Table, has_walls: bool) -> Result<(), Error> {
    let (rows, cols) = (table.rows.len(), table.cols);
    if rows == 1 && cols > LONGEST_CORRIDOR && has_walls {
        let error = Error::ambiguous(format!("the maze is a single line of {cols} cells"));
        let offers: Vec<_> = likely_widths(cols)
            .map(|width| Offer::new(format!("it has {} rows of {width}", cols / width)).with("width", width))
            .collect();
        return Err(if offers.is_empty() { error.fix("width", "N") } else { error.offering(offers) });
    }
    if let [top, inner @ .., last] = &table.rows[..]
        && last.get(0) != BLANK
        && inner.len() > 1
        && ratio(last.width(), cols) < HALF
        && top.cells.iter().take(cols).all(|&code| code == last.get(0))
        && inner.iter().all(|row| row.get(0) == last.get(0) && row.get(cols - 1) == last.get(0))
    {
        let cause = format!("the maze is cut short on line {}", table.line_number(last));
        return Err(Error::damaged(cause).offering([Offer::new("the rest of that line is floor").with("floor", " ")]));
    }
    Ok(())
}

/// The widths that cut `count` cells into whole rows, the nearest to a square first.
fn likely_widths(count: usize) -> impl Iterator<Item = usize> {
    let divisors = (SHORTEST_SIDE..=count.isqrt()).rev().filter(move |&side| count.is_multiple_of(side));
    divisors.flat_map(move |side| [count / side, side])
}
