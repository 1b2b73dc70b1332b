//! Thin walls between rooms: `+--+` and `o---o`, the underscore style, and box drawing.

mod lattice;
mod strokes;

use mazeway::Cell;

use super::game::Game;
use super::leftovers::Leftovers;
use super::rooms::Rooms;
use super::usual::SOLID;
use super::{Census, Clues, Notes, Reading, Row, Stated, Table};
use crate::maze::{Drawing, Lattice, Placement, Standing};
use crate::{Dialect, Error, Offer, ReadOptions};
use lattice::Sheet;
use strokes::{LEVEL, UP};

/// Symbols that are drawn in place of a line.
const STAND_INS: &str = "#█▓▒■!:I";

/// The maze, if the table is a drawing of thin walls.
pub(super) fn read(table: &mut Table, notes: Notes, options: &ReadOptions) -> Result<Option<Reading>, Error> {
    let is_declared = options.dialect == Some(Dialect::Lines);
    if !table.split.is_packed() || !is_declared && !lattice::looks_thin(table) {
        return Ok(None);
    }
    let (given, declared) = (table.codes_of(options.walls.as_deref()), table.codes_of(options.floor.as_deref()));
    let (table, census) = (&*table, &Census::take(table)?);
    let sheet = Sheet::new(census);
    let Some(lattice) = lattice_of(&sheet, census, is_declared)? else { return Ok(None) };

    // What passes through the middle of a room is a route, and no wall.
    let keeps_to_walls = |code| census.cells(code).all(|cell| cell != lattice.middle(lattice.room(cell)));
    let mut strokes = sheet.strokes;
    for code in census.those(|code| {
        given.contains(&code) || table.symbols.is(code, STAND_INS) && !declared.contains(&code) && keeps_to_walls(code)
    }) {
        strokes[usize::from(code)] = LEVEL | UP;
    }
    let rooms = rooms(table, lattice, &strokes)?;
    let mut others =
        census.those(|code| Some(code) != sheet.post && strokes[usize::from(code)] == 0 && !declared.contains(&code));
    if !is_declared {
        check_for_diagram(census, &rooms, lattice, &others)?;
    }

    let mut clues = Clues::default();
    clues.add_marks(census, &others, false, |cell| lattice.room(cell))?;
    clues.add_stated(&Stated::in_notes(notes, lattice.size, None), |_| true);
    clues.add_labels(table, notes, |cell| lattice.room(cell));
    // Box drawing may leave no character for a room to draw the route on.
    let has_room = lattice.pitch.col > 1 && (lattice.pitch.row > 1 || lattice.underscored);
    let drawing = if has_room { table.drawing(Placement::Rooms(lattice))? } else { Drawing::table() };
    let mut maze = rooms.into_maze(&mut clues, "thin-wall maze", drawing, options)?;

    others.retain(|&code| !clues.marks.contains(&code));
    let leftovers = Leftovers::new(census, &others, None, &declared);
    maze.remarks.extend(leftovers.remark());
    if options.walls.is_some() {
        return Ok(Some((maze, Vec::new())));
    }
    leftovers.check_for_rules(&maze.ends, &Game::default())?;
    let is_in_doorways =
        |&code: &u8| census.cells(code).all(|at| lattice.is_on_row_of_posts(at) || lattice.is_on_column_of_posts(at));
    let doors: Vec<_> = leftovers.doubtful.iter().copied().filter(is_in_doorways).collect();
    let shut = Offer::new(format!("{} bars the way", table.symbols.listed(&doors)))
        .with("dialect", "lines")
        .with("walls", table.list_of(&doors));
    maze.rivals.own = leftovers.as_floor(&doors);
    Ok(Some((maze, Vec::from_iter((!doors.is_empty()).then_some((shut, Standing::Close))))))
}

/// `None` if the lines are the cells of a block maze.
fn lattice_of(sheet: &Sheet, census: &Census, is_declared: bool) -> Result<Option<Lattice>, Error> {
    let is_block = |&code: &u8| Some(code) != sheet.post && census.table.symbols.is(code, SOLID);
    let has_rooms = |Lattice { size, .. }: &Lattice| size.col > 1 && (size.row > 1 || sheet.post.is_some());
    let as_block = Offer::new("each character is a cell").with("dialect", "block");
    match sheet.lattice() {
        _ if !is_declared && sheet.are_cells() => Ok(None),
        lattice if !is_declared && census.present.iter().any(is_block) => Ok(lattice.filter(has_rooms)),
        None => Err(Error::ambiguous("the thin walls don't line up into rooms of one size").offering([as_block])),
        lattice => Ok(lattice),
    }
}

/// Refuses boxes that no wall goes round, and posts with letters, which may be places with the lines as their ways.
fn check_for_diagram(census: &Census, rooms: &Rooms, lattice: Lattice, symbols: &[u8]) -> Result<(), Error> {
    let letters = symbols.iter().filter(|&&code| code.is_ascii_alphabetic() && census.count(code) == 1);
    let is_on_post = |&at: &Cell| lattice.is_on_row_of_posts(at) && lattice.is_on_column_of_posts(at);
    let is_alone = |&at: &Cell| !census.table.beside(at).any(|code| code.is_ascii_alphabetic());
    let cause = match letters.map(|&code| census.first(code)).filter(is_on_post).find(is_alone) {
        _ if !rooms.is_enclosed() => "no maze was found: the lines have no outer wall".into(),
        Some(at) => format!("{} holds a letter where walls meet, not in a room", census.table.place(at)),
        None => return Ok(()),
    };
    Err(Error::ambiguous(cause).offering([Offer::new("it is a maze of rooms all the same").with("dialect", "lines")]))
}

fn rooms(table: &Table, Lattice { left, pitch, size, .. }: Lattice, strokes: &[u8; 256]) -> Result<Rooms, Error> {
    let is = |row: &Row, col: usize, stroke: u8| strokes[usize::from(row.get(col))] & stroke != 0;
    let is_open_above = |row, col| {
        let (line, post) = (&table.rows[row * pitch.row], left + col * pitch.col);
        !(is(line, post + 1, LEVEL) | is(line, post + pitch.col / 2, LEVEL) | is(line, post + pitch.col - 1, LEVEL))
    };
    Rooms::new(size, is_open_above, |row, col| {
        !is(&table.rows[row * pitch.row + pitch.row.div_ceil(2)], left + col * pitch.col, UP)
    })
}
