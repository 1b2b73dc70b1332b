//! Numbers with a decimal comma, or with marks between their thousands.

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
}
