//! From text to bytes, chunk by chunk.

use super::big5::HKSCS_SEQUENCES;
use super::catalog::Form;
use super::kernel::Kernel;
use super::multi_byte::MultiByte;
use super::seven_bit::{Set, State};
use super::whatwg::code_bytes;
use super::{Encoding, Route, unicode};

/// Writes one stream of text, exactly: its bytes read back as the same text. It adds no byte
/// order mark.
pub struct Encoder {
    encoding: Encoding,
    /// `None` leaves the choice to each call.
    route: Option<Route>,
    pub(super) state: State,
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
                let kernel = Kernel::encoding(scheme.euc(), self.route, text.len());
                let euc_code = |c| scheme.euc().code_by(kernel, c);
                let encode_euc = |text: &_, euc: &mut _| encode(scheme.euc(), kernel, text, euc);
                let written = scheme.encode(&mut self.state, text, bytes, encode_euc, euc_code);
                if last && written == text.len() {
                    scheme.shift(&mut self.state, Set::Ascii, bytes);
                }
                written
            }
            _ => {
                let kernel = Kernel::encoding(self.encoding, self.route, text.len());
                encode(self.encoding, kernel, text, bytes)
            }
        };
        let missing = text[written..].chars().next();
        Encoded { read: written + missing.map_or(0, char::len_utf8), missing }
    }
}

/// Encodes up to the first missing character, and returns the length of the text before it.
/// What stops the kernel is left to the reference codec.
fn encode(encoding: Encoding, kernel: Option<Kernel>, text: &str, bytes: &mut Vec<u8>) -> usize {
    let mut at = 0;
    loop {
        at += kernel.map_or(0, |kernel| kernel.encode(&text[at..], bytes));
        match encode_next(encoding, kernel, &text[at..], bytes) {
            Some(len) => at += len,
            None => return at,
        }
    }
}

/// Encodes the start of `text` without the kernel's loop, and returns the length of that start.
fn encode_next(
    encoding: Encoding,
    kernel: Option<Kernel>,
    text: &str,
    bytes: &mut Vec<u8>,
) -> Option<usize> {
    // Characters that stop the kernel come in runs, as emoji do.
    const STRETCH: usize = 32;
    let first = text.chars().next()?;
    let stretch = || &text[..text.floor_char_boundary(STRETCH)];
    let sequence = || HKSCS_SEQUENCES.iter().find(|(sequence, _)| text.starts_with(sequence));
    match encoding.form() {
        Form::Utf8 => {
            bytes.extend_from_slice(text.as_bytes());
            Some(text.len())
        }
        Form::Utf16(order) => {
            unicode::encode_utf16(*order, stretch(), bytes);
            Some(stretch().len())
        }
        Form::Utf32(order) => {
            unicode::encode_utf32(*order, stretch(), bytes);
            Some(stretch().len())
        }
        Form::MultiByte(MultiByte::Hkscs) if let Some((sequence, code)) = sequence() => {
            bytes.extend(code_bytes(*code));
            Some(sequence.len())
        }
        _ => {
            bytes.extend(code_bytes(encoding.code_by(kernel, first)?));
            Some(first.len_utf8())
        }
    }
}

impl Encoding {
    /// An encoder at the start of a stream.
    pub fn encoder(self) -> Encoder {
        Encoder { encoding: self, route: None, state: State::default() }
    }

    /// An encoder that keeps to one route.
    pub fn encoder_on(self, route: Route) -> Encoder {
        Encoder { route: Some(route), ..self.encoder() }
    }

    /// The bytes of `text`, if no character is missing.
    pub fn encode_all(self, text: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.encoder().encode(text, true, &mut bytes).missing.is_none().then_some(bytes)
    }

    /// Whether the character can be written on its own.
    pub fn can_write(self, c: char) -> bool {
        let code = |encoding: Self| encoding.code_by(Kernel::encoding(encoding, None, 1), c);
        match self.form() {
            Form::SevenBit(scheme) => scheme.write(c, |_| code(scheme.euc())).is_some(),
            _ => self.is_unicode() || code(self).is_some(),
        }
    }

    /// The offset of the first character that cannot be written.
    pub fn find_missing(self, text: &str) -> Option<usize> {
        if self.is_unicode() {
            return None;
        }
        // Pieces this short keep the bytes that are thrown away in the cache.
        const PIECE: usize = 8 << 10;
        let (mut encoder, mut bytes, mut at) = (self.encoder(), Vec::new(), 0);
        while at < text.len() {
            let end = text.floor_char_boundary(at + PIECE);
            let encoded = encoder.encode(&text[at..end], end == text.len(), &mut bytes);
            at += encoded.read;
            if let Some(c) = encoded.missing {
                return Some(at - c.len_utf8());
            }
            bytes.clear();
        }
        None
    }

    /// A character's code in a single-byte or multi-byte encoding.
    fn code(self, c: char) -> Option<u32> {
        match self.form() {
            _ if c.is_ascii() && self.is_ascii_compatible() => Some(c.into()),
            Form::SingleByte(page) => page.write(c).map(u32::from),
            Form::MultiByte(codec) => codec.write(c),
            _ => None,
        }
    }

    /// The same code, from the kernel's table if it is there.
    #[inline]
    fn code_by(self, kernel: Option<Kernel>, c: char) -> Option<u32> {
        let Some(kernel) = kernel else { return self.code(c) };
        kernel.code(c).or_else(|| if kernel.lacks(c) { None } else { self.code(c) })
    }
}
