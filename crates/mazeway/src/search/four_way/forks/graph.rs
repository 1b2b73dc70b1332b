//! The forks that searches have met, and the passages between them.

use super::passage::Passage;
use super::span::{PassageEnd, Span};
use crate::grid::Floor;
use crate::memory::{Grow, OutOfMemory, zeroed_if_short};
use crate::meter::{Halt, Meter};
use crate::search::label_queue::NONE;
use crate::{Bitmap, Cell, Direction};

/// The number that stands for a place on no fork.
pub(super) const NO_FORK: u32 = 0;
const _: () = assert!(NO_FORK == 0, "zeroed memory must hold no forks");
/// The forks and links of a short query.
const FIRST_ROOM: usize = 32;
/// Looking for what one edit has touched takes about as long as finding this many forks again.
const FORKS_AN_EDIT: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Fork {
    /// The index in the floor of its first cell.
    index: u32,
    /// Another fork that begins in the same word.
    next_in_word: u32,
    links: ForkLinks,
    /// The last label that the current search went on from here.
    pub visit: u32,
}

#[derive(Clone, Copy)]
enum ForkLinks {
    Unknown,
    /// Only that a link leads here from a fork, which saves scanning it again from this end.
    Entrance {
        link: u32,
        from: u32,
        row: u32,
    },
    /// The `count` passages that aren't dead ends, and the rows that it takes to find them.
    Known {
        first: u32,
        count: u32,
        rows: u32,
    },
}

/// Filled as searches go. It holds only what scanning would find again, so it never changes a route.
#[derive(Default)]
pub(super) struct ForkGraph {
    stamp: u64,
    pub forks: Vec<Fork>,
    /// Each passage with the fork that it leads to.
    links: Vec<(Passage, u32)>,
    /// For each word of the floor, a fork that begins in it.
    in_word: Vec<u32>,
    /// How many links belong to no fork any more.
    dropped: usize,
}

impl ForkGraph {
    /// Drops what edits have changed. It starts afresh on another floor, or if it has more than `most_forks`.
    pub fn adopt(&mut self, floor: &Floor, most_forks: usize) -> Result<(), OutOfMemory> {
        let edits = floor.journal().since(std::mem::replace(&mut self.stamp, floor.journal().stamp()));
        if let Some(edits) = edits.filter(|edits| edits.len() * FORKS_AN_EDIT < self.forks.len())
            && self.forks.len() + self.dropped <= most_forks
        {
            edits.for_each(|cell| self.forget_around(floor.bits(), cell));
            return Ok(());
        }
        self.dropped = 0;
        self.forks.drain(..).for_each(|fork| self.in_word[fork.index as usize / 64] = NO_FORK);
        self.links.clear();
        zeroed_if_short(&mut self.in_word, floor.bits().words().len())?;
        self.forks.make_room(FIRST_ROOM)?;
        self.links.make_room(FIRST_ROOM)?;
        self.forks.try_push(Fork { index: 0, next_in_word: NO_FORK, links: ForkLinks::Unknown, visit: NONE })
    }

    /// An edit changes the spans beside it, and so the passages that lead to them.
    fn forget_around(&mut self, floor: &Bitmap, cell: Cell) {
        let span_of = |cell: Cell| floor.get(cell).then(|| Span::of(floor, cell));
        // An open cell shares its span with those to its left and right.
        let beside = |way: Direction| span_of(cell.step(way));
        let level =
            span_of(cell).map_or_else(|| [Direction::Left, Direction::Right].map(beside), |own| [Some(own), None]);
        let changed = [level[0], level[1], beside(Direction::Up), beside(Direction::Down)];
        for span in changed.into_iter().flatten() {
            self.forget(span);
            for way in [Direction::Up, Direction::Down] {
                for next in span.neighbours(floor, way).filter(|&next| !changed.contains(&Some(next))) {
                    if let PassageEnd::Fork(fork) = span.follow(floor, next, way, |_| true) {
                        self.forget(fork);
                    }
                }
            }
        }
    }

    fn forget(&mut self, span: Span) {
        let number = self.find(span) as usize;
        if let ForkLinks::Known { count, .. } = std::mem::replace(&mut self.forks[number].links, ForkLinks::Unknown) {
            self.dropped += count as usize;
        }
    }

    /// The number of the fork that `span` is, or [`NO_FORK`] if it has none yet.
    #[inline(always)]
    fn find(&self, span: Span) -> u32 {
        let mut number = self.in_word[span.first / 64];
        while number != NO_FORK && self.forks[number as usize].index != span.first as u32 {
            number = self.forks[number as usize].next_in_word;
        }
        number
    }

    /// The number of the fork that `span` is.
    #[inline(always)]
    pub fn number(&mut self, span: Span) -> Result<u32, OutOfMemory> {
        if let known @ 1.. = self.find(span) {
            return Ok(known);
        }
        let (index, head) = (span.first as u32, &mut self.in_word[span.first / 64]);
        let next_in_word = std::mem::replace(head, self.forks.len() as u32);
        self.forks.try_push(Fork { index, next_in_word, links: ForkLinks::Unknown, visit: NONE })?;
        Ok(*head)
    }

    /// The links out of `fork`, on which `cell` lies.
    #[inline(always)]
    pub fn links(
        &mut self,
        floor: &Bitmap,
        fork: u32,
        cell: Cell,
        meter: &mut Meter,
    ) -> Result<&[(Passage, u32)], Halt> {
        let (links, rows) = match self.forks[fork as usize].links {
            // Whether a budget suffices must not depend on earlier queries.
            ForkLinks::Known { first, count, rows } => {
                (first..first + count, if meter.has_budget() { rows } else { 0 })
            }
            _ => {
                let first = self.links.len() as u32;
                let rows = self.discover(floor, fork, Span::of(floor, cell))?;
                let end = self.links.len() as u32;
                self.forks[fork as usize].links = ForkLinks::Known { first, count: end - first, rows };
                (first..end, rows)
            }
        };
        meter.spend(rows as usize)?;
        Ok(&self.links[links.start as usize..links.end as usize])
    }

    /// Adds the links of `fork`, and counts the rows of all its passages.
    #[inline(never)]
    fn discover(&mut self, floor: &Bitmap, fork: u32, span: Span) -> Result<u32, OutOfMemory> {
        // A copy of the loops for each way has no tests left in it.
        Ok(self.explore(floor, fork, span, Direction::Up)? + self.explore(floor, fork, span, Direction::Down)?)
    }

    #[inline(always)]
    fn explore(&mut self, floor: &Bitmap, fork: u32, span: Span, way: Direction) -> Result<u32, OutOfMemory> {
        let back = match self.forks[fork as usize].links {
            ForkLinks::Entrance { link, from, row } if (row as usize > span.row) == (way == Direction::Down) => {
                Some((self.links[link as usize].0.reversed(row as usize), from))
            }
            _ => None,
        };
        let mut rows = 0;
        for next in span.neighbours(floor, way) {
            let (first, last) = next.cols(floor);
            let (passage, to) = match back {
                Some(back) if (first..=last).contains(&back.0.mouth()) => back,
                _ => self.scan(floor, fork, span, next, way)?,
            };
            rows += passage.last_row().abs_diff(span.row) as u32;
            if to != NO_FORK {
                self.links.try_push((passage, to))?;
            }
        }
        Ok(rows)
    }

    /// The link from `span`, which is `fork`, through its neighbour `next`. It will be the next of the links.
    #[inline(always)]
    fn scan(
        &mut self,
        floor: &Bitmap,
        fork: u32,
        span: Span,
        next: Span,
        way: Direction,
    ) -> Result<(Passage, u32), OutOfMemory> {
        let mut passage = Passage::new(floor, span);
        let extend = |span| {
            passage.extend(floor, span);
            true
        };
        let PassageEnd::Fork(end) = span.follow(floor, next, way, extend) else { return Ok((passage, NO_FORK)) };
        let to = self.number(end)?;
        if let links @ ForkLinks::Unknown = &mut self.forks[to as usize].links {
            *links = ForkLinks::Entrance { link: self.links.len() as u32, from: fork, row: span.row as u32 };
        }
        Ok((passage, to))
    }
}
