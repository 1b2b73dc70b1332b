//! Wall tables with a number from 0 to 15 for each room, a bit for each side.

use mazeway::Cell;
use mazeway::internal::{collected, with_capacity};

use super::ends::MOUSE_SIDES;
use super::literal::Sides;
use super::rooms::{Rooms, disagreement};
use super::score::Evidence;
use super::{Clues, Notes, Stated, Table, sample};
use crate::maze::Drawing;
use crate::{Dialect, Error, Maze, ReadOptions};

/// The usual bits of the walls up, right, down and left.
const CLOCKWISE: [u8; 4] = [0, 1, 2, 3];
/// The same bits where each line is a column of the maze from the bottom up, as in a micromouse's memory.
const BY_COLUMNS: [u8; 4] = [3, 0, 1, 2];
/// A micromouse starts in a room that is open only to the north.
const MOUSE_START: u8 = 0b1110;

/// The maze, if the table is one of walls: some order of the bits makes all neighbours agree.
pub(super) fn read(table: &Table, notes: Notes, options: &ReadOptions) -> Result<Option<Maze>, Error> {
    let declared = options.dialect == Some(Dialect::Hex);
    let value = |code: u8| match char::from(code).to_digit(16) {
        Some(digit) => Some(digit as u8),
        None => table
            .symbols
            .value(code)
            .filter(|value| (0.0..16.0).contains(value) && value.fract() == 0.0)
            .map(|value| value as u8),
    };
    let mut some = sample(&table.rows).flat_map(|row| row.cells.trim_ascii().iter().take(64));
    let used = some.try_fold(0, |used, &code| Some(used | value(code)?));
    if !declared && (used != Some(15) || table.rows.len() * table.cols < 2) {
        return Ok(None);
    }
    let values: [u8; 256] = std::array::from_fn(|code| value(code as u8).unwrap_or(u8::MAX));
    let size = Cell::new(table.rows.len(), table.rows[0].cells.trim_ascii().len());
    let mut rooms = with_capacity(table.rows.len() * table.cols)?;
    for row in &table.rows {
        let from = rooms.len();
        rooms.extend(row.cells.trim_ascii().iter().map(|&code| values[usize::from(code)]));
        if size.col == 0 || rooms.len() - from != size.col || rooms[from..].contains(&u8::MAX) {
            let cause = || format!("line {} is not a row of {} hex digits", table.line_number(row), size.col);
            return if declared { Err(Error::damaged(cause())) } else { Ok(None) };
        }
    }
    let orders = (0..=255u8).map(|order| [6, 4, 2, 0].map(|shift| order >> shift & 3));
    let orders = orders.filter(|bits| bits.iter().fold(0, |used, bit| used | 1 << bit) == 15);
    let fitting = orders.filter(|&bits| disagreement(size, &rooms, bits).is_none());
    let Some((bits, flip)) = fitting
        .filter_map(|bits| Some((bits, polarity(size, &rooms, bits)?)))
        .next()
        .or(declared.then_some((CLOCKWISE, 0)))
    else {
        let lettered = table.split.is_packed() && (10..16).filter(|digit| rooms.contains(digit)).count() > 2;
        return if lettered { Rooms::from_walls(size, &rooms).map(|_| None) } else { Ok(None) };
    };
    let is_micromouse = (bits, flip, rooms[0]) == (BY_COLUMNS, 0, MOUSE_START) && size.row == size.col;
    let (rooms, reading) = if is_micromouse {
        let side = size.row;
        let upright = (0..rooms.len()).map(|at| rooms[at % side * side + side - 1 - at / side]);
        (collected(upright)?, "micromouse wall table, in columns from the bottom left")
    } else {
        let clockwise: [u8; 16] =
            std::array::from_fn(|room| (0..4).map(|way| ((room as u8 ^ flip) >> bits[way] & 1) << way).sum());
        rooms.iter_mut().for_each(|room| *room = clockwise[usize::from(*room & 15)]);
        (rooms, "wall table of one number a room")
    };
    let mut clues = Clues::default();
    clues.add_stated(&Stated::in_notes(notes, size, table.split.is_packed().then_some(Evidence::XAndY)), |_| true);
    let mut rooms = Rooms::from_walls(size, &rooms)?;
    rooms.is_micromouse = is_micromouse;
    rooms.into_maze(&mut clues, reading, Drawing::table(), options).map(Some)
}

/// The side of the micromouse maze that a single row of numbers holds, if it holds one.
pub(super) fn micromouse_side(table: &Table) -> Option<usize> {
    let is_dump = table.rows.len() == 1 && table.symbols.value(table.rows[0].get(0)) == Some(MOUSE_START.into());
    MOUSE_SIDES.into_iter().find(|side| is_dump && side * side == table.cols)
}

/// The maze of a literal with an object for each room.
pub(super) fn read_sides(
    Sides { mut rooms, rows, .. }: Sides,
    notes: Notes,
    options: &ReadOptions,
) -> Result<Maze, Error> {
    let cols = if let [all] = rows[..] { options.width.or(notes.width()).unwrap_or(all) } else { rows[0] };
    rooms.truncate(rows.iter().sum());
    if cols == 0 || !rooms.len().is_multiple_of(cols) || rows.len() > 1 && rows.iter().any(|&row| row != cols) {
        return Err(Error::damaged(format!("the {} rooms don't make whole rows of {cols}", rooms.len())));
    }
    let size = Cell::new(rooms.len() / cols, cols);
    let cause = "the rooms, taken row after row, have no outer wall to show what their sides' flags mean";
    let flip = polarity(size, &rooms, CLOCKWISE).ok_or_else(|| Error::ambiguous(cause))?;
    rooms.iter_mut().for_each(|room| *room ^= flip);
    let mut clues = Clues::default();
    clues.add_stated(&Stated::in_notes(notes, size, None), |_| true);
    Rooms::from_walls(size, &rooms)?.into_maze(&mut clues, "wall table of one object a room", Drawing::table(), options)
}

/// The bits to flip so that a set bit is a wall, as the outer wall shows; `None` if there is no outer wall.
fn polarity(size: Cell, rooms: &[u8], [up, right, down, left]: [u8; 4]) -> Option<u8> {
    let set =
        |rooms: &[u8], step: usize, bit: u8| rooms.iter().step_by(step).filter(|&&room| room >> bit & 1 == 1).count();
    let last_row = &rooms[rooms.len() - size.col..];
    let set = set(&rooms[..size.col], 1, up)
        + set(last_row, 1, down)
        + set(rooms, size.col, left)
        + set(&rooms[size.col - 1..], size.col, right);
    let around = 2 * (size.row + size.col);
    let few = (around / 16).max(2);
    // As doors, the bits of a mostly empty matrix would agree too.
    let doors = set <= few && rooms.iter().filter(|&&room| room == 0).count() * 4 < rooms.len();
    if around - set <= few { Some(0) } else { doors.then_some(15) }
}
