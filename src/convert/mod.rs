//! The pipeline from a source to an outcome.
//!
//! [`convert`] detects the encoding, decides whether the file may go on, and then streams it once
//! through decoding, the layers of edits, encoding and the proof. It writes to a staging place of
//! the caller's, whose bytes may be published only if the outcome holds a [`Delivery`].
//!
//! ```
//! use std::io::Cursor;
//!
//! use charsetd::convert::{Job, Status, convert};
//! use charsetd::encoding::Encoding;
//! use charsetd::settings::Settings;
//!
//! let settings = Settings { from: Encoding::for_source("latin1"), ..Settings::default() };
//! let mut staged = Vec::new();
//! let outcome = convert(&mut Cursor::new(b"Gr\xFC\xDFe"), &mut staged, &Job::new(&settings))?;
//! assert_eq!(outcome.status(), Status::Converted);
//! assert_eq!(staged, "Grüße".as_bytes());
//! # Ok::<(), std::io::Error>(())
//! ```

mod admission;
mod decode;
mod encode;
mod job;
mod layers;
mod outcome;
mod pipeline;
#[cfg(test)]
mod pipeline_tests;
mod records;
mod relay;
mod warnings;

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};

use bytesize::ByteSize;

pub use job::Job;
pub use outcome::{Delivery, Outcome, Reason, ReasonCode, Status, Verdict, Warning, WarningCode};
pub(crate) use pipeline::MOST_THREADS;

use crate::markup::Kind;
use crate::proof::{Digest, Proof};
use admission::Admission;
use pipeline::Pipeline;

/// One type for every source, so that the pipeline is compiled once.
trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// Converts all of `source` into `staging`.
///
/// An `Err` is for I/O alone, including a source whose size changes and a cancelled job.
pub fn convert<R: Read + Seek + Send, W: Write + Send>(
    source: &mut R,
    mut staging: W,
    job: &Job,
) -> io::Result<Outcome> {
    /// A file up to this size is read once, which spares the system calls of several passes.
    const SMALL: u64 = 256 << 10;

    let size = source.seek(SeekFrom::End(0))?;
    if size > job.settings.max_size {
        return Ok(Outcome::unread(size, too_large(job.settings.max_size)));
    }
    if size > SMALL {
        return convert_sized(source, size, &mut staging, job);
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    source.rewind()?;
    source.take(size + 1).read_to_end(&mut bytes)?;
    convert_sized(&mut Cursor::new(bytes), size, &mut staging, job)
}

fn too_large(limit: u64) -> Reason {
    let message =
        format!("it is larger than {}; raise max-size to let it through", ByteSize(limit));
    Reason::new(ReasonCode::TooLarge, message)
}

fn convert_sized(
    mut source: &mut dyn Source,
    size: u64,
    staging: &mut (dyn Write + Send),
    job: &Job,
) -> io::Result<Outcome> {
    let (kind, finding) = job.examine(&mut source)?;
    let mut warnings = Vec::new();
    let algorithm = job.settings.checksum;
    source.rewind()?;
    let (digest, verdict) = match admission::admit(job, kind, size, &finding, &mut warnings) {
        Admission::Convert(plan) => {
            Pipeline::new(&plan, source)?.run(source, staging, &mut warnings)?
        }
        Admission::Hold(reason) => (Digest::of(&mut source, algorithm)?, Verdict::Hold(reason)),
        Admission::Copy => {
            let proof = Proof::copy(&mut source, staging, algorithm)?;
            (proof.output().clone(), Verdict::Deliver(Delivery { proof, encoding: None }))
        }
    };
    if digest.bytes != size || source.read(&mut [0])? > 0 {
        return Err(changed_size());
    }
    let mut outcome = Outcome {
        source_bytes: size,
        source_checksum: Some(digest.checksum),
        detection: Some(finding.detection),
        warnings,
        verdict,
    };
    if kind == Kind::Mime && !matches!(outcome.status(), Status::Unchanged | Status::Skipped) {
        outcome.verdict = Verdict::Hold(Reason::new(
            ReasonCode::Unsupported,
            "it is a MIME message, whose parts have charsets of their own; \
             set kind to text to convert it as a whole",
        ));
    }
    Ok(outcome)
}

fn changed_size() -> io::Error {
    io::Error::new(io::ErrorKind::UnexpectedEof, "the file changed size while it was being read")
}
