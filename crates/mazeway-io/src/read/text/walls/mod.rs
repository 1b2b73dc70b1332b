//! Deciding which symbols of a block maze or a matrix are walls.

mod corridors;
mod rest;

use mazeway::Bitmap;

use super::census::Census;
use super::marks::is_mark;
use super::symbols::{ARROWS, BLANK, FLOORS, MORE_NUMBERS, SOLID, TRAILS, WALLS, is_line};
use super::table::Table;
use crate::Error;

/// DOS draws the byte 0x01 as a smiley, so the two are one wall.
pub(super) const SMILEYS: &str = "☺\x01";

/// The symbols that are walls, and why, where that isn't plain.
pub(super) struct Walls {
    pub codes: Vec<u8>,
    pub reason: &'static str,
}

impl Walls {
    pub fn given(codes: Vec<u8>) -> Self {
        Self { codes, reason: "" }
    }

    /// The cells that aren't walls, missing ones included.
    pub fn floor(&self, table: &Table) -> Result<Bitmap, Error> {
        let mut floor = Bitmap::new(table.rows.len(), table.cols)?;
        let mut is_floor = [true; 256];
        self.codes.iter().for_each(|&code| is_floor[usize::from(code)] = false);
        for (at, row) in table.rows.iter().enumerate() {
            match self.codes[..] {
                [wall] => floor.pack_row(at, &row.cells, |code| code != wall),
                _ => floor.pack_row(at, &row.cells, |code| is_floor[usize::from(code)]),
            }
            if row.cells.len() < table.cols && is_floor[usize::from(BLANK)] {
                floor.fill(at, row.cells.len()..table.cols, true);
            }
        }
        Ok(floor)
    }
}

/// Picks the walls among the `open` symbols, those to which the options give no meaning. `legend` is what the text
/// around the maze calls a wall.
pub(super) fn choose(table: &Table, census: &Census, open: &[u8], legend: Option<u8>) -> Result<Walls, Error> {
    let judge = Judge { table, census, open };
    let open = &judge.those(|code| !judge.is_solid_mark(code));
    let judge = Judge { open, ..judge };
    // In a title such as `Level 2 - obstacles`, the number may happen to be a mark's.
    let is_meant = |&code: &u8| open.contains(&code) && (census.count(code) > 1 || !judge.is(code, "23456789"));
    let mut walls = match legend.filter(is_meant) {
        Some(code) => Walls { codes: vec![code], reason: ", as the legend says" },
        None => judge.by_structure()?,
    };
    let has_smiley = walls.codes.iter().any(|&code| judge.is(code, SMILEYS));
    let is_also_wall = |code| judge.name(code) == "inf" || has_smiley && judge.is(code, SMILEYS);
    walls.codes.extend(judge.those(|code| is_also_wall(code) && !walls.codes.contains(&code)));
    judge.check_for_junk(&walls.codes)?;
    judge.check_the_rest(&walls.codes)?;
    Ok(walls)
}

/// The walls among the `open` symbols of a grid whose numbers are costs.
pub(super) fn among_costs(table: &Table, census: &Census, open: &[u8]) -> Result<Walls, Error> {
    let judge = Judge { table, census, open };
    let is_wall = |code| judge.is(code, SOLID) || judge.is(code, "Xx%@") && census.count(code) > 1;
    let walls = Walls::given(judge.those(is_wall));
    judge.check_for_junk(&walls.codes)?;
    Ok(walls)
}

struct Judge<'a> {
    table: &'a Table<'a>,
    census: &'a Census<'a>,
    open: &'a [u8],
}

impl Judge<'_> {
    fn is(&self, code: u8, list: &str) -> bool {
        self.table.symbols.is(code, list)
    }

    fn name(&self, code: u8) -> &str {
        self.table.symbols.name(code)
    }

    fn is_number(&self, code: u8) -> bool {
        self.table.symbols.value(code).is_some()
    }

    fn those(&self, test: impl Fn(u8) -> bool) -> Vec<u8> {
        self.open.iter().copied().filter(|&code| test(code)).collect()
    }

    /// Whether there is a usual floor besides `except`. A symbol with a cost is one.
    fn has_floor(&self, except: u8) -> bool {
        let is_floor = |&code: &u8| {
            code != except && (self.is(code, FLOORS) || !self.open.contains(&code) && !self.is(code, SOLID))
        };
        self.table.airy || self.census.present.iter().any(is_floor)
    }

    /// Whether `code` is a single `#` or the like among a floor and many of another wall.
    fn is_solid_mark(&self, code: u8) -> bool {
        let cells = (self.table.rows.len() * self.table.cols).max(40);
        let is_wall = |&other: &u8| {
            self.is(other, WALLS)
                && !self.is(other, "+|")
                && self.census.count(other) * 5 > cells
                && self.has_floor(other)
                && !self.census.is_trail(other)
        };
        self.is(code, SOLID) && self.census.count(code) == 1 && self.open.iter().any(is_wall)
    }

    fn by_structure(&self) -> Result<Walls, Error> {
        let framed = |codes| Ok(Walls { codes, reason: ", which frames it" });
        let outline = self.outline();
        let solid = self.those(|code| self.is(code, SOLID));
        if let Some(walls) = self.within_lines(&outline, &solid)? {
            return framed(walls);
        }
        let usual = self.usual();
        let framer = self.open.iter().copied().find(|&code| frames(&outline, &[code]) && self.census.count(code) > 2);
        if let Some(framer) = framer.filter(|framer| usual.first() != Some(framer) || usual.len() > 1) {
            // A frame that also makes the inner walls leaves one line of `#` to be a route.
            let is_route =
                |code| self.census.count(framer) * 4 > outline[usize::from(framer)] * 5 && self.census.is_trail(code);
            let is_same = |code| code == framer || self.is(code, SMILEYS) && self.is(framer, SMILEYS);
            let solid = solid.iter().copied().find(|&code| !is_same(code) && !is_route(code));
            // 255 is white in a picture, and so as likely the floor.
            if !self.is(framer, FLOORS) && self.name(framer) != "255" && self.has_floor(framer) {
                return solid.map_or_else(|| framed(vec![framer]), |solid| Err(self.doubt(framer, solid)));
            }
            let alone = self.open.iter().all(|&code| code == framer || self.census.is_rare(code));
            let may_be_reversed = solid.is_none()
                && usual.iter().all(|&code| self.name(code) != "-1")
                && (!self.is(framer, ".·") || usual.is_empty());
            if alone && self.table.airy && usual.is_empty()
                || may_be_reversed && self.is_plainly_wall(framer, usual.first())?
            {
                return framed(vec![framer]);
            }
        }
        match usual[..] {
            [wall] if self.is_number(wall) => Ok(Walls { codes: vec![wall], reason: ", by convention" }),
            // These are also drawn as floor, which they may be if nothing else is.
            [wall] if !self.has_floor(wall) && (wall == b'+' || wall == b'*' && framer != Some(wall)) => {
                let other = self.those(|code| code != wall).into_iter().max_by_key(|&code| self.census.count(code));
                Err(self.doubt(wall, other.unwrap_or(BLANK)))
            }
            [wall] => Ok(Walls::given(vec![wall])),
            [one, other, ..] => Err(self.doubt(one, other)),
            [] => self.by_elimination(),
        }
    }

    /// The walls, if lines such as `+-|` frame the maze or stand on both its sides.
    fn within_lines(&self, outline: &[usize; 256], solid: &[u8]) -> Result<Option<Vec<u8>>, Error> {
        let outer = |code: u8| outline[usize::from(code)];
        let lines = self.those(|code| is_line(self.name(code)) || self.is(code, "-_=") && outer(code) > 2);
        let are_outside = lines.iter().all(|&code| self.census.count(code) == outer(code));
        let is_framed =
            lines.len() > 1 && frames(outline, &[&lines, solid].concat()) && lines.iter().any(|&code| outer(code) > 2);
        let is_flanked =
            || are_outside && self.table.rows.iter().all(|row| matches!(row.cells.trim_ascii(), [b'|', .., b'|']));
        if !is_framed && (lines != b"|" || !is_flanked()) {
            return Ok(None);
        }
        // Lines that only frame the maze leave its walls to another symbol.
        let open = &self.those(|code| !lines.contains(&code));
        let inner = if are_outside && solid.is_empty() { Judge { open, ..*self }.usual() } else { solid.to_vec() };
        match inner[..] {
            [one, other, ..] if solid.is_empty() => Err(self.doubt(one, other)),
            _ => Ok(Some([inner, lines].concat())),
        }
    }

    /// How often each symbol is among the first and last of a row or in the top and bottom rows.
    fn outline(&self) -> [usize; 256] {
        let mut outline = [0; 256];
        for (at, row) in self.table.rows.iter().enumerate() {
            let cells = row.cells.trim_ascii();
            let step = if at == 0 || at + 1 == self.table.rows.len() { 1 } else { cells.len().max(2) - 1 };
            cells.iter().step_by(step).for_each(|&code| outline[usize::from(code)] += 1);
        }
        // Where blanks are floor, only a gap in a wall is sure to be on the outline.
        outline[usize::from(BLANK)] /= 2;
        outline
    }

    /// The usual wall symbol that the maze has; several if they leave doubt.
    fn usual(&self) -> Vec<u8> {
        let rank = |code| match self.name(code) {
            "-1" => Some(SOLID.len()),
            name => SOLID.find(name).or_else(|| Some(SOLID.len() + 1 + WALLS.find(name)?)),
        };
        let is_end = |code| {
            self.census.count(code) == 1 && self.is(code, "@*+")
                || self.census.count(code) == 1 && self.is(code, "Xx") && self.lacks_goal()
        };
        let mut usual = self.those(|code| rank(code).is_some() && !is_end(code));
        usual.sort_by_key(|&code| rank(code));
        let Some(&first) = usual.first() else { return usual };
        if self.is(first, SOLID) || !self.has_floor(first) && self.census.count(first) > 2 {
            return vec![first];
        }
        // Of several, marks and routes give way; then so do those that are scarce beside the commonest.
        let most = |usual: &[u8]| usual.iter().map(|&code| self.census.count(code)).max().unwrap_or(0);
        let narrow = |usual: &mut Vec<u8>, keep: &dyn Fn(u8) -> bool| {
            if usual.len() > 1 && usual.iter().any(|&code| keep(code)) {
                usual.retain(|&code| keep(code));
            }
        };
        narrow(&mut usual, &|code| self.census.count(code) > 1);
        narrow(&mut usual, &|code| !self.is(code, TRAILS) || !self.census.is_trail(code));
        let most = most(&usual);
        narrow(&mut usual, &|code| !self.census.is_rare(code) || self.census.count(code) * 3 > most);
        usual.truncate(if most == 1 { 1 } else { 2 });
        usual
    }

    fn lacks_goal(&self) -> bool {
        self.open.iter().any(|&code| self.is(code, "SsCP@")) && !self.open.iter().any(|&code| self.is(code, "EeGgFf"))
    }

    /// With no usual wall: the one symbol that is neither floor nor a mark, or none if there is only floor.
    fn by_elimination(&self) -> Result<Walls, Error> {
        let is_end =
            |code| self.census.count(code) <= 2 && (is_mark(self.name(code)) || self.is_number(code) && code != b'0');
        let mut terrain = self.those(|code| !is_end(code) && !self.is(code, ARROWS));
        terrain.sort_by_key(|&code| (self.is(code, FLOORS), std::cmp::Reverse(self.census.count(code))));
        let floors = terrain.iter().filter(|&&code| self.is(code, FLOORS)).count() + usize::from(self.table.airy);
        let unknown = terrain.iter().filter(|&&code| !self.is(code, FLOORS)).count();
        match terrain[..] {
            _ if unknown == 0 && (floors <= 1 || self.open.len() < self.census.present.len()) => {
                Ok(Walls::given(Vec::new()))
            }
            [wall, ..]
                if unknown >= 1
                    && self.has_floor(wall)
                    && !self.is_number(wall)
                    && terrain[1..unknown]
                        .iter()
                        .all(|&code| self.census.count(code) * 4 < self.census.count(wall)) =>
            {
                Ok(Walls::given(vec![wall]))
            }
            _ if terrain.iter().filter(|&&code| self.is_number(code)).count() > 2
                || self.open.contains(&MORE_NUMBERS) =>
            {
                Err(many_numbers())
            }
            [one, ..] => Err(self.doubt(one, terrain.get(1).copied().unwrap_or(BLANK))),
            [] => Ok(Walls::given(Vec::new())),
        }
    }

    fn doubt(&self, one: u8, other: u8) -> Error {
        let [first, second] = [one, other].map(|code| self.table.symbols.quoted(code));
        Error::ambiguous(format!("the wall may be {first} or {second}")).fix("walls", self.name(one))
    }
}

/// Whether `codes` make three quarters of the `outline`.
fn frames(outline: &[usize; 256], codes: &[u8]) -> bool {
    codes.iter().map(|&code| outline[usize::from(code)]).sum::<usize>() * 4 >= outline.iter().sum::<usize>() * 3
}

fn many_numbers() -> Error {
    Error::ambiguous("the grid holds too many different numbers to be walls and floor; they may be costs")
        .fix("cost", "values")
}
