//! Writes a backdrop and its marks as a PNG, a row at a time, so that the picture is never held in full.

use std::io::{self, Write};
use std::ops::Range;

use mazeway::Bitmap;
use mazeway::internal::spans;
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::marks::{Line, Marks, ROUTE, START, corners};
use super::strokes::Strokes;
use crate::Error;
use crate::interrupt::Interrupt;
use crate::maze::pixels::{BLACK, Rgb, blend, difference, paint_bits};
use crate::memory::check_room;

/// Up to this many pixels, smooth edges and a small file are worth their time.
const SMALL: usize = 4_200_000;

/// Up to this many pixels of two bits, a file is some 20 kB at most, and a thorough compressor would take most of the
/// time.
const TINY: usize = 65_536;

/// The rows that are held at once, here and in the encoder. One row may be most of a picture.
const ROWS_HELD: usize = 7;

/// Fills in the colours of a row. It is given the same buffer for each row in turn.
pub(super) type Painter<'a> = Box<dyn Fn(usize, &mut [Rgb]) + 'a>;

/// What the marks are drawn on.
pub(super) enum Backdrop<'a> {
    /// With the colours of a clear and of a set bit.
    TwoTone(&'a Bitmap, [Rgb; 2]),
    Painted {
        rows: usize,
        cols: usize,
        texture: Texture,
        paint: Painter<'a>,
    },
}

/// How a backdrop is best compressed.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Texture {
    /// A few colours in large patches.
    Flat,
    /// So varied that a thorough compressor gains little.
    Detailed,
    /// The same, from a file that was compressed with loss, and so much smaller than a PNG of it.
    Lossy,
}

impl Backdrop<'_> {
    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::TwoTone(bits, _) => (bits.rows(), bits.cols()),
            Self::Painted { rows, cols, .. } => (*rows, *cols),
        }
    }

    pub fn write(&self, marks: &Marks, out: &mut dyn Write, interrupt: Interrupt) -> Result<(), Error> {
        self.write_rows(0..self.size().0, marks, out, interrupt)
    }

    /// A PNG of just these `rows`.
    pub fn write_rows(
        &self,
        rows: Range<usize>,
        marks: &Marks,
        out: &mut dyn Write,
        interrupt: Interrupt,
    ) -> Result<(), Error> {
        let (height, cols) = self.size();
        let (trace, strokes) = (trace(&marks.line, height, cols, interrupt)?, Strokes::new(marks, cols)?);
        let mut encoder = Encoder::new(out as &mut dyn Write, cols as u32, rows.len() as u32);
        encoder.set_deflate_compression(DeflateCompression::Level(1));
        let mut png = Png { encoder, rows, cols, interrupt };
        match self {
            Self::TwoTone(bits, tones) if height * cols > SMALL || !matches!(marks.line, Line::Smooth { .. }) => {
                write_indexed(png, bits, *tones, trace, strokes)
            }
            Self::TwoTone(bits, tones) => {
                write_rgb(png, &|row, line| paint_bits(bits, row, *tones, line), trace, strokes)
            }
            Self::Painted { texture, paint, .. } => {
                if *texture != Texture::Flat {
                    png.encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
                }
                write_rgb(png, paint, trace, strokes)
            }
        }
    }
}

/// The pixels of a line that is drawn exactly.
fn trace(line: &Line, rows: usize, cols: usize, interrupt: Interrupt) -> Result<Option<Bitmap>, Error> {
    let Line::Pixels { route, scale } = *line else { return Ok(None) };
    let mut trace = Bitmap::new(rows, cols)?;
    interrupt.each(corners(route, scale).zip(route.runs()), |(corner, run)| {
        (0..run.steps() * scale + 1).for_each(|steps| trace.set(corner.steps(run.direction(), steps), true));
    })?;
    Ok(Some(trace))
}

fn write_rgb(
    mut png: Png,
    paint: &dyn Fn(usize, &mut [Rgb]),
    trace: Option<Bitmap>,
    mut strokes: Strokes,
) -> Result<(), Error> {
    let Png { ref mut encoder, cols, .. } = png;
    check_room(ROWS_HELD * size_of::<Rgb>() * cols)?;
    encoder.set_color(ColorType::Rgb);
    encoder.set_filter(Filter::Up);
    let (mut under, mut line) = (vec![BLACK; cols], vec![BLACK; cols]);
    png.write(|row, out| {
        paint(row, &mut under);
        line.copy_from_slice(&under);
        trace.iter().flat_map(|trace| spans(trace.row(row))).for_each(|run| line[run].fill(ROUTE));
        strokes.cover(row, cols, |col, colour, cover| line[col] = blend(line[col], colour, cover));
        out.write_all(line.as_flattened())
    })
}

/// Each bit of a byte as a pair of bits, the lowest first.
static SPREAD: [u16; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = (byte as u16 & 1) << 14 | table[byte >> 1] >> 2;
        byte += 1;
    }
    table
};

/// Two bits a pixel, or one if there are no marks.
fn write_indexed(
    mut png: Png,
    bits: &Bitmap,
    tones: [Rgb; 2],
    trace: Option<Bitmap>,
    mut strokes: Strokes,
) -> Result<(), Error> {
    let (palette, bare) = ([tones[0], tones[1], START, ROUTE], trace.is_none() && strokes.is_empty());
    check_room(ROWS_HELD * png.cols.div_ceil(4))?;
    let encoder = &mut png.encoder;
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth(if bare { BitDepth::One } else { BitDepth::Two });
    encoder.set_palette(palette[..if bare { 2 } else { 4 }].as_flattened().to_vec());
    encoder.set_filter(Filter::NoFilter);
    if bits.rows() * bits.cols() <= TINY {
        encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
    }
    let (mut line, no_trace) = (Vec::new(), vec![0; bits.row(0).len()]);
    png.write(|row, out| {
        line.clear();
        if bare {
            line.extend(bits.row(row).iter().flat_map(|word| word.reverse_bits().to_be_bytes()));
            return out.write_all(&line[..bits.cols().div_ceil(8)]);
        }
        for (tone, route) in bits.row(row).iter().zip(trace.as_ref().map_or(&no_trace[..], |trace| trace.row(row))) {
            let (tone, route) = (tone.to_le_bytes().map(usize::from), route.to_le_bytes().map(usize::from));
            let pairs: [_; 8] = std::array::from_fn(|at| (SPREAD[tone[at]] | (SPREAD[route[at]] * 3)).to_be_bytes());
            line.extend_from_slice(pairs.as_flattened());
        }
        strokes.cover(row, bits.cols(), |col, colour, cover| {
            let index = (0..4).rev().min_by_key(|&index| difference(palette[usize::from(index)], colour));
            if let Some(index) = index.filter(|_| cover > 127) {
                let shift = 6 - col % 4 * 2;
                line[col / 4] = line[col / 4] & !(3 << shift) | index << shift;
            }
        });
        out.write_all(&line[..bits.cols().div_ceil(4)])
    })
}

/// A PNG whose header is yet to be written.
struct Png<'a> {
    encoder: Encoder<'a, &'a mut dyn Write>,
    rows: Range<usize>,
    cols: usize,
    interrupt: Interrupt<'a>,
}

impl Png<'_> {
    fn write(mut self, mut write_row: impl FnMut(usize, &mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let failed = |error| match error {
            png::EncodingError::IoError(cause) => cause,
            other => io::Error::other(other),
        };
        let mut writer = self.encoder.write_header().map_err(failed)?;
        let mut stream = writer.stream_writer_with_size(1 << 13).map_err(failed)?;
        // Plain rows compress to so little that seconds may pass between two writes.
        self.rows.try_for_each(|row| self.interrupt.check().and_then(|()| Ok(write_row(row, &mut stream)?)))?;
        stream.finish().map_err(failed)?;
        Ok(writer.finish().map_err(failed)?)
    }
}
