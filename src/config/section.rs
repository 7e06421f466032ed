//! One table of the config file, from which values are taken along with where they stand.

use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use toml::Spanned;
use toml::de::{DeTable, DeValue, ValueDeserializer};

use super::Role;
use super::error::Problem;
use crate::settings::{FolderSettings, Layer, Settings, Table, Written, did_you_mean};

/// The settings that are about no one file, so that a rule cannot have them.
const OF_WHOLE_FOLDER: [&str; 3] = ["include", "exclude", "tidy"];

/// The kinds of table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Top,
    Defaults,
    Folder,
    Rule,
}

impl Level {
    const ALL: [Self; 4] = [Self::Top, Self::Defaults, Self::Folder, Self::Rule];

    fn keys(self) -> Vec<&'static str> {
        let settings = Settings::keys().chain(FolderSettings::keys());
        match self {
            Self::Top => vec!["workers", "metrics-file", "defaults", "folder"],
            Self::Defaults => settings.collect(),
            Self::Folder => ["name", "root", "rule"]
                .into_iter()
                .chain(Role::ALL.map(Role::key))
                .chain(settings)
                .collect(),
            Self::Rule => {
                settings.filter(|key| !OF_WHOLE_FOLDER.contains(key)).chain(["match"]).collect()
            }
        }
    }

    fn place(self) -> &'static str {
        match self {
            Self::Top => "at the top, before any table",
            Self::Defaults => "in [defaults]",
            Self::Folder => "in [[folder]]",
            Self::Rule => "in [[folder.rule]]",
        }
    }

    /// What to say of a key that this kind of table lacks.
    fn refuse(self, key: &str) -> String {
        let homes = Self::ALL.into_iter().filter(|level| level.keys().contains(&key));
        let homes: Vec<_> = homes.map(Self::place).collect();
        if homes.is_empty() {
            let usual =
                Role::ALL.into_iter().find(|role| self == Self::Folder && role.usual_name() == key);
            let hint = did_you_mean(usual.map_or(key, |role| role.key()), self.keys());
            format!("unknown key {key:?} {}{hint}", self.place())
        } else {
            format!("{key:?} cannot stand {}; it belongs {}", self.place(), homes.join(" or "))
        }
    }
}

/// A table whose keys are all known.
pub(super) struct Section<'a> {
    table: &'a DeTable<'a>,
    /// Its header.
    pub span: Range<usize>,
    /// Where relative paths start.
    base: &'a Path,
}

impl<'a> Section<'a> {
    pub fn new(
        level: Level,
        table: &'a DeTable<'a>,
        span: Range<usize>,
        base: &'a Path,
    ) -> Result<Self, Problem> {
        let known = level.keys();
        let unknown = table.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        match unknown.min_by_key(|key| key.span().start) {
            Some(key) => Err(Problem::at(key.span(), level.refuse(key.get_ref()))),
            None => Ok(Self { table, span, base }),
        }
    }

    /// Where the value of `key` stands.
    pub fn span_of(&self, key: &str) -> Option<Range<usize>> {
        self.table.get(key).map(Spanned::span)
    }

    /// The value of `key`, if it has one, as `understand` makes it out.
    pub fn value<T>(
        &self,
        key: &str,
        understand: impl FnOnce(Written) -> Result<T, String>,
    ) -> Result<Option<T>, Problem> {
        let Some(value) = self.table.get(key) else { return Ok(None) };
        Written::deserialize(ValueDeserializer::from(value.clone()))
            .map_err(|error| error.message().to_owned())
            .and_then(understand)
            .map(Some)
            .map_err(|problem| Problem::at(value.span(), format!("{key}: {problem}")))
    }

    /// A name or a path: one line of text.
    pub fn text(&self, key: &str) -> Result<Option<String>, Problem> {
        self.value(key, |written| match written {
            Written::List(_) => Err("expected one value, not a list".to_owned()),
            Written::Word(word) if word.trim().is_empty() => Err("the value is empty".to_owned()),
            Written::Word(word) if word.contains(char::is_control) => {
                Err(format!("{word:?} holds a control character"))
            }
            Written::Word(word) if word.trim() != word => {
                Err(format!("{word:?} starts or ends with a space"))
            }
            Written::Word(word) => Ok(word),
        })
    }

    /// An absolute path.
    pub fn path(&self, key: &str) -> Result<Option<PathBuf>, Problem> {
        let Some(path) = self.text(key)? else { return Ok(None) };
        // As relative paths these would work, in a place where nobody looks.
        let problem = if path.starts_with(['~', '$']) {
            "`~` and variables are not expanded; write the path out"
        } else if path.contains('\\') || path.contains(":/") {
            "this is no path of this machine; mount the share and name its mount point"
        } else {
            return Ok(Some(self.base.join(path).components().collect()));
        };
        Err(Problem::at(self.span_of(key).unwrap_or_default(), format!("{key}: {problem}")))
    }

    /// `below`, with the settings that this table names in place of its own.
    pub fn over<T: Table>(&self, below: &T) -> Result<T, Problem> {
        let mut layer = Layer::default();
        for key in T::keys() {
            self.value(key, |written| layer.set(key, &written, self.base))?;
        }
        Ok(layer.over(below))
    }

    /// The table `[defaults]`.
    pub fn table(&self, key: &str, level: Level) -> Result<Option<Self>, Problem> {
        self.table.get(key).map(|value| self.child(value, level, &format!("[{key}]"))).transpose()
    }

    /// The tables that `header`, such as `[[folder]]`, opens.
    pub fn tables(&self, key: &str, level: Level, header: &str) -> Result<Vec<Self>, Problem> {
        let Some(value) = self.table.get(key) else { return Ok(Vec::new()) };
        let tables = value.get_ref().as_array().ok_or_else(|| misshapen(value, header))?;
        tables.iter().map(|table| self.child(table, level, header)).collect()
    }

    fn child(
        &self,
        value: &'a Spanned<DeValue<'a>>,
        level: Level,
        header: &str,
    ) -> Result<Self, Problem> {
        let table = value.get_ref().as_table().ok_or_else(|| misshapen(value, header))?;
        Self::new(level, table, value.span(), self.base)
    }
}

fn misshapen(value: &Spanned<DeValue>, header: &str) -> Problem {
    Problem::at(
        value.span(),
        format!("write {header} on a line of its own, with its keys below it"),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_manual_and_the_man_page_name_every_key() {
        let manual = include_str!("../../docs/config.md");
        let man_page = include_str!("../../packaging/man/charsetd.toml.5").replace(r"\-", "-");
        for key in Level::ALL.into_iter().flat_map(Level::keys) {
            assert!(
                [format!("`{key}`"), format!("{key}]")].iter().any(|it| manual.contains(it)),
                "{key}"
            );
            assert!(man_page.contains(key), "{key}");
        }
    }
}
