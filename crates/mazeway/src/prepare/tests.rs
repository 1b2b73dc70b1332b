//! Each index alone, also on floors where preparing would pick another.

use super::allowance::Allowance;
use super::census::Census;
use super::forest::Forest;
use super::geometry::Moves;
use super::network::Network;
use super::{Index, Method, Prepared, PreparedSearcher};
use crate::common::{Rng, rng};
use crate::generate::{Algorithm, Recipe};
use crate::judge::{Model, pick};
use crate::kernel::Kernel;
use crate::{Bitmap, Choice, Diagonal, Grid, Options};

/// Checks the answers of the index that `build` makes, and counts the maps on which that is `kernel`.
fn judge(
    kernel: Kernel,
    draw: impl Fn(&mut Rng) -> Model,
    build: impl Fn(&Bitmap, Moves, &mut Allowance) -> Index,
) -> usize {
    let (mut searcher, mut maps, mut answers) = (PreparedSearcher::new(), 0, [0; 2]);
    for seed in 0..80 {
        let rng = &mut rng(seed);
        let (model, diagonal) = (draw(rng), pick(rng, &[Diagonal::Never, Diagonal::Strict]));
        let (grid, options) = (model.grid(), Options { diagonal, ..Options::default() });
        let index = build(grid.floor(), Moves::of(&options), &mut Allowance::new(usize::MAX, &mut |_| false));
        let map = Prepared { floor: grid.floor().clone(), grid, options, index, spare: Default::default() };
        let ends = model.open_cells(rng, 40);
        if map.kernel() != Some(kernel) || ends.is_empty() {
            continue;
        }
        let costs = model.distances(diagonal, &ends[..1]);
        for &goal in &ends {
            let outcome = searcher.search(&map, ends[0], goal).unwrap();
            model.check(&options, ends[0], &[goal], &costs, &outcome);
            assert_eq!(searcher.cost(&map, ends[0], goal), Ok(outcome.route().map(|route| route.cost())));
            answers[usize::from(outcome.route().is_some())] += 1;
        }
        maps += 1;
    }
    assert_eq!(searcher.ordinary.last_kernel(), None, "the ordinary search stood in");
    assert!(answers.iter().all(|&count| count > 100), "{answers:?}");
    maps
}

fn forest(floor: &Bitmap, _: Moves, allowance: &mut Allowance) -> Index {
    Forest::new(floor, &Census::new(floor), allowance).unwrap().map_or(Index::None(Method::Unindexed), Index::Forest)
}

#[test]
fn the_forest_serves_mazes_that_are_cut_into_trees() {
    let cut_maze = |rng: &mut Rng| {
        let (algorithm, size) = (pick(rng, Algorithm::NAMES).1, [1, 5, 20, 31, 32]);
        let recipe = Recipe { algorithm, ..Recipe::new(pick(rng, &size), pick(rng, &size), pick(rng, &[1, 2, 3])) };
        let mut model = Model::of(&recipe.grid().unwrap(), || 1.0);
        model.open_cells(rng, 2).into_iter().for_each(|cut| model.walls[cut.row * model.cols + cut.col] = true);
        model
    };
    assert_eq!(judge(Kernel::Forest, cut_maze, forest), 80);
}

#[test]
fn the_forest_refuses_a_loop_that_the_census_misses() {
    let grid = Grid::from_rows(&["...#.#.", ".#.####", "...#.#."], '#').unwrap();
    assert!(Census::new(grid.floor()).may_be_forest());
    assert!(matches!(
        forest(grid.floor(), Moves::Four, &mut Allowance::new(usize::MAX, &mut |_| false)),
        Index::None(_)
    ));
}

#[test]
fn a_network_serves_any_floor_with_all_labels_some_or_none() {
    for kernel in [Kernel::AllLabels, Kernel::SomeLabels, Kernel::NoLabels] {
        let network = |floor: &Bitmap, moves, allowance: &mut Allowance| {
            Index::Network(Box::new(Network::new(floor, moves, |other| other == kernel, allowance).unwrap()))
        };
        assert!(judge(kernel, |rng| Model::varied(rng, &[1.0]), network) > 50, "{kernel:?}");
    }
}
