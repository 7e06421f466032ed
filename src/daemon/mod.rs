//! The process that serves hot folders.
//!
//! One thread runs the event loop: this supervisor, and a [`Service`] for each folder. Whatever
//! touches a disk runs on a blocking thread, and conversions take turns in one [`Pool`], so neither
//! a long file nor a slow mount holds up the loop.

mod exec;
mod log;
mod metrics;
mod pool;
mod service;
mod systemd;
mod watch;

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use futures_util::StreamExt;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
use signal_hook::consts::{SIGHUP, SIGINT, SIGIO, SIGTERM, SIGXFSZ};
use signal_hook_tokio::Signals;
use tokio::sync::watch::Sender;
use tokio::task::{JoinError, JoinSet};
use tokio::time::{MissedTickBehavior, interval, timeout};
use tracing::{error, info};

use crate::config::Config;
use crate::report::printable;
use metrics::{Metrics, MetricsFile};
use pool::Pool;
use service::Service;
use systemd::Systemd;

/// How long work that was abandoned gets to clear up.
const LAST_WAIT: Duration = Duration::from_secs(2);

/// How long to run, and whether for real.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Until told to stop.
    Serve,
    /// Until what is there now has been handled.
    Once,
    /// As `Once`, changing nothing.
    DryRun,
}

/// How to run.
#[derive(Clone, Copy, Debug)]
pub struct Options {
    pub mode: Mode,
    /// Whether each report also goes to standard output.
    pub prints_reports: bool,
}

/// The worst that happened in a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worst {
    #[default]
    Nothing,
    Held,
    Error,
}

/// What the services of one config share.
#[derive(Clone)]
struct Shared {
    options: Options,
    pool: Pool,
    /// Once set, the work in hand is abandoned.
    cancel: Arc<AtomicBool>,
}

/// Serves the folders of `config`. On SIGHUP, `reload` gives the next config, or says why not.
pub fn run(
    config: Config,
    reload: impl Fn() -> Result<Config, String>,
    options: Options,
) -> io::Result<Worst> {
    log::start();
    // Each batch in flight keeps some dozens of files open.
    let files = getrlimit(Resource::Nofile);
    let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });

    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let worst = runtime.block_on(async {
        // SIGIO says that a writer broke a lease, and SIGXFSZ that a write failed. Each would kill
        // us, and each is seen where it matters.
        let signals = Signals::new([SIGTERM, SIGINT, SIGHUP, SIGIO, SIGXFSZ])?;
        Ok(Supervisor::start(config, options).supervise(signals, reload).await)
    });
    runtime.shutdown_background();
    worst
}

struct Supervisor {
    shared: Shared,
    /// Those of earlier configs too, while they finish their work.
    services: JoinSet<Worst>,
    /// Tells the services of the current config to stop.
    stop: Sender<bool>,
    metrics: Metrics,
    metrics_file: MetricsFile,
    systemd: Systemd,
}

impl Supervisor {
    fn start(config: Config, options: Options) -> Self {
        let mut supervisor = Self {
            shared: Shared { options, pool: Pool::new(config.workers), cancel: Arc::default() },
            services: JoinSet::new(),
            stop: Sender::new(false),
            metrics: Metrics::new(),
            metrics_file: MetricsFile::default(),
            systemd: Systemd::new(),
        };
        supervisor.serve(config);
        supervisor
    }

    /// Old and new services may overlap: that is no different from two daemons on one folder.
    fn serve(&mut self, config: Config) {
        std::mem::replace(&mut self.stop, Sender::new(false)).send_replace(true);
        if self.shared.pool.workers() != config.workers {
            self.shared.pool = Pool::new(config.workers);
        }
        let is_dry = self.shared.options.mode == Mode::DryRun;
        self.metrics_file.set_path(config.metrics_file.filter(|_| !is_dry));
        let meters = self.metrics.meters(config.folders.iter().map(|folder| &*folder.name));
        for (folder, meter) in config.folders.into_iter().zip(meters) {
            let service = Service::new(folder, self.shared.clone(), meter, self.stop.subscribe());
            self.services.spawn(service.run());
        }
        self.systemd.ready(&self.metrics.summary());
    }

    async fn supervise(
        mut self,
        mut signals: Signals,
        reload: impl Fn() -> Result<Config, String>,
    ) -> Worst {
        let mut ticks = interval(self.systemd.tick());
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut worst = Worst::Nothing;
        loop {
            let is_stopping = *self.stop.borrow();
            let is_serving = !is_stopping && self.shared.options.mode == Mode::Serve;
            tokio::select! {
                ended = self.services.join_next() => match ended {
                    Some(ended) => worst = worst.max(or_panic(ended)),
                    None => break,
                },
                _ = ticks.tick() => {
                    self.systemd.alive(&self.metrics.summary());
                    self.metrics_file.refresh(&self.metrics);
                }
                Some(signal) = signals.next() => match signal {
                    SIGHUP if is_serving => self.reload(&reload),
                    SIGTERM | SIGINT if is_stopping => break self.abandon_work().await,
                    SIGTERM | SIGINT => self.finish_work(),
                    _ => {}
                },
            }
        }
        let _ = timeout(LAST_WAIT, self.metrics_file.finish(&self.metrics)).await;
        worst
    }

    fn finish_work(&self) {
        info!("stopping after the work in hand; a second signal abandons it");
        self.systemd.stopping();
        self.stop.send_replace(true);
    }

    async fn abandon_work(&mut self) {
        info!("abandoning the work in hand, which the next run will take up");
        self.shared.cancel.store(true, Ordering::Relaxed);
        let all_ended = async { while self.services.join_next().await.is_some() {} };
        let _ = timeout(LAST_WAIT, all_ended).await;
    }

    fn reload(&mut self, reload: impl Fn() -> Result<Config, String>) {
        self.systemd.reloading();
        match reload() {
            Ok(config) => {
                self.serve(config);
                info!("reloaded the config");
            }
            Err(problem) => {
                error!("keeping the old config, since the new one is bad:");
                problem.lines().for_each(|line| error!("{}", printable(line)));
                self.systemd.ready(&self.metrics.summary());
            }
        }
    }
}

/// A panic outside a conversion is a bug in the protocol, and dying is what that is safe against.
fn or_panic<T>(joined: Result<T, JoinError>) -> T {
    joined.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()))
}
