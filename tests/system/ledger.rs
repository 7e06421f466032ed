//! Keeps count of what was dropped and collected, and finds any broken promise.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use crate::harness::{Hot, files_below, legacy, text};

/// One sender and one consumer of a hot folder.
pub struct Ledger {
    input: PathBuf,
    output: PathBuf,
    reports: PathBuf,
    archive: PathBuf,
    /// On the output's mount, so that collecting is one rename.
    collected: PathBuf,
    /// By number: how many lines each file has, and whether its sender may lose it.
    files: Vec<(usize, Durability)>,
    collections: AtomicUsize,
    pub keeps_originals: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Durability {
    Sure,
    /// A power cut may take it or blank it, but only if nothing was delivered for it.
    Unsynced,
}

impl Ledger {
    /// For the folders of these paths from the root of `hot`: in, out, reports and archive.
    pub fn new(hot: &Hot, folders: [&str; 4]) -> Self {
        let [input, output, reports, archive] = folders.map(|folder| hot.path(folder));
        let collected = output.join(".collected");
        fs::create_dir_all(&collected).unwrap();
        let (files, collections) = Default::default();
        Self {
            input,
            output,
            reports,
            archive,
            collected,
            files,
            collections,
            keeps_originals: true,
        }
    }

    pub fn usual(hot: &Hot) -> Self {
        Self::new(hot, ["in", "out", "reports", "archive"])
    }

    /// Drops a file of this many lines, and returns its path.
    pub fn send(&mut self, lines: usize, durability: Durability) -> PathBuf {
        let number = self.files.len();
        self.files.push((lines, durability));
        let path = self.input.join(name(number));
        let upload = path.with_added_extension("part");
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&upload, legacy(number).repeat(lines)).unwrap();
        fs::rename(upload, &path).unwrap();
        path
    }

    /// Empties the output, so that a second delivery cannot hide behind the first.
    pub fn collect(&self) {
        for path in files_below(&self.output, false) {
            let serial = self.collections.fetch_add(1, Ordering::Relaxed);
            let name = format!("{}.{serial}", path.file_name().unwrap().display());
            fs::rename(self.output.join(path), self.collected.join(name)).unwrap();
        }
    }

    /// Collects without a rest while `work` runs.
    pub fn collect_during<T>(&self, work: impl FnOnce() -> T) -> T {
        struct Stop<'a>(&'a AtomicBool);
        impl Drop for Stop<'_> {
            fn drop(&mut self) {
                self.0.store(true, Ordering::Relaxed);
            }
        }
        let is_over = AtomicBool::new(false);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                while !is_over.load(Ordering::Relaxed) {
                    self.collect();
                    std::thread::sleep(Duration::from_millis(1));
                }
            });
            let _stop = Stop(&is_over);
            work()
        })
    }

    /// What is wrong, once a daemon has finished all that there was.
    pub fn faults(&self) -> Vec<String> {
        self.collect();
        let mut faults = Vec::new();
        let [outputs, reports, originals] =
            [&self.collected, &self.reports, &self.archive].map(|it| by_number(it));
        let read = |path: &PathBuf| fs::read(path).unwrap();
        for (number, &(lines, durability)) in self.files.iter().enumerate() {
            let [outputs, reports, originals] = [&outputs, &reports, &originals]
                .map(|all| all.get(&number).map_or(&[][..], Vec::as_slice));
            let has_text = outputs.iter().any(|output| !read(output).is_empty());
            if durability == Durability::Unsynced && !has_text && outputs.len() < 2 {
                continue;
            }
            let is_report = |path| serde_json::from_slice::<serde_json::Value>(&read(path)).is_ok();
            let fault = match (outputs, reports, originals) {
                ([], ..) => "missing",
                ([_, _, ..], ..) => "doubled",
                ([output], ..) if read(output) != text(number).repeat(lines).as_bytes() => {
                    "partial"
                }
                (_, [] | [_, _, ..], _) => "without exactly one report",
                (_, [report], _) if !is_report(report) => "with a damaged report",
                (.., []) if !self.keeps_originals => continue,
                (.., [original]) if read(original) == legacy(number).repeat(lines) => continue,
                _ => "without one intact original",
            };
            faults.push(format!("file {number} is {fault}"));
        }
        for folder in [&self.output, &self.reports, &self.archive] {
            let names = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
            let stages = names.filter(|path| path.to_string_lossy().contains("/.charsetd-"));
            faults.extend(stages.map(|stage| format!("{stage:?} was left")));
        }
        if self.input.join(".charsetd").exists() {
            faults.push(format!("work was left: {:?}", files_below(&self.input, true)));
        }
        faults
    }

    #[track_caller]
    pub fn check(&self, context: &str) {
        let faults = self.faults();
        assert!(
            faults.is_empty(),
            "{context}: {} faults: {:#?}",
            faults.len(),
            &faults[..faults.len().min(10)]
        );
    }
}

fn name(number: usize) -> PathBuf {
    Path::new(["", "a", "a/b"][number % 3]).join(format!("{number}.txt"))
}

/// The files below `root` whose names start with a number and a dot.
fn by_number(root: &Path) -> HashMap<usize, Vec<PathBuf>> {
    let mut files = HashMap::<_, Vec<_>>::new();
    for path in files_below(root, false) {
        if let Some(Ok(number)) = path.file_prefix().and_then(|name| name.to_str()).map(str::parse)
        {
            files.entry(number).or_default().push(root.join(path));
        }
    }
    files
}
