//! The inside of a tag: its name and its attributes.

use super::window::Name;
use super::{Sink, ends_tag_name};
use crate::markup::{Region, skip};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    #[default]
    Name,
    BeforeAttribute,
    AfterSlash,
    AttributeName,
    AfterAttributeName,
    BeforeValue,
    Quoted(u8),
    Unquoted,
}

/// A tag that is being read.
#[derive(Clone, Debug, Default)]
pub(super) struct OpenTag {
    state: State,
    pub name: Name,
    pub is_end: bool,
    attribute: Name,
    /// The value of `type`, `name` or `property`, which says what `value` or `content` is for.
    role: Name,
}

impl OpenTag {
    /// Starts a tag, at the first byte of its name.
    #[inline]
    pub fn start(&mut self, is_end: bool) {
        self.state = State::Name;
        self.is_end = is_end;
        self.name.clear();
        self.role.clear();
    }

    /// Whether the tag ended in `/>`.
    pub fn closes_itself(&self) -> bool {
        self.state == State::AfterSlash
    }

    /// Reads on from `at`, and returns the position after the tag.
    #[inline]
    pub fn close<S: Sink>(&mut self, bytes: &[u8], mut at: usize, sink: &mut S) -> Option<usize> {
        loop {
            let byte = *bytes.get(at)?;
            (self.state, at) = match (self.state, byte) {
                (State::Quoted(quote), _) => {
                    let end = super::find(quote, bytes, at);
                    self.value(bytes, at, end.unwrap_or(bytes.len()), sink);
                    (State::BeforeAttribute, end? + 1)
                }
                (_, b'>') => return Some(at + 1),
                (State::Name, _) if !ends_tag_name(byte) => {
                    (State::Name, self.name.read(bytes, at, ends_tag_name))
                }
                (State::Name | State::BeforeAttribute, b' ')
                    if !S::WANTS_REGIONS
                        && let Some(end) = plain_attribute(bytes, at + 1) =>
                {
                    (State::BeforeAttribute, end)
                }
                (State::BeforeValue, b'"' | b'\'') => (State::Quoted(byte), at + 1),
                (state, b' ' | b'\t' | b'\n' | b'\x0C' | b'\r') => match state {
                    State::BeforeValue => (state, at + 1),
                    State::AttributeName | State::AfterAttributeName => {
                        (State::AfterAttributeName, at + 1)
                    }
                    _ => (State::BeforeAttribute, at + 1),
                },
                (State::BeforeValue | State::Unquoted, _) => {
                    let end = skip(bytes, at, |&byte| !byte.is_ascii_whitespace() && byte != b'>');
                    self.value(bytes, at, end, sink);
                    (State::Unquoted, end)
                }
                (_, b'/') => (State::AfterSlash, at + 1),
                (State::AttributeName | State::AfterAttributeName, b'=') => {
                    (State::BeforeValue, at + 1)
                }
                (state, _) => (State::AttributeName, self.attribute_name::<S>(state, bytes, at)),
            };
        }
    }

    #[inline]
    fn attribute_name<S: Sink>(&mut self, state: State, bytes: &[u8], at: usize) -> usize {
        let ends = |byte| ends_tag_name(byte) || byte == b'=';
        if !S::WANTS_REGIONS {
            return skip(bytes, at + 1, |&byte| !ends(byte));
        }
        if state != State::AttributeName {
            self.attribute.clear();
        }
        self.attribute.push(bytes[at]);
        self.attribute.read(bytes, at + 1, ends)
    }

    #[inline]
    fn value<S: Sink>(&mut self, bytes: &[u8], start: usize, end: usize, sink: &mut S) {
        if !S::WANTS_REGIONS || self.is_end {
            return;
        }
        if let (b"input", b"type") | (b"meta", b"name" | b"property") =
            (self.name.get(), self.attribute.get())
        {
            self.role.read(&bytes[..end], start, |_| false);
        }
        let region = if self.is_readable() { Region::ReadableAttribute } else { Region::Attribute };
        sink.region(start, Region::Other);
        sink.region(end, region);
    }

    fn is_readable(&self) -> bool {
        match self.attribute.get() {
            b"title" | b"alt" | b"placeholder" | b"label" | b"summary" | b"abbr" => true,
            b"aria-label" | b"aria-description" | b"aria-placeholder" => true,
            b"aria-roledescription" | b"aria-valuetext" => true,
            b"value" => matches!(self.role.get(), b"submit" | b"reset" | b"button"),
            b"content" => matches!(
                self.role.get(),
                b"description" | b"keywords" | b"og:title" | b"og:description" | b"og:site_name"
            ),
            _ => false,
        }
    }
}

/// The position after a whole `name="value"` at `at`. Most attributes are that simple.
#[inline]
fn plain_attribute(bytes: &[u8], at: usize) -> Option<usize> {
    let sign = skip(bytes, at, u8::is_ascii_lowercase);
    if sign == at || !bytes[sign..].starts_with(b"=\"") {
        return None;
    }
    Some(super::find(b'"', bytes, sign + 2)? + 1)
}
