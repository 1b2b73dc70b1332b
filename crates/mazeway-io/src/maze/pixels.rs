//! A decoded picture, and the arithmetic of colours.

use mazeway::internal::{OutOfMemory, spans, with_capacity};
use mazeway::{Bitmap, Cell};

use super::bits::Rect;

/// Red, green and blue.
pub(crate) type Rgb = [u8; 3];

pub(crate) const WHITE: Rgb = [255; 3];
pub(crate) const BLACK: Rgb = [0; 3];

/// The [`chroma`] from which a colour may be a marker's.
pub(crate) const VIVID: u8 = 48;

/// The opaque pixels of a picture, the right way up.
#[derive(Clone, Debug)]
pub(crate) enum Pixels {
    TwoTone(TwoTone),
    Colour { cols: usize, rgb: Vec<u8> },
}

/// A picture in two colours, kept in a bit a pixel.
#[derive(Clone, Debug)]
pub(crate) struct TwoTone {
    pub bits: Bitmap,
    /// The colours of a clear and of a set bit.
    pub tones: [Rgb; 2],
    /// A few vivid pixels that have neither colour, in reading order.
    pub dots: Vec<(Cell, Rgb)>,
}

impl Pixels {
    pub fn rows(&self) -> usize {
        match self {
            Self::TwoTone(picture) => picture.bits.rows(),
            Self::Colour { cols, rgb } => rgb.len() / 3 / cols,
        }
    }

    pub fn cols(&self) -> usize {
        match self {
            Self::TwoTone(picture) => picture.bits.cols(),
            Self::Colour { cols, .. } => *cols,
        }
    }

    pub fn get(&self, cell: Cell) -> Rgb {
        match self {
            Self::TwoTone(TwoTone { bits, tones, dots }) => dots
                .binary_search_by_key(&cell, |dot| dot.0)
                .map_or(tones[usize::from(bits.get(cell))], |at| dots[at].1),
            Self::Colour { cols, rgb } => rgb.as_chunks().0[cell.row * cols + cell.col],
        }
    }

    /// Of two tones, the nearer one stands for `colour`.
    pub fn set(&mut self, cell: Cell, colour: Rgb) {
        match self {
            Self::TwoTone(TwoTone { bits, tones, .. }) => {
                bits.set(cell, difference(colour, tones[1]) < difference(colour, tones[0]));
            }
            Self::Colour { cols, rgb } => rgb.as_chunks_mut().0[cell.row * *cols + cell.col] = colour,
        }
    }

    /// The colour of middling brightness among those of some `cells`.
    pub fn usual_colour(&self, cells: impl Iterator<Item = Cell>) -> Option<Rgb> {
        let mut colours: Vec<_> = cells.map(|cell| self.get(cell)).collect();
        let middle = colours.len().checked_sub(1)? / 2;
        Some(*colours.select_nth_unstable_by_key(middle, |&colour| brightness(colour)).1)
    }

    pub fn cropped(&self, part: &Rect) -> Result<Self, OutOfMemory> {
        Ok(match self {
            Self::TwoTone(TwoTone { bits, tones, dots }) => {
                let dots = dots.iter().filter(|dot| part.contains(dot.0)).map(|dot| (part.to_inner(dot.0), dot.1));
                Self::TwoTone(TwoTone { bits: part.cut_from(bits), tones: *tones, dots: dots.collect() })
            }
            Self::Colour { cols, rgb } => {
                let mut kept = with_capacity(3 * part.rows.len() * part.cols.len())?;
                let lines = part.rows.clone().map(|row| &rgb.as_chunks::<3>().0[row * cols..][part.cols.clone()]);
                lines.for_each(|line| kept.extend_from_slice(line.as_flattened()));
                Self::Colour { cols: part.cols.len(), rgb: kept }
            }
        })
    }

    pub fn copy_row(&self, row: usize, line: &mut [Rgb]) {
        match self {
            Self::TwoTone(TwoTone { bits, tones, dots }) => {
                paint_bits(bits, row, *tones, line);
                let from_row = &dots[dots.partition_point(|dot| dot.0.row < row)..];
                from_row.iter().take_while(|dot| dot.0.row == row).for_each(|(cell, colour)| line[cell.col] = *colour);
            }
            Self::Colour { cols, rgb } => line.copy_from_slice(&rgb.as_chunks().0[row * cols..][..*cols]),
        }
    }
}

/// Fills `line` with the tone of each bit of a row.
pub(crate) fn paint_bits(bits: &Bitmap, row: usize, tones: [Rgb; 2], line: &mut [Rgb]) {
    line.fill(tones[0]);
    spans(bits.row(row)).for_each(|run| line[run].fill(tones[1]));
}

#[inline]
pub(crate) fn brightness([red, green, blue]: Rgb) -> u8 {
    ((u16::from(red) + 2 * u16::from(green) + u16::from(blue)) / 4) as u8
}

/// How far a colour is from grey.
#[inline]
pub(crate) fn chroma([red, green, blue]: Rgb) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// The largest difference in any channel.
#[inline]
pub(crate) fn difference(a: Rgb, b: Rgb) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// `over` laid on `under` with an opacity out of 255.
#[inline]
pub(crate) fn blend(under: Rgb, over: Rgb, opacity: u8) -> Rgb {
    let (show, hide) = (u16::from(opacity), u16::from(255 - opacity));
    std::array::from_fn(|at| ((u16::from(over[at]) * show + u16::from(under[at]) * hide + 127) / 255) as u8)
}

/// What becomes of pixels that aren't opaque.
#[derive(Clone, Copy)]
pub(crate) enum Matte {
    /// This colour shows through them.
    Behind(Rgb),
    /// This colour takes their place.
    #[cfg_attr(not(feature = "ros"), allow(dead_code, reason = "only a map has unknown space"))]
    Instead(Rgb),
}

impl Matte {
    #[inline]
    pub fn apply(self, [red, green, blue, alpha]: [u8; 4]) -> Rgb {
        match self {
            _ if alpha == 255 => [red, green, blue],
            Self::Behind(colour) => blend(colour, [red, green, blue], alpha),
            Self::Instead(colour) => colour,
        }
    }
}

/// How far `colour` is from every blend of `a` and `b`.
pub(crate) fn distance_from_blends(colour: Rgb, a: Rgb, b: Rgb) -> u8 {
    let from_a = |other: Rgb| [0, 1, 2].map(|at| f32::from(other[at]) - f32::from(a[at]));
    let dot = |u: [f32; 3], v: [f32; 3]| u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
    let share = dot(from_a(colour), from_a(b)) / dot(from_a(b), from_a(b)).max(1.0);
    difference(colour, blend(a, b, (share * 255.0) as u8))
}
