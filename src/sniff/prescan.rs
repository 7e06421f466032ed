//! The quick look for a declaration that a browser takes before it parses a page.

use memchr::memmem;

use crate::encoding::Encoding;
use crate::markup::attributes::{Attributes, Labels, label_in_content};
use crate::markup::{skip, strip_prefix_ignoring_case};

/// The standard's "prescan a byte stream to determine its encoding". It takes any bytes, and
/// looks at all of them.
///
/// ```
/// # use charsetd::{encoding::Encoding, sniff::prescan};
/// assert_eq!(prescan(b"<META CHARSET=sjis>"), Some(Encoding::SHIFT_JIS));
/// assert_eq!(prescan(b"<?xml version='1.0' encoding='koi8-r'?>"), Some(Encoding::KOI8_R));
/// assert_eq!(prescan(b"<!-- <meta charset=sjis> -->"), None);
/// ```
pub fn prescan(bytes: &[u8]) -> Option<Encoding> {
    match bytes {
        [b'<', 0, b'?', 0, b'x', 0, ..] => Some(Encoding::UTF_16LE),
        [0, b'<', 0, b'?', 0, b'x', ..] => Some(Encoding::UTF_16BE),
        _ => first_meta(bytes).or_else(|| xml_encoding(bytes)),
    }
}

/// The standard's "extract a character encoding from a meta element", given the value of the
/// element's `content` attribute.
///
/// ```
/// # use charsetd::{encoding::Encoding, sniff::extract_from_meta};
/// assert_eq!(extract_from_meta(b"text/html; charset = 'latin2'"), Some(Encoding::ISO_8859_2));
/// assert_eq!(extract_from_meta(b"text/html; charset='latin2"), None);
/// ```
pub fn extract_from_meta(content: &[u8]) -> Option<Encoding> {
    Encoding::for_web_label(&content[label_in_content(content)?])
}

/// What a browser does when a meta names `encoding`.
pub(super) fn as_declared(encoding: Encoding) -> Encoding {
    match encoding {
        // The meta could be read as ASCII, so the page is not UTF-16.
        Encoding::UTF_16LE | Encoding::UTF_16BE => Encoding::UTF_8,
        Encoding::X_USER_DEFINED => Encoding::WINDOWS_1252,
        other => other,
    }
}

fn first_meta(mut bytes: &[u8]) -> Option<Encoding> {
    loop {
        bytes = &bytes[memchr::memchr(b'<', bytes)?..];
        let after_meta = strip_prefix_ignoring_case(bytes, "<meta").and_then(<[u8]>::first);
        let last = match bytes[1..] {
            // The dashes that open a comment may also close it.
            [b'!', b'-', b'-', ..] => memmem::find(bytes, b"-->")? + 2,
            _ if after_meta.is_some_and(|&byte| byte.is_ascii_whitespace() || byte == b'/') => {
                let mut attributes = Attributes { bytes, at: "<meta".len() };
                let Labels { charset, pragma } = Labels::read(&mut attributes);
                // Running out of bytes within the tag aborts the prescan.
                bytes.get(attributes.at)?;
                let label = charset.or(pragma).map(|label| &bytes[label]);
                if let Some(encoding) = label.and_then(Encoding::for_web_label) {
                    return Some(as_declared(encoding));
                }
                attributes.at
            }
            [b'/', letter, ..] | [letter, ..] if letter.is_ascii_alphabetic() => {
                let at = skip(bytes, 1, |&byte| !byte.is_ascii_whitespace() && byte != b'>');
                let mut attributes = Attributes { bytes, at };
                attributes.by_ref().for_each(drop);
                attributes.at
            }
            [b'!' | b'/' | b'?', ..] => memchr::memchr(b'>', bytes)?,
            _ => 0,
        };
        bytes = bytes.get(last + 1..)?;
    }
}

/// The standard's "get an XML encoding".
fn xml_encoding(bytes: &[u8]) -> Option<Encoding> {
    let is_space = |byte: &u8| *byte <= b' ';
    let bytes = bytes.strip_prefix(b"<?xml")?;
    let bytes = &bytes[..memchr::memchr(b'>', bytes)?];
    let sign = skip(bytes, memmem::find(bytes, b"encoding")? + "encoding".len(), is_space);
    let value = bytes[sign..].strip_prefix(b"=")?;
    let (&quote, value) = value[skip(value, 0, is_space)..].split_first()?;
    let label = &value[..memchr::memchr(quote, value)?];
    if !b"\"'".contains(&quote) || label.iter().any(is_space) {
        return None;
    }
    let encoding = Encoding::for_web_label(label)?;
    Some(if super::is_utf_16(encoding) { Encoding::UTF_8 } else { encoding })
}
