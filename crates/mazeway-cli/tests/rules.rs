//! Floors, hexagons, portals, keys and stops, as the command takes and shows them.
#![cfg(unix)]

mod common;

use common::Shell;
use serde_json::{Value, json};

const FLOORS: &str = "examples/floors.txt --floors --stairs H";

fn solve(shell: &Shell, arguments: &str) -> Value {
    serde_json::from_str(&shell.out(&format!("mazeway solve {arguments} --format json"))).unwrap()
}

#[test]
fn floors_are_read_however_they_were_saved() {
    let (shell, plain) = (Shell::new(), "0 1 0\n0 1 0\n\n0 0 0\n1 1 0\n");
    for text in [
        plain.into(),
        plain.replace('\n', "\r\n"),
        plain.replace(' ', ","),
        plain.replace(' ', ""),
        format!("\u{feff}2 3\n\n{plain}\n\n"),
        format!("Ground floor\n{}", plain.replace("\n\n", "\n \n\nUpper floor\n")),
        "[[[0, 1, 0], [0, 1, 0]],\n [[0, 0, 0], [1, 1, 0]]]".into(),
    ] {
        let answer = solve(shell.write("m", &text), "m --floors --start 0,1,0 --goal 0,0,2");
        assert_eq!(
            answer["route"],
            json!([[0, 1, 0], [0, 0, 0], [1, 0, 0], [1, 0, 1], [1, 0, 2], [0, 0, 2]]),
            "{text}"
        );
        assert_eq!(["floors", "rows", "cols"].map(|name| answer[name].clone()), [2, 2, 3]);
    }
}

#[test]
fn the_offer_for_a_rule_gives_the_answer_by_that_rule() {
    let shell = Shell::new();
    shell.write("hunt.txt", "###########\n#b.A.@.a.B#\n###########\n");
    for (file, flags) in [
        ("examples/portals.txt", "--portals 12"),
        ("examples/slopes.txt", "--arrows"),
        ("examples/vault.txt", "--keys"),
        ("examples/coins.txt", "--collect '$'"),
        ("hunt.txt", "--keys --collect ab"),
    ] {
        let refusal = shell.run(&format!("mazeway solve {file} --format json")).err;
        let offer = refusal.lines().find_map(|line| line.strip_prefix("try: ")).unwrap();
        assert_eq!(
            serde_json::from_str::<Value>(&shell.out(offer)).unwrap(),
            solve(&shell, &format!("{file} {flags}"))
        );
    }
    shell.refuses("mazeway solve examples/floors.txt", &["floors.txt --floors"]);
}

#[test]
fn stops_are_listed_and_an_unproven_order_is_marked() {
    let shell = Shell::new();
    let answer = solve(&shell, "examples/coins.txt --floor '$' --via 1,9 --via 1,1");
    assert_eq!(
        [&answer["stops"], &answer["exact"], &answer["moves"]],
        [&json!([[1, 9], [1, 1]]), &json!(true), &json!(32)]
    );
    shell.write("dots.txt", format!("{0}\n#S$$$$$$$$$#\n{1}{0}\n", "#".repeat(12), "#$$$$$$$$$$#\n".repeat(7)));
    assert_eq!(solve(&shell, "dots.txt --collect '$'")["exact"], false);
    assert!(
        shell
            .out("mazeway solve dots.txt --collect '$' --format summary")
            .contains("79 stops, in an order that is not proven")
    );
}

#[test]
fn rooms_and_pictures_take_links_and_stops() {
    let shell = Shell::new();
    shell.out("mazeway generate 3x8 --seed 1 --style box -o rooms.txt && mazeway generate 3x8 --seed 1 -o rooms.png");
    let answer = solve(&shell, "rooms.txt --link 1,0:2,6 --via 2,5");
    assert_eq!(
        (&answer["route"], &answer["cost"]),
        (&json!([[0, 0], [1, 0], [2, 6], [2, 5], [2, 6], [2, 7]]), &json!(5.0))
    );
    let moves = |flags| solve(&shell, &format!("rooms.png {flags}"))["moves"].as_u64();
    assert!(moves("--visit top-right") > moves(""));
}

#[test]
fn other_jobs_follow_the_rules() {
    let shell = Shell::new();
    shell.write("q.csv", "start_floor,start_row,start_col,goal_floor,goal_row,goal_col\n0,1,1,2,3,1\n");
    assert_eq!(shell.out(&format!("mazeway batch {FLOORS} q.csv")), "query,status,moves,cost\n0,solved,20,20.0\n");
    assert_eq!(shell.out(&format!("mazeway distances {FLOORS}")).lines().nth(15), Some("inf,20,19,18,17,16,15,14,inf"));
    assert_eq!(solve(&shell, &format!("{FLOORS} --algorithm backtrack --dead-ends"))["goal"], json!([2, 3, 1]));
}

#[test]
fn answers_are_drawn_by_their_rules() {
    let shell = Shell::new();
    let drawn = |arguments: &str| {
        shell.out(&format!("mazeway solve {arguments} -o a.png && mazeway solve {arguments} -o a.svg"));
        shell.read("a.svg")
    };
    assert!(drawn(FLOORS).contains(">floor 2</text>"));
    assert_eq!(drawn("examples/hexagons.txt --hex odd-r").matches("<polygon").count(), 5 * 7);
    assert!(drawn("examples/coins.txt --collect '$'").contains(">4</text>"));
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let shell = Shell::new();
    shell.write("uneven.txt", "S.#\n...\n\n..E\n").out("mazeway generate 3x3 --style lines -o rooms.txt");
    for (line, cause) in [
        ("solve examples/portals.txt --portals 13", "the portal '3' must occur twice"),
        ("solve examples/tunnel.txt --link 1,1:0,0", "link's end 0,0 is on a wall"),
        ("solve examples/tunnel.txt --jump 1,1:1,2=-1", "zero or more"),
        ("solve uneven.txt --floors", "floor 0 is 2x3, but floor 1 (line 4) is 1x3"),
        ("solve examples/floors.txt --floors --start 1,1", "a cell is floor,row,col"),
        ("solve examples/floors.txt --floors --start 1,0,0", "the start 1,0,0 is on a wall"),
        ("solve examples/hexagons.txt --hex odd-r --any-angle", "hex cells"),
        ("solve rooms.txt --keys", "rooms and thin walls"),
        ("solve examples/coins.txt --collect '$' --all", "collect can't be used"),
        ("watch examples/slopes.txt --arrows", "arrows can't be used"),
    ] {
        shell.refuses(&format!("mazeway {line}"), &[cause]);
    }
}
