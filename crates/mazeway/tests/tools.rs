//! The tools that the crates share, against plain references.

mod common;

use std::collections::{BTreeMap, BTreeSet};

use common::{floor_cell, rng, scattered, side};
use mazeway::internal::{
    self, BUCKET_WIDTH, BucketQueue, Component, Components, Connectivity, DisjointSets, Entry, Flood, Grow, OutOfMemory,
};
use mazeway::{Bitmap, Cell, Direction, Error};
use pathfinding::prelude::{bfs_reach, dijkstra_all};
use rand::RngExt;

fn neighbours(cell: Cell, connectivity: Connectivity) -> impl Iterator<Item = Cell> {
    let ways = Direction::ALL.into_iter().filter(move |way| connectivity == Connectivity::Eight || !way.is_diagonal());
    ways.map(move |way| cell.step(way))
}

/// The connected parts of `cells`, in the order of their first cells.
fn parts(mut cells: BTreeSet<Cell>, connectivity: Connectivity) -> Vec<BTreeSet<Cell>> {
    let mut parts = Vec::new();
    while let Some(first) = cells.pop_first() {
        let onward = |&cell: &Cell| Vec::from_iter(neighbours(cell, connectivity).filter(|next| cells.remove(next)));
        parts.push(bfs_reach(first, onward).collect());
    }
    parts
}

fn measured(part: &BTreeSet<Cell>, connectivity: Connectivity) -> Component {
    let range = |of: fn(&Cell) -> usize| part.iter().map(of).min().unwrap()..part.iter().map(of).max().unwrap() + 1;
    let (rows, cols) = (range(|cell| cell.row), range(|cell| cell.col));
    let beside = part.iter().flat_map(|&cell| neighbours(cell, Connectivity::Four));
    // The rest of a box one cell larger all round, moved down and right to stay above zero.
    let frame = (rows.start..rows.end + 2).flat_map(|row| (cols.start..cols.end + 2).map(move |col| (row, col)));
    let rest = frame.map(Cell::from).filter(|cell| !part.contains(&cell.step(Direction::UpLeft))).collect();
    let gaps = parts(rest, if connectivity == Connectivity::Four { Connectivity::Eight } else { Connectivity::Four });
    let perimeter = beside.filter(|cell| !part.contains(cell)).count();
    Component { rows, cols, area: part.len(), perimeter, holes: gaps.len() - 1 }
}

#[test]
fn components_are_found_numbered_and_measured() {
    let mut holes = 0;
    for seed in 0..80 {
        let rng = &mut rng(seed);
        let (rows, cols) = (side(rng).min(30), side(rng));
        let grid = scattered(rng, rows, cols);
        for connectivity in [Connectivity::Four, Connectivity::Eight] {
            let found = Components::new(grid.floor(), connectivity).unwrap();
            let expected = parts(grid.floor().cells().collect(), connectivity);
            assert_eq!(found.all, Vec::from_iter(expected.iter().map(|part| measured(part, connectivity))));
            let numbers: BTreeMap<_, _> =
                expected.iter().enumerate().flat_map(|(at, part)| part.iter().map(move |&cell| (cell, at))).collect();
            let cells = found.spans().flat_map(|(at, row, cols)| cols.map(move |col| (Cell::new(row, col), at)));
            assert!(cells.eq(numbers.clone()), "seed {seed}");
            for cell in (0..rows * cols).map(|at| Cell::new(at / cols, at % cols)) {
                assert_eq!(found.at(cell), numbers.get(&cell).copied());
            }
            holes += found.all.iter().map(|component| component.holes).sum::<usize>();
        }
    }
    assert!(holes > 1000);
}

#[test]
fn disjoint_sets_agree_with_relabelling() {
    let rng = &mut rng(0);
    let (mut sets, mut labels) = (DisjointSets::new(100).unwrap(), Vec::from_iter(0..100));
    for _ in 0..600 {
        sets.add().unwrap();
        labels.push(labels.len());
        let [a, b, c] = [0; 3].map(|_| rng.random_range(0..labels.len()));
        let (from, to) = (labels[a], labels[b]);
        assert_eq!(sets.join(a, b), from != to);
        labels.iter_mut().filter(|label| **label == from).for_each(|label| *label = to);
        assert_eq!(sets.root(a) == sets.root(c), labels[a] == labels[c]);
    }
}

#[test]
fn a_flood_reaches_each_cell_once_by_a_shortest_way_and_stops_where_told() {
    for seed in 0..100 {
        let rng = &mut rng(seed);
        let (rows, cols) = (side(rng), side(rng));
        let grid = scattered(rng, rows, cols);
        let (start, depth) = (floor_cell(rng, &grid), rng.random_range(1..60));
        let onward = |&cell: &Cell| {
            neighbours(cell, Connectivity::Four).filter(|&next| !grid.is_wall(next)).map(|next| (next, 1))
        };
        let all = dijkstra_all(&start, onward).into_iter().map(|(cell, (_, steps))| (cell, steps));
        let expected: BTreeMap<_, _> = all.chain([(start, 0)]).filter(|&(_, steps)| steps <= depth).collect();
        let (mut flood, mut reached) = (Flood::over(grid.floor().clone()), BTreeMap::new());
        flood.seed(start, 0).unwrap();
        let visit = |cell, steps| {
            assert_eq!(reached.insert(cell, steps), None);
            Ok::<_, Error>((steps < depth).then_some(steps + 1))
        };
        flood.run(visit).unwrap();
        assert_eq!(reached, expected, "seed {seed}");
        assert!(grid.floor().cells().all(|cell| flood.is_unreached(cell) != reached.contains_key(&cell)));
    }
}

/// Takes and adds entries at random, with keys from those of the last taken `onward`.
fn queue_agrees_with_a_sorted_set<const WHOLE: bool>(onward: impl Fn(u64, f64) -> u64) {
    let mut queue = BucketQueue::default();
    // Steps of nothing, within a bucket, within the ring and far beyond it.
    for (seed, widest) in (0..).zip([0.0, 1e-6, 0.5, 20.0, 5000.0]) {
        let (rng, mut waiting) = (&mut rng(seed), BTreeSet::from([Entry::default()]));
        queue.reset::<WHOLE>(64.0);
        queue.push::<WHOLE>(Entry::default()).unwrap();
        let mut items = 1..5000;
        while let Some(entry) = queue.pop::<WHOLE>(|_| true).unwrap() {
            assert!(entry.key == waiting.first().unwrap().key && waiting.remove(&entry));
            for item in items.by_ref().take(rng.random_range(1..4)) {
                let next = Entry { key: onward(entry.key, widest * rng.random::<f64>().powi(9)), item };
                queue.push::<WHOLE>(next).unwrap();
                waiting.insert(next);
            }
        }
        assert!(waiting.is_empty() && items.is_empty());
    }
}

#[test]
fn the_bucket_queue_keeps_exact_order() {
    queue_agrees_with_a_sorted_set::<true>(|key, step| key + (step * BUCKET_WIDTH as f64) as u64);
    queue_agrees_with_a_sorted_set::<false>(|key, step| (f64::from_bits(key) + step).to_bits());
}

#[test]
fn a_refused_buffer_is_an_error_with_its_size() {
    let count = isize::MAX as usize / 4;
    let refusal = OutOfMemory { bytes: 4 * count };
    assert_eq!(internal::zeroed::<u32>(count), Err(refusal));
    assert_eq!(internal::filled(7_u32, count), Err(refusal));
    let mut items = vec![7_u32];
    assert_eq!((items.make_room(count - 1), &items[..]), (Err(refusal), &[7][..]));
    let message = Error::from(OutOfMemory { bytes: 12 }).to_string();
    assert_eq!(message, "out of memory: a buffer of 12 bytes could not be allocated");
}

#[test]
fn fallible_copies_of_a_bitmap_match() {
    let floor = scattered(&mut rng(3), 70, 130).floor().clone();
    assert_eq!(floor.try_clone().unwrap(), floor);
    assert_eq!(floor.blank().unwrap(), Bitmap::new(70, 130).unwrap());
    let swapped = floor.transposed().unwrap();
    assert_eq!(BTreeSet::from_iter(swapped.cells().map(|cell| Cell::new(cell.col, cell.row))), floor.cells().collect());
}

#[test]
fn zeros_are_packed_as_any_test_is() {
    for cols in [1, 63, 64, 65, 128, 130] {
        let bytes: Vec<u8> = (0..3 * cols).map(|at| [0, 1, 0, 255, 128, 0, 0][at * at % 11 % 7]).collect();
        let expected = mazeway::Bitmap::from_values(3, cols, &bytes, |byte| byte == 0);
        assert_eq!(mazeway::Bitmap::from_zeros(3, cols, &bytes), expected, "{cols} columns");
    }
}
