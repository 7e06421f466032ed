//! What became of one file.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::detect::Detection;
use crate::encoding::Encoding;
use crate::proof::{Digest, Failure, Position, Proof};

/// What became of one file. Holding a file is an outcome, not an error.
#[derive(Debug)]
pub struct Outcome {
    /// The source's size.
    pub source_bytes: u64,
    /// The source's checksum, unless it was held unread.
    pub source_checksum: Option<String>,
    /// What the source was taken to be, unless it was held unread.
    pub detection: Option<Detection>,
    /// What a reader of the output should know.
    pub warnings: Vec<Warning>,
    /// Whether the staged bytes may be published.
    pub verdict: Verdict,
}

/// Whether the staged bytes may be published.
#[derive(Debug)]
pub enum Verdict {
    /// They are proven.
    Deliver(Delivery),
    /// They must be thrown away.
    Hold(Reason),
}

/// A proven output.
#[derive(Debug)]
pub struct Delivery {
    /// The proof, which names the output's size and checksum.
    pub proof: Proof,
    /// The output's encoding; `None` for a copy of a binary file.
    pub encoding: Option<Encoding>,
}

impl Outcome {
    /// The outcome for a file of `source_bytes` that was held without being read.
    pub fn unread(source_bytes: u64, reason: Reason) -> Self {
        Self {
            source_bytes,
            source_checksum: None,
            detection: None,
            warnings: Vec::new(),
            verdict: Verdict::Hold(reason),
        }
    }

    /// The proven output, if there is one.
    pub fn delivery(&self) -> Option<&Delivery> {
        match &self.verdict {
            Verdict::Deliver(delivery) => Some(delivery),
            Verdict::Hold(_) => None,
        }
    }

    /// The outcome in a word.
    pub fn status(&self) -> Status {
        match &self.verdict {
            Verdict::Hold(reason) if reason.code == ReasonCode::Binary => Status::Skipped,
            Verdict::Hold(_) => Status::Held,
            Verdict::Deliver(Delivery { proof, .. }) => {
                let Digest { bytes, checksum } = proof.output();
                if proof.edits().keys().any(|kind| kind.is_lossy()) {
                    Status::Lossy
                } else if *bytes == self.source_bytes
                    && self.source_checksum.as_ref() == Some(checksum)
                {
                    Status::Unchanged
                } else {
                    Status::Converted
                }
            }
        }
    }
}

/// An outcome in a word.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// Delivered, with nothing lost.
    Converted,
    /// Delivered; the bytes were already right.
    Unchanged,
    /// Delivered with U+FFFD, `?` or a substitute, because a setting allowed it.
    Lossy,
    /// Not delivered: it needs a decision.
    Held,
    /// Not delivered: it is not text.
    Skipped,
}

impl Status {
    /// Every status.
    pub const ALL: [Self; 5] =
        [Self::Converted, Self::Unchanged, Self::Lossy, Self::Held, Self::Skipped];

    /// Whether there is an output.
    pub fn is_delivered(self) -> bool {
        !matches!(self, Self::Held | Self::Skipped)
    }
}

/// Why a file was not delivered.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Reason {
    /// The kind of cause.
    pub code: ReasonCode,
    /// The cause, and the setting or command that would get the file through.
    pub message: String,
    /// The line of the first fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
    /// Its column in characters, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<u64>,
    /// Its offset in the source's bytes, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offset: Option<u64>,
}

impl Reason {
    /// A reason that lies at no one place.
    pub fn new(code: ReasonCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), line: None, column: None, offset: None }
    }

    /// The same reason, at a place in the text.
    #[must_use]
    pub fn at(self, position: Position) -> Self {
        Self { line: Some(position.line), column: Some(position.column), ..self }
    }
}

impl From<Failure> for Reason {
    fn from(failure: Failure) -> Self {
        let reason = Self::new(ReasonCode::ProofFailed, format!("the proof failed: {failure}"));
        match failure.at {
            Some(position) => reason.at(position),
            None => reason,
        }
    }
}

/// The kinds of cause for not delivering a file.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum ReasonCode {
    /// It is not text.
    Binary,
    /// More than one reading is plausible, or none is.
    DoubtfulEncoding,
    /// Some bytes mean nothing in its encoding.
    InvalidBytes,
    /// It looks like an unfinished copy.
    Truncated,
    /// Some lines are UTF-8 and others are not.
    MixedEncodings,
    /// The target encoding lacks some of its characters.
    MissingCharacters,
    /// Its encoding or format cannot be converted safely.
    Unsupported,
    /// It is larger than `max-size`.
    TooLarge,
    /// Its output's name is taken by other bytes.
    NameTaken,
    /// It may not be read or moved.
    Unreadable,
    /// The output was not shown to be faithful.
    ProofFailed,
    /// Working on it made charsetd crash.
    Crashed,
}

/// Something that a reader of the output should know.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Warning {
    /// Its kind.
    pub code: WarningCode,
    /// The particulars.
    pub message: String,
}

/// The kinds of warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum WarningCode {
    /// The bytes contradicted `from` or a declaration.
    Overruled,
    /// Detection was unsure, and `on-doubt` allowed a guess.
    Guessed,
    /// The source held U+FFFD, so something was lost before it came.
    AlreadyDamaged,
    /// The text looks like UTF-8 that was encoded twice.
    DoubleEncoded,
    /// The source's records had one length in bytes, which the output's lack.
    RecordLength,
}

macro_rules! display_as_in_json {
    ($($name:ty),*) => {$(
        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                self.serialize(f)
            }
        }
    )*};
}
display_as_in_json!(Status, ReasonCode, WarningCode);
