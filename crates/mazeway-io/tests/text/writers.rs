//! Plain writers of each dialect, for a maze of (2r+1)×(2c+1) cells.

use mazeway::{Bitmap, Cell};
use mazeway_io::Unit;
use mazeway_io::draw::text::Style;
use mazeway_io::internal::RowWriter;

pub struct Writer {
    pub name: &'static str,
    pub unit: Unit,
    /// The fewest rooms a side at which the dialect is told from the others.
    pub least: usize,
    pub write: fn(&Bitmap) -> String,
}

const fn cells(name: &'static str, least: usize, write: fn(&Bitmap) -> String) -> Writer {
    Writer { name, unit: Unit::Cell, least, write }
}

const fn rooms(name: &'static str, least: usize, write: fn(&Bitmap) -> String) -> Writer {
    Writer { name, unit: Unit::Room, least, write }
}

pub const WRITERS: &[Writer] = &[
    cells("block", 1, |floor| styled(floor, Style::Block)),
    cells("hash and dot", 1, |floor| table(floor, "#", ".", "")),
    cells("stars", 1, |floor| table(floor, "*", " ", "")),
    cells("x and o", 1, |floor| table(floor, "x", "o", "")),
    cells("plus", 2, |floor| table(floor, "+", "-", "")),
    cells("unusual", 2, |floor| table(floor, "&", " ", "")),
    cells("two unusual", 3, |floor| table(floor, "🌲", "🟫", "")),
    cells("full block", 1, |floor| table(floor, "█", " ", "")),
    cells("emoji", 1, |floor| table(floor, "⬛\u{fe0f}", "⬜\u{fe0f}", "")),
    cells("emoji on spaces", 2, |floor| table(floor, "🧱", "  ", "")),
    cells("spaced", 1, |floor| table(floor, "W", "·", "  ")),
    cells("spaced on spaces", 2, |floor| table(floor, "#", " ", " ")),
    cells("packed bits", 1, |floor| table(floor, "1", "0", "")),
    cells("packed bits reversed", 2, |floor| table(floor, "0", "1", "")),
    cells("spaced bits", 1, |floor| table(floor, "1", "0", " ")),
    cells("aligned", 1, |floor| table(floor, "-1", " 0", " ")),
    cells("floats", 1, |floor| table(floor, "1.000000e+00", "0.000000e+00", " ")),
    cells("commas", 1, |floor| table(floor, "1", "0", ", ")),
    cells("quoted", 1, |floor| table(floor, "\"1\"", "\"0\"", ",")),
    cells("semicolons reversed", 2, |floor| table(floor, "0", "1", ";")),
    cells("tabs", 1, |floor| table(floor, "TRUE", "FALSE", "\t")),
    cells("empty entries", 2, |floor| table(floor, "X", "", ",")),
    cells("JSON", 1, |floor| format!("[{}]", wrapped(&table(floor, "1", "0", ","), "[", "]", ","))),
    cells("JSON strings", 1, |floor| {
        format!("{{\"name\": \"a b\", \"rows\": [{}]}}", wrapped(&table(floor, "\\u2588", " ", ""), "\"", "\"", ", "))
    }),
    cells("C", 1, |floor| {
        let rows = wrapped(&table(floor, "'#'", "' '", ", "), "  {", "}, // a row", "\n");
        format!("#define N 9\nchar maze[N][N] = {{\n{rows}\n}};")
    }),
    cells("NumPy", 1, |floor| format!("[{}]", wrapped(&table(floor, "1.", "0.", " "), "[", "]", "\n "))),
    cells("Python", 1, |floor| format!("maze = \"\"\"{}\"\"\"", table(floor, "#", " ", "").trim_end())),
    rooms("lines", 1, |floor| styled(floor, Style::Lines)),
    rooms("box", 1, |floor| styled(floor, Style::Box)),
    rooms("heavy box", 2, |floor| translate(&styled(floor, Style::Box), "─│┌┐└┘├┤┬┴┼╴╵╶╷·", "━┃┏┓┗┛┣┫┳┻╋╸╹╺╻ ")),
    rooms("double box", 3, |floor| translate(&styled(floor, Style::Box), "─│┌┐└┘├┤┬┴┼╴╵╶╷·", "═║╔╗╚╝╠╣╦╩╬═║═║ ")),
    rooms("narrow lines", 1, |floor| thin(floor, '+', 1, 1)),
    rooms("round posts", 2, |floor| thin(floor, 'o', 3, 1)),
    rooms("tall rooms", 1, |floor| thin(floor, '+', 6, 2)),
    rooms("no posts", 2, |floor| thin(floor, ' ', 3, 1)),
    rooms("underscores", 2, underscores),
    rooms("hex", 2, |floor| by_room(floor, "", |_, walls| format!("{:X}", bits(walls, [1, 2, 4, 8])))),
    rooms("decimal doors", 3, |floor| by_room(floor, " ", |_, walls| (15 - bits(walls, [1, 4, 2, 8])).to_string())),
    rooms("JSON rooms", 2, |floor| {
        let object = |_, walls: [u8; 4]| {
            let [n, e, s, w] = walls.map(|wall| wall == 1);
            format!(r#"{{"north": {n}, "east": {e}, "south": {s}, "west": {w}}}"#)
        };
        format!("[{}]", wrapped(&by_room(floor, ", ", object), "[", "]", ",\n"))
    }),
    rooms("num", 2, |floor| {
        let top = floor.rows() / 2 - 1;
        by_room(floor, "\n", |room, [n, e, s, w]| format!("{} {} {n} {e} {s} {w}", room.col, top - room.row))
    }),
    rooms("pyamaze", 1, |floor| {
        let line = |room: Cell, walls: [u8; 4]| {
            let [n, e, s, w] = walls.map(|wall| 1 - wall);
            format!("\"({}, {})\",{e},{w},{n},{s}", room.row + 1, room.col + 1)
        };
        format!("  cell  ,E,W,N,S\n{}", by_room(floor, "\n", line))
    }),
];

pub fn styled(floor: &Bitmap, style: Style) -> String {
    let mut writer = RowWriter::new(style, floor.cols(), Vec::new());
    (0..floor.rows()).for_each(|row| writer.row(floor.row(row)).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

fn lines(rows: usize, cols: usize, separator: &str, entry: impl Fn(Cell) -> String) -> String {
    let line = |row| (0..cols).map(|col| entry(Cell::new(row, col))).collect::<Vec<_>>().join(separator) + "\n";
    (0..rows).map(line).collect()
}

pub fn table(floor: &Bitmap, wall: &str, open: &str, separator: &str) -> String {
    lines(floor.rows(), floor.cols(), separator, |cell| if floor.get(cell) { open } else { wall }.into())
}

fn wrapped(text: &str, open: &str, close: &str, separator: &str) -> String {
    text.lines().map(|line| format!("{open}{line}{close}")).collect::<Vec<_>>().join(separator)
}

fn translate(text: &str, from: &str, to: &str) -> String {
    text.chars()
        .map(|symbol| from.chars().zip(to.chars()).find(|pair| pair.0 == symbol).map_or(symbol, |pair| pair.1))
        .collect()
}

pub fn thin(floor: &Bitmap, post: char, width: usize, height: usize) -> String {
    let text = lines(floor.rows(), floor.cols(), "", |cell| match (cell.row % 2, cell.col % 2, floor.get(cell)) {
        (0, 0, _) => post.into(),
        (0, _, false) => "-".repeat(width),
        (_, 0, false) => "|".into(),
        (_, odd, _) => " ".repeat(if odd == 1 { width } else { 1 }),
    });
    text.split_inclusive('\n')
        .enumerate()
        .map(|(row, line)| line.repeat(if row % 2 == 1 { height } else { 1 }))
        .collect()
}

fn underscores(floor: &Bitmap) -> String {
    lines(floor.rows() / 2 + 1, floor.cols(), "", |Cell { row, col }| match col % 2 {
        0 if row > 0 && !floor.get(Cell::new(2 * row - 1, col)) => "|".into(),
        1 if !floor.get(Cell::new(2 * row, col)) => "_".into(),
        _ => " ".into(),
    })
}

/// `entry` is given each room and its walls to the north, east, south and west.
fn by_room(floor: &Bitmap, separator: &str, entry: impl Fn(Cell, [u8; 4]) -> String) -> String {
    lines(floor.rows() / 2, floor.cols() / 2, separator, |room| {
        entry(room, mazeway::Direction::STRAIGHT.map(|way| u8::from(!floor.get(Unit::Room.to_grid(room).step(way)))))
    })
}

fn bits(walls: [u8; 4], values: [u8; 4]) -> u8 {
    walls.iter().zip(values).map(|(wall, value)| wall * value).sum()
}
