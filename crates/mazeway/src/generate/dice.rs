//! Random choices that are the same on every platform.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::field::SIDES;

/// Every choice is made from the generator's raw words, whose sequence is fixed. The ranges and shuffles of `rand`
/// may change from version to version, which would change every seed's maze.
pub(super) struct Dice(Pcg64Mcg);

/// The least number that one, two, three and four sides all divide.
const ROLLS: usize = 12;
const SETS: usize = SIDES as usize + 1;

/// For each set of sides, [`ROLLS`] picks in which its members come equally often.
static PICKS: [[u8; ROLLS.next_power_of_two()]; SETS] = {
    let mut picks = [[0; _]; SETS];
    let mut sides = 1;
    while sides < SETS {
        let (mut side, mut filled) = (0, 0);
        while filled < ROLLS {
            picks[sides][filled] = side;
            filled += sides >> side & 1;
            side = (side + 1) % 4;
        }
        sides += 1;
    }
    picks
};

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(Pcg64Mcg::seed_from_u64(seed))
    }

    /// Dice of their own, whose use doesn't change what these give.
    pub(super) fn fork(&mut self) -> Self {
        Self::new(self.bits())
    }

    #[inline]
    pub(super) fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    #[inline]
    pub(super) fn below(&mut self, limit: usize) -> usize {
        ((u128::from(self.bits()) * limit as u128) >> 64) as usize
    }

    /// True with the chance `fraction`.
    #[inline]
    pub(super) fn chance(&mut self, fraction: f64) -> bool {
        self.bits() >> 32 < (fraction * (1_u64 << 32) as f64) as u64
    }

    /// The position of one of the four low bits that are set in `sides`.
    #[inline]
    pub(super) fn side(&mut self, sides: u8) -> usize {
        // The mask and the remainder change nothing, but spare checks of the bounds here and in the caller.
        usize::from(PICKS[usize::from(sides & SIDES)][self.below(ROLLS)] % 4)
    }
}
