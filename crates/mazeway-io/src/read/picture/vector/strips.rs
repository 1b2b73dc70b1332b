//! An SVG that only holds a picture, whole or in strips, as Mazeway writes a large maze. Its pixels are taken as they
//! are, which is exact, and takes a bit for each where a renderer takes four bytes.

use image::ImageFormat;
use mazeway::internal::zeroed;
use resvg::usvg::{Group, Image, ImageKind, Node, Transform, Tree};

use super::super::decode::{check_whole, decode, is_lossy};
use super::super::limits::MAX_PIXELS;
use super::super::two_tone;
use super::too_complex;
use crate::Error;
use crate::maze::pixels::{Pixels, Rgb};

/// Fitting a picture to its own size moves its edges by less than this many pixels.
const ROUNDING: f32 = 0.02;

/// The pixels, and whether they were compressed with loss. `None` if the SVG is anything else.
pub(super) fn read(tree: &Tree) -> Result<Option<(Pixels, bool)>, Error> {
    let mut images = Vec::new();
    let (rows, cols) = (tree.size().height() as usize, tree.size().width() as usize);
    if !gather(tree.root(), &mut images) || !fill_page(&images, tree) {
        return Ok(None);
    }
    mazeway::Bitmap::check_size(rows, cols)?;
    let (mut strips, mut coloured, mut lossy) = (Vec::new(), 0, false);
    for image in images {
        let (file, format) = match image.kind() {
            ImageKind::PNG(file) => (file, ImageFormat::Png),
            ImageKind::JPEG(file) => (file, ImageFormat::Jpeg),
            _ => return Ok(None),
        };
        let strip = decode(file, format, None)?;
        if (strip.rows(), strip.cols()) != (image.size().height() as usize, cols) {
            return Ok(None);
        }
        coloured += if let Pixels::Colour { .. } = strip { strip.rows() * cols } else { 0 };
        if coloured > 2 * MAX_PIXELS {
            return Err(too_complex("its pictures have too many pixels"));
        }
        lossy = is_lossy(file, format);
        strips.push((image.abs_transform().ty.round() as usize, strip));
    }
    let pixels = match <[_; 1]>::try_from(strips) {
        Ok([(_, whole)]) => whole,
        Err(strips) => joined(rows, cols, &strips)?,
    };
    Ok(Some((pixels, lossy)))
}

/// Whether the group holds nothing but plain images.
fn gather<'a>(group: &'a Group, images: &mut Vec<&'a Image>) -> bool {
    !group.should_isolate()
        && group.children().iter().all(|node| match node {
            Node::Group(inner) => gather(inner, images),
            Node::Image(image) => {
                images.push(image);
                image.is_visible()
            }
            _ => false,
        })
}

/// Whether each image is as wide as the page, at its own size, and begins in or just below the lower half of the last.
fn fill_page(images: &[&Image], tree: &Tree) -> bool {
    let bottom = images.iter().try_fold(0.0..=0.0, |next, image| {
        let Transform { sx, kx, ky, sy, tx, ty } = image.abs_transform();
        let (top, size) = (ty.round(), image.size());
        let drifts = [(sx - 1.0) * size.width(), (sy - 1.0) * size.height(), kx, ky, tx, ty - top];
        let is_plain = drifts.iter().all(|drift| drift.abs() < ROUNDING);
        (is_plain && next.contains(&top) && size.width() == tree.size().width())
            .then_some(top + size.height() / 2.0..=top + size.height())
    });
    bottom.is_some_and(|next| *next.end() == tree.size().height())
}

fn joined(rows: usize, cols: usize, strips: &[(usize, Pixels)]) -> Result<Pixels, Error> {
    let paint = |row: usize, line: &mut [Rgb]| {
        let (top, strip) = &strips[strips.partition_point(|(top, _)| *top <= row) - 1];
        strip.copy_row(row - top, line);
    };
    if let Some(picture) = two_tone::from_rows(rows, cols, paint)? {
        return Ok(Pixels::TwoTone(picture));
    }
    check_whole(rows, cols, 0)?;
    let mut rgb = zeroed(3 * rows * cols)?;
    rgb.as_chunks_mut().0.chunks_exact_mut(cols).enumerate().for_each(|(row, line)| paint(row, line));
    Ok(Pixels::Colour { cols, rgb })
}
