//! The SVG that Mazeway writes of an unsolved maze. Any other would need a renderer.

use std::str::from_utf8;

use base64::{Engine, engine::general_purpose::STANDARD};
use image::ImageFormat;
use mazeway::Bitmap;
use mazeway::internal::{collected, zeroed};

use super::decode::{decode, is_lossy};
use super::limits::{MAX_PIXELS, damaged};
use super::two_tone;
use crate::Error;
use crate::maze::pixels::{BLACK, Pixels, Rgb, TwoTone, WHITE};
use crate::memory::check_room;

/// The pixels, and whether they were compressed with loss.
pub(super) fn read(bytes: &[u8]) -> Result<(Pixels, bool), Error> {
    let lines = collected(from_utf8(bytes).map_err(|_| foreign())?.lines())?;
    match lines[..] {
        [root, ref images @ .., "</svg>"] if images.first().is_some_and(|first| first.starts_with("<image ")) => {
            stacked(root, images)
        }
        [_, paper, ref walls @ .., "</svg>"] if !walls.is_empty() => {
            let (rows, cols) = size(paper).filter(|(rows, cols)| rows * cols <= MAX_PIXELS).ok_or_else(foreign)?;
            let bits = boxes(Bitmap::new(rows, cols)?, walls).ok_or_else(foreign)?;
            Ok((Pixels::TwoTone(TwoTone { bits, tones: [WHITE, BLACK], dots: Vec::new() }), false))
        }
        _ => Err(foreign()),
    }
}

fn foreign() -> Error {
    Error::unsupported("an SVG is read only if Mazeway wrote it of a maze with no marks; save this one as a PNG")
}

/// The picture that `images` make, each a strip of its full width that begins within or just below the last.
fn stacked(root: &str, images: &[&str]) -> Result<(Pixels, bool), Error> {
    let (rows, cols) = size(root).ok_or_else(foreign)?;
    let (mut strips, mut covered, mut area, mut lossy) = (Vec::<(usize, Pixels)>::new(), 0, 0, false);
    for image in images {
        let top = attribute(image, "y").map_or(Ok(0), str::parse).map_err(|_| foreign())?;
        let (mime, data) = attribute(image, "href").and_then(|href| href.split_once(";base64,")).ok_or_else(foreign)?;
        let format = mime.strip_prefix("data:").and_then(ImageFormat::from_mime_type).ok_or_else(foreign)?;
        check_room(data.len())?;
        let file = STANDARD.decode(data).map_err(damaged)?;
        let strip = decode(&file, format, None)?;
        let follows_on = top <= covered && strips.last().is_none_or(|(last, _)| *last < top);
        area += if let Pixels::Colour { .. } = strip { strip.rows() * strip.cols() } else { 0 };
        if !follows_on || strip.cols() != cols || area > 2 * MAX_PIXELS {
            return Err(foreign());
        }
        (covered, lossy) = (top + strip.rows(), is_lossy(&file, format));
        strips.push((top, strip));
    }
    if covered != rows {
        return Err(foreign());
    }
    let pixels = match <[_; 1]>::try_from(strips) {
        Ok([(_, whole)]) => whole,
        Err(strips) => joined(rows, cols, &strips)?,
    };
    Ok((pixels, lossy))
}

fn joined(rows: usize, cols: usize, strips: &[(usize, Pixels)]) -> Result<Pixels, Error> {
    let paint = |row: usize, line: &mut [Rgb]| {
        let (top, strip) = &strips[strips.partition_point(|(top, _)| *top <= row) - 1];
        strip.copy_row(row - top, line);
    };
    if let Some(picture) = two_tone::from_rows(rows, cols, paint)? {
        return Ok(Pixels::TwoTone(picture));
    }
    let mut rgb = zeroed(3 * Some(rows * cols).filter(|&area| area <= MAX_PIXELS).ok_or_else(foreign)?)?;
    rgb.as_chunks_mut().0.chunks_exact_mut(cols).enumerate().for_each(|(row, line)| paint(row, line));
    Ok(Pixels::Colour { cols, rgb })
}

/// The rows and columns of an element, if a grid can have as many.
fn size(element: &str) -> Option<(usize, usize)> {
    let [rows, cols] = ["height", "width"].map(|name| attribute(element, name)?.parse().ok());
    rows.zip(cols).filter(|&(rows, cols)| Bitmap::check_size(rows, cols).is_ok())
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

/// Fills the boxes of paths such as `M4 4h20v8H4z`, all of one colour, which may cover the paper once.
fn boxes(mut bits: Bitmap, paths: &[&str]) -> Option<Bitmap> {
    let (rows, mut uncovered) = (bits.rows(), bits.rows() * bits.cols());
    let is_wall = |path: &&&str| attribute(path, "fill") == attribute(paths[0], "fill");
    let shapes: Vec<_> = paths.iter().map(|path| attribute(Some(path).filter(is_wall)?, "d")).collect::<Option<_>>()?;
    for shape in shapes.iter().flat_map(|shapes| shapes.split_terminator('z')) {
        let numbers = shape
            .strip_prefix('M')?
            .split([' ', 'h', 'v', 'H'])
            .map(|number| number.parse::<u16>().ok().map(usize::from));
        let [x, y, width, height, _] = numbers.collect::<Option<Vec<_>>>()?[..] else { return None };
        uncovered = uncovered.checked_sub(width.max(1) * height)?;
        (y..rows.min(y + height)).for_each(|row| bits.fill(row, x..x + width, true));
    }
    Some(bits)
}
