//! Turning an error into one message, with the corrected command, and an exit status.

use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::Path;

use mazeway_io::{Error, Fix};

use crate::flags::long;
use crate::output::note;

const BAD_INPUT: u8 = 2;

pub fn report(error: &anyhow::Error, args: &[OsString]) -> u8 {
    let system = match error.downcast_ref() {
        Some(Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    if system.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe) {
        return 0;
    }
    note(format_args!("mazeway: {}", printable(&format!("{error:#}"))));
    for offer in error.downcast_ref().map_or_else(Vec::new, Error::offers) {
        if !offer.assumes.is_empty() {
            note(format_args!("if {}:", printable(&offer.assumes)));
        }
        note(format_args!("try: {}", corrected(args, &offer.fixes)));
    }
    BAD_INPUT
}

/// Prints what the argument parser has to say, which may be the help.
pub fn report_usage(error: &clap::Error, args: &[OsString]) -> u8 {
    if error.kind() == clap::error::ErrorKind::InvalidSubcommand
        && args.get(1).is_some_and(|arg| Path::new(arg).is_file())
    {
        note("mazeway: a subcommand comes before the file");
        note(format_args!("try: {}", corrected(&[&args[..1], &["solve".into()], &args[1..]].concat(), &[])));
    } else {
        let _ = error.print();
    }
    if error.use_stderr() { BAD_INPUT } else { 0 }
}

/// The command as it was typed, with `fixes` in place of the flags that they override.
fn corrected(args: &[OsString], fixes: &[Fix]) -> String {
    let overridden =
        |word: &str| fixes.iter().any(|fix| fix.option != "cost" && word.strip_prefix("--") == Some(&long(fix.option)));
    let mut typed = args.iter().skip(1).map(|arg| arg.to_string_lossy());
    let mut words = vec!["mazeway".to_owned()];
    while let Some(word) = typed.next() {
        if overridden(&word) {
            typed.next();
        } else if !word.split_once('=').is_some_and(|(flag, _)| overridden(flag)) {
            words.push(quoted(&word));
        }
    }
    for fix in fixes {
        words.push(format!("--{}", long(fix.option)));
        words.extend((!fix.value.is_empty()).then(|| quoted(&fix.value)));
    }
    words.join(" ")
}

fn quoted(word: &str) -> String {
    let word = printable(word);
    // The shell quoter would wrap every cell and cost in quotes that no shell needs.
    let plain = shlex::try_quote(&word.replace([',', '='], "x")).is_ok_and(|quoted| quoted.len() == word.len());
    if plain { word } else { shlex::try_quote(&word).unwrap_or_default().into_owned() }
}

/// Keeps what came from the input from driving the terminal.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}
