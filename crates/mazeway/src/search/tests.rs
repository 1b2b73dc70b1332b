//! The kernels that are one file each, alone; and the choice between all of them.

use super::dial::DialSearch;
use super::harness::{FOUR_WAY, Queries, with_view};
use super::label_queue::{LabelQueue, NONE};
use super::regions::Regions;
use super::terrain::TerrainSearch;
use super::{Searcher, Verdict};
use crate::bits::ones;
use crate::bucket_queue::BUCKET_WIDTH;
use crate::common::{rng, scattered};
use crate::judge::{Model, PALETTES, RULES, pick};
use crate::kernel::Kernel;
use crate::{Cell, Diagonal, Grid, Options};

const EVERY_KIND: Queries = Queries { rules: &RULES, palettes: &PALETTES, ..FOUR_WAY };

#[test]
fn the_terrain_search_serves_every_rule_and_palette() {
    let mut terrain = TerrainSearch::default();
    EVERY_KIND
        .judge(|view, start, goals, meter| terrain.search(view, start, goals, meter).map(Verdict::Answered))
        .assert_varied();
}

#[test]
fn dial_serves_any_whole_costs() {
    let (mut dial, palettes) = (DialSearch::default(), [PALETTES[0], PALETTES[2], PALETTES[3], &[254.0, 255.0]]);
    let tally = Queries { palettes: &palettes, goals: &[1; 10], ..FOUR_WAY }.judge(|view, start, goals, meter| {
        let cost =
            |at| Some(view.grid.cost((at / view.grid.cols(), at % view.grid.cols()))).filter(|cost| cost.is_finite());
        let costs = Vec::from_iter((0..view.grid.rows() * view.grid.cols()).map(|at| cost(at).unwrap_or(0.0) as u8));
        dial.search(&costs, view.grid.cols(), start, goals[0], meter).map(Verdict::Answered)
    });
    tally.assert_varied();
}

#[test]
fn dial_takes_varied_whole_costs_up_to_its_size() {
    let grid = |rows: usize, dear: f64| {
        Grid::from_costs(rows, 127, (0..rows * 127).map(|at| if at < 127 { 1.0 } else { dear }).collect()).unwrap()
    };
    let (largest, far) = (grid(254, 2.0), Cell::new(253, 126));
    let costs = DialSearch::costs(&largest).unwrap();
    let route = with_view(&largest, Diagonal::Never, |_, meter| {
        DialSearch::default().search(&costs, 127, Cell::new(0, 0), far, meter)
    });
    assert_eq!(largest.priced(route.unwrap().unwrap(), largest.price()).cost(), 126.0 + 2.0 * 253.0);
    for (rows, dear) in [(255, 2.0), (254, 1.0), (254, 2.5), (254, 256.0)] {
        assert!(DialSearch::costs(&grid(rows, dear)).is_none(), "{rows} rows, {dear}");
    }
}

#[test]
fn regions_part_just_the_ends_that_no_route_joins() {
    let (mut regions, mut counts) = (Regions::default(), [0; 2]);
    for seed in 0..120 {
        let rng = &mut rng(seed);
        let (model, rule) = (Model::varied(rng, &[1.0]), pick(rng, &RULES));
        let ends = model.open_cells(rng, 12);
        let Some((&start, goals)) = ends.split_first() else { continue };
        let reached = model.distances(rule, &[start]);
        with_view(&model.grid(), rule, |view, meter| {
            for goal in goals.chunks(1) {
                let is_apart = !reached.contains_key(&goal[0]);
                assert!(is_apart || !regions.separate(view, start, goal, meter).unwrap());
                if is_apart {
                    regions.note_failure(view, start, goal).unwrap();
                    assert!(regions.separate(view, start, goal, meter).unwrap());
                }
                counts[usize::from(is_apart)] += 1;
            }
            let (floor, around) = (view.floor.bits(), regions.around(view, start, meter).unwrap());
            let cells =
                (0..floor.words().len()).flat_map(|at| ones(around(at)).map(move |bit| floor.cell(at * 64 + bit)));
            assert!(cells.eq(model.cells().filter(|cell| reached.contains_key(cell))));
        });
    }
    assert!(counts.iter().all(|&count| count > 100), "{counts:?}");
}

#[test]
fn regions_label_only_the_smaller_side_however_many_tries_that_takes() {
    // Each row of a side is one span, so the sides have 300, 3,000 and 30,000.
    for wall in [300, 3000] {
        let grid = Grid::from_values(wall + 30_001, 1, &Vec::from_iter(0..wall + 30_001), |row| row == wall).unwrap();
        let (mut regions, start, goals) = (Regions::default(), Cell::new(wall + 1, 0), [Cell::new(0, 0)]);
        with_view(&grid, Diagonal::Never, |view, meter| {
            regions.note_failure(view, start, &goals).unwrap();
            assert_eq!(regions.separate(view, start, &goals, meter), Ok(true));
            assert!(meter.spent() < 10 * wall as u64, "{}", meter.spent());
        });
    }
}

#[test]
fn labels_come_out_by_bucket_even_from_beyond_the_ring() {
    let mut queue = LabelQueue::default();
    let slots = [5, 70_000, 2047, 2048, 0, 64, 2049, 63, 9000, 5];
    for limit in [u64::MAX, 9000 * BUCKET_WIDTH] {
        queue.reset(0).unwrap();
        queue.make_room(slots.len()).unwrap();
        slots.into_iter().for_each(|slot| queue.offer(slot * BUCKET_WIDTH, slot, NONE, slot != 64));
        let popped = Vec::from_iter(std::iter::from_fn(|| queue.pop(limit).map(|at| queue.all[at as usize].place)));
        assert_eq!(popped, [0, 5, 5, 63, 2047, 2048, 2049, 9000, 70_000][..if limit == u64::MAX { 9 } else { 8 }]);
    }
}

#[test]
fn each_kernel_is_chosen_somewhere_and_the_others_can_stand_in_for_it() {
    use Kernel::*;
    let mut grids = Vec::from_iter((0..90).map(rng).map(|mut rng| Model::varied(&mut rng, PALETTES[0]).grid()));
    grids.extend((0..10).map(rng).map(|mut rng| Model::varied(&mut rng, PALETTES[2]).grid()));
    grids.extend((0..10).map(rng).map(|mut rng| scattered(&mut rng, 100, 100)));
    for kernel in [Direct, Forks, Detours, Doors, Peel, Jumps, Dial, Regions] {
        let (mut with, mut without, mut chosen) = (Searcher::new(), Searcher::without(kernel), 0);
        let diagonal = if kernel == Jumps { Diagonal::Touch } else { Diagonal::Never };
        let (options, rng) = (Options { diagonal, ..Options::default() }, &mut rng(0));
        for grid in &grids {
            for trip in
                Model::of(grid, || 1.0).open_cells(rng, 40).as_chunks::<2>().0.iter().filter(|trip| trip[0] != trip[1])
            {
                let cost = |searcher: &mut Searcher| {
                    searcher.search(grid, trip[0], &trip[1..], &options).unwrap().route().map(|route| route.cost())
                };
                assert_eq!(cost(&mut with), cost(&mut without));
                assert_ne!(without.last_kernel(), Some(kernel));
                chosen += usize::from(with.last_kernel() == Some(kernel));
            }
        }
        assert!(chosen > 10, "{kernel:?} answered {chosen} queries");
    }
}
