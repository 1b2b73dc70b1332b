//! Terrain costs: by symbol, or the grid's own numbers.

use mazeway::internal::with_capacity;
use mazeway::{Bitmap, Cell, Grid};

use super::decimals::DecimalMark;
use super::symbols::{number, unquoted};
use super::table::Table;
use crate::maze::Split;
use crate::{Error, Offer, ReadOptions};

/// What is offered for a cell that is free to cross: little beside any usual cost.
const NEXT_TO_NOTHING: f64 = 0.001;

pub(super) fn offer() -> Offer {
    Offer::new("the numbers are costs").with("cost", "values")
}

/// The cost that the options give each symbol.
pub(super) fn of_symbols(table: &mut Table, options: &ReadOptions) -> Result<Vec<(u8, f64)>, Error> {
    let coded = options.costs.symbols.iter().map(|(symbol, cost)| {
        let code = table.symbols.code(symbol);
        if table.split.is_packed() && table.split.entries(symbol).count() != 1 {
            let cause = format!("a cell of this maze is one character, so {symbol:?} can have no cost");
            return Err(Error::bad_option(cause).fix("cost", "SYMBOL=N"));
        }
        match is_usable(*cost, table) {
            true => Ok((code, *cost)),
            false => Err(refusal(*cost, &table.symbols.quoted(code), symbol, options)),
        }
    });
    coded.collect()
}

/// The grid of `floor`, with costs if the options ask for any.
pub(super) fn grid(table: &Table, floor: Bitmap, symbols: &[(u8, f64)], options: &ReadOptions) -> Result<Grid, Error> {
    if symbols.is_empty() && !options.costs.values {
        return Ok(Grid::from_floor(floor));
    }
    // A code stands for `1,200` as for 1.2, so where thousands are marked only the entries tell.
    let mark = if options.costs.values { decimal_mark(table)? } else { None };
    let told = |value: f64| if mark.is_none() && is_usable(value, table) { value } else { f64::NAN };
    let mut by_code: [_; 256] =
        std::array::from_fn(|code| table.symbols.value(code as u8).filter(|_| options.costs.values).map_or(1.0, told));
    symbols.iter().for_each(|&(code, cost)| by_code[usize::from(code)] = cost);
    let costs = Pricing { table, floor, by_code, mark, options };
    // The narrowest list that is exact, since it is held beside the grid's own.
    let byte = |cost: f64| if cost == f64::INFINITY { 0 } else { cost as u8 };
    if let Some(grid) = costs.listed(byte, |byte| if byte == 0 { f64::INFINITY } else { byte.into() })? {
        return Ok(grid);
    }
    match costs.listed(|cost| cost as f32, f64::from)? {
        Some(grid) => Ok(grid),
        None => costs.listed(|cost| cost, |cost| cost)?.ok_or_else(|| Error::damaged("a cost is not a number")),
    }
}

/// The only mark that fits all of a table's numbers; `None` if none of them has a comma.
fn decimal_mark(table: &Table) -> Result<Option<DecimalMark>, Error> {
    let telling = if table.split == Split::At(b',') { '"' } else { ',' };
    if table.split.is_packed() || !table.rows.iter().any(|row| row.text.contains(telling)) {
        return Ok(None);
    }
    let entries = || table.rows.iter().flat_map(|row| table.entries(row).map(move |entry| (row, unquoted(entry))));
    let marked = || entries().filter(|(_, entry)| entry.len() > 1 && entry.contains([',', '.']));
    let Some(with_comma) = marked().find(|(_, entry)| entry.contains(',')) else { return Ok(None) };
    let misfit = |mark: DecimalMark| marked().find(|(_, entry)| mark.parse(entry).is_none());
    let name = |(row, entry): (_, &str)| format!("{entry:?} on line {}", table.line_number(row));
    let cause = match (misfit(DecimalMark::Point), misfit(DecimalMark::Comma)) {
        (None, Some(_)) => return Ok(Some(DecimalMark::Point)),
        (Some(_), None) => return Ok(Some(DecimalMark::Comma)),
        (None, None) => format!("the comma of {} may mark decimals or thousands", name(with_comma)),
        (Some(one), Some(other)) => format!("{} and {} have different decimal marks", name(one), name(other)),
    };
    Err(Error::ambiguous(format!("{cause}; write the numbers with a decimal point and no commas")))
}

struct Pricing<'a> {
    table: &'a Table<'a>,
    floor: Bitmap,
    /// NaN where only the entry itself tells.
    by_code: [f64; 256],
    mark: Option<DecimalMark>,
    options: &'a ReadOptions,
}

impl Pricing<'_> {
    /// The grid, by way of a list of `T`; `None` if that can't hold a cost.
    fn listed<T: Copy>(&self, narrow: impl Fn(f64) -> T, widen: impl Fn(T) -> f64) -> Result<Option<Grid>, Error> {
        let (table, rows, cols) = (self.table, self.floor.rows(), self.floor.cols());
        let mut list = with_capacity(rows * cols)?;
        for (at, row) in table.rows.iter().enumerate() {
            let (mut entries, mut passed) = (table.entries(row), 0);
            for col in 0..cols {
                let cell = Cell::new(at, col);
                let mut cost =
                    if self.floor.get(cell) { self.by_code[usize::from(row.get(col))] } else { f64::INFINITY };
                if cost.is_nan() {
                    let entry = entries.nth(col - std::mem::replace(&mut passed, col + 1)).unwrap_or_default();
                    let marked = self.mark.and_then(|mark| mark.parse(unquoted(entry)));
                    cost = marked.or_else(|| number(entry)).or(table.symbols.value(row.get(col))).unwrap_or(cost);
                    if !is_usable(cost, table) {
                        return Err(refusal(cost, &table.place(cell), unquoted(entry), self.options));
                    }
                }
                if widen(narrow(cost)) != cost {
                    return Ok(None);
                }
                list.push(narrow(cost));
            }
        }
        Ok(Some(Grid::from_terrain(rows, cols, &list, widen)?))
    }
}

/// Whether `cost` is a wall's, or is above zero and can be added up over any route, diagonal steps included.
#[inline]
fn is_usable(cost: f64, table: &Table) -> bool {
    cost > 0.0 && (cost * (2 * table.rows.len() * table.cols) as f64).is_finite() || cost == f64::INFINITY
}

fn refusal(cost: f64, subject: &str, symbol: &str, options: &ReadOptions) -> Error {
    let cause = match cost > 0.0 {
        true => format!("{subject} has the cost {cost:e}, which is too large to add up"),
        false => format!("{subject} has the cost {cost}, but a cost must be above zero"),
    };
    let walls = options.walls.as_ref().map_or_else(|| symbol.into(), |walls| format!("{walls},{symbol}"));
    let is_priced = options.costs.symbols.iter().any(|(priced, _)| priced == symbol);
    let free = Offer::new("such cells are all but free to cross").with("cost", format!("{symbol}={NEXT_TO_NOTHING}"));
    let offers = [Offer::new("such cells are walls").with("walls", walls)];
    Error::ambiguous(cause).offering(offers.into_iter().chain((cost == 0.0 && !is_priced).then_some(free)))
}
