//! The lines that a plot or a game draws between all cells of a block maze. They are neither walls nor gaps in them.

use std::ops::Range;

use mazeway::{Bitmap, Cell};

use super::tones::Tones;
use crate::maze::bits::Mask;
use crate::maze::pixels::{Pixels, difference};
use crate::maze::widths::spread;

/// In a smaller cell a line can't be told from a wall.
const MIN_CELL: usize = 8;
/// Fewer show no pattern.
const MIN_CELLS_A_SIDE: usize = 6;

/// The most pixels that are sampled along a row or a column.
const MAX_LENGTH: usize = 3000;

/// Widths in pixels.
#[derive(Clone, Copy)]
pub(super) struct Ruling {
    cell: usize,
    line: usize,
}

impl Ruling {
    /// The lines, if they cut one tone into equal squares and the other tone is in solid blocks.
    pub fn find(pixels: &Pixels, tones: &Tones) -> Option<Self> {
        let (rows, cols) = (pixels.rows(), pixels.cols());
        let level = difference(tones.pair[0], tones.pair[1]) / 3;
        let find = |tone| Self::cutting(rows, cols, |cell| difference(pixels.get(cell), tone) <= level);
        tones.pair.into_iter().filter(|_| !tones.shaded).find_map(find)
    }

    /// The same for lines that are part of the `walls`.
    pub fn between(walls: &Bitmap) -> Option<Self> {
        Self::cutting(walls.rows(), walls.cols(), |cell| !walls.get(cell))
    }

    fn cutting(rows: usize, cols: usize, has_tone: impl Fn(Cell) -> bool) -> Option<Self> {
        if rows.min(cols) < MIN_CELLS_A_SIDE * MIN_CELL {
            return None;
        }
        let has_tone = |row, col| row < rows && col < cols && has_tone(Cell::new(row, col));
        let across = Self::along_rows(has_tone, rows, cols)?;
        let down = Self::along_rows(|col, row| has_tone(row, col), cols, rows)?;
        Some(Self { cell: across.cell.min(down.cell), line: across.line.max(down.line) })
    }

    fn along_rows(has_tone: impl Fn(usize, usize) -> bool, rows: usize, cols: usize) -> Option<Self> {
        let (mut cells, mut gaps) = (Vec::new(), Vec::new());
        for row in spread(0..rows) {
            let line: Vec<_> = (0..cols.min(MAX_LENGTH)).map(|col| has_tone(row, col)).collect();
            let turns: Vec<_> = (1..line.len()).filter(|&col| line[col] != line[col - 1]).collect();
            for &[from, to] in turns.array_windows() {
                if line[from] { cells.push(to - from) } else { gaps.push((row, from..to)) }
            }
            // A fine maze is solved in less time than all the rows would take.
            if cells.len() >= 16 && median(&mut cells)? < MIN_CELL {
                return None;
            }
        }
        let cell = median(&mut cells).filter(|&cell| cell >= MIN_CELL)?;
        let in_squares: usize = cells.iter().filter(|length| length.abs_diff(cell) <= 1 + cell / 8).sum();
        let mut lines: Vec<_> = gaps.iter().map(|(_, gap)| gap.len()).filter(|&width| 3 * width <= cell).collect();
        // A row that runs along a thin wall also has long gaps, but with the tone on both sides.
        let is_block = |(row, gap): &&(usize, Range<usize>)| {
            let beside = [row.wrapping_sub(cell / 3), row + cell / 3];
            gap.len() >= cell && beside.into_iter().any(|row| !has_tone(row, gap.start + cell / 2))
        };
        let is_ruled = 100 * in_squares >= 85 * cells.iter().sum::<usize>()
            && 5 * lines.len() >= gaps.len()
            && 6 * gaps.iter().filter(is_block).count() >= gaps.len();
        is_ruled.then_some(Self { cell, line: median(&mut lines)? })
    }

    /// The walls without lines in either tone, and grown so that blocks which met at a corner still do.
    pub fn erase_from(self, walls: Bitmap) -> Bitmap {
        let radius = self.cell / 4;
        walls.grown(radius).shrunk(2 * radius).grown(radius + self.line.div_ceil(2))
    }
}

fn median(lengths: &mut [usize]) -> Option<usize> {
    lengths.sort_unstable();
    lengths.get(lengths.len() / 2).copied()
}
