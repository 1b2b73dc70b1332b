//! Seals a maze with its outline, so that no route goes round the outside, and finds the openings in it.

use mazeway::internal::Flood;
use mazeway::{Bitmap, Cell, Direction};

use super::frame::Side;
use super::walls::Walls;
use crate::Error;
use crate::maze::bits::check_room_for_bitmaps;
use crate::maze::bits::{Mask, Rect};
use crate::maze::pieces::Pieces;
use crate::maze::widths::Widths;

/// The rooms of a maze that fills a poster.
const VAST: usize = 40_000;

/// A picture as a maze.
pub(super) struct Layout {
    pub floor: Bitmap,
    /// What is neither floor nor wall.
    pub outside: Option<Bitmap>,
    /// In reading order.
    pub openings: Vec<Cell>,
    pub bounds: Rect,
    pub widths: Widths,
    pub dark_walls: bool,
    /// Whether there is an outer wall. Without one nothing is sealed.
    pub walled: bool,
    /// The share of the outline that is wall. Blocks that just happen to lie near it leave it ragged.
    pub tightness: f32,
}

impl Layout {
    /// An opening wider than the sweeping square shows as several, so then a larger square is tried.
    pub fn seal(walls: &Walls, dark_walls: bool, crisp: bool) -> Result<Self, Error> {
        let sealed = |corridors| Self::seal_within(corridors, walls, dark_walls, crisp);
        let layout = sealed(3)?;
        if layout.openings.len() <= 2 {
            return Ok(layout);
        }
        Ok(match sealed(7)? {
            wide if wide.openings.len() == 2 => wide,
            _ if runs_off_every_side(&walls.maze) => Self::open(walls.ink.clone(), dark_walls),
            _ => layout,
        })
    }

    /// With the picture's edge as the only bound.
    pub fn open(walls: Bitmap, dark_walls: bool) -> Self {
        let bounds = Rect::of(&walls);
        let (widths, floor) = (Widths::measure(&walls, &bounds), walls.inverted());
        Self { floor, outside: None, openings: Vec::new(), bounds, widths, dark_walls, walled: false, tightness: 0.0 }
    }

    /// The square that sweeps the outside is so many `corridors` wide.
    fn seal_within(corridors: usize, walls: &Walls, dark_walls: bool, crisp: bool) -> Result<Self, Error> {
        let Walls { maze, widths, .. } = walls;
        let bounds = maze.bounds().unwrap_or(Rect::of(maze));
        let radius = (corridors * widths.corridor / 2 + 1).min(bounds.breadth());
        let (outside, rim) = outside(maze, radius)?;
        let floor = maze.clone().or(&outside).inverted();
        let rim = rim.without(&outside);
        let tightness = if widths.has_thin_walls() {
            1.0
        } else {
            rim.clone().and(maze).count() as f32 / rim.count().max(1) as f32
        };
        let mouths = Pieces::of_ink(&rim.and(&floor))?;
        let mut gates = gates(&mouths, &floor, (3 * widths.corridor + 2).min(bounds.breadth() / 2))?;

        let open: usize = gates.iter().map(|&(mouth, _)| mouths.all[mouth].bounds.extent()).sum();
        let hollow = 8 * floor.count() >= maze.count();
        // Obstacles on a map are scattered, or sprawl from edge to edge.
        let inside = maze.rows() * maze.cols() - outside.count();
        let sprawling = bounds == Rect::of(maze) && 100 * inside < 85 * walls.spread();
        let scattered = crisp && 3 * maze.count() < walls.ink.count();
        if !hollow || sprawling || scattered || gates.len() > 2 && 2 * open > bounds.rows.len() + bounds.cols.len() {
            return Ok(Self::open(walls.ink.clone(), dark_walls));
        }
        if gates.len() >= 2 {
            gates = ways_in(gates, &floor)?;
        }
        let middle = |&(mouth, cell): &(usize, Cell)| middle(&mouths, mouth, cell, maze, widths.corridor);
        let mut openings: Vec<_> = gates.iter().map(middle).collect();
        // A crack, where two strokes of a pen didn't meet, is no opening.
        openings.retain(|&cell| maze.nearest(cell, widths.narrow / 8).is_none());
        openings.sort_unstable();
        // An arrow or a speck may split one opening in two.
        while openings.len() > 2 && openings.len() <= 6 {
            let is_twin = |&at: &usize| {
                openings[..at].iter().any(|other| other.manhattan(openings[at]) <= widths.corridor + widths.wall)
            };
            let Some(twin) = (1..openings.len()).find(is_twin) else { break };
            openings.remove(twin);
        }
        Ok(Self {
            floor,
            outside: Some(outside),
            openings,
            bounds,
            widths: *widths,
            dark_walls,
            walled: true,
            tightness,
        })
    }

    /// Whether there is an outer wall with no more gaps than a maze needs.
    pub fn is_sound(&self) -> bool {
        self.walled && self.openings.len() <= 2
    }

    pub fn is_outside(&self, cell: Cell) -> bool {
        self.outside.as_ref().is_some_and(|outside| outside.get(cell))
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        !self.floor.get(cell) && !self.is_outside(cell)
    }

    /// Whether it has too many rooms to have been drawn or marked by hand, and to be looked at closely.
    pub fn is_vast(&self) -> bool {
        self.bounds.rows.len() * self.bounds.cols.len() / self.widths.pitch().pow(2) > VAST
    }

    /// Whether two cells are within a couple of rooms of each other.
    pub fn is_by(&self, a: Cell, b: Cell) -> bool {
        a.manhattan(b) <= 2 * self.widths.pitch()
    }

    /// Gives the margin in front of each opening back to the floor, so that an end may lie there.
    pub fn with_porches(mut self) -> Self {
        let Some(outside) = self.outside.as_mut().filter(|_| self.openings.len() <= 8) else { return self };
        for (at, &opening) in self.openings.iter().enumerate() {
            let others = self.openings.iter().enumerate().filter(|other| other.0 != at);
            let gaps = others.map(|(_, other)| other.row.abs_diff(opening.row).max(other.col.abs_diff(opening.col)));
            // Porches stay well apart, or a route could cross from one to the next.
            let reach = gaps.map(|gap| gap / 5).fold(3 * self.widths.corridor + 2, usize::min);
            for cell in Rect::at(opening).grown(reach, outside).cells() {
                if outside.get(cell) {
                    outside.set(cell, false);
                    self.floor.set(cell, true);
                }
            }
        }
        self
    }
}

/// Whether walls take up a tenth of each edge of the picture, as on a grid that has no outer wall.
fn runs_off_every_side(walls: &Bitmap) -> bool {
    Side::ALL.into_iter().all(|side| {
        let line = || side.line(walls, &Rect::of(walls));
        10 * line().filter(|&is_wall| is_wall).count() >= line().count()
    })
}

/// The `floor` with the walls between its corridors, but without the outer wall.
pub(super) fn body(floor: &Bitmap, widths: Widths) -> Result<Bitmap, Error> {
    Ok(outside(floor, widths.wall + widths.wall / 2 + 1)?.0.inverted())
}

/// All that a square of this `radius` can sweep from beyond the picture without touching a wall; and all that is in or
/// next to that.
fn outside(maze: &Bitmap, radius: usize) -> Result<(Bitmap, Bitmap), Error> {
    let (rows, cols, margin) = (maze.rows(), maze.cols(), radius + 1);
    check_room_for_bitmaps(2, rows + 2 * margin, cols + 2 * margin)?;
    let centres =
        maze.moved((margin as isize, margin as isize), rows + 2 * margin, cols + 2 * margin).grown(radius).inverted();
    let swept = Pieces::of_floor(&centres)?.mask(|at, _| at == 0).grown(radius);
    let rim = Direction::STRAIGHT.into_iter().fold(swept.blank()?, |rim, way| rim.or(&swept.clone().smeared(way, 1)));
    let picture = Rect { rows: margin..margin + rows, cols: margin..margin + cols };
    Ok((picture.cut_from(&swept), picture.cut_from(&rim)))
}

/// The mouths from which the floor leads `depth` steps inward, each with the cell where the way in begins.
fn gates(mouths: &Pieces, floor: &Bitmap, depth: usize) -> Result<Vec<(usize, Cell)>, Error> {
    let mut flood = Flood::over(floor.try_clone()?);
    for (mouth, row, cols) in mouths.runs() {
        cols.map(|col| Cell::new(row, col)).try_for_each(|cell| flood.seed(cell, (1, (mouth, cell))))?;
    }
    let mut gates = vec![None; mouths.all.len()];
    flood.run(|_, (steps, gate)| {
        if steps >= depth {
            gates[gate.0].get_or_insert(gate);
        }
        Ok::<_, Error>((steps < depth).then_some((steps + 1, gate)))
    })?;
    Ok(gates.into_iter().flatten().collect())
}

/// Drops the gates that bypass nearly all of the floor: the ends of a lane under a caption, or a notch in the outline.
fn ways_in(gates: Vec<(usize, Cell)>, floor: &Bitmap) -> Result<Vec<(usize, Cell)>, Error> {
    let regions = Pieces::of_floor(floor)?;
    let largest = regions.all.iter().map(|region| region.area).max().unwrap_or(0);
    let region: Vec<_> = gates.iter().map(|gate| regions.at(gate.1)).collect();
    let leads_in = |at: usize| region[at].is_some_and(|region| 12 * regions.all[region].area >= largest);
    let enough = (0..gates.len()).filter(|&at| leads_in(at)).count() >= 2;
    // Failing two better ones, a blind gate is the entrance of a maze that can't be solved.
    let is_blind = |at: usize| region.iter().filter(|&&other| other == region[at]).count() == 1;
    Ok((0..gates.len()).filter(|&at| leads_in(at) || !enough && is_blind(at)).map(|at| gates[at]).collect())
}

/// The cell of a mouth, near `cell`, that is farthest from the walls.
fn middle(mouths: &Pieces, mouth: usize, cell: Cell, walls: &Bitmap, corridor: usize) -> Cell {
    let near = Rect::at(cell).grown(corridor * 2 / 3, walls);
    let cells = near.cells().filter(|&cell| mouths.at(cell) == Some(mouth));
    let clearance = |&cell: &Cell| walls.nearest(cell, corridor).map_or(u32::MAX, |(_, gap)| (8.0 * gap) as u32);
    cells.min_by_key(|cell| std::cmp::Reverse(clearance(cell))).unwrap_or(cell)
}
