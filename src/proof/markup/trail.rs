//! Turns offsets in a stream of text into lines and columns.

use crate::proof::Position;

/// The recent part of a text, kept for as long as a failure might be found in it.
#[derive(Debug, Default)]
pub(crate) struct Trail {
    text: String,
    /// Where `text` starts.
    offset: u64,
    start: Position,
}

impl Trail {
    pub fn push(&mut self, text: &str) {
        self.text.push_str(text);
    }

    pub fn forget_before(&mut self, offset: u64) {
        let passed = self.index(offset);
        self.start = self.start.after(&self.text[..passed]);
        self.offset += passed as u64;
        self.text.drain(..passed);
    }

    /// The position of `offset`, or of the nearest that is kept.
    pub fn position(&self, offset: u64) -> Position {
        self.start.after(&self.text[..self.index(offset)])
    }

    /// The text from `offset` to the end of what has been pushed.
    pub fn since(&self, offset: u64) -> &str {
        &self.text[self.index(offset)..]
    }

    /// The start of the character at `offset`.
    pub fn boundary(&self, offset: u64) -> u64 {
        self.offset + self.index(offset) as u64
    }

    fn index(&self, offset: u64) -> usize {
        self.text.floor_char_boundary(offset.saturating_sub(self.offset) as usize)
    }
}
