//! The frame of a ROS map, as a pickle holds it.

use mazeway::Cell;
use mazeway_io::Frame;
use pyo3::prelude::*;

use crate::errors::DamagedError;

/// The resolution and the origin.
pub type Pose = (f64, [f64; 3]);

pub fn restore_frame(pose: Option<Pose>, size: Cell) -> PyResult<Option<Frame>> {
    let damage = || DamagedError::new_err("no map has that resolution and origin");
    pose.map(|(resolution, origin)| Frame::new(resolution, origin, size).ok_or_else(damage)).transpose()
}
