//! Frozen snapshots that answer many queries.
//!
//! A floor without loops becomes a `forest`. Any other becomes a `network`, built in this order: each cell's `sight`,
//! the `corners`, their `contract`ed `graph`, the `hubs` of its core, and the `labels` that a `query` joins.
//! Any-angle routes have an index of their own, `taut`.

mod allowance;
mod census;
mod contract;
mod corner;
mod corners;
mod entry;
mod forest;
mod geometry;
mod graph;
mod hubs;
mod labels;
mod method;
mod network;
mod query;
mod sample;
mod searcher;
mod side;
mod sight;
mod taut;
#[cfg(test)]
mod tests;
mod trail;
mod trial;

use std::fmt;

use crate::grid::Floor;
use crate::kernel::Kernel;
use crate::spare::Spare;
use crate::{Bitmap, Cell, Diagonal, Error, Grid, Options, Outcome, Route};
use allowance::{Allowance, Stop};
use census::Census;
use forest::Forest;
use geometry::Moves;
pub use method::Method;
use network::Network;
pub use searcher::PreparedSearcher;
use taut::TautIndex;
use trial::{beats_searching, hub_work, is_hopeless, taut_work};

/// Before a preparation of more seconds than this, small ones tell whether it would pay.
const LONG_PREPARATION: f64 = 2.0;

/// A frozen copy of a [`Grid`] and its rules, indexed for many queries. Threads can share one.
///
/// ```
/// use mazeway::{Diagonal, Grid, Options};
///
/// let grid = Grid::from_rows(&["....", ".##.", "...."], '#')?;
/// let map = grid.prepare(&Options { diagonal: Diagonal::Strict, ..Options::default() })?;
/// assert_eq!(map.solve((1, 0), (1, 3))?.map(|route| route.moves()), Some(5));
/// # Ok::<(), mazeway::Error>(())
/// ```
pub struct Prepared {
    grid: Grid,
    options: Options,
    /// What the radius leaves of the grid's floor.
    floor: Bitmap,
    index: Index,
    spare: Spare,
}

enum Index {
    Forest(Forest),
    Network(Box<Network>),
    Taut(Box<TautIndex>),
    /// With the reason.
    None(Method),
}

impl Index {
    fn new(
        grid: &Grid,
        footing: &Floor,
        options: &Options,
        memory: Option<usize>,
        is_on: impl Fn(Kernel) -> bool,
        interrupted: &mut dyn FnMut(f64) -> bool,
    ) -> Result<Self, Stop> {
        if !grid.can_index(options) {
            return Ok(Self::None(Method::Unindexed));
        }
        let (floor, census) = (footing.bits(), Census::new(footing.bits()));
        let allowance = &mut Allowance::new(memory.unwrap_or_else(|| census.budget()), interrupted);
        allowance.report()?;
        if options.any_angle {
            let index = Box::new(TautIndex::new(footing, allowance)?);
            let pays = beats_searching(taut_work(&index, floor)?, grid, floor, options, allowance)?;
            return Ok(if pays { Self::Taut(index) } else { Self::None(Method::Unneeded) });
        }
        if is_on(Kernel::Forest)
            && let Some(forest) = Forest::new(floor, &census, allowance)?
        {
            return Ok(Self::Forest(forest));
        }
        allowance.keep_only(0);
        let moves = Moves::of(options);
        if census.seconds(moves) > LONG_PREPARATION && is_hopeless(grid, floor, options, allowance)? {
            return Ok(Self::None(Method::Unneeded));
        }
        let network = Box::new(Network::new(floor, moves, is_on, allowance)?);
        let pays = beats_searching(hub_work(&network, floor)?, grid, floor, options, allowance)?;
        Ok(if pays { Self::Network(network) } else { Self::None(Method::Unneeded) })
    }
}

impl Grid {
    /// A snapshot that answers queries under `options` in about a microsecond.
    pub fn prepare(&self, options: &Options) -> Result<Prepared, Error> {
        self.prepare_until(options, None, &mut |_| false)
    }

    /// Like [`prepare`](Self::prepare), with an index built in `memory` bytes. The default is 50 MB for each 512²
    /// cells, or 216 MB if the walls are scattered, up to 2 GB. Past it, see [`Method`].
    ///
    /// Every few milliseconds it tells `interrupted` roughly the fraction done, and gives up with
    /// [`Error::Interrupted`] if that returns true.
    pub fn prepare_until(
        &self,
        options: &Options,
        memory: Option<usize>,
        interrupted: &mut dyn FnMut(f64) -> bool,
    ) -> Result<Prepared, Error> {
        self.prepare_with(options, memory, |_| true, interrupted)
    }

    /// The same with only the kernels that `is_on` accepts, for measuring what each is worth.
    #[doc(hidden)]
    pub fn prepare_with(
        &self,
        options: &Options,
        memory: Option<usize>,
        is_on: fn(Kernel) -> bool,
        interrupted: &mut dyn FnMut(f64) -> bool,
    ) -> Result<Prepared, Error> {
        self.check_plain("a prepared map")?;
        self.check_options(options)?;
        let footing = self.footing(options, &mut || interrupted(0.0))?;
        let floor = footing.bits().try_clone()?;
        let index = match Index::new(self, &footing, options, memory, is_on, interrupted) {
            Ok(index) => index,
            Err(Stop::TooBig) => Index::None(Method::NoRoom),
            Err(Stop::Interrupted) => return Err(Error::Interrupted),
            Err(Stop::OutOfMemory(refusal)) => return Err(refusal.into()),
        };
        Ok(Prepared { grid: self.try_clone()?, options: *options, floor, index, spare: Spare::default() })
    }

    /// Roughly how long [`prepare`](Self::prepare) takes, judged by one pass over the floor's words.
    pub(crate) fn preparation_seconds(&self, options: &Options) -> f64 {
        let footing = self.footing(options, &mut || false);
        let seconds =
            |census: Census| if options.any_angle { census.taut_seconds() } else { census.seconds(Moves::of(options)) };
        footing.map_or(0.0, |floor| seconds(Census::new(floor.bits())))
    }

    /// Whether preparing under `options` builds an index. If not, it gains nothing over a
    /// [`Searcher`](crate::Searcher).
    pub(crate) fn can_index(&self, options: &Options) -> bool {
        self.terrain().is_none()
            && (options.any_angle
                || matches!(options.diagonal, Diagonal::Never | Diagonal::Strict) && !options.is_shaped())
            && options.budget.is_none()
    }
}

impl Prepared {
    /// The grid as it was when prepared.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The rules of every query.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// How queries are answered.
    pub fn method(&self) -> Method {
        match &self.index {
            Index::Network(network) if network.kernel() != Kernel::AllLabels => Method::Light,
            Index::Forest(_) | Index::Network(_) | Index::Taut(_) => Method::Full,
            Index::None(method) => *method,
        }
    }

    /// The kernel of the index, if there is one.
    #[doc(hidden)]
    pub fn kernel(&self) -> Option<Kernel> {
        match &self.index {
            Index::Forest(_) => Some(Kernel::Forest),
            Index::Network(network) => Some(network.kernel()),
            Index::Taut(_) => Some(Kernel::TautLabels),
            Index::None(_) => None,
        }
    }

    /// The bytes that the index takes.
    pub fn memory(&self) -> usize {
        match &self.index {
            Index::Forest(forest) => forest.memory(),
            Index::Network(network) => network.memory(),
            Index::Taut(index) => index.memory(),
            Index::None(_) => 0,
        }
    }

    /// A cheapest route, or `None` if there is none. For many queries, keep a [`PreparedSearcher`].
    pub fn solve(&self, start: impl Into<Cell>, goal: impl Into<Cell>) -> Result<Option<Route>, Error> {
        self.spare.lend(|searcher: &mut PreparedSearcher| searcher.search(self, start, goal)).map(Outcome::into_route)
    }
}

impl fmt::Debug for Prepared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Prepared")
            .field("options", &self.options)
            .field("method", &self.method())
            .finish_non_exhaustive()
    }
}
