//! What the caller knows about a file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::encoding::Encoding;
use crate::markup::Kind;
use crate::sniff::Environment;

/// How to find the encoding.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub enum Method {
    /// Weigh all the evidence.
    #[default]
    Best,
    /// Run the HTML standard's algorithm exactly, with no statistics.
    Browser,
}

/// What the caller knows about a file. The default is to know nothing.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The encoding that the user named.
    pub from: Option<Encoding>,
    /// Whether only a byte order mark may overrule `from`, as when a person has seen the file.
    pub obey: bool,
    /// The only legacy encodings to consider, unless empty.
    pub candidates: Vec<Encoding>,
    /// The only languages to consider, unless empty. See [`knows_language`](super::knows_language).
    pub languages: Vec<String>,
    /// How to find the encoding.
    pub method: Method,
    /// Where the file came from.
    pub environment: Environment,
    /// The kind of file, which says where a declaration may stand.
    pub kind: Kind,
}
