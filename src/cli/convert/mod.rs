//! `charsetd convert`: files, trees and standard input, by hand.

mod access;
mod destination;
mod interrupt;
mod progress;
mod tasks;

use std::fs::{self, Metadata};
use std::io;
use std::num::NonZero;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::Instant;

use super::input::{self, Input};
use super::{Exit, Result, at_path, parallel};
use crate::config;
use crate::convert::{Job, Outcome, Reason, ReasonCode, Verdict, convert};
use crate::report::{Report, printable_path};
use crate::settings::Overrides;
use destination::Staged;
use interrupt::Interrupt;
use progress::Progress;
use tasks::Task;

#[derive(clap::Args)]
pub struct Args {
    /// Files and folders; standard input if none, or for -
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE", group = "destination")]
    output: Option<PathBuf>,
    /// Write into this folder; the files of a tree keep their paths below its top
    #[arg(long, value_name = "DIR", group = "destination")]
    output_dir: Option<PathBuf>,
    /// Replace each file, and keep its original as NAME.orig
    #[arg(long, group = "destination")]
    in_place: bool,
    /// With --in-place, keep no original
    #[arg(long, requires = "in_place", conflicts_with_all = ["output", "output_dir"])]
    no_backup: bool,
    /// Print each file's report as a line of JSON
    #[arg(long, requires = "destination")]
    json: bool,
    /// Say nothing of files that were delivered with no loss or warning
    #[arg(short, long)]
    quiet: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    workers: Option<NonZero<usize>>,
    #[command(flatten)]
    settings: Overrides,
}

pub fn run(args: Args) -> Result<Exit> {
    let (tasks, listed) = tasks::list(&args)?;
    let total: u64 = tasks.iter().map(|task| task.bytes).sum();
    let threads = args.workers.unwrap_or_else(config::cores).get();
    // A file gets threads by its share of the work, so that a huge one is not left to one core.
    let share = |task: &Task| match tasks.len() {
        1 => threads,
        _ => (task.bytes as f64 / total as f64 * threads as f64).round() as usize,
    };
    let mut progress = Progress::new(&args, &tasks, total);
    let interrupt = Interrupt::default();
    let ended = parallel::for_each(
        &tasks,
        threads,
        |task| (task.bytes, convert_one(task, &args, share(task), &interrupt)),
        |(bytes, result)| interrupt.check().and_then(|()| progress.record(bytes, result)),
    );
    interrupt.resume().and(ended)?;
    Ok(progress.finish().max(listed))
}

fn convert_one(
    task: &Task,
    args: &Args,
    threads: usize,
    interrupt: &Interrupt,
) -> io::Result<Report> {
    let started = Instant::now();
    let settings = args.settings.or_defaults();
    let report = |outcome: &Outcome| {
        Report::new(outcome, settings, &task.source, &task.output, started.elapsed())
    };
    if let Some(other) = &task.output_taken_by {
        let (output, other) = (printable_path(&task.output), printable_path(other));
        let message = format!("its output {output} would clash with {other}; convert it elsewhere");
        return Ok(report(&Outcome::unread(
            task.bytes,
            Reason::new(ReasonCode::NameTaken, message),
        )));
    }

    let mut source = Input::open(&task.source, settings.max_size).map_err(at_path(&task.source))?;
    let mut staged = Staged::new(task, &source, args, interrupt).map_err(at_path(&task.output))?;
    let (extension, cancel) = (input::extension(&task.source), Some(&*interrupt.cancel));
    let job = Job { extension, threads, cancel, ..Job::new(settings) };
    let mut outcome = convert(&mut source, &mut staged, &job).map_err(at_path(&task.source))?;
    check_unchanged(&source, task, args).map_err(at_path(&task.source))?;

    let mut backup = None;
    if let Some(delivery) = outcome.delivery() {
        match staged.publish(&delivery.proof).map_err(at_path(&task.output))? {
            Ok(kept) => backup = kept,
            Err(reason) => outcome.verdict = Verdict::Hold(reason),
        }
    }
    let mut report = report(&outcome);
    if let Some(backup) = backup {
        report.source.set_moved_to(&backup);
    }
    Ok(report)
}

fn check_unchanged(source: &Input, task: &Task, args: &Args) -> io::Result<()> {
    let Some((before, file)) = source.metadata.as_ref().zip(source.file()) else { return Ok(()) };
    // In place, a newer file that has taken the name would be lost.
    let now = if args.in_place { fs::metadata(&task.source)? } else { file.metadata()? };
    let version = |file: &Metadata| (file.ino(), file.size(), file.mtime(), file.mtime_nsec());
    if version(before) != version(&now) {
        return Err(io::Error::other("it changed while it was being read"));
    }
    Ok(())
}
