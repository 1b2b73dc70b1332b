//! A way from one cell to another, stored as straight runs.

use std::f64::consts::SQRT_2;
use std::iter::{once, repeat_n};

use crate::{Cell, Direction, MAX_SIDE};

/// Some steps in one direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Run(u32);

/// A run keeps its direction in this many low bits, and its steps above them.
const DIRECTION_BITS: u32 = Direction::ALL.len().ilog2();
const DIRECTION_MASK: u32 = (1 << DIRECTION_BITS) - 1;
const _: () = assert!(MAX_SIDE <= (u32::MAX >> DIRECTION_BITS) as usize);

impl Run {
    /// `steps` steps in `direction`. No run is longer than a grid's side, so both fit in one word.
    #[inline]
    pub(crate) fn new(direction: Direction, steps: usize) -> Self {
        debug_assert!(steps <= MAX_SIDE);
        Self((steps as u32) << DIRECTION_BITS | direction as u32)
    }

    /// The same steps, taken backward.
    #[inline]
    pub(crate) fn reversed(self) -> Self {
        Self(self.0 ^ u32::from(Direction::OPPOSITE_BIT))
    }

    #[inline]
    pub(crate) fn same_way(self, other: Self) -> bool {
        (self.0 ^ other.0) & DIRECTION_MASK == 0
    }

    #[inline]
    pub(crate) fn longer(self, steps: usize) -> Self {
        Self(self.0 + ((steps as u32) << DIRECTION_BITS))
    }

    /// Which way the run goes.
    #[inline]
    pub fn direction(self) -> Direction {
        Direction::numbered(self.0 as usize)
    }

    /// How many steps it takes.
    #[inline]
    pub fn steps(self) -> usize {
        self.0 as usize >> DIRECTION_BITS
    }
}

impl std::fmt::Debug for Run {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.steps(), self.direction().name())
    }
}

/// A way across a grid, both ends included. It takes four bytes a turn, and yields its cells lazily.
///
/// ```
/// use mazeway::{Cell, Grid};
///
/// let route = Grid::from_rows(&["...", "##."], '#')?.solve((0, 0), (1, 2))?.unwrap();
/// assert_eq!((route.moves(), route.goal()), (3, Cell::new(1, 2)));
/// assert!(route.corners().eq([(0, 0), (0, 2), (1, 2)].map(Cell::from)));
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Route {
    start: Cell,
    runs: Vec<Run>,
    /// Set on terrain. Otherwise the cost comes from counting the steps, so it can't drift.
    terrain_cost: Option<f64>,
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.start == other.start && self.runs == other.runs && self.cost() == other.cost()
    }
}

impl Route {
    /// A route of no moves.
    pub fn new(start: impl Into<Cell>) -> Self {
        Self::from_runs(start.into(), Vec::new())
    }

    /// The same way on a grid whose cells are `pitch` times as large. Every run's steps are a multiple of `pitch`.
    #[doc(hidden)]
    pub fn coarsened(mut self, pitch: usize) -> Self {
        debug_assert!(self.runs.iter().all(|run| run.steps() % pitch == 0));
        self.runs.iter_mut().for_each(|run| *run = Run::new(run.direction(), run.steps() / pitch));
        self.start = Cell::new(self.start.row / pitch, self.start.col / pitch);
        Self { terrain_cost: self.terrain_cost.map(|cost| cost / pitch as f64), ..self }
    }

    /// No run may be empty, nor share its direction with the next.
    #[inline]
    pub(crate) fn from_runs(start: Cell, runs: Vec<Run>) -> Self {
        debug_assert!(runs.iter().all(|run| run.steps() > 0));
        debug_assert!(runs.windows(2).all(|pair| pair[0].direction() != pair[1].direction()));
        Self { start, runs, terrain_cost: None }
    }

    /// The same route with the cost that it has on some terrain.
    pub(crate) fn with_cost(self, cost: f64) -> Self {
        Self { terrain_cost: Some(cost), ..self }
    }

    /// The first cell.
    pub fn start(&self) -> Cell {
        self.start
    }

    /// The last cell.
    pub fn goal(&self) -> Cell {
        self.corners().last().unwrap_or(self.start)
    }

    /// The number of steps, which is one less than the number of cells.
    pub fn moves(&self) -> usize {
        self.runs.iter().map(|run| run.steps()).sum()
    }

    /// The sum, over the steps, of the cost of the cell entered, times √2 for a diagonal step.
    pub fn cost(&self) -> f64 {
        self.terrain_cost.unwrap_or_else(|| {
            let diagonal: usize =
                self.runs.iter().map(|run| run.steps() * usize::from(run.direction().is_diagonal())).sum();
            (self.moves() - diagonal) as f64 + diagonal as f64 * SQRT_2
        })
    }

    /// The straight stretches, in order.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The direction of each step.
    pub fn directions(&self) -> impl Iterator<Item = Direction> + '_ {
        self.runs.iter().flat_map(|run| repeat_n(run.direction(), run.steps()))
    }

    /// Every cell, from the start to the goal.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let legs = self.corners().zip(&self.runs);
        once(self.start)
            .chain(legs.flat_map(|(from, run)| (1..run.steps() + 1).map(move |n| from.steps(run.direction(), n))))
    }

    /// The start, each cell where the route turns, and the goal.
    pub fn corners(&self) -> impl Iterator<Item = Cell> + '_ {
        once(self.start).chain(self.runs.iter().scan(self.start, |cell, run| {
            *cell = cell.steps(run.direction(), run.steps());
            Some(*cell)
        }))
    }
}

#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

    use crate::Cell;

    #[derive(Serialize, Deserialize)]
    struct Route {
        corners: Vec<Cell>,
        cost: f64,
    }

    impl Serialize for super::Route {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Route { corners: self.corners().collect(), cost: self.cost() }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for super::Route {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let Route { corners, cost } = Route::deserialize(deserializer)?;
            Self::through(corners, cost).ok_or_else(|| de::Error::custom("these corners and this cost make no route"))
        }
    }
}
