//! The floor as routes in two directions see it, which straight lines flood a word at a time.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::bits::{left_neighbours, right_neighbours, steps_to};
use crate::memory::{Grow, OutOfMemory};
use crate::visibility::Plane;
use crate::{Bitmap, Cell, Diagonal, Direction};

/// A straight direction, and a neighbouring one: a diagonal or, where there are none, the next straight one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Sector(pub [Direction; 2]);

impl Sector {
    pub fn all(rule: Diagonal) -> &'static [Self] {
        use Direction::*;
        const FOUR: [Sector; 4] =
            [Sector([Right, Down]), Sector([Right, Up]), Sector([Left, Down]), Sector([Left, Up])];
        const EIGHT: [Sector; 8] = [
            Sector([Right, DownRight]),
            Sector([Right, UpRight]),
            Sector([Left, DownLeft]),
            Sector([Left, UpLeft]),
            Sector([Down, DownRight]),
            Sector([Down, DownLeft]),
            Sector([Up, UpRight]),
            Sector([Up, UpLeft]),
        ];
        if rule == Diagonal::Never { &FOUR } else { &EIGHT }
    }

    /// The steps in each direction from cell 0,0 to `cell`, which may be fewer than none.
    #[inline(always)]
    pub fn steps_to(self, cell: Cell) -> [i32; 2] {
        let ([(a, b), (c, d)], row, col) = (self.0.map(Direction::offset), cell.row as isize, cell.col as isize);
        // The determinant is 1 or -1, so multiplying by it divides.
        [row * d - col * c, a * col - b * row].map(|steps| (steps * (a * d - b * c)) as i32)
    }
}

/// 64 cells. What comes in twos is for each direction of the sector.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    /// Those that a step may enter.
    open: [u64; 2],
    /// Those from which the next lines begin, and those that the last lines entered.
    seeds: [u64; 2],
    entered: [u64; 2],
    reached: u64,
    /// Those that were first reached in an odd round.
    odd: u64,
}

/// A parallelogram of the floor, sheared so that the first direction leads to the next bit and the second to the next
/// row. Its cells lie in a list of words that all sheets share.
#[derive(Clone, Default)]
pub(super) struct Sheet {
    /// The steps to its first cell.
    origin: [i32; 2],
    words: Range<usize>,
    stride: usize,
    /// The rows that have seeds.
    seeded: Range<usize>,
    /// Those that the last round went through.
    flooded: Range<usize>,
}

impl Sheet {
    /// The words that it takes to cover the steps from `first` to `last`.
    pub fn size(first: [i32; 2], last: [i32; 2]) -> [usize; 2] {
        // A diagonal step looks at a cell to either side.
        [((last[0] - first[0]) as usize + 3).div_ceil(64), (last[1] - first[1]) as usize + 1]
    }

    pub fn new(
        plane: Plane,
        rule: Diagonal,
        Sector(ways): Sector,
        [first, last]: [[i32; 2]; 2],
        words: &mut Vec<Word>,
    ) -> Result<Self, OutOfMemory> {
        let ([stride, rows], origin, begin) = (Self::size(first, last), [first[0] - 1, first[1]], words.len());
        let is_upright = ways[0].offset().1 == 0;
        let floor = if is_upright { plane.transposed } else { plane.floor };
        let [(_, along), (down, shear)] =
            ways.map(Direction::offset).map(|(down, right)| if is_upright { (right, down) } else { (down, right) });
        words.make_room(stride * rows)?;
        for steps in (origin[1] as isize..).take(rows) {
            let (row, col) = ((down * steps) as usize, along * origin[0] as isize + shear * steps);
            words.extend((0..stride as isize).map(|at| {
                let open = window(floor, row, col + along * 64 * at, along > 0);
                Word { open: [open; 2], ..Word::default() }
            }));
        }
        let own = &mut words[begin..];
        if matches!(rule, Diagonal::Strict | Diagonal::Touch) {
            // The spare cell at each end of a row takes what spills over from the next.
            for at in stride..own.len() {
                let ahead = right_neighbours(own[at - stride].open[0], own[at - stride + 1].open[0]);
                let behind = left_neighbours(own[at].open[0], own[at - 1].open[0]);
                own[at].open[1] &= if rule == Diagonal::Strict { ahead & behind } else { ahead | behind };
            }
        }
        Ok(Self { origin, words: begin..words.len(), stride, ..Self::default() })
    }

    pub fn clear(&mut self, words: &mut [Word]) {
        words[self.words.clone()].iter_mut().for_each(|word| *word = Word { open: word.open, ..Word::default() });
    }

    /// The row, the word and the bit of the cell that so many `steps` lead to.
    #[inline(always)]
    fn place(&self, steps: [i32; 2]) -> (usize, usize, u64) {
        let [col, row] = [0, 1].map(|axis| (steps[axis] - self.origin[axis]) as usize);
        (row, self.words.start + row * self.stride + col / 64, 1 << (col % 64))
    }

    /// Lets the next round draw a line from a cell, in each direction that `ways` has.
    #[inline(always)]
    pub fn sow(&mut self, steps: [i32; 2], ways: [bool; 2], words: &mut [Word]) {
        let (row, at, bit) = self.place(steps);
        words[at].seeds = [0, 1].map(|way| words[at].seeds[way] | if ways[way] { bit } else { 0 });
        self.seeded = if self.seeded.is_empty() {
            row..row + 1
        } else {
            self.seeded.start.min(row)..self.seeded.end.max(row + 1)
        };
    }

    /// Counts a cell as reached in `round`, unless it was before.
    #[inline(always)]
    pub fn reach(&mut self, steps: [i32; 2], round: u32, words: &mut [Word]) {
        let (_, at, bit) = self.place(steps);
        if words[at].reached & bit == 0 {
            words[at].reached |= bit;
            words[at].odd |= bit * u64::from(round % 2);
            self.sow(steps, [true; 2], words);
        }
    }

    pub fn drop_seeds(&mut self) {
        self.seeded = 0..0;
    }

    pub fn has_seeds(&self) -> bool {
        !self.seeded.is_empty()
    }

    /// Draws the lines from the seeds. What they newly reach are the next seeds. Gives the words that this took.
    pub fn flood(&mut self, round: u32, words: &mut [Word], falling: &mut [u64]) -> usize {
        let (seeded, stride) = (std::mem::take(&mut self.seeded), self.stride);
        let (words, odd) = (&mut words[self.words.clone()], 0_u64.wrapping_sub((round % 2).into()));
        let (falling, mut first, mut last, mut row) = (&mut falling[..stride], usize::MAX, 0, seeded.start);
        falling.fill(0);
        for words in words[seeded.start * stride..].chunks_exact_mut(stride) {
            let (mut carry, mut any_new, mut any_falling) = (0, 0, 0);
            for (word, falling) in words.iter_mut().zip(&mut *falling) {
                let (open, begun) = (word.open[0], (word.seeds[0] << 1 | carry) & word.open[0]);
                word.entered = [(open.wrapping_add(begun) ^ open) & open | begun, *falling & word.open[1]];
                let new = (word.entered[0] | word.entered[1]) & !word.reached;
                (carry, *falling) = ((word.entered[0] | word.seeds[0]) >> 63, word.entered[1] | word.seeds[1]);
                (word.seeds, word.reached, word.odd) = ([new; 2], word.reached | new, word.odd | new & odd);
                (any_new, any_falling) = (any_new | new, any_falling | *falling);
            }
            row += 1;
            (first, last) = select_unpredictable(any_new != 0, (first.min(row - 1), row), (first, last));
            if (any_falling == 0) & (row >= seeded.end) {
                break;
            }
        }
        (self.seeded, self.flooded) = (first.min(last)..last, seeded.start..row);
        self.flooded.len() * stride
    }

    /// Whether a line of the last round entered a cell, in each direction.
    #[inline(always)]
    pub fn entered(&self, steps: [i32; 2], words: &[Word]) -> [bool; 2] {
        let (row, at, bit) = self.place(steps);
        words[at].entered.map(|entered| self.flooded.contains(&row) & (entered & bit != 0))
    }

    /// The steps back along a line, up to `most`, to a cell from the round before `round`. All before it are from that.
    #[inline]
    pub fn steps_back(&self, steps: [i32; 2], axis: usize, round: u32, most: usize, words: &[Word]) -> usize {
        let ((_, at, bit), flip) = (self.place(steps), if round % 2 == 1 { u64::MAX } else { 0 });
        if axis == 1 {
            return (1..most).find(|rows| (words[at - rows * self.stride].odd ^ flip) & bit != 0).unwrap_or(most);
        }
        let index = 64 * at + bit.ilog2() as usize;
        let furthest = index.saturating_sub(most);
        let limit = |at: usize| u64::from(at == furthest / 64) << (furthest % 64);
        steps_to(index, false, 1, |at| words[at].odd ^ flip | limit(at))
    }
}

/// The 64 cells of a row from `col` on, or back. Any of them may lie off the grid.
#[inline(always)]
fn window(floor: &Bitmap, row: usize, col: isize, is_forward: bool) -> u64 {
    let (words, lowest) = (floor.row(row), if is_forward { col } else { col - 63 });
    let word = |at: isize| words.get(at as usize).copied().unwrap_or(0);
    let (at, shift) = (lowest >> 6, lowest & 63);
    let cells = word(at) >> shift | word(at + 1) << 1 << (63 - shift);
    if is_forward { cells } else { cells.reverse_bits() }
}
