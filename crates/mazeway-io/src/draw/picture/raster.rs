//! Writes a backdrop and its marks as a PNG, a row at a time, so that the picture is never held in full.

use std::io::{self, BufWriter, Write};
use std::ops::Range;

use flate2::{Compression, write::ZlibEncoder};
use mazeway::internal::spans;
use mazeway::{Bitmap, Cell};
use png::{BitDepth, ColorType, DeflateCompression, Encoder, Filter};

use super::marks::{Caption, GLOW_OPACITY, Line, Marks, ROUTE, START, corners};
use super::strokes::Strokes;
use crate::Error;
use crate::interrupt::Interrupt;
use crate::maze::bits::Mask;
use crate::maze::pixels::{BLACK, Rgb, WHITE, blend, difference, paint_bits};
use crate::memory::check_room;

/// Up to this many pixels, smooth edges and a small file are worth their time.
const SMALL: usize = 4_200_000;

/// Up to this many pixels of two bits, a file is some 20 kB at most, and a thorough compressor would take most of the
/// time.
const TINY: usize = 65_536;

/// With no more bytes to a row, a call of the compressor for each takes longer than compressing it.
const SHORT_ROW: usize = 16;
/// The byte before a row that is stored as it is.
const NO_FILTER: u8 = 0;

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

impl<'a> Backdrop<'a> {
    /// Rows and columns.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::TwoTone(bits, _) => (bits.rows(), bits.cols()),
            Self::Painted { rows, cols, .. } => (*rows, *cols),
        }
    }

    /// Itself on a white page of this `size`, with its first pixel at `corner`.
    pub fn framed(self, corner: Cell, size: Cell) -> Self {
        let (rows, cols) = self.size();
        let (texture, inner): (_, Painter) = match self {
            Self::TwoTone(bits, tones) => {
                (Texture::Flat, Box::new(move |row, line| paint_bits(bits, row, tones, line)))
            }
            Self::Painted { texture, paint, .. } => (texture, paint),
        };
        let paint = move |row: usize, line: &mut [Rgb]| match row.checked_sub(corner.row).filter(|&row| row < rows) {
            Some(row) => {
                line[..corner.col].fill(WHITE);
                inner(row, &mut line[corner.col..][..cols]);
                line[corner.col + cols..].fill(WHITE);
            }
            None => line.fill(WHITE),
        };
        Self::Painted { rows: size.row, cols: size.col, texture, paint: Box::new(paint) }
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
        let mut png = Png { encoder, rows, cols, has_short_rows: false, interrupt };
        let has_few_colours = marks.paths.is_empty() && marks.captions.is_empty();
        match self {
            Self::TwoTone(bits, tones)
                if has_few_colours && (height * cols > SMALL || !matches!(marks.line, Line::Smooth { .. })) =>
            {
                match &trace {
                    None if strokes.is_empty() => write_indexed::<1>(png, bits, *tones, trace, strokes),
                    Some(Trace { glow: Some(_), .. }) => write_indexed::<4>(png, bits, *tones, trace, strokes),
                    _ => write_indexed::<2>(png, bits, *tones, trace, strokes),
                }
            }
            Self::TwoTone(bits, tones) => {
                write_rgb(png, &|row, line| paint_bits(bits, row, *tones, line), trace, strokes, marks)
            }
            Self::Painted { texture, paint, .. } => {
                if *texture != Texture::Flat {
                    png.encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
                }
                write_rgb(png, paint, trace, strokes, marks)
            }
        }
    }
}

/// The pixels of a line that is drawn exactly, and those of its glow.
struct Trace {
    line: Bitmap,
    glow: Option<Bitmap>,
}

fn trace(line: &Line, rows: usize, cols: usize, interrupt: Interrupt) -> Result<Option<Trace>, Error> {
    let Line::Pixels { route, scale, glow } = *line else { return Ok(None) };
    let mut trace = Bitmap::new(rows, cols)?;
    interrupt.each(corners(route, scale).zip(route.runs()), |(corner, run)| {
        (0..run.steps() * scale + 1).for_each(|steps| trace.set(corner.steps(run.direction(), steps), true));
    })?;
    let glow = (glow > 0).then(|| trace.try_clone()).transpose()?.map(|line| line.grown(glow));
    Ok(Some(Trace { line: trace, glow }))
}

fn write_rgb(
    mut png: Png,
    paint: &dyn Fn(usize, &mut [Rgb]),
    trace: Option<Trace>,
    mut strokes: Strokes,
    marks: &Marks,
) -> Result<(), Error> {
    let Png { ref mut encoder, cols, .. } = png;
    check_room(ROWS_HELD * size_of::<Rgb>() * cols)?;
    encoder.set_color(ColorType::Rgb);
    encoder.set_filter(Filter::Up);
    let (mut under, mut line) = (vec![BLACK; cols], vec![BLACK; cols]);
    let captions: Vec<_> = marks.captions.iter().map(Caption::label).collect();
    png.write(|row, out| {
        paint(row, &mut under);
        line.copy_from_slice(&under);
        for run in trace.iter().flat_map(|trace| &trace.glow).flat_map(|glow| spans(glow.row(row))) {
            line[run].iter_mut().for_each(|pixel| *pixel = glowing(*pixel));
        }
        trace.iter().flat_map(|trace| spans(trace.line.row(row))).for_each(|run| line[run].fill(ROUTE));
        strokes.cover(row, cols, |col, colour, cover| line[col] = blend(line[col], colour, cover));
        captions.iter().chain(&marks.labels).for_each(|label| label.paint(row, &mut line));
        out.write_all(line.as_flattened())
    })
}

fn glowing(colour: Rgb) -> Rgb {
    blend(colour, ROUTE, GLOW_OPACITY)
}

/// Each bit of a byte as the last of `depth` bits, the lowest first, from the top of a word down.
const fn spread(depth: usize) -> [u32; 256] {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = (byte as u32 & 1) << (32 - depth) | table[byte >> 1] >> depth;
        byte += 1;
    }
    table
}

/// `BITS` bits a pixel: one for the tones alone, two with marks, four with a glow.
fn write_indexed<const BITS: usize>(
    mut png: Png,
    bits: &Bitmap,
    tones: [Rgb; 2],
    trace: Option<Trace>,
    mut strokes: Strokes,
) -> Result<(), Error> {
    // An index is the tone, with both low bits set on the line and the next one in its glow.
    let palette = [tones[0], tones[1], START, ROUTE, glowing(tones[0]), glowing(tones[1]), START, ROUTE];
    check_room(ROWS_HELD * (BITS * png.cols).div_ceil(8))?;
    let encoder = &mut png.encoder;
    encoder.set_color(ColorType::Indexed);
    encoder.set_depth([BitDepth::One, BitDepth::Two, BitDepth::Four][BITS / 2]);
    encoder.set_palette(palette[..palette.len().min(1 << BITS)].as_flattened().to_vec());
    encoder.set_filter(Filter::NoFilter);
    if bits.rows() * bits.cols() <= TINY {
        encoder.set_deflate_compression(DeflateCompression::FdeflateUltraFast);
    } else {
        png.has_short_rows = BITS * png.cols <= 8 * SHORT_ROW;
    }
    let (mut line, nothing, spread) = (Vec::new(), vec![0; bits.row(0).len()], &const { spread(BITS) });
    png.write(|row, out| {
        line.clear();
        let [route, glow] = [trace.as_ref().map(|it| &it.line), trace.as_ref().and_then(|it| it.glow.as_ref())]
            .map(|layer| layer.map_or(&nothing[..], |layer| layer.row(row)));
        for ((tone, route), glow) in bits.row(row).iter().zip(route).zip(glow) {
            let [tone, route, glow] = [tone, route, glow].map(|word| word.to_le_bytes().map(usize::from));
            let packed: [[u8; BITS]; 8] = std::array::from_fn(|at| {
                let marks = match BITS {
                    1 => 0,
                    2 => spread[route[at]] * 3,
                    _ => (spread[route[at]] * 3) | (spread[glow[at]] * 4),
                };
                let bytes = (spread[tone[at]] | marks).to_be_bytes();
                std::array::from_fn(|at| bytes[at])
            });
            line.extend_from_slice(packed.as_flattened());
        }
        strokes.cover(row, bits.cols(), |col, colour, cover| {
            let index = (0..4).rev().min_by_key(|&index| difference(palette[usize::from(index)], colour));
            if let Some(index) = index.filter(|_| cover > 127) {
                let (byte, shift) = (&mut line[col * BITS / 8], 8 - BITS - col * BITS % 8);
                *byte = *byte & !(((1 << BITS) - 1) << shift) | index << shift;
            }
        });
        out.write_all(&line[..(BITS * bits.cols()).div_ceil(8)])
    })
}

/// A PNG whose header is yet to be written.
struct Png<'a> {
    encoder: Encoder<'a, &'a mut dyn Write>,
    rows: Range<usize>,
    cols: usize,
    /// They are unfiltered, and are compressed many at a time.
    has_short_rows: bool,
    interrupt: Interrupt<'a>,
}

impl Png<'_> {
    fn write(mut self, mut write_row: impl FnMut(usize, &mut dyn Write) -> io::Result<()>) -> Result<(), Error> {
        let failed = |error| match error {
            png::EncodingError::IoError(cause) => cause,
            other => io::Error::other(other),
        };
        let mut writer = self.encoder.write_header().map_err(failed)?;
        // Plain rows compress to so little that seconds may pass between two writes.
        let mut write_rows = |before_each: &[u8], out: &mut dyn Write| {
            self.rows.try_for_each(|row| {
                self.interrupt.check()?;
                Ok::<_, Error>(out.write_all(before_each).and_then(|()| write_row(row, out))?)
            })
        };
        if self.has_short_rows {
            let mut data = BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::fast()));
            write_rows(&[NO_FILTER], &mut data)?;
            let data = data.into_inner().map_err(io::Error::from)?.finish()?;
            writer.write_chunk(png::chunk::IDAT, &data).map_err(failed)?;
        } else {
            let mut stream = writer.stream_writer_with_size(1 << 13).map_err(failed)?;
            write_rows(&[], &mut stream)?;
            stream.finish().map_err(failed)?;
        }
        Ok(writer.finish().map_err(failed)?)
    }
}
