//! When a folder's recurring jobs run.

use std::time::{Duration, Instant};

use rustix::time::{ClockId, clock_gettime};

use crate::folder::back_off;

pub const SCAN_INTERVAL: Duration = Duration::from_secs(30);
/// Where files can come with no event.
const BLIND_SCAN_INTERVAL: Duration = Duration::from_secs(2);
pub const SECOND: Duration = Duration::from_secs(1);
/// A chore that runs when nothing has happened rests this many times its processor time, so that an
/// idle daemon stays idle however many files it keeps.
pub const IDLE_REST: u32 = 200;

/// A job that never runs twice at once.
#[derive(Default)]
pub struct Chore {
    is_running: bool,
    asked_for: Option<Instant>,
    rests_until: Option<Instant>,
}

impl Chore {
    pub fn due_now() -> Self {
        Self { asked_for: Some(Instant::now()), ..Self::default() }
    }

    /// Asks for a run that starts at `time` or, if one is asked for already, sooner.
    pub fn ask_at(&mut self, time: Instant) {
        self.asked_for = Some(self.asked_for.map_or(time, |asked| asked.min(time)));
    }

    pub fn due(&self) -> Option<Instant> {
        let asked_for = self.asked_for.filter(|_| !self.is_running)?;
        Some(self.rests_until.map_or(asked_for, |rested| rested.max(asked_for)))
    }

    pub fn start_if_due(&mut self, now: Instant) -> bool {
        let is_due = self.due().is_some_and(|due| due <= now);
        if is_due {
            (self.is_running, self.asked_for) = (true, None);
        }
        is_due
    }

    /// However it is asked, it does not run again for `rest`.
    pub fn finish(&mut self, rest: Duration) {
        (self.is_running, self.rests_until) = (false, Some(Instant::now() + rest));
    }
}

/// A wait that grows with each failure in a row.
#[derive(Default)]
pub struct Pause {
    failures: u8,
    until: Option<Instant>,
}

impl Pause {
    /// Returns the end of the wait. Failures during one wait count as one.
    pub fn fail(&mut self, now: Instant, longest: Duration) -> Instant {
        let until = self.until.filter(|&until| until > now).unwrap_or_else(|| {
            self.failures = self.failures.saturating_add(1);
            now + back_off(self.failures).min(longest)
        });
        *self.until.insert(until)
    }

    pub fn delay(&self, time: Instant) -> Instant {
        self.until.map_or(time, |until| until.max(time))
    }
}

/// How long after a quick scan the next one comes.
pub fn scan_interval(is_blind: bool, tidy: Option<Duration>) -> Duration {
    let usual = if is_blind { BLIND_SCAN_INTERVAL } else { SCAN_INTERVAL };
    tidy.map_or(usual, |tidy| tidy.clamp(SECOND, usual))
}

/// What `work` returns, and the processor time that it took.
pub fn costed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let clock = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default();
    let start = clock();
    (work(), clock().saturating_sub(start))
}

pub async fn sleep_until(time: Option<Instant>) {
    match time {
        Some(time) => tokio::time::sleep_until(time.into()).await,
        None => std::future::pending().await,
    }
}
