//! From labels to encodings, and from encodings to names.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::sync::LazyLock;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::Encoding;

/// As targets these would promise what we do not write: a BOM, which is a setting of its own, or
/// IBM's kanji at other codes than EUC-JP's.
const SOURCE_ONLY: [(&str, Encoding); 3] = [
    ("utf-8-sig", Encoding::UTF_8),
    ("eucjp-ms", Encoding::EUC_JP),
    ("eucjp-win", Encoding::EUC_JP),
];

impl Encoding {
    /// The encoding in which to read a file so labelled. Case and punctuation are ignored.
    ///
    /// A narrow label means its [widest](Self::widest) encoding: `latin1` is windows-1252.
    pub fn for_source(label: &str) -> Option<Self> {
        let source_only = || SOURCE_ONLY.iter().find(|(known, _)| key(known) == key(label));
        Self::for_label(label).map(Self::widest).or_else(|| Some(source_only()?.1))
    }

    /// The encoding in which to write a file so labelled. Case and punctuation are ignored.
    ///
    /// A narrow label is held to its own characters, and `replacement` cannot be written.
    pub fn for_target(label: &str) -> Option<Self> {
        Self::for_label(label).filter(|&encoding| encoding != Self::REPLACEMENT)
    }

    /// What a browser takes the label for: the Encoding Standard's "get an encoding".
    pub fn for_web_label(label: &[u8]) -> Option<Self> {
        let name = encoding_rs::Encoding::for_label(label)?.name();
        Self::all().find(|encoding| encoding.name() == name)
    }

    /// This encoding's labels in lower case, its name first.
    pub fn labels(self) -> impl Iterator<Item = &'static str> {
        self.entry().labels.split(' ')
    }

    fn for_label(label: &str) -> Option<Self> {
        static INDEX: LazyLock<HashMap<Vec<u8>, Encoding>> = LazyLock::new(|| {
            let keyed =
                |encoding: Encoding| encoding.labels().map(move |label| (key(label), encoding));
            Encoding::all().flat_map(keyed).collect()
        });
        INDEX.get(&key(label)).copied()
    }
}

/// A label in lower case, without its punctuation.
fn key(label: &str) -> Vec<u8> {
    let is_filler = |byte: &u8| b"-_.:".contains(byte) || byte.is_ascii_whitespace();
    label.bytes().filter(|byte| !is_filler(byte)).map(|byte| byte.to_ascii_lowercase()).collect()
}

impl fmt::Display for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Encoding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Encoding {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Encoding {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let label = String::deserialize(deserializer)?;
        Self::for_label(&label)
            .ok_or_else(|| de::Error::custom(format_args!("unknown encoding {label:?}")))
    }
}

impl JsonSchema for Encoding {
    fn schema_name() -> Cow<'static, str> {
        "Encoding".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "An encoding's WHATWG name, or else its IANA name.",
            "type": "string",
            "enum": Self::all().map(Self::name).collect::<Vec<_>>(),
        })
    }
}
