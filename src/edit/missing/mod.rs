//! Stands in for characters that the target lacks.

mod canonical;
mod fallbacks;
mod substitutes;
mod twins;

pub use fallbacks::Fallbacks;

pub(crate) use substitutes::LOOKALIKES;
pub(crate) use twins::TWINS;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A way to write a character that the target lacks.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Fallback {
    /// An equivalent that the target has, such as 發 for 发 in Big5. Lossy.
    Substitute,
    /// A numeric reference, in the text and attribute values of web pages and XML.
    Reference,
    /// A question mark. Lossy.
    QuestionMark,
}
