//! Answering a file of queries on one maze, in input order and in bounded memory.

use std::io::{self, Read, Write};
use std::time::Instant;

use mazeway::internal::{Payoff, Sharing};
use mazeway::settings::Settings;
use mazeway::{Batch, Cell, Choice, Map, Outcome, Position};
use mazeway_io::internal::{RouteFields, write_json_line};
use mazeway_io::{Blockers, Error, Maze, Movement, Stops};
use serde::Serialize;

use super::progress::Progress;
use super::queries::{Queries, Query};

/// Queries held at once. It is also how far [`Prepare::Auto`] sees ahead.
const CHUNK: usize = 1 << 17;

/// When to prepare the map.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Prepare {
    /// Once the queries repay it.
    #[default]
    Auto,
    /// Before the first query.
    Always,
    /// Not at all.
    Never,
}

impl Choice for Prepare {
    const OPTION: &'static str = "prepare";
    const NAMES: &'static [(&'static str, Self)] =
        &[("auto", Self::Auto), ("always", Self::Always), ("never", Self::Never)];
}

/// How the answers are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// CSV with the header `query,status,moves,cost`.
    #[default]
    Csv,
    /// One JSON object a line, with the route.
    Json,
}

impl Choice for Format {
    const OPTION: &'static str = "format";
    const NAMES: &'static [(&'static str, Self)] = &[("csv", Self::Csv), ("json", Self::Json)];
}

/// How to run a batch.
#[derive(Default)]
pub struct Job {
    pub movement: Movement,
    pub blocked: Blockers,
    pub stops: Stops,
    pub sharing: Sharing,
    pub prepare: Prepare,
    pub format: Format,
}

/// What a batch came to.
#[derive(Default, Serialize)]
pub struct Stats {
    /// Bad ones included.
    pub queries: u64,
    #[serde(skip)]
    pub solved: u64,
    prepare_seconds: f64,
    /// See [`Batch::search_time`].
    search_seconds: f64,
}

impl Job {
    pub fn run(
        &self,
        maze: &Maze,
        queries: impl Read,
        out: &mut dyn Write,
        progress: &Progress,
    ) -> Result<Stats, Error> {
        let (grid, options) = (maze.grid(), maze.options(&self.movement)?);
        let errands = maze.errands(&self.stops, &self.blocked)?;
        let trip = errands.trip();
        if self.prepare == Prepare::Always {
            self.blocked.allow_only(&[], "a prepared map")?;
            self.stops.allow_only(&[], "a prepared map")?;
            maze.check_no_stops("a prepared map")?;
        }
        let (mut queries, mut batch) = (Queries::new(queries, maze.shape())?, Batch::from(self.sharing));
        // Preparing can change which of two equally cheap routes is given, so threads may sway it only if none is shown.
        let mut payoff = Payoff::new(grid, &options, if self.format == Format::Csv { batch.threads() } else { 1 })?;
        let is_shaped = options.is_shaped();
        let mut table = Table { format: self.format, is_shaped, maze, out, progress, stats: Stats::default(), read: 0 };
        let mut prepared = None;
        if self.format == Format::Csv {
            writeln!(table.out, "query,status,moves,cost")?;
        }
        loop {
            let chunk = std::iter::from_fn(|| queries.next().transpose()).take(CHUNK);
            let chunk: Vec<_> = chunk.map(|query| query.map(|query| on_grid(maze, query))).collect::<Result<_, _>>()?;
            if chunk.is_empty() {
                return Ok(Stats { search_seconds: batch.search_time().as_secs_f64(), ..table.stats });
            }
            table.read += chunk.len() as u64;
            let ends: Vec<_> = chunk.iter().filter_map(|query| query.ends.as_ref().ok().copied()).collect();
            if prepared.is_none()
                && trip.blocked.is_empty()
                && !trip.has_stops()
                && (self.prepare == Prepare::Always || self.prepare == Prepare::Auto && payoff.reached(&ends))
            {
                let clock = Instant::now();
                let map = grid.prepare_until(&options, None, &mut |done| {
                    progress.preparing(done);
                    false
                })?;
                table.stats.prepare_seconds = clock.elapsed().as_secs_f64();
                progress.prepared(map.method());
                prepared = Some(map);
            }
            let mut chunk = chunk.iter();
            let map = prepared.as_ref().map_or(Map::Trips(grid, &options, trip), Map::Prepared);
            batch.run(map, &ends, &mut || false, |answer| {
                if let Err(error @ mazeway::Error::OutOfMemory { .. }) = answer {
                    return Err(error.into());
                }
                let line = table.write_bad(&mut chunk)?;
                let answer = answer.map(|outcome| maze.unit().outcome_to_user(outcome));
                Ok::<_, Error>(table.write(line, answer.map_err(|error| error.to_string()))?)
            })?;
            table.write_bad(&mut chunk)?;
        }
    }
}

fn on_grid(maze: &Maze, query: Query<Position>) -> Query<Cell> {
    let place = |role, cell: Position| maze.grid_cell(role, cell).map_err(|error| error.to_string());
    Query {
        ends: query.ends.and_then(|(start, goal)| Ok((place("start", start)?, place("goal", goal)?))),
        line: query.line,
    }
}

struct Table<'a> {
    format: Format,
    is_shaped: bool,
    maze: &'a Maze,
    out: &'a mut dyn Write,
    progress: &'a Progress,
    stats: Stats,
    read: u64,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    query: u64,
    status: &'static str,
    #[serde(flatten)]
    route: RouteFields<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

impl Table<'_> {
    /// Writes the bad queries up to the next good one, and gives that one's line.
    fn write_bad(&mut self, queries: &mut std::slice::Iter<Query<Cell>>) -> io::Result<u64> {
        for query in queries {
            match &query.ends {
                Ok(_) => return Ok(query.line),
                Err(why) => self.write(query.line, Err(why.clone()))?,
            }
        }
        Ok(0)
    }

    fn write(&mut self, line: u64, answer: Result<Outcome, String>) -> io::Result<()> {
        let (query, out) = (self.stats.queries, &mut *self.out);
        let status = answer.as_ref().map_or("invalid", Outcome::status);
        match (self.format, answer.as_ref().ok().and_then(Outcome::route)) {
            (Format::Csv, Some(route)) => writeln!(out, "{query},{status},{},{:?}", route.moves(), route.cost())?,
            (Format::Csv, None) => writeln!(out, "{query},{status},,")?,
            (Format::Json, route) => {
                let message = answer.as_ref().err().map(|why| format!("line {line}: {why}"));
                let route = RouteFields::new(self.maze, route, self.is_shaped);
                write_json_line(&JsonRow { query, status, route, message }, out)?;
            }
        }
        if let Err(why) = &answer {
            self.progress.invalid(line, why);
        }
        self.stats.queries += 1;
        self.stats.solved += u64::from(matches!(answer, Ok(Outcome::Solved(_))));
        self.progress.answered(self.stats.queries, self.read);
        Ok(())
    }
}
