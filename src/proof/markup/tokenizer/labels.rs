//! Finds the names of encodings in the tokens of one tag or comment.

use super::tokens::{is_mark, mark};
use crate::markup::attributes::label_in_content;
use crate::markup::{Dialect, Kind, opening};

/// The known labels in the tokens of a `<meta>`.
pub(super) fn in_meta(tag: &[u8]) -> Vec<String> {
    let value = |name: &str| {
        tag.split(|&byte| byte == mark::ATTRIBUTE).skip(1).find_map(|attribute| {
            let mut parts = attribute.split(|&byte| is_mark(byte));
            (parts.next()? == name.as_bytes()).then(|| parts.next().unwrap_or_default())
        })
    };
    let is_pragma = value("http-equiv").is_some_and(|v| v.eq_ignore_ascii_case(b"content-type"));
    let content = value("content").filter(|_| is_pragma);
    let pragma = content.and_then(|content| Some(&content[label_in_content(content)?]));
    let labels = [value("charset"), pragma].into_iter().flatten();
    labels
        .filter_map(|label| str::from_utf8(label.strip_suffix(b"/").unwrap_or(label)).ok())
        .map(|label| label.trim_ascii().to_owned())
        .filter(|label| Dialect::Web.encoding(label).is_some())
        .collect()
}

/// The known label in the tokens of a comment, which is how HTML reads an XML declaration.
pub(super) fn in_xml_declaration(comment: &[u8]) -> Vec<String> {
    let inner = comment.iter().copied().filter(|&byte| !is_mark(byte));
    let markup: Vec<u8> = [b'<'].into_iter().chain(inner).chain([b'>']).collect();
    opening::declaration(Kind::Html, &markup).map(|found| found.label).into_iter().collect()
}
