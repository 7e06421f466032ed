//! Finds the lines that are valid UTF-8, and judges whether that is by chance.

use std::io;
use std::ops::{ControlFlow, Range};

use super::model::Model;
use super::sample::Sample;
use super::score::Score;
use super::source::Source;
use super::words;
use crate::encoding::Encoding;

/// How many nats better a line must read as UTF-8 to show that a file is mixed.
const FAR_BETTER: f32 = 10.0;
/// The words of a line that are judged.
const WORDS: usize = 8;
/// The bytes of lines that are kept at a time.
const ROOM: usize = 32 << 10;

/// Lines that are valid UTF-8 and not ASCII, up to a bound.
#[derive(Default)]
pub struct Utf8Lines {
    bytes: Vec<u8>,
    /// Each line's offset in the file, and its place in `bytes`.
    lines: Vec<(u64, Range<usize>)>,
    /// The offset of the first line for which there was no room.
    overflow: Option<u64>,
}

impl Utf8Lines {
    pub fn add(&mut self, block: &[u8], offset: u64) {
        let mut at = 0;
        while self.overflow.is_none()
            && let Some(found) = find_sequence(block, at)
        {
            let line = words::line_around(block, found);
            at = line.end;
            if simdutf8::compat::from_utf8(&block[line.clone()]).is_err() {
                continue;
            }
            let line_offset = offset + line.start as u64;
            if self.bytes.len() >= ROOM {
                self.overflow = Some(line_offset);
            } else {
                let start = self.bytes.len();
                self.bytes.extend_from_slice(&block[line]);
                self.lines.push((line_offset, start..self.bytes.len()));
            }
        }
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
        loop {
            let mut judge = Judge::new(model, legacy);
            let genuine = self.iter().find(|(_, line)| judge.advantage(line) > FAR_BETTER);
            let (None, Some(rest)) = (genuine, self.overflow) else {
                return Ok(genuine.map(|(offset, _)| offset));
            };
            self = Self::default();
            source.scan(rest, |block, offset| {
                self.add(block, offset);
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

/// Finds, from `start` on, what could be the first high byte of a line of UTF-8: a lead byte after
/// ASCII, with the continuation bytes that it calls for. Legacy text has few such places.
fn find_sequence(block: &[u8], start: usize) -> Option<usize> {
    words::find_window(block, start, |[before, lead, second, third]| {
        let continues = |byte: u8| (byte as i8) < -0x40;
        before.is_ascii()
            & (lead >= 0xC2)
            & continues(second)
            & (continues(third) == (lead >= 0xE0))
    })
}
