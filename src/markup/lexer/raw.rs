//! The content of `<script>`, `<style>`, `<title>` and the like, where no tag counts but the end tag.

use super::ends_tag_name;
use super::window::{Name, Tail};
use crate::markup::Region;

/// How far a script has gone into the HTML standard's escapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Escape {
    None,
    /// After `<!--`.
    Single,
    /// After `<!--` and `<script`, where `</script` does not end the element.
    Double,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Raw {
    element: Name,
    pub region: Region,
    escape: Escape,
    tail: Tail,
    /// What has followed a `<`, while that may still be something that counts.
    tag: Option<Name>,
}

impl Raw {
    /// The state after an HTML start tag of this name, if its content is raw.
    pub fn for_element(element: &Name) -> Option<Self> {
        let region = match element.get() {
            b"title" | b"textarea" => Region::Text,
            b"script" | b"style" | b"xmp" | b"plaintext" => Region::Other,
            b"iframe" | b"noembed" | b"noframes" => Region::Other,
            _ => return None,
        };
        Some(Self { element: *element, region, escape: Escape::None, tail: Tail::EMPTY, tag: None })
    }

    pub fn forget_open_tag(&mut self) {
        self.tag = None;
    }

    /// Reads on from `at`, and returns the position after the name in the end tag.
    pub fn close(&mut self, bytes: &[u8], mut at: usize) -> Option<usize> {
        loop {
            let Some(tag) = &mut self.tag else {
                at = self.next_tag(bytes, at)?;
                continue;
            };
            let byte = *bytes.get(at)?;
            let is_script = self.element.get() == b"script";
            match (tag.get(), byte) {
                (b"", b'/' | b'!') | (b"!", b'-') => {}
                (b"!-", b'-') if is_script && self.escape == Escape::None => {
                    self.escape = Escape::Single;
                }
                (_, b'a'..=b'z' | b'A'..=b'Z') => {}
                (name, _) => {
                    let is_end = name.strip_prefix(b"/") == Some(self.element.get());
                    match self.escape {
                        _ if !ends_tag_name(byte) || name == b"/plaintext" => {}
                        Escape::Double if is_end => self.escape = Escape::Single,
                        _ if is_end => return Some(at),
                        Escape::Single if name == b"script" => self.escape = Escape::Double,
                        _ => {}
                    }
                    self.tail = Tail::EMPTY;
                    self.tail.extend(name);
                    self.tag = None;
                    continue;
                }
            }
            tag.push(byte);
            at += 1;
        }
    }

    /// Returns the position after the next `<`. A `-->` on the way ends the escapes.
    fn next_tag(&mut self, bytes: &[u8], at: usize) -> Option<usize> {
        let open = memchr::memchr(b'<', &bytes[at..]).map(|distance| at + distance);
        let before = &bytes[..open.unwrap_or(bytes.len())];
        if self.escape != Escape::None
            && self.tail.close(before, at, |tail| tail.ends_with(b"--")).is_some()
        {
            self.escape = Escape::None;
        }
        self.tag = open.map(|_| Name::default());
        Some(open? + 1)
    }
}
