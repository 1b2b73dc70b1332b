//! `mazeway solve`, and what all subcommands share.
#![cfg(unix)]

mod common;

use common::{STARS, Shell};
use serde_json::{Value, json};

#[test]
fn the_stars_solver_move_for_move() {
    let shell = Shell::new();
    for input in [
        "examples/stars.txt",
        "examples/stars-one-line.txt --width 16",
        "< examples/stars.txt",
        "- < examples/stars.txt",
    ] {
        assert_eq!(shell.out(&format!("mazeway solve {input} --algorithm backtrack --format moves")), STARS);
    }
    let steps = shell.out("mazeway solve examples/stars.txt --algorithm backtrack --format steps");
    assert!(steps.starts_with(&shell.read("examples/stars.txt")) && steps.contains("Legend"), "{steps}");
    assert!(steps.contains("\n 1. down to 1,0\n") && steps.ends_with("\n72. left to 8,12\n"), "{steps}");
}

#[test]
fn the_smileys_solver_move_for_move() {
    let expected = "☺☺S☺☺☺☺☺☺☺\n☺☺vdd☺☺☺☺☺\n☺d>v☺☺☺☺☺☺\n☺☺☺v☺☺☺d☺☺\n☺☺☺v☺☺☺d☺☺\n\
                    ☺☺☺v ☺☺d☺☺\n☺☺☺v☺☺☺d☺☺\n☺☺☺>>>>v☺☺\n☺☺☺☺☺d☺v☺☺\n☺☺☺☺☺d☺G☺☺\n";
    let shell = Shell::new();
    shell.write("dos.txt", shell.read("examples/smileys.txt").replace('☺', "\x01"));
    for file in ["examples/smileys.txt", "dos.txt"] {
        let flags = "--start x=2,y=0 --goal 9,7 --algorithm backtrack --order udlr --dead-ends";
        assert_eq!(shell.out(&format!("mazeway solve {file} {flags}")), expected);
    }
}

#[test]
fn each_outcome_has_its_status_and_exit_code() {
    let shell = Shell::new();
    shell.write("open.txt", "S.\n#G\n").write("shut.txt", "S.#G\n..#.\n");
    let answer = |line: &str, status| {
        let run = shell.run(&format!("{line} --format json"));
        assert_eq!(run.status, status, "{run:?}");
        serde_json::from_str::<Value>(&run.out).unwrap()
    };
    let solved = json!({"status": "solved", "rows": 2, "cols": 2, "start": [0, 0], "goal": [1, 1],
                        "moves": 2, "cost": 2.0, "route": [[0, 0], [0, 1], [1, 1]]});
    assert_eq!(answer("mazeway solve open.txt", 0), solved);
    let none = json!({"status": "no_route", "rows": 2, "cols": 4, "start": [0, 0], "goal": [0, 3],
                      "moves": null, "cost": null, "route": []});
    assert_eq!(answer("mazeway solve shut.txt", 1), none);
    assert_eq!(answer("mazeway solve shut.txt --algorithm backtrack", 1), none);
    assert_eq!(answer("mazeway solve shut.txt --nearest", 1)["status"], "partial");
    for algorithm in ["shortest", "backtrack"] {
        let line = format!("mazeway solve examples/stars.txt --budget 5 --algorithm {algorithm}");
        assert_eq!(answer(&line, 1)["status"], "stopped");
    }
    for format in ["map", "steps", "moves", "summary"] {
        let run = shell.run(&format!("mazeway solve shut.txt --format {format}"));
        assert!(run.status == 1 && run.out.contains("no way from 0,0 to 0,3"), "{run:?}");
    }
    assert_eq!(shell.out("printf 'S..\\n##G\\n' | mazeway solve --diagonal touch --format moves"), "R DR\n");
}

#[test]
fn naming_one_opening_leaves_the_other_as_the_other_end() {
    let shell = Shell::new();
    shell.write("maze.txt", "# ###\n#   #\n### #\n");
    for (flags, moves) in [("", "DRRD"), ("--start 2,3", "ULLU"), ("--goal 0,1", "ULLU"), ("--start 1,3", "D")] {
        assert_eq!(shell.out(&format!("mazeway solve maze.txt --format moves {flags}")).trim(), moves, "{flags}");
    }
}

#[test]
fn mistakes_are_named_with_their_fix() {
    let shell = Shell::new();
    shell
        .write("empty.txt", "")
        .write("two.txt", "#####\n#S.S#\n#..E#\n#####\n")
        .write("no ends.txt", "###\n# #\n###\n");
    for (line, words) in [
        ("solve empty.txt", &["empty"][..]),
        ("solve missing.txt", &["missing.txt"]),
        ("examples/stars.txt", &["try: mazeway solve examples/stars.txt"]),
        ("solve two.txt", &["try: mazeway solve two.txt --start 1,1", "try: mazeway solve two.txt --start 1,3"]),
        ("solve 'no ends.txt'", &["try: mazeway solve 'no ends.txt' --start ROW,COL --goal ROW,COL"]),
        ("solve two.txt --start 0,0", &["start 0,0 is on a wall", "try: mazeway solve two.txt --start ROW,COL"]),
        ("solve two.txt --start 1,1 --goal=4,2", &["goal 4,2 is off the grid", "4 rows and 5 columns"]),
        ("solve two.txt --start -1,1", &["ROW,COL"]),
        ("solve examples/stars-one-line.txt", &["--width"]),
        ("solve examples/stars.txt --dead-ends", &["--algorithm backtrack"]),
        ("solve examples/stars.txt --algorithm backtrack --diagonal always", &["diagonal"]),
        ("solve examples/stars.txt --all --nearest", &["nearest"]),
        ("solve examples/stars.txt --radius -1", &["radius"]),
        ("solve examples/stars.txt --cost .=0", &["wall"]),
        ("solve examples/stars.txt -o out.jpg", &[".png"]),
        ("distances examples/stars.txt --nearest", &["nearest"]),
    ] {
        shell.refuses(&format!("mazeway {line}"), words);
    }
    assert!(!shell.run("mazeway solve \"$(printf 'a\\033[2Jb')\"").err.contains('\x1b'));
}

#[test]
fn colour_is_for_terminals() {
    let shell = Shell::new();
    assert!(!shell.out("mazeway solve examples/stars.txt").contains('\x1b'));
    assert!(shell.out("NO_COLOR= CLICOLOR_FORCE=1 mazeway solve examples/stars.txt").contains('\x1b'));
}

#[test]
fn all_routes_says_when_it_was_cut_short() {
    let shell = Shell::new();
    shell.write("room.txt", "S...\n....\n....\n...G\n");
    for (limit, count, words) in [("", 100, "cut short"), ("--limit 184", 184, "184 routes in all")] {
        let run = shell.run(&format!("mazeway solve room.txt --all --format json {limit}"));
        assert!(run.out.lines().count() == count && run.err.contains(words), "{}", run.err);
    }
}

#[test]
fn distances_count_rooms_between_thin_walls() {
    let shell = Shell::new();
    shell.write("rooms.txt", "+--+--+--+\n|        |\n+--+--+  +\n|  |     |\n+--+--+--+\n");
    assert_eq!(shell.out("mazeway distances rooms.txt --start 0,0"), "0,1,2\ninf,4,3\n");
    assert_eq!(shell.out("mazeway distances rooms.txt --start 0,0 --start 1,1 --max-cost 1"), "0,1,inf\ninf,0,1\n");
}

#[test]
fn completions_and_the_manual_page_know_every_flag() {
    let shell = Shell::new();
    assert!(shell.out("mazeway completions bash").contains("--dead-ends"));
    assert!(shell.out("mazeway man").contains(r"\-\-max\-cost"));
}
