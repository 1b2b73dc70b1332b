//! The cells that a straight segment crosses, in whole numbers.

use super::bend::{Bend, Point};
use super::cone::{Plane, first_with};
use crate::Cell;

/// The cells of one row whose inside a segment crosses.
#[derive(Clone, Copy)]
struct Stretch {
    row: usize,
    first: usize,
    last: usize,
    /// Whether the segment goes on to the next row through a corner of the last.
    meets_corner: bool,
}

/// The segment doesn't run along the side of a cell.
#[inline(always)]
fn stretches(from: Point, to: Point) -> impl Iterator<Item = Stretch> {
    let heading = from.to(to);
    let ([down, across], signs) =
        (heading.map(|part| i64::from(part.abs())), heading.map(|part| part.signum() as isize));
    let start = Point {
        row: from.row + signs[0] as i32 * (1 - from.row % 2),
        col: from.col + signs[1] as i32 * (1 - from.col % 2),
    };
    // The half cells of the first row and column that lie behind the segment.
    let [rows_behind, cols_behind] = [from.row, from.col].map(|at| i64::from(at % 2));
    let [last_row, last_col] = [down + rows_behind, across + cols_behind].map(|halves| (halves - 1) / 2);
    // Where it leaves each row, in columns and parts of one.
    let (whole, exit) = (2 * down.max(1), across * (2 - rows_behind) + cols_behind * down);
    let (mut col, mut part, cols_a_row, parts_a_row) =
        (exit / whole, exit % whole, 2 * across / whole, 2 * across % whole);
    let (start, mut entry) = (start.cell(), 0);
    (0..last_row + 1).map(move |row| {
        let meets_corner = part == 0 && row < last_row;
        let last = if row < last_row { col - i64::from(meets_corner) } else { last_col };
        let [first, last] = [entry, last].map(|cols| start.col.wrapping_add_signed(signs[1] * cols as isize));
        let carry = i64::from(part + parts_a_row >= whole);
        (entry, col, part) = (col, col + cols_a_row + carry, part + parts_a_row - carry * whole);
        Stretch { row: start.row.wrapping_add_signed(signs[0] * row as isize), first, last, meets_corner }
    })
}

impl Plane<'_> {
    /// Whether one segment joins two points of the grid, of which at least one is the centre of a cell.
    #[inline]
    pub fn sees(self, from: Point, to: Point) -> bool {
        let swapped = |point: Point| Point { row: point.col, col: point.row };
        let is_steep = from.row.abs_diff(to.row) > from.col.abs_diff(to.col);
        let (floor, from, to) =
            if is_steep { (self.transposed, swapped(from), swapped(to)) } else { (self.floor, from, to) };
        let next_row = if to.row > from.row { 64 } else { -64 } * floor.stride() as isize;
        let next_col = if to.col > from.col { 1 } else { -1 };
        stretches(from, to).all(|Stretch { row, first, last, meets_corner }| {
            let [first, last] = [first, last].map(|col| floor.index(Cell::new(row, col)));
            let is_wall = |offset| !floor.bit(last.wrapping_add_signed(offset));
            let (left, right) = (first.min(last), first.max(last));
            first_with(false, floor.words(), left, right + 1) > right
                && !(meets_corner && is_wall(next_col) && is_wall(next_row))
        })
    }
}

/// The floor that a route crosses from one bend to the next. Along a wall's side, that is the floor beside it.
pub(crate) fn cells_crossed(from: Bend, to: Point) -> impl Iterator<Item = Cell> {
    let (heading, outward) = (from.point.to(to), from.wrap.outward());
    let aside = |axis: usize, at: i32| if heading[axis] == 0 && at % 2 == 0 { at + outward[axis] } else { at };
    let [from, to] = [from.point, to].map(|point| Point { row: aside(0, point.row), col: aside(1, point.col) });
    stretches(from, to).flat_map(|Stretch { row, first, last, .. }| {
        (0..=first.abs_diff(last))
            .map(move |cols| Cell::new(row, if last > first { first + cols } else { first - cols }))
    })
}
