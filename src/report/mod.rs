//! The JSON record of one file, and its one-line summary.

mod path;
mod summary;
mod terminal;

use std::path::Path;
use std::time::Duration;

use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use path::FilePath;
pub(crate) use summary::counted;
pub use terminal::{json_line, printable, printable_path};

use crate::convert::{Outcome, Reason, Status, Verdict, Warning};
use crate::detect::Detection;
use crate::encoding::Encoding;
use crate::proof::EditCounts;
use crate::settings::{Overrides, Settings, Written};

/// The version of the report's format. Fields may be added within one version.
pub const SCHEMA: u32 = 1;

/// What charsetd did with one file.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Report {
    /// The version of this format.
    pub schema: u32,
    /// The outcome in a word.
    pub status: Status,
    /// Why the file was not delivered.
    pub reason: Option<Reason>,
    /// When the work ended, in UTC.
    #[serde(serialize_with = "to_the_millisecond")]
    #[schemars(with = "String", extend("format" = "date-time"))]
    pub finished: Timestamp,
    /// The file that came in.
    pub source: Source,
    /// The file that was delivered.
    pub output: Option<Output>,
    /// What the source was taken to be, unless it was held unread.
    pub detection: Option<Detection>,
    /// How many edits of each kind set the output's text apart from the source's.
    pub edits: EditCounts,
    /// Whether the output holds the source's text, changed only by `edits`.
    pub proof: ProofResult,
    /// What a reader of the output should know.
    pub warnings: Vec<Warning>,
    /// Where the file was dropped, if into a hot folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub folder: Option<Dropped>,
    /// The conversion settings, by their config keys; null stands for `auto` or `none`.
    pub settings: serde_json::Map<String, serde_json::Value>,
    /// The version of charsetd.
    pub version: String,
    /// How long the conversion took.
    pub seconds: f64,
}

/// The file that came in.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    /// Where it was found; `-` is standard input.
    #[serde(flatten)]
    pub path: FilePath,
    /// Its size.
    pub bytes: u64,
    /// Its checksum, unless it was held unread.
    pub checksum: Option<String>,
    /// Where it lies now, if it was moved.
    moved_to: Option<String>,
    /// That path's bytes in base64, if they are not UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    moved_to_bytes: Option<String>,
}

impl Source {
    /// Where the file lies now, if it was moved.
    pub fn moved_to(&self) -> Option<FilePath> {
        let path = self.moved_to.clone()?;
        Some(FilePath { path, path_bytes: self.moved_to_bytes.clone() })
    }

    /// Records where the file lies now.
    pub fn set_moved_to(&mut self, path: &Path) {
        let FilePath { path, path_bytes } = path.into();
        (self.moved_to, self.moved_to_bytes) = (Some(path), path_bytes);
    }
}

/// The file that was delivered.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Output {
    /// Where it was written; `-` is standard output.
    #[serde(flatten)]
    pub path: FilePath,
    /// Its size.
    pub bytes: u64,
    /// Its checksum.
    pub checksum: String,
    /// Its encoding; null for a copy of a binary file.
    pub encoding: Option<Encoding>,
}

/// Whether the output holds the source's text, changed only by the listed edits.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
pub struct ProofResult {
    /// True for every delivered file, and for no other.
    pub verified: bool,
    /// How many characters were compared.
    pub characters: u64,
}

/// Where a file was dropped.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Dropped {
    /// The hot folder's name.
    pub name: String,
    /// The file's path below the folder's input.
    #[serde(flatten)]
    pub path: FilePath,
    /// Tells this version of a kept original from later ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stamp: Option<String>,
}

impl Report {
    /// The report of an outcome that has just been reached. `output` is ignored for a held file.
    pub fn new(
        outcome: &Outcome,
        settings: &Settings,
        source: &Path,
        output: &Path,
        took: Duration,
    ) -> Self {
        let delivery = outcome.delivery();
        let Ok(serde_json::Value::Object(settings)) = serde_json::to_value(settings) else {
            unreachable!("settings are a struct of plain values");
        };
        Self {
            schema: SCHEMA,
            status: outcome.status(),
            reason: match &outcome.verdict {
                Verdict::Hold(reason) => Some(reason.clone()),
                Verdict::Deliver(_) => None,
            },
            finished: Timestamp::now(),
            source: Source {
                path: source.into(),
                bytes: outcome.source_bytes,
                checksum: outcome.source_checksum.clone(),
                moved_to: None,
                moved_to_bytes: None,
            },
            output: delivery.map(|delivery| Output {
                path: output.into(),
                bytes: delivery.proof.output().bytes,
                checksum: delivery.proof.output().checksum.clone(),
                encoding: delivery.encoding,
            }),
            detection: outcome.detection.clone(),
            edits: delivery.map(|delivery| delivery.proof.edits().clone()).unwrap_or_default(),
            proof: delivery.map_or_else(ProofResult::default, |delivery| ProofResult {
                verified: true,
                characters: delivery.proof.characters(),
            }),
            warnings: outcome.warnings.clone(),
            folder: None,
            settings,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            seconds: took.as_micros() as f64 / 1e6,
        }
    }

    /// The report as its file holds it.
    pub fn to_json(&self) -> String {
        terminal::json_file(self)
    }

    /// The settings that the job ran with.
    pub fn recorded_settings(&self) -> Result<Settings, String> {
        let mut overrides = Overrides::default();
        for (key, value) in &self.settings {
            let value = Written::deserialize(value).map_err(|error| format!("{key}: {error}"))?;
            overrides.set(key, &value, Path::new("")).map_err(|error| format!("{key}: {error}"))?;
        }
        Ok(overrides.or_defaults().clone())
    }
}

fn to_the_millisecond<S: serde::Serializer>(time: &Timestamp, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(&format_args!("{time:.3}"))
}
