//! Telling what separates the entries of a line.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::lines::{mode, sample};
use super::symbols::{is_keyword, is_line, number, unquoted};
use crate::maze::Split;

impl Split {
    /// The separator that cuts most of `lines` into short entries, if there is one.
    pub(super) fn separated(lines: &[&str], is_named: impl Fn(&str) -> bool) -> Option<Self> {
        let is_ruler = |line: &&&str| line.trim_matches(['=', '-', '~', '*', ' ']).is_empty();
        // More than a few are the rows of a maze in those symbols.
        let rulers: Vec<_> = sample(lines).filter(is_ruler).map(|line| line.len()).collect();
        let ruled = if rulers.len() <= 2 { rulers.iter().sum() } else { 0 };
        let total = sample(lines).map(|line| line.len()).sum::<usize>() - ruled;
        let fits = |split: Self, line: &str| {
            let mut entries = split.entries(line).take(40);
            let is_hex =
                entries.clone().all(|entry| matches!(entry.as_bytes(), [b'0', digit] if digit.is_ascii_hexdigit()))
                    && line.contains(|symbol: char| symbol.is_ascii_alphabetic());
            entries.clone().nth(1).is_some()
                && (is_hex || entries.all(|entry| split.is_entry(entry) || is_named(entry)))
        };
        [Self::At(b';'), Self::At(b','), Self::At(b'\t'), Self::Spaces].into_iter().find(|&split| {
            let cut = sample(lines).copied().filter(|line| {
                let start = &line.as_bytes()[..line.len().min(200)];
                let separator = if let Self::At(separator) = split { separator } else { b' ' };
                start.trim_ascii().contains(&separator) && fits(split, line)
            });
            let cut: Vec<_> = cut.collect();
            cut.iter().map(|line| line.len()).sum::<usize>() * 5 > total * 3
                && (split != Self::Spaces || spaces_only_separate(&cut))
        })
    }

    /// How `lines` without separators are cut: in pairs if they line up by their width on a screen only.
    pub(super) fn packed(lines: &[&str]) -> Self {
        let wide = |line: &&&str| !line.is_ascii() && line.chars().any(|symbol| symbol.width() == Some(2));
        let agree = |measure: &dyn Fn(&str) -> usize| mode(sample(lines).map(|line| measure(line.trim_end()))).1;
        let wide_lines = sample(lines).filter(wide).count();
        // Among wide symbols, a row that ends in a narrow one has lost the space that filled its cell.
        let unit = if wide_lines * 2 > sample(lines).count() { 2 } else { 1 };
        let pairs = wide_lines > 0
            && agree(&|line| line.width().div_ceil(unit)) > agree(&|line| Self::Characters.entries(line).count());
        if pairs { Self::Pairs } else { Self::Characters }
    }

    /// Whether a piece between separators could be a cell.
    pub(super) fn is_entry(self, entry: &str) -> bool {
        let entry = unquoted(entry);
        let packed_digits = entry.len() > 2 && entry.bytes().all(|digit| digit == b'1')
            || matches!(entry.as_bytes(), [b'0', b'0'..=b'9', ..]);
        Self::Characters.entries(entry).nth(1).is_none()
            || is_keyword(entry)
            || number(entry).is_some() && !(self == Self::Spaces && packed_digits)
    }
}

/// Whether the spaces of `lines` come between cells, and are not themselves floor.
fn spaces_only_separate(lines: &[&str]) -> bool {
    let entries = |line| Split::Spaces.entries(line);
    if let [line] = lines
        && entries(line).nth(3).is_some()
        && !line.trim().contains("  ")
    {
        return true;
    }
    let some: Vec<Vec<_>> = lines.iter().map(|line| entries(line).take(12).collect()).collect();
    let recurs = |entry: &&&str| some.iter().filter(|line| line.contains(entry)).count() * 2 > lines.len().max(2);
    let all = || some.iter().flatten();
    let numeric = all().filter(|entry| number(entry).is_some() || is_keyword(entry)).count() * 2 > all().count();
    if all().filter(|&&entry| entry == "|").count() * 2 >= all().count() {
        return false;
    }
    let mut terrain = all().filter(|entry| numeric || !is_line(entry) && recurs(entry));
    if terrain.next().is_none_or(|first| terrain.all(|other| other == first) && number(first) != Some(0.0)) {
        return false;
    }
    let counts: Vec<_> = lines.iter().map(|line| entries(line).count()).collect();
    let (width, agree) = mode(counts.iter().copied());
    let widest_gap = |full: bool| {
        let chosen = lines.iter().zip(&counts).filter(|&(_, &count)| (count >= width) == full && count > 2);
        chosen.flat_map(|(line, _)| line.trim().split(|symbol| symbol != ' ')).map(str::len).max()
    };
    let longer = counts.iter().filter(|&&count| count > width).count();
    agree * 4 >= lines.len() * if numeric { 2 } else { 3 }
        && longer < 2
        && (agree == lines.len() || widest_gap(false) <= widest_gap(true))
}
