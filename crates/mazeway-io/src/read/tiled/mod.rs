//! Maps of the Tiled editor, `.tmx` and `.tmj`.

mod map;
mod parse;
mod stack;
mod walls;

use std::collections::BTreeMap;

use mazeway::internal::{collected, with_capacity};
use mazeway::settings::Settings;
use mazeway::{Cell, Grid, Hex, Neighbours, Rules};

use super::end_names::End;
use super::{Opener, text};
use crate::maze::{Guess, Rivals};
use crate::{Dialect, Error, Maze, ReadOptions};
use map::{Layer, Map};
use stack::Stack;
use walls::Walls;

pub(super) fn read(bytes: &[u8], options: &ReadOptions, open: Opener) -> Result<Maze, Error> {
    options.allow_only(&["layer", "walls", "floor", "cost"], "a Tiled map")?;
    let map = parse::map(bytes)?;
    if !matches!(&*map.orientation, "orthogonal" | "isometric" | "oblique" | "hexagonal") {
        return Err(Error::unsupported(format!(
            "the Tiled map is {:?}, so its rows and columns don't say which cells are neighbours; only orthogonal, \
             isometric, oblique and hexagonal maps are read",
            map.orientation
        )));
    }
    let layers: Vec<_> = map.layers.iter().flat_map(Layer::flattened).collect();
    let stack = Stack::new(&layers, map.infinite)?;
    let mut walls = walls::find(&stack, &layers, &map.tilesets, options, open)?;
    let costs = tile_costs(options)?;
    walls.numbers.retain(|tile| !costs.contains_key(tile));

    let mut maze = drawn(&walls, stack.size)?;
    if !costs.is_empty() {
        let cost = |tile| if walls.numbers.contains(tile) { f64::INFINITY } else { *costs.get(tile).unwrap_or(&1.0) };
        maze.grid = Grid::from_costs(stack.size.row, stack.size.col, collected(walls.tiles.iter().map(cost))?)?;
    }
    let hex = hexagons(&map, stack.origin);
    maze.grid =
        maze.grid.with_rules(Rules { neighbours: Neighbours { hex, ..Neighbours::default() }, ..Rules::default() })?;
    maze.reading = format!("{}Tiled map with {} as wall", hex.map_or("", |_| "hexagonal "), walls.description);
    if !walls.unread_layers.is_empty() {
        maze.remarks.push(format!("layers left out: {}", walls::listed(&walls.unread_layers)));
    }
    if let [x, y] = stack.origin
        && (x, y) != (0, 0)
    {
        maze.remarks.push(format!("cell 0,0 is the tile at x={x}, y={y}"));
    }
    take_ends(&mut maze, |end| objects(&map, &layers, &stack, end));
    Ok(maze)
}

/// Which lines of a hexagonal map are shifted, counted from the tile at `origin`.
fn hexagons(map: &Map, origin: [i64; 2]) -> Option<Hex> {
    let (layouts, first) = match &*map.staggeraxis {
        "x" => ([Hex::OddQ, Hex::EvenQ], origin[0]),
        _ => ([Hex::OddR, Hex::EvenR], origin[1]),
    };
    (map.orientation == "hexagonal").then(|| layouts[usize::from((map.staggerindex == "even") == (first % 2 == 0))])
}

/// The column and the row of the hexagon whose centre is nearest to a `point` in pixels.
fn hexagon_at(map: &Map, hex: Hex, point: [f64; 2]) -> [f64; 2] {
    let turned = |[x, y]: [f64; 2]| if hex.shifts_rows() { [x, y] } else { [y, x] };
    let ([along, across], [length, depth]) = (turned(point), turned([map.tilewidth, map.tileheight]));
    let spacing = depth.midpoint(map.hexsidelength);
    let [first, second] = [0.0, 1.0].map(|next| {
        let line = ((across - depth / 2.0) / spacing).floor() + next;
        let along = along / length - if hex.shifts(line.abs() as usize) { 0.5 } else { 0.0 };
        let off = ((along.rem_euclid(1.0) - 0.5) * length).hypot(across - depth / 2.0 - line * spacing);
        (off, turned([along.floor(), line]))
    });
    if first.0 <= second.0 { first.1 } else { second.1 }
}

fn tile_costs(options: &ReadOptions) -> Result<BTreeMap<u32, f64>, Error> {
    if options.costs.values {
        return Err(Error::bad_option("a tile's number is no cost; give each tile its own").fix("cost", "SYMBOL=N"));
    }
    let mut costs = BTreeMap::new();
    for (tiles, cost) in &options.costs.symbols {
        costs.extend(walls::numbers(tiles)?.into_iter().map(|tile| (tile, *cost)));
    }
    Ok(costs)
}

/// The walls as a block maze, which gives the route a text to be drawn on, and the openings.
fn drawn(walls: &Walls, size: Cell) -> Result<Maze, Error> {
    let mut text = with_capacity(size.row * (size.col + 1))?;
    for row in walls.tiles.chunks(size.col) {
        text.extend(row.iter().map(|tile| if walls.numbers.contains(tile) { b'#' } else { b'.' }).chain(*b"\n"));
    }
    let options = ReadOptions { dialect: Some(Dialect::Block), walls: Some("#".into()), ..ReadOptions::default() };
    Ok(Maze { rivals: Rivals::default(), ..text::read(text, &options)? })
}

/// The cell under the middle of each object that is named for this end.
fn objects(map: &Map, layers: &[&Layer], stack: &Stack, end: End) -> Vec<Cell> {
    // An isometric map measures both ways in the height of a tile.
    let tile = [if map.orientation == "isometric" { map.tileheight } else { map.tilewidth }, map.tileheight];
    let mut cells = Vec::new();
    for (layer, object) in layers.iter().flat_map(|layer| layer.objects.iter().map(move |object| (layer, object))) {
        let name = [&object.name, &object.class, &layer.name].into_iter().find(|name| !name.is_empty());
        if name.and_then(|name| End::named(name)).or(End::named(&object.class)) == Some(end) {
            let down = if object.gid == 0 { object.height } else { -object.height };
            let middle = [layer.offsetx + object.x + object.width / 2.0, layer.offsety + object.y + down / 2.0];
            let square = [0, 1].map(|axis| (middle[axis] / tile[axis]).floor());
            let under = hexagons(map, [0; 2]).map_or(square, |hex| hexagon_at(map, hex, middle));
            let [col, row] = [0, 1].map(|axis| under[axis] - stack.origin[axis] as f64);
            // An exit is often put just past the edge.
            cells.push(Cell::new((row as usize).min(stack.size.row - 1), (col as usize).min(stack.size.col - 1)));
        }
    }
    cells
}

/// Objects come before openings. Where they show just one end, the other is left to the user.
fn take_ends(maze: &mut Maze, objects: impl Fn(End) -> Vec<Cell>) {
    let (starts, goals) = (objects(End::Start), objects(End::Goal));
    if starts.is_empty() && goals.is_empty() {
        return;
    }
    let ends = &mut maze.ends;
    let or_openings = |cells: &[Cell]| if cells.is_empty() { ends.openings.clone() } else { cells.to_vec() };
    let (from, to) = (or_openings(&starts), or_openings(&goals));
    let pairs = from.iter().flat_map(|&start| to.iter().map(move |&goal| (start, goal)));
    let guess = |(start, goal)| Guess { start, goal, assumes: format!("it runs from {start} to {goal}") };
    ends.guesses = pairs.filter(|(start, goal)| start != goal).take(Error::MAX_OFFERS).map(guess).collect();
    ends.candidates = [from, to].concat();
    ends.start = match starts[..] {
        [start] => Ok(start),
        [] => Err("no object of the map is named start".into()),
        _ => Err(format!("{} objects of the map may be the start", starts.len())),
    };
    ends.goals = if goals.is_empty() { Err("no object of the map is named goal or exit".into()) } else { Ok(goals) };
    (ends.origin, ends.interchangeable) = ("the map's objects".into(), false);
}
