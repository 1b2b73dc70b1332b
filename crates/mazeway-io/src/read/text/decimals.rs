//! Numbers with a decimal comma, or with marks between their thousands.

use super::symbols::unquoted;
use super::table::Table;
use crate::Error;
use crate::maze::Split;

const THOUSANDS_DIGITS: usize = 3;

/// What comes before a fraction. The other mark groups thousands.
#[derive(Clone, Copy, PartialEq)]
pub enum DecimalMark {
    Point,
    Comma,
}

impl DecimalMark {
    /// The value of `entry`, if it is a number written this way.
    pub fn parse(self, entry: &str) -> Option<f64> {
        let (decimal, thousands) = if self == Self::Point { ('.', ',') } else { (',', '.') };
        let entry = entry.replace('−', "-");
        let (whole, fraction) = entry.split_once(decimal).unwrap_or((&entry, ""));
        let mut groups = whole.trim_start_matches('-').split(thousands);
        let can_lead =
            groups.next().is_some_and(|first| (1..=THOUSANDS_DIGITS).contains(&first.len()) && !first.starts_with('0'));
        let is_grouped_well = groups.all(|group| can_lead && group.len() == THOUSANDS_DIGITS);
        let point = if fraction.is_empty() { "" } else { "." };
        is_grouped_well.then(|| format!("{}{point}{fraction}", whole.replace(thousands, "")).parse().ok())?
    }

    /// The only mark that fits all of a table's numbers; `None` if none of them has a comma.
    pub fn beside_thousands(table: &Table) -> Result<Option<Self>, Error> {
        let telling = if table.split == Split::At(b',') { '"' } else { ',' };
        if table.split.is_packed() || !table.rows.iter().any(|row| row.text.contains(telling)) {
            return Ok(None);
        }
        let entries = || table.rows.iter().flat_map(|row| table.entries(row).map(move |entry| (row, unquoted(entry))));
        let marked = || entries().filter(|(_, entry)| entry.len() > 1 && entry.contains([',', '.']));
        let Some(with_comma) = marked().find(|(_, entry)| entry.contains(',')) else { return Ok(None) };
        let misfit = |mark: Self| marked().find(|(_, entry)| mark.parse(entry).is_none());
        let name = |(row, entry): (_, &str)| format!("{entry:?} on line {}", table.line_number(row));
        let cause = match (misfit(Self::Point), misfit(Self::Comma)) {
            (None, Some(_)) => return Ok(Some(Self::Point)),
            (Some(_), None) => return Ok(Some(Self::Comma)),
            (None, None) => format!("the comma of {} may mark decimals or thousands", name(with_comma)),
            (Some(one), Some(other)) => format!("{} and {} have different decimal marks", name(one), name(other)),
        };
        Err(Error::ambiguous(format!("{cause}; write the numbers with a decimal point and no commas")))
    }
}
