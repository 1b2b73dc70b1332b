//! A map's layers of tiles, laid out on one grid.

use mazeway::Cell;
use mazeway::internal::{Grow, zeroed};

use super::map::Layer;
use crate::Error;

/// The most tiles in all layers together, and the most cells in the box around them.
const MAX_TILES: u64 = 32_000_000;
const MAX_CELLS: u64 = 16_000_000;

/// A layer, or a chunk of one, that isn't empty.
struct Part<'a> {
    layer: &'a str,
    bounds: &'a Layer,
    tiles: Vec<u32>,
}

impl Part<'_> {
    /// Each tile, after its `x` and `y`.
    fn placed(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let rows = self.tiles.chunks(self.bounds.width as usize).zip(i64::from(self.bounds.y)..);
        rows.flat_map(|(row, y)| row.iter().zip(i64::from(self.bounds.x)..).map(move |(&tile, x)| ([x, y], tile)))
    }
}

pub(super) struct Stack<'a> {
    parts: Vec<Part<'a>>,
    /// Tiled's `x` and `y` of the first cell.
    pub origin: [i64; 2],
    pub size: Cell,
}

impl<'a> Stack<'a> {
    /// An `infinite` map reaches as far as its tiles do.
    pub fn new(layers: &[&'a Layer], infinite: bool) -> Result<Self, Error> {
        let too_large = || {
            let (cells, tiles) = (MAX_CELLS / 1_000_000, MAX_TILES / 1_000_000);
            Error::too_large(format!(
                "the Tiled map is too large: over {cells} million cells, or {tiles} million tiles"
            ))
        };
        let all = || layers.iter().flat_map(|&layer| layer.parts().map(move |part| (layer, part)));
        if all().map(|(_, part)| u64::from(part.width) * u64::from(part.height)).fold(0, u64::saturating_add)
            > MAX_TILES
        {
            return Err(too_large());
        }
        let mut parts = Vec::new();
        for (layer, bounds) in all() {
            let tiles = layer.tiles(bounds)?;
            if tiles.iter().any(|&tile| tile != 0) {
                parts.try_push(Part { layer: &layer.name, bounds, tiles })?;
            }
        }
        if parts.is_empty() {
            return Err(Error::unsupported("the Tiled map has no tiles, and only tiles are read as walls"));
        }
        let (mut origin, mut last) = ([i64::MAX; 2], [i64::MIN; 2]);
        for ([x, y], _) in parts.iter().flat_map(Part::placed).filter(|&(_, tile)| tile != 0 || !infinite) {
            (origin, last) = ([origin[0].min(x), origin[1].min(y)], [last[0].max(x), last[1].max(y)]);
        }
        let [cols, rows] = [0, 1].map(|axis| last[axis].abs_diff(origin[axis]) + 1);
        if rows.saturating_mul(cols) > MAX_CELLS {
            return Err(too_large());
        }
        Ok(Self { parts, origin, size: Cell::new(rows as usize, cols as usize) })
    }

    /// The names of the layers, from the bottom up.
    pub fn names(&self) -> Vec<&'a str> {
        let mut seen = std::collections::HashSet::new();
        self.parts.iter().map(|part| part.layer).filter(|&name| seen.insert(name)).collect()
    }

    /// The topmost tile of each cell, among those that `count`, given their layer's name.
    pub fn merged(&self, counts: impl Fn(&str, u32) -> bool) -> Result<Vec<u32>, Error> {
        let mut merged = zeroed(self.size.row * self.size.col)?;
        for part in &self.parts {
            for ([x, y], tile) in part.placed().filter(|&(_, tile)| tile != 0 && counts(part.layer, tile)) {
                merged[(y - self.origin[1]) as usize * self.size.col + (x - self.origin[0]) as usize] = tile;
            }
        }
        Ok(merged)
    }
}
