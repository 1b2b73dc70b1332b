//! A row or a column of cells, read a word at a time.

use crate::bits::{left_neighbours, right_neighbours};
use crate::{Bitmap, Cell, Direction};

/// The cells of a [`Beam`] that are sound: it loses one for each diagonal step that a word is carried along.
pub(super) const BEAM_LENGTH: usize = 62;

/// A straight line of cells, in the bitmaps in whose rows it runs.
#[derive(Clone, Copy)]
pub(super) struct Lane<'a> {
    pub floor: &'a Bitmap,
    pub seams: Option<&'a Bitmap>,
    /// That of its first cell.
    pub index: usize,
    /// Whether it runs up the indices.
    pub forward: bool,
}

/// The floor of a lane's first cells, and of those to either side. A scan that begins with a whole word ahead of it
/// seldom needs a second, which no branch predictor could foresee.
#[derive(Clone, Copy)]
pub(super) struct Beam<'a> {
    pub lane: Lane<'a>,
    pub middle: u64,
    pub sides: [u64; 2],
    /// What a step to the second side adds to an index.
    aside: isize,
}

impl<'a> Lane<'a> {
    /// Each of `floor` and `seams` is a bitmap and its transpose.
    #[inline(always)]
    pub fn new(floor: [&'a Bitmap; 2], seams: Option<[&'a Bitmap; 2]>, cell: Cell, direction: Direction) -> Self {
        let is_upright = matches!(direction, Direction::Up | Direction::Down);
        let (floor, seams) = (floor[usize::from(is_upright)], seams.map(|seams| seams[usize::from(is_upright)]));
        let index = floor.index(if is_upright { Cell::new(cell.col, cell.row) } else { cell });
        Self { floor, seams, index, forward: is_forward(direction) }
    }

    /// The beam whose second side lies toward `aside`.
    #[inline(always)]
    pub fn beam(self, aside: Direction) -> Beam<'a> {
        let row = self.floor.stride() as isize * 64;
        self.beam_beside(if is_forward(aside) { row } else { -row })
    }

    #[inline(always)]
    fn beam_beside(self, aside: isize) -> Beam<'a> {
        let sides = [self.window(self.floor, -aside), self.window(self.floor, aside)];
        Beam { lane: self, middle: self.window(self.floor, 0), sides, aside }
    }

    /// The bits of the 64 cells from the first one, or from the one that is `offset` from it.
    #[inline(always)]
    fn window(self, bitmap: &Bitmap, offset: isize) -> u64 {
        let lowest = self.index.wrapping_add_signed(offset) - if self.forward { 0 } else { 63 };
        let (pair, shift) = (&bitmap.words()[lowest / 64..][..2], lowest % 64);
        pair[0] >> shift | pair[1] << 1 << (63 - shift)
    }

    #[inline(always)]
    fn ahead(self, steps: usize) -> Self {
        Self { index: if self.forward { self.index + steps } else { self.index - steps }, ..self }
    }

    /// The cells of the aligned word `at` where a scan ends, if a route turns so many steps `early`.
    #[inline(always)]
    pub fn stops(self, at: usize, early: usize) -> u64 {
        let (words, stride) = (self.floor.words(), self.floor.stride());
        let opening = |at: usize| words[at] & !self.behind(words, at);
        !words[at] | opening(at - stride) | opening(at + stride) | self.seams(at, early)
    }

    /// Those that lie on a seam, or one step past it if `late` is 1.
    #[inline(always)]
    pub fn seams(self, at: usize, late: usize) -> u64 {
        self.seams.map_or(0, |seams| if late == 1 { self.behind(seams.words(), at) } else { seams.words()[at] })
    }

    /// For each cell of the word `at`, the bit of the cell before it.
    #[inline(always)]
    fn behind(self, words: &[u64], at: usize) -> u64 {
        if self.forward {
            left_neighbours(words[at], words[at - 1])
        } else {
            right_neighbours(words[at], words[at + 1])
        }
    }
}

impl Beam<'_> {
    /// One step ahead and to the second side, for which only one word is read.
    #[inline(always)]
    pub fn diagonal_step(self) -> Self {
        let lane = Lane { index: self.lane.index.wrapping_add_signed(self.aside), ..self.lane }.ahead(1);
        let sides = [self.nearer(self.middle), lane.window(lane.floor, self.aside)];
        Self { lane, middle: self.nearer(self.sides[1]), sides, aside: self.aside }
    }

    #[inline(always)]
    pub fn ahead(self, steps: usize) -> Self {
        self.lane.ahead(steps).beam_beside(self.aside)
    }

    /// The cells where a wall at either side has just ended.
    #[inline(always)]
    pub fn openings(self) -> u64 {
        self.sides[0] & !self.further(self.sides[0], 1) | self.sides[1] & !self.further(self.sides[1], 1)
    }

    #[inline(always)]
    pub fn seams(self) -> u64 {
        match self.lane.seams {
            Some(seams) => self.lane.window(seams, 0),
            None => 0,
        }
    }

    /// The cell so many `steps` from the first.
    #[inline(always)]
    pub fn cell(self, steps: usize) -> u64 {
        if self.lane.forward { 1 << steps } else { 1 << 63 >> steps }
    }

    /// The sound cells from that one on.
    #[inline(always)]
    pub fn cells_from(self, steps: usize) -> u64 {
        self.further(u64::MAX, steps) & !self.further(u64::MAX, BEAM_LENGTH)
    }

    /// The steps to the first of some `cells`.
    #[inline(always)]
    pub fn steps_to(self, cells: u64) -> usize {
        (if self.lane.forward { cells.trailing_zeros() } else { cells.leading_zeros() }) as usize
    }

    #[inline(always)]
    pub fn further(self, cells: u64, steps: usize) -> u64 {
        if self.lane.forward { cells << steps } else { cells >> steps }
    }

    #[inline(always)]
    fn nearer(self, cells: u64) -> u64 {
        if self.lane.forward { cells >> 1 } else { cells << 1 }
    }
}

#[inline(always)]
fn is_forward(direction: Direction) -> bool {
    matches!(direction, Direction::Right | Direction::Down)
}
