//! The index of any-angle routes: the `roads` between all corners, their hub `labels`, and each cell's `views`.

mod entry;
mod labels;
mod roads;
mod views;

use super::allowance::{Allowance, Stop, bytes};
use super::corner::NONE;
use crate::grid::Floor;
use crate::memory::{Grow, OutOfMemory, collected, lengthen, with_capacity};
use crate::visibility::{Bend, Plane, Point};
use crate::{Bitmap, Cell, Route};
use labels::TautLabels;
use roads::TautRoads;
use views::Views;

/// Where all corners see many others, preparing would take minutes to fill its memory. So it also gives up after this
/// many steps for each byte that it may take: some seconds for 512² cells.
const WORK_A_BYTE: usize = 16;

/// The part of a usual preparation that is done after each stage.
mod done {
    pub const ROADS: f64 = 0.1;
    pub const LABELS: f64 = 0.7;
}

pub(super) struct TautIndex {
    transposed: Bitmap,
    corners: Vec<Bend>,
    labels: TautLabels,
    views: Views,
}

/// A way from an end to a hub: to the `side` of a corner that it sees, and on by an `entry`, unless that is the hub.
#[derive(Clone, Copy, Default)]
struct Way {
    length: f64,
    hub: u32,
    side: u32,
    entry: u32,
}

/// The scratch memory of a query.
#[derive(Default)]
pub(super) struct TautQuery {
    sides: Vec<u32>,
    ways: Vec<Way>,
    /// By corner, the shortest way from the start; infinite between queries.
    lengths: Vec<f64>,
    /// Of all queries so far, counted in hubs compared.
    pub work: u64,
}

impl TautIndex {
    pub fn new(floor: &Floor, allowance: &mut Allowance) -> Result<Self, Stop> {
        allowance.limit_work(allowance.left().saturating_mul(WORK_A_BYTE));
        allowance.take::<u64>(floor.bits().words().len())?;
        let transposed = floor.transposed()?.try_clone()?;
        let plane = Plane { floor: floor.bits(), transposed: &transposed };
        allowance.stage(done::ROADS);
        let roads = TautRoads::new(floor, plane, allowance)?;
        allowance.stage(done::LABELS);
        let labels = TautLabels::new(&roads, allowance)?;
        let corners = { roads }.corners;
        allowance.keep_only(size_of_val(transposed.words()) + bytes(&corners) + labels.memory());
        allowance.stage(1.0);
        let views = Views::new(plane, &corners, allowance)?;
        allowance.limit_work(usize::MAX);
        Ok(Self { transposed, corners, labels, views })
    }

    pub fn memory(&self) -> usize {
        size_of_val(self.transposed.words()) + bytes(&self.corners) + self.labels.memory() + self.views.memory()
    }

    /// A shortest route between two cells of the `floor` that was indexed.
    #[inline(always)]
    pub fn route(
        &self,
        floor: &Bitmap,
        [start, goal]: [Cell; 2],
        query: &mut TautQuery,
    ) -> Result<Option<Route>, OutOfMemory> {
        if (Plane { floor, transposed: &self.transposed }).sees(Point::centre_of(start), Point::centre_of(goal)) {
            return Ok(Some(Route::from_bends(collected([start, goal].map(Bend::centre_of))?)));
        }
        let TautQuery { sides, ways, lengths, work } = query;
        lengthen(lengths, self.corners.len(), f64::INFINITY)?;
        ways.clear();
        self.each_way(start, sides, |way| {
            lengths[way.hub as usize] = lengths[way.hub as usize].min(way.length);
            ways.try_push(way)
        })?;
        let (mut least, mut back) = (f64::INFINITY, Way::default());
        self.each_way(goal, sides, |way| {
            if lengths[way.hub as usize] + way.length < least {
                (least, back) = (lengths[way.hub as usize] + way.length, way);
            }
            Ok(())
        })?;
        let forth = ways.iter().find(|way| way.hub == back.hub && way.length == lengths[way.hub as usize]).copied();
        ways.iter().for_each(|way| lengths[way.hub as usize] = f64::INFINITY);
        *work += 2 * ways.len() as u64;
        let Some(forth) = forth.filter(|_| least.is_finite()) else { return Ok(None) };
        let mut bends = with_capacity(Route::USUAL_BENDS)?;
        self.follow(start, forth, &mut bends)?;
        let middle = bends.len();
        self.follow(goal, back, &mut bends)?;
        bends[middle..].reverse();
        Ok(Some(Route::from_bends(bends)))
    }

    /// Shows `visit` the ways from `end` that are taut at their first corner.
    #[inline(always)]
    fn each_way(
        &self,
        end: Cell,
        sides: &mut Vec<u32>,
        mut visit: impl FnMut(Way) -> Result<(), OutOfMemory>,
    ) -> Result<(), OutOfMemory> {
        let (views, eye, mut count) = (self.views.from(end), Point::centre_of(end), 0);
        lengthen(sides, views.len(), 0)?;
        for (side, is_seen) in views {
            sides[count] = side;
            count += usize::from(is_seen);
        }
        for &side in &sides[..count] {
            let corner = self.corners[side as usize / 2];
            let wrap = if side % 2 == 1 { corner.wrap.reversed() } else { corner.wrap };
            let (length, slope) = (eye.distance(corner.point), wrap.slope(eye.to(corner.point)));
            visit(Way { length, hub: side / 2, side, entry: NONE })?;
            let [first, last] = [side, side + 1].map(|side| self.labels.first[side as usize]);
            let entries = (first..last).zip(&self.labels.entries[first as usize..]);
            for (entry, onward) in entries.take_while(|(_, onward)| onward.slope <= slope) {
                visit(Way { length: length + onward.length, hub: onward.hub, side, entry })?;
            }
        }
        Ok(())
    }

    /// Adds the bends from an `end` to the hub of a `way`.
    #[inline(always)]
    fn follow(&self, end: Cell, Way { side, mut entry, .. }: Way, bends: &mut Vec<Bend>) -> Result<(), OutOfMemory> {
        bends.try_push(Bend::centre_of(end))?;
        bends.try_push(self.corners[side as usize / 2])?;
        while let Some(hop) = self.labels.hops.get(entry as usize) {
            bends.try_push(self.corners[hop.corner as usize])?;
            entry = hop.entry;
        }
        Ok(())
    }
}
