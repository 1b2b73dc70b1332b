//! The symbols that may mark the ends.

use mazeway::Cell;
use mazeway::internal::{OutOfMemory, collected};

use super::{Clue, Clues, MOST_OF_A_KIND};
use crate::read::text::Census;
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
        let those = |test: &dyn Fn(u8) -> bool| census.those(|code| symbols.contains(&code) && test(code));
        let is_single = |code: u8| census.count(code) == 1;
        let are_just_two = symbols.len() == 2 && census.total(symbols) == 2;
        let is_route_or_floor = |code| names.is(code, ARROWS) || names.is(code, FLOORS);
        let is_sign = |code| !names.is_word(code) && (are_just_two || !is_route_or_floor(code));
        let mut singles = those(&|code| is_single(code) && is_sign(code));
        // Any two will do, even if both are usual for the same end.
        let unpaired = |list| Some(among(census, symbols, list)).filter(|marks| marks.len() != 2 || *marks != singles);
        let (starts, goals, evidence) = match PAIRS.iter().find_map(|&pair| paired(census, symbols, pair, is_pac_man)) {
            Some((start, goals)) => (vec![start], goals, Evidence::PairedMark),
            None => (unpaired(STARTS).unwrap_or_default(), unpaired(GOALS).unwrap_or_default(), Evidence::Mark),
        };
        singles.retain(|code| !starts.contains(code) && !goals.contains(code));
        singles.sort_by_key(|&code| (names.value(code).map(|value| value.abs() as usize), census.first(code)));

        let clue = |code, cells, role, evidence| Clue {
            symbol: Some(code),
            ..Clue::new(cells, role, evidence, &format!("mark {}", names.quoted(code)))
        };
        let each = |code, role, evidence| {
            let cells = census.cells(code).take(MOST_OF_A_KIND);
            Vec::from_iter(cells.map(|cell| clue(code, vec![place(cell)], role, evidence)))
        };
        self.all.extend(starts.iter().flat_map(|&code| each(code, Some(Role::Start), evidence)));
        for &code in &goals {
            let mut cells = collected(census.cells(code).map(&place))?;
            cells.dedup();
            self.all.push(clue(code, cells, Some(Role::Goal), evidence));
        }
        let trust = if singles.len() <= 2 { Evidence::Symbol } else { Evidence::Hint };
        self.all.extend(singles.iter().take(MOST_OF_A_KIND).flat_map(|&code| each(code, None, trust)));
        // One symbol may mark both ends.
        let twice = those(&|code| census.count(code) == 2 && is_sign(code) && starts.is_empty() && singles.is_empty());
        self.all.extend(twice.iter().take(1).flat_map(|&code| each(code, None, Evidence::Hint)));
        Ok(())
    }

    /// The cells of the usual marks.
    pub fn marked_cells(&self) -> impl Iterator<Item = Cell> {
        self.all.iter().filter(|clue| clue.evidence.is_trusted()).flat_map(|clue| clue.cells.iter().copied())
    }
}

/// The start and the goals among `symbols`, if they make this usual pair.
fn paired(census: &Census, symbols: &[u8], pair: (&str, &str, &str), is_pac_man: bool) -> Option<(u8, Vec<u8>)> {
    let [starts, mut goals, mut lone_goals] = [pair.0, pair.1, pair.2].map(|list| among(census, symbols, list));
    // Coloured squares also draw routes.
    let start = starts.into_iter().find(|&start| start.is_ascii() || census.count(start) == 1)?;
    let has_its_case = |code: &u8| code.is_ascii_lowercase() == start.is_ascii_lowercase();
    if goals.iter().any(has_its_case) {
        goals.retain(has_its_case);
    }
    lone_goals.retain(|&code| code != start && census.count(code) == 1);
    let has_food = start == b'P' && symbols.contains(&b'.') && (is_pac_man || census.count(b'.') == 1);
    let goals =
        [goals, Vec::from_iter(has_food.then_some(b'.')), lone_goals].into_iter().find(|goals| !goals.is_empty());
    Some((start, goals?))
}

fn among(census: &Census, symbols: &[u8], list: &str) -> Vec<u8> {
    symbols.iter().copied().filter(|&code| census.table.symbols.is(code, list) && !is_in_series(census, code)).collect()
}

/// Whether `code` is among A, B, C, D and so on, which are an axis or keys. An E just after them is still an end.
fn is_in_series(census: &Census, code: u8) -> bool {
    let letters = if code.is_ascii_lowercase() { b'a'..b's' } else { b'A'..b'S' };
    let series: Vec<_> = letters.take_while(|&letter| census.count(letter) > 0).collect();
    series.len() >= b"ABCD".len() && series.contains(&code) && !(series.last() == Some(&code) && b"Ee".contains(&code))
}
