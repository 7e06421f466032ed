//! A path in JSON, which has no room for bytes that are not UTF-8.

use std::ffi::OsString;
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A path, readable and exact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct FilePath {
    /// The path, with U+FFFD for any bytes that are not UTF-8.
    pub path: String,
    /// The path's bytes in base64, if they are not UTF-8.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub path_bytes: Option<String>,
}

impl From<&Path> for FilePath {
    fn from(path: &Path) -> Self {
        let exact = || BASE64_STANDARD.encode(path.as_os_str().as_bytes());
        Self {
            path: path.to_string_lossy().into_owned(),
            path_bytes: path.to_str().is_none().then(exact),
        }
    }
}

impl FilePath {
    /// The path byte for byte.
    pub fn to_path_buf(&self) -> PathBuf {
        match self.path_bytes.as_ref().map(|exact| BASE64_STANDARD.decode(exact)) {
            Some(Ok(bytes)) => OsString::from_vec(bytes).into(),
            _ => PathBuf::from(&self.path),
        }
    }
}
