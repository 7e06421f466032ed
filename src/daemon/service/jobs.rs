//! A folder's jobs, each of which runs on a blocking thread.

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::runtime::Handle;
use tokio::sync::{mpsc, watch};

use super::timing::costed;
use crate::config::Folder;
use crate::daemon::metrics::Meter;
use crate::daemon::pool::Turn;
use crate::daemon::watch::Watches;
use crate::daemon::{Mode, Shared, exec, log};
use crate::folder::{self, Attempt, Condition, Lane, Observer, Presence, Results, Sighting};
use crate::report::json_line;

/// A long scan hands over what it has found in lots, so that work begins at once.
const SIGHTINGS_PER_LOT: usize = 1024;
/// How long a daemon that is stopping goes on starting `exec`. The rest waits for the next one.
const LAST_NOTICES: Duration = Duration::from_secs(5);

/// What the jobs work with.
pub struct Jobs {
    pub folder: Arc<Folder>,
    pub shared: Shared,
    pub meter: Meter,
    pub watches: Watches,
    pub news: mpsc::Sender<News>,
    pub stop: watch::Receiver<bool>,
}

/// What a job sends while it runs.
pub enum News {
    Sightings(Vec<Sighting>),
    ExecFailure(String),
}

/// What a job ends with.
pub enum Done {
    Scan(Scan),
    Look,
    Batch { lane: Lane, attempts: Vec<Attempt>, tally: Tally },
    Notices(io::Result<()>),
    Books { presence: Option<Presence>, cost: Duration },
}

#[derive(Default)]
pub struct Scan {
    pub missing: Vec<io::Error>,
    pub recovered: Tally,
    pub survey: folder::Survey,
    pub cost: Duration,
}

/// [`Results`] whose reports have been logged and counted.
#[derive(Default)]
pub struct Tally {
    pub delivered: usize,
    pub held: usize,
    pub errors: Vec<io::Error>,
}

/// What the bookkeeping needs.
pub struct Books {
    pub presence: Option<Presence>,
    pub condition: Condition,
    pub counts_held: bool,
}

impl Jobs {
    /// Adopts abandoned work, and sights every file.
    pub fn scan(&self) -> Done {
        let folder = &self.folder;
        let (recovered, tidy) = if self.mode() == Mode::DryRun {
            Default::default()
        } else {
            let missing = folder::missing_folders(folder);
            if !missing.is_empty() {
                return Done::Scan(Scan { missing, ..Scan::default() });
            }
            (self.tally(folder::recover(folder)), folder.settings.tidy)
        };
        self.watches.begin_scan();
        let (survey, cost) = costed(|| folder::scan(folder, tidy, &mut Lots::new(self)));
        Done::Scan(Scan { missing: Vec::new(), recovered, survey, cost })
    }

    pub fn look(&self, paths: &[PathBuf]) -> Done {
        folder::look(&self.folder, paths, &mut Lots::new(self));
        Done::Look
    }

    pub fn batch(&self, lane: Lane, mut attempts: Vec<Attempt>, turn: Turn) -> Done {
        let run = if self.mode() == Mode::DryRun { folder::preview } else { folder::run };
        let tally = self.tally(run(&self.folder, &mut attempts, turn, &self.shared.cancel));
        Done::Batch { lane, attempts, tally }
    }

    pub fn give_notices(&self) -> Done {
        let mut last_served = Instant::now();
        Done::Notices(folder::give_notices(&self.folder, |notice| {
            if !*self.stop.borrow() {
                last_served = Instant::now();
            } else if last_served.elapsed() > LAST_NOTICES {
                return ControlFlow::Break(());
            }
            if let Err(failure) = Handle::current().block_on(exec::run(&self.folder, notice)) {
                self.send(News::ExecFailure(failure));
            }
            ControlFlow::Continue(())
        }))
    }

    /// Shows the folder's condition to `status`, and looks over `held/`.
    pub fn keep_books(&self, books: Books) -> Done {
        let (presence, cost) = costed(|| self.update(books));
        Done::Books { presence, cost }
    }

    /// The last job.
    pub fn close(&self, books: Books) {
        if let Some(presence) = self.update(books)
            && let Err(error) = presence.withdraw().and_then(|()| folder::close(&self.folder))
        {
            tracing::debug!("cannot clear the work areas: {error}");
        }
    }

    /// Whatever makes this fail stops the folder's real work too, which reports it.
    fn update(&self, Books { presence, condition, counts_held }: Books) -> Option<Presence> {
        let mut presence = presence.filter(|_| self.mode() != Mode::DryRun)?;
        if let Err(error) = presence.update(&self.folder, &condition) {
            tracing::debug!("cannot show this daemon to status: {error}");
        }
        if counts_held && let Ok(held) = folder::review_held(&self.folder) {
            self.meter.held.set(held as i64);
        }
        Some(presence)
    }

    fn tally(&self, Results { reports, errors }: Results) -> Tally {
        for report in &reports {
            if self.mode() != Mode::DryRun {
                log::outcome(&self.folder.name, report);
            }
            self.meter.count(report);
        }
        if self.shared.options.prints_reports {
            log::print(reports.iter().map(json_line));
        } else if self.mode() == Mode::DryRun {
            log::print(reports.iter().map(|report| log::forecast(&self.folder.name, report)));
        }
        let delivered = reports.iter().filter(|report| report.status.is_delivered()).count();
        Tally { delivered, held: reports.len() - delivered, errors }
    }

    /// It fails only when the process is ending.
    fn send(&self, news: News) {
        let _ = self.news.blocking_send(news);
    }

    fn mode(&self) -> Mode {
        self.shared.options.mode
    }
}

/// Watches the folders that a scan meets, and sends its sightings on.
struct Lots<'a> {
    jobs: &'a Jobs,
    lot: Vec<Sighting>,
}

impl<'a> Lots<'a> {
    fn new(jobs: &'a Jobs) -> Self {
        Self { jobs, lot: Vec::new() }
    }

    fn send(&mut self) {
        if !self.lot.is_empty() {
            self.jobs.send(News::Sightings(std::mem::take(&mut self.lot)));
        }
    }
}

impl Observer for Lots<'_> {
    fn folder(&mut self, path: &Path) {
        if self.jobs.mode() == Mode::Serve {
            self.jobs.watches.add(path);
        }
    }

    fn file(&mut self, sighting: Sighting) {
        self.lot.push(sighting);
        if self.lot.len() == SIGHTINGS_PER_LOT {
            self.send();
        }
    }
}

impl Drop for Lots<'_> {
    fn drop(&mut self) {
        self.send();
    }
}
