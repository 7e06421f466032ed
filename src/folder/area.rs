//! The work area: the private folder `.charsetd` in the input, `release/` and `reports/`.
//!
//! Each name in it is `ID.PART`. Whatever is in use is locked, so whatever is not locked was left by
//! a daemon that died, and any other may adopt it.

use std::fs::{File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use rustix::fs::OFlags;

use super::disk::{Dir, Replace, is_absent, kind_of};

const AREA: &str = ".charsetd";

/// What a name in the area holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// Locked while a batch runs. It names the file that is being converted.
    Lock,
    /// The files that a batch has claimed, under their own paths.
    Files,
    /// The marker of the file that is being claimed.
    Markers,
    /// A batch's plan, before it counts.
    Draft,
    /// The plan of a committed batch.
    Plan,
    /// The plan of a finished batch, until `exec` has been told of each file in it.
    Notices,
    /// The files that a batch claimed and did not handle. They wait to be claimed again.
    Again,
    /// One byte for each time that a daemon died converting the file whose name hashes to the ID.
    Crashes,
    /// Byte locks on kept originals.
    Claims,
    /// A running daemon's condition.
    Daemon,
}

impl Part {
    const EXTENSIONS: [(Self, &str); 10] = [
        (Self::Lock, "lock"),
        (Self::Files, "files"),
        (Self::Markers, "markers"),
        (Self::Draft, "draft"),
        (Self::Plan, "plan"),
        (Self::Notices, "notices"),
        (Self::Again, "again"),
        (Self::Crashes, "crashes"),
        (Self::Claims, "claims"),
        (Self::Daemon, "daemon"),
    ];

    /// Its name in the area.
    pub fn of(self, id: &str) -> PathBuf {
        format!("{id}.{}", Self::EXTENSIONS[self as usize].1).into()
    }

    /// Its path from the folder that holds the area.
    pub fn path(self, id: &str) -> PathBuf {
        Path::new(AREA).join(self.of(id))
    }

    /// Whether it belongs to a batch that has not ended.
    pub fn is_of_open_batch(self) -> bool {
        matches!(self, Self::Lock | Self::Files | Self::Markers | Self::Draft | Self::Plan)
    }

    fn parse(name: &str) -> Option<(&str, Self)> {
        let (id, extension) = name.rsplit_once('.')?;
        Some((id, Self::EXTENSIONS.iter().find(|(_, known)| *known == extension)?.0))
    }
}

/// For a file in a batch's part of the area, the path that it was claimed from.
pub fn path_before_claim(path: &Path) -> Option<&Path> {
    let mut names = path.strip_prefix(AREA).ok()?.iter();
    names.next().map(|_| names.as_path())
}

/// This host's name, as it may stand in a file name.
pub fn host() -> String {
    let system = rustix::system::uname();
    system
        .nodename()
        .to_string_lossy()
        .replace(|c: char| !c.is_ascii_alphanumeric() && c != '.', "-")
}

/// An open work area.
#[derive(Clone, Debug)]
pub struct Area {
    /// The configured folder that holds it.
    pub root: Dir,
    pub dir: Dir,
    shares_locks: bool,
}

impl Area {
    /// The area in the folder `root`, if there is one.
    pub fn find(root: &Path) -> io::Result<Option<Self>> {
        match Dir::open(root).and_then(Self::within) {
            Err(error) if is_absent(&error) => Ok(None),
            found => found.map(Some),
        }
    }

    /// Makes a locked file under a new ID, and the area itself if need be.
    pub fn join(root: &Path, part: Part) -> io::Result<(Self, String, File)> {
        /// Until it is locked, others may take the file for a leftover, or remove the empty area.
        const TRIES: usize = 8;
        let root = Dir::open(root)?;
        for _ in 0..TRIES {
            if root.stat(AREA.as_ref())?.is_some_and(|stat| !kind_of(&stat).is_dir()) {
                let aside = format!("{AREA}.{}", unique());
                root.rename(AREA.as_ref(), &root, aside.as_ref(), Replace::No)?;
            }
            root.make_dir(AREA.as_ref(), 0o755)?;
            let area = match Self::within(root.clone()) {
                Err(error) if is_absent(&error) => continue,
                area => area?,
            };
            let id = if area.shares_locks { unique() } else { format!("{}@{}", unique(), host()) };
            if let Some(lock) = area.lock(&part.of(&id), OFlags::CREATE)? {
                return Ok((area, id, lock));
            }
        }
        Err(io::Error::other(format!("cannot keep a work folder in {:?}", root.path())))
    }

    /// Everything in the area, oldest first.
    pub fn list(&self) -> io::Result<Vec<(String, Part)>> {
        let mut parts = Vec::new();
        for entry in self.dir.entries()? {
            if let Some((id, part)) = entry?.0.to_str().and_then(Part::parse) {
                parts.push((id.to_owned(), part));
            }
        }
        parts.sort_by(|a, b| a.0.cmp(&b.0));
        Ok(parts)
    }

    /// The IDs that have `part`, oldest first.
    pub fn ids(&self, part: Part) -> io::Result<Vec<String>> {
        Ok(self.list()?.into_iter().filter(|found| found.1 == part).map(|found| found.0).collect())
    }

    /// Whether we would see the lock of whoever made this ID.
    pub fn sees_lock_of(&self, id: &str) -> bool {
        id.split_once('@').map_or(self.shares_locks, |(_, maker)| maker == host())
    }

    /// Locks the file `name`, unless it is locked or gone.
    pub fn lock(&self, name: &Path, flags: OFlags) -> io::Result<Option<File>> {
        let Some((file, opened)) = self.dir.open_file(name, OFlags::RDWR | flags)? else {
            return Ok(None);
        };
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
            // The last holder may have removed the file before letting go.
            Ok(()) => {
                Ok(self.dir.stat(name)?.filter(|now| now.st_ino == opened.st_ino).map(|_| file))
            }
        }
    }

    /// Removes the area if nothing is left in it.
    pub fn remove_if_empty(self) -> io::Result<()> {
        self.root.remove_dir(AREA.as_ref()).map(drop)
    }

    fn within(root: Dir) -> io::Result<Self> {
        Ok(Self { dir: root.sub(AREA.as_ref())?, shares_locks: root.shares_locks(), root })
    }
}

/// A name that no other process on any host will make. Later ones sort later.
pub fn unique() -> String {
    let now = Timestamp::now().as_microsecond();
    format!("{now:014x}-{:08x}", RandomState::new().hash_one(now) as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_read_back_from_its_name() {
        for (part, _) in Part::EXTENSIONS {
            let name = part.of("1-2@files.example");
            assert_eq!(Part::parse(name.to_str().unwrap()), Some(("1-2@files.example", part)));
        }
    }
}
