//! Tells the sequences that sound text never has from those that it might.
//!
//! A judgement needs the two characters before the sequence. More text after it can only turn
//! doubt into evidence, so the end of a chunk makes no false evidence.

use super::sequence::{Misreading, Sequence};
use crate::encoding::find_window;

/// How many characters a judgement reads before a sequence's start, and from there on.
pub const CHARACTERS_BEFORE: usize = 2;
pub const CHARACTERS_AFTER: usize = 12;

/// Marks that may stand between two letters.
const INSIDE_WORDS: &str = "’‘“”«»‹›–—…·´\u{A0}\u{AD}";
/// Marks that may follow the last letter of a word.
const AFTER_WORDS: &str = "©®™°¹²³ªº•†‡±";

/// Whether evident damage starts anywhere in `text` from `start` on.
pub fn has_damage(text: &str, mut start: usize) -> bool {
    while let Some(at) = find_window(text.as_bytes(), start, may_start_damage) {
        if Misreading::ALL.iter().any(|&misreading| is_evident(misreading, text, at)) {
            return true;
        }
        start = at + 1;
    }
    false
}

/// A quick test that passes little of ordinary text, and something of all evident damage.
#[inline(always)]
fn may_start_damage(window: &[u8; 6]) -> bool {
    let [a, b, c, _, e, f] = *window;
    // A Latin-1 letter, then a sign from Latin-1 or one of windows-1252's extras.
    let western = (a == 0xC3) & ((c | 0x20 == 0xE2) | (c.wrapping_sub(0xC5) < 2) | (c == 0xCB));
    // Ă, Ĺ or Ä, then anything beyond ASCII.
    let central = ((a == 0xC4) & ((b == 0x82) | (b == 0xB9))) | ((a == 0xC3) & (b == 0x84));
    // Р or С, twice.
    let cyrillic = (a == 0xD0) & (b | 1 == 0xA1) & (e == 0xD0) & (f | 1 == 0xA1);
    western | (central & (c >= 0x80)) | cyrillic
}

/// Whether a sequence that cannot be sound text starts at `at`.
pub fn is_evident(misreading: Misreading, text: &str, at: usize) -> bool {
    let mut rest = &text[at..];
    let Some(sequence) = misreading.sequence(rest) else { return false };
    let site = Site::new(text, at, sequence);
    let run: [Option<char>; 3] = std::array::from_fn(|_| {
        let sequence = misreading.sequence(rest)?;
        rest = &rest[sequence.len..];
        Some(sequence.restored)
    });
    match misreading {
        Misreading::Western => match run {
            [.., Some(_)] => true,
            [Some(first), Some(second), _] if is_common(first) && is_common(second) => true,
            _ => is_common(site.restored) && !site.suits_western_text(),
        },
        Misreading::Central => site.breaks_into_word(),
        // Ukrainian capitals make runs of other sequences: МІЛІЦІЯ.
        Misreading::Cyrillic => run.iter().all(|c| matches!(c, Some('Ѐ'..='џ'))),
    }
}

/// Whether the sequence at `at` is more likely damage than not, given that there is damage about.
pub fn is_likely(misreading: Misreading, text: &str, at: usize, sequence: Sequence) -> bool {
    is_common(sequence.restored)
        || misreading == Misreading::Western && !Site::new(text, at, sequence).suits_latin_word()
}

/// Whether `c` is in everyday use. The sequences that sound text has by chance mostly restore to
/// something that is not: `É®` to ɮ, `ß“` to a letter of N'Ko.
fn is_common(c: char) -> bool {
    matches!(c,
        '\u{A0}'..='ț' | 'ə' | 'ʻ' | 'ʼ' | 'Ά'..='ώ' | 'Ѐ'..='ӿ' | 'Ա'..='և'
        | '\u{5D0}'..='\u{5EA}' | '\u{60C}'..='\u{66D}' // Hebrew, Arabic
        | '\u{900}'..='\u{E7F}' | 'Ḁ'..='ỿ' // India to Thailand, Vietnam
        | '\u{2000}'..='\u{2BFF}' | '\u{3000}'..='\u{9FFF}' | '가'..='힣'
        | '\u{FE00}'..='\u{FFFD}' | '\u{1F000}'..='\u{1FAFF}')
}

/// A sequence among its neighbours. Beyond the text lie line ends.
#[derive(Clone, Copy)]
struct Site {
    previous: char,
    before_previous: char,
    /// The first, the second and the last character of the sequence.
    lead: char,
    second: char,
    last: char,
    next: char,
    restored: char,
}

impl Site {
    fn new(text: &str, at: usize, Sequence { len, restored }: Sequence) -> Self {
        let (before, inside, after) = (&text[..at], &text[at..at + len], &text[at + len..]);
        let or_line_end = |c: Option<char>| c.unwrap_or('\n');
        Self {
            previous: or_line_end(before.chars().next_back()),
            before_previous: or_line_end(before.chars().nth_back(1)),
            lead: or_line_end(inside.chars().next()),
            second: or_line_end(inside.chars().nth(1)),
            last: or_line_end(inside.chars().next_back()),
            next: or_line_end(after.chars().next()),
            restored,
        }
    }

    /// Whether a capital breaks into a word of small letters: JĂĽrgen.
    fn breaks_into_word(self) -> bool {
        let Self { previous, next, restored, .. } = self;
        let follows_initial = previous.is_ascii_uppercase() && next.is_ascii_lowercase();
        matches!(restored, 'À'..='ž')
            && (previous.is_ascii_lowercase() || follows_initial && restored.is_lowercase())
    }

    /// Whether it reads as a letter of a word and a mark or a letter after it: NESTLÉ®, Úžas.
    fn suits_latin_word(self) -> bool {
        let Self { previous, lead, second, next, .. } = self;
        let is_in_word = previous.is_ascii_alphabetic() || next.is_ascii_alphabetic();
        let breaks_case = previous.is_ascii_lowercase() && lead.is_uppercase();
        is_in_word && !breaks_case && (is_mark(second) || "ŠšŽž".contains(second))
    }

    /// Whether someone could have meant the characters as they stand.
    fn suits_western_text(self) -> bool {
        let Self { previous, lead, second, last, .. } = self;
        match lead {
            _ if second.is_control() => false,
            'Â'..='È' if previous.is_ascii_lowercase() => false,
            'Â'..='Å' => self.suits_capital(),
            'Æ'..='ß' => true,
            // The leads of punctuation, the BOM and emoji.
            'â' | 'ï' | 'ð' => is_mark(second) && self.restored != '\u{FEFF}',
            // The lead of Vietnamese letters, which stand inside words.
            'á' => is_mark(second) && self.ends_in_fitting_mark() || "šž".contains(last),
            _ => is_mark(second) || second.is_alphabetic() || previous.is_alphabetic(),
        }
    }

    /// The same for Â, Ã, Ä and Å, which lead most damage to Latin letters.
    fn suits_capital(self) -> bool {
        let Self { previous, before_previous, lead, second, next, restored, .. } = self;
        // A small letter would not be meant after capitals: the § of IRMÃ§RIO is a separator.
        let follows_capitals = previous.is_uppercase() && before_previous.is_uppercase();
        if follows_capitals && restored.is_lowercase() && restored != 'ß' {
            return true;
        }
        let may_stand_here = match lead {
            // Hardly any word ends in it.
            'Â' if AFTER_WORDS.contains(second) => false,
            // No word starts with either and a mark, though the letter may be quoted or listed.
            'Â' | 'Ã' => {
                previous.is_uppercase()
                    || !previous.is_ascii()
                    || second == '…' && !next.is_alphabetic()
            }
            _ => true,
        };
        let is_slovak = lead == 'Ä' && matches!(second, 'Š' | 'Ž');
        may_stand_here && (self.ends_in_fitting_mark() || is_slovak)
    }

    fn ends_in_fitting_mark(self) -> bool {
        INSIDE_WORDS.contains(self.last)
            || AFTER_WORDS.contains(self.last) && !self.next.is_alphabetic()
    }
}

fn is_mark(c: char) -> bool {
    INSIDE_WORDS.contains(c) || AFTER_WORDS.contains(c)
}
