//! Packs a picture of two colours into a bit a pixel, row by row, so that a huge one is never held in full.

use std::io::Cursor;

use image::ImageFormat;
use mazeway::internal::with_capacity;
use mazeway::{Bitmap, Cell};
use png::{BitDepth, ColorType, Info, Transformations};

use super::limits::{MAX_BYTES, check_size, damaged};
use crate::Error;
use crate::maze::pixels::{BLACK, Matte, Rgb, TwoTone, VIVID, WHITE, chroma, difference};
use crate::memory::check_room;

/// The most vivid pixels that are kept beside the two tones.
const MAX_DOTS: usize = 1024;

/// The decoder holds a row and the one before it, in buffers that double as they grow.
const DECODER_ROWS: usize = 8;

/// `None` if the PNG has more colours, or can't be read in order.
pub(super) fn stream_png(bytes: &[u8], matte: Matte) -> Result<Option<TwoTone>, Error> {
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: MAX_BYTES / 4 });
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(damaged)?;
    let (rows, cols, one_bit) = (header.height as usize, header.width as usize, header.bit_depth == BitDepth::One);
    check_size(rows, cols, bytes, ImageFormat::Png)?;
    if !one_bit {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(damaged)?;
    if reader.info().interlaced || reader.info().exif_metadata.is_some() {
        return Ok(None);
    }
    let (mut packer, channels) = (Packer::new(rows, cols)?, reader.output_color_type().0.samples());
    if one_bit {
        packer.tones = one_bit_tones(reader.info(), matte);
    }
    let mut line = with_capacity(if one_bit { 0 } else { cols })?;
    check_room(DECODER_ROWS * reader.info().raw_row_length().max(reader.output_line_size(cols as u32).unwrap_or(0)))?;
    for row in 0..rows {
        let data = reader.next_row().map_err(damaged)?.ok_or_else(|| damaged("rows are missing"))?.data();
        if one_bit {
            packer.bits.edit_row(row, |words| copy_bits(data, words));
            continue;
        }
        line.clear();
        match channels {
            1 => line.extend(data.iter().map(|&grey| [grey; 3])),
            2 => line.extend(data.as_chunks().0.iter().map(|&[grey, alpha]| matte.apply([grey, grey, grey, alpha]))),
            3 => line.extend_from_slice(data.as_chunks().0),
            _ => line.extend(data.as_chunks().0.iter().map(|&pixel| matte.apply(pixel))),
        }
        if !packer.push(row, &line) {
            return Ok(None);
        }
    }
    Ok(packer.finish())
}

/// `None` if the picture has more colours.
pub(super) fn from_rgb(cols: usize, rgb: &[Rgb]) -> Result<Option<TwoTone>, Error> {
    let mut packer = Packer::new(rgb.len() / cols, cols)?;
    let fits = rgb.chunks_exact(cols).enumerate().all(|(row, line)| packer.push(row, line));
    Ok(packer.finish().filter(|_| fits))
}

/// The same for a picture whose rows `paint` fills in.
#[cfg(any(feature = "svg", feature = "tiff"))]
pub(super) fn from_rows(rows: usize, cols: usize, paint: impl Fn(usize, &mut [Rgb])) -> Result<Option<TwoTone>, Error> {
    let (mut packer, mut line) = (Packer::new(rows, cols)?, mazeway::internal::filled(BLACK, cols)?);
    let fits = (0..rows).all(|row| {
        paint(row, &mut line);
        packer.push(row, &line)
    });
    Ok(packer.finish().filter(|_| fits))
}

fn one_bit_tones(info: &Info, matte: Matte) -> Vec<Rgb> {
    let transparency = info.trns.as_deref().unwrap_or_default();
    let tone = |bit: usize| match (info.color_type, &info.palette) {
        (ColorType::Indexed, Some(palette)) => {
            let [red, green, blue] = palette.as_chunks().0.get(bit).copied().unwrap_or(BLACK);
            matte.apply([red, green, blue, transparency.get(bit).copied().unwrap_or(255)])
        }
        _ if transparency.last() == Some(&(bit as u8)) => matte.apply([0; 4]),
        _ => [BLACK, WHITE][bit],
    };
    vec![tone(0), tone(1)]
}

/// PNG puts a byte's first pixel in its highest bit.
fn copy_bits(data: &[u8], words: &mut [u64]) {
    let (whole, rest) = data.as_chunks();
    let mut last = [0; 8];
    last[..rest.len()].copy_from_slice(rest);
    for (word, bytes) in words.iter_mut().zip(whole.iter().chain([&last])) {
        *word = u64::from_be_bytes(*bytes).reverse_bits();
    }
}

struct Packer {
    bits: Bitmap,
    tones: Vec<Rgb>,
    dots: Vec<(Cell, Rgb)>,
}

impl Packer {
    fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        Ok(Self { bits: Bitmap::new(rows, cols)?, tones: Vec::new(), dots: Vec::new() })
    }

    /// Whether the row fits in with those before it.
    fn push(&mut self, row: usize, line: &[Rgb]) -> bool {
        let same = |a: Rgb, b: Rgb| (a[0] == b[0]) & (a[1] == b[1]) & (a[2] == b[2]);
        let familiar = |a, b| line.iter().fold(true, |all, &colour| all & (same(colour, a) | same(colour, b)));
        if !self.tones.first().zip(self.tones.last()).is_some_and(|(&a, &b)| familiar(a, b)) {
            for (col, &colour) in line.iter().enumerate() {
                match (self.tones.contains(&colour), chroma(colour) >= VIVID) {
                    (true, _) => {}
                    (_, true) if self.dots.len() < MAX_DOTS => self.dots.push((Cell::new(row, col), colour)),
                    (_, false) if self.tones.len() < 2 => self.tones.push(colour),
                    _ => return false,
                }
            }
        }
        if let Some(&second) = self.tones.get(1) {
            self.bits.pack_row(row, line, |colour| same(colour, second));
        }
        true
    }

    /// Two tones that are all but the same are a drawing that vanished into its backdrop.
    fn finish(self) -> Option<TwoTone> {
        let tones: [Rgb; 2] = self.tones.try_into().ok()?;
        (difference(tones[0], tones[1]) >= 40).then_some(TwoTone { bits: self.bits, tones, dots: self.dots })
    }
}
