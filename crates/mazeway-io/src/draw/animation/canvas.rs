//! A search painted in indexed colours, at a size that suits a screen.

use std::ops::Range;

use mazeway::{Cell, Direction};

use super::{Glance, Mark, Playback};
use crate::maze::pixels::Rgb;
use crate::{Maze, Unit};

/// The most pixels on a side.
const LONGEST: usize = 640;
/// The most pixels that one cell gets.
const LARGEST_CELL: usize = 24;
/// The fewest pixels across a cell that can hold an arrow.
const ARROW: usize = 9;
/// The fewest pixels across a landmark.
const LANDMARK: usize = 7;

const WALL: Rgb = [0x22, 0x2a, 0x35];
/// Floor, done, frontier and stack, which are shaded where a tile is partly wall.
const SHADED: [Rgb; 4] = [[0xff, 0xff, 0xff], [0xb4, 0xba, 0xc6], [0x20, 0xb0, 0xff], [0xff, 0xb8, 0x3d]];
/// Route, start, goal and the active cell.
const BOLD: [Rgb; 4] = [[0x1f, 0xc2, 0x8f], [0x00, 0x5f, 0xcc], [0xb0, 0x3a, 0xc8], [0xe0, 0x2f, 0x1a]];
const SHADES: usize = Glance::SOLID + 1;
const FIRST_BOLD: u8 = (SHADED.len() * SHADES) as u8;
const INK: u8 = Glance::SOLID as u8;
/// The colour that no pixel has.
pub(super) const CLEAR: u8 = FIRST_BOLD + BOLD.len() as u8;

pub(super) fn palette() -> Vec<u8> {
    let shade = |colour: Rgb, wall: usize| {
        // Squared, so that a tile which is half wall, as all are in a large maze, keeps most of its colour.
        let (dark, whole) = (wall.pow(2), Glance::SOLID.pow(2));
        let mix = |at: usize| usize::from(colour[at]) * (whole - dark) + usize::from(WALL[at]) * dark;
        [0, 1, 2].map(|at| (mix(at) / whole) as u8)
    };
    let shaded = SHADED.iter().flat_map(|&colour| (0..SHADES).map(move |wall| shade(colour, wall)));
    shaded.chain(BOLD).chain([WALL]).flatten().collect()
}

fn colour(Glance { mark, wall }: Glance) -> u8 {
    let shaded = |base: usize| (base * SHADES + wall) as u8;
    match mark {
        Mark::Wall => INK,
        Mark::Floor => shaded(0),
        Mark::Done => shaded(1),
        Mark::Frontier => shaded(2),
        Mark::Stack(_) => shaded(3),
        Mark::Route(_) => FIRST_BOLD,
        Mark::Start => FIRST_BOLD + 1,
        Mark::Goal => FIRST_BOLD + 2,
        Mark::Active => FIRST_BOLD + 3,
    }
}

/// The grid as square tiles of cells, each a rectangle of pixels. Only tiles that were touched are painted again.
pub(super) struct Canvas {
    unit: Unit,
    /// Cells on the side of a tile: one unless the grid is larger than the picture.
    side: usize,
    /// The pixel at which each row, and each column, of tiles begins, and where the last ends.
    edges: [Vec<usize>; 2],
    /// The fewest pixels across the route. In a picture's wide corridors, one would be lost against the walls.
    route_width: usize,
    pixels: Vec<u8>,
    /// For each tile, whether an event has happened in it.
    touched: Vec<bool>,
}

impl Canvas {
    pub(super) fn new(maze: &Maze, playback: &Playback) -> Self {
        let (rows, cols) = (maze.grid().rows(), maze.grid().cols());
        let (longest, side) = (rows.max(cols), rows.max(cols).div_ceil(LONGEST));
        // The widths of even and odd tiles: between rooms, walls are thin.
        let [even, odd] = match maze.unit() {
            Unit::Room if side == 1 => {
                let both = ((LONGEST - 1) / (longest / 2)).min(LARGEST_CELL);
                [(both / 6).max(1), both - (both / 6).max(1)]
            }
            _ => [(LONGEST / longest).clamp(1, LARGEST_CELL); 2],
        };
        let edges = [rows, cols]
            .map(|cells| (0..=cells.div_ceil(side)).map(|at| at / 2 * (even + odd) + at % 2 * even).collect());
        let route_width = if maze.is_picture() { 3 } else { 1 };
        let mut canvas = Self { unit: maze.unit(), side, edges, route_width, pixels: Vec::new(), touched: Vec::new() };
        canvas.pixels = vec![0; canvas.height() * canvas.width()];
        canvas.touched = vec![true; rows.div_ceil(side) * cols.div_ceil(side)];
        canvas.repaint(playback);
        canvas
    }

    pub(super) fn height(&self) -> usize {
        self.edges[0][self.edges[0].len() - 1]
    }

    pub(super) fn width(&self) -> usize {
        self.edges[1][self.edges[1].len() - 1]
    }

    fn tile(&self, cell: Cell) -> Cell {
        let side = self.side as u32;
        Cell::new((cell.row as u32 / side) as usize, (cell.col as u32 / side) as usize)
    }

    fn area(&self, tile: Cell) -> [Range<usize>; 2] {
        [(0, tile.row), (1, tile.col)].map(|(axis, at)| self.edges[axis][at]..self.edges[axis][at + 1])
    }

    /// The pixels of a cell's tile, widened to about `least` across.
    fn spot(&self, cell: Cell, least: usize) -> [Range<usize>; 2] {
        let [rows, cols] = self.area(self.tile(cell));
        [(rows, self.height()), (cols, self.width())].map(|(span, limit)| {
            let more = least.saturating_sub(span.len()) / 2;
            span.start.saturating_sub(more)..limit.min(span.end + more)
        })
    }

    /// Notes an event at one of the user's cells.
    #[inline]
    pub(super) fn touch(&mut self, cell: Cell) {
        let tile = self.tile(self.unit.to_grid(cell));
        self.touched[tile.row * (self.edges[1].len() - 1) + tile.col] = true;
    }

    /// Brings the touched tiles up to date, and those near them, where a door or an arrow may have changed.
    pub(super) fn repaint(&mut self, playback: &Playback) {
        let ([rows, cols], reach) = (self.edges.each_ref().map(|edges| edges.len() - 1), self.unit.pitch());
        let mut stale = self.touched.clone();
        for at in (0..stale.len()).filter(|&at| self.touched[at]) {
            for (direction, count) in Direction::STRAIGHT.into_iter().flat_map(|way| [(way, 1), (way, reach)]) {
                let near = Cell::new(at / cols, at % cols).steps(direction, count.div_ceil(self.side));
                if near.row < rows && near.col < cols {
                    stale[near.row * cols + near.col] = true;
                }
            }
        }
        self.touched.fill(false);
        for tile in (0..stale.len()).filter(|&at| stale[at]).map(|at| Cell::new(at / cols, at % cols)) {
            self.paint(
                self.area(tile),
                playback.glance(Cell::new(tile.row * self.side, tile.col * self.side), self.side),
            );
        }
    }

    pub(super) fn trace(&mut self, playback: &Playback) {
        playback.trace(|cell, mark| self.paint(self.spot(cell, self.route_width), Glance { mark, wall: 0 }));
    }

    fn paint(&mut self, area: [Range<usize>; 2], glance: Glance) {
        let width = self.width();
        fill(&mut self.pixels, width, &area, colour(glance));
        let size = area[0].len().min(area[1].len());
        if let (Mark::Stack(direction) | Mark::Route(direction), ARROW..) = (glance.mark, size) {
            // A triangle, from its tip back.
            let [row, col] = area.map(|span| span.start + span.len() / 2);
            let tip = Cell::new(row, col).steps(direction, size / 7);
            let across = Direction::STRAIGHT[(direction as usize + 1) % 4];
            for back in 0..=size / 4 {
                let first = tip.steps(direction.opposite(), back).steps(across.opposite(), back);
                for pixel in (0..=2 * back).map(|along| first.steps(across, along)) {
                    self.pixels[pixel.row * width + pixel.col] = INK;
                }
            }
        }
    }

    /// The pixels, with the landmarks on top, each large enough to see.
    pub(super) fn picture(&self, playback: &Playback) -> Vec<u8> {
        let mut pixels = self.pixels.clone();
        for (cell, mark) in playback.landmarks() {
            fill(&mut pixels, self.width(), &self.spot(cell, LANDMARK), colour(Glance { mark, wall: 0 }));
        }
        pixels
    }
}

fn fill(pixels: &mut [u8], width: usize, [rows, cols]: &[Range<usize>; 2], colour: u8) {
    rows.clone().for_each(|row| pixels[row * width..][cols.clone()].fill(colour));
}
