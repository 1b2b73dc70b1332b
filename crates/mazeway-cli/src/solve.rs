//! `mazeway solve`

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;
use mazeway::Outcome;
use mazeway_io::internal::Output;
use mazeway_io::report::{self, Format};
use mazeway_io::{FileKind, Maze, Query, Solution, View, draw};

use crate::flags::{Flags, choice};
use crate::input::Input;
use crate::output::{self, note};

#[derive(clap::Args)]
pub struct Args {
    /// What to print [default: map]
    #[arg(long, value_parser = choice::<Format>())]
    format: Option<Format>,
    /// Write a .png, .svg, .txt or .json file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw the walls, the outline and the ends as they were understood
    #[arg(long, value_name = "FILE.png")]
    explain: Option<PathBuf>,
    /// List the routes that visit no cell twice, in backtracking order
    #[arg(long)]
    all: bool,
    /// List at most N routes
    #[arg(long, value_name = "N", requires = "all", default_value = "100")]
    limit: NonZeroUsize,
    #[command(flatten)]
    query: Flags<Query>,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> Result<bool> {
    let kinds = if args.all { &[FileKind::Text, FileKind::Json] } else { FileKind::SOLUTION };
    let file = args.input.output(args.output.as_deref(), kinds)?;
    let explanation = args.input.output(args.explain.as_deref(), &[FileKind::Png])?;
    let maze = args.input.read(&[&file, &explanation])?;
    if let Some(explanation) = explanation {
        explanation.write(|out| draw::picture::explain(&maze, out))?;
    }
    if args.all {
        return list(&maze, args, file.as_ref());
    }
    let solution = maze.solve(&args.query.options)?;
    match file {
        Some(file) => {
            file.write(|out| maze.write(View::Solution(&solution, args.format.unwrap_or_default()), file.kind(), out))?;
            match args.format.filter(|_| file.kind() != FileKind::Text) {
                Some(format) => show(&maze, &solution, format)?,
                None => note(report::summary(&maze, &solution)),
            }
        }
        None if args.format.is_none() && !fits(&maze) => {
            show(&maze, &solution, Format::Summary)?;
            note(match maze.is_picture() {
                true => "to see the route, add -o solved.png",
                false => {
                    "the maze is too large for this terminal: add -o solved.png, or --format map to print it anyway"
                }
            });
        }
        None => show(&maze, &solution, args.format.unwrap_or_default())?,
    }
    Ok(matches!(solution.outcome, Outcome::Solved(_)))
}

fn show(maze: &Maze, solution: &Solution, format: Format) -> Result<()> {
    output::print(|out| report::write(maze, solution, format, output::colour(), out))?;
    match format {
        Format::Map if !maze.is_picture() => note(report::summary(maze, solution)),
        Format::Moves | Format::Steps => report::remarks(maze, solution).for_each(note),
        _ => {}
    }
    Ok(())
}

/// Whether the map can be seen whole where it is printed.
fn fits(maze: &Maze) -> bool {
    !maze.is_picture()
        && output::terminal_size().is_none_or(|(lines, columns)| {
            let (height, width) = draw::text::size(maze);
            height <= lines && width <= columns
        })
}

fn list(maze: &Maze, args: &Args, file: Option<&Output>) -> Result<bool> {
    let kind = file.map(Output::kind);
    let format = match (kind, args.format) {
        (Some(FileKind::Json), None | Some(Format::Json)) => Format::Json,
        (Some(FileKind::Json), Some(_)) => anyhow::bail!("a .json file takes no other --format; name a .txt file"),
        (_, Some(format)) => format,
        (None, None) if !fits(maze) => Format::Summary,
        (_, None) => Format::Map,
    };
    let colour = kind.is_none() && output::colour();
    let (mut routes, mut count) = (maze.routes(&args.query.options)?, 0);
    let write = |solution: &Solution, out: &mut dyn Write| report::write(maze, solution, format, colour, out);
    output::write(file, |out| {
        for solution in routes.by_ref().take(args.limit.get()) {
            if count > 0 && matches!(format, Format::Map | Format::Steps) {
                writeln!(out)?;
            }
            write(&solution?, out)?;
            out.flush()?;
            count += 1;
        }
        if count == 0 {
            write(routes.no_route(), out)?;
        }
        Ok(())
    })?;
    let plural = if count == 1 { "" } else { "s" };
    if count == args.limit.get() && routes.next().transpose()?.is_some() {
        note(format_args!("cut short after {count} route{plural}: there are more, and --limit N lists up to N"));
    } else {
        note(format_args!("{count} route{plural} in all"));
    }
    Ok(count > 0)
}
