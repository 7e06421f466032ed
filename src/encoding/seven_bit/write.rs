//! Writes a seven-bit encoding by lowering EUC into it.

use super::{KOREAN_HEADER, SHIFT_IN, SHIFT_OUT, Set, SevenBit, State, map_codes};
use crate::encoding::whatwg;

/// How many bytes of text are made into EUC at once. After a stop, as many may be made again.
const BATCH: usize = 512;

impl SevenBit {
    /// Encodes up to the first missing character, and returns the length of the text before it.
    /// `encode_euc` does the same for EUC.
    pub fn encode(
        self,
        state: &mut State,
        text: &str,
        bytes: &mut Vec<u8>,
        encode_euc: impl Fn(&str, &mut Vec<u8>) -> usize,
        euc_code: impl Fn(char) -> Option<u32>,
    ) -> usize {
        if self == Self::Iso2022Kr && !state.started && !text.is_empty() {
            bytes.extend_from_slice(KOREAN_HEADER);
            state.started = true;
        }
        let (mut rest, mut euc) = (text, Vec::new());
        loop {
            euc.clear();
            let len = encode_euc(&rest[..rest.floor_char_boundary(BATCH)], &mut euc);
            rest = &rest[self.lower(state, &euc, bytes).map_or(len, |count| offset(rest, count))..];
            // One character goes by the rules in full, since it may be what stopped the batch.
            let mut characters = rest.chars();
            let Some((set, code)) = characters.next().and_then(|c| self.write(c, &euc_code)) else {
                return text.len() - rest.len();
            };
            self.shift(state, set, bytes);
            bytes.extend(whatwg::code_bytes(code));
            rest = characters.as_str();
        }
    }

    /// Appends the escape that chooses `set`, unless that is in force.
    pub fn shift(self, state: &mut State, set: Set, bytes: &mut Vec<u8>) {
        if std::mem::replace(&mut state.set, set) != set {
            bytes.extend_from_slice(self.escape(set));
        }
    }

    /// Rewrites EUC's plain ASCII and double-byte codes. If something else stops it, it returns
    /// the number of characters before that.
    fn lower(self, state: &mut State, euc: &[u8], bytes: &mut Vec<u8>) -> Option<usize> {
        // Room for an escape of three bytes before each byte.
        let start = bytes.len();
        bytes.resize(start + 4 * euc.len(), 0);
        let (mut rest, mut end, mut count) = (euc, start, 0);
        while let [first, ..] = *rest {
            let set = if first.is_ascii() { Set::Ascii } else { Set::Double };
            let escape = if set == state.set { &[] } else { self.escape(set) };
            let (slot, run) = bytes[end..].split_at_mut(escape.len());
            let (len, _) = match set {
                Set::Double => map_codes(rest, run, |[lead, trail]| {
                    (lead.min(trail) >= 0xA1).then_some([lead & 0x7F, trail & 0x7F])
                }),
                _ => map_codes(rest, run, |[byte]| self.is_plain(byte).then_some([byte])),
            };
            if len == 0 {
                break;
            }
            slot.iter_mut().zip(escape).for_each(|(slot, byte)| *slot = *byte);
            state.set = set;
            end += escape.len() + len;
            count += if set == Set::Double { len / 2 } else { len };
            rest = &rest[len..];
        }
        bytes.truncate(end);
        (!rest.is_empty()).then_some(count)
    }

    /// The escape that is written to choose `set`.
    fn escape(self, set: Set) -> &'static [u8] {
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
    pub fn write(self, c: char, euc_code: impl Fn(char) -> Option<u32>) -> Option<(Set, u32)> {
        let code = match (self, c) {
            (Self::Hz, '~') => return Some((Set::Ascii, 0x7E7E)),
            (_, '\0'..='\x7F') => {
                return self.is_plain(c as u8).then_some((Set::Ascii, c.into()));
            }
            (Self::Iso2022Jp, '¥') => return Some((Set::Roman, 0x5C)),
            (Self::Iso2022Jp, '‾') => return Some((Set::Roman, 0x7E)),
            (Self::Iso2022Jp, _) => match euc_code(c)? {
                // There is no shift to JIS X 0212, but the vendor rows have some of it.
                0x8F_0000.. => whatwg::write(encoding_rs::EUC_JP, c)?,
                code => code,
            },
            _ => euc_code(c)?,
        };
        (code >> 8 >= 0xA1 && code & 0xFF >= 0xA1).then_some((Set::Double, code & 0x7F7F))
    }
}

/// The length of the first `count` characters.
fn offset(text: &str, count: usize) -> usize {
    text.chars().take(count).map(char::len_utf8).sum()
}
