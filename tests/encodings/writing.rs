//! What encoders write, and what they refuse.

use charsetd::encoding::{Encoded, Encoding};

use crate::codes;

#[test]
fn silent_substitutions_are_reported_as_missing() {
    let private_use = "\u{E78D}\u{E796}\u{E81E}\u{E864}\u{E5E5}";
    for (encoding, lacking) in [
        (Encoding::SHIFT_JIS, "¥‾−"),
        (Encoding::EUC_JP, "¥‾−"),
        (Encoding::ISO_2022_JP, "−ｶﾞ\x1B\x0E"),
        (Encoding::GBK, private_use),
        (Encoding::GB18030, private_use),
    ] {
        for c in lacking.chars() {
            let mut bytes = Vec::new();
            let encoded = encoding.encoder().encode(&format!("a{c}b"), true, &mut bytes);
            assert_eq!(encoded, Encoded { read: 1 + c.len_utf8(), missing: Some(c) }, "{encoding}");
            assert_eq!(bytes, b"a");
            assert!(!encoding.can_write(c));
        }
    }
}

#[test]
fn narrow_targets_keep_to_their_own_characters() {
    for (label, has, lacks) in [
        ("us-ascii", '~', 'é'),
        ("iso-8859-1", 'é', '€'),
        ("iso-8859-9", 'ğ', '€'),
        ("iso-8859-11", '\u{A0}', '…'),
        ("tis-620", 'ก', '\u{A0}'),
        ("gb2312", '发', '發'),
    ] {
        let narrow = Encoding::for_target(label).unwrap();
        assert!(narrow.can_write(has) && !narrow.can_write(lacks), "{label}");
        assert!(narrow.widest().can_write(lacks), "{label}");
        for (code, text) in codes::repertoire(narrow) {
            assert_eq!(codes::read(narrow.widest(), &code), Some(text), "{label}");
        }
    }
}

#[test]
fn whatever_is_read_can_be_written_again() {
    // GBK reads all of gb18030, and Big5 has a test of its own.
    for encoding in Encoding::all().filter(|&e| e != Encoding::GBK && e != Encoding::BIG5) {
        let text: String = codes::repertoire(encoding).into_iter().map(|code| code.1).collect();
        assert_eq!(encoding.find_missing(&text), None, "{encoding}");
        let bytes = encoding.encode_all(&text).unwrap();
        assert!(codes::read(encoding, &bytes) == Some(text), "{encoding}");
    }
}

#[test]
fn big5_writes_just_what_windows_and_browsers_read_alike() {
    let alike = |code: &[u8], text: &String| {
        [Encoding::CP950, Encoding::BIG5]
            .iter()
            .all(|&e| codes::read(e, code).as_ref() == Some(text))
    };
    for (code, text) in codes::repertoire(Encoding::BIG5) {
        match Encoding::BIG5.encode_all(&text) {
            Some(written) => assert!(alike(&written, &text), "{text}"),
            None => assert!(!alike(&code, &text), "{text}"),
        }
    }
}

#[test]
fn cp950_has_windows_private_use_characters() {
    for (code, c) in [
        (0xFA40, '\u{E000}'),
        (0xFEFE, '\u{E310}'),
        (0x8E40, '\u{E311}'),
        (0xA0FE, '\u{EEB7}'),
        (0x8140, '\u{EEB8}'),
        (0x8DFE, '\u{F6B0}'),
        (0xC6A1, '\u{F6B1}'),
        (0xC8FE, '\u{F848}'),
    ] {
        let code = u16::to_be_bytes(code);
        assert_eq!(Encoding::CP950.decode_all(&code), Some(c.into()));
        assert_eq!(Encoding::CP950.encode_all(&c.to_string()), Some(code.into()));
    }
    assert!(!Encoding::CP950.can_write('\u{F849}'));
}

#[test]
fn hkscs_waits_to_see_whether_a_mark_follows() {
    let (mut encoder, mut bytes) = (Encoding::BIG5_HKSCS.encoder(), Vec::new());
    assert_eq!(encoder.encode("aÊ", false, &mut bytes).read, 1);
    assert_eq!(encoder.encode("Ê\u{304}Ê", true, &mut bytes).read, 6);
    assert_eq!(bytes, b"a\x88\x62\x88\x66");
    assert_eq!(Encoding::BIG5_HKSCS.find_missing("ê\u{30C}e\u{30C}"), Some(5));
}

#[test]
fn a_missing_character_is_found_however_far_in() {
    for len in (0..20_000).step_by(997) {
        let text = "я".repeat(len) + "é";
        assert_eq!(Encoding::WINDOWS_1251.find_missing(&text), Some(2 * len));
    }
}
