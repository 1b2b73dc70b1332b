//! Wall tables with a line for each room: micromouse `.num` files and pyamaze's CSV.

use mazeway::internal::{Grow, filled};
use mazeway::{Bitmap, Cell, Direction};

use super::ends::Clues;
use super::rooms::Rooms;
use super::symbols::number;
use super::{Text, lines};
use crate::maze::Drawing;
use crate::{Dialect, Error, ErrorKind, Maze, ReadOptions};

/// A room's two coordinates, and its sides to the north, east, south and west.
type Record = [u32; 6];

/// The most fields that a line may have.
const FIELDS: usize = 32;

/// Which of a line's `count` fields make up its [`Record`].
#[derive(Clone, Copy)]
struct Columns {
    places: [usize; 6],
    count: usize,
}

/// How a kind of list is written.
struct Form {
    name: &'static str,
    /// The columns where no header names them.
    columns: Columns,
    /// What a side says of a wall.
    wall: u32,
    /// The ways to lay the rooms out, the usual first. Neighbours agree in only one.
    axes: &'static [Axes],
}

/// The room for two coordinates, given the greatest of each.
type Axes = fn([u32; 2], [u32; 2]) -> Option<Cell>;

/// `x y N E S W`, with 1 for a wall; y counts upward or downward, or the two are a row and a column.
const NUM: Form = Form {
    name: "micromouse wall table",
    columns: Columns { places: [0, 1, 2, 3, 4, 5], count: 6 },
    wall: 1,
    axes: &[
        |[x, y], [_, top]| Some(Cell::new((top - y) as usize, x as usize)),
        |[x, y], _| Some(Cell::new(y as usize, x as usize)),
        |[row, col], _| Some(Cell::new(row as usize, col as usize)),
    ],
};

/// `"(row, col)",E,W,N,S`, counted from 1 and with 0 for a wall.
const PYAMAZE: Form = Form {
    name: "pyamaze wall table",
    columns: Columns { places: [0, 1, 4, 2, 5, 3], count: 6 },
    wall: 0,
    axes: &[|[row, col], _| Some(Cell::new(row.checked_sub(1)? as usize, col.checked_sub(1)? as usize))],
};

/// The maze, if the text is a list of rooms.
pub(super) fn read(text: &Text, options: &ReadOptions) -> Result<Option<Maze>, Error> {
    let head = || text.lines.iter().take(20);
    let named = head().enumerate().find_map(|(at, line)| Some(Columns::named_by(line)?.map(|columns| (at, columns))));
    let (header_at, header) = named.transpose()?.unzip();
    let declared = header.is_some() || matches!(options.dialect, Some(Dialect::Num | Dialect::Pyamaze));
    let is_record = |line: &&str| header.unwrap_or(NUM.columns).record(line).is_some();
    let Some(first) = head().position(is_record) else {
        let cause = "no line gives a room's two coordinates and its four sides";
        return if declared { Err(Error::damaged(cause)) } else { Ok(None) };
    };
    let last = text.lines.iter().rposition(is_record).unwrap_or(first);
    let is_pyamaze = options.dialect.map_or(text.lines[first].contains('('), |dialect| dialect == Dialect::Pyamaze);
    let form = if is_pyamaze { PYAMAZE } else { NUM };
    let columns = header.unwrap_or(form.columns);
    let lines = text.lines[header_at.map_or(first, |at| first.min(at + 1))..=last]
        .iter()
        .filter(|line| !line.bytes().all(is_separator));
    let mut records = Ok(Vec::new());
    for line in lines {
        let (Ok(list), Some(record)) = (&mut records, columns.record(line)) else {
            records = Err(line);
            break;
        };
        list.try_push(record)?;
    }
    // A 0/1 matrix that is six wide has the same look, but no coordinates to speak of.
    let numbered = |records: &Vec<Record>| {
        records.iter().filter(|record| record[0] > 1 || record[1] > 1).count() * 3 >= records.len().max(7)
    };
    let certain = declared || records.as_ref().is_ok_and(numbered);
    let rooms = records.map_err(|line| {
        let line = if certain { lines::number(text.whole, line) } else { 0 };
        Error::damaged(format!("line {line} doesn't give a room's two coordinates and its four sides"))
    });
    let rooms = rooms.and_then(|records| {
        let arranged = |&axes| arrange(&records, &form, axes, certain);
        let others = || form.axes[1..].iter().filter(|_| certain).find_map(|axes| arranged(axes).ok());
        arranged(&form.axes[0]).or_else(|error| others().ok_or(error))
    });
    match rooms {
        Ok(mut rooms) => {
            rooms.is_micromouse = !is_pyamaze;
            rooms.into_maze(&mut Clues::default(), form.name, Drawing::table(), options).map(Some)
        }
        Err(error) if error.kind() == ErrorKind::OutOfMemory => Err(error),
        Err(error) if certain => Err(if declared { error } else { error.fix("dialect", "matrix") }),
        Err(_) => Ok(None),
    }
}

fn arrange(records: &[Record], form: &Form, axes: Axes, certain: bool) -> Result<Rooms, Error> {
    let most = [0, 1].map(|at| records.iter().map(|record| record[at]).max().unwrap_or(0));
    let room = |record: &Record| {
        axes([record[0], record[1]], most).ok_or_else(|| Error::damaged("pyamaze counts rooms from 1"))
    };
    let mut size = Cell::default();
    for record in records {
        let room = room(record)?;
        size = Cell::new(size.row.max(room.row + 1), size.col.max(room.col + 1));
    }
    Bitmap::check_size(size.row, size.col)?;
    if size.row * size.col != records.len() || !certain && records.len() < 4 {
        let (rows, cols, count) = (size.row, size.col, records.len());
        return Err(Error::damaged(format!("the {} spans {rows}x{cols} rooms, but lists {count}", form.name)));
    }
    let mut walls = filled(u8::MAX, records.len())?;
    for record in records {
        let room = room(record)?;
        let sides =
            Direction::STRAIGHT.iter().zip(&record[2..]).map(|(&way, &side)| u8::from(side == form.wall) << way as u8);
        if std::mem::replace(&mut walls[room.row * size.col + room.col], sides.sum()) != u8::MAX {
            return Err(Error::damaged(format!("the {} lists the room {},{} twice", form.name, record[0], record[1])));
        }
    }
    Rooms::from_walls(size, &walls)
}

impl Columns {
    /// The columns of a header that has `cell`, or `x` and `y`, and the sides, in any order and among any others.
    fn named_by(line: &str) -> Option<Result<Self, Error>> {
        let line = Some(line).filter(|line| line.len() < 300)?;
        // An index column, as pandas writes it, has no name.
        let mut names = vec![""; usize::from(line.starts_with([',', ';']))];
        for name in fields(line) {
            names.extend(if name.eq_ignore_ascii_case("cell") { vec!["x", "y"] } else { vec![name] });
        }
        let wanted = ["x", "y", "north", "east", "south", "west"];
        let is =
            |name: &str, wanted: &str| name.eq_ignore_ascii_case(wanted) || name.eq_ignore_ascii_case(&wanted[..1]);
        let places = wanted.map(|wanted| names.iter().position(|name| is(name, wanted)));
        let missing: Vec<_> = (0..6).filter(|&at| places[at].is_none()).collect();
        // A row of a maze in letters repeats them.
        let repeats =
            names.iter().filter(|name| wanted.iter().any(|wanted| is(name, wanted))).count() + missing.len() > 6;
        match missing[..] {
            _ if repeats || names.len() > FIELDS => None,
            [] => Some(Ok(Self { places: places.map(Option::unwrap_or_default), count: names.len() })),
            [side @ 2..=5] => {
                Some(Err(Error::damaged(format!("the list of rooms has no column for the {}", wanted[side]))))
            }
            _ => None,
        }
    }

    /// The record of a line, if its fields are whole numbers and the sides 0 or 1.
    #[inline]
    fn record(self, line: &str) -> Option<Record> {
        let (mut found, mut count) = ([u32::MAX; FIELDS], 0);
        for field in fields(line) {
            *found[..self.count].get_mut(count)? = whole(field).unwrap_or(u32::MAX);
            count += 1;
        }
        let record = self.places.map(|place| found[place]);
        (count == self.count && record[0].max(record[1]) < u32::MAX && record[2..].iter().all(|&side| side < 2))
            .then_some(record)
    }
}

#[inline]
fn is_separator(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b',' | b';' | b'"' | b'(' | b')')
}

#[inline]
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let (bytes, mut at) = (line.as_bytes(), 0);
    std::iter::from_fn(move || {
        let from = at + bytes[at..].iter().position(|&byte| !is_separator(byte))?;
        at = from + bytes[from..].iter().take_while(|&&byte| !is_separator(byte)).count();
        line.get(from..at)
    })
}

#[inline]
fn whole(field: &str) -> Option<u32> {
    let spelled = || number(field).filter(|&value| value == f64::from(value as u32)).map(|value| value as u32);
    field.parse().ok().or_else(spelled)
}
