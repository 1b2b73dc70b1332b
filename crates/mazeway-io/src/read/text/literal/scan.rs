//! One tolerant scan of brackets, strings and comments, which rewrites lists as plain lines.

use std::ops::Range;

use mazeway::internal::with_capacity;

use super::Sides;
use crate::Error;
use crate::maze::Split;
use crate::read::text::symbols::number;
use crate::read::text::usual::is_keyword;
use crate::read::text::words::words;

const MAX_DEPTH: usize = 64;
/// A list that is this many times smaller than the largest, and isn't named as a maze, is something else.
const PEER_RATIO: usize = 4;

const GRID_KEYS: [&str; 8] = ["grid", "maze", "map", "cells", "layout", "matrix", "board", "tiles"];
const OTHER_KEYS: [&str; 8] = ["path", "solution", "route", "visited", "start", "goal", "end", "exit"];

/// Rows that follow each other in one list.
#[derive(Clone, Default)]
pub(super) struct Group<'a> {
    key: &'a str,
    pub text: Range<usize>,
    pub source: Range<usize>,
    pub rows: usize,
    pub cells: usize,
    pub listed: bool,
    /// The rows stand in round brackets, as a size before a grid may.
    is_tuple: bool,
}

impl Group<'_> {
    fn is_keyed(&self, keys: &[&str]) -> bool {
        let key = self.key.to_ascii_lowercase();
        keys.iter().any(|known| key.contains(known))
    }

    /// Pairs are more likely the coordinates of a route.
    pub fn is_grid(&self) -> bool {
        self.rows > 1 && self.cells >= 3 * self.rows
    }

    pub fn rank(&self) -> (bool, usize) {
        (self.is_keyed(&GRID_KEYS) && self.cells > 3, self.cells)
    }
}

/// An open bracket.
#[derive(Default)]
struct List<'a> {
    /// Where it opened in the source, and where its entries begin in the rewritten text.
    source: usize,
    text: usize,
    entries: usize,
    /// It holds keys or lists, so it is no row.
    is_branch: bool,
    keys: usize,
    /// It is an object with [`Sides`], or holds one.
    has_room: bool,
    /// It holds lists of such objects.
    has_rooms: bool,
    group: Group<'a>,
}

#[derive(Default)]
struct Scan<'a> {
    source: &'a str,
    text: Vec<u8>,
    list: List<'a>,
    outer: Vec<List<'a>>,
    key: &'a str,
    best: Group<'a>,
    /// The grids that were outranked.
    lesser: Vec<Group<'a>>,
    sides: Sides,
    /// The number of lists of lists of rooms.
    room_grids: usize,
}

/// What a scan finds.
pub(super) struct Lists<'a> {
    /// A line for each row of any list.
    pub text: Vec<u8>,
    /// The likeliest grid.
    pub best: Group<'a>,
    /// Those that are about as likely.
    pub peers: Vec<Group<'a>>,
    /// The rooms, if objects make the maze.
    pub sides: Option<Sides>,
}

pub(super) fn lists(source: &str) -> Result<Lists<'_>, Error> {
    // No entry is rewritten longer than it stood with its separator.
    let mut scan = Scan { source, text: with_capacity(source.len() + 1)?, ..Scan::default() };
    scan.run()?;
    let (is_named, cells) = scan.best.rank();
    scan.lesser.retain(|other| other.rank().0 == is_named && (is_named || other.cells * PEER_RATIO > cells));
    // A grid comes before objects, which may be the items in it.
    let sides = Some(scan.sides).filter(|sides| sides.is_maze() && !scan.best.is_grid());
    if sides.is_some() && scan.room_grids > 1 {
        return Err(Error::ambiguous("the text holds two grids of objects; keep one maze in a file"));
    }
    Ok(Lists { text: scan.text, best: scan.best, peers: scan.lesser, sides })
}

impl<'a> Scan<'a> {
    fn run(&mut self) -> Result<(), Error> {
        let (source, bytes) = (self.source, self.source.as_bytes());
        let line_end =
            |from: usize| memchr::memchr2(b'\n', b'\r', &bytes[from..]).map_or(bytes.len(), |length| from + length);
        let (mut at, mut last) = (0, "");
        while let Some(&byte) = bytes.get(at) {
            at += 1;
            match byte {
                b' ' | b',' | b'\n' | b'\r' | b'\t' => {}
                b'[' | b'{' | b'(' => self.open(at - 1)?,
                b']' | b'}' | b')' => self.close(at),
                b';' => self.end_row(at),
                b':' | b'=' => self.name(last),
                b'/' if bytes.get(at) == Some(&b'/') => at = line_end(at),
                b'/' if bytes.get(at) == Some(&b'*') => {
                    at = source[at..].find("*/").map_or(bytes.len(), |length| at + length + 2)
                }
                b'#' | b'%' if is_comment(&source[at..]) => at = line_end(at),
                b'`' if bytes[at..].starts_with(b"``") => at = line_end(at),
                b'"' | b'\'' | b'`' => {
                    let (content, end) = quoted(source, at - 1);
                    self.string(content, at - 1..end);
                    (at, last) = (end, content);
                }
                _ => {
                    let from = at - 1;
                    at += bytes[at..].iter().take_while(|&&byte| !ends_atom(byte)).count();
                    let atom = &source[from..at];
                    let follows_name =
                        last.starts_with(char::is_alphabetic) && self.list.entries == 1 && !is_keyword(last);
                    if atom == "..." && !self.outer.is_empty() && !follows_name {
                        return Err(Error::damaged("the array was printed with `...` in place of some of its entries"));
                    }
                    // In a declaration such as `int maze[5][5] =`, the name is the key.
                    last = if self.outer.is_empty() || !byte.is_ascii_digit() { atom } else { last };
                    self.entry(atom.as_bytes());
                }
            }
        }
        if self.outer.iter().chain([&self.list]).skip(1).any(|list| list.group.rows > 1) {
            return Err(Error::damaged("the array is cut short: a bracket is never closed"));
        }
        self.flush();
        Ok(())
    }

    #[inline]
    fn entry(&mut self, entry: &[u8]) {
        if !self.list.is_branch && !self.outer.is_empty() {
            match *entry {
                [b','] => self.text.extend_from_slice(b".,"),
                [byte] => self.text.extend_from_slice(&[byte, b',']),
                _ => self
                    .text
                    .extend(entry.iter().map(|&byte| if b",\n\r".contains(&byte) { b'.' } else { byte }).chain(*b",")),
            }
            self.list.entries += 1;
        } else if self.list.keys > 0 {
            self.list.has_room |= self.sides.note(self.key, entry);
        }
    }

    /// A string is an entry if it is one symbol, a number or a word, and otherwise a row or several.
    fn string(&mut self, content: &str, source: Range<usize>) {
        if content.len() < 2 {
            return self.entry(content.as_bytes());
        }
        let unescaped =
            content.contains('\\').then(|| serde_json::from_str::<String>(&format!("\"{content}\"")).ok()).flatten();
        let content = unescaped.as_deref().unwrap_or(content);
        let is_key = self.source[source.end..].trim_ascii_start().starts_with(':');
        let is_number = content.len() < 40
            && number(content).is_some()
            && (content.len() < 3 || !content.bytes().all(|byte| byte.is_ascii_digit()) || content == "255");
        let is_entry = || {
            is_number
                || Split::Characters.entries(content).nth(1).is_none()
                || is_keyword(content)
                || words(content).next().is_some() && !content.contains('\n')
        };
        if is_key || (self.list.group.rows == 0 || self.list.group.listed) && is_entry() {
            return self.entry(content.as_bytes());
        }
        self.branch();
        let from = self.text.len();
        self.text.extend_from_slice(content.as_bytes());
        self.text.push(b'\n');
        self.add(Group {
            key: self.key,
            text: from..self.text.len(),
            source,
            rows: content.lines().count(),
            cells: content.len(),
            ..Group::default()
        });
    }

    /// Forgets the list's own entries: it holds more than a row does.
    fn branch(&mut self) {
        if self.list.entries > 0 {
            self.text.truncate(self.list.text);
        }
        (self.list.entries, self.list.is_branch) = (0, true);
    }

    fn name(&mut self, key: &'a str) {
        self.branch();
        self.flush();
        self.key = key;
        self.list.keys += 1;
    }

    fn open(&mut self, at: usize) -> Result<(), Error> {
        if self.outer.len() == MAX_DEPTH {
            return Err(Error::too_large(format!("no maze was found: brackets nest more than {MAX_DEPTH} deep")));
        }
        self.branch();
        let list = List { source: at, text: self.text.len(), ..List::default() };
        self.outer.push(std::mem::replace(&mut self.list, list));
        Ok(())
    }

    /// Makes a row of the list's entries so far.
    fn end_row(&mut self, at: usize) {
        if let (cells @ 1.., Some(comma)) = (std::mem::take(&mut self.list.entries), self.text.last_mut()) {
            *comma = b'\n';
            let text = std::mem::replace(&mut self.list.text, self.text.len())..self.text.len();
            let (source, is_tuple) = (self.list.source..at, self.source.as_bytes()[self.list.source] == b'(');
            self.add(Group { key: self.key, text, source, rows: 1, cells, listed: true, is_tuple });
        }
    }

    fn close(&mut self, at: usize) {
        self.end_row(at);
        // A list of one row is that row, in the list around it; but an object of several keys is a room or an item.
        let is_record = self.list.keys > 1 && self.outer.len() > 1;
        let row = (self.list.group.rows == 1 && !is_record).then(|| std::mem::take(&mut self.list.group));
        self.flush();
        if let Some(outer) = self.outer.pop() {
            let inner = std::mem::replace(&mut self.list, outer);
            self.room_grids += usize::from(inner.has_rooms && inner.keys == 0);
            if inner.has_room && inner.keys == 0 {
                self.sides.end_row(inner.source..at);
                self.list.has_rooms = true;
            }
            self.list.has_room |= inner.has_room && inner.keys > 0;
        }
        row.into_iter().for_each(|row| self.add(row));
    }

    fn add(&mut self, rows: Group<'a>) {
        let group = &mut self.list.group;
        let is_alike = (group.listed, group.is_tuple) == (rows.listed, rows.is_tuple);
        if group.rows > 0 && group.text.end == rows.text.start && is_alike {
            (group.text.end, group.source.end) = (rows.text.end, rows.source.end);
            (group.rows, group.cells) = (group.rows + rows.rows, group.cells + rows.cells);
        } else {
            self.flush();
            self.list.group = rows;
        }
    }

    /// Ends the list's group, and keeps it if it is the likeliest grid so far.
    fn flush(&mut self) {
        let group = std::mem::take(&mut self.list.group);
        if group.rows > 0 && (!group.is_keyed(&OTHER_KEYS) || group.is_keyed(&GRID_KEYS)) {
            let lesser =
                if group.rank() >= self.best.rank() { std::mem::replace(&mut self.best, group) } else { group };
            // One other list of the best one's size is enough to show that it isn't alone.
            let is_first_twin =
                lesser.rank() == self.best.rank() && self.lesser.last().is_none_or(|last| last.rank() != lesser.rank());
            if lesser.is_grid() || is_first_twin {
                self.lesser.push(lesser);
            }
        }
    }
}

#[inline]
fn ends_atom(byte: u8) -> bool {
    matches!(
        byte,
        b' ' | b','
            | b'\n'
            | b'\r'
            | b'\t'
            | b'['
            | b']'
            | b'{'
            | b'}'
            | b'('
            | b')'
            | b';'
            | b':'
            | b'='
            | b'"'
            | b'\''
    )
}

/// Whether a `#` or `%` before `rest` begins a comment, rather than being a cell.
fn is_comment(rest: &str) -> bool {
    let line = rest[..rest.floor_char_boundary(80)].lines().next().unwrap_or("");
    !line.starts_with(',')
        && (words(line).next().is_some()
            || rest.len() > line.len() && line.len() < 78 && !line.contains([']', '}', ')']))
}

/// The content of the string that opens at `from`, and where it ends. Only triple quotes and backticks span lines.
fn quoted(source: &str, from: usize) -> (&str, usize) {
    let bytes = source.as_bytes();
    let quote =
        if bytes[from..].starts_with(&[bytes[from]; 3]) { &source[from..from + 3] } else { &source[from..=from] };
    let start = from + quote.len();
    if quote.len() == 3 || quote == "`" {
        let end = source[start..].find(quote).map_or(source.len(), |length| start + length);
        return (&source[start..end], (end + quote.len()).min(source.len()));
    }
    let mut at = start;
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'\n' && byte != b'\r') {
        if byte == bytes[from] {
            return (&source[start..at], at + 1);
        }
        at += 1 + usize::from(byte == b'\\');
    }
    ("", at.min(source.len()))
}
