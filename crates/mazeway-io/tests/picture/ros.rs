//! ROS occupancy maps.

use std::fs;

use image::{ImageFormat, Rgba, RgbaImage};
use mazeway_io::{Error, ErrorKind, Maze, Query, ReadOptions, parse, read};

use crate::render::encode;

fn map_of(picture: &[u8], settings: &str) -> Result<Maze, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("map.pgm"), picture).unwrap();
    let yaml = format!("resolution: 0.05\norigin: [0, 0, 0]\noccupied_thresh: 0.65\n{settings}");
    fs::write(folder.path().join("map.yaml"), yaml).unwrap();
    read(folder.path().join("map.yaml"), &ReadOptions::default())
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
