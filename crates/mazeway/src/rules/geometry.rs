//! Where cells lie, with floors, hexagons and edges that join.

use super::{Hex, Rules, Wrap};
use crate::Cell;

/// A floor, a row and a column; or what a step adds to each.
pub(crate) type Spot = [i32; 3];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Geometry {
    pub size: Spot,
    pub wraps: [bool; 3],
    pub hex: Option<Hex>,
}

impl Geometry {
    pub fn new(rows: usize, cols: usize, rules: &Rules) -> Self {
        let (floors, wrap) = (rules.floors.unwrap_or(1), rules.neighbours.wrap);
        let wraps_unless = |other| wrap.is_some_and(|wrap| wrap != other);
        Self {
            size: [floors, rows / floors, cols].map(|length| length as i32),
            wraps: [false, wraps_unless(Wrap::LeftRight), wraps_unless(Wrap::TopBottom)],
            hex: rules.neighbours.hex,
        }
    }

    #[inline(always)]
    pub fn spot(&self, cell: Cell) -> Spot {
        let (row, rows) = (cell.row as u32, self.size[1] as u32);
        let (floor, row) = if row < rows { (0, row) } else { (row / rows, row % rows) };
        [floor as i32, row as i32, cell.col as i32]
    }

    #[inline(always)]
    pub fn cell(&self, [floor, row, col]: Spot) -> Cell {
        Cell::new((floor * self.size[1] + row) as usize, col as usize)
    }

    /// Where a step leads, unless it is off the grid.
    #[inline(always)]
    pub fn beside(&self, spot: Spot, step: Spot) -> Option<Spot> {
        let along = |axis: usize| match spot[axis] + step[axis] {
            at if (0..self.size[axis]).contains(&at) => Some(at),
            at => self.wraps[axis].then(|| at.rem_euclid(self.size[axis])),
        };
        Some([along(0)?, along(1)?, along(2)?])
    }

    /// Whether it is a hexagon of a shifted row or column.
    #[inline(always)]
    pub fn is_shifted(&self, [_, row, col]: Spot) -> bool {
        self.hex.is_some_and(|hex| hex.shifts(if hex.shifts_rows() { row } else { col } as usize))
    }

    /// How far apart two spots are on each axis, the shorter way round. For hexagons the second is in lines of them,
    /// and the third in half cells along those lines.
    #[inline(always)]
    pub fn apart(&self, a: Spot, b: Spot) -> Spot {
        let round = |axis: usize, apart: i32, parts: i32| match self.wraps[axis] {
            true => apart.abs().min(parts * self.size[axis] - apart.abs()),
            false => apart.abs(),
        };
        let between = |axis: usize| round(axis, a[axis] - b[axis], 1);
        let Some(hex) = self.hex else { return [between(0), between(1), between(2)] };
        let shift = i32::from(self.is_shifted(a)) - i32::from(self.is_shifted(b));
        match hex.shifts_rows() {
            true => [between(0), between(1), round(2, 2 * (a[2] - b[2]) + shift, 2)],
            false => [between(0), between(2), round(1, 2 * (a[1] - b[1]) + shift, 2)],
        }
    }

    /// The square of the straight distance between two centres, in half steps.
    pub fn squared_distance(&self, a: Spot, b: Spot) -> i64 {
        let weights = if self.hex.is_some() { [4, 3, 1] } else { [4; 3] };
        self.apart(a, b).into_iter().zip(weights).map(|(apart, weight)| weight * i64::from(apart).pow(2)).sum()
    }
}
