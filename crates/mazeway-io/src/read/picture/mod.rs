//! Pictures of mazes, and ROS occupancy maps.

mod boxed;
mod corridors;
mod decode;
mod ends;
mod footprints;
mod frame;
mod hazards;
mod hull;
mod ink;
mod interpret;
mod landmarks;
mod level;
mod limits;
mod markers;
mod mend;
mod outline;
mod page;
#[cfg(any(feature = "pdf", feature = "tiff"))]
mod pages;
mod propose;
#[cfg(feature = "ros")]
mod ros;
mod ruling;
mod score;
mod sheet;
#[cfg(feature = "tiff")]
mod tiff;
mod tones;
mod two_tone;
#[cfg(any(feature = "svg", feature = "pdf"))]
mod vector;
mod walls;

use image::ImageFormat;

use crate::{Error, Maze, ReadOptions};
#[cfg(feature = "ros")]
pub(super) use ros::read as read_map;
#[cfg(feature = "tiff")]
pub(super) use tiff::read as read_tiff;
#[cfg(feature = "pdf")]
pub(super) use vector::read_pdf;
#[cfg(feature = "svg")]
pub(super) use vector::read_svg;

pub(super) fn read_raster(bytes: Vec<u8>, format: ImageFormat, options: &ReadOptions) -> Result<Maze, Error> {
    let (pixels, is_lossy) = (decode::decode(&bytes, format, None)?, decode::is_lossy(&bytes, format));
    drop(bytes);
    interpret::maze(pixels, is_lossy, options)
}
