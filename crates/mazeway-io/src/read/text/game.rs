//! The symbols to which the options give a rule: stairs, portals, arrows, keys and things to collect.

use mazeway::internal::{HAS_RULES, collected};
use mazeway::{Cell, Link, Rules, Signs};

use super::{Census, Table};
use crate::{Error, FileRules, Maze};

/// Each arrow, and its plain spelling.
const ARROWS: [(&str, char); 4] = [("^↑", '^'), ("v↓", 'v'), ("<←", '<'), (">→", '>')];

/// The codes that have each rule.
#[derive(Default)]
pub struct Game {
    stairs: Option<Vec<u8>>,
    portals: Vec<u8>,
    collected: Vec<u8>,
    arrows: Vec<(u8, char)>,
    letters: Vec<u8>,
}

impl Game {
    pub fn new(table: &mut Table, rules: &FileRules) -> Self {
        let [stairs, portals, collected] =
            [&rules.stairs, &rules.portals, &rules.collect].map(|list| table.codes_of(list.as_deref()));
        Self { stairs: rules.stairs.as_ref().map(|_| stairs), portals, collected, arrows: vec![], letters: vec![] }
    }

    /// Takes the arrows, and the letters that occur in both cases, but for those that are `given` another meaning.
    pub fn take_usual_symbols(&mut self, census: &Census, rules: &FileRules, given: &[u8]) {
        let listed = [self.stairs.as_deref().unwrap_or_default(), &self.portals, given].concat();
        for (spellings, arrow) in ARROWS.into_iter().filter(|_| rules.arrows) {
            let codes = census.those(|code| census.table.symbols.is(code, spellings) && !listed.contains(&code));
            self.arrows.extend(codes.into_iter().map(|code| (code, arrow)));
        }
        let is_arrow = |code| self.arrows.iter().any(|arrow| arrow.0 == code);
        let is_free = |code: u8| census.count(code) > 0 && !listed.contains(&code) && !is_arrow(code);
        self.letters =
            census.those(|code| rules.keys && code.is_ascii_alphabetic() && is_free(code) && is_free(code ^ b' '));
    }

    /// Takes the `others` that are letters too, and says which of them are doors that nothing opens.
    pub fn take_lone_letters(&mut self, table: &Table, others: &mut Vec<u8>) -> Option<String> {
        let lone: Vec<_> = others.extract_if(.., |code| code.is_ascii_alphabetic()).collect();
        let doors: Vec<_> = lone.iter().copied().filter(u8::is_ascii_uppercase).collect();
        self.letters.extend(lone);
        (!doors.is_empty()).then(|| format!("no key opens {}", table.symbols.listed(&doors)))
    }

    /// All of them, which are floor.
    pub fn codes(&self) -> Vec<u8> {
        let arrows = Vec::from_iter(self.arrows.iter().map(|arrow| arrow.0));
        [self.stairs.as_deref().unwrap_or_default(), &self.portals, &self.collected, &arrows, &self.letters].concat()
    }

    /// The symbols that `option` has been given, which an offer must repeat.
    pub fn given(&self, option: &str) -> &[u8] {
        if option == "portals" { &self.portals } else { &self.collected }
    }

    /// The link of each portal.
    pub fn portals(&self, census: &Census) -> Result<Vec<Link>, Error> {
        let table = census.table;
        let link = |&code: &u8| {
            let times = match Vec::from_iter(census.cells(code).take(3).map(|cell| table.position(cell)))[..] {
                [from, to] => return Ok(Link::new(from, to)),
                [] => "never".into(),
                [only] => format!("only at {only}"),
                _ => format!("{} times", census.count(code)),
            };
            let portal = table.symbols.quoted(code);
            Err(Error::bad_option(format!("the portal {portal} must occur twice, but it occurs {times}")))
        };
        self.portals.iter().map(link).collect()
    }

    /// The `maze` with these rules.
    pub fn give_to(&self, mut maze: Maze, census: &Census, portals: Vec<Link>) -> Result<Maze, Error> {
        if !HAS_RULES {
            return Ok(maze);
        }
        let (table, floors) = (census.table, census.table.floors);
        let position = move |cell: Cell| table.position(cell);
        let cells = |codes: &[u8]| collected(codes.iter().flat_map(|&code| census.cells(code)));
        let signs = |signs: Vec<(u8, char)>| {
            let each = |(code, sign)| census.cells(code).map(move |cell| (sign, position(cell)));
            collected(signs.into_iter().flat_map(each)).map(Signs)
        };
        let mut rules = Rules {
            floors,
            stairs: self
                .stairs
                .as_deref()
                .map(|codes| collected(cells(codes)?.into_iter().map(position)))
                .transpose()?,
            arrows: signs(self.arrows.clone())?,
            keys: signs(self.letters.iter().map(|&code| (code, code.into())).collect())?,
            ..Rules::default()
        };
        rules.neighbours.links = portals;
        let absent = self.collected.iter().chain(self.stairs.iter().flatten()).filter(|&&code| census.count(code) == 0);
        maze.remarks.extend(absent.map(|&code| format!("no cell shows {}", table.symbols.quoted(code))));
        (maze.stops, maze.grid) = (cells(&self.collected)?, maze.grid.with_rules(rules)?);
        Ok(maze)
    }
}
