//! Costs shown as colours.

use std::io::Write;

use super::marks::Marks;
use super::plan::{PAPER, Scale, WALL, owners};
use crate::interrupt::Interrupt;
use crate::maze::pixels::{Rgb, blend};
use crate::{Distances, Error, Maze};

/// From near to far. It darkens steadily, so it also reads in grey.
const RAMP: [Rgb; 5] = [[255, 226, 110], [252, 163, 73], [233, 90, 90], [176, 58, 142], [98, 62, 190]];

/// Writes a PNG in which each cell's cost is a colour, from yellow for zero to violet for the highest.
/// Cells that no route reaches are left blank.
pub(crate) fn heat_map(
    maze: &Maze,
    distances: &Distances,
    out: &mut dyn Write,
    interrupt: Interrupt,
) -> Result<(), Error> {
    let (cost, mut highest) = (|cell| distances.cost(cell), f64::MIN_POSITIVE);
    interrupt.each(distances.rows().flatten(), |cost| {
        highest = if cost.is_finite() { cost.max(highest) } else { highest }
    })?;
    let shades: [Rgb; 257] =
        std::array::from_fn(|shade| blend(RAMP[shade / 64], RAMP[(shade / 64 + 1).min(4)], (shade % 64 * 4) as u8));
    let colour = |cell| {
        if maze.grid().is_wall(cell) {
            return WALL;
        }
        let [a, b] = owners(maze, cell);
        let cost = if a == b { cost(a) } else { cost(a).midpoint(cost(b)) };
        if cost.is_finite() { shades[((cost / highest * 256.0) as usize).min(256)] } else { PAPER }
    };
    Scale::new(maze).backdrop(maze, colour).write(&Marks::default(), out, interrupt)
}
