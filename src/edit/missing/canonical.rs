//! Finds another spelling, of those that Unicode calls the same text, that the target has.
//!
//! Text from macOS often has `e` and an accent where a legacy encoding has only `é`, and
//! windows-1258 has most Vietnamese letters only with the tone apart.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{compose, is_combining_mark};

use crate::encoding::Encoding;

/// No letter is composed with more marks than this.
pub const MOST_MARKS: usize = 3;

/// Whether `c` may join the letter before it. The vowels and finals of Hangul do.
pub fn is_mark(c: char) -> bool {
    is_combining_mark(c) || matches!(c, '\u{1161}'..='\u{11C2}')
}

/// The part of `text` to replace, and its new spelling, if `target` lacks the `c` at `at`.
pub fn respell(target: Encoding, text: &str, at: usize, c: char) -> Option<(Range<usize>, String)> {
    let letter = text[..at].chars().next_back().filter(|it| is_mark(c) && it.is_alphabetic());
    let start = at - letter.map_or(0, char::len_utf8);
    composed(target, text, start).or_else(|| Some((at..at + c.len_utf8(), split(target, c)?)))
}

/// The letter at `start` with as many of its marks as give a character of `target`.
fn composed(target: Encoding, text: &str, start: usize) -> Option<(Range<usize>, String)> {
    let mut chars = text[start..].chars();
    let first = chars.next()?;
    let joined = chars.scan((first, start + first.len_utf8()), |(letter, end), mark| {
        (*letter, *end) = (compose(*letter, mark)?, *end + mark.len_utf8());
        Some((*letter, *end))
    });
    let (letter, end) = joined.filter(|&(letter, _)| target.can_write(letter)).last()?;
    Some((start..end, letter.into()))
}

/// `c` with one of its marks written apart.
fn split(target: Encoding, c: char) -> Option<String> {
    let parts = || c.nfd().enumerate();
    parts().skip(1).filter(|&(_, mark)| target.can_write(mark)).find_map(|(index, mark)| {
        let others = parts().filter(|&(other, _)| other != index).map(|(_, part)| part);
        let new: String = others.nfc().chain([mark]).collect();
        (target.find_missing(&new).is_none() && new.nfd().eq(c.nfd())).then_some(new)
    })
}
