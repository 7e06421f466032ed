//! Proves that an output, made by any tool, is a faithful conversion of its source.
//!
//! The source goes through [`convert`] with its full proof, and the text that comes out is
//! compared with the output's as both stream by. Nothing is written. The output is free where
//! converters rightly differ: it may have a BOM or not, spell the target's name and the references
//! for missing characters in its own way, and add a declaration or not.
//!
//! ```
//! use std::io::Cursor;
//! use std::path::Path;
//!
//! use charsetd::convert::Job;
//! use charsetd::encoding::Encoding;
//! use charsetd::settings::Settings;
//! use charsetd::verify::{File, pair};
//!
//! let settings = Settings { from: Encoding::for_source("latin1"), ..Settings::default() };
//! let source = File { path: Path::new("old.txt"), bytes: Cursor::new(b"Gr\xFC\xDFe") };
//! let output = File { path: Path::new("new.txt"), bytes: Cursor::new("Grüsse") };
//! let reason = pair(source, output, &Job::new(&settings))?.reason.unwrap();
//! assert_eq!((reason.line, reason.column), (Some(1), Some(4)));
//! # std::io::Result::Ok(())
//! ```

mod addition;
mod comparer;
mod past;
mod version;

use std::io::{self, Read, Seek};
use std::path::Path;
use std::time::Instant;

use comparer::Comparer;
pub use past::past;

use crate::convert::{Job, Outcome, ReasonCode, Status, Verdict, convert};
use crate::edit::EditKind;
use crate::encoding::Encoding;
use crate::proof::{Digest, Failure};
use crate::report::Report;
use crate::settings::{Bom, Declarations, Settings};

/// A file to read, and the path by which the report names it.
pub struct File<'a, R> {
    /// Its path.
    pub path: &'a Path,
    /// Its content.
    pub bytes: R,
}

/// Checks `output` against `source`, under the settings of `job`.
///
/// If it is faithful, the report reads as if charsetd had made it. If not, the report's reason
/// names the first difference by its place in the output, or says why the source cannot be read.
pub fn pair(
    mut source: File<impl Read + Seek + Send>,
    mut output: File<impl Read + Seek + Send>,
    job: &Job,
) -> io::Result<Report> {
    let started = Instant::now();
    let (mut outcome, mut compared) =
        compare(&mut source.bytes, &mut output.bytes, job, job.settings.to)?;
    if matches!(&outcome.verdict, Verdict::Hold(why) if why.code == ReasonCode::MissingCharacters) {
        // Another converter may have codes that we do not write. If not, this finds what it put.
        (outcome, compared) = compare(&mut source.bytes, &mut output.bytes, job, Encoding::UTF_8)?;
    }
    output.bytes.rewind()?;
    let digest = Digest::of(&mut output.bytes, job.settings.checksum)?;
    let is_same = outcome.source_checksum.as_ref() == Some(&digest.checksum);
    let is_copy = outcome.delivery().is_some_and(|delivery| delivery.encoding.is_none());
    if is_copy {
        let differs =
            || Failure::overall("the source is not text, and the output is no copy of it");
        compared = is_same.then(Tally::default).ok_or_else(differs);
    }
    if let (Some(_), Err(failure)) = (outcome.delivery(), &compared) {
        outcome.verdict = Verdict::Hold(failure.clone().into());
    }

    let mut report =
        Report::new(&outcome, job.settings, source.path, output.path, started.elapsed());
    if let (Some(ours), Ok(tally)) = (&mut report.output, compared) {
        (ours.bytes, ours.checksum) = (digest.bytes, digest.checksum);
        ours.encoding = (!is_copy).then_some(job.settings.to);
        report.proof.characters = tally.characters;
        report.edits.extend(
            (tally.declarations > 0).then_some((EditKind::Declarations, tally.declarations)),
        );
        if report.status != Status::Lossy {
            report.status = if is_same { Status::Unchanged } else { Status::Converted };
        }
    }
    Ok(report)
}

/// What a faithful output was found to hold.
#[derive(Default)]
struct Tally {
    characters: u64,
    /// How many it has rewritten or added.
    declarations: u64,
}

/// Converts `source` to `ours`, and compares that text with the output's.
fn compare(
    source: &mut (impl Read + Seek + Send),
    output: &mut (impl Read + Seek + Send),
    job: &Job,
    ours: Encoding,
) -> io::Result<(Outcome, Result<Tally, Failure>)> {
    output.rewind()?;
    let mut comparer = Comparer::new(job.kind(source)?, job.settings, ours, output)?;
    let bom = if comparer.output_has_bom() { Bom::Add } else { Bom::None };
    let settings =
        Settings { to: ours, bom, declarations: Declarations::Keep, ..job.settings.clone() };
    let outcome = convert(source, &mut comparer, &Job { settings: &settings, ..*job })?;
    Ok((outcome, comparer.finish()?))
}
