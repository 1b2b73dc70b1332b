//! The watchable searches, against naive recursive ones.

mod common;

use std::collections::HashSet;

use mazeway::walk::{AllRoutes, Backtracker, Event, Frontier, Order};
use mazeway::{Cell, Direction, Error, Grid, Outcome, Route};
use rand::RngExt;
use rand::seq::SliceRandom;

struct Case {
    grid: Grid,
    start: Cell,
    goals: Vec<Cell>,
    order: Order,
}

impl Case {
    fn random(rng: &mut common::Rng, rows: usize, cols: usize) -> Self {
        let grid = common::scattered(rng, rows, cols);
        let start = common::floor_cell(rng, &grid);
        let goals = (0..rng.random_range(1..4)).map(|_| common::floor_cell(rng, &grid)).collect();
        let mut letters = ["u", "r", "d", "l"];
        letters.shuffle(rng);
        Self { grid, start, goals, order: letters.concat().parse().unwrap() }
    }

    /// The textbook's recursion, which logs what it does and gives the route backward.
    fn recurse(
        &self,
        cell: Cell,
        direction: Option<Direction>,
        seen: &mut HashSet<Cell>,
        log: &mut Vec<Event>,
    ) -> Option<Vec<Cell>> {
        if self.grid.is_wall(cell) || !seen.insert(cell) {
            return None;
        }
        log.push(Event::Push { cell, direction });
        if self.goals.contains(&cell) {
            log.push(Event::Goal { cell });
            return Some(vec![cell]);
        }
        for direction in self.order.directions() {
            if let Some(mut route) = self.recurse(cell.step(direction), Some(direction), seen, log) {
                route.push(cell);
                return Some(route);
            }
        }
        log.push(Event::Pop { cell });
        None
    }

    /// The recursion that clears its marks, and so tries every route.
    fn list(&self, cell: Cell, path: &mut Vec<Cell>, routes: &mut Vec<Vec<Cell>>) {
        if self.grid.is_wall(cell) || path.contains(&cell) {
            return;
        }
        path.push(cell);
        if self.goals.contains(&cell) {
            routes.push(path.clone());
        } else {
            self.order.directions().into_iter().for_each(|direction| self.list(cell.step(direction), path, routes));
        }
        path.pop();
    }
}

fn open(rows: usize, cols: usize) -> Grid {
    Grid::from_values(rows, cols, &vec![false; rows * cols], |wall| wall).unwrap()
}

#[test]
fn the_backtracker_equals_a_recursive_one() {
    let check = || {
        let mut rng = common::rng(1);
        let mut solved = 0;
        for _ in 0..600 {
            let (rows, cols) = (common::side(&mut rng), common::side(&mut rng));
            let case = Case::random(&mut rng, rows, cols);
            let mut log = Vec::new();
            let expected = case.recurse(case.start, None, &mut HashSet::new(), &mut log);
            let mut search = Backtracker::new(&case.grid, case.start, &case.goals, case.order).unwrap();
            assert_eq!((search.outcome(), search.dead_ends().unwrap().count()), (Outcome::Stopped, 0));
            assert_eq!(search.by_ref().collect::<Vec<_>>(), log);

            let mut popped: Vec<_> = log.iter().filter(|e| matches!(e, Event::Pop { .. })).map(|e| e.cell()).collect();
            popped.sort();
            assert_eq!(search.dead_ends().unwrap().cells().collect::<Vec<_>>(), popped);
            assert_eq!(search.stack().map(|(cell, _)| cell).collect::<Vec<_>>(), expected.clone().unwrap_or_default());
            match expected {
                Some(backward) => assert!(search.outcome().route().unwrap().cells().eq(backward.into_iter().rev())),
                None => assert_eq!(search.outcome(), Outcome::NoRoute),
            }
            solved += usize::from(search.outcome().route().is_some());
        }
        assert!((200..550).contains(&solved), "{solved} cases had a route");
    };
    std::thread::Builder::new().stack_size(64 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn all_routes_equal_those_of_exhaustive_recursion() {
    let mut rng = common::rng(2);
    let mut total = 0;
    for _ in 0..1500 {
        let (rows, cols) = (rng.random_range(1..6), rng.random_range(1..6));
        let case = Case::random(&mut rng, rows, cols);
        let mut expected = Vec::new();
        case.list(case.start, &mut Vec::new(), &mut expected);
        let routes = AllRoutes::new(&case.grid, case.start, &case.goals, case.order).unwrap();
        assert_eq!(routes.map(|route| route.cells().collect::<Vec<_>>()).collect::<Vec<_>>(), expected);
        total += expected.len();
    }
    assert!(total > 20_000, "only {total} routes");
}

#[test]
fn open_squares_have_the_known_numbers_of_routes() {
    for (side, count) in [(1, 1), (2, 2), (3, 12), (4, 184), (5, 8512)] {
        let (grid, goal) = (open(side, side), Cell::new(side - 1, side - 1));
        assert_eq!(AllRoutes::new(&grid, Cell::new(0, 0), &[goal], Order::default()).unwrap().count(), count);
    }
}

#[test]
fn all_routes_do_not_wander_in_a_room_that_is_cut_off() {
    // Exhaustive recursion would never get out of the room above the corridor.
    let mut rows = vec![".".repeat(30); 30];
    rows.extend([format!("#.{}", "#".repeat(28)), ".".repeat(30)]);
    let grid = Grid::from_rows(&rows, '#').unwrap();
    let routes = AllRoutes::new(&grid, Cell::new(31, 0), &[Cell::new(31, 29)], Order::default()).unwrap();
    assert_eq!(routes.map(|route| route.moves()).collect::<Vec<_>>(), [29]);
}

#[test]
fn an_interruption_loses_no_route() {
    let grid = open(600, 600);
    let routes = AllRoutes::new(&grid, Cell::new(0, 0), &[Cell::new(599, 599)], Order::default()).unwrap();
    let mut interrupted = routes.clone();
    assert_eq!(interrupted.next(), routes.clone().next());
    for route in routes.skip(1).take(3) {
        assert_eq!(interrupted.next_until(&mut || true), Err(Error::Interrupted));
        assert_eq!(interrupted.next(), Some(route));
    }
}

/// The cost of a route, which must be legal and end at a goal.
fn checked_cost(case: &Case, route: &Route) -> f64 {
    assert!(route.start() == case.start && case.goals.contains(&route.goal()));
    let cost = route.cells().skip(1).map(|cell| case.grid.cost(cell)).sum();
    assert_eq!(route.cost(), cost);
    cost
}

#[test]
fn frontiers_find_what_dijkstra_finds_and_hold_what_their_events_say() {
    let mut rng = common::rng(3);
    let mut solved = 0;
    for round in 0..300 {
        let (rows, cols) = (rng.random_range(1..25), common::side(&mut rng));
        let mut case = Case::random(&mut rng, rows, cols);
        if round % 3 == 0 {
            let costs =
                (0..rows * cols).map(|at| case.grid.cost((at / cols, at % cols)) * rng.random_range(1..9) as f64 / 4.0);
            case.grid = Grid::from_costs(rows, cols, costs.collect()).unwrap();
        }
        if round % 5 == 0 {
            case.goals.extend((0..40).map(|_| common::floor_cell(&mut rng, &case.grid)));
        }
        let Case { grid, start, goals, order } = &case;
        let least = |weight: &dyn Fn(Cell) -> f64| {
            let onward = |cell: &Cell| {
                let cells = Direction::STRAIGHT.map(|direction| cell.step(direction)).into_iter();
                cells.filter(|&next| !grid.is_wall(next)).map(|next| (next, (weight(next) * 4.0) as u32))
            };
            let found = pathfinding::prelude::dijkstra(start, onward, |cell| goals.contains(cell));
            found.map(|(_, quarters)| f64::from(quarters) / 4.0)
        };
        let [breadth_first, a_star] = [Frontier::breadth_first, Frontier::a_star].map(|new| {
            let (mut search, mut held) = (new(grid, *start, goals, *order).unwrap(), HashSet::new());
            let mut front = None;
            while let Some(event) = search.next() {
                match event {
                    Event::Push { cell, .. } => _ = held.insert(cell),
                    Event::Pop { cell } => assert!(held.remove(&cell) && front == Some(cell)),
                    Event::Goal { cell } => assert!(goals.contains(&cell)),
                }
                front = search.waiting().next().map(|(cell, _)| cell);
            }
            assert_eq!(search.waiting().count(), held.len());
            assert_ne!(search.outcome(), Outcome::Stopped);
            search.outcome().into_route().map(|route| (route.moves() as f64, checked_cost(&case, &route)))
        });
        assert_eq!(breadth_first.map(|(moves, _)| moves), least(&|_| 1.0));
        assert_eq!(a_star.map(|(_, cost)| cost), least(&|cell| grid.cost(cell)));
        for route in AllRoutes::new(grid, *start, goals, *order).unwrap().take(2) {
            assert!(checked_cost(&case, &route) >= a_star.unwrap().1);
        }
        solved += usize::from(a_star.is_some());
    }
    assert!((100..290).contains(&solved), "{solved} cases had a route");
}

#[test]
fn an_order_has_each_letter_once() {
    assert_eq!("LdUr".parse::<Order>().unwrap().to_string(), "ldur");
    for bad in ["", "urd", "urdd", "urdlu", "nesw", "ur\u{e9}"] {
        assert!(matches!(bad.parse::<Order>(), Err(Error::BadOption { option: "order", .. })), "{bad}");
    }
}

#[test]
fn a_long_frontier_is_listed_whole_and_in_order() {
    let grid =
        Grid::from_costs(300, 300, (0..90_000).map(|at| if at == 0 { 0.01 } else { f64::from(1 + at % 7) }).collect())
            .unwrap();
    let mut search = Frontier::a_star(&grid, Cell::new(150, 150), &[Cell::new(0, 0)], Order::default()).unwrap();
    search.nth(60_000).unwrap();
    let waiting = Vec::from_iter(search.waiting());
    assert!(waiting.len() > 512 && waiting.is_sorted_by(|a, b| a.1 <= b.1), "{}", waiting.len());
    assert_eq!(HashSet::<Cell>::from_iter(waiting.iter().map(|&(cell, _)| cell)).len(), waiting.len());
}
