//! Cuts bytes into words whose edges are the edges of characters, whatever the encoding.

use std::ops::Range;

use crate::detect::model::symbols::MALFORMED;
use crate::detect::model::{Contestant, Table};
use crate::encoding::find_high_byte;

/// The most of a word that is scored. Chinese and Thai have no spaces, so theirs are sentences.
pub const LONGEST: usize = 48;
/// Every high byte, as a set for [`find_high_byte`].
pub const ALL_HIGH: u128 = u128::MAX;

/// A run of letters and high bytes.
#[derive(Clone, Copy)]
pub struct Word<'a> {
    pub bytes: &'a [u8],
    /// The bytes on either side, or spaces at the edges of the text.
    pub before: u8,
    pub after: u8,
    /// Whether it went on, and so may end inside a character.
    pub is_cut: bool,
}

impl<'a> Word<'a> {
    /// The word at `range` of `text`, cut to [`LONGEST`].
    pub fn at(text: &'a [u8], range: Range<usize>) -> Self {
        let byte = |at| text.get(at).copied().unwrap_or(b' ');
        let is_cut = range.len() > LONGEST;
        Self {
            bytes: &text[range.start..range.end.min(range.start + LONGEST)],
            before: byte(range.start.wrapping_sub(1)),
            after: if is_cut { b' ' } else { byte(range.end) },
            is_cut,
        }
    }

    /// Whether it is one byte, with not even a digit beside it.
    pub fn stands_alone(self) -> bool {
        self.bytes.len() == 1 && !self.before.is_ascii_digit()
    }

    /// Replaces `text` with the word's reading, in which each fault is [`MALFORMED`].
    pub fn decode(self, reader: impl Into<Contestant>, text: &mut String) {
        let reader = reader.into();
        text.clear();
        text.reserve(3 * LONGEST);
        if let Some(table) = reader.table() {
            return self.look_up(table, text);
        }
        let encoding = reader.encoding().expect("every decoy has a table");
        // The fast route would first have to build its tables.
        let mut decoder = encoding.reference_decoder();
        let mut rest = self.bytes;
        loop {
            let decoded = decoder.decode(rest, !self.is_cut, text);
            if decoded.malformed.is_none() {
                return;
            }
            text.push(MALFORMED);
            rest = &rest[decoded.read..];
        }
    }

    /// Adds its reading in a single-byte code page to `text`.
    pub fn look_up(self, table: &Table, text: &mut String) {
        text.extend(self.bytes.iter().map(|&byte| table[usize::from(byte)].unwrap_or(MALFORMED)));
    }
}

/// The extent of the word that has a high byte at `at`.
pub fn around(text: &[u8], at: usize) -> Range<usize> {
    // After a high byte, a digit or any byte from `@` on may be the rest of a character.
    let belongs = |at: usize| match text[at] {
        0x80.. | b'A'..=b'Z' | b'a'..=b'z' => true,
        b'0'..=b'9' | b'@'..=b'~' => at > 0 && !text[at - 1].is_ascii(),
        _ => false,
    };
    let start = (0..at).rfind(|&at| !belongs(at)).map_or(0, |gap| gap + 1);
    start..(at..text.len()).find(|&at| !belongs(at)).unwrap_or(text.len())
}

/// A word's extent, without any ASCII beginning so long that it would leave no room for the rest.
pub fn from_start(text: &[u8], word: Range<usize>) -> Range<usize> {
    let ascii = text[word.clone()].iter().take_while(|byte| byte.is_ascii()).count();
    word.start + ascii.saturating_sub(LONGEST / 2)..word.end
}

/// The words of `text` that are not ASCII.
pub fn with_high_bytes(text: &[u8]) -> impl Iterator<Item = Word<'_>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let high = at + find_high_byte(&text[at..], ALL_HIGH)?;
        let range = around(text, high);
        at = range.end;
        Some(Word::at(text, from_start(text, range)))
    })
}

/// The line of `text` that holds `at`, without its line feed.
pub fn line_around(text: &[u8], at: usize) -> Range<usize> {
    let start = memchr::memrchr(b'\n', &text[..at]).map_or(0, |feed| feed + 1);
    start..memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |len| at + len)
}

/// Whether a character starts at `at`, in a double-byte text that starts with a whole one.
pub fn starts_pair(text: &[u8], at: usize) -> bool {
    text[..at].iter().rev().take_while(|byte| !byte.is_ascii()).count() % 2 == 0
}

/// Decoded text, with its faults marked as people know them.
pub fn readable(text: &str) -> String {
    text.replace(MALFORMED, "\u{FFFD}")
}
