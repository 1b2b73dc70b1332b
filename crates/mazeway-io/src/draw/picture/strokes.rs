//! Smooth lines and dots, painted a row at a time.

use mazeway::internal::{OutOfMemory, collected, with_capacity};

use super::marks::{Line, Marks, Point, ROUTE};
use crate::maze::pixels::Rgb;

/// All that lies within `radius` of a segment.
struct Stroke {
    from: Point,
    to: Point,
    radius: f64,
    colour: Rgb,
}

impl Stroke {
    fn top(&self) -> f64 {
        self.from[1].min(self.to[1]) - self.radius - 1.0
    }

    fn bottom(&self) -> f64 {
        self.from[1].max(self.to[1]) + self.radius + 1.0
    }

    /// The columns that the stroke may touch at height `y`.
    fn span(&self, y: f64) -> (usize, usize) {
        let (reach, rise) = (self.radius + 1.0, self.to[1] - self.from[1]);
        let share = |y: f64, level: f64| if rise == 0.0 { level } else { ((y - self.from[1]) / rise).clamp(0.0, 1.0) };
        let [a, b] =
            [share(y - reach, 0.0), share(y + reach, 1.0)].map(|t| self.from[0] + t * (self.to[0] - self.from[0]));
        ((a.min(b) - reach) as usize, (a.max(b) + reach) as usize + 1)
    }

    /// How much of the pixel around a point is covered, out of 255.
    fn cover(&self, [x, y]: Point) -> u8 {
        let (along, off) =
            ([self.to[0] - self.from[0], self.to[1] - self.from[1]], [x - self.from[0], y - self.from[1]]);
        let share = (along[0] * off[0] + along[1] * off[1]) / (along[0].powi(2) + along[1].powi(2)).max(1e-9);
        let [x, y] = [0, 1].map(|axis| off[axis] - share.clamp(0.0, 1.0) * along[axis]);
        ((self.radius + 0.5 - (x * x + y * y).sqrt()) * 255.0) as u8
    }
}

/// The strokes of some marks, met from the top down.
pub(super) struct Strokes {
    all: Vec<Stroke>,
    /// Those not yet begun, the highest last, each after its height.
    waiting: Vec<(i64, usize)>,
    /// In drawing order.
    active: Vec<usize>,
    /// For each column, the last row in which a line covered it, in which colour, and by how much.
    covered: Vec<((usize, Rgb), u8)>,
}

impl Strokes {
    pub fn new(marks: &Marks, cols: usize) -> Result<Self, OutOfMemory> {
        let line = if let Line::Smooth { points, width } = &marks.line { Some((points, *width, ROUTE)) } else { None };
        let lines = || line.into_iter().chain(marks.paths.iter().map(|path| (&path.points, path.width, path.colour)));
        let mut all = with_capacity(lines().map(|line| line.0.len()).sum::<usize>() + marks.dots.len())?;
        for (points, width, colour) in lines() {
            all.extend(points.array_windows().map(|&[from, to]| Stroke { from, to, radius: width / 2.0, colour }));
        }
        all.extend(marks.dots.iter().map(|dot| Stroke {
            from: dot.centre,
            to: dot.centre,
            radius: dot.radius,
            colour: dot.colour,
        }));
        let mut waiting = collected(all.iter().map(|stroke| -stroke.top() as i64).zip(0..all.len()))?;
        waiting.sort_unstable();
        let covered = with_capacity(if all.is_empty() { 0 } else { cols })?;
        Ok(Self { all, waiting, active: Vec::new(), covered })
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// Calls `paint` with the column, the colour and the cover of each pixel that a stroke touches in the next row.
    pub fn cover(&mut self, row: usize, cols: usize, mut paint: impl FnMut(usize, Rgb, u8)) {
        let y = row as f64 + 0.5;
        while let Some((_, at)) = self.waiting.pop_if(|(_, at)| self.all[*at].top() <= y + 1.0) {
            self.active.push(at);
        }
        self.active.retain(|&at| self.all[at].bottom() >= y);
        self.active.sort();
        for stroke in self.active.iter().map(|&at| &self.all[at]) {
            let (first, end) = stroke.span(y);
            self.covered.resize(self.covered.len().max(end.min(cols)), ((row, ROUTE), 0));
            for (col, covered) in self.covered[..end.min(cols)].iter_mut().enumerate().skip(first) {
                let cover = stroke.cover([col as f64 + 0.5, y]);
                // Where the line's segments overlap, its soft edge must not be painted twice.
                let before = if covered.0 == (row, stroke.colour) && stroke.from != stroke.to { covered.1 } else { 0 };
                if cover > before {
                    *covered = ((row, stroke.colour), cover);
                    paint(col, stroke.colour, (255 * u16::from(cover - before) / u16::from(255 - before)) as u8);
                }
            }
        }
    }
}
