//! A solution in words and numbers.

pub(crate) mod json;

use std::io::{self, BufWriter, Write};
use std::iter::{once, repeat};

use mazeway::{Cell, Choice, Direction, Outcome, Position, Route};

use crate::{Distances, Error, Maze, Solution, draw};

/// A way of writing a solution as text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Format {
    /// The user's own drawing with arrows on the route.
    #[default]
    Map,
    /// The maze, a legend, and one numbered line a move.
    Steps,
    /// One line such as `DDRU`.
    Moves,
    /// One line: the outcome, and how the input was read.
    Summary,
    /// One JSON object on one line.
    Json,
}

impl Choice for Format {
    const OPTION: &'static str = "format";
    const NAMES: &'static [(&'static str, Self)] = &[
        ("map", Self::Map),
        ("steps", Self::Steps),
        ("moves", Self::Moves),
        ("summary", Self::Summary),
        ("json", Self::Json),
    ];
}

/// Writes `solution` in `format`. A picture has no drawing in characters, so its map is its summary.
pub fn write(maze: &Maze, solution: &Solution, format: Format, colour: bool, out: &mut dyn Write) -> Result<(), Error> {
    let route = solution.outcome.route();
    match format {
        Format::Json => return Ok(json::write_solution(maze, solution, out)?),
        Format::Map if !maze.is_picture() => draw::text::map(maze, Some(solution), colour, out)?,
        Format::Map | Format::Summary => return Ok(writeln!(out, "{}", summary(maze, solution))?),
        Format::Moves => {
            route.map_or(Ok(()), |route| moves(route, solution.floor_rows, out).and_then(|()| writeln!(out)))?
        }
        Format::Steps => {
            if !maze.is_picture() {
                draw::text::map(maze, None, colour, out)?;
                writeln!(out)?;
            }
            let floor = solution.floor_rows.map_or("", |_| "floor,");
            writeln!(out, "Legend: {}; cells are {floor}row,col, counted from 0 at the top left", maze.reading)?;
            writeln!(
                out,
                "Start: {}\nGoal: {}\n",
                solution.position(solution.start),
                solution.position(solution.goal())
            )?;
            route.map_or(Ok(()), |route| steps(route, solution.floor_rows, out))?;
        }
    }
    if route.is_none() {
        writeln!(out, "{}", verdict(solution))?;
    }
    Ok(())
}

/// The outcome and how the input was read, in one line.
pub fn summary(maze: &Maze, solution: &Solution) -> String {
    format!("{}; {}", verdict(solution), account(maze, solution))
}

/// How the input was read, and where the ends came from.
#[doc(hidden)]
pub fn account(maze: &Maze, solution: &Solution) -> String {
    let shown = |cell: &Cell| maze.start() == Some(*cell) || maze.goals().contains(cell);
    let origin = &maze.ends.origin;
    let ends = match (shown(&solution.start), solution.goals.iter().take(1).all(shown)) {
        (true, _) if solution.is_open_ended => format!("start from {origin}, and no goal but the last stop"),
        (false, _) if solution.is_open_ended => "start as given, and no goal but the last stop".into(),
        (true, true) => format!("ends from {origin}"),
        (true, false) => format!("start from {origin}, goal as given"),
        (false, true) => format!("start as given, goal from {origin}"),
        (false, false) => "ends as given".into(),
    };
    let line = format!("read as {} {}; {ends}", maze.dimensions(), maze.reading);
    remarks(maze, solution).fold(line, |line, remark| format!("{line}; {remark}"))
}

/// What the reading left unexplained, and what else the user should know about the solution.
pub fn remarks<'a>(maze: &'a Maze, solution: &'a Solution) -> impl Iterator<Item = &'a String> {
    maze.remarks.iter().chain(&solution.remarks)
}

/// The outcome alone, in a few words.
#[doc(hidden)]
pub fn verdict(solution: &Solution) -> String {
    let [start, goal] = [solution.start, solution.goal()].map(|cell| solution.position(cell));
    let journey = |route: &Route| {
        let (moves, cost) = (route.moves(), route.cost());
        let counted = |count, what| format!("{count} {what}{}", if count == 1 { "" } else { "s" });
        let mut journey = counted(moves, if route.is_any_angle() { "segment" } else { "move" });
        if solution.is_shaped && !route.is_any_angle() {
            journey += &format!(" with {}", counted(route.turns(), "turn"));
        }
        if cost != moves as f64 {
            journey += &format!(" costing {}", rounded(cost));
        }
        if let Some(frame) = solution.frame {
            journey += &format!(" ({:.2} m)", frame.metres(route.length()));
        }
        journey += &format!(" from {start} to {}", solution.position(route.goal()));
        if !route.stops().is_empty() {
            journey += &format!(" by {}", counted(route.stops().len(), "stop"));
        }
        journey + if route.is_exact() { "" } else { ", in an order that is not proven best" }
    };
    let goals = match solution.goals.len() {
        _ if solution.is_open_ended => "all the stops".into(),
        1 => goal.to_string(),
        count => format!("any of {count} goals"),
    };
    match &solution.outcome {
        Outcome::Solved(route) => format!("solved: {}", journey(route)),
        Outcome::Partial(route) => format!("partial: {}, as close as it gets to {goal}", journey(route)),
        Outcome::NoRoute => format!("no way from {start} to {goals}"),
        Outcome::Stopped => format!("stopped: the budget ran out on the way from {start} to {goals}"),
    }
}

/// Seven significant digits, which is all that a person reads.
fn rounded(cost: f64) -> f64 {
    format!("{cost:.6e}").parse().unwrap_or(cost)
}

/// Writes the route's steps as letters such as `DDRU`, or spaced as in `D DR R` if any is diagonal. At any angle, each
/// segment is its rows down and its columns right, as in `0.5,-1.5 2,0`.
/// A leap is `@` and where it lands; `floor_rows` is as in a [`Solution`].
pub fn moves(route: &Route, floor_rows: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    if route.is_any_angle() {
        let mut segments = once("").chain(repeat(" ")).zip(route.points().zip(route.points().skip(1)));
        return segments.try_for_each(|(gap, (from, to))| write!(out, "{gap}{},{}", to[0] - from[0], to[1] - from[1]));
    }
    let is_spaced = route.runs().iter().any(|run| run.direction().is_diagonal() || run.is_leap());
    let (mut out, gaps) = (BufWriter::new(out), once("").chain(repeat(if is_spaced { " " } else { "" })));
    for (gap, (direction, cell)) in gaps.zip(route.each_move()) {
        out.write_all(gap.as_bytes())?;
        match direction {
            Some(direction) => out.write_all(direction.letters().as_bytes())?,
            None => write!(out, "@{}", Position::of(cell, floor_rows))?,
        }
    }
    out.into_inner()?;
    Ok(())
}

fn steps(route: &Route, floor_rows: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
    let width = route.moves().max(1).ilog10() as usize + 1;
    if route.is_any_angle() {
        let mut bends = (1..).zip(route.points().skip(1));
        return bends.try_for_each(|(number, [row, col])| writeln!(out, "{number:width$}. straight to {row},{col}"));
    }
    let mut stops = (1..).zip(route.stops()).skip_while(|stop| *stop.1 == route.start()).peekable();
    for (number, (direction, cell)) in (1..).zip(route.each_move()) {
        let (way, position) = (direction.map_or("leap", Direction::name), Position::of(cell, floor_rows));
        let stop = stops.next_if(|stop| *stop.1 == cell).map_or(String::new(), |(stop, _)| format!(", stop {stop}"));
        writeln!(out, "{number:width$}. {way} to {position}{stop}")?;
    }
    Ok(())
}

/// Writes a line of costs for each row, with commas between them and `inf` where no route leads. A blank line parts floors.
pub(crate) fn distances(distances: &Distances, out: &mut dyn Write) -> Result<(), Error> {
    let (mut whole, mut fraction, mut out) = (itoa::Buffer::new(), zmij::Buffer::new(), BufWriter::new(out));
    for (at, row) in distances.rows().enumerate() {
        if distances.floor_rows.is_some_and(|rows| at > 0 && at.is_multiple_of(rows)) {
            out.write_all(b"\n")?;
        }
        for (col, cost) in row.enumerate() {
            if col > 0 {
                out.write_all(b",")?;
            }
            let text = if f64::from(cost as u32) == cost { whole.format(cost as u32) } else { fraction.format(cost) };
            out.write_all(text.as_bytes())?;
        }
        out.write_all(b"\n")?;
    }
    out.into_inner().map_err(io::Error::from)?;
    Ok(())
}
