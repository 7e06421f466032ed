//! Finds the lines that are valid UTF-8, and judges whether that is by chance.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::ops::{ControlFlow, Range};

use super::model::Model;
use super::sample::Sample;
use super::score::Score;
use super::source::Source;
use super::windows::{self, Window};
use super::words;
use crate::encoding::{Encoding, find_high_byte};

/// How many nats better a line must read as UTF-8 to show that a file is mixed.
const FAR_BETTER: f32 = 10.0;
/// The words of a line that are judged.
const WORDS: usize = 8;
/// The bytes of lines that are kept at a time.
const ROOM: usize = 128 << 10;

/// Lines that are valid UTF-8 and not ASCII, up to a bound.
#[derive(Default)]
pub struct Utf8Lines {
    bytes: Vec<u8>,
    /// Each line's offset in the file, and its place in `bytes`.
    lines: Vec<(u64, Range<usize>)>,
    /// Hashes of the words of the lines that stood among legacy ones.
    known: HashSet<u64>,
    /// The offset of the first line for which there was no room.
    overflow: Option<u64>,
}

impl Utf8Lines {
    /// Takes lines from `block`, which may be known to be all UTF-8.
    pub fn add(&mut self, block: &[u8], offset: u64, is_utf8: bool) {
        let Some(start) = find_high_byte(block, words::ALL_HIGH) else { return };
        if self.overflow.is_some() {
            return;
        }
        let mut line = 0..0;
        _ = windows::search(block, start, (leads_after_ascii, goes_on_as_utf8), |at| {
            if at < line.end {
                return ControlFlow::Continue(());
            }
            line = words::line_around(block, at);
            let bytes = &block[line.clone()];
            // A legacy file has the same few chance lines again and again.
            if !is_utf8 && (simdutf8::compat::from_utf8(bytes).is_err() || !self.is_new(bytes)) {
                return ControlFlow::Continue(());
            }
            let line_offset = offset + line.start as u64;
            if self.bytes.len() >= ROOM {
                self.overflow = Some(line_offset);
                return ControlFlow::Break(());
            }
            self.lines.push((line_offset, self.bytes.len()..self.bytes.len() + bytes.len()));
            self.bytes.extend_from_slice(bytes);
            ControlFlow::Continue(())
        });
    }

    fn is_new(&mut self, line: &[u8]) -> bool {
        let mut hasher = DefaultHasher::new();
        words::with_high_bytes(line).take(WORDS).for_each(|word| word.bytes.hash(&mut hasher));
        self.known.insert(hasher.finish())
    }

    /// The length of the lines that were kept.
    pub fn len(&self) -> usize {
        self.bytes.len()
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    /// The words of the first lines: all of them, unless they have more than `high_bytes`.
    pub fn sample(&self, high_bytes: usize) -> Sample {
        let mut sample = Sample::new();
        for (offset, line) in self.iter() {
            sample.add(line, offset, high_bytes);
        }
        sample
    }

    fn iter(&self) -> impl Iterator<Item = (u64, &[u8])> {
        self.lines.iter().map(|(offset, range)| (*offset, &self.bytes[range.clone()]))
    }

    /// The offset of the file's first line that reads far better as UTF-8 than as `legacy`.
    pub fn first_genuine(
        mut self,
        model: &Model,
        legacy: Encoding,
        source: &mut Source,
    ) -> io::Result<Option<u64>> {
        let mut judge = Judge::new(model, legacy);
        let mut judged = 0.0f32;
        // The more lines are valid by chance, the better the luckiest of them reads.
        let mut is_genuine = |line: &[u8]| {
            judged += 1.0;
            judge.advantage(line) > FAR_BETTER + judged.ln()
        };
        loop {
            let genuine = self.iter().find(|(_, line)| is_genuine(line));
            let (None, Some(rest)) = (genuine, self.overflow) else {
                return Ok(genuine.map(|(offset, _)| offset));
            };
            self = Self::default();
            source.scan(rest, |block, offset| {
                self.add(block, offset, false);
                if self.overflow.is_some() {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            })?;
        }
    }
}

/// Compares UTF-8 with one other encoding.
pub struct Judge<'a> {
    model: &'a Model<'a>,
    legacy: Encoding,
    text: String,
}

impl<'a> Judge<'a> {
    pub fn new(model: &'a Model, legacy: Encoding) -> Self {
        Self { model, legacy, text: String::new() }
    }

    /// How many nats better `line` reads as UTF-8.
    pub fn advantage(&mut self, line: &[u8]) -> f32 {
        words::with_high_bytes(line).take(WORDS).map(|word| self.advantage_on(word)).sum()
    }

    pub fn advantage_on(&mut self, word: words::Word) -> f32 {
        let [legacy, utf8] = [self.legacy, Encoding::UTF_8].map(|encoding| {
            word.decode(encoding, &mut self.text);
            Score::of(self.model, &self.text, word).cost_alone(self.model)
        });
        legacy - utf8
    }
}

/// Whether this could be the first high byte of a line of UTF-8. Legacy text has few such places.
#[inline(always)]
fn leads_after_ascii(window: Window) -> bool {
    window.before(1).is_ascii() & leads(window, 0)
}

/// Whether the character that starts here is whole, and another starts after it.
#[inline(always)]
fn goes_on_as_utf8(window: Window) -> bool {
    let starts = |distance| window.after(distance).is_ascii() | leads(window, distance);
    let is_short = window.after(0) < 0xE0;
    is_short & starts(2) | !is_short & continues(window, 2) & (starts(3) | continues(window, 3))
}

#[inline(always)]
fn leads(window: Window, distance: usize) -> bool {
    (window.after(distance) >= 0xC2) & continues(window, distance + 1)
}

#[inline(always)]
fn continues(window: Window, distance: usize) -> bool {
    (window.after(distance) as i8) < -0x40
}
