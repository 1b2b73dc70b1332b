//! Proposing which symbols of a block maze or a matrix are walls.

mod measure;

use std::cmp::Reverse;

use super::census::Census;
use super::ends::Stated;
use super::leftovers::joins_two_marks;
use super::sample::{HALF, MOST, share};
use super::score::{rank, wall_likeness};
use super::symbols::BLANK;
use super::usual::{SMILEYS, SOLID, is_line, is_mark};
use crate::maze::Standing;
use crate::{Error, ReadOptions};
use measure::Outline;

/// So many of the commonest symbols are tried as the wall, however unusual they are.
const COMMONEST: usize = 3;

/// The symbols that are walls, and why, where that isn't plain.
#[derive(Default)]
pub struct Walls {
    pub codes: Vec<u8>,
    pub reason: &'static str,
    pub rivals: Vec<(Vec<u8>, Standing)>,
}

/// A table's symbols, and what is known of them beforehand.
pub struct Terrain<'a> {
    pub census: &'a Census<'a>,
    /// The symbols to which the options give no meaning.
    pub free: Vec<u8>,
    /// What the text around the maze calls a wall.
    pub legend: Option<u8>,
    pub stated: &'a Stated,
}

impl Terrain<'_> {
    pub fn walls(&self, options: &ReadOptions) -> Result<Walls, Error> {
        if options.costs.values {
            let is_wall = |code| self.is(code, SOLID) || self.likeness(code) > HALF;
            return Ok(Walls { codes: self.those(is_wall), ..Walls::default() });
        }
        let outline = Outline::of(self.census.table);
        let proposals =
            self.proposals(&outline, options).into_iter().map(|walls| Ok((self.measure(&walls, &outline)?, walls)));
        let Some(((_, codes), rivals)) = rank(proposals.collect::<Result<_, Error>>()?, |rated| rated.0) else {
            return Ok(Walls::default());
        };
        let reason = match codes[..] {
            _ if self.legend.is_some_and(|code| codes.contains(&code)) => ", as the legend says",
            [b'1'] => ", by convention",
            [code] if wall_likeness(self.name(code)) <= 0.0 && outline.is_made_of(&codes) => ", which frames it",
            _ => "",
        };
        Ok(Walls {
            codes,
            reason,
            rivals: rivals.into_iter().map(|((_, codes), standing)| (codes, standing)).collect(),
        })
    }

    /// The main floor, if `walls` are the walls: a usual one if there is one, else what is commonest, else blanks.
    pub fn floor_beside(&self, walls: &[u8]) -> u8 {
        let (census, table) = (self.census, self.census.table);
        let rest = census.those(|code| !walls.contains(&code));
        let is_usual = |&code: &u8| self.free.contains(&code) && wall_likeness(self.name(code)) < 0.0;
        let is_terrain = |&code: &u8| self.is_terrain(code);
        let commonest =
            |test: &dyn Fn(&u8) -> bool| rest.iter().copied().filter(test).max_by_key(|&code| census.count(code));
        let gaps = (table.has_gaps && !walls.contains(&BLANK)).then_some(BLANK);
        // An empty entry beside a value that is floor is a value that went missing.
        let is_floor_value = |code: &u8| *code == b'0' || !self.free.contains(code);
        let floor = gaps.filter(|_| table.split.is_packed() || commonest(&is_floor_value).is_none());
        let floor = floor.or_else(|| commonest(&|code| is_usual(code) && is_terrain(code)));
        floor.or_else(|| commonest(&is_terrain)).or_else(|| commonest(&is_usual)).unwrap_or(BLANK)
    }

    /// Each likely symbol with the frame, if the maze has one of its own; and the frame alone.
    fn proposals(&self, outline: &Outline, options: &ReadOptions) -> Vec<Vec<u8>> {
        let frame = self.frame(outline);
        let mut symbols = self.those(|code| !frame.contains(&code));
        symbols.sort_by_key(|&code| Reverse(self.census.count(code)));
        let is_repeated = |code: u8| self.census.count(code) > 1;
        let looks_like_wall = |code: u8| wall_likeness(self.name(code)) > 0.0 || self.legend == Some(code);
        let has_usual_wall = self.free.iter().any(|&code| is_repeated(code) && looks_like_wall(code));
        let mut proposals = Vec::new();
        for (place, &code) in symbols.iter().enumerate() {
            let walls = [self.with_its_like(code), frame.clone()].concat();
            let leaves_floor = || self.floor_beside(&walls) != BLANK || self.census.table.has_gaps;
            // Where terrain has costs, what is usually floor is the plain ground among it.
            let may_be_wall = self.likeness(code) >= 0.0 || options.costs.symbols.is_empty();
            let is_likely = match looks_like_wall(code) {
                true => {
                    (is_repeated(code) || !has_usual_wall || self.legend == Some(code))
                        && (frame.is_empty() || leaves_floor())
                }
                false => place < COMMONEST && self.is_terrain(code) && may_be_wall && leaves_floor(),
            };
            proposals.extend(is_likely.then_some(walls));
        }
        let may_have_no_walls = !has_usual_wall && !self.free.iter().any(|&code| self.is(code, SOLID));
        proposals.extend((!frame.is_empty() || may_have_no_walls).then_some(frame));
        proposals.iter_mut().for_each(|walls| walls.sort_unstable());
        proposals.dedup();
        proposals
    }

    /// The lines such as `+-|` on the outline, or else the symbols that make the outline and nothing within it.
    fn frame(&self, outline: &Outline) -> Vec<u8> {
        let on_outline = |code: u8| outline.cells.iter().filter(|&&cell| cell == code).count();
        let lines = self.those(|code| is_line(self.name(code)) || self.is(code, "-_=") && on_outline(code) > 2);
        let has_uprights = lines.iter().any(|&code| !self.is(code, "+-_=") && on_outline(code) > 1);
        if has_uprights && share(&outline.cells, |code| lines.contains(code)) >= 1.0 - MOST {
            return lines;
        }
        let frame = self.those(|code| self.likeness(code) >= 0.0 && on_outline(code) > 2 && !outline.encloses(code));
        if outline.is_made_of(&frame) { frame } else { Vec::new() }
    }

    /// `wall`, and the symbols that are walls if it is.
    fn with_its_like(&self, wall: u8) -> Vec<u8> {
        self.those(|code| code == wall || self.name(code) == "inf" || self.is(wall, SMILEYS) && self.is(code, SMILEYS))
    }

    /// How much a symbol looks like a wall in this maze. One of a kind may be a mark, and a line between marks a route.
    fn likeness(&self, code: u8) -> f32 {
        const SAID: f32 = 3.0;
        let usual = wall_likeness(self.name(code));
        let is_route = || joins_two_marks(self.census, code);
        match code {
            _ if self.legend == Some(code) => SAID,
            _ if !self.free.contains(&code) => wall_likeness(" "),
            _ if usual > 0.0 && (self.census.count(code) == 1 && is_mark(self.name(code)) || is_route()) => 0.0,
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
