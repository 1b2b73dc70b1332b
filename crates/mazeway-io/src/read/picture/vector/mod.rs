//! SVG and PDF. Each is surveyed, which settles how large to draw it and whether that can be afforded; then it is drawn,
//! and read as any picture is.

#[cfg(feature = "pdf")]
mod pdf;
#[cfg(feature = "pdf")]
mod streams;
#[cfg(feature = "svg")]
mod strips;
mod survey;
#[cfg(feature = "svg")]
mod svg;
#[cfg(feature = "svg")]
mod svg_limits;

use image::RgbaImage;

use super::decode::opaque;
use super::limits::damaged;
use crate::Error;
use crate::maze::pixels::Pixels;
#[cfg(feature = "pdf")]
pub(crate) use pdf::read as read_pdf;
#[cfg(feature = "svg")]
pub(crate) use svg::read as read_svg;

/// What a renderer drew.
fn pixels(rows: usize, cols: usize, rgba: Vec<u8>) -> Result<Pixels, Error> {
    let image = RgbaImage::from_raw(cols as u32, rows as u32, rgba).filter(|image| !image.is_empty());
    opaque(image.ok_or_else(|| damaged("it has no size"))?.into(), None)
}

/// The refusal of a drawing that is past a limit.
fn too_complex(why: &str) -> Error {
    Error::too_large(format!("the drawing is too complex: {why}; save the maze alone, or as a PNG"))
}
