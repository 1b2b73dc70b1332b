//! A maze in pixels, on which its route is drawn and against which it is checked.

use std::sync::Arc;

use mazeway::internal::collected;
use mazeway::{Bitmap, Cell};

use super::bits::{Mask, Rect};
use super::pixels::{BLACK, Pixels, WHITE};
use super::widths::Widths;
use crate::Error;

/// The colour of paint is the usual one of no more than so many pixels near it.
const SAMPLE: usize = 10_000;

/// The user's picture, and what was made of it.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    pub pixels: Arc<Pixels>,
    /// The file was compressed with loss, as photos are.
    pub is_lossy: bool,
    /// What the grid has as wall only to seal the maze.
    pub outside: Option<Bitmap>,
    /// What the maze takes up.
    pub bounds: Rect,
    /// The usual width of a corridor.
    pub corridor: usize,
    /// `None` where the format says exactly what is wall.
    pub survey: Option<Survey>,
}

/// What the reader noticed, by which a route or the lack of one is judged.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    pub widths: Widths,
    /// The difference between the colours of floor and wall. `None` if lines in the floor are to be expected.
    pub contrast: Option<u8>,
    /// Markers and drawn routes, which are no walls whatever their colour.
    pub paint: Option<Bitmap>,
    pub hazards: Vec<Hazard>,
    /// The picture is of two flat colours, with nothing between them.
    pub is_crisp: bool,
    /// It is neither a photo nor blotted, so nothing that isn't wall is likely to have been taken for it.
    pub is_clean: bool,
    /// The ends that it shows are marked or open, and not just where ends usually are.
    pub has_plain_ends: bool,
}

/// A place where the walls may not be as they were read.
#[derive(Clone, Debug)]
pub(crate) struct Hazard {
    pub bounds: Rect,
    /// The cells within the bounds that are meant, if not all are.
    pub cells: Option<Bitmap>,
    /// To be followed by a place: `the walls are too faint to be sure of`.
    pub cause: String,
}

impl Picture {
    pub fn is_outside(&self, cell: Cell) -> bool {
        self.outside.as_ref().is_some_and(|outside| outside.get(cell))
    }

    /// Paints along a `line` as broadly as the walls or the corridors are, in their colour. Gives the cells covered.
    pub(super) fn paint(&mut self, line: &[Cell], is_wall: bool, floor: &Bitmap) -> Result<Vec<Cell>, Error> {
        let Widths { narrow, wall, .. } =
            self.survey.as_ref().map_or(Widths { corridor: 1, narrow: 1, wall: 1 }, |survey| survey.widths);
        // Narrower than a corridor, so that an unsteady hand spares the walls beside it.
        let radius = if is_wall { wall.min(narrow) / 2 } else { narrow / 4 };
        let around = Rect::at(line[0]).union(&Rect::at(line[line.len() - 1])).grown(radius + narrow + wall, floor);
        let mut covered = Bitmap::new(around.rows.len(), around.cols.len())?;
        line.iter().for_each(|&cell| covered.set(around.to_inner(cell), true));
        let covered = collected(covered.grown(radius).cells().map(|cell| around.to_outer(cell)))?;

        let near = around.cells().step_by((around.rows.len() * around.cols.len()).div_ceil(SAMPLE));
        let alike = near.filter(|&cell| floor.get(cell) != is_wall && !self.is_outside(cell));
        let colour = self.pixels.usual_colour(alike).unwrap_or(if is_wall { BLACK } else { WHITE });
        let pixels = Arc::make_mut(&mut self.pixels);
        for &cell in &covered {
            pixels.set(cell, colour);
            self.outside.iter_mut().for_each(|outside| outside.set(cell, false));
        }
        Ok(covered)
    }
}

impl Hazard {
    pub fn covers(&self, cell: Cell) -> bool {
        self.bounds.contains(cell) && self.cells.as_ref().is_none_or(|cells| cells.get(cell))
    }
}
