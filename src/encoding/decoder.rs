//! From bytes to text, chunk by chunk.

use super::catalog::Form;
use super::kernel::Kernel;
use super::seven_bit::State;
use super::{Encoding, Route, unicode, whatwg};

/// Reads one stream of bytes. It knows nothing of byte order marks.
#[derive(Clone)]
pub struct Decoder {
    encoding: Encoding,
    /// `None` leaves the choice to each call.
    route: Option<Route>,
    state: State,
}

/// How far a call to [`Decoder::decode`] got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Decoded {
    /// The number of bytes taken, the malformed ones included.
    pub read: usize,
    /// The fault that stopped the decoder.
    pub malformed: Option<Malformed>,
}

/// Bytes that are not a character. They end at [`Decoded::read`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Malformed {
    /// The number of bytes.
    pub len: usize,
    /// Whether the input ended inside a character.
    pub truncated: bool,
}

impl Decoded {
    pub(super) fn sound(read: usize) -> Self {
        Self { read, malformed: None }
    }

    pub(super) fn invalid(start: usize, len: usize) -> Self {
        Self { read: start + len, malformed: Some(Malformed { len, truncated: false }) }
    }

    pub(super) fn truncated(start: usize, len: usize) -> Self {
        Self { read: start + len, malformed: Some(Malformed { len, truncated: true }) }
    }

    /// The result for input that goes on, where a character cut at the end is no fault.
    fn without_cut_tail(self) -> Self {
        match self.malformed {
            Some(Malformed { len, truncated: true }) => Self::sound(self.read - len),
            _ => self,
        }
    }

    /// The same result, counted from `len` bytes earlier.
    pub(super) fn after(self, len: usize) -> Self {
        Self { read: len + self.read, ..self }
    }
}

impl Decoder {
    /// Appends the text of `bytes` to `text`, and stops after the first fault.
    ///
    /// Unless this is the `last` chunk, an incomplete character at its end is left unread, to be
    /// offered again with what follows. After a fault, carry on from [`Decoded::read`].
    pub fn decode(&mut self, bytes: &[u8], last: bool, text: &mut String) -> Decoded {
        let decoded = match self.encoding.form() {
            Form::Utf8 if self.route != Some(Route::REFERENCE) => decode_utf8(bytes, text),
            Form::SevenBit(scheme) => {
                let kernel = Kernel::decoding(scheme.euc(), self.route, bytes.len());
                let decode_euc = |euc: &_, text: &mut _| decode(scheme.euc(), kernel, euc, text);
                scheme.decode(&mut self.state, bytes, text, decode_euc)
            }
            _ => {
                let kernel = Kernel::decoding(self.encoding, self.route, bytes.len());
                decode(self.encoding, kernel, bytes, text)
            }
        };
        if last { decoded } else { decoded.without_cut_tail() }
    }

    /// Steps over `bytes` without reading them, if the encoder writes just these for `text` from
    /// where this decoder stands. That shows that they hold `text`, by tables that no decoder uses.
    ///
    /// False proves nothing: duplicate codes and other shifts can spell the same text. `scratch`
    /// is overwritten.
    pub fn skip_if_written_for(&mut self, text: &str, bytes: &[u8], scratch: &mut Vec<u8>) -> bool {
        let mut encoder = self.encoding.encoder();
        encoder.state = self.state;
        scratch.clear();
        let encoded = encoder.encode(text, !self.encoding.is_stateful(), scratch);
        let same = encoded.missing.is_none() && scratch == bytes;
        if same {
            self.state = encoder.state;
        }
        same
    }
}

/// Decodes an encoding that has no state, taking turns between the kernel and the reference.
fn decode(encoding: Encoding, kernel: Option<Kernel>, bytes: &[u8], text: &mut String) -> Decoded {
    // The reference's turn doubles while the kernel is stopped often, as by emoji.
    const OFTEN: usize = 128;
    const SHORTEST_TURN: usize = 16;
    const LONGEST_TURN: usize = 4096;
    let Some(kernel) = kernel else { return decode_by_reference(encoding, bytes, text) };
    let (mut at, mut turn) = (0, SHORTEST_TURN);
    loop {
        let read = kernel.decode(&bytes[at..], text);
        turn = if read < OFTEN { LONGEST_TURN.min(2 * turn) } else { SHORTEST_TURN };
        at += read;
        if at == bytes.len() {
            return Decoded::sound(at);
        }
        let end = bytes.len().min(at + turn);
        let decoded = decode_by_reference(encoding, &bytes[at..end], text).after(at);
        let decoded = if end == bytes.len() { decoded } else { decoded.without_cut_tail() };
        if decoded.malformed.is_some() {
            return decoded;
        }
        at = decoded.read;
    }
}

fn decode_utf8(bytes: &[u8], text: &mut String) -> Decoded {
    let error = match simdutf8::compat::from_utf8(bytes) {
        Ok(valid) => {
            text.push_str(valid);
            return Decoded::sound(bytes.len());
        }
        Err(error) => error,
    };
    let start = decode_utf8(&bytes[..error.valid_up_to()], text).read;
    match error.error_len() {
        Some(len) => Decoded::invalid(start, len),
        None => Decoded::truncated(start, bytes.len() - start),
    }
}

fn decode_by_reference(encoding: Encoding, bytes: &[u8], text: &mut String) -> Decoded {
    match encoding.form() {
        Form::Utf8 => whatwg::decode(encoding_rs::UTF_8, bytes, text),
        Form::Utf16(order) => unicode::decode_utf16(*order, bytes, text),
        Form::Utf32(order) => unicode::decode_utf32(*order, bytes, text),
        Form::MultiByte(codec) => codec.decode(bytes, text),
        Form::SingleByte(_) => {
            let table = encoding.single_byte_table().expect("the encoding is single-byte");
            for (at, &byte) in bytes.iter().enumerate() {
                let Some(c) = table[usize::from(byte)] else { return Decoded::invalid(at, 1) };
                text.push(c);
            }
            Decoded::sound(bytes.len())
        }
        _ if bytes.is_empty() => Decoded::sound(0),
        _ => Decoded::invalid(0, bytes.len()),
    }
}

impl Encoding {
    /// A decoder that takes the fast route.
    pub fn decoder(self) -> Decoder {
        Decoder { encoding: self, route: None, state: State::default() }
    }

    /// A decoder that keeps to one route.
    pub fn decoder_on(self, route: Route) -> Decoder {
        Decoder { route: Some(route), ..self.decoder() }
    }

    /// A slower decoder with the same results, which uses none of the fast route's tables and
    /// kernels, and so can check them.
    pub fn reference_decoder(self) -> Decoder {
        self.decoder_on(Route::REFERENCE)
    }

    /// The text of `bytes`, if they are all valid.
    pub fn decode_all(self, bytes: &[u8]) -> Option<String> {
        let mut text = String::new();
        self.decoder().decode(bytes, true, &mut text).malformed.is_none().then_some(text)
    }

    /// The text of `bytes`, with U+FFFD for each fault.
    pub fn decode_lossy(self, mut bytes: &[u8]) -> String {
        let mut decoder = self.decoder();
        let mut text = String::new();
        while let Decoded { read, malformed: Some(_) } = decoder.decode(bytes, true, &mut text) {
            text.push(char::REPLACEMENT_CHARACTER);
            bytes = &bytes[read..];
        }
        text
    }
}
