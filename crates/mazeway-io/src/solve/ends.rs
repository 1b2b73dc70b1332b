//! The ends of a query: those that the user gave, else those that the file shows.

use mazeway::Cell;
use mazeway::internal::{copied, with_capacity};

use super::{Place, Region};
use crate::maze::bits::{Mask, Rect};
use crate::{Error, Maze, Unit};

/// On a picture, an end names an opening from within this share of the way to the other one.
const NAMING_SHARE: usize = 16;

impl Maze {
    /// The start and the goals to use, in the user's cells. A route that `has_stops` needs no goal.
    pub(super) fn ends(
        &self,
        start: Option<Place>,
        goals: &[Place],
        has_stops: bool,
    ) -> Result<(Cell, Vec<Cell>), Error> {
        let mut given = with_capacity(goals.len())?;
        goals.iter().try_for_each(|&goal| self.locate("goal", goal).map(|cell| given.push(cell)))?;
        let start = start.map(|place| self.locate("start", place)).transpose()?;
        let (shown_start, shown_goals) = match (&self.ends.start, self.ends.goals.as_deref()) {
            (Ok(first), Ok([second])) if self.are_named_in_reverse([*first, *second], start, &given) => {
                (Ok(second), Ok(std::slice::from_ref(first)))
            }
            // The only opening is whichever end wasn't given.
            (Ok(only), Err(_)) if self.ends.interchangeable && start.is_some_and(|start| !self.names(start, *only)) => {
                (Ok(only), Ok(std::slice::from_ref(only)))
            }
            (start, goals) => (start.as_ref(), goals),
        };
        let start = start.map_or(shown_start.copied(), Ok);
        match (start, if given.is_empty() { shown_goals.map(copied) } else { Ok(Ok(given)) }) {
            (Ok(start), Ok(goals)) => Ok((start, goals?)),
            (Ok(start), Err(_)) if has_stops => Ok((start, Vec::new())),
            (Err(why), Err(_)) if has_stops => Err(self.ends.lacking("start", why, None)),
            (Err(why), Ok(goals)) => Err(self.ends.lacking("start", why, goals?.first().copied())),
            (Ok(start), Err(why)) => Err(self.ends.lacking("goal", why, Some(start))),
            (Err(why), Err(same)) if why == same => Err(self.ends.lacking_both(why)),
            (Err(start), Err(goal)) => Err(self.ends.lacking_both(&format!("{start}; {goal}"))),
        }
    }

    /// Whoever names one of two openings means the other one to be the other end.
    fn are_named_in_reverse(&self, [first, second]: [Cell; 2], start: Option<Cell>, goals: &[Cell]) -> bool {
        let slack = if self.is_picture() { first.manhattan(second) / NAMING_SHARE } else { 0 };
        let names = |cell: &Cell, end: Cell| cell.row.abs_diff(end.row).max(cell.col.abs_diff(end.col)) <= slack;
        self.ends.interchangeable
            && (start.iter().any(|cell| names(cell, second)) || goals.iter().any(|cell| names(cell, first)))
    }

    /// Whether `cell` is as near to `end` as a person can point.
    pub(super) fn names(&self, cell: Cell, end: Cell) -> bool {
        cell.manhattan(end) <= self.slack()
    }

    pub(super) fn slack(&self) -> usize {
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture() {
            return 2 * picture.corridor;
        }
        0
    }

    /// The cell of [`grid`](Self::grid) for an end that the user gave; `role` is `start` or `goal`.
    #[doc(hidden)]
    pub fn grid_cell(&self, role: &'static str, place: impl Into<Place>) -> Result<Cell, Error> {
        let cell = self.locate(role, place.into())?;
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture() {
            return self.way_in(picture, role, cell);
        }
        Ok(self.unit.to_grid(cell))
    }

    /// The floor that a finger on `cell` most likely means, even if that is on a wall or off the maze.
    pub fn snap(&self, cell: Cell) -> Cell {
        let cell = Cell::new(cell.row.min(self.rows() - 1), cell.col.min(self.cols() - 1));
        let meant = self.grid_cell("cell", self.grid.position(cell)).ok().filter(|&meant| !self.grid.is_wall(meant));
        meant.map_or_else(|| self.nearest_floor(cell), |meant| self.unit.to_user(meant))
    }

    /// Where an end that the user gave lies.
    fn locate(&self, role: &'static str, place: Place) -> Result<Cell, Error> {
        let cell = match place {
            Place::Cell(cell) => self.cell_at(role, cell.into())?,
            Place::OnFloor(position) => self.cell_at(role, position)?,
            _ if self.grid.floor_rows().is_some() => {
                return Err(Error::bad_option(format!("the {role} {place} names no floor; give it as floor,row,col")));
            }
            Place::Metres { x, y } => self.cell_in_metres(role, x, y)?,
            Place::Named(region) => return Ok(self.in_region(region)),
            Place::Percent { down, across } => {
                let part = |percent: f64, length: usize| ((percent / 100.0 * length as f64) as usize).min(length - 1);
                let cell = Cell::new(part(down, self.rows()), part(across, self.cols()));
                if self.is_picture() { cell } else { self.nearest_floor(cell) }
            }
        };
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture() {
            return self.pointed_at(picture, role, cell);
        }
        Ok(cell)
    }

    fn in_region(&self, region: Region) -> Cell {
        let (Rect { rows, cols }, (down, across)) = (self.bounds(), region.halves());
        let spot = Cell::new(rows.start + down * (rows.len() - 1) / 2, cols.start + across * (cols.len() - 1) / 2);
        // All of a side's openings are there, but only those of its first third are at its corner.
        let is_there = |opening: &Cell| {
            let is_near = |halves, apart, length| halves == 1 || 3 * apart < length;
            region != Region::Centre
                && is_near(down, opening.row.abs_diff(spot.row), rows.len())
                && is_near(across, opening.col.abs_diff(spot.col), cols.len())
        };
        let opening = self.ends.openings.iter().copied().filter(is_there).min_by_key(|cell| cell.manhattan(spot));
        opening.unwrap_or_else(|| self.nearest_floor(spot))
    }

    /// What the maze takes up, without the page around it.
    fn bounds(&self) -> Rect {
        #[cfg(feature = "pictures")]
        if let Some(picture) = self.picture() {
            return picture.bounds.clone();
        }
        Rect { rows: 0..self.rows(), cols: 0..self.cols() }
    }

    fn nearest_floor(&self, cell: Cell) -> Cell {
        let nearest = || self.grid.floor().nearest(cell, self.rows() + self.cols());
        if self.unit == Unit::Room { cell } else { nearest().map_or(cell, |(floor, _)| floor) }
    }
}
