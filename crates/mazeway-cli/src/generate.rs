//! `mazeway generate`

use std::path::PathBuf;

use anyhow::Result;
use mazeway::generate::Recipe;
use mazeway_io::internal::{Design, Output};
use mazeway_io::{FileKind, View};

use crate::flags::Flags;
use crate::output::{self, note};

#[derive(clap::Args)]
pub struct Args {
    /// The size in rooms, such as 10x20
    #[arg(value_name = "ROWSxCOLS", value_parser = size)]
    size: (usize, usize),
    /// Write a .txt, .png or .svg file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    design: Flags<Design>,
}

fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let parsed = text.split_once(['x', 'X', '×']).and_then(|(rows, cols)| rows.parse().ok().zip(cols.parse().ok()));
    parsed.ok_or("a size is ROWSxCOLS, counted in rooms, such as 10x20")
}

pub fn run(args: &Args) -> Result<bool> {
    let (Design { recipe, style }, (rows, cols)) = (args.design.options, args.size);
    let recipe = Recipe { rows, cols, ..recipe };
    recipe.check()?;
    let file = args.output.as_deref().map(|path| Output::new(path, FileKind::MAZE)).transpose()?;
    if !args.design.is_given("seed") {
        note(format_args!("seed {}", recipe.seed));
    }
    output::write(file.as_ref(), |out| match file.as_ref().map_or(FileKind::Text, Output::kind) {
        FileKind::Text => mazeway_io::write_generated(&recipe, style, out),
        picture => mazeway_io::generate(&recipe, style)?.write(View::Maze, picture, out),
    })?;
    Ok(true)
}
