//! Giving a grid its rules, and naming its cells under them.

use super::{Grid, Layout};
use crate::rules::HAS_RULES;
use crate::settings::Settings;
use crate::{Cell, Error, Position, Rules};

/// A grid's rules, if it has any. Without the feature it is empty, so that not even dropping them takes code.
#[derive(Clone, Debug, Default)]
pub(super) struct SharedLayout(#[cfg(feature = "rules")] Option<std::sync::Arc<Layout>>);

#[cfg(feature = "rules")]
impl SharedLayout {
    fn new(layout: Layout) -> Self {
        Self(Some(layout.into()))
    }

    #[inline]
    fn get(&self) -> Option<&Layout> {
        self.0.as_deref()
    }
}

#[cfg(not(feature = "rules"))]
impl SharedLayout {
    fn new(_: Layout) -> Self {
        Self()
    }

    #[inline]
    fn get(&self) -> Option<&Layout> {
        None
    }
}

impl Grid {
    /// The same grid with these `rules` in place of those that it had. They stay through edits, and a link is of no
    /// use while one of its cells is walled up.
    ///
    /// ```
    /// use mazeway::{Grid, Link, Neighbours, Rules};
    ///
    /// let neighbours = Neighbours { links: vec![Link::new((0, 1), (0, 3))], ..Neighbours::default() };
    /// let grid = Grid::from_rows(&["..#.."], '#')?.with_rules(Rules { neighbours, ..Rules::default() })?;
    /// assert_eq!(grid.solve((0, 0), (0, 4))?.map(|route| route.moves()), Some(3));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn with_rules(self, rules: Rules) -> Result<Self, Error> {
        self.ruled(rules, true)
    }

    /// The same for rules that were stored, whose cells may have been walled up since they were given.
    #[doc(hidden)]
    pub fn with_stored_rules(self, rules: Rules) -> Result<Self, Error> {
        self.ruled(rules, false)
    }

    fn ruled(self, rules: Rules, refuses_walls: bool) -> Result<Self, Error> {
        let Some(option) = rules.first_difference(&Rules::default(), &[]) else {
            return Ok(Self { layout: SharedLayout::default(), ..self });
        };
        if !HAS_RULES {
            return Err(Error::Conflict { option, with: "a build without the feature `rules`" });
        }
        rules.check_values()?;
        if let Some(floors) = rules.floors.filter(|&floors| !self.rows().is_multiple_of(floors)) {
            let expected = format!("a number that divides the {} rows into floors of one size", self.rows());
            return Err(Error::BadOption { option: "floors", value: floors.to_string(), expected });
        }
        let floors = rules.floors;
        let locate = |role, position| match self.locate(floors, role, position)? {
            cell if refuses_walls && self.is_wall(cell) => Err(in_wall(role, position)),
            cell => Ok(cell),
        };
        let layout = Layout::new(&self, rules, locate)?;
        Ok(Self { layout: SharedLayout::new(layout), ..self })
    }

    /// Its rules, unless it is one flat grid.
    #[inline]
    pub fn rules(&self) -> Option<&Rules> {
        self.layout().map(|layout| &layout.rules)
    }

    /// The rows of each floor, if it has floors.
    #[inline]
    pub fn floor_rows(&self) -> Option<usize> {
        self.rules()?.floors.map(|floors| self.rows() / floors)
    }

    /// The floor, the row and the column of `cell`.
    pub fn position(&self, cell: Cell) -> Position {
        Position::of(cell, self.floor_rows())
    }

    /// The cell at `position`, which must lie on the grid, and name a floor just if the grid has floors.
    ///
    /// ```
    /// use mazeway::{Cell, Grid, Rules};
    ///
    /// let grid = Grid::from_rows(&["..", ".#", "##", ".."], '#')?.with_rules(Rules { floors: Some(2), ..Rules::default() })?;
    /// assert_eq!(grid.cell_at((1, 1, 0))?, Cell::new(3, 0));
    /// # Ok::<(), mazeway::Error>(())
    /// ```
    pub fn cell_at(&self, position: impl Into<Position>) -> Result<Cell, Error> {
        self.cell_for("cell", position.into())
    }

    /// The same, where `role` names it in an error.
    #[doc(hidden)]
    pub fn cell_for(&self, role: &'static str, position: Position) -> Result<Cell, Error> {
        self.locate(self.rules().and_then(|rules| rules.floors), role, position)
    }

    fn locate(&self, floors: Option<usize>, role: &'static str, position: Position) -> Result<Cell, Error> {
        let (Position { floor, cell }, rows, cols) = (position, self.rows() / floors.unwrap_or(1), self.cols());
        match (floors, floor) {
            (None, None) => self.check_inside(role, cell).map(|()| cell),
            (Some(floors), Some(floor)) if floor < floors && cell.row < rows && cell.col < cols => {
                Ok(Cell::new(floor * rows + cell.row, cell.col))
            }
            _ => {
                let extent = floors.map_or("no floors (a cell is row,col from 0)".into(), |floors| {
                    format!("{floors} floors of {rows} rows and {cols} columns (a cell is floor,row,col from 0)")
                });
                Err(Error::OffFloors(format!("the {role} {position} is off the grid, which has {extent}")))
            }
        }
    }

    #[inline]
    pub(crate) fn layout(&self) -> Option<&Layout> {
        self.layout.get()
    }

    /// Refuses a grid with rules for a `job` that knows none.
    #[inline]
    pub(crate) fn check_plain(&self, job: &'static str) -> Result<(), Error> {
        let option = self.rules().and_then(|rules| rules.first_difference(&Rules::default(), &[]));
        option.map_or(Ok(()), |option| Err(Error::Conflict { option, with: job }))
    }
}

pub(super) fn in_wall(role: &str, position: Position) -> Error {
    Error::InWall(format!("the {role} {position} is on a wall"))
}
