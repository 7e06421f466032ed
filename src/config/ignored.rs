//! The names that are never taken for a file to convert.

use std::ffi::OsStr;

const IGNORED_PREFIXES: [&str; 2] = [".", "~$"];
const IGNORED_SUFFIXES: [&str; 6] =
    [".tmp", ".part", ".partial", ".filepart", ".crdownload", ".writing"];
const IGNORED_NAMES: [&str; 5] = ["Thumbs.db", "desktop.ini", "@eaDir", "__MACOSX", "lost+found"];

/// Whether a file or folder of this name is an unfinished upload or some system's own clutter.
///
/// Letter case does not count, since many senders run Windows.
pub fn is_ignored(name: &OsStr) -> bool {
    let name = name.as_encoded_bytes();
    let ending = |length: usize| &name[name.len().saturating_sub(length)..];
    IGNORED_PREFIXES.iter().any(|prefix| name.starts_with(prefix.as_bytes()))
        || IGNORED_SUFFIXES
            .iter()
            .any(|suffix| ending(suffix.len()).eq_ignore_ascii_case(suffix.as_bytes()))
        || IGNORED_NAMES.iter().any(|ignored| name.eq_ignore_ascii_case(ignored.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uploads_in_progress_and_clutter_are_ignored() {
        for name in [
            ".x",
            "~$a.docx",
            "a.tmp",
            "A.TMP",
            "a.csv.filepart",
            "thumbs.db",
            "@eaDir",
            "__MACOSX",
        ] {
            assert!(is_ignored(name.as_ref()), "{name}");
        }
        for name in ["a.csv", "tmp", "a.tmpl", "~a", "counterpart", "my Thumbs.db"] {
            assert!(!is_ignored(name.as_ref()), "{name}");
        }
    }
}
