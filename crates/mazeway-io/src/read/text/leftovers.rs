//! The symbols that are neither wall, floor nor an end. None is passed over in silence.

use super::census::Census;
use super::sample::{HALF, MOST, ratio, share};
use super::score::wall_likeness;
use super::symbols::MORE_NUMBERS;
use super::usual::{ARROWS, SOLID, TRAILS, TREASURES};
use crate::maze::Ends;
use crate::{Error, Offer};

/// The cells of a symbol that are enough to judge it by.
const GLANCE: usize = 256;
/// More kinds than this, over more of the cells than that, are no items on a floor.
const FEW_KINDS: usize = 2;
const FEW_CELLS: f32 = 0.05;
/// So many walls of a matrix may form a line by chance.
const LINED_UP_BY_CHANCE: usize = 8;

pub struct Leftovers<'a> {
    census: &'a Census<'a>,
    /// Drawn routes, and what is usually floor.
    harmless: Vec<u8>,
    /// Those that may as well be walls.
    pub doubtful: Vec<u8>,
    /// What the options already call floor, which an offer must repeat.
    declared: &'a [u8],
}

impl<'a> Leftovers<'a> {
    pub fn new(census: &'a Census<'a>, codes: &[u8], declared: &'a [u8]) -> Self {
        let (table, symbols) = (census.table, &census.table.symbols);
        let trails: Vec<_> = codes.iter().copied().filter(|&code| symbols.is(code, TRAILS)).collect();
        let cells = trails.iter().flat_map(|&code| census.cells(code).take(GLANCE));
        let is_joined =
            share(cells, |cell| table.beside(cell).any(|code| trails.contains(&code) || is_single(census, code)))
                >= MOST;
        let leaves_a_mark = |trail| {
            census
                .present
                .iter()
                .any(|&code| is_single(census, code) && table.beside(census.first(code)).any(|side| side == trail))
        };
        let is_harmless = |&&code: &&u8| match wall_likeness(symbols.name(code)) {
            likeness if likeness < -HALF => true,
            likeness if trails.contains(&code) && is_joined => likeness <= 0.0 || leaves_a_mark(code),
            _ => joins_two_marks(census, code),
        };
        let (harmless, doubtful) = codes.iter().partition(is_harmless);
        Self { census, harmless, doubtful, declared }
    }

    /// The offer to take `codes` for floor.
    pub fn as_floor(&self, codes: &[u8]) -> Offer {
        let table = self.census.table;
        Offer::new(format!("{} can be walked on", table.symbols.listed(codes)))
            .with("floor", table.list_of(&[self.declared, codes].concat()))
    }

    /// Whether there are too many to be items on the floor of a maze.
    pub fn are_many(&self) -> bool {
        self.doubtful.len() > FEW_KINDS && self.share_of_cells(&self.doubtful) > FEW_CELLS
    }

    pub fn may_be_costs(&self) -> bool {
        let numbers: Vec<_> =
            self.doubtful.iter().copied().filter(|&code| self.census.table.symbols.value(code).is_some()).collect();
        let is_varied =
            numbers.len() > FEW_KINDS || numbers.len() > 1 && self.census.total(&numbers) > 2 * numbers.len();
        is_varied && self.share_of_cells(&numbers) > FEW_CELLS || numbers.contains(&MORE_NUMBERS)
    }

    fn share_of_cells(&self, codes: &[u8]) -> f32 {
        ratio(self.census.total(codes), self.census.table.rows.len() * self.census.table.cols)
    }

    /// Refuses symbols that suggest the rules of a game, by which the shortest way isn't the answer.
    pub fn check_for_rules(&self, ends: &Ends, as_walls: impl Fn(&[u8]) -> Option<Offer>) -> Result<(), Error> {
        let (census, table) = (self.census, self.census.table);
        let is_word = |code| {
            table
                .beside(census.first(code))
                .any(|side| side.is_ascii_alphabetic() && side != code && census.count(side) <= 2)
        };
        let is_key = |code: u8| code.is_ascii_alphabetic() && self.doubtful.contains(&(code ^ b' ')) && !is_word(code);
        let may_be_end =
            |code| ends.guesses.iter().any(|guess| [guess.start, guess.goal].contains(&census.first(code)));
        let is_plain = |code: u8| {
            code.is_ascii_alphanumeric()
                && !table.symbols.is(code, TRAILS)
                && wall_likeness(table.symbols.name(code)) <= 0.0
        };
        let is_portal = |code| census.count(code) == 2 && is_plain(code) && !is_word(code) && !may_be_end(code);
        let is_treasure = |code| {
            table.symbols.is(code, TREASURES)
                && !may_be_end(code)
                && (census.count(code) > 1 || self.doubtful.len() <= FEW_KINDS)
        };
        let is_one_way = |code| {
            as_walls(&[]).is_some()
                && table.symbols.is(code, ARROWS)
                && self.doubtful.iter().any(|&other| other != code && table.symbols.is(other, ARROWS))
        };
        let looks: [(&dyn Fn(u8) -> bool, _); 4] = [
            (&is_one_way, "one-way steps"),
            (&is_portal, "portals"),
            (&is_key, "keys and doors"),
            (&is_treasure, "things to collect"),
        ];
        let codes: Vec<_> =
            self.doubtful.iter().copied().filter(|&code| looks.iter().any(|(test, _)| test(code))).collect();
        let Some((_, what)) = looks.iter().find(|(test, _)| codes.iter().any(|&code| test(code))) else {
            return Ok(());
        };
        let cause =
            format!("{} may stand for {what}, and Mazeway knows only walls and floor", table.symbols.listed(&codes));
        Err(Error::ambiguous(cause).offering([self.as_floor(&codes)].into_iter().chain(as_walls(&codes))))
    }

    pub fn codes(&self) -> impl Iterator<Item = u8> {
        self.doubtful.iter().chain(&self.harmless).copied()
    }

    pub fn remark(&self) -> Option<String> {
        let (codes, symbols) = (self.codes().collect::<Vec<_>>(), &self.census.table.symbols);
        let verb = if codes.len() == 1 { "was" } else { "were" };
        (!codes.is_empty()).then(|| format!("{} {verb} taken for floor", symbols.listed(&codes)))
    }
}

fn is_single(census: &Census, code: u8) -> bool {
    census.count(code) == 1 && census.present.contains(&code)
}

/// Whether a symbol's cells form one unbranched line between two marks, as a drawn route does.
pub fn joins_two_marks(census: &Census, code: u8) -> bool {
    let mut tips = 0;
    let is_on_line = |cell| match census.table.beside(cell).filter(|&side| side == code).count() {
        1 => {
            tips += 1;
            census.table.beside(cell).any(|side| is_single(census, side))
        }
        neighbours => neighbours == 2,
    };
    let fewest = if code == b'1' { LINED_UP_BY_CHANCE } else { 2 };
    let is_filled_in = code != b'#' && census.table.symbols.is(code, SOLID);
    census.count(code) > fewest && !is_filled_in && census.cells(code).all(is_on_line) && tips == 2
}
