//! Which of a map's layers, and which of their tiles, are the walls.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use mazeway::Cell;

use super::map::{Layer, Tile, Tileset};
use super::parse;
use super::stack::Stack;
use crate::read::Opener;
use crate::{Error, Offer, ReadOptions};

/// A layer, a tile's class or a property whose name has one of these is about walls.
const WALL_WORDS: [&str; 7] = ["colli", "wall", "block", "obstacle", "solid", "barrier", "maze"];
/// Unless it also has one of these.
const CONTRARY_WORDS: [&str; 6] = ["non", "no_", "no ", "nocolli", "unblock", "wallpaper"];
/// Of two kinds of tile, one that makes this share of the outline is the wall, as in a text.
const OUTLINE_SHARE: f64 = 0.75;
/// More kinds than any tileset has, which would take long to count.
const MAX_KINDS: usize = 100_000;

pub(super) struct Walls {
    /// The tile of each cell, in the layers that were chosen.
    pub tiles: Vec<u32>,
    pub numbers: BTreeSet<u32>,
    /// For the summary: `tile 3 of layer "Ground"`.
    pub description: String,
    pub unread_layers: Vec<String>,
}

fn names_walls(name: &str) -> bool {
    let name = name.to_lowercase();
    WALL_WORDS.iter().any(|word| name.contains(word)) && !CONTRARY_WORDS.iter().any(|word| name.starts_with(word))
}

pub(super) fn find(
    stack: &Stack,
    layers: &[&Layer],
    tilesets: &[Tileset],
    options: &ReadOptions,
    open: Opener,
) -> Result<Walls, Error> {
    let names = stack.names();
    let shapes = layers.iter().find(|layer| !layer.objects.is_empty() && names_walls(&layer.name));
    let named: Vec<_> = names.iter().copied().filter(|name| names_walls(name)).collect();
    let is_told = options.layer.is_some() || options.walls.is_some() || options.floor.is_some();
    if let Some(shapes) = shapes.filter(|_| !is_told) {
        let cause = format!("layer {:?} draws walls as objects, which aren't read; only tiles are", shapes.name);
        return Err(Error::ambiguous(cause).offering(layer_offers(&names)));
    }
    if !is_told && named.is_empty() {
        let numbers = solid_tiles(tilesets, open);
        let tiles = stack.merged(|_, tile| numbers.contains(&tile))?;
        if tiles.iter().any(|&tile| tile != 0) {
            let description = "the tiles that their tileset calls solid".into();
            return Ok(Walls { tiles, numbers, description, unread_layers: Vec::new() });
        }
    }
    let chosen = match &options.layer {
        Some(wanted) => given_layers(wanted, &names)?,
        None if names.len() == 1 => names.clone(),
        None if named.len() == 1 => named,
        None => {
            let cause = format!("can't tell which of the map's layers holds the walls: {}", listed(&names));
            return Err(Error::ambiguous(cause).offering(layer_offers(&names)));
        }
    };
    let tiles = stack.merged(|layer, _| chosen.contains(&layer))?;
    let is_for_walls = options.layer.is_some() || names_walls(chosen[0]);
    let (numbers, which) = wall_tiles(&tiles, stack.size, is_for_walls, options)?;
    let unread = names.into_iter().filter(|name| !chosen.contains(name)).chain(shapes.map(|layer| &*layer.name));
    let description = format!("{which} of layer {}", listed(&chosen));
    Ok(Walls { tiles, numbers, description, unread_layers: unread.map(String::from).collect() })
}

pub(super) fn listed(names: &[impl std::fmt::Debug]) -> String {
    names.iter().map(|name| format!("{name:?}")).collect::<Vec<_>>().join(", ")
}

/// Those named for walls, together and then singly; then the others, the ground last.
fn layer_offers(names: &[&str]) -> Vec<Offer> {
    let (named, mut others): (Vec<&str>, Vec<_>) = names.iter().partition(|name| names_walls(name));
    let ground = others.len().min(1);
    others.rotate_left(ground);
    let choices = [&named[..]].into_iter().filter(|all| all.len() > 1).chain(named.chunks(1)).chain(others.chunks(1));
    choices
        .map(|names| Offer::new(format!("the walls are in {}", listed(names))).with("layer", names.join(",")))
        .collect()
}

fn given_layers<'a>(wanted: &str, names: &[&'a str]) -> Result<Vec<&'a str>, Error> {
    let wanted: Vec<_> = if names.contains(&wanted) { vec![wanted] } else { wanted.split(',').collect() };
    let find = |wanted: &str| {
        let exact = names.iter().find(|&&name| name == wanted);
        exact.or(names.iter().find(|name| name.eq_ignore_ascii_case(wanted.trim()))).copied().ok_or_else(|| {
            Error::bad_option(format!("the map has no layer of tiles {wanted:?}; it has {}", listed(names)))
                .offering(layer_offers(names))
        })
    };
    wanted.into_iter().map(find).collect()
}

/// A tileset that can't be opened says nothing, so that the user is asked instead.
fn solid_tiles(tilesets: &[Tileset], open: Opener) -> BTreeSet<u32> {
    let is_solid = |tile: &&Tile| {
        let flags = tile.properties.iter().filter(|property| property.value == true || property.value == "true");
        flags.map(|flag| &flag.name).chain([&tile.class]).any(|name| names_walls(name))
    };
    let mut solid = BTreeSet::new();
    for Tileset { firstgid, source, tiles } in tilesets {
        let named = (!source.is_empty()).then(|| open(source).and_then(|file| parse::tileset(&file)));
        let Ok(named) = named.transpose() else { return BTreeSet::new() };
        let tiles = named.as_ref().map_or(tiles, |tileset| &tileset.tiles);
        solid.extend(tiles.iter().filter(is_solid).map(|tile| firstgid.saturating_add(tile.id)));
    }
    solid
}

/// The numbers of the tiles that are wall, and how to say so.
fn wall_tiles(
    tiles: &[u32],
    size: Cell,
    is_for_walls: bool,
    options: &ReadOptions,
) -> Result<(BTreeSet<u32>, String), Error> {
    let kinds = commonest_first(tiles.iter())?;
    let all_but = |floor: &[u32]| kinds.iter().map(|&(tile, _)| tile).filter(|tile| !floor.contains(tile)).collect();
    if let Some(walls) = &options.walls {
        return Ok((numbers(walls)?.into_iter().collect(), format!("tile {walls}")));
    }
    if let Some(floor) = &options.floor {
        return Ok((all_but(&numbers(floor)?), format!("all but tile {floor}")));
    }
    let has_gaps = kinds.iter().any(|&(tile, _)| tile == 0);
    if has_gaps && (is_for_walls || kinds.len() == 2) {
        return Ok((all_but(&[0]), "every tile".into()));
    }
    let sides = tiles.chunks(size.col).flat_map(|row| [&row[0], &row[size.col - 1]]);
    let outline = tiles[..size.col].iter().chain(&tiles[tiles.len() - size.col..]).chain(sides);
    let (outer, count) = commonest_first(outline)?[0];
    if kinds.len() == 2 && count as f64 >= OUTLINE_SHARE * (2 * (size.row + size.col)) as f64 {
        return Ok(([outer].into(), format!("tile {outer}")));
    }
    let floor = |tile| match tile {
        0 => Offer::new("every tile is wall").with("floor", 0),
        _ => Offer::new(format!("only tile {tile} is floor")).with("floor", tile),
    };
    let inner = kinds.iter().map(|&(tile, _)| tile).filter(|&tile| tile != outer).take(2).map(floor);
    let walled = Offer::new(format!("only tile {outer} is wall")).with("walls", outer);
    let offers = inner.chain([floor(outer), walled]).take(if kinds.len() == 2 { 2 } else { Error::MAX_OFFERS });
    let counts: Vec<_> = kinds.iter().take(8).map(|(tile, count)| format!("{tile} in {count} cells")).collect();
    Err(Error::ambiguous(format!("can't tell which tiles are walls; the commonest are {}", counts.join(", ")))
        .offering(offers))
}

/// Each kind of tile, with its count.
fn commonest_first<'a>(tiles: impl Iterator<Item = &'a u32>) -> Result<Vec<(u32, usize)>, Error> {
    let mut counts = BTreeMap::new();
    for &tile in tiles {
        *counts.entry(tile).or_default() += 1;
        if counts.len() > MAX_KINDS {
            return Err(Error::too_large(format!("the Tiled map has over {MAX_KINDS} kinds of tile")));
        }
    }
    let mut kinds: Vec<_> = counts.into_iter().collect();
    kinds.sort_by_key(|&(_, count)| Reverse(count));
    Ok(kinds)
}

pub(super) fn numbers(list: &str) -> Result<Vec<u32>, Error> {
    let refusal = |_| Error::bad_option(format!("a Tiled map's tiles are named by number, such as 1,7; not {list:?}"));
    list.split(',').map(|number| number.trim().parse().map_err(refusal)).collect()
}
