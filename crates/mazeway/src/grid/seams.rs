//! Where ground of one cost meets that of another. Elsewhere terrain is as plain as uniform floor.

use fearless_simd::{Level, dispatch};

use super::Code;
use crate::memory::{OutOfMemory, zeroed};
use crate::sample::scattered_places;
use crate::{Bitmap, Cell, Direction, Price};

/// Enough to tell broad patches from fine ones, in about a microsecond.
const SAMPLED_CELLS: usize = 512;

/// The cells of floor that have a neighbour, even a diagonal one, of another cost. Where a step costs the cell entered,
/// only those on the cheaper side count: on the dearer one, a shortcut through a neighbour is as good as on plain floor.
#[derive(Clone, Debug)]
pub(crate) struct Seams {
    pub bits: Bitmap,
    pub transposed: Bitmap,
}

impl Seams {
    /// `codes` has a code for each cell of `floor`.
    pub(super) fn new<C: Code>(codes: &[C], floor: &Bitmap, price: Price) -> Result<Self, OutOfMemory> {
        let (cols, mut bits) = (floor.cols(), floor.blank()?);
        let mut on_seam = zeroed::<u8>(cols)?;
        for (row, line) in codes.chunks_exact(cols).enumerate() {
            on_seam.fill(0);
            for beside in codes.chunks_exact(cols).take(row + 2).skip(row.saturating_sub(1)) {
                for (own, other) in [(0, 0), (0, 1), (1, 0)] {
                    let pairs = on_seam[own..].iter_mut().zip(&line[own..]).zip(&beside[other..]);
                    dispatch!(Level::new(), _ => pairs.for_each(|((is_on, &a), &b)| *is_on |= u8::from(borders(a, b, price))));
                }
            }
            bits.pack_row(row, &on_seam, |is_on| is_on != 0);
        }
        Ok(Self { transposed: bits.transposed()?, bits })
    }

    pub(super) fn try_clone(&self) -> Result<Self, OutOfMemory> {
        Ok(Self { bits: self.bits.try_clone()?, transposed: self.transposed.try_clone()? })
    }

    /// After the code of `cell` has changed. `cost` is zero for a wall.
    pub(super) fn repair(&mut self, cell: Cell, price: Price, cost: impl Fn(Cell) -> f64) {
        let (rows, cols) = (self.bits.rows(), self.bits.cols());
        let around = |cell: Cell| {
            let square = Direction::ALL.into_iter().map(move |way| cell.step(way)).chain([cell]);
            square.filter(move |cell| cell.row < rows && cell.col < cols)
        };
        for cell in around(cell) {
            let is_on = around(cell).any(|other| borders(cost(cell).to_bits(), cost(other).to_bits(), price));
            self.bits.set(cell, is_on);
            self.transposed.set(Cell::new(cell.col, cell.row), is_on);
        }
    }
}

/// The share of the floor whose cost differs from that to its right or below it, judged from a few cells.
pub(super) fn seam_share<C: Code>(codes: &[C], cols: usize) -> f64 {
    let (mut floor, mut on_seam) = (1, 0);
    for place in scattered_places(codes.len()).take(SAMPLED_CELLS.min(codes.len() / 8 + 1)) {
        let differs = |step: usize| codes.get(place + step).is_some_and(|&other| differ(codes[place], other));
        floor += u32::from(codes[place] != C::default());
        on_seam += u32::from(differs(1) | differs(cols));
    }
    f64::from(on_seam) / f64::from(floor)
}

#[inline(always)]
fn borders<C: Code>(own: C, other: C, price: Price) -> bool {
    differ(own, other) & ((price == Price::Mean) | (own < other))
}

#[inline(always)]
fn differ<C: Code>(a: C, b: C) -> bool {
    (a != b) & (a != C::default()) & (b != C::default())
}
