//! Directions, and the way between two cells when nothing is between them.

use crate::octile::{self, COARSE, Leg};
use crate::{Cell, Diagonal, Direction, Options};

/// The steps that an index serves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Moves {
    Four,
    Eight,
}

/// A line of leading steps, from each cell of which a ray goes off to either side.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    pub lead: Direction,
    pub sides: [Direction; 2],
}

impl Moves {
    pub fn of(options: &Options) -> Self {
        if options.diagonal == Diagonal::Never { Self::Four } else { Self::Eight }
    }

    /// The sweeps that cover all [`legs`](Self::legs) from a cell. Their second sides name each ray's direction once.
    pub fn sweeps(self) -> &'static [Sweep] {
        use Direction::*;
        match self {
            Self::Four => &[Sweep { lead: Right, sides: [Up, Down] }, Sweep { lead: Left, sides: [Down, Up] }],
            Self::Eight => &[
                Sweep { lead: UpRight, sides: [Up, Right] },
                Sweep { lead: DownRight, sides: [Right, Down] },
                Sweep { lead: DownLeft, sides: [Down, Left] },
                Sweep { lead: UpLeft, sides: [Left, Up] },
            ],
        }
    }

    /// A shortest way over open floor: first the leading steps (diagonal, or else along the row), then a ray.
    #[inline]
    pub fn legs(self, from: Cell, to: Cell) -> [Leg; 2] {
        use Direction::*;
        if self == Self::Eight {
            let [straight, diagonal] = octile::legs(from, to);
            return [diagonal, straight];
        }
        let (horizontal, vertical) =
            ([Left, Right][usize::from(to.col > from.col)], [Up, Down][usize::from(to.row > from.row)]);
        [(horizontal, from.col.abs_diff(to.col)), (vertical, from.row.abs_diff(to.row))]
    }

    /// The length of the [`legs`](Self::legs).
    #[inline]
    pub fn length(self, from: Cell, to: Cell) -> u64 {
        COARSE.distance(from, to, self == Self::Eight)
    }
}

/// A set of directions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct DirectionSet(u8);

impl DirectionSet {
    pub const ALL: Self = Self(u8::MAX);

    #[inline]
    pub fn of(directions: impl IntoIterator<Item = Direction>) -> Self {
        Self(directions.into_iter().fold(0, |set, direction| set | 1 << direction as u8))
    }

    #[inline]
    pub fn has(self, direction: Direction) -> bool {
        self.0 >> direction as u8 & 1 != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }
}

// Turns, in eighths of a circle clockwise.
pub(super) const HALF_RIGHT: usize = 1;
pub(super) const RIGHT: usize = 2;
pub(super) const BACK_RIGHT: usize = 3;
pub(super) const BACK_LEFT: usize = 5;
pub(super) const LEFT: usize = 6;
pub(super) const HALF_LEFT: usize = 7;

/// The directions, clockwise from up.
const CLOCKWISE: [Direction; 8] = {
    use Direction::*;
    [Up, UpRight, Right, DownRight, Down, DownLeft, Left, UpLeft]
};

/// `direction`, turned clockwise by some eighths of a circle.
#[inline]
pub(super) fn turned(direction: Direction, eighths: usize) -> Direction {
    CLOCKWISE[(eighths_from_up(direction) + eighths) % 8]
}

#[inline]
const fn eighths_from_up(direction: Direction) -> usize {
    direction as usize % 4 * 2 + direction.is_diagonal() as usize
}

const _: () = {
    let mut eighths = 0;
    while eighths < CLOCKWISE.len() {
        assert!(eighths_from_up(CLOCKWISE[eighths]) == eighths);
        eighths += 1;
    }
};
