//! The geometry of any-angle routes, in which a wall is a square and a unit is a point.
//!
//! A shortest route is a taut string: it bends only round the corners of walls.

mod bend;
mod cone;
mod segment;

pub(crate) use bend::{Bend, Point, Wrap, corners};
pub(crate) use cone::{Cones, Plane};
pub(crate) use segment::cells_crossed;
