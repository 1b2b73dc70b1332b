//! Measures a drawing's shapes, to choose the scale at which its walls and corridors all show.

use std::collections::BTreeMap;

use super::too_complex;
use crate::Error;
use crate::memory::check_room;

/// A smoothed line this wide has a solid pixel, wherever it lies.
pub(super) const WALL_PIXELS: f64 = 2.0;
/// The pixels wanted from one wall to the next, and the fewest that will do.
const PITCH_PIXELS: f64 = 8.0;
const LEAST_PITCH_PIXELS: f64 = 3.0;
/// A filled wall that is thinner than this many pixels is too faint to be found.
const LEAST_WALL_PIXELS: f64 = 0.2;
/// The longer side has at least this many pixels, so that the answer is worth looking at.
const LEAST_SIDE: f64 = 600.0;
/// A stroke thinner than this share of the pitch is a hairline, which is widened instead of the drawing being enlarged.
const HAIRLINE: f64 = 1.0 / 24.0;
/// This share of the lines may be thinner than what is taken for the walls: flourishes, and the details of cartoons.
const FINER_SHARE: f64 = 0.1;
/// A picture that covers this share of the page may be the maze, so that its pixels are kept.
const LARGE_PICTURE: f64 = 1.0 / 16.0;
/// The pixels that thin walls or a scan may call for, and those that narrow corridors may.
const USUAL_PIXELS: f64 = 16e6;
const MAX_PIXELS: f64 = 40e6;
/// Renderers count pixels in 16 bits.
const MAX_SIDE: f64 = 32_000.0;
/// The most pixels in an embedded picture: a page scanned at 600 dpi fits.
pub(super) const MAX_PICTURE: f64 = 50e6;
/// The most points in all shapes, and pixels painted: each takes some seconds.
const MAX_POINTS: f64 = 4e6;
const MAX_PAINTED: f64 = 2e9;
/// A pixel of an outline takes as long as this many within a shape.
const EDGE_COST: f64 = 30.0;
/// The most pixels in all the layers that are open at once.
const MAX_LAYERED: f64 = 120e6;
/// A wider pen, in pixels, overflows a renderer's arithmetic.
const MAX_PEN: f64 = 1e6;
/// What a renderer holds for each point of a path.
const POINT_BYTES: f64 = 100.0;
/// Scales that differ by less are the same.
const ROUNDING: f64 = 1e-4;
/// Widths are counted in this many steps for each doubling.
const STEPS: f64 = 16.0;

/// `x` and `y`, in the page's units.
pub(super) type Point = [f64; 2];

/// A line that is drawn around a shape.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub width: f64,
    /// The length of a dash with its gap; infinite for a solid line.
    pub period: f64,
}

/// What a page holds.
#[derive(Default)]
pub(super) struct Survey {
    size: Point,
    /// The length of the lines of each step of width, and of whether they are strokes.
    lines: BTreeMap<(i32, bool), f64>,
    /// The corners of the box around all lines.
    extent: Option<[Point; 2]>,
    /// Something is drawn that isn't a box of whole units.
    is_smooth: bool,
    /// The pixels to a unit of the finest large picture.
    density: f64,
    /// The least scale at which no line of a lossless picture is likely to be lost.
    least_density: f64,
    /// A large picture was compressed with loss.
    pub is_lossy: bool,
    largest_picture: f64,
    widest_pen: f64,
    points: f64,
    /// The work of painting, in square units, and that of decoding, in pixels.
    painted: f64,
    decoded: f64,
    outlines: f64,
    /// The area of the layers that are open, and the most that it has been.
    layered: f64,
    most_layered: f64,
}

/// How to draw a page.
#[cfg_attr(not(feature = "svg"), expect(dead_code, reason = "a PDF's renderer works out the size itself"))]
pub(super) struct Canvas {
    /// Pixels to a unit.
    pub scale: f64,
    pub rows: usize,
    pub cols: usize,
}

impl Survey {
    pub fn new(width: f32, height: f32) -> Self {
        Self { size: [width, height].map(f64::from), ..Self::default() }
    }

    pub fn page_area(&self) -> f64 {
        self.size[0] * self.size[1]
    }

    /// Whether there is already too much to draw, so that the survey may stop.
    pub fn is_full(&self) -> bool {
        self.points > MAX_POINTS || self.decoded > MAX_PAINTED
    }

    /// Adds a shape, given as points and whether each begins an outline. Without a `pen` it is filled. Unless it is
    /// `seen` as it stands, being a mask or a pattern, only its work counts.
    pub fn shape(&mut self, points: impl Iterator<Item = (Point, bool)>, pen: Option<Pen>, seen: bool) {
        let shape = Shape::trace(points, self.size);
        let width = pen.map_or_else(|| shape.thickness(), |pen| pen.width);
        self.points += shape.points + pen.map_or(0.0, |pen| shape.length / pen.period);
        self.widest_pen = self.widest_pen.max(pen.map_or(0.0, |pen| pen.width));
        self.outlines += shape.length_on_page;
        self.painted += pen.map_or(shape.areas.1, |_| width * shape.length_on_page).min(self.page_area());
        self.is_smooth |= pen.is_some() || shape.is_smooth;
        if seen && shape.length_on_page > 0.0 && (width > 0.0 || pen.is_some()) {
            // A filled line has two sides.
            let length = if pen.is_some() { shape.length_on_page } else { shape.length_on_page / 2.0 };
            let step = (width.max(f64::MIN_POSITIVE).log2() * STEPS).floor() as i32;
            *self.lines.entry((step, pen.is_some())).or_default() += length;
            self.extent = self.extent.into_iter().flatten().chain(shape.extent.into_iter().flatten()).fold(None, grown);
        }
    }

    /// Adds a picture of this many `pixels`, which covers an `area`.
    pub fn picture(&mut self, pixels: f64, area: f64, is_lossy: bool) {
        self.work(area);
        (self.decoded, self.largest_picture) =
            (self.decoded + EDGE_COST * pixels / 3.0, self.largest_picture.max(pixels));
        let (share, density) = (area / self.page_area(), (pixels / area).sqrt());
        if share >= LARGE_PICTURE {
            (self.density, self.is_lossy) = (self.density.max(density), self.is_lossy || is_lossy);
            // One that is the whole page may have lines of a single pixel; a smaller one is there to be seen.
            let needed = if is_lossy { 0.0 } else { density * share.clamp(0.5, 1.0) };
            self.least_density = self.least_density.max(needed);
        }
    }

    /// Adds the painting of an `area` that is no line.
    pub fn work(&mut self, area: f64) {
        (self.points, self.is_smooth) = (self.points + 1.0, true);
        self.painted += area.min(self.page_area());
    }

    /// Opens a layer of this `area`, on which shapes are gathered before they reach the page.
    pub fn open_layer(&mut self, area: f64) {
        self.work(area);
        self.layered += area;
        self.most_layered = self.most_layered.max(self.layered);
    }

    pub fn close_layer(&mut self, area: f64) {
        self.layered -= area;
    }

    /// Whether there is more than lettering, rules and boxes.
    #[cfg(feature = "pdf")]
    pub fn has_drawing(&self) -> bool {
        /// A maze of four rooms a side has walls of this many times its width.
        const LEAST_WALLS: f64 = 6.0;
        self.density > 0.0 || self.extent_area().sqrt() > LEAST_WALLS * self.pitch()
    }

    fn extent_area(&self) -> f64 {
        self.extent.map_or(0.0, |[least, most]| (most[0] - least[0]) * (most[1] - least[1]))
    }

    /// The usual distance from one line to the next, were they spread evenly.
    fn pitch(&self) -> f64 {
        Some(self.extent_area() / self.lines.values().sum::<f64>())
            .filter(|&pitch| pitch > 0.0)
            .unwrap_or(f64::INFINITY)
    }

    /// The width of the thin lines, and whether they are strokes.
    pub fn thin(&self) -> Option<(f64, bool)> {
        let mut finer = FINER_SHARE * self.lines.values().sum::<f64>();
        let (&(step, is_stroke), _) = self.lines.iter().find(|&(_, length)| {
            finer -= length;
            finer < 0.0
        })?;
        Some(((f64::from(step) / STEPS).exp2(), is_stroke))
    }

    /// A whole scale where one fits, so that a cell is easily told from a place in the file. It is `least` or more if
    /// there is room.
    pub fn canvas(&self, least: f64) -> Result<Canvas, Error> {
        let (side, pitch) = (self.size[0].max(self.size[1]), self.pitch());
        let fitting = |pixels: f64| (pixels / self.page_area()).sqrt().min(MAX_SIDE / side);
        let (thin, is_stroke) = self.thin().unwrap_or((f64::INFINITY, true));
        let for_walls = WALL_PIXELS / if is_stroke { thin.max(HAIRLINE * pitch) } else { thin };
        let wanted = [least, for_walls, self.density.round(), LEAST_SIDE / side].into_iter().fold(0.0, f64::max);
        let needed = (PITCH_PIXELS / pitch).max(self.least_density - ROUNDING);
        let scale = match wanted.ceil().min(fitting(USUAL_PIXELS)).max(needed.ceil().min(fitting(MAX_PIXELS))) {
            _ if !self.is_smooth && least == 1.0 && fitting(MAX_PIXELS) >= 1.0 => 1.0,
            scale if scale.floor() >= needed.max(1.0) => scale.floor(),
            scale => scale,
        };
        self.check_work(scale)?;
        let is_blurred = pitch * scale < LEAST_PITCH_PIXELS || !is_stroke && thin * scale < LEAST_WALL_PIXELS;
        if is_blurred && (self.is_smooth || scale != 1.0) || scale < self.least_density - ROUNDING {
            return Err(too_complex(&format!("its lines are too fine for {} million pixels", MAX_PIXELS / 1e6)));
        }
        let [cols, rows] = self.size.map(|length| ((length * scale).round() as usize).max(1));
        let layers = self.most_layered * scale * scale + 3.0 * self.largest_picture;
        check_room((4.0 * ((rows * cols) as f64 + layers) + POINT_BYTES * self.points) as usize)?;
        Ok(Canvas { scale, rows, cols })
    }

    fn check_work(&self, scale: f64) -> Result<(), Error> {
        let painted = self.decoded + scale * (scale * self.painted + EDGE_COST * self.outlines);
        Err(too_complex(&match () {
            _ if self.points > MAX_POINTS => format!("it has over {} million points", MAX_POINTS / 1e6),
            _ if self.largest_picture > MAX_PICTURE => {
                format!("a picture in it has over {} million pixels", MAX_PICTURE / 1e6)
            }
            _ if self.most_layered * scale * scale > MAX_LAYERED => "its layers or patterns are too large".into(),
            _ if self.widest_pen * scale > MAX_PEN => format!("a line in it is over {MAX_PEN} pixels wide"),
            _ if painted > MAX_PAINTED => format!("it paints over {} billion pixels", MAX_PAINTED / 1e9),
            _ => return Ok(()),
        }))
    }
}

/// The box around another and a point.
fn grown(extent: Option<[Point; 2]>, point: Point) -> Option<[Point; 2]> {
    let [least, most] = extent.unwrap_or([point; 2]);
    Some([[0, 1].map(|axis| least[axis].min(point[axis])), [0, 1].map(|axis| most[axis].max(point[axis]))])
}

/// The measures of one path, whose curves are taken to run through their control points.
#[derive(Default)]
struct Shape {
    points: f64,
    length: f64,
    length_on_page: f64,
    /// The area within its outlines, if those that run the other way are holes, and if none is.
    areas: (f64, f64),
    extent: Option<[Point; 2]>,
    is_smooth: bool,
}

impl Shape {
    fn trace(points: impl Iterator<Item = (Point, bool)>, size: Point) -> Self {
        let (mut shape, mut first, mut last, mut area) = (Self::default(), [0.0; 2], [0.0; 2], 0.0_f64);
        let on_page = |point: Point| [0, 1].map(|axis| point[axis].clamp(0.0, size[axis]));
        let distance = |a: Point, b: Point| (a[0] - b[0]).hypot(a[1] - b[1]);
        for (point, begins) in points {
            if begins {
                (shape.areas, area) = ((shape.areas.0 + area, shape.areas.1 + area.abs()), 0.0);
                (first, last) = (point, point);
            }
            area += ((last[0] - first[0]) * (point[1] - first[1]) - (point[0] - first[0]) * (last[1] - first[1])) / 2.0;
            shape.points += 1.0;
            shape.length += distance(last, point);
            shape.length_on_page += distance(on_page(last), on_page(point));
            shape.extent = grown(shape.extent, on_page(point));
            shape.is_smooth |= point.iter().any(|at| at.fract() != 0.0) || last[0] != point[0] && last[1] != point[1];
            last = point;
        }
        Self { areas: (shape.areas.0 + area, shape.areas.1 + area.abs()), ..shape }
    }

    /// The width of a strip that has its area and its outline.
    fn thickness(&self) -> f64 {
        /// Outlines that run opposite ways may be separate shapes, so holes take away no more than this.
        const MOST_HOLLOW: f64 = 31.0 / 32.0;
        2.0 * self.areas.0.abs().max((1.0 - MOST_HOLLOW) * self.areas.1) / self.length
    }
}
