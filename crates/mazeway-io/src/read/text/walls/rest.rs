//! The symbols that are neither the wall nor a usual floor: items and routes pass, a possible second wall doesn't.

use super::{Judge, many_numbers};
use crate::Error;
use crate::read::text::symbols::{ARROWS, BLANK, FLOORS, TRAILS};

impl Judge<'_> {
    /// Refuses an entry that is a word or `NaN`, or is empty among numbers.
    pub(super) fn check_for_junk(&self, walls: &[u8]) -> Result<(), Error> {
        let is_junk = |code| match self.table.symbols.value(code) {
            Some(_) => self.name(code) == "NaN",
            None => self.name(code).len() > 1 && self.name(code).is_ascii(),
        };
        // Unless it is the only floor, an empty entry is a value that went missing.
        let is_floor_value =
            |&code: &u8| self.is_number(code) && !walls.contains(&code) && (code == b'0' || !self.open.contains(&code));
        let has_gaps = self.table.airy
            && !self.table.split.is_packed()
            && !walls.contains(&BLANK)
            && self.census.present.iter().any(is_floor_value);
        let odd =
            self.those(|code| !walls.contains(&code) && is_junk(code)).first().copied().or(has_gaps.then_some(BLANK));
        let Some((code, cell)) = odd.and_then(|code| Some((code, self.census.cells(code).next()?))) else {
            return Ok(());
        };
        let holds = if code == BLANK { "nothing".into() } else { self.table.symbols.quoted(code) };
        Err(self.unsure(format!("{} holds {holds}, which may be wall or floor", self.table.place(cell)), walls))
    }

    /// Refuses a symbol that is no wall, yet nothing shows to be floor.
    pub(super) fn check_the_rest(&self, walls: &[u8]) -> Result<(), Error> {
        let mut rest = self.those(|code| !walls.contains(&code) && !self.is(code, FLOORS));
        let outline = self.outline();
        let share = |code: u8| outline[usize::from(code)] * 100 / outline.iter().sum::<usize>().max(1);
        let numeric = walls.iter().all(|&code| self.is_number(code));
        if let [wall, ..] = *walls
            && !self.has_floor(wall)
        {
            let floor = rest.iter().copied().max_by_key(|&code| (!self.is(code, ARROWS), self.census.count(code)));
            // 1 is a wall beside 0, but beside other numbers it may as well be a cost.
            if wall == b'1' && share(wall) < 75 && floor.is_some_and(|code| self.is_number(code)) {
                return Err(many_numbers());
            }
            rest.retain(|&code| Some(code) != floor);
        }
        let is_route = |code| self.is(code, TRAILS) && (code != b'|' || share(code) < 25);
        rest.retain(|&code| !is_route(code) && !self.is(code, "EG") && !self.census.is_trail(code));
        let numbers: Vec<_> =
            rest.iter().filter(|&&code| self.is_number(code)).map(|&code| self.census.count(code)).collect();
        let cells = self.table.rows.len() * self.table.cols;
        if numbers.iter().sum::<usize>() > (cells / 20).max(if numeric { 2 } else { 4 }) && numbers.len() > 1
            || numeric && numbers.len() > 4
        {
            return Err(many_numbers());
        }
        match rest.iter().find(|&&code| !self.census.is_rare(code)) {
            Some(&code) => {
                let (symbol, count) = (self.table.symbols.quoted(code), self.census.count(code));
                Err(self.unsure(format!("{symbol} occurs {count} times and may be wall or floor"), walls))
            }
            None => Ok(()),
        }
    }

    fn unsure(&self, cause: String, walls: &[u8]) -> Error {
        Error::ambiguous(cause).fix("walls", walls.first().map_or("SYMBOLS", |&wall| self.name(wall)))
    }
}
