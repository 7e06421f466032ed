//! The reference mappings of the single-byte encodings.

use std::ops::RangeInclusive;

use oem_cp::code_table::{DECODING_TABLE_CP_MAP, ENCODING_TABLE_CP_MAP};

use super::ebcdic;
use super::whatwg::{self, Codec};

/// Where a code page's mapping is stated.
pub(super) enum Page {
    Web(Codec),
    /// A Windows page without the printable characters that it added at these bytes.
    Narrow(Codec, RangeInclusive<u8>),
    /// A DOS page, by number.
    Dos(u16),
    /// EBCDIC 037.
    Ebcdic,
    /// Another page, with some bytes given new characters.
    Patched(&'static Page, &'static [(u8, char)]),
}

/// Ukrainian DOS.
#[rustfmt::skip]
pub(super) const CP1125: Page = Page::Patched(&Page::Dos(866), &[
    (0xF2, 'Ґ'), (0xF3, 'ґ'), (0xF4, 'Є'), (0xF5, 'є'),
    (0xF6, 'І'), (0xF7, 'і'), (0xF8, 'Ї'), (0xF9, 'ї'),
]);

impl Page {
    pub fn read(&self, byte: u8) -> Option<char> {
        match self {
            Self::Web(codec) => whatwg::read(codec, byte.into()),
            Self::Narrow(_, added) if added.contains(&byte) => None,
            Self::Narrow(codec, _) => whatwg::read(codec, byte.into()),
            Self::Dos(number) => {
                let c = DECODING_TABLE_CP_MAP[number].decode_char_checked(byte)?;
                // oem_cp fills unassigned bytes with C1 controls. Other codecs do so in 720 alone.
                (byte.is_ascii() || !c.is_control() || *number == 720).then_some(c)
            }
            Self::Ebcdic => Some(ebcdic::IBM037[usize::from(byte)].into()),
            Self::Patched(base, patches) => match patches.iter().find(|patch| patch.0 == byte) {
                Some(&(_, c)) => Some(c),
                None => base.read(byte),
            },
        }
    }

    pub fn write(&self, c: char) -> Option<u8> {
        let byte = match self {
            Self::Web(codec) | Self::Narrow(codec, _) => whatwg::write(codec, c)? as u8,
            Self::Dos(number) => oem_cp::encode_char_checked(c, ENCODING_TABLE_CP_MAP[number])?,
            Self::Ebcdic => memchr::memchr(c.try_into().ok()?, &ebcdic::IBM037)? as u8,
            Self::Patched(base, patches) => match patches.iter().find(|patch| patch.1 == c) {
                Some(&(byte, _)) => byte,
                None => base.write(c)?,
            },
        };
        (self.read(byte) == Some(c)).then_some(byte)
    }
}
