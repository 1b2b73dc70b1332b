//! The rows of a maze on lines that also hold words.

use super::cut;
use super::pattern::Pattern;
use crate::maze::{Split, span};
use crate::read::text::usual::{Role, SOLID};
use crate::read::text::{BLANK, HALF, MOST, Row, Symbols, share, words};

/// The part of `row` in the maze's columns, if the words stand beside it or between its walls.
pub fn in_drawing<'a>(mut row: Row<'a>, pattern: &Pattern, is_inside: bool, symbols: &Symbols) -> Option<Row<'a>> {
    let (&Pattern { split, width, indent, .. }, line) = (pattern, row.text);
    row.cells.to_mut().truncate(width);
    row.cells.to_mut().get_mut(..indent)?.fill(BLANK);
    let is_wall = |code: u8| code != BLANK && (pattern.is_own(code, symbols) || symbols.is(code, SOLID));
    let is_cells = |word: &str| share(word.bytes(), |code| code.is_ascii() && is_wall(code)) > HALF;
    let column = |byte: usize| split.entries(&line[..byte]).count();
    let mut spans = words(line).filter(|word| !is_cells(word)).map(|word| span(line, word));
    let has_word_within = spans.find(|word| column(word.end) > indent).is_some_and(|word| column(word.start) < width);
    let is_full = row.width() == width;
    let is_flanked = || (pattern.has_thin_walls || is_wall(row.get(indent))) && is_wall(row.get(width - 1));
    let fits = match has_word_within {
        true => is_full && (is_inside && is_flanked() || pattern.likeness(&row, symbols) >= MOST),
        false => (is_full || is_inside && pattern.has_side_walls) && row.cells.iter().any(|&code| is_wall(code)),
    };
    fits.then_some(row)
}

/// All of `row` if it is as long as the others and mostly values, and else the values between its labels.
pub fn in_table<'a>(mut row: Row<'a>, pattern: &Pattern, is_between_rows: bool) -> Option<Row<'a>> {
    let (&Pattern { split, width, indent, .. }, entries) = (pattern, pattern.split.entries(row.text));
    let is_cell = |entry: &str| cut::is_cell(entry, split) && !entry.contains(['<', '>', '←', '→']);
    let values = share(entries.clone().take(width).skip(indent), |entry| !entry.is_empty() && is_cell(entry));
    let names_an_end = words(row.text).any(|word| Role::of_word(word).is_some());
    let may_be_title = split == Split::Spaces && !is_between_rows && (values < MOST || names_an_end);
    if row.width() == width && values > HALF && !may_be_title {
        return Some(row);
    }
    row.skip = entries.clone().position(is_cell)?;
    row.cells = row.cells.get(row.skip..row.skip + width)?.to_vec().into();
    entries.skip(row.skip).take(width).all(is_cell).then_some(row)
}
