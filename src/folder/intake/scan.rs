//! Looks through the input and `release/`. Events only say where to look; this is the truth.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use rustix::fs::FileType;

use super::{needs_marker, stillness};
use crate::config::{Folder, Role, is_ignored};
use crate::folder::area::{Area, Part};
use crate::folder::disk::{Dir, Stamp, Step, ctime, is_absent, kind_of};
use crate::folder::names;
use crate::folder::spot::{Origin, Spot};
use crate::settings::{Original, Ready};

/// Why a file with another name is refused: that may be one outside the configured folders.
pub const SECOND_LINK: &str = "it has a second hard link";

/// Whoever asked for a scan.
pub trait Observer {
    /// A folder is about to be listed, so a watch that is set on it now misses nothing.
    fn folder(&mut self, _path: &Path) {}
    fn file(&mut self, sighting: Sighting);
}

/// A file as a scan saw it.
#[derive(Debug)]
pub struct Sighting {
    pub spot: Spot,
    pub stamp: Stamp,
    /// Its ctime: unlike its mtime, no earlier than its arrival.
    pub changed: Timestamp,
    /// Whether it has a second hard link, which may be gone by the time that it is due.
    pub is_linked: bool,
    pub standing: Standing,
}

/// What a file is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// To stand still for this long.
    Waiting(Duration),
    Unmarked,
    /// It is not to be taken, for this reason.
    Refused(&'static str),
}

/// What a scan learned besides the files.
#[derive(Debug, Default)]
pub struct Survey {
    /// Whether files can come with no event.
    pub is_remote: bool,
    /// Whether `release/` is missing, so that no event will tell of its return.
    pub lacks_release: bool,
    pub errors: Vec<io::Error>,
}

/// The errors in opening the folders that `folder` cannot be served without.
pub fn missing_folders(folder: &Folder) -> Vec<io::Error> {
    let is_needed = |role| match role {
        Role::Archive => folder.all_handlings().any(|it| it.original == Original::Archive),
        _ => role != Role::Release,
    };
    let needed = folder.places().into_iter().filter(|(role, _)| is_needed(*role));
    let failures = needed.filter_map(|(_, path)| Some((path, Dir::open(path).err()?)));
    let (absent, others): (Vec<_>, Vec<_>) = failures.partition(|(_, error)| is_absent(error));
    let absent: Vec<_> = absent.iter().map(|(path, _)| format!("{path:?}")).collect();
    let advice = "`charsetd check --create` makes what is missing, and prints the drop-in that \
                  the service needs to see it";
    let missing = (!absent.is_empty())
        .then(|| io::Error::other(format!("cannot find {}; {advice}", absent.join(", "))));
    missing.into_iter().chain(others.into_iter().map(|(_, error)| error)).collect()
}

/// Sights every file that waits. With `tidy`, it removes the input's subfolders that have been
/// empty for that long.
pub fn scan(folder: &Folder, tidy: Option<Duration>, observer: &mut dyn Observer) -> Survey {
    let mut scanner = Scanner { folder, tidy: None, observer, survey: Survey::default() };
    // Those that were set aside come first, being older than any of their names.
    for origin in [Origin::Input, Origin::Release] {
        let set_aside = Area::find(origin.tree(folder)).and_then(|area| {
            let Some(area) = area else { return Ok(()) };
            for id in area.ids(Part::Again)? {
                scanner.walk(origin, &area.root, &Part::Again.path(&id));
            }
            Ok(())
        });
        scanner.survey.errors.extend(set_aside.err());
    }
    for (origin, tidy) in [(Origin::Release, None), (Origin::Input, tidy)] {
        scanner.tidy = tidy;
        if let Some(tree) = scanner.open(origin) {
            scanner.walk(origin, &tree, "".as_ref());
        }
    }
    scanner.survey
}

/// Sights the files at and below `paths`, which are full paths that events have named.
pub fn look(folder: &Folder, paths: &[PathBuf], observer: &mut dyn Observer) {
    let mut scanner = Scanner { folder, tidy: None, observer, survey: Survey::default() };
    for origin in [Origin::Input, Origin::Release] {
        let within = paths.iter().filter_map(|path| path.strip_prefix(origin.tree(folder)).ok());
        let mut paths = within.filter(|path| !path.iter().any(is_ignored)).peekable();
        let Some(tree) = paths.peek().and_then(|_| scanner.open(origin)) else { continue };
        for path in paths {
            // What cannot be examined now is left to the next scan, which reports it.
            match tree.stat(path) {
                Ok(Some(stat)) if kind_of(&stat).is_dir() => scanner.walk(origin, &tree, path),
                Ok(Some(_)) => {
                    let file = scanner.marked(origin, path).unwrap_or(path);
                    let _ = scanner.sight(origin, file, &tree, file);
                }
                _ => {}
            }
        }
    }
}

struct Scanner<'a> {
    folder: &'a Folder,
    tidy: Option<Duration>,
    observer: &'a mut dyn Observer,
    survey: Survey,
}

impl Scanner<'_> {
    fn open(&mut self, origin: Origin) -> Option<Dir> {
        match Dir::open(origin.tree(self.folder)) {
            Ok(tree) => {
                self.survey.is_remote |= !tree.medium().is_local();
                return Some(tree);
            }
            Err(error) if origin == Origin::Release && is_absent(&error) => {
                self.survey.lacks_release = true
            }
            Err(error) => self.survey.errors.push(error),
        }
        None
    }

    fn walk(&mut self, origin: Origin, tree: &Dir, start: &Path) {
        let is_private = start.iter().any(is_ignored);
        tree.walk(start, is_ignored, |step| {
            let done = match step {
                Step::Folder(_) if is_private => Ok(()),
                Step::Folder(path) => {
                    self.observer.folder(&tree.path().join(path));
                    Ok(())
                }
                Step::File { path, dir, name } => self.sight(origin, path, dir, name),
                Step::Empty(path) => self.tidy(tree, path),
                Step::Failed(error) => Err(error),
            };
            self.survey.errors.extend(done.err());
        });
    }

    /// The file that `path` is the marker of, if it is a marker.
    fn marked<'p>(&self, origin: Origin, path: &'p Path) -> Option<&'p Path> {
        let is_awaited = |file: &&Path| self.folder.handling_for(file).ready == Ready::Marker;
        names::marked(path).filter(|_| origin != Origin::Release).filter(is_awaited)
    }

    /// The file at `path` in its tree is `name` in `dir`.
    fn sight(&mut self, origin: Origin, path: &Path, dir: &Dir, name: &Path) -> io::Result<()> {
        let spot = Spot::new(self.folder, path, origin == Origin::Release);
        let is_dropped = origin != Origin::Release && !spot.is_set_aside();
        let is_wanted = self.marked(origin, path).is_none() && self.folder.admits(path);
        if (is_dropped && !is_wanted) || path.file_name().is_some_and(is_ignored) {
            return Ok(());
        }
        let Some(stat) = dir.stat(name)? else { return Ok(()) };
        let is_marked = || {
            let marker = dir.stat(&names::marker(name))?;
            io::Result::Ok(marker.is_some_and(|marker| !kind_of(&marker).is_dir()))
        };
        let stamp = Stamp::of(&stat);
        let standing = match kind_of(&stat) {
            FileType::Directory => return Ok(()),
            FileType::Symlink => Standing::Refused("it is a symbolic link"),
            kind if !kind.is_file() => Standing::Refused("it is not a regular file"),
            _ if origin == Origin::Release && names::is_page(path) => {
                Standing::Refused("it is a review page; move the file that it speaks of")
            }
            _ if origin == Origin::Release && spot.release().is_none() => {
                Standing::Refused("its folder is not named after one of `charsetd encodings`")
            }
            _ if needs_marker(self.folder, &spot) && !is_marked()? => Standing::Unmarked,
            _ => Standing::Waiting(stillness(
                self.folder,
                &spot,
                stamp.size,
                dir.medium().is_local(),
            )),
        };
        self.observer.file(Sighting {
            spot,
            stamp,
            changed: ctime(&stat),
            is_linked: stat.st_nlink > 1,
            standing,
        });
        Ok(())
    }

    fn tidy(&self, tree: &Dir, path: &Path) -> io::Result<()> {
        if let Some(age) = self.tidy
            && path.file_name().is_some()
            && let Some(stat) = tree.stat(path)?
            && Timestamp::now()
                .duration_since(ctime(&stat))
                .try_into()
                .is_ok_and(|idle: Duration| idle >= age)
        {
            tree.remove_dir(path)?;
        }
        Ok(())
    }
}
