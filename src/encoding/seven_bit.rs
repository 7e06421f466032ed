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

/// A sequence of bytes, the set in force after it, and the text that it stands for.
type Escape = (&'static [u8], Set, &'static str);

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
            (Self::Hz, Double) => &[(b"~}", Ascii, "")],
            (Self::Hz, _) => &[(b"~{", Double, ""), (b"~~", Ascii, "~"), (b"~\n", Ascii, "")],
            (Self::Iso2022Jp, _) => &[
                (b"\x1B(B", Ascii, ""),
                (b"\x1B$B", Double, ""),
                (b"\x1B$@", Double, ""),
                (b"\x1B(J", Roman, ""),
                (b"\x1B(I", Katakana, ""),
            ],
            // Korean mailers often stay shifted across the space between two words.
            (Self::Iso2022Kr, Double) => &[
                (&[SHIFT_IN], Ascii, ""),
                (&[SHIFT_OUT], Double, ""),
                (b" ", Double, " "),
                (b"\t", Double, "\t"),
            ],
            (Self::Iso2022Kr, _) => {
                &[(&[SHIFT_OUT], Double, ""), (&[SHIFT_IN], Ascii, ""), (KOREAN_HEADER, Ascii, "")]
            }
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

    /// Decodes up to the first fault. `decode_euc` reads the double-byte runs.
    pub fn decode(
        self,
        set: &mut Set,
        bytes: &[u8],
        text: &mut String,
        decode_euc: impl Fn(&[u8], &mut String) -> Decoded,
    ) -> Decoded {
        let mut euc = [0; 128];
        let mut at = 0;
        while at < bytes.len() {
            let rest = &bytes[at..];
            let escapes = self.escapes(*set);
            if let Some((escape, next, meaning)) = escapes.iter().find(|e| rest.starts_with(e.0)) {
                *set = *next;
                text.push_str(meaning);
                at += escape.len();
                continue;
            }
            let len = if *set == Set::Double {
                let len = self.lift_pairs(rest, &mut euc);
                let decoded = decode_euc(&euc[..len], text).after(at);
                if decoded.malformed.is_some() {
                    return decoded;
                }
                len
            } else {
                self.decode_singles(*set, rest, text)
            };
            if len == 0 {
                let is_lead = *set == Set::Double && rest.len() == 1 && rest[0].is_ascii_graphic();
                return match is_lead || escapes.iter().any(|e| e.0.starts_with(rest)) {
                    true => Decoded::truncated(at, rest.len()),
                    false => Decoded::invalid(at, 1),
                };
            }
            at += len;
        }
        Decoded::sound(at)
    }

    /// Copies the leading double-byte codes to `euc` with their high bits on.
    fn lift_pairs(self, bytes: &[u8], euc: &mut [u8]) -> usize {
        let mut len = 0;
        for (&[lead, trail], slot) in bytes.as_chunks().0.iter().zip(euc.as_chunks_mut().0) {
            if !lead.is_ascii_graphic() || !trail.is_ascii_graphic() || self.is_reserved(lead) {
                break;
            }
            *slot = [lead | 0x80, trail | 0x80];
            len += 2;
        }
        len
    }

    fn decode_singles(self, set: Set, bytes: &[u8], text: &mut String) -> usize {
        let read = |&byte: &u8| match (set, byte) {
            (Set::Katakana, 0x21..=0x5F) => char::from_u32(0xFF61 + u32::from(byte - 0x21)),
            (Set::Katakana, _) => None,
            (Set::Roman, b'\\') => Some('¥'),
            (Set::Roman, b'~') => Some('‾'),
            _ => (byte.is_ascii() && !self.is_reserved(byte)).then_some(byte.into()),
        };
        bytes.iter().map_while(read).map(|c| text.push(c)).count()
    }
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
