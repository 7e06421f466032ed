//! Turns numeric references into the characters that they stand for.

use super::{EditKind, Editor, Edits};
use crate::markup::{Kind, Region, Regions};

/// A longer reference, which could only be padded with zeros, stays as written.
const LONGEST: usize = 32;

/// Decodes `&#20013;` and `&#x4E2D;` in plain text, and in markup wherever a parser would.
///
/// References to ASCII stay, since they keep `<` and `&` from being markup. So do those to 128–159,
/// which browsers read as windows-1252.
pub struct Decode {
    regions: Regions,
    at_top: bool,
}

impl Decode {
    /// There is no editor for a kind in which `&#` means nothing.
    pub fn new(kind: Kind) -> Option<Self> {
        (kind == Kind::Text || kind.reads_references())
            .then(|| Self { regions: Regions::new(kind), at_top: true })
    }
}

impl Editor for Decode {
    fn propose(&mut self, text: &str, last: bool, edits: &mut Edits) -> usize {
        let bytes = text.as_bytes();
        let tail = bytes.len().saturating_sub(LONGEST);
        let open = memchr::memrchr2(b'&', b';', &bytes[tail..]).map(|distance| tail + distance);
        let settled = open.filter(|&at| bytes[at] == b'&' && !last).unwrap_or(bytes.len());
        let at_top = self.at_top;
        self.at_top &= settled == 0;
        self.regions.feed(&text[..settled], |range, region| {
            if region == Region::Other {
                return;
            }
            for start in memchr::memchr_iter(b'&', &bytes[range.clone()]).map(|at| range.start + at)
            {
                // At the very top, U+FEFF would become a BOM.
                let is_safe = |&(c, _): &(char, usize)| !(c == '\u{FEFF}' && at_top && start == 0);
                if let Some((c, len)) = reference(&bytes[start..]).filter(is_safe) {
                    let kind = EditKind::ReferencesDecoded;
                    edits.push(kind, start..start + len, c.encode_utf8(&mut [0; 4]));
                }
            }
        });
        settled
    }
}

/// The character of the reference that starts `bytes`, if it may be decoded, and its length.
fn reference(bytes: &[u8]) -> Option<(char, usize)> {
    let (radix, start) = match bytes {
        [b'&', b'#', b'x' | b'X', ..] => (16, 3),
        [b'&', b'#', ..] => (10, 2),
        _ => return None,
    };
    let mut value = 0_u32;
    for (at, &byte) in bytes.iter().enumerate().take(LONGEST).skip(start) {
        if byte == b';' {
            return Some((char::from_u32(value).filter(|&c| c >= '\u{A0}')?, at + 1));
        }
        value = value.saturating_mul(radix).saturating_add(char::from(byte).to_digit(radix)?);
    }
    None
}
