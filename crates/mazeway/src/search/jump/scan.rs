//! Finding jump points: the cells where a cheapest route may have to turn, if it takes diagonal steps first.
//!
//! On terrain a route may also turn wherever the cost changes. So a scan ends on a seam, and from a seam every step is
//! a jump of its own.

use fearless_simd::{Level, dispatch};

use super::lane::{BEAM_LENGTH, Beam, Lane};
use super::weights::Weights;
use crate::bits::steps_to;
use crate::grid::Seams;
use crate::octile::{FINE, Scale};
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

/// The jump points of one sweep.
pub(super) struct Found<'a> {
    /// Rows, columns and the directions of the last steps.
    room: &'a mut [MaybeFound],
    count: usize,
}

pub(super) type MaybeFound = (u32, u32, Direction);

impl Found<'_> {
    #[inline(always)]
    fn push_if(&mut self, is_point: bool, cell: Cell, arrival: Direction) {
        self.room[self.count] = (cell.row as u32, cell.col as u32, arrival);
        self.count += usize::from(is_point);
    }
}

/// The directions in which a sweep scanned, and its diagonal steps in all of them.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub ways: u8,
    pub steps: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub floor: &'a Bitmap,
    transposed: &'a Bitmap,
    /// `None` on uniform floor.
    seams: Option<&'a Seams>,
    weights: Weights<'a>,
    rule: Diagonal,
}

impl<'a> Scanner<'a> {
    pub fn new(view: GridView<'a>, transposed: &'a Bitmap, seams: Option<&'a Seams>) -> Self {
        Self { floor: view.floor.bits(), transposed, seams, weights: Weights::new(view), rule: view.rule }
    }

    #[inline(always)]
    pub fn is_on_seam(&self, cell: Cell) -> bool {
        self.seams.is_some_and(|seams| seams.bits.bit(self.floor.index(cell)))
    }

    /// The weighed lengths of the steps of a jump.
    #[inline(always)]
    pub fn scale(&self, from: Cell, to: Cell) -> Scale {
        if self.seams.is_some() { self.weights.between(from, to) } else { FINE }
    }

    /// The jump points that follow `cell`, which are put in `room`. `arrival` is the step into it, if there was one.
    pub fn sweep<'r>(
        &self,
        cell: Cell,
        arrival: Option<Direction>,
        room: &'r mut [MaybeFound],
    ) -> (Sweep, &'r [MaybeFound]) {
        // A copy of the loops for each direction, and for the commonest case, has no tests left in it. A download
        // does without the second, to stay small.
        let (sweep, count) = dispatch!(Level::new(), _ => {
            let found = &mut Found { room, count: 0 };
            let commonest = Self { rule: Diagonal::Strict, seams: None, ..*self };
            let sweep = match (self.rule, self.seams) {
                (Diagonal::Strict, None) if !cfg!(target_family = "wasm") => commonest.sweep_each(cell, arrival, found),
                _ => self.sweep_each(cell, arrival, found),
            };
            (sweep, found.count)
        });
        (sweep, &room[..count])
    }

    #[inline(always)]
    fn sweep_each(&self, cell: Cell, arrival: Option<Direction>, found: &mut Found) -> Sweep {
        use Direction::*;
        let (square, mut steps) = (square(self.floor, self.floor.index(cell)), 0);
        if self.is_on_seam(cell) {
            let onward = |arrival| self.weights.onward(self.rule, cell, square, arrival);
            directions(arrival.map_or(allowed(self.rule, square), onward))
                .for_each(|way| found.push_if(true, cell.step(way), way));
            return Sweep { ways: 0, steps: 0 };
        }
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
        Sweep { ways, steps: steps as u8 }
    }

    #[inline(always)]
    fn sweep_diagonal(&self, from: Cell, ways: [Direction; 3], found: &mut Found) -> usize {
        let [direction, vertical, horizontal] = ways;
        let (mut cell, mut upright) = (from, self.lane(from, vertical).beam(horizontal));
        let mut level = self.lane(from, horizontal).beam(vertical);
        let is_floor = |beam: Beam, steps| beam.middle & beam.cell(steps) != 0;
        let passes_corner = |beam: Beam| !is_floor(beam, 1) && is_floor(beam, 2);
        loop {
            let rounds_corner = self.rule != Diagonal::Strict && (passes_corner(upright) || passes_corner(level));
            (cell, upright, level) = (cell.step(direction), upright.diagonal_step(), level.diagonal_step());
            let pauses = cell.row.is_multiple_of(PAUSE) & (cell.row.abs_diff(from.row) > FEW_STEPS);
            if rounds_corner || pauses || level.seams() & level.cell(0) != 0 {
                found.push_if(true, cell, direction);
                break;
            }
            self.follow(upright, cell, vertical, found);
            self.follow(level, cell, horizontal, found);
            let free_sides = usize::from(is_floor(upright, 1)) + usize::from(is_floor(level, 1));
            if (level.sides[1] & level.cell(1) == 0) | (free_sides < self.rule.free_sides()) {
                break;
            }
        }
        cell.row.abs_diff(from.row)
    }

    /// Whether the rule allows a diagonal step from the cell at `index`.
    #[inline(always)]
    fn allows(&self, index: usize, direction: Direction) -> bool {
        let (down, right) = direction.offset();
        let floor_at = |offset: isize| self.floor.bit(index.wrapping_add_signed(offset));
        let down = down * self.floor.stride() as isize * 64;
        floor_at(down + right) & (usize::from(floor_at(down)) + usize::from(floor_at(right)) >= self.rule.free_sides())
    }

    /// Whether the rule allows `steps` diagonal steps from `cell`, none of them from a seam.
    #[inline(always)]
    pub fn allows_diagonal(&self, cell: Cell, direction: Direction, steps: usize) -> bool {
        let (index, offset) = (self.floor.index(cell), self.floor.offset(direction));
        let is_plain = |index| self.seams.is_none_or(|seams| !seams.bits.bit(index));
        let mut indices = (0..steps as isize).map(|step| index.wrapping_add_signed(step * offset));
        indices.all(|index| self.allows(index, direction) && is_plain(index))
    }

    /// How many straight steps from `cell` stay on floor and off the seams, counted no further than about `enough`.
    pub fn free_steps(&self, cell: Cell, direction: Direction, enough: usize) -> usize {
        let lane = self.lane(cell, direction);
        let is_far_enough = |at: usize| at.abs_diff(lane.index / 64) > (enough + 1) / 64 + 1;
        let stops = |at| if is_far_enough(at) { u64::MAX } else { !lane.floor.words()[at] | lane.seams(at, 0) };
        steps_to(lane.index, lane.forward, 1, stops) - 1
    }

    /// From how far before `cell` a scan in `direction` can come within `margin` of it, in its lane or one beside it.
    pub fn run_up_to(&self, cell: Cell, direction: Direction, margin: usize) -> usize {
        let (behind, aside) = (direction.opposite(), Direction::STRAIGHT[(direction as usize + 1) % 4]);
        let firsts = [cell, cell.step(aside), cell.step(aside.opposite())].map(|cell| cell.steps(behind, margin));
        let run_up = |first: Cell| {
            let lane = self.lane(first, direction);
            let is_before_grid = |at: usize| at < lane.floor.index(Cell::default()) / 64;
            steps_to(lane.index, !lane.forward, 1, |at| {
                if is_before_grid(at) { u64::MAX } else { lane.stops(at, self.early()) }
            })
        };
        margin
            + self.early()
            + firsts.into_iter().filter(|&first| self.floor.contains(first)).map(run_up).fold(0, usize::max)
    }

    /// A route that may cut the corner turns one cell before an opening.
    #[inline(always)]
    fn early(&self) -> usize {
        usize::from(self.rule != Diagonal::Strict)
    }

    /// Adds the first jump point in a straight line from `cell`, if there is one.
    #[inline(always)]
    fn jump(&self, cell: Cell, direction: Direction, found: &mut Found) {
        self.follow(self.lane(cell, direction).beam(direction), cell, direction, found);
    }

    #[inline(always)]
    fn follow(&self, mut beam: Beam, cell: Cell, direction: Direction, found: &mut Found) {
        let (early, mut passed) = (self.early(), 0);
        if early == 1 && beam.middle & beam.cell(1) == 0 {
            return;
        }
        loop {
            let (openings, seams) = (beam.openings(), beam.further(beam.seams(), early));
            let stops = (!beam.middle | openings | seams) & beam.cells_from(1 + early);
            if stops != 0 {
                // Under `always` a route can squeeze into an opening even if a wall lies straight ahead.
                let squeezes = if self.rule == Diagonal::Always { openings } else { 0 };
                let points = beam.middle | squeezes | if early == 1 { seams } else { 0 };
                // Whether a scan ends at a wall is a coin toss.
                let steps = beam.steps_to(stops);
                let end = cell.steps(direction, passed + steps - early);
                return found.push_if(points & beam.cell(steps) != 0, end, direction);
            }
            passed += BEAM_LENGTH - 1 - early;
            beam = beam.ahead(BEAM_LENGTH - 1 - early);
        }
    }

    #[inline(always)]
    fn lane(&self, cell: Cell, direction: Direction) -> Lane<'a> {
        let seams = self.seams.map(|seams| [&seams.bits, &seams.transposed]);
        Lane::new([self.floor, self.transposed], seams, cell, direction)
    }
}
