//! Finding the mazes among titles, size lines, axes, labels and footers.

mod axes;
mod cut;
mod extent;
mod floors;
mod labelled;
mod page;
mod pattern;
mod spacing;

use std::collections::BTreeMap;

use mazeway::internal::{Grow, HAS_RULES, collected};

use super::{MOST, Notes, Symbols, Table, Text, lines, sample, several, share};
use crate::maze::span;
use crate::{Error, ReadOptions};
use extent::{Extent, FEWEST_ROWS};
use page::{Kind, Page};

/// The maze in `text`, or the one of several that the options pick, and the text around it.
pub(super) fn find<'a>(text: Text<'a>, options: &ReadOptions) -> Result<(Table<'a>, Notes<'a>), Error> {
    let (whole, page, mut symbols) = (text.whole, Page::new(text.lines, options)?, Symbols::new(options));
    if HAS_RULES && options.rules.floors {
        return floors::find(whole, &page, options);
    }
    let mut mazes = all_mazes(&page, &mut symbols, options)?;
    mazes.sort_by_key(|maze| maze.covered.start);
    let bytes =
        |maze: &Extent| span(whole, maze.rows[0].text).start..span(whole, maze.rows[maze.rows.len() - 1].text).end;
    let places = collected(mazes.iter().map(bytes))?;
    let (chosen, notes) = several::choose(whole, &places, options).map_err(|error| {
        several::with_floors_offer(error, mazes.iter().map(|maze| (maze.rows.len(), maze.pattern.width)))
    })?;
    let maze = mazes.swap_remove(chosen);

    // The lines from this maze outward, up to the next one.
    let line_at = |byte: usize| page.lines.partition_point(|line| span(whole, line).start < byte);
    let above =
        chosen.checked_sub(1).map_or(0, |previous| line_at(places[previous].end))..line_at(places[chosen].start);
    let below =
        line_at(places[chosen].end)..places.get(chosen + 1).map_or(page.lines.len(), |next| line_at(next.start));
    let lost = maze.lost_row(&maze.rows[0], &page, above.clone().rev(), &mut symbols);
    if let Some(lost) = lost.or(maze.lost_row(&maze.rows[maze.rows.len() - 1], &page, below.clone(), &mut symbols)) {
        let lost = lines::number(whole, lost);
        return Err(Error::ambiguous(format!(
            "line {lost} looks like a row too, but other lines part it from the maze"
        )));
    }

    let has_blank_lines = maze.rows.len() < below.start - above.end;
    // Numbers are remarked on with the ends, and a letter or two is a label.
    let is_drawn = |line: &str| line.split_whitespace().map(str::len).sum::<usize>() > 2 && !line.starts_with("```");
    let has_digits = |line: &str| line.bytes().any(|byte| byte.is_ascii_digit());
    let is_stray =
        |&at: &usize| page.kinds[at] == Kind::Symbols && is_drawn(page.lines[at]) && !has_digits(page.lines[at]);
    let stray = above.chain(below).find(is_stray).map(|at| lines::number(whole, page.lines[at]));
    let mut table = Table::new(whole, maze.rows, maze.pattern.split, symbols);
    table.remarks.extend(has_blank_lines.then(|| "the blank lines between its rows were left out".into()));
    table.remarks.extend(stray.map(|line| format!("the symbols on line {line} were left out")));
    table.drop_axes(options.costs.values)?;
    table.drop_indent(options.costs.values)?;
    table.measure()?;
    Ok((table, notes))
}

/// The maze that the largest run of lines grows into, and every other that is like it or has walls all round.
fn all_mazes<'a>(page: &Page<'a>, symbols: &mut Symbols, options: &ReadOptions) -> Result<Vec<Extent<'a>>, Error> {
    let (mut mazes, mut covered) = (Vec::<Extent>::new(), BTreeMap::new());
    for run in page.runs()? {
        let free_from = covered.range(..=run.start).next_back().map_or(0, |(_, &end)| end);
        let free_to = covered.range(run.start..).next().map_or(page.lines.len(), |(&start, _)| start);
        if covered.is_empty() || free_from <= run.start && run.len() > 1 && !mazes.is_empty() {
            let extent = Extent::new(page, run, free_from..free_to, symbols, options)?;
            covered.insert(extent.covered.start, extent.covered.end);
            if mazes.first().map_or(!extent.rows.is_empty(), |first| is_another(&extent, first, symbols)) {
                mazes.try_push(extent)?;
            }
        }
    }
    match mazes.len() {
        0 if page.kinds.iter().all(|&kind| kind == Kind::Blank) => Err(Error::unsupported("the input is empty")),
        0 => Err(Error::unsupported("no maze was found: no lines look like its rows")),
        _ => Ok(mazes),
    }
}

fn is_another(other: &Extent, first: &Extent, symbols: &Symbols) -> bool {
    let (rows, pattern) = (&other.rows, &other.pattern);
    let is_alike = share(sample(rows), |row| first.pattern.likeness(row, symbols) > 1.0 - MOST) >= MOST;
    let is_block = pattern.has_blank_floor || share(sample(rows), |row| row.width() == pattern.width) >= MOST;
    let is_enclosed =
        rows.len() > FEWEST_ROWS && other.ends_in_wall(rows, symbols) && pattern.is_outer_wall(&rows[0], symbols);
    // Two rows of another width can't be a piece of the first maze.
    let fewest_rows = if pattern.has_numbers && pattern.width != first.pattern.width { 2 } else { FEWEST_ROWS };
    let is_large_enough = pattern.width >= FEWEST_ROWS && rows.len() >= fewest_rows;
    is_large_enough && (pattern.split == first.pattern.split && is_alike && is_block || is_enclosed)
}
