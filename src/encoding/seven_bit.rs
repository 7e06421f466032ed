//! HZ (RFC 1843), ISO-2022-KR (RFC 1557) and ISO-2022-JP (RFC 1468, as browsers extend it).
//!
//! Each shifts between ASCII and a double-byte set, whose codes are those of an EUC encoding with
//! the high bits cleared. So only the shifts are handled here, and the EUC codec does the rest.

use super::{Decoded, Encoding};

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

/// A sequence of bytes, the set in force after it, and the ASCII character that it stands for.
type Escape = (&'static [u8], Set, Option<u8>);

/// How many bytes of EUC are decoded at once. After a fault, as many may be made again.
const BATCH: usize = 1024;

impl SevenBit {
    /// The encoding that has the double-byte set with its high bits on.
    pub fn euc(self) -> Encoding {
        match self {
            Self::Hz => Encoding::GB2312,
            Self::Iso2022Jp => Encoding::EUC_JP,
            Self::Iso2022Kr => Encoding::EUC_KR,
        }
    }

    /// Whether an ASCII byte can only be, or begin, an escape.
    fn is_reserved(self, byte: u8) -> bool {
        match self {
            Self::Hz => byte == b'~',
            _ => matches!(byte, ESC | SHIFT_OUT | SHIFT_IN),
        }
    }

    /// The escapes that may be read while `set` is in force.
    fn escapes(self, set: Set) -> &'static [Escape] {
        use Set::{Ascii, Double, Katakana, Roman};
        match (self, set) {
            (Self::Hz, Double) => &[(b"~}", Ascii, None)],
            (Self::Hz, _) => {
                &[(b"~{", Double, None), (b"~~", Ascii, Some(b'~')), (b"~\n", Ascii, None)]
            }
            (Self::Iso2022Jp, _) => &[
                (b"\x1B(B", Ascii, None),
                (b"\x1B$B", Double, None),
                (b"\x1B$@", Double, None),
                (b"\x1B(J", Roman, None),
                (b"\x1B(I", Katakana, None),
            ],
            // Korean mailers often stay shifted across the space between two words.
            (Self::Iso2022Kr, Double) => &[
                (&[SHIFT_IN], Ascii, None),
                (&[SHIFT_OUT], Double, None),
                (b" ", Double, Some(b' ')),
                (b"\t", Double, Some(b'\t')),
            ],
            (Self::Iso2022Kr, _) => &[
                (&[SHIFT_OUT], Double, None),
                (&[SHIFT_IN], Ascii, None),
                (KOREAN_HEADER, Ascii, None),
            ],
        }
    }

    /// The escape that is written to choose `set`.
    fn shift(self, set: Set) -> &'static [u8] {
        match (self, set) {
            (Self::Hz, Set::Double) => b"~{",
            (Self::Hz, _) => b"~}",
            (Self::Iso2022Jp, Set::Double) => b"\x1B$B",
            (Self::Iso2022Jp, Set::Roman) => b"\x1B(J",
            (Self::Iso2022Jp, _) => b"\x1B(B",
            (Self::Iso2022Kr, Set::Double) => &[SHIFT_OUT],
            (Self::Iso2022Kr, _) => &[SHIFT_IN],
        }
    }

    /// The set that has a character, and its code there.
    #[inline]
    pub fn write(self, c: char, euc_code: impl Fn(char) -> Option<u32>) -> Option<(Set, u32)> {
        let code = match (self, c) {
            (Self::Hz, '~') => return Some((Set::Ascii, 0x7E7E)),
            (_, '\0'..='\x7F') => {
                return (!self.is_reserved(c as u8)).then_some((Set::Ascii, c.into()));
            }
            (Self::Iso2022Jp, '¥') => return Some((Set::Roman, 0x5C)),
            (Self::Iso2022Jp, '‾') => return Some((Set::Roman, 0x7E)),
            (Self::Iso2022Jp, _) => match euc_code(c)? {
                // There is no shift to JIS X 0212, but the vendor rows have some of it.
                0x8F_0000.. => super::whatwg::write(encoding_rs::EUC_JP, c)?,
                code => code,
            },
            _ => euc_code(c)?,
        };
        (code >> 8 >= 0xA1 && code & 0xFF >= 0xA1).then_some((Set::Double, code & 0x7F7F))
    }

    /// Decodes up to the first fault, by way of EUC.
    pub fn decode(
        self,
        set: &mut Set,
        bytes: &[u8],
        text: &mut String,
        decode_euc: impl Fn(&[u8], &mut String) -> Decoded,
    ) -> Decoded {
        let mut euc = [0; BATCH];
        let mut at = 0;
        while let rest @ [first, ..] = &bytes[at..] {
            let set_before = *set;
            let (read, written) = self.lift(set, rest, &mut euc);
            let decoded = decode_euc(&euc[..written], text);
            if let Some(fault) = decoded.malformed {
                // Lifting just as far again finds the fault's place, and the set in force there.
                *set = set_before;
                let (read, _) = self.lift(set, rest, &mut euc[..decoded.read]);
                return Decoded::invalid(at + read - fault.len, fault.len);
            }
            at += read;
            if read > 0 {
                continue;
            }
            match (*set, first) {
                (Set::Roman, b'\\') => text.push('¥'),
                (Set::Roman, b'~') => text.push('‾'),
                (Set::Double, 0x21..=0x7E) if rest.len() == 1 => return Decoded::truncated(at, 1),
                _ if self.escapes(*set).iter().any(|escape| escape.0.starts_with(rest)) => {
                    return Decoded::truncated(at, rest.len());
                }
                _ => return Decoded::invalid(at, 1),
            }
            at += 1;
        }
        Decoded::sound(at)
    }

    /// Rewrites `bytes` as EUC until `euc` is full, or up to something that EUC cannot say.
    /// Returns the numbers of bytes read and written.
    fn lift(self, set: &mut Set, bytes: &[u8], euc: &mut [u8]) -> (usize, usize) {
        // Each arm makes the scheme a constant, and so its escapes a few comparisons.
        match self {
            Self::Hz => Self::Hz.lift_inline(set, bytes, euc),
            Self::Iso2022Jp => Self::Iso2022Jp.lift_inline(set, bytes, euc),
            Self::Iso2022Kr => Self::Iso2022Kr.lift_inline(set, bytes, euc),
        }
    }

    #[inline(always)]
    fn lift_inline(self, set: &mut Set, bytes: &[u8], euc: &mut [u8]) -> (usize, usize) {
        let (mut read, mut written) = (0, 0);
        loop {
            let (taken, made) = self.lift_run(*set, &bytes[read..], &mut euc[written..]);
            read += taken;
            written += made;
            let find = |set| self.escapes(set).iter().find(|e| bytes[read..].starts_with(e.0));
            let escape = if *set == Set::Double { find(Set::Double) } else { find(Set::Ascii) };
            let (Some(&(escape, next, meaning)), Some(slot)) = (escape, euc.get_mut(written))
            else {
                return (read, written);
            };
            *set = next;
            read += escape.len();
            if let Some(byte) = meaning {
                *slot = byte;
                written += 1;
            }
        }
    }

    /// Lifts the characters before the next escape.
    #[inline(always)]
    fn lift_run(self, set: Set, bytes: &[u8], euc: &mut [u8]) -> (usize, usize) {
        let is_plain = |byte: u8| byte.is_ascii() && !self.is_reserved(byte);
        match set {
            Set::Ascii => map_codes(bytes, euc, |[byte]| is_plain(byte).then_some([byte])),
            Set::Roman => map_codes(bytes, euc, |[byte]| {
                (is_plain(byte) && byte != b'\\' && byte != b'~').then_some([byte])
            }),
            Set::Katakana => map_codes(bytes, euc, |[byte]| {
                (0x21..=0x5F).contains(&byte).then_some([0x8E, byte | 0x80])
            }),
            Set::Double => map_codes(bytes, euc, |[lead, trail]| {
                (is_plain(lead) && lead.is_ascii_graphic() && trail.is_ascii_graphic())
                    .then_some([lead | 0x80, trail | 0x80])
            }),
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

/// What a seven-bit encoder has written so far.
#[derive(Default)]
pub(super) struct Writer {
    started: bool,
    set: Set,
}

impl Writer {
    /// Encodes up to the first missing character, and returns the length of the text before it.
    pub fn encode(
        &mut self,
        scheme: SevenBit,
        text: &str,
        bytes: &mut Vec<u8>,
        euc_code: impl Fn(char) -> Option<u32>,
    ) -> usize {
        if scheme == SevenBit::Iso2022Kr && !self.started && !text.is_empty() {
            bytes.extend_from_slice(KOREAN_HEADER);
            self.started = true;
        }
        for (at, c) in text.char_indices() {
            let Some((set, code)) = scheme.write(c, &euc_code) else { return at };
            self.shift(scheme, set, bytes);
            bytes.extend(super::whatwg::code_bytes(code));
        }
        text.len()
    }

    pub fn shift(&mut self, scheme: SevenBit, set: Set, bytes: &mut Vec<u8>) {
        if self.set != set {
            self.set = set;
            bytes.extend_from_slice(scheme.shift(set));
        }
    }
}
