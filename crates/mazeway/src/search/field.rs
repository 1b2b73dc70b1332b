//! The cost of reaching every cell, and the way back from it.

use std::ops::ControlFlow;

use super::Searcher;
use super::general::{Steps, Then};
use super::view::GridView;
use crate::memory::{Grow, OutOfMemory, collected, copied, filled, zeroed};
use crate::meter::{Halt, Meter};
use crate::rules::HAS_RULES;
use crate::settings::Settings;
use crate::{Cell, Direction, Error, Grid, Options};

/// A field is kept as a list until it covers one cell in this many. Past that, sorting the list takes longer than
/// filling in a value for every cell.
const SPARSE_SHARE: usize = 64;
/// Three steps of 0.1 are within a limit of 0.3, though their rounded sum is not.
const ROUNDING_MARGIN: f64 = 1e-12;

/// The cost of reaching each cell from the nearest source, and the step that leads back there (a flow field).
///
/// Where some steps go one way only, the costs are still those from the sources, and the steps are the cheapest that
/// lead to one.
///
/// ```
/// use mazeway::{Cell, Grid, Options};
///
/// let grid = Grid::from_rows(&["..", "#."], '#')?;
/// let field = grid.distances(&[Cell::new(0, 0)], &Options::default(), None)?;
/// assert_eq!(field.cost((1, 1)), 2.0);
/// assert_eq!(field.next_step((1, 1)), Some(Cell::new(0, 1)));
/// assert_eq!(field.into_costs()?, [0.0, 1.0, f64::INFINITY, 2.0]);
/// # Ok::<(), mazeway::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct DistanceField {
    rows: usize,
    cols: usize,
    /// The reached cells by place while they are few, so that a small range on a huge grid stays small.
    few: Vec<(u32, f64, Direction)>,
    /// Otherwise, for every cell, its cost and the step into it.
    costs: Vec<f64>,
    arrivals: Vec<Direction>,
    sources: Vec<Cell>,
    /// Under a grid's rules, in place of the arrivals: for every cell, one more than the place of its next step.
    onward: Vec<u32>,
}

impl DistanceField {
    /// The grid's rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The grid's columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The cost of reaching `cell`: infinite if it is a wall, cut off, beyond the cost limit or off the grid.
    pub fn cost(&self, cell: impl Into<Cell>) -> f64 {
        self.find(cell.into()).map_or(f64::INFINITY, |(cost, _)| cost)
    }

    /// The way to the [`next_step`](Self::next_step), if there is one and it is to an adjacent row or column.
    pub fn direction(&self, cell: impl Into<Cell>) -> Option<Direction> {
        let cell = cell.into();
        let next = self.next_step(cell)?;
        Direction::toward(cell, next).filter(|&way| cell.step(way) == next)
    }

    /// The next cell on the way from `cell` to the nearest source; `None` at a source, and where no way leads.
    pub fn next_step(&self, cell: impl Into<Cell>) -> Option<Cell> {
        let cell = cell.into();
        let (cost, arrival) = self.find(cell).unwrap_or((f64::INFINITY, Direction::Up));
        match self.onward() {
            Some(onward) if cell.row < self.rows && cell.col < self.cols => {
                let next = onward[cell.row * self.cols + cell.col].checked_sub(1)? as usize;
                Some(Cell::new(next / self.cols, next % self.cols))
            }
            _ => (cost > 0.0 && cost.is_finite()).then(|| cell.step(arrival.opposite())),
        }
    }

    /// The [`direction`](Self::direction) of every cell, row after row, as rows down and columns right: zeros where
    /// there is no next step. It refuses a field in which one leads further.
    pub fn steps(&self) -> Result<Vec<[i8; 2]>, Error> {
        if let Some(onward) = self.onward() {
            let mut steps = zeroed(onward.len())?;
            for place in (0..onward.len()).filter(|&place| onward[place] != 0) {
                let leaps = Error::Conflict { option: "steps", with: "a field that leaps; ask for its next cells" };
                let (down, right) = self.direction((place / self.cols, place % self.cols)).ok_or(leaps)?.offset();
                steps[place] = [down as i8, right as i8];
            }
            return Ok(steps);
        }
        let step = |cost: f64, arrival: Direction| {
            let ((down, right), is_on_way) = (arrival.offset(), i8::from((cost > 0.0) & cost.is_finite()));
            [-is_on_way * down as i8, -is_on_way * right as i8]
        };
        Ok(match self.costs.is_empty() {
            true => self.spread_out([0; 2], step)?,
            false => collected(self.costs.iter().zip(&self.arrivals).map(|(&cost, &arrival)| step(cost, arrival)))?,
        })
    }

    /// For every cell, row after row, where its [`next_step`](Self::next_step) comes in that order; -1 if it has none.
    pub fn next_cells(&self) -> Result<Vec<i32>, Error> {
        let after = |(place, [down, right]): (i32, [i8; 2])| match (down, right) {
            (0, 0) => -1,
            _ => place + i32::from(down) * self.cols as i32 + i32::from(right),
        };
        Ok(match self.onward() {
            Some(onward) => collected(onward.iter().map(|&next| next as i32 - 1))?,
            None => collected((0..).zip(self.steps()?).map(after))?,
        })
    }

    /// For every cell, row after row, the position among the sources of the one that its steps lead to; -1 where they
    /// lead to none.
    pub fn nearest_sources(&self) -> Result<Vec<i32>, Error> {
        let (next, mut nearest) = (self.next_cells()?, filled(-1, self.rows * self.cols)?);
        for (number, source) in self.sources.iter().enumerate().rev() {
            nearest[source.row * self.cols + source.col] = if self.cost(*source) == 0.0 { number as i32 } else { -1 };
        }
        // Each cell is passed twice at most: on the way to a cell that knows its source, and when it is told.
        for first in 0..next.len() {
            let (mut known, mut place) = (first, first);
            while nearest[known] < 0 && next[known] >= 0 {
                known = next[known] as usize;
            }
            while place != known {
                (nearest[place], place) = (nearest[known], next[place] as usize);
            }
        }
        Ok(nearest)
    }

    #[inline]
    fn onward(&self) -> Option<&[u32]> {
        Some(&self.onward[..]).filter(|onward| HAS_RULES && !onward.is_empty())
    }

    /// The cells that were reached, with their costs, in reading order.
    pub fn reached(&self) -> impl Iterator<Item = (Cell, f64)> + '_ {
        let few = self.few.iter().map(|&(place, cost, _)| (place as usize, cost));
        let all = few.chain(self.costs.iter().copied().enumerate()).filter(|(_, cost)| cost.is_finite());
        all.map(|(place, cost)| (Cell::new(place / self.cols, place % self.cols), cost))
    }

    /// The cost of every cell, row after row. Nothing is copied unless few cells were reached.
    pub fn into_costs(self) -> Result<Vec<f64>, Error> {
        Ok(if self.costs.is_empty() { self.spread_out(f64::INFINITY, |cost, _| cost)? } else { self.costs })
    }

    fn find(&self, cell: Cell) -> Option<(f64, Direction)> {
        let place = (cell.row < self.rows && cell.col < self.cols).then(|| cell.row * self.cols + cell.col)?;
        if self.costs.is_empty() {
            let (_, cost, arrival) = self.few[self.few.binary_search_by_key(&place, |known| known.0 as usize).ok()?];
            return Some((cost, arrival));
        }
        Some((self.costs[place], self.arrivals[place]))
    }

    #[inline(always)]
    fn record(&mut self, place: usize, cost: f64, arrival: Direction) -> Result<(), OutOfMemory> {
        if let Some(known) = self.costs.get_mut(place) {
            (*known, self.arrivals[place]) = (cost, arrival);
            return Ok(());
        }
        self.record_among_few(place, cost, arrival)
    }

    #[inline(never)]
    fn record_among_few(&mut self, place: usize, cost: f64, arrival: Direction) -> Result<(), OutOfMemory> {
        self.few.try_push((place as u32, cost, arrival))?;
        if self.few.len() > self.rows * self.cols / SPARSE_SHARE {
            self.costs = self.spread_out(f64::INFINITY, |cost, _| cost)?;
            self.arrivals = self.spread_out(Direction::Up, |_, arrival| arrival)?;
            self.few = Vec::new();
        }
        Ok(())
    }

    /// For every cell, its `part` of the list, or else `blank`.
    #[cold]
    fn spread_out<T: Clone>(&self, blank: T, part: impl Fn(f64, Direction) -> T) -> Result<Vec<T>, OutOfMemory> {
        let mut all = filled(blank, self.rows * self.cols)?;
        self.few.iter().for_each(|&(place, cost, arrival)| all[place as usize] = part(cost, arrival));
        Ok(all)
    }
}

impl Searcher {
    /// The cost of reaching each cell from the nearest of `sources`, as far as `max_cost`, that cost included.
    ///
    /// Time and memory follow the number of cells reached. A field has no goal and is never partial, so
    /// [`Options::nearest`] and [`Options::budget`] are refused, as are the options for angles and turns.
    pub fn distances(
        &mut self,
        grid: &Grid,
        sources: &[Cell],
        options: &Options,
        max_cost: Option<f64>,
    ) -> Result<DistanceField, Error> {
        self.distances_until(grid, sources, options, max_cost, &mut || false)
    }

    /// Like [`distances`](Self::distances), but asks `interrupted` every few milliseconds whether to give up with
    /// [`Error::Interrupted`].
    pub fn distances_until(
        &mut self,
        grid: &Grid,
        sources: &[Cell],
        options: &Options,
        max_cost: Option<f64>,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<DistanceField, Error> {
        self.distances_around(grid, &[], sources, options, max_cost, interrupted)
    }

    /// Like [`distances_until`](Self::distances_until), with the `blocked` cells as walls, except under the sources.
    pub fn distances_around(
        &mut self,
        grid: &Grid,
        blocked: &[Cell],
        sources: &[Cell],
        options: &Options,
        max_cost: Option<f64>,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<DistanceField, Error> {
        let limit = check(options, max_cost)?;
        if let Some(layout) = grid.layout() {
            grid.check_options(options)?;
            if !layout.doors.is_empty() {
                return Err(Error::Conflict {
                    option: "keys",
                    with: "distances, whose steps can't depend on what is held",
                });
            }
        }
        sources.first().ok_or(Error::NoEnd("start"))?;
        let floor = &*grid.footing(options, interrupted)?;
        sources.iter().try_for_each(|&source| options.check_end(grid, floor.bits(), "start", source))?;
        let measure = |searcher: &mut Self, view: GridView, interrupted: &mut dyn FnMut() -> bool| {
            searcher.measure(view, sources, limit, interrupted)
        };
        match blocked.is_empty() && !options.has_margin() {
            true => measure(self, GridView::new(grid, floor, options), interrupted),
            false => self.among(grid, blocked, sources, options, interrupted, measure),
        }
    }

    fn measure(
        &mut self,
        view: GridView,
        sources: &[Cell],
        limit: f64,
        interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<DistanceField, Error> {
        let (grid, (few, costs, arrivals, onward)) = (view.grid, Default::default());
        let (rows, cols) = (grid.rows(), grid.cols());
        let mut field = DistanceField { rows, cols, few, costs, arrivals, sources: copied(sources)?, onward };
        let sources = &collected(sources.iter().copied().filter(|&source| view.floor.bits().get(source)))?;
        let meter = &mut Meter::new(None, interrupted);
        let measured = match grid.layout() {
            Some(_) => self.measure_under_rules(view, sources, limit, &mut field, meter),
            None => self.terrain.settle(view, sources, None, meter, |cell, cost, arrival| {
                if cost > limit {
                    return Ok(ControlFlow::Break(()));
                }
                field.record(grid.place(cell), cost, arrival).map(ControlFlow::Continue)
            }),
        };
        measured.map_err(|halt| self.abandon(halt))?;
        field.few.sort_unstable_by_key(|known| known.0);
        Ok(field)
    }

    fn measure_under_rules(
        &mut self,
        view: GridView,
        sources: &[Cell],
        limit: f64,
        field: &mut DistanceField,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (grid, search) = (view.grid, self.general.get_or_insert_default());
        let is_directed = grid.layout().is_some_and(|layout| layout.has_one_way_steps());
        field.onward = zeroed(grid.rows() * grid.cols())?;
        for is_inward in [false, true].into_iter().take(1 + usize::from(is_directed)) {
            search.settle(&Steps::new(view, is_inward), sources, &[], meter, |cell, cost, before| {
                if cost > limit {
                    return Ok(Then::Stop);
                } else if !is_inward {
                    field.record(grid.place(cell), cost, Direction::Up)?;
                }
                if is_inward == is_directed && before() != cell {
                    field.onward[grid.place(cell)] = 1 + grid.place(before()) as u32;
                }
                Ok(Then::Expand)
            })?;
            // A link that costs nothing may have led from one source to another.
            sources.iter().for_each(|&source| field.onward[grid.place(source)] = 0);
        }
        Ok(())
    }
}

/// Refuses what a field can't do, and gives the largest cost to keep.
fn check(options: &Options, max_cost: Option<f64>) -> Result<f64, Error> {
    options.check()?;
    let limit = max_cost.unwrap_or(f64::INFINITY);
    if options.nearest {
        Err(Error::Conflict { option: "nearest", with: "distances, which have no goal" })
    } else if options.budget.is_some() {
        Err(Error::Conflict { option: "budget", with: "distances; limit them with a max cost" })
    } else if limit >= 0.0 {
        options.allow_only(&["diagonal", "radius", "size", "price", "clearance"], "distances")?;
        Ok(limit * (1.0 + ROUNDING_MARGIN))
    } else {
        Err(Error::BadOption { option: "max cost", value: limit.to_string(), expected: "zero or more".into() })
    }
}
