//! The text around a maze.

use super::symbols::unquoted;
use crate::maze::span;

/// The bytes on each side of the maze that are read.
const REACH: usize = 4096;
/// A title and a legend take fewer bytes.
const LONG: usize = 300;

#[derive(Clone, Copy)]
pub struct Notes<'a> {
    pub before: &'a str,
    pub after: &'a str,
    /// The maze is an array, which is indexed by row first.
    pub is_beside_array: bool,
}

impl<'a> Notes<'a> {
    pub fn new(before: &'a str, after: &'a str) -> Self {
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
        Self { before, after: &after[..after.floor_char_boundary(REACH)], is_beside_array: false }
    }

    pub fn beside_array(self) -> Self {
        Self { is_beside_array: true, ..self }
    }

    /// Whether the file is mostly something else, in which a few lines may look like a maze by chance.
    pub fn is_long(self) -> bool {
        self.before.len() + self.after.len() > LONG
    }

    pub fn lines(self) -> impl Iterator<Item = &'a str> {
        [self.before, self.after].into_iter().flat_map(|text| text.split(['\n', '\r']))
    }

    /// The length of the rows that a flat list is to be cut into.
    pub fn width(self) -> Option<usize> {
        let tokens: Vec<_> = tokens(self.before).chain(tokens(self.after)).collect();
        tokens.windows(2).find(|pair| ["width", "cols", "columns"].contains(&pair[0]))?[1].parse().ok()
    }

    /// The symbol that a legend such as `0 = wall`, `0 is an obstacle` or `walls: X` names.
    pub fn wall(self) -> Option<&'a str> {
        const NAMES: [&str; 5] = ["wall", "walls", "obstacle", "obstacles", "blocked"];
        const LINKS: [&str; 9] = ["=", ":", " -", "->", " is", " are", " means", " represents", " for"];
        self.lines().find_map(|line| {
            let word = tokens(line).find(|word| NAMES.iter().any(|name| word.eq_ignore_ascii_case(name)))?;
            let (before, after) = (line[..span(line, word).start].trim_end(), &line[span(line, word).end..]);
            let before = [" a", " an"].iter().find_map(|article| before.strip_suffix(article)).unwrap_or(before);
            let left = LINKS.iter().find_map(|link| before.strip_suffix(link));
            let left = left.and_then(|left| left.trim_end().rsplit([' ', ',', ';', '(']).next());
            // After the other names a number is more likely a count.
            let right =
                after.trim_start_matches([' ', '"']).strip_prefix(['=', ':']).filter(|_| word.starts_with(['w', 'W']));
            let right = right.and_then(|right| right.trim_start().split([' ', ',', ';', ')', '}']).next());
            [right, left]
                .into_iter()
                .flatten()
                .map(unquoted)
                .find(|symbol| symbol.chars().count() == 1 || *symbol == "-1")
        })
    }
}

/// Words, split where a capital follows a small letter; whole numbers; brackets; and line ends.
pub fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let are_joined = |a: &u8, b: &u8| match (a, b) {
        (b'a'..=b'z', b'A'..=b'Z') => false,
        (b'0'..=b'9' | b'-', b'0'..=b'9') | (b'0'..=b'9', b'.') | (b'.', b'0') => true,
        _ => a.is_ascii_alphabetic() && b.is_ascii_alphabetic(),
    };
    let pieces = text.as_bytes().chunk_by(are_joined).filter_map(|piece| str::from_utf8(piece).ok());
    let pieces =
        pieces.map(|piece| if piece == "\r" { "\n" } else { piece.trim_end_matches(".0").trim_end_matches('.') });
    pieces.filter(|piece| piece.ends_with(|last: char| last.is_ascii_alphanumeric() || "[]{}()\n".contains(last)))
}
