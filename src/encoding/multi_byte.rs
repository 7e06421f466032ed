//! The reference codecs of Chinese, Japanese and Korean: encoding_rs, and where we depart from it.

use std::sync::LazyLock;

use encoding_rs::{BIG5, EUC_JP, EUC_KR, GB18030, GBK, SHIFT_JIS};

use super::whatwg::{self, Codec, Supplement};
use super::{Decoded, big5};

/// An encoding in which ASCII is itself, and any other byte begins a code of one to four bytes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum MultiByte {
    Gb2312,
    Gbk,
    Gb18030,
    Big5,
    Cp950,
    Hkscs,
    ShiftJis,
    EucJp,
    EucKr,
}

impl MultiByte {
    pub fn decode(self, bytes: &[u8], text: &mut String) -> Decoded {
        match self {
            Self::Gb2312 => decode_variant(GBK, is_gb2312, |_| None, bytes, text),
            Self::Cp950 => {
                decode_variant(BIG5, big5::is_core, big5::read_cp950_extension, bytes, text)
            }
            Self::Gbk | Self::Gb18030 => whatwg::decode(GB18030, bytes, text),
            Self::Big5 | Self::Hkscs => whatwg::decode(BIG5, bytes, text),
            Self::ShiftJis => whatwg::decode(SHIFT_JIS, bytes, text),
            Self::EucJp => whatwg::decode(EUC_JP, bytes, text),
            Self::EucKr => whatwg::decode(EUC_KR, bytes, text),
        }
    }

    pub fn write(self, c: char) -> Option<u32> {
        match self {
            Self::Gb2312 => whatwg::write(GBK, c).filter(|&code| is_gb2312(code)),
            Self::Gbk => whatwg::write(GBK, c),
            Self::Gb18030 => whatwg::write(GB18030, c),
            Self::Big5 => big5::write_core(c),
            Self::Cp950 => big5::write_cp950(c),
            Self::Hkscs => big5::write_hkscs(c),
            Self::ShiftJis => write_shift_jis(c),
            Self::EucJp => write_euc_jp(c),
            Self::EucKr => whatwg::write(EUC_KR, c),
        }
    }
}

/// Decodes a double-byte encoding that reads its `shared` codes as `base` does, and the others
/// as `own` says.
fn decode_variant(
    base: Codec,
    shared: impl Fn(u32) -> bool,
    own: impl Fn(u32) -> Option<char>,
    bytes: &[u8],
    text: &mut String,
) -> Decoded {
    // Bounds how far the search runs past a fault, which the next call would search again.
    const STRETCH: usize = 256;
    let code_at = |at| Some(u32::from(u16::from_be_bytes([bytes[at], *bytes.get(at + 1)?])));
    let mut at = 0;
    while let Some(&lead) = bytes.get(at) {
        let mut end = at;
        while end < bytes.len().min(at + STRETCH) {
            match bytes[end] {
                0..=0x7F => end += 1,
                _ if code_at(end).is_some_and(&shared) => end += 2,
                _ => break,
            }
        }
        if end > at {
            let decoded = whatwg::decode(base, &bytes[at..end], text).after(at);
            if decoded.malformed.is_some() {
                return decoded;
            }
            at = end;
            continue;
        }
        if !(0x81..=0xFE).contains(&lead) {
            return Decoded::invalid(at, 1);
        }
        let Some(code) = code_at(at) else { return Decoded::truncated(at, 1) };
        // As in browsers, an ASCII byte after a bad lead is read again.
        let bad_len = if bytes[at + 1].is_ascii() { 1 } else { 2 };
        let Some(c) = own(code) else { return Decoded::invalid(at, bad_len) };
        text.push(c);
        at += 2;
    }
    Decoded::sound(at)
}

/// Whether a GBK code was already in GB 2312-80.
#[rustfmt::skip]
fn is_gb2312(code: u32) -> bool {
    code < 0x80 || (0xA1..=0xFE).contains(&(code as u8)) && matches!(code,
        0xA1A1..=0xA1FE | 0xA2B1..=0xA2E2 | 0xA2E5..=0xA2EE | 0xA2F1..=0xA2FC | 0xA3A1..=0xA4F3
        | 0xA5A1..=0xA5F6 | 0xA6A1..=0xA6B8 | 0xA6C1..=0xA6D8 | 0xA7A1..=0xA7C1 | 0xA7D1..=0xA7F1
        | 0xA8A1..=0xA8BA | 0xA8C5..=0xA8E9 | 0xA9A4..=0xA9EF | 0xB0A1..=0xD7F9 | 0xD8A1..=0xF7FE)
}

/// Adds the user-defined rows, which Windows and browsers both read as private use.
fn write_shift_jis(c: char) -> Option<u32> {
    static USER_DEFINED: LazyLock<Supplement> =
        LazyLock::new(|| Supplement::new(SHIFT_JIS, 0xF040..=0xF9FC));
    match c {
        '\u{E000}'..='\u{F8FF}' => USER_DEFINED.write(c),
        _ => whatwg::write(SHIFT_JIS, c),
    }
}

/// Adds JIS X 0212, and prefers it to the vendor rows that iconv and Python cannot read.
fn write_euc_jp(c: char) -> Option<u32> {
    static JIS_X_0212: LazyLock<Supplement> =
        LazyLock::new(|| Supplement::new(EUC_JP, 0x8F_A2A1..=0x8F_EDFE));
    match whatwg::write(EUC_JP, c) {
        code @ (None | Some(0xADA1..=0xADFE | 0xF9A1..)) => JIS_X_0212.write(c).or(code),
        code => code,
    }
}
