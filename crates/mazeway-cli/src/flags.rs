//! Flags that are made from the libraries' own declarations of their options.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, ArgMatches, Command};
use mazeway::settings::{Form, Settings, Spec, Value};
use mazeway::{Choice, Error};

/// The parser of an option that only the command has, and whose values have names.
pub fn choice<T: Choice + Send + Sync>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::names()).try_map(|name| T::named(&name))
}

/// A flag for each option of `T`, and the values that they give it.
#[derive(Default)]
pub struct Flags<T> {
    pub options: T,
    given: Vec<&'static str>,
}

impl<T> Flags<T> {
    pub fn is_given(&self, name: &str) -> bool {
        self.given.contains(&name)
    }
}

/// An option's name as a flag spells it, without the dashes before it.
pub fn long(name: &str) -> String {
    name.replace('_', "-")
}

fn flag(spec: Spec) -> Arg {
    let help = match (&spec.value, spec.help().trim_end_matches('.')) {
        (Value::Text(default), help) => format!("{help} [default: {default}]"),
        (_, help) if matches!(spec.form, Form::List(_) | Form::Table(_)) => format!("{help} [repeatable]"),
        (_, help) => help.into(),
    };
    let flag = Arg::new(spec.name).long(long(spec.name)).help(help).help_heading(spec.heading);
    let with_value = |flag: Arg| flag.value_name(spec.placeholder);
    match spec.form {
        Form::Switch => flag.action(ArgAction::SetTrue),
        Form::Whole | Form::Number => with_value(flag).allow_negative_numbers(true),
        Form::Choice(names) => with_value(flag).value_parser(names),
        Form::Text | Form::NumberOrText | Form::Cell | Form::Link => with_value(flag).allow_hyphen_values(true),
        Form::List(_) | Form::Table(_) | Form::Signs => {
            with_value(flag).allow_hyphen_values(true).action(ArgAction::Append)
        }
    }
}

fn value(spec: &Spec, matches: &ArgMatches) -> Option<Value> {
    let texts =
        || matches.get_many::<String>(spec.name).map(|texts| texts.map(|text| Value::written(text, &spec.form)));
    match spec.form {
        Form::Switch => matches.get_flag(spec.name).then_some(Value::Switch(true)),
        Form::List(_) | Form::Table(_) => Some(Value::List(texts()?.collect())),
        _ => texts()?.next(),
    }
}

impl<T: Settings> clap::Args for Flags<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::default().specs().into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Settings> clap::FromArgMatches for Flags<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self::default();
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for spec in self.options.specs() {
            let Some(value) = value(&spec, matches) else { continue };
            self.options.set(spec.name, &value).map_err(usage_error)?;
            self.given.push(spec.name);
        }
        Ok(())
    }
}

fn usage_error(error: Error) -> clap::Error {
    let message = match error {
        Error::BadOption { option, value, expected } => format!("--{} must be {expected}, not {value:?}", long(option)),
        other => other.to_string(),
    };
    clap::Error::raw(ErrorKind::ValueValidation, message)
}
