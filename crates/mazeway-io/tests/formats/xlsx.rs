//! Excel workbooks.

use mazeway_io::ErrorKind::{Ambiguous, BadOption, Damaged, TooLarge, Unsupported};
use mazeway_io::{Query, parse};

use crate::common::*;

/// Styles 0 to 4 have these fills. Style `THIN + sides` and `THICK + sides` have borders, with a bit each for left,
/// right, top and bottom; a thick style has thin lines on its other sides.
const FILLS: [&str; 5] = ["FFFFFF", "202020", "00B050", "FF0000", "FFFF99"];
const THIN: usize = 5;
const THICK: usize = 21;

/// A value, which may be empty, and a style.
type Cell = (&'static str, usize);

fn styles() -> String {
    let fill = |rgb| format!(r#"<fill><patternFill patternType="solid"><fgColor rgb="FF{rgb}"/></patternFill></fill>"#);
    let border = |number: usize| {
        let weights = if number < 16 { ["none", "thin"] } else { ["thin", "medium"] };
        let sides = ["left", "right", "top", "bottom"].iter().enumerate();
        let sides: String =
            sides.map(|(bit, side)| format!(r#"<{side} style="{}"/>"#, weights[number >> bit & 1])).collect();
        format!("<border>{sides}</border>")
    };
    let formats = (0..5).map(|fill| (fill, 0)).chain((0..32).map(|border| (0, border)));
    let formats: String =
        formats.map(|(fill, border)| format!(r#"<xf fillId="{fill}" borderId="{border}"/>"#)).collect();
    let (fills, borders) = (FILLS.map(fill).concat(), (0..32).map(border).collect::<String>());
    format!("<styleSheet><fills>{fills}</fills><borders>{borders}</borders><cellXfs>{formats}</cellXfs></styleSheet>")
}

/// The cells from B3 on.
pub fn cells(rows: &[Vec<Cell>]) -> String {
    let cell = |row: usize, col: char, &(value, style): &Cell| match value.parse::<f64>() {
        _ if value.is_empty() => format!(r#"<c r="{col}{row}" s="{style}"/>"#),
        Ok(_) => format!(r#"<c r="{col}{row}" s="{style}"><v>{value}</v></c>"#),
        Err(_) => format!(r#"<c r="{col}{row}" s="{style}" t="inlineStr"><is><t>{value}</t></is></c>"#),
    };
    let row = |(row, cells): (usize, &Vec<Cell>)| {
        format!("<row>{}</row>", ('B'..).zip(cells).map(|(col, it)| cell(row, col, it)).collect::<String>())
    };
    (3..).zip(rows).map(row).collect()
}

pub fn workbook(sheets: &[(&str, &str)]) -> Vec<u8> {
    let kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let link =
        |id: &str, kind, target: &str| format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#);
    let list: String = sheets.iter().map(|(name, _)| format!(r#"<sheet name="{name}" r:id="{name}"/>"#)).collect();
    let links: String =
        sheets.iter().map(|(name, _)| link(name, "worksheet", &format!("worksheets/{name}.xml"))).collect();
    let mut members = vec![
        (
            "_rels/.rels".into(),
            format!("<Relationships>{}</Relationships>", link("a", "officeDocument", "xl/workbook.xml")),
        ),
        ("xl/workbook.xml".into(), format!(r#"<workbook xmlns:r="{kinds}"><sheets>{list}</sheets></workbook>"#)),
        ("xl/_rels/workbook.xml.rels".into(), format!("<Relationships>{links}</Relationships>")),
        ("xl/styles.xml".into(), styles()),
    ];
    for (name, rows) in sheets {
        members.push((
            format!("xl/worksheets/{name}.xml"),
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ));
    }
    zipped(&members.iter().map(|(name, content)| (&**name, content.as_bytes())).collect::<Vec<_>>())
}

fn sheet(rows: &[Vec<Cell>]) -> Vec<u8> {
    workbook(&[("One", &cells(rows))])
}

#[test]
fn values_or_colours_or_both_give_the_same_maze() {
    for (wall, floor, origin) in [
        (("1", 0), ("0", 0), "values of B3:H7"),
        (("#", 0), ("", 0), "values of B3:H7"),
        (("", 1), ("", 0), "colours of B3:H7 ('#' is 202020)"),
        (("", 1), ("", 4), "colours of B3:H7"),
        (("1", 1), ("0", THIN + 15), "values of B3:H7"),
    ] {
        let maze = read(sheet(&small(wall, floor)));
        assert_small(&maze);
        assert_eq!(way(&maze), "0,1 to 4,5 in 12");
        assert!(maze.reading().contains(origin), "{}", maze.reading());
    }
}

#[test]
fn a_painted_mazes_ends_are_its_words_or_its_green_and_red_cells() {
    for (start, goal) in [(("Start", 0), ("exit", 4)), (("", 2), ("", 3))] {
        let mut rows = small(("", 1), ("", 0));
        (rows[1][5], rows[3][1]) = (start, goal);
        assert_eq!(way(&read(sheet(&rows))), "1,5 to 3,1 in 6");
    }
}

#[test]
fn borders_are_walls_and_thick_ones_stand_out_from_a_ruled_grid() {
    let grid = recipe(6).grid().unwrap();
    for base in [THIN, THICK] {
        let room = |row: usize, col: usize| {
            let sides = [(row, col - 1), (row, col + 1), (row - 1, col), (row + 1, col)].into_iter().enumerate();
            ("", base + sides.map(|(bit, side)| usize::from(grid.is_wall(side)) << bit).sum::<usize>())
        };
        let rooms = || (1..12).step_by(2);
        let maze = read(sheet(&rooms().map(|row| rooms().map(|col| room(row, col)).collect()).collect::<Vec<_>>()));
        assert!(maze.reading().contains("borders of B3:G8") && (maze.rows(), maze.cols()) == (6, 6));
        let mut inner = (1..12).flat_map(|row| (1..12).map(move |col| (row, col)));
        assert!(inner.all(|cell| maze.grid().is_wall(cell) == grid.is_wall(cell)));
        assert!(way(&maze).starts_with("0,0 to 5,5"));
    }
}

#[test]
fn values_and_colours_that_give_different_ways_are_both_offered() {
    let mut rows = small(("1", 1), ("0", 0));
    rows[1][2] = ("0", 1);
    let refusal = read(sheet(&rows)).solve(&Query::default()).unwrap_err();
    assert_eq!((refusal.kind(), offers(&refusal)), (Ambiguous, vec!["layer=values".into(), "layer=colours".into()]));
    let layer = |name| parse(sheet(&rows), &options(&[("layer", name)]));
    assert_eq!(way(&layer("values").unwrap()), "0,1 to 4,5 in 8");
    assert_eq!(way(&layer("colours").unwrap()), "0,1 to 4,5 in 12");
    assert_eq!(layer("fonts").unwrap_err().kind(), BadOption);
}

#[test]
fn sheets_are_offered_unless_just_one_holds_a_maze() {
    let maze = cells(&small(("1", 0), ("0", 0)));
    let sole = read(workbook(&[("Empty", ""), ("Hard", &maze)]));
    assert!(sole.remarks().iter().any(|remark| remark.contains(r#"only sheet "Hard""#)), "{:?}", sole.remarks());
    refuses(workbook(&[("A", ""), ("B", "")]), Unsupported, r#"sheet "A": the sheet is empty"#);
    let file = workbook(&[("Easy", &cells(&small(("#", 0), (".", 0))[..4])), ("Empty", ""), ("Hard", &maze)]);
    let mut offered = offers(&error(file.clone()));
    offered.sort();
    assert_eq!(offered, ["sheet=Easy", "sheet=Hard"]);
    assert_small(&parse(file.clone(), &options(&[("sheet", "hard")])).unwrap());
    assert_eq!(parse(file, &options(&[("sheet", "Other")])).unwrap_err().kind(), BadOption);
}

#[test]
fn what_is_past_the_limits_is_refused() {
    let far = r#"<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>"#;
    refuses(workbook(&[("One", far)]), TooLarge, "4 million cells");
    refuses(zipped(&[("xl/workbook.xml", &vec![b' '; 11_000_000])]), TooLarge, "unpacks");
    refuses(workbook(&[("One", "<row><c r=")]), Damaged, "workbook");
}
