//! Finds a file's encoding, and says how sure that is.
//!
//! Structure decides where it can: a byte order mark, a magic number, zeros, escapes, valid UTF-8.
//! Otherwise one pass over the file gathers a sample of its words, and each way of reading them is
//! scored under the letter statistics of every language. The answer is sure only if it is far
//! likelier than its rivals and also reads as text.
//!
//! ```
//! use std::io::Cursor;
//!
//! use charsetd::detect::{Hints, detect};
//! use charsetd::encoding::Encoding;
//!
//! let mut file = Cursor::new(b"7;Micha\xB3 Wi\x9Cniewski;\xA3\xF3d\x9F\n");
//! let detection = detect(&mut file, &Hints::default())?.detection;
//! assert_eq!(detection.encoding, Some(Encoding::WINDOWS_1250));
//! assert_eq!(detection.language.as_deref(), Some("pl"));
//! assert!(detection.sure);
//! # std::io::Result::Ok(())
//! ```

mod examination;
mod finding;
mod hints;
#[doc(hidden)]
pub mod model;
mod preview;
mod statistics;
mod structure;
mod survey;

use std::io::{self, Read, Seek};

use examination::Examination;
pub use finding::{Basis, Candidate, Detection, Finding, Obstacle};
pub use hints::{Hints, Method};
use model::{LANGUAGES, Model};
use statistics::priors;
use survey::source::Source;
use survey::utf8_lines::Judge;

use crate::encoding::Encoding;
use crate::sniff::{self, Environment};

/// Finds the encoding of `source`, from its start. It leaves the position anywhere.
pub fn detect<R: Read + Seek>(source: &mut R, hints: &Hints) -> io::Result<Finding> {
    Model::built_in().detect(source, hints)
}

/// Whether `code`, such as `de` or `zh-TW`, may stand in [`Hints::languages`].
pub fn knows_language(code: &str) -> bool {
    (0..LANGUAGES).any(|language| priors::names(Model::built_in(), code, language))
}

/// Whether a line of a file that is known to be mixed is UTF-8 rather than `legacy`.
pub fn line_is_utf8(line: &[u8], legacy: Encoding) -> bool {
    // The line may have been cut short, inside a character.
    let is_valid = |fault: simdutf8::compat::Utf8Error| {
        fault.error_len().is_none() && !line[..fault.valid_up_to()].is_ascii()
    };
    simdutf8::compat::from_utf8(line).err().is_none_or(is_valid)
        && Judge::new(Model::built_in(), legacy).prefers_utf8(line, 0.0)
}

impl Model<'_> {
    /// As [`detect`], with this model.
    pub fn detect<R: Read + Seek>(&self, source: &mut R, hints: &Hints) -> io::Result<Finding> {
        let mut source = Source::open(source)?;
        if hints.method == Method::Browser {
            return browse(&mut source, hints);
        }
        let mut finding = Examination { model: self, hints, source: &mut source }.run()?;
        let Some(found) = finding.detection.encoding else { return Ok(finding) };
        if source.end < source.len {
            let ctrl_z = if found.is_unicode() { found.encode_all("\x1A") } else { None };
            finding.padding = source.padding(ctrl_z.as_deref().unwrap_or(b"\x1A"))?;
        }
        let is_mixed = matches!(finding.obstacle, Some(Obstacle::Mixed { .. }));
        if let Some(from) = hints.from.filter(|&from| from != found && !is_mixed) {
            let evidence = if finding.bom > 0 { "its byte order mark says" } else { "it reads as" };
            finding.overruled = Some(format!("from names {from}, but {evidence} {found}"));
        }
        Ok(finding)
    }
}

fn browse(source: &mut Source, hints: &Hints) -> io::Result<Finding> {
    let user_override = hints.from.or(hints.environment.user_override);
    let environment = Environment { user_override, ..hints.environment.clone() };
    let sniffed = sniff::browse(source.rewound()?, &environment)?;
    let bom = sniffed.encoding.bom().filter(|bom| source.head(4).starts_with(bom));
    let plain = Detection::plain(sniffed.encoding, Basis::Browser);
    let detection = Detection { confidence: sniffed.confidence, ..plain };
    Ok(Finding { bom: bom.map_or(0, <[u8]>::len), ..detection.into() })
}
