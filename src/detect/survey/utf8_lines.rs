//! Finds the lines that are valid UTF-8, and judges whether that is by chance.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io;
use std::iter::successors;
use std::ops::{ControlFlow, Range};
use std::str::Utf8Error;

use super::sample::{Sample, THIN_VALUES, high_values};
use super::source::Source;
use super::words::{self, Word};
use crate::detect::model::Model;
use crate::detect::statistics::score::Score;
use crate::encoding::{Encoding, find_high_byte, find_window};

/// How many nats better a line must read as UTF-8 to show that a file is mixed.
const FAR_BETTER: f32 = 10.0;
/// A varied line with this many high bytes is valid by chance less than once in a trillion.
const BEYOND_CHANCE: usize = 32;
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
        let Some(mut at) = find_high_byte(block, words::ALL_HIGH) else { return };
        while self.overflow.is_none() {
            let line = words::line_around(block, at);
            let (bytes, line_offset) = (&block[line.clone()], offset + line.start as u64);
            // A legacy file has the same few chance lines again and again.
            if is_utf8 || simdutf8::compat::from_utf8(bytes).is_ok() && self.is_new(bytes) {
                self.keep(bytes, line_offset);
            }
            let next = |&start: &usize| Some(find_window(block, start, may_start_utf8)? + 1);
            let mut suspects = successors(next(&line.end), next);
            let Some(found) = suspects.find(|&at| stays_valid(&block[at..])) else { return };
            at = found;
        }
    }

    fn keep(&mut self, line: &[u8], offset: u64) {
        if self.bytes.len() >= ROOM {
            self.overflow = Some(offset);
            return;
        }
        self.lines.push((offset, self.bytes.len()..self.bytes.len() + line.len()));
        self.bytes.extend_from_slice(line);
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

    /// The words of the first lines: all of them, if they are thin evidence.
    pub fn sample(&self) -> Sample {
        let mut sample = Sample::new();
        self.iter().for_each(|(offset, line)| sample.add_while_thin(line, offset));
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
            judge.prefers_utf8(line, FAR_BETTER + judged.ln())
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

    /// Whether a valid `line` reads at least `margin` nats better as UTF-8.
    pub fn prefers_utf8(&mut self, line: &[u8], margin: f32) -> bool {
        let high_bytes = line.iter().filter(|byte| !byte.is_ascii()).count();
        high_bytes >= BEYOND_CHANCE && high_values(line).count_ones() > THIN_VALUES
            || self.advantage(words::with_high_bytes(line).take(WORDS)) >= margin
    }

    /// How many nats better `words` read as UTF-8.
    pub fn advantage<'w>(&mut self, words: impl Iterator<Item = Word<'w>>) -> f32 {
        let mut cost = |word: Word, encoding| {
            word.decode(encoding, &mut self.text);
            Score::of(self.model, &self.text, word).cost_alone(self.model)
        };
        words.map(|word| cost(word, self.legacy) - cost(word, Encoding::UTF_8)).sum()
    }
}

/// Whether the second byte could be the first high one of a line of UTF-8: a lead after ASCII,
/// with the continuation bytes that it calls for. Legacy text has few such places.
fn may_start_utf8(&[before, lead, second, third]: &[u8; 4]) -> bool {
    let continues = |byte: u8| (byte as i8) < -0x40;
    before.is_ascii() & (lead >= 0xC2) & continues(second) & (continues(third) == (lead >= 0xE0))
}

/// Whether the first few bytes of `rest` are UTF-8, as far as its line goes. Most suspects fail
/// here, which is cheaper than finding the ends of their lines.
fn stays_valid(rest: &[u8]) -> bool {
    let start = &rest[..rest.len().min(8)];
    let is_excused = |fault: Utf8Error| {
        fault.error_len().is_none() || start[..fault.valid_up_to()].contains(&b'\n')
    };
    str::from_utf8(start).err().is_none_or(is_excused)
}
