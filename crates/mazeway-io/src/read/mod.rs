//! From bytes to a [`Maze`]. The content decides the format, never the file's name.

#[cfg(any(feature = "xlsx", feature = "tiled"))]
mod end_names;
#[cfg(any(feature = "npy", feature = "xlsx"))]
mod entries;
#[cfg(any(feature = "pictures", feature = "npy", feature = "xlsx", feature = "tiled"))]
mod foreign;
mod format;
#[cfg(feature = "npy")]
mod npy;
mod options;
#[cfg(any(feature = "pdf", feature = "tiff", feature = "xlsx"))]
mod parts;
#[cfg(feature = "pictures")]
mod picture;
mod rules;
mod text;
#[cfg(feature = "tiled")]
mod tiled;
#[cfg(feature = "xlsx")]
mod xlsx;

use mazeway::internal::HAS_RULES;
use mazeway::settings::Settings;

use crate::{Error, Maze};
use format::Format;
pub use options::{Costs, Dialect, Outside, ReadOptions, Unknown};
pub use rules::FileRules;

/// Gives the content of a file that the input names.
type Opener<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, Error>;

/// Reads a maze from the content of a file, in any format. It opens no file, and so refuses a ROS map.
pub fn parse(content: impl Into<Vec<u8>>, options: &ReadOptions) -> Result<Maze, Error> {
    parse_with(content.into(), options, &mut |_| {
        Err(Error::unsupported("a ROS map names its picture, which is opened only if the map is read by its file name"))
    })
}

/// Like [`parse`], where `open` gives the files that a map names.
pub fn parse_with(bytes: Vec<u8>, options: &ReadOptions, open: Opener) -> Result<Maze, Error> {
    if !HAS_RULES {
        options.rules.allow_only(&[], "a build without the feature `rules`")?;
    }
    let mut of_format = ReadOptions { paint: Vec::new(), ..options.clone() };
    let neighbours = std::mem::take(&mut of_format.rules.neighbours);
    let mut maze = by_format(bytes, &of_format, open)?;
    maze.remarks.retain(|remark| neighbours.wrap.is_none() || remark != text::UNJOINED);
    maze.painted(&options.paint)?.with_neighbours(&neighbours)
}

/// Whether reading these `bytes` takes one of the features of `all-formats`.
pub fn needs_all_formats(bytes: &[u8]) -> bool {
    match Format::of(bytes) {
        #[cfg(feature = "pictures")]
        Format::Raster(format) => format == image::ImageFormat::WebP,
        format => !matches!(format, Format::Text | Format::Unread(..)),
    }
}

#[cfg_attr(not(any(feature = "ros", feature = "tiled")), expect(unused_variables, reason = "no text names a file"))]
fn by_format(bytes: Vec<u8>, options: &ReadOptions, open: Opener) -> Result<Maze, Error> {
    /// The reader's call if its feature is on, and else the error that names the feature.
    macro_rules! with {
        ($feature:literal, $what:literal, $read:expr) => {{
            #[cfg(feature = $feature)]
            return $read;
            #[cfg(not(feature = $feature))]
            Err(Error::unsupported(concat!("reading ", $what, " needs the feature `", $feature, "`")))
        }};
    }
    let format = Format::of(&bytes);
    if options.unknown.is_some() && !matches!(format, Format::RosMap) {
        return Err(mazeway::Error::Conflict { option: "unknown", with: "a file that is no ROS map" }.into());
    }
    match format {
        Format::Text => options.check_no_parts("a text").and_then(|()| text::read(bytes, options)),
        #[cfg(all(feature = "pictures", not(feature = "webp")))]
        Format::Raster(image::ImageFormat::WebP) => Err(Error::unsupported("reading a WebP needs the feature `webp`")),
        #[cfg(feature = "pictures")]
        Format::Raster(format) => picture::read_raster(bytes, format, options),
        Format::Tiff => with!("tiff", "a TIFF", picture::read_tiff(bytes, options)),
        Format::Svg => with!("svg", "an SVG", picture::read_svg(&bytes, options)),
        Format::Pdf => with!("pdf", "a PDF", picture::read_pdf(bytes, options)),
        Format::RosMap => with!("ros", "a ROS map", picture::read_map(&bytes, options, open)),
        Format::Npy => with!("npy", "a NumPy array", npy::read(bytes, options)),
        Format::Xlsx => with!("xlsx", "a workbook", xlsx::read(&bytes, options)),
        Format::Tiled => with!("tiled", "a Tiled map", tiled::read(&bytes, options, open)),
        Format::Unread(what, advice) => {
            Err(Error::unsupported(format!("the file is {what}, which Mazeway doesn't read; {advice}")))
        }
    }
}
