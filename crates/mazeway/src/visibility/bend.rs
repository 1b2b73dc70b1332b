//! The points where a route may bend, and how it wraps round them.

use crate::bits::{left_neighbours, ones};
use crate::{Bitmap, Cell};

/// Counted in half cells from the grid's top left corner, so the centres of cells are odd and their corners even.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub row: i32,
    pub col: i32,
}

impl Point {
    #[inline(always)]
    pub fn centre_of(cell: Cell) -> Self {
        Self { row: 2 * cell.row as i32 + 1, col: 2 * cell.col as i32 + 1 }
    }

    /// The cell of which it is the centre or the top left corner.
    #[inline(always)]
    pub fn cell(self) -> Cell {
        Cell::new(self.row as usize / 2, self.col as usize / 2)
    }

    /// The half cells down and right to `other`.
    #[inline(always)]
    pub fn to(self, other: Self) -> [i32; 2] {
        [other.row - self.row, other.col - self.col]
    }

    /// In cells.
    #[inline(always)]
    pub fn distance(self, other: Self) -> f64 {
        let [down, right] = self.to(other).map(f64::from);
        (down * down + right * right).sqrt() / 2.0
    }

    /// Whether a route from `before` to `after` goes straight through it.
    pub fn lies_between(self, before: Self, after: Self) -> bool {
        let [[a, b], [c, d]] = [before.to(self), self.to(after)].map(|way| way.map(i64::from));
        a * d == b * c && a * c + b * d >= 0
    }
}

/// One of the two ways round a corner: the quarter of the compass that a route heads for there, and whether it turns
/// toward the wall's upright side or its level one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wrap(pub u8);

impl Wrap {
    pub const KINDS: u32 = 8;

    #[inline(always)]
    pub fn new(is_down: bool, is_right: bool, is_upright: bool) -> Self {
        Self(u8::from(is_down) | u8::from(is_right) << 1 | u8::from(is_upright) << 2)
    }

    #[inline(always)]
    pub fn is_down(self) -> bool {
        self.0 & 1 != 0
    }

    #[inline(always)]
    pub fn is_right(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline(always)]
    pub fn is_upright(self) -> bool {
        self.0 & 4 != 0
    }

    /// The other way round the same corner.
    #[inline(always)]
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 7)
    }

    /// The way round the same corner that takes in `heading`, which doesn't lead into the wall or straight from it.
    #[inline(always)]
    pub fn along(self, [down, right]: [i32; 2]) -> Self {
        let agrees = |part: i32, is_positive: bool| part == 0 || (part > 0) == is_positive;
        if agrees(down, self.is_down()) && agrees(right, self.is_right()) { self } else { self.reversed() }
    }

    /// The signs of a step down and right that leads straight away from the wall.
    pub fn outward(self) -> [i32; 2] {
        [self.is_down() != self.is_upright(), self.is_right() == self.is_upright()].map(|is| if is { 1 } else { -1 })
    }

    /// How steeply `heading` leads away from the wall's side. A route is taut if this doesn't grow at the corner.
    ///
    /// Rounding can make a slack turn pass for taut, which wastes a little work, but never the reverse.
    #[inline(always)]
    pub fn slope(self, heading: [i32; 2]) -> f32 {
        let [down, right] = heading.map(|part| f64::from(part.abs()));
        let (away, along) = if self.is_upright() { (right, down) } else { (down, right) };
        (away / along) as f32
    }

    /// Whether a route that came with that `slope` is taut if it goes on in `heading`, which is along no line of cells.
    #[inline(always)]
    pub fn may_leave(self, slope: f32, heading: [i32; 2]) -> bool {
        let is_in_quarter = ((heading[0] > 0) == self.is_down()) & ((heading[1] > 0) == self.is_right());
        is_in_quarter & (self.slope(heading) <= slope)
    }
}

/// A point of a route. At the centre of a cell the wrap means nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Bend {
    pub point: Point,
    pub wrap: Wrap,
}

impl Bend {
    #[inline(always)]
    pub fn centre_of(cell: Cell) -> Self {
        Self { point: Point::centre_of(cell), wrap: Wrap::default() }
    }

    /// One way round `point`, if just one of the four cells there is a wall.
    pub fn at(floor: &Bitmap, point: Point) -> Option<Self> {
        let (index, row) = (floor.index(point.cell()), floor.stride() * 64);
        let walls = [index - row - 1, index - row, index - 1, index].map(|index| !floor.bit(index));
        let wall = walls.iter().position(|&is_wall| is_wall).filter(|&first| !walls[first + 1..].contains(&true))?;
        Some(Self { point, wrap: Wrap::new(wall >= 2, wall % 2 == 0, true) })
    }

    pub fn reversed(self) -> Self {
        Self { wrap: self.wrap.reversed(), ..self }
    }
}

/// One way round each corner of the walls, in reading order.
pub(crate) fn corners(floor: &Bitmap) -> impl Iterator<Item = Bend> {
    let (words, stride) = (floor.words(), floor.stride());
    (floor.index(Cell::default()) / 64..floor.index(Cell::new(floor.rows(), 0)) / 64).flat_map(move |at| {
        let differs = |at: usize| words[at] ^ left_neighbours(words[at], words[at - 1]);
        let has_odd_walls = differs(at) ^ differs(at - stride);
        let corner = move |bit| Point::centre_of(floor.cell(at * 64 + bit));
        ones(has_odd_walls)
            .map(corner)
            .filter_map(|Point { row, col }| Bend::at(floor, Point { row: row - 1, col: col - 1 }))
    })
}
