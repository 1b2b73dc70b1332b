//! Finding the corners that a point sees, by following cones of rays from row to row.
//!
//! A cone's edges are slopes in an `f64`, and that is exact: each is one rounded quotient of whole numbers, and on a
//! grid of [`MAX_CELLS`](crate::MAX_CELLS) two different quotients differ within their first 34 bits.

use std::ops::Range;

use super::bend::{Bend, Point, Wrap};
use crate::bits::steps_to;
use crate::memory::{Grow, OutOfMemory};
use crate::{Bitmap, Cell};

/// A floor, by rows and by columns.
#[derive(Clone, Copy)]
pub(crate) struct Plane<'a> {
    pub floor: &'a Bitmap,
    pub transposed: &'a Bitmap,
}

/// The rays strictly between two slopes, as they enter a row. A ray on an edge has met a corner, and ends there.
#[derive(Clone, Copy)]
struct Cone {
    row: i32,
    /// The rows from the eye to that row's near side.
    near: f64,
    /// In columns to the right for each row.
    left: f64,
    right: f64,
}

/// The scratch memory of looking, and what was last seen.
#[derive(Default)]
pub(crate) struct Cones {
    waiting: Vec<Cone>,
    /// The corners that a ray grazes, each with the wrap of a route along that ray.
    pub seen: Vec<Bend>,
    /// The top left and the bottom right of where rays were stopped or narrowed, the eye included.
    extent: [Point; 2],
}

impl Cones {
    /// Looks all round from the centre of a `cell` of floor.
    pub fn look_around(&mut self, floor: &Bitmap, cell: Cell) -> Result<(), OutOfMemory> {
        self.seen.clear();
        let (point, slopes) = (Point::centre_of(cell), [f64::NEG_INFINITY, f64::INFINITY]);
        [false, true].into_iter().try_for_each(|is_down| self.follow(Eye { floor, point, is_down }, cell, slopes, None))
    }

    /// Looks from a corner where a taut route may go on, if it came with that [`slope`](Wrap::slope). `lit` is shown the
    /// rows and columns whose centres are in sight.
    pub fn look_past(
        &mut self,
        plane: Plane,
        Bend { point, wrap }: Bend,
        slope: f32,
        lit: Option<&mut dyn FnMut(usize, Range<usize>)>,
    ) -> Result<(), OutOfMemory> {
        self.seen.clear();
        self.extent = [point; 2];
        self.look_along_side(plane, point, wrap, wrap.is_upright())?;
        if slope == f32::INFINITY {
            self.look_along_side(plane, point, wrap, !wrap.is_upright())?;
        }
        // A little wider, since the slope was rounded and the cone leaves out its edge.
        let beyond = f64::from(slope.next_up());
        let [inner, outer] = if wrap.is_upright() { [0.0, beyond] } else { [1.0 / beyond, f64::INFINITY] };
        let slopes = if wrap.is_right() { [inner, outer] } else { [-outer, -inner] };
        let Cell { row, col } = point.cell();
        let first = Cell::new(row - usize::from(!wrap.is_down()), col - usize::from(!wrap.is_right()));
        let eye = Eye { floor: plane.floor, point, is_down: wrap.is_down() };
        if slope > 0.0 { self.follow(eye, first, slopes, lit) } else { Ok(()) }
    }

    /// The smallest box that holds `other` and the centre of each cell that the last [`look_past`](Self::look_past) read.
    pub fn extent_with(&self, other: [Point; 2]) -> [Point; 2] {
        // A cell beyond a ray's end, and one more to tell whether that is a corner.
        const READ_BEYOND: i32 = 3;
        let [first, last] = self.extent;
        [
            Point { row: other[0].row.min(first.row - READ_BEYOND), col: other[0].col.min(first.col - READ_BEYOND) },
            Point { row: other[1].row.max(last.row + READ_BEYOND), col: other[1].col.max(last.col + READ_BEYOND) },
        ]
    }

    #[inline(always)]
    fn extend_to(&mut self, row: i32, left: i32, right: i32) {
        let [first, last] = self.extent;
        self.extent = [
            Point { row: first.row.min(row), col: first.col.min(left) },
            Point { row: last.row.max(row), col: last.col.max(right) },
        ];
    }

    /// Follows the ray between two rows, or two columns, to where the cells beside it change.
    fn look_along_side(&mut self, plane: Plane, from: Point, wrap: Wrap, is_upright: bool) -> Result<(), OutOfMemory> {
        let Cell { row, col } = from.cell();
        let (floor, cell, is_forward) = match is_upright {
            true => (plane.transposed, Cell::new(col, row), wrap.is_down()),
            false => (plane.floor, Cell::new(row, col), wrap.is_right()),
        };
        let (words, stride, first) = (floor.words(), floor.stride(), floor.index(cell) - usize::from(!is_forward));
        let [below, above] = [first, first - 64 * stride].map(|index| if floor.bit(index) { u64::MAX } else { 0 });
        let steps = steps_to(first, is_forward, 1, |at| words[at] ^ below | words[at - stride] ^ above) as i32;
        let halves = if is_forward { 2 * steps } else { -2 * steps };
        let to = if is_upright {
            Point { row: from.row + halves, ..from }
        } else {
            Point { col: from.col + halves, ..from }
        };
        self.extend_to(to.row, to.col, to.col);
        let corner = Bend::at(plane.floor, to);
        corner.map_or(Ok(()), |corner| self.seen.try_push(Bend { wrap: corner.wrap.along(from.to(to)), ..corner }))
    }

    /// Follows the rays between two `slopes` from the `first` cell that they cross.
    fn follow(
        &mut self,
        eye: Eye,
        first: Cell,
        [left, right]: [f64; 2],
        mut lit: Option<&mut dyn FnMut(usize, Range<usize>)>,
    ) -> Result<(), OutOfMemory> {
        let (floor, words, x) = (eye.floor, eye.floor.words(), f64::from(eye.point.col) / 2.0);
        let room = |is_forward| steps_to(floor.index(first), is_forward, 1, |at| !words[at]);
        let span = first.col + 1 - room(false)..first.col + room(true);
        let far = if eye.point.row % 2 == 0 { 1.0 } else { 0.5 };
        self.waiting.clear();
        let reach = |slope: f64| (2.0 * (x + slope * far)).clamp(2.0 * span.start as f64, 2.0 * span.end as f64) as i32;
        self.extend_to(eye.point.row, reach(left), reach(right));
        let mut next = self.pass(eye, Cone { row: first.row as i32, near: 0.0, left, right }, far, span, &mut lit)?;
        while let Some(cone) = next.take().or_else(|| self.waiting.pop()) {
            let (far, line) = (cone.near + 1.0, eye.line(cone.row));
            let leftmost = x + cone.left * if cone.left < 0.0 { far } else { cone.near };
            let rightmost = x + cone.right * if cone.right > 0.0 { far } else { cone.near };
            let [from, to] = [column(leftmost, floor), column(rightmost + ALMOST_ONE, floor)].map(|col| line + col);
            let (mut begin, mut end) = (from, first_with(false, words, from, to));
            if end == to && from < to && lit.is_none() {
                next = Some(Cone { row: eye.row_after(cone.row), near: far, ..cone });
                continue;
            }
            self.extend_to(2 * cone.row + 1, 2 * (from - line) as i32, 2 * (to - line) as i32);
            loop {
                if begin < end
                    && let Some(narrowed) = self.pass(eye, cone, far, begin - line..end - line, &mut lit)?
                    && let Some(other) = next.replace(narrowed)
                {
                    self.waiting.try_push(other)?;
                }
                begin = first_with(true, words, end, to);
                if begin == to {
                    break;
                }
                end = first_with(false, words, begin, to);
            }
        }
        Ok(())
    }

    /// The rays of a `cone` that cross its row within one `span` of floor, as they enter the next.
    #[inline(always)]
    fn pass(
        &mut self,
        eye: Eye,
        mut cone: Cone,
        far: f64,
        span: Range<usize>,
        lit: &mut Option<&mut dyn FnMut(usize, Range<usize>)>,
    ) -> Result<Option<Cone>, OutOfMemory> {
        let (x, next) = (f64::from(eye.point.col) / 2.0, eye.row_after(cone.row));
        let [left, right] = [span.start, span.end].map(|col| f64::from(col as i32) - x);
        let (row, is_down) = (cone.row, eye.is_down);
        let corner = |col: usize, is_right, is_near: bool| Bend {
            point: Point { row: 2 * (row + i32::from(is_down != is_near)), col: 2 * col as i32 },
            wrap: Wrap::new(is_down, is_right, is_near),
        };
        self.seen.make_room(2)?;
        // Rays that lead away from a wall graze its near corner.
        if left > 0.0 && left / cone.near > cone.left {
            cone.left = left / cone.near;
            self.seen.extend((cone.left < cone.right).then(|| corner(span.start, true, true)));
        } else if right < 0.0 && right / cone.near < cone.right {
            cone.right = right / cone.near;
            self.seen.extend((cone.left < cone.right).then(|| corner(span.end, false, true)));
        }
        if let Some(lit) = lit {
            let centre = |slope: f64| column(x + slope * cone.near.midpoint(far) + 0.5, eye.floor);
            lit(row as usize, centre(cone.left).max(span.start)..centre(cone.right).min(span.end));
        }
        // Those that lead toward it graze its far one, unless the wall goes on.
        let ends_here = |col: usize| eye.floor.bit(eye.line(next) + col - 1) & eye.floor.bit(eye.line(next) + col);
        if left <= 0.0 && left / far > cone.left {
            cone.left = left / far;
            let is_seen = cone.left < cone.right && ends_here(span.start);
            self.seen.extend(is_seen.then(|| corner(span.start, false, false)));
        }
        if right >= 0.0 && right / far < cone.right {
            cone.right = right / far;
            let is_seen = cone.left < cone.right && ends_here(span.end);
            self.seen.extend(is_seen.then(|| corner(span.end, true, false)));
        }
        Ok((cone.left < cone.right).then_some(Cone { row: next, near: far, ..cone }))
    }
}

/// Rounds a place up to the side of a cell. No ray comes closer to a corner than the rest of 1 without meeting it.
const ALMOST_ONE: f64 = 1.0 - 1e-9;

/// The column that holds the place `x`, or the nearest of the grid's sides.
#[inline(always)]
fn column(x: f64, floor: &Bitmap) -> usize {
    (x as i32).clamp(0, floor.cols() as i32) as usize
}

#[derive(Clone, Copy)]
struct Eye<'a> {
    floor: &'a Bitmap,
    point: Point,
    is_down: bool,
}

impl Eye<'_> {
    #[inline(always)]
    fn row_after(self, row: i32) -> i32 {
        if self.is_down { row + 1 } else { row - 1 }
    }

    /// The index of the first cell of a `row`, which may be the one above the grid.
    #[inline(always)]
    fn line(self, row: i32) -> usize {
        self.floor.index(Cell::new((row + 1) as usize, 0)) - 64 * self.floor.stride()
    }
}

/// The first index from `from` on whose bit has that `value`, or else `to`.
#[inline(always)]
pub(super) fn first_with(value: bool, words: &[u64], from: usize, to: usize) -> usize {
    let flip = if value { 0 } else { u64::MAX };
    let (mut at, mut found) = (from, (words[from / 64] ^ flip) >> (from % 64));
    while (at | 63) + 1 < to && found == 0 {
        at = (at | 63) + 1;
        found = words[at / 64] ^ flip;
    }
    to.min(at + found.trailing_zeros() as usize)
}
