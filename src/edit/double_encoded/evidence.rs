//! Tells the sequences that sound text never has from those that it might.
//!
//! A judgement needs the two characters before the sequence. More text after it can only turn
//! doubt into evidence, so the end of a chunk makes no false evidence.

use super::sequence::{Misreading, Sequence};
use crate::edit::scan;

/// How many characters a judgement reads before a sequence's start, and from there on.
pub const CHARACTERS_BEFORE: usize = 2;
pub const CHARACTERS_AFTER: usize = 12;

/// Marks that may stand between two letters.
const INSIDE_WORDS: &str = "’‘“”«»‹›–—…·´\u{A0}\u{AD}";
/// Marks that may follow the last letter of a word.
const AFTER_WORDS: &str = "©®™°¹²³ªº•†‡±";

/// Whether evident damage starts anywhere in `text` from `start` on.
pub fn has_damage(text: &str, mut start: usize) -> bool {
    while let Some(at) = scan::find(text.as_bytes(), start, may_start_damage) {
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
    let (before, mut rest) = text.split_at(at);
    let Some(sequence) = misreading.sequence(rest) else { return false };
    let site = Site::new(before, rest, sequence);
    let run = std::iter::from_fn(|| {
        let sequence = misreading.sequence(rest)?;
        rest = &rest[sequence.len..];
        Some(sequence.restored)
    });
    let run: Vec<char> = run.take(3).collect();
    match misreading {
        Misreading::Western => match run[..] {
            [_, _, _] => true,
            [first, second] if is_common(first) && is_common(second) => true,
            _ => is_common(site.restored) && !site.suits_western_text(),
        },
        Misreading::Central => site.is_capital_inside_word(),
        // Ukrainian capitals make runs of other sequences: МІЛІЦІЯ.
        Misreading::Cyrillic => run.len() == 3 && run.iter().all(|c| matches!(c, 'Ѐ'..='џ')),
    }
}

/// Whether the sequence at `at` is more likely damage than not, given that there is damage about.
pub fn is_likely(misreading: Misreading, text: &str, at: usize, sequence: Sequence) -> bool {
    let (before, rest) = text.split_at(at);
    is_common(sequence.restored)
        || misreading == Misreading::Western
            && !Site::new(before, rest, sequence).suits_latin_word()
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
struct Site {
    /// The nearest first.
    before: [char; CHARACTERS_BEFORE],
    lead: char,
    second: char,
    after: char,
    restored: char,
}

impl Site {
    fn new(before: &str, rest: &str, Sequence { len, restored }: Sequence) -> Self {
        let next = |chars: &mut dyn Iterator<Item = char>| chars.next().unwrap_or('\n');
        let (mut before, mut inside) = (before.chars().rev(), rest.chars());
        Self {
            before: std::array::from_fn(|_| next(&mut before)),
            lead: next(&mut inside),
            second: next(&mut inside),
            after: next(&mut rest[len..].chars()),
            restored,
        }
    }

    fn is_capital_inside_word(&self) -> bool {
        let previous = self.before[0];
        matches!(self.restored, 'À'..='ž')
            && (previous.is_ascii_lowercase()
                || previous.is_ascii_uppercase() && self.after.is_ascii_lowercase())
            && (self.restored.is_lowercase() || previous.is_ascii_lowercase())
    }

    /// Whether it reads as a letter of a word and a mark or a letter after it: NESTLÉ®, Úžas.
    fn suits_latin_word(&self) -> bool {
        let previous = self.before[0];
        let is_in_word = previous.is_ascii_alphabetic() || self.after.is_ascii_alphabetic();
        let breaks_case = previous.is_ascii_lowercase() && self.lead.is_uppercase();
        is_in_word && !breaks_case && (self.second_is_mark() || "ŠšŽž".contains(self.second))
    }

    fn second_is_mark(&self) -> bool {
        INSIDE_WORDS.contains(self.second) || AFTER_WORDS.contains(self.second)
    }

    /// Whether someone could have meant the characters as they stand.
    fn suits_western_text(&self) -> bool {
        let previous = self.before[0];
        let may_follow = self.second_is_mark();
        match self.lead {
            _ if self.second.is_control() => false,
            'Â'..='È' if previous.is_ascii_lowercase() => false,
            'Â'..='Å' => self.suits_capital(),
            'Æ'..='ß' => true,
            // The leads of punctuation, the BOM and emoji.
            'â' | 'ï' | 'ð' => may_follow && self.restored != '\u{FEFF}',
            _ => {
                may_follow
                    || self.second.is_alphabetic()
                    || previous.is_alphabetic() && self.lead != 'á'
            }
        }
    }

    /// The same for Â, Ã, Ä and Å, which lead most damage to Latin letters.
    fn suits_capital(&self) -> bool {
        let Self { before, lead, second, after, restored } = *self;
        // A small letter would not be meant after capitals: the § of IRMÃ§RIO is a separator.
        if before.iter().all(|c| c.is_uppercase()) && restored.is_lowercase() && restored != 'ß' {
            return true;
        }
        // No word starts with Â or Ã and a mark, though the letter may be quoted or listed.
        let may_stand_here = matches!(lead, 'Ä' | 'Å')
            || before[0].is_uppercase()
            || !before[0].is_ascii()
            || second == '…' && !after.is_alphabetic();
        let ends_word = AFTER_WORDS.contains(second) && !after.is_alphabetic() && lead != 'Â';
        let is_slovak = lead == 'Ä' && matches!(second, 'Š' | 'Ž');
        may_stand_here && (INSIDE_WORDS.contains(second) || ends_word || is_slovak)
    }
}
