//! Drawing a maze's rules, and a route's leaps and stops.

use mazeway::internal::{Grow, OutOfMemory};
use mazeway::{Cell, Direction, Position, Route};

use super::labels::Font;
use super::marks::{Caption, Dot, Marks, Path, Point, ROUTE};
use super::tiling::SEAM;
use crate::Maze;
use crate::maze::pixels::{Rgb, WHITE};

const LEAP: Rgb = [124, 58, 237];
const STOP: Rgb = [11, 98, 164];
const TREASURE: Rgb = [234, 179, 8];
const SIGN: Rgb = [71, 85, 105];
/// The two ends of a link share a colour, as do a key and its doors.
const PAIRS: [Rgb; 6] = [[124, 58, 237], [13, 148, 136], [201, 79, 0], [190, 24, 93], [77, 124, 15], [3, 105, 161]];
/// In pixels. In a smaller cell there is no room for a sign, or for a letter.
const SIGNED_CELL: f64 = 6.0;
const LETTERED_CELL: f64 = 18.0;
/// A leap bulges by this share of its length, so that it isn't taken for steps.
const BULGE: f64 = 0.15;
/// More dashes to a leap would only cost time.
const MOST_DASHES: f64 = 60.0;

/// How a picture shows the user's cells.
pub(super) struct Signwriter<'a> {
    pub middle: &'a dyn Fn(Cell) -> Point,
    /// The width of a corridor, in pixels.
    pub room: f64,
    pub font: Font,
}

impl Signwriter<'_> {
    /// Adds the rules of `maze`, under what the `marks` have so far.
    pub fn add_rules(&self, maze: &Maze, marks: &mut Marks) -> Result<(), OutOfMemory> {
        let (mut signs, room) = (Marks::default(), self.room);
        for &stop in maze.stops() {
            signs.dots.try_push(Dot { centre: (self.middle)(stop), radius: 0.25 * room, colour: TREASURE })?;
        }
        if let Some(rules) = maze.grid().rules().filter(|_| room >= SIGNED_CELL) {
            let centre = |at: Position| (self.middle)(maze.unit().to_user(maze.grid().cell_at(at).unwrap_or_default()));
            let mut draw = |at, shape: &[Point], colour| {
                let [x, y] = centre(at);
                let points = shape.iter().map(|[right, down]| [x + right * room, y + down * room]).collect();
                signs.paths.try_push(Path { points, width: (0.08 * room).max(1.0), colour })
            };
            let flight = [
                [-0.38, 0.38],
                [-0.38, 0.12],
                [-0.12, 0.12],
                [-0.12, -0.12],
                [0.12, -0.12],
                [0.12, -0.38],
                [0.38, -0.38],
            ];
            rules.stairs.iter().flatten().try_for_each(|&stair| draw(stair, &flight, SEAM))?;
            for &(symbol, at) in &rules.arrows.0 {
                let way = Direction::STRAIGHT.into_iter().find(|way| way.arrow() == symbol);
                let (down, right) = way.map(Direction::offset).map_or((0.0, 0.0), |(a, b)| (a as f64, b as f64));
                let turned = |[ahead, aside]: Point| [ahead * right + aside * down, ahead * down + aside * right];
                draw(at, &[[-0.15, -0.35], [0.25, 0.0], [-0.15, 0.35]].map(turned), SIGN)?;
            }
            for (link, &colour) in
                rules.neighbours.links.iter().chain(&rules.neighbours.jumps).zip(PAIRS.iter().cycle())
            {
                let diamond = [[0.0, -0.44], [0.44, 0.0], [0.0, 0.44], [-0.44, 0.0], [0.0, -0.44]];
                [link.from, link.to].into_iter().try_for_each(|end| draw(end, &diamond, colour))?;
            }
            let colour = |letter: char| PAIRS[letter.to_ascii_lowercase() as usize % PAIRS.len()];
            for &(letter, at) in rules.keys.0.iter().filter(|sign| sign.0.is_ascii_uppercase()) {
                draw(
                    at,
                    &[[-0.44, -0.44], [0.44, -0.44], [0.44, 0.44], [-0.44, 0.44], [-0.44, -0.44]],
                    colour(letter),
                )?;
            }
            for &(letter, at) in &rules.keys.0 {
                signs.dots.try_push(Dot { centre: centre(at), radius: 0.36 * room, colour: colour(letter) })?;
                if room >= LETTERED_CELL {
                    signs.captions.try_push(Caption {
                        centre: centre(at),
                        text: letter.into(),
                        zoom: 1,
                        colour: WHITE,
                    })?;
                }
            }
        }
        marks.dots.splice(..0, signs.dots);
        marks.paths.splice(..0, signs.paths);
        marks.captions.append(&mut signs.captions);
        Ok(())
    }

    /// Adds a `route` as a line of that `width` for its steps, and a dashed arc for each leap.
    pub fn add_line(&self, route: &Route, width: f64, marks: &mut Marks) -> Result<(), OutOfMemory> {
        let (mut points, mut corner) = (vec![(self.middle)(route.start())], route.start());
        for (end, run) in route.corners().skip(1).zip(route.runs()) {
            // A run of hexagons may zigzag.
            (1..run.steps())
                .try_for_each(|steps| points.try_push((self.middle)(corner.steps(run.direction(), steps))))?;
            if run.is_leap() {
                self.add_leap([corner, end].map(self.middle), width, marks)?;
                marks.paths.try_push(Path { points: std::mem::take(&mut points), width, colour: ROUTE })?;
            }
            points.try_push((self.middle)(end))?;
            corner = end;
        }
        marks.paths.try_push(Path { points, width, colour: ROUTE })
    }

    fn add_leap(&self, [from, to]: [Point; 2], width: f64, marks: &mut Marks) -> Result<(), OutOfMemory> {
        let ([right, down], thin) = ([to[0] - from[0], to[1] - from[1]], (width / 3.0).max(1.0));
        let along = |share: f64| {
            let bulge = 4.0 * BULGE * share * (1.0 - share);
            [from[0] + share * right + bulge * down, from[1] + share * down - bulge * right]
        };
        let dashes = (right.hypot(down) / (5.0 * thin)).clamp(2.0, MOST_DASHES).round();
        for dash in (0..dashes as u32).map(f64::from) {
            let points = [dash + 0.25, dash + 0.75].map(|at| along(at / dashes)).into();
            marks.paths.try_push(Path { points, width: thin, colour: LEAP })?;
        }
        let ends = [(from, 0.6), (to, 0.8)].map(|(centre, share)| Dot { centre, radius: share * width, colour: LEAP });
        marks.dots.splice(..0, ends);
        Ok(())
    }

    /// Numbers the stops of a `route`. Over a key or the goal, the number stands to one side.
    pub fn add_stops(&self, route: &Route, marks: &mut Marks) -> Result<(), OutOfMemory> {
        for (number, &stop) in (1_usize..).zip(route.stops()) {
            let (text, [x, y]) = (number.to_string(), (self.middle)(stop));
            let radius = (self.font.width(&text).max(self.font.height()) + self.font.zoom * 2) as f64 / 2.0;
            let is_taken = marks.captions.iter().any(|caption| caption.centre == [x, y]) || stop == route.goal();
            let centre = if is_taken { [x + radius * 1.1, y - radius * 1.1] } else { [x, y] };
            marks.dots.try_push(Dot { centre, radius, colour: STOP })?;
            marks.captions.try_push(Caption { centre, text, zoom: self.font.zoom, colour: WHITE })?;
        }
        Ok(())
    }
}
