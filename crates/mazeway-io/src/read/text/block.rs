//! Block mazes and matrices: a character or an entry for each cell.

use mazeway::Cell;

use super::census::Census;
use super::ends::Clues;
use super::frame::Frame;
use super::marks::Marks;
use super::notes::{self, Notes};
use super::symbols::{BLANK, FLOORS, SOLID, TRAILS, WALLS};
use super::table::{Row, Table};
use super::walls::{self, SMILEYS, Walls};
use super::{costs, is_undeclared};
use crate::maze::{Placement, Source, Split};
use crate::{Dialect, Error, Maze, ReadOptions, Unit};

/// A single line longer than this is more likely a maze that lost its line ends than a corridor.
const LONGEST_CORRIDOR: usize = 8;

pub(super) fn read(mut table: Table, notes: Notes, options: &ReadOptions) -> Result<Maze, Error> {
    if table.split == Split::Characters && options.dialect != Some(Dialect::Block) {
        table.drop_spacing()?;
    }
    let priced = costs::of_symbols(&mut table, options)?;
    let given = given_walls(&mut table, options);
    let legend = notes.wall().map(|symbol| table.symbols.code(symbol));
    let (census, symbols) = (Census::take(&table)?, &table.symbols);
    let mut free = census.present.clone();
    free.retain(|&code| {
        priced.iter().all(|&(other, _)| other != code) && !(options.costs.values && symbols.value(code).is_some())
    });
    let walls = match given {
        Some(walls) => walls,
        None if options.costs.values => walls::among_costs(&table, &census, &free)?,
        None => walls::choose(&table, &census, &free, legend)?,
    };
    let undeclared = is_undeclared(options);
    if table.rows.len() == 1 && table.cols > LONGEST_CORRIDOR && !walls.codes.is_empty() && undeclared {
        return Err(Error::ambiguous(format!("the maze is a single line of {} cells", table.cols)).fix("width", "N"));
    }
    let mut floor = walls.floor(&table)?;

    // Where no usual symbol is the floor, the commonest is, and so marks nothing.
    free.retain(|code| !walls.codes.contains(code));
    if !table.airy && !free.iter().any(|&code| symbols.is(code, FLOORS) && census.count(code) > 1) {
        let commonest = free.iter().copied().max_by_key(|&code| census.count(code));
        free.retain(|&code| Some(code) != commonest || census.count(code) <= 2);
    }
    let marks = Marks::find(&census, symbols, &free, walls.codes == *b"%", |cell| cell)?;
    if undeclared {
        refuse_jumble(&table, &census, &walls, &free, &marks, notes)?;
    }
    let frame = Frame::within_margin(&table, &floor);
    let openings = frame.unwrap_or(Frame::whole(&floor)).openings(&floor);
    if let Some(frame) = frame {
        frame.seal(&table, &mut floor, marks.cells())?;
    } else if !table.airy
        && let Some(indent @ 1..) = table.rows.iter().map(Row::indent).min()
        && table.get(Cell::default()) == BLANK
    {
        (0..floor.rows()).for_each(|row| floor.fill(row, 0..indent, false));
    }
    let stated = notes.stated(Cell::new(floor.rows(), floor.cols()));
    let labels = if marks.starts.is_empty() || marks.goals.is_empty() { notes::labels(&table) } else { Vec::new() };
    let ends = Clues { marks, stated, labels, openings }.settle(|cell| floor.get(cell));

    let numeric = census
        .present
        .iter()
        .any(|&code| symbols.value(code).is_some() && (walls.codes.contains(&code) || options.costs.values));
    let kind = if table.split.is_packed() && !numeric { "block maze" } else { "matrix" };
    let grid = costs::grid(&table, floor, &priced, options)?;
    let source = Source::Text(table.drawing(Placement::Cells { pitch: table.pitch })?);
    Ok(Maze::new(grid, Unit::Cell, ends, describe(kind, &walls, &table), source))
}

/// Any text has a few lines without words, and some letter pair among them. `free` is the symbols that are no wall.
fn refuse_jumble(
    table: &Table,
    census: &Census,
    walls: &Walls,
    free: &[u8],
    marks: &Marks,
    notes: Notes,
) -> Result<(), Error> {
    let is = |code: u8, list: &str| table.symbols.is(code, list);
    let (cells, ends) = (table.rows.len() * table.cols, marks.cells().map(|cell| table.get(cell)));
    let mut strays: Vec<_> = free.iter().copied().filter(|&code| !is(code, FLOORS) && !is(code, TRAILS)).collect();
    ends.for_each(|end| strays.retain(|&code| code != end));
    let stray_cells: usize = strays.iter().map(|&code| census.count(code)).sum();
    let is_usual = |&code: &u8| is(code, WALLS) || table.symbols.value(code).is_some();
    let allowed = if walls.codes.iter().any(is_usual) { 2 } else { 0 };
    let wall_cells: usize = walls.codes.iter().map(|&code| census.count(code)).sum();
    // Solid walls vouch for the items among them, unless they are the `#` of some lines of code.
    let is_solid =
        walls.codes.iter().any(|&code| is(code, SOLID)) && !(notes.is_long() && wall_cells < stray_cells * 2);
    if !is_solid && stray_cells * 25 > cells && (strays.len() > allowed || stray_cells >= wall_cells) {
        return Err(table.no_maze("too many different symbols"));
    }
    Ok(())
}

/// The walls that the options name: characters, or where entries are separated, entries between commas.
pub(super) fn given_walls(table: &mut Table, options: &ReadOptions) -> Option<Walls> {
    let walls = options.walls.as_deref()?;
    let is_list = walls.len() > 1 && walls.split(',').all(|entry| !entry.is_empty());
    let mut codes = Vec::new();
    for entry in if is_list { walls.split(',').collect() } else { vec![walls] } {
        let code = table.symbols.code(entry);
        let is_whole = !table.split.is_packed()
            && (table.symbols.value(code).is_some() || table.rows.iter().any(|row| row.cells.contains(&code)));
        match is_whole {
            true => codes.push(code),
            false => codes.extend(Split::Characters.entries(entry).map(|symbol| table.symbols.code(symbol))),
        }
    }
    if codes.iter().any(|&code| table.symbols.is(code, SMILEYS)) {
        codes.extend(Split::Characters.entries(SMILEYS).map(|smiley| table.symbols.code(smiley)));
    }
    codes.sort_unstable();
    codes.dedup();
    Some(Walls::given(codes))
}

/// The dialect and its walls, for the summary.
pub(super) fn describe(kind: &str, walls: &Walls, table: &Table) -> String {
    let names: Vec<_> = walls.codes.iter().take(6).map(|&code| table.symbols.quoted(code)).collect();
    match names.len() {
        0 => format!("{kind} with no wall symbol"),
        _ => format!("{kind} with {} as wall{}", names.join(" and "), walls.reason),
    }
}
