//! Each reason for holding a file, put for someone who has only the file share.

use crate::convert::ReasonCode;

/// A reason in plain words.
pub struct Advice {
    /// What is the matter.
    pub headline: &'static str,
    /// What that means, and who can mend it.
    pub explanation: &'static str,
    /// When to choose among the readings; `None` where no choice of encoding would help.
    pub choice: Option<&'static str>,
}

impl Advice {
    pub fn on(code: ReasonCode) -> Self {
        let (headline, explanation, choice) = match code {
            ReasonCode::DoubtfulEncoding => (
                "Which of these reads correctly?",
                "The file does not say how its letters are stored, and its text does not settle it.",
                Some(
                    "Find the reading whose marked characters are right, and move the file into the folder named under it.",
                ),
            ),
            ReasonCode::InvalidBytes => (
                "Part of this file is damaged",
                "Some of its bytes stand for no character. Ask the sender for a new copy.",
                Some(
                    "If one of these other readings is right, move the file into the folder named under it.",
                ),
            ),
            ReasonCode::Truncated => (
                "This file looks unfinished",
                "It looks like a copy or an upload that was cut off. Ask the sender to send it again.",
                Some(
                    "If you want it as it is, move it into the folder named below; a last character that was cut in half becomes �.",
                ),
            ),
            ReasonCode::Unsupported => (
                "This kind of file is not converted automatically",
                "It is stored in a way that is not safe to convert unasked. Ask the sender for plain text in UTF-8.",
                Some(
                    "If one of these readings is right, move the file into the folder named under it.",
                ),
            ),
            ReasonCode::MixedEncodings => (
                "This file mixes two encodings",
                "Its lines are stored in different ways, as happens when files are joined. An administrator can allow a repair.",
                None,
            ),
            ReasonCode::MissingCharacters => (
                "Some characters would be lost",
                "The receiving system's encoding lacks some characters of this file. Take them out and drop the file again, or ask an administrator to allow substitutes.",
                None,
            ),
            ReasonCode::Binary => (
                "This is not a text file",
                "Only plain text is converted. If it is a spreadsheet or a document, save it as CSV or text and drop that instead.",
                None,
            ),
            ReasonCode::TooLarge => (
                "This file is too large",
                "It is over this folder's size limit. Split it, or ask an administrator to raise the limit.",
                None,
            ),
            ReasonCode::NameTaken => (
                "A file of this name was already delivered",
                "The earlier one has other content and has not been collected. Wait until it is gone, or drop this one again under another name.",
                None,
            ),
            ReasonCode::Unreadable => (
                "This file could not be read",
                "The converter was not able to open it. An administrator needs to look at its permissions.",
                None,
            ),
            ReasonCode::Crashed => (
                "The converter failed on this file",
                "That is a fault of the converter, not of the file. Please pass the details below to an administrator.",
                None,
            ),
            ReasonCode::ProofFailed => (
                "The conversion did not pass its check",
                "The result could not be shown to hold the same text as this file. Please pass the details below to an administrator.",
                None,
            ),
        };
        Self { headline, explanation, choice }
    }
}
