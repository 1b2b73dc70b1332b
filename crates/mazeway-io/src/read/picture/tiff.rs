//! TIFF. The `image` crate would refuse palettes, JPEG scans and every page but the first, so the samples that `tiff`
//! decodes are made colours here.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, RgbaImage};
use mazeway::Bitmap;
use mazeway::internal::zeroed;
use tiff::decoder::{BufferLayoutPreference, Decoder, Limits};
use tiff::tags::{CompressionMethod, SampleFormat, Tag};
use tiff::{ColorType, TiffError};

use super::decode::{check_whole, guarded, opaque};
use super::limits::{MAX_BYTES, damaged};
use super::{interpret, pages, two_tone};
use crate::maze::pixels::{Pixels, Rgb};
use crate::memory::check_room;
use crate::read::foreign::printable;
use crate::{Error, Maze, ReadOptions};

/// Later pages aren't looked for.
const MAX_PAGES: usize = 10_000;
/// The bit of `NewSubfileType` that marks a thumbnail.
const REDUCED: u32 = 1;

type Reader<'a> = Decoder<Cursor<&'a [u8]>>;

pub(crate) fn read(mut bytes: Vec<u8>, options: &ReadOptions) -> Result<Maze, Error> {
    let pages = guarded(|| directories(&bytes))?;
    pages::choose(pages.len(), 0..pages.len(), options, |at, options| {
        let (pixels, is_lossy) = guarded(|| decode(&mut bytes, pages[at]))?;
        interpret::maze(pixels, is_lossy, options)
    })
}

fn refusal(error: TiffError) -> Error {
    match error {
        TiffError::UnsupportedError(why) => unsupported(&why.to_string()),
        other => damaged(other),
    }
}

fn unsupported(why: &str) -> Error {
    Error::unsupported(format!("this kind of TIFF isn't read ({}); save it as a PNG", printable(why)))
}

fn open(bytes: &[u8]) -> Result<Reader<'_>, Error> {
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (MAX_BYTES, MAX_BYTES);
    Ok(Decoder::new(Cursor::new(bytes)).map_err(refusal)?.with_limits(limits))
}

/// Each page's number among the file's directories, and its directory's place.
fn directories(bytes: &[u8]) -> Result<Vec<(usize, usize)>, Error> {
    let (mut reader, mut pages) = (open(bytes)?, Vec::new());
    for number in 0..MAX_PAGES {
        let kind: u32 = reader.find_tag_unsigned(Tag::NewSubfileType).map_err(refusal)?.unwrap_or(0);
        if kind & REDUCED == 0 {
            pages.extend(reader.ifd_pointer().map(|place| (number, place.0 as usize)));
        }
        if !reader.more_images() {
            break;
        }
        reader.next_image().map_err(refusal)?;
    }
    Ok(pages)
}

/// The decoder refuses a palette, but gives its indices if the directory calls them greys.
fn call_palette_grey(bytes: &mut [u8], directory: usize) {
    // The tag PhotometricInterpretation, with one short: 3 for a palette, 1 for greys.
    let (entry, value): (&[u8], _) =
        if bytes[0] == b'I' { (b"\x06\x01\x03\0\x01\0\0\0\x03\0", 8) } else { (b"\x01\x06\0\x03\0\0\0\x01\0\x03", 9) };
    if let Some(at) = memchr::memmem::find(&bytes[directory..], entry) {
        bytes[directory + at + value] = 1;
    }
}

/// The pixels, and whether they were compressed with loss.
fn decode(bytes: &mut [u8], (number, directory): (usize, usize)) -> Result<(Pixels, bool), Error> {
    fn open_page(bytes: &[u8], number: usize) -> Result<Reader<'_>, Error> {
        let mut reader = open(bytes)?;
        reader.seek_to_image(number).map_err(refusal)?;
        Ok(reader)
    }
    let palette = open_page(bytes, number)?.get_tag_u16_vec(Tag::ColorMap).ok();
    if palette.is_some() {
        call_palette_grey(bytes, directory);
    }
    let mut reader = open_page(bytes, number)?;
    let mut tag = |tag| reader.find_tag_unsigned::<u16>(tag).ok().flatten();
    let is_lossy = tag(Tag::Compression) == Some(CompressionMethod::ModernJPEG.to_u16());
    let turn = tag(Tag::Orientation).and_then(|turn| Orientation::from_exif(turn as u8));
    let turn = turn.filter(|&turn| turn != Orientation::NoTransforms);

    let samples = Samples::decode(&mut reader, palette)?;
    let (rows, cols) = (samples.rows, samples.cols);
    let paint = |row, line: &mut [Rgb]| {
        for (col, colour) in line.iter_mut().enumerate() {
            [colour[0], colour[1], colour[2], _] = samples.colour(row, col);
        }
    };
    if turn.is_none()
        && samples.kind.num_samples() == 1
        && let Some(picture) = two_tone::from_rows(rows, cols, paint)?
    {
        return Ok((Pixels::TwoTone(picture), false));
    }
    check_whole(rows, cols, 0)?;
    let mut rgba = zeroed(4 * rows * cols)?;
    for (row, line) in rgba.as_chunks_mut().0.chunks_exact_mut(cols).enumerate() {
        line.iter_mut().enumerate().for_each(|(col, pixel)| *pixel = samples.colour(row, col));
    }
    drop(samples);
    check_room(if turn.is_some() { rgba.len() } else { 0 })?;
    let image = RgbaImage::from_raw(cols as u32, rows as u32, rgba).ok_or_else(|| damaged("it has no pixels"))?;
    let mut image = DynamicImage::from(image);
    image.apply_orientation(turn.unwrap_or(Orientation::NoTransforms));
    Ok((opaque(image, None)?, is_lossy))
}

struct Samples {
    rows: usize,
    cols: usize,
    kind: ColorType,
    layout: BufferLayoutPreference,
    data: Vec<u8>,
    /// All the reds, then the greens, then the blues.
    palette: Option<Vec<u16>>,
}

impl Samples {
    fn decode(reader: &mut Reader, palette: Option<Vec<u16>>) -> Result<Self, Error> {
        use ColorType::{CMYK, Gray, Multiband, RGB, RGBA, YCbCr};
        let (cols, rows) = reader.dimensions().map(|(cols, rows)| (cols as usize, rows as usize)).map_err(refusal)?;
        Bitmap::check_size(rows, cols)?;
        let (kind, layout) = (reader.colortype().map_err(refusal)?, reader.image_buffer_layout().map_err(refusal)?);
        let is_colour = matches!(kind, RGB(_) | RGBA(_) | CMYK(_) | YCbCr(_) | Multiband { num_samples: 2, .. });
        let is_known = matches!(kind, Gray(1 | 2 | 4 | 8 | 16)) || is_colour && matches!(kind.bit_depth(), 8 | 16);
        if !is_known || layout.sample_format != SampleFormat::Uint {
            return Err(unsupported(&format!("{kind:?} of {:?}", layout.sample_format)));
        }
        check_whole(rows, cols, layout.complete_len as u64)?;
        let mut data = zeroed(layout.complete_len)?;
        // A strip may be the whole picture, and some codecs hold a copy of it.
        check_room(layout.len)?;
        reader.read_image_bytes(&mut data).map_err(refusal)?;
        Ok(Self { rows, cols, kind, layout, data, palette })
    }

    /// A sample, less any bits beyond its highest eight.
    fn get(&self, row: usize, col: usize, channel: usize) -> u8 {
        let [row_stride, plane_stride] =
            [self.layout.row_stride, self.layout.plane_stride].map(|stride| stride.map_or(0, usize::from));
        let (plane, at) = match self.layout.planes {
            1 => (0, col * usize::from(self.kind.num_samples()) + channel),
            _ => (channel, col),
        };
        let line = &self.data[plane * plane_stride + row * row_stride..];
        match usize::from(self.kind.bit_depth()) {
            8 => line[at],
            16 => (u16::from_ne_bytes([line[2 * at], line[2 * at + 1]]) >> 8) as u8,
            bits => line[at * bits / 8] << (at * bits % 8) >> (8 - bits),
        }
    }

    /// Red, green, blue and opacity.
    fn colour(&self, row: usize, col: usize) -> [u8; 4] {
        let get = |channel| self.get(row, col, channel);
        let solid = |[red, green, blue]: Rgb| [red, green, blue, 255];
        match (self.kind, &self.palette) {
            (ColorType::Gray(_), Some(palette)) => solid([0, 1, 2].map(|channel| {
                palette.get(channel * palette.len() / 3 + usize::from(get(0))).map_or(0, |level| (level >> 8) as u8)
            })),
            (ColorType::Gray(bits), None) => solid([get(0) * (255 / (255 >> (8 - bits.min(8)))); 3]),
            (ColorType::RGB(_), _) => solid([0, 1, 2].map(get)),
            (ColorType::RGBA(_), _) => [0, 1, 2, 3].map(get),
            (ColorType::CMYK(_), _) => {
                solid([0, 1, 2].map(|ink| (u16::from(!get(ink)) * u16::from(!get(3)) / 255) as u8))
            }
            (ColorType::YCbCr(_), _) => {
                // ITU-R BT.601, as in JPEG.
                let (luma, blue, red) = (f32::from(get(0)), f32::from(get(1)) - 128.0, f32::from(get(2)) - 128.0);
                solid([1.402 * red, -0.344 * blue - 0.714 * red, 1.772 * blue].map(|shift| (luma + shift) as u8))
            }
            _ => [0, 0, 0, 1].map(get),
        }
    }
}
