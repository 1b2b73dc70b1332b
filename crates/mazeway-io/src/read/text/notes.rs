//! What the text around a maze says about it: the ends' coordinates, labels beside openings, a legend.

use std::ops::Range;

use mazeway::Cell;

use super::role::Role;
use super::symbols::unquoted;
use super::table::Table;
use crate::maze::{Split, span};

/// The bytes on each side of the maze that are read.
const REACH: usize = 4096;

/// The text before and after a maze.
#[derive(Clone, Copy)]
pub(super) struct Notes<'a> {
    sides: [&'a str; 2],
    /// The maze is an array, which is indexed by row first.
    indexed: bool,
}

/// The ends that the notes give as pairs of numbers.
#[derive(Default)]
pub(super) struct Stated {
    pub start: Option<Cell>,
    pub goals: Vec<Cell>,
    /// Words say which number is the row.
    pub ordered: bool,
    /// Words say that the numbers are the ends.
    pub named: bool,
    /// They are named beside an array, and so are `row,col` if that fits.
    pub indexed: bool,
}

impl Stated {
    pub fn transposed(&self) -> Self {
        let flip = |cell: &Cell| Cell::new(cell.col, cell.row);
        Self { start: self.start.as_ref().map(flip), goals: self.goals.iter().map(flip).collect(), ..*self }
    }
}

impl<'a> Notes<'a> {
    fn new(before: &'a str, after: &'a str, indexed: bool) -> Self {
        let before = &before[before.ceil_char_boundary(before.len().saturating_sub(REACH))..];
        Self { sides: [before, &after[..after.floor_char_boundary(REACH)]], indexed }
    }

    pub fn around(table: &Table<'a>) -> Self {
        Self::new(table.before(), table.after(), false)
    }

    pub fn around_array(text: &'a str, array: &Range<usize>) -> Self {
        Self::new(&text[..array.start], &text[array.end..], true)
    }

    /// Whether there is more than a title and a legend.
    pub fn is_long(self) -> bool {
        self.sides[0].len() + self.sides[1].len() > 300
    }

    fn lines(self) -> impl Iterator<Item = &'a str> {
        self.sides.into_iter().flat_map(|text| text.split(['\n', '\r']))
    }

    /// The length of the rows that a flat list is to be cut into.
    pub fn width(self) -> Option<usize> {
        let tokens: Vec<_> = self.sides.into_iter().flat_map(tokens).collect();
        tokens.windows(2).find(|pair| ["width", "cols", "columns"].contains(&pair[0]))?[1].parse().ok()
    }

    /// Ends such as `start: 1,1` or `"goal": {"x": 7, "y": 3}`; or else four bare numbers, after any that give the
    /// `size`.
    pub fn stated(self, size: Cell) -> Stated {
        let mut found = [Vec::new(), Vec::new()];
        let mut axes = [Vec::new(), Vec::new()];
        for text in self.sides {
            let (mut role, mut depth) = (None::<usize>, 0);
            for token in tokens(text) {
                let is = |names: &[&str]| names.iter().any(|name| token.eq_ignore_ascii_case(name));
                let is_key = || text[span(text, token).end..].trim_start().starts_with([':', '=']);
                let named = Role::of_word(token).filter(|_| !is(&["in", "out"]));
                match (named.or_else(|| Role::of_letter(token).filter(|_| is_key())), role) {
                    (Some(named), _) => (role, depth) = (Some(named as usize), 0),
                    (None, Some(at)) => match token.parse::<usize>() {
                        Ok(number) => found[at].push(number),
                        _ if is(&["[", "{", "("]) => depth += 1,
                        _ if is(&["]", "}", ")"]) => depth -= 1,
                        _ if is(&["x", "col", "column", "c"]) => axes[at].push(false),
                        _ if is(&["y", "row", "r"]) => axes[at].push(true),
                        _ if is(&["\n"]) && (depth > 0 || found[at].len() < 2) => {}
                        _ if is(&["at", "is", "pos", "position", "point", "cell"]) => {}
                        _ => role = None,
                    },
                    (None, None) => {}
                }
            }
        }
        let cells = |at: usize| -> Vec<Cell> {
            let (pairs, rest) = found[at].as_chunks::<2>();
            let cell =
                |&[a, b]: &[usize; 2]| if axes[at].first() == Some(&false) { Cell::new(b, a) } else { Cell::new(a, b) };
            pairs.iter().filter(|_| rest.is_empty()).map(cell).collect()
        };
        let (starts, goals) = (cells(0), cells(1));
        if starts.len() == 1 || !goals.is_empty() {
            let start = starts.first().copied().filter(|_| starts.len() == 1);
            let ordered = axes.iter().any(|axes| !axes.is_empty());
            return Stated { start, goals, ordered, named: true, indexed: self.indexed };
        }
        let bare =
            self.lines().filter(|line| line.bytes().all(|byte| byte.is_ascii_digit() || b" \t,;()[]x".contains(&byte)));
        let numbers: Vec<usize> = bare.flat_map(tokens).filter_map(|token| token.parse().ok()).collect();
        let is_size = |a, b| size == Cell::new(a, b) || size == Cell::new(b, a);
        match numbers[..] {
            [ref first @ .., a, b, c, d]
                if first.len() < 3 && first.first().zip(first.last()).is_none_or(|(&a, &b)| is_size(a, b)) =>
            {
                Stated { start: Some(Cell::new(a, b)), goals: vec![Cell::new(c, d)], ..Stated::default() }
            }
            _ => Stated::default(),
        }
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
            let right = after.trim_start_matches([' ', '"']).strip_prefix(['=', ':']).filter(|_| word.len() <= 5);
            let right = right.and_then(|right| right.trim_start().split([' ', ',', ';', ')', '}']).next());
            let mut symbols = [right, left].into_iter().flatten().map(unquoted);
            symbols.find(|symbol| symbol.chars().count() == 1 || *symbol == "-1")
        })
    }
}

/// Words, split where a capital follows a small letter; whole numbers; brackets; and line ends.
fn tokens(text: &str) -> impl Iterator<Item = &str> {
    let joined = |a: &u8, b: &u8| {
        a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && !(a.is_ascii_lowercase() && b.is_ascii_uppercase())
            || (a.is_ascii_digit() || *a == b'-') && b.is_ascii_digit()
            || a.is_ascii_digit() && *b == b'.'
            || *a == b'.' && *b == b'0'
    };
    let pieces = text.as_bytes().chunk_by(joined).filter_map(|piece| str::from_utf8(piece).ok());
    let pieces =
        pieces.map(|piece| if piece == "\r" { "\n" } else { piece.trim_end_matches(".0").trim_end_matches('.') });
    pieces.filter(|piece| piece.ends_with(|last: char| last.is_ascii_alphanumeric() || "[]{}()\n".contains(last)))
}

/// A word or a letter outside the maze that names an end.
pub(super) struct Label {
    pub role: Role,
    /// The table's cell that is nearest to the label's middle.
    pub cell: Cell,
}

/// The labels on the lines just above and below the table, and beside its rows.
pub(super) fn labels(table: &Table) -> Vec<Label> {
    let [before, after] = Notes::around(table).sides;
    let last = table.rows.len() - 1;
    let filled = |line: &&str| !line.trim().is_empty();
    let above = before.rsplit(['\n', '\r']).filter(filled).take(3).map(|line| (0, line, false));
    let below = after.split(['\n', '\r']).filter(filled).take(3).map(|line| (last, line, false));
    // A row has a label only if its cells aren't simply its text.
    let beside = table.rows.iter().enumerate().filter(|(_, row)| matches!(row.cells, std::borrow::Cow::Owned(_)));
    let beside =
        beside.filter(|(_, row)| super::lines::words(row.text).next().is_some()).map(|(at, row)| (at, row.text, true));
    let mut labels = Vec::new();
    for (row, line, is_row) in above.chain(below).chain(beside).take(100) {
        let role = |word: &str| Role::of_word(word).or(Role::of_letter(word).filter(|_| !is_row));
        let words = || {
            tokens(line).filter(|word| word.starts_with(char::is_alphanumeric) && !["v", "V", "here"].contains(word))
        };
        if is_row || words().all(|word| role(word).is_some()) {
            for (word, role) in words().filter_map(|word| Some((word, role(word)?))).take(4) {
                let middle = span(line, word).start + word.len() / 2;
                labels.push(Label { role, cell: Cell::new(row, column(table, row, line[..middle].chars().count())) });
            }
        }
    }
    labels
}

/// The column of the cell in `row` that is written `offset` characters into its line.
fn column(table: &Table, row: usize, offset: usize) -> usize {
    let row = &table.rows[row];
    let col = match table.split {
        Split::Characters => offset.saturating_sub(row.skip) / table.pitch,
        _ => {
            let end = row.text.char_indices().nth(offset).map_or(row.text.len(), |(at, _)| at);
            table.entries(row).take_while(|entry| span(row.text, entry).end <= end).count()
        }
    };
    col.min(table.cols - 1)
}
