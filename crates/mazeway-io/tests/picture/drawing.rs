//! What is drawn, checked pixel by pixel or by reading it back.

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use mazeway::{Bitmap, Cell, Grid, Outcome, Route};
use mazeway_io::draw::{picture, text::Style};
use mazeway_io::{Algorithm, FileKind, Maze, Query, Reach, ReadOptions, Solution, View, generate, parse};
use rand::{RngExt, SeedableRng};

use crate::render::*;

const ROUTE: [u8; 3] = [230, 57, 70];

fn file(maze: &Maze, solution: Option<&Solution>) -> Vec<u8> {
    let mut file = Vec::new();
    picture::png(maze, solution, &mut file).unwrap();
    file
}

fn decoded(file: &[u8]) -> RgbImage {
    image::load_from_memory(file).unwrap().into_rgb8()
}

fn solved(maze: &Maze, query: &Query) -> RgbImage {
    decoded(&file(maze, Some(&maze.solve(query).unwrap())))
}

fn read(content: impl Into<Vec<u8>>) -> Maze {
    parse(content, &ReadOptions::default()).unwrap()
}

/// The colour in the middle of each cell of a one-row maze.
fn colours(image: &RgbImage, cells: u32) -> Vec<[u8; 3]> {
    let scale = 28;
    (0..cells).map(|col| image.get_pixel(scale * (col + 1), scale).0).collect()
}

#[test]
fn a_generated_maze_is_read_back_at_any_size() {
    let sizes =
        [(1, 1), (1, 2), (2, 1), (2, 2), (1, 30), (3, 3), (12, 7), (5, 120), (4, 300), (3, 600), (700, 2), (9, 1200)];
    for (seed, (rows, cols)) in (0..).zip(sizes) {
        for (style, braid) in [(Style::Block, 0.0), (Style::Lines, 0.0), (Style::Block, 1.0), (Style::Lines, 1.0)] {
            let maze = generate(&mazeway::generate::Recipe { braid, ..recipe(rows, cols, seed) }, style).unwrap();
            let case = format!("{rows}x{cols} {style:?} {braid}");
            let again = read(file(&maze, None));
            let solution = again.solve(&Query::default()).unwrap_or_else(|error| panic!("{case}: {error}"));
            assert_eq!(again.reading(), "picture with dark walls", "{case}");
            let route = solution.outcome.route().expect(&case);
            assert!(route.start().row < 20 && route.start().col < 70, "{case}");
            assert!(again.rows() - route.goal().row < 20 && again.cols() - route.goal().col < 70, "{case}");
        }
    }
}

#[test]
fn an_any_angle_route_is_drawn_as_its_segments() {
    let movement = mazeway::Options { any_angle: true, ..Default::default() }.into();
    let query = Query { start: Some((0, 0).into()), goals: vec![(1, 4).into()], movement, ..Query::default() };
    let image = solved(&Grid::from_rows(&["....."; 2], '#').unwrap().into(), &query);
    // Halfway, it crosses the line between the rows, and passes the middle of no cell.
    assert_eq!([28, 42, 56].map(|y| image.get_pixel(84, y).0 == ROUTE), [false, true, false]);
}

#[test]
fn a_tall_narrow_picture_has_every_cell() {
    let walls = Vec::from_iter((0..3 * 40_000).map(|at| at % 7 == 0));
    let image = decoded(&file(&Grid::from_values(40_000, 3, &walls, |wall| wall).unwrap().into(), None));
    assert!(image.pixels().map(|pixel| pixel[0] < 128).eq(walls));
}

#[test]
fn a_text_maze_is_read_back_with_its_marks() {
    let maze = read("#######\n#E#..S#\n#.#.###\n#.....#\n#######\n");
    let solution = solve(file(&maze, None)).unwrap();
    let cell = |pixel: Cell| Cell::new((pixel.row - 14) / 28, (pixel.col - 14) / 28);
    assert_eq!((cell(solution.start), cell(solution.goal())), (Cell::new(1, 5), Cell::new(1, 1)));
    assert!(solution.outcome.route().is_some());
}

#[test]
fn on_a_maze_of_single_pixels_only_the_route_changes() {
    let original = pixels(&recipe(20, 350, 1).grid().unwrap());
    let maze = read(png(original.clone()));
    let route: Vec<_> = maze.solve(&Query::default()).unwrap().outcome.route().unwrap().cells().collect();
    for (x, y, pixel) in solved(&maze, &Query::default()).enumerate_pixels() {
        let cell = Cell::new(y as usize, x as usize);
        assert_eq!(pixel != original.get_pixel(x, y), route.contains(&cell), "{cell}");
    }
}

#[test]
fn a_tiny_picture_is_enlarged_with_the_line_in_its_cells() {
    let original = pixels(&recipe(5, 7, 1).grid().unwrap());
    let maze = read(png(original.clone()));
    let solution = maze.solve(&Query::default()).unwrap();
    let (route, drawn): (Vec<_>, _) =
        (solution.outcome.route().unwrap().cells().collect(), decoded(&file(&maze, Some(&solution))));
    assert_eq!(drawn.dimensions(), (28 * 15, 28 * 11));
    for (x, y, pixel) in original.enumerate_pixels() {
        let cell = Cell::new(y as usize, x as usize);
        assert_eq!(drawn.get_pixel(28 * x + 1, 28 * y + 1), pixel, "{cell}");
        if cell != solution.start && cell != solution.goal() {
            assert_eq!(drawn.get_pixel(28 * x + 14, 28 * y + 14).0 == ROUTE, route.contains(&cell), "{cell}");
        }
    }
}

#[test]
fn on_a_huge_map_the_exact_line_lies_in_a_band_that_shows_from_afar() {
    let mut floor = Bitmap::new(4000, 4000).unwrap();
    floor.invert();
    floor.fill(2002, 0..4000, false);
    let (start, goals) = (Some((2000, 100).into()), vec![(2000, 3900).into()]);
    let drawn = solved(&Grid::from_floor(floor).into(), &Query { start, goals, ..Query::default() });
    let across: Vec<_> = (1980..2021).map(|y| drawn.get_pixel(2001, y).0).collect();
    let reddish = across.iter().filter(|[red, green, _]| red.saturating_sub(*green) > 60).count();
    assert_eq!((reddish, across[20]), (13, ROUTE));
    assert!(across[19] == across[21] && across[21] != ROUTE && across[22][1] < across[21][1], "the wall shows through");
}

/// The rows in which column `x` has the colour of the route.
fn line_at(image: &RgbImage, x: u32) -> Vec<u32> {
    (0..image.height()).filter(|&y| image.get_pixel(x, y).0 == ROUTE).collect()
}

#[test]
fn the_line_is_straight_past_side_openings() {
    // One long corridor, with a comb of dead ends on either side.
    let is_wall = |x: u32, y: u32| {
        let (within, is_corridor) = ((20..623).contains(&x) && (20..173).contains(&y), (83..110).contains(&y));
        within && (!(23..170).contains(&y) || (x - 20) % 30 < 3 && !is_corridor)
    };
    let maze = read(png(RgbImage::from_fn(643, 193, |x, y| if is_wall(x, y) { BLACK } else { WHITE }.into())));
    let (start, goals) = (Some((60, 36).into()), vec![(60, 606).into()]);
    let drawn = solved(&maze, &Query { start, goals, ..Query::default() });
    let lines: Vec<_> = (150..500).map(|x| line_at(&drawn, x)).collect();
    assert!(lines[0].len() > 4 && lines[0].contains(&95), "{:?}", lines[0]);
    assert!(lines.iter().all(|line| *line == lines[0]), "{lines:?}");
}

#[test]
#[cfg(feature = "files")]
fn on_a_robots_map_the_line_is_the_route_itself() {
    let folder = tempfile::tempdir().unwrap();
    let hall = RgbImage::from_fn(800, 800, |_, y| if y % 100 == 0 { BLACK } else { WHITE }.into());
    std::fs::write(folder.path().join("hall.png"), png(hall)).unwrap();
    std::fs::write(folder.path().join("hall.yaml"), "image: hall.png\nfree_thresh: 0.2\noccupied_thresh: 0.6").unwrap();
    let maze = mazeway_io::read(folder.path().join("hall.yaml"), &ReadOptions::default()).unwrap();
    let (start, goals) = (Some((101, 50).into()), vec![(101, 750).into()]);
    let line = line_at(&solved(&maze, &Query { start, goals, ..Query::default() }), 400);
    assert_eq!(line[line.len() / 2], 101);
}

#[test]
fn the_line_keeps_to_the_middle_of_the_corridors() {
    for (seed, degrees) in [(0, 0.0), (1, 20.0), (2, 45.0)] {
        let scene = Scene { size: 420, ..Scene::new(8, seed).seen_from(degrees, 0.0) };
        let (original, maze) = (scene.render(), read(png(scene.render())));
        let (solution, drawn) = (maze.solve(&Query::default()).unwrap(), solved(&maze, &Query::default()));
        let line = drawn.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == ROUTE).map(|(x, y, _)| (x, y));
        let line: Vec<_> =
            line.filter(|&(x, y)| solution.goal().manhattan(Cell::new(y as usize, x as usize)) > 30).collect();
        assert!(line.len() > 4 * solution.outcome.route().unwrap().moves());
        for (x, y) in line {
            let around = [(x - 4, y), (x + 4, y), (x, y - 4), (x, y + 4)];
            assert!(around.iter().all(|&(x, y)| original.get_pixel(x, y).0 == WHITE), "seed {seed} at {y},{x}");
        }
    }
}

#[test]
fn dead_ends_and_terrain_are_shaded() {
    let row = |costs: &[f64]| Maze::from(Grid::from_costs(1, costs.len(), costs.to_vec()).unwrap());
    let shades = colours(&decoded(&file(&row(&[1.0, 3.0, 9.0, f64::INFINITY]), None)), 4);
    assert!(shades.is_sorted_by(|a, b| a[2] > b[2]), "{shades:?}");

    let (start, goals) = (Some((0, 2).into()), vec![(0, 0).into()]);
    let query = Query { start, goals, algorithm: Algorithm::Backtrack, dead_ends: true, ..Query::default() };
    let cells = colours(&solved(&row(&[1.0, 1.0, 1.0, 1.0, f64::INFINITY, 1.0]), &query), 6);
    assert_eq!(cells[1], ROUTE);
    assert!(![cells[1], cells[4], cells[5]].contains(&cells[3]));
}

#[test]
fn a_heat_map_darkens_with_cost_and_leaves_the_unreachable_blank() {
    let (maze, mut file) = (Maze::from(Grid::from_rows(&["...#."], '#').unwrap()), Vec::new());
    let distances = maze.distances(&Reach { starts: vec![(0, 0).into()], ..Reach::default() }).unwrap();
    maze.write(View::Distances(&distances), FileKind::Png, &mut file).unwrap();
    let image = decoded(&file);
    let cells = colours(&image, 5);
    assert!(cells[..4].is_sorted_by(|a, b| a[1] > b[1]), "{cells:?}");
    assert_eq!(cells[4], image.get_pixel(0, 0).0);
    let mut bar: Vec<_> = (0..image.width()).map(|x| image.get_pixel(x, 70).0).filter(|&it| it != WHITE).collect();
    bar.dedup();
    assert!(bar.len() > 50 && bar.is_sorted_by(|a, b| a[1] + 4 >= b[1]), "{bar:?}");
    assert!(bar[0][1].abs_diff(cells[0][1]) < 4 && bar[bar.len() - 1][2].abs_diff(cells[2][2]) < 4);
    assert!((85..image.height()).any(|y| (0..image.width()).any(|x| image.get_pixel(x, y).0[0] < 60)), "numbers");
}

#[test]
fn svg_has_the_route_over_shapes_or_over_the_picture() {
    let svg = |maze: &Maze| {
        let mut text = Vec::new();
        picture::svg(maze, Some(&maze.solve(&Query::default()).unwrap()), &mut text).unwrap();
        String::from_utf8(text).unwrap()
    };
    let text = svg(&read("#####\n#S.E#\n#####\n"));
    assert!(text.contains(r#"points="56.0,56.0 112.0,56.0 ""#) && text.contains("M14 14h140v28H14z"), "{text}");
    let text = svg(&read(png(Scene::new(4, 0).render())));
    assert!(
        text.contains("data:image/png;base64,iVBORw0KGgo") && text.contains("<polyline") && text.ends_with("</svg>\n")
    );
}

/// The rows and the columns that the rulers take up.
const RULERS: (u32, u32) = (32, 65);

fn explained(maze: &Maze) -> RgbImage {
    let mut file = Vec::new();
    picture::explain(maze, &mut file).unwrap();
    decoded(&file)
}

#[test]
fn explaining_needs_no_ends() {
    let scene = Scene { size: 420, ..Scene::new(6, 0).closed() };
    let image = explained(&read(png(scene.render())));
    let [wall, floor, outside] = [scene.middle((0, 3)), scene.middle((3, 3)), Cell::new(1, 1)]
        .map(|at| image.get_pixel(RULERS.1 + at.col as u32, RULERS.0 + at.row as u32).0);
    assert!(wall[0] < 60 && floor == WHITE && outside[2] > outside[0] + 30);
}

#[test]
fn an_explanation_has_a_tick_at_each_round_number_and_marks_each_likely_end() {
    let maze = read(png(Scene { size: 420, ..Scene::new(6, 0) }.render()));
    let image = explained(&maze);
    let is_dark = |x, y| image.get_pixel(x, y).0[0] < 60;
    let rows: Vec<_> = (0..420).filter(|row| is_dark(RULERS.1 - 2, RULERS.0 + row)).collect();
    let cols: Vec<_> = (0..420).filter(|col| is_dark(RULERS.1 + col, RULERS.0 - 2)).collect();
    assert!(rows == cols && rows.into_iter().eq((0..420).step_by(50)), "{cols:?}");
    let violet = [124, 58, 237];
    for end in [maze.start().unwrap(), maze.goals()[0]] {
        let (x, y) = (RULERS.1 + end.col as u32, RULERS.0 + end.row as u32);
        assert!(
            [(1, 1), (20, 11), (20, 13)]
                .iter()
                .filter(|(right, down)| image.get_pixel(x + right, y + down).0 == violet)
                .count()
                >= 2,
            "{end}"
        );
    }
}

/// libxml2 holds all that it has read since a long run of spaces.
fn most_held(svg: &[u8]) -> usize {
    str::from_utf8(svg).unwrap().split(&" ".repeat(5000)).map(str::len).max().unwrap()
}

#[test]
fn a_photo_is_about_as_large_in_an_svg_and_is_read_back() {
    let scene = Scene { size: 1800, ..Scene::new(6, 0) };
    let (mut photo, mut rng) = (scene.render(), rand_pcg::Pcg64Mcg::seed_from_u64(1));
    photo.pixels_mut().for_each(|pixel| pixel.0 = [30 + pixel.0[0] / 4 * 3 + rng.random_range(0..12); 3]);
    let (mut jpeg, mut svg) = (Vec::new(), Vec::new());
    JpegEncoder::new_with_quality(&mut jpeg, 85).encode_image(&photo).unwrap();
    picture::svg(&read(jpeg.clone()), None, &mut svg).unwrap();
    assert!(2 * svg.len() < 3 * jpeg.len(), "{} bytes for {}", svg.len(), jpeg.len());
    assert_eq!(String::from_utf8_lossy(&svg).matches("<image").count(), 3);
    #[cfg(feature = "svg")]
    assert!(scene.is_solved_in(svg).unwrap());
}

#[test]
fn no_part_of_an_svg_is_too_long_for_libxml2() {
    // Noise doesn't compress, and a staircase turns at every step.
    let mut rng = rand_pcg::Pcg64Mcg::seed_from_u64(1);
    let mut noise = Bitmap::new(8000, 8000).unwrap();
    (0..8000).for_each(|row| noise.edit_row(row, |words| words.fill_with(|| rng.random())));
    let chequers = Grid::from_values(1000, 1000, &(0..1_000_000).collect::<Vec<_>>(), |at| (at + at / 1000) % 2 == 0);
    let corners = (0..1_400_000_usize).map(|at| Cell::new(at.div_ceil(2) % 2, at / 2));
    let route = Route::through(corners, 1.0).unwrap();
    let solution = Solution::new(route.start(), vec![route.goal()], Outcome::Solved(route));
    let strip = Grid::from_values(2, 700_000, &vec![0; 1_400_000], |_| false);
    for (grid, solution) in
        [(Grid::from_floor(noise), None), (chequers.unwrap(), None), (strip.unwrap(), Some(&solution))]
    {
        let mut svg = Vec::new();
        picture::svg(&grid.into(), solution, &mut svg).unwrap();
        assert!(svg.len() > 8_000_000 && most_held(&svg) < svg.len().min(10_000_000) * 19 / 20, "{}", svg.len());
    }
}
