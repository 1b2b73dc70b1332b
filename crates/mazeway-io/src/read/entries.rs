//! An array's or a sheet's entries as CSV, so that they mean just what they would in a text.

use mazeway::Cell;
use mazeway::internal::Grow;

use crate::Error;

/// The most bytes in the text, which is kept to draw the route on.
const MAX_BYTES: usize = 200_000_000;

/// `entry` writes the text of each cell in turn. Those of a single column are taken for whole rows.
pub(super) fn csv(size: Cell, mut entry: impl FnMut(Cell, &mut String) -> Result<(), Error>) -> Result<Vec<u8>, Error> {
    let (mut csv, mut text) = (Vec::new(), String::new());
    for row in 0..size.row {
        for col in 0..size.col {
            text.clear();
            entry(Cell::new(row, col), &mut text)?;
            if size.col > 1 && text.contains([',', '"', '\n', '\r']) {
                text = format!("\"{}\"", text.replace('"', "\"\"").replace(['\n', '\r'], " "));
            }
            if csv.len() + text.len() > MAX_BYTES {
                let limit = MAX_BYTES / 1_000_000;
                return Err(Error::too_large(format!(
                    "the table is too large: its entries take over {limit} MB as text"
                )));
            }
            csv.make_room(text.len() + 1)?;
            csv.extend(text.as_bytes());
            csv.push(if col + 1 < size.col { b',' } else { b'\n' });
        }
    }
    Ok(csv)
}
