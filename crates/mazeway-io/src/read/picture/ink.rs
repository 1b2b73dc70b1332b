//! How strongly each pixel is inked, and the levels of ink that might be wall.

use mazeway::{Bitmap, Cell};

use super::tones::Tones;
use crate::Error;
use crate::maze::bits::{Mask, Rect};
use crate::maze::pixels::{Pixels, Rgb, brightness, difference};
use crate::memory::check_room;

/// A tile with more ink than this in two thirds of its pixels is covered by a wall.
const MAX_BARE: f32 = 64.0;

/// The pixels that differ from the floor by more than half as much as the walls do.
pub(super) fn halfway(pixels: &Pixels, [floor, wall]: [Rgb; 2]) -> Result<Bitmap, Error> {
    Ok(match pixels {
        Pixels::TwoTone(picture) if picture.tones[1] == wall => picture.bits.try_clone()?,
        Pixels::TwoTone(picture) => picture.bits.try_clone()?.inverted(),
        Pixels::Colour { cols, rgb } => {
            let level = difference(floor, wall) / 2;
            Bitmap::from_values(pixels.rows(), *cols, rgb.as_chunks().0, |colour| difference(colour, floor) > level)?
        }
    })
}

/// The darker or the lighter of the two classes into which the picture's brightness falls.
pub(super) fn by_brightness(pixels: &Pixels, tones: &Tones, dark: bool) -> Result<Bitmap, Error> {
    let Pixels::Colour { cols, rgb } = pixels else { return halfway(pixels, tones.floor_and_wall(dark)) };
    let mut sample: Vec<_> = tones.sample.iter().map(|&cell| brightness(pixels.get(cell))).collect();
    sample.sort_unstable();
    let level = otsu(&sample) as u8;
    Ok(Bitmap::from_values(pixels.rows(), *cols, rgb.as_chunks().0, |colour| (brightness(colour) <= level) == dark)?)
}

pub(super) struct Ink {
    cols: usize,
    strength: Vec<u8>,
    otsu: f32,
}

impl Ink {
    pub fn measure(rgb: &[Rgb], cols: usize, tones: &Tones, dark_walls: bool) -> Result<Self, Error> {
        // A photo takes a second plane of bytes for its paper, and a third while it is blurred.
        check_room(rgb.len() * if tones.shaded { 3 } else { 1 })?;
        let strength = if tones.shaded {
            against_paper(rgb, cols, dark_walls)
        } else {
            let [floor, _] = tones.floor_and_wall(dark_walls);
            rgb.iter().map(|&colour| difference(colour, floor)).collect()
        };
        let mut sample: Vec<_> = tones.sample.iter().map(|cell| strength[cell.row * cols + cell.col]).collect();
        sample.sort_unstable();
        Ok(Self { cols, strength, otsu: otsu(&sample) })
    }

    /// Without any ink beyond `bounds`.
    pub fn within(mut self, bounds: Option<&Rect>) -> Self {
        let Some(Rect { rows, cols }) = bounds else { return self };
        for (row, line) in self.strength.chunks_exact_mut(self.cols).enumerate() {
            let kept = if rows.contains(&row) { cols.clone() } else { 0..0 };
            line[..kept.start].fill(0);
            line[kept.end..].fill(0);
        }
        self
    }

    pub fn at(&self, cell: Cell) -> u8 {
        self.strength[cell.row * self.cols + cell.col]
    }

    /// The strength that is a `share` of Otsu's threshold.
    pub fn level(&self, share: f32) -> u8 {
        (share * self.otsu).max(4.0) as u8
    }

    /// The strength that is so many `percent` of the way from floor to wall.
    pub fn at_percent(&self, percent: f64) -> u8 {
        self.level(percent as f32 / 50.0)
    }

    pub fn above(&self, level: u8) -> Result<Bitmap, Error> {
        Ok(Bitmap::from_values(self.strength.len() / self.cols, self.cols, &self.strength, |ink| ink > level)?)
    }
}

/// Midway between the means of the two classes that best split a sorted sample.
fn otsu(sample: &[u8]) -> f32 {
    let total: f32 = sample.iter().map(|&ink| f32::from(ink)).sum();
    let (mut sum, mut best) = (0.0, (0.0, 255.0));
    for (below, &ink) in (1..sample.len()).zip(sample) {
        sum += f32::from(ink);
        let (below, above) = (below as f32, (sample.len() - below) as f32);
        let (low, high) = (sum / below, (total - sum) / above);
        let spread = below * above * (high - low).powi(2);
        if spread > best.0 {
            best = (spread, low.midpoint(high));
        }
    }
    best.1
}

/// The share of the paper's brightness that each pixel lacks, which shadows don't change.
fn against_paper(rgb: &[Rgb], cols: usize, dark_walls: bool) -> Vec<u8> {
    let flip = if dark_walls { 0 } else { 255 };
    // A coloured wall shows best in the channel that it takes most from.
    let lightness = |[red, green, blue]: Rgb| brightness([red, green, blue]).midpoint(red.min(green).min(blue));
    let mut light: Vec<u8> = rgb.iter().map(|colour| lightness(colour.map(|channel| channel ^ flip))).collect();
    let side = cols.min(light.len() / cols);
    // Grain is finer than the walls of a large photo; in a small one the walls may be a pixel wide.
    for _ in 0..(side / 900).min(3) {
        soften(&mut light, cols);
    }
    let mut paper = light.clone();
    close(&mut paper, cols, side / 10);
    for (light, paper) in light.iter_mut().zip(paper) {
        *light = (f32::from(paper - *light) * 255.0 / f32::from(paper.max(48))) as u8;
    }
    flatten(&mut light, cols, (side / 20).max(8));
    light
}

/// Takes away the ink that bare paper seems to have, which varies with its grain and with the slope of the light.
fn flatten(ink: &mut [u8], cols: usize, tile: usize) {
    let (rows, step) = (ink.len() / cols, tile.div_ceil(16));
    let bare_in = |top: usize, left: usize| {
        let lines =
            (top..rows.min(top + tile)).step_by(step).map(|row| &ink[row * cols..][left..cols.min(left + tile)]);
        let mut sample: Vec<_> = lines.flat_map(|line| line.iter().step_by(step).copied()).collect();
        let third = sample.len() / 3;
        f32::from(*sample.select_nth_unstable(third).1).min(MAX_BARE)
    };
    // The tile before a place, and how far the place is toward the middle of the next.
    let between = |at: usize, length: usize| {
        let place = ((at as f32 + 0.5) / tile as f32 - 0.5).clamp(0.0, (length.div_ceil(tile) - 1) as f32);
        (place as usize, place.ceil() as usize, place.fract())
    };
    let bands = (0..rows).step_by(tile).map(|top| {
        let tiles: Vec<_> = (0..cols).step_by(tile).map(|left| bare_in(top, left)).collect();
        (0..cols)
            .map(|col| between(col, cols))
            .map(|(a, b, share)| (tiles[a] + share * (tiles[b] - tiles[a])) as u8)
            .collect()
    });
    let bands: Vec<Vec<u8>> = bands.collect();
    for (row, line) in ink.chunks_exact_mut(cols).enumerate() {
        let (above, below, share) = between(row, rows);
        let share = (share * 256.0) as u16;
        for ((ink, &above), &below) in line.iter_mut().zip(&bands[above]).zip(&bands[below]) {
            *ink = ink.saturating_sub(((u16::from(above) * (256 - share) + u16::from(below) * share) >> 8) as u8);
        }
    }
}

/// Blurs by a pixel each way.
fn soften(plane: &mut [u8], cols: usize) {
    let mut source = Vec::new();
    for step in [1, cols] {
        source.clear();
        source.extend_from_slice(plane);
        let around = source.iter().zip(&source[step..]).zip(&source[2 * step..]);
        for (value, ((&before, &own), &after)) in plane[step..].iter_mut().zip(around) {
            *value = ((u16::from(before) + 2 * u16::from(own) + u16::from(after) + 2) / 4) as u8;
        }
    }
}

/// Fills in whatever is dark and narrower than `reach`, but keeps the edges of shadows and of the sheet where they are.
fn close(plane: &mut [u8], cols: usize, reach: usize) {
    let mut scratch = vec![0; cols];
    let doubling = || {
        (0..).map(|power| 1 << power).map_while(|step: usize| (reach + 1).checked_sub(step).map(|left| left.min(step)))
    };
    let merge = |into: &mut [u8], from: &[u8], pick: fn(u8, u8) -> u8| {
        into.iter_mut().zip(from).for_each(|(a, &b)| *a = pick(*a, b))
    };

    // Each value becomes the brightest of the square to its lower right; squares that overhang don't count.
    for line in plane.chunks_exact_mut(cols) {
        for step in doubling() {
            scratch.copy_from_slice(line);
            merge(line, &scratch[step..], u8::max);
        }
        line[cols - reach..].fill(u8::MAX);
    }
    for step in doubling().filter(|&step| step > 0) {
        for at in (0..plane.len() - step * cols).step_by(cols) {
            let (line, below) = plane[at..].split_at_mut(cols);
            merge(line, &below[(step - 1) * cols..], u8::max);
        }
    }
    let overhang = plane.len() - reach * cols;
    plane[overhang..].fill(u8::MAX);

    // Then the darkest of the squares that hold it.
    for step in doubling().filter(|&step| step > 0) {
        for at in (step * cols..plane.len()).step_by(cols).rev() {
            let (above, line) = plane.split_at_mut(at);
            merge(&mut line[..cols], &above[at - step * cols..], u8::min);
        }
    }
    for line in plane.chunks_exact_mut(cols) {
        for step in doubling() {
            scratch.copy_from_slice(line);
            merge(&mut line[step..], &scratch, u8::min);
        }
    }
}
