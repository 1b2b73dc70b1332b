//! Query files as people save them, and as nobody should.

use std::time::{Duration, Instant};

use mazeway::Cell;
use mazeway::internal::Sharing;
use mazeway_io::{Error, ErrorKind, Maze};
use rand::{RngExt, SeedableRng};

use super::queries::Queries;
use super::{Job, Progress};

const PLAIN: &str = "start_row,start_col,goal_row,goal_col\n0,1,2,3\n1,0,0,4\n";
const ANSWERS: &str = "query,status,moves,cost\n0,solved,4,4.0\n1,solved,5,5.0\n";

fn answer(queries: &[u8]) -> Result<String, Error> {
    let maze = Maze::from(mazeway::Grid::from_rows(&["....."; 3], '#')?);
    let (mut out, job) = (Vec::new(), Job { sharing: Sharing { threads: Some(1) }, ..Job::default() });
    let stats = job.run(&maze, queries, &mut out, &Progress::silent())?;
    let table = String::from_utf8(out).unwrap();
    assert_eq!(table.lines().count() as u64, stats.queries + 1);
    Ok(table)
}

#[test]
fn every_usual_form_gives_the_same_answers() {
    let utf16: Vec<u8> = format!("\u{feff}{PLAIN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(answer(&utf16).unwrap(), ANSWERS);
    for queries in [
        PLAIN,
        "0,1,2,3\n1,0,0,4",
        &format!("\u{feff}{}\r\n,,,\r\n", PLAIN.replace('\n', "\r\n")),
        &PLAIN.replace('\n', "\r"),
        &format!("sep=;\n{}", PLAIN.replace(',', ";")),
        &PLAIN.replace(',', "\t"),
        &PLAIN.replace(',', "  "),
        &PLAIN.replace(',', ", ").replace('\n', ",\n"),
        &format!("Trips, week 3\n\n# planned\n{PLAIN}"),
        "\"0\",\"1\",\"2\",\"3\"\n1.0,0.0,0.000e+00,4.0\n",
        "Name,Goal Row,Goal Col,Start Row,Start Col\n\"a, b\",2,3,0,1\nc,0,4,1,0\n",
        ",x1,y1,x2,y2\n0,1,0,3,2\n1,0,1,4,0\n",
        "name,sy,sx,gy,gx\n# x,1,1,1,1\n#note\na,0,1,2,3\nb,1,0,0,4\n",
        "#1,1,1,1\n0,1,2,3\n1,0,0,4\n",
        "sx,sy,gx,gy\n1,0,3,2\n0,1,4,0\n",
        "# start_x,start_y,goal_x,goal_y\n1,0,3,2\n0,1,4,0\n",
        "version 1\n0\ta.map\t5\t3\t1\t0\t3\t2\t2.83\n0 a.map 5 3 0 1 4 0 4.41\n",
        "0 a.map 5 3 1 0 3 2 2.83\n0 a.map 5 3 0 1 4 0 4.41\n",
        "0\tmy maps/a.map\t1\t0\t3\t2\t2.83\n0 a.map 0 1 4 0 4.41\n",
        "version 0\n0 a.map 1 0 3 2 2.83\n0 a.map 0 1 4 0 4.41\n",
        "# start_row,start_col,goal_row,goal_col\n0 1 2 3\n1 0 0 4\n",
    ] {
        assert_eq!(answer(queries.as_bytes()).unwrap(), ANSWERS, "{queries:?}");
    }
}

#[test]
fn a_header_names_the_ends_in_any_order_and_spelling() {
    for names in [
        "y_start,x_start,y_goal,x_goal",
        "Start Y,Start X,End Y,End X",
        "startRow,startColumn,targetRow,targetColumn",
        "ys,xs,yg,xg",
        "rowstart,colstart,rowend,colend",
        "from_r,from_c,to_r,to_c",
        "src_i,src_j,dst_i,dst_j",
        "y1,x1,y2,x2",
        "y,x,y (goal),x (goal)",
        "starting row,starting col,row,col",
    ] {
        let names: Vec<_> = names.split(',').collect();
        for order in [[0, 1, 2, 3], [2, 3, 0, 1], [3, 2, 1, 0], [1, 3, 2, 0], [2, 0, 1, 3]] {
            let rows = [&names[..], &["0", "1", "2", "3"], &["1", "0", "0", "4"]];
            let file = rows.map(|row| order.map(|at| row[at]).join(",")).join("\n");
            // The moves are the same either way round, so look at the ends themselves.
            let first = Queries::new(file.as_bytes(), Cell::new(3, 5).into()).unwrap().next().unwrap().unwrap();
            assert_eq!(first.ends, Ok(((0, 1).into(), (2, 3).into())), "{file}");
        }
    }
    let first =
        Queries::new(&b"y_a,y_b,x_b,x_a\n0,2,3,1"[..], Cell::new(3, 5).into()).unwrap().next().unwrap().unwrap();
    assert_eq!(first.ends, Ok(((0, 1).into(), (2, 3).into())));
    for header in ["goal_0,goal_1,start_0,start_1", "goal_row,goal_col,end_row,end_col"] {
        assert_eq!(answer(format!("{header}\n0,1,2,3\n").as_bytes()).unwrap_err().kind(), ErrorKind::Ambiguous);
    }
}

#[test]
fn other_columns_may_hold_any_text() {
    let header = "name,start_row,start_col,goal_row,goal_col,note";
    for text in [
        "a; b",
        "#1",
        "\"a;b\"",
        "a\tb|c",
        "\"two\nlines\"",
        "\"\n# 1,2,3,4\r\n\n\"",
        "\"a \"\"b, c\"\"\"",
        "5\" nail",
        "\"#1\"",
    ] {
        for space in ["", " "] {
            let file = format!("{header}\n{text},0,1,2,3,{space}{text}\nb,1,0,0,4,{space}{text}\n");
            assert_eq!(answer(file.as_bytes()).unwrap(), ANSWERS, "{file:?}");
        }
    }
}

#[test]
fn a_broken_row_takes_no_other_with_it() {
    for row in ["\"open,0,1,2,3", "a,1,0,1,2,3"] {
        let table = answer(format!("name,sy,sx,gy,gx\n{row}\nb,0,1,2,3\n").as_bytes()).unwrap();
        assert!(table.ends_with("\n0,invalid,,\n1,solved,4,4.0\n"), "{row}: {table}");
    }
}

#[test]
fn a_bad_first_line_is_no_header() {
    for line in ["oops", "0,1,2", "0,1,2,3,4", "0,1,2.5,3", "0,-1,2,3", "0,,2,3", "#DIV/0!,1,2,3", "#N/A;1;2;3"] {
        let table = answer(format!("{line}\n0,1,2,3\n").as_bytes()).unwrap();
        assert!(table.ends_with("\n0,invalid,,\n1,solved,4,4.0\n"), "{line}: {table}");
    }
}

#[test]
fn a_huge_line_is_refused() {
    assert!(answer(&vec![b'1'; 1 << 20]).unwrap_err().to_string().contains("line 1"));
}

/// `MAZEWAY_FUZZ_SECONDS` makes it run longer.
#[test]
fn mutated_files_get_answers_or_an_error() {
    let seconds = std::env::var("MAZEWAY_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let pieces = [
        "\"",
        ",",
        ";",
        "\t",
        " ",
        "\r",
        "\n",
        "#",
        "-",
        "1e99",
        "18446744073709551615",
        "\u{feff}",
        "é",
        "x",
        "version",
    ];
    let (rng, clock) = (&mut rand_pcg::Pcg64Mcg::seed_from_u64(1), Instant::now());
    let (mut rounds, mut solved) = (0, 0);
    while rounds < 3000 || clock.elapsed() < Duration::from_secs(seconds) {
        let mut file = [PLAIN, "version 1\n0\ta.map\t5\t3\t1\t0\t3\t2\t2.83\n"][rounds % 2].as_bytes().to_vec();
        for _ in 0..rng.random_range(1..8) {
            let at = rng.random_range(0..=file.len());
            let cut = at..file.len().min(at + rng.random_range(0..3));
            let byte = [rng.random()];
            file.splice(
                cut,
                pieces.get(rng.random_range(0..20)).map_or(&byte[..], |piece| piece.as_bytes()).iter().copied(),
            );
        }
        solved += usize::from(answer(&file).is_ok_and(|table| table.contains("solved")));
        rounds += 1;
    }
    assert!(solved > rounds / 10);
}
