//! Recognises what is not text, and text from mainframes.

use crate::encoding::Encoding;

/// The media type of a binary format, by its magic number.
pub fn format(head: &[u8]) -> Option<&'static str> {
    // Many signatures are a few letters, such as `BM` and `MZ`, that text may start with too.
    // Only a PDF can go on without a control code.
    let has_control = head.iter().fold(false, |any, &byte| any | is_odd_control(byte));
    // Text has a Ctrl-Z only at its end.
    let has_control =
        has_control || memchr::memchr(0x1A, head).is_some_and(|at| at + 1 < head.len());
    if !has_control && !head.starts_with(b"%PDF-") {
        return None;
    }
    let kind = infer::get(head).filter(|kind| kind.matcher_type() != infer::MatcherType::Text)?;
    Some(kind.mime_type())
}

/// Whether `byte` is a control code for which text has no use. Terminals use the bell and the
/// escape, ISO 2022 the shifts, DOS Ctrl-Z, and records the separators.
pub fn is_odd_control(byte: u8) -> bool {
    (byte < 0x07) | (0x10..0x1A).contains(&byte)
}

/// Whether `head` looks like EBCDIC: its spaces rather than ASCII's, or nearly all its letters,
/// digits and punctuation. Another script's letters fall in the same places, so a file that
/// `reads_well` in another encoding must also be mostly digits, or have its letters below 128, as
/// the Hebrew page does, where that reading did not look.
pub fn looks_like_ebcdic(head: &[u8], reads_well: bool) -> bool {
    const SPACE: u8 = 0x40;
    let table = Encoding::IBM037.single_byte_table().expect("EBCDIC is single-byte");
    let is_plain = |&&byte: &&u8| {
        table[usize::from(byte)].is_some_and(|c| c.is_ascii_graphic() || c.is_whitespace())
    };
    let share = |count: usize| count as f32 / head.len() as f32;
    if share(bytecount::count(head, b' ') + bytecount::count(head, b'\n')) >= 0.01 {
        return false;
    }
    let is_digit = |&&byte: &&u8| matches!(byte, 0xF0..=0xF9);
    let is_numeric = || share(head.iter().filter(is_digit).count()) >= 0.6;
    let has_low_words = || {
        let gaps = head.windows(2).filter(|pair| pair[0].is_ascii() && pair[1] == SPACE);
        // ASCII's digits and punctuation are controls in EBCDIC, but for its line feed.
        let is_ascii_sign = |&&byte: &&u8| (0x20..SPACE).contains(&byte) && byte != 0x25;
        share(gaps.count()) > 0.06 && share(head.iter().filter(is_ascii_sign).count()) < 0.01
    };
    if reads_well && (head.len() < 40 || !is_numeric() && !has_low_words()) {
        return false;
    }
    let plain = share(head.iter().filter(is_plain).count());
    let spaces = share(bytecount::count(head, SPACE));
    spaces > 0.06 && head.len() >= 12 || plain > 0.97 && head.len() >= 40
}
