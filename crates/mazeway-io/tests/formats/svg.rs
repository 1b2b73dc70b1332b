//! SVG, by Mazeway and by others.

use mazeway::generate::Recipe;
use mazeway_io::ErrorKind::{Damaged, TooLarge, Unsupported};
use mazeway_io::draw::{picture, text::Style};
use mazeway_io::{ReadOptions, generate};

use crate::common::*;

fn svg(side: usize, content: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {side} {side}">{content}</svg>"#)
}

/// A room is one unit wide.
pub fn lines(rooms: usize, style: &str) -> String {
    let grid = recipe(rooms).grid().unwrap();
    let walls: String = walls(&grid).map(|[x, y, to_x, to_y]| format!("M{x} {y}L{to_x} {to_y}")).collect();
    svg(rooms + 2, &format!(r#"<path transform="translate(1 1)" stroke-linecap="square" {style} d="{walls}"/>"#))
}

#[test]
fn our_own_svg_has_the_cells_of_our_own_png() {
    for (rows, cols, style) in [
        (1, 1, Style::Block),
        (4, 6, Style::Lines),
        (4, 600, Style::Lines),
        (4, 1200, Style::Lines),
        (3200, 3200, Style::Block),
    ] {
        let (maze, mut svg, mut png) = (generate(&Recipe::new(rows, cols, 1), style).unwrap(), Vec::new(), Vec::new());
        picture::svg(&maze, None, &mut svg).unwrap();
        picture::png(&maze, None, &mut png).unwrap();
        assert!(read(svg).grid().floor() == read(png).grid().floor(), "{rows}x{cols}");
    }
}

#[test]
fn walls_show_however_thin_and_corridors_however_many() {
    for (rooms, width) in [(8, 0.2), (8, 0.03), (8, 0.000_01), (150, 0.1), (150, 0.5)] {
        for more in ["", r#"shape-rendering="crispEdges""#] {
            let maze = read(lines(rooms, &format!(r#"stroke="black" stroke-width="{width}" {more}"#)));
            assert_solved(&maze, &recipe(rooms));
            assert_eq!(maze.rows() % (rooms + 2), 0, "the scale is whole");
        }
    }
}

#[test]
fn white_walls_on_nothing_are_seen() {
    assert_solved(&read(lines(8, r#"stroke="white" stroke-width="0.2""#)), &recipe(8));
}

#[test]
fn a_huge_page_is_drawn_smaller() {
    let file =
        lines(8, r#"stroke="black" stroke-width="0.2""#).replace("viewBox", r#"width="1e9" height="1e9" viewBox"#);
    assert_solved(&read(file), &recipe(8));
}

#[test]
fn any_prologue_may_come_first() {
    let prologue = format!(
        "\u{feff}\n<?xml version='1.0'?><!-- <map> {} --><!DOCTYPE svg [<!ENTITY ink 'navy'>]>",
        "-x".repeat(999)
    );
    assert_solved(&read(prologue + &lines(8, r#"stroke="&ink;" stroke-width="0.2""#)), &recipe(8));
}

#[test]
fn a_link_is_never_followed_and_what_is_left_out_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let (linked, file) = (folder.path().join("maze.png"), folder.path().join("maze.svg"));
    generate(&recipe(4), Style::Block).unwrap().save(&linked, None, Default::default()).unwrap();
    std::fs::write(&file, svg(500, &format!(r#"<image href="{}"/>"#, linked.display()))).unwrap();
    let error = mazeway_io::read(&file, &ReadOptions::default()).unwrap_err();
    assert!(error.kind() == Unsupported && error.to_string().contains("without its linked pictures"), "{error}");

    let titled = lines(8, r#"stroke="black" stroke-width="0.2""#).replace("</svg>", "<text>Maze</text></svg>");
    assert!(read(titled).remarks().iter().any(|remark| remark.contains("without its text")));
}

#[test]
fn what_multiplies_is_refused() {
    let uses =
        |level: usize| format!(r##"<g id="{}">{}</g>"##, level + 1, format!(r##"<use href="#{level}"/>"##).repeat(10));
    let long = format!(r#"<path id="0" d="M0 0{}"/>"#, "h1v1".repeat(100_000));
    let layers = format!("{}{}", r#"<g opacity=".9"><rect width="4000" height="4000"/>"#.repeat(20), "</g>".repeat(20));
    for (content, words) in [
        (r#"<path id="0" d="M0 0h1v1z"/>"#.to_owned() + &(0..12).map(uses).collect::<String>(), "elements"),
        (long + &(0..3).map(uses).collect::<String>(), "MB"),
        ("<g>".repeat(50_000) + &"</g>".repeat(50_000), "deep"),
        (layers, "layers"),
        (r#"<path stroke="red" stroke-width="1e9" d="M9 9v9z"/>"#.into(), "wide"),
        (r#"<circle r="9000"/>"#.repeat(1000), "paints"),
        (r#"<path stroke="red" stroke-dasharray=".0001" d="M0 0L999 999"/>"#.into(), "points"),
        (
            r#"<pattern id="p" width="1e6" height="1e6" patternUnits="userSpaceOnUse"><circle r="9"/></pattern>
            <circle r="99" fill="url(#p)"/>"#
                .into(),
            "patterns",
        ),
    ] {
        refuses(svg(4000, &content), TooLarge, words);
    }
    let entity = format!("<!DOCTYPE svg [<!ENTITY a '{}'>]>", "x".repeat(50_000));
    refuses(entity + &svg(9, &"&a;".repeat(50_000)), TooLarge, "entities");
    refuses("<svg><path d='M0 0", Damaged, "cut short");
}

#[test]
fn filters_and_markers_are_left_out() {
    let ornament = r##"<filter id="f"><feFlood/></filter>
        <marker id="m" overflow="visible"><circle r="50"/></marker></svg>"##;
    let style = r#"stroke="black" stroke-width="0.2" style="filter:url(#f)" marker-mid="url(#m)""#;
    assert_solved(&read(lines(8, style).replace("</svg>", ornament)), &recipe(8));
}
