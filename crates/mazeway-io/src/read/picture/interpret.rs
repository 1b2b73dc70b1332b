//! Runs the stages, and decides which colour is wall: from the picture, never from whether a route exists.

use mazeway::settings::Settings;
use mazeway::{Bitmap, Grid};

use super::doubt::Flaws;
use super::ink::{self, Ink};
use super::limits::{MAX_PIXELS, check_room_for_bitmaps};
use super::markers::Markers;
use super::outline::Layout;
use super::ruling::Ruling;
use super::tones::Tones;
use super::walls::Walls;
use super::{boxed, clues, doubt, ends, level};
use crate::maze::bits::Rect;
use crate::maze::pixels::Pixels;
use crate::maze::{Ends, Picture, Source};
use crate::{Error, Maze, ReadOptions, Unit};

/// The longest side of a picture that needs more than its edges looked at.
const MAX_SIDE: usize = 1 << 16;

/// The most bitmaps that are held at once while only the edges are looked at.
const BOXED_BITMAPS: usize = 3;

/// The maze, with one colour as wall.
struct Reading {
    layout: Layout,
    flaws: Flaws,
}

pub(super) fn maze(pixels: Pixels, is_lossy: bool, options: &ReadOptions) -> Result<Maze, Error> {
    let (Layout { floor, outside, openings, widths, dark_walls, bounds, .. }, ends) =
        interpret(&pixels, dark_walls(options)?)?;
    let reading = format!("picture with {} walls", if dark_walls { "dark" } else { "light" });
    let source = Source::Picture(Picture { pixels, is_lossy, outside, bounds, corridor: widths.narrow });
    let ends = Ends { candidates: openings.clone(), openings, ..ends };
    Ok(Maze::new(Grid::from_floor(floor), Unit::Cell, ends, reading, source))
}

/// What the options say of the walls, which is all that they can say of a picture.
fn dark_walls(options: &ReadOptions) -> Result<Option<bool>, Error> {
    options.allow_only(&["walls"], "a picture")?;
    match options.walls.as_deref() {
        None => Ok(None),
        Some(tone @ ("dark" | "light")) => Ok(Some(tone == "dark")),
        Some(other) => {
            Err(Error::bad_option(format!("a picture's walls are dark or light, not {other:?}")).fix("walls", "dark"))
        }
    }
}

/// `dark_walls` is what the user said, if anything.
fn interpret(pixels: &Pixels, dark_walls: Option<bool>) -> Result<(Layout, Ends), Error> {
    check_room_for_bitmaps(BOXED_BITMAPS, pixels.rows(), pixels.cols())?;
    let tones = Tones::find(pixels).ok_or_else(|| Error::unsupported("the picture is blank"))?;
    let markers = Markers::find(pixels, &tones)?;
    let ruling = Ruling::find(pixels, &tones);
    // Whatever blur there is goes with the lines.
    let tones = Tones { crisp: tones.crisp || ruling.is_some(), ..tones };
    let reader = Reader { pixels, tones: &tones, markers: &markers, ruling };
    let dark_walls = if dark_walls.is_none() && reader.has_dark_rooms()? { Some(false) } else { dark_walls };
    let Reading { mut layout, mut flaws } = match reader.boxed(dark_walls)? {
        Some(layout) if tones.crisp => Reading { layout, flaws: Flaws::default() },
        boxed => match (boxed, dark_walls) {
            (Some(layout), _) => reader.read(layout.dark_walls, Some(&layout.bounds))?,
            (None, Some(dark_walls)) => reader.read(dark_walls, None)?,
            (None, None) => reader.read_either_way()?,
        }
        .ok_or_else(|| {
            Error::unsupported("found no walls in the picture, or too much fine detail; crop it to the maze")
        })?,
    };
    let may_be_paths = dark_walls.is_none() && layout.dark_walls && clues::may_be_paths(&layout, &markers.all);
    if clues::may_be_map(&layout, &markers.all) {
        let walls = reader.halfway(layout.dark_walls)?;
        if clues::is_map(&layout, &markers.all, &walls) {
            layout = Layout::open(walls, layout.widths, layout.dark_walls);
        }
    }
    flaws.may_be_page = dark_walls.is_none() && layout.may_be_page();
    let (ends, guessed) = ends::find(&layout, &markers.all, tones.crisp)?;
    let hidden = doubt::check_markers(&layout, &markers.all, &tones, may_be_paths)?;
    layout.add_porches();
    let doubted = if hidden.is_some() { hidden } else { doubt::check(&layout, &ends, guessed, flaws, &tones)? };
    Ok((layout, doubted.unwrap_or(ends)))
}

struct Reader<'a> {
    pixels: &'a Pixels,
    tones: &'a Tones,
    markers: &'a Markers,
    ruling: Option<Ruling>,
}

impl Reader<'_> {
    fn halfway(&self, dark_walls: bool) -> Result<Bitmap, Error> {
        let walls =
            self.markers.erase_from(ink::halfway(self.pixels, self.tones.floor_and_wall(dark_walls))?, dark_walls);
        Ok(self.ruling.into_iter().fold(walls, |walls, ruling| ruling.erase_from(walls)))
    }

    fn has_dark_rooms(&self) -> Result<bool, Error> {
        let markers = &self.markers.all;
        Ok(markers.len() == 2 && !self.tones.shaded && clues::lie_in_dark_rooms(&self.halfway(true)?, markers))
    }

    fn boxed(&self, dark_walls: Option<bool>) -> Result<Option<Layout>, Error> {
        let either_way = |read: fn(Bitmap, bool, bool) -> Option<Layout>| {
            let tones = [true, false].into_iter().filter(|&dark| !self.tones.shaded && dark_walls != Some(!dark));
            let layouts = tones.map(|dark| Ok::<_, Error>(read(self.halfway(dark)?, dark, dark_walls.is_some())));
            let is_meant = |layout: &Layout| {
                layout.dark_walls || dark_walls.is_some() || !clues::may_be_paths(layout, &self.markers.all)
            };
            layouts.filter_map(Result::transpose).next().transpose().map(|layout| layout.filter(is_meant))
        };
        match either_way(boxed::read)? {
            Some(bare) if bare.openings.len() + self.markers.all.len() >= 2 => Ok(Some(bare)),
            bare => Ok(either_way(boxed::read_framed)?.or(bare)),
        }
    }

    /// Thin lines are walls. Between colours of like width, the walls are those whose outline is all but closed.
    fn read_either_way(&self) -> Result<Option<Reading>, Error> {
        let rank = |Reading { layout, .. }: &Reading| match layout.openings.len() {
            _ if !layout.walled => 0,
            2 if self.markers.all.len() < 2 => 2,
            ..=4 if !layout.may_be_page() => 1,
            _ => 0,
        };
        let dark_first = self.tones.rarer_is_dark();
        let Some(first) = self.read(dark_first, None)? else { return self.read(!dark_first, None) };
        let thin = first.layout.widths.corridor >= 2 * first.layout.widths.wall;
        if !dark_first && clues::may_be_paths(&first.layout, &self.markers.all) {
            let is_likelier =
                |Reading { layout, .. }: &Reading| thin || !first.layout.is_sound() || layout.openings.len() <= 2;
            return Ok(self.read(true, None)?.filter(is_likelier).or(Some(first)));
        }
        let is_closed = clues::is_closed_on_page(&first.layout, &self.markers.all);
        if is_closed || rank(&first) > 0 && thin || rank(&first) == 2 && dark_first {
            return Ok(Some(first));
        }
        let wins = |second: &Reading| match thin && (dark_first || first.layout.openings.len() > 4) {
            true => rank(second) == 2 && !self.tones.shaded,
            false => (rank(second), !dark_first) > (rank(&first), dark_first),
        };
        Ok(self.read(!dark_first, None)?.filter(wins).or(Some(first)))
    }

    /// `bounds` are those of the outer wall, if they are known.
    fn read(&self, dark_walls: bool, bounds: Option<&Rect>) -> Result<Option<Reading>, Error> {
        let (rows, cols) = (self.pixels.rows(), self.pixels.cols());
        if rows * cols > MAX_PIXELS || rows.max(cols) > MAX_SIDE {
            return Err(Error::too_large(format!(
                "a picture of {cols} by {rows} pixels must be an upright rectangle of wall, with nothing around it"
            )));
        }
        let reading = |walls: &Walls, shaky| self.seal(walls, dark_walls, shaky, 2);
        let ink = match self.pixels {
            Pixels::Colour { cols, rgb } if !self.tones.crisp => {
                Ink::measure(rgb.as_chunks().0, *cols, self.tones, dark_walls)?.within(bounds)
            }
            _ => {
                return Walls::select(self.halfway(dark_walls)?, self.tones)?
                    .map(|walls| reading(&walls, false))
                    .transpose();
            }
        };
        let unpainted = |ink| self.markers.erase_from(ink, dark_walls);
        let Some((walls, shaky)) = level::best_walls(&ink, self.tones, unpainted)? else { return Ok(None) };
        let first = reading(&walls, shaky)?;
        if first.layout.openings.len() >= 2 || self.markers.all.len() >= 2 {
            return Ok(Some(first));
        }
        let unplugged =
            level::without_arrows(&walls, &ink, self.tones)?.map(|walls| reading(&walls, shaky)).transpose()?;
        Ok(unplugged.filter(|reading| reading.layout.openings.len() == 2).or(Some(first)))
    }

    /// Seals the walls. If that shows no way in, or too many, a frame or a caption may have been sealed in with them.
    fn seal(&self, walls: &Walls, dark_walls: bool, shaky: bool, retries: usize) -> Result<Reading, Error> {
        let (layout, flaws) = (Layout::seal(walls, dark_walls, self.tones.crisp)?, Flaws::of(walls, shaky));
        if retries == 0 || layout.is_sound() && !layout.openings.is_empty() {
            return Ok(Reading { layout, flaws });
        }
        let is_better = |Reading { layout: other, .. }: &Reading| match &self.markers.all[..] {
            // Two markers need no openings, so what surrounds them is a frame only if they lie in the doorways.
            both @ [_, _] => other.openings.len() == 2 && both.iter().all(|it| other.is_by_opening(it.bounds.centre())),
            _ => other.is_sound() && (layout.is_sound() || other.openings.len() == 2),
        };
        for trimmed in walls.trimmed().filter_map(|ink| Walls::select(ink, self.tones).transpose()) {
            let other = self.seal(&trimmed?, dark_walls, shaky, retries - 1)?;
            if is_better(&other) {
                return Ok(other);
            }
        }
        Ok(Reading { layout, flaws })
    }
}
