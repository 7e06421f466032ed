//! Reads a seven-bit encoding by lifting it into EUC.

use super::{KOREAN_HEADER, SHIFT_IN, SHIFT_OUT, Set, SevenBit, State, map_codes};
use crate::encoding::Decoded;

/// A sequence of bytes, the set in force after it, and the ASCII character that it stands for.
type Escape = (&'static [u8], Set, Option<u8>);

/// How many bytes of EUC are decoded at once. After a fault, as many may be made again.
const BATCH: usize = 1024;

impl SevenBit {
    /// Decodes up to the first fault, by way of EUC.
    pub fn decode(
        self,
        state: &mut State,
        bytes: &[u8],
        text: &mut String,
        decode_euc: impl Fn(&[u8], &mut String) -> Decoded,
    ) -> Decoded {
        let State { set, started } = state;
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
            *started |= read > 0;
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
        match set {
            Set::Ascii => map_codes(bytes, euc, |[byte]| self.is_plain(byte).then_some([byte])),
            Set::Roman => map_codes(bytes, euc, |[byte]| {
                (self.is_plain(byte) && byte != b'\\' && byte != b'~').then_some([byte])
            }),
            Set::Katakana => map_codes(bytes, euc, |[byte]| {
                (0x21..=0x5F).contains(&byte).then_some([0x8E, byte | 0x80])
            }),
            Set::Double => map_codes(bytes, euc, |[lead, trail]| {
                (self.is_plain(lead) && lead.is_ascii_graphic() && trail.is_ascii_graphic())
                    .then_some([lead | 0x80, trail | 0x80])
            }),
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
}
