//! A* and Dijkstra's search, cell by cell, under any rule and any costs.

mod item;
mod marks;
mod steps;

use std::ops::ControlFlow;

use super::moves::{allowed, onward, square};
use super::nearest::in_order;
use super::view::GridView;
use crate::bits::ones;
use crate::bucket_queue::{BUCKET_WIDTH, BucketQueue, Entry};
use crate::grid::{Code, with_codes};
use crate::memory::OutOfMemory;
use crate::meter::{Halt, Meter};
use crate::octile::FINE;
use crate::options::HAS_SHAPES;
use crate::route_builder::RouteBuilder;
use crate::{Cell, Diagonal, Direction, Grid, Price, Route};
use item::{Item, Stride};
use marks::Marks;
use steps::{AIMLESS, MARK_BITS, NIBBLES, SETTLED, Steps, WORD_MARKS, bearing};

// Whole keys that differ by a detour then lie in different buckets, and most buckets need no sorting.
const _: () = assert!(BUCKET_WIDTH < FINE.least_detour());

/// Whether to go on after a cell.
type Flow = Result<ControlFlow<()>, OutOfMemory>;

#[derive(Default)]
pub(super) struct TerrainSearch {
    marks: Marks,
    queue: BucketQueue,
}

impl TerrainSearch {
    /// The start and the goals, of which there is at least one, lie on floor.
    pub(super) fn search(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        let mut reached = None;
        if let &[goal] = goals {
            self.settle(view, &[start], Some(goal), meter, |cell, _, _| {
                if cell == goal {
                    reached = Some(goal);
                    return Ok(ControlFlow::Break(()));
                }
                Ok(ControlFlow::Continue(()))
            })?;
        } else {
            reached = self.cheapest_goal(view, start, goals, meter)?;
        }
        Ok(reached.map(|goal| self.route(view, start, goal)).transpose()?)
    }

    /// Aims at the middle of goals that lie together, and goes on until none of the others can be cheaper.
    fn cheapest_goal(
        &mut self,
        view: GridView,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Halt> {
        let mean = |part: fn(&Cell) -> usize| {
            (goals.iter().map(|goal| part(goal) as u64).sum::<u64>() / goals.len() as u64) as usize
        };
        let middle = Cell::new(mean(|goal| goal.row), mean(|goal| goal.col));
        let (diagonals, least) = (view.rule != Diagonal::Never, view.grid.least_cost());
        let estimate = |cell| FINE.distance(cell, middle, diagonals) as f64 / FINE.straight as f64 * least;
        let scatter = goals.iter().map(|&goal| estimate(goal)).fold(0.0, f64::max);
        let lie_together = 2.0 * scatter < estimate(start);
        let target = lie_together.then_some(middle);
        let goals = in_order(goals)?;
        let (mut best, mut enough) = (None, f64::INFINITY);
        self.settle(view, &[start], target, meter, |cell, key, _| {
            if goals.binary_search(&cell).is_ok() {
                let bound = key + target.map_or(0.0, |_| scatter - estimate(cell));
                if best.is_none() || bound < enough {
                    (best, enough) = (Some(cell), bound);
                }
            }
            Ok(if best.is_some() && key >= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        })?;
        Ok(best)
    }

    /// The way to a `goal` that the last search from `start` has settled.
    pub(super) fn route(&self, view: GridView, start: Cell, goal: Cell) -> Result<Route, OutOfMemory> {
        let (mut back, mut cell) = (RouteBuilder::default(), goal);
        while cell != start {
            let direction = Direction::ALL[usize::from(self.marks.get(view.floor.bits().index(cell)) - SETTLED)];
            back.push(direction, 1)?;
            cell = cell.step(direction.opposite());
        }
        Ok(back.finish_backward(start))
    }

    /// Shows `visit` each cell that `sources` reach, with its key and the step into it, in order of key.
    ///
    /// The key is the cell's cost, plus, with a `target`, what the estimate of the rest has grown since the source.
    pub(super) fn settle(
        &mut self,
        view: GridView,
        sources: &[Cell],
        target: Option<Cell>,
        meter: &mut Meter,
        visit: impl FnMut(Cell, f64, Direction) -> Flow,
    ) -> Result<(), Halt> {
        // One copy of the loops serves all callers where a download must be small.
        #[cfg(target_family = "wasm")]
        let visit: &mut dyn FnMut(Cell, f64, Direction) -> Flow = &mut { visit };
        self.pick_loop(Job { view, sources, target }, meter, visit)
    }

    #[inline]
    fn pick_loop(
        &mut self,
        job: Job,
        meter: &mut Meter,
        visit: impl FnMut(Cell, f64, Direction) -> Flow,
    ) -> Result<(), Halt> {
        let (view, least) = (job.view, job.view.grid.least_cost());
        match (view.grid.terrain(), view.rule) {
            (None, Diagonal::Never) => self.run::<false, false>(job, |_| least, meter, visit),
            (None, _) => self.run::<true, true>(job, |_| least, meter, visit),
            // Where a download must be small, one copy serves all terrain.
            (Some(costs), rule) if cfg!(target_family = "wasm") && !HAS_SHAPES => match rule {
                Diagonal::Never => self.run::<false, false>(job, |place| costs.get(place), meter, visit),
                _ => self.run::<true, false>(job, |place| costs.get(place), meter, visit),
            },
            (Some(costs), rule) => with_codes!(&costs.codes, codes => match rule {
                Diagonal::Never => self.run::<false, false>(job, |place| codes[place].cost(), meter, visit),
                _ => self.run::<true, false>(job, |place| codes[place].cost(), meter, visit),
            }),
        }
    }

    /// `WHOLE` is for diagonal steps on uniform floor, where keys are whole numbers and most steps can be left out.
    fn run<const DIAGONALS: bool, const WHOLE: bool>(
        &mut self,
        Job { view, sources, target }: Job,
        cost: impl Fn(usize) -> f64,
        meter: &mut Meter,
        mut visit: impl FnMut(Cell, f64, Direction) -> Flow,
    ) -> Result<(), Halt> {
        let Self { marks, queue } = self;
        let (floor, least, table) = (view.floor.bits(), view.grid.least_cost(), Steps::table(DIAGONALS));
        let (rule, width, origin) =
            (if DIAGONALS { view.rule } else { Diagonal::Never }, floor.stride() * 64, floor.index(Cell::default()));
        let (strides, is_mean) = (Stride::each(floor), !WHOLE && view.price == Price::Mean);
        marks.reset(floor)?;
        queue.reset::<WHOLE>(span(view.grid));
        for &source in sources {
            queue.push::<WHOLE>(Entry { key: 0, item: Item::source(floor, source).0 })?;
        }
        while let Some(Entry { key, item }) = queue.pop::<WHOLE>(|item| marks.get(Item(item).index()) < SETTLED)? {
            let item = Item(item);
            let (row, index, arrival) = (item.row(), item.index(), item.arrival());
            if marks.get(index) >= SETTLED {
                continue;
            }
            let cell = Cell::new(row, index - origin - row * width);
            let steps = &table[target.map_or(AIMLESS, |target| bearing(cell, target, DIAGONALS))];
            let around = square(floor, index);
            let ways = if WHOLE && key > 0 { onward(rule, around, arrival) } else { allowed(rule, around) };
            let mut taken = NIBBLES[usize::from(ways)];
            marks.edit_square(index, |square| {
                // At the mean price a step's cost depends on where it comes from, so no rank rules it out.
                taken &= if is_mean { !square } else { steps.useful(square) };
                steps.marked(square, arrival, taken)
            });
            let so_far = if WHOLE { key as i64 as f64 / FINE.straight as f64 * least } else { f64::from_bits(key) };
            if visit(cell, so_far, arrival)?.is_break() {
                break;
            }
            meter.spend(1)?;
            let place = row * floor.cols() + cell.col;
            for way in ones(taken).map(|bit| bit / MARK_BITS % WORD_MARKS) {
                let stride = &strides[way];
                let key = if WHOLE {
                    key + steps.exact[way]
                } else {
                    let length = if DIAGONALS { stride.length } else { 1.0 };
                    let entered = cost(place.wrapping_add_signed(stride.place));
                    let added = if is_mean { entered.midpoint(cost(place)) } else { entered } * length
                        + least * steps.drift[way];
                    (so_far + if added > 0.0 { added } else { 0.0 }).to_bits()
                };
                queue.push::<WHOLE>(Entry { key, item: item.after(stride).0 })?;
            }
        }
        Ok(())
    }
}

struct Job<'a> {
    view: GridView<'a>,
    sources: &'a [Cell],
    target: Option<Cell>,
}

/// The keys that the queue's buckets should cover: every step's, unless that makes them too coarse for most steps.
pub(super) fn span(grid: &Grid) -> f64 {
    /// A diagonal step adds up to √2 times the dearest and the least cost, and the ring may cover only half its span.
    const SPAN_A_COST: f64 = 3.0;
    /// Past this span, in usual costs, a bucket is wider than a usual step.
    const COARSE_SPAN: f64 = 64.0;
    /// Spans, in usual costs, that leave several buckets to a step: on uniform floor, and where the dearest are rare.
    const UNIFORM_SPAN: f64 = 8.0;
    const FINE_SPAN: f64 = 16.0;
    let Some(costs) = grid.terrain() else { return UNIFORM_SPAN * grid.least_cost() };
    let (every_step, usual) = (SPAN_A_COST * (costs.spread.least + costs.spread.most), costs.usual());
    if every_step < COARSE_SPAN * usual { every_step } else { FINE_SPAN * usual }
}
