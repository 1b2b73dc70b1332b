//! Dial's search, for four-way routes on a small grid of whole costs that vary too much for an estimate to help.
//!
//! Every step into a cell costs the same, so the first to reach it is the best. A cell is queued once, in the list of
//! its total, and its cost is then wiped, which makes it a wall. Nothing branches on what a cell holds.
//!
//! Those lists are a bucket queue of its own, which is all that sets it apart from the terrain search with the shared
//! one. `bench kernels dial` shows that it is about three times as fast.

use std::borrow::Cow;
use std::hint::select_unpredictable;

use crate::grid::{Code, Codes, with_codes};
use crate::memory::lengthen;
use crate::meter::{Halt, Meter};
use crate::route_builder::RouteBuilder;
use crate::{Cell, Direction, Grid, Route};

/// Up to here, copying the costs takes about a microsecond, and a place in the copy fits a `u16`.
const MOST_PLACES: usize = 1 << 15;
/// The end of a list. Place 0 lies in the border.
const NONE: u16 = 0;
const _: () = assert!(MOST_PLACES <= 1 << u16::BITS);
/// No step costs more than a byte holds, so the totals that wait at any time differ in their lowest byte.
const LISTS: usize = 1 << u8::BITS;
/// If the usual cost is less than this many times the least, the estimate of A* is good enough to win.
const LEAST_SPREAD: f64 = 2.0;

#[derive(Default)]
pub(super) struct DialSearch {
    /// The costs, with a border of zeros.
    open: Vec<u8>,
    /// For each queued place, the next in its list and the step into it.
    links: Vec<(u16, u8)>,
}

impl DialSearch {
    /// The grid's costs, if it is one for this search.
    pub(super) fn costs(grid: &Grid) -> Option<Cow<'_, [u8]>> {
        let costs = grid.terrain().filter(|_| (grid.rows() + 2) * (grid.cols() + 1) <= MOST_PLACES)?;
        if costs.usual() < LEAST_SPREAD * costs.spread.least {
            return None;
        }
        // An edit that was undone can leave whole costs in a wider type, and the route must not depend on that.
        let whole = |cost: f64| (f64::from(cost as u8) == cost).then_some(cost as u8);
        match &costs.codes {
            Codes::Whole(codes) => Some(codes.into()),
            wider => with_codes!(wider, codes => codes.iter().map(|code| whole(code.cost())).collect()),
        }
    }

    /// `costs` has rows of `cols`, and both ends lie on floor.
    pub(super) fn search(
        &mut self,
        costs: &[u8],
        cols: usize,
        start: Cell,
        goal: Cell,
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        let (width, len) = (cols + 1, (costs.len() / cols + 2) * (cols + 1));
        self.open.clear();
        lengthen(&mut self.open, len, 0)?;
        lengthen(&mut self.links, len, (NONE, 0))?;
        let (open, links) = (&mut self.open[..len], &mut self.links[..len]);
        for (row, costs) in open[width..].chunks_mut(width).zip(costs.chunks(cols)) {
            row[..cols].copy_from_slice(costs);
        }
        let [from, to] = [start, goal].map(|cell| (cell.row + 1) * width + cell.col);
        let offsets = [-(width as isize), 1, width as isize, -1];
        let (mut lists, mut total, mut waiting) = ([NONE; LISTS], 0_u8, 1);
        (lists[0], links[from].0, open[from]) = (from as u16, NONE, 0);
        while open[to] != 0 {
            if waiting == 0 {
                return Ok(None);
            }
            let (mut place, mut popped) = (lists[usize::from(total)], 0);
            while place != NONE {
                for (way, offset) in (0..).zip(offsets) {
                    let next = usize::from(place).wrapping_add_signed(offset);
                    let cost = std::mem::take(&mut open[next]);
                    // A wall goes to the head of the list in hand, which is no longer read.
                    let behind = std::mem::replace(&mut lists[usize::from(total.wrapping_add(cost))], next as u16);
                    links[select_unpredictable(cost != 0, next, usize::from(NONE))] = (behind, way);
                    waiting += usize::from(cost != 0);
                }
                (place, popped) = (links[usize::from(place)].0, popped + 1);
            }
            (lists[usize::from(total)], total, waiting) = (NONE, total.wrapping_add(1), waiting - popped);
            meter.spend(popped)?;
        }
        let (mut back, mut place) = (RouteBuilder::default(), to);
        while place != from {
            let way = usize::from(links[place].1);
            back.push(Direction::STRAIGHT[way], 1)?;
            place = place.wrapping_add_signed(-offsets[way]);
        }
        Ok(Some(back.finish_backward(start)))
    }
}
