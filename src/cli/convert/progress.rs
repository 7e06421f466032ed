//! Tells the user of each file, of how far the work has come, and of how it ended.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::time::Instant;

use bytesize::ByteSize;
use indicatif::{ProgressBar, ProgressStyle};

use super::Args;
use super::tasks::Task;
use crate::cli::{Exit, complain, tell};
use crate::convert::Status;
use crate::report::{Report, counted, json_line};

pub struct Progress<'a> {
    args: &'a Args,
    /// For several files. It draws itself only on a terminal.
    bar: Option<ProgressBar>,
    started: Instant,
    statuses: BTreeMap<Status, u64>,
    errors: u64,
    exit: Exit,
}

impl<'a> Progress<'a> {
    pub fn new(args: &'a Args, tasks: &[Task], bytes: u64) -> Self {
        let several = tasks.len() != 1 || args.paths.iter().any(|path| path.is_dir());
        let bar = several.then(|| {
            let style =
                ProgressStyle::with_template("{wide_bar} {bytes}/{total_bytes}, {eta} left");
            ProgressBar::new(bytes).with_style(style.expect("the template is valid"))
        });
        let (started, statuses) = (Instant::now(), BTreeMap::new());
        Self { args, bar, started, statuses, errors: 0, exit: Exit::Done }
    }

    /// An error means that standard output is gone.
    pub fn record(&mut self, bytes: u64, result: io::Result<Report>) -> io::Result<()> {
        self.bar.iter().for_each(|bar| bar.inc(bytes));
        let report = match result {
            Ok(report) => report,
            Err(error) => {
                self.errors += 1;
                self.exit = self.above_bar(|| complain(&error.into()));
                return Ok(());
            }
        };
        *self.statuses.entry(report.status).or_default() += 1;
        if !report.status.is_delivered() {
            self.exit = self.exit.max(Exit::Held);
        }
        let plain = matches!(report.status, Status::Converted | Status::Unchanged);
        if self.args.json {
            self.above_bar(|| writeln!(io::stdout(), "{}", json_line(&report)))?;
        } else if !(self.args.quiet && plain && report.warnings.is_empty()) {
            self.above_bar(|| tell(&report.line()));
        }
        Ok(())
    }

    pub fn finish(self) -> Exit {
        let Some(bar) = self.bar else { return self.exit };
        bar.finish_and_clear();
        if !self.args.json && !self.args.quiet {
            let files = self.errors + self.statuses.values().sum::<u64>();
            let mut line = format!(
                "{}, {}, in {:.2} s",
                counted(files, "file", ""),
                ByteSize(bar.position()),
                self.started.elapsed().as_secs_f64()
            );
            let statuses = self.statuses.iter().map(|(status, count)| format!("{count} {status}"));
            let errors = (self.errors > 0).then(|| format!("{} failed", self.errors));
            for (index, part) in statuses.chain(errors).enumerate() {
                line += if index == 0 { ": " } else { ", " };
                line += &part;
            }
            tell(&line);
        }
        self.exit
    }

    fn above_bar<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.bar {
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }
}
