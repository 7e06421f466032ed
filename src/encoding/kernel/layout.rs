//! Where the characters of a block begin, and the key of each.

use super::vectors::{Block, Vectors};
use crate::encoding::Encoding;
use crate::encoding::catalog::Form;
use crate::encoding::multi_byte::MultiByte;
use crate::encoding::unicode::Order;

/// The key of a character beyond U+FFFF. It is a surrogate, which no table has.
pub(super) const NO_KEY: u16 = 0xD800;

/// How the input is cut into characters.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Utf8,
    SingleByte,
    /// Every byte from 81 on leads a pair. The first pair of a longer code is not a character,
    /// so the kernel stops there.
    DoubleByte,
    /// Likewise, but for the single-byte katakana from A0 to DF.
    ShiftJis,
    Utf16(Order),
    Utf32(Order),
}

impl Layout {
    /// The layout of an encoding that the kernel converts to and from UTF-8.
    pub fn of(encoding: Encoding) -> Option<Self> {
        match encoding.form() {
            Form::SingleByte(_) => Some(Self::SingleByte),
            Form::MultiByte(MultiByte::ShiftJis) => Some(Self::ShiftJis),
            Form::MultiByte(_) => Some(Self::DoubleByte),
            Form::Utf16(order) => Some(Self::Utf16(*order)),
            Form::Utf32(order) => Some(Self::Utf32(*order)),
            Form::Utf8 | Form::SevenBit(_) | Form::Replacement => None,
        }
    }

    /// The length of every character, if there is but one.
    #[inline(always)]
    pub fn width(self) -> Option<usize> {
        match self {
            Self::SingleByte => Some(1),
            Self::Utf16(_) => Some(2),
            Self::Utf32(_) => Some(4),
            _ => None,
        }
    }

    /// A bit for each byte that begins a character, in a block that begins with one.
    #[inline(always)]
    pub fn starts(self, vectors: impl Vectors, block: &Block) -> u64 {
        match self {
            Self::Utf8 => !vectors.at_least(block, 0x80) | vectors.at_least(block, 0xC0),
            Self::DoubleByte => !trails(vectors.at_least(block, 0x81)),
            Self::ShiftJis => {
                let katakana = vectors.at_least(block, 0xA0) & !vectors.at_least(block, 0xE0);
                !trails(vectors.at_least(block, 0x81) & !katakana)
            }
            Self::SingleByte => u64::MAX,
            Self::Utf16(_) => 0x5555_5555_5555_5555,
            Self::Utf32(_) => 0x1111_1111_1111_1111,
        }
    }

    /// The key of the character that these bytes begin with: its code point, or else its code.
    /// Written without branches, so that the compiler makes a block's keys with vectors.
    #[inline(always)]
    pub fn key(self, bytes: [u8; 4]) -> u16 {
        let [first, second, third, _] = bytes.map(u16::from);
        let pair = first << 8 | second;
        let pick = std::hint::select_unpredictable;
        match self {
            Self::Utf8 => {
                let two = (first & 0x1F) << 6 | second & 0x3F;
                let long = pick(first < 0xF0, two << 6 | third & 0x3F, NO_KEY);
                pick(first < 0x80, first, pick(first < 0xE0, two, long))
            }
            Self::SingleByte => first,
            Self::DoubleByte => pick(first < 0x81, first, pair),
            Self::ShiftJis => pick((first < 0x81) | (0xA0..0xE0).contains(&first), first, pair),
            Self::Utf16(Order::Little) => u16::from_le_bytes([bytes[0], bytes[1]]),
            Self::Utf16(Order::Big) => u16::from_be_bytes([bytes[0], bytes[1]]),
            Self::Utf32(Order::Little) => u32::from_le_bytes(bytes).try_into().unwrap_or(NO_KEY),
            Self::Utf32(Order::Big) => u32::from_be_bytes(bytes).try_into().unwrap_or(NO_KEY),
        }
    }

    /// The bytes that have this key.
    pub fn bytes(self, key: u16) -> Vec<u8> {
        match self {
            Self::Utf8 => char::from_u32(key.into()).map(String::from).unwrap_or_default().into(),
            Self::Utf16(Order::Little) => key.to_le_bytes().into(),
            Self::Utf32(Order::Little) => u32::from(key).to_le_bytes().into(),
            Self::Utf32(Order::Big) => u32::from(key).to_be_bytes().into(),
            Self::SingleByte | Self::DoubleByte | Self::ShiftJis if key < 0x100 => vec![key as u8],
            _ => key.to_be_bytes().into(),
        }
    }
}

/// The second bytes of pairs, given the bytes that could lead one. A run of those alternates
/// lead and trail from its first byte, and the subtraction's borrow tells each byte of a run
/// whether that first byte's place was odd or even.
#[inline(always)]
fn trails(could_lead: u64) -> u64 {
    const ODD: u64 = 0xAAAA_AAAA_AAAA_AAAA;
    (could_lead << 1 | ODD).wrapping_sub(could_lead) ^ ODD ^ could_lead
}
