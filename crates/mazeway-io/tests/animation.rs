//! Playing a search, and filming it.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, Frame};
use mazeway::generate::{Algorithm, Recipe};
use mazeway::walk::Event;
use mazeway::{Cell, Choice, Grid, Outcome};
use mazeway_io::draw::animation::{self, Mark, Method, Playback, Watch};
use mazeway_io::draw::text::Style;
use mazeway_io::{Maze, Query};

fn braided(rooms: usize, seed: u64, style: Style) -> Maze {
    let recipe = Recipe { algorithm: Algorithm::Kruskal, braid: 0.4, ..Recipe::new(rooms, rooms + 1, seed) };
    mazeway_io::generate(&recipe, style).unwrap()
}

fn watches() -> impl Iterator<Item = Watch> {
    Method::NAMES.iter().map(|&(_, method)| Watch { method, ..Watch::default() })
}

fn frames(maze: &Maze, watch: &Watch) -> (usize, Vec<Frame>) {
    let mut bytes = Vec::new();
    animation::gif(maze, watch, &mut bytes).unwrap();
    assert!(bytes.windows(11).any(|name| name == b"NETSCAPE2.0"), "it doesn't loop");
    (bytes.len(), GifDecoder::new(Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap())
}

#[test]
fn every_step_shows_what_the_events_say_in_the_users_cells() {
    for (seed, style) in (0..20).zip([Style::Block, Style::Lines].into_iter().cycle()) {
        let maze = braided(7, seed, style);
        for watch in watches() {
            let (mut playback, mut held, mut popped) = (Playback::new(&maze, &watch).unwrap(), Vec::new(), Vec::new());
            while let Some(event) = playback.next() {
                held.retain(|&cell| cell != event.cell());
                match event {
                    Event::Push { cell, .. } => held.push(cell),
                    Event::Pop { cell } => popped.push(cell),
                    Event::Goal { .. } => break,
                }
                let counts = playback.counts();
                assert_eq!((counts.reached, counts.popped), (held.len() + popped.len(), popped.len()));
                let mark = |cell: Cell| playback.glance(maze.unit().to_grid(cell), 1).mark;
                assert!(popped.iter().all(|&cell| mark(cell) == Mark::Done));
                let entries: Vec<_> = playback.entries().collect();
                assert_eq!(entries.len(), held.len());
                if watch.method == Method::Backtrack {
                    assert!(entries.iter().map(|entry| &entry.cell).eq(held.iter().rev()));
                    assert_eq!((entries[0].cell, entries[0].direction), (playback.active(), None));
                    assert!(entries[1..].iter().all(|entry| mark(entry.cell) == Mark::Stack(entry.direction.unwrap())));
                } else {
                    assert!(
                        entries.iter().all(|entry| held.contains(&entry.cell) && mark(entry.cell) == Mark::Frontier)
                    );
                }
            }

            let route = playback.solution().unwrap().outcome.into_route().unwrap();
            let algorithm = match watch.method {
                Method::Backtrack => mazeway_io::Algorithm::Backtrack,
                _ => mazeway_io::Algorithm::Shortest,
            };
            let solved = maze.solve(&Query { algorithm, ..Query::default() }).unwrap().outcome.into_route().unwrap();
            assert_eq!((route.moves(), playback.counts().moves), (solved.moves(), Some(solved.moves())));
            // Between rooms, each move marks a door as well.
            let on_route = |cell: &Cell| matches!(playback.glance(*cell, 1).mark, Mark::Route(_));
            let cells = route.moves() * if style == Style::Block { 1 } else { 2 } + 1;
            assert_eq!(maze.grid().floor().cells().filter(on_route).count(), cells);
        }
    }
}

#[test]
fn the_last_frame_has_one_colour_for_each_mark() {
    let maze = braided(12, 1, Style::Block);
    for watch in watches() {
        let mut playback = Playback::new(&maze, &watch).unwrap();
        playback.by_ref().count();
        let last = frames(&maze, &watch).1.pop().unwrap().into_buffer();
        let (size, mut seen) = (last.width() as usize / maze.cols(), Vec::new());
        for cell in (0..maze.rows()).flat_map(|row| (0..maze.cols()).map(move |col| Cell::new(row, col))) {
            let landmark = playback.landmarks().find(|&(place, _)| place == cell);
            let mark = std::mem::discriminant(&landmark.map_or(playback.glance(cell, 1).mark, |(_, mark)| mark));
            let colour = last[((cell.col * size) as u32, (cell.row * size) as u32)];
            assert!(seen.iter().all(|&(other, its)| (other == mark) == (its == colour)), "{cell}");
            seen.push((mark, colour));
        }
    }
}

#[test]
fn a_gif_has_a_sensible_size_and_length_for_any_maze() {
    let corridor = mazeway_io::generate(&Recipe::new(1, 20_000, 1), Style::Box).unwrap();
    for maze in [braided(1, 1, Style::Box), braided(50, 1, Style::Lines), braided(400, 1, Style::Block), corridor] {
        let (bytes, frames) = frames(&maze, &Watch { method: Method::BreadthFirst, ..Watch::default() });
        let seconds: f64 = frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()).sum();
        let (width, height) = frames[0].buffer().dimensions();
        assert!(bytes < 1_000_000 && (2.0..=13.0).contains(&seconds), "{bytes} bytes, {seconds} s");
        assert!((40..=650).contains(&width.max(height)), "{width}x{height}");
        assert_ne!(frames[0].buffer(), frames[frames.len() - 1].buffer());
    }
}

#[test]
fn a_search_with_no_way_ends_with_nothing_held() {
    let maze = Maze::from(Grid::from_rows(&["..#."], '#').unwrap());
    for watch in watches().map(|watch| Watch { start: Some((0, 0).into()), goals: vec![(0, 3).into()], ..watch }) {
        let mut playback = Playback::new(&maze, &watch).unwrap();
        assert_eq!((playback.by_ref().count(), playback.entries().count()), (4, 0));
        assert!(playback.counts().ended);
        assert_eq!(animation::gif(&maze, &watch, &mut Vec::new()).unwrap().outcome, Outcome::NoRoute);
    }
}
