//! One small file for each rule of the text reader. `/` stands for a line end.

use mazeway_io::{Costs, Dialect, ReadOptions};

use crate::{answer, answer_with, read};

/// Each text's answer must be the route that follows it, or else contain those words.
fn check_with(options: &ReadOptions, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let text = text.replace('/', "\n").replace('⫽', "//");
        let found = answer_with(&text, options);
        let is_route = expected.contains(" to ") && expected.contains(" in ") && expected.starts_with(char::is_numeric);
        (if is_route { found != *expected } else { !found.contains(expected) })
            .then(|| format!("{text}\nexpected {expected:?}, found {found:?}\n\n"))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

fn check(cases: &[(&str, &str)]) {
    check_with(&ReadOptions::default(), cases);
}

fn costs(symbols: &[(&str, f64)], values: bool, walls: Option<&str>) -> ReadOptions {
    let symbols = symbols.iter().map(|&(symbol, cost)| (symbol.into(), cost)).collect();
    ReadOptions { costs: Costs { symbols, values }, walls: walls.map(Into::into), ..ReadOptions::default() }
}

#[test]
fn colliding_symbols_are_told_by_structure() {
    check(&[
        ("C*./.*./..X", "0,0 to 2,2 in 4"),
        ("SX./.X./..E", "0,0 to 2,2 in 4"),
        ("SXE/...", "0,0 to 0,2 in 4"),
        ("#####/#S#X#/#   #/#####", "1,1 to 1,3 in 4"),
        ("SX*E/*X*X/***X", "0,0 to 0,3 in 7"),
        ("*******/*SXXX *\n**** X*/*E    */*******", "1,1 to 3,1 in 8"),
        ("%%%%%%/%P G.%/%%%%%%", "1,1 to 1,4 in 3"),
        ("%%%%%%/%P G %/%%%%%%", "no goal"),
        ("%%%%%%/%.Po.%/%....%/%%%%%%", "1,2 to "),
        ("#####/#P .#/#####", "1,1 to 1,3 in 2"),
        ("#####/#S.G#/#####", "1,1 to 1,3 in 2"),
        ("#######/#S***E#/#.#.#.#/#######", "1,1 to 1,5 in 4"),
        ("\x01\x01\x01\x01/S ☺\x01/\x01  G/☺\x01\x01\x01", "1,0 to 2,3 in 4"),
        (". ...../.     ./..... ./.     ./. .....", "0,1 to 4,1 in 12"),
        ("+-----+/|S.#..|/|..#.E|/|.....|/+-----+", "1,1 to 2,5 in 7"),
        ("#########/#S~~~~~~#/#~~~ ~~~#/#~~~~~~E#/#########", "depends on how the file is read --walls #"),
        ("-----------/-#********-/---------*-/-********$-/-----------", "1,1 to 3,9 in 14"),
        ("1111111/1S###11/1111#11/1011#11/1E###11/1111111", "1,1 to 4,1 in 9"),
        ("*******/*S #  */*  #  */*  # E*/*******", "depends on how the file is read"),
        ("S++ZZ/Z++ZZ/ZZ++G", "depends on how the file is read"),
        ("S**QQ/Q**QQ/QQ**G", "depends on how the file is read"),
        ("***/*S*/*E*/***", "1,1 to 2,1 in 1"),
        ("Sqkk/kqkq/kkkq/qqkE", "0,0 to 3,3 in 6"),
    ]);
}

#[test]
fn one_is_a_wall_unless_the_grid_is_plainly_a_maze_the_other_way_round() {
    check(&[
        ("S 1 0/0 1 0/0 0 G", "0,0 to 2,2 in 4"),
        ("00000/S111G/00000", "1,0 to 1,4 in 6"),
        ("0000000/0S11110/0000010/0G11110/0000000", "1,1 to 3,1 in 10"),
        ("0000000/0S01100/0000100/0110000/00010G0/0000000", "1,1 to 4,5 in 7"),
        ("0100000/0111110/0001000/0101110/0000010", "0,1 to 4,5 in 8"),
        ("0 = wall, 1 = path/S 0 1/1 0 1/1 1 G", "0,0 to 2,2 in 4"),
        ("2 1 0/0 1 0/0 0 3", "0,0 to 2,2 in 4"),
        ("1 -1 2/0 -1 0/0 0 0", "0,0 to 0,2 in 6"),
        ("S 2 2 1/1 1 2 1/0 0 2 2/0 1 1 G", "0,0 to 3,3 in 6"),
        ("1 2 3/4 5 6/7 8 9", "--cost values"),
        ("1,3,1/1,5,1/4,2,1", "--cost values"),
        ("1163751/1381373/2136511/3694931", "--cost values"),
        ("0 - obstacle, 1 - free/S 0 1/1 0 1/1 1 G", "0,0 to 2,2 in 4"),
        ("1 is open and 0 represents a wall/S 0 G/1 0 1/1 1 1", "0,0 to 0,2 in 6"),
        ("Level 2 - obstacles/2 1 3/0 1 0/0 0 0", "0,0 to 0,2 in 6"),
        ("255 0 255 255/255 255 255 255/0 0 0 255/255 255 255 255", "depends on how the file is read"),
    ]);
    let field = |rows: &[&str]| {
        let rows = rows.iter().map(|row| format!("{row:0<30}/"));
        rows.chain(std::iter::repeat_n("0".repeat(30) + "/", 12)).collect::<String>()
    };
    let (start, turn, goal) = (format!("0S{}", "1".repeat(27)), format!("{:0>29}", 1), format!("0G{}", "1".repeat(27)));
    let across = format!("0{}", "1".repeat(28));
    check(&[
        (&field(&["", &start, &turn, &across, "01", &across, &turn, &goal]), "1,1 to 7,1 in 114"),
        (&field(&["", "0S111111111G"]), "depends on how the file is read"),
        (&field(&["1S1", "101", "101", "101", "101", "1G1"]), "0,1 to 5,1 in 5"),
    ]);
    assert_eq!(read("S1\n0G").unwrap().reading(), "matrix with '1' as wall, by convention");
}

#[test]
fn what_stands_around_the_maze_changes_nothing() {
    let around = [
        ("5 7/", ""),
        ("5/7/", "/end"),
        ("5x7/", "/42"),
        ("#=wall/", ""),
        ("# .SE/", ""),
        ("# comment/#/", "/#/# more words"),
        ("#########/# Maze 1 #/##########//", ""),
        ("# seed 4/# by me/", ""),
        ("0123456/", ""),
        ("ABCDEFG/", ""),
        ("-------/", "/======="),
        ("```text/", "/```"),
        ("", "//Path: DDRRRR/Length: 6"),
        ("", "/\x1a"),
    ];
    for (above, below) in around {
        check(&[(&format!("{above}#######/#S#   #/# # # #/#   #E#/#######{below}"), "1,1 to 3,5 in 10")]);
    }
    check(&[
        ("  0123456/0 #######/1 #S#   #/2 # # # #/3 #   #E#/4 #######", "1,1 to 3,5 in 10"),
        ("#######   Legend/#S#   #   S start/# # # #   E end/#   #E#/#######", "1,1 to 3,5 in 10"),
        ("#######//#S#   #//# # # #//#   #E#//#######", "1,1 to 3,5 in 10"),
        ("\t#######/\t#S#   #/\t# # # #/\t#   #E#/\t#######", "1,2 to 3,6 in 10"),
        (",0,1,2/0,S,1,0/1,0,1,0/2,0,0,G", "0,0 to 2,2 in 4"),
        ("  0 1 2/0 S 1 0/1 0 1 0/2 0 0 G", "0,0 to 2,2 in 4"),
        ("  A B C D/1 S # . ./2 . # . ./3 . . . #/4 # . . G", "0,0 to 3,3 in 6"),
        (",S,1,0/,0,１,0/,0,0,G", "0,0 to 2,2 in 4"),
        ("S,inf,G/0,0,0/1,1,0", "0,0 to 0,2 in 4"),
        ("1,1,1,1,1/1,S,0,0,1//1,1,1,0,1/1,G,0,0,1/1,1,1,1,1", "1,1 to 3,1 in 6"),
        ("\x1b[1m#####\x1b[0m/#S E#/#####", "1,1 to 1,3 in 2"),
        ("# S E . #/#########/#S.....E#/#.#.#.#.#/#########", "1,1 to 1,7 in 6"),
        (
            "    0   1   2/  +---+---+---+/0 | S         |/  +---+---+   +/1 | G         |/  +---+---+---+",
            "0,0 to 1,0 in 5",
        ),
        ("```json/[[2,1,0],[0,1,0],[0,0,3]]/```", "0,0 to 2,2 in 4"),
        ("V1,V2,V3/S,1,0/0,1,0/0,0,G", "0,0 to 2,2 in 4"),
        ("sep=;/Title;;/;;/S;1;0/0;1;0/0;0;G/;;", "0,0 to 2,2 in 4"),
        ("S,1,0,/0,1,0, ⫽ middle row/0,0,G,", "0,0 to 2,2 in 4"),
        ("S.#G  /..#.  /....  ", "0,0 to 0,3 in 7"),
        ("  S.../  ###./  G...", "0,2 to 2,2 in 8"),
        ("XOOOOSX/XOXXXXX/XOXXXXX/XOXXXXX/XOOOOEXZ", "0,5 to 4,5 in 12"),
        ("5 5/1 0/3 4/*****/    */* * */*    /*****", "1,0 to 3,4 in 6"),
        ("S# #/ # #//## E", "0,0 to 3,3 in 6"),
    ]);
}

#[test]
fn ends_come_from_marks_coordinates_labels_or_openings() {
    check(&[
        ("# ###/#   #/### #", "0,1 to 2,3 in 4"),
        ("#####/# S #/### #", "1,2 to 2,3 in 2"),
        ("# ###/#  E#/#####", "0,1 to 1,3 in 3"),
        ("EXIT/ v/# ###/#   #/### #/  START", "2,3 to 0,1 in 4"),
        (" E/# ###/#   #/### #/   S", "2,3 to 0,1 in 4"),
        ("        #####/END <--     #/        # # #/        # #   <-- START/        #####", "3,12 to 1,8 in 6"),
        ("      +--+--+/      |        START/      +  +--+/END         |/      +--+--+", "0,1 to 1,0 in 2"),
        ("   +--+--+/-->      |/   +--+  +/   |       -->/   +--+--+", "0,0 to 1,1 in 2"),
        ("    |/    v/+--+  +/|     |/+  +--+/|     |/+--+  +", "0,1 to 1,1 in 3"),
        ("start: 0,3/goal: 2,0/0 0 1 0/0 1 1 0/0 0 0 0", "0,3 to 2,0 in 5"),
        ("start x=2 y=0, end x=0 y=2/0 1 0/0 1 0/0 0 0", "0,2 to 2,0 in 4"),
        ("Start (3, 0)/End (0, 2)/0 0 1 0/0 1 1 0/0 0 0 0", "0,3 to 2,0 in 5"),
        ("3 4/0 3/2 0/0 0 1 0/0 1 1 0/0 0 0 0", "0,3 to 2,0 in 5"),
        ("0 2/2 0/0 1 0/0 1 0/0 0 0", "may be at row,col 0,2"),
        ("start: 9,9/goal: 0,0/0 1 0/0 1 0/0 0 0", "are not all on the floor"),
        ("S: 0,0/end: 2.0, 0.0/0 0 1/1 0 0/0 0 0", "0,0 to 2,0 in 4"),
        (
            "start 0 0/end 2 0/0 0 0/1 1 0/0 0 0",
            "the goal may be at row,col 2,0 (the coordinates in the file, as row,col) or 0,2",
        ),
        ("D53/956/C57/ENTRY=0,0/EXIT=2,1", "the goal may be at row,col 2,1"),
        ("11111/1m001/11101/1e001/11111", "1,1 to 3,1 in 6"),
        ("start 0 0/end 2 2/0 0 0/0 0 0/0 0 0", "0,0 to 2,2 in 4"),
        ("###x#/#   #/#e###", "2,1 to 0,3 in 4"),
        ("#A###/#   #/###D#", "2,3 to 0,1 in 4"),
        ("######/#1..2#/.....F/######", "2,0 (the opening) or 1,1 (mark '1') or 1,4 (mark '2')"),
        ("#s###/#   #/###i#", "2,3 to 0,1 in 4"),
        ("0Y0/011/00X", "2,2 to 0,1 in 5"),
        ("Inicio: (0,3)/Fin: (2,2)/0 1 0 0/0 0 0 0/1 1 0 0", "0,3 to 2,2 in 3"),
        ("I10/000/01X", "0,0 to 2,2 in 4"),
        ("⬛⬛⬛⬛/S > > G/⬛⬜⬛⬛/⬛⬛⬛⬛", "1,0 to 1,3 in 3"),
        ("⬛🟥⬛/⬛⬜⬛/⬛🟩⬛", "2,1 to 0,1 in 2"),
        ("+  +--+--+--+--+--+/|f  e  d  c  b  a |/+--+--+--+--+--+  +", "0,0 to 0,5 in 5"),
        ("# ###/#O X#/### #", "1,1 (mark 'O') or 1,3 (mark 'X')"),
        ("#####/#S Q#/## ##", "the goal may be at row,col 2,2 (the opening) or 1,3 (mark 'Q')"),
        ("S.S/.#./..E", "the start may be at row,col 0,0 (mark 'S') or 0,2 (mark 'S')"),
        ("S.G/.#./..E", "the goal may be at row,col 2,2 (mark 'E') or 0,2 (mark 'G')"),
        ("S.G/.#./G#.", "0,0 to "),
        ("# # #/#   #/### #/#   #/#####/", "0,1 to 0,3 in 4"),
        ("# # #/#   #/#   #/#   #/## ##", "has 3 openings"),
    ]);
}

#[test]
fn no_route_goes_round_the_outside() {
    check(&[
        ("  #####/      #/  ### #/      #/  #####", "1,2 to 3,2 in 8"),
        ("  #####/ S    #/  ### #/ E    #/  #####", "1,1 to 3,1 in 10"),
        ("#####  /#      /# ###  /#      /#####  ", "1,4 to 3,4 in 8"),
        ("#####/#   S/# ###/#   E/######", "1,4 to 3,4 in 8"),
        (" S #  / #### / #  # / E# # ", "0,1 to 3,1 in 5"),
    ]);
}

#[test]
fn thin_walls_and_tables() {
    check(&[
        ("+---+---+/| S---+ |/+---+ | +/| G---+ |/+---+---+", "0,0 to 1,0 in 3"),
        ("+-----+-----+/|START      |/+-----+     +/| END       |/+-----+-----+", "0,0 to 1,0 in 3"),
        ("+-------+/| S     |/+---+   |/| G     |/+-------+", "0,0 to 1,0 in 3"),
        ("+===+===+/I S I E I/+   +   +/I       I/+===+===+", "0,0 to 0,1 in 3"),
        ("+---+---+/| S # E |/+   +   +/|       |/+---+---+", "0,0 to 0,1 in 3"),
        ("+---+---+---+/| S#######E |/+   +---+   +/|           |/+---+---+---+", "0,0 to 0,2 in 2"),
        (".  .__.__./|__.__   |/|   _____|/|_____.  |", "0,0 to 2,2 in 8"),
        ("╷ ╶───┐/├───╴ │/│ ╶───┤/└───╴ ╵", "0,0 to 2,2 in 8"),
        ("║ ════╗/║ ║ ══╣/║ ╚══ ║/╚════ ║", "don't line up"),
        ("+--+---+/|  |   |/+  +---+/|      |/+--+---+", "don't line up into rooms of one size --dialect block"),
        ("D53/956/C57//0,0/2,2/EESWWSEE", "0,0 to 2,2 in 8"),
        ("0d 05 03/09 05 06/0c 05 07/start 0 0/end 2 2", "0,0 to 2,2 in 8"),
        ("{{0x0D, 0x05, 0x03}, {0x09, 0x05, 0x06}, {0x0C, 0x05, 0x07}}/start 0 0/end 2 2", "0,0 to 2,2 in 8"),
        ("D53/956/C57//0,0/2,2/SES", "0,0 to 2,2 in 8"),
        ("D53/9D6/C57/ABC", "disagree"),
        (" ___/|___  |/|  ___|/|___  |/|___  |", "0,2 to 3,2 in 7"),
        ("+-----+   +-----+/|  S  |-->|  E  |/+-----+   +-----+", "no maze"),
        ("+-+ + +-+/| |   | |/+-+-+ + +/    |   |/+ +-+ + +/  |   |  /+-+ + +-+", "no outer wall --dialect lines"),
        ("S-+-+-+/|   | |/+-+ + +/|     |/+-+-E-+", "holds a letter where walls meet"),
        ("┌───────┐/│P..│...│/│.─.│.─.│/│......E│/└───────┘", "1,1 to 3,7 in 8"),
        ("x y N E S W/0 0 0 0 1 1/1 0 1 1 0 0/0 1 1 0 1 0/1 1 0 1 1 0", "0,0 to 1,0 in 3"),
        ("x y N E S W/0 0 0 0 1 1/0 1 1 1 0 0/1 0 1 0 0 1/1 1 0 1 1 0", "0,0 to 1,0 in 3"),
        (
            "0 0 1 0 1 1/1 0 1 0 1 0/2 0 1 0 1 0/3 0 1 0 1 0/4 0 1 0 1 0/6 0 1 1 1 0/7 0 1 1 1 1/8 0 1 1 1 1/9 0 1 1 1 1",
            "spans 1x10 rooms, but lists 9",
        ),
        ("1 0 1 1 1 1/1 0 0 0 0 1/1 1 1 1 0 1", "0,1 to 2,4 in 5"),
        ("type octile/height 2/width 3/map/.T./..", "line 6 has 2 cells"),
        ("type octile/height 1/width 3/map/.?.", "no terrain of a Moving AI map"),
        ("type octile/height 40000/width 40000/map/...", "but the map has 1 rows"),
        ("type octile/height 4000000/width 4000000/map/...", "too large"),
    ]);
    let map = read("type octile\nheight 1\nwidth 7\nmap\n.GS@OTW\n").unwrap();
    assert_eq!(map.grid().floor().row(0), [0b111]);
    let block = ReadOptions { dialect: Some(Dialect::Block), ..ReadOptions::default() };
    check_with(&block, &[("+--+---+/|S |   |/+  +---+/|     E|/+--+---+", "1,1 to 3,6 in 7")]);
}

#[test]
fn a_frame_of_lines_around_cells_makes_no_rooms() {
    let grids = [
        "+---+/|SXE|/| X |/|   |/+---+",
        "┌───┐/│S█E│/│ █ │/│   │/└───┘",
        "╔═══╗/║S▓E║/║░▓░║/║░░░║/╚═══╝",
        "+-------+/| S X E |/| . X . |/| . . . |/+-------+",
    ];
    check(&grids.map(|grid| (grid, "1,1 to 1,3 in 6")));
    check(&[("| S 1 E |/| 0 1 0 |/| 0 0 0 |", "0,1 to 0,3 in 6")]);
}

#[test]
fn dividers_between_all_cells_are_no_walls() {
    let grids = [
        "[S][x][E]/[ ][x][ ]/[ ][ ][ ]",
        "|S|#|E|/| |#| |/| | | |",
        "| S | # | E |/|---|---|---|/| . | # | . |/| . | . | . |",
        "+---+---+---+/| S | # | E |/+---+---+---+/|   | # |   |/+---+---+---+/|   |   |   |/+---+---+---+",
    ];
    check(&grids.map(|grid| (grid, "0,0 to 0,2 in 6")));
    check(&[("+---+---+/| S | X |/+---+---+/|   |   |/+---+---+", "no route")]);
}

#[test]
fn a_header_names_the_columns_of_a_list_of_rooms() {
    check(&[
        ("S,N,cell,W,E/0,1,\"(1, 1)\",0,1/1,0,\"(1, 2)\",1,0", "0,0 to 0,1 in 1"),
        (",cell,E,W,N,S,note/0,\"(1, 1)\",1.0,0.0,1.0,0.0,a/1,\"(1, 2)\",0.0,1.0,0.0,1.0,b", "0,0 to 0,1 in 1"),
        ("cell,E,W,N,S/\"(1, 1)\",1,?,1,0/\"(1, 2)\",0,1,0,1", "line 2 doesn't give"),
        ("cell,E,W,N/\"(1, 1)\",1,0,1/\"(1, 2)\",0,1,0", "no column for the south"),
    ]);
}

#[test]
fn literals() {
    check(&[
        ("[[1,null,1,1],[1,null,null,1],[1,1,null,1]]", "0,1 to 2,2 in 3"),
        ("[[2,null,0],[0,1,0],[0,0,3]]", "cell 0,1 holds nothing"),
        (r#"{"level": [[0,0,1],[0,1,0],[1,1,1]], "upright": [[1,0,0,1],[1,0,0,1]]}"#, "holds 2 mazes --maze 1"),
        (r#"{"cells": [{"x": 0, "sides": [1,0,0,1]}, {"x": 1, "sides": [0,1,1,0]}]}"#, "no list of rows"),
        (
            r#"{"goal": {"x": 0, "y": 2}, "start": {"y": 0, "x": 2}, "grid": [[0,1,0],[0,1,0],[0,0,0]]}"#,
            "0,2 to 2,0 in 4",
        ),
        (r#"{"path": [[0,0],[1,0],[2,0],[2,1],[2,2]], "m": [["S","wall"],["path","G"]]}"#, "0,0 to 1,1 in 2"),
        (r#"{"width": 3, "cells": [2,1,0,0,1,0,0,0,3]}"#, "0,0 to 2,2 in 4"),
        ("maze = [/  [0, 1, 0],  # top/  [0, 1, 0],/  [0, 0, 0],/]/start = (0, 0)/end = (0, 2)", "0,0 to 0,2 in 6"),
        ("let m: [[u8; 3]; 3] = vec![vec![2, 1, 0], vec![0, 1, 0], vec![0, 0, 3]];", "0,0 to 2,2 in 4"),
        ("int[][] m = new int[][] {{2, 1, 0}, {0, 1, 0}, {0, 0, 3}};", "0,0 to 2,2 in 4"),
        ("m = ((2, 1, 0), (0, 1, 0), (0, 0, 3))", "0,0 to 2,2 in 4"),
        ("M = [2 1 0; 0 1 0; 0 0 3];", "0,0 to 2,2 in 4"),
        ("[2, 1, 0]/[0, 1, 0]/[0, 0, 3]", "0,0 to 2,2 in 4"),
        ("int m[] = {/2, 1, 0,/0, 1, 0,/0, 0, 3/};", "0,0 to 2,2 in 4"),
        ("m = [list('S#.'), list('.#.'), list('..G')]", "0,0 to 2,2 in 4"),
        ("\"S#.\",/\".#.\",/\"..G\"", "0,0 to 2,2 in 4"),
        (r#"{"maze": "S#.\n.#.\n..G"}"#, "0,0 to 2,2 in 4"),
        ("\"S\",\"#\",\".\"/\".\",\"#\",\".\"/\".\",\".\",\"G\"", "0,0 to 2,2 in 4"),
        ("S#./.#./..G/path: [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2)]", "0,0 to 2,2 in 4"),
        (r#"{"start": [0,0], "end": [2,0], "walls": [[0,1],[0,1],[0,1]]}"#, "no maze"),
        ("[[2,1,0],[0,1],[0,0,3]]", "row 1 of the array has 2 entries"),
        ("[[2,1,0],[0,1,0],[0,0", "cut short"),
        ("[[2 1 ... 0]/[0 1 ... 0]/[0 0 ... 3]]", "`...`"),
        ("a = [[2,1,0],[0,0,3]]/b = [[2,0,0],[0,0,3]]", "holds 2 mazes --maze 1"),
    ]);
}

#[test]
fn an_object_for_each_room() {
    let rooms = |names: [&str; 4], wall: &str, door: &str| {
        [0xd, 0x3, 0xd, 0x6].map(|walls: u8| {
            let side = |at: usize| format!("\"{}\": {}", names[at], if walls >> at & 1 == 1 { wall } else { door });
            format!("{{{}}}", [3, 0, 2, 1].map(side).join(", "))
        })
    };
    let ends = r#""start": {"row": 0, "col": 0}, "goal": [1, 0]"#;
    let [a, b, c, d] = rooms(["north", "east", "south", "west"], "true", "false");
    let nested =
        rooms(["up", "right", "down", "left"], "0", "1").map(|sides| format!(r#"{{"at": [7, 7], "open": {sides}}}"#));
    let grid = format!("[[{a}, {b}], [{c}, {d}]]");
    check(&[
        (&format!(r#"{{{ends}, "maze": {grid}}}"#), "0,0 to 1,0 in 3"),
        (&format!(r#"{{"width": 2, "cells": [{}], {ends}}}"#, nested.join(", ")), "0,0 to 1,0 in 3"),
        (&format!(r#"{{{ends}, "maze": [[{a}, {c}], [{b}, {d}]]}}"#), "no outer wall"),
        (&format!(r#"{{{ends}, "maze": [[{a}, {b}, {c}], [{d}]]}}"#), "whole rows"),
        (&format!(r#"{{{ends}, "one": {grid}, "two": {grid}}}"#), "two grids"),
        (&format!(r#"{{"grid": [[2,1,3],[0,0,0]], "items": [{a}, {b}, {c}, {d}]}}"#), "0,0 to 0,2 in 4"),
        (r#"[[{"wall": true}, {"wall": false}],/[{"wall": true},/{"wall": false}]]"#, "no list of rows"),
    ]);
}

#[test]
fn terrain_costs() {
    check_with(
        &costs(&[("~", 5.0)], false, None),
        &[("S~G/.#./...", "in 6"), ("S~G/~#./...", "in 6"), ("S~~G/....", "in 5")],
    );
    check_with(&costs(&[("m", 3.0), ("u", 3.0), ("d", 3.0)], false, None), &[("SmudG/#####", "in 10")]);
    check_with(&costs(&[("1", 2.0)], false, None), &[("S 1 G/0 0 0", "in 3")]);
    check_with(&costs(&[("~", 0.0)], false, None), &[("S~G", "'~' has the cost 0, but a cost must be above zero")]);
    check_with(
        &costs(&[], true, None),
        &[
            ("S 9 G/1 2.5 1", "in 5.5"),
            ("S91/1#1/12G", "in 5"),
            ("S;0,5;G/9;9;9", "in 1.5"),
            ("S,inf,G/1,200,1", "in 203"),
            ("title/S,0,G/1,1,1", "cell 0,1 (line 2) has the cost 0, but a cost must be above zero --walls 0"),
            ("S,1,G/1,2,1/1,n-a,1/1,1,1/2,2,2", "holds 'n-a'"),
            ("S,1,7,1//7,1,7,7/7,1,1,G", "0,0 to 2,3 in 5"),
            ("S,,G/1,2,1", "holds nothing"),
            ("S,NaN,G/1,1,1", "--walls NaN"),
            ("+--+--+/|S   G|/+--+--+", "--dialect block"),
        ],
    );
    check_with(
        &costs(&[], true, Some("-1,255")),
        &[("S,-1,G/1,255.0,1/1,25,1", "in 30"), ("S,0,G", "--walls -1,255,0")],
    );
    let many: Vec<_> = (1..=300).map(|cost| cost.to_string()).collect();
    assert_eq!(answer_with(format!("S,{},G", many.join(",")), &costs(&[], true, None)), "0,0 to 0,301 in 45151");
}

#[test]
fn one_line_is_cut_by_width() {
    let width = |width| ReadOptions { width: Some(width), ..ReadOptions::default() };
    check_with(
        &width(3),
        &[
            ("C*..*...X", "in 4"),
            ("2,1,0,0,1,0,0,0,3", "in 4"),
            ("C*..*..X", "whole rows"),
            ("C*/.X", "already has 2 rows"),
        ],
    );
    check_with(&width(0), &[("C.X", "at least one cell")]);
    assert!(answer("C*..*....".repeat(4) + "X").contains("a single line"));
}

#[test]
fn what_is_no_maze_or_two_is_refused() {
    check(&[
        ("", "empty"),
        (" /\t/", "empty"),
        ("Dear reader,/this is a letter.", "no maze"),
        ("name,age/Ada,36/Alan,41", "no maze"),
        ("name,age/bob,3/ann,4", "no maze"),
        (&("Some words of a long letter./".repeat(12) + "8/27"), "no maze"),
        ("\0\0\0\x01", "neither a picture"),
        ("#####/#S E#/#####//#####/#   #/#####", "holds 2 mazes --maze 1"),
        ("1,1,1/1,S,1/1,n-a,1/1,G,1", "cell 2,1 (line 3) holds 'n-a'"),
        ("S,0,0/0,,0/0,1,G", "cell 1,1 (line 2) holds nothing"),
        ("*.bak/*.swp/*.orig", "no maze"),
        (&format!("{}#S>>E_2/#k_q>>z/#b_y>>z", "Some words of a long program./".repeat(12)), "no maze"),
        (&format!("{}AEF", "Some words of a long program./".repeat(12)), "no maze"),
        (&format!("{0}/{1}{0}", "*".repeat(40), "* Some words of a licence/*/".repeat(5)), "no start or goal"),
        ("S,0,0/0,1,0//0,0,G", "0,0 to 2,2 in 4"),
        ("S,0,0/0,1,0/,,/0,0,G", "looks like a row too"),
        ("#########/#S\t  E#/#########", "cell 1,2 (line 2) holds a tab"),
        ("\x1b[7m   \x1b[0m/S\x1b[7m \x1b[0mE/ \x1b[7m \x1b[0m ", "control character"),
        ("#####/#S\x07E#/#####", "control character"),
    ]);
    assert!(answer(b"\xdb\xdb\xdb\xdb\n\xdbSE\xdb\n\xdb\xdb\xdb\xdb").contains("save the file as UTF-8"));
    assert_eq!(answer(b"Labyrinth f\xfcr alle\n####\n#SE#\n####"), "1,1 to 1,2 in 1");
}

#[test]
fn blanks_after_the_outer_wall_are_no_columns() {
    let maze = read("#S###  \n#   #  \n###G#  \n").unwrap();
    assert_eq!((maze.rows(), maze.cols()), (3, 5));
}

#[test]
fn odd_blanks_and_byte_order_marks_within_the_maze_are_no_panic() {
    check_with(&costs(&[], false, Some("#")), &[("\x0c/S.E", "in 2")]);
    assert!(read("[['\u{feff}', '.', '.'], ['\u{feff}', '.', '\u{feff}']]").is_ok());
}

#[test]
fn hostile_sizes_are_refused() {
    assert!(answer("[".repeat(1_000_000)).contains("nest more than"));
    for (long, short) in [(1_000_000, 1_000_000), (1_900, 200_000)] {
        let found = answer("#.\n".repeat(short / 2) + &"#.".repeat(long / 2) + &"\n#.".repeat(short / 2));
        assert!(found.contains("too large") || found.contains("most have far fewer"), "{found}");
    }
}

#[test]
fn only_the_ink_of_terminal_colours_is_dropped() {
    let painted = |code: &str| format!("#####/#S\x1b[{code}m \x1b[0mE#/#####");
    for ink in ["", "1;31", "38;5;48", "38;2;40;41;48;1", "38:5:0", "97"] {
        check(&[(&painted(ink), "1,1 to 1,3 in 2")]);
    }
    for background in ["40", "7", "1;107", "48;5;15", "38;5;0;48;5;15", "38;2;0;0;0;47", "38:5:0;44"] {
        check(&[(&painted(background), "holds a control character")]);
    }
}
