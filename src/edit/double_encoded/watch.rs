//! Notices double encoding in a stream.

use super::evidence::{CHARACTERS_AFTER, CHARACTERS_BEFORE, has_damage};

/// Looks for text that was evidently encoded twice. Where the chunks are cut makes no difference.
pub struct Watch {
    /// The last characters, for the damage that straddles a cut.
    seam: String,
    found: bool,
}

impl Default for Watch {
    fn default() -> Self {
        Self { seam: "\n".repeat(CHARACTERS_BEFORE), found: false }
    }
}

impl Watch {
    /// Takes the next chunk.
    pub fn feed(&mut self, text: &str) {
        if self.found {
            return;
        }
        let span = CHARACTERS_BEFORE + CHARACTERS_AFTER;
        let head = end_of(text, span);
        self.seam.push_str(&text[..head]);
        self.found =
            [&self.seam, text].iter().any(|text| has_damage(text, end_of(text, CHARACTERS_BEFORE)));

        let latest = if head < text.len() { text } else { &self.seam };
        let start = latest.char_indices().nth_back(span - 1).map_or(0, |(at, _)| at);
        self.seam = latest[start..].to_owned();
    }

    /// Whether there has been any.
    pub fn found(&self) -> bool {
        self.found
    }
}

/// Where the first `count` characters of `text` end.
fn end_of(text: &str, count: usize) -> usize {
    text.char_indices().nth(count).map_or(text.len(), |(at, _)| at)
}
