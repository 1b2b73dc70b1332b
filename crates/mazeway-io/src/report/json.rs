//! A solution as JSON.

use std::io::{self, BufWriter, Write};

use mazeway::{Cell, Position, Route};
use serde::{Serialize, Serializer};
use serde_json::{Number, ser::Formatter};

use crate::{Frame, Maze, Solution};

/// A cell, and the rows of a floor.
struct Named(Cell, Option<usize>);

impl Serialize for Named {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match Position::of(self.0, self.1) {
            Position { floor: Some(floor), cell } => (floor, cell.row, cell.col).serialize(serializer),
            Position { cell, .. } => (cell.row, cell.col).serialize(serializer),
        }
    }
}

/// The items that a function gives, which are never all held at once.
struct List<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for List<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct Answer<'a, Cells> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    floors: Option<usize>,
    rows: usize,
    cols: usize,
    start: Named,
    goal: Named,
    #[serde(flatten)]
    route: RouteFields<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dead_ends: Option<Cells>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<&'a String>,
}

/// The members that tell of a route, or of there being none.
#[derive(Serialize)]
pub struct RouteFields<'a> {
    moves: Option<usize>,
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metres: Option<f64>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stops: Vec<Named>,
    #[serde(serialize_with = "route_cells")]
    route: (Option<&'a Route>, Option<usize>),
    #[serde(serialize_with = "waypoints", skip_serializing_if = "Option::is_none")]
    waypoints: Option<(Frame, Option<&'a Route>)>,
}

impl<'a> RouteFields<'a> {
    /// For a route in the user's cells of `maze`. `is_shaped` is as in a [`Solution`].
    pub fn new(maze: &Maze, route: Option<&'a Route>, is_shaped: bool) -> Self {
        Self::with(route, is_shaped, maze.frame, maze.grid.floor_rows())
    }

    fn with(route: Option<&'a Route>, is_shaped: bool, frame: Option<Frame>, floor_rows: Option<usize>) -> Self {
        Self {
            moves: route.map(Route::moves),
            cost: route.map(Route::cost),
            exact: route.filter(|route| !route.is_exact() || !route.stops().is_empty()).map(Route::is_exact),
            turns: route.filter(|_| is_shaped).map(Route::turns),
            metres: frame.zip(route).map(|(frame, route)| frame.metres(route.length())),
            stops: route.iter().flat_map(|route| route.stops()).map(|&stop| Named(stop, floor_rows)).collect(),
            route: (route, floor_rows),
            waypoints: frame.map(|frame| (frame, route)),
        }
    }
}

fn route_cells<S: Serializer>(
    &(route, floor_rows): &(Option<&Route>, Option<usize>),
    serializer: S,
) -> Result<S::Ok, S::Error> {
    // The ends are then whole numbers, as those of any other route are.
    let number = |at: f64| if at.fract() == 0.0 { Some(Number::from(at as u64)) } else { Number::from_f64(at) };
    match route {
        Some(route) if route.is_any_angle() => serializer.collect_seq(route.points().map(|point| point.map(number))),
        _ => serializer.collect_seq(route.iter().flat_map(|route| route.cells()).map(|cell| Named(cell, floor_rows))),
    }
}

fn waypoints<S: Serializer>(way: &Option<(Frame, Option<&Route>)>, serializer: S) -> Result<S::Ok, S::Error> {
    let found = way.and_then(|(frame, route)| Some(route?.points().map(move |point| frame.position(point))));
    serializer.collect_seq(found.into_iter().flatten())
}

pub(super) fn write_solution(maze: &Maze, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    let (Position { floor: floors, cell: size }, named) = (maze.shape(), |cell| Named(cell, solution.floor_rows));
    let answer = Answer {
        status: solution.outcome.status(),
        floors,
        rows: size.row,
        cols: size.col,
        start: named(solution.start),
        goal: named(solution.goal()),
        route: RouteFields::with(solution.outcome.route(), solution.is_shaped, solution.frame, solution.floor_rows),
        dead_ends: solution.dead_ends.as_ref().map(|dead| List(move || dead.cells().map(named))),
        remarks: super::remarks(maze, solution).collect(),
    };
    write_line(&answer, out)
}

/// Writes `value` on one line, with a space after each comma and colon.
pub fn write_line(value: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    // A route can have millions of cells, and each is several writes.
    let mut out = BufWriter::new(out);
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut out, Spaced))?;
    out.write_all(b"\n")?;
    out.into_inner()?;
    Ok(())
}

struct Spaced;

impl Formatter for Spaced {
    #[inline]
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        if is_first { Ok(()) } else { out.write_all(b", ") }
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_array_value(out, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}
