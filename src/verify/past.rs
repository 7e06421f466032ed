//! Rechecks a past job from its report.

use std::fs;
use std::io::{self, Seek};
use std::path::Path;

use super::{File, pair};
use crate::convert::{Job, Status};
use crate::edit::EditKind;
use crate::proof::{Algorithm, Digest, EditCounts, Failure};
use crate::report::{ProofResult, Report, printable_path};

/// Checks that a job's files are still the ones that its report describes, and that the output is
/// faithful under the recorded settings. The result is a report as [`pair`] makes it.
///
/// The report of a held file comes back as it is. It is an error if either file is gone.
pub fn past(recorded: &Report, threads: usize) -> io::Result<Report> {
    let invalid = |message: String| io::Error::new(io::ErrorKind::InvalidData, message);
    let Some(delivered) = &recorded.output else { return Ok(recorded.clone()) };
    let settings = recorded.recorded_settings().map_err(invalid)?;
    let first_path = recorded.source.path.to_path_buf();
    let source_path = recorded.source.moved_to().map_or(first_path.clone(), |to| to.to_path_buf());
    let output_path = delivered.path.to_path_buf();

    let mut output = open("output", &output_path)?;
    let output_fault = changed("output", &mut output, &delivered.checksum)?;
    let source = open("source", &source_path).and_then(|source| {
        let is_replaced = source_path == output_path && recorded.status != Status::Unchanged;
        if is_replaced {
            Err(invalid("the output has replaced the source".into()))
        } else {
            Ok(source)
        }
    });
    let mut source = match (source, &output_fault) {
        (Ok(source), _) => source,
        (Err(_), Some(fault)) => return Ok(refuted(recorded, fault.clone())),
        (Err(error), None) => {
            let message = format!("{error}; the output still has its recorded checksum");
            return Err(io::Error::new(error.kind(), message));
        }
    };
    let checksum = recorded.source.checksum.as_deref().unwrap_or_default();
    if let Some(fault) = changed("source", &mut source, checksum)? {
        return Ok(refuted(recorded, fault));
    }

    // Detection is not on trial, and may have been a person's. Only mixed lines need it again.
    let encoding = recorded.detection.as_ref().and_then(|detection| detection.encoding);
    let job = Job {
        extension: first_path.extension().and_then(|extension| extension.to_str()),
        released_as: encoding.filter(|_| !recorded.edits.contains_key(&EditKind::MixedLines)),
        threads,
        ..Job::new(&settings)
    };
    let report = Report { detection: recorded.detection.clone(), ..pair(source, output, &job)? };
    Ok(match output_fault {
        Some(fault) if report.proof.verified => refuted(&report, fault),
        _ => report,
    })
}

fn open<'a>(role: &str, path: &'a Path) -> io::Result<File<'a, fs::File>> {
    let named = |error: io::Error| {
        io::Error::new(error.kind(), format!("the {role} {}: {error}", printable_path(path)))
    };
    if path == "-" {
        return Err(named(io::Error::other("it was a stream, which cannot be read again")));
    }
    Ok(File { path, bytes: fs::File::open(path).map_err(named)? })
}

/// The failure, if `file` no longer has the checksum that was recorded.
fn changed(role: &str, file: &mut File<fs::File>, recorded: &str) -> io::Result<Option<Failure>> {
    let unknown = || io::Error::other(format!("the {role}'s checksum is of no kind that we know"));
    let now = Digest::of(&mut file.bytes, Algorithm::of(recorded).ok_or_else(unknown)?)?.checksum;
    file.bytes.rewind()?;
    let problem = || format!("the {role} has changed: its checksum was {recorded}, and is {now}");
    Ok((now != recorded).then(|| Failure::overall(problem())))
}

fn refuted(report: &Report, failure: Failure) -> Report {
    Report {
        status: Status::Held,
        reason: Some(failure.into()),
        finished: jiff::Timestamp::now(),
        output: None,
        edits: EditCounts::new(),
        proof: ProofResult::default(),
        ..report.clone()
    }
}
