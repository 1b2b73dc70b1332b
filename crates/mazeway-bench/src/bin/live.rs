//! Maps that change, and maps with terrain: `live FOLDER`, on the Moving AI maps and scenarios in a folder.

use mazeway::internal::Kernel;
use mazeway::{Cell, Diagonal, Grid, Options, Searcher};
use mazeway_bench::scenario::Scenario;
use mazeway_bench::{best_of, geometric_mean};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg as Rng;

const QUERIES: usize = 200;
const DOORS: usize = 20;
const DEAR_CELLS: usize = 500;
/// The standard deviation, in cells, of the blur that makes broad patches of noise.
const PATCH_BLUR: usize = 32;
/// The share of the cells below each step in cost.
const PATCH_CUTS: [f64; 3] = [0.5, 0.75, 0.9];
const PATCH_COSTS: [f64; 4] = [1.0, 2.0, 3.0, 5.0];

/// The same queries, on a fresh copy of a grid for each pass.
#[derive(Clone, Copy)]
struct Run<'a> {
    grid: &'a Grid,
    trips: &'a [[Cell; 2]],
    diagonal: Diagonal,
    /// One of them moves before each query.
    doors: &'a [Cell],
    is_searcher_kept: bool,
}

impl Run<'_> {
    fn costs(self, searcher: impl Fn() -> Searcher) -> Vec<f64> {
        let (mut grid, mut kept) = (self.grid.clone(), searcher());
        let options = Options { diagonal: self.diagonal, ..Options::default() };
        let answer = |(turn, trip): (usize, &[Cell; 2])| {
            if let Some(&door) = self.doors.get(turn % DOORS) {
                grid.set_wall(door, !grid.is_wall(door)).unwrap();
            }
            if !self.is_searcher_kept {
                kept = searcher();
            }
            kept.search(&grid, trip[0], &trip[1..], &options).unwrap().route().map_or(-1.0, |route| route.cost())
        };
        self.trips.iter().enumerate().map(answer).collect()
    }

    /// The seconds as shipped, and those of the search that keeps nothing, whose costs are the same.
    fn seconds(self) -> (f64, f64) {
        let keeper = if self.diagonal == Diagonal::Never { Kernel::Forks } else { Kernel::Jumps };
        let (plain, expected) = best_of(1, || self.costs(|| Searcher::without(keeper)));
        let (seconds, costs) = best_of(5, || self.costs(Searcher::new));
        assert!(costs.iter().zip(expected).all(|(cost, expected)| (cost - expected).abs() <= 1e-9 * cost.abs()));
        (seconds, plain)
    }
}

fn main() {
    let folder = std::env::args().nth(1).expect("a folder of maps");
    println!("{:>22}{:^40}{:^20}", "", "time over that on a still map", "x cell by cell");
    println!("{:16}{:>6}   doors 4-way doors    new  one dear  500 dear   patches", "", "µs");
    let rows =
        Vec::from_iter(Scenario::all_in(folder.as_ref()).map(|scenario| show(&scenario.name, measure(&scenario))));
    show("geometric mean", std::array::from_fn(|at| geometric_mean(&Vec::from_iter(rows.iter().map(|row| row[at])))));
}

fn show(name: &str, figures: [f64; 7]) -> [f64; 7] {
    println!("{name:14}{}", figures.map(|figure| format!("{figure:9.2}")).concat());
    figures
}

fn measure(Scenario { grid, rows, .. }: &Scenario) -> [f64; 7] {
    let (rng, trips) = (&mut Rng::seed_from_u64(1), &Vec::from_iter(rows.iter().take(QUERIES).map(|row| row.0)));
    let anywhere =
        std::iter::repeat_with(|| Cell::new(rng.random_range(..grid.rows()), rng.random_range(..grid.cols())));
    let is_free = |cell: &Cell| !grid.is_wall(*cell) && !trips.as_flattened().contains(cell);
    let cells = Vec::from_iter(anywhere.filter(is_free).take(DEAR_CELLS));
    let with_dear = |count: usize| {
        let mut grid = grid.clone();
        cells[..count].iter().for_each(|&cell| grid.set_cost(cell, 2.0).unwrap());
        grid
    };
    let still = Run { grid, trips, diagonal: Diagonal::Strict, doors: &[], is_searcher_kept: true };
    let (four_way, usual) = (Run { diagonal: Diagonal::Never, ..still }, still.seconds().0);
    let gain = |(seconds, plain): (f64, f64)| plain / seconds;
    [
        usual * 1e6 / trips.len() as f64,
        Run { doors: &cells, ..still }.seconds().0 / usual,
        Run { doors: &cells, ..four_way }.seconds().0 / four_way.seconds().0,
        Run { is_searcher_kept: false, ..still }.seconds().0 / usual,
        Run { grid: &with_dear(1), ..still }.seconds().0 / usual,
        gain(Run { grid: &with_dear(DEAR_CELLS), ..still }.seconds()),
        gain(Run { grid: &with_patches(grid, rng), ..still }.seconds()),
    ]
}

fn with_patches(grid: &Grid, rng: &mut Rng) -> Grid {
    let (rows, cols) = (grid.rows(), grid.cols());
    let noise = image::ImageBuffer::from_fn(cols as u32, rows as u32, |_, _| image::Luma([rng.random::<f32>()]));
    let heights = image::imageops::blur(&noise, PATCH_BLUR as f32).into_raw();
    let mut sorted = heights.clone();
    sorted.sort_by(f32::total_cmp);
    let cuts = PATCH_CUTS.map(|share| sorted[(share * sorted.len() as f64) as usize]);
    let cost = |(at, height): (usize, &f32)| {
        grid.cost((at / cols, at % cols)) * PATCH_COSTS[cuts.partition_point(|cut| cut < height)]
    };
    Grid::from_costs(rows, cols, heights.iter().enumerate().map(cost).collect()).unwrap()
}
