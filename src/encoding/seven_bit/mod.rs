//! HZ (RFC 1843), ISO-2022-KR (RFC 1557) and ISO-2022-JP (RFC 1468, as browsers extend it).
//!
//! Each shifts between ASCII and a double-byte set, whose codes are those of an EUC encoding with
//! the high bits cleared. So only the shifts are handled here, and the EUC codec does the rest.

mod read;
mod write;

use super::Encoding;

const ESC: u8 = 0x1B;
const SHIFT_OUT: u8 = 0x0E;
const SHIFT_IN: u8 = 0x0F;

/// ISO-2022-KR announces its double-byte set once, before any text.
const KOREAN_HEADER: &[u8] = b"\x1B$)C";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SevenBit {
    Hz,
    Iso2022Jp,
    Iso2022Kr,
}

/// The character set that the last shift chose.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Set {
    #[default]
    Ascii,
    /// JIS X 0201's ASCII, with `¥` for `\` and `‾` for `~`.
    Roman,
    /// JIS X 0201's half-width katakana.
    Katakana,
    Double,
}

/// Where a stream stands.
#[derive(Clone, Copy, Default)]
pub(super) struct State {
    set: Set,
    started: bool,
}

impl SevenBit {
    /// The encoding that has the double-byte set with its high bits on.
    pub fn euc(self) -> Encoding {
        match self {
            Self::Hz => Encoding::GB2312,
            Self::Iso2022Jp => Encoding::EUC_JP,
            Self::Iso2022Kr => Encoding::EUC_KR,
        }
    }

    /// Whether a byte is ASCII that neither is an escape nor begins one.
    #[inline(always)]
    fn is_plain(self, byte: u8) -> bool {
        match self {
            Self::Hz => byte.is_ascii() && byte != b'~',
            _ => byte.is_ascii() && !matches!(byte, ESC | SHIFT_OUT | SHIFT_IN),
        }
    }
}

/// Maps codes of `IN` bytes to codes of `OUT` bytes for as long as it can, and returns the numbers
/// of bytes read and written.
#[inline(always)]
fn map_codes<const IN: usize, const OUT: usize>(
    input: &[u8],
    output: &mut [u8],
    map: impl Fn([u8; IN]) -> Option<[u8; OUT]>,
) -> (usize, usize) {
    let slots = input.as_chunks().0.iter().zip(output.as_chunks_mut().0);
    let count = slots.map_while(|(&code, slot)| map(code).map(|mapped| *slot = mapped)).count();
    (count * IN, count * OUT)
}
