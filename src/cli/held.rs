//! `charsetd held`: the review pages' content, in a terminal.

use std::io::{self, IsTerminal, Write};

use serde::Serialize;

use super::folders::Folders;
use super::{Exit, Result, complain};
use crate::convert::{Reason, Status};
use crate::detect::Detection;
use crate::encoding::Encoding;
use crate::folder::{self, HeldFile};
use crate::report::{FilePath, json_line, printable, printable_path};
use crate::review::{self, Advice, Reading};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    folders: Folders,
    /// Print one JSON object for each held file
    #[arg(long)]
    json: bool,
}

/// What comes from the report is null for a file that has none.
#[derive(Serialize)]
struct Entry<'a> {
    folder: &'a str,
    #[serde(flatten)]
    path: FilePath,
    status: Option<Status>,
    reason: Option<&'a Reason>,
    detection: Option<&'a Detection>,
    offered: Vec<Encoding>,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut out = io::stdout().lock();
    let highlight =
        out.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    let mut exit = Exit::Done;
    let mut count = 0;
    for folder in &args.folders.load()?.folders {
        let files = folder::held_files(folder).unwrap_or_else(|error| {
            exit = complain(&error.into());
            Vec::new()
        });
        count += files.len();
        for file in &files {
            if args.json {
                writeln!(out, "{}", json_line(&entry(&folder.name, file)))?;
            } else {
                print(&mut out, file, highlight)?;
            }
        }
    }
    match count {
        _ if args.json || exit != Exit::Done => {}
        0 => writeln!(out, "No file is held.")?,
        _ => writeln!(
            out,
            "{count} held. `charsetd release FILE [--from ENCODING]` sends one through again."
        )?,
    }
    Ok(exit)
}

fn entry<'a>(folder: &'a str, file: &'a HeldFile) -> Entry<'a> {
    let report = file.report.as_ref();
    Entry {
        folder,
        path: file.path.as_path().into(),
        status: report.map(|report| report.status),
        reason: report.and_then(|report| report.reason.as_ref()),
        detection: report.and_then(|report| report.detection.as_ref()),
        offered: report.map(review::offered).unwrap_or_default(),
    }
}

fn print(out: &mut impl Write, file: &HeldFile, highlight: bool) -> io::Result<()> {
    writeln!(out, "{}", printable_path(&file.path))?;
    if let Some(report) = &file.report
        && let Some(reason) = &report.reason
    {
        writeln!(out, "  {}", Advice::on(reason.code).headline)?;
        writeln!(out, "  {}: {}", reason.code, printable(&reason.message))?;
        review::readings(report)
            .iter()
            .try_for_each(|reading| print_reading(out, reading, highlight))?;
    } else {
        writeln!(out, "  No report of it can be read.")?;
    }
    writeln!(out)
}

fn print_reading(out: &mut impl Write, reading: &Reading, highlight: bool) -> io::Result<()> {
    writeln!(out, "  --from {} ({})", reading.encoding, reading.likelihood())?;
    for line in &reading.lines {
        write!(out, "      ")?;
        for stretch in line {
            let (on, off) =
                if highlight && stretch.differs { ("\x1b[7m", "\x1b[27m") } else { ("", "") };
            write!(out, "{on}{}{off}", stretch.text)?;
        }
        writeln!(out)?;
    }
    Ok(())
}
