//! Where a waiting file lies, and what came of an attempt on it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::area;
use super::disk::Stamp;
use crate::config::Folder;
use crate::encoding::Encoding;
use crate::settings::Original;

/// The subfolder of `release/` for files that are to be detected again.
pub const DETECT_AGAIN: &str = "auto";

/// The tree that a file is taken from, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Origin {
    /// The input, by renaming.
    Input,
    /// The input, which is only read.
    Kept,
    /// `release/`, by renaming.
    Release,
}

impl Origin {
    pub const ALL: [Self; 3] = [Self::Input, Self::Kept, Self::Release];

    /// Where the files lie.
    pub fn tree(self, folder: &Folder) -> &Path {
        match self {
            Self::Input | Self::Kept => &folder.input,
            Self::Release => &folder.release,
        }
    }

    /// Where their batches keep their work.
    pub fn work(self, folder: &Folder) -> &Path {
        match self {
            Self::Kept => &folder.reports,
            Self::Input | Self::Release => self.tree(folder),
        }
    }
}

/// Where a waiting file lies.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub origin: Origin,
    /// Below the origin's tree.
    pub path: Arc<Path>,
}

impl Spot {
    /// The spot of the file at `path` in the input or, if `is_released`, in `release/`.
    pub fn new(folder: &Folder, path: &Path, is_released: bool) -> Self {
        let origin = match area::path_before_claim(path) {
            _ if is_released => Origin::Release,
            None if folder.handling_for(path).original == Original::Keep => Origin::Kept,
            _ => Origin::Input,
        };
        Self { origin, path: path.into() }
    }

    /// Whether the file was claimed once, and now waits in the work area.
    pub fn is_set_aside(&self) -> bool {
        area::path_before_claim(&self.path).is_some()
    }

    /// The path under which the file came into its tree.
    pub fn name(&self) -> &Path {
        area::path_before_claim(&self.path).unwrap_or(&self.path)
    }

    /// The path that the file has, or would have, below the input. Rules are matched against it.
    pub fn path_below_input(&self) -> &Path {
        self.release().map_or(self.name(), |(_, path)| path)
    }

    /// Its name in full, for messages.
    pub fn shown(&self, folder: &Folder) -> PathBuf {
        self.origin.tree(folder).join(self.name())
    }

    /// For a file in `release/`: the encoding that its subfolder names, and its path below that.
    /// `None` for any other file, or if the subfolder is named after no encoding.
    pub fn release(&self) -> Option<(Option<Encoding>, &Path)> {
        let mut names = (self.origin == Origin::Release).then(|| self.name().iter())?;
        let (label, rest) = (names.next()?, names.as_path());
        if rest.as_os_str().is_empty() {
            Some((None, self.name()))
        } else if label == DETECT_AGAIN {
            Some((None, rest))
        } else {
            Some((Some(Encoding::for_source(label.to_str()?)?), rest))
        }
    }
}

/// One try at one file.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub spot: Spot,
    /// As last seen.
    pub stamp: Stamp,
    /// When that stamp was first seen.
    pub since: Instant,
    pub fate: Fate,
    /// Whether that stamp is a new one.
    pub has_changed: bool,
    /// Whether the open-writer check could not be had.
    pub is_unchecked: bool,
    /// Whether it was moved into the work area.
    pub is_claimed: bool,
    /// Where the file waits again, if it was claimed and not handled.
    pub set_aside: Option<Spot>,
}

impl Attempt {
    /// An attempt that is yet to be made.
    pub fn new(spot: Spot, stamp: Stamp, since: Instant) -> Self {
        Self {
            spot,
            stamp,
            since,
            fate: Fate::Postponed,
            has_changed: false,
            is_unchecked: false,
            is_claimed: false,
            set_aside: None,
        }
    }

    /// Takes in the file's stamp as it is now.
    pub fn note(&mut self, stamp: Stamp) {
        if stamp != self.stamp {
            (self.stamp, self.since, self.has_changed) = (stamp, Instant::now(), true);
        }
    }

    /// Fails unless the file has stood still for this long.
    pub fn has_stood(&self, time: Duration) -> Result<(), Fate> {
        if self.since.elapsed() < time { Err(Fate::Unsettled(time)) } else { Ok(()) }
    }
}

/// What came of an attempt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It has its outcome and its report.
    Handled,
    /// It is a kept original that has had them already.
    Known,
    /// It is no longer there.
    Gone,
    /// It must stand still for this long in all.
    Unsettled(Duration),
    /// A writer or another daemon has it.
    Busy,
    /// Its turn has not come.
    Postponed,
    /// It is not to be taken, for this reason.
    Refused(&'static str),
    /// We lack the permission that this message names.
    Unreadable(String),
    /// An error that is not the file's fault.
    Failed(String),
}

impl From<std::io::Error> for Fate {
    fn from(error: std::io::Error) -> Self {
        Self::Failed(error.to_string())
    }
}
