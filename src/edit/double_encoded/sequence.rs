//! Undoes a misreading, one character at a time.

use std::sync::OnceLock;

use crate::encoding::Encoding;

/// The encoding in which UTF-8 was mistakenly read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misreading {
    /// windows-1252, or ISO-8859-1 with its controls.
    Western,
    /// windows-1250.
    Central,
    /// windows-1251.
    Cyrillic,
}

/// The characters that the bytes of one character were taken for.
#[derive(Clone, Copy)]
pub(super) struct Sequence {
    /// Their length in bytes.
    pub len: usize,
    pub restored: char,
}

impl Misreading {
    /// All of them, the commonest first.
    pub const ALL: [Self; 3] = [Self::Western, Self::Central, Self::Cyrillic];

    /// The encoding that was used.
    pub fn encoding(self) -> Encoding {
        match self {
            Self::Western => Encoding::WINDOWS_1252,
            Self::Central => Encoding::WINDOWS_1250,
            Self::Cyrillic => Encoding::WINDOWS_1251,
        }
    }

    /// The sequence with which `text` starts.
    pub(super) fn sequence(self, text: &str) -> Option<Sequence> {
        let mut chars = text.chars();
        let lead = self.byte(chars.next()?)?;
        let mut bytes = [lead; 4];
        let bytes = bytes.get_mut(..lead.leading_ones() as usize)?;
        for byte in &mut bytes[1..] {
            *byte = self.byte(chars.next()?)?;
        }
        let restored = str::from_utf8(bytes).ok()?.chars().next()?;
        Some(Sequence { len: text.len() - chars.as_str().len(), restored })
    }

    /// The byte beyond ASCII that reads as `c`.
    fn byte(self, c: char) -> Option<u8> {
        static BYTES: [OnceLock<Vec<u8>>; 3] = [const { OnceLock::new() }; 3];
        let bytes = BYTES[self as usize].get_or_init(|| {
            let page = self.encoding().single_byte_table().expect("a single-byte encoding");
            let mut bytes = vec![0; '™' as usize + 1];
            for (byte, c) in (0..=u8::MAX).zip(page).skip(0x80) {
                bytes[c.map_or(byte.into(), |c| c as usize)] = byte;
                if self == Self::Western {
                    bytes[usize::from(byte)] = byte;
                }
            }
            bytes
        });
        bytes.get(c as usize).copied().filter(|&byte| byte != 0)
    }
}
