//! The settings of a script conversion.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Dictionary;

/// The script in which Chinese text is delivered.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Script {
    /// Leave the script as it is.
    #[default]
    Keep,
    /// Simplified characters, as in mainland China.
    Simplified,
    /// Traditional characters, in no region's particular forms.
    Traditional,
    /// Traditional characters in Taiwan's forms.
    Taiwan,
    /// Traditional characters in Hong Kong's forms.
    HongKong,
}

/// How much context a conversion takes into account.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Engine {
    /// Convert by the longest phrase in the dictionary.
    #[default]
    Phrase,
    /// Convert each character by itself.
    Character,
}

/// Everything that decides what a script conversion does.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The script to deliver.
    pub script: Script,
    /// Whether phrases or single characters are looked up.
    pub engine: Engine,
    /// Whether regional words are swapped too (软件, 軟體).
    pub vocabulary: bool,
    /// The user's own pairs, which win over the built-in ones.
    pub dictionary: Option<Arc<Dictionary>>,
}
