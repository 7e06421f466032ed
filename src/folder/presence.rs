//! How a running daemon shows itself to `status`: a locked file in the reports' work area.

use std::fs::{File, TryLockError};
use std::io;
use std::os::unix::fs::FileExt;

use jiff::Timestamp;
use rustix::fs::OFlags;
use serde::{Deserialize, Serialize};

use super::area::{self, Area, Part};
use super::records;
use crate::config::Folder;

/// The file is overwritten in place at this size, so that it can tell of a full disk.
const SIZE: usize = 16 << 10;

/// Who serves a folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Daemon {
    pub host: String,
    pub pid: u32,
    /// When it began to serve the folder, or last reloaded.
    pub started: Timestamp,
}

/// What only the daemon knows of a folder.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Condition {
    /// The errors that it is retrying.
    pub trouble: Vec<String>,
    pub exec_failures: u64,
    pub last_exec_failure: Option<String>,
}

/// A daemon's file, as `status` finds it.
pub struct Trace {
    pub daemon: Daemon,
    pub condition: Condition,
    /// `None` if its lock would not show on this host.
    pub is_alive: Option<bool>,
}

/// This daemon's file.
pub struct Presence {
    daemon: Daemon,
    file: Option<(Area, String, File)>,
    shown: Option<Condition>,
}

impl Presence {
    /// It shows from the first update on.
    pub fn new() -> Self {
        let daemon =
            Daemon { host: area::host(), pid: std::process::id(), started: Timestamp::now() };
        Self { daemon, file: None, shown: None }
    }

    /// Shows `condition`, making the file anew if it or its folder was replaced.
    pub fn update(&mut self, folder: &Folder, condition: &Condition) -> io::Result<()> {
        let is_in_place = match (&self.file, Area::find(&folder.reports)?) {
            (Some((_, id, _)), Some(area)) => area.dir.has(&Part::Daemon.of(id))?,
            _ => false,
        };
        if !is_in_place {
            let (area, ..) = self.file.insert(Area::join(&folder.reports, Part::Daemon)?);
            self.shown = None;
            remove_dead(area)?;
        }
        if let Some((.., file)) = &self.file
            && self.shown.as_ref() != Some(condition)
        {
            let mut shown = condition.clone();
            let mut json = serde_json::to_vec(&(&self.daemon, &shown))?;
            while json.len() > SIZE && shown.trouble.pop().is_some() {
                json = serde_json::to_vec(&(&self.daemon, &shown))?;
            }
            json.resize(SIZE, b' ');
            file.write_all_at(&json, 0)?;
            self.shown = Some(condition.clone());
        }
        Ok(())
    }

    /// Removes the file, unless it has failures of `exec` to tell of until the next daemon starts.
    pub fn withdraw(self) -> io::Result<()> {
        match self.file {
            Some((area, id, _lock)) if self.shown.is_none_or(|shown| shown.exec_failures == 0) => {
                area.dir.remove(&Part::Daemon.of(&id))
            }
            _ => Ok(()),
        }
    }
}

fn remove_dead(area: &Area) -> io::Result<()> {
    for id in area.ids(Part::Daemon)?.iter().filter(|id| area.sees_lock_of(id)) {
        if let Ok(Some(_lock)) = area.lock(&Part::Daemon.of(id), OFlags::empty()) {
            area.dir.remove(&Part::Daemon.of(id))?;
        }
    }
    Ok(())
}

/// Whether a running daemon is known to serve `folder`.
pub fn is_served(folder: &Folder) -> bool {
    traces(folder).is_ok_and(|traces| traces.iter().any(|trace| trace.is_alive == Some(true)))
}

/// The files of the daemons that serve `folder`, or last did.
pub fn traces(folder: &Folder) -> io::Result<Vec<Trace>> {
    let Some(area) = Area::find(&folder.reports)? else { return Ok(Vec::new()) };
    let mut traces = Vec::new();
    for id in area.ids(Part::Daemon)? {
        let name = Part::Daemon.of(&id);
        // A read that meets a write can be torn; the next one is not.
        let read = || records::read(&area.dir, &name).transpose();
        let Some((daemon, condition)) = read().or_else(read).transpose()? else { continue };
        let Some((file, _)) = area.dir.read(&name)? else { continue };
        let is_locked = matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
        traces.push(Trace {
            daemon,
            condition,
            is_alive: area.sees_lock_of(&id).then_some(is_locked),
        });
    }
    Ok(traces)
}
