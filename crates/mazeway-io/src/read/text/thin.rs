//! Thin walls between rooms: `+--+` and `o---o`, the underscore style, and box drawing.

use mazeway::Cell;

use super::census::Census;
use super::ends::Clues;
use super::gcd;
use super::lines::sample;
use super::marks::Marks;
use super::notes::{self, Notes};
use super::rooms::Rooms;
use super::symbols::{BLANK, FLOORS, SOLID, WALLS};
use super::table::{Row, Table};
use crate::maze::{Drawing, Lattice, Placement};
use crate::{Dialect, Error, Maze, ReadOptions};

/// A symbol is a piece of a level wall.
const LEVEL: u8 = 1;
/// It reaches up, to the line above.
const UP: u8 = 2;
/// It stands in a column of posts.
const COLUMN: u8 = 4;
/// It stands in a row of posts.
const ROW: u8 = 8;

const STAND_INS: &str = "#█!:I";

impl Lattice {
    fn is_post(&self, at: Cell) -> bool {
        let mut columns = (0..=self.size.col).map(|col| self.left + col * self.pitch.col);
        self.pitch.row > 1
            && !self.underscored
            && at.row.is_multiple_of(self.pitch.row)
            && columns.any(|col| col == at.col)
    }

    /// The room that holds a character, or is nearest to it.
    fn room(&self, at: Cell) -> Cell {
        let row = at.row.saturating_sub(usize::from(self.underscored)) / self.pitch.row;
        Cell::new(
            row.min(self.size.row - 1),
            (at.col.saturating_sub(self.left) / self.pitch.col).min(self.size.col - 1),
        )
    }
}

fn strokes_of(name: &str) -> u8 {
    match name.chars().next().unwrap_or(' ') {
        _ if name.ends_with('\u{332}') => LEVEL | ROW,
        '-' | '_' | '=' | '–' | '—' | '‾' | '¯' | '─' | '━' | '═' | '┄' | '┅' | '┈' | '┉' | '╌' | '╍' | '╼' | '╾' => {
            LEVEL | ROW
        }
        '|' | '¦' | '‖' | '│' | '┃' | '║' | '┆' | '┇' | '┊' | '┋' | '╎' | '╏' | '╽' | '╿' => {
            UP | COLUMN
        }
        '└'..='┫' | '┴'..='╋' | '╘'..='╣' | '╧'..='╬' | '╯' | '╰' | '╵' | '╹' => {
            UP | COLUMN | ROW
        }
        '+' | '┌'..='╰' | '╴'..='╻' => COLUMN | ROW,
        _ => 0,
    }
}

/// The maze, if the table is a drawing of thin walls.
pub(super) fn read(table: &Table, notes: Notes, options: &ReadOptions) -> Result<Option<Maze>, Error> {
    let declared = options.dialect == Some(Dialect::Lines);
    if !declared && !looks_thin(table) {
        return Ok(None);
    }
    let census = Census::take(table)?;
    let mut strokes = [0; 256];
    census.present.iter().for_each(|&code| strokes[usize::from(code)] = strokes_of(table.symbols.name(code)));
    let sheet = Sheet { table, strokes };
    let post = sheet.corner_post();
    if !declared && sheet.are_cells(&census, post) {
        return Ok(None);
    }
    // Among blocks, lines that make no rooms are blocks too.
    let is_block = |&code: &u8| Some(code) != post && table.symbols.is(code, SOLID);
    let lattice = post.and_then(|post| sheet.posted(post)).or_else(|| sheet.unposted());
    let Some(lattice) = lattice.filter(|lattice| {
        declared || lattice.size.row.min(lattice.size.col) > 1 || !census.present.iter().any(is_block)
    }) else {
        let cause = "the thin walls don't line up into rooms of one size";
        return if !declared && census.present.iter().any(is_block) {
            Ok(None)
        } else {
            Err(Error::ambiguous(cause).fix("dialect", "block"))
        };
    };

    let Lattice { left, pitch, size, .. } = lattice;
    // Symbols that stand in for lines are walls, unless they pass through rooms as a route does.
    for &code in census.present.iter().filter(|&&code| table.symbols.is(code, STAND_INS)) {
        if census.cells(code).all(|cell| cell != lattice.middle(lattice.room(cell))) {
            strokes[usize::from(code)] = LEVEL | UP;
        }
    }
    let is = |row: &Row, col: usize, stroke: u8| strokes[usize::from(row.get(col))] & stroke != 0;
    let rooms = Rooms::new(
        size,
        |row, col| {
            let (line, post) = (&table.rows[row * pitch.row], left + col * pitch.col);
            !(is(line, post + 1, LEVEL) | is(line, post + pitch.col / 2, LEVEL) | is(line, post + pitch.col - 1, LEVEL))
        },
        |row, col| !is(&table.rows[row * pitch.row + pitch.row.div_ceil(2)], left + col * pitch.col, UP),
    )?;
    if !declared && !rooms.is_enclosed() {
        return Err(Error::ambiguous("no maze was found: the lines have no outer wall").fix("dialect", "lines"));
    }
    let mut free = census.present.clone();
    free.retain(|&code| Some(code) != post && strokes[usize::from(code)] == 0);
    // With a letter on a post, the posts may be the places and the lines the ways between them.
    let letters = free.iter().filter(|&&code| code.is_ascii_alphabetic() && census.count(code) == 1);
    let is_alone = |at: &Cell| {
        [at.col.wrapping_sub(1), at.col + 1].iter().all(|&col| !table.rows[at.row].get(col).is_ascii_alphabetic())
    };
    if !declared
        && let Some(at) = letters.flat_map(|&code| census.cells(code)).find(|at| lattice.is_post(*at) && is_alone(at))
    {
        let cause = format!("{} holds a letter where walls meet, not in a room", table.place(at));
        return Err(Error::ambiguous(cause).fix("dialect", "lines"));
    }
    let marks = Marks::find(&census, &table.symbols, &free, false, |cell| lattice.room(cell))?;
    let mut labels = if marks.starts.is_empty() || marks.goals.is_empty() { notes::labels(table) } else { Vec::new() };
    labels.iter_mut().for_each(|label| label.cell = lattice.room(label.cell));
    // Box drawing may leave no character for a room to draw the route on.
    let has_room = pitch.col > 1 && (pitch.row > 1 || lattice.underscored);
    let drawing = if has_room { table.drawing(Placement::Rooms(lattice))? } else { Drawing::table() };
    let clues = Clues { marks, stated: notes.stated(size), labels, openings: None };
    rooms.into_maze(clues, "thin-wall maze", drawing, options).map(Some)
}

/// Whether the top and the bottom are drawn in lines, and so are the sides or the corners.
fn looks_thin(table: &Table) -> bool {
    let strokes = |code: &u8| strokes_of(table.symbols.name(*code));
    let is_ruled = |row: &Row| {
        let shown = || row.cells.trim_ascii().iter().filter(|&&code| code != BLANK).take(100);
        shown().filter(|code| strokes(code) & ROW != 0).count() * 5 >= shown().count().max(1) * 2
    };
    let begins = |row: &Row, stroke: u8| row.cells.trim_ascii().first().is_some_and(|code| strokes(code) & stroke != 0);
    let (top, bottom) = (&table.rows[0], &table.rows[table.rows.len() - 1]);
    let sided = || {
        sample(&table.rows).any(|row| row.cells.iter().skip(row.indent()).take(12).any(|code| strokes(code) & UP != 0))
    };
    let is_corridor = || {
        table.rows.len() == 3
            && begins(top, COLUMN)
            && begins(bottom, COLUMN)
            && top.cells.iter().any(|code| strokes(code) & LEVEL != 0)
            && table.airy
    };
    let has_stand_ins = || {
        let begins_with = |row: &Row, list| table.symbols.is(row.get(row.indent()), list);
        table.airy && begins_with(top, "+") && sample(&table.rows).any(|row| begins_with(row, "!:I"))
    };
    table.rows.len() > 1 && (is_ruled(top) || is_ruled(bottom)) && (sided() || is_corridor() || has_stand_ins())
}

struct Sheet<'a> {
    table: &'a Table<'a>,
    strokes: [u8; 256],
}

impl Sheet<'_> {
    fn has(&self, code: u8, stroke: u8) -> bool {
        self.strokes[usize::from(code)] & stroke != 0
    }

    /// Whether the lines are cells of a block maze: only its frame, or box drawing on a dotted floor, as Pac-Man's is.
    fn are_cells(&self, census: &Census, post: Option<u8>) -> bool {
        let rows = &self.table.rows;
        let count = |list: &str| -> usize {
            let is_cell = |&&code: &&u8| self.table.symbols.is(code, list) && !self.has(code, !0) && Some(code) != post;
            census.present.iter().filter(is_cell).map(|&code| census.count(code)).sum()
        };
        // A few dots may be posts.
        let has_cells = count(SOLID) + count(WALLS) > 1 || count(FLOORS) * 5 > rows.len() * self.table.cols;
        let is_unlined = |row: &Row| match row.cells.trim_ascii() {
            [_, inner @ .., _] => inner.iter().all(|&code| !self.has(code, COLUMN) && Some(code) != post),
            _ => true,
        };
        let is_dotted = self.is_boxed() && count(".·") > census.count(BLANK);
        is_dotted || rows.len() > 3 && has_cells && rows.iter().all(is_unlined)
    }

    fn is_boxed(&self) -> bool {
        self.table.rows[0].cells.iter().any(|&code| !code.is_ascii() && self.has(code, COLUMN))
    }

    /// The symbol at both ends of the top or the bottom, if it can be the same at every post.
    fn corner_post(&self) -> Option<u8> {
        [self.table.rows.first()?, self.table.rows.last()?].into_iter().find_map(|row| match *row.cells.trim_ascii() {
            [first, .., last] if first == last && (first == b'+' || self.strokes[usize::from(first)] == 0) => {
                Some(first)
            }
            _ => None,
        })
    }

    /// The lattice if `post` is drawn at each of its points; then lines elsewhere are a drawn route.
    fn posted(&self, post: u8) -> Option<Lattice> {
        let rows = &self.table.rows;
        let top = &rows[0].cells;
        let (left, right) = (memchr::memchr(post, top)?, memchr::memrchr(post, top)?);
        let down = (0..rows.len()).filter(|&row| rows[row].get(left) == post).fold(0, gcd);
        let across = memchr::memchr_iter(post, top).fold(0, |pitch, col| gcd(pitch, col - left));
        let pitch = Cell::new(down, across);
        if down < 2 || across < 2 || !(rows.len() - 1).is_multiple_of(down) {
            return None;
        }
        let lattice = Lattice {
            left,
            pitch,
            size: Cell::new((rows.len() - 1) / down, (right - left) / across),
            underscored: false,
        };
        let is_full =
            rows.iter().step_by(down).all(|row| (left..=right).step_by(across).all(|col| row.get(col) == post));
        // In a wall of the wrong length, posts or uprights would stand beside the lattice or beyond it.
        let is_stray = |col: usize| {
            col > right || col < left || ![0, across / 2, across.div_ceil(2)].contains(&((col - left) % across))
        };
        let is_aligned = rows.iter().all(|row| !memchr::memchr_iter(b'|', &row.cells).any(is_stray));
        let is_one_room = lattice.size == Cell::new(1, 1)
            && rows[1..rows.len() - 1].iter().any(|row| row.cells.iter().any(|&code| self.has(code, ROW)));
        (is_full && is_aligned && !is_one_room).then_some(lattice)
    }

    /// The coarsest lattice that all the lines fit.
    fn unposted(&self) -> Option<Lattice> {
        let rows = &self.table.rows;
        let mut columns = vec![0; self.table.cols];
        let mut down = 0;
        for (at, row) in rows.iter().enumerate() {
            let mut all = 0;
            for (column, &code) in columns.iter_mut().zip(row.cells.iter()) {
                *column |= self.strokes[usize::from(code)];
                all |= self.strokes[usize::from(code)];
            }
            // An arrow such as `-->` is no wall.
            let is_arrow = || row.cells.windows(2).any(|pair| matches!(pair, b"->" | b"<-"));
            down = if all & ROW != 0 && (down == 0 || at % down != 0) && !is_arrow() { gcd(down, at) } else { down };
        }
        let posts = || (0..columns.len()).filter(|&col| columns[col] & COLUMN != 0);
        let (left, right) = (posts().next()?, posts().next_back()?);
        let (across, height) = (posts().fold(0, |pitch, col| gcd(pitch, col - left)), rows.len() - 1);
        let is_top = |code: &u8| rows[0].cells.contains(code);
        let underscored = is_top(&b'_')
            || !rows[0].cells.iter().any(|&code| self.has(code, LEVEL)) && rows[height].cells.contains(&b'_');
        let down = gcd(down, height);
        if down == 0 || across == 0 {
            return None;
        }
        // One or two long rooms are rather corridors of usual ones.
        let usual = if underscored { 2 } else { 4 };
        let is_corridor = across * 2 >= right - left && across > 2 * down.min(2) + 1 && across.is_multiple_of(usual);
        let across = if is_corridor { usual } else { across };
        let across =
            (1..=across.min(64)).rev().find(|pitch| across % pitch == 0 && self.fits(left..right, down, *pitch))?;
        // Rooms are about square on a screen; taller ones are several with no wall between them.
        let (least, most) = if underscored { (1, across / 2) } else { (2, across.div_ceil(2).max(2)) };
        let down = (least..=most).rev().find(|&pitch| down.is_multiple_of(pitch)).unwrap_or(down);
        let lattice = Lattice {
            left,
            pitch: Cell::new(down, across),
            size: Cell::new(height / down, (right - left) / across),
            underscored,
        };
        let is_compact = || self.is_boxed() && self.is_joined(left, across);
        (across > 1 && (down > 1 || underscored) || down == 1 && is_compact()).then_some(lattice)
    }

    /// Whether each level wall is whole or absent between posts that are `across` apart.
    fn fits(&self, cols: std::ops::Range<usize>, down: usize, across: usize) -> bool {
        across < 3
            || self.table.rows.iter().step_by(down).all(|row| {
                let cells = row.cells.get(cols.start..cols.end.min(row.cells.len())).unwrap_or_default();
                cells.chunks(across).all(|wall| {
                    let (level, blank) =
                        wall[1..].iter().fold((false, wall.len() < across), |(level, blank), &code| {
                            (level | self.has(code, LEVEL), blank | (code == BLANK))
                        });
                    !(level & blank)
                })
            })
    }

    /// Whether box drawing with no lines between its rows has a post at nearly every point, as a maze of rooms does.
    fn is_joined(&self, left: usize, across: usize) -> bool {
        let points =
            || sample(&self.table.rows).flat_map(|row| (left..row.width()).step_by(across).map(|col| row.get(col)));
        // Where a whole `│` stands for a wall's end, two of them may be one wall or two with a gap.
        let dangles = |rows: &[Row]| {
            (left..rows[1].width())
                .step_by(across)
                .any(|col| self.has(rows[1].get(col), UP) && !self.has(rows[0].get(col), COLUMN))
        };
        across > 1
            && !self.table.rows.windows(2).any(dangles)
            && points().filter(|&code| self.strokes[usize::from(code)] == 0).count() * 5 <= points().count()
    }
}
