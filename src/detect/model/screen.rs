//! The features of a rough first judgement, which rules out most encodings without decoding.

/// What may stand before a high byte (4 kinds), what may stand after it (3), and its value.
pub const FEATURES: usize = 4 * 3 * 128;

const LETTER: usize = 1;

/// The high byte that a feature is about.
pub fn byte_of(feature: usize) -> u8 {
    0x80 | feature as u8
}

/// Whether an ASCII letter stands before a feature's byte, and whether one stands after it.
pub fn ascii_letters_beside(feature: usize) -> [bool; 2] {
    let context = feature / 128;
    [context / 3 == LETTER, context % 3 == LETTER]
}

/// The feature of each high byte of `word`. A character that repeats, as in a ruled line, counts
/// only the first time.
pub fn features(word: &[u8]) -> impl Iterator<Item = usize> {
    let kind = |byte: Option<&u8>| match byte {
        Some(0x80..) => 2,
        Some(b'A'..=b'Z' | b'a'..=b'z') => LETTER,
        _ => 0,
    };
    // Whether a double-byte encoding would take the next byte as the second of a character.
    let mut is_trail = false;
    let mut recent = [FEATURES; 2];
    word.iter().enumerate().filter_map(move |(at, &byte)| {
        let before = if is_trail { 3 } else { kind(word.get(at.wrapping_sub(1))) };
        is_trail = !is_trail && !byte.is_ascii();
        let value = usize::from(byte.checked_sub(0x80)?);
        let feature = (before * 3 + kind(word.get(at + 1))) * 128 + value;
        let is_repeat = recent.contains(&feature);
        recent = [recent[1], feature];
        (!is_repeat).then_some(feature)
    })
}
