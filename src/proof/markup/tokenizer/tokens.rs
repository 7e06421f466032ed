//! A page's tokens as one row of bytes: their characters, and marks for the structure.

use crate::markup::Dialect;

/// Marks are bytes that UTF-8 never uses, so no text can pass for one.
pub(super) mod mark {
    pub const START_TAG: u8 = 0xF7;
    pub const END_TAG: u8 = 0xF8;
    pub const ATTRIBUTE: u8 = 0xF9;
    pub const VALUE: u8 = 0xFA;
    pub const SELF_CLOSING: u8 = 0xFB;
    pub const COMMENT: u8 = 0xFC;
    pub const DOCTYPE: u8 = 0xFD;
    pub const CLOSE: u8 = 0xFE;
    pub const END_OF_FILE: u8 = 0xFF;
}

#[inline]
pub fn is_mark(byte: u8) -> bool {
    byte >= mark::START_TAG
}

/// Tokens as the markup that they came from, near enough for a message.
pub fn spell(tokens: &[u8]) -> String {
    const MARKS: [&str; 9] = ["<", "</", " ", "=", "/", "<!--", "<!DOCTYPE ", ">", ""];
    let mut text = String::new();
    for chunk in tokens.utf8_chunks() {
        text += chunk.valid();
        let marks = chunk.invalid().iter().filter_map(|byte| byte.checked_sub(mark::START_TAG));
        text.extend(marks.map(|index| MARKS[usize::from(index)]));
    }
    text
}

/// The tokens of one stretch of a page.
#[derive(Debug, Default)]
pub struct Tokens {
    /// References are decoded and line ends unified. Declarations are left out.
    pub bytes: Vec<u8>,
    pub declarations: Vec<Declared>,
    /// The offsets in the page at which this stretch and the next start.
    pub start: u64,
    pub settled: u64,
    /// Places in `bytes` that end a piece, each with how far past `start` the piece ended.
    pub(super) ends: Vec<(u32, u32)>,
}

/// An encoding's name in a `<meta>` or an XML declaration, which starts at `offset`.
#[derive(Debug)]
pub struct Declared {
    pub dialect: Dialect,
    pub label: String,
    pub offset: u64,
}

impl Tokens {
    /// The offset in the page that gave the byte at `index`.
    pub fn offset_of(&self, index: usize) -> u64 {
        let piece = self.ends.partition_point(|&(end, _)| end as usize <= index);
        let within = |&(end, reached): &(u32, u32)| reached.saturating_sub(end - index as u32);
        self.ends.get(piece).map_or(self.settled, |piece| self.start + u64::from(within(piece)))
    }
}
