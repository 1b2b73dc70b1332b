//! All corners of a floor, and the taut edges between them.

use super::entry::{CELL_LENGTH, ENTRY_BYTES, LongKey};
use crate::grid::Floor;
use crate::prepare::allowance::{Allowance, Stop};
use crate::prepare::hubs::Roads;
use crate::search::{Edge, TautGraph};
use crate::visibility::{Bend, Plane, corners};

/// The steps of work that looking from a corner counts as, and each corner that it sees.
pub(super) const LOOK_WORK: usize = 64;

#[derive(Clone, Copy)]
struct Arc {
    to: u32,
    /// Its slope where it leaves.
    slope: f32,
    length: u64,
}

pub(super) struct TautRoads {
    /// In reading order, each with its level wrap.
    pub corners: Vec<Bend>,
    /// For each [`side`], where its arcs begin. They go by slope.
    first: Vec<u32>,
    arcs: Vec<Arc>,
}

/// The number of one way round a corner.
#[inline(always)]
pub(super) fn side(corner: usize, bend: Bend) -> usize {
    2 * corner + usize::from(bend.wrap.is_upright())
}

impl TautRoads {
    pub fn new(floor: &Floor, plane: Plane, allowance: &mut Allowance) -> Result<Self, Stop> {
        let (mut graph, mut roads) = (TautGraph::default(), Self { corners: vec![], first: vec![0], arcs: vec![] });
        graph.adopt(floor, 0)?;
        for corner in corners(plane.floor) {
            allowance.take::<[u8; TautGraph::CORNER_BYTES]>(1)?;
            allowance.push(&mut roads.corners, corner.reversed())?;
            allowance.work(4)?;
            graph.node(corner)?;
        }
        // Even along corridors, a label has about as many entries as the number of corners has bits.
        let entries = roads.corners.len().saturating_mul(roads.corners.len().max(1).ilog2() as usize);
        if entries.saturating_mul(Self::ENTRY_BYTES + size_of::<(LongKey, u32)>()) > allowance.left() {
            return Err(Stop::TooBig);
        }
        for (at, &level) in roads.corners.iter().enumerate() {
            for bend in [level, level.reversed()] {
                let from = Edge { end: bend.point, node: graph.node(bend)?, arrives: f32::INFINITY, ..Edge::default() };
                let found = graph.discover(plane, &from, false)?;
                allowance.work(LOOK_WORK * (1 + found.len()))?;
                allowance.reserve(&mut roads.arcs, found.len())?;
                roads.arcs.extend(graph.edges.drain(found).map(|edge| Arc {
                    to: edge.node.corner() as u32 - 1,
                    slope: edge.leaves,
                    length: (edge.length * CELL_LENGTH) as u64,
                }));
                allowance.push(&mut roads.first, roads.arcs.len() as u32)?;
            }
            allowance.reach(at, roads.corners.len());
        }
        allowance.give_back::<[u8; TautGraph::CORNER_BYTES]>(roads.corners.len());
        Ok(roads)
    }

    /// The side and the slope with which a route in that `heading` passes a `corner`.
    #[inline(always)]
    pub fn passing(&self, corner: usize, heading: [i32; 2]) -> (usize, f32) {
        let bend = Bend { wrap: self.corners[corner].wrap.along(heading), ..self.corners[corner] };
        (side(corner, bend), bend.wrap.slope(heading))
    }
}

impl Roads for TautRoads {
    type Key = LongKey;
    // No contraction has thinned these corners out, so a larger sample would take most of the time.
    const SAMPLE_SIZE: usize = 8;
    const ENTRY_BYTES: usize = ENTRY_BYTES;

    fn nodes(&self) -> usize {
        self.corners.len()
    }

    #[inline]
    fn onward(&self, node: usize, before: Option<usize>) -> impl ExactSizeIterator<Item = (u32, u64)> {
        let arcs = |sides: [usize; 2]| &self.arcs[self.first[sides[0]] as usize..self.first[sides[1]] as usize];
        let taut = before.map_or(arcs([2 * node, 2 * node + 2]), |before| {
            let (side, slope) = self.passing(node, self.corners[before].point.to(self.corners[node].point));
            let all = arcs([side, side + 1]);
            &all[..all.iter().take_while(|arc| arc.slope <= slope).count()]
        });
        taut.iter().map(|arc| (arc.to, arc.length))
    }
}
