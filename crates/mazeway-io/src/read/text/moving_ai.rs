//! The `.map` files of the Moving AI benchmarks.

use mazeway::internal::collected;
use mazeway::{Bitmap, Diagonal};

use super::{Census, Table, Text, costs};
use crate::maze::{Ends, Placement, Source, Split};
use crate::{Error, Maze, ReadOptions, Unit};

const PASSABLE: &str = ".GS";
/// Out of bounds (twice), trees, and water, which can't be entered from land.
const BLOCKED: &str = "@OTW";

/// Where the header begins, if there is one.
pub(super) fn header(text: &Text) -> Option<usize> {
    text.lines.iter().take(20).position(|line| line.split_whitespace().take(3).eq(["type", "octile"]))
}

pub(super) fn read(text: &Text, options: &ReadOptions) -> Result<Maze, Error> {
    let malformed =
        || Error::damaged("a Moving AI map begins with the lines `type octile`, `height N`, `width N` and `map`");
    let lines = &text.lines[header(text).ok_or_else(malformed)?..];
    let mut lines = collected(lines.iter().map(|line| line.trim_ascii_end()).filter(|line| !line.is_empty()))?;
    let head = lines.get(1..4).filter(|head| head[2] == "map").ok_or_else(malformed)?;
    let size =
        |key| head.iter().find_map(|line| line.strip_prefix(key)?.trim().parse::<usize>().ok()).ok_or_else(malformed);
    let (rows, cols) = (size("height")?, size("width")?);
    Bitmap::check_size(rows, cols)?;
    lines.drain(..4);
    // What follows the last row is a footer, unless it is one more row.
    let is_row = |line: &&&str| {
        line.len() == cols && line.chars().all(|symbol| PASSABLE.contains(symbol) || BLOCKED.contains(symbol))
    };
    let found = lines.len().min(rows) + lines.iter().skip(rows).take_while(is_row).count();
    if found != rows {
        return Err(Error::damaged(format!("the header says that the height is {rows}, but the map has {found} rows")));
    }
    let mut table = Table::of_lines(text.whole, &lines[..rows], Split::Characters, options)?;
    if let Some(row) = table.rows.iter().find(|row| row.cells.len() != cols) {
        let (line, found) = (table.line_number(row), row.cells.len());
        return Err(Error::damaged(format!(
            "the header says that the width is {cols}, but line {line} has {found} cells"
        )));
    }

    let priced = costs::of_symbols(&mut table, options)?;
    let given = options.walls.as_deref().map(|walls| table.codes_of(Some(walls)));
    let declared_floor = table.codes_of(options.floor.as_deref());
    let census = Census::take(&table)?;
    let mut blocked = census.present.clone();
    blocked.retain(|&code| !table.symbols.is(code, PASSABLE) && priced.iter().all(|&(other, _)| other != code));
    blocked.retain(|code| !(declared_floor.contains(code) || options.costs.values && code.is_ascii_digit()));
    if let Some(&code) = blocked.iter().find(|&&code| given.is_none() && !table.symbols.is(code, BLOCKED)) {
        let place = table.place(census.first(code));
        let cause = format!("{place} holds {}, which is no terrain of a Moving AI map", table.symbols.quoted(code));
        return Err(Error::damaged(cause).fix("walls", BLOCKED));
    }
    let walls = given.unwrap_or(blocked);
    let grid = costs::grid(&table, table.floor(&walls)?, &priced, options)?;
    let ends = Ends::unmarked("a Moving AI map marks no start or goal");
    let source = Source::Text(table.drawing(Placement::Cells { pitch: 1 })?);
    let maze = Maze::new(grid, Unit::Cell, ends, table.describe("Moving AI map", &walls), source);
    Ok(Maze { diagonal: Diagonal::Strict, ..maze })
}
