//! Natural text, from Debian's translated manuals.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use charsetd::encoding::Encoding;

use crate::rig::{CACHE, MB, Rig, command, run};

const PACKAGES: &str = "manpages-de manpages-ru manpages-ja manpages-zh fortunes-zh \
                        debian-handbook installation-guide-amd64";

/// Each language's files under usr/share, as a shell pattern.
const SOURCES: [(&str, &str); 12] = [
    ("de", "man/de/man1/*"),
    ("ru", "man/ru/man*/*"),
    ("ja", "man/ja/man1/*"),
    ("zh-Hans", "games/fortunes/chinese man/zh_CN/man1/*"),
    ("zh-Hant", "man/zh_TW/man*/*"),
    ("ko", "doc/installation-guide-amd64/ko/*.txt.gz"),
    ("fr", "doc/installation-guide-amd64/fr/*.txt.gz"),
    ("cs", "doc/installation-guide-amd64/cs/*.txt.gz"),
    ("el", "doc/installation-guide-amd64/el/*.txt.gz"),
    ("ar", "doc/debian-handbook/html/ar-MA/*.html"),
    ("tr", "doc/debian-handbook/html/tr-TR/*.html"),
    ("ru-html", "doc/debian-handbook/html/ru-RU/*.html"),
];

/// A language's text is cut to this length, and repeated to make a longer input.
const LONGEST: usize = 4 * MB;

pub struct Corpus(Vec<(&'static str, String)>);

impl Corpus {
    pub fn fetch() -> Self {
        let share = unpacked().join("usr/share");
        let read = |files| {
            let script = format!("for f in {files}; do [ -L \"$f\" ] || zcat -f \"$f\"; done");
            let bytes = run(command("sh -c").arg(script).current_dir(&share));
            let mut text = String::from_utf8_lossy(&bytes).into_owned();
            text.retain(|c| c == '\n' || c == '\t' || !c.is_control() && c != '\u{FFFD}');
            whole_lines(&text, LONGEST).to_owned()
        };
        Self(SOURCES.into_iter().map(|(language, files)| (language, read(files))).collect())
    }

    pub fn text(&self, language: &str) -> &str {
        &self.0.iter().find(|(known, _)| *known == language).unwrap().1
    }

    /// The encoding's own language, or else the one of which it writes most beyond ASCII.
    pub fn language_for(&self, encoding: Encoding) -> &'static str {
        let fit = |text: &str| {
            let sample = text.chars().filter(|c| !c.is_ascii()).step_by(16);
            let (all, written) = sample.fold((0, 0), |(all, written), c| {
                (all + 1, written + usize::from(encoding.can_write(c)))
            });
            // The share, coarsely, and then the density.
            (20 * written / (all + 1), 100_000 * written / text.len())
        };
        match encoding {
            Encoding::GB2312 | Encoding::GB18030 => "zh-Hans",
            Encoding::CP950 | Encoding::BIG5_HKSCS => "zh-Hant",
            Encoding::ISO_2022_KR => "ko",
            _ if encoding.is_jis() => "ja",
            _ => self.0.iter().max_by_key(|(_, text)| fit(text)).unwrap().0,
        }
    }

    /// A language's text, less the characters that the encoding lacks.
    pub fn text_in(&self, language: &str, encoding: Encoding) -> String {
        self.text(language).chars().filter(|&c| encoding.can_write(c)).collect()
    }
}

/// `text` without the characters that one of these converters, each given with its flags for
/// reading the encoding, reads otherwise than we do.
pub fn agreed(rig: &Rig, mut text: String, encoding: Encoding, readers: &[String]) -> String {
    let alphabet: BTreeSet<_> = text.chars().filter(|&c| c != '\n').collect();
    let lines: String = alphabet.iter().flat_map(|&c| [c, '\n']).collect();
    let file = rig.file("alphabet", encoding.encode_all(&lines).unwrap());
    for reader in readers {
        let read = command(reader).arg("-c").arg(&file).output().unwrap().stdout;
        let read = String::from_utf8_lossy(&read);
        let read: HashSet<_> = read.lines().collect();
        let disputed: HashSet<_> =
            alphabet.iter().filter(|c| !read.contains(&*c.to_string())).collect();
        text.retain(|c| !disputed.contains(&c));
    }
    text
}

/// Whole lines of `text`, repeated as needed, that take about `size` bytes in the encoding.
pub fn sized(text: &str, encoding: Encoding, size: usize) -> String {
    let len = size * text.len() / encoding.encode_all(text).unwrap().len();
    // The start of a text is a licence in English, so a short input comes from the middle.
    let middle = &text[whole_lines(text, text.len() / 2).len()..];
    let mut sized = middle.to_owned() + &text.repeat(len.div_ceil(text.len()));
    sized.truncate(whole_lines(&sized, len).len());
    sized
}

fn whole_lines(text: &str, most: usize) -> &str {
    &text[..=text[..text.floor_char_boundary(most)].rfind('\n').unwrap()]
}

/// The packages' files, unpacked and not installed.
fn unpacked() -> PathBuf {
    let root = Path::new(CACHE).join("corpus");
    if !root.exists() {
        let staging = tempfile::tempdir_in(CACHE).unwrap();
        let unpack = "for deb in *.deb; do dpkg-deb -x \"$deb\" files || exit; done";
        run(command(&format!("apt-get download {PACKAGES}")).current_dir(&staging));
        run(command("sh -c").arg(unpack).current_dir(&staging));
        fs::rename(staging.path().join("files"), &root).unwrap();
    }
    root
}
