//! Counts what the daemon does, for the Prometheus file and systemd's status line.

use std::fs::Permissions;
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use jiff::Timestamp;
use prometheus_client::encoding::prometheus_text;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::{ConstGauge, Gauge};
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::{Metric, Registry};
use tokio::task::JoinHandle;

use crate::convert::Status;
use crate::report::Report;

const LATENCY_SECONDS: [f64; 12] =
    [0.01, 0.025, 0.1, 0.25, 1., 2.5, 5., 15., 60., 300., 1800., 7200.];

type Labels = Vec<(&'static str, String)>;

/// All folders' metrics. Counters outlive a reload.
pub struct Metrics {
    registry: Registry,
    files: Family<Labels, Counter>,
    bytes: Family<Labels, Counter>,
    exec_failures: Family<Labels, Counter>,
    latency: Family<Labels, Histogram, fn() -> Histogram>,
    waiting: Family<Labels, Gauge>,
    oldest_waiting: Family<Labels, Gauge>,
    held: Family<Labels, Gauge>,
    trouble: Family<Labels, Gauge>,
    meters: Vec<Meter>,
}

/// One folder's.
#[derive(Clone)]
pub struct Meter {
    files: [(Status, Counter); 5],
    bytes_in: Counter,
    bytes_out: Counter,
    pub exec_failures: Counter,
    pub latency: Histogram,
    pub waiting: Gauge,
    pub oldest_waiting: Gauge,
    pub held: Gauge,
    pub trouble: Gauge,
}

impl Meter {
    pub fn count(&self, report: &Report) {
        self.files
            .iter()
            .filter(|(status, _)| *status == report.status)
            .for_each(|(_, files)| _ = files.inc());
        self.bytes_in.inc_by(report.source.bytes);
        self.bytes_out.inc_by(report.output.as_ref().map_or(0, |output| output.bytes));
    }
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: Metric + Clone>(registry: &mut Registry, name: &str, help: &str, metric: M) -> M {
            registry.register(name, help, metric.clone());
            metric
        }
        let mut registry = Registry::with_prefix("charsetd");
        let to = &mut registry;
        let histograms =
            Family::new_with_constructor((|| Histogram::new(LATENCY_SECONDS)) as fn() -> _);
        Self {
            files: add(to, "files", "Files that have had their outcome", Family::default()),
            bytes: add(to, "bytes", "Bytes of sources (in) and outputs (out)", Family::default()),
            exec_failures: add(to, "exec_failures", "Runs of exec that failed", Family::default()),
            latency: add(
                to,
                "latency_seconds",
                "From first sight of a file to its report",
                histograms,
            ),
            waiting: add(to, "waiting_files", "Files that wait or are in hand", Family::default()),
            oldest_waiting: add(
                to,
                "oldest_waiting_seconds",
                "The longest wait of those",
                Family::default(),
            ),
            held: add(to, "held_files", "Files in the held folder", Family::default()),
            trouble: add(to, "trouble", "1 while errors are being retried", Family::default()),
            registry,
            meters: Vec::new(),
        }
    }

    /// The meters of the folders that are served from now on.
    pub fn meters<'a>(&mut self, folders: impl Iterator<Item = &'a str>) -> Vec<Meter> {
        [&self.waiting, &self.oldest_waiting, &self.held, &self.trouble]
            .into_iter()
            .for_each(Family::clear);
        self.meters = folders.map(|folder| self.meter(folder)).collect();
        self.meters.clone()
    }

    fn meter(&self, folder: &str) -> Meter {
        let folder = vec![("folder", folder.to_owned())];
        let and = |label, value: &str| [&folder[..], &[(label, value.to_owned())]].concat();
        let files =
            |status: Status| self.files.get_or_create_owned(&and("status", &status.to_string()));
        Meter {
            files: Status::ALL.map(|status| (status, files(status))),
            bytes_in: self.bytes.get_or_create_owned(&and("direction", "in")),
            bytes_out: self.bytes.get_or_create_owned(&and("direction", "out")),
            exec_failures: self.exec_failures.get_or_create_owned(&folder),
            latency: self.latency.get_or_create_owned(&folder),
            waiting: self.waiting.get_or_create_owned(&folder),
            oldest_waiting: self.oldest_waiting.get_or_create_owned(&folder),
            held: self.held.get_or_create_owned(&folder),
            trouble: self.trouble.get_or_create_owned(&folder),
        }
    }

    /// All folders in one line.
    pub fn summary(&self) -> String {
        let sum =
            |gauge: fn(&Meter) -> &Gauge| self.meters.iter().map(|it| gauge(it).get()).sum::<i64>();
        let files = self.meters.iter().flat_map(|meter| &meter.files);
        let delivered: u64 =
            files.filter(|(status, _)| status.is_delivered()).map(|(_, it)| it.get()).sum();
        let (waiting, held) = (sum(|meter| &meter.waiting), sum(|meter| &meter.held));
        let line = format!("{delivered} delivered, {waiting} waiting, {held} held");
        match sum(|meter| &meter.trouble) {
            0 => line,
            troubled => format!("{line}; trouble in {troubled} of {} folders", self.meters.len()),
        }
    }

    fn text(&self) -> String {
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}

/// The file for Prometheus. It is written when a figure changes, and now and then to show life.
#[derive(Default)]
pub struct MetricsFile {
    path: Option<PathBuf>,
    written: Option<(String, Instant)>,
    writing: Option<JoinHandle<()>>,
    is_failing: Arc<AtomicBool>,
}

impl MetricsFile {
    pub fn set_path(&mut self, path: Option<PathBuf>) {
        (self.path, self.written) = (path, None);
    }

    pub fn refresh(&mut self, metrics: &Metrics) {
        const STALE: Duration = Duration::from_secs(10);
        let is_free = self.writing.as_ref().is_none_or(JoinHandle::is_finished);
        let Some(path) = self.path.clone().filter(|_| is_free) else { return };
        let text = metrics.text();
        if self.written.as_ref().is_some_and(|(last, time)| *last == text && time.elapsed() < STALE)
        {
            return;
        }
        self.written = Some((text.clone(), Instant::now()));
        let is_failing = self.is_failing.clone();
        self.writing = Some(tokio::task::spawn_blocking(move || {
            let written = write(&path, &text);
            if let (false, Err(error)) =
                (is_failing.swap(written.is_err(), Ordering::Relaxed), written)
            {
                tracing::error!("cannot write the metrics to {path:?}: {error}");
            }
        }));
    }

    /// Writes the last figures.
    pub async fn finish(&mut self, metrics: &Metrics) {
        self.wait().await;
        self.refresh(metrics);
        self.wait().await;
    }

    async fn wait(&mut self) {
        if let Some(writing) = self.writing.take() {
            super::or_panic(writing.await);
        }
    }
}

fn write(path: &Path, text: &str) -> io::Result<()> {
    let (mut clock, now) = (Registry::default(), ConstGauge::new(Timestamp::now().as_second()));
    clock.register("charsetd_updated_timestamp_seconds", "When this file was written", now);
    let mut text = text.to_owned();
    prometheus_text::encode(&mut text, &clock).map_err(io::Error::other)?;

    let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(Permissions::from_mode(0o644))?;
    Ok(file.persist(path).map(drop)?)
}
