//! `mazeway batch`
#![cfg(unix)]

mod common;

use common::Shell;

const MAP: &str = "type octile\nheight 2\nwidth 5\nmap\n...@.\n...@.\n";

#[test]
fn bad_queries_are_named_and_the_rest_still_run() {
    let shell = Shell::new();
    shell.write("a.map", MAP).write("q.csv", "0,0,1,2\n0,0,0,3\n0,0,x,1\n0,0,0,4\n9,0,0,0\n0,1,0,1\n0,0\n");
    let run = shell.run("mazeway batch a.map q.csv --stats");
    let table = "query,status,moves,cost\n0,solved,2,2.414213562373095\n1,invalid,,\n2,invalid,,\n3,no_route,,\n\
                 4,invalid,,\n5,solved,0,0.0\n6,invalid,,\n";
    assert_eq!((run.status, run.out.as_str()), (1, table));
    let messages: Vec<_> = run.err.lines().collect();
    for (message, (line, cause)) in
        messages.iter().zip([(2, "on a wall"), (3, "goal_row"), (5, "off the grid"), (7, "missing")])
    {
        assert!(message.contains(&format!("line {line} ")) && message.contains(cause), "{message}");
    }
    assert_eq!(serde_json::from_str::<serde_json::Value>(messages[4]).unwrap()["queries"], 7);
}

#[test]
fn a_scenario_is_x_then_y_and_for_this_map() {
    let shell = Shell::new();
    shell.write("a.map", MAP).write("a.scen", "version 1\n0\tmy maps/a.map\t5\t2\t0\t1\t2\t1\t2\n");
    let line =
        "{\"query\": 0, \"status\": \"solved\", \"moves\": 2, \"cost\": 2.0, \"route\": [[1, 0], [1, 1], [1, 2]]}\n";
    assert_eq!(shell.out("mazeway batch a.map - --format json < a.scen"), line);
    shell.write("b.scen", "version 1\n0\tb.map\t2\t5\t0\t0\t1\t1\t1.41\n");
    shell.refuses("mazeway batch a.map b.scen", &["line 2", "2 wide and 5 high"]);
}

#[test]
fn threads_and_preparing_change_no_answer() {
    let shell = Shell::new();
    let queries: String = (0..3000)
        .map(|n| format!("{},{},{},{}\n", n % 40 * 2 + 1, n % 37 * 2 + 1, n % 31 * 2 + 1, n % 29 * 2 + 1))
        .collect();
    shell.write("q.csv", queries).out("mazeway generate 40x40 --seed 1 --braid 0.5 -o maze.txt");
    let run = |flags: &str| shell.out(&format!("mazeway batch maze.txt q.csv --diagonal strict {flags}"));
    let (costs, routes) = (run("--threads 1 --prepare never"), run("--threads 1 --format json"));
    assert_eq!(costs.lines().count(), 3001);
    for flags in ["--threads 3 --prepare never", "--prepare always", ""] {
        assert!(run(flags) == costs, "{flags}");
    }
    assert!(run("--threads 5 --format json") == routes);
}

#[test]
fn every_job_takes_blockers_a_size_and_a_price() {
    let shell = Shell::new();
    shell.write("a.map", MAP).write("q.csv", "0,0,0,2\n0,1,0,2\n").write("costs.csv", "1,3,5\n");
    let table = shell.out("mazeway batch a.map q.csv --blocked 0,0 --blocked 0,1");
    assert_eq!(table, "query,status,moves,cost\n0,solved,4,4.0\n1,solved,1,1.0\n");
    shell.refuses("mazeway batch a.map q.csv --blocked 0,1 --prepare always", &["blocked", "prepared"]);
    assert_eq!(shell.out("mazeway solve a.map --start 0,0 --goal 0,2 --blocked 0,1 --format moves"), "DRRU\n");
    assert!(shell.out("mazeway distances a.map --start 0,0 --blocked 0,1").starts_with("0,inf,4,"));
    assert_eq!(shell.out("mazeway solve a.map --start 0,0 --goal 0,1 --size 2 --format moves"), "R\n");
    shell.refuses("mazeway solve a.map --start 0,0 --goal 0,2 --size 2", &["goal 0,2"]);
    assert_eq!(shell.out("mazeway distances costs.csv --cost values --start 0,0 --price mean"), "0,2,6\n");
}
