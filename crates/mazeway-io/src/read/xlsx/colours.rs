//! A maze that is painted in a sheet's cells, as a block maze.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use mazeway::internal::filled;

use super::sheet::{Area, BLANK, Colour, Drawn, Sheet};
use crate::Error;

/// For the colours that are neither wall, floor nor an end. The last stands for all that are left.
const OTHERS: &[u8] = b"23456789";
/// A colour is red, or green, if that channel exceeds both others by this much.
const TINGE: u8 = 40;

/// Of the two commonest colours, a blank cell being white, the darker is the wall and the lighter the floor.
pub(super) fn draw(sheet: &Sheet) -> Result<Option<Drawn>, Error> {
    let painted = sheet.cells.iter().filter(|cell| cell.look.is_painted());
    let Some(area) = Area::around(painted.clone().map(|cell| cell.place))? else { return Ok(None) };
    let mut counts = BTreeMap::from([(BLANK, area.size.row * area.size.col - painted.clone().count())]);
    painted.filter(|cell| cell.mark().is_none()).for_each(|cell| *counts.entry(cell.look.fill).or_default() += 1);
    let mut colours: Vec<_> = counts.into_iter().collect();
    colours.sort_by_key(|&(_, count)| Reverse(count));
    let Some(commonest) = colours.get_mut(..2) else { return Ok(None) };
    commonest.sort_by_key(|(colour, _)| colour.map(usize::from).iter().sum::<usize>());

    let inside = sheet.cells.iter().filter_map(|cell| Some((area.within(cell.place)?, cell)));
    let is_unmarked = |mark| inside.clone().all(|(_, cell)| cell.mark() != Some(mark));
    let (lacks_start, lacks_goal) = (is_unmarked(b'S'), is_unmarked(b'G'));
    let (mut symbols, mut legend, mut others) = (BTreeMap::new(), Vec::new(), 0);
    for (rank, &(colour @ [red, green, blue], count)) in colours.iter().enumerate() {
        let symbol = match rank {
            0 => b'#',
            _ if rank == 1 || count == 0 => b' ',
            _ if count == 1 && lacks_start && is_tinged(colour, 1) => b'S',
            _ if count == 1 && lacks_goal && is_tinged(colour, 0) => b'G',
            _ => {
                others += 1;
                OTHERS[others.min(OTHERS.len()) - 1]
            }
        };
        symbols.insert(colour, symbol);
        if symbol != b' ' && legend.len() <= OTHERS.len() {
            legend.push(format!("'{}' is {red:02X}{green:02X}{blue:02X}", char::from(symbol)));
        }
    }

    let width = area.size.col + 1;
    let mut text = filled(symbols[&BLANK], area.size.row * width)?;
    text.chunks_exact_mut(width).for_each(|line| line[width - 1] = b'\n');
    for (place, cell) in inside {
        text[place.row * width + place.col] = cell.mark().unwrap_or_else(|| symbols[&cell.look.fill]);
    }
    Ok(Some(Drawn { text, area, legend: format!(" ({})", legend.join(", ")) }))
}

fn is_tinged(colour: Colour, channel: usize) -> bool {
    (0..3).all(|other| other == channel || colour[channel].saturating_sub(colour[other]) >= TINGE)
}
