//! The words that statistics will judge: a few for every high byte value, wherever it lies.

use std::ops::Range;

use super::words::{self, LONGEST, Word};
use crate::detect::model::{Contestant, Table};
use crate::encoding::find_high_byte;

/// How much is looked at for each byte value: this many repeats of words already taken, or a
/// few new words.
const BUDGET: u16 = 256;
const NEW_WORD: u16 = BUDGET / 4;
/// The bounds on a thin sample's words, and on its high byte values.
const THIN_WORDS: usize = 8;
pub const THIN_VALUES: u32 = 14;
/// How much of a word's ASCII ending counts as its stem.
const STEM: usize = 2;
/// The number of words that set the text's pace.
const PACE: usize = 12;
/// The first stretch is this many times as long as they took.
const STRETCH: u64 = 40;
/// Its least length, in bytes.
const SHORTEST_STRETCH: u64 = 8 << 10;
/// How many ASCII words are kept as a hint of the language, and how far away they may stand.
const COMPANIONS: usize = 10;
const REACH: usize = 32;

/// Distinct words from a file. Its size is bounded, since each word uses up some of a budget.
pub struct Sample {
    bytes: Vec<u8>,
    entries: Vec<Entry>,
    companions: Vec<Range<usize>>,
    /// What each high byte value has used of its budget.
    used: [u16; 128],
    /// The high byte values that have some budget left, and those that the sample holds.
    wanted: u128,
    held: u128,
    /// The high bytes met, which is all of them in a file that has few.
    pub high_bytes: usize,
    /// A high byte that may part the fields of every line.
    pub separator: Option<u8>,
}

struct Entry {
    range: Range<usize>,
    stem_len: usize,
    before: u8,
    after: u8,
    is_cut: bool,
    place: Place,
}

/// Where a word was found.
#[derive(Clone, Copy)]
pub struct Place {
    pub offset: u64,
    /// Whether it is a piece from the middle of a long word, and so may start inside a character.
    pub is_fragment: bool,
}

impl Sample {
    pub fn new() -> Self {
        Self {
            bytes: Vec::new(),
            entries: Vec::new(),
            companions: Vec::new(),
            used: [0; 128],
            wanted: words::ALL_HIGH,
            held: 0,
            high_bytes: 0,
            separator: None,
        }
    }

    /// Takes words from the lines of `block` that are not UTF-8.
    pub fn add_legacy_lines(&mut self, block: &[u8], offset: u64) {
        let (mut at, mut legacy_until) = (0, 0);
        while let Some(found) = find_high_byte(&block[at..], self.wanted) {
            let high = at + found;
            if high >= legacy_until {
                let line = words::line_around(block, high);
                if simdutf8::compat::from_utf8(&block[line.clone()]).is_ok() {
                    at = line.end;
                    continue;
                }
                legacy_until = line.end;
            }
            at = self.add_word_at(block, high, offset);
        }
    }

    /// Takes words from all of `text`, for as long as the sample is thin.
    pub fn add_while_thin(&mut self, text: &[u8], offset: u64) {
        let mut at = 0;
        while self.is_thin()
            && let Some(found) = find_high_byte(&text[at..], self.wanted)
        {
            at = self.add_word_at(text, at + found, offset);
        }
    }

    /// Whether it holds so little that it could be valid UTF-8 by chance.
    pub fn is_thin(&self) -> bool {
        self.entries.len() < THIN_WORDS && self.held.count_ones() <= THIN_VALUES
    }

    /// Takes the word with a high byte at `high`, and returns its end.
    fn add_word_at(&mut self, text: &[u8], high: usize, offset: u64) -> usize {
        let range = words::around(text, high);
        let word = words::from_start(text, range.clone());
        let place = Place { offset: offset + word.start as u64, is_fragment: false };
        if self.take(Word::at(text, word.clone()), place) {
            self.add_companions(text, &range);
        }
        let mut at = range.end.min(word.start + LONGEST);
        while let Some(found) = find_high_byte(&text[at..range.end], !self.held) {
            let piece = (at + found - LONGEST / 8)..range.end.min(at + found + LONGEST / 8);
            let place = Place { offset: offset + piece.start as u64, is_fragment: true };
            at = piece.end;
            self.take(Word { is_cut: true, ..Word::at(text, piece) }, place);
        }
        // A word that was not taken uses up budget too, by the time that it took to pass.
        self.spend(1 << (text[high] - 0x80), (1 + range.len() / 64).min(BUDGET.into()) as u16);
        range.end
    }

    /// Adds `word` if it is new, and says whether it was.
    fn take(&mut self, word: Word, place: Place) -> bool {
        let values = high_values(word.bytes);
        self.high_bytes += word.bytes.iter().filter(|byte| !byte.is_ascii()).count();
        let stem = stem(word.bytes);
        let is_known = |entry: &Entry| {
            entry.stem_len == stem.len() && self.bytes[entry.range.start..].starts_with(stem)
        };
        let is_new = values & !self.held != 0
            || values & self.wanted != 0 && !self.entries.iter().any(is_known);
        if is_new {
            let Word { bytes, before, after, is_cut } = word;
            let range = self.keep(bytes);
            self.entries.push(Entry { range, stem_len: stem.len(), before, after, is_cut, place });
            self.held |= values;
            self.spend(values, NEW_WORD);
        }
        is_new
    }

    fn spend(&mut self, values: u128, amount: u16) {
        for value in members(values & self.wanted) {
            self.used[value] += amount;
            if self.used[value] >= BUDGET {
                self.wanted &= !(1 << value);
            }
        }
    }

    /// Keeps the ASCII words of the phrase or the field in which a word stands.
    fn add_companions(&mut self, text: &[u8], word: &Range<usize>) {
        let in_phrase =
            |byte: &&u8| matches!(byte.to_ascii_lowercase(), b'a'..=b'z' | b' ' | 0x80..);
        if self.companions.len() == COMPANIONS || self.entries.len() > COMPANIONS {
            return;
        }
        let before = text[..word.start].iter().rev().take(REACH).take_while(in_phrase).count();
        let after = text[word.end..].iter().take(REACH).take_while(in_phrase).count();
        // The outermost word is cut short if the reach ran out.
        let left = text[word.start - before..word.start].split(|&byte| byte == b' ');
        let right = text[word.end..word.end + after].rsplit(|&byte| byte == b' ');
        for companion in left.skip(before / REACH).chain(right.skip(after / REACH)) {
            let is_new = || self.companions().all(|known| known != companion);
            let has_room = self.companions.len() < COMPANIONS;
            if has_room && companion.len() > 1 && companion.is_ascii() && is_new() {
                let range = self.keep(companion);
                self.companions.push(range);
            }
        }
    }

    fn keep(&mut self, bytes: &[u8]) -> Range<usize> {
        self.bytes.extend_from_slice(bytes);
        self.bytes.len() - bytes.len()..self.bytes.len()
    }

    /// The words, in the file's order.
    pub fn words(&self) -> impl Iterator<Item = (Word<'_>, Place)> {
        self.entries.iter().map(|&Entry { ref range, before, after, is_cut, place, .. }| {
            (Word { bytes: &self.bytes[range.clone()], before, after, is_cut }, place)
        })
    }

    /// The words that start where a character does.
    pub fn whole_words(&self) -> impl Iterator<Item = Word<'_>> {
        self.words().filter(|(_, place)| !place.is_fragment).map(|(word, _)| word)
    }

    /// The words from the first stretch of the text, in which any common byte has come up.
    pub fn early_words(&self) -> impl Iterator<Item = Word<'_>> {
        let offset = |index: usize| Some(self.entries.get(index)?.place.offset);
        let end = offset(0).zip(offset(PACE)).map_or(u64::MAX, |(first, later)| {
            first + (STRETCH * later.saturating_sub(first)).max(SHORTEST_STRETCH)
        });
        self.words().take_while(move |(_, place)| place.offset < end).map(|(word, _)| word)
    }

    /// Whether `byte` says anything of the encoding, which ASCII and a separator do not.
    pub fn is_telling(&self, byte: u8) -> bool {
        !byte.is_ascii() && self.separator != Some(byte)
    }

    /// What the byte that may part fields is, to a single-byte contestant.
    pub fn separator_in(&self, reader: Contestant) -> Option<char> {
        let byte = self.separator?;
        reader.table()?[usize::from(byte)]
    }

    /// Whether two encodings give the same text.
    pub fn agree(&self, a: Contestant, b: Contestant) -> bool {
        let mut texts = [String::new(), String::new()];
        match (a.table(), b.table()) {
            _ if a == b => true,
            (Some(a), Some(b)) => self.values().all(|byte| a[byte] == b[byte]),
            // Only GBK's euro sign is one byte in an encoding of each kind.
            (Some(_), None) | (None, Some(_)) if self.held != 1 => false,
            _ => self.whole_words().all(|word| {
                word.decode(a, &mut texts[0]);
                word.decode(b, &mut texts[1]);
                texts[0] == texts[1]
            }),
        }
    }

    /// Whether, read as GB 18030, it goes beyond GBK.
    pub fn has_four_byte_code(&self) -> bool {
        self.whole_words().any(|Word { bytes, .. }| {
            let is_code =
                |at: usize| matches!(bytes[at..], [0x81..=0xFE, b'0'..=b'9', 0x81..=0xFE, ..]);
            (0..bytes.len()).any(|at| is_code(at) && words::starts_pair(bytes, at))
        })
    }

    /// ASCII words that stood near them.
    pub fn companions(&self) -> impl Iterator<Item = &[u8]> {
        self.companions.iter().map(|range| &self.bytes[range.clone()])
    }

    /// The high bytes that occur, each with its character in `table` if it has one.
    pub fn characters(&self, table: &Table) -> impl Iterator<Item = (u8, char)> {
        self.values().filter_map(|byte| Some((byte as u8, table[byte]?)))
    }

    /// The high byte values that occur.
    pub fn values(&self) -> impl Iterator<Item = usize> {
        members(self.held).map(|value| value + 0x80)
    }
}

/// A word without most of its ASCII ending, since its other forms tell nothing new.
fn stem(word: &[u8]) -> &[u8] {
    let ending = word.iter().rev().take_while(|byte| byte.is_ascii()).count();
    &word[..word.len() - ending.saturating_sub(STEM)]
}

/// The high byte values in `bytes`, as a set of bits.
pub fn high_values(bytes: &[u8]) -> u128 {
    bytes.iter().fold(0, |set, &byte| set | u128::from(byte >> 7) << (byte & 0x7F))
}

/// The bits of `set`, lowest first.
pub fn members(mut set: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(lowest)
    })
}
