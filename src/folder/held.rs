//! The files in `held/`: lists them, releases them, and clears away their review pages.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::destination::Destination;
use super::disk::{Dir, Replace, Unsynced, copy, is_hidden, mode_after};
use super::spot::DETECT_AGAIN;
use super::{area, names, records};
use crate::config::Folder;
use crate::encoding::Encoding;
use crate::report::Report;

/// A file that waits for a decision.
#[derive(Debug)]
pub struct HeldFile {
    pub path: PathBuf,
    /// Below `held/`.
    pub relative: PathBuf,
    /// Unless it was removed, or someone else put the file there.
    pub report: Option<Report>,
}

/// The paths of the held files, and those of the review pages.
pub(super) fn list(held: &Dir) -> io::Result<(Vec<PathBuf>, Vec<PathBuf>)> {
    let (mut files, mut pages) = (Vec::new(), Vec::new());
    held.each_file("".as_ref(), is_hidden, |path| {
        if names::is_page(path) { &mut pages } else { &mut files }.push(path.to_owned());
        Ok(())
    })?;
    Ok((files, pages))
}

/// Removes the review page of `file`, unless that name is a sender's folder.
pub(super) fn remove_page(dir: &Dir, file: &Path) -> io::Result<()> {
    match dir.remove(&names::page(file)) {
        Err(error) if error.kind() == ErrorKind::IsADirectory => Ok(()),
        removed => removed,
    }
}

/// The folder's held files, by path.
pub fn held_files(folder: &Folder) -> io::Result<Vec<HeldFile>> {
    let (mut files, _) = list(&Dir::open(&folder.held)?)?;
    files.sort();
    let holdings = records::holdings(folder, files.iter().map(PathBuf::as_path))?;
    let describe = |relative: PathBuf| {
        let namesakes = relative.file_name().and_then(|name| holdings.get(name));
        let own = namesakes.into_iter().flatten().filter(|holding| holding.path == relative);
        let report =
            own.map(|holding| &holding.report).max_by_key(|report| report.finished).cloned();
        HeldFile { path: folder.held.join(&relative), relative, report }
    };
    Ok(files.into_iter().map(describe).collect())
}

/// Removes the review pages whose files have gone, and counts the held files.
pub fn review_held(folder: &Folder) -> io::Result<usize> {
    let held = Dir::open(&folder.held)?;
    let (files, pages) = list(&held)?;
    let wanted: HashSet<_> = files.iter().map(|file| names::page(file)).collect();
    if pages.iter().any(|page| !wanted.contains(page)) {
        // A listing can miss a file that comes meanwhile, yet show the page that followed it.
        let wanted: HashSet<_> = list(&held)?.0.iter().map(|file| names::page(file)).collect();
        pages
            .iter()
            .filter(|page| !wanted.contains(*page))
            .try_for_each(|page| held.remove(page))?;
    }
    Ok(files.len())
}

/// Moves the file at `relative` in `held/` to where it is converted as `encoding`, or with none is
/// detected again. Returns its new path.
pub fn release(
    folder: &Folder,
    relative: &Path,
    encoding: Option<Encoding>,
) -> io::Result<PathBuf> {
    let held = Dir::open(&folder.held)?;
    let Some((file, stat)) = held.read(relative)?.filter(|_| !names::is_page(relative)) else {
        let message = format!("{:?} is not a held file", folder.held.join(relative));
        return Err(io::Error::new(ErrorKind::NotFound, message));
    };
    let place = Destination::new(&folder.release, &area::unique());
    let path = Path::new(encoding.map_or(DETECT_AGAIN, Encoding::name)).join(relative);
    let path = place.route(&path)?.path;
    let unsynced = &mut Unsynced::default();
    match place.move_in(&held, relative, &path, Replace::No, unsynced) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            let staged = Path::new("copy");
            let copied = place
                .write(staged, &path, mode_after(&stat), unsynced, |to: &File| copy(&file, to))
                .and_then(|()| unsynced.sync())
                .and_then(|()| place.publish(staged, &path, Replace::No, unsynced))
                .and_then(|()| unsynced.sync());
            copied.and(place.remove_stage())?;
            held.remove(relative)?;
        }
        moved => moved?,
    }
    remove_page(&held, relative)?;
    Ok(place.full(&path))
}
