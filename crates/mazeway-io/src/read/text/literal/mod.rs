//! JSON, and array literals pasted from source code: whether a text is one, and which of its lists is the grid.

mod scan;
mod sides;

use super::{Notes, several};
use crate::{Error, ReadOptions};
use scan::Lists;
pub(super) use sides::Sides;

/// A literal begins within so many bytes.
const FIRST_BYTES: usize = 4096;
/// So many pairs are the coordinates of a route, not the rows of a narrow maze.
const ROUTE_LENGTH: usize = 5;

pub(super) enum Found<'a> {
    Grid(Literal<'a>),
    Rooms(Sides),
}

/// The grid of a literal.
pub(super) struct Literal<'a> {
    /// A line for each row, after an empty one, so that no symbol is taken for a byte order mark.
    pub text: String,
    /// The rows were lists, and their entries now stand between commas; otherwise they were strings.
    pub listed: bool,
    pub notes: Notes<'a>,
}

/// The grid in `source`, if it holds a literal.
pub(super) fn find<'a>(source: &'a str, options: &ReadOptions) -> Result<Option<Found<'a>>, Error> {
    if !may_hold_literal(&source[..source.floor_char_boundary(FIRST_BYTES)]) {
        return Ok(None);
    }
    let Lists { mut text, mut best, mut peers, sides } = scan::lists(source)?;
    if let Some(sides) = sides {
        return Ok(Some(Found::Rooms(sides)));
    }
    let is_most = best.source.len() * 2 > source.len();
    let is_json = source.trim_start().starts_with('{') && source.trim_end().ends_with('}');
    // Entries that each have their own brackets, as in `[ ][x]`, are drawn rather than listed.
    let is_column = best.rows > 1 && best.cells == best.rows && best.listed;
    let is_grid = best.is_grid() || is_most && (best.rows < ROUTE_LENGTH || source.starts_with('[')) && !is_column;
    let is_pairs = best.rows > 2 && best.cells == 2 * best.rows;
    let is_found = is_grid || is_json && !is_pairs || best.rank().0;
    if best.rows == 0 || !is_found || best.rows == 1 && peers.iter().any(|peer| peer.cells == best.cells) {
        let cause = "no maze was found: the JSON holds no list of rows";
        let has_objects = (is_json || source.starts_with('[')) && source.contains("\":");
        return if has_objects { Err(Error::unsupported(cause)) } else { Ok(None) };
    }
    peers.retain(|peer| peer.rows > 1);
    peers.push(best);
    peers.sort_by_key(|grid| grid.source.start);
    if options.rules.floors {
        let floors = peers.iter().map(|floor| text[floor.text.clone()].trim_ascii());
        let text = [b"\n", &floors.collect::<Vec<_>>().join(&b"\n\n"[..])[..]].concat();
        let text = String::from_utf8(text).map_err(|_| Error::damaged("the literal is malformed"))?;
        return Ok(Some(Found::Grid(Literal { text, listed: peers[0].listed, notes: Notes::new("", "") })));
    }
    let (chosen, notes) =
        several::choose(source, &Vec::from_iter(peers.iter().map(|grid| grid.source.clone())), options)
            .map_err(|error| several::with_floors_offer(error, peers.iter().map(|grid| (grid.rows, grid.cells))))?;
    let notes = notes.beside_array();
    best = peers.swap_remove(chosen);
    // A flat list that is laid out in lines has those as its rows.
    let inside = source.get(best.source.start + 1..best.source.end - 1).unwrap_or_default();
    if best.listed
        && best.rows == 1
        && inside.trim().contains(['\n', '\r'])
        && inside.lines().count() * 2 < best.cells + 4
        && !is_json
    {
        return Ok(Some(Found::Grid(Literal { text: format!("\n{inside}"), listed: false, notes })));
    }
    text.truncate(best.text.end);
    text.splice(..best.text.start, *b"\n");
    let text = String::from_utf8(text).map_err(|_| Error::damaged("the literal is malformed"))?;
    Ok(Some(Found::Grid(Literal { text, listed: best.listed, notes })))
}

/// Whether a bracket opens on a value, or a line on a quote.
fn may_hold_literal(start: &str) -> bool {
    let bytes = start.as_bytes();
    let opens = |at: usize| {
        bytes[at + 1..]
            .trim_ascii_start()
            .first()
            .is_some_and(|next| b"[{(\"'/#-".contains(next) || next.is_ascii_alphanumeric())
    };
    let quotes = |at: usize| {
        bytes[at..].starts_with(&[bytes[at]; 3])
            || bytes[..at].trim_ascii_end().is_empty()
            || bytes[..at].trim_ascii_end().ends_with(b"=")
    };
    memchr::memchr3_iter(b'[', b'{', b'(', bytes).any(|at| {
        opens(at) && (bytes[at] != b'(' || bytes[at + 1..].trim_ascii_start().starts_with(b"(") || quotes(at))
    }) || memchr::memchr3_iter(b'"', b'\'', b'`', bytes).any(quotes)
}
