//! Trying an index against the ordinary search.
//!
//! Among rows of pillars or shelves an end sees hundreds of corners, while a search finds its way almost at once.

use super::allowance::{Allowance, Stop};
use super::network::Network;
use super::query::Query;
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

/// Whether `network` answers a few queries on `floor`, which `options` leave of `grid`, with less work than a search.
pub(super) fn beats_searching(
    network: &Network,
    grid: &Grid,
    floor: &Bitmap,
    options: &Options,
    allowance: &mut Allowance,
) -> Result<bool, Stop> {
    let places = scattered_places(floor.rows() * floor.cols()).take(PLACES_A_QUERY * QUERIES);
    let cells = places.map(|place| Cell::new(place / floor.cols(), place % floor.cols()));
    let ends: Vec<_> = cells.filter(|&cell| floor.get(cell)).take(2 * QUERIES).collect();
    // Successive places are always equally far apart, so each is paired with one from the other end of the list.
    let trips = || ends.iter().zip(ends.iter().rev()).take(ends.len() / 2).map(|(&start, &goal)| [start, goal]);
    let mut query = Query::default();
    for trip in trips() {
        if let Err(stop @ Stop::OutOfMemory(_)) = query.connect(network, trip, None) {
            return Err(stop);
        }
    }
    if query.work <= FEW_HUBS * QUERIES as u64 {
        return Ok(true);
    }
    let (mut searcher, mut searched) = (Searcher::new(), 0);
    for trip in trips() {
        // The first search fills the searcher's caches.
        work_of(&mut searcher, grid, trip, options, allowance)?;
        searched += work_of(&mut searcher, grid, trip, options, allowance)?;
        if query.work <= HUBS_A_UNIT * searched {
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
