//! What is asked where a picture leaves doubt, and ends as people point at them.

use image::{Rgb, RgbImage, imageops};
use mazeway::settings::{Settings, Value};
use mazeway::{Cell, Direction, Outcome, Route};
use mazeway_io::{Error, ErrorKind, Offer, Place, Query, ReadOptions, Region, Solution, parse};

use crate::render::*;

fn follow(offer: &Offer, file: &[u8], mut query: Query) -> Result<Solution, Error> {
    let mut options = ReadOptions::default();
    for fix in &offer.fixes {
        let value = if fix.value.is_empty() { Value::Switch(true) } else { Value::Text(fix.value.clone()) };
        assert!(options.set(fix.option, &value)? || query.set(fix.option, &value)?, "{fix:?}");
    }
    parse(file, &options)?.solve(&query)
}

fn between(start: impl Into<Place>, goal: impl Into<Place>) -> Query {
    Query { start: Some(start.into()), goals: vec![goal.into()], ..Query::default() }
}

fn ask(image: &RgbImage, query: &Query) -> Result<Solution, Error> {
    parse(png(image.clone()), &ReadOptions::default())?.solve(query)
}

/// The wall between two rooms, near the middle of the maze's solution.
fn doorway_on_the_way(scene: &Scene) -> Cell {
    let route = scene.grid.solve(scene.recipe.entrance(), scene.recipe.exit()).unwrap().unwrap();
    route.cells().skip(route.moves() / 2).find(|cell| cell.row % 2 == 1 && cell.col % 2 == 0).unwrap()
}

#[test]
fn each_pair_of_three_openings_is_offered_and_leads_to_its_route() {
    let third = Cell::new(9, 0);
    let scene = Scene::new(9, 2).with_walls(&[third], false);
    let (file, entrance, exit) = (png(scene.render()), scene.recipe.entrance(), scene.recipe.exit());
    let offers = solve(file.clone()).unwrap_err().offers();
    assert!(offers.iter().all(|offer| offer.is_complete() && !offer.assumes.is_empty()), "{offers:?}");
    let solutions: Vec<_> = offers.iter().map(|offer| follow(offer, &file, Query::default()).unwrap()).collect();
    for (from, to) in [(entrance, exit), (entrance, third), (third, exit)] {
        assert!(solutions.iter().any(|solution| scene.joins(solution.outcome.route().unwrap(), from, to)));
    }
    assert!(scene.joins(solutions[0].outcome.route().unwrap(), entrance, exit), "the farthest pair comes first");
}

#[test]
fn a_best_guess_says_that_it_is_one() {
    let scene = Scene::new(9, 2).with_walls(&[Cell::new(9, 0)], false);
    let solution = ask(&scene.render(), &Query { best_guess: true, ..Query::default() }).unwrap();
    assert!(scene.joins(solution.outcome.route().unwrap(), scene.recipe.entrance(), scene.recipe.exit()));
    assert!(solution.remarks[0].starts_with("unsure: "), "{:?}", solution.remarks);
}

#[test]
fn the_mazes_of_a_page_are_offered_in_reading_order() {
    let scenes = [0, 1, 2, 3].map(|seed| Scene::new(9, seed));
    let size = scenes[0].size;
    let corner = |at: usize| (at as u32 % 2 * size, at as u32 / 2 * size);
    let mut page = RgbImage::new(2 * size, 2 * size);
    for (at, scene) in scenes.iter().enumerate() {
        imageops::replace(&mut page, &scene.render(), corner(at).0.into(), corner(at).1.into());
    }
    let file = png(page);
    let error = solve(file.clone()).unwrap_err();
    assert!(error.to_string().contains("4 mazes"), "{error}");
    assert_eq!(error.offers().len(), 4);
    for (at, (offer, scene)) in error.offers().iter().zip(&scenes).enumerate() {
        let on_page = follow(offer, &file, Query::default()).unwrap();
        let alone = solve(png(scene.render())).unwrap();
        let start = Cell::new(alone.start.row + corner(at).1 as usize, alone.start.col + corner(at).0 as usize);
        let moves = |solution: &Solution| solution.outcome.route().unwrap().moves();
        assert!(on_page.start.manhattan(start) <= 3 && moves(&on_page).abs_diff(moves(&alone)) <= 10, "maze {at}");
    }
    let fifth = parse(file, &ReadOptions { maze: Some(5), ..ReadOptions::default() }).unwrap_err();
    assert!(fifth.to_string().contains("holds 4"), "{fifth}");
}

#[test]
fn a_named_place_is_the_opening_there_or_else_the_nearest_floor() {
    let scene = Scene::new(9, 2).with_walls(&[Cell::new(9, 0)], false);
    let image = scene.render();
    for (start, goal, from, to) in [
        (Place::Named(Region::Left), Place::Named(Region::BottomRight), Cell::new(9, 0), scene.recipe.exit()),
        (Place::Named(Region::TopRight), Place::Named(Region::Centre), Cell::new(1, 17), Cell::new(9, 9)),
        (Place::Named(Region::Top), Place::Percent { down: 50.0, across: 50.0 }, Cell::new(0, 1), Cell::new(9, 9)),
    ] {
        let solution = ask(&image, &between(start, goal)).unwrap();
        assert!(scene.joins(solution.outcome.route().unwrap(), from, to), "{start} to {goal}");
    }
}

#[test]
fn an_end_on_the_edge_of_a_wall_moves_to_its_own_side_and_says_so() {
    let scene = tight(1);
    let wall = (1..9).map(|col| Cell::new(9, 2 * col)).find(|&cell| scene.grid.is_wall(cell)).unwrap();
    let (row, first_col) = (scene.middle(wall).row, wall.col / 2 * 24);
    for (col, room) in [(first_col, wall.col - 1), (first_col + 3, wall.col + 1)] {
        let solution = ask(&scene.render(), &between((row, col), scene.middle((17, 17)))).unwrap();
        assert!(scene.joins(solution.outcome.route().unwrap(), (9, room), (17, 17)));
        assert!(solution.remarks[0].starts_with(&format!("moved the start from {row},{col}")));
    }
}

#[test]
fn an_end_amid_a_wall_is_asked_about_with_both_sides_offered() {
    let scene = Scene { wall: 5.0 / 25.0, size: 9 * 25 + 5, ..tight(1) };
    let way_round = |wall: &Cell| scene.grid.solve((9, wall.col - 1), (9, wall.col + 1)).unwrap().unwrap().moves();
    let wall = (1..9).map(|col| Cell::new(9, 2 * col)).max_by_key(way_round).unwrap();
    let (file, query) = (png(scene.render()), between(scene.middle(wall), scene.middle((17, 17))));
    let error = ask(&scene.render(), &query).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BadEnd);
    let solutions: Vec<_> = error.offers().iter().map(|offer| follow(offer, &file, query.clone()).unwrap()).collect();
    for room in [wall.col - 1, wall.col + 1] {
        let is_from_room = |solution: &Solution| scene.joins(solution.outcome.route().unwrap(), (9, room), (17, 17));
        assert!(solutions.iter().any(is_from_room), "{error:?}");
    }
}

#[test]
fn an_end_on_a_letter_goes_to_the_floor_around_it() {
    let scene = Scene { size: 400, ..Scene::new(9, 1) };
    let (mut image, room) = (scene.render(), scene.middle((13, 5)));
    paint(&mut image, room, BLACK, letter(6));
    let solution = ask(&image, &between(room, scene.middle((1, 17)))).unwrap();
    assert!(scene.joins(solution.outcome.route().unwrap(), (13, 5), (1, 17)));
}

#[test]
fn an_end_on_a_marker_that_fills_a_dead_end_leaves_its_rim() {
    let grid = Scene::new(9, 1).closed().grid;
    let is_dead_end =
        |room: &Cell| Direction::STRAIGHT.iter().filter(|&&way| grid.is_wall(room.step(way))).count() == 3;
    let rooms = (0..81).map(|at| Cell::new(at / 9 * 2 + 1, at % 9 * 2 + 1));
    let ends: Vec<_> =
        rooms.filter(is_dead_end).map(|room| Cell::new(25 * room.row + 12, 25 * room.col + 12)).collect();
    let (start, goal) = (ends[0], ends[ends.len() - 1]);
    let mut image = enlarged(&pixels(&grid), 25);
    for (centre, colour) in [(start, GREEN), (goal, BLUE)] {
        paint(&mut image, centre, BLACK, disc(13));
        paint(&mut image, centre, colour, disc(11));
    }
    let solution = ask(&image, &between(start, goal)).unwrap();
    assert!(solution.outcome.route().is_some() && solution.start.manhattan(start) <= 25);
}

#[test]
fn given_ends_let_no_route_through_a_crack() {
    let scene = tight(1);
    let doorway = doorway_on_the_way(&scene);
    let scene = scene.with_walls(&[doorway], true);
    let mut image = scene.render();
    paint(&mut image, scene.middle(doorway), WHITE, |x, y| y == 0 && x.abs() <= 4);
    let error = ask(&image, &between(scene.middle((1, 1)), scene.middle((17, 17)))).unwrap_err();
    assert!(error.to_string().contains("crack"), "{error}");
}

#[test]
fn no_threshold_lets_a_route_cross_a_line() {
    let scene = Scene { size: 400, ..Scene::new(9, 1) };
    let doorway = doorway_on_the_way(&scene);
    let mut image = scene.render();
    let closed = scene.with_walls(&[doorway], true);
    for (pixel, shut) in image.pixels_mut().zip(closed.render().pixels()) {
        *pixel = if pixel == shut { *pixel } else { Rgb([shut[0].max(70); 3]) };
    }
    let maze = parse(png(image), &ReadOptions { threshold: Some(85.0), ..ReadOptions::default() }).unwrap();
    let error = maze.solve(&between(closed.middle((1, 1)), closed.middle((17, 17)))).unwrap_err();
    assert!(error.to_string().contains("crosses a line"), "{error}");
}

#[test]
fn a_clean_maze_with_one_wall_too_many_has_no_way() {
    for seed in 0..5 {
        let scene = Scene::new(9, seed);
        let doorway = doorway_on_the_way(&scene);
        let solution = solve(png(scene.with_walls(&[doorway], true).render())).unwrap();
        assert!(matches!(solution.outcome, Outcome::NoRoute), "seed {seed}");
    }
}

#[test]
fn a_passage_that_may_run_under_another_is_no_dead_end() {
    let (bank, lane) = ("#...##...##...#", "#.............#");
    let (top, side) = ("######...######", "#...#######...#");
    let rows = [[top].as_slice(), &[bank; 3], &[side], &[lane; 3], &[side], &[bank; 3], &[top]].concat();
    let error = solve(png(enlarged(&art(&rows), 4))).unwrap_err();
    assert!(error.to_string().contains("cross"), "{error}");
}

#[test]
fn no_route_goes_round_dark_paths_unasked() {
    let grid = Scene::new(9, 1).closed().grid;
    let mut image = pixels(&grid);
    imageops::invert(&mut image);
    // Stubs off the lattice of rooms, as a hand draws them.
    [(0, 1, GREEN), (18, 17, RED)].into_iter().for_each(|(y, x, colour)| image.put_pixel(x, y, Rgb(colour)));
    let mut page = RgbImage::from_pixel(23, 23, Rgb(WHITE));
    imageops::replace(&mut page, &image, 2, 2);
    let file = png(page);
    let along_paths = grid.solve((1, 1), (17, 17)).unwrap().unwrap().moves() + 2;
    let solutions = solve(file.clone()).map_or_else(
        |error| error.offers().iter().filter_map(|offer| follow(offer, &file, Query::default()).ok()).collect(),
        |solution| vec![solution],
    );
    assert!(solutions.iter().any(|solution| solution.outcome.route().map(Route::moves) == Some(along_paths)));
}

#[test]
fn one_green_marker_and_several_red_ones_are_checked_like_a_pair() {
    let scene = Scene { size: 400, ..Scene::new(9, 2).closed() };
    let wall = (1..9).map(|col| Cell::new(9, 2 * col)).find(|&cell| scene.grid.is_wall(cell)).unwrap();
    let mut image = scene.render();
    paint(&mut image, scene.middle(wall), GREEN, disc(7));
    [(1, 17), (17, 1)].into_iter().for_each(|room| paint(&mut image, scene.middle(room), RED, disc(7)));
    assert!(solve(png(image)).unwrap_err().to_string().contains("may hide a wall"));
}
