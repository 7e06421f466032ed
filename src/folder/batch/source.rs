//! An original, open and watched for writers while it is read.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::{Duration, Instant};

use rustix::fs::Stat;

use super::Turn;
use crate::folder::disk::{Content, Dir, Lease, Medium, lease_is_intact, take_lease};

/// How long a conversion runs before it lets others have its workers.
const SLICE: Duration = Duration::from_millis(20);

/// An open original.
pub struct Source {
    pub file: File,
    /// As it was opened.
    pub stat: Stat,
    pub medium: Medium,
    /// The answer that can be believed on this medium.
    pub lease: Lease,
}

impl Source {
    /// Opens the regular file at `path`, if there is one, and asks for a lease on it.
    pub fn open(root: &Dir, path: &Path) -> io::Result<Option<Self>> {
        let Some((file, opened)) = root.read(path)? else { return Ok(None) };
        let medium =
            if opened.st_dev == root.device() { root.medium() } else { Medium::of(&file)? };
        let lease = match medium {
            Medium::Local => take_lease(&file),
            // The kernel knows the writers that came through the mount, but not those behind it.
            Medium::Fuse if take_lease(&file) == Lease::Writer => Lease::Writer,
            Medium::Fuse | Medium::Network { .. } => Lease::Unavailable,
        };
        // A writer may have finished between the open and the lease.
        Ok(Some(Self { stat: rustix::fs::fstat(&file)?, file, medium, lease }))
    }

    pub fn size(&self) -> u64 {
        self.stat.st_size as u64
    }

    /// Whether `path` below `root` is this file as it was opened, and no writer has come.
    pub fn is_undisturbed(&self, root: &Dir, path: &Path) -> io::Result<bool> {
        let is_same = |now: Stat| {
            // Some FUSE file systems derive inode numbers from paths.
            Content::of(&now) == Content::of(&self.stat)
                && (now.st_ino == self.stat.st_ino || !self.medium.is_local())
        };
        Ok(!self.has_writer() && root.stat(path)?.is_some_and(is_same))
    }

    pub fn reader<'a>(&'a self, turn: &'a mut dyn Turn) -> impl Read + Seek + Send {
        Reader { source: self, turn, position: 0, slice_end: Instant::now() + SLICE }
    }

    fn has_writer(&self) -> bool {
        self.lease == Lease::Granted && !lease_is_intact(&self.file)
    }
}

/// Seeks without a system call, and shares its workers while the file is long.
struct Reader<'a> {
    source: &'a Source,
    turn: &'a mut dyn Turn,
    position: u64,
    slice_end: Instant,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if Instant::now() >= self.slice_end {
            // Our lease keeps that writer waiting, and its write will void this work.
            if self.source.has_writer() {
                return Err(io::Error::other("a writer opened the file"));
            }
            self.turn.give_way();
            self.slice_end = Instant::now() + SLICE;
        }
        let length = self.source.file.read_at(buffer, self.position)?;
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for Reader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.source.size().checked_add_signed(offset),
        };
        self.position = position.ok_or(ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}
