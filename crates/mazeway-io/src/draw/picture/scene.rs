//! A maze for a program that draws it itself: pixels to show, and a line to lay over them.

use mazeway::Cell;
use mazeway::internal::{collected, with_capacity};

use super::marks::{Caption, Marks, Point, bends, middle_of};
use super::overlay;
use super::plan::Plan;
use super::raster::Backdrop;
use super::strokes::Strokes;
use crate::interrupt::Interrupt;
use crate::maze::pixels::{WHITE, blend, paint_bits};
use crate::{Error, Maze, Solution};

/// A maze's picture, or a drawing of it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// In pixels.
    pub width: usize,
    /// In pixels.
    pub height: usize,
    /// Opaque pixels, row after row.
    pub rgba: Vec<u8>,
    /// How far the middle of cell 0,0 is from the top and from the left, in pixels.
    pub origin: f64,
    /// How far each of the user's cells is from the next, in pixels.
    pub pitch: f64,
    /// Where there are floors or hexagons, the `x` and `y` of each cell's middle, in place of those two.
    pub middles: Vec<f32>,
}

impl Scene {
    /// With at most `longest` pixels a side. With `as_understood`, a picture shows what was taken for wall.
    pub fn new(maze: &Maze, as_understood: bool, longest: usize) -> Result<Self, Error> {
        let Some(picture) = maze.picture() else {
            let plan = Plan::new(maze, None, Interrupt::NEVER)?;
            let middle = |row, col| plan.scale.middle(maze.unit().to_grid(Cell::new(row, col)));
            let (origin, cols) = (middle(0, 0)[0], maze.cols());
            let pitch = plan.scale.tiling.map_or(middle(0, 1)[0] - origin, |tiling| tiling.pitch);
            let scene = Self::sampled(&plan.backdrop(), &plan.with_rules(Marks::default())?, origin, pitch, longest)?;
            let cells = 0..plan.scale.tiling.map_or(0, |_| maze.rows() * cols);
            let middles = cells.flat_map(|at| middle(at / cols, at % cols)).map(|at| (at * scene.pitch / pitch) as f32);
            return Ok(Self { middles: collected(middles)?, ..scene });
        };
        let backdrop =
            if as_understood { overlay::as_understood(maze, picture, 1)? } else { overlay::backdrop(picture, None) };
        Self::sampled(&backdrop, &Marks::default(), middle_of(Cell::new(0, 0))[0], 1.0, longest)
    }

    /// Each pixel is the mean of a square of the backdrop's, so that thin walls fade and don't vanish.
    fn sampled(backdrop: &Backdrop, marks: &Marks, origin: f64, pitch: f64, longest: usize) -> Result<Self, Error> {
        let (rows, cols) = backdrop.size();
        let step = rows.max(cols).div_ceil(longest.max(1));
        let (height, width) = (rows.div_ceil(step), cols.div_ceil(step));
        let (mut rgba, mut line, mut sums) =
            (with_capacity(4 * width * height)?, vec![WHITE; cols], vec![[0; 4]; width]);
        let (mut under, mut strokes) = (line.clone(), Strokes::new(marks, cols)?);
        let captions: Vec<_> = marks.captions.iter().map(Caption::label).collect();
        for row in 0..rows {
            match backdrop {
                Backdrop::TwoTone(bits, tones) => paint_bits(bits, row, *tones, &mut under),
                Backdrop::Painted { paint, .. } => paint(row, &mut under),
            }
            line.copy_from_slice(&under);
            strokes.cover(row, cols, |col, colour, cover| line[col] = blend(line[col], colour, cover));
            captions.iter().for_each(|caption| caption.paint(row, &mut line));
            if step == 1 {
                rgba.extend(line.iter().flat_map(|&[red, green, blue]| [red, green, blue, u8::MAX]));
                continue;
            }
            for (sum, pixels) in sums.iter_mut().zip(line.chunks(step)) {
                for &[red, green, blue] in pixels {
                    sum.iter_mut().zip([red, green, blue, 1]).for_each(|(sum, part)| *sum += u64::from(part));
                }
            }
            if (row + 1) % step == 0 || row + 1 == rows {
                let mean = |[red, green, blue, count]: [u64; 4]| [red / count, green / count, blue / count, 255];
                rgba.extend(sums.iter_mut().map(std::mem::take).flat_map(mean).map(|part| part as u8));
            }
        }
        Ok(Self { width, height, rgba, origin: origin / step as f64, pitch: pitch / step as f64, middles: Vec::new() })
    }
}

/// The line that shows a solution's route, as `[x, y]` with the middles of the user's cells at whole numbers. A pair of NaN
/// stands before the end of each leap.
pub fn route_line(maze: &Maze, solution: &Solution) -> Result<Vec<Point>, Error> {
    let points = match (solution.outcome.route(), maze.picture()) {
        (Some(route), _) if maze.grid().rules().is_some() => {
            let moves = route
                .each_move()
                .flat_map(|(way, cell)| way.is_none().then_some([f64::NAN; 2]).into_iter().chain([middle_of(cell)]));
            collected([middle_of(route.start())].into_iter().chain(moves))?
        }
        (Some(route), Some(picture)) => overlay::points(maze, picture, route, solution.is_shaped, Interrupt::NEVER)?,
        (route, _) => route.into_iter().flat_map(bends).collect(),
    };
    let origin = middle_of(Cell::new(0, 0));
    Ok(points.into_iter().map(|[x, y]| [x - origin[0], y - origin[1]]).collect())
}

/// The usual width of a corridor, in the user's cells.
pub fn corridor_width(maze: &Maze) -> usize {
    maze.picture().map_or(1, overlay::corridor)
}
