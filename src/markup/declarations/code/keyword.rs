//! Judges one `charset`, `pageEncoding` or `CODEPAGE` by the bytes around it.

use crate::markup::declarations::dialect::{is_label_byte, label_at};
use crate::markup::{Declaration, Dialect, skip, strip_prefix_ignoring_case};

const KEYWORDS: [(&str, Dialect); 3] =
    [("charset", Dialect::Web), ("pageencoding", Dialect::Xml), ("codepage", Dialect::CodePage)];
const MEDIA_TYPES: [&str; 5] = ["text", "application", "multipart", "message", "image"];

#[inline]
pub(super) fn may_start(ahead: &[u8]) -> bool {
    matches!(ahead[0], b'c' | b'C' | b'p' | b'P')
        && KEYWORDS.iter().any(|(word, _)| strip_prefix_ignoring_case(ahead, word).is_some())
}

/// The declaration whose keyword starts at `at` in `context`, which starts at `offset` in the file.
pub(super) fn declaration(context: &[u8], offset: u64, at: usize) -> Option<Declaration> {
    let (behind, ahead) = context.split_at(at);
    let (rest, dialect) = KEYWORDS
        .iter()
        .find_map(|&(word, dialect)| Some((strip_prefix_ignoring_case(ahead, word)?, dialect)))?;
    let value = rest.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
    let is_tight = value.len() + 1 == rest.len();
    let start = skip(context, context.len() - value.len(), |byte| b"\\\"'".contains(byte));
    let label = label_at(context, start);

    let is_asp_property = ["response.", "session."].iter().any(|object| ends_with(behind, object));
    let is_own = is_asp_property || (dialect == Dialect::Web && follows_content_type(behind));
    let is_link = !is_own && {
        let tag = enclosing_tag(behind)?;
        let is_meta = tag.eq_ignore_ascii_case(b"meta");
        let is_directive = tag.starts_with(b"%@") || tag.starts_with(b"jsp:");
        match dialect {
            Dialect::Web if is_meta || is_directive => false,
            Dialect::Web if is_tight => true,
            _ if is_directive => false,
            _ => return None,
        }
    };
    let declaration = Declaration::new(dialect, (context, offset), label.clone(), label)?;
    Some(Declaration { is_link, ..declaration })
}

fn ends_with(bytes: &[u8], suffix: &str) -> bool {
    let start = bytes.len().checked_sub(suffix.len());
    start.is_some_and(|start| bytes[start..].eq_ignore_ascii_case(suffix.as_bytes()))
}

/// Whether `behind` ends in something like `text/html; ` that is not part of a URL.
fn follows_content_type(behind: &[u8]) -> bool {
    let Some(behind) = behind.trim_ascii_end().strip_suffix(b";") else { return false };
    let mut words =
        behind.trim_ascii_end().rsplit(|b| b.is_ascii_whitespace() || b"\"'".contains(b));
    let word = words.next().unwrap_or_default();
    let Some(slash) = memchr::memchr(b'/', word) else { return false };
    let media_type = &word[..slash];
    let is_url = media_type.contains(&b'?') || memchr::memmem::find(word, b"data:").is_some();
    !is_url && MEDIA_TYPES.iter().any(|known| ends_with(media_type, known))
}

/// The name of the tag in which `behind` ends, provided that an attribute could start there.
fn enclosing_tag(behind: &[u8]) -> Option<&[u8]> {
    behind.last().filter(|byte| byte.is_ascii_whitespace() || b"@\"'".contains(byte))?;
    let mut open = None;
    let mut quote = None;
    let mut in_server_code = false;
    for (at, pair) in behind.windows(2).enumerate() {
        match *pair {
            [b'<', b'%'] if behind[at + 2..].trim_ascii_start().starts_with(b"@") => {
                (open, quote) = (Some(b"%@".as_slice()), None);
            }
            [b'<', b'?' | b'%'] => in_server_code = open.is_some(),
            [b'?' | b'%', b'>'] if in_server_code => in_server_code = false,
            _ if in_server_code => {}
            [b'<', letter] if letter.is_ascii_alphabetic() => {
                let end = skip(behind, at + 1, is_label_byte);
                let has_attributes = behind.get(end).is_some_and(u8::is_ascii_whitespace);
                (open, quote) = (Some(&behind[at + 1..end]).filter(|_| has_attributes), None);
            }
            [_, mark] if quote == Some(mark) => quote = None,
            _ if quote.is_some() => {}
            [_, mark @ (b'"' | b'\'')] => quote = Some(mark),
            // The tag has ended, or its `<` was a comparison.
            [_, b'>' | b';' | b'(' | b')' | b'{' | b'&'] => open = None,
            _ => {}
        }
    }
    open.filter(|_| quote.is_none() && !in_server_code)
}
