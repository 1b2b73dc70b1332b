//! The limits of pictures, and the refusals that all their decoders share.

use std::fmt::Display;

use image::ImageFormat;
use mazeway::Bitmap;

use crate::Error;
use crate::read::foreign;

/// The most pixels in a picture that is held in full colour, or that needs more than its edges looked at.
pub(super) const MAX_PIXELS: usize = 120_000_000;

/// The most bytes that a decoder may produce, or use on the side.
pub(super) const MAX_BYTES: usize = 4 * MAX_PIXELS;

pub(super) fn damaged(why: impl Display) -> Error {
    foreign::damaged("the picture", why)
}

/// Refuses a size past the grid's limits, or one that no file of this length can fill.
pub(super) fn check_size(rows: usize, cols: usize, bytes: &[u8], format: ImageFormat) -> Result<(), Error> {
    Bitmap::check_size(rows, cols)?;
    let pixels_a_byte = match format {
        ImageFormat::Pnm => 8,
        ImageFormat::Bmp => 128,
        ImageFormat::Jpeg => 512,
        // Its codes may take no bits at all.
        ImageFormat::WebP => return Ok(()),
        // Deflate's limit, at a bit a pixel, which is above GIF's.
        _ => 8 * 1032,
    };
    if rows * cols / pixels_a_byte > bytes.len() {
        return Err(damaged(format!("{} bytes can't hold {cols} by {rows} pixels", bytes.len())));
    }
    Ok(())
}
