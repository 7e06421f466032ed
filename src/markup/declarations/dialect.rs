//! What each reader calls the encodings.

use std::ops::Range;

use crate::encoding::Encoding;
use crate::markup::skip;

/// A reader's set of names for encodings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// A browser's, in HTML, CSS and content types.
    Web,
    /// The registered names, which XML parsers and JSP take.
    Xml,
    /// Python's codecs.
    Python,
    /// The names that gettext holds to be portable.
    Gettext,
    /// The numbers of Windows' code pages, in ASP.
    CodePage,
}

/// No name is longer, and the lookup is too slow to try on anything else.
const LONGEST_LABEL: usize = 40;

impl Dialect {
    /// The encoding that `label` names, if we know it in any spelling.
    pub fn encoding(self, label: &str) -> Option<Encoding> {
        let bytes = label.as_bytes();
        if bytes.len() > LONGEST_LABEL || bytes.is_empty() || label_at(bytes, 0).len() < bytes.len()
        {
            return None;
        }
        match self {
            Self::CodePage => Encoding::for_target(&format!("cp{}", label.parse::<u16>().ok()?)),
            Self::Python => {
                // Python takes Emacs's names, such as `iso-latin-1-unix`.
                let label = label.to_ascii_lowercase().replace('_', "-").replace("iso-lat", "lat");
                let suffixes = ["-unix", "-dos", "-mac", "-sig"];
                let stem = suffixes.iter().find_map(|suffix| label.strip_suffix(suffix));
                Encoding::for_target(stem.unwrap_or(&label))
            }
            Self::Web | Self::Xml | Self::Gettext => Encoding::for_target(label),
        }
    }

    /// Whether a reader that is told `label` gets the text of a file written in `target`.
    pub fn reads(self, label: &str, target: Encoding) -> bool {
        let Some(named) = self.encoding(label) else { return false };
        if target.is_wide() {
            // A name with no byte order leaves that to the BOM.
            let label = label.to_ascii_lowercase();
            let has_order = label.ends_with("le") || label.ends_with("be");
            let width = |encoding: Encoding| encoding.bom().map(<[u8]>::len);
            return named == target || (!has_order && width(named) == width(target));
        }
        let in_browser = |label: &str| {
            Encoding::for_web_label(label.as_bytes()).filter(|&e| e != Encoding::REPLACEMENT)
        };
        if self == Self::Web
            && let Some(wanted) = self.name(target).and_then(|name| in_browser(&name))
        {
            return in_browser(label) == Some(wanted);
        }
        let family = |encoding| match encoding {
            Encoding::CP950 | Encoding::BIG5_HKSCS => Encoding::BIG5,
            Encoding::ISO_8859_8_I => Encoding::ISO_8859_8,
            other => other,
        };
        family(named) == family(target) || named == target.widest()
    }

    /// The name to write for `target`. Some encodings have no code page.
    pub fn name(self, target: Encoding) -> Option<String> {
        let name = target.name().to_ascii_lowercase();
        let code_page = || {
            let number = |label: &str| label.strip_prefix("cp")?.parse::<u16>().ok();
            // Windows' own number is the highest: Latin-1 is 28591 there and 819 at IBM.
            target.labels().filter_map(number).max()
        };
        let is_numbered = name.starts_with("windows-") || name.starts_with("ibm");
        Some(match (self, target) {
            (Self::CodePage, Encoding::BIG5 | Encoding::BIG5_HKSCS) => "950".into(),
            (Self::CodePage, Encoding::EUC_KR) => "949".into(),
            (Self::CodePage, _) => code_page().or_else(|| thai_page(target))?.to_string(),
            (_, Encoding::UTF_16LE | Encoding::UTF_16BE) => "utf-16".into(),
            (_, Encoding::UTF_32LE | Encoding::UTF_32BE) => "utf-32".into(),
            (Self::Web | Self::Xml, Encoding::CP950) => "big5".into(),
            (Self::Web, _) => name,
            (_, Encoding::ISO_8859_8_I) => "iso-8859-8".into(),
            (Self::Python | Self::Gettext, Encoding::X_MAC_CYRILLIC) => "mac-cyrillic".into(),
            (Self::Python, Encoding::WINDOWS_874 | Encoding::IBM858 | Encoding::IBM1140) => {
                format!("cp{}", code_page()?)
            }
            (Self::Gettext, _) if is_numbered && !target.is_ebcdic() => {
                format!("cp{}", code_page()?)
            }
            _ => name,
        })
    }

    /// The name of Microsoft's superset, where this reader takes [`name`](Self::name) for the
    /// narrower national standard.
    pub fn superset_name(self, target: Encoding) -> Option<&'static str> {
        match (self, target) {
            // To Java's parsers `cp950` is IBM's code page, and browsers do not know the name.
            (Self::Web | Self::CodePage, _) | (Self::Xml, Encoding::BIG5) => None,
            (Self::Xml, Encoding::SHIFT_JIS) => Some("windows-31j"),
            (_, Encoding::SHIFT_JIS) => Some("cp932"),
            (_, Encoding::EUC_KR) => Some("cp949"),
            (_, Encoding::BIG5) => Some("cp950"),
            _ => None,
        }
    }
}

fn thai_page(target: Encoding) -> Option<u16> {
    (target.widest() == Encoding::WINDOWS_874).then_some(874)
}

/// The label that starts at `start`. Punctuation counts only between letters and digits.
pub(super) fn label_at(bytes: &[u8], start: usize) -> Range<usize> {
    let run = &bytes[start..skip(bytes, start, is_label_byte)];
    let last = run.iter().rposition(u8::is_ascii_alphanumeric);
    let len = last.filter(|_| run[0].is_ascii_alphanumeric()).map_or(0, |last| last + 1);
    start..start + len
}

pub(super) fn is_label_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"-_.:".contains(byte)
}
