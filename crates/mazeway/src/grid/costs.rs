//! The cost of each cell, in the narrowest type that holds them all exactly.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};

use crate::memory::{OutOfMemory, collected, copied, zeroed};
use crate::sample::scattered_places;

/// The cells whose median stands for the usual cost. Every query on terrain looks at them, so they are few.
const USUAL_SAMPLE: usize = 12;
/// The fewest cells in a block. Vector code scans this many in the time that an edit takes anyway.
const LEAST_BLOCK: usize = 1024;
/// The costs that are encoded between two checks that all were exact, so that too narrow a type is given up early.
const PIECE: usize = 4096;

/// A cost as it is stored. Zero is a wall, and codes sort like the costs that they stand for.
pub(crate) trait Code: Copy + Ord + Default + Zeroable {
    /// The code that is closest to a cost above zero.
    fn near(cost: f64) -> Self;
    /// The cost, which is zero for a wall.
    fn cost(self) -> f64;
    /// The next code up or down, wrapping round.
    fn shifted(self, by: i8) -> Self;

    /// The code of `cost`, and whether that is exact.
    #[inline(always)]
    fn of(cost: f64) -> (Self, bool) {
        let (code, wall) = (Self::near(cost), cost == f64::INFINITY);
        (if wall { Self::default() } else { code }, wall | ((code.cost() == cost) & (cost > 0.0)))
    }
}

impl Code for u8 {
    #[inline(always)]
    fn near(cost: f64) -> Self {
        // The sum has the whole part in its lowest bits. A cast would saturate, which doesn't vectorise.
        (cost + 1.0 / f64::EPSILON).to_bits() as u8
    }
    #[inline(always)]
    fn cost(self) -> f64 {
        self.into()
    }
    #[inline(always)]
    fn shifted(self, by: i8) -> Self {
        self.wrapping_add_signed(by)
    }
}

impl Code for u32 {
    #[inline(always)]
    fn near(cost: f64) -> Self {
        (cost as f32).to_bits()
    }
    #[inline(always)]
    fn cost(self) -> f64 {
        f32::from_bits(self).into()
    }
    #[inline(always)]
    fn shifted(self, by: i8) -> Self {
        self.wrapping_add_signed(by.into())
    }
}

impl Code for u64 {
    #[inline(always)]
    fn near(cost: f64) -> Self {
        cost.to_bits()
    }
    #[inline(always)]
    fn cost(self) -> f64 {
        f64::from_bits(self)
    }
    #[inline(always)]
    fn shifted(self, by: i8) -> Self {
        self.wrapping_add_signed(by.into())
    }
}

/// A code for each cell, row after row.
#[derive(Debug)]
pub(crate) enum Codes {
    Whole(Vec<u8>),
    Single(Vec<u32>),
    Double(Vec<u64>),
}

/// Evaluates `$body` with `$name` bound to the vector of whichever type `$codes` holds.
macro_rules! with_codes {
    ($codes:expr, $name:ident => $body:expr) => {
        match $codes {
            $crate::grid::Codes::Whole($name) => $body,
            $crate::grid::Codes::Single($name) => $body,
            $crate::grid::Codes::Double($name) => $body,
        }
    };
}
pub(crate) use with_codes;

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
        Ok(Self { codes, spread: Spread::joined(&blocks), blocks, block })
    }

    pub(crate) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let codes = match &self.codes {
            Codes::Whole(codes) => Codes::Whole(copied(codes)?),
            Codes::Single(codes) => Codes::Single(copied(codes)?),
            Codes::Double(codes) => Codes::Double(copied(codes)?),
        };
        Ok(Self { codes, blocks: copied(&self.blocks)?, ..*self })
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

    /// Stores a cost above zero, or infinity for a wall. A failure changes nothing.
    pub(crate) fn set(&mut self, place: usize, cost: f64) -> Result<(), OutOfMemory> {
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
            return self.set(place, cost);
        };
        if std::mem::replace(&mut self.blocks[block], spread) != spread {
            self.spread = Spread::joined(&self.blocks);
        }
        Ok(())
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
