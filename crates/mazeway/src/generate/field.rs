//! A byte for each room, on which the algorithms work.

use super::Doors;
use crate::Direction;
use crate::memory::{OutOfMemory, filled};

// A bit for each side.
pub(super) const UP: u8 = 1 << Direction::Up as u8;
pub(super) const RIGHT: u8 = 1 << Direction::Right as u8;
pub(super) const DOWN: u8 = 1 << Direction::Down as u8;
pub(super) const LEFT: u8 = 1 << Direction::Left as u8;
pub(super) const SIDES: u8 = UP | RIGHT | DOWN | LEFT;
/// The room from which a maze is grown.
pub(super) const ROOT: u8 = 16;
/// What surrounds the rooms.
pub(super) const BORDER: u8 = 32;
const _: () = assert!(SIDES & ROOT == 0 && (SIDES | ROOT) & BORDER == 0);

/// The side `to` if `byte` has the side `from`. With constant sides it is a mask and a shift, and so is vectorised.
#[inline(always)]
pub(super) const fn turned(byte: u8, from: u8, to: u8) -> u8 {
    (byte & from) / from * to
}

/// Rooms within a border. A door may be noted in either of the rooms that it joins; an untouched room is zero.
pub(super) struct Field {
    pub(super) bytes: Vec<u8>,
    /// One byte of border lies between a row and the next.
    pub(super) width: usize,
}

impl Field {
    pub(super) fn new(rows: usize, cols: usize) -> Result<Self, OutOfMemory> {
        let width = cols + 1;
        let mut bytes = filled(BORDER, (rows + 2) * width + 1)?;
        bytes[width..].chunks_exact_mut(width).take(rows).for_each(|row| row[1..].fill(0));
        Ok(Self { bytes, width })
    }

    /// Where a room is. The size limit keeps twice this within a `u32`.
    pub(super) fn index(&self, row: usize, col: usize) -> usize {
        (row + 1) * self.width + col + 1
    }

    /// What crossing each side adds, wrapping, to an index.
    #[inline]
    pub(super) fn steps(&self) -> [usize; 4] {
        [self.width.wrapping_neg(), 1, self.width, usize::MAX]
    }

    /// The sides of room `at` beyond which is a byte that passes `test`.
    #[inline]
    pub(super) fn sides(&self, at: usize, test: impl Fn(u8) -> bool) -> u8 {
        let [up, right, down, left] = self.steps().map(|step| u8::from(test(self.bytes[at.wrapping_add(step)])));
        (up * UP) | (right * RIGHT) | (down * DOWN) | (left * LEFT)
    }

    pub(super) fn into_doors(self) -> Doors {
        Box::new(move |row, doors| {
            let here = &self.bytes[self.index(row, 0)..];
            for (((doors, &room), &right), &below) in
                doors.iter_mut().zip(here).zip(&here[1..]).zip(&here[self.width..])
            {
                *doors = room & (RIGHT | DOWN) | turned(right, LEFT, RIGHT) | turned(below, UP, DOWN);
            }
        })
    }
}
