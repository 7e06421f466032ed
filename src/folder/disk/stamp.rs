//! Tells from a file's metadata whether it has changed.

use std::fmt;

use jiff::Timestamp;
use rustix::fs::Stat;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

/// Differs after any change to a file, even a rename or a `chmod`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    pub size: u64,
    /// Of the inode number, mtime and ctime: a backlog keeps one stamp per file.
    hash: u64,
}

impl Stamp {
    pub fn of(stat: &Stat) -> Self {
        let fields = [
            stat.st_ino.to_le_bytes(),
            (stat.st_mtime as u64).to_le_bytes(),
            (stat.st_ctime as u64).to_le_bytes(),
            u64::from(stat.st_mtime_nsec as u32).to_le_bytes(),
            u64::from(stat.st_ctime_nsec as u32).to_le_bytes(),
        ];
        Self { size: stat.st_size as u64, hash: XxHash3_64::oneshot(fields.as_flattened()) }
    }

    #[cfg(test)]
    pub fn of_size(size: u64) -> Self {
        Self { size, hash: 0 }
    }
}

impl fmt::Display for Stamp {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:016x}", self.size, self.hash)
    }
}

/// Differs after a write to a file, but not after a rename.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content(u64, u64, u32);

impl Content {
    pub fn of(stat: &Stat) -> Self {
        Self(stat.st_size as u64, stat.st_mtime as u64, stat.st_mtime_nsec as u32)
    }
}

/// When the file last changed or moved.
pub fn ctime(stat: &Stat) -> Timestamp {
    Timestamp::new(stat.st_ctime as _, stat.st_ctime_nsec as _).unwrap_or_default()
}
