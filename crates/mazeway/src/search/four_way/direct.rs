//! The walk that needs no search and no memory.

use crate::meter::{Halt, Meter};
use crate::route_builder::RouteBuilder;
use crate::{Bitmap, Cell, Direction, Route};

/// Walks toward `goal`, turning only when it must. If that gets there, no route is shorter.
pub(super) fn walk(floor: &Bitmap, start: Cell, goal: Cell, meter: &mut Meter) -> Result<Option<Route>, Halt> {
    let across = if goal.col > start.col { Direction::Right } else { Direction::Left };
    let down = if goal.row > start.row { Direction::Down } else { Direction::Up };
    let mut legs = [(across, start.col.abs_diff(goal.col)), (down, start.row.abs_diff(goal.row))];
    let (mut route, mut cell) = (RouteBuilder::default(), start);
    while cell != goal {
        let before = cell;
        for (direction, left) in &mut legs {
            let steps = free_steps(floor, cell, *direction, *left);
            meter.spend(steps)?;
            route.push(*direction, steps)?;
            (cell, *left) = (cell.steps(*direction, steps), *left - steps);
        }
        if cell == before {
            return Ok(None);
        }
    }
    Ok(Some(route.finish(start)))
}

/// How many steps from `cell`, up to `most`, stay on floor.
#[inline]
pub(super) fn free_steps(floor: &Bitmap, cell: Cell, direction: Direction, most: usize) -> usize {
    let (index, step) = (floor.index(cell), floor.offset(direction));
    (1..most as isize + 1).take_while(|count| floor.bit(index.wrapping_add_signed(count * step))).count()
}
