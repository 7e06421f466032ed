//! What every test binary needs: the built command, and a scratch folder to run it in.
#![allow(dead_code, reason = "each test binary uses a part")]

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use charsetd::encoding::Encoding;
use serde_json::Value;

pub const BINARY: &str = env!("CARGO_BIN_EXE_charsetd");

/// The folder `name` of the public test data.
pub fn public_data(name: &str) -> PathBuf {
    let root = std::env::var_os("CHARSETD_DATA").expect("CHARSETD_DATA names the public test data");
    Path::new(&root).join(name)
}

/// `text` in the encoding of that label, with no BOM.
pub fn encoded(text: &str, label: &str) -> Vec<u8> {
    Encoding::for_target(label).unwrap().encode_all(text).unwrap()
}

/// A folder that is removed when the test ends.
pub struct Scratch(tempfile::TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn root(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.root().join(name)
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn read(&self, name: impl AsRef<Path>) -> Vec<u8> {
        let path = self.path(name);
        fs::read(&path).unwrap_or_else(|error| panic!("{path:?}: {error}"))
    }

    pub fn text(&self, name: impl AsRef<Path>) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    pub fn has(&self, name: impl AsRef<Path>) -> bool {
        self.path(name).symlink_metadata().is_ok()
    }

    /// The command, to be run in this folder.
    pub fn command(&self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Command {
        let mut command = Command::new(BINARY);
        command.current_dir(self.root()).args(args).stdin(Stdio::null());
        command
    }

    /// Runs the command here, with arguments that hold no spaces.
    pub fn run(&self, args: &str) -> Ran {
        self.command(args.split_whitespace()).output().unwrap().into()
    }
}

/// How a command ended.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let stderr = String::from_utf8(output.stderr).unwrap();
        let code = output.status.code().unwrap_or_else(|| panic!("{}: {stderr}", output.status));
        Self { code, stdout: output.stdout, stderr }
    }
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.stderr, String::from_utf8_lossy(&self.stdout));
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} in: {}", self.stderr);
        self
    }

    /// Each line of standard output, as JSON.
    pub fn json(&self) -> Vec<Value> {
        serde_json::Deserializer::from_slice(&self.stdout).into_iter().map(Result::unwrap).collect()
    }

    /// The reports on standard output.
    pub fn reports(&self) -> Vec<Value> {
        self.json().into_iter().map(checked_report).collect()
    }

    /// The one report on standard output.
    #[track_caller]
    pub fn report(&self) -> Value {
        let [report] =
            self.reports().try_into().unwrap_or_else(|_| panic!("not one report: {self:?}"));
        report
    }
}

/// The report in the file at `path`.
pub fn read_report(path: &Path) -> Value {
    let json = fs::read(path).unwrap_or_else(|error| panic!("{path:?}: {error}"));
    checked_report(serde_json::from_slice(&json).unwrap())
}

/// `report`, which must fit the schema that ships with the project.
pub fn checked_report(report: Value) -> Value {
    static SCHEMA: std::sync::LazyLock<jsonschema::Validator> = std::sync::LazyLock::new(|| {
        let schema = fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/report.schema.json"));
        jsonschema::validator_for(&serde_json::from_slice(&schema.unwrap()).unwrap()).unwrap()
    });
    if let Err(error) = SCHEMA.validate(&report) {
        panic!("{error} in {report}");
    }
    report
}
