//! Any-angle routes, lines of sight and turns: `shapes FOLDER`, on the Moving AI maps and scenarios in a folder.

use std::time::Instant;

use mazeway::internal::Kernel;
use mazeway::{Cell, Diagonal, Grid, Options, Outcome, PreparedSearcher, Searcher};
use mazeway_bench::scenario::Scenario;
use mazeway_bench::{best_of, geometric_mean};

const QUERIES: usize = 200;
/// The search over cell and heading is slow, so it checks only the first of them.
const CHECKED: usize = 20;

/// The cost and the turns of each route.
type Answers = Vec<Option<(f64, usize)>>;

fn main() {
    let folder = std::env::args().nth(1).expect("a folder of maps");
    println!("{:20}{:^45}{:>9}{:>27}", "", "any angle", "sight", "times the plain route");
    println!("{:20}   new µs  warm µs   prep s       MB  prep µs       µs  8-fewest 4-fewest turn cost", "");
    let rows =
        Vec::from_iter(Scenario::all_in(folder.as_ref()).map(|scenario| show(&scenario.name, measure(&scenario))));
    show("geometric mean", std::array::from_fn(|at| geometric_mean(&Vec::from_iter(rows.iter().map(|row| row[at])))));
}

fn show(name: &str, figures: [f64; 9]) -> [f64; 9] {
    println!("{name:20}{}", figures.map(|figure| format!("{figure:9.2}")).concat());
    figures
}

/// The microseconds of a query, with a searcher that is made for each of so many `passes`.
fn time<S>(
    passes: usize,
    trips: &[[Cell; 2]],
    new: impl Fn() -> S,
    ask: impl Fn(&mut S, [Cell; 2]) -> Outcome,
) -> (f64, Answers) {
    let (seconds, outcomes) = best_of(passes, || {
        let searcher = &mut new();
        Vec::from_iter(trips.iter().map(|&trip| ask(searcher, trip)))
    });
    let answers = outcomes.iter().map(|outcome| outcome.route().map(|route| (route.cost(), route.turns())));
    (seconds * 1e6 / trips.len() as f64, answers.collect())
}

fn searching(grid: &Grid, options: Options) -> impl Fn(&mut Searcher, [Cell; 2]) -> Outcome + Copy {
    move |searcher, [start, goal]| searcher.search(grid, start, &[goal], &options).unwrap()
}

fn assert_same_costs(found: &Answers, expected: &Answers) {
    let cost = |answer: &Option<(f64, usize)>| answer.map_or(-1.0, |answer| answer.0);
    assert!(found.iter().zip(expected).all(|(found, expected)| (cost(found) - cost(expected)).abs() < 1e-8));
}

fn measure(Scenario { grid, rows, .. }: &Scenario) -> [f64; 9] {
    let trips = &Vec::from_iter(rows.iter().take(QUERIES).map(|row| row.0));
    let any_angle = Options { any_angle: true, ..Options::default() };
    let (warm, expected) = time(3, trips, Searcher::new, searching(grid, any_angle));
    let (new, fresh) = time(1, trips, || (), |(), trip| searching(grid, any_angle)(&mut Searcher::new(), trip));
    let (clock, map) = (Instant::now(), grid.prepare(&any_angle).unwrap());
    let preparing = clock.elapsed().as_secs_f64();
    let (prepared, indexed) =
        time(1, trips, PreparedSearcher::new, |searcher, [start, goal]| searcher.search(&map, start, goal).unwrap());
    assert_eq!(fresh, expected);
    assert_same_costs(&indexed, &expected);

    // Half are the ends of trips, which seldom see each other, and half lie a little way along each route.
    let along = |&[start, goal]: &[Cell; 2]| Some([start, map.solve(start, goal).unwrap()?.cells().take(60).last()?]);
    let pairs = Vec::from_iter(trips.iter().copied().chain(trips.iter().filter_map(along)));
    let (sight, seen) = best_of(3, || Vec::from_iter(pairs.iter().map(|&[from, to]| grid.sees(from, to).unwrap())));
    assert!(
        pairs
            .iter()
            .zip(seen)
            .all(|(&[from, to], sees)| sees == map.solve(from, to).unwrap().is_some_and(|route| route.turns() == 0))
    );

    let [eight, four] = [Diagonal::Strict, Diagonal::Never].map(|diagonal| {
        let plain = Options { diagonal, ..Options::default() };
        let fewest = searching(grid, Options { fewest_turns: true, ..plain });
        let ((usual, costs), (straightened, found)) =
            (time(3, trips, Searcher::new, searching(grid, plain)), time(3, trips, Searcher::new, fewest));
        let checked = time(1, &trips[..CHECKED.min(trips.len())], || Searcher::without(Kernel::Straightener), fewest).1;
        assert!(found.starts_with(&checked));
        assert_same_costs(&found, &costs);
        (straightened / usual, usual)
    });
    let turning = Options { diagonal: Diagonal::Strict, turn_cost: 2.0, ..Options::default() };
    let with_turn_cost = time(1, &trips[..CHECKED.min(trips.len())], Searcher::new, searching(grid, turning)).0;
    let sight = sight * 1e6 / pairs.len() as f64;
    [new, warm, preparing, map.memory() as f64 / 1e6, prepared, sight, eight.0, four.0, with_turn_cost / eight.1]
}
