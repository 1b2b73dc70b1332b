//! From a file's bytes to opaque, upright pixels, refusing what would take more memory than the file warrants.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, metadata::Orientation};

use super::limits::{MAX_BYTES, MAX_PIXELS, check_size, damaged};
use super::two_tone;
use crate::Error;
use crate::maze::pixels::{BLACK, Matte, Pixels, WHITE, brightness};
use crate::memory::check_room;

/// Without a `matte`, transparent pixels lie on white, or on black if all that is drawn is white.
pub(super) fn decode(bytes: &[u8], format: ImageFormat, matte: Option<Matte>) -> Result<Pixels, Error> {
    if !format.reading_enabled() {
        return Err(unknown_format());
    }
    guarded(|| {
        if format == ImageFormat::Png
            && let Some(picture) = two_tone::stream_png(bytes, matte.unwrap_or(Matte::Behind(WHITE)))?
        {
            return Ok(Pixels::TwoTone(picture));
        }
        opaque(decode_whole(bytes, format)?, matte)
    })
}

/// Turns a decoder's panic into an error.
pub(super) fn guarded<T>(decode: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    crate::read::foreign::guarded("the picture", decode)
}

/// `matte` is as for [`decode`].
pub(super) fn opaque(image: DynamicImage, matte: Option<Matte>) -> Result<Pixels, Error> {
    let (cols, rgb) = (image.width() as usize, flatten(image, matte));
    Ok(two_tone::from_rgb(cols, rgb.as_chunks().0)?.map_or(Pixels::Colour { cols, rgb }, Pixels::TwoTone))
}

/// Refuses a picture that can't be held whole, in as many `bytes`.
pub(super) fn check_whole(rows: usize, cols: usize, bytes: u64) -> Result<(), Error> {
    if rows * cols > MAX_PIXELS || bytes > MAX_BYTES as u64 {
        return Err(Error::too_large(format!(
            "the picture is too large: {cols} by {rows} pixels, where the limit is {} million, or half that at 16 bits; \
             scale it down, or save it as a black and white PNG",
            MAX_PIXELS / 1_000_000
        )));
    }
    Ok(())
}

pub(super) fn unknown_format() -> Error {
    Error::unsupported("the picture isn't a PNG, JPEG, GIF, BMP, WebP or PNM file; save it as one")
}

/// Whether the file was compressed with loss.
pub(super) fn is_lossy(bytes: &[u8], format: ImageFormat) -> bool {
    // A WebP's pixels are in a chunk `VP8 ` if they are lossy, and in `VP8L` if not.
    let lossless_chunk = || memchr::memmem::find(bytes, b"VP8L");
    let lossy_chunk = || memchr::memmem::find(bytes, b"VP8 ");
    format == ImageFormat::Jpeg
        || format == ImageFormat::WebP
            && lossy_chunk().is_some_and(|at| lossless_chunk().is_none_or(|other| at < other))
}

fn decode_whole(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, Error> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    let (cols, rows) = decoder.dimensions();
    check_size(rows as usize, cols as usize, bytes, format)?;
    check_whole(rows as usize, cols as usize, decoder.total_bytes())?;
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(damaged("the JPEG data has no end"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    // Beside the pixels, there is at any time one of: a decoder's own copy, a turned one, and one in plain colours.
    let (decoded, pixels) = (decoder.total_bytes() as usize, rows as usize * cols as usize);
    check_room(decoded + (2 * decoded).min(MAX_BYTES).max(4 * pixels))?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether an end marker follows the first scan. The decoder would fill a missing part with grey.
fn jpeg_is_whole(bytes: &[u8]) -> bool {
    let mut rest = &bytes[2..];
    loop {
        rest = match rest {
            [0xFF, 0xDA, scans @ ..] => return memchr::memmem::find(scans, b"\xFF\xD9").is_some(),
            [0xFF, 0xC0..=0xFE, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, after @ ..] => after,
            [] => return false,
        }
    }
}

fn flatten(image: DynamicImage, matte: Option<Matte>) -> Vec<u8> {
    if !image.has_alpha() {
        return image.into_rgb8().into_raw();
    }
    let mut bytes = image.into_rgba8().into_raw();
    let shows_on_white = |&[red, green, blue, alpha]: &[u8; 4]| alpha > 127 && brightness([red, green, blue]) < 216;
    let contrasting = || Matte::Behind(if bytes.as_chunks().0.iter().any(shows_on_white) { WHITE } else { BLACK });
    let matte = matte.unwrap_or_else(contrasting);
    let count = bytes.len() / 4;
    for at in 0..count {
        let colour = matte.apply(bytes.as_chunks().0[at]);
        bytes[3 * at..][..3].copy_from_slice(&colour);
    }
    bytes.truncate(3 * count);
    bytes
}
