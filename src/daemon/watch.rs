//! Hints of where files have come, from inotify. Losing one costs time, never a file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use notify::event::{ModifyKind, RenameMode};
use notify::{
    ErrorKind, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher,
};
use tokio::sync::mpsc::{self, Receiver, Sender};

use super::log;
use crate::config::{Folder, is_ignored};

const MOST_HINTS: usize = 1 << 14;

/// The receiving end.
pub struct Hints {
    /// `None` only wakes the receiver.
    paths: Receiver<Option<PathBuf>>,
    are_lost: Arc<AtomicBool>,
}

impl Hints {
    /// Waits for events, and returns all the paths that they have named so far.
    pub async fn next(&mut self) -> Vec<PathBuf> {
        let mut hints = Vec::new();
        if self.paths.recv_many(&mut hints, MOST_HINTS).await == 0 {
            std::future::pending().await
        }
        let mut paths: Vec<_> = hints.into_iter().flatten().collect();
        paths.dedup();
        paths
    }

    /// Whether something has happened, since the last call, that only a scan can make up for.
    pub fn call_for_scan(&self) -> bool {
        self.are_lost.swap(false, Ordering::Relaxed)
    }
}

/// One folder's watches. Scans add them folder by folder, which leaves out all that is ignored.
pub struct Watches {
    folder: Arc<Folder>,
    watcher: Mutex<Option<RecommendedWatcher>>,
    paths: Sender<Option<PathBuf>>,
    are_lost: Arc<AtomicBool>,
    is_incomplete: AtomicBool,
    has_warned: AtomicBool,
}

impl Watches {
    /// Nothing is watched yet.
    pub fn new(folder: Arc<Folder>) -> (Self, Hints) {
        let (sender, receiver) = mpsc::channel(MOST_HINTS);
        let (watcher, are_lost, is_incomplete, has_warned) = <(_, Arc<_>, _, _)>::default();
        let hints = Hints { paths: receiver, are_lost: Arc::clone(&are_lost) };
        (Self { folder, watcher, paths: sender, are_lost, is_incomplete, has_warned }, hints)
    }

    /// Watches the folder that is at `path` now.
    pub fn add(&self, path: &Path) {
        let mut watcher = self.watcher.lock().unwrap_or_else(PoisonError::into_inner);
        let started = watcher.take().map_or_else(|| self.start(), Ok);
        let added =
            started.and_then(|new| watcher.insert(new).watch(path, RecursiveMode::NonRecursive));
        let cause = match added {
            Ok(()) => return,
            Err(error) => match error.kind {
                ErrorKind::PathNotFound => return,
                ErrorKind::MaxFilesWatch => {
                    "raise the sysctl fs.inotify.max_user_watches".to_owned()
                }
                _ if watcher.is_none() => {
                    format!("{error}; see the sysctl fs.inotify.max_user_instances")
                }
                _ => error.to_string(),
            },
        };
        if !self.is_incomplete.swap(true, Ordering::Relaxed)
            && !self.has_warned.swap(true, Ordering::Relaxed)
        {
            log::warn(
                &self.folder.name,
                format!("cannot watch {path:?}, so scanning more often: {cause}"),
            );
        }
    }

    /// A scan tries every folder anew.
    pub fn begin_scan(&self) {
        self.is_incomplete.store(false, Ordering::Relaxed);
    }

    /// Whether some folder raises no events.
    pub fn is_incomplete(&self) -> bool {
        self.is_incomplete.load(Ordering::Relaxed)
    }

    fn start(&self) -> notify::Result<RecommendedWatcher> {
        let (folder, paths, are_lost) =
            (self.folder.clone(), self.paths.clone(), self.are_lost.clone());
        let handle = move |event: notify::Result<Event>| {
            let is_root = |path: &PathBuf| *path == folder.input || *path == folder.release;
            let is_passed_on = match event {
                Ok(event) if event.need_rescan() || event.paths.iter().any(is_root) => false,
                Ok(event) if !is_arrival(event.kind) => true,
                Ok(event) => event.paths.into_iter().all(|path| {
                    path.file_name().is_some_and(is_ignored) || paths.try_send(Some(path)).is_ok()
                }),
                Err(_) => false,
            };
            if !is_passed_on {
                are_lost.store(true, Ordering::Relaxed);
                let _ = paths.try_send(None);
            }
        };
        // Writes need no events: a file is examined again when it is due.
        let unwanted = EventKindMask::MODIFY_DATA
            | EventKindMask::ACCESS_OPEN
            | EventKindMask::ACCESS_CLOSE_NOWRITE;
        let config = notify::Config::default().with_event_kinds(EventKindMask::ALL - unwanted);
        RecommendedWatcher::new(handle, config.with_follow_symlinks(false))
    }
}

fn is_arrival(kind: EventKind) -> bool {
    !matches!(
        kind,
        EventKind::Remove(_)
            | EventKind::Modify(ModifyKind::Name(RenameMode::From | RenameMode::Both))
    )
}
