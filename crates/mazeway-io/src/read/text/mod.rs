//! Mazes saved as text.
//!
//! Formats that declare themselves are parsed exactly ([`moving_ai`], [`room_list`], [`literal`]). In any other text
//! [`body`] finds the rows and codes them as a [`table`]. That is a maze of rooms if it fits [`thin`] or [`hex`]
//! throughout, and else a [`block`] maze. Where there is a choice, proposals for the cut, the [`walls`] and the [`ends`]
//! are weighed in [`score`]. Those that lose narrowly stay with the maze as its rivals.

mod block;
mod body;
mod census;
mod costs;
mod decimals;
mod decode;
mod ends;
mod flaws;
mod game;
mod hex;
mod leftovers;
mod lines;
mod literal;
mod moving_ai;
mod notes;
mod outline;
mod room_list;
mod rooms;
mod sample;
mod score;
mod several;
mod symbols;
mod table;
mod thin;
mod usual;
mod walls;
mod words;

use std::borrow::Cow;
use std::sync::Arc;

use mazeway::internal::copied;
use mazeway::settings::{Settings, Value};

use crate::maze::{Rival, Source, Split, Standing};
use crate::{Dialect, Error, Maze, Offer, ReadOptions};
use census::Census;
use ends::{Clues, Stated};
use literal::Found;
use notes::Notes;
use outline::{Opening, Outline};
use sample::{HALF, MOST, mode, ratio, sample, share};
use score::Measures;
#[cfg(feature = "npy")]
pub(super) use several::with_floors_offer;
use symbols::{BLANK, Symbols, named};
use table::{Row, Table};
use words::words;

/// The last three pick the part of another kind of file that was made into this text.
const OPTIONS: [&str; 9] = ["dialect", "walls", "floor", "maze", "width", "cost", "page", "sheet", "layer"];
/// The remark on a maze that looks as if its edges wrap.
pub(super) const UNJOINED: &str = "openings that face each other were not joined round the edge, as `wrap` would";
const ROOMS: &str = "a maze of rooms and thin walls";
/// A file that is no text has a zero within so many bytes.
const FIRST_BYTES: usize = 1024;

/// The whole text, and its lines.
struct Text<'a> {
    whole: &'a str,
    lines: Vec<&'a str>,
}

/// A maze, and the options that would read its file in another way.
type Reading = (Maze, Vec<(Offer, Standing)>);

pub(super) fn read(mut bytes: Vec<u8>, options: &ReadOptions) -> Result<Maze, Error> {
    ReadOptions { rules: Default::default(), ..options.clone() }
        .allow_only(&OPTIONS, "a maze in text, only with a picture")?;
    if options.rules.floors {
        options
            .first_difference(&ReadOptions { maze: None, width: None, ..options.clone() }, &[])
            .map_or(Ok(()), |option| Err(mazeway::Error::Conflict { option, with: "floors" }))?;
    }
    // Without its byte order mark, the file is the very text that the route is drawn on.
    if let Some((encoding, length)) = encoding_rs::Encoding::for_bom(&bytes)
        && encoding == encoding_rs::UTF_8
    {
        bytes.drain(..length);
    }
    let bytes = Arc::new(bytes);
    let (mut maze, others) = read_once(&bytes, options)?;
    for (offer, standing) in others {
        let (bytes, mut options) = (bytes.clone(), options.clone());
        offer.fixes.iter().try_for_each(|fix| options.set(fix.option, &Value::Text(fix.value.clone())).map(drop))?;
        maze.rivals.others.push(Rival::new(offer, standing, move || Ok(read_once(&bytes, &options)?.0)));
    }
    Ok(maze)
}

fn read_once(bytes: &Arc<Vec<u8>>, options: &ReadOptions) -> Result<Reading, Error> {
    let whole = decode::decode(bytes)?;
    if whole.bytes().take(FIRST_BYTES).any(|byte| byte == 0) {
        return Err(Error::unsupported(match cfg!(feature = "pictures") {
            true => "the input is neither a picture of a known format nor UTF-8 or UTF-16 text",
            false => "the input is no UTF-8 or UTF-16 text, and reading a picture needs the feature `pictures`",
        }));
    }
    let text = Text { whole: &whole, lines: lines::split(&whole)? };
    let ((mut maze, others), rewritten) = if let Some(maze) = read_declared(&text, options)? {
        several::choose(&whole, std::slice::from_ref(&(0..whole.len())), options)?;
        options.rules.check_no_symbols("a format that declares its own symbols")?;
        ((maze, Vec::new()), None)
    } else {
        match literal::find(&whole, options)? {
            Some(Found::Grid(literal)) => (read_literal(&literal, options)?, Some(literal.text)),
            Some(Found::Rooms(sides)) if may_be(Dialect::Hex, options) => {
                options.rules.check_no_symbols(ROOMS)?;
                let notes = several::choose(&whole, std::slice::from_ref(&sides.source), options)?.1.beside_array();
                ((hex::read_sides(sides, notes, options)?, Vec::new()), None)
            }
            _ => (body::find(text, options).and_then(|(table, notes)| read_table(table, notes, options))?, None),
        }
    };
    if let Source::Text(drawing) = &mut maze.source
        && !drawing.rows.is_empty()
    {
        drawing.bytes = match (rewritten, whole) {
            (Some(text), _) | (None, Cow::Owned(text)) => text.into_bytes().into(),
            (None, Cow::Borrowed(text)) if text.len() == bytes.len() => bytes.clone(),
            (None, Cow::Borrowed(text)) => copied(text.as_bytes())?.into(),
        };
    }
    Ok((maze, others))
}

fn read_literal(literal: &literal::Literal, options: &ReadOptions) -> Result<Reading, Error> {
    let (whole, lines) = (literal.text.as_str(), lines::split(&literal.text)?);
    let mut table = match literal.listed && !options.rules.floors {
        true => Table::of_lines(whole, &lines, Split::At(b','), options)?,
        false => body::find(Text { whole, lines }, &ReadOptions { maze: None, ..options.clone() })?.0,
    };
    table.rewritten = true;
    let first = table.rows[0].cells.len();
    if let Some(at) = table.rows.iter().position(|row| literal.listed && row.cells.len() != first) {
        let count = table.rows[at].cells.len();
        return Err(Error::damaged(format!("row {at} of the array has {count} entries, but row 0 has {first}")));
    }
    if let (1, None, Some(width)) = (table.rows.len(), options.width, literal.notes.width()) {
        table.cut(width)?;
    }
    read_table(table, literal.notes, options)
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

fn read_table(mut table: Table, notes: Notes, options: &ReadOptions) -> Result<Reading, Error> {
    if let Some(width) = options.width.or(hex::micromouse_side(&table).filter(|_| may_be(Dialect::Hex, options))) {
        table.cut(width)?;
    }
    if is_undeclared(options) {
        flaws::check_size(&table, notes)?;
    }
    if table.split == Split::Characters && matches!(options.dialect, None | Some(Dialect::Matrix)) {
        table.drop_dividers()?;
    }
    let (mut maze, others) = if may_be(Dialect::Lines, options)
        && let Some(reading) = thin::read(&mut table, notes, options)?
    {
        reading
    } else if may_be(Dialect::Hex, options)
        && let Some(maze) = hex::read(&table, notes, options)?
    {
        (maze, Vec::new())
    } else {
        block::read(&mut table, notes, options)?
    };
    if maze.unit == crate::Unit::Room {
        let as_cells = Offer::new("each character is a cell").with("dialect", "block");
        options.rules.check_no_symbols(ROOMS).map_err(|error| error.offering([as_cells]))?;
    }
    maze.remarks.append(&mut table.remarks);
    Ok((maze, others))
}

/// Whether the options leave room for a `dialect` of rooms. Naming walls says that symbols are cells, and so does
/// taking numbers as costs.
fn may_be(dialect: Dialect, options: &ReadOptions) -> bool {
    let has_cells = options.walls.is_some()
        || dialect != Dialect::Lines && (options.costs != Default::default() || options.rules.floors);
    options.dialect.map_or(!has_cells, |declared| declared == dialect)
}

/// Whether the user has left it to the text to show that it is a maze.
fn is_undeclared(options: &ReadOptions) -> bool {
    options.dialect.is_none() && options.walls.is_none() && options.width.is_none()
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}
