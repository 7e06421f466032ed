//! Finds the words of a built-in dictionary, which lies ready in the binary.

use std::hint::select_unpredictable;

use super::Engine;
use super::characters::code;
use super::layout::{column, slot, span};

static REPLACEMENTS: &str = include_str!(concat!(env!("OUT_DIR"), "/replacements"));

/// The length in UTF-8 of nearly every character of Chinese text.
const COMMON_LEN: usize = 3;

/// How many words are found before any is visited.
const BATCH: usize = 32;

/// One column of a table of words.
#[derive(Clone, Copy)]
pub struct Lexicon {
    slots: &'static [[u8; 8]],
    spans: &'static [[u8; 4]],
    column: usize,
    /// A word of several characters counts if its span has one of these bits.
    phrases: u32,
}

impl Lexicon {
    pub(super) const fn new(slots: &'static [u8], spans: &'static [u8]) -> Self {
        let (slots, spans) = (slots.as_chunks().0, spans.as_chunks().0);
        Self { slots, spans, column: column::PLAIN, phrases: u32::MAX }
    }

    pub(super) fn in_column(self, column: usize) -> Self {
        Self { column, ..self }
    }

    /// What `engine` sees of it. The character engine takes whole words only for `vocabulary`.
    pub(super) fn read_by(self, engine: Engine, vocabulary: bool) -> Self {
        match (engine, vocabulary) {
            (Engine::Phrase, _) => self,
            (Engine::Character, true) => Self { phrases: span::REWORDED, ..self },
            (Engine::Character, false) => Self { phrases: 0, ..self },
        }
    }

    /// The longest word with which `text` starts.
    pub fn longest(&self, text: &str) -> Option<Word> {
        self.longest_entry(text).and_then(|(len, slot)| self.word(len, slot))
    }

    /// Splits `text` by taking the longest word at each place, and shows `visit` each word with its
    /// offset. Takes no word that starts at or after `stop`, and returns where it left off.
    #[inline]
    pub fn segment(&self, text: &str, stop: usize, mut visit: impl FnMut(usize, Word)) -> usize {
        let mut batch = [Found::default(); BATCH];
        let mut at = 0;
        while at < stop {
            let count = self.gather(text, &mut at, stop, &mut batch);
            for found in &batch[..count] {
                if let Some(word) = self.word(found.len, found.slot) {
                    visit(found.at, word);
                }
            }
        }
        at
    }

    /// Fills `batch` with the words from `next` on, and returns how many there are.
    fn gather(&self, text: &str, next: &mut usize, stop: usize, batch: &mut Batch) -> usize {
        let (mut at, mut count) = (*next, 0);
        while at < stop && count < BATCH {
            // Whether a character is a word cannot be predicted, so this loop never branches on
            // it. It ends where two characters may begin a phrase.
            let mut here = common_code(text, at);
            while let Some(first) = here.filter(|_| at < stop && count < BATCH) {
                let slot = self.child(0, first);
                here = common_code(text, at + COMMON_LEN);
                let second = here.unwrap_or_else(|| any_code(text, at + COMMON_LEN));
                if self.slot(base(slot), second) as u16 == second {
                    here = Some(first);
                    break;
                }
                batch[count] = Found { at, len: COMMON_LEN, slot };
                count += usize::from(slot >> slot::ROW != 0);
                at += COMMON_LEN;
            }
            let (start, len) = if here.is_some() { (at, COMMON_LEN) } else { next_start(text, at) };
            at = start;
            if at < stop && count < BATCH && len > 0 {
                let (len, slot) = self.longest_entry(&text[at..]).unwrap_or((len, slot::EMPTY));
                batch[count] = Found { at, len, slot };
                count += usize::from(slot != slot::EMPTY);
                at += len;
            }
        }
        *next = at;
        count
    }

    /// The length and the slot of the longest word with which `text` starts.
    fn longest_entry(&self, text: &str) -> Option<(usize, u64)> {
        let (mut longest, mut parent, mut len) = (None, 0, 0);
        for c in text.chars() {
            let slot = self.child(parent, code(c));
            if slot == slot::EMPTY {
                break;
            }
            let counts = self.span(slot) & if len == 0 { u32::MAX } else { self.phrases } != 0;
            len += c.len_utf8();
            longest = select_unpredictable(counts, Some((len, slot)), longest);
            parent = base(slot);
        }
        longest
    }

    #[inline]
    fn slot(&self, base: usize, code: u16) -> u64 {
        u64::from_le_bytes(self.slots[base + usize::from(code)])
    }

    #[inline]
    fn child(&self, base: usize, code: u16) -> u64 {
        let slot = self.slot(base, code);
        select_unpredictable(slot as u16 == code, slot, slot::EMPTY)
    }

    #[inline]
    fn span(&self, slot: u64) -> u32 {
        let column = select_unpredictable(slot & slot::VARIES == 0, 0, self.column);
        u32::from_le_bytes(self.spans[(slot >> slot::ROW) as usize + column])
    }

    #[inline]
    fn word(&self, len: usize, slot: u64) -> Option<Word> {
        Some(Word { len, span: self.span(slot) }).filter(|word| word.span != span::ABSENT)
    }
}

#[inline]
fn base(slot: u64) -> usize {
    ((slot % slot::VARIES) >> slot::BASE) as usize
}

/// The code of the character at `at`, if that takes [`COMMON_LEN`] bytes.
#[inline]
fn common_code(text: &str, at: usize) -> Option<u16> {
    let [lead, second, third] = text.as_bytes().get(at..)?.first_chunk()?.map(u16::from);
    (lead >> 4 == 0xE).then(|| code(lead << 12 | (second & 0x3F) << 6 | third & 0x3F))
}

fn any_code(text: &str, at: usize) -> u16 {
    text[at..].chars().next().map_or(0, code)
}

/// Where from `at` on a word may start, and how many bytes to pass over if none does. No word is
/// all ASCII, and only a whole run of letters starts one: B超, but not GB超过.
fn next_start(text: &str, at: usize) -> (usize, usize) {
    let rest = &text.as_bytes()[at..];
    let ascii = &rest[..rest.iter().take_while(|byte| byte.is_ascii()).count()];
    if ascii.is_empty() {
        return (at, text.ceil_char_boundary(at + 1) - at);
    }
    let letters = ascii.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    (at + ascii.len() - letters, letters)
}

type Batch = [Found; BATCH];

#[derive(Clone, Copy, Default)]
struct Found {
    at: usize,
    len: usize,
    slot: u64,
}

/// A word that a lexicon knows.
#[derive(Clone, Copy)]
pub struct Word {
    /// Its length in bytes.
    pub len: usize,
    span: u32,
}

impl Word {
    /// What it becomes, unless it stays.
    #[inline]
    pub fn replacement(self) -> Option<&'static str> {
        let (offset, len) = ((self.span >> span::OFFSET) as usize, usize::from(self.span as u8));
        (len > 0).then(|| &REPLACEMENTS[offset..offset + len])
    }

    /// Whether it becomes another word. If not, each character becomes a form of itself.
    #[inline]
    pub fn is_reworded(self) -> bool {
        self.span & span::REWORDED != 0
    }
}
