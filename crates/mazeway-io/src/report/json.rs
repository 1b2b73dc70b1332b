//! A solution as JSON.

use std::io::{self, BufWriter, Write};

use mazeway::{Bitmap, Cell, Route};
use serde::{Serialize, Serializer};
use serde_json::{Number, ser::Formatter};

use crate::{Frame, Maze, Solution};

type Pair = (usize, usize);

#[derive(Serialize)]
struct Answer<'a> {
    status: &'static str,
    rows: usize,
    cols: usize,
    start: Pair,
    goal: Pair,
    #[serde(flatten)]
    route: RouteFields<'a>,
    #[serde(serialize_with = "set_cells", skip_serializing_if = "Option::is_none")]
    dead_ends: Option<&'a Bitmap>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<&'a String>,
}

/// The members that tell of a route, or of there being none.
#[derive(Serialize)]
pub struct RouteFields<'a> {
    moves: Option<usize>,
    cost: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    metres: Option<f64>,
    #[serde(serialize_with = "route_cells")]
    route: Option<&'a Route>,
    #[serde(serialize_with = "waypoints", skip_serializing_if = "Option::is_none")]
    waypoints: Option<(Frame, Option<&'a Route>)>,
}

impl<'a> RouteFields<'a> {
    /// `is_shaped` and `frame` are as in a [`Solution`].
    pub fn new(route: Option<&'a Route>, is_shaped: bool, frame: Option<Frame>) -> Self {
        Self {
            moves: route.map(Route::moves),
            cost: route.map(Route::cost),
            turns: route.filter(|_| is_shaped).map(Route::turns),
            metres: frame.zip(route).map(|(frame, route)| frame.metres(route.length())),
            route,
            waypoints: frame.map(|frame| (frame, route)),
        }
    }
}

fn route_cells<S: Serializer>(route: &Option<&Route>, serializer: S) -> Result<S::Ok, S::Error> {
    // The ends are then whole numbers, as those of any other route are.
    let number = |at: f64| if at.fract() == 0.0 { Some(Number::from(at as u64)) } else { Number::from_f64(at) };
    match route {
        Some(route) if route.is_any_angle() => serializer.collect_seq(route.points().map(|point| point.map(number))),
        _ => cells(route.iter().flat_map(|route| route.cells()), serializer),
    }
}

fn waypoints<S: Serializer>(way: &Option<(Frame, Option<&Route>)>, serializer: S) -> Result<S::Ok, S::Error> {
    let found = way.and_then(|(frame, route)| Some(route?.points().map(move |point| frame.position(point))));
    serializer.collect_seq(found.into_iter().flatten())
}

fn set_cells<S: Serializer>(set: &Option<&Bitmap>, serializer: S) -> Result<S::Ok, S::Error> {
    cells(set.iter().flat_map(|set| set.cells()), serializer)
}

fn cells<S: Serializer>(cells: impl Iterator<Item = Cell>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.map(Pair::from))
}

pub(super) fn write_solution(maze: &Maze, solution: &Solution, out: &mut dyn Write) -> io::Result<()> {
    let answer = Answer {
        status: solution.outcome.status(),
        rows: maze.rows(),
        cols: maze.cols(),
        start: solution.start.into(),
        goal: solution.goal().into(),
        route: RouteFields::new(solution.outcome.route(), solution.is_shaped, solution.frame),
        dead_ends: solution.dead_ends.as_ref(),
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
