//! The connected pieces of a bitmap.

use std::ops::Range;

use mazeway::internal::{Component, Components, Connectivity, collected};
use mazeway::{Bitmap, Cell};

use super::bits::{Rect, check_room_for_bitmaps};
use super::widths::Widths;
use crate::Error;

/// The most runs that a bitmap may have, which bounds the memory of its pieces.
const MAX_RUNS: usize = 6_000_000;
/// The most bitmaps that are made from some pieces before the next are found.
const WORKING_BITMAPS: usize = 8;

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub bounds: Rect,
    pub area: usize,
    /// In sides of pixels, around the holes too.
    pub perimeter: usize,
    pub holes: usize,
}

impl From<Component> for Piece {
    fn from(Component { rows, cols, area, perimeter, holes }: Component) -> Self {
        Self { bounds: Rect { rows, cols }, area, perimeter, holes }
    }
}

impl Piece {
    /// The mean width of its strokes.
    pub fn thickness(&self) -> usize {
        (2 * self.area).div_ceil(self.perimeter)
    }

    /// An island of real wall reaches from post to post, or is a single post.
    pub fn is_letter(&self, widths: Widths) -> bool {
        let stroke = widths.wall.min(self.thickness());
        self.bounds.extent() < widths.narrow && self.bounds.breadth() > (widths.narrow / 4).max(2 * stroke)
    }
}

pub(crate) struct Pieces {
    /// In the reading order of their first pixels.
    pub all: Vec<Piece>,
    labels: Components,
    blank: Bitmap,
}

/// Whether [`Pieces`] may be given this bitmap, or one made from it.
pub(crate) fn is_manageable(bitmap: &Bitmap) -> bool {
    let starts =
        (0..bitmap.rows()).flat_map(|row| bitmap.row(row)).map(|word| (word & !(word << 1)).count_ones() as usize);
    starts.sum::<usize>() <= MAX_RUNS
}

impl Pieces {
    /// Pixels that meet at a corner are joined, as walls are.
    pub fn of_ink(bitmap: &Bitmap) -> Result<Self, Error> {
        Self::new(bitmap, Connectivity::Eight)
    }

    /// Only pixels that share a side are joined, as floor is.
    pub fn of_floor(bitmap: &Bitmap) -> Result<Self, Error> {
        Self::new(bitmap, Connectivity::Four)
    }

    fn new(bitmap: &Bitmap, connectivity: Connectivity) -> Result<Self, Error> {
        let mut labels = Components::new(bitmap, connectivity)?;
        let all = collected(std::mem::take(&mut labels.all).into_iter().map(Piece::from))?;
        check_room_for_bitmaps(WORKING_BITMAPS, bitmap.rows(), bitmap.cols())?;
        Ok(Self { all, labels, blank: bitmap.blank()? })
    }

    /// The pixels of the pieces that `keep` accepts; it is given their numbers too.
    pub fn mask(&self, keep: impl Fn(usize, &Piece) -> bool) -> Bitmap {
        let kept: Vec<_> = self.all.iter().enumerate().map(|(at, piece)| keep(at, piece)).collect();
        let mut mask = self.blank.clone();
        self.runs().filter(|run| kept[run.0]).for_each(|(_, row, cols)| mask.fill(row, cols, true));
        mask
    }

    /// The number of the piece that `cell` is in.
    pub fn at(&self, cell: Cell) -> Option<usize> {
        self.labels.at(cell)
    }

    /// The piece, the row and the columns of each run, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = (usize, usize, Range<usize>)> {
        self.labels.spans()
    }
}
