//! The index of a grid without loops, such as a perfect maze.
//!
//! Each tree is cut into chains that follow the largest branch (Sleator and Tarjan 1983). A route crosses few
//! chains, and copies a slice of the runs of each.

use super::allowance::{Allowance, Stop, bytes};
use super::census::Census;
use super::trail::{CHUNK, Trail, spare};
use crate::flood::Flood;
use crate::memory::OutOfMemory;
use crate::{Bitmap, Cell, Direction, Run};

const NO_CHAIN: u32 = u32::MAX;
/// The part of the preparation that weighing the subtrees takes.
const WEIGHING: f64 = 0.4;

#[derive(Default)]
pub(super) struct Forest {
    /// For each index of the floor's bitmap, the stretch that holds the cell.
    stretch_of: Vec<u32>,
    /// Chain after chain, each from its top down.
    stretches: Vec<Stretch>,
    /// The run of each stretch toward the root, in the opposite order.
    runs: Vec<Run>,
    chains: Vec<Chain>,
}

/// A straight piece of a chain.
struct Stretch {
    chain: u32,
    /// The row, column and depth of the cell that it leaves.
    row: u32,
    col: u32,
    depth: u32,
}

struct Chain {
    first_stretch: u32,
    /// Where it branches off; on [`NO_CHAIN`] for the chain of a root.
    fork: Point,
}

/// A cell, `steps` into a stretch and `depth` steps from its root.
#[derive(Clone, Copy)]
struct Point {
    chain: u32,
    stretch: u32,
    steps: u32,
    depth: u32,
}

impl Forest {
    /// `None` if the floor has a loop.
    pub fn new(floor: &Bitmap, census: &Census, allowance: &mut Allowance) -> Result<Option<Self>, Stop> {
        if !census.may_be_forest() {
            return Ok(None);
        }
        let cells = floor.count();
        let mut forest = Self { stretch_of: allowance.filled(0, floor.words().len() * 64)?, ..Self::default() };
        let roots = weigh(floor, cells, &mut forest.stretch_of, allowance)?;
        if !census.is_forest(roots.len()) {
            return Ok(None);
        }
        allowance.keep_only(forest.memory() + bytes(&roots));
        allowance.stage(1.0);
        let (mut branches, mut done) = (Vec::new(), 0);
        for root in roots {
            branches.push((floor.cell(root as usize), None, Point { chain: NO_CHAIN, stretch: 0, steps: 0, depth: 0 }));
            while let Some(branch) = branches.pop() {
                done += forest.add_chain(floor, branch, &mut branches, allowance)?;
                allowance.reach(done, cells);
            }
        }
        forest.runs.reverse();
        (0..CHUNK).try_for_each(|_| allowance.push(&mut forest.runs, spare()))?;
        Ok(Some(forest))
    }

    /// Follows the heaviest way down from a fork, replacing weights with stretches, and gives the steps taken.
    fn add_chain(
        &mut self,
        floor: &Bitmap,
        (mut cell, mut heading, fork): Branch,
        branches: &mut Vec<Branch>,
        allowance: &mut Allowance,
    ) -> Result<usize, Stop> {
        let (chain, first_stretch) = (self.chains.len() as u32, self.stretches.len() as u32);
        allowance.push(&mut self.chains, Chain { first_stretch, fork })?;
        let (mut point, mut last) = (Point { chain, ..fork }, None);
        loop {
            if last != Some(heading) {
                point = Point { stretch: self.stretches.len() as u32, steps: 0, ..point };
                let stretch = Stretch { chain, row: cell.row as u32, col: cell.col as u32, depth: point.depth };
                allowance.push(&mut self.stretches, stretch)?;
                allowance.push(&mut self.runs, spare())?;
            }
            if let Some(heading) = heading {
                (cell, point.steps, point.depth) = (cell.step(heading), point.steps + 1, point.depth + 1);
                self.runs[point.stretch as usize] = Run::new(heading.opposite(), point.steps as usize);
            }
            let index = floor.index(cell);
            self.stretch_of[index] = point.stretch;
            allowance.work(4)?;
            let ways = onward(floor, index, heading);
            let Some((heaviest, _)) = ways.clone().max_by_key(|&(_, next)| self.stretch_of[next]) else {
                return Ok((point.depth - fork.depth) as usize);
            };
            for (way, _) in ways.filter(|&(way, _)| way != heaviest) {
                allowance.push(branches, (cell, Some(way), point))?;
            }
            (last, heading) = (Some(heading), Some(heaviest));
        }
    }

    pub fn memory(&self) -> usize {
        bytes(&self.stretch_of) + bytes(&self.stretches) + bytes(&self.runs) + bytes(&self.chains)
    }

    /// The number of moves between two cells of floor. Leaves the way from each in `trails`, if given.
    #[inline(always)]
    pub fn connect(
        &self,
        floor: &Bitmap,
        ends: [Cell; 2],
        mut trails: Option<&mut [Trail; 2]>,
    ) -> Result<Option<u32>, OutOfMemory> {
        let mut points = ends.map(|cell| {
            let stretch = self.stretch_of[floor.index(cell)];
            let Stretch { chain, row, col, depth } = self.stretches[stretch as usize];
            let steps = cell.manhattan(Cell::new(row as usize, col as usize)) as u32;
            Point { chain, stretch, steps, depth: depth + steps }
        });
        let depths = points[0].depth + points[1].depth;
        // A chain is numbered after the one that it leaves, so the later of two can't hold the meeting.
        while points[0].chain != points[1].chain {
            let side = usize::from(points[1].chain > points[0].chain);
            let chain = &self.chains[points[side].chain as usize];
            if chain.fork.chain == NO_CHAIN {
                return Ok(None);
            }
            if let Some(trails) = &mut trails {
                self.climb(
                    points[side],
                    Point { stretch: chain.first_stretch, steps: 0, ..chain.fork },
                    &mut trails[side],
                )?;
            }
            points[side] = chain.fork;
        }
        let lower = usize::from(points[1].depth > points[0].depth);
        if let Some(trails) = trails {
            self.climb(points[lower], points[1 - lower], &mut trails[lower])?;
        }
        Ok(Some(depths - 2 * points[1 - lower].depth))
    }

    /// Appends the runs between two points of one chain.
    #[inline(always)]
    fn climb(&self, from: Point, to: Point, trail: &mut Trail) -> Result<(), OutOfMemory> {
        let runs = &self.runs[self.stretches.len() - 1 - from.stretch as usize..];
        let turns = (from.stretch - to.stretch) as usize;
        if turns == 0 {
            return trail.push((runs[0].direction(), (from.steps - to.steps) as usize));
        }
        trail.push((runs[0].direction(), from.steps as usize))?;
        if turns > 1 {
            trail.extend(&runs[1..], turns - 1)?;
        }
        trail.push((runs[turns].direction(), runs[turns].steps() - to.steps as usize))
    }
}

/// A fork's cell, the way that a chain leaves it (none at a root), and its point.
type Branch = (Cell, Option<Direction>, Point);

#[inline]
fn beside(floor: &Bitmap, index: usize, direction: Direction) -> usize {
    index.wrapping_add_signed(floor.offset(direction))
}

/// The steps from the cell at `index` that don't undo `heading`, and the indices that they reach.
#[inline]
fn onward(
    floor: &Bitmap,
    index: usize,
    heading: Option<Direction>,
) -> impl Iterator<Item = (Direction, usize)> + Clone {
    let open = Direction::STRAIGHT.iter().map(|&way| u8::from(floor.bit(beside(floor, index, way))) << way as u8);
    let mut ways = open.sum::<u8>() & !heading.map_or(0, |heading| 1 << heading.opposite() as u8);
    std::iter::from_fn(move || {
        let way = *Direction::STRAIGHT.get(ways.trailing_zeros() as usize)?;
        ways &= ways - 1;
        Some((way, beside(floor, index, way)))
    })
}

/// Spans each component with a tree, sets each cell's weight to the size of its subtree, and gives the roots.
fn weigh(floor: &Bitmap, cells: usize, weights: &mut [u32], allowance: &mut Allowance) -> Result<Vec<u32>, Stop> {
    let (mut roots, mut order) = (Vec::new(), Vec::new());
    allowance.reserve(&mut order, cells)?;
    allowance.take::<u64>(floor.words().len())?;
    allowance.stage(WEIGHING);
    let mut flood = Flood::over(floor.try_clone()?);
    for root in floor.cells() {
        allowance.work(1)?;
        if flood.is_unreached(root) {
            allowance.push(&mut roots, floor.index(root) as u32)?;
            // Index 0 lies in the margin, where a root's weight does no harm.
            flood.seed(root, 0)?;
            flood.run(|cell, parent| {
                let index = floor.index(cell) as u32;
                order.push((index, parent));
                allowance.reach(order.len(), cells);
                allowance.work(4).map(|()| Some(index))
            })?;
        }
    }
    for &(index, parent) in order.iter().rev() {
        weights[index as usize] += 1;
        weights[parent as usize] += weights[index as usize];
        allowance.work(1)?;
    }
    Ok(roots)
}
