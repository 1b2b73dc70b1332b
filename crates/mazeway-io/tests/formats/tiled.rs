//! Tiled maps.

use base64::{Engine, engine::general_purpose::STANDARD};
use mazeway_io::ErrorKind::{Ambiguous, BadOption, Damaged, TooLarge, Unsupported};
use mazeway_io::{Costs, Query, ReadOptions, parse};

use crate::common::*;

/// Tile 3, mirrored.
const FLIPPED: u32 = 0x8000_0003;

fn listed(tiles: &[u32]) -> String {
    tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(",")
}

fn packed(tiles: &[u32]) -> String {
    STANDARD.encode(deflated(&tiles.iter().flat_map(|tile| tile.to_le_bytes()).collect::<Vec<_>>()))
}

pub fn layer(name: &str, tiles: &[u32]) -> String {
    format!(r#"<layer name="{name}" width="7" height="5"><data encoding="csv">{}</data></layer>"#, listed(tiles))
}

pub fn tmx(content: &str) -> String {
    format!(r#"<?xml version="1.0"?><map orientation="orthogonal" tilewidth="16" tileheight="8">{content}</map>"#)
}

pub fn tmj(layers: &str) -> String {
    format!(r#"{{"layers": [{layers}], "orientation": "orthogonal", "tileheight": 8, "tilewidth": 16}}"#)
}

#[test]
fn every_encoding_gives_the_same_maze() {
    let tiles = small(FLIPPED, 0).concat();
    let xml = |data: String| tmx(&format!(r#"<group><layer width="7" height="5">{data}</layer></group>"#));
    let json = |data: String| tmj(&format!(r#"{{"layers": [{{"width": 7, "height": 5, {data}}}]}}"#));
    for file in [
        tmx(&layer("Level", &tiles)),
        xml(format!(r#"<data encoding="base64" compression="zlib"> {} </data>"#, packed(&tiles))),
        xml(format!(
            "<data>{}</data>",
            tiles.iter().map(|tile| format!(r#"<tile gid="{tile}"/>"#)).collect::<String>()
        )),
        json(format!(r#""data": [{}]"#, listed(&tiles))),
        json(format!(
            r#""encoding": "base64", "compression": "zlib", "data": "{}""#,
            packed(&tiles).replace('/', "\\/")
        )),
    ] {
        let maze = read(file);
        assert_small(&maze);
        assert_eq!(way(&maze), "0,1 to 4,5 in 12");
    }
}

#[test]
fn an_infinite_map_begins_at_its_first_tile() {
    let tiles = [vec![0; 7], small(3, 0).concat()].concat();
    let chunk = |y, tiles| format!(r#"<chunk x="-7" y="{y}" width="7" height="3">{}</chunk>"#, listed(tiles));
    let layer =
        format!(r#"<layer><data encoding="csv">{}{}</data></layer>"#, chunk(-3, &tiles[..21]), chunk(0, &tiles[21..]));
    let maze = read(tmx(&layer).replace("<map", r#"<map infinite="1""#));
    assert_small(&maze);
    assert_eq!(maze.remarks(), ["cell 0,0 is the tile at x=-7, y=-2"]);
}

#[test]
fn the_layer_is_known_by_its_name_or_else_offered() {
    let map = |name| tmx(&(layer("Ground", &[1; 35]) + &layer(name, &small(3, 0).concat())));
    let maze = read(map("Collisions"));
    assert_small(&maze);
    assert_eq!(maze.remarks(), [r#"layers left out: "Ground""#]);
    let refusal = error(map("Hedges"));
    assert_eq!((refusal.kind(), offers(&refusal)), (Ambiguous, vec!["layer=Hedges".into(), "layer=Ground".into()]));
    assert_small(&parse(map("Hedges"), &options(&[("layer", "Hedges")])).unwrap());
    assert_eq!(parse(map("Hedges"), &options(&[("layer", "Roofs")])).unwrap_err().kind(), BadOption);
}

#[test]
fn layers_may_be_joined() {
    let tiles = small(3, 0).concat();
    let map =
        tmx(&(layer("Walls", &[&tiles[..14], &[0; 21]].concat())
            + &layer("Blocks", &[&[0; 14], &tiles[14..]].concat())));
    assert_eq!(offers(&error(map.clone()))[0], "layer=Walls,Blocks");
    assert_small(&parse(map, &options(&[("layer", "Walls,Blocks")])).unwrap());
}

#[test]
fn in_a_full_layer_the_walls_are_the_outline_or_else_offered() {
    let mut tiles = small(3, 5).concat();
    assert_small(&read(tmx(&layer("Level", &tiles))));
    tiles[9] = 4;
    let map = tmx(&layer("Level", &tiles));
    assert_eq!(offers(&error(map.clone()))[0], "floor=5");
    assert_small(&parse(map.clone(), &options(&[("floor", "5")])).unwrap());
    assert_small(&parse(map.clone(), &options(&[("walls", "3,4")])).unwrap());
    let costs = Costs { symbols: vec![("4".into(), 2.5)], values: false };
    let ford = parse(map, &ReadOptions { costs, ..options(&[("floor", "5")]) }).unwrap();
    assert_eq!(ford.solve(&Query::default()).unwrap().outcome.route().unwrap().cost(), 9.5);
}

#[test]
fn a_tileset_may_say_what_is_solid_but_is_opened_only_beside_a_path() {
    let solid = r#"<tile id="1"><properties><property name="collides" value="true"/></properties></tile>
        <tile id="2" type="Wall"/><tile id="3"><properties><property name="collides" value="false"/></properties></tile>"#;
    let mut tiles = small(3, 5).concat();
    tiles[9] = 4;
    let level = layer("Level", &tiles);
    assert_small(&read(tmx(&format!(r#"<tileset firstgid="2">{solid}</tileset>{level}"#))));

    let folder = tempfile::tempdir().unwrap();
    let (path, tileset) = (folder.path().join("map.tmx"), folder.path().join("set.tsx"));
    let map = tmx(&format!(r#"<tileset firstgid="2" source="{}"/>{level}"#, tileset.display()));
    std::fs::write(&tileset, format!("<tileset>{solid}</tileset>")).unwrap();
    std::fs::write(&path, &map).unwrap();
    assert_small(&mazeway_io::read(path, &ReadOptions::default()).unwrap());
    refuses(map, Ambiguous, "which tiles");
}

#[test]
fn objects_are_the_ends() {
    let map =
        |objects: &str| tmx(&format!("{}<objectgroup>{objects}</objectgroup>", layer("Level", &small(3, 0).concat())));
    let start = r#"<object name="PlayerSpawn" x="88" y="12"/><object name="EnemySpawn" x="24" y="12"/>"#;
    let exit = r#"<object type="exit" gid="9" x="16" y="32" width="16" height="8"/>"#;
    assert_eq!(way(&read(map(&format!("{start}{exit}")))), "1,5 to 3,1 in 6");
    let refusal = read(map(start)).solve(&Query::default()).unwrap_err();
    assert!(refusal.to_string().contains("no object of the map is named goal"), "{refusal}");
}

#[test]
fn a_hexagonal_map_has_six_neighbours_and_its_objects_on_hexagons() {
    let map = |axis, index, [x, y]: [u32; 2]| {
        let objects = format!(
            r#"<objectgroup><object name="start" x="9" y="9"/><object name="goal" x="{x}" y="{y}"/></objectgroup>"#
        );
        let kind = format!(r#""hexagonal" staggeraxis="{axis}" staggerindex="{index}" hexsidelength="8""#);
        let xml = tmx(&(layer("Walls", &[&[0; 34][..], &[3]].concat()) + &objects));
        read(xml.replace(r#""orthogonal""#, &kind).replace(r#"tileheight="8""#, r#"tileheight="16""#))
    };
    for (maze, goal, moves) in [
        (map("y", "odd", [40, 56]), (4, 2), 4),
        (map("y", "odd", [48, 20]), (1, 2), 3),
        (map("y", "even", [40, 20]), (1, 2), 2),
        (map("x", "odd", [20, 48]), (2, 1), 3),
        (map("x", "even", [20, 40]), (2, 1), 2),
    ] {
        let route = maze.solve(&Query::default()).unwrap().outcome.into_route().unwrap();
        assert_eq!((route.goal(), route.moves()), (goal.into(), moves));
    }
}

#[test]
fn what_would_be_misread_is_refused() {
    let level = layer("Level", &small(3, 0).concat());
    refuses(tmx(&level).replace("orthogonal", "staggered"), Unsupported, "staggered");
    refuses(format!("// A level\n{}", tmj(r#"{"data": [1,1,1,1]}"#)), Damaged, "Tiled map");
    let shapes = r#"<objectgroup name="Collision"><object width="9" height="9"/></objectgroup>"#;
    refuses(tmx(&format!("{level}{shapes}")), Ambiguous, "walls as objects");
    refuses(tmx(&layer("Level", &[3; 34])), Damaged, "7 by 5");
    refuses(tmx(&level.replace(r#""7""#, r#""70000000""#)), TooLarge, "million");
    let packing = |how| {
        format!(
            r#"{{"width": 7, "height": 5, "encoding": "base64", "compression": "{how}", "data": "{}"}}"#,
            packed(&[1; 99_999])
        )
    };
    refuses(tmj(&packing("zlib")), Damaged, "7 by 5");
    refuses(tmj(&packing("zstd")), Unsupported, "CSV or zlib");
}
