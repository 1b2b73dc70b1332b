//! Mazes of square blocks, as plots, games and pixel art show them.

use image::{Rgb, RgbImage, imageops};
use mazeway::generate::Recipe;
use mazeway::{Cell, Grid};
use mazeway_io::{Query, ReadOptions, parse};

use crate::render::*;

/// Filling its picture, with so many pixels a `cell`.
fn blocks(recipe: Recipe, cell: f64) -> Scene {
    let size = (cell * (2 * recipe.rows + 1) as f64) as u32;
    Scene { grid: recipe.grid().unwrap(), recipe, wall: 0.5, size, view: Box::new(|point| point), ..Scene::new(2, 0) }
}

fn moves(file: Vec<u8>) -> usize {
    solve(file).unwrap().outcome.route().unwrap().moves()
}

#[test]
fn lines_between_all_cells_are_neither_walls_nor_gaps() {
    for shade in [0, 90, 128, 200, 255] {
        let scene = blocks(recipe(6, 6, 1), 20.0).closed();
        let mut image = scene.render();
        paint(&mut image, Cell::new(30, 30), GREEN, disc(6));
        paint(&mut image, Cell::new(230, 230), RED, disc(6));
        paint(&mut image, Cell::new(0, 0), [shade; 3], |x, y| x % 20 == 0 || y % 20 == 0);
        for file in [jpeg(&image, 80), png(image)] {
            assert!(scene.joins(solve(file).unwrap().outcome.route().unwrap(), (1, 1), (11, 11)), "shade {shade}");
        }
    }
}

#[test]
fn white_lines_do_not_part_blocks_that_meet_at_a_corner() {
    let rows = ["########", "#G.#...#", "#..#.#.#", "#.#..#.#", "#.#.##.#", "#.#.#R.#", "#...####", "########"];
    let mut image = enlarged(&art(&rows), 20);
    paint(&mut image, Cell::new(0, 0), WHITE, |x, y| x % 20 < 2 || y % 20 < 2);
    assert!(solve(png(image)).unwrap().outcome.route().unwrap().cells().any(|cell| cell.row >= 120));
}

#[test]
fn thin_walls_on_squared_paper_are_no_lines_between_cells() {
    let scene = tight(1);
    let mut image = scene.render();
    for (x, y, Rgb(colour)) in image.enumerate_pixels_mut() {
        if x % 24 == 2 || y % 24 == 2 {
            *colour = colour.map(|channel| channel.min(160));
        }
    }
    assert!(scene.is_solved_in(png(image)).unwrap());
}

#[test]
fn loops_are_no_sign_of_faint_walls() {
    for (seed, cell) in [(0, 1.0), (1, 2.6), (2, 3.3), (3, 4.4)] {
        let scene = blocks(Recipe { braid: 1.0, ..recipe(30, 30, seed) }, cell);
        assert!(scene.is_solved_in(jpeg(&scene.render(), 65)).unwrap(), "{cell} pixels a cell");
    }
}

#[test]
fn the_page_is_no_wall_where_the_maze_touches_its_edge() {
    let scene = blocks(recipe(30, 30, 1), 6.0).closed();
    let mut maze = scene.render();
    paint(&mut maze, scene.middle((1, 1)), GREEN, disc(2));
    paint(&mut maze, scene.middle((15, 15)), RED, disc(2));
    let mut page = RgbImage::from_pixel(426, 426, Rgb(WHITE));
    imageops::replace(&mut page, &maze, 30, 30);
    paint(&mut page, Cell::new(0, 100), BLACK, |x, y| x.abs() < 3 && y < 30);
    assert_eq!(parse(png(page), &ReadOptions::default()).unwrap().reading(), "picture with dark walls");
}

#[test]
fn two_marked_cells_may_lie_among_obstacles_with_no_outer_wall() {
    let rows = [
        "G..............",
        ".###.#.###.###.",
        ".#...#...#...#.",
        "...#...#...#...",
        ".#...#...#.#.#.",
        ".#.#####.#...#.",
        "...#...#...#...",
        ".#...#...#...#.",
        ".###.#.###.###.",
        "..............R",
    ];
    assert_eq!(moves(png(art(&rows))), 23);
}

#[test]
fn markers_on_both_sides_of_an_obstacle_do_not_point_at_its_centre() {
    let mut image = RgbImage::from_pixel(50, 50, Rgb(WHITE));
    paint(&mut image, Cell::new(25, 25), BLACK, |x, y| x.abs().max(y.abs()) == 12 && (x > -12 || y.abs() == 12));
    paint(&mut image, Cell::new(25, 5), GREEN, disc(0));
    paint(&mut image, Cell::new(25, 44), RED, disc(0));
    assert!(solve(png(image)).is_err());
}

/// Paths of one pixel through the rooms of a maze, from a green to a red pixel, and the moves between these.
fn thin_paths([ground, path]: [[u8; 3]; 2]) -> (Vec<u8>, usize) {
    let grid: Grid = Scene::new(8, 1).closed().grid;
    let index = |at: u32| (at + 3) as usize / 6 * 2 + usize::from(at % 6 == 3) - 2 * usize::from(at % 6 == 3);
    let is_path = |x: u32, y: u32| (x % 6 == 3 || y % 6 == 3) && !grid.is_wall((index(y), index(x)));
    let mut image = RgbImage::from_fn(49, 49, |x, y| Rgb(if is_path(x, y) { path } else { ground }));
    image.put_pixel(3, 3, Rgb(GREEN));
    image.put_pixel(45, 45, Rgb(RED));
    (png(image), 3 * grid.solve((1, 1), (15, 15)).unwrap().unwrap().moves())
}

#[test]
fn thin_light_lines_that_run_into_both_markers_are_the_paths() {
    let (file, length) = thin_paths([BLACK, WHITE]);
    assert_eq!(moves(file), length);
}

#[test]
fn so_are_thin_dark_lines_on_a_lattice_or_off_it() {
    let (file, length) = thin_paths([WHITE, BLACK]);
    assert_eq!(moves(file.clone()), length);
    // One row more beside a marker puts the rooms out of step.
    let even = image::load_from_memory(&file).unwrap().into_rgb8();
    let file = png(RgbImage::from_fn(49, 50, |x, y| *even.get_pixel(x, y - u32::from(y > 5))));
    assert_eq!(moves(file), length + 1);
}

#[test]
fn a_rim_does_not_shut_in_a_marker_that_fills_its_corridor() {
    let scene = blocks(recipe(5, 5, 1), 24.0).closed();
    let mut image = scene.render();
    for (room, colour) in [((1, 1), GREEN), ((9, 9), RED)] {
        paint(&mut image, scene.middle(room), BLACK, disc(13));
        paint(&mut image, scene.middle(room), colour, disc(11));
    }
    assert!(scene.joins(solve(png(image)).unwrap().outcome.route().unwrap(), (1, 1), (9, 9)));
}

#[test]
fn compression_does_not_eat_the_walls_beside_a_marker() {
    for seed in 0..4 {
        let scene = Scene { size: 163, ..blocks(recipe(12, 12, seed), 1.0).closed() };
        let mut image = pixels(&scene.grid);
        image.put_pixel(1, 1, Rgb([0, 200, 0]));
        image.put_pixel(23, 23, Rgb([255, 0, 0]));
        let solution =
            solve(jpeg(&imageops::resize(&enlarged(&image, 6), 163, 163, imageops::FilterType::CatmullRom), 70))
                .unwrap();
        assert!(scene.joins(solution.outcome.route().unwrap(), (1, 1), (23, 23)), "seed {seed}");
    }
}

#[test]
fn a_marker_may_be_wider_than_corridors_of_one_pixel() {
    let mut image = pixels(&Scene::new(30, 1).closed().grid);
    paint(&mut image, Cell::new(21, 21), GREEN, |x, y| x.abs().max(y.abs()) <= 2);
    paint(&mut image, Cell::new(51, 45), RED, disc(0));
    assert_eq!(solve(png(image)).unwrap().start, Cell::new(21, 21));
}

#[test]
fn a_chamber_of_four_rooms_is_a_centre() {
    let recipe = recipe(10, 10, 1);
    let scene = Scene { size: 420, ..blocks(recipe, 1.0) }.seen_from(2.0, 0.0).with_walls(&[recipe.exit()], true);
    let chamber: Vec<_> = (0..9).map(|at| Cell::new(9 + at / 3, 9 + at % 3)).collect();
    let image = scene.with_walls(&chamber, false).render();
    assert!(solve(jpeg(&image, 70)).unwrap().goal().manhattan(Cell::new(210, 210)) <= 4);
}

#[test]
fn the_panels_and_lettering_of_a_window_hide_no_maze() {
    let rows = ["########", "#......#", "#.G....#", "##.....#", "####..##", "####.###", "##...R.#", "########"];
    let mut window = RgbImage::from_fn(420, 340, |x, y| match (x % 7 == 0 && y % 9 < 6, y < 30) {
        (true, _) if x > 290 => Rgb([120; 3]),
        (_, true) => Rgb([205, 215, 225]),
        _ => Rgb([225; 3]),
    });
    imageops::replace(&mut window, &enlarged(&art(&rows), 34), 10, 50);
    paint(&mut window, Cell::new(101, 197), BLUE, letter(6));
    let solution = solve(png(window)).unwrap();
    assert_eq!((solution.start, solution.goal()), (Cell::new(134, 94), Cell::new(270, 196)));
}

#[test]
fn a_small_closed_maze_with_more_wall_than_floor_has_dark_walls() {
    for seed in 0..12 {
        let grid = Scene::new(4, seed).closed().grid;
        let mut image = pixels(&grid);
        image.put_pixel(1, 1, Rgb(GREEN));
        image.put_pixel(7, 7, Rgb(RED));
        assert_eq!(moves(png(image)), grid.solve((1, 1), (7, 7)).unwrap().unwrap().moves(), "seed {seed}");
    }
}

#[test]
fn a_marked_cell_beyond_the_obstacles_is_an_end() {
    let rows = ["#G#....#", "......#.", ".#..#..#", ".......#", "...###..", ".....#..", "#..#.#..", ".......R"];
    // In the larger, each tile that is sampled lies within one cell.
    for cell in [10, 24] {
        let solution = solve(png(enlarged(&art(&rows), cell))).unwrap();
        assert_eq!((solution.start.row / cell as usize, solution.goal().col / cell as usize), (0, 7));
    }
}

#[test]
fn blocks_round_two_marked_rooms_are_walls_in_either_tone_and_on_any_page() {
    for (seed, scale) in [(1, 1), (2, 3), (3, 6), (4, 10)] {
        let grid = Scene::new(8, seed).closed().grid;
        for (tone, page) in
            ["dark", "light"].into_iter().flat_map(|tone| [None, Some(BLACK), Some(WHITE)].map(|page| (tone, page)))
        {
            let mut maze = pixels(&grid);
            if tone == "light" {
                imageops::invert(&mut maze);
            }
            maze.put_pixel(1, 1, Rgb(GREEN));
            maze.put_pixel(15, 15, Rgb(RED));
            if let Some(colour) = page {
                let mut page = RgbImage::from_pixel(25, 25, Rgb(colour));
                imageops::replace(&mut page, &maze, 4, 4);
                maze = page;
            }
            let maze = parse(png(enlarged(&maze, scale)), &ReadOptions::default()).unwrap();
            assert_eq!(maze.reading(), format!("picture with {tone} walls"), "{scale} {page:?}");
            assert_eq!(maze.solve(&Query::default()).unwrap().outcome.status(), "solved");
        }
    }
}
