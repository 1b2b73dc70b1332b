//! One four-way query on a fresh grid, building it included, beside an array search and the `pathfinding` crate.
//!
//! Arguments pick the kinds and sides to run; the default is all. `memory`, run alone so that no freed memory is
//! reused, gives the peak resident memory on the largest mazes.

use mazeway::{Cell, Direction};
use mazeway_bench::kinds::make;
use mazeway_bench::plain::Bytes;
use mazeway_bench::{best_of, geometric_mean};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

const KINDS: [&str; 9] =
    ["backtracker", "kruskal", "braided", "scattered", "empty", "wide2", "wide5", "cropped", "knocked"];
const SIDES: [usize; 3] = [31, 1001, 4001];
const RANDOM_PAIRS: usize = 12;

fn a_star(bytes: &Bytes, start: Cell, goal: Cell) -> Option<usize> {
    let next = |&cell: &Cell| {
        Direction::STRAIGHT.map(|way| (cell.step(way), 1)).into_iter().filter(|step| bytes.is_floor(step.0))
    };
    pathfinding::prelude::astar(&start, next, |cell| cell.manhattan(goal), |&cell| cell == goal).map(|found| found.1)
}

/// The mean seconds a query of Mazeway, the array search and, if `with_a_star`, the crate.
fn time(bytes: &Bytes, pairs: &[(Cell, Cell)], passes: usize, with_a_star: bool) -> [f64; 3] {
    let mut total = [0.0; 3];
    for &(start, goal) in pairs {
        let (ours, route) = best_of(passes, || bytes.grid().solve(start, goal).unwrap());
        let (plain, cells) = best_of(passes, || bytes.breadth_first(start, goal));
        let moves = route.map(|route| route.moves());
        assert_eq!(moves, cells.map(|cells| cells.len() - 1));
        total[0] += ours;
        total[1] += plain;
        if with_a_star {
            let (theirs, found) = best_of(passes, || a_star(bytes, start, goal));
            assert_eq!(moves, found);
            total[2] += theirs;
        }
    }
    total.map(|seconds| seconds / pairs.len() as f64)
}

fn compare(kind: &str, side: usize, rng: &mut Pcg64Mcg) -> [f64; 2] {
    // A small maze is timed in many copies, or the branch predictor would learn it by heart.
    let (copies, passes) = if side < 100 { (2000, 1) } else { ((4000 / side).max(1), 2) };
    let mut totals = [[0.0; 3]; 2];
    for _ in 0..copies {
        let bytes = make(kind, side, rng);
        let diagonal = || {
            (1..side - 1).flat_map(|at| [Cell::new(at, at), Cell::new(at, at + 1)]).filter(|&cell| bytes.is_floor(cell))
        };
        let (middle, grid) = (diagonal().nth(diagonal().count() / 2).unwrap(), bytes.grid());
        let joined = |&cell: &Cell| grid.solve(cell, middle).unwrap().is_some();
        let corners = [(diagonal().find(joined).unwrap(), diagonal().rfind(joined).unwrap())];
        let mut cells = std::iter::repeat_with(|| Cell::new(rng.random_range(0..side), rng.random_range(0..side)));
        let mut end = || cells.find(|&cell| bytes.is_floor(cell)).unwrap();
        let random: Vec<_> = (0..RANDOM_PAIRS.div_ceil(copies)).map(|_| (end(), end())).collect();
        let open = matches!(kind, "scattered" | "empty");
        let times = [time(&bytes, &corners, passes, open || side < 2000), time(&bytes, &random, passes, open)];
        totals.as_flattened_mut().iter_mut().zip(times.as_flattened()).for_each(|(total, time)| *total += time);
    }
    for (ends, [ours, plain, theirs]) in ["corners", "random"].into_iter().zip(totals) {
        let a_star = if theirs > 0.0 { format!("{:7.1}x A*", theirs / ours) } else { String::new() };
        println!(
            "{kind:12} {side:5} {ends:8} {:10.1} us {:6.1}x array {a_star}",
            ours * 1e6 / copies as f64,
            plain / ours
        );
    }
    totals.map(|[ours, plain, _]| plain / ours)
}

fn resident_bytes(field: &str) -> usize {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    status.split_whitespace().skip_while(|&word| word != field).nth(1).unwrap().parse::<usize>().unwrap() * 1024
}

fn memory(rng: &mut Pcg64Mcg) {
    const SIDE: usize = 15_001;
    for kind in ["backtracker", "wide5"] {
        let bytes = make(kind, SIDE, rng);
        let (start, goal) = (Cell::new(1, 1), Cell::new(SIDE - 8, SIDE - 8));
        std::fs::write("/proc/self/clear_refs", "5").expect("Linux, to reset the peak");
        let before = resident_bytes("VmRSS:");
        let route = bytes.grid().solve(start, goal).unwrap().unwrap();
        let each = (resident_bytes("VmHWM:") - before) as f64 / (SIDE * SIDE) as f64;
        assert_eq!(route.moves() + 1, bytes.breadth_first(start, goal).unwrap().len());
        println!("{kind:12} {SIDE} {each:.3} bytes a cell, the grid and a route of {} moves included", route.moves());
    }
}

fn main() {
    let (sides, kinds): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg.parse::<usize>().is_ok());
    let sides =
        if sides.is_empty() { SIDES.to_vec() } else { sides.iter().map(|side| side.parse().unwrap()).collect() };
    let wanted = |kind: &str| kinds.is_empty() || kinds.iter().any(|wanted| wanted == kind);
    let (rng, mut large_mazes) = (&mut Pcg64Mcg::seed_from_u64(1), Vec::new());
    for kind in KINDS.into_iter().filter(|kind| wanted(kind)) {
        for &side in &sides {
            let ratios = compare(kind, side, rng);
            large_mazes.extend(ratios.into_iter().filter(|_| KINDS[..3].contains(&kind) && side > 1000));
        }
    }
    if !large_mazes.is_empty() {
        println!(
            "large backtracker, Kruskal and braided mazes: {:.1}x as a geometric mean",
            geometric_mean(&large_mazes)
        );
    }
    if kinds == ["memory"] {
        memory(rng);
    }
}
