//! `charsetd release`: moves held files to where the daemon takes them again.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::Bound;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::folders::Folders;
use super::{Exit, Result, at_path, complain, tell};
use crate::config::{self, Folder};
use crate::encoding::Encoding;
use crate::folder;
use crate::report::{FilePath, json_line, printable_path};
use crate::settings::source_label;

#[derive(clap::Args)]
pub struct Args {
    /// Held files, by their paths or by their names in held/; a folder means every file below it
    #[arg(value_name = "FILE", required_unless_present = "all")]
    files: Vec<PathBuf>,
    /// Release every held file
    #[arg(long, conflicts_with = "files")]
    all: bool,
    /// Read them as this encoding; without it, they are tried again under the present config
    #[arg(short, long, value_name = "ENCODING", value_parser = source_label)]
    from: Option<Encoding>,
    #[command(flatten)]
    folders: Folders,
    /// Print one JSON object for each released file
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Released<'a> {
    folder: &'a str,
    #[serde(flatten)]
    path: FilePath,
    from: Option<Encoding>,
    moved_to: String,
}

/// Held files by their resolved paths, each with its hot folder and its path below `held/`.
type Held<'a> = BTreeMap<PathBuf, (&'a Folder, PathBuf)>;

pub fn run(args: Args) -> Result<Exit> {
    let config = args.folders.load()?;
    let mut exit = Exit::Done;
    let mut held = Held::new();
    for folder in &config.folders {
        let base = config::resolve(&folder.held);
        match folder::held_files(folder) {
            Ok(files) => held.extend(
                files.into_iter().map(|file| (base.join(&file.relative), (folder, file.relative))),
            ),
            Err(error) => exit = complain(&error.into()),
        }
    }
    let chosen = if args.all { held } else { choose(&args.files, &held, &config.folders)? };
    if chosen.is_empty() {
        tell("No file is held there.");
    }

    let mut out = io::stdout().lock();
    for (path, (folder, relative)) in &chosen {
        match folder::release(folder, relative, args.from) {
            Ok(moved) if args.json => {
                let moved_to = moved.to_string_lossy().into_owned();
                let released = Released {
                    folder: &folder.name,
                    path: path.as_path().into(),
                    from: args.from,
                    moved_to,
                };
                writeln!(out, "{}", json_line(&released))?;
            }
            Ok(moved) => writeln!(out, "{} -> {}", printable_path(path), printable_path(&moved))?,
            Err(error) => exit = complain(&at_path(path)(error).into()),
        }
    }
    for folder in &config.folders {
        if chosen.values().any(|(owner, _)| owner.name == folder.name) && !folder::is_served(folder)
        {
            tell(&format!(
                "No daemon serves {}, so its released files wait for the next `charsetd run`.",
                folder.name
            ));
        }
    }
    Ok(exit)
}

/// The held files that `names` mean. One bad name refuses them all, before any is moved.
fn choose<'a>(names: &[PathBuf], held: &Held<'a>, folders: &[Folder]) -> Result<Held<'a>> {
    let mut chosen = Held::new();
    for name in names {
        let path = locate(name, folders)?;
        let later = held.range::<Path, _>((Bound::Included(path.as_path()), Bound::Unbounded));
        let mut below = later.take_while(|(file, _)| file.starts_with(&path)).peekable();
        // The shell's held/* also names the review pages.
        if below.peek().is_none() && names.len() == 1 && !path.is_dir() {
            return Err(not_held(name));
        }
        chosen.extend(below.map(|(file, owner)| (file.clone(), owner.clone())));
    }
    Ok(chosen)
}

/// What `name` leads to in a held folder, starting here or else in that folder.
fn locate(name: &Path, folders: &[Folder]) -> Result<PathBuf> {
    let bases: Vec<_> = folders.iter().map(|folder| config::resolve(&folder.held)).collect();
    let inside = |path: PathBuf| {
        let path = config::resolve(&path);
        (path.exists() && bases.iter().any(|base| path.starts_with(base))).then_some(path)
    };
    if let Some(path) = inside(std::path::absolute(name)?) {
        return Ok(path);
    }
    let mut found = bases.iter().filter_map(|base| inside(base.join(name)));
    match (found.next(), found.next()) {
        (Some(path), None) => Ok(path),
        (None, _) => Err(not_held(name)),
        (Some(one), Some(other)) => Err(format!(
            "{} could be {} or {}; give its whole path",
            printable_path(name),
            printable_path(&one),
            printable_path(&other)
        )
        .into()),
    }
}

fn not_held(name: &Path) -> super::Error {
    format!("{} is not a held file; `charsetd held` lists them", printable_path(name)).into()
}
