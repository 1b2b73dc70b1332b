//! Pictures of mazes, and ROS occupancy maps.

mod boxed;
mod clues;
mod decode;
mod doubt;
mod ends;
mod frame;
mod hull;
mod ink;
mod interpret;
mod landmarks;
mod level;
mod limits;
mod markers;
mod mend;
mod outline;
mod pieces;
mod ros;
mod ruling;
mod svg;
mod tones;
mod two_tone;
mod walls;
mod widths;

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
