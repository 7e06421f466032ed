//! Makes files and names durable, in the way that is cheapest for their number.

use std::collections::BTreeMap;
use std::fs::File;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::{io, thread};

use rustix::fs;
use rustix::io::Errno;

use super::dir::failure;
use super::{Dir, is_absent};

/// Above this many dropped files, one `syncfs` beats an `fsync` each. It also writes everyone
/// else's data, which a lone file should not wait for.
const FEW: usize = 8;
const MOST_THREADS: usize = 16;

/// The changes that a power cut could still undo.
pub struct Unsynced {
    is_bulk: bool,
    /// A folder on each file system to be synced whole.
    file_systems: BTreeMap<u64, Dir>,
    files: Vec<File>,
    /// By full path.
    folders: BTreeMap<PathBuf, Target>,
}

enum Target {
    File(File),
    /// A root, and the way from there.
    Folder(Dir, PathBuf),
}

impl Target {
    fn sync_all(targets: &[Self]) -> io::Result<()> {
        targets.iter().try_for_each(|target| match target {
            Self::File(file) => file.sync_all(),
            Self::Folder(root, path) => match root.sub(path) {
                // Collected already, with its files.
                Err(error) if is_absent(&error) => Ok(()),
                opened => opened?.sync(),
            },
        })
    }
}

impl Unsynced {
    /// For a batch of this many dropped files.
    pub fn new(count: usize) -> Self {
        let (file_systems, files, folders) = Default::default();
        Self { is_bulk: count > FEW, file_systems, files, folders }
    }

    /// Notes the bytes of a file that lies below `root`.
    pub fn file(&mut self, root: &Dir, file: File) -> io::Result<()> {
        if !root.medium().is_local() {
            // `syncfs` does not reach a server's disk, and a whole batch cannot stay open.
            return file.sync_all();
        }
        if !self.covers(root) {
            self.files.push(file);
        }
        Ok(())
    }

    /// Notes that `path` below `root` was made or removed, perhaps with the folders above it.
    pub fn name(&mut self, root: &Dir, path: &Path) {
        if !self.covers(root) {
            for folder in path.ancestors().skip(1) {
                self.folders.insert(
                    root.path().join(folder),
                    Target::Folder(root.clone(), folder.to_owned()),
                );
            }
        }
    }

    /// Returns once all that was noted is on disk.
    pub fn sync(&mut self) -> io::Result<()> {
        for root in std::mem::take(&mut self.file_systems).values() {
            fs::syncfs(root).map_err(|errno| failure("sync", root.path(), errno))?;
        }
        let (files, folders) = (std::mem::take(&mut self.files), std::mem::take(&mut self.folders));
        let targets: Vec<_> =
            files.into_iter().map(Target::File).chain(folders.into_values()).collect();
        // Calls that wait at once share one journal commit and one flush of the disk's cache.
        let share = targets.len().div_ceil(MOST_THREADS).max(1);
        thread::scope(|scope| {
            let start = |targets| {
                thread::Builder::new().spawn_scoped(scope, move || Target::sync_all(targets))
            };
            let threads = targets.chunks(share).map(start).collect::<io::Result<Vec<_>>>()?;
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic)))
        })
    }

    fn covers(&mut self, root: &Dir) -> bool {
        let is_covered = self.is_bulk && root.medium().is_local();
        if is_covered {
            self.file_systems.entry(root.device()).or_insert_with(|| root.clone());
        }
        is_covered
    }
}

impl Dir {
    /// Returns once the names in this folder are on disk.
    pub fn sync(&self) -> io::Result<()> {
        match fs::fsync(self) {
            // A file server that cannot be asked has stored each name before it answered.
            Err(Errno::INVAL) if !self.medium().is_local() => Ok(()),
            result => result.map_err(|errno| failure("sync", self.path(), errno)),
        }
    }
}
