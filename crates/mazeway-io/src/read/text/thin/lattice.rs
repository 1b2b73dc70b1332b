//! Finding the lattice of posts that all the lines of a drawing fit.

use std::ops::Range;

use mazeway::Cell;

use super::strokes::{COLUMN, LEVEL, ROW, UP, strokes_of};
use crate::maze::Lattice;
use crate::read::text::score::wall_likeness;
use crate::read::text::{BLANK, Census, MOST, Row, Table, gcd, ratio, sample, share};

/// The characters at the start of a line that are enough to judge it by, and the most from one post to the next.
const GLANCE: usize = 64;
/// The share of a level wall that is line, where the rest is posts and spaces.
const RULED: f32 = 0.4;
/// The characters from post to post in `|_|_|` and in `+---+`.
const USUAL_UNDERSCORED: usize = 2;
const USUAL_PITCH: usize = 4;

/// Whether the top or the bottom is drawn in lines, and so are the sides or the corners.
pub fn looks_thin(table: &Table) -> bool {
    let has = |row: &Row, stroke: u8| {
        let shown = row.cells.trim_ascii().iter().filter(|&&code| code != BLANK).take(GLANCE);
        share(shown, |&code| strokes_of(table.symbols.name(code)) & stroke != 0)
    };
    let begins_with = |row: &Row, list| table.symbols.is(row.get(row.indent()), list);
    let [top, .., bottom] = &table.rows[..] else { return false };
    let has_uprights = || sample(&table.rows).any(|row| has(row, UP) > 0.0);
    let is_corridor = table.rows.len() == 3 && [top, bottom].iter().all(|row| has(row, COLUMN) > 0.0);
    let has_stand_ins = || begins_with(top, "+") && sample(&table.rows).any(|row| begins_with(row, "!:I"));
    has(top, ROW).max(has(bottom, ROW)) >= RULED
        && (has_uprights() || table.has_gaps && (is_corridor && has(top, LEVEL) > 0.0 || has_stand_ins()))
}

pub struct Sheet<'a> {
    census: &'a Census<'a>,
    rows: &'a [Row<'a>],
    pub strokes: [u8; 256],
    /// The symbol at both ends of the top or the bottom, if it can be the same at every post.
    pub post: Option<u8>,
}

impl<'a> Sheet<'a> {
    pub fn new(census: &'a Census<'a>) -> Self {
        let (mut strokes, rows) = ([0; 256], &census.table.rows[..]);
        census
            .present
            .iter()
            .for_each(|&code| strokes[usize::from(code)] = strokes_of(census.table.symbols.name(code)));
        let post = rows.first().into_iter().chain(rows.last()).find_map(|row| match *row.cells.trim_ascii() {
            [first, .., last] if first == last && (first == b'+' || strokes[usize::from(first)] == 0) => Some(first),
            _ => None,
        });
        Self { census, rows, strokes, post }
    }

    pub fn lattice(&self) -> Option<Lattice> {
        self.post.and_then(|post| self.by_posts(post)).or_else(|| self.by_lines())
    }

    /// Whether the lines are cells of a block maze: only its frame, or box drawing on a dotted floor, as Pac-Man's is.
    pub fn are_cells(&self) -> bool {
        let (census, table) = (self.census, self.census.table);
        let count = |test: &dyn Fn(f32) -> bool| {
            census.total(&census.those(|code| {
                !self.has(code, !0) && Some(code) != self.post && test(wall_likeness(table.symbols.name(code)))
            }))
        };
        // A few dots may be posts.
        let floor = count(&|likeness| likeness < 0.0);
        let has_cells =
            count(&|likeness| likeness > 0.0) > 1 || ratio(floor, self.rows.len() * table.cols) > RULED / 2.0;
        let is_only_framed = |row: &Row| match row.cells.trim_ascii() {
            [_, inner @ .., _] => inner.iter().all(|&code| !self.has(code, COLUMN) && Some(code) != self.post),
            _ => true,
        };
        self.is_boxed() && floor > census.count(BLANK)
            || self.rows.len() > 3 && has_cells && self.rows.iter().all(is_only_framed)
    }

    fn has(&self, code: u8, stroke: u8) -> bool {
        self.strokes[usize::from(code)] & stroke != 0
    }

    fn is_boxed(&self) -> bool {
        self.rows[0].cells.iter().any(|&code| !code.is_ascii() && self.has(code, COLUMN))
    }

    fn spanning(&self, cols: Range<usize>, pitch: Cell, underscored: bool) -> Lattice {
        Lattice {
            left: cols.start,
            pitch,
            size: Cell::new((self.rows.len() - 1) / pitch.row, cols.len() / pitch.col),
            underscored,
        }
    }

    /// The lattice if `post` is drawn at each of its points; then lines elsewhere are a drawn route.
    fn by_posts(&self, post: u8) -> Option<Lattice> {
        let (rows, top) = (self.rows, &self.rows[0].cells);
        let (left, right) = (memchr::memchr(post, top)?, memchr::memrchr(post, top)?);
        let down = (0..rows.len()).filter(|&row| rows[row].get(left) == post).fold(0, gcd);
        let across = memchr::memchr_iter(post, top).fold(0, |pitch, col| gcd(pitch, col - left));
        if down.min(across) < 2 || !(rows.len() - 1).is_multiple_of(down) {
            return None;
        }
        let lattice = self.spanning(left..right, Cell::new(down, across), false);
        let has_all_posts =
            rows.iter().step_by(down).all(|row| (left..=right).step_by(across).all(|col| row.get(col) == post));
        // In a wall of the wrong length, uprights would stand neither on posts nor in the middle of rooms.
        let is_placed = |col: usize| {
            (left..=right).contains(&col) && [0, across / 2, across.div_ceil(2)].contains(&((col - left) % across))
        };
        let is_aligned = rows.iter().all(|row| memchr::memchr_iter(b'|', &row.cells).all(is_placed));
        let has_inner_lines =
            || rows[1..rows.len() - 1].iter().any(|row| row.cells.iter().any(|&code| self.has(code, ROW)));
        (has_all_posts && is_aligned && !(lattice.size == Cell::new(1, 1) && has_inner_lines())).then_some(lattice)
    }

    /// The coarsest lattice that all the lines fit.
    fn by_lines(&self) -> Option<Lattice> {
        let (rows, height) = (self.rows, self.rows.len() - 1);
        let (mut columns, mut down) = (vec![0; self.census.table.cols], height);
        for (at, row) in rows.iter().enumerate() {
            let mut all = 0;
            for (column, &code) in columns.iter_mut().zip(row.cells.iter()) {
                *column |= self.strokes[usize::from(code)];
                all |= self.strokes[usize::from(code)];
            }
            let is_arrow = || row.cells.windows(2).any(|pair| matches!(pair, b"->" | b"<-"));
            down = if all & ROW != 0 && !at.is_multiple_of(down) && !is_arrow() { gcd(down, at) } else { down };
        }
        let posts = || (0..columns.len()).filter(|&col| columns[col] & COLUMN != 0);
        let cols = Some(posts().next()?..posts().next_back()?).filter(|cols| !cols.is_empty() && down > 0)?;
        let across = posts().fold(0, |pitch, col| gcd(pitch, col - cols.start));
        let has_top = rows[0].cells.iter().any(|&code| self.has(code, LEVEL));
        let underscored = rows[if has_top { 0 } else { height }].cells.contains(&b'_');
        // One or two long rooms are rather corridors of usual ones.
        let usual = if underscored { USUAL_UNDERSCORED } else { USUAL_PITCH };
        let is_corridor = cols.len() / across <= 2 && across > 2 * down.min(2) + 1 && across.is_multiple_of(usual);
        let across = if is_corridor { usual } else { across };
        let across =
            (1..=across.min(GLANCE)).rev().find(|&pitch| across % pitch == 0 && self.fits(&cols, down, pitch))?;
        // Rooms are about square on a screen; taller ones are several with no wall between them.
        let heights = if underscored { 1..=across / 2 } else { 2..=across.div_ceil(2).max(2) };
        let down = heights.rev().find(|&pitch| down.is_multiple_of(pitch)).unwrap_or(down);
        let has_rooms =
            across > 1 && (down > 1 || underscored || self.is_boxed() && self.is_joined(cols.start, across));
        has_rooms.then(|| self.spanning(cols, Cell::new(down, across), underscored))
    }

    /// Whether each level wall is whole or absent between posts that are `across` apart.
    fn fits(&self, cols: &Range<usize>, down: usize, across: usize) -> bool {
        let is_partial = |wall: &[u8]| {
            wall[1..].iter().any(|&code| self.has(code, LEVEL)) && (wall.len() < across || wall[1..].contains(&BLANK))
        };
        let within = |row: &'a Row| row.cells.get(cols.start..cols.end.min(row.cells.len())).unwrap_or_default();
        across <= 2 || !self.rows.iter().step_by(down).any(|row| within(row).chunks(across).any(is_partial))
    }

    /// Whether box drawing with no lines between its rows has a post at nearly every point, as a maze of rooms does.
    fn is_joined(&self, left: usize, across: usize) -> bool {
        let points = |row: &Row| (left..row.width()).step_by(across);
        // Where a whole `│` stands for a wall's end, two of them may be one wall or two with a gap.
        let dangles = |rows: &[Row]| {
            points(&rows[1]).any(|col| self.has(rows[1].get(col), UP) && !self.has(rows[0].get(col), COLUMN))
        };
        let posts = sample(self.rows).flat_map(|row| points(row).map(|col| row.get(col)));
        !self.rows.windows(2).any(dangles) && share(posts, |code| self.has(code, !0)) > MOST
    }
}
