//! Proposing which symbols of a block maze or a matrix are walls.

mod measure;

use std::cmp::Reverse;

use super::leftovers::joins_two_marks;
use super::score::{Ranked, rank, wall_likeness};
use super::usual::{SMILEYS, TREASURES, is_line, is_mark};
use super::{BLANK, Census, HALF, MOST, Outline, Stated, ratio};
use crate::{Error, ReadOptions};

/// So many of the commonest symbols are tried as the wall, however unusual they are.
const COMMONEST: usize = 3;
/// How much a symbol looks like a wall if a legend says that it is one: more than any other measure can undo.
const SAID: f32 = 3.0;

/// A table's symbols, and what is known of them beforehand.
pub struct Terrain<'a> {
    pub census: &'a Census<'a>,
    pub outline: Outline,
    /// The symbols to which the options give no meaning.
    pub free: Vec<u8>,
    /// What the text around the maze calls a wall.
    pub legend: Option<u8>,
    pub stated: &'a Stated,
    /// How often each symbol is on the outline.
    pub outermost: [usize; 256],
}

impl Terrain<'_> {
    /// The walls, and the other choices that have a say.
    pub fn walls(&self, options: &ReadOptions) -> Result<Ranked<Vec<u8>>, Error> {
        if options.costs.values {
            return Ok((self.those(|code| self.likeness(code) > HALF), Vec::new()));
        }
        let proposals = self.proposals(options);
        let measure = |walls| if proposals.len() > 1 { self.measure(walls) } else { Ok(Default::default()) };
        let rated = proposals.iter().map(|walls| Ok((measure(walls)?, walls.clone())));
        Ok(rank(rated.collect::<Result<_, Error>>()?).unwrap_or_default())
    }

    /// Why these are the `walls`, where that isn't plain.
    pub fn reason(&self, walls: &[u8]) -> &'static str {
        match *walls {
            _ if self.legend.is_some_and(|code| walls.contains(&code)) => ", as the legend says",
            [b'1'] => ", by convention",
            [code] if self.likeness(code) <= 0.0 && self.outline_share(walls) >= MOST => ", which frames it",
            _ => "",
        }
    }

    /// The main floor beside `walls`: blanks between cells, else a usual floor, else what is commonest.
    pub fn floor_beside(&self, walls: &[u8]) -> u8 {
        let (table, rest) = (self.census.table, self.census.those(|code| !walls.contains(&code)));
        // An empty entry beside a value that is floor is a value that went missing.
        let has_floor_value =
            !table.split.is_packed() && rest.iter().any(|code| *code == b'0' || !self.free.contains(code));
        let is_usual = |code| self.free.contains(&code) && wall_likeness(self.name(code)) < 0.0;
        let candidates = rest.into_iter().filter(|&code| self.is_terrain(code) || is_usual(code));
        let shown = candidates.max_by_key(|&code| (self.is_terrain(code), is_usual(code), self.census.count(code)));
        shown.filter(|_| !table.has_gaps || walls.contains(&BLANK) || has_floor_value).unwrap_or(BLANK)
    }

    /// Each likely symbol with the frame, if the maze has one of its own; and the frame alone.
    fn proposals(&self, options: &ReadOptions) -> Vec<Vec<u8>> {
        let (census, frame) = (self.census, self.frame());
        let mut symbols = self.those(|code| !frame.contains(&code));
        symbols.sort_by_key(|&code| Reverse(census.count(code)));
        let looks_like_wall = |code: u8| wall_likeness(self.name(code)) > 0.0 || self.legend == Some(code);
        let is_plainly_wall = |code: u8| looks_like_wall(code) && census.count(code) > 1 || self.likeness(code) >= 1.0;
        let has_plain_wall = self.free.iter().any(|&code| is_plainly_wall(code));
        let mut proposals = Vec::new();
        for (place, &wall) in symbols.iter().enumerate() {
            let is_its_like = |code| self.name(code) == "inf" || self.is(wall, SMILEYS) && self.is(code, SMILEYS);
            let walls = self.those(|code| code == wall || frame.contains(&code) || is_its_like(code));
            let leaves_floor = census.table.has_gaps || self.floor_beside(&walls) != BLANK;
            // Where terrain has costs, what is usually floor is the plain ground among it.
            let may_be_wall = self.likeness(wall) >= 0.0 || options.costs.symbols.is_empty();
            let is_loot = !frame.is_empty() && self.is(wall, TREASURES);
            let is_likely = match looks_like_wall(wall) {
                true => (is_plainly_wall(wall) || !has_plain_wall) && (leaves_floor || frame.is_empty()),
                false => place < COMMONEST && self.is_terrain(wall) && may_be_wall && !is_loot && leaves_floor,
            };
            proposals.extend((is_likely && !proposals.contains(&walls)).then_some(walls));
        }
        proposals.extend((!frame.is_empty() || !has_plain_wall).then_some(frame));
        proposals
    }

    /// The lines such as `+-|` on the outline, or else the symbols that make the outline and nothing within it.
    fn frame(&self) -> Vec<u8> {
        let outermost = |code: u8| self.outermost[usize::from(code)];
        let lines = self.those(|code| is_line(self.name(code)) || self.is(code, "-_=") && outermost(code) > 2);
        let has_uprights = lines.iter().any(|&code| !self.is(code, "+-_=") && outermost(code) > 1);
        if has_uprights && self.outline_share(&lines) >= 1.0 - MOST {
            return lines;
        }
        let frame = self.those(|code| self.likeness(code) >= 0.0 && outermost(code) > 2 && !self.is_inner(code));
        if self.outline_share(&frame) >= MOST { frame } else { Vec::new() }
    }

    fn outline_share(&self, codes: &[u8]) -> f32 {
        ratio(codes.iter().map(|&code| self.outermost[usize::from(code)]).sum(), self.outermost.iter().sum())
    }

    fn is_inner(&self, code: u8) -> bool {
        self.census.count(code) > self.outermost[usize::from(code)]
    }

    /// How much a symbol looks like a wall in this maze. One of a kind may be a mark, and a line between marks a route.
    fn likeness(&self, code: u8) -> f32 {
        let (usual, is_single) = (wall_likeness(self.name(code)), self.census.count(code) == 1);
        match code {
            _ if self.legend == Some(code) => SAID,
            _ if !self.free.contains(&code) => wall_likeness(" "),
            _ if usual > 0.0 && (is_single && is_mark(self.name(code)) || joins_two_marks(self.census, code)) => 0.0,
            _ => usual,
        }
    }

    /// Whether `code` has a cost, is declared floor, or occurs too often to be an end.
    fn is_terrain(&self, code: u8) -> bool {
        !self.free.contains(&code) || self.census.count(code) > 1 + usize::from(is_mark(self.name(code)))
    }

    pub fn those(&self, test: impl Fn(u8) -> bool) -> Vec<u8> {
        self.free.iter().copied().filter(|&code| test(code)).collect()
    }

    fn is(&self, code: u8, list: &str) -> bool {
        self.census.table.symbols.is(code, list)
    }

    fn name(&self, code: u8) -> &str {
        self.census.table.symbols.name(code)
    }
}
