//! Sends one file through `charsetd convert` and judges what comes of it.

use serde_json::Value;

use crate::common::{Scratch, encoded};

/// What `convert` made of a file.
pub struct Converted {
    report: Value,
    output: Option<Vec<u8>>,
}

#[track_caller]
pub fn convert(name: &str, source: impl AsRef<[u8]>, flags: &str) -> Converted {
    let scratch = Scratch::new();
    scratch.write(name, &source);
    let ran = scratch.run(&format!("convert --json -o output {flags} {name}"));
    assert_eq!(scratch.read(name), source.as_ref(), "the source was changed");
    let output = scratch.has("output").then(|| scratch.read("output"));
    Converted { report: ran.exits(if output.is_some() { 0 } else { 1 }).report(), output }
}

/// `text` saved in the encoding `label` must come out as the same text in UTF-8.
#[track_caller]
pub fn survives(name: &str, text: &str, label: &str, flags: &str) -> Converted {
    convert(name, encoded(text, label), flags).gives(text)
}

/// Like [`survives`], where holding the file for doubt is right too.
#[track_caller]
pub fn survives_or_is_doubted(name: &str, source: &[u8], text: &str) {
    let converted = convert(name, source, "");
    match converted.output {
        Some(_) => converted.gives(text),
        None => converted.held_as("doubtful-encoding"),
    };
}

impl Converted {
    #[track_caller]
    pub fn gives(self, expected: impl AsRef<[u8]>) -> Self {
        assert_ne!(self.report["status"], "lossy");
        self.delivers(expected.as_ref())
    }

    #[track_caller]
    pub fn gives_lossy(self, expected: impl AsRef<[u8]>) -> Self {
        self.delivers(expected.as_ref()).has_status("lossy")
    }

    #[track_caller]
    fn delivers(self, expected: &[u8]) -> Self {
        let output = self.output.as_ref().unwrap_or_else(|| panic!("{}", self.report["reason"]));
        let end =
            |bytes: &[u8]| bytes[bytes.len().saturating_sub(400)..].escape_ascii().to_string();
        assert!(output == expected, "got {}\nnot {}", end(output), end(expected));
        assert_eq!(self.report["proof"]["verified"], true);
        self
    }

    /// `codes` lists the acceptable reasons, with spaces between them.
    #[track_caller]
    pub fn held_as(self, codes: &str) -> Self {
        let reason = &self.report["reason"];
        assert!(codes.split(' ').any(|code| reason["code"] == code), "{}", self.report);
        assert!(self.output.is_none());
        self
    }

    #[track_caller]
    pub fn has_status(self, status: &str) -> Self {
        assert_eq!(self.report["status"], status);
        self
    }

    #[track_caller]
    pub fn warns(self, code: &str) -> Self {
        let warnings = self.report["warnings"].as_array().unwrap();
        assert!(warnings.iter().any(|warning| warning["code"] == code), "{}", self.report);
        self
    }
}

/// Makes a test of each `name: expression;`.
macro_rules! cases {
    ($($name:ident: $case:expr;)*) => {$(
        #[test]
        fn $name() {
            $case;
        }
    )*};
}
pub(crate) use cases;
