//! Where cells lie in a picture if they are hexagons, or on floors that stand side by side.

use mazeway::{Cell, Grid, Hex};

use super::marks::{Caption, PAPER, Point, WALL};
use super::raster::{Backdrop, Texture};
use crate::maze::pixels::{Rgb, blend};

/// From one line of hexagons to the next, and from a hexagon's centre to a corner, where two are 1 apart.
const LINE_SPACING: f64 = 0.866_025_403_784_438_6;
const CORNER: f64 = 0.5 / LINE_SPACING;
/// The line round a hexagon, which shows its shape on open floor.
pub(super) const SEAM: Rgb = [148, 156, 170];
/// In pixels. Smaller hexagons have no seam, and smaller cells are no shapes of their own in an SVG.
const DISTINCT: f64 = 6.0;
/// The pixels round each floor, which hold its name.
const MARGIN: f64 = 22.0;
/// Floors are laid out in lines that make the picture about this much wider than high.
const ASPECT: f64 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Tiling {
    floors: Option<usize>,
    /// The floors in a line.
    across: usize,
    /// The cells of a floor.
    size: Cell,
    hex: Option<Hex>,
    /// The pixels from one cell to the next.
    pub pitch: f64,
}

impl Tiling {
    /// `None` for one floor of squares. `pitch` gives the pixels of a cell from the cells of the longer side.
    pub fn new(grid: &Grid, pitch: impl Fn(usize) -> usize) -> Option<Self> {
        let (floors, hex) = grid.rules().map(|rules| (rules.floors, rules.neighbours.hex))?;
        let (count, size) = (floors.unwrap_or(1), Cell::new(grid.floor_rows().unwrap_or(grid.rows()), grid.cols()));
        let most_across = (ASPECT * count as f64 * size.row as f64 / size.col as f64).sqrt().ceil() as usize;
        let across = count.div_ceil(count.div_ceil(most_across.clamp(1, count)));
        let pitch = pitch((across * size.col).max(count.div_ceil(across) * size.row)).max(hex.map_or(1, |_| 2));
        (floors.is_some() || hex.is_some()).then_some(Self { floors, across, size, hex, pitch: pitch as f64 })
    }

    /// Whether each cell is large enough to be a shape of its own.
    pub fn has_distinct_cells(self) -> bool {
        self.pitch >= DISTINCT
    }

    pub fn has_seams(self) -> bool {
        self.hex.is_some() && self.has_distinct_cells()
    }

    /// `x` and `y` as along and across the lines of hexagons, or back.
    fn turned<T>(self, [x, y]: [T; 2]) -> [T; 2] {
        if self.hex.is_none_or(Hex::shifts_rows) { [x, y] } else { [y, x] }
    }

    /// The centre of a cell of a floor, in pitches from its top left corner.
    fn centre(self, [col, row]: [isize; 2]) -> Point {
        let Some(hex) = self.hex else { return [col as f64 + 0.5, row as f64 + 0.5] };
        let [along, line] = self.turned([col, row]);
        let shift = if hex.shifts(line.unsigned_abs()) { 1.0 } else { 0.5 };
        self.turned([along as f64 + shift, line as f64 * LINE_SPACING + CORNER])
    }

    /// The pixels of a floor with the margin above it and on its left.
    fn panel(self) -> Point {
        let [along, lines] = self.turned([self.size.col, self.size.row].map(|cells| cells as f64));
        let sides = self.hex.map_or([along, lines], |_| [along + 0.5, (lines - 1.0) * LINE_SPACING + 2.0 * CORNER]);
        self.turned(sides).map(|side| (side * self.pitch).ceil() + MARGIN)
    }

    fn corner_of(self, floor: usize) -> Point {
        let [width, height] = self.panel();
        [(floor % self.across) as f64 * width + MARGIN, (floor / self.across) as f64 * height + MARGIN]
    }

    /// The picture's rows and columns.
    pub fn size(self) -> (usize, usize) {
        let ([width, height], lines) = (self.panel(), self.floors.unwrap_or(1).div_ceil(self.across));
        ((lines as f64 * height + MARGIN) as usize, (self.across as f64 * width + MARGIN) as usize)
    }

    pub fn middle(self, cell: Cell) -> Point {
        let corner = self.corner_of(cell.row / self.size.row);
        let centre = self.centre([cell.col, cell.row % self.size.row].map(|at| at as isize));
        [0, 1].map(|axis| corner[axis] + centre[axis] * self.pitch)
    }

    /// The corners of a cell.
    pub fn outline(self, cell: Cell) -> impl Iterator<Item = Point> {
        const SQUARE: &[Point] = &[[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
        const HALF: f64 = CORNER / 2.0;
        const HEXAGON: &[Point] =
            &[[0.0, -CORNER], [0.5, -HALF], [0.5, HALF], [0.0, CORNER], [-0.5, HALF], [-0.5, -HALF]];
        let middle = self.middle(cell);
        let corners = self.hex.map_or(SQUARE, |_| HEXAGON).iter().map(move |&corner| self.turned(corner));
        corners.map(move |corner| [0, 1].map(|axis| middle[axis] + corner[axis] * self.pitch))
    }

    /// The name of each floor, and the corners of a frame round it.
    pub fn floors(self) -> impl Iterator<Item = (Caption, [Point; 5])> {
        (0..self.floors.unwrap_or(0)).map(move |floor| {
            let ([left, top], [width, height]) = (self.corner_of(floor), self.panel().map(|side| side - MARGIN));
            let text = if width > 4.0 * MARGIN { format!("floor {floor}") } else { floor.to_string() };
            let (centre, [right, bottom]) = ([left + width / 2.0, top - MARGIN / 2.0], [left + width, top + height]);
            let frame = [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
            (Caption { centre, text, zoom: 1, colour: WALL }, frame)
        })
    }

    /// Paints each cell of the grid in the colour that `colour` gives it.
    pub fn backdrop<'a>(self, colour: impl Fn(Cell) -> Rgb + 'a) -> Backdrop<'a> {
        let ((rows, cols), panel) = (self.size(), self.panel());
        let paint = move |y: usize, line: &mut [Rgb]| {
            for (x, pixel) in line.iter_mut().enumerate() {
                let point = [x, y].map(|at| at as f64 + 0.5);
                let [across, down] = [0, 1].map(|axis| ((point[axis] - MARGIN / 2.0) / panel[axis]) as usize);
                let floor = down * self.across + across.min(self.across - 1);
                let corner = self.corner_of(floor);
                let colour = |[col, row]: [isize; 2]| {
                    let (row, col) = (row as usize, col as usize);
                    let is_cell = row < self.size.row && col < self.size.col && floor < self.floors.unwrap_or(1);
                    is_cell.then(|| colour(Cell::new(floor * self.size.row + row, col)))
                };
                *pixel = self.shade([0, 1].map(|axis| (point[axis] - corner[axis]) / self.pitch), colour);
            }
        };
        Backdrop::Painted { rows, cols, texture: Texture::Flat, paint: Box::new(paint) }
    }

    /// The colour at a `point` of a floor.
    fn shade(self, point: Point, colour: impl Fn([isize; 2]) -> Option<Rgb>) -> Rgb {
        if self.hex.is_none() {
            return colour(point.map(|at| at.floor() as isize)).unwrap_or(PAPER);
        }
        let [along, across] = self.turned(point);
        let mut near: [_; 4] = std::array::from_fn(|at| {
            let line = ((across - CORNER) / LINE_SPACING).floor() as isize + at as isize / 2;
            let first = self.turned(self.centre(self.turned([0, line])))[0];
            let cell = self.turned([(along - first).floor() as isize + at as isize % 2, line]);
            let [x, y] = self.centre(cell);
            ((x - point[0]).powi(2) + (y - point[1]).powi(2), cell)
        });
        // The nearest two go first.
        for (first, other) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3)] {
            if near[other].0 < near[first].0 {
                near.swap(first, other);
            }
        }
        let (own, from_side) = (colour(near[0].1), (near[1].0 - near[0].0) / 2.0 * self.pitch);
        match from_side < 1.0 && self.has_seams() && own.or(colour(near[1].1)).is_some() {
            true => blend(own.unwrap_or(PAPER), SEAM, ((1.0 - from_side) * 255.0) as u8),
            false => own.unwrap_or(PAPER),
        }
    }
}
