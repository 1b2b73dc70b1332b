//! Random mixes of rules and stops, against a plain search over cell, keys and stops.

mod common;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use common::{Rng, floor_cell, rng};
use mazeway::walk::Order;
use mazeway::{
    Batch, Cell, Diagonal, Error, Grid, Hex, Link, Map, Neighbours, Options, Outcome, Position, Price, Route, Rules,
    Searcher, Trip, Wrap,
};
use rand::RngExt;
use rand::seq::IndexedRandom;

struct Case {
    grid: Grid,
    rules: Rules,
    options: Options,
    start: Cell,
    goals: Vec<Cell>,
    via: Vec<Cell>,
    visit: Vec<Cell>,
    blocked: Vec<Cell>,
}

/// The cell, the keys held, the stops visited, and how many of those in order were passed.
type State = (Cell, u32, u32, usize);

impl Case {
    fn random(rng: &mut Rng, has_errands: bool) -> Self {
        let floors = rng.random_bool(0.4).then(|| rng.random_range(1..5));
        let longest = if rng.random_bool(0.1) && !has_errands { 34 } else { 5 };
        let (rows, cols) = (2 * rng.random_range(1..5) * floors.unwrap_or(1), 2 * rng.random_range(1..longest));
        let (walls, terrain) = (rng.random_range(0.0..0.45), rng.random_bool(0.4));
        let mut cost = |at| match rng.random_bool(walls) && at > 0 {
            true => f64::INFINITY,
            false => *[1.0, 0.5, 2.0, 7.25][..if terrain { 4 } else { 1 }].choose(rng).unwrap(),
        };
        let grid = Grid::from_costs(rows, cols, (0..rows * cols).map(&mut cost).collect()).unwrap();
        let cells = |rng: &mut Rng, chance, most: usize| -> Vec<_> {
            let count = if rng.random_bool(chance) { rng.random_range(1..=most) } else { 0 };
            (0..count).map(|_| floor_cell(rng, &grid)).collect()
        };
        let named = |cell| Position::of(cell, floors.map(|floors| rows / floors));
        let links = |rng: &mut Rng| -> Vec<_> {
            let starts = cells(rng, 0.35, 6).into_iter();
            let costs = [None, None, Some(0.0), Some(3.5)];
            starts
                .map(|from| Link {
                    from: named(from),
                    to: named(floor_cell(rng, &grid)),
                    cost: *costs.choose(rng).unwrap(),
                })
                .collect()
        };
        let signs = |rng: &mut Rng, chance, symbols: &[char]| {
            let cells = std::collections::BTreeSet::from_iter(cells(rng, chance, 9));
            cells.into_iter().map(|cell| (*symbols.choose(rng).unwrap(), named(cell))).collect()
        };
        let hex = rng.random_bool(0.3).then(|| *[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ].choose(rng).unwrap());
        let wrap = rng.random_bool(0.3).then(|| *[Wrap::LeftRight, Wrap::TopBottom, Wrap::Both].choose(rng).unwrap());
        let errands = if has_errands { 0.5 } else { 0.0 };
        let rules = Rules {
            floors,
            stairs: floors
                .filter(|_| rng.random_bool(0.4))
                .map(|_| cells(rng, 1.0, rows * cols).into_iter().map(named).collect()),
            arrows: signs(rng, 0.3, &['^', 'v', '<', '>']),
            keys: signs(rng, errands, &['a', 'b', 'c', 'A', 'B', 'C']),
            neighbours: Neighbours { hex, wrap, links: links(rng), jumps: links(rng) },
        };
        let rules = if rng.random_bool(0.1) && floors.is_none() { Rules::default() } else { rules };
        let diagonals = [Diagonal::Never, Diagonal::Strict, Diagonal::Touch, Diagonal::Always];
        let options = Options {
            diagonal: if rules.neighbours.hex.is_some() { Diagonal::Never } else { *diagonals.choose(rng).unwrap() },
            price: rng.random_bool(0.3).then_some(Price::Mean),
            ..Options::default()
        };
        let (via, visit, blocked) = (cells(rng, errands, 3), cells(rng, errands, 5), cells(rng, 0.2, 3));
        let goals = cells(rng, if via.len() + visit.len() > 0 { 0.6 } else { 1.0 }, 3);
        let start = floor_cell(rng, &grid);
        Self { grid: grid.with_rules(rules.clone()).unwrap(), rules, options, start, goals, via, visit, blocked }
    }

    fn trip(&self) -> Trip<'_> {
        Trip { start: self.start, goals: &self.goals, via: &self.via, visit: &self.visit, blocked: &self.blocked }
    }

    fn sign(&self, cell: Cell, test: fn(&char) -> bool) -> Option<char> {
        let signs = self
            .rules
            .arrows
            .0
            .iter()
            .filter(|_| test(&'^'))
            .chain(self.rules.keys.0.iter().filter(|sign| test(&sign.0)));
        signs.filter(|sign| sign.1 == self.grid.position(cell)).map(|sign| sign.0).next()
    }

    fn is_free(&self, cell: Cell) -> bool {
        !self.grid.is_wall(cell) && (cell == self.start || !self.blocked.contains(&cell))
    }

    fn beside(&self, cell: Cell, [up, down, right]: [i64; 3]) -> Option<Cell> {
        let (floors, wrap) = (self.rules.floors.unwrap_or(1) as i64, self.rules.neighbours.wrap);
        let (rows, cols) = (self.grid.rows() as i64 / floors, self.grid.cols() as i64);
        let (floor, mut row, mut col) =
            (cell.row as i64 / rows + up, cell.row as i64 % rows + down, cell.col as i64 + right);
        if matches!(wrap, Some(Wrap::TopBottom | Wrap::Both)) {
            row = row.rem_euclid(rows);
        }
        if matches!(wrap, Some(Wrap::LeftRight | Wrap::Both)) {
            col = col.rem_euclid(cols);
        }
        let is_inside = (0..floors).contains(&floor) && (0..rows).contains(&row) && (0..cols).contains(&col);
        is_inside.then(|| Cell::new((floor * rows + row) as usize, col as usize)).filter(|&next| self.is_free(next))
    }

    /// Each step from `cell` and its cost, doors aside.
    fn steps(&self, cell: Cell) -> Vec<(Cell, f64)> {
        let Neighbours { hex, links, jumps, .. } = &self.rules.neighbours;
        let (Cell { row, col }, rule) = (self.grid.position(cell).cell, self.options.diagonal);
        let price = |to| match self.options.price {
            Some(Price::Mean) => (self.grid.cost(cell) + self.grid.cost(to)) / 2.0,
            _ => self.grid.cost(to),
        };
        let is_guarded = |cell| self.sign(cell, |sign| *sign == '^' || sign.is_ascii_uppercase()).is_some();
        let is_stair =
            |cell| self.rules.stairs.as_ref().is_none_or(|stairs| stairs.contains(&self.grid.position(cell)));
        let mut steps = Vec::new();
        for offset @ [up, down, right] in (0..27).map(|at| [at / 9 - 1, at / 3 % 3 - 1, at % 3 - 1]) {
            let axes = offset.iter().filter(|&&part| part != 0).count();
            let Some(next) = self.beside(cell, offset).filter(|_| axes > 0) else { continue };
            let sides = [[up, 0, 0], [0, down, 0], [0, 0, right]].into_iter().filter(|side| *side != [0; 3]);
            let free_sides = sides.filter_map(|side| self.beside(cell, side)).filter(|&side| !is_guarded(side)).count();
            let is_neighbour = axes == 1
                || match (hex, rule) {
                    (Some(Hex::OddR), _) => up == 0 && right == [-1, 1][row % 2],
                    (Some(Hex::EvenR), _) => up == 0 && right == [1, -1][row % 2],
                    (Some(Hex::OddQ), _) => up == 0 && down == [-1, 1][col % 2],
                    (Some(Hex::EvenQ), _) => up == 0 && down == [1, -1][col % 2],
                    (None, Diagonal::Never) => false,
                    (None, Diagonal::Strict) => axes == 2 && free_sides == 2,
                    (None, Diagonal::Touch) => axes == 2 && free_sides >= 1,
                    (None, Diagonal::Always) => true,
                };
            let may_climb = up == 0 || self.rules.stairs.is_none() || axes == 1 && is_stair(cell) && is_stair(next);
            let [any_right, any_down] = [[Hex::OddR, Hex::EvenR], [Hex::OddQ, Hex::EvenQ]]
                .map(|kinds| hex.is_some_and(|hex| kinds.contains(&hex)));
            let obeys_arrow = match self.sign(cell, |sign| *sign == '^') {
                None => true,
                Some(arrow @ ('^' | 'v')) => {
                    up == 0 && down == if arrow == '^' { -1 } else { 1 } && (right == 0 || any_right)
                }
                Some(arrow) => up == 0 && right == if arrow == '<' { -1 } else { 1 } && (down == 0 || any_down),
            };
            if is_neighbour && may_climb && obeys_arrow {
                steps.push((next, price(next) * if hex.is_some() { 1.0 } else { (axes as f64).sqrt() }));
            }
        }
        let back = links.iter().map(|link| Link { from: link.to, to: link.from, ..*link });
        for Link { from, to, cost } in links.iter().chain(jumps).copied().chain(back) {
            let to = self.grid.cell_at(to).unwrap();
            if from == self.grid.position(cell) && self.is_free(to) {
                steps.push((to, cost.unwrap_or(price(to))));
            }
        }
        steps
    }

    fn arrive(&self, (_, keys, visited, passed): State, cell: Cell) -> State {
        let key = self.sign(cell, char::is_ascii_lowercase).map_or(0, |key| 1 << (key as u8 - b'a'));
        let visits = (0..self.visit.len()).filter(|&at| self.visit[at] == cell).fold(0, |bits, at| bits | 1 << at);
        (
            cell,
            keys | key,
            visited | visits,
            passed + self.via[passed..].iter().take_while(|&&stop| stop == cell).count(),
        )
    }

    fn moves(&self, state: State) -> impl Iterator<Item = (State, f64)> {
        let is_open = move |cell| {
            self.sign(cell, char::is_ascii_uppercase).is_none_or(|door| state.1 >> (door as u8 - b'A') & 1 == 1)
        };
        self.steps(state.0)
            .into_iter()
            .filter(move |step| is_open(step.0))
            .map(move |(to, cost)| (self.arrive(state, to), cost))
    }

    fn is_over(&self, (cell, _, visited, passed): State) -> bool {
        visited.count_ones() as usize == self.visit.len()
            && passed == self.via.len()
            && (self.goals.is_empty() || self.goals.contains(&cell))
    }

    /// Every state that `starts` reach, the cheapest first.
    fn flood(&self, starts: &[Cell]) -> impl Iterator<Item = (State, f64)> + use<'_> {
        let first = starts.iter().map(|&start| Reverse((0, self.arrive(State::default(), start))));
        let (mut queue, mut seen) = (BinaryHeap::from_iter(first), HashSet::new());
        std::iter::from_fn(move || {
            let Reverse((cost, state)) = std::iter::from_fn(|| queue.pop()).find(|entry| seen.insert(entry.0.1))?;
            let cost = f64::from_bits(cost);
            queue.extend(self.moves(state).map(|(next, step)| Reverse(((cost + step).to_bits(), next))));
            Some((state, cost))
        })
    }

    fn cheapest(&self) -> Option<f64> {
        self.flood(&[self.start]).find(|found| self.is_over(found.0)).map(|found| found.1)
    }

    /// Follows `route` by the rules, and gives the least that it can cost.
    fn replay(&self, route: &Route) -> f64 {
        let (mut state, mut cost) = (self.arrive(State::default(), self.start), 0.0);
        assert_eq!((route.start(), route.cells().count()), (self.start, route.moves() + 1));
        for cell in route.cells().skip(1) {
            let moves = self.moves(state).filter(|(next, _)| next.0 == cell);
            let (next, step) = moves.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a move that the rules allow");
            (state, cost) = (next, cost + step);
        }
        assert!(self.is_over(state) && route.goal() == state.0);
        assert_eq!(HashSet::<&Cell>::from_iter(route.stops()), self.via.iter().chain(&self.visit).collect());
        cost
    }
}

fn is_close(a: f64, b: f64) -> bool {
    a == b || (a - b).abs() <= 1e-9 * a.min(b)
}

fn compare(cases: u64, has_errands: bool) {
    let (mut searcher, mut solved) = (Searcher::new(), 0);
    for seed in 0..cases {
        let rng = &mut rng(seed);
        let mut case = Case::random(rng, has_errands);
        for _ in 0..2 {
            let outcome = searcher.travel(&case.grid, case.trip(), &case.options, &mut || false).unwrap();
            assert_eq!(outcome.route().is_some(), case.cheapest().is_some(), "seed {seed}");
            if let Some((route, cheapest)) = outcome.route().zip(case.cheapest()) {
                assert!(is_close(route.cost(), cheapest), "seed {seed}: {} for {cheapest}", route.cost());
                assert!(is_close(case.replay(route), cheapest) && route.is_exact(), "seed {seed}");
                solved += 1;
            }
            let edited = Cell::new(rng.random_range(0..case.grid.rows()), rng.random_range(0..case.grid.cols()));
            if ![&[case.start][..], &case.goals, &case.via, &case.visit].concat().contains(&edited) {
                case.grid.set_wall(edited, !case.grid.is_wall(edited)).unwrap();
            }
        }
    }
    assert!(solved > cases && solved < 2 * cases - cases / 10, "{solved} had a route");
}

#[test]
fn routes_over_any_neighbours_are_the_cheapest() {
    compare(2500, false);
}

#[test]
fn routes_with_keys_and_stops_are_the_cheapest() {
    compare(1200, true);
}

#[test]
fn backtracking_finds_a_lawful_route_whenever_there_is_one() {
    for seed in 0..600 {
        let case = Case { options: Options::default(), ..Case::random(&mut rng(seed), seed % 2 == 0) };
        let (outcome, dead_ends) =
            Searcher::new().backtrack(&case.grid, case.trip(), Order::default(), None, &mut || false).unwrap();
        assert_eq!(outcome.route().is_some(), case.cheapest().is_some(), "seed {seed}");
        if let Some(route) = outcome.route() {
            assert!(
                case.replay(route) <= route.cost() + 1e-9 && !route.cells().any(|cell| dead_ends.get(cell)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_field_has_the_costs_from_its_sources_and_the_cheapest_steps_to_them() {
    for seed in 0..250 {
        let case = Case { blocked: Vec::new(), ..Case::random(&mut rng(seed), false) };
        let field = case.grid.distances(&case.goals, &case.options, None).unwrap();
        let reached: Vec<_> = case.flood(&case.goals).collect();
        assert!(reached.iter().all(|&((cell, ..), cost)| is_close(field.cost(cell), cost)), "seed {seed}");
        assert_eq!(field.reached().count(), reached.len());
        let way: Vec<_> = std::iter::successors(Some(case.start), |&cell| field.next_step(cell)).take(10_000).collect();
        let source = field.nearest_sources().unwrap()[case.start.row * case.grid.cols() + case.start.col];
        assert_eq!(case.goals.get(source as usize), case.cheapest().and(way.last()), "seed {seed}");
        let step = |&[from, to]: &[Cell; 2]| {
            case.steps(from).into_iter().filter(|step| step.0 == to).map(|step| step.1).reduce(f64::min)
        };
        let cost = way.array_windows().map(step).sum::<Option<f64>>().expect("steps that the rules allow");
        let is_directed = !case.rules.arrows.0.is_empty() || !case.rules.neighbours.jumps.is_empty();
        assert!(!is_directed || is_close(cost, case.cheapest().unwrap_or(0.0)), "seed {seed}");
    }
}

#[test]
fn a_batch_gives_what_single_searches_do() {
    for seed in 0..40 {
        let rng = &mut rng(seed);
        let case = Case::random(rng, true);
        let queries: Vec<_> = (0..8).map(|_| (floor_cell(rng, &case.grid), floor_cell(rng, &case.grid))).collect();
        let mut single = queries.iter().map(|&(start, goal)| {
            Searcher::new().travel(
                &case.grid,
                Trip { start, goals: &[goal], ..case.trip() },
                &case.options,
                &mut || false,
            )
        });
        let map = Map::Trips(&case.grid, &case.options, case.trip());
        let check = |answer| {
            assert_eq!(Some(answer), single.next(), "seed {seed}");
            Ok::<_, Error>(())
        };
        Batch::new(None).run(map, &queries, &mut || false, check).unwrap();
        assert!(single.next().is_none());
    }
}

/// The cheapest way by all `stops`, by Bellman's table.
fn best_order(grid: &Grid, start: Cell, stops: &[Cell]) -> f64 {
    let costs = |from| {
        let field = grid.distances(&[from], &Options::default(), None).unwrap();
        Vec::from_iter(stops.iter().map(|&stop| field.cost(stop)))
    };
    let (first, between) = (costs(start), Vec::from_iter(stops.iter().copied().map(costs)));
    let mut table = vec![vec![f64::INFINITY; stops.len()]; 1 << stops.len()];
    for (set, last) in (1..table.len())
        .flat_map(|set| (0..stops.len()).map(move |last| (set, last)))
        .filter(|(set, last)| set >> last & 1 == 1)
    {
        let before = table[set ^ 1 << last].iter().zip(&between).map(|(cost, onward)| cost + onward[last]);
        table[set][last] = if set == 1 << last { first[last] } else { before.fold(f64::INFINITY, f64::min) };
    }
    table[table.len() - 1].iter().copied().fold(f64::INFINITY, f64::min)
}

#[test]
fn many_stops_are_put_in_the_best_order() {
    for seed in 0..25 {
        let rng = &mut rng(seed);
        let costs = (0..900).map(|_| if seed % 2 == 0 { 1.0 } else { rng.random_range(1.0..9.0) });
        let grid = Grid::from_costs(30, 30, costs.collect()).unwrap();
        let stops: Vec<_> = (0..13).map(|_| floor_cell(rng, &grid)).collect();
        let trip = Trip { start: floor_cell(rng, &grid), visit: &stops, ..Trip::default() };
        let route =
            Searcher::new().travel(&grid, trip, &Options::default(), &mut || false).unwrap().into_route().unwrap();
        assert!(route.is_exact() && is_close(route.cost(), best_order(&grid, trip.start, &stops)), "seed {seed}");
    }
}

#[test]
fn past_what_can_be_proven_the_order_is_good_and_says_so() {
    let grid = Grid::from_costs(12, 12, vec![1.0; 144]).unwrap();
    let keys = [('a', (11, 11)), ('A', (0, 1))].into_iter().collect();
    let all: Vec<_> = grid.floor().cells().collect();
    for rules in [Rules::default(), Rules { keys, ..Rules::default() }] {
        let grid = grid.clone().with_rules(rules.clone()).unwrap();
        let trip = Trip { visit: &all, ..Trip::default() };
        let route =
            Searcher::new().travel(&grid, trip, &Options::default(), &mut || false).unwrap().into_route().unwrap();
        assert!(!route.is_exact() && route.stops().len() == 144 && route.moves() <= 143 * 11 / 10, "{}", route.moves());
        let turn = |cell| route.stops().iter().position(|&stop| stop == Cell::from(cell));
        assert!(rules == Rules::default() || turn((11, 11)) < turn((0, 1)));
    }
}

#[test]
fn the_nearest_cell_may_be_on_another_floor() {
    let grid = Grid::from_rows(&["...", "###", "##."], '#').unwrap();
    let grid = grid.with_rules(Rules { floors: Some(3), ..Rules::default() }).unwrap();
    let options = Options { nearest: true, ..Options::default() };
    let outcome = Searcher::new().search(&grid, (0, 0), &[grid.cell_at((2, 0, 2)).unwrap()], &options).unwrap();
    assert!(matches!(outcome, Outcome::Partial(route) if route.goal() == Cell::new(0, 2)));
}

#[test]
fn what_has_no_meaning_is_refused_by_name() {
    let ruled = |rules| Grid::from_rows(&["..#", "...", "..."], '#').unwrap().with_rules(rules);
    let with = |neighbours| ruled(Rules { neighbours, ..Rules::default() });
    let (plain, hex) = (Neighbours::default, Some(Hex::OddR));
    let (hexagons, any_angle) =
        (with(Neighbours { hex, ..plain() }).unwrap(), Options { any_angle: true, ..Options::default() });
    let locked = ruled(Rules { keys: [('A', (1, 1))].into_iter().collect(), ..Rules::default() }).unwrap();
    let (wide, ends) = (Grid::from_costs(40, 40, vec![1.0; 1600]).unwrap(), [Cell::default()]);
    let all = Trip { visit: &Vec::from_iter(wide.floor().cells()), ..Trip::default() };
    let refusals = [
        (Searcher::new().search(&hexagons, (1, 1), &ends, &any_angle).err(), "any_angle can't be used with hex cells"),
        (hexagons.prepare(&Options::default()).err(), "hex can't be used with a prepared map"),
        (locked.distances(&ends, &Options::default(), None).err(), "keys can't be used with distances"),
        (with(Neighbours { hex, wrap: Some(Wrap::Both), ..plain() }).err(), "odd number of rows"),
        (with(Neighbours { links: vec![Link::new((0, 0), (0, 2))], ..plain() }).err(), "link's end 0,2 is on a wall"),
        (with(Neighbours { jumps: vec![Link::new((0, 0), (0, 0, 1))], ..plain() }).err(), "has no floors"),
        (ruled(Rules { floors: Some(2), ..Rules::default() }).err(), "floors of one size"),
        (ruled(Rules { stairs: Some(Vec::new()), ..Rules::default() }).err(), "stairs can't be used"),
        (Searcher::new().travel(&wide, all, &Options::default(), &mut || false).err(), "the limit is 1000"),
    ];
    for (error, cause) in refusals {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(cause)), "{error:?} for {cause}");
    }
}
