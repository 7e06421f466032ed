//! `charsetd status`: how each hot folder is doing, read from its folders alone.

use std::io::{self, Write};

use jiff::Timestamp;

use super::folders::Folders;
use super::{Exit, Result, complain};
use crate::config::DEFAULT_PATH;
use crate::folder::{self, Backlog, Status, Totals};
use crate::report::{json_line, printable};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folders: Folders,
    /// Print one JSON object for each folder
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut out = io::stdout().lock();
    let is_packaged = args.folders.config_file().is_some_and(|file| file == DEFAULT_PATH);
    let mut exit = Exit::Done;
    for folder in &args.folders.load()?.folders {
        match folder::status(folder) {
            Ok(status) if args.json => writeln!(out, "{}", json_line(&status))?,
            Ok(status) => print(&mut out, &status, is_packaged)?,
            Err(error) => exit = complain(&error.into()),
        }
    }
    Ok(exit)
}

fn print(out: &mut impl Write, status: &Status, is_packaged: bool) -> io::Result<()> {
    let Totals { converted, unchanged, lossy, held, skipped } = status.totals;
    let mut rows = Vec::new();
    for daemon in &status.daemons {
        rows.push((
            "daemon",
            format!("process {} on {}, up {}", daemon.pid, daemon.host, age(daemon.started)),
        ));
    }
    if !status.served && is_packaged {
        let hint =
            "none; if the service is running, `charsetd check` prints the drop-in that it lacks";
        rows.push(("daemon", hint.to_owned()));
    }
    rows.push(("waiting", backlog(&status.waiting)));
    rows.push(("held", backlog(&status.held)));
    rows.push(("totals", format!("{converted} converted, {unchanged} unchanged, {lossy} lossy, {held} held, {skipped} skipped")));
    rows.extend(status.trouble.iter().map(|trouble| ("trouble", trouble.clone())));
    for (label, files) in [("unreadable", &status.unreadable), ("refused", &status.refused)] {
        rows.extend(files.iter().map(|file| (label, format!("{}: {}", file.path, file.message))));
    }
    if let Some(last) = &status.last_exec_failure {
        rows.push(("exec", format!("{} failed, last: {last}", status.exec_failures)));
    }
    rows.extend(status.other_hosts.iter().map(|work| ("other host", work.clone())));

    writeln!(out, "{}: {}", status.name, if status.served { "served" } else { "not served" })?;
    rows.iter().try_for_each(|(label, value)| writeln!(out, "  {label:<10}  {}", printable(value)))
}

fn backlog(backlog: &Backlog) -> String {
    match &backlog.oldest {
        Some(oldest) => format!("{}, oldest {}: {}", backlog.count, age(oldest.since), oldest.path),
        None => backlog.count.to_string(),
    }
}

/// The time since `start`, in the largest unit of which there are two.
fn age(start: Timestamp) -> String {
    let seconds = Timestamp::now().duration_since(start).as_secs().max(0);
    let units = [(86_400, "days"), (3600, "hours"), (60, "minutes")];
    match units.into_iter().find(|(length, _)| seconds >= 2 * length) {
        Some((length, unit)) => format!("{} {unit}", seconds / length),
        None => format!("{seconds} s"),
    }
}
