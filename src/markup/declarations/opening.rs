//! The declarations that stand at the top of a file: XML's, CSS's, Python's and gettext's.

use std::ops::Range;

use memchr::memmem;

use super::dialect::{is_label_byte, label_at};
use super::{Declaration, Dialect};
use crate::markup::attributes::{Attribute, Attributes};
use crate::markup::{Kind, skip, strip_prefix_ignoring_case};

/// Where a declaration lies, whether or not its label is one that we know.
pub(super) struct Opening {
    label: Range<usize>,
    statement: Range<usize>,
}

/// The declaration at the top of `head`.
pub(crate) fn declaration(kind: Kind, head: &[u8]) -> Option<Declaration> {
    let (dialect, opening) = match kind {
        Kind::Html | Kind::Xml | Kind::Code => (Dialect::Xml, xml(head)?),
        Kind::Css => (Dialect::Web, css(head)?),
        Kind::Python => (Dialect::Python, python(head)?),
        Kind::Po => (Dialect::Gettext, gettext(head)?),
        Kind::Text | Kind::Mime => return None,
    };
    Declaration::new(dialect, (head, 0), opening.label, opening.statement)
}

/// The attributes of the XML declaration. Stray white space before it is common, and allowed.
pub(crate) fn xml_attributes(head: &[u8]) -> Option<Attributes<'_>> {
    let head = &head[..=memchr::memchr(b'>', head)?];
    let rest = strip_prefix_ignoring_case(head.trim_ascii_start(), "<?xml")?;
    let attributes = Attributes { bytes: head, at: head.len() - rest.len() };
    rest.first()?.is_ascii_whitespace().then_some(attributes)
}

pub(super) fn xml(head: &[u8]) -> Option<Opening> {
    let mut attributes = xml_attributes(head)?;
    let start = attributes.at - "<?xml".len();
    let is_encoding =
        |found: &Attribute| head[found.name.clone()].eq_ignore_ascii_case(b"encoding");
    let value = attributes.find(is_encoding)?.value;
    let end = attributes.bytes.len();
    let label = value.start..value.end - usize::from(head[value].ends_with(b"?"));
    Some(Opening { label, statement: start..after_line_end(head, end) })
}

/// Browsers obey only `@charset "` at the very top, but other tools also take sloppier forms.
fn css(head: &[u8]) -> Option<Opening> {
    let mut top = head.trim_ascii_start();
    while let Some(comment) = top.strip_prefix(b"/*") {
        top = comment[memmem::find(comment, b"*/")? + 2..].trim_ascii_start();
    }
    let quoted = strip_prefix_ignoring_case(top, "@charset")?.trim_ascii_start();
    let start = skip(head, head.len() - quoted.len(), |byte| b"\"'".contains(byte));
    let label = label_at(head, start);
    let end = skip(head, label.end, |byte| b"\"';".contains(byte));
    Some(Opening { label, statement: head.len() - top.len()..after_line_end(head, end) })
}

/// PEP 263: a comment on line 1, or on line 2 if line 1 holds no code.
pub(super) fn python(head: &[u8]) -> Option<Opening> {
    let holds_no_code = |line: &Range<usize>| {
        matches!(head[line.clone()].trim_ascii_start().first(), None | Some(b'#'))
    };
    lines(head).take(2).take_while(holds_no_code).find_map(|line| {
        let head = &head[..line.end];
        let label = memmem::find_iter(&head[line.clone()], "coding").find_map(|distance| {
            let sign = line.start + distance + "coding".len();
            head.get(sign).filter(|sign| b":=".contains(sign))?;
            let start = skip(head, sign + 1, |byte| b" \t".contains(byte));
            // In Vim's lines a colon starts the next option.
            let end = skip(head, start, |byte| is_label_byte(byte) && *byte != b':');
            Some(label_at(&head[..end], start)).filter(|label| !label.is_empty())
        })?;
        Some(Opening { label, statement: line })
    })
}

/// The header is the translation of the empty string.
fn gettext(head: &[u8]) -> Option<Opening> {
    let text = |line: &Range<usize>| head[line.clone()].trim_ascii();
    let mut lines = lines(head).filter(|line| !text(line).is_empty()).peekable();
    loop {
        let id = text(&lines.next()?).strip_prefix(b"msgid").map(<[u8]>::trim_ascii);
        if id == Some(b"\"\"") && text(lines.peek()?).starts_with(b"msgstr") {
            break;
        }
    }
    let first = lines.next();
    let mut header =
        first.into_iter().chain(lines.take_while(|line| text(line).starts_with(b"\"")));
    header.find_map(|line| {
        let start = line.start + memmem::find(&head[line.clone()], b"charset=")? + "charset=".len();
        Some(Opening { label: label_at(head, start), statement: line })
    })
}

/// Each line, with its line end.
pub(super) fn lines(head: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at;
        at = after_line_end(head, skip(head, start, |byte| !b"\r\n".contains(byte)));
        (at > start).then_some(start..at)
    })
}

/// Passes one line end, if there is one at `at`.
fn after_line_end(head: &[u8], at: usize) -> usize {
    match head[at..] {
        [b'\r', b'\n', ..] => at + 2,
        [b'\r' | b'\n', ..] => at + 1,
        _ => at,
    }
}
