//! Costs shown as colours.

use std::io::Write;

use mazeway::Cell;

use super::labels::{Font, Label, round_step};
use super::marks::{Marks, PAPER, WALL};
use super::plan::{Plan, Scale, owners};
use crate::interrupt::Interrupt;
use crate::maze::pixels::{Rgb, blend};
use crate::{Distances, Error, Maze};

/// From near to far. It darkens steadily, so it also reads in grey.
const RAMP: [Rgb; 5] = [[255, 226, 110], [252, 163, 73], [233, 90, 90], [176, 58, 142], [98, 62, 190]];

/// In the pixels of a letter.
const LONGEST_BAR: usize = 600;

/// Writes a PNG in which each cell's cost is a colour, from yellow for zero to violet for the highest, over
/// a scale. Cells that no route reaches are left blank.
pub(crate) fn heat_map(
    maze: &Maze,
    distances: &Distances,
    out: &mut dyn Write,
    interrupt: Interrupt,
) -> Result<(), Error> {
    let (cost, mut highest) = (|cell| distances.cost(cell), 0.0);
    interrupt.each(distances.rows().flatten(), |cost| {
        highest = if cost.is_finite() { cost.max(highest) } else { highest }
    })?;
    // With nothing but the start in reach, any scale will do.
    let highest = if highest > 0.0 { highest } else { 1.0 };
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
    let map = Scale::new(maze).backdrop(maze, colour);
    let (labels, size) = scale_below(map.size(), &shades, highest);
    map.framed(Cell::new(0, 0), size).write(
        &Plan::new(maze, None, interrupt)?.with_rules(Marks { labels, ..Marks::default() })?,
        out,
        interrupt,
    )
}

/// A bar of the `shades` with round costs along it, and the size of the picture that holds the map and the bar.
fn scale_below((rows, cols): (usize, usize), shades: &[Rgb], highest: f64) -> (Vec<Label>, Cell) {
    let font = Font::for_picture(rows, cols);
    let (line, last) = (font.height(), number(highest));
    let spacing = font.width(&last) + 2 * line;
    let length = cols.saturating_sub(2 * spacing).clamp(2 * spacing, (LONGEST_BAR * font.zoom).max(2 * spacing));
    let (top, left) = (rows + line / 2, cols.saturating_sub(length).max(spacing) / 2);
    let edge = |shade: usize| left + shade * length / shades.len();
    let bars =
        shades.iter().enumerate().map(|(at, &shade)| Label::bar(top..top + line, edge(at)..edge(at + 1), shade, 255));
    let mut labels: Vec<_> = bars.collect();
    let least_step = highest * (spacing as f64 / length as f64);
    let step = round_step(if highest.fract() == 0.0 { least_step.max(1.0) } else { least_step });
    let round = (0..length).map(|steps| steps as f64 * step).take_while(|&cost| cost <= highest - least_step);
    for cost in round.chain([highest]) {
        let (x, text) = (left + (cost / highest * length as f64) as usize, number(cost));
        labels.push(Label::bar(top + line..top + line * 5 / 4, x - font.zoom..x, WALL, 255));
        labels.push(font.label(text.clone(), top + line * 5 / 4, x.saturating_sub(font.width(&text) / 2), WALL));
    }
    (labels, Cell::new(top + line * 11 / 4, cols.max(2 * left + length)))
}

/// Short enough for a scale.
fn number(cost: f64) -> String {
    match cost {
        _ if cost == 0.0 || (0.1..1e9).contains(&cost) => ((cost * 100.0).round() / 100.0).to_string(),
        _ => format!("{cost:.1e}"),
    }
}
