//! A* and Dijkstra's search, cell by cell, under any rule and any costs.

mod frontier;
mod marks;
mod steps;

use std::ops::ControlFlow;

use super::Map;
use super::moves::{allowed, onward, square};
use super::octile::STRAIGHT;
use crate::bitmap::ones;
use crate::grid::{Code, with_codes};
use crate::meter::{Halt, Meter};
use crate::{Bitmap, Cell, Diagonal, Direction, Grid, Route};
use frontier::{Entry, Frontier};
use marks::Marks;
use steps::{AIMLESS, MIDDLE, NIBBLES, Steps, bearing, distance, length, nibble};

/// The mark of a settled cell is this plus the direction of the step into it.
const SETTLED: u8 = 8;

/// A cell in one word: its index in the floor, and above that its row. The three bits below are for a direction.
#[inline(always)]
fn pack(row: isize, index: isize) -> u64 {
    ((row as i64) << 35).wrapping_add((index as i64) << 3) as u64
}

#[inline(always)]
fn index_of(item: u64) -> usize {
    (item >> 3) as u32 as usize
}

/// What a step adds to an item without a direction, to a cell's place, and, for each unit of cost, to a key.
#[derive(Clone, Copy, Default)]
struct Stride {
    item: u64,
    place: isize,
    length: f64,
}

impl Stride {
    /// Each under its [`nibble`].
    fn each(floor: &Bitmap) -> [Self; 16] {
        let mut strides = [Self::default(); 16];
        for direction in Direction::ALL {
            let (down, right) = direction.offset();
            let item = pack(down, down * floor.stride() as isize * 64 + right) | direction as u64;
            strides[nibble(direction)] =
                Self { item, place: down * floor.cols() as isize + right, length: length(direction) };
        }
        strides
    }
}

#[derive(Default)]
pub(super) struct Terrain {
    marks: Marks,
    frontier: Frontier,
}

impl Terrain {
    /// The start and the goals, of which there is at least one, lie on floor.
    pub(super) fn search(
        &mut self,
        map: Map,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Route>, Halt> {
        let mut reached = None;
        if let &[goal] = goals {
            self.settle(map, &[start], Some(goal), meter, |cell, _, _| {
                if cell == goal {
                    reached = Some(goal);
                    return ControlFlow::Break(());
                }
                ControlFlow::Continue(())
            })?;
        } else {
            reached = self.cheapest_goal(map, start, goals, meter)?;
        }
        Ok(reached.map(|goal| self.route(map, start, goal)))
    }

    /// Aims at the middle of goals that lie together, and goes on until none of the others can be cheaper.
    fn cheapest_goal(
        &mut self,
        map: Map,
        start: Cell,
        goals: &[Cell],
        meter: &mut Meter,
    ) -> Result<Option<Cell>, Halt> {
        let mean = |part: fn(&Cell) -> usize| goals.iter().map(part).sum::<usize>() / goals.len();
        let middle = Cell::new(mean(|goal| goal.row), mean(|goal| goal.col));
        let (diagonals, least) = (map.rule != Diagonal::Never, map.grid.least_cost());
        let estimate = |cell| distance(cell, middle, diagonals) as f64 / STRAIGHT as f64 * least;
        let scatter = goals.iter().map(|&goal| estimate(goal)).fold(0.0, f64::max);
        let target = (2.0 * scatter < estimate(start)).then_some(middle);
        let mut goals = goals.to_vec();
        goals.sort_unstable();
        let (mut best, mut enough) = (None, f64::INFINITY);
        self.settle(map, &[start], target, meter, |cell, key, _| {
            if goals.binary_search(&cell).is_ok() {
                let bound = key + target.map_or(0.0, |_| scatter - estimate(cell));
                if best.is_none() || bound < enough {
                    (best, enough) = (Some(cell), bound);
                }
            }
            if best.is_some() && key >= enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(best)
    }

    fn route(&self, map: Map, start: Cell, goal: Cell) -> Route {
        let (mut back, mut cell) = (Route::new(goal), goal);
        while cell != start {
            let direction = Direction::ALL[usize::from(self.marks.get(map.floor.bits().index(cell)) - SETTLED)];
            back.push(direction, 1);
            cell = cell.step(direction.opposite());
        }
        Route::from_runs(start, back.runs().iter().rev().copied().collect())
    }

    /// Shows `visit` each cell that `sources` reach, with its key and the step into it, in order of key.
    ///
    /// The key is the cell's cost, plus, with a `target`, what the estimate of the rest has grown since the source.
    pub(super) fn settle(
        &mut self,
        map: Map,
        sources: &[Cell],
        target: Option<Cell>,
        meter: &mut Meter,
        visit: impl FnMut(Cell, f64, Direction) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let (job, least) = (Job { map, sources, target }, map.grid.least_cost());
        match (map.grid.terrain(), map.rule) {
            (None, Diagonal::Never) => self.run::<false, false>(job, |_| least, meter, visit),
            (None, _) => self.run::<true, true>(job, |_| least, meter, visit),
            (Some(costs), rule) => with_codes!(&costs.codes, codes => match rule {
                Diagonal::Never => self.run::<false, false>(job, |place| codes[place].cost(), meter, visit),
                _ => self.run::<true, false>(job, |place| codes[place].cost(), meter, visit),
            }),
        }
    }

    /// `EXACT` is for diagonal steps on uniform floor, where keys are whole numbers and most steps can be left out.
    fn run<const DIAGONALS: bool, const EXACT: bool>(
        &mut self,
        Job { map, sources, target }: Job,
        cost: impl Fn(usize) -> f64,
        meter: &mut Meter,
        mut visit: impl FnMut(Cell, f64, Direction) -> ControlFlow<()>,
    ) -> Result<(), Halt> {
        let Self { marks, frontier } = self;
        let (floor, least, table) = (map.floor.bits(), map.grid.least_cost(), Steps::table(DIAGONALS));
        let (rule, width, origin) =
            (if DIAGONALS { map.rule } else { Diagonal::Never }, floor.stride() * 64, floor.index(Cell::default()));
        let strides = Stride::each(floor);
        marks.reset(floor);
        frontier.reset::<EXACT>(span(map.grid));
        for &source in sources {
            frontier.push::<EXACT>(Entry { key: 0, item: pack(source.row as isize, floor.index(source) as isize) });
        }
        while let Some(Entry { key, item }) = frontier.pop::<EXACT>(|item| marks.get(index_of(item)) < SETTLED) {
            let (row, index, arrival) = ((item >> 35) as usize, index_of(item), Direction::ALL[item as usize & 7]);
            if marks.get(index) >= SETTLED {
                continue;
            }
            let cell = Cell::new(row, index - origin - row * width);
            let steps = &table[target.map_or(AIMLESS, |target| bearing(cell, target, DIAGONALS))];
            let around = square(floor, index);
            let ways = if EXACT && key > 0 { onward(rule, around, arrival) } else { allowed(rule, around) };
            let mut taken = NIBBLES[usize::from(ways)];
            marks.edit_square(index, |square| {
                taken &= steps.useful(square);
                steps.marked(square, taken) & !(7 << (4 * MIDDLE)) | u64::from(SETTLED | arrival as u8) << (4 * MIDDLE)
            });
            let so_far = if EXACT { key as i64 as f64 / STRAIGHT as f64 * least } else { f64::from_bits(key) };
            if visit(cell, so_far, arrival).is_break() {
                break;
            }
            meter.spend(1)?;
            let place = row * floor.cols() + cell.col;
            for way in ones(taken).map(|bit| bit / 4 % 16) {
                let stride = &strides[way];
                let key = if EXACT {
                    key + steps.exact[way]
                } else {
                    let length = if DIAGONALS { stride.length } else { 1.0 };
                    let added = cost(place.wrapping_add_signed(stride.place)) * length + least * steps.drift[way];
                    (so_far + if added > 0.0 { added } else { 0.0 }).to_bits()
                };
                frontier.push::<EXACT>(Entry { key, item: (item & !7).wrapping_add(stride.item) });
            }
        }
        Ok(())
    }
}

struct Job<'a> {
    map: Map<'a>,
    sources: &'a [Cell],
    target: Option<Cell>,
}

/// The keys that the queue's buckets should cover: every step's, unless that makes them too coarse for most steps.
fn span(grid: &Grid) -> f64 {
    let Some(costs) = grid.terrain() else { return 8.0 * grid.least_cost() };
    let (every_step, usual) = (3.0 * (costs.spread.least + costs.spread.most), costs.usual());
    if every_step < 64.0 * usual { every_step } else { 16.0 * usual }
}
