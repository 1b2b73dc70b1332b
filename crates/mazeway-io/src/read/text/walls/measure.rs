//! Measuring how well some symbols do as the walls, on the outline and in a corner of the table.

use mazeway::internal::{Component, Components, Connectivity, open_squares};
use mazeway::{Bitmap, Cell};

use super::Terrain;
use crate::Error;
use crate::read::text::sample::{HALF, MOST, mode, ratio, sample, share};
use crate::read::text::score::Measures;
use crate::read::text::table::{Row, Table};

/// The rows and columns of the corner that is looked at, and the most cells of a side.
const WINDOW: usize = 48;
const LONGEST_SIDE: usize = 1 << 13;
/// The outline of a smaller table may be one symbol by chance.
const SHORTEST_SIDE: usize = 5;
/// Corridors fill at least this share of a maze. Less is an obstacle in a field.
const CORRIDORS: f32 = 0.3;
/// What each kind of unexplained symbol counts for, beside its share of the cells.
const UNEXPLAINED_KIND: f32 = 0.25;
/// What floor in both corners counts for as ends; an empty field has it too.
const CORNERS: f32 = 0.3;

pub struct Outline {
    /// Cells from all round the table, in order.
    pub cells: Vec<u8>,
    /// The symbols that occur within it.
    inner: [bool; 256],
}

impl Outline {
    pub fn of(table: &Table) -> Self {
        let (rows, bottom) = (|| sample(&table.rows), table.rows.len() - 1);
        let right = mode(rows().map(Row::width)).saturating_sub(1);
        let left = mode(rows().map(Row::indent)).min(right);
        let (across, down) =
            ((left..right).step_by(1 + right / LONGEST_SIDE), (0..bottom).step_by(1 + bottom / LONGEST_SIDE));
        let top_and_right =
            across.clone().map(|col| Cell::new(0, col)).chain(down.clone().map(|row| Cell::new(row, right)));
        let the_rest = across
            .map(|col| Cell::new(bottom, right + left - col))
            .chain(down.map(|row| Cell::new(bottom - row, left)));
        let mut inner = [false; 256];
        for row in sample(table.rows.get(1..bottom).unwrap_or_default()) {
            (left + 1..right).take(4 * WINDOW).for_each(|col| inner[usize::from(row.get(col))] = true);
        }
        Self { cells: top_and_right.chain(the_rest).map(|cell| table.get(cell)).collect(), inner }
    }

    pub fn is_made_of(&self, walls: &[u8]) -> bool {
        share(&self.cells, |code| walls.contains(code)) >= MOST
    }

    pub fn encloses(&self, code: u8) -> bool {
        self.inner[usize::from(code)]
    }
}

impl Terrain<'_> {
    pub(super) fn measure(&self, walls: &[u8], outline: &Outline) -> Result<Measures, Error> {
        let (census, table, floor) = (self.census, self.census.table, self.floor_beside(walls));
        let (rows, cols) = (table.rows.len().min(WINDOW), table.cols.min(WINDOW));
        let mut window = Bitmap::new(rows, cols)?;
        for (at, row) in table.rows.iter().take(rows).enumerate() {
            window.edit_row(at, |words| {
                words[0] = (0..cols).map(|col| u64::from(!walls.contains(&row.get(col))) << col).sum()
            });
        }
        // What the window cuts off may all be joined beyond it.
        let is_cut_off = |piece: &&Component| piece.rows.end == WINDOW || piece.cols.end == WINDOW;
        let pieces = Components::new(&window, Connectivity::Four)?.all;
        let cut_off = pieces.iter().filter(is_cut_off).map(|piece| piece.area).sum();
        let largest = pieces.iter().map(|piece| piece.area).fold(cut_off, usize::max);
        let open_ground =
            ratio((1..rows).map(|row| open_squares(window.row(row - 1), window.row(row))).sum(), window.count());
        let corridors = (ratio(largest, rows * cols) / CORRIDORS).min(1.0) * (1.0 - HALF * open_ground);

        let others = self.those(|code| code != floor && !walls.contains(&code));
        let (marks, mut unexplained): (Vec<u8>, Vec<u8>) = others.iter().partition(|&&code| census.count(code) == 1);
        unexplained.retain(|&code| self.likeness(code) > -HALF);
        let kinds = unexplained.len() + marks.len().saturating_sub(2);
        let likeliest =
            |test: &dyn Fn(&&u8) -> bool| walls.iter().filter(test).map(|&code| self.likeness(code)).reduce(f32::max);
        let wall = likeliest(&|&&code| outline.encloses(code)).or_else(|| likeliest(&|_| true)).unwrap_or(0.0);
        let is_enclosed = outline.is_made_of(walls) && rows.min(cols) >= SHORTEST_SIDE;
        let gaps = outline
            .cells
            .chunk_by(|a, b| walls.contains(a) == walls.contains(b))
            .filter(|run| !walls.contains(&run[0]));
        Ok(Measures {
            convention: (wall - self.likeness(floor)) / 2.0,
            explained: 1.0
                - UNEXPLAINED_KIND * kinds as f32
                - ratio(census.total(&unexplained), table.rows.len() * table.cols),
            enclosure: f32::from(is_enclosed) * corridors * if gaps.count() <= 2 { 1.0 } else { HALF },
            regularity: ratio(largest, window.count()),
            ends: self.ends(walls, &marks, outline),
        })
    }

    /// The share of two ends that there is: marks with floor beside them, coordinates on the floor, openings, or corners.
    fn ends(&self, walls: &[u8], marks: &[u8], outline: &Outline) -> f32 {
        let (table, is_floor) = (self.census.table, |code: u8| !walls.contains(&code));
        let reachable = share(marks, |&code| table.beside(self.census.first(code)).any(is_floor));
        let runs = outline.cells.chunk_by(|&a, &b| is_floor(a) == is_floor(b));
        let gaps = runs.filter(|run| is_floor(run[0]) && !run.iter().any(|code| marks.contains(code))).count();
        let openings = if outline.is_made_of(walls) && gaps <= 2 { gaps } else { 0 };
        let corners = [Cell::default(), Cell::new(table.rows.len() - 1, table.cols - 1)];
        match marks.len() {
            0 if self.stated.is_trusted() => f32::from(self.stated.fits(|cell| is_floor(table.get(cell)))),
            0 if openings == 0 => CORNERS * f32::from(corners.iter().all(|&cell| is_floor(table.get(cell)))),
            0 | 1 => ((reachable + openings as f32) / 2.0).min(1.0),
            _ => reachable,
        }
    }
}
