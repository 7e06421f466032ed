//! What detection found.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encoding::Encoding;
use crate::sniff::Confidence;

/// A file's encoding, and what else detection learned that decides the file's fate.
///
/// A damaged file gets its true encoding. Its invalid or cut bytes are for the decoder to find.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The encoding and the grounds for it.
    pub detection: Detection,
    /// The length of the byte order mark.
    pub bom: usize,
    /// The length of the final NULs, with a Ctrl-Z before them.
    pub padding: u64,
    /// How the bytes contradict `from` or a declaration.
    pub overruled: Option<String>,
    /// Why the file cannot be read as text in one encoding.
    pub obstacle: Option<Obstacle>,
}

/// Why a file cannot be read as text in one encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// It is not text.
    Binary {
        /// The media type, if its magic number is known.
        format: Option<&'static str>,
    },
    /// It is text of a kind that is not read, or not read unless named.
    Unsupported {
        /// The cause and the way out.
        what: String,
    },
    /// Some lines are UTF-8, and the others are in the detected encoding.
    Mixed {
        /// The first UTF-8 line, counted from 1.
        line: u64,
        /// Where that line starts.
        offset: u64,
    },
}

/// A file's encoding and the grounds for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Detection {
    /// The best guess, even when in doubt. A binary file has none.
    pub encoding: Option<Encoding>,
    /// What decided.
    pub basis: Basis,
    /// The HTML standard's confidence: certain only for a byte order mark or a named encoding.
    pub confidence: Confidence,
    /// Whether the evidence is enough to convert the file unattended.
    pub sure: bool,
    /// The chance that the encoding gives the true text.
    pub probability: f64,
    /// The ISO 639 code of the likeliest language, where the text was scored.
    pub language: Option<String>,
    /// The lines that the rivals' previews show, in this encoding.
    pub preview: Option<String>,
    /// The rivals, likeliest first. Each gives a different text.
    pub candidates: Vec<Candidate>,
}

/// Another way to read a file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Candidate {
    /// The likeliest of the encodings that give this text.
    pub encoding: Encoding,
    /// The chance that it is the true text.
    pub probability: f64,
    /// A few lines on which the readings differ, joined by line feeds.
    pub preview: String,
}

/// What decided a file's encoding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Basis {
    /// Its byte order mark.
    Bom,
    /// A magic number or NUL bytes: it is not text.
    Binary,
    /// The user named it.
    Named,
    /// It is all ASCII, which is read as UTF-8.
    Ascii,
    /// Its bytes follow the encoding's grammar: UTF-8's sequences, UTF-16's zeros, or escapes.
    Structure,
    /// The file or its content type declares it, and the bytes agree.
    Declaration,
    /// It reads best as text.
    Statistics,
    /// The HTML standard's sniffing algorithm.
    Browser,
}

impl Detection {
    pub(super) fn utf8() -> Self {
        Self::plain(Encoding::UTF_8, Basis::Structure)
    }

    /// An answer that leaves no doubt.
    pub(super) fn plain(encoding: Encoding, basis: Basis) -> Self {
        let certain = matches!(basis, Basis::Bom | Basis::Named);
        Self {
            encoding: Some(encoding),
            basis,
            confidence: if certain { Confidence::Certain } else { Confidence::Tentative },
            sure: true,
            probability: 1.0,
            language: None,
            preview: None,
            candidates: Vec::new(),
        }
    }
}

impl Finding {
    pub(super) fn binary(format: Option<&'static str>) -> Self {
        let detection =
            Detection { encoding: None, ..Detection::plain(Encoding::UTF_8, Basis::Binary) };
        Self { obstacle: Some(Obstacle::Binary { format }), ..detection.into() }
    }

    pub(super) fn unsupported(detection: Detection, what: &str) -> Self {
        Self { obstacle: Some(Obstacle::Unsupported { what: what.into() }), ..detection.into() }
    }
}

impl From<Detection> for Finding {
    fn from(detection: Detection) -> Self {
        Self { detection, bom: 0, padding: 0, overruled: None, obstacle: None }
    }
}
