//! A batch's plan: all that is left to do for each file once the batch is committed.

use std::ops::Deref;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::destination::{Destination, Destinations};
use super::disk::{Content, Replace};
use crate::convert::{Delivery, ReasonCode, Status};
use crate::report::{FilePath, Report};

/// A path below one of the configured folders, of any bytes. One that would lead out of its folder
/// is not read back, since a sender could plant a plan.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "FilePath", try_from = "FilePath")]
pub struct Relative(PathBuf);

impl From<PathBuf> for Relative {
    fn from(path: PathBuf) -> Self {
        Self(path)
    }
}

impl From<Relative> for FilePath {
    fn from(path: Relative) -> Self {
        path.0.as_path().into()
    }
}

impl TryFrom<FilePath> for Relative {
    type Error = &'static str;

    fn try_from(path: FilePath) -> Result<Self, Self::Error> {
        let path = path.to_path_buf();
        let descends = path.components().all(|name| matches!(name, Component::Normal(_)));
        descends.then_some(Self(path)).ok_or("a path leads out of its folder")
    }
}

impl Deref for Relative {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

/// What is left to do for one file.
#[derive(Debug, Serialize, Deserialize)]
pub struct Item {
    /// Its number in the batch, which names its staged files.
    pub slot: usize,
    /// Its path below the input.
    pub name: Relative,
    /// `None` for a file that stays where it is.
    pub claimed: Option<Claimed>,
    pub output: Option<Output>,
    pub original: Disposal,
    /// Below `reports/`.
    pub report_path: Relative,
    pub status: Status,
    pub reason: Option<ReasonCode>,
    /// The staged report, until it is published.
    #[serde(skip)]
    pub report: Option<Report>,
}

/// An original in the batch's work folder.
#[derive(Debug, Serialize, Deserialize)]
pub struct Claimed {
    pub path: Relative,
    /// As it was converted.
    pub content: Content,
}

/// An output to publish. Only a [`Delivery`], and so only a proof, can make one.
#[derive(Debug, Serialize, Deserialize)]
pub struct Output {
    path: Relative,
    /// `None` if `path` holds those bytes already.
    replace: Option<Replace>,
    proven_bytes: u64,
}

impl Output {
    pub fn new(delivery: &Delivery, path: PathBuf, replace: Option<Replace>) -> Self {
        Self { path: path.into(), replace, proven_bytes: delivery.proof.output().bytes }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// How the staged file is published, if there is one.
    pub fn replace(&self) -> Option<Replace> {
        self.replace
    }

    pub fn proven_bytes(&self) -> u64 {
        self.proven_bytes
    }
}

/// What becomes of an original.
#[derive(Debug, Serialize, Deserialize)]
pub enum Disposal {
    Stay,
    Delete,
    Archive(Relative),
    /// A kept original is copied.
    Hold(Relative),
}

impl Disposal {
    /// Where the original goes, if anywhere.
    pub fn target<'a>(&'a self, places: &'a Destinations) -> Option<(&'a Destination, &'a Path)> {
        match self {
            Self::Archive(path) => Some((&places.archive, path)),
            Self::Hold(path) => Some((&places.held, path)),
            Self::Stay | Self::Delete => None,
        }
    }
}

/// The files that are staged for an item.
#[derive(Clone, Copy, Debug)]
pub enum Staged {
    Output,
    Report,
    Page,
    /// A copy of the original, for a destination that it cannot be renamed to.
    Original,
}

impl Staged {
    /// Its name in the stage.
    pub fn of(self, slot: usize) -> PathBuf {
        format!("{self:?}-{slot}").into()
    }
}
