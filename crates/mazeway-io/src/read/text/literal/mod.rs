//! JSON, and array literals pasted from source code: whether a text is one, and which of its lists is the grid.

mod scan;
mod sides;

use std::ops::Range;

use crate::Error;
use scan::Lists;
pub(super) use sides::Sides;

const TWO_GRIDS: &str = "the text holds two grids of like size; keep one maze, as one grid, in a file";

pub(super) enum Found {
    Grid(Literal),
    Rooms(Sides),
}

/// The grid of a literal.
pub(super) struct Literal {
    /// A line for each row, after an empty one, so that no symbol is taken for a byte order mark.
    pub text: String,
    /// The rows were lists, and their entries now stand between commas; otherwise they were strings.
    pub listed: bool,
    /// Where it stood in the source.
    pub source: Range<usize>,
}

/// The grid in `source`, if it holds a literal.
pub(super) fn find(source: &str) -> Result<Option<Found>, Error> {
    if !may_hold_literal(&source[..source.floor_char_boundary(4096)]) {
        return Ok(None);
    }
    let Lists { mut text, best, tied, sides } = scan::lists(source)?;
    if let Some(sides) = sides {
        return if tied { Err(Error::ambiguous(TWO_GRIDS)) } else { Ok(Some(Found::Rooms(sides))) };
    }
    let is_most = best.source.len() * 2 > source.len();
    let is_json = source.trim_start().starts_with('{') && source.trim_end().ends_with('}');
    // Entries that each have their own brackets, as in `[ ][x]`, are drawn rather than listed.
    let is_column = best.rows > 1 && best.cells == best.rows && best.listed;
    let is_grid = best.is_grid() || is_most && (best.rows < 5 || source.starts_with('[')) && !is_column;
    let is_found = is_grid || is_json && (best.rows < 3 || best.cells != 2 * best.rows) || best.rank().0;
    if best.rows == 0 || !is_found || tied && best.rows == 1 {
        let cause = "no maze was found: the JSON holds no list of rows";
        let has_objects = (is_json || source.starts_with('[')) && source.contains("\":");
        return if has_objects { Err(Error::unsupported(cause)) } else { Ok(None) };
    }
    if tied {
        return Err(Error::ambiguous(TWO_GRIDS));
    }
    // A flat list that is laid out in lines has those as its rows.
    let inside = source.get(best.source.start + 1..best.source.end - 1).unwrap_or_default();
    if best.listed
        && best.rows == 1
        && inside.trim().contains(['\n', '\r'])
        && inside.lines().count() * 2 < best.cells + 4
        && !is_json
    {
        return Ok(Some(Found::Grid(Literal { text: format!("\n{inside}"), listed: false, source: best.source })));
    }
    text.truncate(best.text.end);
    text.splice(..best.text.start, [b'\n']);
    let text = String::from_utf8(text).map_err(|_| Error::damaged("the literal is malformed"))?;
    Ok(Some(Found::Grid(Literal { text, listed: best.listed, source: best.source })))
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
