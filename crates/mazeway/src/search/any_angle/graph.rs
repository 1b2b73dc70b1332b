//! The corners that searches have met, and the taut edges between them.

use std::ops::Range;

use crate::grid::Floor;
use crate::memory::{Grow, OutOfMemory};
use crate::search::points::Points;
use crate::visibility::{Bend, Cones, Plane, Point, Wrap};

/// Each edit is tried against every kept list, so after more of them it is quicker to start afresh.
const FEW_EDITS: usize = 32;

/// A corner that is asked to look wider looks this much wider still. All that it sees would be far more than is needed.
const WIDENING: f32 = 1.4;

/// A corner's number, and a way round it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node(u32);

impl Node {
    #[inline(always)]
    pub fn corner(self) -> usize {
        (self.0 / Wrap::KINDS) as usize
    }

    #[inline(always)]
    pub fn wrap(self) -> Wrap {
        Wrap((self.0 % Wrap::KINDS) as u8)
    }
}

/// A segment that ends at a corner, which it grazes.
#[derive(Clone, Copy, Default)]
pub(crate) struct Edge {
    pub end: Point,
    pub node: Node,
    /// Its [`slope`](Wrap::slope) at the corner that it leaves, and at its end.
    pub leaves: f32,
    pub arrives: f32,
    pub length: f64,
}

impl Edge {
    #[inline(always)]
    pub fn bend(&self) -> Bend {
        Bend { point: self.end, wrap: self.node.wrap() }
    }
}

/// The edges from one way round a corner, least slope first.
#[derive(Clone, Copy)]
struct Fan {
    first: u32,
    count: u32,
    /// It has every edge up to this slope.
    spread: f32,
    /// Below this slope it is known to have none.
    least: f32,
}

impl Fan {
    const UNKNOWN: Self = Self { first: 0, count: 0, spread: -1.0, least: 0.0 };
}

/// Filled as searches go. It holds only what looking would find again, so it never changes a route.
#[derive(Default)]
pub(crate) struct TautGraph {
    stamp: u64,
    pub edges: Vec<Edge>,
    /// For each corner, those of its level and of its upright wrap.
    fans: Vec<[Fan; 2]>,
    /// For each corner, the top left and the bottom right of all that was looked at from it.
    extents: Vec<[Point; 2]>,
    corners: Points,
    cones: Cones,
}

impl TautGraph {
    /// What a corner takes, with the spare room of the lists.
    pub const CORNER_BYTES: usize = 96;

    /// Drops what edits have changed. It starts afresh on another floor, or if it has more than `most_edges`.
    pub fn adopt(&mut self, floor: &Floor, most_edges: usize) -> Result<(), OutOfMemory> {
        let edits = floor.journal().since(self.stamp);
        if let Some(edits) = edits.filter(|edits| edits.len() <= FEW_EDITS && self.edges.len() <= most_edges) {
            edits.for_each(|cell| self.forget_around(Point::centre_of(cell)));
        } else {
            self.edges.clear();
            self.fans.clear();
            self.extents.clear();
            self.corners.reset(floor.bits(), 0)?;
            self.add_corner()?;
        }
        self.stamp = floor.journal().stamp();
        Ok(())
    }

    fn forget_around(&mut self, Point { row, col }: Point) {
        for (fans, extent) in self.fans.iter_mut().zip(&mut self.extents) {
            let [first, last] = *extent;
            if (first.row <= row) & (row <= last.row) & (first.col <= col) & (col <= last.col) {
                (*fans, *extent) = ([Fan::UNKNOWN; 2], NOWHERE);
            }
        }
    }

    /// One more than the highest number that a corner has.
    pub fn corners(&self) -> usize {
        self.fans.len()
    }

    #[inline(always)]
    pub fn node(&mut self, Bend { point, wrap }: Bend) -> Result<Node, OutOfMemory> {
        let corner = self.corners.number(point.cell())?;
        if corner as usize == self.fans.len() {
            self.add_corner()?;
        }
        Ok(Node(corner.checked_mul(Wrap::KINDS).ok_or(OutOfMemory::of::<Fan>(usize::MAX))? + u32::from(wrap.0)))
    }

    fn add_corner(&mut self) -> Result<(), OutOfMemory> {
        self.fans.try_push([Fan::UNKNOWN; 2])?;
        self.extents.try_push(NOWHERE)
    }

    /// Whether it is known that no taut edge goes on from `edge`.
    #[inline(always)]
    pub fn is_dead_end(&self, edge: &Edge) -> bool {
        edge.arrives < self.fans[edge.node.corner()][usize::from(edge.node.wrap().is_upright())].least
    }

    /// Where the edges are that go on from `edge`, if they are known. The taut ones come first.
    #[inline(always)]
    pub fn known(&self, edge: &Edge) -> Option<Range<usize>> {
        let fan = self.fans[edge.node.corner()][usize::from(edge.node.wrap().is_upright())];
        (edge.arrives <= fan.spread).then_some(fan.first as usize..(fan.first + fan.count) as usize)
    }

    /// Looks for those edges, and adds them last. Unless they are to be `kept`, the caller takes them off again.
    #[inline(never)]
    pub fn discover(&mut self, plane: Plane, edge: &Edge, is_kept: bool) -> Result<Range<usize>, OutOfMemory> {
        let (from, corner, side) = (edge.bend(), edge.node.corner(), usize::from(edge.node.wrap().is_upright()));
        let is_first = self.fans[corner][side].spread < 0.0;
        let spread = if is_first { edge.arrives } else { edge.arrives * WIDENING };
        self.cones.look_past(plane, from, spread, None)?;
        let found = self.add_seen(from)?;
        self.edges[found.clone()].sort_unstable_by_key(|edge| (edge.leaves.to_bits(), edge.end));
        if is_kept {
            let least = self.edges.get(found.start).map_or(f32::INFINITY, |first| first.leaves).min(spread.next_up());
            self.fans[corner][side] = Fan { first: found.start as u32, count: found.len() as u32, spread, least };
            self.extents[corner] = self.cones.extent_with(self.extents[corner]);
        }
        Ok(found)
    }

    /// Adds the edges from the centre of a cell. They are of no use to other queries, so the caller takes them off.
    pub fn add_from_centre(&mut self, plane: Plane, centre: Point) -> Result<Range<usize>, OutOfMemory> {
        self.cones.look_around(plane.floor, centre.cell())?;
        self.add_seen(Bend { point: centre, wrap: Wrap::default() })
    }

    fn add_seen(&mut self, from: Bend) -> Result<Range<usize>, OutOfMemory> {
        let first = self.edges.len();
        self.edges.make_room(self.cones.seen.len())?;
        for at in 0..self.cones.seen.len() {
            let to = self.cones.seen[at];
            let (heading, node) = (from.point.to(to.point), self.node(to)?);
            let (leaves, arrives) = (from.wrap.slope(heading), to.wrap.slope(heading));
            self.edges.push(Edge { end: to.point, node, leaves, arrives, length: from.point.distance(to.point) });
        }
        Ok(first..self.edges.len())
    }
}

/// The extent that holds no point.
const NOWHERE: [Point; 2] = [Point { row: i32::MAX, col: i32::MAX }, Point { row: i32::MIN, col: i32::MIN }];
