//! Finds the words of a built-in dictionary, which lies ready in the binary.

use std::hint::select_unpredictable;

use super::Engine;
use super::characters::code;
use super::layout::{column, slot, span};

static REPLACEMENTS: &str = include_str!(concat!(env!("OUT_DIR"), "/replacements"));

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
    ///
    /// Whether a character is a word cannot be predicted, so this never branches on it. It only
    /// leaves its stride where two characters begin a phrase.
    fn gather(
        &self,
        text: &str,
        next: &mut usize,
        stop: usize,
        batch: &mut [Found; BATCH],
    ) -> usize {
        let code_at =
            |at: usize| text[at..].chars().next().map_or((0, 0), |c| (code(c), c.len_utf8()));
        let (mut at, mut count) = (*next, 0);
        let mut character = code_at(at);
        while at < stop && count < BATCH {
            let (first, mut len) = character;
            let mut slot;
            if len == 1 {
                let letters;
                (at, letters) = last_letters(text, at);
                if at >= stop {
                    break;
                }
                let word = (letters > 0).then(|| self.longest_entry(&text[at..])).flatten();
                (len, slot) = word.unwrap_or((letters, slot::EMPTY));
                character = code_at(at + len);
            } else {
                slot = self.child(0, first);
                character = code_at(at + len);
                if self.slot(base(slot), character.0) as u16 == character.0
                    && let Some(longer) = self.longest_entry(&text[at..])
                {
                    (len, slot) = longer;
                    character = code_at(at + len);
                }
            }
            batch[count] = Found { at, len, slot };
            count += usize::from(slot >> slot::ROW != 0);
            at += len;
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

/// Where the letters and digits that end the run of ASCII at `start` begin, and how many they are.
/// No word is all ASCII, and only a whole run of letters starts one: B超, but not GB超过.
fn last_letters(text: &str, start: usize) -> (usize, usize) {
    let ascii = &text.as_bytes()[start..];
    let ascii = &ascii[..ascii.iter().take_while(|byte| byte.is_ascii()).count()];
    let letters = ascii.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    (start + ascii.len() - letters, letters)
}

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
