//! The model: a grid as it was read, its ends, and how its cells map back to the source.
//!
//! Readers make it, and drawing shows it. It knows neither.

#[cfg_attr(not(feature = "pictures"), expect(dead_code, reason = "text needs few of these"))]
pub(crate) mod bits;
mod drawing;
mod ends;
#[cfg(feature = "pictures")]
pub(crate) mod footing;
mod frame;
mod paint;
#[cfg(feature = "pictures")]
mod picture;
#[cfg(feature = "pictures")]
pub(crate) mod pieces;
#[cfg(feature = "pictures")]
pub(crate) mod pixels;
mod rivals;
mod rules;
mod split;
mod stored;
mod unit;
#[cfg(feature = "pictures")]
pub(crate) mod widths;

use mazeway::{Bitmap, Cell, Diagonal, Grid, Position};

use crate::Error;
pub use drawing::Style;
pub(crate) use drawing::{Drawing, Lattice, Placement};
pub(crate) use ends::{Ends, Guess};
pub use frame::Frame;
pub use paint::{Span, Stroke};
#[cfg(feature = "pictures")]
pub(crate) use picture::{Hazard, Picture, Survey};
pub(crate) use rivals::{Rival, Rivals, Standing};
pub(crate) use split::{Split, span};
pub use stored::Stored;
pub use unit::Unit;

/// What the route is drawn back on.
#[derive(Clone, Debug)]
pub(crate) enum Source {
    Text(Drawing),
    #[cfg(feature = "pictures")]
    Picture(Picture),
    /// Nothing but the grid, which is drawn in this style.
    Grid(Style),
}

/// A maze read from text or a picture.
#[derive(Clone, Debug)]
pub struct Maze {
    pub(crate) grid: Grid,
    pub(crate) unit: Unit,
    pub(crate) ends: Ends,
    /// The cells that the file shows as things to collect.
    pub(crate) stops: Vec<Cell>,
    /// The rule that the file's format declares.
    pub(crate) diagonal: Diagonal,
    /// The dialect and the walls, for the summary: `block maze with '#' as wall`.
    pub(crate) reading: String,
    /// What the reading doesn't explain, for the summary: `'k' at 3,4 was taken for floor`.
    pub(crate) remarks: Vec<String>,
    pub(crate) rivals: Rivals,
    pub(crate) source: Source,
    pub(crate) frame: Option<Frame>,
    pub(crate) unknown: Option<Bitmap>,
    /// The files that it was read from, which nothing may overwrite.
    #[cfg(feature = "files")]
    pub(crate) files: Vec<std::path::PathBuf>,
}

/// A maze that shows no ends, so that a bare grid can be drawn.
impl From<Grid> for Maze {
    fn from(grid: Grid) -> Self {
        let ends = Ends { goals: Err("no goal was given".into()), ..Ends::unmarked("no start was given") };
        Self::new(grid, Unit::Cell, ends, "grid".into(), Source::Grid(Style::Block))
    }
}

impl Maze {
    pub(crate) fn new(grid: Grid, unit: Unit, ends: Ends, reading: String, source: Source) -> Self {
        Self {
            grid,
            unit,
            ends,
            stops: Vec::new(),
            diagonal: Diagonal::Never,
            reading,
            remarks: Vec::new(),
            rivals: Rivals::default(),
            source,
            frame: None,
            unknown: None,
            #[cfg(feature = "files")]
            files: Vec::new(),
        }
    }

    /// A copy to [`edit`](Self::edit), which would drop the user's drawing anyway.
    #[doc(hidden)]
    pub fn copy_to_edit(&self) -> Result<Self, Error> {
        let (ends, reading) = (self.ends.clone(), self.reading.clone());
        Ok(Self {
            stops: self.stops.clone(),
            diagonal: self.diagonal,
            frame: self.frame,
            unknown: self.unknown.as_ref().map(Bitmap::try_clone).transpose()?,
            #[cfg(feature = "files")]
            files: self.files.clone(),
            ..Self::new(self.grid.try_clone()?, self.unit, ends, reading, Source::Grid(Style::Block))
        })
    }

    /// Changes the grid. The user's drawing would then be wrong, so a plain one takes its place.
    pub fn edit(&mut self, change: impl FnOnce(&mut Grid) -> Result<(), mazeway::Error>) -> Result<(), Error> {
        if self.unit == Unit::Room {
            return Err(Error::unsupported(
                "the walls of this maze lie between its cells; edit a copy of its grid instead",
            ));
        }
        change(&mut self.grid)?;
        (self.source, self.rivals) = (Source::Grid(Style::Block), Rivals::default());
        Ok(())
    }

    /// The diagonal rule that the file's format declares.
    pub fn diagonal(&self) -> Diagonal {
        self.diagonal
    }

    /// Where a ROS map lies in the world, if it says so.
    pub fn frame(&self) -> Option<Frame> {
        self.frame
    }

    /// The cells that a ROS map has as unknown space, whatever they were taken for.
    pub fn unknown(&self) -> Option<&Bitmap> {
        self.unknown.as_ref()
    }

    /// The grid that is searched. Its cells are the user's unless [`unit`](Self::unit) says rooms.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// What counts as one cell.
    pub fn unit(&self) -> Unit {
        self.unit
    }

    /// The number of rows, in the user's cells. Floors lie one below another, so it counts those of all.
    pub fn rows(&self) -> usize {
        self.size().row
    }

    /// The number of columns, in the user's cells.
    pub fn cols(&self) -> usize {
        self.size().col
    }

    /// The rows and columns together: the cell just past the bottom right corner.
    pub fn size(&self) -> Cell {
        self.unit.to_user(Cell::new(self.grid.rows(), self.grid.cols()))
    }

    /// The start that the file shows, if it shows one.
    pub fn start(&self) -> Option<Cell> {
        self.ends.start.as_ref().ok().copied()
    }

    /// The goals that the file shows.
    pub fn goals(&self) -> &[Cell] {
        self.ends.goals.as_deref().unwrap_or_default()
    }

    /// The cells that the file shows as things to collect, which every route calls at.
    pub fn stops(&self) -> &[Cell] {
        &self.stops
    }

    /// The floors, if it has any, and the rows and the columns of each.
    #[doc(hidden)]
    pub fn shape(&self) -> Position {
        let floors = self.grid.rules().and_then(|rules| rules.floors);
        Position { floor: floors, cell: Cell::new(self.rows() / floors.unwrap_or(1), self.cols()) }
    }

    /// The same as `6x5x10`.
    #[doc(hidden)]
    pub fn dimensions(&self) -> String {
        self.shape().to_string().replace(',', "x")
    }

    /// The user's cell at a `position`, which must lie on the maze; `role` names it in the error.
    #[doc(hidden)]
    #[inline]
    pub fn cell_at(&self, role: &'static str, position: Position) -> Result<Cell, Error> {
        match position.floor.or(self.grid.floor_rows()) {
            Some(_) => Ok(self.grid.cell_for(role, position)?),
            None => self.inside(role, position.cell),
        }
    }

    /// Gives `cell` back unless it lies off the maze; `role` names it in the error.
    #[doc(hidden)]
    pub fn inside(&self, role: &'static str, cell: Cell) -> Result<Cell, Error> {
        match cell.row < self.rows() && cell.col < self.cols() {
            true => Ok(cell),
            false => Err(mazeway::Error::OffGrid { role, cell, rows: self.rows(), cols: self.cols() }.into()),
        }
    }

    /// How the file was read, so that a person can catch a wrong guess.
    pub fn reading(&self) -> &str {
        &self.reading
    }

    /// What the reading leaves unexplained, such as a symbol that it took for floor.
    pub fn remarks(&self) -> &[String] {
        &self.remarks
    }

    #[cfg(feature = "pictures")]
    pub(crate) fn picture(&self) -> Option<&Picture> {
        if let Source::Picture(picture) = &self.source { Some(picture) } else { None }
    }

    /// Whether the file was a picture.
    pub fn is_picture(&self) -> bool {
        !matches!(self.source, Source::Text(_) | Source::Grid(_))
    }
}
