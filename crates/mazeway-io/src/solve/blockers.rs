//! Walls for one query alone.

use mazeway::internal::with_capacity;
use mazeway::{Cell, Position};

use crate::{Error, Maze};

mazeway::settings! {
    /// Cells that are walls for one query or batch, such as those of other units.
    ///
    /// ```
    /// use mazeway_io::Query;
    ///
    /// let maze = mazeway_io::parse("#####\n#S.E#\n#...#\n#####\n", &Default::default())?;
    /// let solution = maze.solve(&Query { blocked: vec![(1, 2).into()].into(), ..Query::default() })?;
    /// assert_eq!(solution.outcome.route().map(|route| route.moves()), Some(4));
    /// # Ok::<(), mazeway_io::Error>(())
    /// ```
    #[derive(Clone, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
    pub struct Blockers under "Movement" {
        /// Treat this cell as a wall, unless the unit starts on it.
        cells as "blocked": Vec<Position> = Vec::new(), shown as "CELL";
    }
}

impl From<Vec<Position>> for Blockers {
    fn from(cells: Vec<Position>) -> Self {
        Self { cells }
    }
}

impl Maze {
    /// The cells of [`grid`](Self::grid) that are `blocked`.
    pub fn grid_blockers(&self, blocked: &Blockers) -> Result<Vec<Cell>, Error> {
        let mut cells = with_capacity(blocked.cells.len())?;
        for &cell in &blocked.cells {
            cells.push(self.unit.to_grid(self.cell_at("cell", cell)?));
        }
        Ok(cells)
    }
}
