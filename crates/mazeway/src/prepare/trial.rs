//! Trying an index against the ordinary search.
//!
//! Among rows of pillars or shelves an end sees hundreds of corners, while a search finds its way almost at once.

use super::allowance::{Allowance, Stop};
use super::geometry::Moves;
use super::network::Network;
use super::query::Query;
use super::taut::{TautIndex, TautQuery};
use crate::kernel::Kernel;
use crate::memory::OutOfMemory;
use crate::sample::scattered_places;
use crate::{Bitmap, Cell, Error, Grid, Options, Searcher};

/// Enough to average over short and long trips, and too few to add much to the preparation.
const QUERIES: usize = 48;
/// The places that are tried for each query, since most of a map may be wall.
const PLACES_A_QUERY: usize = 64;
/// The hubs that a query compares in the time of one unit of [`Searcher::work`].
const HUBS_A_UNIT: u64 = 4;
/// No search is quicker than comparing this many.
const FEW_HUBS: u64 = 1000;
/// The side of the first part that is indexed on trial, which takes at most half a second.
const PILOT_SIDE: usize = 192;
/// A pilot is worth its time only on a map with so many times its cells. A further one needs the square of it.
const LEAST_PILOTS: usize = 4;

/// The hubs that a few queries on `floor` compare.
pub(super) fn hub_work(network: &Network, floor: &Bitmap) -> Result<u64, Stop> {
    let mut query = Query::default();
    for trip in trips(floor) {
        if let Err(stop @ Stop::OutOfMemory(_)) = query.connect(network, trip, None) {
            return Err(stop);
        }
    }
    Ok(query.work)
}

/// The same at any angle.
pub(super) fn taut_work(index: &TautIndex, floor: &Bitmap) -> Result<u64, OutOfMemory> {
    let mut query = TautQuery::default();
    trips(floor).into_iter().try_for_each(|trip| index.route(floor, trip, &mut query).map(drop))?;
    Ok(query.work)
}

/// Whether indexes of ever larger parts of `floor` show that one of it all would not beat searching.
pub(super) fn is_hopeless(
    grid: &Grid,
    floor: &Bitmap,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<bool, Stop> {
    let mut side = PILOT_SIDE;
    while let size = [floor.rows().min(side), floor.cols().min(side)]
        && let pilots = floor.rows() * floor.cols() / (size[0] * size[1])
        && pilots >= if side == PILOT_SIDE { LEAST_PILOTS } else { LEAST_PILOTS.pow(2) }
    {
        let (work, memory) = pilot(floor, size, Moves::of(options), allowance)?;
        // Among scattered walls labels grow with the side of the map, and among rows of pillars faster still.
        let foreseen = work * pilots.isqrt() as u64;
        // On a huge map, labels that are long and far from fitting would take minutes to find that out.
        if side > PILOT_SIDE && work > FEW_HUBS * QUERIES as u64 && memory.saturating_mul(pilots) > allowance.left() {
            return Err(Stop::TooBig);
        }
        if !beats_searching(foreseen, grid, floor, options, allowance)? {
            return Ok(true);
        }
        side *= 2;
    }
    Ok(false)
}

/// The [`hub_work`] and the memory of so many rows and columns in the middle of `floor`; zeros if they tell nothing.
fn pilot(
    floor: &Bitmap,
    [rows, cols]: [usize; 2],
    moves: Moves,
    allowance: &mut Allowance,
) -> Result<(u64, usize), Stop> {
    let (top, left, mut middle) = ((floor.rows() - rows) / 2, (floor.cols() - cols) / 2, Bitmap::clear(rows, cols)?);
    for cell in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
        middle.set(cell, floor.get(Cell::new(top + cell.row, left + cell.col)));
    }
    let budget = allowance.left();
    let interrupted = &mut |_| allowance.report().is_err();
    match Network::new(&middle, moves, |_| true, &mut Allowance::new(budget, interrupted)) {
        Ok(pilot) if pilot.kernel() == Kernel::AllLabels => Ok((hub_work(&pilot, &middle)?, pilot.memory())),
        Ok(_) | Err(Stop::TooBig) => Ok((0, 0)),
        Err(stop) => Err(stop),
    }
}

fn trips(floor: &Bitmap) -> Vec<[Cell; 2]> {
    let places = scattered_places(floor.rows() * floor.cols()).take(PLACES_A_QUERY * QUERIES);
    let cells = places.map(|place| Cell::new(place / floor.cols(), place % floor.cols()));
    let ends: Vec<_> = cells.filter(|&cell| floor.get(cell)).take(2 * QUERIES).collect();
    // Successive places are always equally far apart, so each is paired with one from the other end of the list.
    ends.iter().zip(ends.iter().rev()).take(ends.len() / 2).map(|(&start, &goal)| [start, goal]).collect()
}

/// Whether that `hub_work` is less than the work of searching `floor`, which `options` leave of `grid`.
pub(super) fn beats_searching(
    hub_work: u64,
    grid: &Grid,
    floor: &Bitmap,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<bool, Stop> {
    if hub_work <= FEW_HUBS * QUERIES as u64 {
        return Ok(true);
    }
    let (mut searcher, mut searched) = (Searcher::new(), 0);
    for trip in trips(floor) {
        // The first search fills the searcher's caches.
        work_of(&mut searcher, grid, trip, options, allowance)?;
        searched += work_of(&mut searcher, grid, trip, options, allowance)?;
        if hub_work <= HUBS_A_UNIT * searched {
            return Ok(true);
        }
    }
    Ok(false)
}

fn work_of(
    searcher: &mut Searcher,
    grid: &Grid,
    [start, goal]: [Cell; 2],
    options: &Options,
    allowance: &mut Allowance,
) -> Result<u64, Stop> {
    let before = searcher.work();
    match searcher.search_until(grid, start, &[goal], options, &mut || allowance.report().is_err()) {
        Ok(_) => allowance.report().map(|()| searcher.work() - before),
        Err(Error::OutOfMemory { bytes }) => Err(OutOfMemory { bytes }.into()),
        Err(_) => Err(Stop::Interrupted),
    }
}
