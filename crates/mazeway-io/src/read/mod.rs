//! From bytes to a [`Maze`]. The content decides the format, never the file's name.

mod format;
mod options;
#[cfg(feature = "pictures")]
mod picture;
mod text;

use crate::{Error, Maze};
use format::Format;
pub use options::{Costs, Dialect, Outside, ReadOptions};

/// Gives the content of a file that the input names.
type Opener<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, Error>;

/// Reads a maze from the content of a file: text or a picture. It opens no file, and so refuses a ROS map.
pub fn parse(content: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Maze, Error> {
    parse_with(content.into(), options, &mut |_| {
        Err(Error::unsupported("a ROS map names its picture, which is opened only if the map is read by its file name"))
    })
}

#[cfg_attr(not(feature = "pictures"), expect(unused_variables, reason = "no text names a file"))]
pub(crate) fn parse_with(bytes: Vec<u8>, options: &ReadOptions, open: Opener) -> Result<Maze, Error> {
    match Format::of(&bytes) {
        Format::Text => text::read(bytes, options),
        #[cfg(feature = "pictures")]
        Format::Raster(format) => picture::read_raster(bytes, format, options),
        #[cfg(feature = "pictures")]
        Format::Svg => picture::read_svg(&bytes, options),
        #[cfg(feature = "pictures")]
        Format::RosMap => picture::read_map(&bytes, options, open),
        #[cfg(not(feature = "pictures"))]
        Format::Svg | Format::RosMap => Err(Error::unsupported("reading a picture needs the feature `pictures`")),
    }
}
