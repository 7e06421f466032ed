//! The log: journald with fields under systemd, and plain lines anywhere else.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::format::debug_fn;
use tracing_subscriber::prelude::*;

use crate::report::{Report, printable, printable_path};

/// `RUST_LOG=warn` leaves out the files that were delivered.
pub fn start() {
    let asked = std::env::var("RUST_LOG").ok().filter(|levels| !levels.is_empty());
    let levels = asked.and_then(|levels| levels.parse().ok());
    let levels =
        levels.unwrap_or_else(|| Targets::new().with_target("charsetd", LevelFilter::INFO));

    let journal =
        is_under_journald().then(tracing_journald::layer).and_then(Result::ok).map(|journal| {
            let mut priorities = tracing_journald::PriorityMappings::new();
            priorities.info = tracing_journald::Priority::Informational;
            journal.with_field_prefix(Some("CHARSETD".into())).with_priority_mappings(priorities)
        });
    let lines = journal.is_none().then(|| {
        // The other fields repeat the message, for searching.
        let message = debug_fn(|line, field, value| match field.name() {
            "message" => write!(line, "{value:?}"),
            _ => Ok(()),
        });
        let has_colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
        let layer = tracing_subscriber::fmt::layer().with_writer(io::stderr).with_ansi(has_colour);
        layer.with_target(false).log_internal_errors(false).fmt_fields(message)
    });
    tracing_subscriber::registry().with(levels).with(journal).with(lines).init();
}

/// The variable alone may have been inherited; systemd.exec(5) says to compare it with the stream.
fn is_under_journald() -> bool {
    let stream =
        rustix::fs::fstat(io::stderr()).map(|stat| format!("{}:{}", stat.st_dev, stat.st_ino));
    stream.is_ok_and(|stream| std::env::var("JOURNAL_STREAM") == Ok(stream))
}

pub fn info(folder: &str, message: impl Display) {
    tracing::info!(folder, "{folder}: {}", printable(&message.to_string()));
}

pub fn warn(folder: &str, message: impl Display) {
    tracing::warn!(folder, "{folder}: {}", printable(&message.to_string()));
}

pub fn error(folder: &str, message: impl Display) {
    tracing::error!(folder, "{folder}: {}", printable(&message.to_string()));
}

pub fn outcome(folder: &str, report: &Report) {
    let file = dropped_path(report);
    let line = format!("{folder}: {file}: {}", report.summary());
    let (status, reason) =
        (report.status, report.reason.as_ref().map(|it| tracing::field::display(it.code)));
    if status.is_delivered() {
        tracing::info!(folder, file, %status, "{line}");
    } else {
        tracing::warn!(folder, file, %status, reason, "{line}");
    }
}

/// A dry run's line for one file.
pub fn forecast(folder: &str, report: &Report) -> String {
    format!("{folder}: {}: would be {}", dropped_path(report), report.summary())
}

/// Writes to standard output. A reader that has gone stops nothing.
pub fn print(lines: impl Iterator<Item = String>) {
    let text: String = lines.map(|line| line + "\n").collect();
    let _ = io::stdout().write_all(text.as_bytes());
}

fn dropped_path(report: &Report) -> String {
    let path = report.folder.as_ref().map_or(&report.source.path, |dropped| &dropped.path);
    printable_path(&path.to_path_buf())
}
