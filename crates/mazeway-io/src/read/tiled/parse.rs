//! Maps and tilesets from XML or JSON. The `tiled` crate reads no JSON, fails without a map's tilesets, and unpacks
//! layers without limit, so the few fields that matter are taken from roxmltree and serde_json.

use std::str::FromStr;

use roxmltree::{Document, Node, ParsingOptions};
use serde::de::DeserializeOwned;

use super::map::{Layer, Map, Object, Property, Tile, Tileset, damaged};
use crate::Error;
use crate::memory::check_room;

const MAX_BYTES: usize = 64_000_000;
/// What is held for each element, attribute or object.
const NODE_BYTES: usize = 300;

pub(super) fn map(bytes: &[u8]) -> Result<Map, Error> {
    parse(bytes, |root| Map {
        orientation: get(root, "orientation"),
        infinite: get::<u8>(root, "infinite") == 1,
        staggeraxis: get(root, "staggeraxis"),
        staggerindex: get(root, "staggerindex"),
        hexsidelength: get(root, "hexsidelength"),
        tilewidth: get(root, "tilewidth"),
        tileheight: get(root, "tileheight"),
        layers: root.descendants().filter(|&node| is_layer(node)).map(layer_of).collect(),
        tilesets: children(root, "tileset").map(tileset_of).collect(),
    })
}

pub(super) fn tileset(bytes: &[u8]) -> Result<Tileset, Error> {
    parse(bytes, tileset_of)
}

fn parse<T: DeserializeOwned>(bytes: &[u8], from_xml: fn(Node) -> T) -> Result<T, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::too_large(format!("the Tiled map is too large: over {} MB", MAX_BYTES / 1_000_000)));
    }
    check_room(4 * bytes.len() + NODE_BYTES * memchr::memchr3_iter(b'<', b'=', b'{', bytes).count())?;
    let text = encoding_rs::UTF_8.decode(bytes).0;
    let text = text.trim_start();
    if !text.starts_with('<') {
        return serde_json::from_str(text).map_err(damaged);
    }
    // Early versions of Tiled wrote a doctype, but none declares entities, which could multiply.
    let options = ParsingOptions { allow_dtd: !text.contains("<!ENTITY"), ..ParsingOptions::default() };
    Ok(from_xml(Document::parse_with_options(text, options).map_err(damaged)?.root_element()))
}

fn get<T: FromStr + Default>(node: Node, attribute: &str) -> T {
    node.attribute(attribute).and_then(|value| value.parse().ok()).unwrap_or_default()
}

fn children<'a>(node: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    node.children().filter(move |child| child.has_tag_name(name))
}

/// A tile, too, may have a group of objects.
fn is_layer(node: Node) -> bool {
    matches!(node.tag_name().name(), "layer" | "objectgroup")
        && !node.parent().is_some_and(|it| it.has_tag_name("tile"))
}

fn layer_of(node: Node) -> Layer {
    let data = children(node, "data").next().unwrap_or(node);
    Layer {
        name: get(node, "name"),
        offsetx: get(node, "offsetx"),
        offsety: get(node, "offsety"),
        encoding: get(data, "encoding"),
        compression: get(data, "compression"),
        chunks: children(data, "chunk").map(|chunk| part_of(chunk, chunk)).collect(),
        objects: children(node, "object").map(object_of).collect(),
        ..part_of(node, data)
    }
}

fn part_of(node: Node, data: Node) -> Layer {
    // The oldest encoding has an element for each tile.
    let listed: String = children(data, "tile").map(|tile| format!("{},", get::<u32>(tile, "gid"))).collect();
    Layer {
        x: get(node, "x"),
        y: get(node, "y"),
        width: get(node, "width"),
        height: get(node, "height"),
        data: if listed.is_empty() { data.text().unwrap_or_default().into() } else { listed },
        ..Layer::default()
    }
}

fn class_of(node: Node) -> String {
    node.attribute("class").or(node.attribute("type")).unwrap_or_default().into()
}

fn object_of(node: Node) -> Object {
    let [x, y, width, height] = ["x", "y", "width", "height"].map(|attribute| get(node, attribute));
    Object { name: get(node, "name"), class: class_of(node), x, y, width, height, gid: get(node, "gid") }
}

fn tileset_of(node: Node) -> Tileset {
    let tiles = children(node, "tile").map(|tile| {
        let properties = children(tile, "properties").flat_map(|list| children(list, "property"));
        let properties =
            properties.map(|it| Property { name: get(it, "name"), value: get::<String>(it, "value").into() });
        Tile { id: get(tile, "id"), class: class_of(tile), properties: properties.collect() }
    });
    Tileset { firstgid: get(node, "firstgid"), source: get(node, "source"), tiles: tiles.collect() }
}
