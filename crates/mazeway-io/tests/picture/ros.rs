//! ROS occupancy maps.

use std::fs;

use image::{ImageFormat, Rgba, RgbaImage};
use mazeway::Cell;
use mazeway::settings::{Form, Settings, Value};
use mazeway_io::{Error, ErrorKind, Maze, Query, ReadOptions, Unknown, parse, read};

use crate::render::encode;

fn map_of(picture: &[u8], settings: &str) -> Result<Maze, Error> {
    read_map(picture, &format!("resolution: 0.05\norigin: [0, 0, 0]\n{settings}"), None)
}

fn query(options: &[(&str, &str)]) -> Query {
    let mut query = Query::default();
    for (name, text) in options {
        assert_eq!(query.set(name, &Value::written(text, &Form::NumberOrText)), Ok(true));
    }
    query
}

fn read_map(picture: &[u8], settings: &str, unknown: Option<Unknown>) -> Result<Maze, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.pgm"), picture).unwrap();
    fs::write(folder.path().join("map.yaml"), format!("occupied_thresh: 0.65\n{settings}")).unwrap();
    read(folder.path().join("map.yaml"), &ReadOptions { unknown, ..ReadOptions::default() })
}

/// A row of four pixels: white, map_saver's unknown, black and nearly black.
fn map(settings: &str) -> Result<Maze, Error> {
    map_of(b"P5\n4 1\n255\n\xfe\xcd\x00\x0a", settings)
}

#[test]
fn a_pixel_that_is_at_all_transparent_is_unknown() {
    let image = RgbaImage::from_fn(4, 1, |x, _| Rgba([255, 255, 255, [255, 254, 128, 0][x as usize]]));
    for format in [ImageFormat::Png, ImageFormat::WebP] {
        let maze = map_of(&encode(image.clone(), format), "image: map.pgm\nfree_thresh: 0.196\nmode: scale").unwrap();
        assert_eq!([0, 1, 2, 3].map(|col| maze.grid().is_wall((0, col))), [false, true, true, true], "{format:?}");
    }
}

#[test]
fn cells_are_free_by_the_rules_of_map_server() {
    for (settings, free) in [
        ("free_thresh: 0.196\nnegate: 0", [true, false, false, false]),
        ("free_thresh: 0.25\nnegate: false\nmode: scale", [true, true, false, false]),
        ("free_thresh: 0.25\nnegate: 0\nmode: Trinary", [true, false, false, false]),
        ("free_thresh: 0.1\nnegate: 0\nmode: RAW", [false, false, true, true]),
        ("free_thresh: 0\nnegate: 1", [false, false, true, false]),
        ("free_thresh: 0.196\nnegate: 1", [false, false, true, true]),
        ("free_thresh: 0.05\nnegate: 0\nmode: raw", [false, false, true, false]),
    ] {
        let maze = map(&format!("image: map.pgm\n{settings}")).unwrap();
        assert_eq!([0, 1, 2, 3].map(|col| !maze.grid().is_wall((0, col))), free, "{settings}");
        assert!(maze.solve(&Query::default()).unwrap_err().to_string().contains("marks no ends"));
    }
}

#[test]
fn unknown_space_is_what_the_user_says() {
    const WALL: f64 = f64::INFINITY;
    // White, the grey of unknown space, one between the thresholds, and black.
    let picture = b"P5\n4 1\n255\n\xfe\xcd\x80\x00";
    for (settings, unknown, costs) in [
        ("free_thresh: 0.25", Unknown::Wall, [1.0, WALL, WALL, WALL]),
        ("free_thresh: 0.25", Unknown::Floor, [1.0, 1.0, 1.0, WALL]),
        ("free_thresh: 0.196", Unknown::Cost(2.5), [1.0, 2.5, 2.5, WALL]),
        ("free_thresh: 0.196\nnegate: 1", Unknown::Cost(2.5), [WALL, WALL, 2.5, 1.0]),
        ("free_thresh: 0.196\nmode: scale", Unknown::Floor, [1.0, WALL, WALL, WALL]),
        ("free_thresh: 0.196\nmode: raw", Unknown::Cost(2.5), [2.5, 2.5, 2.5, 1.0]),
    ] {
        let maze = read_map(picture, &format!("image: map.pgm\n{settings}"), Some(unknown)).unwrap();
        assert_eq!([0, 1, 2, 3].map(|col| maze.grid().cost((0, col))), costs, "{settings}");
    }
    let error = map("image: map.pgm\nfree_thresh: 0.2")
        .unwrap()
        .solve(&query(&[("start", "0,0"), ("goal", "0,1")]))
        .unwrap_err();
    assert!(error.to_string().contains("unknown space") && error.offers()[0].fixes[0].option == "unknown", "{error}");
    let text = parse("#S.E#", &ReadOptions { unknown: Some(Unknown::Floor), ..ReadOptions::default() });
    assert_eq!(text.unwrap_err().kind(), ErrorKind::BadOption);
}

#[test]
fn metres_follow_the_origin_and_its_yaw() {
    let picture = [&b"P5\n6 4\n255\n"[..], &[254; 24]].concat();
    let map = |pose: &str| read_map(&picture, &format!("image: map.pgm\nfree_thresh: 0.2\n{pose}"), None).unwrap();
    // A quarter turn anticlockwise: the columns run along y, and the rows up the picture against x.
    let turned = map("resolution: 0.5\norigin: [10, -2, 1.5707963267948966]");
    let solution = turned.solve(&query(&[("start", "x=9.9m,y=-1.9m"), ("goal", "8.1m, 0.9m")])).unwrap();
    assert_eq!((solution.start, solution.goal()), (Cell::new(3, 0), Cell::new(0, 5)));
    let waypoints = Vec::from_iter(solution.waypoints().unwrap());
    assert_eq!([waypoints[0], waypoints[waypoints.len() - 1]], [[9.75, -1.75], [8.25, 0.75]]);
    let beyond = turned.solve(&query(&[("start", "x=10.1m,y=-1.9m"), ("goal", "0,0")])).unwrap_err();
    assert_eq!(beyond.kind(), ErrorKind::OffGrid);

    // Dividing these gives a little under 3.
    let movement = query(&[("radius", "0.15m"), ("clearance", "0.3 m")]).movement;
    let options = map("resolution: 0.05\norigin: [0, 0, 0]").options(&movement).unwrap();
    assert_eq!((options.radius, options.clearance), (3.0, 6.0));
    for pose in ["resolution: 0.05\norigin: [0, 0, -nan]", "resolution: 0\norigin: [0, 0, 0]", "resolution: 0.05"] {
        assert!(map(pose).options(&movement).unwrap_err().to_string().contains("a resolution and an origin"));
        assert!(map(pose).solve(&query(&[("start", "0,0"), ("goal", "1,1")])).unwrap().waypoints().is_none());
    }
}

#[test]
fn a_faulty_map_names_its_fault() {
    for (settings, fault) in [
        ("image: lost.pgm\nfree_thresh: 0.2", "lost.pgm"),
        ("image: .\nfree_thresh: 0.2", "isn't a file"),
        ("image: map.yaml\nfree_thresh: 0.2", "isn't a PNG"),
        ("image: map.pgm", "free_thresh"),
        ("image: map.pgm\nfree_thresh: 20", "between 0 and 1"),
        ("image: map.pgm\nfree_thresh: 0.2\nmode: binary", "binary"),
    ] {
        let error = map(settings).unwrap_err().to_string();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn parsing_opens_no_file() {
    let picture = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/ros/office.png");
    let refusals = [picture, "no such picture.png"].map(|image| {
        let yaml = format!("image: {image}\nresolution: 0.05\nfree_thresh: 0.2\noccupied_thresh: 0.65\n");
        let error = parse(yaml, &ReadOptions::default()).unwrap_err();
        (error.kind(), error.to_string())
    });
    // Nor does the message give away whether the file is there.
    assert_eq!(refusals[0], refusals[1]);
    assert_eq!(refusals[0].0, ErrorKind::Unsupported);
}

#[test]
fn notes_about_an_image_make_no_map() {
    let text = "image: maze.png\nresolution: 300 dpi\n#####\n#S.E#\n#####\n";
    let solution = parse(text, &ReadOptions::default()).unwrap().solve(&Query::default()).unwrap();
    assert_eq!(solution.outcome.route().unwrap().moves(), 2);
}
