//! A maze in characters, on which its route is drawn.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use mazeway::Cell;

use super::split::Split;

/// How a maze of rooms is drawn in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Style {
    /// `#` for each cell of wall.
    #[default]
    Block,
    /// `+---+` and `|`.
    Lines,
    /// `┌───┐` and `│`.
    Box,
}

impl mazeway::Choice for Style {
    const OPTION: &'static str = "style";
    const NAMES: &'static [(&'static str, Self)] =
        &[("block", Self::Block), ("lines", Self::Lines), ("box", Self::Box)];
}

/// The user's text, and where the cells lie in it.
#[derive(Clone, Debug)]
pub(crate) struct Drawing {
    /// Valid UTF-8. Making it a `String` would check it again, which only drawing has the time for.
    /// The rival readings share it.
    pub bytes: Arc<Vec<u8>>,
    /// Each row's place in the text, and the number of its entries before the first cell.
    pub rows: Vec<(Range<usize>, usize)>,
    pub split: Split,
    pub placement: Placement,
}

/// Which of a drawing's entries are the user's cells.
#[derive(Clone, Debug)]
pub(crate) enum Placement {
    /// Every `pitch`th entry is a cell.
    Cells {
        pitch: usize,
    },
    Rooms(Lattice),
    /// The text is no drawing, so one is made of the grid, with these cells of its outer wall open.
    Table {
        openings: Vec<Cell>,
    },
}

impl Drawing {
    pub fn table() -> Self {
        let placement = Placement::Table { openings: Vec::new() };
        Self { bytes: Arc::default(), rows: Vec::new(), split: Split::Characters, placement }
    }

    pub fn text(&self) -> Cow<'_, str> {
        encoding_rs::UTF_8.decode_without_bom_handling(&self.bytes).0
    }
}

/// Where the posts stand among the characters, and so where the rooms lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// The column of the first post, which is in the first row.
    pub left: usize,
    /// The lines and the characters from one post to the next.
    pub pitch: Cell,
    /// The rooms.
    pub size: Cell,
    /// A level wall is the underscore at the foot of a room's last line.
    pub underscored: bool,
}

impl Lattice {
    pub fn is_on_row_of_posts(&self, at: Cell) -> bool {
        self.pitch.row > 1 && !self.underscored && at.row.is_multiple_of(self.pitch.row)
    }

    pub fn is_on_column_of_posts(&self, at: Cell) -> bool {
        at.col
            .checked_sub(self.left)
            .is_some_and(|col| col.is_multiple_of(self.pitch.col) && col / self.pitch.col <= self.size.col)
    }

    /// The room that holds a character, or is nearest to it.
    pub fn room(&self, at: Cell) -> Cell {
        let row = at.row.saturating_sub(usize::from(self.underscored)) / self.pitch.row;
        let col = at.col.saturating_sub(self.left) / self.pitch.col;
        Cell::new(row.min(self.size.row - 1), col.min(self.size.col - 1))
    }

    /// The character in the middle of a room.
    pub fn middle(&self, room: Cell) -> Cell {
        Cell::new(
            room.row * self.pitch.row + self.pitch.row.div_ceil(2),
            self.left + room.col * self.pitch.col + self.pitch.col / 2,
        )
    }
}
