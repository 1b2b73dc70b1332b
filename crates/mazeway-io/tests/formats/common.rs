//! A maze to save in each format, and the judging of what is read back.

use std::io::{Cursor, Write};

use flate2::{Compression, write::ZlibEncoder};
use mazeway::generate::Recipe;
use mazeway::{Cell, Grid};
use mazeway_io::{Error, ErrorKind, Maze, Query, ReadOptions, parse};

pub fn recipe(rooms: usize) -> Recipe {
    Recipe::new(rooms, rooms, 7)
}

pub fn read(file: impl Into<Vec<u8>>) -> Maze {
    parse(file, &ReadOptions::default()).unwrap()
}

/// A maze whose openings, at 0,1 and 4,5, are 12 moves apart.
pub const SMALL: [&str; 5] = ["#.#####", "#.#...#", "#.#.#.#", "#...#.#", "#####.#"];

/// Each cell of [`SMALL`] as `wall` or `floor`, a row at a time.
pub fn small<T: Clone>(wall: T, floor: T) -> Vec<Vec<T>> {
    let cell = |symbol| if symbol == '#' { wall.clone() } else { floor.clone() };
    SMALL.iter().map(|row| row.chars().map(cell).collect()).collect()
}

#[track_caller]
pub fn assert_small(maze: &Maze) {
    assert!(maze.grid().floor() == Grid::from_rows(&SMALL, '#').unwrap().floor(), "{}", maze.reading());
}

/// The ends and the moves of the route.
pub fn way(maze: &Maze) -> String {
    let solution = maze.solve(&Query::default()).unwrap();
    format!("{} to {} in {}", solution.start, solution.goal(), solution.outcome.route().unwrap().moves())
}

/// Options as the command would take them.
pub fn options(pairs: &[(&str, &str)]) -> ReadOptions {
    let get = |name| pairs.iter().find(|pair| pair.0 == name).map(|pair| pair.1.to_owned());
    let (sheet, layer, walls, floor) = (get("sheet"), get("layer"), get("walls"), get("floor"));
    let maze = get("maze").map(|number| number.parse().unwrap());
    ReadOptions { sheet, layer, walls, floor, maze, ..ReadOptions::default() }
}

pub fn error(file: impl Into<Vec<u8>>) -> Error {
    parse(file, &ReadOptions::default()).map(|maze| maze.reading().to_owned()).unwrap_err()
}

#[track_caller]
pub fn refuses(file: impl Into<Vec<u8>>, kind: ErrorKind, words: &str) {
    let error = error(file);
    assert!(error.kind() == kind && error.to_string().contains(words), "{:?}: {error}", error.kind());
}

/// Each offer, as `option=value`.
pub fn offers(error: &Error) -> Vec<String> {
    error.offers().iter().map(|offer| format!("{}={}", offer.fixes[0].option, offer.fixes[0].value)).collect()
}

/// Each wall between two posts of a maze of rooms, as `x` and `y` of both, counted in rooms.
pub fn walls(grid: &Grid) -> impl Iterator<Item = [usize; 4]> {
    let cells = (0..grid.rows()).flat_map(|row| (0..grid.cols()).map(move |col| (row, col)));
    let walls = cells.filter(|&(row, col)| (row + col) % 2 == 1 && grid.is_wall((row, col)));
    walls.map(|(row, col)| [col / 2, row / 2, col.div_ceil(2), row.div_ceil(2)])
}

/// Asserts that a picture's route passes just the rooms of the maze's own. The picture shows the maze of `recipe`,
/// with a margin of one room.
#[track_caller]
pub fn assert_solved(maze: &Maze, recipe: &Recipe) {
    let pitch = maze.rows() as f64 / (recipe.rows + 2) as f64;
    let room = |pixel: usize| ((pixel as f64 + 0.5) / pitch - 1.0).clamp(0.0, recipe.rows as f64 - 0.5) as usize;
    let solution = maze.solve(&Query::default()).unwrap();
    let pixels = solution.outcome.route().unwrap().cells();
    let mut found: Vec<_> = pixels.map(|pixel| Cell::new(room(pixel.row), room(pixel.col))).collect();
    let way = recipe.grid().unwrap().solve(recipe.entrance(), recipe.exit()).unwrap().unwrap();
    let rooms = way.cells().filter(|cell| cell.row % 2 == 1 && cell.col % 2 == 1);
    found.dedup();
    assert_eq!(found, rooms.map(|cell| Cell::new(cell.row / 2, cell.col / 2)).collect::<Vec<_>>());
}

pub fn deflated(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn zipped(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in members {
        archive.start_file(*name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        archive.write_all(content).unwrap();
    }
    archive.finish().unwrap().into_inner()
}
