//! The editor: tries the fallbacks in order on each character that the target lacks.

use std::ops::Range;

use super::substitutes::Substitutes;
use super::{Fallback, canonical, twins};
use crate::edit::{EditKind, Editor, Edits};
use crate::encoding::Encoding;
use crate::markup::{Kind, Region, Regions};

/// Replaces the characters that the target lacks. One that no fallback suits stays as it is.
pub struct Fallbacks {
    target: Encoding,
    chain: Vec<Way>,
}

/// A fallback, with what it has learnt of the chunk.
enum Way {
    Substitute(Substitutes),
    Reference(References),
    QuestionMark,
}

impl Fallbacks {
    /// The editor for these settings, or `None` if it could never make an edit.
    pub fn new(target: Encoding, kind: Kind, fallbacks: &[Fallback]) -> Option<Self> {
        let way = |fallback: &Fallback| match fallback {
            Fallback::Substitute => Some(Way::Substitute(Substitutes::new(target))),
            Fallback::Reference => References::new(kind).map(Way::Reference),
            Fallback::QuestionMark => Some(Way::QuestionMark),
        };
        let chain: Vec<Way> = fallbacks.iter().filter_map(way).collect();
        let has_work = target.is_jis() || !target.is_unicode() && !chain.is_empty();
        has_work.then_some(Self { target, chain })
    }

    /// Shows the chunk to each way, and returns the part of it that can be settled.
    fn prepare<'a>(&mut self, text: &'a str, last: bool) -> &'a str {
        let mut settled = text;
        for way in &mut self.chain {
            if let Way::Substitute(substitutes) = way {
                settled = &text[..substitutes.prepare(text, last)];
            }
        }
        // Big5-HKSCS has two accents only as parts of one code with Ê or ê.
        if !last && self.target == Encoding::BIG5_HKSCS {
            settled = settled.strip_suffix(['Ê', 'ê']).unwrap_or(settled);
        }
        for way in &mut self.chain {
            if let Way::Reference(references) = way {
                references.prepare(settled);
            }
        }
        settled
    }

    /// The first character from `start` on that may need an edit.
    fn next_missing(&self, text: &str, start: usize) -> Option<(usize, char)> {
        let at = if self.chain.is_empty() {
            twins::find(text, start)?
        } else {
            start + self.target.find_missing(&text[start..])?
        };
        Some((at, text[at..].chars().next()?))
    }

    /// Proposes an edit for `c`, which stands at `at`, that starts at `free` or later. Returns
    /// where the next can start.
    fn replace(&self, text: &str, free: usize, at: usize, c: char, edits: &mut Edits) -> usize {
        let own = || at..at + c.len_utf8();
        let mut edit = |kind, old: Range<usize>, new: &str| {
            edits.push(kind, old.clone(), new);
            old.end
        };
        if let Some(twin) = twins::twin(c).filter(|_| self.target.is_jis()) {
            return edit(EditKind::Twins, own(), twin);
        }
        let end = self.chain.iter().find_map(|way| match way {
            Way::Substitute(substitutes) => {
                if let Some((new, len)) = substitutes.find(text, at, c) {
                    return Some(edit(
                        EditKind::Substitutes,
                        at..at + len,
                        new.encode_utf8(&mut [0; 4]),
                    ));
                }
                let (old, new) = canonical::respell(self.target, &text[free..], at - free, c)?;
                Some(edit(EditKind::Substitutes, free + old.start..free + old.end, &new))
            }
            Way::Reference(references) => references
                .can_carry(at, c)
                .then(|| edit(EditKind::ReferencesWritten, own(), &format!("&#{};", u32::from(c)))),
            Way::QuestionMark => Some(edit(EditKind::QuestionMarks, own(), "?")),
        });
        end.unwrap_or(own().end)
    }
}

impl Editor for Fallbacks {
    fn propose(&mut self, text: &str, last: bool, edits: &mut Edits) -> usize {
        let settled = self.prepare(text, last);
        let mut start = 0;
        while let Some((at, c)) = self.next_missing(settled, start) {
            start = self.replace(settled, start, at, c, edits);
        }
        settled.len()
    }
}

/// Knows where a parser would read a reference.
struct References {
    kind: Kind,
    regions: Box<Regions>,
    /// The text and the attribute values of the chunk.
    parsed: Vec<Range<usize>>,
}

impl References {
    fn new(kind: Kind) -> Option<Self> {
        let new = || Self { kind, regions: Box::new(Regions::new(kind)), parsed: Vec::new() };
        kind.reads_references().then(new)
    }

    fn prepare(&mut self, text: &str) {
        self.parsed.clear();
        self.regions.feed(text, |range, region| {
            if matches!(region, Region::Text | Region::ReadableAttribute | Region::Attribute) {
                self.parsed.push(range);
            }
        });
    }

    /// Whether a reference at `at` would be read as `c`.
    fn can_carry(&self, at: usize, c: char) -> bool {
        let reads_back = match c {
            // The regions are not exact for ASCII, and XML forbids the last two.
            '\0'..='\x7F' | '\u{FFFE}' | '\u{FFFF}' => false,
            // Browsers read these numbers as windows-1252.
            '\u{80}'..='\u{9F}' => self.kind == Kind::Xml,
            _ => true,
        };
        let next = self.parsed.partition_point(|range| range.end <= at);
        reads_back && self.parsed.get(next).is_some_and(|range| range.start <= at)
    }
}
