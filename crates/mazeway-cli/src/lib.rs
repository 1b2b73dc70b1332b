//! The `mazeway` command as a function, so that the Python package can carry it too.

mod batch;
mod distances;
mod failure;
mod flags;
mod generate;
mod input;
mod output;
mod solve;
mod watch;

use std::ffi::OsString;
use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

/// Solves mazes given as text or pictures, and finds routes on grid maps.
#[derive(Parser)]
#[command(name = "mazeway", bin_name = "mazeway", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const AFTER_HELP: &str = "\
A cell is ROW,COL, counted from 0 at the top left, or x=COL,y=ROW.
Exit status: 0 solved, 1 not solved, 2 bad input or usage.

Examples:
  mazeway solve maze.txt
  mazeway solve puzzle.jpg -o solved.png
  mazeway generate 10x20 | mazeway solve";

#[derive(Subcommand)]
enum Command {
    /// Show the way through a maze
    Solve(solve::Args),
    /// Answer many queries on one map
    Batch(batch::Args),
    /// Give the cost of reaching every cell, as CSV or a heat map
    Distances(distances::Args),
    /// Play a search in the terminal, or write it as a GIF
    Watch(watch::Args),
    /// Make a new maze
    Generate(generate::Args),
    /// Print completions for a shell
    Completions {
        /// The shell that will read them
        shell: clap_complete::Shell,
    },
    /// Print the manual page, in roff
    Man,
}

impl Command {
    /// Whether everything asked for was solved.
    fn run(self) -> Result<bool> {
        match self {
            Self::Solve(args) => solve::run(&args),
            Self::Batch(args) => batch::run(&args),
            Self::Distances(args) => distances::run(&args),
            Self::Watch(args) => watch::run(&args),
            Self::Generate(args) => generate::run(&args),
            Self::Completions { shell } => {
                // Given a stream, the generator panics when writing fails.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "mazeway", &mut script);
                output::print(|out| Ok(out.write_all(&script)?)).map(|()| true)
            }
            Self::Man => output::print(|out| Ok(manual(out)?)).map(|()| true),
        }
    }
}

/// One page that holds every subcommand's options.
fn manual(out: &mut dyn Write) -> std::io::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_description_section(out)?;
    for subcommand in command.get_subcommands() {
        let (page, mut sections) = (clap_mangen::Man::new(subcommand.clone()), Vec::new());
        page.render_synopsis_section(&mut sections)?;
        page.render_description_section(&mut sections)?;
        page.render_options_section(&mut sections)?;
        writeln!(out, ".SH \"MAZEWAY {}\"", subcommand.get_name().to_uppercase())?;
        out.write_all(String::from_utf8_lossy(&sections).replace(".SH ", ".SS ").as_bytes())?;
    }
    page.render_extra_section(out)
}

/// Runs the command with `args`, the first of which is its own name, and gives its exit status.
pub fn run(args: Vec<OsString>) -> u8 {
    match Cli::try_parse_from(&args) {
        Ok(cli) => cli.command.run().map_or_else(|error| failure::report(&error, &args), |solved| u8::from(!solved)),
        Err(error) => failure::report_usage(&error, &args),
    }
}

/// The manual's Rust examples, which run as this crate's documentation tests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    mod readme {}
    #[doc = include_str!("../../../docs/backtracking.md")]
    mod backtracking {}
    #[doc = include_str!("../../../docs/generating.md")]
    mod generating {}
    #[doc = include_str!("../../../docs/maps.md")]
    mod maps {}
    #[doc = include_str!("../../../docs/shapes.md")]
    mod shapes {}
    #[doc = include_str!("../../../docs/rules.md")]
    mod rules {}
    #[doc = include_str!("../../../docs/pictures.md")]
    mod pictures {}
    #[doc = include_str!("../../../docs/prepared.md")]
    mod prepared {}
}
