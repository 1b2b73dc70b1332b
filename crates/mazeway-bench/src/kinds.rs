//! Seeded grids of many kinds.

use mazeway::generate::{Algorithm, Recipe};
use mazeway::{Cell, Grid};
use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::plain::Bytes;

/// From one wall of a room to the next. Four walls in five have a door.
const ROOM: usize = 16;

/// A square grid of a kind that is named here.
pub fn make(kind: &str, side: usize, rng: &mut Pcg64Mcg) -> Bytes {
    let recipe = Recipe::new(side / 2 + 1, side / 2 + 1, rng.random());
    let whole = Recipe { rows: side / 2, cols: side / 2, ..recipe };
    let maze = |recipe: Recipe, from: &dyn Fn(usize) -> usize, mut spared: Box<dyn FnMut() -> bool + '_>| {
        let grid = recipe.grid().unwrap();
        Bytes::new(side, side, |cell| grid.is_wall((from(cell.row), from(cell.col))) && !spared())
    };
    let intact = |recipe| maze(recipe, &|at| at, Box::new(|| false));
    let wide = |width: usize, recipe: Recipe| {
        let rooms = (side - 2) / (width + 1);
        let from = |at: usize| (at / (width + 1) * 2 + usize::from(!at.is_multiple_of(width + 1))).min(2 * rooms);
        maze(Recipe { rows: rooms, cols: rooms, ..recipe }, &from, Box::new(|| false))
    };
    match kind {
        "backtracker" => intact(whole),
        "kruskal" => intact(Recipe { algorithm: Algorithm::Kruskal, ..whole }),
        "braided" => intact(Recipe { braid: 1.0, ..whole }),
        "wide2" => wide(2, recipe),
        "wide2-kruskal" => wide(2, Recipe { algorithm: Algorithm::Kruskal, ..recipe }),
        "wide2-braided" => wide(2, Recipe { braid: 0.5, ..recipe }),
        "wide3" => wide(3, recipe),
        "wide5" => wide(5, recipe),
        "cropped" => maze(Recipe { braid: 0.1, ..recipe }, &|at| at + 1, Box::new(|| false)),
        "knocked" => maze(whole, &|at| at, Box::new(|| rng.random_bool(0.001))),
        "scattered" => {
            Bytes::new(side, side, |cell| (16..2 * side - 18).contains(&(cell.row + cell.col)) && rng.random_bool(0.3))
        }
        "sprinkled" => Bytes::new(side, side, |_| rng.random_bool(0.05)),
        "dense" => Bytes::new(side, side, |_| rng.random_bool(0.38)),
        "rooms" => {
            let doors: Vec<usize> = (0..side * side).map(|_| rng.random_range(1..ROOM + ROOM / 4)).collect();
            let door = |line: usize, along: usize| along % ROOM == doors[line * side + along / ROOM * ROOM];
            Bytes::new(side, side, |Cell { row, col }| {
                row % ROOM == 0 && !door(row, col) || col % ROOM == 0 && !door(col - usize::from(col > 0), row)
            })
        }
        "empty" => Bytes::new(side, side, |_| false),
        _ => panic!("no kind of grid is called {kind}"),
    }
}

/// Cells of floor at random, without end.
pub fn floor_cells(grid: &Grid, rng: &mut Pcg64Mcg) -> impl Iterator<Item = Cell> {
    std::iter::repeat_with(|| Cell::new(rng.random_range(0..grid.rows()), rng.random_range(0..grid.cols())))
        .filter(|&cell| !grid.is_wall(cell))
}
