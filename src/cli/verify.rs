//! `charsetd verify`: proves a conversion that is already made.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::input::{self, Input, STANDARD_STREAM};
use super::{Exit, Result, at_path, tell};
use crate::config;
use crate::convert::{Job, ReasonCode};
use crate::report::{Report, json_line, printable, printable_path};
use crate::settings::{Overrides, Settings};
use crate::verify::{self, File};

#[derive(clap::Args)]
pub struct Args {
    /// The file as it was; - for standard input
    #[arg(required_unless_present = "report")]
    source: Option<PathBuf>,
    /// Its conversion, by any tool; - for standard input
    #[arg(required_unless_present = "report")]
    output: Option<PathBuf>,
    /// Recheck the job of this report, with the files and settings that it records
    #[arg(long, value_name = "FILE", conflicts_with_all = ["source", "output"])]
    report: Option<PathBuf>,
    /// Print the result as a report, in one line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: Overrides,
}

pub fn run(args: Args) -> Result<Exit> {
    let (report, subject) = match (&args.report, &args.source, &args.output) {
        (Some(path), ..) => (past(path, &args.settings)?, path),
        (_, Some(source), Some(output)) => {
            (pair(source, output, args.settings.or_defaults())?, output)
        }
        _ => unreachable!("clap demands a report or both files"),
    };
    if args.json {
        writeln!(io::stdout(), "{}", json_line(&report))?;
    } else {
        tell(&format!("{}: {}", printable_path(subject), verdict(&report)));
    }
    Ok(if report.proof.verified { Exit::Done } else { Exit::Held })
}

fn pair(source: &Path, output: &Path, settings: &Settings) -> Result<Report> {
    if source == STANDARD_STREAM && output == STANDARD_STREAM {
        return Err("only one of the two files can be standard input".into());
    }
    let open = |path, limit| {
        Input::open(path, limit).map(|bytes| File { path, bytes }).map_err(at_path(path))
    };
    let extension = input::extension(source).or(input::extension(output));
    let job = Job { extension, threads: config::cores().get(), ..Job::new(settings) };
    let files = (open(source, settings.max_size)?, open(output, u64::MAX)?);
    Ok(verify::pair(files.0, files.1, &job).map_err(at_path(source))?)
}

fn past(path: &Path, settings: &Overrides) -> Result<Report> {
    if let Some(key) = settings.named().next() {
        return Err(format!("--{key} cannot go with --report, which has its own settings").into());
    }
    let json = io::BufReader::new(fs::File::open(path).map_err(at_path(path))?);
    let recorded = serde_json::from_reader(json).map_err(|error| {
        let error = printable(&error.to_string()).into_owned();
        format!("{}: it is not a report: {error}", printable_path(path))
    })?;
    Ok(verify::past(&recorded, config::cores().get()).map_err(at_path(path))?)
}

fn verdict(report: &Report) -> String {
    match &report.reason {
        None => format!("faithful: {}", report.summary()),
        Some(reason) if reason.code == ReasonCode::ProofFailed => {
            format!("not faithful: {}", printable(&reason.message))
        }
        Some(_) => format!("not verified, since the source is {}", report.summary()),
    }
}
