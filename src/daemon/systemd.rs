//! Tells systemd how the daemon is. Without systemd, it does nothing.

use std::time::Duration;

use sd_notify::NotifyState;

/// How long a stop may take: enough for a huge file, yet an end to waiting on a dead mount.
const LONGEST_STOP_MICROSECONDS: u32 = 15 * 60 * 1_000_000;

pub struct Systemd {
    watchdog: Option<Duration>,
}

impl Systemd {
    pub fn new() -> Self {
        Self { watchdog: sd_notify::watchdog_enabled() }
    }

    /// How often the event loop must call [`Self::alive`].
    pub fn tick(&self) -> Duration {
        let second = Duration::from_secs(1);
        self.watchdog.map_or(second, |limit| (limit / 3).clamp(Duration::from_millis(1), second))
    }

    pub fn ready(&self, status: &str) {
        notify(&[NotifyState::Ready, NotifyState::Status(status)]);
    }

    pub fn reloading(&self) {
        if let Ok(now) = NotifyState::monotonic_usec_now() {
            notify(&[NotifyState::Reloading, now]);
        }
    }

    pub fn stopping(&self) {
        notify(&[NotifyState::Stopping, NotifyState::ExtendTimeoutUsec(LONGEST_STOP_MICROSECONDS)]);
    }

    pub fn alive(&self, status: &str) {
        let mut states = vec![NotifyState::Status(status)];
        states.extend(self.watchdog.map(|_| NotifyState::Watchdog));

        notify(&states);
    }
}

fn notify(states: &[NotifyState]) {
    if let Err(error) = sd_notify::notify(states) {
        tracing::debug!("cannot notify systemd: {error}");
    }
}
