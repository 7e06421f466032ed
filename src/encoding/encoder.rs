//! From text to bytes, chunk by chunk.

use super::big5::HKSCS_SEQUENCES;
use super::catalog::Form;
use super::seven_bit::{Set, Writer};
use super::whatwg::code_bytes;
use super::{Encoding, unicode};

/// Writes one stream of text, exactly: its bytes read back as the same text. It adds no byte
/// order mark.
pub struct Encoder {
    encoding: Encoding,
    shifts: Writer,
}

/// How far a call to [`Encoder::encode`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoded {
    /// The length of the text taken, the missing character included.
    pub read: usize,
    /// The character that the encoding lacks, which stopped the encoder.
    pub missing: Option<char>,
}

impl Encoder {
    /// Appends the bytes of `text` to `bytes`, and stops after the first missing character.
    ///
    /// The `last` chunk, which may be empty, returns a stateful encoding to ASCII. In any other,
    /// Big5-HKSCS leaves a final `Ê` or `ê` unread, to be offered again with what follows: a
    /// combining mark would share its code.
    pub fn encode(&mut self, text: &str, last: bool, bytes: &mut Vec<u8>) -> Encoded {
        let text = match self.encoding {
            Encoding::BIG5_HKSCS if !last => text.strip_suffix(['Ê', 'ê']).unwrap_or(text),
            _ => text,
        };
        let written = match self.encoding.form() {
            Form::SevenBit(scheme) => {
                let written = self.shifts.encode(*scheme, text, bytes);
                if last && written == text.len() {
                    self.shifts.shift(*scheme, Set::Ascii, bytes);
                }
                written
            }
            _ => encode_by_reference(self.encoding, text, bytes),
        };
        let missing = text[written..].chars().next();
        Encoded { read: written + missing.map_or(0, char::len_utf8), missing }
    }
}

/// Encodes up to the first missing character, and returns the length of the text before it.
fn encode_by_reference(encoding: Encoding, text: &str, bytes: &mut Vec<u8>) -> usize {
    match encoding.form() {
        Form::Utf8 => bytes.extend_from_slice(text.as_bytes()),
        Form::Utf16(order) => unicode::encode_utf16(*order, text, bytes),
        Form::Utf32(order) => unicode::encode_utf32(*order, text, bytes),
        _ => {
            let mut rest = text;
            while let Some((len, code)) = encoding.next_code(rest) {
                bytes.extend(code_bytes(code));
                rest = &rest[len..];
            }
            return text.len() - rest.len();
        }
    }
    text.len()
}

impl Encoding {
    /// An encoder at the start of a stream.
    pub fn encoder(self) -> Encoder {
        Encoder { encoding: self, shifts: Writer::default() }
    }

    /// The bytes of `text`, if no character is missing.
    pub fn encode_all(self, text: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.encoder().encode(text, true, &mut bytes).missing.is_none().then_some(bytes)
    }

    /// Whether the character can be written on its own.
    pub fn can_write(self, c: char) -> bool {
        match self.form() {
            Form::SevenBit(scheme) => scheme.write(c).is_some(),
            _ => self.is_unicode() || self.code(c).is_some(),
        }
    }

    /// The offset of the first character that cannot be written.
    pub fn find_missing(self, text: &str) -> Option<usize> {
        if self.is_unicode() {
            return None;
        }
        let encoded = self.encoder().encode(text, true, &mut Vec::new());
        encoded.missing.map(|c| encoded.read - c.len_utf8())
    }

    /// A character's code in a single-byte or multi-byte encoding.
    pub(super) fn code(self, c: char) -> Option<u32> {
        match self.form() {
            _ if c.is_ascii() && self.is_ascii_compatible() => Some(c.into()),
            Form::SingleByte(page) => page.write(c).map(u32::from),
            Form::MultiByte(codec) => codec.write(c),
            _ => None,
        }
    }

    /// The code for the start of `text`, and the length of the text that it covers.
    fn next_code(self, text: &str) -> Option<(usize, u32)> {
        if self == Self::BIG5_HKSCS
            && let Some((sequence, code)) = HKSCS_SEQUENCES.iter().find(|s| text.starts_with(s.0))
        {
            return Some((sequence.len(), *code));
        }
        let c = text.chars().next()?;
        Some((c.len_utf8(), self.code(c)?))
    }
}
