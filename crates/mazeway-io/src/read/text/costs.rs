//! Terrain costs: by symbol, or the grid's own numbers.

use mazeway::internal::with_capacity;
use mazeway::{Bitmap, Cell, Grid};

use super::symbols::number;
use super::table::Table;
use crate::{Error, ReadOptions};

/// The cost that the options give each symbol.
pub(super) fn of_symbols(table: &mut Table, options: &ReadOptions) -> Result<Vec<(u8, f64)>, Error> {
    let coded = options.costs.symbols.iter().map(|(symbol, cost)| {
        let code = table.symbols.code(symbol);
        if table.split.is_packed() && table.split.entries(symbol).count() != 1 {
            let cause = format!("a cell of this maze is one character, so {symbol:?} can have no cost");
            return Err(Error::bad_option(cause).fix("cost", "SYMBOL=N"));
        }
        check(*cost, || table.symbols.quoted(code), symbol, options).map(|cost| (code, cost))
    });
    coded.collect()
}

/// The grid of `floor`, with costs if the options ask for any.
pub(super) fn grid(table: &Table, floor: Bitmap, symbols: &[(u8, f64)], options: &ReadOptions) -> Result<Grid, Error> {
    if symbols.is_empty() && !options.costs.values {
        return Ok(Grid::from_floor(floor));
    }
    let mut by_code: [_; 256] =
        std::array::from_fn(|code| table.symbols.value(code as u8).filter(|_| options.costs.values).unwrap_or(1.0));
    symbols.iter().for_each(|&(code, cost)| by_code[usize::from(code)] = cost);
    let costs = Pricing { table, floor, by_code, options };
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

struct Pricing<'a> {
    table: &'a Table<'a>,
    floor: Bitmap,
    /// NaN where only the entry itself tells.
    by_code: [f64; 256],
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
                if cost.is_nan() || cost <= 0.0 {
                    let entry = entries.nth(col - std::mem::replace(&mut passed, col + 1)).unwrap_or_default();
                    cost = check(number(entry).unwrap_or(cost), || table.place(cell), entry, self.options)?;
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

#[inline]
fn check(cost: f64, subject: impl Fn() -> String, symbol: &str, options: &ReadOptions) -> Result<f64, Error> {
    if cost > 0.0 {
        return Ok(cost);
    }
    let cause =
        format!("{} has the cost {cost}, but a cost must be above zero; such cells can be declared walls", subject());
    let walls = options.walls.as_ref().map_or_else(|| symbol.into(), |walls| format!("{walls},{symbol}"));
    Err(Error::ambiguous(cause).fix("walls", walls))
}
