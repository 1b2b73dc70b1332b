//! The symbols that may mark the ends.

use mazeway::Cell;
use mazeway::internal::{OutOfMemory, with_capacity};

use super::{Clue, Clues, MOST_OF_A_KIND};
use crate::read::text::census::Census;
use crate::read::text::score::Evidence;
use crate::read::text::usual::{ARROWS, FLOORS, GOALS, PAIRS, Role, STARTS};

impl Clues {
    /// Looks among `symbols`, which are neither wall nor floor. `place` gives the user's cell for a table's.
    pub fn add_marks(
        &mut self,
        census: &Census,
        symbols: &[u8],
        is_pac_man: bool,
        place: impl Fn(Cell) -> Cell,
    ) -> Result<(), OutOfMemory> {
        let names = &census.table.symbols;
        let among = |list: &str| {
            symbols
                .iter()
                .copied()
                .filter(|&code| names.is(code, list) && !is_in_series(census, code))
                .collect::<Vec<_>>()
        };
        let is_single = |code: &u8| census.count(*code) == 1;
        let paired = |&(starts, goals, singles): &(&str, &str, &str)| {
            let (mut starts, mut goals) = (among(starts), among(goals));
            // Coloured squares also draw routes.
            starts.retain(|start| start.is_ascii() || is_single(start));
            let start = *starts.first()?;
            // Where both cases occur, the ends are in the start's.
            let has_its_case = |code: &u8| code.is_ascii_lowercase() == start.is_ascii_lowercase();
            starts.retain(has_its_case);
            if goals.iter().any(has_its_case) {
                goals.retain(has_its_case);
            }
            if goals.is_empty() && start == b'P' && symbols.contains(&b'.') && (is_pac_man || is_single(&b'.')) {
                goals.push(b'.');
            } else if goals.is_empty() {
                goals = among(singles).into_iter().filter(|goal| is_single(goal) && starts != [*goal]).collect();
                starts.retain(|start| !goals.contains(start));
            }
            (!goals.is_empty() && !starts.is_empty()).then_some((starts, goals, Evidence::PairedMark))
        };
        let (mut starts, mut goals, evidence) =
            PAIRS.iter().find_map(paired).unwrap_or_else(|| (among(STARTS), among(GOALS), Evidence::Mark));
        let mut singles: Vec<_> = symbols
            .iter()
            .copied()
            .filter(|code| {
                is_single(code) && !names.is_word(*code) && !names.is(*code, ARROWS) && !names.is(*code, FLOORS)
            })
            .collect();
        // Any two will do, even if both are usual for the same end.
        if singles.len() == 2 && (singles == starts && goals.is_empty() || singles == goals && starts.is_empty()) {
            (starts, goals) = (Vec::new(), Vec::new());
        }
        singles.retain(|code| !starts.contains(code) && !goals.contains(code));
        let trust = if singles.len() <= 2 { Evidence::Symbol } else { Evidence::Hint };
        singles.sort_by_key(|&code| (names.value(code).map(|value| value.abs() as usize), census.first(code)));

        let clue = |code, cell, role, evidence| Clue {
            symbol: Some(code),
            ..Clue::new(place(cell), role, evidence, format!("mark {}", names.quoted(code)))
        };
        for code in starts {
            self.all.extend(
                census.cells(code).take(MOST_OF_A_KIND).map(|cell| clue(code, cell, Some(Role::Start), evidence)),
            );
        }
        for &code in &goals {
            let mut cells = with_capacity(census.count(code))?;
            cells.extend(census.cells(code).map(&place));
            cells.dedup();
            self.all.push(Clue { cells, ..clue(code, Cell::default(), Some(Role::Goal), evidence) });
        }
        self.all.extend(singles.iter().take(MOST_OF_A_KIND).map(|&code| clue(code, census.first(code), None, trust)));
        // One symbol may mark both ends.
        let twice = symbols.iter().find(|&&code| census.count(code) == 2 && !names.is(code, FLOORS));
        if let Some(&code) = twice.filter(|_| self.all.len() == goals.len()) {
            self.all.extend(census.cells(code).map(|cell| clue(code, cell, None, Evidence::Hint)));
        }
        Ok(())
    }

    /// The cells of the usual marks.
    pub fn marked_cells(&self) -> impl Iterator<Item = Cell> {
        self.all.iter().filter(|clue| clue.evidence.is_trusted()).flat_map(|clue| clue.cells.iter().copied())
    }
}

/// Whether `code` is among A, B, C, D and so on, which are an axis or keys. An E just after them is still an end.
fn is_in_series(census: &Census, code: u8) -> bool {
    let letters = if code.is_ascii_lowercase() { b'a'..b's' } else { b'A'..b'S' };
    let last = letters.clone().take_while(|&letter| census.count(letter) > 0).last().unwrap_or(0);
    last.to_ascii_uppercase() >= b'D'
        && (letters.start..=last).contains(&code)
        && !(code == last && code.eq_ignore_ascii_case(&b'E'))
}
