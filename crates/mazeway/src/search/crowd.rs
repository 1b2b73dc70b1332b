//! Walls for one call alone, such as other units.

use crate::memory::{Grow, copied};
use crate::{Bitmap, Cell, Error, Grid};

/// A searcher's own copy of a grid's floor, with the blockers as walls. From one query to the next it is edited and not
/// made anew, so the kernels forget only what has moved.
pub(super) struct Crowd {
    copy: Grid,
    /// The stamp of the floor that was copied.
    stamp: u64,
    blocked: Vec<Cell>,
    /// Those of them that lie under the unit that is asking.
    exempt: Vec<Cell>,
    /// The others.
    occupied: Bitmap,
}

impl Crowd {
    /// The crowd of `blocked` cells on `grid`, made from the `last` one where that saves work. Units of that `size` on
    /// the `starts` don't block themselves.
    pub fn new(last: Option<Self>, grid: &Grid, blocked: &[Cell], starts: &[Cell], size: usize) -> Result<Self, Error> {
        let edits = last.as_ref().and_then(|last| grid.journal().since(last.stamp));
        let mut crowd = match last.filter(|_| edits.is_some()) {
            Some(last) => last,
            None => Self::empty(grid)?,
        };
        let mut changed = std::mem::take(&mut crowd.exempt);
        changed.iter().for_each(|&cell| crowd.occupied.set(cell, true));
        if crowd.blocked != blocked {
            blocked.iter().try_for_each(|&cell| grid.check_inside("cell", cell))?;
            let before = std::mem::replace(&mut crowd.blocked, copied(blocked)?);
            before.iter().for_each(|&cell| crowd.occupied.set(cell, false));
            blocked.iter().for_each(|&cell| crowd.occupied.set(cell, true));
            before.iter().chain(blocked).try_for_each(|&cell| changed.try_push(cell))?;
        }
        for start in starts {
            let row = |row| (start.col..start.col + size).map(move |col| Cell::new(row, col));
            for cell in (start.row..start.row + size).flat_map(row) {
                if crowd.occupied.get(cell) {
                    crowd.occupied.set(cell, false);
                    crowd.exempt.try_push(cell)?;
                }
            }
        }
        for cell in changed.into_iter().chain(edits.into_iter().flatten()).chain(crowd.exempt.iter().copied()) {
            crowd.copy.set_wall(cell, grid.is_wall(cell) || crowd.occupied.get(cell))?;
        }
        Ok(Self { stamp: grid.journal().stamp(), ..crowd })
    }

    fn empty(grid: &Grid) -> Result<Self, Error> {
        let (copy, occupied) = (Grid::from_floor(grid.floor().try_clone()?), grid.floor().blank()?);
        Ok(Self { copy, stamp: 0, blocked: Vec::new(), exempt: Vec::new(), occupied })
    }

    /// The walls and the blockers, without the costs.
    pub fn grid(&self) -> &Grid {
        &self.copy
    }
}
