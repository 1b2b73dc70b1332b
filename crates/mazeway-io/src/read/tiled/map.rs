//! What matters of a Tiled map, under the names that its JSON uses.

use std::io::Read;

use base64::{Engine, engine::general_purpose::STANDARD};
use flate2::bufread::{GzDecoder, ZlibDecoder};
use mazeway::internal::collected;
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use crate::Error;
use crate::read::foreign;

/// The four highest bits of a tile's number say how it is turned.
const NUMBER_BITS: u32 = u32::MAX >> 4;

pub(super) fn damaged(why: impl ToString) -> Error {
    foreign::damaged("the Tiled map", why)
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Map {
    pub orientation: String,
    pub infinite: bool,
    /// Of a hexagonal map: `x` or `y`, and `odd` or `even`.
    pub staggeraxis: String,
    pub staggerindex: String,
    pub hexsidelength: f64,
    pub tilewidth: f64,
    pub tileheight: f64,
    pub layers: Vec<Layer>,
    pub tilesets: Vec<Tileset>,
}

/// Of tiles, of objects, or of other layers. A chunk of an infinite layer has the same form.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Layer {
    pub name: String,
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
    pub offsetx: f64,
    pub offsety: f64,
    pub encoding: String,
    pub compression: String,
    /// Numbers with commas between them, or base64.
    #[serde(deserialize_with = "list_or_string")]
    pub data: String,
    pub chunks: Vec<Layer>,
    pub objects: Vec<Object>,
    pub layers: Vec<Layer>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Object {
    pub name: String,
    #[serde(alias = "type")]
    pub class: String,
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
    /// Not zero if the object is a tile, which hangs by its bottom left corner.
    pub gid: u32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tileset {
    pub firstgid: u32,
    /// The file that holds the rest, if the map doesn't.
    pub source: String,
    #[serde(deserialize_with = "list_or_nothing")]
    pub tiles: Vec<Tile>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Tile {
    pub id: u32,
    #[serde(alias = "type")]
    pub class: String,
    pub properties: Vec<Property>,
}

#[derive(Deserialize)]
pub(super) struct Property {
    pub name: String,
    pub value: serde_json::Value,
}

fn list_or_string<'de, D: Deserializer<'de>>(json: D) -> Result<String, D::Error> {
    let json = <&RawValue>::deserialize(json)?.get();
    Ok(serde_json::from_str(json).unwrap_or_else(|_| json.trim_matches(['[', ']']).into()))
}

/// Before version 1.2, tiles were described in another way.
fn list_or_nothing<'de, D: Deserializer<'de>>(json: D) -> Result<Vec<Tile>, D::Error> {
    Ok(serde_json::from_str(<&RawValue>::deserialize(json)?.get()).unwrap_or_default())
}

impl Layer {
    /// Itself, and every layer within it.
    pub fn flattened(&self) -> Vec<&Self> {
        [self].into_iter().chain(self.layers.iter().flat_map(Self::flattened)).collect()
    }

    /// The parts that hold its tiles.
    pub fn parts(&self) -> impl Iterator<Item = &Self> {
        [self].into_iter().chain(&self.chunks).filter(|part| !part.data.trim().is_empty())
    }

    /// The number of each tile of one of its parts, row after row; 0 is no tile.
    pub fn tiles(&self, part: &Self) -> Result<Vec<u32>, Error> {
        let count = part.width as usize * part.height as usize;
        let mut tiles = if self.encoding == "base64" {
            let packed = STANDARD.decode(part.data.trim()).map_err(damaged)?;
            let unpacker: Box<dyn Read> = match &*self.compression {
                "" => Box::new(&packed[..]),
                "zlib" => Box::new(ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(GzDecoder::new(&packed[..])),
                other => {
                    let cause = format!("the map's layers are packed with {other:?}; set their format to CSV or zlib");
                    return Err(Error::unsupported(cause));
                }
            };
            let mut bytes = Vec::new();
            unpacker.take(4 * (count as u64 + 1)).read_to_end(&mut bytes).map_err(damaged)?;
            collected(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)))?
        } else {
            collected(part.data.split(',').map_while(|number| number.trim().parse().ok()).take(count + 1))?
        };
        if tiles.len() != count || count == 0 {
            return Err(damaged(format!("layer {:?} doesn't hold {} by {} tiles", self.name, part.width, part.height)));
        }
        tiles.iter_mut().for_each(|tile| *tile &= NUMBER_BITS);
        Ok(tiles)
    }
}
