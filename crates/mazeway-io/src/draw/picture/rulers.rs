//! The rulers and the numbered places of an explanation, by which a person can name an end.

use std::io::Write;

use mazeway::Cell;

use super::labels::{Font, Label, round_step};
use super::marks::{Dot, Marks, Point, WALL, middle_of};
use super::raster::Backdrop;
use crate::interrupt::Interrupt;
use crate::maze::pixels::{Rgb, WHITE};
use crate::{Error, Maze};

const GUIDE: Rgb = [0, 140, 200];
/// Guides show on floor and on wall, but are never taken for either.
const GUIDE_OPACITY: u8 = 90;
const BADGE: Rgb = [124, 58, 237];
/// More would bury the maze.
const MOST_NUMBERED: usize = 20;
const CORNER: &str = "row,col";

/// Writes `backdrop` and its `marks` with rulers above and to the left, and the numbered places listed below. `middle`
/// says where in the backdrop one of the user's cells lies.
pub(super) fn write(
    maze: &Maze,
    backdrop: Backdrop,
    mut marks: Marks,
    middle: impl Fn(Cell) -> Point,
    out: &mut dyn Write,
) -> Result<(), Error> {
    let (rows, cols) = backdrop.size();
    let font = Font::for_picture(rows, cols);
    let (line, gap) = (font.height(), font.height() / 2);
    let (top, left) = (2 * line, font.width(CORNER).max(font.width(&maze.rows().to_string())) + line);
    marks.dots.iter_mut().for_each(|dot| dot.centre = [dot.centre[0] + left as f64, dot.centre[1] + top as f64]);
    let place = |cell| {
        let [x, y] = middle(cell);
        Cell::new(top + y as usize, left + x as usize)
    };

    let longest = font.width(&maze.rows().max(maze.cols()).to_string());
    let pitch = middle(Cell::new(0, 1))[0] - middle(Cell::new(0, 0))[0];
    let step = round_step(((longest + line * 3 / 4) as f64 / pitch).max(1.0)) as usize;
    let thin = |at: usize| at - font.zoom / 2..at - font.zoom / 2 + font.zoom;
    marks.labels.push(font.label(CORNER.into(), gap / 2, gap / 2, GUIDE));
    for row in (0..maze.rows()).step_by(step) {
        let (y, number) = (place(Cell::new(row, 0)).row, row.to_string());
        marks.labels.push(Label::bar(thin(y), left - gap..left, WALL, 255));
        marks.labels.push(Label::bar(thin(y), left..left + cols, GUIDE, GUIDE_OPACITY));
        marks.labels.push(font.label(number.clone(), y - gap, left - gap - font.width(&number) - gap / 2, WALL));
    }
    for col in (0..maze.cols()).step_by(step) {
        let (x, number) = (place(Cell::new(0, col)).col, col.to_string());
        marks.labels.push(Label::bar(top - gap..top, thin(x), WALL, 255));
        marks.labels.push(Label::bar(top..top + rows, thin(x), GUIDE, GUIDE_OPACITY));
        marks.labels.push(font.label(number.clone(), gap / 2, x - font.width(&number) / 2, WALL));
    }

    // A badge stands beside its place, which it would otherwise hide, and again in the list.
    let entry = 2 * line + 2 * longest + font.width(",  ");
    let (across, tier) = ((cols / entry).max(1), 2 * line);
    let numbered = &maze.ends.candidates[..maze.ends.candidates.len().min(MOST_NUMBERED)];
    for (at, &cell) in numbered.iter().enumerate() {
        let spot = place(cell);
        marks.dots.push(Dot { centre: middle_of(spot), radius: 0.2 * line as f64, colour: BADGE });
        badge(at + 1, Cell::new(spot.row + line * 3 / 4, spot.col + line * 3 / 4), font, &mut marks);
        let listed = Cell::new(top + rows + (at / across + 1) * tier + gap, left + at % across * entry + gap);
        badge(at + 1, listed, font, &mut marks);
        marks.labels.push(font.label(cell.to_string(), listed.row - gap, listed.col + line, WALL));
    }
    let below = tier * numbered.len().div_ceil(across) + if numbered.is_empty() { line } else { tier };
    let size = Cell::new(top + rows + below, left + cols.max(entry) + longest.max(tier));
    backdrop.framed(Cell::new(top, left), size).write(&marks, out, Interrupt::NEVER)
}

fn badge(number: usize, centre: Cell, font: Font, marks: &mut Marks) {
    let (text, radius) = (number.to_string(), 0.7 * font.height() as f64);
    let (top, left) = (centre.row - font.height() / 2, centre.col - font.width(&text) / 2);
    marks.dots.push(Dot { centre: [centre.col as f64, centre.row as f64], radius, colour: BADGE });
    marks.labels.push(font.label(text, top, left, WHITE));
}
