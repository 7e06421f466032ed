//! Changes to the text, beyond its encoding.
//!
//! An [`Editor`] only proposes edits. The pipeline applies them, and the proof checks each one
//! against a rule of its own.

pub mod declarations;
pub mod double_encoded;
pub mod missing;
pub mod newlines;
pub mod references;
pub mod script;

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Proposes edits to a text that arrives in chunks.
pub trait Editor: Send {
    /// Adds edits of `text` to `edits`, and returns how many bytes of `text` are settled.
    ///
    /// Edits lie in the settled part. The rest, which must stay short, is offered again ahead of
    /// the next chunk. With `last`, all of it must be settled. The edited text must not depend on
    /// where the chunks are cut.
    fn propose(&mut self, text: &str, last: bool, edits: &mut Edits) -> usize;
}

/// Why a piece of text was changed. Reports count edits under these names.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
pub enum EditKind {
    /// A byte order mark was added or dropped.
    Bom,
    /// NULs, or a Ctrl-Z before them, were dropped from the end.
    Padding,
    /// A line was read as UTF-8 in a file of another encoding.
    MixedLines,
    /// Invalid bytes became U+FFFD.
    InvalidBytes,
    /// A character that had been encoded twice was restored.
    DoubleEncoded,
    /// A line end was changed.
    Newlines,
    /// A numeric reference became its character.
    ReferencesDecoded,
    /// A Chinese word or character changed script.
    Script,
    /// A declaration of the encoding was rewritten or added.
    Declarations,
    /// A character was written as its twin, with which it shares a JIS code.
    Twins,
    /// A character that the target lacks became an equivalent.
    Substitutes,
    /// A character that the target lacks became a numeric reference.
    ReferencesWritten,
    /// A character that the target lacks became `?`.
    QuestionMarks,
}

impl EditKind {
    /// Whether such an edit loses something of the source.
    pub fn is_lossy(self) -> bool {
        matches!(self, Self::InvalidBytes | Self::Substitutes | Self::QuestionMarks)
    }
}

/// One replacement in a chunk of text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit<'a> {
    /// Why it is made.
    pub kind: EditKind,
    /// The bytes of the chunk that go. Empty for an insertion.
    pub old: Range<usize>,
    /// What takes their place.
    pub new: &'a str,
}

/// The edits of one chunk, in order and not overlapping.
#[derive(Clone, Debug, Default)]
pub struct Edits {
    /// Each edit's kind, its old range, and where its new text ends in `replacements`.
    entries: Vec<(EditKind, Range<usize>, usize)>,
    /// One buffer for all, since a script conversion makes an edit every few bytes.
    replacements: String,
}

impl Edits {
    /// Records that the bytes `old` become `new`.
    #[inline]
    pub fn push(&mut self, kind: EditKind, old: Range<usize>, new: &str) {
        self.replacements.push_str(new);
        self.entries.push((kind, old, self.replacements.len()));
    }

    /// The edits, in order.
    pub fn iter(&self) -> impl Iterator<Item = Edit<'_>> {
        let mut start = 0;
        self.entries.iter().map(move |(kind, old, end)| {
            let new = &self.replacements[std::mem::replace(&mut start, *end)..*end];
            Edit { kind: *kind, old: old.clone(), new }
        })
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Forgets the edits and keeps the memory.
    pub fn clear(&mut self) {
        self.entries.clear();
        self.replacements.clear();
    }

    /// Appends the edited `text` to `edited`.
    pub fn apply(&self, text: &str, edited: &mut String) {
        let mut copied = 0;
        for edit in self.iter() {
            edited.push_str(&text[copied..edit.old.start]);
            edited.push_str(edit.new);
            copied = edit.old.end;
        }
        edited.push_str(&text[copied..]);
    }
}
