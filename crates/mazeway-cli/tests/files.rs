//! What the command reads and writes besides the maze.
#![cfg(unix)]

mod common;

use common::{STARS, Shell};

#[test]
fn output_files_lose_nothing() {
    let shell = Shell::new();
    shell.out("cp examples/stars.txt maze.txt; ln -s maze.txt same.txt; echo old > old.txt; ln -s old.txt link.txt");
    for line in ["solve maze.txt -o maze.txt", "solve maze.txt -o same.txt", "solve -o maze.txt < maze.txt"] {
        shell.refuses(&format!("mazeway {line}"), &["is the input"]);
    }
    shell.refuses(
        "mazeway solve examples/ros/office.yaml --start 9,9 --goal 9,80 -o examples/ros/office.png",
        &["is the input"],
    );
    shell.refuses("mazeway solve maze.txt --goal 0,1 -o old.txt", &["wall"]);
    assert_eq!((shell.read("maze.txt"), shell.read("old.txt")), (shell.read("examples/stars.txt"), "old\n".into()));

    shell.out("mazeway solve maze.txt --format moves -o link.txt && mazeway solve maze.txt -o way.json");
    assert_eq!(shell.read("old.txt"), STARS);
    assert_eq!(shell.read("way.json"), shell.out("mazeway solve maze.txt --format json"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error_and_a_closed_pipe_is_not() {
    let shell = Shell::new();
    shell.refuses("mazeway solve examples/stars.txt -o /dev/full", &["No space"]);
    shell.refuses("mazeway solve examples/stars.txt > /dev/full", &["No space"]);
    shell.out("mazeway generate 400x400 --seed 1 -o big.txt");
    for line in ["solve big.txt", "solve big.txt --format json", "distances big.txt", "watch big.txt"] {
        assert_eq!(shell.run(&format!("mazeway {line} | head -c 1")).err, "", "{line}");
    }
}

#[test]
fn a_link_to_a_missing_file_makes_that_file() {
    let shell = Shell::new();
    shell.out("mkdir links made; ln -s ../made/new.txt links/first.txt; ln -s links/first.txt second.txt");
    shell.out("umask 022; mazeway solve examples/stars.txt --format moves -o second.txt; test -L second.txt");
    assert_eq!(shell.read("made/new.txt"), STARS);
    assert!(shell.out("ls -l made/new.txt").starts_with("-rw-r--r--"));
    shell.refuses("ln -s loop.txt loop.txt; mazeway solve examples/stars.txt -o loop.txt", &["symbolic links"]);
}

#[test]
fn a_read_only_file_is_kept() {
    let shell = Shell::new();
    shell.out("echo old > old.txt; chmod 444 old.txt; ln -s old.txt link.txt");
    for line in ["solve examples/stars.txt -o old.txt", "generate 2x2 -o link.txt"] {
        shell.refuses(&format!("mazeway {line}"), &["Permission denied"]);
    }
    assert_eq!(shell.read("old.txt"), "old\n");
}

#[test]
fn a_descriptor_is_written_in_its_turn() {
    let shell = Shell::new();
    let solve = "mazeway solve examples/stars.txt --format moves";
    shell.out(&format!("{{ echo before; {solve} -o /dev/stdout; echo after; }} > log; {solve} -o /dev/fd/3 3>> log"));
    assert_eq!(shell.read("log"), format!("before\n{STARS}after\n{STARS}"));
    shell.refuses("mazeway solve log -o /dev/stdout >> log", &["is the input"]);
}

#[test]
fn only_a_named_map_opens_its_picture() {
    let shell = Shell::new();
    let solve = "cd examples/ros; mazeway solve --start 10,10 --goal 10,80";
    assert!(shell.out(&format!("{solve} office.yaml")).starts_with("solved: 70 moves"));
    shell.refuses(&format!("{solve} < office.yaml"), &["ROS map", "file name"]);
}

#[test]
#[cfg(target_os = "linux")]
fn running_out_of_memory_is_an_error() {
    let shell = Shell::new();
    shell.out("mazeway generate 2000x2000 --seed 1 --algorithm eller -o big.txt");
    shell.write("big.ppm", [&b"P6 4000 3000 255\n"[..], &vec![200; 36_000_000]].concat());
    for line in [
        "generate 12000x12000 --seed 1 --algorithm kruskal",
        "generate 12000x12000 --seed 1 --algorithm prim",
        "distances big.txt",
        "solve big.txt --cost ' =0.1'",
        "solve big.ppm",
    ] {
        shell.refuses(&format!("ulimit -v 100000; mazeway {line}"), &["out of memory"]);
    }
}
