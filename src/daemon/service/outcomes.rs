//! Takes in what a folder's jobs have found and done.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::Service;
use super::jobs::{Books, Done, News, Scan, Tally};
use super::timing::{IDLE_REST, Pause, SCAN_INTERVAL, SECOND, costed, scan_interval};
use crate::daemon::{Mode, Worst, log};
use crate::folder::{Attempt, Fate, Lane, Origin, Spot};

/// A few bad files in a row look like a bad disk, so a whole folder never pauses for long.
const LONGEST_PAUSE: Duration = Duration::from_secs(2);
/// How many errors `status` shows.
const MOST_TROUBLES: usize = 10;
/// A flood that overflows the events again and again leaves this many times a scan's cost between
/// scans.
const BUSY_REST: u32 = 4;
/// And this many times the cost of counting between two counts.
const BOOKS_REST: u32 = 50;

impl Service {
    pub(super) fn take_news(&mut self, news: News) {
        let now = Instant::now();
        match news {
            News::Sightings(sightings) => {
                for sighting in &sightings {
                    if let Some(why) = self.queue.see(sighting, now) {
                        self.tell_of_leaving(&sighting.spot, why);
                    }
                }
            }
            News::ExecFailure(failure) => {
                log::error(self.name(), &failure);
                self.jobs.meter.exec_failures.inc();
                self.condition.exec_failures += 1;
                self.condition.last_exec_failure = Some(failure);
            }
        }
        self.bookkeeping.ask_at(now);
    }

    pub(super) fn take_result(&mut self, done: Done) {
        let now = Instant::now();
        match done {
            Done::Scan(scan) => self.take_scan(scan, now),
            Done::Look => {
                self.is_looking = false;
                if self.jobs.watches.is_incomplete() {
                    self.scan.ask_at(now + scan_interval(true, None));
                }
            }
            Done::Batch { lane, attempts, tally } => {
                self.lanes[lane as usize].batches -= 1;
                self.take_batch(&attempts, &tally, now);
            }
            Done::Notices(result) => {
                self.notices.finish(Duration::ZERO);
                if let Err(error) = result {
                    self.fail(format!("cannot run exec: {error}"));
                }
            }
            Done::Books { presence, cost } => {
                self.presence = presence;
                self.bookkeeping
                    .finish((SECOND / 4).max(cost.max(self.counting_cost) * BOOKS_REST));
            }
        }
    }

    fn take_scan(&mut self, Scan { missing, recovered, survey, cost }: Scan, now: Instant) {
        self.scan.finish(cost * BUSY_REST);
        self.take_tally(&recovered, now);
        if recovered.errors.is_empty() {
            self.recovery = Pause::default();
        }
        if survey.is_remote {
            self.tell_of_blindness("it is on a network or FUSE mount");
        }
        self.is_blocked = !missing.is_empty();
        if !self.is_blocked {
            self.queue.end_scan();
        }

        let errors = missing.iter().chain(&recovered.errors).chain(&survey.errors);
        let errors: BTreeSet<_> = errors.map(ToString::to_string).collect();
        let earlier = std::mem::replace(&mut self.scan_errors, errors.clone());
        errors.difference(&earlier).for_each(|error| self.fail(error));
        if errors.is_empty() && !earlier.is_empty() {
            log::info(self.name(), "the folders are in order again");
        }

        if self.mode() == Mode::Serve {
            let is_blind =
                survey.is_remote || survey.lacks_release || self.jobs.watches.is_incomplete();
            let is_idle = self.queue.next_due(Lane::Small).is_none();
            let rest = cost * if is_idle { IDLE_REST } else { BUSY_REST };
            let interval = scan_interval(is_blind, self.jobs.folder.settings.tidy).max(rest);
            self.scan.ask_at(now + if self.is_blocked { SECOND } else { interval });
        }
        if self.mode() != Mode::DryRun {
            self.notices.ask_at(now);
        }
        self.held_has_changed = true;
    }

    fn take_batch(&mut self, attempts: &[Attempt], tally: &Tally, now: Instant) {
        let mut new_errors = BTreeSet::new();
        for attempt in attempts {
            let (arrived, is_news) = self.queue.settle(attempt, now);
            match &attempt.fate {
                Fate::Handled => self.jobs.meter.latency.observe((now - arrived).as_secs_f64()),
                Fate::Unreadable(_) => self.worst = self.worst.max(Worst::Held),
                Fate::Refused(why) if is_news => self.tell_of_leaving(&attempt.spot, why),
                Fate::Failed(error) if is_news => _ = new_errors.insert(error),
                _ => {}
            }
            if attempt.is_unchecked {
                self.tell_of_blindness("a file is another user's, and charsetd lacks CAP_LEASE");
            }
            if self.mode() != Mode::Serve {
                self.end_patience(attempt);
            }
            self.held_has_changed |= attempt.spot.origin == Origin::Release;
        }
        if tally.delivered + tally.held > 0 {
            self.pause = Pause::default();
        } else if !new_errors.is_empty() && self.mode() == Mode::Serve {
            self.pause.fail(now, LONGEST_PAUSE);
        }
        // Those of a batch that failed its files are among theirs.
        if !attempts.iter().any(|attempt| matches!(attempt.fate, Fate::Failed(_))) {
            tally.errors.iter().for_each(|error| self.fail(error));
        }
        new_errors.iter().for_each(|error| self.fail(error));
        self.take_tally(tally, now);
    }

    /// A single run waits out the settle time once, and retries nothing.
    fn end_patience(&mut self, attempt: &Attempt) {
        match attempt.fate {
            Fate::Unsettled(_) if !attempt.has_changed || attempt.spot.is_set_aside() => return,
            Fate::Unsettled(_) | Fate::Busy => self.tell_of_leaving(&attempt.spot, "it is in use"),
            Fate::Failed(_) => {}
            _ => return,
        }
        self.queue.give_up(attempt);
    }

    fn take_tally(&mut self, tally: &Tally, now: Instant) {
        if tally.held > 0 {
            (self.worst, self.held_has_changed) = (self.worst.max(Worst::Held), true);
        }
        if !tally.errors.is_empty() && self.mode() == Mode::Serve {
            self.scan.ask_at(self.recovery.fail(now, SCAN_INTERVAL));
        }
        if !self.jobs.folder.programs().is_empty() && self.mode() != Mode::DryRun {
            self.notices.ask_at(now);
        }
        self.bookkeeping.ask_at(now);
    }

    /// Sets the gauges, and hands over what the bookkeeping needs.
    pub(super) fn books(&mut self) -> Books {
        let ((waiting, oldest), cost) = costed(|| self.queue.backlog());
        self.counting_cost = cost;
        let errors: BTreeSet<_> = self.scan_errors.iter().chain(self.queue.errors()).collect();
        self.condition.trouble = errors.into_iter().take(MOST_TROUBLES).cloned().collect();

        let meter = &self.jobs.meter;
        meter.waiting.set(waiting as i64);
        meter.oldest_waiting.set(oldest.map_or(0, |since| since.elapsed().as_secs() as i64));
        meter.trouble.set((!self.condition.trouble.is_empty()).into());
        if oldest.is_some() {
            self.bookkeeping.ask_at(Instant::now() + SECOND.max(cost * IDLE_REST));
        }
        let counts_held = std::mem::take(&mut self.held_has_changed);
        Books { presence: self.presence.take(), condition: self.condition.clone(), counts_held }
    }

    fn fail(&mut self, error: impl std::fmt::Display) {
        self.worst = Worst::Error;
        match self.mode() {
            Mode::Serve => log::error(self.name(), format!("{error} (will try again)")),
            Mode::Once | Mode::DryRun => log::error(self.name(), error),
        }
    }

    fn tell_of_leaving(&self, spot: &Spot, why: &str) {
        log::warn(self.name(), format!("leaving {:?}, since {why}", spot.shown(&self.jobs.folder)));
    }

    fn tell_of_blindness(&mut self, why: &str) {
        if !std::mem::replace(&mut self.has_told_of_blindness, true) {
            let message = format!(
                "cannot check for open writers, since {why}; \
                 the longer settle time of 30s applies unless settle is set"
            );
            log::warn(self.name(), message);
        }
    }
}
