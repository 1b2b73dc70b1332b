//! The drawing of a maze that came as text or as a bare grid.

use std::ops::Range;

use mazeway::{Cell, Direction};

use super::labels::Font;
use super::marks::{Line, Marks, PAPER, Path, Point, WALL, dot_radius};
use super::raster::{Backdrop, Texture};
use super::signs::Signwriter;
use super::tiling::{SEAM, Tiling};
use crate::interrupt::Interrupt;
use crate::maze::pixels::{Rgb, blend};
use crate::{Error, Maze, Solution, Unit};

pub(super) const DEAD_END: Rgb = [191, 206, 226];
const DEAREST: Rgb = [184, 138, 66];

/// Cells shrink until the picture's longer side fits this many pixels, or each has one.
const SIDE: usize = 2000;

/// The most pixels to a cell of a block maze.
const LARGEST_CELL: usize = 28;
/// A picture is enlarged for as long as its longer side stays within this many pixels.
const ENLARGED_SIDE: usize = 1100;

/// How many times to enlarge a picture whose longer `side` is this.
pub(super) fn enlargement(side: usize) -> usize {
    (ENLARGED_SIDE / side).clamp(1, LARGEST_CELL)
}

/// Where the grid's cells lie in the picture. Rows and columns are laid out alike.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    margin: usize,
    /// The pixels of an even row, which between rooms holds the walls.
    even: usize,
    odd: usize,
    /// In place of the margin and the rows.
    pub tiling: Option<Tiling>,
}

impl Scale {
    pub fn new(maze: &Maze) -> Self {
        let cells = maze.rows().max(maze.cols());
        let tiling = Tiling::new(maze.grid(), |cells| (SIDE / cells).clamp(1, LARGEST_CELL));
        let (even, odd) = match maze.unit() {
            _ if let Some(tiling) = tiling => (tiling.pitch as usize, tiling.pitch as usize),
            _ if maze.is_picture() => (enlargement(cells), enlargement(cells)),
            Unit::Cell => ((SIDE / cells).clamp(1, LARGEST_CELL), (SIDE / cells).clamp(1, LARGEST_CELL)),
            Unit::Room => {
                let pitch = (SIDE / cells).clamp(2, 36);
                (pitch.div_ceil(9), pitch - pitch.div_ceil(9))
            }
        };
        Self { margin: odd / 2, even, odd, tiling }
    }

    /// Whether a cell of the grid is one pixel.
    pub fn is_fine(self) -> bool {
        self.odd == 1 && self.tiling.is_none()
    }

    /// The pixels of some rows or columns of the grid.
    pub fn pixels(self, cells: Range<usize>) -> Range<usize> {
        let edge = |at: usize| self.margin + at / 2 * (self.even + self.odd) + at % 2 * self.even;
        edge(cells.start)..edge(cells.end)
    }

    /// The picture's rows and columns.
    pub fn size(self, maze: &Maze) -> (usize, usize) {
        let length = |cells| self.pixels(0..cells).end + self.margin;
        self.tiling.map_or_else(|| (length(maze.grid().rows()), length(maze.grid().cols())), Tiling::size)
    }

    pub fn middle(self, cell: Cell) -> Point {
        if let Some(tiling) = self.tiling {
            return tiling.middle(cell);
        }
        [cell.col, cell.row].map(|at| self.pixels(at..at + 1)).map(|pixels| (pixels.start + pixels.end) as f64 / 2.0)
    }

    /// Where a `[row, col]` in the user's cells lies, which needn't be the middle of one.
    pub fn place(self, [row, col]: [f64; 2], unit: Unit) -> Point {
        let [first, second] = [0, 1].map(|at| self.middle(unit.to_grid(Cell::new(at, at)))[0]);
        [col, row].map(|at| first + at * (second - first))
    }

    /// Paints each cell of the grid in the colour that `colour` gives it.
    pub fn backdrop<'a>(self, maze: &'a Maze, colour: impl Fn(Cell) -> Rgb + 'a) -> Backdrop<'a> {
        if let Some(tiling) = self.tiling {
            return tiling.backdrop(colour);
        }
        let ((rows, cols), pitch) = (self.size(maze), self.even + self.odd);
        let paint = move |y: usize, line: &mut [Rgb]| {
            let down = y.saturating_sub(self.margin);
            let row = down / pitch * 2 + usize::from(down % pitch >= self.even);
            if y < self.margin || row >= maze.grid().rows() {
                line.fill(PAPER);
            } else if y == self.pixels(row..row).start {
                for col in 0..maze.grid().cols() {
                    line[self.pixels(col..col + 1)].fill(colour(Cell::new(row, col)));
                }
            }
        };
        Backdrop::Painted { rows, cols, texture: Texture::Flat, paint: Box::new(paint) }
    }
}

/// The user's cells that a cell of the grid is, or lies between.
pub(super) fn owners(maze: &Maze, cell: Cell) -> [Cell; 2] {
    match maze.unit() {
        Unit::Cell => [cell; 2],
        Unit::Room => [0, 1].map(|back| {
            let room = |at: usize, rooms: usize| (at.saturating_sub(back) / 2).min(rooms.saturating_sub(1));
            Cell::new(room(cell.row, maze.rows()), room(cell.col, maze.cols()))
        }),
    }
}

pub(super) struct Plan<'a> {
    pub maze: &'a Maze,
    pub scale: Scale,
    solution: Option<&'a Solution>,
    /// The lowest and highest cost, if they differ.
    costs: Option<(f64, f64)>,
}

impl<'a> Plan<'a> {
    pub fn new(maze: &'a Maze, solution: Option<&'a Solution>, interrupt: Interrupt) -> Result<Self, Error> {
        let (grid, mut low, mut high) = (maze.grid(), f64::INFINITY, 0.0);
        if grid.has_costs() {
            let costs = grid.floor().cells().map(|cell| grid.cost(cell));
            interrupt.each(costs, |cost| (low, high) = (cost.min(low), cost.max(high)))?;
        }
        Ok(Self { maze, scale: Scale::new(maze), solution, costs: (low < high).then_some((low, high)) })
    }

    /// The colour of a cell of the grid.
    pub fn colour(&self, cell: Cell) -> Rgb {
        let dead_ends = self.solution.and_then(|solution| solution.dead_ends.as_ref());
        if self.maze.grid().is_wall(cell) {
            WALL
        } else if dead_ends.is_some_and(|dead| owners(self.maze, cell).iter().any(|&owner| dead.get(owner))) {
            DEAD_END
        } else if let Some((low, high)) = self.costs {
            let share = (self.maze.grid().cost(cell).ln() - low.ln()) / (high.ln() - low.ln());
            blend(PAPER, DEAREST, (share * 255.0) as u8)
        } else {
            PAPER
        }
    }

    pub fn backdrop(&self) -> Backdrop<'_> {
        let plain = self.costs.is_none() && self.solution.is_none_or(|solution| solution.dead_ends.is_none());
        if self.scale.is_fine() && plain {
            return Backdrop::TwoTone(self.maze.grid().floor(), [WALL, PAPER]);
        }
        self.scale.backdrop(self.maze, |cell| self.colour(cell))
    }

    pub fn marks(&self) -> Result<Marks<'a>, Error> {
        let Some(solution) = self.solution else {
            // Openings speak for themselves, and leave the puzzle in two colours.
            let ends = self.maze.start().into_iter().chain(self.maze.goals().iter().copied());
            let open = self.maze.ends.interchangeable && ends.map(|end| self.opening(end)).all(|gap| gap.is_some());
            return self.with_rules(if open {
                Marks::default()
            } else {
                self.mark_ends(self.maze.start(), self.maze.goals())?
            });
        };
        let (unit, mut marks) =
            (self.maze.unit(), self.with_rules(self.mark_ends(Some(solution.start), &solution.goals)?)?);
        let Some(route) = solution.outcome.route() else { return Ok(marks) };
        let width = (0.3 * self.scale.odd as f64).max(self.scale.odd.min(2) as f64);
        if self.maze.grid().rules().is_some() {
            // A line that is thinner leaves the signs to be seen.
            self.sign(|writer| writer.add_line(route, (0.7 * width).max(1.0), &mut marks))?;
        } else if self.scale.is_fine() {
            marks.line = Line::pixels(route, unit.pitch(), self.scale.size(self.maze));
        } else {
            marks.line =
                Line::Smooth { points: route.points().map(|point| self.scale.place(point, unit)).collect(), width };
        }
        self.sign(|writer| writer.add_stops(route, &mut marks))?;
        Ok(marks)
    }

    /// The `marks` over the signs of the maze's rules.
    pub fn with_rules(&self, mut marks: Marks<'a>) -> Result<Marks<'a>, Error> {
        for (name, frame) in self.scale.tiling.into_iter().flat_map(Tiling::floors) {
            marks.captions.push(name);
            marks.paths.push(Path { points: frame.into(), width: 1.0, colour: SEAM });
        }
        self.sign(|writer| writer.add_rules(self.maze, &mut marks))?;
        Ok(marks)
    }

    fn sign<T>(&self, write: impl FnOnce(Signwriter) -> T) -> T {
        let ((rows, cols), unit) = (self.scale.size(self.maze), self.maze.unit());
        let middle = &|cell| self.scale.middle(unit.to_grid(cell));
        write(Signwriter { middle, room: self.scale.odd as f64, font: Font::for_picture(rows, cols) })
    }

    pub fn mark_ends(&self, start: Option<Cell>, goals: &[Cell]) -> Result<Marks<'a>, Error> {
        let middle = |&cell: &Cell| self.scale.middle(self.maze.unit().to_grid(cell));
        let (rows, cols) = self.scale.size(self.maze);
        // Without a route the picture is a puzzle, whose walls no dot may hide.
        let radius = if self.solution.is_some() {
            dot_radius(self.scale.odd, rows, cols)
        } else {
            dot_radius(self.scale.odd, 0, 0)
        };
        Marks::ends(start.as_ref().map(middle), goals.iter().map(middle), radius)
    }

    /// The gap in the outer wall that one of the user's cells is, or is beside.
    fn opening(&self, end: Cell) -> Option<Cell> {
        let (grid, cell) = (self.maze.grid(), self.maze.unit().to_grid(end));
        let on_edge =
            |gap: &Cell| gap.row == 0 || gap.col == 0 || gap.row == grid.rows() - 1 || gap.col == grid.cols() - 1;
        Direction::STRAIGHT
            .map(|way| cell.step(way))
            .into_iter()
            .chain([cell])
            .filter(on_edge)
            .find(|&gap| !grid.is_wall(gap))
    }
}
