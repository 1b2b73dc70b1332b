//! Where a file has several readings each is offered, and following an offer gives that reading's answer.

use mazeway::settings::{Settings, Value};
use mazeway_io::{Error, Offer, Query, ReadOptions, Solution, parse};

use crate::{described, read};

/// Solves `text` with flags as the command takes them.
fn solve(text: &str, flags: &str) -> Result<Solution, Error> {
    let (mut options, mut query) = (ReadOptions::default(), Query::default());
    for (name, value) in flags.split("--").filter_map(|flag| flag.strip_suffix(' ').unwrap_or(flag).split_once(' ')) {
        let value = if value.is_empty() { Value::Switch(true) } else { Value::Text(value.into()) };
        assert!(options.set(name, &value)? || query.set(name, &value)?, "{name}");
    }
    parse(text.replace('/', "\n").replace('÷', "/"), &options)?.solve(&query)
}

/// The answer; or each offer's flags, and the answer that they lead to.
fn outcomes(text: &str, flags: &str) -> Vec<String> {
    let follow = |offer: Offer| {
        assert!(!offer.assumes.is_empty(), "{text}: {offer:?}");
        let more: String = offer.fixes.iter().map(|fix| format!("--{} {} ", fix.option, fix.value)).collect();
        format!("{more}-> {}", described(solve(text, &format!("{flags} {more}"))))
    };
    solve(text, flags).map_or_else(
        |error| error.offers().into_iter().filter(Offer::is_complete).map(follow).collect(),
        |found| vec![described(Ok(found))],
    )
}

fn check(cases: &[(&str, &str, &[&str])]) {
    let found = cases.iter().map(|&(text, flags, expected)| (text, outcomes(text, flags), expected));
    let wrong = found.filter(|(_, found, expected)| found != expected);
    let wrong: String = wrong.map(|(text, found, _)| format!("{text}: {found:?}\n")).collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn remarks(text: &str) -> String {
    read(text.replace('/', "\n")).unwrap().remarks().join("; ")
}

#[test]
fn a_symbol_is_asked_about_only_if_it_changes_the_answer() {
    check(&[
        ("#######/#S~~~E#/#~###~#/#~...~#/#######", "--floor ~", &["1,1 to 1,5 in 4"]),
        (
            "#######/#S.~.E#/#.###.#/#.....#/#######",
            "",
            &["--walls # -> 1,1 to 1,5 in 4", "--walls #~ -> 1,1 to 1,5 in 8"],
        ),
        ("#######/#S...E#/#.###.#/#..~..#/#######", "", &["1,1 to 1,5 in 4"]),
        (
            "0,0,0/0,2,0/0,1,0",
            "--start 1,0 --goal 1,2",
            &["--walls 1 -> 1,0 to 1,2 in 2", "--walls 1,2 -> 1,0 to 1,2 in 4"],
        ),
        ("+--+--+/|S ▓ E|/+--+--+", "", &["no route"]),
        ("+--+--+/|S ? E|/+--+--+", "", &["--floor ? -> 0,0 to 0,1 in 1", "--dialect lines --walls ? -> no route"]),
    ]);
}

#[test]
fn what_is_passed_over_is_named() {
    assert_eq!(remarks("#######/#S...E#/#..~..#/#######"), "'~' was taken for floor");
    assert_eq!(remarks("#####/#S.E#/#####//=-=-="), "the symbols on line 5 were left out");
    assert_eq!(remarks("7/#####/#S.E#/#####"), "the numbers beside the maze, from 7 on, were not used");
    assert_eq!(remarks("S,0,0/0,1,0//0,0,G"), "the blank lines between its rows were left out");
    assert!(remarks("#######/#S.#.E#/...#.../#..#..#/#######").contains("not joined round the edge"));
}

#[test]
fn no_way_must_hold_for_the_other_wall_too() {
    let field = "S 1 1 0 0/1 0 1 0 0/0 0 1 1 1/0 0 0 0 1/0 0 0 0 G";
    check(&[
        ("S 0 0 0/0 0 0 1/1 1 1 1/0 0 0 G", "", &["no route"]),
        ("S 1 0 0/0 1 0 0/0 1 1 1/0 1 0 G", "", &["--walls 0 -> 0,0 to 3,3 in 6", "--walls 1 -> no route"]),
        (field, "--walls 1", &["no route"]),
    ]);
    assert!(solve("S#/#E", "").unwrap().remarks[0].contains("diagonal"));
}

#[test]
fn ends_on_ones_suggest_that_zero_is_the_wall() {
    let rat = "1 0 0 0/1 1 0 1/0 1 0 0/1 1 1 1";
    check(&[(rat, "--start 0,0 --goal 3,3", &["--walls 0 -> 0,0 to 3,3 in 6"])]);
    assert!(outcomes(rat, "").contains(&"--walls 0 -> 0,0 to 3,3 in 6".into()));
}

#[test]
fn ends_that_no_usual_mark_shows() {
    check(&[
        ("#####/#?..#/#.#&#/#####", "", &["1,1 to 2,3 in 3"]),
        ("#####/#>  #/# #<#/#####", "", &["1,1 to 2,3 in 3"]),
        ("0 1 0/0 1 0/0 0 0", "", &["0,0 to 2,2 in 4"]),
        ("#####/#...#/#.#.#/#####", "", &["--start 1,1 --goal 2,3 -> 1,1 to 2,3 in 3"]),
        ("S.S/.#./..E", "", &["--start 0,0 -> 0,0 to 2,2 in 4", "--start 0,2 -> 0,2 to 2,2 in 2"]),
        ("#.###/#...#/#.#../#####", "--start right --goal top", &["2,4 to 0,1 in 5"]),
        ("+--+--+/|      /+  +--+/|     |/+--+  +", "--start bottom --goal right", &["1,1 to 0,1 in 3"]),
        ("#####/#...#/#.#.#/#####", "--start top-left --goal bottom-right", &["1,1 to 2,3 in 3"]),
    ]);
}

#[test]
fn each_of_several_mazes_is_offered() {
    let both = ["--maze 1 -> 1,1 to 1,3 in 2", "--maze 2 -> 1,2 to 1,1 in 1"];
    check(&[
        ("#####/#S E#/#####//####/#ES#/####", "", &both),
        ("Level 1/#####/#S E#/#####/Level 2/####/#ES#/####", "", &both),
        ("3 5/11111/1S0E1/11111/3 4/1111/1ES1/1111", "", &both),
        ("a = [[1,1,1,1],[1,2,0,3]]/b = [[1,1,1,1,1],[1,3,2,1,1]]", "", &both),
        ("#####/#S E#/#####", "--maze 2", &both[..1]),
    ]);
    let floors = ["1 0 1 1/1 1 1 1/1 0 0 1"; 3].join("//");
    assert!(described(solve(&floors, "")).contains("holds 3 mazes"));
}

#[test]
fn the_rules_of_a_game_are_asked_about() {
    for (text, words) in [
        ("#######/#S2#2E#/#.....#/#######", "portals"),
        ("#######/#k.S..#/#.###K#/#....E#/#######", "keys and doors"),
        ("1111111/1P000E1/10C0C01/10C0001/1111111", "things to collect"),
        ("#######/#S.>.E#/#.###.#/#..<..#/#######", "one-way steps"),
    ] {
        assert!(described(solve(text, "")).contains(words), "{text}");
        let offers = outcomes(text, "");
        assert!(
            offers[1].starts_with("--floor") && offers[..2].iter().all(|offer| offer.contains(" to ")),
            "{offers:?}"
        );
    }
}

#[test]
fn a_table_gains_no_cell_and_loses_no_row() {
    let ends = "--cost values --start 0,0 --goal 0,2";
    for (text, flags, words) in [
        ("0,0,0/1,1/0,0,0", "--start 0,0 --goal 2,0", "cell 1,2 (line 2) holds nothing"),
        ("1,1,1/1,,/1,1,1", ends, "cell 1,1 (line 2) holds nothing"),
        ("#######/#S.#.E#/#..#..#/##", "", "cut short on line 4"),
        ("9,#DIV÷0!,9,9/4,4,4,4/7,7,7,7", ends, "cell 0,1 (line 1) holds '#DIV/0!'"),
        ("9 #N÷A 9 9/4 4 4 4/7 7 7 7", ends, "cell 0,1 (line 1) holds '#N/A'"),
        ("1\t1,200\t1/2\t2\t2", ends, "may mark decimals or thousands"),
        ("1\t1,5\t1/2\t2.5\t2", ends, "different decimal marks"),
        ("1\t1,200\t1/2\t2.5\t2", ends, "0,0 to 0,2 in 7.5"),
    ] {
        let found = described(solve(text, flags));
        assert!(found.contains(words), "{text}: {found}");
    }
}

#[test]
fn a_cost_of_zero_is_a_wall_or_next_to_nothing() {
    let offers = ["--walls 0 -> 0,0 to 0,2 in 16", "--cost 0=0.001 -> 0,0 to 0,2 in 1.001"];
    check(&[("S,0,G/5,5,5", "--cost values", &offers)]);
}

#[test]
fn a_single_line_is_offered_as_a_square_first() {
    assert_eq!(outcomes("S#...#...#.#...G", "")[0], "--width 4 -> 0,0 to 3,3 in 6");
}

#[test]
fn a_micromouse_dump_is_the_same_maze_as_its_list_of_rooms() {
    // Walls to the north, east, south and west, of the rooms in columns from the bottom left.
    let rooms: [u8; 9] = [0b1110, 0b1010, 0b1001, 0b1100, 0b1011, 0b0101, 0b0110, 0b1010, 0b0011];
    let record = |(at, walls): (usize, &u8)| {
        format!("{} {} {} {} {} {}\n", at / 3, at % 3, walls & 1, walls >> 1 & 1, walls >> 2 & 1, walls >> 3)
    };
    let list = read(rooms.iter().enumerate().map(record).collect::<String>()).unwrap();
    let dump = read(format!("{:?}", rooms.as_chunks::<3>().0)).unwrap();
    assert!(dump.grid().floor() == list.grid().floor() && dump.reading().contains("micromouse"));
    for maze in [list, dump] {
        assert_eq!(described(maze.solve(&Query::default())), "2,0 to 1,1 in 8");
    }
}

#[test]
fn text_is_no_picture() {
    check(&[("image: maze.png/resolution: 0.05/#####/#S E#/#####", "", &["1,1 to 1,3 in 2"])]);
    for flags in ["--threshold 40", "--outside floor", "--page 2"] {
        assert_eq!(solve("S.E", flags).unwrap_err().kind(), mazeway_io::ErrorKind::BadOption, "{flags}");
    }
}
