//! The route, drawn back into the user's own text.

use mazeway::{Diagonal, Options};
use mazeway_io::draw::text::{map, size};
use mazeway_io::{Algorithm, Maze, Query};
use rand::SeedableRng;
use unicode_width::UnicodeWidthStr;

use crate::read;
use crate::round_trip::random_maze;
use crate::writers::WRITERS;

fn drawn(maze: &Maze, query: &Query, colour: bool) -> String {
    let mut out = Vec::new();
    map(maze, Some(&maze.solve(query).unwrap()), colour, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn check(text: &str, query: &Query, expected: &str) {
    let maze = read(text.replace('/', "\n")).unwrap();
    assert_eq!(drawn(&maze, query, false).trim_end_matches('\n').replace('\n', "/"), expected);
}

#[test]
fn each_dialect_keeps_its_look_and_its_columns() {
    let query = &Query::default();
    check("Title/A#./.#./..B/", query, "S#./v#./>>G");
    check("S#  E/ #/", query, "S#  G/ #");
    check("S##E/ ##/ ##/  /####", query, "S##G/v##^/v##^/>>>^/####");
    check(" 1 -1  2/ 0 -1  0/ 0  0  0", query, " S -1  G/ v -1  ^/ >  >  ^");
    check("2.0,1.0,3.0/0.0,0.0,0.0", query, "S  ,1.0,G  />  ,>  ,^  ");
    check("🚩🧱🏁/⬜⬜⬜", query, "S 🧱G /> > ^ ");
    check("0 S # E/1 . # ./2 . # ./3 . . .", query, "0 S # G/1 v # ^/2 v # ^/3 > > ^");
    check("+  +--+/|     |/+--+  +", query, "+  +--+/|S  G |/+--+  +");
    check("   ___/|___  |/|  ___|", query, "   ___/|S\u{332}_>\u{332} v|/|G <\u{332}_<\u{332}|");
    check("D53/D56//0,0/0,1", query, "+---+---+---+/| S   >   v |/+---+---+   +/| G   <   < |/+---+---+---+");
    check("S\x01E/...", query, "S☺G/>>^");
}

#[test]
fn dead_ends_diagonals_and_partial_routes_show() {
    let smileys = read(include_str!("../../../../examples/smileys.txt")).unwrap();
    let query = Query {
        start: Some((0, 2).into()),
        goals: vec![(9, 7).into()],
        algorithm: Algorithm::Backtrack,
        order: Some("udlr".parse().unwrap()),
        dead_ends: true,
        ..Query::default()
    };
    assert!(drawn(&smileys, &query, false).starts_with("☺☺S☺☺☺☺☺☺☺\n☺☺vdd☺☺☺☺☺\n☺d>v☺☺☺☺☺☺\n"));
    let moving = |movement| Query { movement, ..Query::default() };
    check("S../.../..E", &moving(Options { diagonal: Diagonal::Strict, ..Options::default() }.into()), "S../.↘./..G");
    check("S..#E", &moving(Options { nearest: true, ..Options::default() }.into()), "S>*#G");
}

#[test]
fn colour_wraps_each_sign_and_control_characters_never_pass() {
    assert_eq!(
        drawn(&read("S.E").unwrap(), &Query::default(), true),
        "\x1b[1m\x1b[32mS\x1b[0m\x1b[1m\x1b[33m>\x1b[0m\x1b[1m\x1b[31mG\x1b[0m\n"
    );
    check("####/#SE# note \x1b[2J/####", &Query::default(), "####/#SG# note \u{fffd}[2J/####");
}

#[test]
fn a_solved_drawing_reads_back_the_same_and_has_the_size_promised() {
    let rng = &mut rand_pcg::Pcg64Mcg::seed_from_u64(3);
    for writer in WRITERS.iter().cycle().take(WRITERS.len() * 20) {
        let maze = read((writer.write)(&random_maze(rng, 4).0)).unwrap();
        let text = drawn(&maze, &Query::default(), false);
        let mut bare = Vec::new();
        map(&maze, None, false, &mut bare).unwrap();
        let widest = str::from_utf8(&bare).unwrap().lines().map(|line| line.trim_end().width()).max();
        let (lines, columns) = size(&maze);
        assert!(
            text.lines().count() == lines && widest <= Some(columns) && widest >= Some(columns - 4),
            "{}",
            writer.name
        );
        let again = read(&text).unwrap_or_else(|error| panic!("{}:\n{text}{error}", writer.name));
        assert!(
            again.grid().floor() == maze.grid().floor() && again.start() == maze.start(),
            "{}:\n{text}",
            writer.name
        );
    }
}
