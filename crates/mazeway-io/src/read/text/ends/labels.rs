//! Words and letters outside a maze that point at its openings.

use std::borrow::Cow;

use mazeway::Cell;

use super::{Clues, Opening};
use crate::maze::{Split, span};
use crate::read::text::notes::{Notes, tokens};
use crate::read::text::table::Table;
use crate::read::text::usual::Role;
use crate::read::text::words::words;

/// The lines above and below a maze that may hold a label and its arrow.
const NEAR: usize = 3;
/// The most cells from the middle of a label to its opening.
const FURTHEST: usize = 12;

impl Clues {
    /// Notes each end that just one label names. `place` gives the user's cell for a table's.
    pub fn add_labels(&mut self, table: &Table, notes: Notes, place: impl Fn(Cell) -> Cell) {
        if notes.is_beside_array
            || self.marked_cells().nth(1).is_some() && self.all.iter().all(|clue| clue.role.is_some())
        {
            return;
        }
        let is_filled = |line: &&str| !line.trim().is_empty();
        let above = notes.before.rsplit(['\n', '\r']).filter(is_filled).take(NEAR).map(|line| (0, line));
        let below =
            notes.after.split(['\n', '\r']).filter(is_filled).take(NEAR).map(|line| (table.rows.len() - 1, line));
        let role = |word: &str| Role::of_word(word).or(Role::of_letter(word));
        let is_label = |&(_, line): &(usize, &str)| {
            tokens(line).all(|word| {
                role(word).is_some() || !word.starts_with(char::is_alphanumeric) || ["v", "V", "here"].contains(&word)
            })
        };
        let outside = above
            .chain(below)
            .filter(is_label)
            .flat_map(|(row, line)| tokens(line).filter_map(move |word| Some((role(word)?, row, line, word))));
        // A row has a label only if its cells aren't simply its text.
        let rows = table.rows.iter().enumerate().filter(|(_, row)| matches!(row.cells, Cow::Owned(_)));
        let beside = rows.flat_map(|(at, row)| {
            words(row.text).filter_map(move |word| Some((Role::of_word(word)?, at, row.text, word)))
        });
        let labels: Vec<_> = outside.chain(beside).take(FURTHEST).collect();
        for &(role, row, line, word) in
            labels.iter().filter(|label| labels.iter().filter(|other| other.0 == label.0).count() == 1)
        {
            let middle = line[..span(line, word).start + word.len() / 2].chars().count();
            self.labels.push((role, place(Cell::new(row, column(table, row, middle)))));
        }
    }
}

pub fn opening_beside(label: Cell, openings: &[Opening]) -> Option<Cell> {
    let opening = openings.iter().min_by_key(|opening| opening.distance(label))?;
    (opening.distance(label) <= FURTHEST && (opening.low.row..=opening.high.row).contains(&label.row))
        .then_some(opening.cell)
}

/// The column of the cell in `row` that is written `offset` characters into its line.
fn column(table: &Table, row: usize, offset: usize) -> usize {
    let row = &table.rows[row];
    let end = row.text.char_indices().nth(offset).map_or(row.text.len(), |(at, _)| at);
    let col = match table.split {
        Split::Characters => offset.saturating_sub(row.skip) / table.pitch,
        _ => table.entries(row).take_while(|entry| span(row.text, entry).end <= end).count(),
    };
    col.min(table.cols - 1)
}
