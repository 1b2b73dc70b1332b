//! The cost of each cell, in the narrowest type that holds them all exactly.

use std::borrow::Cow;

use fearless_simd::{Level, dispatch};

use super::codes::{Code, Codes, with_codes};
use super::derived::Derived;
use super::journal::Journal;
use super::seams::{Seams, seam_share};
use crate::memory::{OutOfMemory, collected, copied, zeroed};
use crate::sample::scattered_places;
use crate::{Bitmap, Cell, Price};

/// The cells whose median stands for the usual cost. Every query on terrain looks at them, so they are few.
const USUAL_SAMPLE: usize = 12;
/// The fewest cells in a block. Vector code scans this many in the time that an edit takes anyway.
const LEAST_BLOCK: usize = 1024;
/// The costs that are encoded between two checks that all were exact, so that too narrow a type is given up early.
const PIECE: usize = 4096;

/// The cheapest and the dearest floor among some cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Spread {
    pub(crate) least: f64,
    pub(crate) most: f64,
}

impl Spread {
    const NO_FLOOR: Self = Self { least: f64::INFINITY, most: 0.0 };

    fn of<C: Code>(codes: &[C]) -> Self {
        let wall = C::default();
        // Shifting down makes walls the largest code, out of the minimum's way.
        let widen = |(least, most): (C, C), &code: &C| (least.min(code.shifted(-1)), most.max(code));
        let (least, most) = dispatch!(Level::new(), _simd => codes.iter().fold((wall.shifted(-1), wall), widen));
        if most == wall { Self::NO_FLOOR } else { Self { least: least.shifted(1).cost(), most: most.cost() } }
    }

    fn joined(spreads: &[Self]) -> Self {
        let join = |a: Self, b: &Self| Self { least: a.least.min(b.least), most: a.most.max(b.most) };
        spreads.iter().fold(Self::NO_FLOOR, join)
    }
}

/// The cost layer of a grid. Its spread stays exact through edits, so that a route never depends on a grid's past.
#[derive(Debug)]
pub(crate) struct Costs {
    pub(crate) codes: Codes,
    pub(crate) spread: Spread,
    /// The spread of each `block` cells, so that an edit looks at one block only.
    blocks: Vec<Spread>,
    block: usize,
    /// For each price.
    seams: [Derived<Seams>; 2],
    pub(crate) journal: Journal,
}

impl Costs {
    /// `None` if a cost is zero, negative or NaN.
    pub(crate) fn new<T: Copy>(values: &[T], cost: impl Fn(T) -> f64) -> Result<Option<Self>, OutOfMemory> {
        let codes = if let Some(codes) = encode(values, &cost)? {
            Codes::Whole(codes)
        } else if let Some(codes) = encode(values, &cost)? {
            Codes::Single(codes)
        } else if let Some(codes) = encode(values, &cost)? {
            Codes::Double(codes)
        } else {
            return Ok(None);
        };
        Self::from_codes(codes).map(Some)
    }

    pub(crate) fn from_codes(codes: Codes) -> Result<Self, OutOfMemory> {
        // An edit scans one block and then the spreads of all, which is least when they are equally many.
        let block = with_codes!(&codes, codes => codes.len()).isqrt().next_power_of_two().max(LEAST_BLOCK);
        let blocks = with_codes!(&codes, codes => collected(codes.chunks(block).map(Spread::of)))?;
        Ok(Self {
            codes,
            spread: Spread::joined(&blocks),
            blocks,
            block,
            seams: [None, None].map(Derived::new),
            journal: Journal::new(),
        })
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let codes = match &self.codes {
            Codes::Whole(codes) => Codes::Whole(copied(codes)?),
            Codes::Single(codes) => Codes::Single(copied(codes)?),
            Codes::Double(codes) => Codes::Double(copied(codes)?),
        };
        let [entered, mean] = self.seams.each_ref().map(|seams| seams.try_clone(Seams::try_clone));
        let (blocks, seams) = (copied(&self.blocks)?, [entered?, mean?]);
        Ok(Self { codes, blocks, seams, journal: self.journal.clone(), ..*self })
    }

    /// The cost of the floor cell at `place` in reading order.
    #[inline]
    pub(crate) fn get(&self, place: usize) -> f64 {
        with_codes!(&self.codes, codes => codes[place].cost())
    }

    /// The median cost of floor, judged from a few cells.
    pub(crate) fn usual(&self) -> f64 {
        let cells = with_codes!(&self.codes, codes => codes.len());
        let mut sample = [0.0; USUAL_SAMPLE];
        sample.iter_mut().zip(scattered_places(cells)).for_each(|(cost, place)| *cost = self.get(place));
        sample.sort_unstable_by(f64::total_cmp);
        let floor = &sample[sample.partition_point(|&cost| cost == 0.0)..];
        floor.get(floor.len() / 2).copied().unwrap_or(self.spread.least)
    }

    /// `floor` is the grid's.
    #[inline]
    pub(crate) fn seams(&self, floor: &Bitmap, price: Price) -> Result<Cow<'_, Seams>, OutOfMemory> {
        self.seams[price as usize].get(|| with_codes!(&self.codes, codes => Seams::new(codes, floor, price)))
    }

    /// Stores a cost above zero, or infinity for a wall, in a grid of so many `cols`. A failure changes nothing.
    pub(crate) fn set(&mut self, cell: Cell, cols: usize, cost: f64) -> Result<(), OutOfMemory> {
        self.store(cell.row * cols + cell.col, cost)?;
        self.journal.note(cell);
        let cost = |cell: Cell| with_codes!(&self.codes, codes => codes[cell.row * cols + cell.col].cost());
        for price in [Price::Entered, Price::Mean] {
            self.seams[price as usize].known_mut().into_iter().for_each(|seams| seams.repair(cell, price, cost));
        }
        Ok(())
    }

    fn store(&mut self, place: usize, cost: f64) -> Result<(), OutOfMemory> {
        let block = place / self.block;
        let Some(spread) = with_codes!(&mut self.codes, codes => {
            let (code, exact) = Code::of(cost);
            exact.then(|| {
                codes[place] = code;
                Spread::of(&codes[block * self.block..codes.len().min((block + 1) * self.block)])
            })
        }) else {
            self.codes = with_codes!(&self.codes, codes => match u32::of(cost) {
                (_, true) => Codes::Single(widened(codes)?),
                (_, false) => Codes::Double(widened(codes)?),
            });
            return self.store(place, cost);
        };
        if std::mem::replace(&mut self.blocks[block], spread) != spread {
            self.spread = Spread::joined(&self.blocks);
        }
        Ok(())
    }
}

/// How much of some terrain borders on other ground, remembered until other terrain is asked about.
#[derive(Default)]
pub(crate) struct SeamCensus {
    stamp: u64,
    share: f64,
}

impl SeamCensus {
    #[inline]
    pub(crate) fn share(&mut self, costs: &Costs, cols: usize) -> f64 {
        if self.stamp != costs.journal.stamp() {
            let share = with_codes!(&costs.codes, codes => seam_share(codes, cols));
            *self = Self { stamp: costs.journal.stamp(), share };
        }
        self.share
    }
}

fn widened<Narrow: Code, Wide: Code>(codes: &[Narrow]) -> Result<Vec<Wide>, OutOfMemory> {
    collected(codes.iter().map(|code| Wide::near(code.cost())))
}

/// The codes of `values`, or `None` as soon as one has no exact code.
fn encode<T: Copy, C: Code>(values: &[T], cost: &impl Fn(T) -> f64) -> Result<Option<Vec<C>>, OutOfMemory> {
    let mut codes = zeroed(values.len())?;
    for (codes, values) in codes.chunks_mut(PIECE).zip(values.chunks(PIECE)) {
        if !dispatch!(Level::new(), _simd => encode_piece(codes, values, cost)) {
            return Ok(None);
        }
    }
    Ok(Some(codes))
}

#[inline(always)]
fn encode_piece<T: Copy, C: Code>(codes: &mut [C], values: &[T], cost: &impl Fn(T) -> f64) -> bool {
    let mut all_exact = true;
    for (code, &value) in codes.iter_mut().zip(values) {
        let exact;
        (*code, exact) = C::of(cost(value));
        all_exact &= exact;
    }
    all_exact
}
