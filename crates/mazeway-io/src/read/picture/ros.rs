//! ROS occupancy maps: a YAML file that names a picture, read by map_server's rules.

use mazeway::internal::filled;
use mazeway::settings::Settings;
use mazeway::{Bitmap, Grid};
use serde::Deserialize;

use super::decode::{decode, unknown_format};
use crate::maze::bits::Rect;
use crate::maze::pixels::{BLACK, Matte, Pixels, WHITE};
use crate::maze::widths::Widths;
use crate::maze::{Ends, Picture, Source};
use crate::read::foreign::printable;
use crate::read::{Format, Opener};
use crate::{Error, Maze, ReadOptions, Unit};

#[derive(Deserialize)]
struct Description {
    image: String,
    free_thresh: f64,
    occupied_thresh: f64,
    #[serde(default)]
    negate: serde_json::Value,
    mode: Option<String>,
}

#[derive(PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// The grey in which map_saver writes unknown space. ROS 2 has saved it beside a `free_thresh` that takes it for free.
const UNKNOWN_GREY: f64 = 205.0;

pub(crate) fn read(yaml: &[u8], options: &ReadOptions, open: Opener) -> Result<Maze, Error> {
    options.allow_only(&[], "a ROS map")?;
    let (pixels, floor) = occupancy(yaml, open)?;
    let mut walls = floor.try_clone()?;
    walls.invert();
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
    let (ends, reading) =
        (Ends::unmarked("a ROS map marks no ends"), "ROS map with occupied and unknown cells as wall");
    Ok(Maze::new(Grid::from_floor(floor), Unit::Cell, ends, reading.into(), source))
}

/// The map's pixels, and those of them that are known to be free.
fn occupancy(yaml: &[u8], open: Opener) -> Result<(Pixels, Bitmap), Error> {
    let faulty = |why: &str| Error::damaged(format!("the ROS map's YAML is faulty: {}", printable(why)));
    let map: Description = serde_saphyr::from_str(&encoding_rs::UTF_8.decode(yaml).0)
        .map_err(|error| faulty(error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")))?;
    if ![map.free_thresh, map.occupied_thresh].iter().all(|share| (0.0..=1.0).contains(share)) {
        return Err(faulty("free_thresh and occupied_thresh must lie between 0 and 1"));
    }
    let negate = match &map.negate {
        serde_json::Value::Null => false,
        value => value.as_bool().or(value.as_f64().map(|n| n != 0.0)).ok_or_else(|| faulty("negate must be 0 or 1"))?,
    };
    let mode = match map.mode.map(|mode| mode.to_lowercase()).as_deref() {
        None | Some("trinary") => Mode::Trinary,
        Some("scale") => Mode::Scale,
        Some("raw") => Mode::Raw,
        Some(other) => return Err(faulty(&format!("mode must be trinary, scale or raw, not {other:?}"))),
    };

    let image = open(&map.image)?;
    let Format::Raster(format) = Format::of(&image) else { return Err(unknown_format()) };
    // A pixel that is at all transparent is unknown, so it gets the colour of a wall.
    let wall = if negate || mode == Mode::Raw { WHITE } else { BLACK };
    let pixels = decode(&image, format, Some(Matte::Instead(wall)))?;

    let free_by_sum: [bool; 3 * 255 + 1] = std::array::from_fn(|sum| {
        let grey = sum as f64 / 3.0;
        let occupancy = match mode {
            Mode::Raw => grey / 100.0,
            _ if negate => grey / 255.0,
            _ => (255.0 - grey) / 255.0,
        };
        let is_unknown = mode == Mode::Trinary && grey == UNKNOWN_GREY;
        occupancy <= map.free_thresh && occupancy < map.occupied_thresh && !is_unknown
    });
    let (mut floor, mut line) = (Bitmap::new(pixels.rows(), pixels.cols())?, filled(BLACK, pixels.cols())?);
    for row in 0..pixels.rows() {
        pixels.copy_row(row, &mut line);
        floor.pack_row(row, &line, |colour| free_by_sum[colour.map(usize::from).iter().sum::<usize>()]);
    }
    Ok((pixels, floor))
}
