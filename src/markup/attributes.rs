//! Reads attributes and `<meta>` tags that lie whole in memory, as the HTML standard's prescan does.

use std::ops::Range;

use super::{skip, strip_prefix_ignoring_case};

/// Where an attribute's name and value lie.
pub(crate) struct Attribute {
    pub name: Range<usize>,
    pub value: Range<usize>,
}

/// The standard's "get an attribute", repeated. It ends at the tag's `>` or with the bytes.
pub(crate) struct Attributes<'a> {
    pub bytes: &'a [u8],
    pub at: usize,
}

impl Attributes<'_> {
    /// Passes the `skipped` bytes, and returns the next.
    fn skip(&mut self, skipped: impl Fn(&u8) -> bool) -> Option<u8> {
        self.at = skip(self.bytes, self.at, skipped);
        self.bytes.get(self.at).copied()
    }
}

impl Iterator for Attributes<'_> {
    type Item = Attribute;

    fn next(&mut self) -> Option<Attribute> {
        if self.skip(|&byte| byte.is_ascii_whitespace() || byte == b'/')? == b'>' {
            return None;
        }
        let start = self.at;
        // The first byte belongs to the name even if it is `=`.
        self.at += 1;
        self.skip(|byte| !byte.is_ascii_whitespace() && !b"=/>".contains(byte))?;
        let name = start..self.at;
        if self.skip(u8::is_ascii_whitespace)? != b'=' {
            return Some(Attribute { name, value: self.at..self.at });
        }
        self.at += 1;
        let first = self.skip(u8::is_ascii_whitespace)?;
        let start = self.at;
        let value = if first == b'"' || first == b'\'' {
            self.at += 1;
            self.skip(|&byte| byte != first)?;
            self.at += 1;
            start + 1..self.at - 1
        } else {
            self.skip(|&byte| !byte.is_ascii_whitespace() && byte != b'>')?;
            start..self.at
        };
        Some(Attribute { name, value })
    }
}

/// Where the labels of one `<meta>` tag lie.
pub(crate) struct Labels {
    /// The value of `charset`.
    pub charset: Option<Range<usize>>,
    /// The label in `content`, provided that `http-equiv` is `Content-Type`.
    pub pragma: Option<Range<usize>>,
}

impl Labels {
    /// Reads the rest of a tag. Of two attributes with one name, the first counts.
    pub fn read(attributes: &mut Attributes) -> Self {
        const NAMES: [&[u8]; 3] = [b"charset", b"http-equiv", b"content"];
        let bytes = attributes.bytes;
        let mut values = [None, None, None];
        for Attribute { name, value } in attributes {
            let name = &bytes[name];
            if let Some(index) = NAMES.iter().position(|known| name.eq_ignore_ascii_case(known)) {
                values[index].get_or_insert(value);
            }
        }
        let [charset, http_equiv, content] = values;
        let is_pragma = http_equiv.is_some_and(|v| bytes[v].eq_ignore_ascii_case(b"content-type"));
        let pragma = content.filter(|_| is_pragma).and_then(|content| {
            let label = label_in_content(&bytes[content.clone()])?;
            Some(content.start + label.start..content.start + label.end)
        });
        Self { charset, pragma }
    }
}

/// Where the standard's "extract a character encoding from a meta element" finds its label.
pub(crate) fn label_in_content(content: &[u8]) -> Option<Range<usize>> {
    let after_sign = (0..content.len()).find_map(|at| {
        strip_prefix_ignoring_case(&content[at..], "charset")?.trim_ascii_start().strip_prefix(b"=")
    })?;
    let start = content.len() - after_sign.trim_ascii_start().len();
    match *content.get(start)? {
        quote @ (b'"' | b'\'') => {
            Some(start + 1..start + 1 + memchr::memchr(quote, &content[start + 1..])?)
        }
        _ => Some(start..skip(content, start, |&byte| !byte.is_ascii_whitespace() && byte != b';')),
    }
}
