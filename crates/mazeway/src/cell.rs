//! Places on a grid, and the steps between them.

use std::fmt;

/// A place on a grid, zero-based from the top left. Cells sort in reading order.
///
/// Wherever a cell is asked for, a `(row, col)` pair will do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "(usize, usize)", into = "(usize, usize)"))]
pub struct Cell {
    /// Counted downward: the `y` of a picture.
    pub row: usize,
    /// Counted rightward: the `x` of a picture.
    pub col: usize,
}

impl Cell {
    /// The cell in `row` and `col`.
    pub const fn new(row: usize, col: usize) -> Self {
        Self { row, col }
    }

    /// The neighbour in `direction`. A step past the top or left edge gives a cell that no grid contains.
    #[inline]
    pub const fn step(self, direction: Direction) -> Self {
        self.steps(direction, 1)
    }

    /// The cell `count` steps away in `direction`.
    #[inline]
    pub const fn steps(self, direction: Direction, count: usize) -> Self {
        let (down, right) = direction.offset();
        let count = count as isize;
        Self::new(self.row.wrapping_add_signed(down * count), self.col.wrapping_add_signed(right * count))
    }

    /// The number of four-way moves to `other` if nothing is in the way.
    #[inline]
    pub const fn manhattan(self, other: Self) -> usize {
        self.row.abs_diff(other.row) + self.col.abs_diff(other.col)
    }

    /// The square of the straight distance to `other`.
    #[inline]
    pub const fn squared_distance(self, other: Self) -> u64 {
        (self.row.abs_diff(other.row) as u64).pow(2) + (self.col.abs_diff(other.col) as u64).pow(2)
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, col): (usize, usize)) -> Self {
        Self { row, col }
    }
}

impl From<Cell> for (usize, usize) {
    fn from(cell: Cell) -> Self {
        (cell.row, cell.col)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.row, self.col)
    }
}

/// One of the eight steps from a cell to a neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
#[repr(u8)]
pub enum Direction {
    /// To the previous row.
    Up,
    /// To the next column.
    Right,
    /// To the next row.
    Down,
    /// To the previous column.
    Left,
    /// To the previous row and the next column.
    UpRight,
    /// To the next row and the next column.
    DownRight,
    /// To the next row and the previous column.
    DownLeft,
    /// To the previous row and the previous column.
    UpLeft,
}

impl Direction {
    /// The four straight directions, clockwise from up.
    pub const STRAIGHT: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The straight directions, then the diagonal ones; `direction as usize` is the position in this list.
    pub const ALL: [Self; 8] =
        [Self::Up, Self::Right, Self::Down, Self::Left, Self::UpRight, Self::DownRight, Self::DownLeft, Self::UpLeft];

    /// The bit in which the numbers of opposite directions differ.
    pub(crate) const OPPOSITE_BIT: u8 = 2;

    /// `ALL[number % 8]`, as a match, which compiles to a mask and lets loops over runs be vectorised.
    #[inline]
    pub(crate) const fn numbered(number: usize) -> Self {
        match number % 8 {
            0 => Self::Up,
            1 => Self::Right,
            2 => Self::Down,
            3 => Self::Left,
            4 => Self::UpRight,
            5 => Self::DownRight,
            6 => Self::DownLeft,
            _ => Self::UpLeft,
        }
    }

    /// What the step adds to the row and to the column.
    #[inline]
    pub const fn offset(self) -> (isize, isize) {
        [(-1, 0), (0, 1), (1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)][self as usize]
    }

    /// The direction that brings `from` closer to `to` on each axis where they differ; `None` if they are equal.
    #[inline]
    pub fn toward(from: Cell, to: Cell) -> Option<Self> {
        use Direction::*;
        const COMPASS: [[Option<Direction>; 3]; 3] = [
            [Some(UpLeft), Some(Up), Some(UpRight)],
            [Some(Left), None, Some(Right)],
            [Some(DownLeft), Some(Down), Some(DownRight)],
        ];
        COMPASS[(to.row.cmp(&from.row) as i8 + 1) as usize][(to.col.cmp(&from.col) as i8 + 1) as usize]
    }

    /// The step that undoes this one.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::numbered((self as u8 ^ Self::OPPOSITE_BIT) as usize)
    }

    /// Whether the step changes both the row and the column.
    #[inline]
    pub const fn is_diagonal(self) -> bool {
        self as usize >= Self::STRAIGHT.len()
    }

    /// The eighths of a turn, clockwise, from up.
    #[inline]
    pub(crate) const fn bearing(self) -> usize {
        self as usize % 4 * 2 + self.is_diagonal() as usize
    }

    /// The quarter turns to `other`, the shorter way round.
    #[inline]
    pub(crate) const fn quarters_to(self, other: Self) -> f64 {
        let eighths = self.bearing().abs_diff(other.bearing());
        (if eighths > 4 { 8 - eighths } else { eighths }) as f64 / 2.0
    }

    /// `U`, `R`, `D` or `L`, or a pair such as `DR`.
    pub const fn letters(self) -> &'static str {
        ["U", "R", "D", "L", "UR", "DR", "DL", "UL"][self as usize]
    }

    /// One of `^ > v <` and `↗ ↘ ↙ ↖`.
    pub const fn arrow(self) -> char {
        ['^', '>', 'v', '<', '↗', '↘', '↙', '↖'][self as usize]
    }

    /// `up`, `down-right` and so on.
    pub const fn name(self) -> &'static str {
        ["up", "right", "down", "left", "up-right", "down-right", "down-left", "up-left"][self as usize]
    }
}

// Searches index tables by a direction's number, and reverse it by flipping a bit.
const _: () = {
    let mut number = 0;
    while number < Direction::ALL.len() {
        let direction = Direction::ALL[number];
        let ((down, right), (up, left)) = (direction.offset(), direction.opposite().offset());
        assert!(direction as usize == number && Direction::numbered(number) as usize == number);
        assert!(down == -up && right == -left && direction.is_diagonal() == (down != 0 && right != 0));
        number += 1;
    }
};
