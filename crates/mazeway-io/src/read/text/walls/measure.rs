//! Measuring how well some symbols do as the walls, on the outline and in a corner of the table.

use mazeway::internal::{Component, Components, Connectivity, open_squares};
use mazeway::{Bitmap, Cell};

use super::Terrain;
use crate::Error;
use crate::read::text::{HALF, Measures, Opening, ratio, share};

/// The rows and columns of the corner that is looked at.
const WINDOW: usize = 48;
/// The outline of a smaller table may be one symbol by chance.
const SHORTEST_SIDE: usize = 5;
/// Corridors fill at least this share of a maze. Less is an obstacle in a field.
const CORRIDORS: f32 = 0.3;
/// What each kind of unexplained symbol counts for, beside its share of the cells.
const UNEXPLAINED_KIND: f32 = 0.25;
/// What floor in both corners counts for as ends; an empty field has it too.
const CORNERS: f32 = 0.3;

impl Terrain<'_> {
    pub(super) fn measure(&self, walls: &[u8]) -> Result<Measures, Error> {
        let (census, table, floor) = (self.census, self.census.table, self.floor_beside(walls));
        let is_floor = |cell| !walls.contains(&table.get(cell));
        let (rows, cols) = (table.rows.len().min(WINDOW), table.cols.min(WINDOW));
        let window: Vec<_> = (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)).collect();
        let window = Bitmap::from_values(rows, cols, &window, is_floor)?;
        // What the window cuts off may all be joined beyond it.
        let is_cut_off = |piece: &&Component| piece.rows.end == WINDOW || piece.cols.end == WINDOW;
        let pieces = Components::new(&window, Connectivity::Four)?.all;
        let cut_off = pieces.iter().filter(is_cut_off).map(|piece| piece.area).sum();
        let largest = pieces.iter().map(|piece| piece.area).fold(cut_off, usize::max);
        let open_ground = (1..rows).map(|row| open_squares(window.row(row - 1), window.row(row))).sum();
        let narrowness = 1.0 - HALF * ratio(open_ground, window.count());
        let corridors = (ratio(largest, rows * cols) / CORRIDORS).min(1.0) * narrowness;
        let openings = self.outline.openings(is_floor);

        let others = self.those(|code| code != floor && !walls.contains(&code));
        let (marks, mut unexplained): (Vec<u8>, Vec<u8>) = others.iter().partition(|&&code| census.count(code) == 1);
        unexplained.retain(|&code| self.likeness(code) > -HALF);
        let kinds = unexplained.len() + marks.len().saturating_sub(2);
        let is_marked = |gap: &&Opening| marks.iter().any(|&code| gap.distance(census.first(code)) == 0);
        let gaps = openings.iter().flatten().filter(|gap| !is_marked(gap)).count();
        let usable_gaps = if gaps <= 2 { gaps as f32 } else { 0.0 };
        let reachable = share(&marks, |&code| table.beside(census.first(code)).any(|side| !walls.contains(&side)));
        let corners = [Cell::default(), Cell::new(table.rows.len() - 1, table.cols - 1)];
        // A frame says less than the walls within it.
        let wall = walls
            .iter()
            .map(|&code| (self.is_inner(code), self.likeness(code)))
            .reduce(|a, b| if a < b { b } else { a });
        Ok(Measures {
            convention: (wall.unwrap_or_default().1 - self.likeness(floor)) / 2.0,
            explained: 1.0 - UNEXPLAINED_KIND * kinds as f32 - census.share_of(&unexplained),
            enclosure: match openings.filter(|_| rows.min(cols) >= SHORTEST_SIDE).as_deref() {
                Some([] | [_] | [_, _]) => corridors,
                Some(_) => HALF * corridors,
                None => 0.0,
            },
            regularity: ratio(largest, window.count()),
            ends: match marks.len() {
                0 if self.stated.is_trusted => f32::from(self.stated.fits(is_floor)),
                0 if usable_gaps == 0.0 => CORNERS * f32::from(corners.into_iter().all(is_floor)),
                0 | 1 => ((reachable + usable_gaps) / 2.0).min(1.0),
                _ => reachable,
            },
        })
    }
}
