//! Words and letters outside a maze that point at its openings.

use std::borrow::Cow;

use mazeway::Cell;

use super::Clues;
use crate::maze::{Split, span};
use crate::read::text::notes::{Notes, tokens};
use crate::read::text::usual::Role;
use crate::read::text::{Table, words};

/// The lines above and below a maze that may hold a label and its arrow.
const NEAR: usize = 3;

impl Clues {
    /// Notes each end that just one label names. `place` gives the user's cell for a table's.
    pub fn add_labels(&mut self, table: &Table, notes: Notes, place: impl Fn(Cell) -> Cell) {
        let role = |word: &str| Role::of_word(word).or(Role::of_letter(word));
        let is_filler = |word: &str| !word.starts_with(char::is_alphanumeric) || ["v", "V", "here"].contains(&word);
        let is_filled = |line: &&str| !line.trim().is_empty() && !notes.is_beside_array;
        let above = notes.before.rsplit(['\n', '\r']).filter(is_filled).take(NEAR).map(|line| (0, line));
        let below =
            notes.after.split(['\n', '\r']).filter(is_filled).take(NEAR).map(|line| (table.rows.len() - 1, line));
        let outside =
            above.chain(below).filter(|(_, line)| tokens(line).all(|word| role(word).is_some() || is_filler(word)));
        let outside = outside.flat_map(|(at, line)| tokens(line).map(move |word| (role(word), at, line, word)));
        // A row has a label only if its cells aren't simply its text.
        let rows = table.rows.iter().enumerate().filter(|(_, row)| matches!(row.cells, Cow::Owned(_)));
        let beside =
            rows.flat_map(|(at, row)| words(row.text).map(move |word| (Role::of_word(word), at, row.text, word)));
        let labels: Vec<_> = outside.chain(beside).filter(|label| label.0.is_some()).take(3).collect();
        for role in [Role::Start, Role::Goal] {
            if let [&(_, at, line, word)] = labels.iter().filter(|label| label.0 == Some(role)).collect::<Vec<_>>()[..]
            {
                let middle = line[..span(line, word).start + word.len() / 2].chars().count();
                self.labels.push((role, place(Cell::new(at, column(table, at, middle).min(table.cols - 1)))));
            }
        }
    }
}

/// The column of the cell in `row` that is written `offset` characters into its line.
fn column(table: &Table, row: usize, offset: usize) -> usize {
    let row = &table.rows[row];
    let end = row.text.char_indices().nth(offset).map_or(row.text.len(), |(at, _)| at);
    match table.split {
        Split::Characters => offset.saturating_sub(row.skip) / table.pitch,
        _ => table.entries(row).take_while(|entry| span(row.text, entry).end <= end).count(),
    }
}
