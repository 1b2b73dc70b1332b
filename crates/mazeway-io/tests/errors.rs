//! Errors that a program can match.

use mazeway::Options;
use mazeway::generate::Recipe;
use mazeway_io::draw::animation::Watch;
use mazeway_io::draw::text::Style;
use mazeway_io::report::Format;
use mazeway_io::{ErrorKind, Query, Reach, ReadOptions, View, generate, parse, read};

const MAZE: &str = "#####\n#S.E#\n#####\n";

fn kind(content: impl Into<Vec<u8>>, options: &ReadOptions, query: &Query) -> ErrorKind {
    parse(content, options).and_then(|maze| maze.solve(query)).unwrap_err().kind()
}

#[test]
fn each_refusal_of_a_file_has_its_kind() {
    for (content, expected) in [
        (&b"S++ZZ\nZ++ZZ\nZZ++G"[..], ErrorKind::Ambiguous),
        (b"S.S\n.#.\n..E", ErrorKind::Ambiguous),
        (b"", ErrorKind::Unsupported),
        (b"There is nothing but words here.", ErrorKind::Unsupported),
        (b"\0\0\0\x18ftypheic\0\0\0\0", ErrorKind::Unsupported),
        (b"[[0, 1, 0], [0, 0, 0], [1, 0", ErrorKind::Damaged),
        (b"type octile\nheight 3\nwidth 2\nmap\n..\n", ErrorKind::Damaged),
        (b"\x89PNG\r\n\x1a\n\0\0", ErrorKind::Damaged),
        (b"type octile\nheight 90000\nwidth 90000\nmap\n..\n", ErrorKind::TooLarge),
        (b"type octile\nheight 1\nwidth 2\nmap\n..\n", ErrorKind::BadEnd),
    ] {
        assert_eq!(kind(content, &ReadOptions::default(), &Query::default()), expected, "{}", content.escape_ascii());
    }
    assert_eq!(read("no such maze.txt", &ReadOptions::default()).unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn each_refusal_of_a_query_has_its_kind() {
    let starting_at = |row, col| Query { start: Some((row, col).into()), ..Query::default() };
    for (query, expected) in [
        (starting_at(0, 0), ErrorKind::BadEnd),
        (starting_at(9, 9), ErrorKind::OffGrid),
        (Query { dead_ends: true, ..Query::default() }, ErrorKind::BadOption),
        (
            Query { movement: Options { radius: -1.0, ..Options::default() }.into(), ..Query::default() },
            ErrorKind::BadOption,
        ),
    ] {
        assert_eq!(kind(MAZE, &ReadOptions::default(), &query), expected, "{query:?}");
    }
    assert_eq!(
        kind(MAZE, &ReadOptions { width: Some(2), ..Default::default() }, &Query::default()),
        ErrorKind::BadOption
    );
}

/// Counts the bytes, to tell how far the writing got.
struct Tally(usize);

impl std::io::Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0 += bytes.len();
        Ok(bytes.len())
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn every_view_can_be_interrupted_before_it_is_half_written() {
    let maze = generate(&Recipe::new(600, 600, 1), Style::Block).unwrap();
    let (solution, distances) = (maze.solve(&Query::default()).unwrap(), maze.distances(&Reach::default()).unwrap());
    for view in [
        View::Maze,
        View::Solution(&solution, Format::Map),
        View::Distances(&distances),
        View::Search(&Watch::default()),
    ] {
        for &kind in view.kinds() {
            let (mut whole, mut part, mut asked) = (Tally(0), Tally(0), 0);
            maze.write(view, kind, &mut whole).unwrap();
            let result = maze.write_until(view, kind, &mut part, &mut || {
                asked += 1;
                asked == 2
            });
            assert_eq!(result.unwrap_err().kind(), ErrorKind::Interrupted);
            assert!(2 * part.0 < whole.0, "{kind:?}: {} of {}", part.0, whole.0);
        }
    }
}
