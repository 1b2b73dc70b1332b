//! Walls that are painted in and out, and pictures that are cropped.

use mazeway::settings::{Settings, Value};
use mazeway::{Cell, Diagonal, Options};
use mazeway_io::{Error, ErrorKind, Maze, Query, ReadOptions, Span, Stroke, parse};

const DOORS: &[u8] = include_bytes!("../../../examples/three-doors.png");

fn read(content: impl Into<Vec<u8>>, option: &str, values: &[&str]) -> Result<Maze, Error> {
    let mut options = ReadOptions::default();
    let mut texts: Vec<_> = values.iter().map(|&text| Value::Text(text.into())).collect();
    options.set(option, &if option == "paint" { Value::List(texts) } else { texts.remove(0) })?;
    parse(content, &options)
}

fn moves(maze: &Maze, query: &Query) -> Option<usize> {
    maze.solve(query).unwrap().outcome.route().map(|route| route.moves())
}

#[test]
fn later_strokes_lie_over_earlier_ones() {
    let text = "#######\n#S.#.E#\n#..#..#\n#.....#\n#######\n";
    let painted = |strokes| moves(&read(text, "paint", strokes).unwrap(), &Query::default());
    assert_eq!(painted(&["floor=1,3"]), Some(4));
    assert_eq!(painted(&["floor=1,3", "wall=1,3:3,3"]), None);
    assert_eq!(painted(&["wall=1,3:3,3", "floor=2,1:2,5"]), Some(6));
}

#[test]
fn no_diagonal_step_slips_through_a_slanting_wall() {
    let movement = Options { diagonal: Diagonal::Always, ..Options::default() }.into();
    let query = Query { start: Some((0, 8).into()), goals: vec![(8, 0).into()], movement, ..Query::default() };
    for (from, to) in (0..8).flat_map(|left| (1..9).map(move |right| (Cell::new(left, 0), Cell::new(right, 8)))) {
        for span in [Span(from, to), Span(to, from)] {
            let open = Maze::from(mazeway::Grid::from_rows(&["........."; 9], '#').unwrap());
            assert_eq!(moves(&open.painted(&[Stroke { is_wall: true, span }]).unwrap(), &query), None, "{span}");
        }
    }
}

#[test]
fn between_thin_walls_a_stroke_opens_or_shuts_the_doorways_that_it_crosses() {
    let text = "+--+--+--+\n|S |  |E |\n+  +--+  +\n|        |\n+--+--+--+\n";
    let painted = |strokes| moves(&read(text, "paint", strokes).unwrap(), &Query::default());
    assert_eq!((painted(&["floor=0,0:0,2"]), painted(&["wall=1,0:1,1"])), (Some(2), None));
}

#[test]
fn a_gap_in_a_picture_is_used_and_drawn() {
    let query = Query { start: Some((33, 33).into()), goals: vec![(177, 33).into()], ..Query::default() };
    assert!(moves(&parse(DOORS, &ReadOptions::default()).unwrap(), &query) > Some(144));
    let maze = read(DOORS, "paint", &["floor=33,33:177,33"]).unwrap();
    assert_eq!(moves(&maze, &query), Some(144));
    let mut drawn = Vec::new();
    mazeway_io::draw::picture::png(&maze, None, &mut drawn).unwrap();
    assert_eq!(moves(&parse(drawn, &ReadOptions::default()).unwrap(), &query), Some(144));
}

#[test]
fn a_crop_counts_from_its_own_corner() {
    let page = include_bytes!("../../../examples/worksheet.png");
    let start = |maze: Maze| maze.start().unwrap();
    let (whole, cropped) =
        (start(read(page, "maze", &["2"]).unwrap()), start(read(page, "crop", &["230,510:10,290"]).unwrap()));
    assert!(Cell::new(cropped.row + 10, cropped.col + 290).manhattan(whole) <= 2);
}

#[test]
fn strokes_and_crops_must_fit() {
    let kind = |content: &[u8], option, value| read(content, option, &[value]).unwrap_err().kind();
    assert_eq!(kind(DOORS, "paint", "wall=0,0:999,0"), ErrorKind::OffGrid);
    assert_eq!(kind(DOORS, "crop", "0,0:999,0"), ErrorKind::OffGrid);
    assert_eq!(kind(DOORS, "paint", "mud=0,0:9,0"), ErrorKind::BadOption);
    assert_eq!(kind(b"#####\n#S.E#\n#####\n", "crop", "0,0:2,2"), ErrorKind::BadOption);
    for sliver in ["0,0:0,0", "20,0:20,300", "0,20:200,21", "19,19:22,22"] {
        assert!(read(DOORS, "crop", &[sliver]).and_then(|maze| maze.solve(&Query::default())).is_err(), "{sliver}");
    }
}
