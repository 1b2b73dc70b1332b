//! Rare, vivid blobs: the marks of the start and the goal, and any route already drawn.

use std::cell::LazyCell;

use mazeway::{Bitmap, Cell};

use super::ink;
use super::tones::Tones;
use super::walls::Walls;
use crate::Error;
use crate::maze::bits::{Mask, Rect};
use crate::maze::pieces::{Piece, Pieces, is_manageable};
use crate::maze::pixels::{Pixels, Rgb, VIVID, brightness, chroma, difference, distance_from_blends};
use crate::maze::widths::Widths;

/// The difference from which two colours are not the same one.
const APART: u8 = 40;

/// The chroma of a colour that no camera records.
const PURE: u8 = 224;

/// Blur and compression spread a colour by so many pixels.
const FRINGE: usize = 3;

/// More of its bounds than a disc fills.
const SOLID_PERCENT: usize = 85;

/// More blobs than this are coloured walls or decoration.
const MAX_BLOBS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hue {
    Red,
    Yellow,
    Green,
    Blue,
    Purple,
}

impl Hue {
    fn of(colour: Rgb) -> Self {
        let [red, green, blue] = colour.map(f32::from);
        match (3_f32.sqrt() * (green - blue)).atan2(2.0 * red - green - blue).to_degrees() {
            -30.0..25.0 => Self::Red,
            25.0..70.0 => Self::Yellow,
            70.0..172.0 => Self::Green,
            -100.0..-30.0 => Self::Purple,
            _ => Self::Blue,
        }
    }

    pub fn name(self) -> &'static str {
        ["red", "yellow", "green", "blue", "purple"][self as usize]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Marker {
    pub bounds: Rect,
    pub hue: Hue,
    /// Whether it is made of thin strokes, as lettering is.
    pub sparse: bool,
    /// Whether it fills its bounds, as a cell of a grid does.
    pub is_solid: bool,
}

impl Marker {
    /// How far from its centre the place may be that it names or points at.
    pub fn reach(&self, widths: Widths) -> usize {
        self.bounds.extent() + 3 * widths.corridor
    }

    pub fn is_by(&self, cell: Cell, widths: Widths) -> bool {
        cell.manhattan(self.bounds.centre()) <= self.reach(widths)
    }
}

#[derive(Default)]
pub(super) struct Markers {
    /// In reading order.
    pub all: Vec<Marker>,
    /// The pixels that are paint, and so no wall, if the walls are light and if they are dark.
    paint: Option<[Bitmap; 2]>,
}

impl Markers {
    pub fn find(pixels: &Pixels, tones: &Tones) -> Result<Self, Error> {
        let Some(mut vivid) = vivid(pixels, tones)?.filter(is_manageable) else { return Ok(Self::default()) };
        let mut blobs = Pieces::of_ink(&vivid)?;
        let mut kept = choose(&blobs, &vivid, pixels, tones)?;
        if kept.is_empty() && blobs.all.len() > MAX_BLOBS {
            vivid = pure_shapes(&vivid, pixels)?;
            blobs = Pieces::of_ink(&vivid)?;
            kept = choose(&blobs, &vivid, pixels, tones)?;
        }
        if kept.is_empty() {
            return Ok(Self::default());
        }
        let painted = blobs.mask(|at, _| kept.contains(&at));
        let fringe = (!tones.crisp).then(|| painted.clone().grown(FRINGE));
        let (mut paint, mut all) = ([painted.clone(), painted], Vec::<Marker>::new());
        for at in kept {
            let (colour, bounds) = (colour_of(&blobs, at, pixels), blobs.all[at].bounds.clone());
            // Where paint fades into the floor it would pass for a faint wall.
            let edge =
                fringe.iter().flat_map(|fringe| bounds.grown(FRINGE, &vivid).cells().filter(|&cell| fringe.get(cell)));
            for (cell, pixel) in edge.map(|cell| (cell, pixels.get(cell))) {
                for (dark_walls, paint) in [false, true].into_iter().zip(&mut paint) {
                    let [floor, wall] = tones.floor_and_wall(dark_walls);
                    if distance_from_blends(pixel, floor, colour) < distance_from_blends(pixel, floor, wall) {
                        paint.set(cell, true);
                    }
                }
            }
            if is_compact(&blobs.all[at], &vivid) {
                let sparse = !tones.crisp && 3 * blobs.all[at].area < 2 * bounds.extent().pow(2);
                let is_solid = 100 * blobs.all[at].area >= SOLID_PERCENT * bounds.rows.len() * bounds.cols.len();
                add(&mut all, Marker { bounds, hue: Hue::of(colour), sparse, is_solid });
            }
        }
        Ok(Self { all, paint: Some(paint) })
    }

    pub fn erase_from(&self, ink: Bitmap, dark_walls: bool) -> Bitmap {
        self.paint(dark_walls).into_iter().fold(ink, Mask::without)
    }

    pub fn paint(&self, dark_walls: bool) -> Option<&Bitmap> {
        self.paint.as_ref().map(|paint| &paint[usize::from(dark_walls)])
    }
}

/// The pixels that are colourful and no blend of floor and wall, if there are any.
fn vivid(pixels: &Pixels, tones: &Tones) -> Result<Option<Bitmap>, Error> {
    let mut vivid = Bitmap::new(pixels.rows(), pixels.cols())?;
    match pixels {
        Pixels::TwoTone(picture) if picture.dots.is_empty() => return Ok(None),
        Pixels::TwoTone(picture) => picture.dots.iter().for_each(|&(cell, _)| vivid.set(cell, true)),
        Pixels::Colour { cols, rgb } => {
            let test = Vividness::new(tones);
            let by_bin = LazyCell::new(|| {
                let colours = (0..1_usize << 15).map(|bin| [10, 5, 0].map(|shift| (bin >> shift << 3) as u8 | 4));
                colours.map(|colour| test.holds_for(colour)).collect::<Vec<_>>()
            });
            let bin = |colour: Rgb| colour.iter().fold(0, |bin, &channel| bin << 5 | usize::from(channel >> 3));
            for (row, line) in rgb.as_chunks().0.chunks_exact(*cols).enumerate() {
                if line.iter().fold(0, |most, &colour| chroma(colour).max(most)) >= test.chroma {
                    let by_bin = &by_bin[..];
                    vivid.pack_row(row, line, |colour| by_bin[bin(colour)]);
                }
            }
        }
    }
    Ok(Some(vivid))
}

/// What a program has drawn on a colourful picture, with its frames and rings filled in.
fn pure_shapes(vivid: &Bitmap, pixels: &Pixels) -> Result<Bitmap, Error> {
    let mut rest = vivid.blank()?.inverted();
    vivid.cells().filter(|&cell| chroma(pixels.get(cell)) >= PURE).for_each(|cell| rest.set(cell, false));
    let is_hole = |part: &Piece| !part.bounds.touches_edge(vivid) && is_small(part, vivid);
    Ok(Pieces::of_floor(&rest)?.mask(|_, part| !is_hole(part)).inverted())
}

/// The colour of the more colourful half of a blob.
fn colour_of(blobs: &Pieces, blob: usize, pixels: &Pixels) -> Rgb {
    let runs = blobs.runs().filter(|run| run.0 == blob);
    let cells = runs.flat_map(|(_, row, cols)| [cols.start, cols.start.midpoint(cols.end)].map(|col| (row, col)));
    let mut colours: Vec<_> = cells.map(|cell| pixels.get(cell.into())).collect();
    colours.sort_unstable_by_key(|&colour| chroma(colour));
    colours[colours.len() * 3 / 4]
}

/// Whether a blob's colour goes on beyond it, as that of a table or of walls with a gradient does.
fn fades_out(blobs: &Pieces, blob: usize, vivid: &Bitmap, pixels: &Pixels) -> bool {
    let (colour, bounds) = (colour_of(blobs, blob, pixels), &blobs.all[blob].bounds);
    let blur = FRINGE.max(bounds.breadth() / 4);
    let around = bounds.grown(blur + FRINGE, vivid);
    let fringed = around.cut_from(&blobs.mask(|at, _| at == blob)).grown(blur);
    let beyond = fringed.clone().grown(FRINGE).without(&fringed);
    let is_alike = |pixel| difference(pixel, colour) < APART && chroma(pixel) >= chroma(colour) / 2;
    beyond.cells().filter(|&cell| is_alike(pixels.get(around.to_outer(cell)))).count() > FRINGE
}

/// What it takes for a colour to stand out in one picture.
struct Vividness {
    pair: [Rgb; 2],
    /// What each channel is multiplied by to take out the cast of a photo's light.
    balance: [f32; 3],
    chroma: u8,
    distance: u8,
}

impl Vividness {
    fn new(&Tones { pair, shaded, crisp, .. }: &Tones) -> Self {
        let light = if brightness(pair[0]) > brightness(pair[1]) { pair[0] } else { pair[1] };
        let white = f32::from(brightness(light));
        // Dim light dulls every colour, and compression smears a colourful maze into colours of its own.
        let dimmed =
            |level: u8| if shaded { (f32::from(level) * (white / 220.0).clamp(0.75, 1.0)) as u8 } else { level };
        let smear = if crisp || shaded { 0 } else { chroma(pair[0]).max(chroma(pair[1])) / 3 };
        let balance = light.map(|channel| if shaded { white / f32::from(channel.max(1)) } else { 1.0 });
        Self { pair, balance, chroma: dimmed(VIVID), distance: dimmed(APART) + smear }
    }

    fn holds_for(&self, colour: Rgb) -> bool {
        let balanced = [0, 1, 2].map(|at| (f32::from(colour[at]) * self.balance[at]) as u8);
        let shares_hue = |&tone: &Rgb| chroma(tone) >= 2 * VIVID && Hue::of(tone) == Hue::of(colour);
        chroma(colour).min(chroma(balanced)) >= self.chroma
            && distance_from_blends(colour, self.pair[0], self.pair[1]) >= self.distance
            && !self.pair.iter().any(shares_hue)
    }
}

fn is_compact(blob: &Piece, picture: &Bitmap) -> bool {
    let (extent, side) = (blob.bounds.extent(), Rect::of(picture).extent());
    6 * blob.area >= extent * extent && 3 * extent <= side || is_small(blob, picture)
}

fn is_small(blob: &Piece, picture: &Bitmap) -> bool {
    12 * blob.bounds.extent() <= Rect::of(picture).extent()
}

/// The numbers of the blobs that are paint.
fn choose(blobs: &Pieces, vivid: &Bitmap, pixels: &Pixels, tones: &Tones) -> Result<Vec<usize>, Error> {
    // Compression and smoothed text leave coloured specks, but not of a pure colour.
    let least = 3 + Rect::of(vivid).breadth() / 500;
    let pure = if blobs.all.len() <= 4 { 2 * VIVID } else { 3 * VIVID };
    let is_pure = |blob: &Piece| blobs.all.len() <= MAX_BLOBS && chroma(pixels.get(blob.bounds.centre())) >= pure;
    let is_speck = |blob: &Piece| !tones.crisp && blob.area < least * least && !is_pure(blob);
    let is_table = |blob: &Piece| tones.shaded && blob.bounds.touches_edge(vivid) && !is_small(blob, vivid);
    let real: Vec<_> = blobs.all.iter().enumerate().filter(|(_, blob)| !is_speck(blob) && !is_table(blob)).collect();

    let long = real.iter().filter(|(_, blob)| !is_compact(blob, vivid)).count();
    let drawn: Vec<_> =
        tones.sample.iter().filter(|&&cell| difference(pixels.get(cell), tones.pair[0]) >= APART).collect();
    let plain_walls = 2 * drawn.iter().filter(|&&&cell| vivid.get(cell)).count() <= drawn.len();
    let few = real.len() <= MAX_BLOBS && long <= 1 && plain_walls && !tones.shaded;
    if few && (long == 0 || is_drawn_route(vivid, pixels, tones)?) {
        return Ok(real.iter().map(|&(at, _)| at).collect());
    }
    // Among coloured walls or in a photo, only a solid, roundish blob is a marker.
    let fill = if plain_walls { 35 } else { 50 };
    let is_solid = |blob: &Piece| is_compact(blob, vivid) && 100 * blob.area >= fill * blob.bounds.extent().pow(2);
    let is_large = |blob: &Piece| tones.crisp || 100 * blob.bounds.extent() >= Rect::of(vivid).breadth();
    let solid: Vec<_> = real.iter().filter(|(_, blob)| is_solid(blob) && is_large(blob)).map(|&(at, _)| at).collect();
    let are_few = solid.len() <= 4 || plain_walls && tones.shaded && solid.len() <= MAX_BLOBS;
    Ok(solid.into_iter().filter(|&at| are_few && !fades_out(blobs, at, vivid, pixels)).collect())
}

/// Whether the walls have fewer faults without a streak of colour. Otherwise it is one of them.
fn is_drawn_route(streak: &Bitmap, pixels: &Pixels, tones: &Tones) -> Result<bool, Error> {
    let ink = ink::halfway(pixels, tones.floor_and_wall(true))?;
    let ink = if tones.rarer_is_dark() { ink } else { ink.inverted() };
    let faults = |ink| Walls::select(ink, tones).map(|walls| walls.map_or(f32::MAX, |walls| walls.faults));
    Ok(faults(ink.clone().without(streak))? < faults(ink.or(streak))?)
}

/// The letters of a word, or the parts of an icon, are one marker.
fn add(all: &mut Vec<Marker>, mut marker: Marker) {
    let belongs = |a: &Marker, b: &Marker| {
        let gap = a.bounds.union(&b.bounds).extent().saturating_sub(a.bounds.extent() + b.bounds.extent());
        let height = a.bounds.rows.len().max(b.bounds.rows.len());
        // Compression drains the colour from some letters of a word.
        let in_line = a.sparse && b.sparse && 2 * a.bounds.union(&b.bounds).rows.len() <= 3 * height;
        a.hue == b.hue && (2 * gap < a.bounds.breadth().max(b.bounds.breadth()) || in_line && gap < 2 * height)
    };
    while let Some(at) = all.iter().position(|other| belongs(other, &marker)) {
        marker.bounds = marker.bounds.union(&all.remove(at).bounds);
    }
    all.push(marker);
}
