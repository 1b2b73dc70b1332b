//! Blocks of lines that are the floors of one maze.

use std::ops::Range;

use mazeway::internal::collected;

use super::cut;
use super::page::{Kind, Page};
use crate::maze::span;
use crate::read::text::{Notes, Row, Table, lines, sample};
use crate::{Error, ReadOptions};

/// The floors of the `page`, one below another, and the text around them.
pub(super) fn find<'a>(
    whole: &'a str,
    page: &Page<'a>,
    options: &ReadOptions,
) -> Result<(Table<'a>, Notes<'a>), Error> {
    let mut blocks = page.runs()?;
    let largest =
        blocks.first().cloned().ok_or_else(|| Error::unsupported("no maze was found: no lines look like its rows"))?;
    blocks.sort_by_key(|block| block.start);
    let split = cut::choose(&Vec::from_iter(sample(&page.lines[largest.clone()]).copied()), options);
    let width = |line: &str| split.entries(line.trim_end()).count();
    // A size may stand right above the first floor, or apart like the coordinates after the last.
    let is_size =
        |line: &str| line.split_whitespace().all(|word| word.parse::<u32>().is_ok()) && line.trim().contains(' ');
    let is_note = |at: usize| {
        let line = page.lines[at];
        page.kinds[at] == Kind::Symbols && is_size(line) && width(line) != width(page.lines[largest.end - 1])
    };
    for block in &mut blocks {
        block.start += block.clone().take_while(|&at| is_note(at)).count();
        block.end -= block.clone().rev().take_while(|&at| is_note(at)).count();
    }
    blocks.retain(|block| !block.is_empty());
    let rows = collected(blocks.iter().flat_map(|block| &page.lines[block.clone()]).copied())?;
    let mut table = Table::of_lines(whole, &rows, split, options)?;
    let mut sizes = blocks.iter().scan(0, |above, block: &Range<usize>| {
        *above += block.len();
        let cols = table.rows[*above - block.len()..*above].iter().map(Row::width).max().unwrap_or(0);
        Some(((block.len(), cols), block.start))
    });
    let (rows_each, cols_each) = sizes.next().unwrap_or_default().0;
    // Blanks at the ends of lines may be floor that an editor has stripped.
    let may_be_stripped = table.has_gaps && split.is_packed();
    let differs =
        |&((rows, cols), _): &((usize, usize), usize)| rows != rows_each || cols != cols_each && !may_be_stripped;
    if let Some((floor, ((rows, cols), first))) = (1..).zip(sizes).find(|(_, size)| differs(size)) {
        let line = lines::number(whole, page.lines[first]);
        return Err(Error::damaged(format!(
            "the floors differ in size: floor 0 is {rows_each}x{cols_each}, but floor {floor} (line {line}) is {rows}x{cols}"
        )));
    }
    table.floors = Some(blocks.len());
    table.drop_indent(options.costs.values)?;
    table.measure()?;
    let (first, last) = (span(whole, rows[0]), span(whole, rows[rows.len() - 1]));
    Ok((table, Notes::new(&whole[..first.start], &whole[last.end..])))
}
