//! The numbers and letters that count a table's rows and columns.

use mazeway::internal::OutOfMemory;

use crate::read::text::symbols::{BLANK, Symbols, number};
use crate::read::text::table::{Row, Table};

/// So many numbers that count up are an axis, and one fewer if there is a blank corner where two axes meet.
const SHORTEST_AXIS: usize = 4;
/// Where each label is one digit, they begin again after so many.
const DIGITS: usize = 10;
/// The most characters that a row's label takes, with what parts it from the row.
const LONGEST_LABEL: usize = 16;

/// The place in its series that a number or a letter has, with A as 1.
fn ordinal(label: &str) -> Option<usize> {
    let letter = || label.parse::<char>().ok()?.to_digit(36)?.checked_sub(9).map(|place| place as usize);
    number(label).filter(|value| value.fract() == 0.0 && *value >= 0.0).map(|value| value as usize).or_else(letter)
}

/// Whether `labels` count up. Costs may do so by chance, but not from 0.
fn count_up(labels: impl Iterator<Item = Option<usize>> + Clone, has_corner: bool, has_costs: bool) -> bool {
    let counts_from =
        |first| labels.clone().zip(first..).all(|(label, at)| label == Some(at) || label == Some(at % DIGITS));
    let is_long_enough = labels.clone().take(SHORTEST_AXIS).count() + usize::from(has_corner) >= SHORTEST_AXIS;
    is_long_enough && (counts_from(0) || counts_from(1) && (has_corner || !has_costs))
}

/// Whether `row` numbers or letters the columns of a table that is `width` wide.
pub fn is_axis(row: &Row, width: usize, symbols: &Symbols, has_costs: bool) -> bool {
    let labels = || row.cells.iter().filter(|&&code| code != BLANK);
    let has_corner = labels().count() < width;
    count_up(labels().take(DIGITS - 1).map(|&code| ordinal(symbols.name(code))), has_corner, has_costs)
}

impl<'a> Table<'a> {
    /// Drops a size line that has as many entries as a row, and an axis on the left, which may count up or down.
    pub fn drop_axes(&mut self, has_costs: bool) -> Result<(), OutOfMemory> {
        if let [first, second, _, ..] = &self.rows[..]
            && !self.split.is_packed()
            && !has_costs
        {
            let said = [0, 1].map(|col| self.symbols.value(first.get(col)));
            let [rows, cols] = [self.rows.len() - 1, second.width()].map(|size| Some(size as f64));
            let is_cell = |&code: &u8| self.symbols.value(code).is_none() || b"0123".contains(&code);
            if (said == [rows, cols] || said == [cols, rows]) && second.cells.iter().all(is_cell) {
                self.rows.remove(0);
            }
        }
        let width = self.rows[0].width();
        let above = self.before().trim_end().rsplit(['\n', '\r']).next().unwrap_or_default();
        let above = Row::new(above, self.split, &mut self.symbols);
        let has_corner = is_axis(&above, width, &self.symbols, has_costs) && above.cells.trim_ascii().len() < width;
        let labels = self.rows.iter().map(|row| ordinal(self.label(row).0));
        if !count_up(labels.clone(), has_corner, has_costs) && !count_up(labels.rev(), has_corner, has_costs) {
            return Ok(());
        }
        let mut skip = self.rows.iter().map(|row| self.label(row).1).max().unwrap_or(0);
        let is_gap = |col| self.rows.iter().all(|row| row.get(col) == BLANK);
        let is_rule = |col| self.rows.iter().all(|row| matches!(row.get(col), b':' | b'|')) && is_gap(col + 1);
        while self.split.is_packed() && skip < width.min(LONGEST_LABEL) && (is_gap(skip) || is_rule(skip)) {
            skip += 1;
        }
        self.remarks.push("the first column numbers the rows, and was left out".into());
        self.rows.iter_mut().try_for_each(|row| row.thin_out(skip, 1))
    }

    /// What would be a row's label, and the entries up to its end.
    fn label<'b>(&self, row: &'b Row<'a>) -> (&'b str, usize) {
        if !self.split.is_packed() {
            return (self.split.entries(row.text).next().unwrap_or_default().trim_end_matches(':'), 1);
        }
        let digits = row.cells[row.indent()..].iter().take(LONGEST_LABEL).take_while(|code| code.is_ascii_digit());
        let end = row.indent() + digits.count().max(1);
        (row.cells.get(row.indent()..end).and_then(|label| str::from_utf8(label).ok()).unwrap_or_default(), end)
    }
}
