//! Finds a file's encoding, and says how sure that is.

mod finding;
mod hints;

use std::io::{self, Read, Seek};

pub use finding::{Basis, Candidate, Detection, Finding, Obstacle};
pub use hints::{Hints, Method};

use crate::encoding::Encoding;

/// Finds the encoding of `source`, from its start. It leaves the position anywhere.
pub fn detect<R: Read + Seek>(source: &mut R, hints: &Hints) -> io::Result<Finding> {
    let mut bytes = Vec::new();
    source.rewind()?;
    source.read_to_end(&mut bytes)?;
    if let Some((encoding, bom)) = Encoding::for_bom(&bytes) {
        return Ok(Finding { bom, ..Detection::plain(encoding, Basis::Bom).into() });
    }
    let is_utf8 = simdutf8::basic::from_utf8(&bytes).is_ok();
    Ok(match hints.from {
        Some(from) if hints.obey || from.is_unicode() => Detection::plain(from, Basis::Named).into(),
        _ if bytes.contains(&0) || bytes.starts_with(b"%PDF-") => Finding::binary(None),
        Some(from) => Detection::plain(from, Basis::Named).into(),
        None if is_utf8 && memchr::memmem::find(&bytes, b"\x1B$").is_some() => {
            let guess = Detection::plain(Encoding::ISO_2022_JP, Basis::Structure);
            Finding::unsupported(guess, "it has ISO 2022 escapes; name its encoding with from")
        }
        None if is_utf8 => Detection::plain(Encoding::UTF_8, Basis::Structure).into(),
        None => {
            let guess = Detection::plain(Encoding::WINDOWS_1252, Basis::Statistics);
            Detection { sure: false, probability: 0.5, ..guess }.into()
        }
    })
}

/// Whether `code` may stand in [`Hints::languages`].
pub fn knows_language(code: &str) -> bool {
    (2..=3).contains(&code.split(['-', '_']).next().unwrap_or_default().len())
}

/// Whether a line of a mixed file is UTF-8 rather than `legacy`.
pub fn line_is_utf8(line: &[u8], _legacy: Encoding) -> bool {
    str::from_utf8(line).is_ok()
}
