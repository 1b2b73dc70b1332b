//! SVG. Only numbers, colours and our own captions are written, so nothing from the input needs escaping.

use std::io::{self, Write};
use std::ops::Range;

use base64::{engine::general_purpose::STANDARD, write::EncoderWriter};
use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use mazeway::Cell;
use mazeway::internal::{Grow, filled};

use super::document::{Document, LONGEST_ELEMENT};
use super::marks::{Caption, Dot, GLOW_OPACITY, Line, Marks, PAPER, Point, ROUTE, bends};
use super::plan::Plan;
use super::raster::{Backdrop, Painter, Texture};
use super::tiling::{SEAM, Tiling};
use crate::Error;
use crate::interrupt::Interrupt;
use crate::maze::pixels::Rgb;

/// The most bytes of raw pixels in a strip. Noise may compress to half as much again, and base64 adds a third.
const STRIP_BYTES: usize = LONGEST_ELEMENT / 2;
/// The most boxes in a path, and points in a line. None takes over 32 bytes.
const MOST_SHAPES: usize = LONGEST_ELEMENT / 32;
/// The rows of a strip that the next one covers, so that no seam shows when zoomed out. JPEG's blocks divide it.
const OVERLAP: usize = 16;
/// Keeps the lines of a photo sharp, in about as many bytes as a camera takes.
const JPEG_QUALITY: u8 = 80;
/// In pixels: as large as the letters of a PNG.
const LETTER_SIZE: usize = 13;

pub(super) fn write_plan(plan: &Plan, out: &mut dyn Write, interrupt: Interrupt) -> Result<(), Error> {
    if plan.scale.is_fine() || plan.scale.tiling.is_some_and(|tiling| !tiling.has_distinct_cells()) {
        return write_over(&plan.backdrop(), &plan.marks()?, out, interrupt);
    }
    let ((rows, cols), grid) = (plan.scale.size(plan.maze), plan.maze.grid());
    let mut out = Document::begin(rows, cols, out)?;
    writeln!(out, r#"<rect width="{cols}" height="{rows}" fill="{}"/>"#, hex(PAPER))?;
    if let Some(tiling) = plan.scale.tiling {
        write_cells(plan, tiling, &mut out)?;
        return Ok(finish(&plan.marks()?, out)?);
    }
    let mut boxes = Vec::new();
    for row in 0..grid.rows() {
        let colours: Vec<_> = (0..grid.cols()).map(|col| (plan.colour(Cell::new(row, col)), col)).collect();
        let mut runs = colours.chunk_by(|a, b| a.0 == b.0).filter(|run| run[0].0 != PAPER);
        runs.try_for_each(|run| boxes.try_push((run[0].0, row, run[0].1..run[0].1 + run.len())))?;
    }
    // A path for each colour has no seams between its rows.
    boxes.sort_unstable_by_key(|(colour, row, cols)| (*colour, *row, cols.start));
    for boxes in boxes.chunk_by(|a, b| a.0 == b.0).flat_map(|boxes| boxes.chunks(MOST_SHAPES)) {
        write!(out, r#"<path shape-rendering="crispEdges" fill="{}" d=""#, hex(boxes[0].0))?;
        for (_, row, cols) in boxes {
            let (x, y) = (plan.scale.pixels(cols.clone()), plan.scale.pixels(*row..row + 1));
            write!(out, "M{} {}h{}v{}H{}z", x.start, y.start, x.len(), y.len(), x.start)?;
        }
        out.end_element()?;
    }
    Ok(finish(&plan.marks()?, out)?)
}

/// A polygon for each cell that shows.
fn write_cells(plan: &Plan, tiling: Tiling, out: &mut Document) -> io::Result<()> {
    let (grid, seam) = (plan.maze.grid(), format!(r#"stroke="{}""#, hex(SEAM)));
    writeln!(out, "<g {}>", if tiling.has_seams() { &seam } else { r#"shape-rendering="crispEdges""# })?;
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| Cell::new(row, col)));
    for cell in cells.filter(|&cell| tiling.has_seams() || plan.colour(cell) != PAPER) {
        write!(out, r#"<polygon fill="{}" points=""#, hex(plan.colour(cell)))?;
        tiling.outline(cell).try_for_each(|[x, y]| write!(out, "{x:.1},{y:.1} "))?;
        out.end_element()?;
    }
    writeln!(out, "</g>")
}

/// Embeds `backdrop` as pixels, in as many strips as it takes.
pub(super) fn write_over(
    backdrop: &Backdrop,
    marks: &Marks,
    out: &mut dyn Write,
    interrupt: Interrupt,
) -> Result<(), Error> {
    let (rows, cols) = backdrop.size();
    let mut out = Document::begin(rows, cols, out)?;
    let bits_a_pixel = if let Backdrop::TwoTone(..) = backdrop { 1 } else { 24 };
    let height =
        (8 * STRIP_BYTES / bits_a_pixel / cols).saturating_sub(2 * OVERLAP).next_multiple_of(OVERLAP).max(OVERLAP);
    for top in (0..rows.saturating_sub(OVERLAP).max(1)).step_by(height) {
        let strip = top..rows.min(top + height + OVERLAP);
        write!(out, r#"<image y="{top}" width="{cols}" height="{}" "#, strip.len())?;
        match backdrop {
            Backdrop::Painted { texture: Texture::Lossy, paint, .. } => {
                embed(r#"href="data:image/jpeg"#, &mut out, |file| write_jpeg(paint, strip, cols, file))?
            }
            _ => embed(r#"style="image-rendering:pixelated" href="data:image/png"#, &mut out, |file| {
                backdrop.write_rows(strip, &Marks::default(), file, interrupt)
            })?,
        }
    }
    Ok(finish(marks, out)?)
}

/// Ends an element with the attribute that `opening` begins, which holds the file that `write` writes.
fn embed(
    opening: &str,
    out: &mut Document,
    write: impl FnOnce(&mut dyn Write) -> Result<(), Error>,
) -> Result<(), Error> {
    write!(out, "{opening};base64,")?;
    let mut text = EncoderWriter::new(out, &STANDARD);
    write(&mut text)?;
    Ok(text.finish()?.end_element()?)
}

/// The photo's own file would be as small, but would pass on where and when it was taken.
fn write_jpeg(paint: &Painter, rows: Range<usize>, cols: usize, out: &mut dyn Write) -> Result<(), Error> {
    let mut pixels = filled(PAPER, rows.len() * cols)?;
    pixels.chunks_exact_mut(cols).zip(rows.clone()).for_each(|(line, row)| paint(row, line));
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY);
    encoder
        .encode(pixels.as_flattened(), cols as u32, rows.len() as u32, ExtendedColorType::Rgb8)
        .map_err(io::Error::other)?;
    Ok(out.write_all(&file)?)
}

fn finish(marks: &Marks, mut out: Document) -> io::Result<()> {
    match &marks.line {
        Line::None => {}
        &Line::Pixels { route, scale, glow } => {
            // The first cell's middle is that of the pixel `scale - 1`.
            let points = || bends(route).map(|point| point.map(|at| (at + 0.5) * scale as f64 - 0.5));
            if glow > 0 {
                writeln!(out, r#"<g opacity="{:.2}">"#, f64::from(GLOW_OPACITY) / 255.0)?;
                polyline(points(), (2 * glow + 1) as f64, ROUTE, &mut out)?;
                writeln!(out, "</g>")?;
            }
            polyline(points(), 1.0, ROUTE, &mut out)?
        }
        Line::Smooth { points, width } => polyline(points.iter().copied(), *width, ROUTE, &mut out)?,
    }
    marks.paths.iter().try_for_each(|path| polyline(path.points.iter().copied(), path.width, path.colour, &mut out))?;
    for Dot { centre: [x, y], radius, colour } in &marks.dots {
        write!(out, r#"<circle cx="{x}" cy="{y}" r="{radius:.1}" fill="{}"#, hex(*colour))?;
        out.end_element()?;
    }
    for Caption { centre: [x, y], text, zoom, colour } in &marks.captions {
        let (size, style) =
            (LETTER_SIZE * zoom, r#"dy=".35em" text-anchor="middle" font-family="sans-serif" font-weight="bold""#);
        writeln!(
            out,
            r#"<text x="{x:.1}" y="{y:.1}" {style} font-size="{size}" fill="{}">{text}</text>"#,
            hex(*colour)
        )?;
    }
    out.end()
}

fn polyline(points: impl Iterator<Item = Point>, width: f64, colour: Rgb, out: &mut Document) -> io::Result<()> {
    let mut points = points.peekable();
    while points.peek().is_some() {
        write!(out, r#"<polyline fill="none" stroke="{}" stroke-width="{width:.1}" "#, hex(colour))?;
        write!(out, r#"stroke-linecap="round" stroke-linejoin="round" points=""#)?;
        points.by_ref().take(MOST_SHAPES).try_for_each(|[x, y]| write!(out, "{x:.1},{y:.1} "))?;
        // The next line begins where this one ends.
        points.peek().map_or(Ok(()), |[x, y]| write!(out, "{x:.1},{y:.1} "))?;
        out.end_element()?;
    }
    Ok(())
}

fn hex([red, green, blue]: Rgb) -> String {
    format!("#{red:02x}{green:02x}{blue:02x}")
}
