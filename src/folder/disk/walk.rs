//! Visits everything below a folder.

use std::ffi::OsStr;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use super::{Dir, is_absent};

/// Reaching a folder costs a call per level, so an endless nest would stall every scan.
const DEEPEST: usize = 128;

/// What a walk meets. Paths start at the folder that is walked.
pub enum Step<'a> {
    /// A folder, before it is listed.
    Folder(&'a Path),
    /// Anything else, with its open folder and its name in that.
    File { path: &'a Path, dir: &'a Dir, name: &'a Path },
    /// A folder that turned out to hold nothing at all.
    Empty(&'a Path),
    /// A folder could not be listed. The walk goes on.
    Failed(io::Error),
}

pub fn is_hidden(name: &OsStr) -> bool {
    name.as_bytes().starts_with(b".")
}

impl Dir {
    /// Visits `start` and all below it, except the names to `skip`. It has one folder open at a time.
    pub fn walk(&self, start: &Path, skip: fn(&OsStr) -> bool, mut visit: impl FnMut(Step)) {
        let mut folders = vec![start.to_owned()];
        while let Some(folder) = folders.pop() {
            match self.list(&folder, skip, &mut folders, &mut visit) {
                Err(error) if !is_absent(&error) => visit(Step::Failed(error)),
                _ => {}
            }
        }
    }

    /// Calls `visit` with the path of each file from `start` down, and returns the first error.
    pub fn each_file(
        &self,
        start: &Path,
        skip: fn(&OsStr) -> bool,
        mut visit: impl FnMut(&Path) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut first_error = None;
        self.walk(start, skip, |step| {
            let error = match step {
                Step::File { path, .. } => visit(path).err(),
                Step::Failed(error) => Some(error),
                Step::Folder(_) | Step::Empty(_) => None,
            };
            first_error = first_error.take().or(error);
        });
        first_error.map_or(Ok(()), Err)
    }

    /// Removes the folders from `start` down that hold no file, and says whether that was all.
    pub fn prune(&self, start: &Path) -> io::Result<bool> {
        if self.remove_dir(start)? {
            return Ok(true);
        }
        let mut folders = Vec::new();
        self.walk(
            start,
            |_| false,
            |step| {
                if let Step::Folder(path) = step {
                    folders.push(path.to_owned());
                }
            },
        );
        folders.iter().rev().try_fold(false, |_, folder| self.remove_dir(folder))
    }

    /// Removes the folder `start` with all that it holds.
    pub fn remove_tree(&self, start: &Path) -> io::Result<()> {
        if !self.remove_dir(start)? {
            self.each_file(start, |_| false, |path| self.remove(path))?;
            self.prune(start)?;
        }
        Ok(())
    }

    fn list(
        &self,
        folder: &Path,
        skip: fn(&OsStr) -> bool,
        subfolders: &mut Vec<PathBuf>,
        visit: &mut impl FnMut(Step),
    ) -> io::Result<()> {
        if folder.iter().filter(|name| !is_hidden(name)).count() > DEEPEST {
            let path = self.path().join(folder);
            return Err(io::Error::other(format!("{path:?} lies over {DEEPEST} folders deep")));
        }
        let dir = self.sub(folder)?;
        visit(Step::Folder(folder));
        let mut is_empty = true;
        for entry in dir.entries()? {
            let (name, kind) = entry?;
            is_empty = false;
            if skip(&name) {
                continue;
            }
            let path = folder.join(&name);
            if kind.is_dir() {
                subfolders.push(path);
            } else {
                visit(Step::File { path: &path, dir: &dir, name: name.as_ref() });
            }
        }
        if is_empty {
            visit(Step::Empty(folder));
        }
        Ok(())
    }
}
