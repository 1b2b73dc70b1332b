//! Mazes saved as text; `docs/text-formats.md` states the rules.
//!
//! Formats that declare themselves come first ([`moving_ai`], [`room_list`], [`literal`]). In any other text [`body`]
//! finds the rows and codes them as a [`table`], which [`thin`], [`hex`] or [`block`] then reads.

mod block;
mod body;
mod census;
mod costs;
mod decode;
mod ends;
mod frame;
mod hex;
mod lines;
mod literal;
mod marks;
mod moving_ai;
mod notes;
mod role;
mod room_list;
mod rooms;
mod separator;
mod shape;
mod spacing;
mod symbols;
mod table;
mod thin;
mod walls;

use std::borrow::Cow;

use crate::maze::{Source, Split};
use crate::{Dialect, Error, Maze, ReadOptions};
use literal::Found;
use notes::Notes;
use table::Table;

/// The whole text, and its lines.
struct Text<'a> {
    whole: &'a str,
    lines: Vec<&'a str>,
}

pub(super) fn read(mut bytes: Vec<u8>, options: &ReadOptions) -> Result<Maze, Error> {
    let whole = decode::decode(&bytes)?;
    if whole.bytes().take(1024).any(|byte| byte == 0) {
        return Err(Error::unsupported(match cfg!(feature = "pictures") {
            true => "the input is neither a picture of a known format nor UTF-8 or UTF-16 text",
            false => "the input is no UTF-8 or UTF-16 text, and reading a picture needs the feature `pictures`",
        }));
    }
    let text = Text { whole: &whole, lines: lines::split(&whole)? };
    let (mut maze, rewritten) = if let Some(maze) = read_declared(&text, options)? {
        (maze, None)
    } else {
        match literal::find(&whole)? {
            Some(Found::Grid(literal)) => {
                let notes = Notes::around_array(&whole, &literal.source);
                (read_literal(&literal, notes, options)?, Some(literal.text))
            }
            Some(Found::Rooms(sides)) if may_be(Dialect::Hex, options) => {
                let notes = Notes::around_array(&whole, &sides.source);
                (hex::read_sides(sides, notes, options)?, None)
            }
            _ => {
                let table = body::find(text, options)?;
                let notes = Notes::around(&table);
                (read_table(table, notes, options)?, None)
            }
        }
    };
    if let Source::Text(drawing) = &mut maze.source
        && !drawing.rows.is_empty()
    {
        drawing.bytes = match (rewritten, whole) {
            (Some(text), _) | (None, Cow::Owned(text)) => text.into_bytes(),
            (None, Cow::Borrowed(text)) => {
                let byte_order_mark = bytes.len() - text.len();
                bytes.drain(..byte_order_mark);
                bytes
            }
        };
    }
    Ok(maze)
}

fn read_literal(literal: &literal::Literal, notes: Notes, options: &ReadOptions) -> Result<Maze, Error> {
    let (whole, lines) = (literal.text.as_str(), lines::split(&literal.text)?);
    let mut table = match literal.listed {
        true => Table::of_lines(whole, &lines, Split::At(b','), options)?,
        false => body::find(Text { whole, lines }, options)?,
    };
    table.rewritten = true;
    let first = table.rows[0].cells.len();
    if let Some(at) = table.rows.iter().position(|row| literal.listed && row.cells.len() != first) {
        let count = table.rows[at].cells.len();
        return Err(Error::damaged(format!("row {at} of the array has {count} entries, but row 0 has {first}")));
    }
    if let (1, None, Some(width)) = (table.rows.len(), options.width, notes.width()) {
        table.cut(width)?;
    }
    read_table(table, notes, options)
}

/// The formats whose first lines say what they are.
fn read_declared(text: &Text, options: &ReadOptions) -> Result<Option<Maze>, Error> {
    if options.dialect.map_or(moving_ai::header(text).is_some(), |dialect| dialect == Dialect::MovingAi) {
        moving_ai::read(text, options).map(Some)
    } else if may_be(Dialect::Num, options) || may_be(Dialect::Pyamaze, options) {
        room_list::read(text, options)
    } else {
        Ok(None)
    }
}

fn read_table(mut table: Table, notes: Notes, options: &ReadOptions) -> Result<Maze, Error> {
    if let Some(width) = options.width {
        table.cut(width)?;
    }
    let (rows, cols) = (table.rows.len(), table.cols);
    if is_undeclared(options) && notes.is_long() && (rows * cols < 16 || rows.min(cols) < 3) {
        return Err(table.no_maze("a few symbols in a long text"));
    }
    if table.split == Split::Characters && matches!(options.dialect, None | Some(Dialect::Matrix)) {
        table.drop_dividers()?;
    }
    if may_be(Dialect::Lines, options)
        && table.split.is_packed()
        && let Some(maze) = thin::read(&table, notes, options)?
    {
        return Ok(maze);
    }
    if may_be(Dialect::Hex, options)
        && let Some(maze) = hex::read(&table, notes, options)?
    {
        return Ok(maze);
    }
    block::read(table, notes, options)
}

/// Whether the options leave room for a `dialect` of rooms. Naming walls says that symbols are cells, and so does
/// taking numbers as costs.
fn may_be(dialect: Dialect, options: &ReadOptions) -> bool {
    let has_cells = options.walls.is_some() || dialect != Dialect::Lines && options.costs != Default::default();
    options.dialect.map_or(!has_cells, |declared| declared == dialect)
}

/// Whether the user has left it to the text to show that it is a maze.
fn is_undeclared(options: &ReadOptions) -> bool {
    options.dialect.is_none() && options.walls.is_none() && options.width.is_none()
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
