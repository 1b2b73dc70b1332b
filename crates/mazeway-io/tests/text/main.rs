//! Reading text mazes and drawing on them.

mod drawing;
mod fuzz;
mod offers;
mod round_trip;
mod rules;
mod samples;
mod writers;

use mazeway_io::{Error, Maze, Query, ReadOptions, Solution, parse};

fn read(text: impl AsRef<[u8]>) -> Result<Maze, Error> {
    parse(text.as_ref(), &ReadOptions::default())
}

/// `START to GOAL in MOVES`, or the error and its fixes.
fn described(answer: Result<Solution, Error>) -> String {
    match answer {
        Ok(solution) => match solution.outcome.route() {
            Some(route) => format!("{} to {} in {}", route.start(), route.goal(), route.cost()),
            None => "no route".into(),
        },
        Err(Error::Input { cause, offers, .. }) => {
            let fixes = offers.into_iter().next().unwrap_or_default().fixes;
            fixes.iter().fold(cause, |message, fix| format!("{message} --{} {}", fix.option, fix.value))
        }
        Err(other) => other.to_string(),
    }
}

fn answer_with(text: impl AsRef<[u8]>, options: &ReadOptions) -> String {
    described(parse(text.as_ref(), options).and_then(|maze| maze.solve(&Query::default())))
}

fn answer(text: impl AsRef<[u8]>) -> String {
    answer_with(text, &ReadOptions::default())
}
