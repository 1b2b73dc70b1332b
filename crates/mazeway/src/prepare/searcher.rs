//! Answering queries from whichever index a prepared map has.

use fearless_simd::{Level, dispatch};

use super::allowance::Stop;
use super::query::Query;
use super::taut::{TautIndex, TautQuery};
use super::trail::Trail;
use super::{Index, Prepared};
use crate::memory::OutOfMemory;
use crate::octile::coarse_cost;
use crate::{Cell, Error, Outcome, Route, Searcher};

/// The scratch memory of queries on [`Prepared`] maps. Keep one for each thread.
#[derive(Default)]
pub struct PreparedSearcher {
    query: Query,
    trails: [Trail; 2],
    taut: TautQuery,
    pub(super) ordinary: Searcher,
}

impl PreparedSearcher {
    /// A searcher that has allocated nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A cheapest route from `start` to `goal`.
    pub fn search(&mut self, map: &Prepared, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Outcome, Error> {
        let (start, goal) = (start.into(), goal.into());
        if let Index::Taut(index) = &map.index {
            return self.search_taut(map, index, start, goal);
        }
        let trails = &mut self.trails;
        trails.iter_mut().for_each(Trail::clear);
        let outcome = dispatch!(Level::new(), _ => Ok(match map.look_up(&mut self.query, [start, goal], Some(trails))? {
            LookUp::Cost(_) => {
                let [forth, back] = trails;
                Some(Outcome::Solved(map.grid.priced(forth.join(start, back)?, map.grid.price())))
            }
            LookUp::NoRoute => Some(Outcome::NoRoute),
            LookUp::Declined => None,
        }));
        match outcome.map_err(|refusal| self.abandon(refusal))? {
            Some(outcome) => Ok(outcome),
            None => self.ordinary.search(&map.grid, start, &[goal], &map.options),
        }
    }

    #[inline(never)]
    fn search_taut(&mut self, map: &Prepared, index: &TautIndex, start: Cell, goal: Cell) -> Result<Outcome, Error> {
        if map.floor.get(start) && map.floor.get(goal) {
            let found = dispatch!(Level::new(), _ => index.route(&map.floor, [start, goal], &mut self.taut));
            match found.map_err(|refusal| self.abandon(refusal))? {
                Some(route) => return Ok(Outcome::Solved(map.grid.priced(route, map.grid.price()))),
                None if !map.options.nearest => return Ok(Outcome::NoRoute),
                None => {}
            }
        }
        self.ordinary.search(&map.grid, start, &[goal], &map.options)
    }

    /// The cost of the route that [`search`](Self::search) would give, without building it.
    pub fn cost(
        &mut self,
        map: &Prepared,
        start: impl Into<Cell>,
        goal: impl Into<Cell>,
    ) -> Result<Option<f64>, Error> {
        let (start, goal) = (start.into(), goal.into());
        let found = dispatch!(Level::new(), _ => map.look_up(&mut self.query, [start, goal], None));
        Ok(match found.map_err(|refusal| self.abandon(refusal))? {
            LookUp::Cost(cost) => Some(cost * map.grid.least_cost()),
            LookUp::NoRoute => None,
            LookUp::Declined => self.search(map, start, goal)?.route().map(Route::cost),
        })
    }

    /// A query that is refused memory may leave its scratch half updated. So all of it goes, which also makes room.
    #[cold]
    fn abandon(&mut self, refusal: OutOfMemory) -> Error {
        *self = Self::default();
        refusal.into()
    }
}

/// What the index makes of a query.
enum LookUp {
    /// Of a cheapest route, if all floor costs 1.
    Cost(f64),
    NoRoute,
    /// It is for the ordinary search, as bad queries are, or for the index of any-angle routes.
    Declined,
}

impl Prepared {
    #[inline(always)]
    fn look_up(
        &self,
        query: &mut Query,
        ends: [Cell; 2],
        trails: Option<&mut [Trail; 2]>,
    ) -> Result<LookUp, OutOfMemory> {
        if !ends.iter().all(|&end| self.floor.get(end)) {
            return Ok(LookUp::Declined);
        }
        let cost = match &self.index {
            Index::None(_) | Index::Taut(_) => return Ok(LookUp::Declined),
            Index::Forest(forest) => forest.connect(&self.floor, ends, trails)?.map(f64::from),
            Index::Network(network) => match query.connect(network, ends, trails) {
                Ok(length) => length.map(coarse_cost),
                Err(Stop::OutOfMemory(refusal)) => return Err(refusal),
                Err(Stop::TooBig | Stop::Interrupted) => return Ok(LookUp::Declined),
            },
        };
        Ok(cost.map_or(if self.options.nearest { LookUp::Declined } else { LookUp::NoRoute }, LookUp::Cost))
    }
}
