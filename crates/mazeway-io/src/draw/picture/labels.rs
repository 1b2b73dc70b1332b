//! Lettering and plain boxes, painted a row at a time.

use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};

use crate::maze::pixels::{Rgb, blend};

const HEIGHT: RasterHeight = RasterHeight::Size16;
const WEIGHT: FontWeight = FontWeight::Bold;
/// A viewer shrinks a picture to about this many pixels, so the letters of a larger one are enlarged to match.
const SCREEN: usize = 900;

/// The length of a picture that is in view at once. A long strip is scrolled, not shrunk.
pub(super) fn viewed_side(rows: usize, cols: usize) -> usize {
    rows.max(cols).min(4 * rows.min(cols))
}

/// Letters of a size that can be read when the whole picture is in view.
#[derive(Clone, Copy)]
pub(super) struct Font {
    /// The pixels to one of a letter's own, which is also the width of a thin line.
    pub zoom: usize,
}

impl Font {
    pub fn for_picture(rows: usize, cols: usize) -> Self {
        Self { zoom: ((viewed_side(rows, cols) + SCREEN / 2) / SCREEN).max(1) }
    }

    pub fn height(self) -> usize {
        HEIGHT.val() * self.zoom
    }

    pub fn width(self, text: &str) -> usize {
        text.len() * get_raster_width(WEIGHT, HEIGHT) * self.zoom
    }

    pub fn label(self, text: String, top: usize, left: usize, colour: Rgb) -> Label {
        let (rows, cols) = (top..top + self.height(), left..left + self.width(&text));
        Label { rows, cols, colour, ink: Ink::Letters(text, self) }
    }
}

pub(super) struct Label {
    rows: Range<usize>,
    cols: Range<usize>,
    colour: Rgb,
    ink: Ink,
}

enum Ink {
    /// All of the box, with this opacity.
    Even(u8),
    Letters(String, Font),
}

impl Label {
    pub fn bar(rows: Range<usize>, cols: Range<usize>, colour: Rgb, opacity: u8) -> Self {
        Self { rows, cols, colour, ink: Ink::Even(opacity) }
    }

    pub fn paint(&self, row: usize, line: &mut [Rgb]) {
        if !self.rows.contains(&row) {
            return;
        }
        let pixels = line.iter_mut().skip(self.cols.start).take(self.cols.len());
        match &self.ink {
            Ink::Even(opacity) => pixels.for_each(|pixel| *pixel = blend(*pixel, self.colour, *opacity)),
            Ink::Letters(text, Font { zoom }) => {
                let letters = text.chars().filter_map(|letter| get_raster(letter, WEIGHT, HEIGHT));
                let covers = letters.flat_map(|letter| letter.rows().nth((row - self.rows.start) / zoom)).flatten();
                let covers = covers.flat_map(|&cover| std::iter::repeat_n(cover, *zoom));
                pixels.zip(covers).for_each(|(pixel, cover)| *pixel = blend(*pixel, self.colour, cover));
            }
        }
    }
}

/// The least of 1, 2, 5, 10, 20 and so on, or of their tenths, that is `least` or more.
pub(super) fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power)
}
