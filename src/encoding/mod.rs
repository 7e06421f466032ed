//! Encodings by name, and the codecs that read and write them.
//!
//! An [`Encoding`] makes a [`Decoder`] or an [`Encoder`]. Both take a stream chunk by chunk, and
//! both are exact: a fault is reported and never papered over, and whatever an encoder writes
//! reads back as the same text.
//!
//! ```
//! use charsetd::encoding::Encoding;
//!
//! let sjis = Encoding::for_source("cp932").unwrap();
//! assert_eq!(sjis.decode_all(b"\x93\x8C\x8B\x9E").unwrap(), "東京");
//! // Many libraries would write a backslash.
//! assert_eq!(sjis.find_missing("100¥"), Some(3));
//! ```

mod big5;
mod catalog;
mod decoder;
mod ebcdic;
mod encoder;
mod kernel;
mod labels;
mod multi_byte;
mod seven_bit;
mod single_byte;
mod unicode;
mod whatwg;

use std::sync::OnceLock;

use catalog::{CATALOG, COUNT, Entry, Form, Id};
pub use decoder::{Decoded, Decoder, Malformed};
pub use encoder::{Encoded, Encoder};
pub use kernel::{Route, find_high_byte, find_window, vectorized};

/// A character encoding. It is displayed and serialized as its [name](Self::name).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Encoding(Id);

impl Encoding {
    /// Every encoding, the narrow targets included.
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOG.iter().map(|entry| entry.encoding)
    }

    /// The WHATWG name, or else the IANA name.
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// The encoding whose byte order mark starts `head`, and the mark's length.
    pub fn for_bom(head: &[u8]) -> Option<(Self, usize)> {
        // UTF-32LE's mark begins with UTF-16LE's.
        [Self::UTF_32LE, Self::UTF_32BE, Self::UTF_16LE, Self::UTF_16BE, Self::UTF_8]
            .into_iter()
            .find_map(|encoding| {
                let bom = encoding.bom()?;
                head.starts_with(bom).then_some((encoding, bom.len()))
            })
    }

    /// The byte order mark, for the encodings that have one.
    pub fn bom(self) -> Option<&'static [u8]> {
        match self {
            Self::UTF_8 => Some(b"\xEF\xBB\xBF"),
            Self::UTF_16LE => Some(b"\xFF\xFE"),
            Self::UTF_16BE => Some(b"\xFE\xFF"),
            Self::UTF_32LE => Some(b"\xFF\xFE\0\0"),
            Self::UTF_32BE => Some(b"\0\0\xFE\xFF"),
            _ => None,
        }
    }

    /// What a narrow target is read as, since files so labelled often hold the superset. Any
    /// other encoding is its own widest.
    pub fn widest(self) -> Self {
        match self {
            Self::US_ASCII | Self::ISO_8859_1 => Self::WINDOWS_1252,
            Self::ISO_8859_9 => Self::WINDOWS_1254,
            Self::ISO_8859_11 | Self::TIS_620 => Self::WINDOWS_874,
            Self::GB2312 => Self::GBK,
            _ => self,
        }
    }

    /// Whether this is UTF-8, UTF-16 or UTF-32, and so can write any text.
    pub fn is_unicode(self) -> bool {
        matches!(self.form(), Form::Utf8 | Form::Utf16(_) | Form::Utf32(_))
    }

    /// Whether this is UTF-16 or UTF-32.
    pub fn is_wide(self) -> bool {
        matches!(self.form(), Form::Utf16(_) | Form::Utf32(_))
    }

    /// Whether ASCII text is the same bytes in this encoding, and those bytes the same text.
    pub fn is_ascii_compatible(self) -> bool {
        match self.form() {
            Form::Utf8 | Form::MultiByte(_) => true,
            // IBM864 has the Arabic percent sign in the place of `%`.
            Form::SingleByte(_) => !self.is_ebcdic() && self != Self::IBM864,
            _ => false,
        }
    }

    /// Whether what a byte means depends on an earlier shift, as in HZ and ISO-2022.
    pub fn is_stateful(self) -> bool {
        matches!(self.form(), Form::SevenBit(_))
    }

    /// Whether this is one of the Japanese encodings, which are built on JIS X 0208.
    pub fn is_jis(self) -> bool {
        matches!(self, Self::SHIFT_JIS | Self::EUC_JP | Self::ISO_2022_JP)
    }

    /// Whether this is one of IBM's mainframe pages.
    pub fn is_ebcdic(self) -> bool {
        matches!(self, Self::IBM037 | Self::IBM273 | Self::IBM500 | Self::IBM1047 | Self::IBM1140)
    }

    /// The character of each byte, for a single-byte encoding.
    pub fn single_byte_table(self) -> Option<&'static [Option<char>; 256]> {
        static TABLES: [OnceLock<Box<[Option<char>; 256]>>; COUNT] =
            [const { OnceLock::new() }; COUNT];
        let Form::SingleByte(page) = self.form() else { return None };
        let build = || Box::new(std::array::from_fn(|byte| page.read(byte as u8)));
        Some(TABLES[self.index()].get_or_init(build))
    }

    fn index(self) -> usize {
        self.0 as usize
    }

    fn entry(self) -> &'static Entry {
        &CATALOG[self.index()]
    }

    fn form(self) -> &'static Form {
        &self.entry().form
    }
}
