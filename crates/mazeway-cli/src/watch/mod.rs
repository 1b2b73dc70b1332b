//! `mazeway watch`

mod board;
mod player;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::Result;
use mazeway::{Diagonal, Outcome};
use mazeway_io::draw::animation::{self, Playback, Watch};
use mazeway_io::{FileKind, Maze, Solution, report};

use crate::flags::Flags;
use crate::input::Input;
use crate::output::{self, note};
use player::Player;

const KEYS: &str = "\
Keys: space pauses, the left and right arrows step, + and - change the speed, Home and End jump, a tries the next
algorithm, z zooms, and q quits. With no terminal, the events are printed, a line each.";

#[derive(clap::Args)]
// The movement flags are taken only so that they can be refused with a reason.
#[command(after_help = KEYS, mut_args = |arg| match arg.get_help_heading() {
    Some("Movement") => arg.hide(true),
    _ => arg,
})]
pub struct Args {
    /// Write a looping .gif file instead
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Steps a second [default: suits the size of the maze]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "output")]
    speed: Option<u32>,
    /// Wait for a key before the first step
    #[arg(long, conflicts_with = "output")]
    paused: bool,
    #[command(flatten)]
    watch: Flags<Watch>,
    #[command(flatten)]
    input: Input,
}

pub fn run(args: &Args) -> Result<bool> {
    let file = args.input.output(args.output.as_deref(), FileKind::SEARCH)?;
    let (maze, watch) = (args.input.read(&[&file])?, &args.watch.options);
    let solution = if let Some(file) = file {
        Some(file.write(|out| animation::gif(&maze, watch, out))?)
    } else if terminal::is_usable() {
        terminal::play(Player::new(&maze, watch.clone(), args.speed, args.paused)?)?
    } else {
        Some(list(&maze, watch)?)
    };
    if maze.options(&watch.movement)?.diagonal != Diagonal::Never {
        note("this map allows diagonal steps, which `mazeway solve` takes; a watched search moves only four ways");
    }
    // Quitting before the end is no failure.
    Ok(solution.is_none_or(|solution| {
        note(report::summary(&maze, &solution));
        solution.outcome != Outcome::NoRoute
    }))
}

fn list(maze: &Maze, watch: &Watch) -> Result<Solution> {
    let mut playback = Playback::new(maze, watch)?;
    output::print(|out| Ok(playback.try_for_each(|event| writeln!(out, "{event}"))?))?;
    Ok(playback.solution()?)
}
