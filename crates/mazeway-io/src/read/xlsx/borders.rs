//! A maze that is drawn with the borders of a sheet's cells, as a maze of thin walls.

use std::ops::RangeInclusive;

use mazeway::Cell;
use mazeway::internal::{collected, filled};

use super::sheet::{Area, Drawn, Sheet, Weight};
use crate::Error;

/// A maze has walls on about half the sides between its rooms. A table has lines on all of them, or on few.
const WALLED_SHARE: RangeInclusive<f64> = 0.2..=0.8;
/// The characters from one post to the next.
const PITCH: usize = 4;

/// The line along the top or the left of a cell.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Side {
    cell: Cell,
    is_top: bool,
}

/// The cells that the walls enclose, or none if the borders look like a table's.
pub(super) fn count(sheet: &Sheet) -> Result<usize, Error> {
    Ok(walls(sheet)?.map_or(0, |(_, area)| area.size.row * area.size.col))
}

/// All the borders if they leave corridors, and else the thick ones if those do.
fn walls(sheet: &Sheet) -> Result<Option<(Vec<Side>, Area)>, Error> {
    for least in [Weight::Thin, Weight::Thick] {
        let mut walls = collected(sheet.cells.iter().flat_map(|used| {
            let Cell { row, col } = used.place;
            let sides = [(row, col, true), (row + 1, col, true), (row, col, false), (row, col + 1, false)];
            let drawn = sides.into_iter().zip(used.look.sides).filter(move |&(_, weight)| weight >= least);
            drawn.map(|((row, col, is_top), _)| Side { cell: Cell::new(row, col), is_top })
        }))?;
        walls.sort_unstable();
        walls.dedup();
        let far_post =
            |&Side { cell, is_top }| Cell::new(cell.row + usize::from(!is_top), cell.col + usize::from(is_top));
        let Ok(Some(posts)) = Area::around(walls.iter().flat_map(|side| [side.cell, far_post(side)])) else { continue };
        let (rows, cols) = (posts.size.row - 1, posts.size.col - 1);
        let outline = 2 * (rows + cols);
        let inner = (rows * posts.size.col + cols * posts.size.row).saturating_sub(outline);
        let has_inner_walls =
            |is_top| walls.iter().filter(|side| side.is_top == is_top).count() > 2 * if is_top { cols } else { rows };
        if WALLED_SHARE.contains(&(walls.len().saturating_sub(outline) as f64 / inner as f64))
            && has_inner_walls(true)
            && has_inner_walls(false)
        {
            return Ok(Some((walls, Area { first: posts.first, size: Cell::new(rows, cols) })));
        }
    }
    Ok(None)
}

pub(super) fn draw(sheet: &Sheet) -> Result<Option<Drawn>, Error> {
    let Some((walls, area)) = walls(sheet)? else { return Ok(None) };
    let width = PITCH * area.size.col + 2;
    let mut text = filled(b' ', (2 * area.size.row + 1) * width)?;
    for (row, line) in text.chunks_exact_mut(width).enumerate() {
        line.iter_mut().step_by(PITCH).filter(|_| row % 2 == 0).for_each(|post| *post = b'+');
        line[width - 1] = b'\n';
    }
    let post = |cell: Cell| 2 * (cell.row - area.first.row) * width + PITCH * (cell.col - area.first.col);
    for Side { cell, is_top } in walls {
        match is_top {
            true => text[post(cell)..][1..PITCH].fill(b'-'),
            false => text[post(cell) + width] = b'|',
        }
    }
    for cell in sheet.cells.iter().filter(|cell| area.within(cell.place).is_some()) {
        text[post(cell.place) + width + PITCH / 2] = cell.mark().unwrap_or(b' ');
    }
    Ok(Some(Drawn { text, area, legend: String::new() }))
}
