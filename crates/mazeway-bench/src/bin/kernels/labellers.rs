//! The searcher's own labeller of regions beside the shared labeller and flood fill, which could do its job.

use mazeway::internal::{Components, Connectivity, Flood, Kernel};
use mazeway::{Cell, Direction, Error, Options, Searcher};
use mazeway_bench::best_of;
use mazeway_bench::kinds::make;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg as Rng;

const SIDE: usize = 2001;
const PASSES: usize = 5;

pub fn compare() {
    let (start, goal) = (Cell::new(1, 1), Cell::new(SIDE - 4, SIDE - 4));
    let sealed = Vec::from(Direction::STRAIGHT.map(|way| goal.step(way)));
    let halved = Vec::from_iter((0..SIDE).map(|col| Cell::new(SIDE / 2, col)));
    for kind in ["empty", "sprinkled", "braided"] {
        for (cut, walls) in [("a sealed goal", &sealed), ("cut in half", &halved)] {
            let mut grid = make(kind, SIDE, &mut Rng::seed_from_u64(1)).grid();
            walls.iter().for_each(|&wall| grid.set_wall(wall, true).unwrap());
            [start, goal].into_iter().for_each(|end| grid.set_wall(end, false).unwrap());
            // The regions are labelled by the query after the one that failed.
            let repeat = |_| {
                let mut searcher = Searcher::new();
                let mut ask = || searcher.search(&grid, start, &[goal], &Options::default()).unwrap();
                let seconds = [0; 2].map(|_| best_of(1, &mut ask).0)[1];
                assert_eq!(searcher.last_kernel(), Some(Kernel::Regions));
                seconds
            };
            let regions = (0..PASSES).map(repeat).fold(f64::INFINITY, f64::min);
            let (labeller, all) = best_of(PASSES, || Components::new(grid.floor(), Connectivity::Four).unwrap());
            // The flood is even told which side is the smaller.
            let (flood, is_apart) = best_of(PASSES, || {
                let mut flood = Flood::over(grid.floor().clone());
                flood.seed(goal, ()).unwrap();
                flood.run(|_, ()| Ok::<_, Error>(Some(()))).unwrap();
                flood.is_unreached(start)
            });
            assert!(is_apart && all.at(start) != all.at(goal));
            let [regions, labeller, flood] = [regions, labeller, flood].map(|seconds| seconds * 1e6);
            println!("{kind:9} {cut:13} regions {regions:8.1} µs, labeller {labeller:8.1} µs, flood {flood:8.1} µs");
        }
    }
}
