//! Finding the mazes among titles, size lines, axes, labels and footers.

mod axes;
mod cut;
mod extent;
mod page;
mod pattern;
mod spacing;

use std::collections::BTreeMap;
use std::ops::Range;

use mazeway::internal::{Grow, collected};

use super::notes::Notes;
use super::sample::{MOST, sample, share};
use super::symbols::Symbols;
use super::table::Table;
use super::{Text, lines, several};
use crate::maze::span;
use crate::{Error, ReadOptions};
use extent::{Extent, FEWEST_ROWS};
use page::{Kind, Page};

/// The maze in `text`, or the one of several that the options pick, and the text around it.
pub(super) fn find<'a>(text: Text<'a>, options: &ReadOptions) -> Result<(Table<'a>, Notes<'a>), Error> {
    let (whole, page, mut symbols) = (text.whole, Page::new(text.lines, options)?, Symbols::new(options));
    let mut mazes = all_mazes(&page, &mut symbols, options)?;
    let bytes =
        |maze: &Extent| span(whole, maze.rows[0].text).start..span(whole, maze.rows[maze.rows.len() - 1].text).end;
    mazes.sort_by_key(|maze| maze.covered.start);
    let places = collected(mazes.iter().map(bytes))?;
    let number = |byte: usize| lines::number(whole, &whole[byte..]);
    let describe = |at: usize| format!("the one on lines {} to {}", number(places[at].start), number(places[at].end));
    let chosen = several::choose(mazes.len(), describe, options)?;

    // The lines from this maze outward, up to the next one.
    let line_at = |byte: usize| page.lines.partition_point(|line| span(whole, line).start < byte);
    let own = line_at(places[chosen].start)..line_at(places[chosen].end);
    let above = chosen.checked_sub(1).map_or(0, |previous| line_at(places[previous].end))..own.start;
    let below = own.end..places.get(chosen + 1).map_or(page.lines.len(), |next| line_at(next.start));
    let (maze, line) = (mazes.swap_remove(chosen), |at: usize| (page.lines[at], page.kinds[at]));
    let lost = maze.lost_row(&maze.rows[0], above.clone().rev().map(line), &mut symbols);
    if let Some(lost) =
        lost.or_else(|| maze.lost_row(&maze.rows[maze.rows.len() - 1], below.clone().map(line), &mut symbols))
    {
        let (maze, lost) = (describe(chosen), lines::number(whole, lost));
        return Err(Error::ambiguous(format!(
            "line {lost} looks like a row too, but other lines part it from the maze, {maze}"
        )));
    }

    let is_skipping = maze.rows.len() < own.len();
    let mut table = Table::new(whole, maze.rows, maze.pattern.split, symbols);
    table.remarks.extend(is_skipping.then(|| "the blank lines between its rows were left out".into()));
    table.remarks.extend(left_out(&page, whole, above.chain(below)));
    let has_costs = options.costs.values;
    if !table.split.is_packed() && !has_costs {
        table.drop_size_line();
    }
    table.drop_row_labels(has_costs)?;
    table.drop_indent(has_costs)?;
    table.measure()?;
    Ok((table, several::notes(whole, &places, chosen)))
}

/// The maze that the largest run of lines grows into, and every other that is like it or has walls all round.
fn all_mazes<'a>(page: &Page<'a>, symbols: &mut Symbols, options: &ReadOptions) -> Result<Vec<Extent<'a>>, Error> {
    let (mut mazes, mut covered) = (Vec::<Extent>::new(), BTreeMap::<usize, Range<usize>>::new());
    for run in page.runs()? {
        let free_from = covered.range(..=run.start).next_back().map_or(0, |(_, lines)| lines.end);
        let free_to = covered.range(run.start..).next().map_or(page.lines.len(), |(&start, _)| start);
        if free_from > run.start || !covered.is_empty() && (run.len() == 1 || mazes.is_empty()) {
            continue;
        }
        let extent = Extent::new(page, run, free_from..free_to, symbols, options)?;
        covered.insert(extent.covered.start, extent.covered.clone());
        if mazes.first().map_or(!extent.rows.is_empty(), |first| is_another(&extent, first, symbols)) {
            mazes.try_push(extent)?;
        }
    }
    let cause = match mazes.len() {
        1.. => return Ok(mazes),
        _ if page.kinds.iter().all(|&kind| kind == Kind::Blank) => "the input is empty",
        _ if covered.is_empty() => "no maze was found: every line holds words",
        _ => "no maze was found: no lines look like its rows",
    };
    Err(Error::unsupported(cause))
}

fn is_another(other: &Extent, first: &Extent, symbols: &Symbols) -> bool {
    let (rows, pattern) = (&other.rows, &other.pattern);
    let is_alike = pattern.split == first.pattern.split
        && share(sample(rows), |row| first.pattern.likeness(row, symbols) > 1.0 - MOST) >= MOST;
    let is_block = share(sample(rows), |row| row.width() == pattern.width) >= MOST || pattern.has_blank_floor;
    let has_enough_rows =
        rows.len() >= FEWEST_ROWS || rows.len() > 1 && pattern.is_numeric && pattern.width != first.pattern.width;
    let is_enclosed =
        || rows.len() > FEWEST_ROWS && other.ends_in_wall(rows, symbols) && pattern.is_outer_wall(&rows[0], symbols);
    pattern.width >= FEWEST_ROWS && has_enough_rows && (is_alike && is_block || is_enclosed())
}

/// Names the first of `lines` that has neither words nor numbers, and yet is no row.
fn left_out(page: &Page, whole: &str, lines: impl Iterator<Item = usize>) -> Option<String> {
    let is_stray = |&at: &usize| page.kinds[at] == Kind::Symbols && !page.lines[at].contains(char::is_alphanumeric);
    let mut strays = lines.filter(is_stray);
    let first = lines::number(whole, page.lines[strays.next()?]);
    Some(match strays.count() {
        0 => format!("line {first} was left out"),
        more => format!("line {first} and {more} more without words were left out"),
    })
}
