//! Compares the tokens of a page's two versions as they arrive.
//!
//! The tags, attributes and comments must line up one for one. The characters between them must
//! agree too, unless the file had edits that are meant to change characters. Even then both must
//! show `&#` equally often, which exposes a reference written or decoded where no parser reads it.

use std::collections::VecDeque;

use super::Trail;
use super::tokenizer::{Tokens, is_mark, spell};
use crate::proof::{Failure, Position};

/// One version can only get this far ahead if the other has lost its tags.
const LONGEST_LEAD: usize = 8 << 20;

#[derive(Default)]
pub(super) struct Comparison {
    pub source_trail: Trail,
    source: Queue,
    output: Queue,
    /// Set while both are being passed over to their next mark.
    skipping: Option<Difference>,
    /// The first place where only characters differed.
    reworded: Option<Failure>,
    /// Whether a difference began at U+0085, which ends a line in EBCDIC but not in a browser.
    pub differs_at_next_line: bool,
}

/// Where a stretch that differs starts, and how. Most are never reported, so this stays cheap.
struct Difference {
    offset: u64,
    /// Worked out before the trail moves on.
    position: Option<Position>,
    excerpts: [Excerpt; 2],
}

/// Enough bytes for a message, and how many of them there are.
type Excerpt = ([u8; 48], usize);

/// The tokens of one version that are not compared yet.
#[derive(Default)]
struct Queue {
    batches: VecDeque<Tokens>,
    /// How much of the first batch is done.
    at: usize,
    /// How often `&#` stood in the stretch being skipped, and its latest byte.
    references: u64,
    previous: u8,
}

impl Comparison {
    pub fn push_source(&mut self, tokens: Tokens) -> Result<(), Failure> {
        let settled = tokens.settled;
        self.source.push(tokens);
        self.compare()?;
        let needed = self.source.batches.front().map_or(settled, |batch| batch.start);
        self.source_trail.forget_before(needed);
        Ok(())
    }

    pub fn push_output(&mut self, tokens: Tokens) -> Result<(), Failure> {
        self.output.push(tokens);
        self.compare()
    }

    /// Both versions end in a mark, so a comparison that has seen them whole has nothing left.
    pub fn conclude(self, was_reworded: bool) -> Result<(), Failure> {
        match self.reworded {
            Some(failure) if !was_reworded => Err(failure),
            _ if self.source.rest().is_empty() && self.output.rest().is_empty() => Ok(()),
            _ => Err(Failure::overall("the tokenizer did not see both versions to their ends")),
        }
    }

    fn compare(&mut self) -> Result<(), Failure> {
        loop {
            if let Some(mut difference) = self.skipping.take() {
                let marks = (self.source.skip_to_mark(), self.output.skip_to_mark());
                let is_lost = match marks {
                    (Some(expected), Some(found)) => {
                        expected != found || self.source.references != self.output.references
                    }
                    _ => self.source.len().max(self.output.len()) > LONGEST_LEAD,
                };
                if is_lost {
                    return Err(difference.failure(&self.source_trail));
                }
                if marks.0.is_none() || marks.1.is_none() {
                    difference.position = Some(difference.position(&self.source_trail));
                    self.skipping = Some(difference);
                    return Ok(());
                }
                self.reworded.get_or_insert_with(|| difference.failure(&self.source_trail));
            }
            let (expected, found) = (self.source.rest(), self.output.rest());
            let shorter = expected.len().min(found.len());
            if shorter == 0 {
                return Ok(());
            }
            let same = common_prefix(&expected[..shorter], &found[..shorter]);
            let agreed = if same == shorter { same } else { self.start_skipping(same) };
            self.source.advance(agreed);
            self.output.advance(agreed);
        }
    }

    /// Notes a difference after `same` bytes, and returns where its character starts.
    fn start_skipping(&mut self, same: usize) -> usize {
        let (expected, found) = (self.source.rest(), self.output.rest());
        let start = (0..=same).rfind(|&at| expected[at] & 0xC0 != 0x80).unwrap_or(0);
        let excerpts = [expected, found].map(|tokens| {
            let mut excerpt: Excerpt = ([0; _], 0);
            excerpt.1 = excerpt.0.len().min(tokens.len() - start);
            excerpt.0[..excerpt.1].copy_from_slice(&tokens[start..][..excerpt.1]);
            excerpt
        });
        self.differs_at_next_line |= excerpts[0].0.starts_with("\u{85}".as_bytes());
        let offset = self.source.batches[0].offset_of(self.source.at + start);
        self.skipping = Some(Difference { offset, position: None, excerpts });
        for queue in [&mut self.source, &mut self.output] {
            (queue.references, queue.previous) = (0, 0);
        }
        start
    }
}

impl Difference {
    fn position(&self, trail: &Trail) -> Position {
        self.position.unwrap_or_else(|| trail.position(self.offset))
    }

    fn failure(&self, trail: &Trail) -> Failure {
        let [expected, found] = self.excerpts.map(|(bytes, len)| spell(&bytes[..len]));
        let at = self.position(trail);
        let problem = if expected.chars().next() == found.chars().next() {
            format!("{expected:?} is markup in one version and text in the other")
        } else {
            Failure::difference(at, &expected, &found).problem
        };
        Failure::at(at, format!("a browser reads another page: {problem}"))
    }
}

impl Queue {
    fn push(&mut self, tokens: Tokens) {
        if !tokens.bytes.is_empty() {
            self.batches.push_back(tokens);
        }
    }

    fn len(&self) -> usize {
        self.batches.iter().map(|batch| batch.bytes.len()).sum()
    }

    /// The next tokens that lie together. Empty only if there are none.
    fn rest(&self) -> &[u8] {
        self.batches.front().map_or(&[], |batch| &batch.bytes[self.at..])
    }

    fn advance(&mut self, len: usize) {
        self.at += len;
        if self.rest().is_empty() {
            self.batches.pop_front();
            self.at = 0;
        }
    }

    /// Moves up to the next mark and returns it, if it has arrived.
    fn skip_to_mark(&mut self) -> Option<u8> {
        loop {
            let rest = &self.batches.front()?.bytes[self.at..];
            let mut len = 0;
            for &byte in rest.iter().take_while(|&&byte| !is_mark(byte)) {
                self.references += u64::from(byte == b'#' && self.previous == b'&');
                self.previous = byte;
                len += 1;
            }
            let mark = rest.get(len).copied();
            self.advance(len);
            if mark.is_some() {
                return mark;
            }
        }
    }
}

/// How many leading bytes agree. Whole blocks are compared first, which the compiler vectorises.
fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    const BLOCK: usize = 32;
    let blocks = one.as_chunks::<BLOCK>().0.iter().zip(other.as_chunks::<BLOCK>().0);
    let start = BLOCK * blocks.take_while(|(one, other)| one == other).count();
    start + one[start..].iter().zip(&other[start..]).take_while(|(a, b)| a == b).count()
}
