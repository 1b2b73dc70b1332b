//! ROS occupancy maps: a YAML file that names a picture, read by map_server's rules.

use mazeway::internal::filled;
use mazeway::settings::Settings;
use mazeway::{Bitmap, Cell, Grid};
use serde::{Deserialize, de::IgnoredAny};

use super::decode::{decode, unknown_format};
use crate::maze::bits::{Mask, Rect};
use crate::maze::pixels::{BLACK, Matte, Pixels, Rgb};
use crate::maze::widths::Widths;
use crate::maze::{Ends, Picture, Source};
use crate::read::foreign::printable;
use crate::read::{Format, Opener};
use crate::{Error, Frame, Maze, ReadOptions, Unit, Unknown};

#[derive(Deserialize)]
struct Description {
    image: String,
    free_thresh: f64,
    occupied_thresh: f64,
    #[serde(default)]
    negate: serde_json::Value,
    mode: Option<String>,
    /// A map that lacks these, or whose yaw was saved as `nan`, still serves in cells.
    #[serde(default)]
    resolution: Lenient<f64>,
    #[serde(default)]
    origin: Lenient<[f64; 3]>,
}

#[derive(Default, Deserialize)]
#[serde(untagged)]
enum Lenient<T> {
    Sound(T),
    Other(IgnoredAny),
    #[default]
    Missing,
}

#[derive(Clone, Copy, PartialEq)]
enum Space {
    Free,
    Unknown,
    /// If only in part.
    Occupied,
}

#[derive(PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// The grey in which map_saver writes unknown space. ROS 2 has saved it beside a `free_thresh` that takes it for free.
const UNKNOWN_GREY: f64 = 205.0;
/// Takes the place of a pixel that is at all transparent. It looks like that grey, and no mapper draws it.
const TRANSPARENT: Rgb = [205, 205, 206];
/// The most occupancy that a raw map can give.
const RAW_FULL: f64 = 100.0;

pub(crate) fn read(yaml: &[u8], options: &ReadOptions, open: Opener) -> Result<Maze, Error> {
    options.allow_only(&["unknown"], "a ROS map")?;
    let map: Description = serde_saphyr::from_str(&encoding_rs::UTF_8.decode(yaml).0)
        .map_err(|error| faulty(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")))?;
    let (pixels, [free, unknown]) = occupancy(&map, open)?;
    let walls = free.try_clone()?.inverted();
    let frame = match (map.resolution, map.origin) {
        (Lenient::Sound(resolution), Lenient::Sound(origin)) => {
            Frame::new(resolution, origin, Cell::new(free.rows(), free.cols()))
        }
        _ => None,
    };
    // A line as wide as a third of a hall would hide the map.
    let corridor = Widths::measure(&walls, &Rect::of(&walls)).narrow.min(Rect::of(&walls).extent() / 40);
    let source = Source::Picture(Picture {
        pixels: pixels.into(),
        survey: None,
        is_lossy: false,
        outside: None,
        bounds: Rect::of(&walls),
        corridor,
    });
    let (grid, reading) = match options.unknown.unwrap_or_default() {
        Unknown::Wall => (Grid::from_floor(free), "occupied and unknown cells as wall".into()),
        Unknown::Floor => (Grid::from_floor(free.or(&unknown)), "unknown cells as floor".into()),
        Unknown::Cost(cost) => (with_costs(&free, &unknown, cost)?, format!("unknown cells costing {cost}")),
    };
    let maze = Maze::new(
        grid,
        Unit::Cell,
        Ends::unmarked("a ROS map marks no ends"),
        format!("ROS map with {reading}"),
        source,
    );
    Ok(Maze { frame, unknown: Some(unknown), ..maze })
}

fn faulty(why: &str) -> Error {
    Error::damaged(format!("the ROS map's YAML is faulty: {}", printable(why)))
}

fn with_costs(free: &Bitmap, unknown: &Bitmap, cost: f64) -> Result<Grid, Error> {
    let mut spaces = filled(Space::Occupied, free.rows() * free.cols())?;
    for (cells, space) in [(free, Space::Free), (unknown, Space::Unknown)] {
        cells.cells().for_each(|cell| spaces[cell.row * free.cols() + cell.col] = space);
    }
    Ok(Grid::from_terrain(free.rows(), free.cols(), &spaces, |space| [1.0, cost, f64::INFINITY][space as usize])?)
}

/// The map's pixels, those of them that are free, and those that are unknown.
fn occupancy(map: &Description, open: Opener) -> Result<(Pixels, [Bitmap; 2]), Error> {
    if ![map.free_thresh, map.occupied_thresh].iter().all(|share| (0.0..=1.0).contains(share)) {
        return Err(faulty("free_thresh and occupied_thresh must lie between 0 and 1"));
    }
    let negate = match &map.negate {
        serde_json::Value::Null => false,
        value => value.as_bool().or(value.as_f64().map(|n| n != 0.0)).ok_or_else(|| faulty("negate must be 0 or 1"))?,
    };
    let mode = match map.mode.as_ref().map(|mode| mode.to_lowercase()).as_deref() {
        None | Some("trinary") => Mode::Trinary,
        Some("scale") => Mode::Scale,
        Some("raw") => Mode::Raw,
        Some(other) => return Err(faulty(&format!("mode must be trinary, scale or raw, not {other:?}"))),
    };

    let image = open(&map.image)?;
    let Format::Raster(format) = Format::of(&image) else { return Err(unknown_format()) };
    let pixels = decode(&image, format, Some(Matte::Instead(TRANSPARENT)))?;

    let space_by_sum: [Space; 3 * 255 + 1] = std::array::from_fn(|sum| {
        let grey = sum as f64 / 3.0;
        let occupancy = match mode {
            Mode::Raw => grey / RAW_FULL,
            _ if negate => grey / 255.0,
            _ => (255.0 - grey) / 255.0,
        };
        match mode {
            Mode::Raw if grey > RAW_FULL => Space::Unknown,
            _ if occupancy >= map.occupied_thresh => Space::Occupied,
            Mode::Trinary if grey == UNKNOWN_GREY || occupancy > map.free_thresh => Space::Unknown,
            _ if occupancy > map.free_thresh => Space::Occupied,
            _ => Space::Free,
        }
    });
    let space = |colour: &Rgb| match *colour {
        TRANSPARENT => Space::Unknown,
        colour => space_by_sum[colour.map(usize::from).iter().sum::<usize>()],
    };
    let (mut free, mut line, mut spaces) = (
        Bitmap::new(pixels.rows(), pixels.cols())?,
        filled(BLACK, pixels.cols())?,
        filled(Space::Free, pixels.cols())?,
    );
    let mut unknown = free.blank()?;
    for row in 0..pixels.rows() {
        pixels.copy_row(row, &mut line);
        spaces.iter_mut().zip(&line).for_each(|(known, colour)| *known = space(colour));
        free.pack_row(row, &spaces, |space| space == Space::Free);
        unknown.pack_row(row, &spaces, |space| space == Space::Unknown);
    }
    Ok((pixels, [free, unknown]))
}
