//! A hot folder to drop files into, and a daemon to serve it.
#![allow(dead_code, reason = "each test binary uses a part")]

use std::fs::{self, File};
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread::sleep;
use std::time::{Duration, Instant, SystemTime};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::common::{Ran, Scratch, encoded, read_report};

/// Flags that take detection and waiting out of a test.
pub const QUICK: &str = "--from windows-1252 --settle 20ms";

/// The text of a file that `word` tells apart from the others.
pub fn text(word: impl std::fmt::Display) -> String {
    format!("Schöne Grüße aus Köln, {word}\n")
}

/// That text as it is dropped.
pub fn legacy(word: impl std::fmt::Display) -> Vec<u8> {
    encoded(&text(word), "windows-1252")
}

/// Waits for something that must happen. The limit only keeps a broken build from hanging.
#[track_caller]
pub fn eventually(what: &str, mut has_happened: impl FnMut() -> bool) {
    let start = Instant::now();
    while !has_happened() {
        assert!(start.elapsed() < Duration::from_secs(90), "it never happened that {what}");
        sleep((start.elapsed() / 10).clamp(Duration::from_millis(1), Duration::from_millis(200)));
    }
}

/// The paths of the files below `root`, sorted, leaving out dot files unless `with_hidden`.
pub fn files_below(root: &Path, with_hidden: bool) -> Vec<PathBuf> {
    let is_hidden =
        |entry: &walkdir::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
    let walk = walkdir::WalkDir::new(root).min_depth(1).into_iter();
    let entries = walk.filter_entry(|entry| with_hidden || !is_hidden(entry)).flatten();
    let files = entries.filter(|entry| !entry.file_type().is_dir());
    let mut paths: Vec<_> =
        files.map(|file| file.path().strip_prefix(root).unwrap().to_owned()).collect();
    paths.sort();
    paths
}

/// A scratch folder that is the root of a hot folder.
pub struct Hot(Scratch);

impl Deref for Hot {
    type Target = Scratch;

    fn deref(&self) -> &Scratch {
        &self.0
    }
}

impl Hot {
    pub fn new() -> Self {
        let hot = Self(Scratch::new());
        hot.make_folders("");
        hot
    }

    pub fn make_folders(&self, root: &str) {
        for name in ["in", "out", "reports", "archive", "held", "release"] {
            fs::create_dir_all(self.path(root).join(name)).unwrap();
        }
    }

    /// Puts a whole file at `path` in one step.
    pub fn put(&self, path: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::rename(self.write(path.with_file_name("upload.part"), bytes), path).unwrap();
    }

    /// Drops a file that will be held for its 1970 time, whatever detection makes of it.
    pub fn put_partial(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let upload = self.write(self.path(path).with_file_name("upload.part"), bytes);
        File::open(&upload).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        fs::rename(upload, self.path(path)).unwrap();
    }

    pub fn rename(&self, from: impl AsRef<Path>, to: impl AsRef<Path>) {
        fs::create_dir_all(self.path(&to).parent().unwrap()).unwrap();
        fs::rename(self.path(from), self.path(to)).unwrap();
    }

    /// The visible files below `folder`.
    pub fn list(&self, folder: &str) -> Vec<String> {
        files_below(&self.path(folder), false)
            .iter()
            .map(|path| path.display().to_string())
            .collect()
    }

    /// Their contents, sorted.
    pub fn contents(&self, folder: &str) -> Vec<Vec<u8>> {
        let mut all: Vec<_> =
            self.list(folder).iter().map(|name| self.read(Path::new(folder).join(name))).collect();
        all.sort();
        all
    }

    pub fn report(&self, name: &str) -> Value {
        read_report(&self.path(format!("reports/{name}.json")))
    }

    pub fn status(&self) -> Value {
        self.run("status --root . --json").json().remove(0)
    }

    #[track_caller]
    pub fn wait_for(&self, path: impl AsRef<Path>) {
        eventually(&format!("{:?} appeared", path.as_ref()), || self.has(&path));
    }

    /// A single run with [`QUICK`] and `flags`.
    pub fn once(&self, flags: &str) -> Ran {
        self.run(&format!("run . --once {QUICK} {flags}"))
    }

    /// A daemon with [`QUICK`] and `flags`.
    pub fn serve(&self, flags: &str) -> Daemon {
        self.start(&format!("run . {QUICK} {flags}"))
    }

    /// A daemon that is up: it has set its signal handlers.
    pub fn start(&self, args: &str) -> Daemon {
        let daemon = self.spawn(self.command(args.split_whitespace()));
        daemon.wait_to_say("serving");
        daemon
    }

    pub fn spawn(&self, mut command: Command) -> Daemon {
        static COUNT: AtomicUsize = AtomicUsize::new(0);
        let log = self.path(format!("log-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
        Daemon { child: command.stderr(File::create(&log).unwrap()).spawn().unwrap(), log }
    }

    /// Shows that the daemon has looked at all that came before, by having it handle a later file.
    pub fn flush(&self, name: &str) {
        self.put(format!("in/{name}"), legacy(name));
        self.wait_for(format!("reports/{name}.json"));
    }
}

/// A running `charsetd run`. It is killed when dropped.
pub struct Daemon {
    child: Child,
    log: PathBuf,
}

impl Daemon {
    pub fn pid(&self) -> u32 {
        self.child.id()
    }

    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into_owned()
    }

    #[track_caller]
    pub fn wait_to_say(&self, words: &str) {
        eventually(&format!("the log said {words:?}"), || self.log().contains(words));
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    pub fn wait(&mut self) -> ExitStatus {
        eventually("the daemon ended", || self.child.try_wait().unwrap().is_some());
        self.child.wait().unwrap()
    }

    /// Stops it on request, and returns its log.
    #[track_caller]
    pub fn stop(mut self) -> String {
        self.signal(Signal::TERM);
        assert_eq!(self.wait().code(), Some(0));
        self.log()
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
        if std::thread::panicking() {
            let log = self.log();
            log.lines().rev().take(20).for_each(|line| eprintln!("daemon, latest first: {line}"));
        }
    }
}

/// A file that takes long enough to be caught in the middle of its conversion.
pub fn long_file() -> Vec<u8> {
    legacy("and so on").repeat(if cfg!(debug_assertions) { 300_000 } else { 3_000_000 })
}

/// Whether some batch has begun to write an output.
pub fn is_converting(hot: &Hot) -> bool {
    let staged =
        files_below(&hot.path("out"), true).into_iter().filter(|path| path.ends_with("Output-0"));
    staged.filter_map(|path| hot.path("out").join(path).metadata().ok()).any(|file| file.len() > 0)
}
