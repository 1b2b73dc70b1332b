//! Searches that go a cell at a time, so that they can be watched.
//!
//! ```
//! use mazeway::walk::{Backtracker, Event, Order};
//! use mazeway::{Cell, Grid};
//!
//! let grid = Grid::from_rows(&["..", ".#", ".."], '#')?;
//! let mut search = Backtracker::new(&grid, Cell::new(0, 0), &[Cell::new(2, 1)], Order::default())?;
//! let pops: Vec<Event> = search.by_ref().filter(|event| matches!(event, Event::Pop { .. })).collect();
//! assert_eq!(pops, [Event::Pop { cell: Cell::new(0, 1) }]);
//! assert_eq!(search.outcome().route().map(|route| route.moves()), Some(3));
//! # Ok::<(), mazeway::Error>(())
//! ```

mod all_routes;
mod backtracker;
mod event;
mod frontier;
mod order;
mod ranking;

pub use all_routes::AllRoutes;
pub use backtracker::Backtracker;
pub use event::Event;
pub use frontier::Frontier;
pub use order::Order;

use crate::{Bitmap, Cell, Error, Grid};

/// Checks the ends, and gives the goals as a set, so that thousands cost no more than one.
fn goal_set(grid: &Grid, start: Cell, goals: &[Cell]) -> Result<Bitmap, Error> {
    grid.check_plain("a search that is played or listed step by step")?;
    grid.check_end("start", start)?;
    goals.first().ok_or(Error::NoEnd("goal"))?;
    let mut set = grid.floor().blank()?;
    for &goal in goals {
        grid.check_end("goal", goal)?;
        set.set(goal, true);
    }
    Ok(set)
}
