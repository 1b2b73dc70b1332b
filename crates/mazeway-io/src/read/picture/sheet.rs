//! What is found in a picture once, for all of its readings.

use std::sync::Arc;

use mazeway::{Bitmap, Cell, Direction};

use super::limits::MAX_PIXELS;
use super::markers::Markers;
use super::ruling::Ruling;
use super::tones::Tones;
use super::{footprints, ink};
use crate::Error;
use crate::maze::bits::check_room_for_bitmaps;
use crate::maze::pixels::{Pixels, difference};
use crate::maze::widths::{Widths, spread};

/// The longest side of a picture that needs more than its edges looked at.
const MAX_SIDE: usize = 1 << 16;

/// The most bitmaps that are held at once while only the edges are looked at.
const BOXED_BITMAPS: usize = 3;

/// Edges are sought along so many rows and as many columns, at no more than so many places on each.
const SCAN_LINES: usize = 12;
const SCAN_STEPS: usize = 400;

/// Blur from both sides can close a narrower corridor.
const ROOM_FOR_BLUR: usize = 7;

/// A place where the colour changes sharply.
pub(super) struct Edge {
    pub from: Cell,
    pub way: Direction,
    /// How far it is to the other colour.
    pub steps: usize,
    pub contrast: u8,
}

pub(super) struct Sheet {
    pub pixels: Arc<Pixels>,
    pub is_lossy: bool,
    pub tones: Tones,
    pub markers: Markers,
    pub ruling: Option<Ruling>,
    /// A sample of what a reading has to explain.
    pub edges: Vec<Edge>,
    /// Whether the floor is dark, if the markers show that.
    pub is_floor_dark: Option<bool>,
}

impl Sheet {
    pub fn new(pixels: Pixels, is_lossy: bool) -> Result<Self, Error> {
        check_room_for_bitmaps(BOXED_BITMAPS, pixels.rows(), pixels.cols())?;
        let tones = Tones::find(&pixels).ok_or_else(|| Error::unsupported("the picture is blank"))?;
        let (markers, ruling) = (Markers::find(&pixels, &tones)?, Ruling::find(&pixels, &tones));
        // Whatever blur there is goes with the lines.
        let tones = Tones { crisp: tones.crisp || ruling.is_some(), ..tones };
        let pixels = Arc::new(pixels);
        let mut sheet = Self { pixels, is_lossy, tones, markers, ruling, edges: Vec::new(), is_floor_dark: None };
        sheet.edges = edges(&sheet.pixels, sheet.contrast() / 2);
        if let (Some(pair), false) = (sheet.markers.all.as_array(), sheet.tones.shaded) {
            sheet.is_floor_dark = footprints::is_floor_dark(sheet.halfway(true)?, pair);
        }
        Ok(sheet)
    }

    pub fn contrast(&self) -> u8 {
        difference(self.tones.pair[0], self.tones.pair[1])
    }

    /// What is nearer to the walls' colour than to the floor's, without paint and ruled lines.
    pub fn halfway(&self, dark_walls: bool) -> Result<Bitmap, Error> {
        let ink = ink::halfway(&self.pixels, self.tones.floor_and_wall(dark_walls))?;
        Ok(self.ruling.into_iter().fold(self.markers.erase_from(ink, dark_walls), |ink, ruling| ruling.erase_from(ink)))
    }

    /// Whether neither shadow nor blur is likely to close a corridor.
    pub fn is_sharp_for(&self, widths: Widths) -> bool {
        !self.tones.cluttered && (self.tones.crisp || widths.narrow >= ROOM_FOR_BLUR)
    }

    /// Whether more than its edges can be looked at.
    pub fn is_manageable(&self) -> bool {
        let (rows, cols) = (self.pixels.rows(), self.pixels.cols());
        rows * cols <= MAX_PIXELS && rows.max(cols) <= MAX_SIDE
    }

    /// The error for there being no reading at all.
    pub fn no_maze(&self) -> Error {
        let (rows, cols) = (self.pixels.rows(), self.pixels.cols());
        match self.is_manageable() {
            true => Error::unsupported("found no walls in the picture, or too much fine detail; crop it to the maze"),
            false => Error::too_large(format!(
                "a picture of {cols} by {rows} pixels must be an upright rectangle of wall, with nothing around it"
            )),
        }
    }
}

fn edges(pixels: &Pixels, least: u8) -> Vec<Edge> {
    let (rows, cols) = (pixels.rows(), pixels.cols());
    let across = spread(0..rows).take(SCAN_LINES).map(|row| (Cell::new(row, 0), Direction::Right, cols));
    let down = spread(0..cols).take(SCAN_LINES).map(|col| (Cell::new(0, col), Direction::Down, rows));
    let on_line = |(first, way, length): (Cell, Direction, usize)| {
        let steps = length.div_ceil(SCAN_STEPS);
        (0..length - steps).step_by(steps).filter_map(move |at| {
            let from = first.steps(way, at);
            let contrast = difference(pixels.get(from), pixels.get(from.steps(way, steps)));
            (contrast > least).then_some(Edge { from, way, steps, contrast })
        })
    };
    across.chain(down).flat_map(on_line).collect()
}
