//! The globs of `include`, `exclude` and a rule's `match`.

use std::path::Path;

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};
use unicode_normalization::UnicodeNormalization;

/// A glob over a path that is relative to the input folder, blind to letter case.
///
/// `*` stays within one folder and `**` crosses folders. A glob with no slash in it applies at any
/// depth. One that ends in a slash or in a plain name covers everything in a folder of that name.
#[derive(Clone, Debug)]
pub struct Pattern(GlobSet);

impl Pattern {
    /// Compiles the glob, or says what is wrong with it.
    pub fn new(pattern: &str) -> Result<Self, String> {
        let refuse = |cause: &dyn std::fmt::Display| format!("bad glob {pattern:?}: {cause}");
        check(pattern).map_err(|cause| refuse(&cause))?;
        let mut set = GlobSetBuilder::new();
        for glob in expand(&fold(pattern)) {
            let glob =
                GlobBuilder::new(&glob).literal_separator(true).empty_alternates(true).build();
            set.add(glob.map_err(|error| refuse(error.kind()))?);
        }
        set.build().map(Self).map_err(|error| refuse(error.kind()))
    }

    /// Whether the glob covers this file.
    pub fn matches(&self, relative_path: &Path) -> bool {
        self.0.is_match(fold(&relative_path.to_string_lossy()))
    }
}

/// Refuses patterns that compile and would then never match what their writer meant.
fn check(pattern: &str) -> Result<(), &'static str> {
    let mut classes = pattern.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0));
    let mut escaped = pattern.split('\\').skip(1);
    if pattern.trim_matches(['/', '.', ' ']).is_empty() {
        Err("it names nothing; `*` matches every file")
    } else if pattern.starts_with('!') {
        Err("a pattern cannot be negated; list what to leave out under `exclude`")
    } else if classes.any(|class| !class.is_ascii()) {
        Err("`[…]` takes only ASCII characters; write `{ä,ö}` for others")
    } else if escaped.any(|rest| !rest.starts_with(['[', ']', '{', '}', '?', '!', ','])) {
        Err("write `/` between folders")
    } else {
        Ok(())
    }
}

/// The globs over whole paths that one pattern stands for.
fn expand(pattern: &str) -> Vec<String> {
    let body = pattern.trim_end_matches('/');
    let path = if body.contains('/') {
        body.trim_start_matches("./").trim_start_matches('/').to_owned()
    } else {
        format!("**/{body}")
    };
    let contents = format!("{path}/**");
    let ends_in_wildcard = body.rsplit('/').next().is_some_and(|name| name.contains(['*', '?']));
    match (pattern.ends_with('/'), ends_in_wildcard) {
        (true, _) => vec![contents],
        (false, true) => vec![path],
        (false, false) => vec![path, contents],
    }
}

/// Removes letter case beyond ASCII, where globset stops, and composes the accents that macOS sends apart.
fn fold(text: &str) -> String {
    text.nfc().flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    use super::*;

    #[test]
    fn patterns_match_as_people_mean_them() {
        for (pattern, path, expected) in [
            ("*.csv", "a/b/EXPORT.CSV", true),
            ("*.csv", "table.csv/readme.txt", false),
            ("*.{csv,txt}", "a.txt", true),
            ("excel/*.csv", "excel/old/a.csv", false),
            ("excel/**/*.csv", "Excel/a.csv", true),
            ("excel/**/*.csv", "other/excel/a.csv", false),
            ("/*.csv", "a.csv", true),
            ("./*.csv", "sub/a.csv", false),
            ("drafts", "2027/drafts/a.csv", true),
            ("old*/", "old-2020/a.csv", true),
            ("old*/", "old.csv", false),
            ("**", "a/b", true),
            ("MÜLLER*", "mu\u{308}ller.csv", true),
            ("ΟΔΟΣ*", "οδος.txt", true),
            ("\\[1\\]*", "[1] a.txt", true),
        ] {
            let glob = Pattern::new(pattern).unwrap();
            assert_eq!(glob.matches(path.as_ref()), expected, "{pattern} on {path}");
        }
    }

    #[test]
    fn a_name_that_is_not_utf8_still_matches() {
        let glob = Pattern::new("*.csv").unwrap();
        assert!(glob.matches(OsStr::from_bytes(b"M\xfcller\n.csv").as_ref()));
    }

    #[test]
    fn patterns_that_cannot_work_are_refused() {
        for pattern in ["", "/", "[a", "{a,b", "[äö]*", "!*.pdf", "excel\\*.csv"] {
            assert!(Pattern::new(pattern).is_err(), "{pattern}");
        }
    }
}
