//! `mazeway distances`

use std::path::PathBuf;

use anyhow::Result;
use mazeway_io::internal::Output;
use mazeway_io::{FileKind, Reach, View};

use crate::flags::Flags;
use crate::input::Input;
use crate::output;

#[derive(clap::Args)]
pub struct Args {
    /// Write a heat map as .png, or the costs as .csv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    reach: Flags<Reach>,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> Result<bool> {
    let file = args.input.output(args.output.as_deref(), FileKind::DISTANCES)?;
    let maze = args.input.read(&[&file])?;
    let (distances, kind) = (maze.distances(&args.reach.options)?, file.as_ref().map_or(FileKind::Csv, Output::kind));
    output::write(file.as_ref(), |out| maze.write(View::Distances(&distances), kind, out))?;
    Ok(true)
}
