//! Where the ends of a picture come from.

use std::f64::consts::PI;

use image::{Rgb, RgbImage, imageops};
use mazeway::Cell;
use mazeway_io::{Error, Query, ReadOptions, parse};

use crate::render::*;

fn options_to_pass(error: Error) -> Vec<&'static str> {
    error.offers()[0].fixes.iter().map(|fix| fix.option).collect()
}

#[test]
fn green_starts_and_markers_outrank_openings() {
    for (scene, quality) in [(Scene::new(9, 1), None), (Scene::new(9, 2).closed(), Some(70))] {
        let mut image = scene.render();
        paint(&mut image, scene.middle((15, 3)), GREEN, disc(6));
        paint(&mut image, scene.middle((5, 13)), RED, disc(4));
        let solution = solve(quality.map_or(png(image.clone()), |quality| jpeg(&image, quality))).unwrap();
        assert!(solution.start.manhattan(scene.middle((15, 3))) <= 2);
        assert!(scene.joins(solution.outcome.route().unwrap(), (15, 3), (5, 13)));
    }
}

#[test]
fn a_marker_that_covers_walls_opens_no_short_cut() {
    let scene = Scene::new(9, 2).closed();
    let mut image = scene.render();
    let pitch = scene.middle((1, 1)).manhattan(scene.middle((1, 3))) as i32;
    paint(&mut image, scene.middle((9, 9)), GREEN, disc(pitch * 3 / 4));
    paint(&mut image, scene.middle((1, 17)), RED, disc(4));
    assert!(solve(png(image)).unwrap_err().to_string().contains("may hide a wall"));
}

#[test]
fn single_pixels_mark_the_ends_and_the_nearest_goal_wins() {
    let grid = Scene::new(20, 4).closed().grid;
    let mut image = pixels(&grid);
    [(31, 7, GREEN), (3, 33, RED), (21, 21, RED)]
        .into_iter()
        .for_each(|(y, x, colour)| image.put_pixel(x, y, Rgb(colour)));
    let nearest = [(3, 33), (21, 21)].map(|goal| grid.solve((31, 7), goal).unwrap().unwrap().moves()).into_iter().min();
    let solution = solve(png(image)).unwrap();
    assert_eq!((solution.start, solution.outcome.route().map(|route| route.moves())), (Cell::new(31, 7), nearest));
}

#[test]
fn a_green_arrow_in_the_margin_picks_the_opening_to_start_from() {
    let scene = Scene::new(9, 1);
    let (mut image, exit) = (scene.render(), scene.middle(scene.recipe.exit()));
    paint(&mut image, Cell::new(exit.row + 14, exit.col), GREEN, |x, y| (-6..6).contains(&y) && 2 * x.abs() <= y + 6);
    assert!(solve(png(image)).unwrap().start.manhattan(exit) <= 4);
}

#[test]
fn badges_in_wall_ink_mark_a_closed_maze() {
    let scene = Scene { wall: 0.08, size: 400, ..Scene::new(8, 1).closed() };
    let mut image = scene.render();
    let rooms = (0..64).map(|at| Cell::new(at / 8 * 2 + 1, at % 8 * 2 + 1));
    let is_dead_end = |room: &Cell| {
        mazeway::Direction::STRAIGHT.iter().filter(|&&way| scene.grid.is_wall(room.step(way))).count() == 3
    };
    let dead_ends: Vec<_> = rooms.filter(is_dead_end).collect();
    let ends = [dead_ends[0], dead_ends[dead_ends.len() - 1]];
    ends.iter().for_each(|&end| paint(&mut image, scene.middle(end), BLACK, disc(11)));
    assert!(scene.joins(solve(png(image)).unwrap().outcome.route().unwrap(), ends[0], ends[1]));
}

#[test]
fn a_round_maze_with_one_opening_is_solved_to_its_centre() {
    let recipe = recipe(6, 18, 5);
    let view = Box::new(|(x, y): Point| (y.atan2(x) / PI, (0.65 - x.hypot(y)) / 0.3));
    let scene = Scene { grid: recipe.grid().unwrap(), recipe, size: 500, view, ..Scene::new(6, 5) };
    let mut image = scene.render();
    // The button of a window.
    paint(&mut image, Cell::new(6, 6), RED, disc(4));
    let solution = solve(png(image)).unwrap();
    assert!(solution.goal().manhattan(Cell::new(250, 250)) <= 3);
    assert!(scene.joins(solution.outcome.route().unwrap(), scene.recipe.entrance(), scene.recipe.exit()));
}

#[test]
fn the_route_never_goes_round_the_outside() {
    let scene = Scene::new(9, 0).closed().with_walls(&[Cell::new(3, 0), Cell::new(15, 0)], false);
    for scene in
        [scene, Scene::new(9, 5).closed().with_walls(&[Cell::new(3, 0), Cell::new(15, 0)], false).seen_from(30.0, 0.0)]
    {
        assert!(scene.joins(solve(png(scene.render())).unwrap().outcome.route().unwrap(), (3, 0), (15, 0)));
    }
}

#[test]
fn a_wide_opening_is_one_opening() {
    let scene = Scene::new(12, 1)
        .with_walls(&(1..8).flat_map(|col| [Cell::new(0, col + 6), Cell::new(1, col + 6)]).collect::<Vec<_>>(), false);
    let scene = scene.with_walls(&[Cell::new(0, 1)], true).seen_from(2.0, 0.0);
    assert!(solve(png(scene.render())).unwrap().start.manhattan(scene.middle((0, 10))) < 45);
}

#[test]
fn a_cropped_side_is_no_row_of_openings() {
    let recipe = recipe(30, 30, 1);
    let mut floor = recipe.grid().unwrap().floor().clone();
    floor.set(recipe.entrance(), false);
    floor.set(Cell::new(0, 31), true);
    let image = imageops::crop_imm(&pixels(&mazeway::Grid::from_floor(floor)), 1, 0, 60, 61).to_image();
    let solution = solve(png(image)).unwrap();
    assert_eq!((solution.start, solution.goal()), (Cell::new(0, 30), Cell::new(60, 58)));
}

#[test]
fn doubtful_ends_are_asked_for_and_can_be_given() {
    let third = Scene::new(9, 2).with_walls(&[Cell::new(9, 0)], false);
    for (scene, found) in [(Scene::new(9, 2).closed(), "no openings"), (third, "3 openings")] {
        let maze = parse(png(scene.render()), &ReadOptions::default()).unwrap();
        let error = maze.solve(&Query::default()).unwrap_err();
        assert!(error.to_string().contains(found), "{error}");
        assert_eq!(options_to_pass(error), ["start", "goal"]);
        let query = Query {
            start: Some(scene.middle((1, 17)).into()),
            goals: vec![scene.middle((17, 1)).into()],
            ..Query::default()
        };
        assert!(scene.joins(maze.solve(&query).unwrap().outcome.route().unwrap(), (1, 17), (17, 1)));
    }
}

#[test]
fn an_end_may_lie_in_the_margin_by_an_opening() {
    let scene = Scene::new(9, 3);
    let (maze, entrance) = (parse(png(scene.render()), &ReadOptions::default()).unwrap(), scene.middle((0, 1)));
    let from = |start: Cell| maze.solve(&Query { start: Some(start.into()), ..Query::default() });
    let solution = from(Cell::new(entrance.row - 12, entrance.col)).unwrap();
    assert_eq!(solution.start, Cell::new(entrance.row - 12, entrance.col));
    assert!(scene.joins(solution.outcome.route().unwrap(), scene.recipe.entrance(), scene.recipe.exit()));
    assert!(from(Cell::new(2, 230)).unwrap_err().to_string().contains("outside the maze"));
}

#[test]
fn a_map_of_obstacles_is_not_sealed() {
    let mut image = RgbImage::from_pixel(200, 120, Rgb(WHITE));
    [(30, 60), (90, 100), (40, 150)].into_iter().for_each(|at| paint(&mut image, at.into(), BLACK, disc(20)));
    paint(&mut image, Cell::new(110, 10), GREEN, disc(3));
    paint(&mut image, Cell::new(10, 190), RED, disc(3));
    assert_eq!(solve(png(image)).unwrap().outcome.route().unwrap().moves(), 280);
}

#[test]
fn the_user_may_name_the_walls_and_nothing_else() {
    let file = png(Scene::new(6, 0).render());
    let read = |options: ReadOptions| parse(file.clone(), &options).map(|maze| maze.reading().to_string());
    let walls = |walls: &str| ReadOptions { walls: Some(walls.into()), ..ReadOptions::default() };
    assert_eq!(read(walls("light")).unwrap(), "picture with light walls");
    assert_eq!(options_to_pass(read(walls("#")).unwrap_err()), ["walls"]);
    let error = read(ReadOptions { width: Some(3), ..ReadOptions::default() }).unwrap_err();
    assert!(error.to_string().contains("width"), "{error}");
}

#[test]
fn a_marker_across_a_wall_opens_no_short_cut() {
    let scene = Scene { size: 400, ..Scene::new(9, 2).closed() };
    let wall = (1..9).map(|col| Cell::new(9, 2 * col)).find(|&cell| scene.grid.is_wall(cell)).unwrap();
    let mut image = scene.render();
    paint(&mut image, scene.middle(wall), GREEN, disc(7));
    paint(&mut image, scene.middle((1, 17)), RED, disc(7));
    for file in [png(image.clone()), jpeg(&image, 85)] {
        assert!(solve(file).unwrap_err().to_string().contains("may hide a wall"));
    }
}

#[test]
fn a_rim_does_not_shut_a_marker_in() {
    for seed in 0..4 {
        let scene = Scene { size: 400, ..Scene::new(9, seed).closed() };
        let mut image = scene.render();
        for (room, colour) in [((15, 3), GREEN), ((5, 13), RED)] {
            paint(&mut image, scene.middle(room), BLACK, disc(9));
            paint(&mut image, scene.middle(room), colour, disc(8));
        }
        let solution = solve(if seed % 2 == 0 { png(image) } else { jpeg(&image, 80) }).unwrap();
        assert!(scene.joins(solution.outcome.route().unwrap(), (15, 3), (5, 13)), "seed {seed}");
    }
}

#[test]
fn three_markers_are_no_decoration() {
    let scene = Scene::new(9, 1);
    let mut image = scene.render();
    for (room, colour) in [((15, 3), BLUE), ((5, 13), RED), ((9, 9), RED)] {
        paint(&mut image, scene.middle(room), colour, disc(5));
    }
    assert!(solve(png(image)).unwrap_err().to_string().contains("3 markers"));
}

#[test]
fn two_of_a_set_of_markers_round_the_maze_are_no_ends() {
    let scene = Scene::new(9, 1).closed();
    let mut image = scene.render();
    for place in [scene.middle((1, 1)), scene.middle((1, 17)), Cell::new(224, 10)] {
        paint(&mut image, place, BLUE, disc(5));
    }
    assert!(solve(png(image)).unwrap_err().to_string().contains("can't tell where to start"));
}

#[test]
fn markers_at_both_openings_outrank_a_third_which_is_named() {
    let scene = Scene::new(9, 1);
    let mut image = scene.render();
    for (room, colour) in [((1, 1), GREEN), ((17, 17), RED), ((9, 9), BLUE)] {
        paint(&mut image, scene.middle(room), colour, disc(5));
    }
    let maze = parse(png(image), &ReadOptions::default()).unwrap();
    assert!(scene.joins(maze.solve(&Query::default()).unwrap().outcome.route().unwrap(), (1, 1), (17, 17)));
    assert!(maze.remarks()[0].contains("blue marker"), "{:?}", maze.remarks());
}

#[test]
fn a_word_that_has_lost_some_colour_is_one_marker() {
    let scene = Scene { view: Box::new(|(x, y)| (1.6 * x, 1.6 * y)), size: 400, ..Scene::new(4, 1).closed() };
    let (mut image, room) = (scene.render(), scene.middle((1, 1)));
    for left in [room.col - 14, room.col + 8] {
        paint(&mut image, Cell::new(room.row, left), BLUE, letter(4));
    }
    paint(&mut image, scene.middle((7, 7)), RED, disc(8));
    assert!(scene.joins(solve(jpeg(&image, 95)).unwrap().outcome.route().unwrap(), (1, 1), (7, 7)));
}

#[test]
fn two_dull_pixels_mark_a_smoothed_maze() {
    let scene = Scene::new(9, 1).closed().seen_from(3.0, 0.0);
    let mut image = scene.render();
    paint(&mut image, scene.middle((15, 3)), [34, 177, 76], disc(0));
    paint(&mut image, scene.middle((5, 13)), [136, 0, 21], disc(0));
    assert!(scene.joins(solve(png(image)).unwrap().outcome.route().unwrap(), (15, 3), (5, 13)));
}

#[test]
fn dots_in_wall_ink_mark_a_maze_with_thick_walls() {
    let scene = Scene { wall: 0.25, size: 400, ..Scene::new(8, 1).closed() };
    let mut image = scene.render();
    [(1, 1), (15, 15)].into_iter().for_each(|end| paint(&mut image, scene.middle(end), BLACK, disc(9)));
    for file in [png(image.clone()), jpeg(&image, 85)] {
        assert!(scene.joins(solve(file).unwrap().outcome.route().unwrap(), (1, 1), (15, 15)));
    }
}

#[test]
fn a_grid_with_no_outer_wall_is_open_to_its_edge() {
    let rows = [
        "G#.....#..",
        ".#.###.#.#",
        ".#...#...#",
        ".###.####.",
        ".....#....",
        "####.#.##.",
        "...#...#..",
        ".#.#####.#",
        ".#.......#",
        "R##.##.#..",
    ];
    let solution = solve(png(enlarged(&art(&rows), 10))).unwrap();
    assert_eq!((solution.start, solution.goal()), (Cell::new(4, 4), Cell::new(94, 4)));
    assert!(solution.outcome.route().unwrap().cells().any(|cell| cell.col >= 90));
}

#[test]
fn two_markers_within_outrank_one_in_the_margin() {
    let scene = Scene::new(9, 1);
    let (mut image, entrance) = (scene.render(), scene.middle(scene.recipe.entrance()));
    paint(&mut image, Cell::new(entrance.row - 16, entrance.col), BLUE, disc(5));
    paint(&mut image, scene.middle((15, 3)), GREEN, disc(5));
    paint(&mut image, scene.middle((5, 13)), RED, disc(5));
    assert!(scene.joins(solve(png(image)).unwrap().outcome.route().unwrap(), (15, 3), (5, 13)));
}

#[test]
fn the_rim_of_a_lone_marker_is_no_second_one() {
    let scene = Scene { size: 400, ..Scene::new(9, 1) };
    let (entrance, exit) = (scene.recipe.entrance(), scene.recipe.exit());
    let scene = scene.with_walls(&[exit], true);
    let mut image = scene.render();
    paint(&mut image, scene.middle((13, 13)), BLACK, disc(9));
    paint(&mut image, scene.middle((13, 13)), RED, disc(7));
    assert!(scene.joins(solve(png(image)).unwrap().outcome.route().unwrap(), entrance, (13, 13)));
}

#[test]
fn a_dot_in_wall_ink_may_be_the_second_marker() {
    let scene = Scene { wall: 0.3, size: 400, ..Scene::new(8, 1).closed() };
    let mut image = scene.render();
    paint(&mut image, scene.middle((15, 15)), GREEN, disc(8));
    paint(&mut image, scene.middle((1, 1)), BLACK, disc(8));
    let solution = solve(png(image)).unwrap();
    assert!(solution.start.manhattan(scene.middle((15, 15))) <= 2);
    assert!(scene.joins(solution.outcome.route().unwrap(), (15, 15), (1, 1)));
}

#[test]
fn a_straight_lane_across_a_large_maze_is_no_answer() {
    let lane: Vec<_> = (0..25).map(|col| Cell::new(1, col)).collect();
    let scene = Scene::new(12, 1).closed().with_walls(&lane, false).seen_from(1.0, 0.0);
    assert!(solve(png(scene.render())).unwrap_err().to_string().contains("skips nearly all"));
}

#[test]
fn a_honeycomb_is_solved_between_its_open_corners() {
    for seed in [0, 7, 14, 21] {
        let (grid, pitch) = (Scene::new(6, seed).closed().grid, 20.0 + seed as f64 / 2.0);
        let rooms: Vec<(i32, i32)> = (0..64).map(|at| (at / 8 - 1, at % 8 - 1)).collect();
        let is_inside = |(row, col): (i32, i32)| (0..6).contains(&row) && (0..6).contains(&col);
        // A honeycomb: a wall runs where the two nearest rooms are as near as each other.
        let image = RgbImage::from_fn(300, 260, |x, y| {
            let distance = |&(row, col): &(i32, i32)| {
                let across = f64::from(x) - 50.0 - pitch * (f64::from(col) + f64::from(row & 1) / 2.0);
                across.hypot(f64::from(y) - 50.0 - pitch * 0.866 * f64::from(row))
            };
            let mut near: Vec<_> = rooms.iter().map(|room| (distance(room), *room)).collect();
            near.select_nth_unstable_by(1, |a, b| a.0.total_cmp(&b.0));
            let [a, b] = [near[0].1, near[1].1];
            let is_open = match (is_inside(a), is_inside(b)) {
                (true, true) => {
                    (a.0 == b.0 || a.1 == b.1) && !grid.is_wall(((a.0 + b.0 + 1) as usize, (a.1 + b.1 + 1) as usize))
                }
                (false, false) => true,
                _ => [a, b].iter().any(|room| [(0, 0), (5, 5)].contains(room)),
            };
            Rgb(if !is_open && near[1].0 - near[0].0 < 3.0 { BLACK } else { WHITE })
        });
        let solution = solve(png(image)).unwrap();
        assert!(solution.start.manhattan(Cell::new(50, 50)) <= pitch as usize && solution.outcome.route().is_some());
    }
}
