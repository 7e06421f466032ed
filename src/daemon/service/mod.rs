//! Serves one folder: starts each job when it is due, and takes in what comes of it.

mod jobs;
mod outcomes;
mod timing;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tokio::sync::{mpsc, watch};
use tokio::task::JoinSet;

use super::metrics::Meter;
use super::pool::Turn;
use super::watch::{Hints, Watches};
use super::{Mode, Shared, Worst, log, or_panic};
use crate::config::Folder;
use crate::folder::{Condition, Lane, Presence, Queue};
use crate::settings::OnConflict;
use jobs::{Done, Jobs, News};
use timing::{Chore, Pause};

/// While some batches wait for the disk, others can convert.
const BATCHES_PER_WORKER: usize = 2;

/// One folder's state in the event loop. It does no I/O itself.
pub struct Service {
    jobs: Arc<Jobs>,
    running: JoinSet<Done>,
    news: mpsc::Receiver<News>,
    hints: Hints,
    stop: watch::Receiver<bool>,
    queue: Queue,

    /// The requests for a turn in the pool, one at most for each lane.
    turns: JoinSet<(Lane, Turn)>,
    lanes: [LaneState; 2],
    /// After errors that may be the whole folder's, it leaves its files alone for a while.
    pause: Pause,
    /// Whether a folder that it needs is missing.
    is_blocked: bool,
    is_looking: bool,
    scan: Chore,
    /// After errors that left a batch unfinished, a scan comes early to adopt it.
    recovery: Pause,
    notices: Chore,
    bookkeeping: Chore,

    /// Away while the bookkeeping runs.
    presence: Option<Presence>,
    condition: Condition,
    scan_errors: BTreeSet<String>,
    counting_cost: Duration,
    held_has_changed: bool,
    has_told_of_blindness: bool,
    worst: Worst,
}

#[derive(Default)]
struct LaneState {
    awaits_turn: bool,
    batches: usize,
}

impl Service {
    pub fn new(folder: Folder, shared: Shared, meter: Meter, stop: watch::Receiver<bool>) -> Self {
        let folder = Arc::new(folder);
        let (watches, hints) = Watches::new(folder.clone());
        let overwrites = folder.all_handlings().any(|it| it.on_conflict == OnConflict::Overwrite);
        let (sender, news) = mpsc::channel(4);
        Self {
            queue: Queue::new(overwrites),
            jobs: Arc::new(Jobs {
                folder,
                shared,
                meter,
                watches,
                news: sender,
                stop: stop.clone(),
            }),
            running: JoinSet::new(),
            news,
            hints,
            stop,
            turns: JoinSet::new(),
            lanes: Default::default(),
            pause: Pause::default(),
            is_blocked: false,
            is_looking: false,
            scan: Chore::due_now(),
            recovery: Pause::default(),
            notices: Chore::default(),
            bookkeeping: Chore::due_now(),
            presence: Some(Presence::new()),
            condition: Condition::default(),
            scan_errors: BTreeSet::new(),
            counting_cost: Duration::ZERO,
            held_has_changed: true,
            has_told_of_blindness: false,
            worst: Worst::Nothing,
        }
    }

    /// Serves until told to stop, or in a single run until nothing is left to do.
    pub async fn run(mut self) -> Worst {
        if self.mode() == Mode::Serve {
            log::info(self.name(), format!("serving {:?}", self.jobs.folder.input));
        }
        loop {
            let is_stopping = *self.stop.borrow();
            let wake = self.start_due_jobs(Instant::now(), is_stopping);
            let is_idle = self.running.is_empty() && self.turns.is_empty() && wake.is_none();
            if is_idle && (is_stopping || self.mode() != Mode::Serve) {
                break;
            }
            tokio::select! {
                Some(done) = self.running.join_next() => {
                    // What a job has sent comes before its end.
                    while let Ok(news) = self.news.try_recv() {
                        self.take_news(news);
                    }
                    self.take_result(or_panic(done));
                }
                Some(news) = self.news.recv() => self.take_news(news),
                Some(granted) = self.turns.join_next(), if !is_stopping => {
                    self.start_batch(or_panic(granted));
                }
                paths = self.hints.next(), if !self.is_looking && !is_stopping => {
                    self.is_looking = true;
                    self.spawn(move |jobs| jobs.look(&paths));
                }
                _ = self.stop.changed(), if !is_stopping => {}
                () = timing::sleep_until(wake) => {}
            }
        }
        self.held_has_changed = true;
        let (jobs, books) = (self.jobs.clone(), self.books());
        or_panic(tokio::task::spawn_blocking(move || jobs.close(books)).await);
        self.worst
    }

    /// Returns when the next job that does not wait for another one is due.
    fn start_due_jobs(&mut self, now: Instant, is_stopping: bool) -> Option<Instant> {
        if self.notices.start_if_due(now) {
            self.spawn(Jobs::give_notices);
        }
        if is_stopping {
            self.turns = JoinSet::new();
            return None;
        }
        if self.hints.call_for_scan() || self.queue.calls_for_scan() {
            self.scan.ask_at(now);
        }
        if self.scan.start_if_due(now) {
            self.queue.begin_scan();
            self.spawn(Jobs::scan);
        }
        let batches = Lane::ALL.map(|lane| self.ask_for_turn(lane, now));
        if self.bookkeeping.start_if_due(now) {
            let books = self.books();
            self.spawn(move |jobs| jobs.keep_books(books));
        }
        let work = batches.into_iter().chain([self.scan.due()]).flatten().min();
        // The books are closed at the end, so they alone keep no single run going.
        let has_work = work.is_some() || !self.running.is_empty();
        work.into_iter().chain(self.bookkeeping.due().filter(|_| has_work)).min()
    }

    /// Returns when to ask again, unless that depends on another job.
    fn ask_for_turn(&mut self, lane: Lane, now: Instant) -> Option<Instant> {
        let (state, pool) = (&mut self.lanes[lane as usize], &self.jobs.shared.pool);
        let is_full = state.batches / BATCHES_PER_WORKER >= pool.workers().get();
        if self.is_blocked || state.awaits_turn || is_full {
            return None;
        }
        let due = self.pause.delay(self.queue.next_due(lane)?);
        if due > now {
            return Some(due);
        }
        state.awaits_turn = true;
        let turn = pool.clone().turn(lane);
        self.turns.spawn(async move { (lane, turn.await) });
        None
    }

    /// The batch is made only now, so that it holds all that has become due meanwhile.
    fn start_batch(&mut self, (lane, turn): (Lane, Turn)) {
        let state = &mut self.lanes[lane as usize];
        state.awaits_turn = false;
        let attempts = self.queue.take(lane, Instant::now());
        if !attempts.is_empty() {
            state.batches += 1;
            self.spawn(move |jobs| jobs.batch(lane, attempts, turn));
        }
    }

    fn spawn(&mut self, job: impl FnOnce(&Jobs) -> Done + Send + 'static) {
        let jobs = self.jobs.clone();
        self.running.spawn_blocking(move || job(&jobs));
    }

    fn name(&self) -> &str {
        &self.jobs.folder.name
    }

    fn mode(&self) -> Mode {
        self.jobs.shared.options.mode
    }
}
