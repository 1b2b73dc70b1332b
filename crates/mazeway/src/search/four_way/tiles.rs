//! The floor as 8×8 tiles of one word each, cut out of the bit rows when a search first gets there.

use crate::{Bitmap, Cell};

/// A tile's rows and columns. A cell's bit is `SIDE * row + col`.
pub(super) const SIDE: usize = 8;
const _: () = assert!(SIDE == u8::BITS as usize && SIDE * SIDE == u64::BITS as usize);
/// The shifts that take a cell from one edge of a tile to the opposite one.
pub(super) const ACROSS_COLS: usize = SIDE - 1;
pub(super) const ACROSS_ROWS: usize = SIDE * (SIDE - 1);

/// The cells of a tile's first column, and of its last.
pub(super) const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
pub(super) const RIGHT_EDGE: u64 = LEFT_EDGE << ACROSS_COLS;

/// Two bits a cell, both clear until a search arrives.
pub(super) type Planes = [u64; 2];
/// The plane of the walls and the cells that have been reached.
pub(super) const SHUT: usize = 0;
/// For a cell that has been reached, whether its level is odd; for an open one, whether it waits for the next level.
pub(super) const MARK: usize = 1;

/// A tile's row and column, in a frame of solid tiles.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Tile {
    pub row: u32,
    pub col: u32,
}

impl Tile {
    /// The tile of `cell`, and its bit there.
    #[inline]
    pub fn of(cell: Cell) -> (Self, u64) {
        let place = Self { row: (cell.row / SIDE + 1) as u32, col: (cell.col / SIDE + 1) as u32 };
        (place, 1 << (cell.row % SIDE * SIDE + cell.col % SIDE))
    }

    /// Where the tile is among rows of `width` tiles.
    #[inline]
    pub fn index(self, width: usize) -> usize {
        self.row as usize * width + self.col as usize
    }

    pub fn walls(self, floor: &Bitmap) -> u64 {
        let (top, left) =
            ((self.row as usize * SIDE).wrapping_sub(SIDE), (self.col as usize * SIDE).wrapping_sub(SIDE));
        if !floor.contains(Cell::new(top, left)) {
            return u64::MAX;
        }
        let first = floor.index(Cell::new(top, left)) / 64;
        let word = |row: usize| floor.words().get(first + row * floor.stride()).copied().unwrap_or(0);
        !u64::from_le_bytes(std::array::from_fn(|row| (word(row) >> (left % 64)) as u8))
    }
}

/// The rows and columns of tiles that cover `floor`, frame included.
pub(super) fn size(floor: &Bitmap) -> (usize, usize) {
    (floor.rows().div_ceil(SIDE) + 2, floor.cols().div_ceil(SIDE) + 2)
}

/// The neighbours of `cells` within their tile.
#[inline]
pub(super) fn around(cells: u64) -> u64 {
    cells >> SIDE | (cells & !RIGHT_EDGE) << 1 | cells << SIDE | (cells & !LEFT_EDGE) >> 1
}
