//! What is drawn over a maze, in pixels: the route and the ends.

use mazeway::internal::with_capacity;
use mazeway::{Cell, Route};

use super::labels::{Font, Label, viewed_side};
use crate::Error;
use crate::maze::pixels::{Rgb, WHITE};

pub(super) const WALL: Rgb = [30, 41, 59];
pub(super) const PAPER: Rgb = [251, 250, 246];
pub(super) const ROUTE: Rgb = [230, 57, 70];
pub(super) const START: Rgb = [22, 163, 74];

pub(super) const GLOW_OPACITY: u8 = 140;
/// A line that covers more than one pixel in this many shows without a glow.
const SPARSE: usize = 50;
/// A glow is then some three pixels wide when the picture is shrunk to a screen.
const SIDE_TO_GLOW: usize = 600;

/// `x` and `y`. A pixel's corners are whole numbers.
pub type Point = [f64; 2];

pub(super) fn middle_of(pixel: Cell) -> Point {
    [pixel.col as f64 + 0.5, pixel.row as f64 + 0.5]
}

/// The ends and the bends of a route on a picture with a pixel for each cell.
pub(super) fn bends(route: &Route) -> impl Iterator<Item = Point> {
    route.points().map(|[row, col]| [col + 0.5, row + 0.5])
}

#[derive(Default)]
pub(super) enum Line<'a> {
    #[default]
    None,
    /// Exactly the route's cells, each of which is `scale` pixels from the last; the first is at `scale - 1`.
    Pixels {
        route: &'a Route,
        scale: usize,
        /// How far a see-through band reaches to either side, which shows the line when the picture is shrunk.
        glow: usize,
    },
    Smooth {
        points: Vec<Point>,
        width: f64,
    },
}

impl<'a> Line<'a> {
    /// A [`Line::Pixels`] on a picture of these rows and columns.
    pub fn pixels(route: &'a Route, scale: usize, (rows, cols): (usize, usize)) -> Self {
        let is_sparse = route.steps() * scale * SPARSE < rows * cols;
        Self::Pixels { route, scale, glow: if is_sparse { viewed_side(rows, cols) / SIDE_TO_GLOW } else { 0 } }
    }
}

pub(super) struct Dot {
    pub centre: Point,
    pub radius: f64,
    pub colour: Rgb,
}

/// A line of any colour.
pub(super) struct Path {
    pub points: Vec<Point>,
    pub width: f64,
    pub colour: Rgb,
}

/// A few letters or digits, never the user's own.
pub(super) struct Caption {
    pub centre: Point,
    pub text: String,
    /// That of its [`Font`].
    pub zoom: usize,
    pub colour: Rgb,
}

impl Caption {
    pub fn label(&self) -> Label {
        let (font, [x, y]) = (Font { zoom: self.zoom }, self.centre);
        let [left, top] = [x - font.width(&self.text) as f64 / 2.0, y - font.height() as f64 / 2.0].map(f64::round);
        font.label(self.text.clone(), top as usize, left as usize, self.colour)
    }
}

/// Each lies over those before it. Labels are for a PNG alone.
#[derive(Default)]
pub(super) struct Marks<'a> {
    pub line: Line<'a>,
    pub paths: Vec<Path>,
    pub dots: Vec<Dot>,
    pub captions: Vec<Caption>,
    pub labels: Vec<Label>,
}

impl Marks<'_> {
    /// A green disc for the start and a red ring for each goal, so that shape tells them apart too.
    pub fn ends(start: Option<Point>, goals: impl ExactSizeIterator<Item = Point>, radius: f64) -> Result<Self, Error> {
        let mut dots = with_capacity(2 * goals.len() + 1)?;
        for centre in goals {
            dots.push(Dot { centre, radius, colour: ROUTE });
            dots.extend((radius >= 4.0).then_some(Dot { centre, radius: 0.42 * radius, colour: WHITE }));
        }
        dots.extend(start.map(|centre| Dot { centre, radius, colour: START }));
        Ok(Self { dots, ..Self::default() })
    }
}

/// The radius of an end's dot: within its corridor, unless it would then be lost in a picture of this size.
pub(super) fn dot_radius(corridor: usize, rows: usize, cols: usize) -> f64 {
    (0.38 * corridor as f64).max(rows.min(cols) as f64 / 160.0).max(0.5)
}

/// The pixels where a [`Line::Pixels`] begins, turns and ends.
pub(super) fn corners(route: &Route, scale: usize) -> impl Iterator<Item = Cell> {
    route.corners().map(move |cell| Cell::new(cell.row * scale + scale - 1, cell.col * scale + scale - 1))
}
