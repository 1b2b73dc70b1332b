//! The symbols that are neither wall, floor nor an end. None is passed over in silence.

use mazeway::Cell;
use mazeway::Direction::{Left, Right};

use super::game::Game;
use super::score::wall_likeness;
use super::usual::{ARROWS, SOLID, TRAILS, TREASURES};
use super::{BLANK, Census, HALF, MOST, share};
use crate::maze::Ends;
use crate::{Error, Offer};

/// The cells of a symbol that are enough to judge it by.
const GLANCE: usize = 256;
/// So many 1s of a matrix may form a line by chance.
const LINED_UP_BY_CHANCE: usize = 8;

/// A rule of games, and the option for it.
type Rule = (&'static str, &'static str);
const ONE_WAY: Rule = ("one-way steps", "arrows");
const PORTALS: Rule = ("portals", "portals");
const KEYS: Rule = ("keys and doors", "keys");
const TREASURE: Rule = ("things to collect", "collect");
const RULES: [Rule; 4] = [ONE_WAY, PORTALS, KEYS, TREASURE];

pub struct Leftovers<'a> {
    pub census: &'a Census<'a>,
    pub all: &'a [u8],
    /// Those that are neither a drawn route nor a usual floor.
    pub doubtful: Vec<u8>,
    /// What an offer must repeat: the walls, unless they are thin, and what the options call floor.
    walls: Option<&'a [u8]>,
    declared: &'a [u8],
}

impl<'a> Leftovers<'a> {
    pub fn new(census: &'a Census<'a>, all: &'a [u8], walls: Option<&'a [u8]>, declared: &'a [u8]) -> Self {
        let (table, is_single) = (census.table, |code| census.count(code) == 1);
        let is_trail = |code| all.contains(&code) && table.symbols.is(code, TRAILS);
        let trails = all.iter().filter(|&&code| is_trail(code)).flat_map(|&code| census.cells(code).take(GLANCE));
        let are_joined = share(trails, |cell| table.beside(cell).any(|side| is_trail(side) || is_single(side))) >= MOST;
        let marks = census.those(is_single);
        let leaves_a_mark =
            |trail| marks.iter().any(|&mark| table.beside(census.first(mark)).any(|side| side == trail));
        let is_harmless = |code| match wall_likeness(table.symbols.name(code)) {
            likeness if is_trail(code) && are_joined => likeness <= 0.0 || leaves_a_mark(code),
            likeness => likeness < -HALF || joins_two_marks(census, code),
        };
        let doubtful = all.iter().copied().filter(|&code| !is_harmless(code)).collect();
        Self { census, all, doubtful, walls, declared }
    }

    pub fn as_floor(&self, codes: &[u8]) -> Offer {
        let (table, floor) = (self.census.table, [self.declared, codes].concat());
        Offer::new(format!("{} can be walked on", table.symbols.listed(codes))).with("floor", table.list_of(&floor))
    }

    pub fn as_walls(&self, codes: &[u8]) -> Offer {
        self.with_only(&[self.walls.unwrap_or_default(), codes].concat())
    }

    pub fn with_only(&self, walls: &[u8]) -> Offer {
        let (table, verb) = (self.census.table, if walls.len() == 1 { "is the wall" } else { "are the walls" });
        let offer =
            || Offer::new(format!("{} {verb}", table.symbols.listed(walls))).with("walls", table.list_of(walls));
        if walls.is_empty() { self.as_floor(self.walls.unwrap_or_default()) } else { offer() }
    }

    /// The readings in which the doubtful symbols are walls, or in which the cells that rows lack are floor.
    pub fn doubts(&self, has_short_rows: bool) -> impl Iterator<Item = Offer> {
        // An end that the user gives may stand on a single symbol, which says nothing about the repeated ones.
        let (single, repeated): (Vec<u8>, Vec<u8>) =
            self.doubtful.iter().partition(|&&code| self.census.count(code) == 1);
        let blanks = Offer { assumes: "what the short lines lack is floor".into(), ..self.as_floor(&[BLANK]) };
        let walls = [repeated, single].into_iter().filter(|codes| !codes.is_empty()).map(|codes| self.as_walls(&codes));
        walls.chain(has_short_rows.then_some(blanks))
    }

    /// Refuses symbols that suggest the rules of a game, by which the shortest way isn't the answer.
    pub fn check_for_rules(&self, ends: &Ends, known: &Game) -> Result<(), Error> {
        let guessed = ends.guesses.iter().flat_map(|guess| [guess.start, guess.goal]);
        let may_be_end = |code| guessed.clone().any(|cell| cell == self.census.first(code));
        let codes: Vec<_> =
            self.doubtful.iter().copied().filter(|&code| self.rule(code, may_be_end(code)).is_some()).collect();
        let Some((what, _)) = codes.first().and_then(|&code| self.rule(code, false)) else { return Ok(()) };
        let (table, mut game) = (self.census.table, Offer::default());
        for rule @ (what, option) in RULES {
            let is_own = |code| codes.contains(&code) && self.rule(code, false) == Some(rule);
            // Beside a portal, any other digit that occurs twice is one too, however like a wall.
            let is_twin = |code: u8| rule == PORTALS && code.is_ascii_digit() && self.census.count(code) == 2;
            let own = Vec::from_iter(self.all.iter().copied().filter(|&code| is_own(code) || is_twin(code)));
            let value = if [ONE_WAY, KEYS].contains(&rule) {
                String::new()
            } else {
                table.list_of(&[known.given(option), &own].concat())
            };
            if own.iter().any(|&code| is_own(code)) {
                game = game.and(Offer::new(format!("it has {what}")).with(option, value));
            }
        }
        // Where there is no way out but another door, the keys are the point.
        let keys = self.census.those(|code| code.is_ascii_lowercase() && self.census.count(code) == 1);
        let is_door = |goal: &Cell| keys.contains(&table.get(*goal).to_ascii_lowercase());
        let has_way_out = ends.goals.as_ref().is_ok_and(|goals| !goals.iter().any(is_door));
        let is_hunt = !has_way_out && game.fixes.iter().any(|fix| fix.option == KEYS.1);
        let hunt = is_hunt.then(|| {
            Offer::new("all keys are to be collected").with(KEYS.1, "").with(TREASURE.1, table.list_of(&keys))
        });
        let plain = [self.as_floor(&codes)].into_iter().chain(self.walls.map(|_| self.as_walls(&codes)));
        // Only a maze with a symbol for each cell has such rules.
        let offers = hunt.into_iter().chain([game]).filter(|_| self.walls.is_some()).chain(plain);
        Err(Error::ambiguous(format!("{} may stand for {what}", table.symbols.listed(&codes))).offering(offers))
    }

    /// What a doubtful symbol would be in a game.
    fn rule(&self, code: u8, may_be_end: bool) -> Option<Rule> {
        let (census, symbols, count) = (self.census, &self.census.table.symbols, self.census.count(code));
        let is_letter = |code: u8| code.is_ascii_alphabetic() && census.count(code) <= 2;
        let neighbours = [Left, Right].map(|way| census.table.get(census.first(code).step(way)));
        let is_in_word = is_letter(code) && neighbours.iter().any(|&side| side != code && is_letter(side));
        let is_name =
            code.is_ascii_alphanumeric() && !symbols.is(code, TRAILS) && wall_likeness(symbols.name(code)) <= 0.0;
        // Doors may have been taken for the marks of the ends, as A and B are.
        let has_door = |key: u8| key.is_ascii_lowercase() && census.count(key.to_ascii_uppercase()) == 1;
        let is_among_keys = has_door(code) && self.doubtful.iter().filter(|&&key| has_door(key)).count() > 1;
        let has_other_case = is_among_keys || code.is_ascii_alphabetic() && self.doubtful.contains(&(code ^ b' '));
        // In rooms, the arrows of a route stand apart too.
        let arrows = self.doubtful.iter().filter(|&&code| self.walls.is_some() && symbols.is(code, ARROWS)).count();
        let stands_out = count > 1 || self.doubtful.len() <= 2;
        let rules = [
            (ONE_WAY, symbols.is(code, ARROWS) && arrows > 1),
            (PORTALS, count == 2 && is_name && !is_in_word && !may_be_end),
            (KEYS, has_other_case && !is_in_word),
            (TREASURE, symbols.is(code, TREASURES) && stands_out && !may_be_end),
        ];
        rules.into_iter().find_map(|(rule, fits)| fits.then_some(rule))
    }

    pub fn remark(&self) -> Option<String> {
        let (names, verb) =
            (self.census.table.symbols.listed(self.all), if self.all.len() == 1 { "was" } else { "were" });
        (!self.all.is_empty()).then(|| format!("{names} {verb} taken for floor"))
    }
}

/// Whether a symbol's cells form one unbranched line between two marks, as a drawn route does.
pub fn joins_two_marks(census: &Census, code: u8) -> bool {
    let (table, mut tips) = (census.table, 0);
    let is_on_line = |cell| {
        let neighbours = table.beside(cell).filter(|&side| side == code).count();
        tips += usize::from(neighbours == 1);
        neighbours == 2 || neighbours == 1 && table.beside(cell).any(|side| side != BLANK && census.count(side) == 1)
    };
    let is_long = census.count(code) > if code == b'1' { LINED_UP_BY_CHANCE } else { 2 };
    is_long && (code == b'#' || !table.symbols.is(code, SOLID)) && census.cells(code).all(is_on_line) && tips == 2
}
