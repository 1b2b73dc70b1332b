//! How wide the corridors and the walls are, from a sample of rows and columns.

use std::ops::Range;

use mazeway::{Bitmap, Cell};

use super::bits::Rect;

/// The lines sampled in each direction, and the most pixels of each.
const LINES: usize = 48;
const LINE_LENGTH: usize = 6000;

/// Typical widths in pixels, each at least 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Widths {
    /// Of a corridor, in the direction in which perspective makes it wider.
    pub corridor: usize,
    /// Of a corridor, in the other direction.
    pub narrow: usize,
    pub wall: usize,
}

impl Widths {
    /// From one room to the next.
    pub fn pitch(self) -> usize {
        self.corridor + self.wall
    }

    /// Whether the walls are lines, and not blocks.
    pub fn has_thin_walls(self) -> bool {
        self.corridor >= 2 * self.wall
    }

    pub fn measure(walls: &Bitmap, within: &Rect) -> Self {
        let Rect { rows, cols } = within;
        let [mut across, mut down, mut thicknesses] = [(); 3].map(|()| Vec::new());
        for row in spread(rows.clone()) {
            let words = walls.row(row);
            let is_wall = |col: usize| words[col / 64] >> (col % 64) & 1 == 1;
            measure_line(cols.clone().map(is_wall), &mut across, &mut thicknesses);
        }
        for col in spread(cols.clone()) {
            measure_line(rows.clone().map(|row| walls.get(Cell::new(row, col))), &mut down, &mut thicknesses);
        }
        let corridors = [typical(across), typical(down)];
        Self {
            corridor: corridors.into_iter().flatten().max().unwrap_or(1),
            narrow: corridors.into_iter().flatten().min().unwrap_or(1),
            wall: typical(thicknesses).unwrap_or(1),
        }
    }
}

/// Places in `range` that no lattice lines up with.
pub(crate) fn spread(range: Range<usize>) -> impl Iterator<Item = usize> {
    let count = LINES.min(range.len());
    let place = move |at: usize| range.start + ((at as f64 * 0.618_033_988_75).fract() * range.len() as f64) as usize;
    (1..=count).map(place)
}

/// Adds the length of each run along a line. The floor before the first wall and after the last is margin.
fn measure_line(line: impl Iterator<Item = bool>, floors: &mut Vec<usize>, walls: &mut Vec<usize>) {
    let (mut in_wall, mut length) = (true, 0);
    for is_wall in line.skip_while(|is_wall| !is_wall).take(LINE_LENGTH) {
        if is_wall != in_wall {
            if in_wall { &mut *walls } else { &mut *floors }.push(length);
            (in_wall, length) = (is_wall, 0);
        }
        length += 1;
    }
    walls.extend((in_wall && length > 0).then_some(length));
}

/// A low quantile, since runs along a corridor are long; weighted, since specks make many short ones.
fn typical(lengths: Vec<usize>) -> Option<usize> {
    let mut counts = vec![0_u32; lengths.iter().max()? + 1];
    lengths.into_iter().for_each(|length| counts[length] += 1);
    let weight = |length: usize| counts[length] as f32 * (length as f32).sqrt();
    let mut left = 0.25 * (0..counts.len()).map(weight).sum::<f32>();
    (0..counts.len()).find(|&length| {
        left -= weight(length);
        left < 0.0
    })
}
