//! Hadlock's search, a tile at a time.
//!
//! It runs from the goals to the start. Level `k` holds the cells reached with `k` moves away from the start, and a
//! level floods toward the start through whole tiles. Neighbours differ by at most one level, so the parity of each
//! cell's level is enough to find the way back, which is then in the right order.

use super::aim::Aim;
use super::stack::Stack;
use super::tiles::{self, ACROSS_COLS, ACROSS_ROWS, LEFT_EDGE, MARK, Planes, RIGHT_EDGE, SHUT, Tile};
use crate::memory::{Grow, OutOfMemory, zeroed_if_short};
use crate::meter::{Halt, Meter};
use crate::route_builder::RouteBuilder;
use crate::search::Verdict;
use crate::{Bitmap, Cell, Direction, Route};

/// The cells of work that a visit to a tile counts as.
const VISIT: usize = 8;
/// The tiles that a visit can spill into.
const SIDES: usize = Direction::STRAIGHT.len();

#[derive(Default)]
pub(super) struct DetourSearch {
    tiles: Vec<Planes>,
    /// Tiles a row.
    width: usize,
    /// The tiles to clear before the next search.
    loaded: Vec<u32>,
    /// Cells to flood from on this level.
    now: Stack<(Tile, u64)>,
    /// Tiles with cells that wait for the next level.
    later: Stack<Tile>,
    /// The goals not yet flooded from, each with its level, the lowest last.
    sources: Vec<(usize, Cell)>,
}

/// A search gives up once it is past both so many moves away from the start and so many cells of work.
#[derive(Clone, Copy)]
pub(super) struct Patience {
    pub detours: usize,
    pub work: usize,
}

impl Patience {
    pub const ENDLESS: Self = Self { detours: usize::MAX, work: usize::MAX };
}

impl DetourSearch {
    /// Declines if patience runs out.
    pub fn search(
        &mut self,
        floor: &Bitmap,
        start: Cell,
        goals: &[Cell],
        patience: Patience,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        let left = meter.left();
        let give_up =
            |detours, _, meter: &Meter| detours > patience.detours && left - meter.left() > patience.work as u64;
        let found = self.by_level(floor, start, goals.iter().copied(), give_up, meter)?;
        // Levels can't tell 2k moves from 2k + 1, so an odd answer may have hidden a goal that is one move closer.
        let mut even = goals.iter().copied().filter(|goal| goal.manhattan(start) % 2 == 0).peekable();
        if let (Verdict::Answered(Some(route)), Some(_)) = (&found, even.peek())
            && let moves = route.moves()
            && moves % 2 == 1
            && let closer @ Verdict::Answered(Some(_)) =
                self.by_level(floor, start, even, |_, level, _| level > moves / 2, meter)?
        {
            return Ok(closer);
        }
        Ok(found)
    }

    /// Finds a route whose moves, halved and rounded down, are fewest; that number is its level. Before each level,
    /// `give_up` is told how many have gone before, and the level.
    fn by_level(
        &mut self,
        floor: &Bitmap,
        start: Cell,
        goals: impl Iterator<Item = Cell>,
        give_up: impl Fn(usize, usize, &Meter) -> bool,
        meter: &mut Meter,
    ) -> Result<Verdict, Halt> {
        self.reset(floor)?;
        for goal in goals {
            self.sources.try_push((goal.manhattan(start) / 2, goal))?;
        }
        self.sources.sort_unstable_by(|a, b| b.cmp(a));
        let (aim, mut level, mut done) = (Aim::at(start), 0, 0);
        loop {
            level = match (self.later.items().len(), self.sources.last()) {
                (0, None) => return Ok(Verdict::Answered(None)),
                (0, Some(&(first, _))) => first,
                _ => level + 1,
            };
            if give_up(done, level, meter) {
                return Ok(Verdict::Declined);
            }
            self.begin_level(level)?;
            if self.flood(floor, &aim, if level % 2 == 1 { u64::MAX } else { 0 }, meter)? {
                return Ok(Verdict::Answered(Some(self.way_back(floor, start)?)));
            }
            done += 1;
        }
    }

    fn reset(&mut self, floor: &Bitmap) -> Result<(), OutOfMemory> {
        let waiting = self.later.items().iter().map(|place| place.index(self.width));
        for at in self.loaded.drain(..).map(|at| at as usize).chain(waiting) {
            self.tiles[at] = Planes::default();
        }
        self.now.clear();
        self.later.clear();
        self.sources.clear();
        let (height, width) = tiles::size(floor);
        self.width = width;
        zeroed_if_short(&mut self.tiles, height * width)
    }

    fn begin_level(&mut self, level: usize) -> Result<(), OutOfMemory> {
        self.now.make_room(self.later.items().len())?;
        for &place in self.later.items() {
            let tile = &mut self.tiles[place.index(self.width)];
            let waiting = tile[MARK] & !tile[SHUT];
            tile[MARK] ^= waiting;
            self.now.push_if(waiting != 0, (place, waiting));
        }
        self.later.clear();
        while let Some((_, goal)) = self.sources.pop_if(|source| source.0 == level) {
            self.now.make_room(1)?;
            self.now.push_if(true, Tile::of(goal));
        }
        Ok(())
    }

    /// Floods one level, depth first so that the last one ends early. True if it reached the start.
    fn flood(&mut self, floor: &Bitmap, aim: &Aim, odd: u64, meter: &mut Meter) -> Result<bool, Halt> {
        let (tiles, width) = (&mut self.tiles[..], self.width);
        while let Some((place, seeds)) = self.now.pop() {
            let at = place.index(width);
            let [mut shut, mark] = tiles[at];
            if shut == 0 {
                shut = place.walls(floor);
                self.loaded.try_push(at as u32)?;
            }
            let reached = aim.flood(place, seeds, !shut);
            shut |= reached;
            let beside = tiles::around(reached) & !shut;
            tiles[at] = [shut, mark & !reached | reached & odd | beside];
            self.now.make_room(SIDES)?;
            self.later.make_room(1 + SIDES)?;
            self.later.push_if((beside != 0) & (mark & !shut == 0), place);
            if place == aim.place && reached & aim.bit != 0 {
                return Ok(true);
            }
            meter.spend(VISIT)?;
            if reached == 0 {
                continue;
            }
            let mut spill = |next: Tile, cells: u64, toward: bool| {
                let tile = &mut tiles[next.index(width)];
                let cells = cells & !tile[SHUT];
                if toward {
                    self.now.push_if(cells != 0, (next, cells));
                } else {
                    self.later.push_if((cells != 0) & (tile[MARK] & !tile[SHUT] == 0), next);
                    tile[MARK] |= cells;
                }
            };
            let Tile { row, col } = place;
            spill(Tile { row: row - 1, col }, reached << ACROSS_ROWS, row > aim.place.row);
            spill(Tile { row: row + 1, col }, reached >> ACROSS_ROWS, row < aim.place.row);
            spill(Tile { row, col: col - 1 }, (reached & LEFT_EDGE) << ACROSS_COLS, col > aim.place.col);
            spill(Tile { row, col: col + 1 }, (reached & RIGHT_EDGE) >> ACROSS_COLS, col < aim.place.col);
        }
        Ok(false)
    }

    fn way_back(&self, floor: &Bitmap, start: Cell) -> Result<Route, OutOfMemory> {
        let parity = |cell: Cell| {
            let (place, bit) = floor.get(cell).then(|| Tile::of(cell))?;
            let tile = self.tiles[place.index(self.width)];
            (tile[SHUT] & bit != 0).then_some(tile[MARK] & bit != 0)
        };
        let (mut route, mut cell, mut odd) = (RouteBuilder::default(), start, parity(start) == Some(true));
        // Going straight on for as long as that is right gives a route with few turns.
        let (mut heading, mut failures) = (0, 0);
        while failures < SIDES {
            let (direction, mut steps) = (Direction::STRAIGHT[heading % SIDES], 0);
            loop {
                let next = cell.step(direction);
                let Some(found) = parity(next) else { break };
                // The search came the other way, and changed level just where it moved away from the start.
                let (changes_level, nears_start) = (found != odd, next.manhattan(start) < cell.manhattan(start));
                if changes_level != nears_start {
                    break;
                }
                (cell, odd, steps) = (next, found, steps + 1);
            }
            route.push(direction, steps)?;
            failures = if steps == 0 { failures + 1 } else { 1 };
            heading += 1;
        }
        Ok(route.finish(start))
    }
}
