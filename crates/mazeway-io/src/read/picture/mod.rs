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
use mazeway::Grid;
use mazeway::settings::Settings;

use crate::maze::pixels::Pixels;
use crate::maze::{Picture, Source};
use crate::{Error, Maze, ReadOptions, Unit};
use outline::Layout;
pub(super) use ros::read as read_map;

pub(super) fn read_raster(bytes: Vec<u8>, format: ImageFormat, options: &ReadOptions) -> Result<Maze, Error> {
    let dark_walls = dark_walls(options)?;
    let (pixels, is_lossy) = (decode::decode(&bytes, format, None)?, decode::is_lossy(&bytes, format));
    drop(bytes);
    maze(pixels, is_lossy, dark_walls)
}

pub(super) fn read_svg(bytes: &[u8], options: &ReadOptions) -> Result<Maze, Error> {
    let dark_walls = dark_walls(options)?;
    let (pixels, is_lossy) = svg::read(bytes)?;
    maze(pixels, is_lossy, dark_walls)
}

/// What the options say of the walls, which is all that they can say of a picture.
fn dark_walls(options: &ReadOptions) -> Result<Option<bool>, Error> {
    options.allow_only(&["walls"], "a picture")?;
    match options.walls.as_deref() {
        None => Ok(None),
        Some(tone @ ("dark" | "light")) => Ok(Some(tone == "dark")),
        Some(other) => {
            Err(Error::bad_option(format!("a picture's walls are dark or light, not {other:?}")).fix("walls", "dark"))
        }
    }
}

fn maze(pixels: Pixels, is_lossy: bool, dark_walls: Option<bool>) -> Result<Maze, Error> {
    let (Layout { floor, outside, openings, widths, dark_walls, .. }, ends) =
        interpret::interpret(&pixels, dark_walls)?;
    let reading = format!("picture with {} walls", if dark_walls { "dark" } else { "light" });
    let source = Source::Picture(Picture { pixels, is_lossy, outside, openings, corridor: widths.narrow });
    Ok(Maze::new(Grid::from_floor(floor), Unit::Cell, ends, reading, source))
}
