//! One chunk of a file in each form that it takes, from source bytes to output bytes.

use super::Position;
use crate::edit::Edits;
use crate::encoding::Encoding;

/// What the pipeline claims to have done with one chunk.
///
/// A stage may leave the end of its input for the next passage, so the forms need not end at the
/// same character until the last one.
#[derive(Debug, Default)]
pub struct Passage {
    /// The bytes as they were read.
    pub source: Vec<u8>,
    /// How they, after those left over from before, became `text`.
    pub runs: Vec<Run>,
    /// The source's text.
    pub text: String,
    /// Where `text` starts in the source.
    pub start: Position,
    /// One for each layer of edits.
    pub revisions: Vec<Revision>,
    /// The bytes for the output.
    pub output: Vec<u8>,
    /// Whether the file ends here.
    pub last: bool,
}

impl Passage {
    /// The text that the first `layers` layers of edits made.
    pub fn text_after(&self, layers: usize) -> &str {
        self.revisions[..layers].last().map_or(&self.text, |revision| &revision.text)
    }

    /// The text that reaches a layer, and that layer's revision of it.
    pub fn revise(&mut self, layer: usize) -> (&str, &mut Revision) {
        let (earlier, later) = self.revisions.split_at_mut(layer);
        (earlier.last().map_or(&self.text, |revision| &revision.text), &mut later[0])
    }

    /// The text with every edit made.
    pub fn final_text(&self) -> &str {
        self.text_after(self.revisions.len())
    }
}

/// Consecutive source bytes that were read in one way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    /// The way.
    pub reading: Reading,
    /// How many bytes of the source.
    pub bytes: usize,
    /// How many bytes of text they gave.
    pub text: usize,
}

/// A way to read source bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    /// As text in this encoding.
    Text(Encoding),
    /// As a byte order mark, which is no text.
    Bom,
    /// As padding, which is dropped.
    Padding,
}

/// What one layer did with the text that reached it.
#[derive(Debug, Default)]
pub struct Revision {
    /// What it had left over from the passage before. The proof keeps its own account of that.
    pub leftover: String,
    /// How many bytes of the leftover and that text it has dealt with.
    pub settled: usize,
    /// Its changes to those bytes.
    pub edits: Edits,
    /// The result.
    pub text: String,
}
