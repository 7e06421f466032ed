//! The three Big5s. They share a core, and part ways over the codes that Windows leaves to users.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use encoding_rs::BIG5;

use super::whatwg::{self, Supplement};

/// Codes to a lead byte: trails 40 to 7E, then A1 to FE.
const ROW: u32 = 157;

/// Windows reads these blocks, in this order, as the private-use characters from U+E000 on.
const USER_DEFINED: [RangeInclusive<u32>; 4] =
    [0xFA40..=0xFEFE, 0x8E40..=0xA0FE, 0x8140..=0x8DFE, 0xC6A1..=0xC8FE];

/// Windows reads `▓` here, and browsers `￭`.
const SHADED_BLOCK: u32 = 0xF9FE;

/// The Hong Kong codes that stand for a letter and a combining mark.
pub(super) const HKSCS_SEQUENCES: [(&str, u32); 4] =
    [("Ê\u{304}", 0x8862), ("Ê\u{30C}", 0x8864), ("ê\u{304}", 0x88A3), ("ê\u{30C}", 0x88A5)];

/// Second codes of Hong Kong characters, which HKSCS has withdrawn and iconv does not read.
const WITHDRAWN: [u32; 19] = [
    0x8FCC, 0x9244, 0x92C8, 0x9644, 0x96ED, 0x9BEC, 0x9F66, 0x9FD8, 0xA063, 0xA0D5, 0xA0E4, 0xC6CF,
    0xC6D3, 0xC6D5, 0xC6D7, 0xFB48, 0xFBF9, 0xFC6C, 0xFE52,
];

/// Whether Windows and browsers read the code alike.
pub(super) fn is_core(code: u32) -> bool {
    matches!(code, 0..=0x7F | 0xA140..=0xA3BF | 0xA3E1..=0xC67E | 0xC940..SHADED_BLOCK)
}

pub(super) fn write_core(c: char) -> Option<u32> {
    whatwg::write(BIG5, c).filter(|&code| is_core(code)).or(match c {
        // The standard's encoder takes the first code, which for these is a Hong Kong one.
        '仝' => Some(0xC969),
        _ => None,
    })
}

pub(super) fn write_hkscs(c: char) -> Option<u32> {
    static EXTENSION: LazyLock<Supplement> = LazyLock::new(|| {
        let codes = (0..=pointer(0xFEFE)).map(code);
        Supplement::new(BIG5, codes.filter(|code| !is_core(*code) && !WITHDRAWN.contains(code)))
    });
    write_core(c).or_else(|| EXTENSION.write(c))
}

/// What Windows reads at a code outside the core.
pub(super) fn read_cp950_extension(code: u32) -> Option<char> {
    if code == SHADED_BLOCK {
        return Some('▓');
    }
    let (block, first) = private_blocks().find(|(block, _)| block.contains(&code))?;
    let has_trail = matches!(code as u8, 0x40..=0x7E | 0xA1..=0xFE);
    has_trail.then(|| char::from_u32(first + pointer(code) - pointer(*block.start())))?
}

pub(super) fn write_cp950(c: char) -> Option<u32> {
    match c {
        '▓' => Some(SHADED_BLOCK),
        // These have two codes each. Browsers write the later, iconv and Python the original.
        '═' => Some(0xA2A4),
        '╞' => Some(0xA2A5),
        '╪' => Some(0xA2A6),
        '╡' => Some(0xA2A7),
        '\u{E000}'..='\u{F848}' => {
            let (block, first) = private_blocks().filter(|block| block.1 <= c.into()).last()?;
            Some(code(pointer(*block.start()) + u32::from(c) - first))
        }
        _ => write_core(c),
    }
}

/// Each user-defined block, with the code point of its first code.
fn private_blocks() -> impl Iterator<Item = (RangeInclusive<u32>, u32)> {
    USER_DEFINED.into_iter().scan(0xE000, |next, block| {
        let first = *next;
        *next += pointer(*block.end()) - pointer(*block.start()) + 1;
        Some((block, first))
    })
}

/// A code's place among all codes.
fn pointer(code: u32) -> u32 {
    let (lead, trail) = (code >> 8, code & 0xFF);
    (lead - 0x81) * ROW + trail - if trail < 0x7F { 0x40 } else { 0x62 }
}

fn code(pointer: u32) -> u32 {
    let (row, cell) = (pointer / ROW, pointer % ROW);
    (row + 0x81) << 8 | (cell + if cell < 0x3F { 0x40 } else { 0x62 })
}
