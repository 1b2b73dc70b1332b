//! Random mazes, written in each dialect with the things that people put around them, must read back the same.

use std::collections::BTreeMap;

use mazeway::generate::{Algorithm, Recipe};
use mazeway::{Bitmap, Cell, Choice};
use mazeway_io::Unit;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;

use crate::read;
use crate::writers::{WRITERS, table};

/// A maze with two openings, which lie in the top and the bottom or, by chance, in the sides.
pub fn random_maze(rng: &mut Rng, least: usize) -> (Bitmap, [Cell; 2]) {
    let mut side = || if rng.random_ratio(1, 12) { rng.random_range(30..35) } else { rng.random_range(least..9) };
    let mut recipe = Recipe::new(side(), side(), rng.random());
    recipe.algorithm = Algorithm::NAMES[rng.random_range(0..Algorithm::NAMES.len())].1;
    recipe.braid = [0.0, 0.0, 0.5, 1.0][rng.random_range(0..4)];
    let mut floor = recipe.grid().unwrap().floor().clone();
    let mut ends = [recipe.entrance(), recipe.exit()];
    if recipe.rows > 1 && rng.random() {
        ends.iter().for_each(|&end| floor.set(end, false));
        ends = [0, floor.cols() - 1].map(|col| Cell::new(2 * rng.random_range(0..recipe.rows) + 1, col));
        ends.sort();
        ends.iter().for_each(|&end| floor.set(end, true));
    }
    (floor, ends)
}

const ABOVE: [&str; 9] = [
    "",
    "\n\n",
    "My maze\n",
    "Maze 3 (5 x 8)\n\n",
    "# made by hand\n# seed 4\n",
    "// level one\n",
    "Labyrinth für Anfänger\n======================\n",
    "Legend: S = start, E = end\n",
    "ROWS COLS\n",
];
const BELOW: [&str; 5] = ["", "\n\n", "Good luck!\n", "\nFind your way from start to end.\n", "\n-- page 1 --\n"];

fn surrounded(rng: &mut Rng, text: &str, floor: &Bitmap) -> String {
    let above = ABOVE[rng.random_range(0..ABOVE.len())];
    let above = above.replace("ROWS", &floor.rows().to_string()).replace("COLS", &floor.cols().to_string());
    let below = BELOW[rng.random_range(0..BELOW.len())];
    let text = format!("{above}{}\n{below}", text.trim_end_matches('\n'));
    text.replace('\n', ["\n", "\n", "\r\n", "\r"][rng.random_range(0..4)])
}

/// Fails with the shortest text of each kind that was misread.
#[derive(Default)]
struct Faults(BTreeMap<String, (usize, String)>);

impl Faults {
    fn add(&mut self, kind: String, text: String) {
        let (count, shortest) = self.0.entry(kind).or_insert((0, text.clone()));
        *count += 1;
        if text.len() < shortest.len() {
            *shortest = text;
        }
    }

    fn assert_none(self) {
        let report = self.0.iter().map(|(kind, (count, text))| {
            format!("{kind}, {count} times:\n{}\n", text.replace("\r\n", "\n").replace('\r', "\n"))
        });
        assert!(self.0.is_empty(), "{}", report.collect::<String>());
    }
}

#[test]
fn every_dialect_reads_back() {
    let (rng, mut faults) = (&mut Rng::seed_from_u64(1), Faults::default());
    for writer in WRITERS.iter().cycle().take(WRITERS.len() * 300) {
        let (mut floor, mut ends) = random_maze(rng, writer.least);
        let mut text = (writer.write)(&floor);
        // Between two walls, an empty line may as well be a gap between two mazes.
        if rng.random() && !text.lines().skip(1).any(|line| line.trim().is_empty()) {
            text = text.lines().map(|line| line.trim_end().to_owned() + "\n").collect();
        }
        let text = surrounded(rng, &text, &floor);
        if writer.unit == Unit::Room {
            ends.iter().for_each(|&end| floor.set(end, false));
            ends = ends.map(|end| Cell::new(end.row.min(floor.rows() - 2) / 2, end.col.min(floor.cols() - 2) / 2));
        }
        match read(&text) {
            Ok(maze) if (maze.grid().floor(), maze.start(), maze.goals()) == (&floor, Some(ends[0]), &ends[1..]) => {}
            Ok(maze) => faults.add(
                format!("{} misread", writer.name),
                format!("{text}{} {}x{}", maze.reading(), maze.rows(), maze.cols()),
            ),
            Err(error) => faults.add(format!("{} refused", writer.name), format!("{text}{error}")),
        }
    }
    faults.assert_none();
}

#[test]
fn scattered_walls_without_a_border_read_back() {
    let (rng, mut faults) = (&mut Rng::seed_from_u64(2), Faults::default());
    let styles = [
        ["#", ".", ""],
        ["#", " ", ""],
        ["X", "O", ""],
        ["W", "_", " "],
        ["1", "0", ""],
        ["1", "0", ","],
        ["-1", "0", " "],
    ];
    for style @ [wall, open, separator] in styles.into_iter().cycle().take(7000) {
        let (rows, cols, density) = (rng.random_range(4..14), rng.random_range(4..14), rng.random_range(0.15..0.45));
        let walls: Vec<_> = (0..rows * cols).map(|_| rng.random_bool(density)).collect();
        let mut floor = Bitmap::from_values(rows, cols, &walls, |wall| !wall).unwrap();
        let ends = [0, rows / 2].map(|row| Cell::new(row + rng.random_range(0..rows / 2), rng.random_range(0..cols)));
        ends.iter().for_each(|&end| floor.set(end, true));
        let mut entries: Vec<Vec<_>> =
            table(&floor, wall, open, "|").lines().map(|line| line.split('|').map(String::from).collect()).collect();
        ends.iter().zip(["S", "E"]).for_each(|(end, mark)| entries[end.row][end.col] = mark.into());
        let text: String = entries.iter().map(|row| row.join(separator) + "\n").collect();
        let text = surrounded(rng, &text, &floor);
        // An end amid 1s suggests that they are the floor.
        let is_walled_in = |end: &Cell| mazeway::Direction::STRAIGHT.iter().all(|&way| !floor.get(end.step(way)));
        match read(&text) {
            _ if floor.count() + 3 > rows * cols || wall == "1" && ends.iter().any(is_walled_in) => {}
            Ok(maze) if (maze.grid().floor(), maze.start(), maze.goals()) == (&floor, Some(ends[0]), &ends[1..]) => {}
            Ok(maze) => faults
                .add(format!("{style:?} misread"), format!("{text}{} {}x{}", maze.reading(), maze.rows(), maze.cols())),
            Err(error) => faults.add(format!("{style:?} refused"), format!("{text}{error}")),
        }
    }
    faults.assert_none();
}
