//! Whether a symbol that is usually floor is plainly the wall, by the shape of what it leaves open.

use mazeway::internal::{Components, Connectivity, open_squares};

use super::{Judge, Walls};
use crate::Error;
use crate::read::text::frame::Frame;

impl Judge<'_> {
    /// Whether `framer` closes the maze but for an opening or two, around one network of corridors that holds the ends.
    pub(super) fn is_plainly_wall(&self, framer: u8, usual: Option<&u8>) -> Result<bool, Error> {
        let floor = Walls::given(vec![framer]).floor(self.table)?;
        let (rows, cols) = (floor.rows(), floor.cols());
        let (total, openings) = (floor.count(), Frame::whole(&floor).openings(&floor));
        let Some(openings) = openings.filter(|openings| openings.len() <= 2 && rows.min(cols) >= 5) else {
            return Ok(false);
        };
        // A sparse network is an obstacle in a field, unless it holds marks and nowhere runs along the edge.
        let is_sparse = total * 10 < (rows - 2) * (cols - 2) * 3;
        let has_marks = self.those(|code| self.census.count(code) == 1).len() > 1;
        if is_sparse && (!has_marks || openings.iter().any(|opening| opening.low != opening.high)) {
            return Ok(false);
        }
        let thick: usize = (1..rows).map(|row| open_squares(floor.row(row - 1), floor.row(row))).sum();
        let networks = Components::new(&floor, Connectivity::Four)?.all;
        let largest = networks.iter().map(|network| network.area).max().unwrap_or(0);
        let is_near = largest == total || !is_sparse && largest * 3 >= total * 2;
        let is_long = !is_sparse || total > 2 * (rows + cols);
        match usual {
            _ if largest == total && is_long && (thick * 10 < total || usual.is_none()) => Ok(true),
            Some(&usual) if is_near && total > 8 => Err(self.doubt(framer, usual)),
            _ => Ok(false),
        }
    }
}
