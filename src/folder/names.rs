//! The names that are derived from a dropped file's name. All are bytes, and all fit in a folder.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use twox_hash::XxHash3_64;

const NAME_MAX: usize = 255;
const LONGEST_EXTENSION: usize = 32;
/// No shortening reaches this far back into a name.
const FAMILY_LENGTH: usize = 100;

const REPORT: &str = ".json";
const PAGE: &str = ".review.html";
const MARKER: &str = ".done";

/// The newest report on the file at `path`.
pub fn report(path: &Path) -> PathBuf {
    with_suffix(path, REPORT)
}

/// The file that a report's name speaks of, though perhaps shortened or with a timestamp.
pub fn reported(path: &Path) -> Option<&Path> {
    without_suffix(path, REPORT)
}

/// The review page of the held file at `path`.
pub fn page(path: &Path) -> PathBuf {
    with_suffix(path, PAGE)
}

pub fn is_page(path: &Path) -> bool {
    without_suffix(path, PAGE).is_some()
}

/// The marker that says that the file at `path` is complete. The sender makes it, so it is never
/// shortened.
pub fn marker(path: &Path) -> PathBuf {
    path.with_added_extension(&MARKER[1..])
}

/// The file that the marker at `path` speaks for, if it is one.
pub fn marked(path: &Path) -> Option<&Path> {
    without_suffix(path, MARKER)
}

/// What a folder is called when a file has its name.
pub fn detour(name: &Path) -> PathBuf {
    with_suffix(name, ".folder")
}

/// The names to try when `path` is taken: `a.20270102T101204Z.csv`, `a.20270102T101204Z-2.csv`...
pub fn stamped(path: &Path, time: Timestamp) -> impl Iterator<Item = PathBuf> {
    let (stem, extension) = match path.extension() {
        Some(extension) if extension.len() <= LONGEST_EXTENSION => {
            (path.with_extension(""), Some(extension))
        }
        _ => (path.to_owned(), None),
    };
    (1_u64..).map(move |attempt| {
        let mut suffix = OsString::from(time.strftime(".%Y%m%dT%H%M%SZ").to_string());
        if attempt > 1 {
            suffix.push(format!("-{attempt}"));
        }
        if let Some(extension) = extension {
            suffix.push(".");
            suffix.push(extension);
        }
        with_suffix(&stem, suffix)
    })
}

pub fn ends_in_stamp(path: &Path) -> bool {
    path.extension().is_some_and(|last| is_stamp(last.as_bytes()))
}

/// What all the names derived from one name share, whatever was stamped or shortened.
pub fn family(path: &Path) -> Vec<u8> {
    let name = path.file_name().unwrap_or_default().as_bytes();
    let parts = name.split(|&byte| byte == b'.').filter(|part| !is_stamp(part));
    let mut family = parts.collect::<Vec<_>>().join(&b'.');
    family.truncate(FAMILY_LENGTH);
    family
}

/// Stands for `path` where only a number or a short name fits.
pub fn hash(path: &Path) -> u64 {
    XxHash3_64::oneshot(path.as_os_str().as_bytes())
}

fn is_stamp(part: &[u8]) -> bool {
    const SHAPE: &[u8] = b"00000000T000000Z-";
    let shape = SHAPE.iter().chain(std::iter::repeat(&b'0'));
    part.len() >= SHAPE.len() - 1
        && part.iter().zip(shape).all(|(a, b)| a == b || (a.is_ascii_digit() && *b == b'0'))
}

fn with_suffix(path: &Path, suffix: impl AsRef<OsStr>) -> PathBuf {
    let suffix = suffix.as_ref().as_bytes();
    let mut name = path.file_name().unwrap_or_default().as_bytes().to_vec();
    if name.len() + suffix.len() > NAME_MAX {
        let tag = format!("~{:016x}", XxHash3_64::oneshot(&name));
        let room = NAME_MAX - suffix.len() - tag.len();
        name.truncate(str::from_utf8(&name).map_or(room, |text| text.floor_char_boundary(room)));
        name.extend(tag.as_bytes());
    }
    name.extend(suffix);
    path.with_file_name(OsString::from_vec(name))
}

fn without_suffix<'a>(path: &'a Path, suffix: &str) -> Option<&'a Path> {
    let rest = path.as_os_str().as_bytes().strip_suffix(suffix.as_bytes())?;
    Some(OsStr::from_bytes(rest).as_ref())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alternatives(path: &str) -> Vec<PathBuf> {
        stamped(path.as_ref(), "2027-01-02T10:12:04Z".parse().unwrap()).take(2).collect()
    }

    #[test]
    fn a_timestamp_goes_before_the_extension() {
        let expected = ["in/a.20270102T101204Z.csv", "in/a.20270102T101204Z-2.csv"];
        assert_eq!(alternatives("in/a.csv"), expected.map(Path::new));
        assert_eq!(alternatives("README")[0], Path::new("README.20270102T101204Z"));
        assert!(!is_page(&alternatives("a.review.html")[0]));
    }

    #[test]
    fn long_names_fit_stay_apart_and_keep_their_characters_whole() {
        let [a, b] = ["a", "b"].map(|end| report(format!("{}{end}", "é".repeat(127)).as_ref()));
        assert_ne!(a, b);
        assert!(a.to_str().is_some_and(|name| name.len() <= NAME_MAX && name.ends_with(REPORT)));
    }

    #[test]
    fn derived_names_stay_in_the_family() {
        for name in ["a.csv", "README", "a.tar.gz", "a.", &format!("{}.csv", "x".repeat(251))] {
            let held = &alternatives(name)[1];
            let older_report = &alternatives(report(name.as_ref()).to_str().unwrap())[0];
            assert_eq!(family(held), family(name.as_ref()), "{held:?}");
            assert_eq!(family(reported(older_report).unwrap()), family(name.as_ref()));
        }
    }
}
