//! What else is drawn in and around a maze.

use image::{Rgb, RgbImage, imageops};
use mazeway::{Cell, Outcome};

use crate::render::*;

/// The scene with a `margin` around it, of which the outer three pixels are black.
fn framed(scene: Scene, margin: u32) -> (Scene, RgbImage) {
    let size = scene.size + 2 * margin;
    let zoom = f64::from(size) / f64::from(scene.size);
    let scene = Scene { size, view: Box::new(move |(x, y)| (zoom * x, zoom * y)), ..scene };
    let mut image = scene.render();
    paint(&mut image, Cell::new(0, 0), BLACK, |x, y| x.min(y) < 3 || x.max(y) >= size as i32 - 3);
    (scene, image)
}

#[test]
fn a_frame_right_against_the_outer_wall_hides_no_opening() {
    let (scene, image) = framed(tight(1), 3);
    assert!(scene.is_solved_in(jpeg(&image, 90)).unwrap());
    assert!(scene.is_solved_in(png(image)).unwrap());
}

#[test]
fn a_dark_line_along_one_edge_hides_no_opening() {
    let (scene, mut image) = (tight(2), RgbImage::from_pixel(220, 222, Rgb(BLACK)));
    imageops::replace(&mut image, &scene.render(), 0, 0);
    assert!(scene.is_solved_in(png(image)).unwrap());
}

#[test]
fn the_lane_within_a_frame_is_no_way_between_markers() {
    for margin in [6, 23] {
        let (scene, mut image) = framed(tight(0), margin);
        let ends = [scene.recipe.entrance(), scene.recipe.exit()];
        for (end, colour) in ends.into_iter().zip([GREEN, RED]) {
            paint(&mut image, scene.middle(end), colour, |x, y| x.abs() < 6 && y.abs() < 2);
        }
        let route = solve(png(image)).unwrap().outcome.route().cloned().unwrap();
        assert!(scene.joins(&route, ends[0], ends[1]), "margin {margin}");
    }
}

#[test]
fn a_letter_in_an_opening_leaves_it_open() {
    let scene = Scene { size: 400, wall: 0.25, ..Scene::new(8, 1) };
    let (mut image, entrance) = (scene.render(), scene.middle(scene.recipe.entrance()));
    let upright = letter(11);
    paint(&mut image, Cell::new(entrance.row - 3, entrance.col), BLACK, |x, y| upright(y, x));
    assert!(scene.is_solved_in(jpeg(&image, 85)).unwrap());
    assert!(scene.is_solved_in(png(image)).unwrap());
}

#[test]
fn a_blot_behind_an_opening_is_doubted_but_a_wall_there_is_believed() {
    let scene = tight(1);
    let mut image = scene.render();
    paint(&mut image, Cell::new(20, 14), BLACK, disc(14));
    paint(&mut image, Cell::new(10, 28), BLACK, disc(8));
    let maze = mazeway_io::parse(png(image), &Default::default()).unwrap();
    // A blocker elsewhere doesn't explain it.
    for blocked in [vec![], vec![Cell::new(110, 110)]] {
        let error = maze
            .solve(&mazeway_io::Query {
                blocked: Vec::from_iter(blocked.into_iter().map(Into::into)).into(),
                ..Default::default()
            })
            .unwrap_err();
        assert!(error.to_string().contains("may have been taken for wall"));
    }
    let walled_off = scene.with_walls(&[Cell::new(1, 2), Cell::new(2, 1)], true).with_walls(&[Cell::new(2, 3)], false);
    assert_eq!(solve(png(walled_off.render())).unwrap().outcome, Outcome::NoRoute);
}

#[test]
fn a_coloured_wall_is_no_drawn_route() {
    let scene = Scene::new(14, 0).closed().with_walls(&[Cell::new(3, 0), Cell::new(25, 0)], false);
    let mut image = scene.render();
    let (low, high) = (scene.middle((1, 1)).row as u32 - 6, scene.middle((27, 27)).row as u32 + 6);
    for (x, y, Rgb(colour)) in image.enumerate_pixels_mut() {
        if y < low || x.max(y) > high {
            colour[0] = 255;
        }
    }
    assert!(scene.joins(solve(png(image)).unwrap().outcome.route().unwrap(), (3, 0), (25, 0)));
}

#[test]
fn a_drawn_route_is_no_wall() {
    let scene = tight(1);
    let mut image = scene.render();
    let route = scene.grid.solve(scene.recipe.entrance(), scene.recipe.exit()).unwrap().unwrap();
    for cell in route.cells() {
        let [top, left] = [cell.row, cell.col].map(|at| at / 2 * 24 + at % 2 * 4);
        let [height, width] = [cell.row, cell.col].map(|at| if at % 2 == 0 { 4 } else { 20 });
        paint(&mut image, Cell::new(top, left), RED, |x, y| (0..width).contains(&x) && (0..height).contains(&y));
    }
    assert!(scene.is_solved_in(png(image)).unwrap());
}

#[test]
fn the_page_is_not_taken_for_the_walls_of_an_unsolvable_maze() {
    let mut image = RgbImage::from_pixel(21, 21, Rgb(WHITE));
    imageops::replace(&mut image, &pixels(&Scene::new(9, 1).grid), 1, 1);
    // Strokes on both sides of the entrance, which stop a route from going round the outside.
    [(3, 0), (0, 3)].into_iter().for_each(|(x, y)| image.put_pixel(x, y, Rgb(BLACK)));
    assert_eq!(solve(png(image)).unwrap_err().offers()[0].assumes, "the walls are dark");
}
