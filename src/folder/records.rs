//! Reads earlier reports, which are all that a hot folder remembers.

use std::borrow::Borrow;
use std::collections::{HashMap, HashSet};
use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::de::DeserializeOwned;

use super::destination::{Destination, Route};
use super::disk::{Dir, Stamp, has_digest, is_hidden, kind_of};
use super::names;
use crate::config::Folder;
use crate::convert::ReasonCode;
use crate::report::Report;

/// Far more JSON than we write, and a bound on what someone else's file can cost.
pub const LONGEST: u64 = 64 << 20;

/// The JSON at `path`, unless it is gone or is not a `T`.
pub fn read<T: DeserializeOwned>(dir: &Dir, path: &Path) -> io::Result<Option<T>> {
    let Some((file, stat)) = dir.read(path)? else { return Ok(None) };
    let mut json = Vec::with_capacity((stat.st_size as u64).min(LONGEST) as usize + 1);
    file.take(LONGEST).read_to_end(&mut json)?;
    Ok(serde_json::from_slice(&json).ok())
}

/// The way to the newest report on the file `name`.
pub fn route(reports: &Destination, name: &Path) -> io::Result<Route> {
    let plain = names::report(name);
    let mut route = reports.route(&plain)?;
    let mut others = names::stamped(&plain, Timestamp::UNIX_EPOCH);
    // The reports on a folder `a.json` lie where that on a file `a` would.
    while reports.stat(&route.path)?.is_some_and(|stat| kind_of(&stat).is_dir()) {
        route = reports.route(&others.next().unwrap_or_default())?;
    }
    Ok(route)
}

/// The newest report on the file `name`.
pub fn newest(reports: &Destination, name: &Path) -> io::Result<Option<Report>> {
    let Some(root) = reports.root_if_present()? else { return Ok(None) };
    Ok(read(root, &route(reports, name)?.path)?.filter(|report| is_on(report, name)))
}

/// Whether the newest report on the kept original `name` is the outcome of this version of it.
pub fn has_had_outcome<F: Borrow<File>>(
    reports: &Destination,
    name: &Path,
    stamp: Stamp,
    open: impl FnOnce() -> io::Result<Option<F>>,
) -> io::Result<bool> {
    let Some(report) = newest(reports, name)? else { return Ok(false) };
    if has_stamp(&report, stamp) {
        return Ok(!is_unreadable(&report));
    }
    // A `chmod` or a remount changes the stamp too, and is no reason to deliver again.
    let file = if report.status.is_delivered() { open()? } else { None };
    file.map_or(Ok(false), |file| has_source_of(&report, file.borrow()))
}

/// Whether the newest report on `name` says that this version of it is unreadable.
pub fn is_known_unreadable(reports: &Destination, name: &Path, stamp: Stamp) -> io::Result<bool> {
    Ok(newest(reports, name)?
        .is_some_and(|report| is_unreadable(&report) && has_stamp(&report, stamp)))
}

/// Whether `file` holds the bytes that `report` is about.
pub fn has_source_of(report: &Report, file: &File) -> io::Result<bool> {
    has_digest(file, report.source.bytes, report.source.checksum.as_deref().unwrap_or_default())
}

fn has_stamp(report: &Report, stamp: Stamp) -> bool {
    report.folder.as_ref().is_some_and(|dropped| dropped.stamp == Some(stamp.to_string()))
}

fn is_unreadable(report: &Report) -> bool {
    report.reason.as_ref().is_some_and(|reason| reason.code == ReasonCode::Unreadable)
}

fn is_on(report: &Report, name: &Path) -> bool {
    report.folder.as_ref().is_some_and(|dropped| dropped.path.to_path_buf() == name)
}

/// Looks back through the reports on a name, listing each folder at most once.
#[derive(Default)]
pub struct History {
    /// The superseded reports, by folder and family.
    older: HashMap<PathBuf, HashMap<Vec<u8>, Vec<PathBuf>>>,
}

impl History {
    /// What `pick` makes of the latest report on `name` that it makes anything of.
    pub fn last<T>(
        &mut self,
        reports: &Destination,
        name: &Path,
        pick: impl Fn(&Report) -> Option<T>,
    ) -> io::Result<Option<T>> {
        const FARTHEST_BACK: usize = 32;
        let Some(newest) = newest(reports, name)? else { return Ok(None) };
        if let Some(found) = pick(&newest) {
            return Ok(Some(found));
        }
        let folder = route(reports, name)?.path.parent().unwrap_or(name).to_owned();
        let dir = reports.root()?.sub(&folder)?;
        if !self.older.contains_key(&folder) {
            self.older.insert(folder.clone(), superseded_reports(&dir)?);
        }
        let family = self.older[&folder].get(&names::family(name));
        for path in family.into_iter().flatten().rev().take(FARTHEST_BACK) {
            let report = read(&dir, path)?.filter(|report| is_on(report, name));
            if let Some(found) = report.as_ref().and_then(&pick) {
                return Ok(Some(found));
            }
        }
        Ok(None)
    }
}

/// By family, oldest first.
fn superseded_reports(dir: &Dir) -> io::Result<HashMap<Vec<u8>, Vec<PathBuf>>> {
    let mut families = HashMap::<_, Vec<_>>::new();
    for entry in dir.entries()? {
        let path = PathBuf::from(entry?.0);
        if let Some(name) = names::reported(&path).filter(|name| names::ends_in_stamp(name)) {
            families.entry(names::family(name)).or_default().push(path);
        }
    }
    // Within one second, `-2` must follow the stamp that has no number.
    families.values_mut().for_each(|paths| paths.sort_by_key(|path| path.with_extension("")));
    Ok(families)
}

/// A report that sent a file to `held/`.
pub struct Holding {
    /// Where it put the file, below `held/`.
    pub path: PathBuf,
    /// Whether a later report has taken its name.
    pub is_superseded: bool,
    pub report: Report,
}

/// The holdings of files with the last names of `paths`, wherever they lay, by that name.
pub fn holdings<'a>(
    folder: &Folder,
    paths: impl Iterator<Item = &'a Path>,
) -> io::Result<HashMap<OsString, Vec<Holding>>> {
    let families: HashSet<_> = paths.map(names::family).collect();
    let reports = Dir::open(&folder.reports)?;
    let mut holdings = HashMap::<_, Vec<_>>::new();
    reports.each_file("".as_ref(), is_hidden, |path| {
        if let Some(name) = names::reported(path)
            && families.contains(&names::family(name))
            && let Some(report) = read::<Report>(&reports, path)?
            && !report.status.is_delivered()
            && let Some(dropped) = &report.folder
            && let Some(moved_to) = report.source.moved_to().map(|path| path.to_path_buf())
            && let Some(last_name) = moved_to.file_name()
        {
            // The hot folder may have moved since, or be mounted elsewhere on another host.
            let mirrored = || dropped.path.to_path_buf().with_file_name(last_name);
            let path =
                moved_to.strip_prefix(&folder.held).map_or_else(|_| mirrored(), Path::to_owned);
            let holding = Holding { path, is_superseded: names::ends_in_stamp(name), report };
            holdings.entry(last_name.to_owned()).or_default().push(holding);
        }
        Ok(())
    })?;
    Ok(holdings)
}
