//! Proposing how lines are cut into entries.

use crate::maze::Split;
use crate::read::text::score::rank;
use crate::read::text::symbols::{number, unquoted};
use crate::read::text::usual::{is_error_value, is_keyword, is_line};
use crate::read::text::{HALF, Measures, mode, named, ratio, share};
use crate::{Dialect, ReadOptions};

const SEPARATORS: [Split; 5] = [Split::At(b';'), Split::At(b','), Split::At(b'\t'), Split::At(b'|'), Split::Spaces];
/// The entries at the start of a line that are enough to judge it by.
const GLANCE: usize = 24;
/// About as many bytes as are counted through to see whether lines are of one length.
const COUNTED_BYTES: usize = 1 << 14;
/// Spaces between symbols may as well be floor, so they win only a tie.
const SLIGHT: f32 = 0.03;

/// The likeliest way to cut `lines`, which are a sample.
pub fn choose(lines: &[&str], options: &ReadOptions) -> Split {
    let may_be_separated = !matches!(options.dialect, Some(Dialect::Block | Dialect::Lines));
    let separated = SEPARATORS.into_iter().filter(|&split| may_be_separated && separates(split, lines, options));
    let pairs = (lines.iter().any(|line| !line.is_ascii()) && line_up_in_pairs(lines)).then_some(Split::Pairs);
    let rated = separated.chain([Split::Characters]).chain(pairs).map(|split| {
        let may_be_floor = split == Split::Spaces && !are_numbers(split, lines);
        let convention = if may_be_floor { SLIGHT } else { f32::from(!split.is_packed()) };
        (Measures { convention, regularity: regularity(split, lines), ..Measures::default() }, split)
    });
    rank(rated.collect()).map_or(Split::Characters, |(split, _)| split)
}

/// Whether a piece between separators could be a cell.
pub fn is_cell(entry: &str, split: Split) -> bool {
    let entry = unquoted(entry);
    let is_packed_row = entry.len() > 2 && entry.bytes().all(|digit| digit == b'1')
        || matches!(entry.as_bytes(), [b'0', b'0'..=b'9', ..]);
    is_one_symbol(entry)
        || is_keyword(entry)
        || is_error_value(entry)
        || number(entry).is_some() && !(split == Split::Spaces && is_packed_row)
}

fn is_one_symbol(entry: &str) -> bool {
    Split::Characters.entries(entry).nth(1).is_none()
}

fn glance<'a>(split: Split, lines: &[&'a str]) -> impl Iterator<Item = &'a str> {
    lines.iter().flat_map(move |line| split.entries(line).take(GLANCE))
}

fn are_numbers(split: Split, lines: &[&str]) -> bool {
    share(glance(split, lines), |entry| number(entry).is_some() || is_keyword(entry)) > HALF
}

/// Whether `split` cuts most of the text, rulers aside, into cells.
fn separates(split: Split, lines: &[&str], options: &ReadOptions) -> bool {
    let separator = if let Split::At(separator) = split { separator } else { b' ' };
    let is_cut = |line: &str| {
        let entries = || split.entries(line).take(GLANCE);
        let is_hex = |entry: &str| matches!(entry.as_bytes(), [b'0', digit] if digit.is_ascii_hexdigit());
        let is_hex_dump = || entries().all(is_hex) && line.contains(|digit: char| digit.is_ascii_alphabetic());
        let is_known = |entry| is_cell(entry, split) || named(options).any(|name| name == entry);
        memchr::memchr(separator, line.trim_ascii().as_bytes()).is_some() && (entries().all(is_known) || is_hex_dump())
    };
    let unruled = || lines.iter().filter(|line| !line.trim_start_matches(['=', '-', '~', ' ']).is_empty());
    let cut: Vec<_> = unruled().copied().filter(|line| is_cut(line)).collect();
    let is_mostly_cut = ratio(cut.iter().map(|line| line.len()).sum(), unruled().map(|line| line.len()).sum()) > HALF;
    // Bars and spaces are also wall and floor.
    is_mostly_cut
        && match split {
            Split::At(b'|') => are_numbers(split, &cut),
            Split::Spaces => shows_floor(&cut),
            _ => true,
        }
}

/// Whether `lines` hold two kinds of terrain without their spaces, or else have no space that could be floor.
fn shows_floor(lines: &[&str]) -> bool {
    let entries: Vec<_> = glance(Split::Spaces, lines).collect();
    let recurs = |entry: &&&str| !is_line(entry) && entries.iter().filter(|other| other == entry).nth(2).is_some();
    let mut terrain = entries.iter().filter(recurs);
    let has_two_kinds = terrain.next().is_some_and(|first| terrain.any(|other| other != first));
    let is_evenly_spaced = || lines.iter().all(|line| !line.trim().contains("  "));
    let has_two_numbers = || entries.iter().filter_map(|entry| number(entry)).any(|value| value != 1.0);
    let is_one_row = lines.len() == 1 && entries.len() > 2;
    share(&entries, |&entry| entry == "|") < HALF
        && (has_two_kinds || are_numbers(Split::Spaces, lines) && has_two_numbers() || is_one_row && is_evenly_spaced())
}

/// Whether the narrow symbols between the wide ones come in twos.
fn line_up_in_pairs(lines: &[&str]) -> bool {
    glance(Split::Pairs, lines)
        .all(|entry| is_one_symbol(entry) || entry.chars().count() == 2 && !entry.contains(|symbol| symbol > '¿'))
}

/// The share of `lines` that have the usual number of entries.
fn regularity(split: Split, lines: &[&str]) -> f32 {
    let count = |line: &str| {
        if split == Split::Characters && line.is_ascii() { line.len() } else { split.entries(line).count() }
    };
    let step = 1 + lines.iter().map(|line| line.len()).sum::<usize>() / COUNTED_BYTES;
    let agreement = |counts: Vec<usize>| {
        let usual = mode(counts.iter().copied());
        share(counts, |count| count == usual)
    };
    // Blanks at the ends of lines may be floor, or padding.
    let counted =
        |trim: fn(&str) -> &str| agreement(lines.iter().step_by(step).map(|line| count(trim(line))).collect());
    let is_padded = lines.iter().any(|line| line.ends_with(' '));
    counted(str::trim_end).max(if is_padded { counted(|line| line) } else { 0.0 })
}
