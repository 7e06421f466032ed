//! Makes a [`Config`] of a config file's text.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use toml::de::DeTable;

use super::error::Problem;
use super::folder::{Rule, name_after};
use super::layout::{self, Clash};
use super::section::{Level, Section};
use super::{Config, Flags, Folder, Role, cores};
use crate::settings::{FolderSettings, Pattern, Settings, Written};

/// `path` is the file's own, and absolute.
pub(super) fn read(text: &str, path: &Path, flags: &Flags) -> Result<Config, Problem> {
    let document = DeTable::parse(text)?;
    let top = Section::new(Level::Top, document.get_ref(), 0..0, path.parent().unwrap_or(path))?;
    let workers = top.value("workers", workers)?.unwrap_or_else(cores);
    let metrics_file = top.path("metrics-file")?;

    let mut defaults = (FolderSettings::default(), Settings::default());
    if let Some(section) = top.table("defaults", Level::Defaults)? {
        defaults = (section.over(&defaults.0)?, section.over(&defaults.1)?);
    }

    let sections = top.tables("folder", Level::Folder, "[[folder]]")?;
    if sections.is_empty() {
        return Err(Problem::at(0..0, "there is nothing to serve; add a [[folder]] with a root"));
    }
    let mut folders: Vec<Folder> = Vec::new();
    for section in &sections {
        let folder = folder(section, &defaults, flags)?;
        if folders.iter().any(|earlier| earlier.name == folder.name) {
            let span = section.span_of("name").unwrap_or(section.span.clone());
            let problem =
                format!("two folders are called {:?}; give each a name of its own", folder.name);
            return Err(Problem::at(span, problem));
        }
        folders.push(folder);
    }

    let blame = |clash| blame(clash, &sections);
    layout::check(&folders).map_err(blame)?;
    layout::check_unwatched(&folders, "this config", path).map_err(blame)?;
    if let Some(file) = &metrics_file {
        layout::check_unwatched(&folders, "the metrics file", file).map_err(|clash| {
            Problem::at(top.span_of("metrics-file").unwrap_or_default(), clash.message)
        })?;
    }
    Ok(Config { workers, metrics_file, folders })
}

fn workers(written: Written) -> Result<NonZeroUsize, String> {
    const MOST: usize = 1024;
    let count = match written {
        Written::Word(word) if word == "auto" => Some(cores()),
        Written::Word(word) => word.parse().ok().filter(|count: &NonZeroUsize| count.get() <= MOST),
        Written::List(_) => None,
    };
    count.ok_or_else(|| format!("expected a number from 1 to {MOST}, or \"auto\" for one per core"))
}

fn folder(
    section: &Section,
    defaults: &(FolderSettings, Settings),
    flags: &Flags,
) -> Result<Folder, Problem> {
    let root = section.path("root")?;
    let mut places: [PathBuf; 6] = Default::default();
    for (place, role) in places.iter_mut().zip(Role::ALL) {
        let usual = root.as_ref().map(|root| root.join(role.usual_name()));
        *place = section.path(role.key())?.or(usual).ok_or_else(|| {
            let problem = format!("this folder has no {:?}; give it a \"root\", which holds all that you do not put elsewhere", role.key());
            Problem::at(section.span.clone(), problem)
        })?;
    }
    let name =
        section.text("name")?.unwrap_or_else(|| name_after(root.as_ref().unwrap_or(&places[0])));

    let (handling, conversion) = (section.over(&defaults.0)?, section.over(&defaults.1)?);
    let mut folder = Folder::new(
        name,
        root,
        places,
        flags.folder.over(&handling),
        flags.conversion.over(&conversion),
    );
    for rule in section.tables("rule", Level::Rule, "[[folder.rule]]")? {
        let patterns = rule.value("match", patterns)?.ok_or_else(|| {
            Problem::at(rule.span.clone(), "this rule needs a glob, like match = \"*.csv\"")
        })?;
        folder.rules.push(Rule {
            patterns,
            handling: flags.folder.over(&rule.over(&handling)?),
            conversion: flags.conversion.over(&rule.over(&conversion)?),
        });
    }
    Ok(folder)
}

fn patterns(written: Written) -> Result<Vec<Pattern>, String> {
    match written {
        Written::Word(glob) => Ok(vec![Pattern::new(glob.trim())?]),
        Written::List(globs) if globs.is_empty() => Err("the list is empty".to_owned()),
        Written::List(globs) => globs.iter().map(|glob| Pattern::new(glob.trim())).collect(),
    }
}

/// Points at a key that put one of the two folders where it is, or else at the inner one's root.
fn blame(clash: Clash, sections: &[Section]) -> Problem {
    let named = clash.between.iter().find_map(|&(index, role)| sections[index].span_of(role.key()));
    let (inner, _) = clash.between[0];
    Problem::at(
        named.or_else(|| sections[inner].span_of("root")).unwrap_or_default(),
        clash.message,
    )
}
