//! Exact lengths of eight-way routes: √2 in fixed point.

use std::f64::consts::SQRT_2;

use crate::{Cell, Direction, MAX_CELLS};

/// The lengths of the two kinds of step. Their ratio is a convergent of √2, so no fraction with a smaller denominator
/// lies between the two, and routes with fewer than `straight` diagonal steps compare as their true costs do.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub straight: u64,
    pub diagonal: u64,
}

/// Exact for every route that a grid can hold.
pub(crate) const FINE: Scale = Scale::convergent_above(MAX_CELLS as u64);

/// Exact up to a million diagonal steps, which leaves room for a node's number in the same word as a length.
pub(crate) const COARSE: Scale = Scale::convergent_above(1_000_000);

impl Scale {
    /// The first convergent whose denominator is above `least`.
    const fn convergent_above(least: u64) -> Self {
        let (mut straight, mut diagonal) = (1, 1);
        while straight <= least {
            (straight, diagonal) = (straight + diagonal, 2 * straight + diagonal);
        }
        Self { straight, diagonal }
    }

    /// The length of the way between two cells if nothing is in it, with or without `diagonals`.
    #[inline(always)]
    pub const fn distance(self, a: Cell, b: Cell, diagonals: bool) -> u64 {
        let (down, across) = (a.row.abs_diff(b.row) as u64, a.col.abs_diff(b.col) as u64);
        let (longer, shorter) = if down > across { (down, across) } else { (across, down) };
        longer * self.straight + shorter * if diagonals { self.diagonal - self.straight } else { self.straight }
    }

    /// The least that a route loses by a step that doesn't lead straight to its goal.
    pub const fn least_detour(self) -> u64 {
        2 * self.straight - self.diagonal
    }
}

/// Below this [`COARSE`] length a route has too few diagonal steps to be misjudged.
pub(crate) const COARSE_EXACT_BELOW: u64 = COARSE.straight * COARSE.diagonal;

/// The cost of a route whose [`COARSE`] `length` is below [`COARSE_EXACT_BELOW`], to the bit what
/// [`Route::cost`](crate::Route::cost) gives.
#[inline]
pub(crate) fn coarse_cost(length: u64) -> f64 {
    /// Undoes multiplying by the diagonal, modulo the straight step.
    const INVERSE: u64 = COARSE.least_detour();
    const _: () = assert!(INVERSE * COARSE.diagonal % COARSE.straight == 1);
    let diagonals = length % COARSE.straight * INVERSE % COARSE.straight;
    ((length - diagonals * COARSE.diagonal) / COARSE.straight) as f64 + diagonals as f64 * SQRT_2
}

/// Some steps in one direction; perhaps none.
pub(crate) type Leg = (Direction, usize);

/// The straight and then the diagonal steps from one cell to another.
#[inline(always)]
pub(crate) fn legs(from: Cell, to: Cell) -> [Leg; 2] {
    use Direction::*;
    let (down, across) = (from.row.abs_diff(to.row), from.col.abs_diff(to.col));
    let quarter = usize::from(to.row > from.row) * 2 + usize::from(to.col > from.col);
    let line = const { &[Left, Right, Left, Right, Up, Up, Down, Down] }[usize::from(down > across) * 4 + quarter];
    [(line, down.abs_diff(across)), (const { &[UpLeft, UpRight, DownLeft, DownRight] }[quarter], down.min(across))]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_order_the_closest_costs_rightly() {
        for scale in [FINE, COARSE] {
            // The convergents of √2 are the trades of diagonal for straight steps that come nearest to a tie.
            let (mut straights, mut diagonals) = (1_u128, 1_u128);
            while diagonals < scale.straight.into() {
                let lengths = (straights * u128::from(scale.straight), diagonals * u128::from(scale.diagonal));
                assert_eq!(lengths.0.cmp(&lengths.1), straights.pow(2).cmp(&(2 * diagonals.pow(2))));
                (straights, diagonals) = (straights + 2 * diagonals, straights + diagonals);
            }
        }
        assert_eq!((FINE.straight, COARSE.straight), (3_166_815_962, 1_136_689));
    }

    #[test]
    fn a_coarse_length_gives_back_its_cost() {
        for (straights, diagonals) in [(0, 0), (7, 0), (0, 1), (7, 470_832), (1_607_520, 0), (0, 1_136_688)] {
            let length = straights * COARSE.straight + diagonals * COARSE.diagonal;
            assert!(length < COARSE_EXACT_BELOW);
            assert_eq!(coarse_cost(length), straights as f64 + diagonals as f64 * SQRT_2);
        }
    }
}
