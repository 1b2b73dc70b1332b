//! Finding jump points: the cells where a cheapest route may have to turn, if it takes diagonal steps first.

use crate::bits::{left_neighbours, right_neighbours, steps_to};
use crate::memory::OutOfMemory;
use crate::search::moves::{allowed, directions, onward, square};
use crate::search::view::GridView;
use crate::{Bitmap, Cell, Diagonal, Direction};

/// After a few steps, a diagonal pauses on a row that is a multiple of this, so that a short query scans little of an
/// open map.
const PAUSE: usize = 32;
const FEW_STEPS: usize = 8;
pub(super) const LONGEST_DIAGONAL: usize = PAUSE + FEW_STEPS;
/// The most jump points that one sweep finds: one on each straight line, and two for each step of each diagonal.
pub(super) const MOST_FOUND: usize = 4 + 4 * 2 * LONGEST_DIAGONAL;

type Found<'a> = &'a mut dyn FnMut(Cell, Direction);

pub(super) struct Scanner<'a> {
    floor: &'a Bitmap,
    transposed: &'a Bitmap,
    rule: Diagonal,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(view: GridView<'a>, transposed: &'a Bitmap) -> Self {
        Self { floor: view.floor.bits(), transposed, rule: view.rule }
    }

    /// Gives `found` each jump point that follows `cell` with the direction of the last step to it, and returns the
    /// number of diagonal steps that this took. `arrival` is the step into `cell`, if there was one.
    pub(super) fn sweep(
        &self,
        cell: Cell,
        arrival: Option<Direction>,
        mut found: impl FnMut(Cell, Direction) -> Result<(), OutOfMemory>,
    ) -> Result<usize, OutOfMemory> {
        // A sweep is short, so it may as well go on after a failure, which keeps the tests out of its loops.
        let mut all_taken = Ok(());
        let steps = self.sweep_by_rule(cell, arrival, &mut |end, arrival| {
            if all_taken.is_ok() {
                all_taken = found(end, arrival);
            }
        });
        all_taken.map(|()| steps)
    }

    fn sweep_by_rule(&self, cell: Cell, arrival: Option<Direction>, found: Found) -> usize {
        // A copy of the loops for each direction, and for the commonest rule, has no tests left in it.
        match self.rule {
            Diagonal::Strict => Self { rule: Diagonal::Strict, ..*self }.sweep_each(cell, arrival, found),
            _ => self.sweep_each(cell, arrival, found),
        }
    }

    #[inline(always)]
    fn sweep_each(&self, cell: Cell, arrival: Option<Direction>, found: Found) -> usize {
        use Direction::*;
        let (square, mut steps) = (square(self.floor, self.floor.index(cell)), 0);
        let ways = arrival.map_or(allowed(self.rule, square), |arrival| onward(self.rule, square, arrival));
        for direction in directions(ways) {
            match direction {
                Up => self.jump(cell, Up, found),
                Right => self.jump(cell, Right, found),
                Down => self.jump(cell, Down, found),
                Left => self.jump(cell, Left, found),
                UpRight => steps += self.sweep_diagonal(cell, [UpRight, Up, Right], found),
                DownRight => steps += self.sweep_diagonal(cell, [DownRight, Down, Right], found),
                DownLeft => steps += self.sweep_diagonal(cell, [DownLeft, Down, Left], found),
                UpLeft => steps += self.sweep_diagonal(cell, [UpLeft, Up, Left], found),
            }
        }
        steps
    }

    #[inline(always)]
    fn sweep_diagonal(&self, from: Cell, ways: [Direction; 3], found: Found) -> usize {
        let [direction, vertical, horizontal] = ways;
        let mut cell = from;
        loop {
            let rounds_corner = self.rule != Diagonal::Strict
                && [vertical, horizontal]
                    .iter()
                    .any(|&way| !self.is_floor(cell, way, 1) && self.is_floor(cell, way, 2));
            cell = cell.step(direction);
            if rounds_corner || cell.row.is_multiple_of(PAUSE) & (cell.row.abs_diff(from.row) > FEW_STEPS) {
                found(cell, direction);
                break;
            }
            self.jump(cell, vertical, found);
            self.jump(cell, horizontal, found);
            if !self.allows(self.floor.index(cell), direction) {
                break;
            }
        }
        cell.row.abs_diff(from.row)
    }

    #[inline(always)]
    fn is_floor(&self, cell: Cell, direction: Direction, steps: usize) -> bool {
        self.floor.get(cell.steps(direction, steps))
    }

    /// Whether the rule allows a diagonal step from the cell at `index`.
    #[inline(always)]
    fn allows(&self, index: usize, direction: Direction) -> bool {
        let (down, right) = direction.offset();
        let floor_at = |offset: isize| self.floor.bit(index.wrapping_add_signed(offset));
        let down = down * self.floor.stride() as isize * 64;
        floor_at(down + right) & (usize::from(floor_at(down)) + usize::from(floor_at(right)) >= self.rule.free_sides())
    }

    /// Whether the rule allows `steps` diagonal steps from `cell`.
    #[inline(always)]
    pub(super) fn allows_diagonal(&self, cell: Cell, direction: Direction, steps: usize) -> bool {
        let (index, offset) = (self.floor.index(cell), self.floor.offset(direction));
        (0..steps as isize).all(|step| self.allows(index.wrapping_add_signed(step * offset), direction))
    }

    /// How many straight steps from `cell` stay on floor, counted no further than about `enough`.
    pub(super) fn free_steps(&self, cell: Cell, direction: Direction, enough: usize) -> usize {
        let (bits, index, forward) = self.lane(cell, direction);
        let is_far_enough = |at: usize| at.abs_diff(index / 64) > (enough + 1) / 64 + 1;
        steps_to(index, forward, 1, |at| if is_far_enough(at) { u64::MAX } else { !bits.words()[at] }) - 1
    }

    /// Gives `found` the first jump point in a straight line from `cell`, if there is one.
    #[inline(always)]
    fn jump(&self, cell: Cell, direction: Direction, found: Found) {
        let (bits, index, forward) = self.lane(cell, direction);
        let ahead = |steps: usize| if forward { index + steps } else { index - steps };
        // A route that may cut the corner turns one cell before the opening.
        let early = usize::from(self.rule != Diagonal::Strict);
        if early == 1 && !bits.bit(ahead(1)) {
            return;
        }
        let steps = steps_to(
            index,
            forward,
            1 + early,
            #[inline(always)]
            |at| !bits.words()[at] | openings(bits, at, forward),
        );
        let stop = ahead(steps);
        let is_opening = || openings(bits, stop / 64, forward) >> (stop % 64) & 1 != 0;
        // Under `always` a route can squeeze into an opening even if a wall lies straight ahead.
        if bits.bit(stop) || self.rule == Diagonal::Always && is_opening() {
            found(cell.steps(direction, steps - early), direction);
        }
    }

    /// The bitmap in whose rows a straight `direction` runs, the index of `cell` there, and whether it runs up them.
    #[inline(always)]
    fn lane(&self, cell: Cell, direction: Direction) -> (&'a Bitmap, usize, bool) {
        let forward = matches!(direction, Direction::Right | Direction::Down);
        match direction {
            Direction::Left | Direction::Right => (self.floor, self.floor.index(cell), forward),
            _ => (self.transposed, self.transposed.index(Cell::new(cell.col, cell.row)), forward),
        }
    }
}

/// The cells of the word `at` where a wall at either side has just ended.
#[inline(always)]
fn openings(bits: &Bitmap, at: usize, forward: bool) -> u64 {
    let (words, above, below) = (bits.words(), at - bits.stride(), at + bits.stride());
    let behind = |at: usize| {
        if forward { left_neighbours(words[at], words[at - 1]) } else { right_neighbours(words[at], words[at + 1]) }
    };
    words[above] & !behind(above) | words[below] & !behind(below)
}
