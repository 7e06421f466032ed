//! Finds the URLs and Markdown link targets in running text.

use std::ops::Range;

/// What comes before the part of an address that can hold Chinese. The last byte of each is one
/// of [`LAST_BYTES`].
const OPENINGS: [&[u8]; 3] = [b"://", b"www.", b"]("];
const LAST_BYTES: [u8; 3] = *b"/.(";

/// The longest file extension or top-level domain that is taken for the end of an address.
const LONGEST_SUFFIX: u8 = 5;

/// Streams through a text, and keeps nothing back.
#[derive(Default)]
pub struct Urls {
    /// The last bytes before the text to come.
    recent: [u8; 4],
    open: Option<Url>,
}

impl Urls {
    /// Shows `visit` the ranges of `text` that lie in an address.
    pub fn feed(&mut self, text: &str, mut visit: impl FnMut(Range<usize>)) {
        let bytes = text.as_bytes();
        let mut at = 0;
        loop {
            if let Some(url) = &mut self.open {
                let end = text[at..].find(|c| !url.takes(c)).map(|len| at + len);
                visit(at..end.unwrap_or(text.len()));
                let Some(end) = end else { break };
                (at, self.open) = (end, None);
            }
            let [slash, dot, bracket] = LAST_BYTES;
            let mut ends = memchr::memchr3_iter(slash, dot, bracket, &bytes[at..]);
            let opens = |end: &usize| {
                let recent = self.recent_after(&bytes[..=at + end]);
                OPENINGS.iter().any(|opening| recent.ends_with(opening))
            };
            let Some(end) = ends.find(opens) else { break };
            (at, self.open) = (at + end + 1, Some(Url::default()));
        }
        self.recent = self.recent_after(bytes);
    }

    fn recent_after(&self, bytes: &[u8]) -> [u8; 4] {
        let shift = |[_, b, c, d]: [u8; 4], byte: &u8| [b, c, d, *byte];
        let recent = bytes.last_chunk().copied();
        let recent = recent.unwrap_or_else(|| bytes.iter().fold(self.recent, shift));
        recent.map(|byte| byte.to_ascii_lowercase())
    }
}

/// An address that has not ended yet.
#[derive(Default)]
struct Url {
    open_brackets: usize,
    /// How many letters there are after a dot, when nothing else has followed it.
    suffix: Option<u8>,
    after_separator: bool,
}

impl Url {
    /// Whether the address goes on with `c`.
    fn takes(&mut self, c: char) -> bool {
        let takes = match c {
            '(' => {
                self.open_brackets += 1;
                true
            }
            ')' => self.open_brackets.checked_sub(1).map(|n| self.open_brackets = n).is_some(),
            '"' | '\'' | '<' | '>' | '`' | '\\' => false,
            '!'..='~' | '·' => true,
            // Chinese puts no space after an address, so look for the other signs of its end:
            // example.org这页, or the comma of a table.
            _ => c.is_alphanumeric() && !self.after_separator && self.suffix.unwrap_or(0) < 2,
        };
        self.after_separator = matches!(c, ',' | ';' | '|');
        self.suffix = match (c, self.suffix) {
            ('.', _) => Some(0),
            ('a'..='z' | 'A'..='Z', Some(letters @ ..LONGEST_SUFFIX)) => Some(letters + 1),
            _ => None,
        };
        takes
    }
}
