//! The settings that one command line or one table of the config names.

use std::ffi::OsStr;
use std::path::Path;

use clap::builder::{PossibleValue, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command};

use super::{Definition, Table, Written, did_you_mean};

/// Some of the settings of the table `T`.
#[derive(Clone, Debug, Default)]
pub struct Layer<T> {
    /// Only those in `named` mean anything.
    values: T,
    /// Indexes into `T::DEFINITIONS`.
    named: Vec<usize>,
}

impl<T: Table> Layer<T> {
    /// Gives the setting `key` a value. Relative paths in it start at `base`.
    pub fn set(&mut self, key: &str, value: &Written, base: &Path) -> Result<(), String> {
        let index = T::keys()
            .position(|known| known == key)
            .ok_or_else(|| format!("unknown setting {key:?}{}", did_you_mean(key, T::keys())))?;
        (T::DEFINITIONS[index].read)(&mut self.values, value, base)?;
        self.named.push(index);
        Ok(())
    }

    /// The keys of the settings that have a value here.
    pub fn named(&self) -> impl Iterator<Item = &'static str> {
        self.named.iter().map(|&index| T::DEFINITIONS[index].key)
    }

    /// `below`, with the values that this layer names in place of its own.
    pub fn over(&self, below: &T) -> T {
        let mut table = below.clone();
        for &index in &self.named {
            (T::DEFINITIONS[index].copy)(&mut table, &self.values);
        }
        table
    }

    /// The values that this layer names, and the defaults for the rest.
    pub fn or_defaults(&self) -> &T {
        &self.values
    }
}

impl<T: Table> clap::Args for Layer<T> {
    fn augment_args(command: Command) -> Command {
        command.args(T::DEFINITIONS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<T: Table> clap::FromArgMatches for Layer<T> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut layer = Self::default();
        layer.update_from_arg_matches(matches)?;
        Ok(layer)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for key in T::keys() {
            if let Some(value) = matches.get_one::<Written>(key) {
                self.set(key, value, Path::new("")).map_err(|problem| {
                    let kind = clap::error::ErrorKind::ValueValidation;
                    clap::Error::raw(kind, format!("--{key}: {problem}"))
                })?;
            }
        }
        Ok(())
    }
}

fn flag<T: Table>(definition: &'static Definition<T>) -> Arg {
    let help = definition.help().trim_end_matches('.');
    let flag = Arg::new(definition.key)
        .long(definition.key)
        .short(definition.short)
        .action(ArgAction::Set)
        .help_heading(T::HEADING)
        .value_parser(AsWritten(definition.choices));
    match (definition.placeholder)() {
        Some(name) => {
            flag.value_name(name).help(format!("{help} [default: {}]", definition.default))
        }
        None => flag
            .value_name("BOOL")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("true")
            .help(help),
    }
}

/// Leaves judging a flag's value to [`Layer::set`], yet tells help and completions the choices.
#[derive(Clone)]
struct AsWritten(fn() -> Vec<PossibleValue>);

impl TypedValueParser for AsWritten {
    type Value = Written;

    fn parse_ref(
        &self,
        command: &Command,
        flag: Option<&Arg>,
        value: &OsStr,
    ) -> Result<Written, clap::Error> {
        clap::builder::StringValueParser::new().parse_ref(command, flag, value).map(Written::Word)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let choices = self.0();
        (!choices.is_empty()).then(|| Box::new(choices.into_iter()) as _)
    }
}
