//! Cuts a text into the passages that are judged and converted as one.
//!
//! A passage is a line or a sentence of the text that people read. Addresses, and in markup all
//! but the text and the readable attributes, lie between passages.

use std::ops::Range;

use super::characters::signs;
use super::layout::{LONGEST_WORD, sign};
use super::tally::{LONGEST_COUNTED, Tally};
use super::urls::Urls;
use crate::markup::{Kind, Region, Regions};

/// A passage that is cut for its length shares this many bytes with the next: room for a built-in
/// word, and for a word of the user's that overlaps it.
const OVERLAP: usize = 2 * LONGEST_WORD;

#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a str,
    /// Where it starts in the chunk.
    pub offset: usize,
    /// A word that starts here or later belongs to the next passage.
    pub stop: usize,
    pub tally: Tally,
}

impl Passage<'_> {
    /// Shows `visit` the parts that are not Japanese. Both return how many bytes they dealt with.
    pub fn for_chinese(self, mut visit: impl FnMut(Passage) -> usize) -> usize {
        if self.tally.count(sign::JAPANESE) == 0 {
            return visit(self);
        }
        if self.tally.is_all_japanese() {
            return self.stop;
        }
        self.for_clauses(|clause| {
            if !clause.tally.leans_japanese() {
                visit(clause)
            } else if clause.tally.is_plainly_chinese() {
                // A Japanese name in a Chinese clause can have more kana than the rest has signs.
                let is_japanese = |c| signs(c) & sign::JAPANESE != 0;
                clause.for_parts(is_japanese, |part| match part.tally.count(sign::CHINESE) {
                    0 => part.text.len(),
                    _ => visit(part),
                })
            } else {
                clause.text.len()
            }
        })
    }

    /// The same for each run of letters, with a tally of its own.
    pub fn for_clauses(self, visit: impl FnMut(Passage) -> usize) -> usize {
        self.for_parts(|c| !c.is_alphanumeric() && c != '·', visit)
    }

    fn for_parts(
        self,
        ends_part: fn(char) -> bool,
        mut visit: impl FnMut(Passage) -> usize,
    ) -> usize {
        let mut at = 0;
        while at < self.stop {
            let text = self.text[at..].split_inclusive(ends_part).next().unwrap_or_default();
            let (stop, (tally, _)) = (text.len().min(self.stop - at), Tally::to_stop(text));
            at += visit(Passage { text, offset: self.offset + at, stop, tally });
        }
        at
    }
}

pub struct Passages {
    regions: Regions,
    urls: Urls,
    /// The length of the unfinished passage at the end of the last chunk.
    held: usize,
    /// The ranges of the chunk that no passage may enter.
    gaps: Vec<Range<usize>>,
}

impl Passages {
    pub fn new(kind: Kind) -> Self {
        Self { regions: Regions::new(kind), urls: Urls::default(), held: 0, gaps: Vec::new() }
    }

    /// Shows `visit` each passage, and learns from it how many bytes it dealt with: the passage's
    /// `stop` or more. Returns how much of `text` is settled, as an editor does.
    pub fn split(
        &mut self,
        text: &str,
        last: bool,
        mut visit: impl FnMut(Passage) -> usize,
    ) -> usize {
        self.find_gaps(text);
        let mut at = 0;
        for gap in &self.gaps {
            at = split_prose(&text[..gap.start], at, true, &mut visit).max(gap.end);
        }
        at = split_prose(text, at, last, &mut visit);
        self.held = text.len() - at;
        at
    }

    fn find_gaps(&mut self, text: &str) {
        let Self { regions, urls, held, gaps } = self;
        let fresh = &text[*held..];
        gaps.clear();
        // Regions are exact only for characters beyond ASCII, and only those need protecting.
        let mut protect = |range: Range<usize>| {
            let part = &fresh[range.clone()];
            if !part.is_ascii() {
                let rest = part.trim_start_matches(|c: char| c.is_ascii());
                let start = *held + range.end - rest.len();
                gaps.push(start..start + rest.trim_end_matches(|c: char| c.is_ascii()).len());
            }
        };
        regions.feed(fresh, |range, region| {
            if !matches!(region, Region::Text | Region::ReadableAttribute) {
                protect(range);
            }
        });
        urls.feed(fresh, protect);
        gaps.sort_by_key(|gap| gap.start);
    }
}

/// Splits `text` from `at` on. Unless `text` is `complete`, its last passage may have to wait.
fn split_prose(
    text: &str,
    mut at: usize,
    complete: bool,
    visit: &mut impl FnMut(Passage) -> usize,
) -> usize {
    while at < text.len() {
        let rest = &text[at..];
        let window = &rest[..rest.floor_char_boundary(LONGEST_COUNTED)];
        let (tally, end) = Tally::to_stop(window);
        let (len, stop) = match end {
            Some(end) => (end, end),
            None if window.len() < rest.len() => {
                (window.len(), window.floor_char_boundary(window.len() - OVERLAP))
            }
            None if complete => (rest.len(), rest.len()),
            None => break,
        };
        at += visit(Passage { text: &rest[..len], offset: at, stop, tally });
    }
    at
}
