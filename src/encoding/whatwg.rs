//! encoding_rs, the reference for WHATWG's encodings, made to keep nothing between calls.

use encoding_rs::{DecoderResult, EncoderResult};

use super::Decoded;

pub(super) type Codec = &'static encoding_rs::Encoding;

/// The most bytes that one character takes, in any of these encodings and in UTF-8.
const LONGEST: usize = 4;

/// Decodes up to the first fault. Input that ends inside a character is one.
pub(super) fn decode(codec: Codec, bytes: &[u8], text: &mut String) -> Decoded {
    let mut decoder = codec.new_decoder_without_bom_handling();
    // Given the string itself, encoding_rs touches every page of its spare capacity, which makes
    // a run of faults take quadratic time.
    let mut buffer = [0; 1024];
    let buffer = simdutf8::basic::from_utf8_mut(&mut buffer).expect("zeros are UTF-8");
    let (mut result, mut read) = (DecoderResult::OutputFull, 0);
    while result == DecoderResult::OutputFull {
        let (taken, written);
        (result, taken, written) =
            decoder.decode_to_str_without_replacement(&bytes[read..], buffer, true);
        text.push_str(&buffer[..written]);
        read += taken;
    }
    let DecoderResult::Malformed(len, read_past) = result else { return Decoded::sound(read) };
    let start = read - usize::from(len + read_past);
    if is_incomplete(codec, &bytes[start..]) {
        Decoded::truncated(start, bytes.len() - start)
    } else {
        Decoded::invalid(start, len.into())
    }
}

fn is_incomplete(codec: Codec, tail: &[u8]) -> bool {
    let mut decoder = codec.new_decoder_without_bom_handling();
    let (result, _, written) =
        decoder.decode_to_utf16_without_replacement(tail, &mut [0; LONGEST], false);
    result == DecoderResult::InputEmpty && written == 0
}

/// The bytes of a code, which is written as the standards do: `0xA440` is `A4` and then `40`.
pub(super) fn code_bytes(code: u32) -> impl Iterator<Item = u8> {
    code.to_be_bytes().into_iter().skip((code | 1).leading_zeros() as usize / 8)
}

/// The character of a code, if it stands for exactly one.
pub(super) fn read(codec: Codec, code: u32) -> Option<char> {
    let bytes = &code.to_be_bytes()[LONGEST - code_bytes(code).count()..];
    let mut units = [0; LONGEST];
    let mut decoder = codec.new_decoder_without_bom_handling();
    let (result, _, len) = decoder.decode_to_utf16_without_replacement(bytes, &mut units, true);
    let mut chars = char::decode_utf16(units[..len].iter().copied());
    let c = chars.next()?.ok()?;
    (result == DecoderResult::InputEmpty && chars.next().is_none()).then_some(c)
}

/// The code of a character, if it reads back as that character: the standard has Shift_JIS write
/// `¥` as a backslash, for one.
pub(super) fn write(codec: Codec, c: char) -> Option<u32> {
    let mut bytes = [0; 2 * LONGEST];
    let (result, _, len) = codec.new_encoder().encode_from_utf8_without_replacement(
        c.encode_utf8(&mut [0; LONGEST]),
        &mut bytes,
        true,
    );
    let code = bytes[..len].iter().fold(0, |code, &byte| code << 8 | u32::from(byte));
    (result == EncoderResult::InputEmpty && read(codec, code) == Some(c)).then_some(code)
}

/// Characters that encoding_rs reads and will not write, found by reading their codes.
pub(super) struct Supplement(Vec<(char, u32)>);

impl Supplement {
    pub fn new(codec: Codec, codes: impl Iterator<Item = u32>) -> Self {
        let mut pairs: Vec<_> = codes.filter_map(|code| Some((read(codec, code)?, code))).collect();
        pairs.sort_unstable();
        Self(pairs)
    }

    /// The lowest code of the character.
    pub fn write(&self, c: char) -> Option<u32> {
        let &(found, code) = self.0.get(self.0.partition_point(|&(other, _)| other < c))?;
        (found == c).then_some(code)
    }
}
