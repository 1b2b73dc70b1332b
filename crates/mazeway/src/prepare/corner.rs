//! One corner, and how a route may turn at it.

use super::geometry::{BACK_LEFT, BACK_RIGHT, DirectionSet, HALF_LEFT, HALF_RIGHT, LEFT, RIGHT, turned};
use crate::{Cell, Direction};

/// Stands for no corner, node, arc or entry.
pub(super) const NONE: u32 = u32::MAX;

/// A cell of floor that touches the tip of a wall.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub cell: Cell,
    /// The diagonal directions with a wall between two cells of floor.
    pub tips: DirectionSet,
}

impl Corner {
    /// Whether a ray in the direction `ray` has just passed a wall here, so that a route may turn off it.
    #[inline]
    pub fn stops(self, ray: Direction) -> bool {
        self.tips.has(turned(ray, BACK_RIGHT)) || self.tips.has(turned(ray, BACK_LEFT))
    }

    /// The first steps that a route may need after such a ray: straight on, or round a tip that it passed.
    pub fn exits(self, ray: Direction) -> DirectionSet {
        let sides = [(BACK_RIGHT, [HALF_RIGHT, RIGHT]), (BACK_LEFT, [HALF_LEFT, LEFT])]
            .into_iter()
            .filter(|&(tip, _)| self.tips.has(turned(ray, tip)));
        DirectionSet::of(sides.flat_map(|(_, turns)| turns).chain([0]).map(|eighths| turned(ray, eighths)))
    }

    /// Whether leading steps in `lead` can be the way round a tip.
    pub fn is_tangent(self, lead: Direction) -> bool {
        let turns = if lead.is_diagonal() { [RIGHT, LEFT] } else { [HALF_RIGHT, HALF_LEFT] };
        turns.into_iter().any(|eighths| self.tips.has(turned(lead, eighths)))
    }
}
