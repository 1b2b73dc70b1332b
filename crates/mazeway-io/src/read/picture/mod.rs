//! Pictures of mazes, and ROS occupancy maps.

mod boxed;
mod corridors;
mod decode;
mod ends;
mod frame;
mod hazards;
mod hull;
mod ink;
mod interpret;
mod landmarks;
mod lattice;
mod level;
mod limits;
mod markers;
mod mend;
mod outline;
mod page;
mod propose;
mod ros;
mod ruling;
mod score;
mod sheet;
mod svg;
mod tones;
mod two_tone;
mod walls;

use image::ImageFormat;

use crate::{Error, Maze, ReadOptions};
pub(super) use ros::read as read_map;

pub(super) fn read_raster(bytes: Vec<u8>, format: ImageFormat, options: &ReadOptions) -> Result<Maze, Error> {
    let (pixels, is_lossy) = (decode::decode(&bytes, format, None)?, decode::is_lossy(&bytes, format));
    drop(bytes);
    interpret::maze(pixels, is_lossy, options)
}

pub(super) fn read_svg(bytes: &[u8], options: &ReadOptions) -> Result<Maze, Error> {
    let (pixels, is_lossy) = svg::read(bytes)?;
    interpret::maze(pixels, is_lossy, options)
}
