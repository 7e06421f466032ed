//! `charsetd detect`: names each file's encoding, and shows the rivals where there is doubt.

use std::fmt::Write as _;
use std::fs::Metadata;
use std::io::{self, BufWriter, Cursor, IsTerminal, Read, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};

use serde::Serialize;
use walkdir::WalkDir;

use super::input::{self, Input, STANDARD_STREAM};
use super::{Exit, Result, at_path, complain, parallel};
use crate::config;
use crate::convert::Job;
use crate::detect::{Basis, Detection, Finding, Obstacle};
use crate::report::{FilePath, json_line, printable, printable_path};
use crate::settings::Overrides;

/// A file shorter than this is examined in memory.
const SMALL: u64 = 32 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// Files, and folders with all below them; standard input if none, or for -
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Print a line of JSON for each file
    #[arg(long)]
    json: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "COUNT")]
    workers: Option<NonZero<usize>>,
    #[command(flatten)]
    settings: Overrides,
}

/// One line of `--json`.
#[derive(Serialize)]
struct Entry<'a> {
    #[serde(flatten)]
    path: FilePath,
    #[serde(flatten)]
    detection: &'a Detection,
    notes: Vec<String>,
}

pub fn run(mut args: Args) -> Result<Exit> {
    if args.paths.is_empty() {
        if io::stdin().is_terminal() {
            return Err("name a file, or - to type the text".into());
        }
        args.paths.push(STANDARD_STREAM.into());
    }
    let mut exit = Exit::Done;
    let mut files = Vec::new();
    for file in args.paths.iter().flat_map(|path| files_below(path)) {
        match file {
            Ok(file) => files.push(file),
            Err(error) => exit = complain(&error.into()),
        }
    }
    let is_watched = io::stdout().is_terminal();
    let mut out = BufWriter::new(io::stdout().lock());
    let threads = args.workers.unwrap_or_else(config::cores).get();
    let print = |answer: io::Result<String>| {
        match answer {
            Ok(answer) => out.write_all(answer.as_bytes())?,
            Err(error) => exit = complain(&error.into()),
        }
        if is_watched { out.flush() } else { Ok(()) }
    };
    parallel::for_each(&files, threads, |path| answer(path, &args).map_err(at_path(path)), print)?;
    out.flush()?;
    Ok(exit)
}

/// The regular files below a folder, or else the path itself, which may be a pipe.
fn files_below(top: &Path) -> Box<dyn Iterator<Item = io::Result<PathBuf>> + '_> {
    if top == STANDARD_STREAM || !top.is_dir() {
        return Box::new([Ok(top.to_owned())].into_iter());
    }
    // Siblings differ only in their names, which this spares the work of finding.
    let walk = WalkDir::new(top).sort_by(|a, b| a.path().as_os_str().cmp(b.path().as_os_str()));
    Box::new(walk.into_iter().filter_map(move |entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| Ok(entry.into_path())),
        Err(error) => {
            let path = error.path().unwrap_or(top).to_owned();
            Some(Err(at_path(&path)(error.into_io_error()?)))
        }
    }))
}

fn answer(path: &Path, args: &Args) -> io::Result<String> {
    let settings = args.settings.or_defaults();
    let job = Job { extension: input::extension(path), ..Job::new(settings) };
    let mut input = Input::open(path, settings.max_size)?;
    let (_, finding) = match input.metadata.as_ref().map(Metadata::len) {
        // System calls are a fifth of the time for such a file, and this spares most of them.
        Some(len @ 1..SMALL) => {
            let mut bytes = vec![0; len as usize];
            input.read_exact(&mut bytes)?;
            job.examine(&mut Cursor::new(bytes))?
        }
        _ => job.examine(&mut input)?,
    };
    let (detection, notes) = (&finding.detection, notes(&finding));
    if args.json {
        return Ok(json_line(&Entry { path: path.into(), detection, notes }) + "\n");
    }
    let mut text = format!("{}: {}\n", printable_path(path), verdict(&finding));
    for note in notes {
        _ = writeln!(text, "  {note}");
    }
    if !detection.sure {
        let own = detection.encoding.zip(detection.preview.as_ref());
        let own = own.map(|(encoding, preview)| (encoding, detection.probability, preview));
        let rivals = detection.candidates.iter().map(|c| (c.encoding, c.probability, &c.preview));
        for (encoding, probability, preview) in own.into_iter().chain(rivals) {
            _ = writeln!(text, "  {encoding}, {:.1}%", 100.0 * probability);
            preview.lines().for_each(|line| _ = writeln!(text, "      {}", printable(line)));
        }
    }
    Ok(text)
}

fn verdict(Finding { detection, obstacle, .. }: &Finding) -> String {
    let Some(encoding) = detection.encoding else {
        return match obstacle {
            Some(Obstacle::Binary { format: Some(format) }) => format!("binary ({format})"),
            _ => "binary".into(),
        };
    };
    let grounds = match detection.basis {
        _ if !detection.sure => "unsure",
        Basis::Bom => "byte order mark",
        Basis::Named => "as named",
        Basis::Ascii => "all ASCII",
        Basis::Declaration => "as declared",
        Basis::Browser => "as a browser reads it",
        Basis::Binary | Basis::Structure | Basis::Statistics => "sure",
    };
    match &detection.language {
        Some(language) => format!("{encoding} ({grounds}, language {language})"),
        None => format!("{encoding} ({grounds})"),
    }
}

/// What else a conversion would warn of or hold the file for, as far as detection knows.
fn notes(finding: &Finding) -> Vec<String> {
    let obstacle = match &finding.obstacle {
        Some(Obstacle::Unsupported { what }) => Some(what.clone()),
        Some(Obstacle::Mixed { line, .. }) => {
            Some(format!("some lines are UTF-8, as line {line} is"))
        }
        Some(Obstacle::Binary { .. }) | None => None,
    };
    let padding =
        (finding.padding > 0).then(|| format!("it ends in {} bytes of padding", finding.padding));
    [finding.overruled.clone(), obstacle, padding].into_iter().flatten().collect()
}
