//! What every measurement shares: the texts, a scratch folder in memory, and the stopwatch.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};
use tempfile::TempDir;

use crate::corpus::Corpus;
use crate::results::Results;

pub const KB: usize = 1 << 10;
pub const MB: usize = 1 << 20;

/// On disk, and kept between runs.
pub const CACHE: &str = env!("CARGO_TARGET_TMPDIR");

/// One contender's work. It returns the seconds taken, having checked its output.
pub type Lap<'a> = Box<dyn FnMut() -> f64 + 'a>;

pub struct Rig {
    pub corpus: Corpus,
    pub results: Results,
    filters: Vec<String>,
    scratch: TempDir,
}

impl Rig {
    pub fn new(filters: Vec<String>) -> Self {
        keep_to_cores(2);
        Self {
            corpus: Corpus::fetch(),
            results: Results::default(),
            filters: filters.iter().map(|filter| filter.to_lowercase()).collect(),
            scratch: tempfile::tempdir_in("/dev/shm").unwrap(),
        }
    }

    pub fn wants(&self, row: &str) -> bool {
        self.filters.is_empty() || self.filters.iter().any(|word| row.to_lowercase().contains(word))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    /// A lap of a converter that takes iconv's `-o OUTPUT INPUT`.
    pub fn converting<'a>(
        &self,
        mut converter: Command,
        input: &Path,
        is_right: impl Fn(&[u8]) -> bool + 'a,
    ) -> Lap<'a> {
        let output = self.path("output");
        converter.arg("-o").arg(&output).arg(input);
        Box::new(move || {
            let seconds = timed(|| drop(run(&mut converter)));
            assert!(is_right(&take(&output)), "wrong output from {converter:?}");
            seconds
        })
    }
}

/// A command from words that hold no spaces. `charsetd` is the one just built.
pub fn command(words: &str) -> Command {
    let mut words = words.split_whitespace();
    let mut command = Command::new(match words.next().unwrap() {
        "charsetd" => env!("CARGO_BIN_EXE_charsetd"),
        program => program,
    });
    // Cargo's library path would slow the start of every process.
    command.args(words).stdin(Stdio::null()).env_remove("LD_LIBRARY_PATH");
    command
}

/// Runs a command that must succeed, and returns its standard output.
pub fn run(command: &mut Command) -> Vec<u8> {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// Reads a file and removes it, so that the next lap does not pay for that.
pub fn take(path: &Path) -> Vec<u8> {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    fs::remove_file(path).unwrap();
    bytes
}

pub fn timed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// Each contender's best time. They take turns, so that a busy spell slows them all.
pub fn race<const N: usize>(rounds: usize, mut laps: [Lap; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, lap) in best.iter_mut().zip(&mut laps) {
            *best = best.min(lap());
        }
    }
    best
}

pub fn on_one_core(mut lap: Lap) -> Lap {
    Box::new(move || {
        let before = keep_to_cores(1);
        let seconds = lap();
        sched_setaffinity(None, &before).unwrap();
        seconds
    })
}

/// Binds this thread, and all that it starts, to `count` of its cores. Returns those it had.
fn keep_to_cores(count: usize) -> CpuSet {
    let (before, mut kept) = (sched_getaffinity(None).unwrap(), CpuSet::new());
    let cores = (0..CpuSet::MAX_CPU).filter(|&core| before.is_set(core));
    cores.take(count).for_each(|core| kept.set(core));
    sched_setaffinity(None, &kept).unwrap();
    before
}
