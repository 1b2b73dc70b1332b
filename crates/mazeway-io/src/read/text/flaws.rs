//! What keeps a table from being read as cells: missing and junk entries, and shapes that are no maze's.

use mazeway::Cell;

use super::leftovers::Leftovers;
use super::symbols::MORE_NUMBERS;
use super::{BLANK, HALF, MOST, Notes, Row, Table, costs, mode, ratio, sample};
use crate::{Error, Offer, ReadOptions};

/// A single line longer than this is more likely a maze that lost its line ends than a corridor.
const LONGEST_CORRIDOR: usize = 8;
/// In a long text, less than this is a maze only by chance.
const SHORTEST_SIDE: usize = 3;
const FEWEST_CELLS: usize = 16;
/// More kinds of symbol than this, over more of the cells than that, are no items on a floor.
const FEW_KINDS: usize = 2;
const FEW_CELLS: f32 = 0.05;

/// The first cell that is missing, where blanks are no floor. What sticks out of a drawing makes no row short.
pub fn lacking_cell(table: &Table) -> Option<Cell> {
    let is_packed = table.split.is_packed();
    let width = if is_packed { mode(sample(&table.rows).map(Row::width)) } else { table.cols };
    table.rows.iter().enumerate().find_map(|(at, row)| {
        let gap = (table.has_gaps && !is_packed).then(|| memchr::memchr(BLANK, &row.cells[..row.width()])).flatten();
        gap.or((row.width() < width).then_some(row.width())).map(|col| Cell::new(at, col))
    })
}

/// Refuses an entry that is a word or is `lacking`, and numbers that are too varied to be walls and floor.
pub fn check_entries(leftovers: &Leftovers, lacking: Option<Cell>, options: &ReadOptions) -> Result<(), Error> {
    let (census, table, symbols) = (leftovers.census, leftovers.census.table, &leftovers.census.table.symbols);
    // With the walls named a word is floor, unless it would need a cost.
    let words = census.those(|code| leftovers.all.contains(&code) && symbols.is_word(code));
    if let Some(&word) = words.first().filter(|_| options.walls.is_none() || options.costs.values) {
        let cause =
            format!("{} holds {}, which may be wall or floor", table.place(census.first(word)), symbols.quoted(word));
        return Err(Error::ambiguous(cause).offering([leftovers.as_walls(&words), leftovers.as_floor(&words)]));
    }
    if let Some(cell) = lacking.filter(|_| !table.split.is_packed()) {
        let cause = format!("{} holds nothing, though the table has {} columns", table.place(cell), table.cols);
        let offer = Offer { assumes: "what is missing is wall".into(), ..leftovers.as_walls(&[BLANK]) };
        return Err(Error::damaged(cause).offering([offer]));
    }
    let numbers = census.those(|code| leftovers.doubtful.contains(&code) && symbols.value(code).is_some());
    let are_varied = numbers.len() > FEW_KINDS || numbers.len() > 1 && census.total(&numbers) > 2 * numbers.len();
    let are_many = are_varied && census.share_of(&numbers) > FEW_CELLS || numbers.contains(&MORE_NUMBERS);
    if are_many && options.walls.is_none() {
        let error = Error::ambiguous("the grid holds too many different numbers to be walls and floor");
        let as_maze = [&[], &numbers[..]].into_iter().filter(|_| census.share_of(b"01") >= MOST);
        return Err(error.offering([costs::offer()].into_iter().chain(as_maze.map(|more| leftovers.as_walls(more)))));
    }
    Ok(())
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

/// Refuses a table that is all one line or is cut off, or that has many kinds of symbol and no clear walls.
pub fn check_shape(leftovers: &Leftovers, walls: &[u8], has_clear_walls: bool) -> Result<(), Error> {
    let (Leftovers { census, doubtful, .. }, table, cols) =
        (leftovers, leftovers.census.table, leftovers.census.table.cols);
    let is_wall = |row: &Row, col| walls.contains(&row.get(col));
    let breaks_off = |row: &Row| is_wall(row, 0) && ratio(row.width(), cols) < HALF;
    let is_flanked = |row: &Row| is_wall(row, 0) && is_wall(row, cols - 1);
    let is_closed = |top: &Row, inner: &[Row]| (0..cols).all(|col| is_wall(top, col)) && inner.iter().all(is_flanked);
    match &table.rows[..] {
        [_] if cols > LONGEST_CORRIDOR && !walls.is_empty() => {
            let error = Error::ambiguous(format!("the maze is a single line of {cols} cells"));
            let sides = (SHORTEST_SIDE..=cols.isqrt()).rev().filter(|&side| cols.is_multiple_of(side));
            let offer = |width| Offer::new(format!("it has {} rows of {width}", cols / width)).with("width", width);
            let offers: Vec<_> = sides.flat_map(|side| [cols / side, side]).map(offer).collect();
            Err(if offers.is_empty() { error.fix("width", "N") } else { error.offering(offers) })
        }
        [top, inner @ .., last] if inner.len() > 1 && breaks_off(last) && is_closed(top, inner) => {
            let offer = Offer { assumes: "the rest of that line is floor".into(), ..leftovers.as_floor(&[BLANK]) };
            Err(Error::damaged(format!("the maze is cut short on line {}", table.line_number(last))).offering([offer]))
        }
        _ if !has_clear_walls && doubtful.len() > FEW_KINDS && census.share_of(doubtful) > FEW_CELLS => {
            Err(table.no_maze("too many different symbols"))
        }
        _ => Ok(()),
    }
}
