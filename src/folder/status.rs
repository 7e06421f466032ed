//! How a hot folder stands, read from its folders alone.

use std::collections::{HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::area::{Area, Part};
use super::destination::Destination;
use super::disk::{Dir, Stamp, ctime, is_absent, is_hidden};
use super::intake::{Observer, SECOND_LINK, Sighting, Standing, missing_folders, scan};
use super::presence::{self, Daemon};
use super::spot::{Origin, Spot};
use super::{held, names, records};
use crate::config::Folder;
use crate::convert::{self, Reason, ReasonCode};
use crate::report::{Dropped, FilePath};

/// How a hot folder stands.
#[derive(Debug, Default, Serialize)]
pub struct Status {
    pub name: String,
    pub served: bool,
    pub daemons: Vec<Daemon>,
    /// In the input, in `release/` and in hand.
    pub waiting: Backlog,
    pub held: Backlog,
    pub totals: Totals,
    /// The files that stay in the input for want of a permission.
    pub unreadable: Vec<Left>,
    /// Those that are not taken at all, such as links, or files in a misspelt subfolder of `release/`.
    pub refused: Vec<Left>,
    /// Missing folders, and the errors that a daemon is retrying.
    pub trouble: Vec<String>,
    pub exec_failures: u64,
    pub last_exec_failure: Option<String>,
    /// What daemons whose locks do not show on this host have in the work areas.
    pub other_hosts: Vec<String>,
}

/// Some files that wait.
#[derive(Debug, Default, Serialize)]
pub struct Backlog {
    pub count: u64,
    pub oldest: Option<Oldest>,
}

/// The one of them that has waited longest.
#[derive(Debug, Serialize)]
pub struct Oldest {
    pub path: String,
    pub since: Timestamp,
}

/// How many reports there are of each status.
#[derive(Debug, Default, Serialize)]
pub struct Totals {
    pub converted: u64,
    pub unchanged: u64,
    pub lossy: u64,
    pub held: u64,
    pub skipped: u64,
}

/// A file that stays where it is, and why.
#[derive(Debug, Serialize)]
pub struct Left {
    pub path: String,
    pub message: String,
}

/// The little of a report that matters here, which is much quicker to read than all of it.
#[derive(Deserialize)]
struct Record {
    status: convert::Status,
    reason: Option<Reason>,
    source: FilePath,
    folder: Option<Dropped>,
}

/// Looks at `folder`. It changes nothing.
pub fn status(folder: &Folder) -> io::Result<Status> {
    let mut status = Status { name: folder.name.clone(), ..Status::default() };
    let mut errors = missing_folders(folder);
    for trace in presence::traces(folder)? {
        if trace.is_alive == Some(true) {
            status.daemons.push(trace.daemon);
            status.trouble.extend(trace.condition.trouble);
        }
        status.exec_failures += trace.condition.exec_failures;
        status.last_exec_failure = trace.condition.last_exec_failure.or(status.last_exec_failure);
    }
    // After a reload, a daemon has two files until it has finished its earlier work.
    let mut processes = HashSet::new();
    status.daemons.retain(|daemon| processes.insert((daemon.host.clone(), daemon.pid)));
    status.served = !status.daemons.is_empty();

    let mut census = Census {
        folder,
        status,
        reports: Destination::new(&folder.reports, ""),
        unreadable: HashMap::new(),
    };
    let counted = [census.count_reports(), census.count_held(), census.count_claimed()];
    let others =
        counted.into_iter().filter_map(Result::err).chain(scan(folder, None, &mut census).errors);
    errors.extend(others.filter(|error| !is_absent(error)));

    let mut status = census.status;
    status.trouble.extend(errors.iter().map(io::Error::to_string));
    status.trouble.sort();
    status.trouble.dedup();
    Ok(status)
}

struct Census<'a> {
    folder: &'a Folder,
    status: Status,
    reports: Destination,
    /// The message for each version of a file that was unreadable.
    unreadable: HashMap<(PathBuf, String), String>,
}

impl Census<'_> {
    fn count_reports(&mut self) -> io::Result<()> {
        let reports = Dir::open(&self.folder.reports)?;
        reports.each_file("".as_ref(), is_hidden, |path| {
            if names::reported(path).is_some()
                && let Some(record) = records::read(&reports, path)?
            {
                self.count_report(record);
            }
            Ok(())
        })
    }

    fn count_report(&mut self, record: Record) {
        let totals = &mut self.status.totals;
        *match record.status {
            convert::Status::Converted => &mut totals.converted,
            convert::Status::Unchanged => &mut totals.unchanged,
            convert::Status::Lossy => &mut totals.lossy,
            convert::Status::Held => &mut totals.held,
            convert::Status::Skipped => &mut totals.skipped,
        } += 1;
        if let Some(reason) = record.reason.filter(|reason| reason.code == ReasonCode::Unreadable)
            && let Some(stamp) = record.folder.and_then(|dropped| dropped.stamp)
        {
            self.unreadable.insert((record.source.to_path_buf(), stamp), reason.message);
        }
    }

    fn is_kept_and_handled(&self, spot: &Spot, stamp: Stamp) -> io::Result<bool> {
        // The daemon may keep originals by a flag that we lack, but then its reports have stamps.
        let open = || match spot.origin {
            Origin::Kept => {
                Ok(Dir::open(&self.folder.input)?.read(&spot.path)?.map(|(file, _)| file))
            }
            Origin::Input | Origin::Release => Ok(None),
        };
        records::has_had_outcome(&self.reports, &spot.path, stamp, open)
    }

    fn count_held(&mut self) -> io::Result<()> {
        let dir = Dir::open(&self.folder.held)?;
        held::list(&dir)?.0.iter().try_for_each(|path| self.status.held.add_file(&dir, path))
    }

    fn count_claimed(&mut self) -> io::Result<()> {
        for origin in Origin::ALL {
            let Some(area) = Area::find(origin.work(self.folder))? else { continue };
            for (id, part) in area.list()? {
                if matches!(part, Part::Lock | Part::Notices | Part::Daemon)
                    && !area.sees_lock_of(&id)
                {
                    let path = area.dir.path().join(part.of(&id));
                    self.status.other_hosts.push(path.to_string_lossy().into_owned());
                }
                if part == Part::Files {
                    // They are the daemon's alone, so another user cannot count them.
                    let count = |path: &Path| self.status.waiting.add_file(&area.dir, path);
                    let _ = area.dir.each_file(&part.of(&id), is_hidden, count);
                }
            }
        }
        Ok(())
    }
}

impl Observer for Census<'_> {
    fn file(&mut self, Sighting { spot, stamp, changed, is_linked, standing }: Sighting) {
        let path = spot.shown(self.folder);
        let left =
            |message: &str| Left { path: path.to_string_lossy().into(), message: message.into() };
        match standing {
            Standing::Refused(why) => self.status.refused.push(left(why)),
            _ if is_linked => self.status.refused.push(left(SECOND_LINK)),
            _ if self.is_kept_and_handled(&spot, stamp).unwrap_or(false) => {}
            _ => {
                self.status.waiting.add(&path, changed);
                let message = self.unreadable.get(&(path.clone(), stamp.to_string()));
                self.status.unreadable.extend(message.map(|message| left(message)));
            }
        }
    }
}

impl Backlog {
    fn add(&mut self, path: &Path, since: Timestamp) {
        self.count += 1;
        if self.oldest.as_ref().is_none_or(|oldest| since < oldest.since) {
            self.oldest = Some(Oldest { path: path.to_string_lossy().into_owned(), since });
        }
    }

    fn add_file(&mut self, dir: &Dir, path: &Path) -> io::Result<()> {
        if let Some(stat) = dir.stat(path)? {
            self.add(&dir.path().join(path), ctime(&stat));
        }
        Ok(())
    }
}
