//! Makes files and names durable, in the way that is cheapest for their number.

use std::collections::BTreeMap;
use std::fs::File;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::{io, mem, thread};

use rustix::fs;
use rustix::io::Errno;

use super::dir::failure;
use super::{Dir, is_absent};

/// Beyond this many files and folders, one `syncfs` beats an `fsync` each. It also writes everyone
/// else's data, which a few should not wait for.
const FEW: usize = 32;
const MOST_THREADS: usize = 16;

/// The changes that a power cut could still undo.
#[derive(Default)]
pub struct Unsynced {
    /// A folder on each file system that is to be synced whole.
    file_systems: BTreeMap<u64, Dir>,
    /// The rest, each with the root that it lies below.
    targets: Vec<(Dir, Target)>,
}

enum Target {
    File(File),
    Folder(PathBuf),
}

impl Unsynced {
    /// Notes the bytes of a file that lies below `root`.
    pub fn file(&mut self, root: &Dir, file: File) -> io::Result<()> {
        if !root.medium().is_local() {
            // A whole batch cannot stay open.
            return file.sync_all();
        }
        self.add(root, || Target::File(file));
        Ok(())
    }

    /// Notes that `path` below `root` was made or removed, perhaps with the folders above it.
    pub fn name(&mut self, root: &Dir, path: &Path) {
        for folder in path.ancestors().skip(1) {
            let is_it = |(other, target): &(Dir, Target)| {
                matches!(target, Target::Folder(noted) if noted.as_os_str() == folder.as_os_str())
                    && other.path().as_os_str() == root.path().as_os_str()
            };
            if !self.targets.iter().any(is_it) {
                self.add(root, || Target::Folder(folder.to_owned()));
            }
        }
    }

    /// Returns once all that was noted is on disk.
    pub fn sync(&mut self) -> io::Result<()> {
        let Self { file_systems, targets } = mem::take(self);
        for root in file_systems.values() {
            fs::syncfs(root).map_err(|errno| failure("sync", root.path(), errno))?;
        }
        // Calls that wait at once share one journal commit and one flush of the disk's cache.
        let share = targets.len().div_ceil(MOST_THREADS).max(1);
        thread::scope(|scope| {
            let start = |some| thread::Builder::new().spawn_scoped(scope, move || sync_each(some));
            let threads = targets.chunks(share).map(start).collect::<io::Result<Vec<_>>>()?;
            threads
                .into_iter()
                .try_for_each(|it| it.join().unwrap_or_else(|why| resume_unwind(why)))
        })
    }

    fn add(&mut self, root: &Dir, target: impl FnOnce() -> Target) {
        if self.file_systems.contains_key(&root.device()) {
            return;
        }
        // On any other medium, `syncfs` may not reach the disk.
        if self.targets.len() >= FEW && root.medium().is_local() {
            self.file_systems.insert(root.device(), root.clone());
            self.targets.retain(|(other, _)| other.device() != root.device());
        } else {
            self.targets.push((root.clone(), target()));
        }
    }
}

fn sync_each(targets: &[(Dir, Target)]) -> io::Result<()> {
    targets.iter().try_for_each(|(root, target)| match target {
        Target::File(file) => file.sync_all(),
        Target::Folder(path) => match root.sub(path) {
            // Collected already, with its files.
            Err(error) if is_absent(&error) => Ok(()),
            opened => opened?.sync(),
        },
    })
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
