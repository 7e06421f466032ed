//! Judges one `charset`, `encoding`, `pageEncoding` or `CODEPAGE` by the bytes around it.

use memchr::memmem;

use crate::markup::declarations::dialect::{is_label_byte, label_at};
use crate::markup::{Declaration, Dialect, skip, strip_prefix_ignoring_case};

#[derive(Clone, Copy)]
enum Keyword {
    Charset,
    Encoding,
    PageEncoding,
    CodePage,
}

const KEYWORDS: [(&str, Keyword, Dialect); 4] = [
    ("charset", Keyword::Charset, Dialect::Web),
    ("encoding", Keyword::Encoding, Dialect::Xml),
    ("pageencoding", Keyword::PageEncoding, Dialect::Xml),
    ("codepage", Keyword::CodePage, Dialect::CodePage),
];
const MEDIA_TYPES: [&str; 5] = ["text", "application", "multipart", "message", "image"];
/// How far a `charset` may stand from the `Content-Type` that it belongs to.
const LONGEST_CONTENT_TYPE: usize = 128;

#[inline]
pub(super) fn may_start(ahead: &[u8]) -> bool {
    matches!(ahead[0].to_ascii_lowercase(), b'c' | b'e' | b'p')
        && KEYWORDS.iter().any(|(word, ..)| strip_prefix_ignoring_case(ahead, word).is_some())
}

/// The declaration whose keyword starts at `at` in `context`, which starts at `offset` in the file.
pub(super) fn declaration(context: &[u8], offset: u64, at: usize) -> Option<Declaration> {
    let (behind, ahead) = context.split_at(at);
    let (rest, keyword, dialect) = KEYWORDS.iter().find_map(|&(word, keyword, dialect)| {
        Some((strip_prefix_ignoring_case(ahead, word)?, keyword, dialect))
    })?;
    let value = rest.trim_ascii_start().strip_prefix(b"=")?;
    // Perl's CGI module builds its content type from `-charset => 'big5'`.
    let is_cgi_option =
        behind.strip_suffix(b"-").is_some_and(starts_argument) && value.starts_with(b">");
    let value = value[usize::from(is_cgi_option)..].trim_ascii_start();
    let is_tight = value.len() + 1 == rest.len();
    // In `charset="big5"` the quotation mark would end the string that holds a content type.
    let is_parameter = is_tight && !value.starts_with(b"\"") && !value.starts_with(b"'");
    let start = skip(context, context.len() - value.len(), |byte| b"\\\"'".contains(byte));
    let label = label_at(context, start);
    let declaration = Declaration::new(dialect, (context, offset), label.clone(), label)?;

    let is_asp_property = ["response.", "session."].iter().any(|object| ends_with(behind, object));
    let is_link = match keyword {
        // The XML that a program prints may well be another document.
        Keyword::Encoding if follows_xml_version(behind) => true,
        Keyword::Encoding => return None,
        Keyword::Charset | Keyword::CodePage if is_asp_property => false,
        Keyword::Charset if is_cgi_option || follows_media_type(behind) => false,
        Keyword::Charset if is_parameter && follows_content_type(behind) => false,
        _ => match (keyword, enclosing_tag(behind)?) {
            (_, tag) if tag.starts_with(b"%@") || tag.starts_with(b"jsp:") => false,
            (Keyword::Charset, tag) if tag.eq_ignore_ascii_case(b"meta") => false,
            (Keyword::Charset, _) if is_tight => true,
            _ => return None,
        },
    };
    Some(Declaration { is_link, ..declaration })
}

fn ends_with(bytes: &[u8], suffix: &str) -> bool {
    let start = bytes.len().checked_sub(suffix.len());
    start.is_some_and(|start| bytes[start..].eq_ignore_ascii_case(suffix.as_bytes()))
}

fn starts_argument(behind: &[u8]) -> bool {
    matches!(behind.trim_ascii_end().last(), Some(b'(' | b'{' | b','))
}

/// Whether `behind` ends in `?xml version="1.0" `, however that is quoted.
fn follows_xml_version(behind: &[u8]) -> bool {
    let is_version = |byte: &u8| byte.is_ascii_whitespace() || b"=\\\"'1.0".contains(byte);
    let end = behind.iter().rposition(|byte| !is_version(byte)).map_or(0, |last| last + 1);
    behind[..end].strip_suffix(b"version").is_some_and(|it| it.trim_ascii_end().ends_with(b"?xml"))
}

/// Whether `behind` ends in something like `text/html; ` that is not part of a URL.
fn follows_media_type(behind: &[u8]) -> bool {
    let Some(behind) = behind.trim_ascii_end().strip_suffix(b";") else { return false };
    let mut words =
        behind.trim_ascii_end().rsplit(|b| b.is_ascii_whitespace() || b"\"'".contains(b));
    let word = words.next().unwrap_or_default();
    let Some(slash) = memchr::memchr(b'/', word) else { return false };
    let media_type = &word[..slash];
    let is_url = media_type.contains(&b'?') || memmem::find(word, b"data:").is_some();
    !is_url && MEDIA_TYPES.iter().any(|known| ends_with(media_type, known))
}

/// Whether `behind` ends within a `Content-Type`, whose media type may be computed or misspelt.
fn follows_content_type(behind: &[u8]) -> bool {
    let near = &behind[behind.len().saturating_sub(LONGEST_CONTENT_TYPE)..];
    let statement = near.rsplit(|byte| b"\r\n)<".contains(byte)).next().unwrap_or_default();
    // With `=` after it, the name is part of a URL.
    let is_header = |at| {
        strip_prefix_ignoring_case(&statement[at..], "content-type")
            .is_some_and(|rest| !rest.starts_with(b"="))
    };
    statement.last().is_some_and(|byte| b" ;,\"'".contains(byte))
        && (0..statement.len()).any(is_header)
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
