//! Seeded mutations of good files must never panic. `MAZEWAY_FUZZ_SECONDS` lengthens the run.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use mazeway::Choice;
use mazeway_io::draw::text::{map, size};
use mazeway_io::{Costs, Dialect, Query, ReadOptions, parse};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;

use crate::round_trip::random_maze;
use crate::samples::SAMPLES;
use crate::writers::WRITERS;

const PIECES: &str = "\n~\r~ ~    ~\t~,~;~#~+~|~-~_~S~E~G~P~.~0~1~2~-1~F~255~1e308~nan~99999999999999999999~4294967295~[~]~{~}~(~\"~'~\"\"\"~\\~:~=~//~/*~\
                      \x01~\x1b~\u{feff}~\u{332}~\u{200d}~\u{fe0f}~🧱~─~│~┼~é~START~ END ~start: 1,1\n~goal 0 0\n~0 = wall\n~width: 3~\n\n~0 1 2 3\n~-->";

fn pick<T: Copy>(rng: &mut Rng, items: &[T]) -> T {
    items[rng.random_range(0..items.len())]
}

fn mutated(rng: &mut Rng, pieces: &[&str]) -> Vec<u8> {
    let mut text: Vec<u8> = match rng.random_range(0..8) {
        0 => Vec::new(),
        1..4 => pick(rng, &SAMPLES).1.into(),
        _ => (WRITERS[rng.random_range(0..WRITERS.len())].write)(&random_maze(rng, 1).0).into(),
    };
    for _ in 0..pick(rng, &[1, 1, 2, 3, 6, 20]) {
        let from = rng.random_range(0..=text.len());
        let to = text.len().min(from + pick(rng, &[0, 0, 1, 1, 3, 30, 3000]));
        let insert: Vec<u8> = match rng.random_range(0..10) {
            0 => vec![rng.random()],
            1 => text[from..to].repeat(2),
            2 => Vec::new(),
            3 => {
                let (old, new) = (pick(rng, pieces), pick(rng, pieces));
                text = String::from_utf8_lossy(&text).replacen(old, new, 2000).into();
                continue;
            }
            _ => pick(rng, pieces).into(),
        };
        text.splice(from..to, insert);
    }
    text
}

fn options(rng: &mut Rng, pieces: &[&str]) -> ReadOptions {
    ReadOptions {
        floor: rng.random_ratio(1, 20).then(|| pick(rng, pieces).into()),
        maze: rng.random_ratio(1, 20).then(|| pick(rng, &[0, 1, 2, usize::MAX])),
        dialect: rng.random_ratio(1, 5).then(|| pick(rng, Dialect::NAMES).1),
        walls: rng.random_ratio(1, 10).then(|| [pick(rng, pieces), pick(rng, &["", ",1"])].concat()),
        width: rng.random_ratio(1, 20).then(|| pick(rng, &[0, 1, 2, 3, 11, usize::MAX])),
        costs: Costs {
            symbols: Vec::from_iter(
                rng.random_ratio(1, 20).then(|| (pick(rng, pieces).into(), pick(rng, &[0.5, 0.0, f64::INFINITY]))),
            ),
            values: rng.random_ratio(1, 20),
        },
        ..ReadOptions::default()
    }
}

/// Whether the text was read, and so drawn.
fn exercise(text: &[u8], options: &ReadOptions) -> bool {
    let Ok(maze) = parse(text, options) else { return false };
    let corners = Query {
        start: Some((0, 0).into()),
        goals: vec![(maze.rows() - 1, maze.cols() - 1).into()],
        ..Query::default()
    };
    let solution = maze.solve(&Query::default()).or_else(|_| maze.solve(&corners)).ok();
    let mut out = Vec::new();
    map(&maze, solution.as_ref(), false, &mut out).unwrap();
    let shown = String::from_utf8(out).unwrap();
    assert_eq!(shown.matches('\n').count(), size(&maze).0);
    assert!(!(shown + maze.reading()).contains(|symbol: char| symbol.is_control() && !"\n\t".contains(symbol)));
    true
}

#[test]
fn mutated_files_never_panic() {
    let seconds = std::env::var("MAZEWAY_FUZZ_SECONDS").map_or(0, |seconds| seconds.parse().unwrap());
    let (began, pieces) = (Instant::now(), PIECES.split('~').collect::<Vec<_>>());
    let (mut runs, mut read) = (0, 0);
    while runs < 20_000 || began.elapsed() < Duration::from_secs(seconds) {
        let rng = &mut Rng::seed_from_u64(runs);
        let (text, options) = (mutated(rng, &pieces), options(rng, &pieces));
        let outcome = catch_unwind(AssertUnwindSafe(|| exercise(&text, &options)));
        read += u64::from(
            outcome.unwrap_or_else(|_| panic!("seed {runs}, {options:?}: {:?}", String::from_utf8_lossy(&text))),
        );
        runs += 1;
    }
    println!("{read} of {runs} files were read");
    assert!(read * 5 > runs, "only {read} of {runs} files were read");
}
