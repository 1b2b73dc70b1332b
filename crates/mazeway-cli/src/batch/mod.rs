//! `mazeway batch`

mod answers;
mod header;
mod progress;
mod queries;
mod records;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use mazeway::internal::Sharing;
use mazeway_io::internal::write_json_line;
use mazeway_io::{Blockers, Error, FileKind, Movement, Stops};

use crate::flags::{Flags, choice};
use crate::input::{self, Input};
use crate::output;
use answers::{Format, Job, Prepare};
use progress::Progress;

#[derive(clap::Args)]
#[command(mut_arg("file", |map| map.index(1).required(true).value_name("MAP").help("A map or maze; - for standard input")))]
pub struct Args {
    /// A Moving AI .scen file, or a CSV of start_row,start_col,goal_row,goal_col; - for standard input
    #[arg(index = 2)]
    queries: PathBuf,
    /// CSV of costs, or JSON Lines with routes [default: csv]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Write a .csv or .json file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// When to index the map first, which makes each query much faster
    #[arg(long, value_name = "WHEN", value_parser = choice::<Prepare>(), default_value = "auto")]
    prepare: Prepare,
    /// End standard error with a JSON line of counts and times
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    sharing: Flags<Sharing>,
    #[command(flatten)]
    movement: Flags<Movement>,
    #[command(flatten)]
    blocked: Flags<Blockers>,
    #[command(flatten)]
    stops: Flags<Stops>,
    #[command(flatten)]
    map: Input,
}

pub fn run(args: &Args) -> Result<bool> {
    let named_queries = input::named(Some(&args.queries));
    ensure!(
        named_queries.or(input::named(args.map.file.as_deref())).is_some(),
        "the map and the queries can't both come from standard input"
    );
    let file = args.map.output(args.output.as_deref(), &[FileKind::Csv, FileKind::Json])?;
    file.iter().try_for_each(|file| file.spare(input::source(named_queries)))?;
    let maze = args.map.read(&[&file])?;
    let queries: Box<dyn Read> = match named_queries {
        Some(path) => Box::new(File::open(path).map_err(|cause| Error::File { path: path.into(), cause })?),
        None => Box::new(io::stdin()),
    };
    let is_json = file.as_ref().is_some_and(|file| file.kind() == FileKind::Json);
    let job = Job {
        movement: args.movement.options,
        blocked: args.blocked.options.clone(),
        stops: args.stops.options.clone(),
        sharing: args.sharing.options,
        prepare: args.prepare,
        format: args.format.unwrap_or(if is_json { Format::Json } else { Format::Csv }),
    };
    let stats = {
        let progress = Progress::new(file.is_none() && io::stdout().is_terminal())?;
        output::write(file.as_ref(), |out| job.run(&maze, queries, out, &progress))?
    };
    if args.stats {
        // As with any note, it is no failure if nobody is listening.
        let _ = write_json_line(&stats, &mut io::stderr());
    }
    Ok(stats.solved == stats.queries)
}
