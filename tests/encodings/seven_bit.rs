//! The grammars of HZ, ISO-2022-KR and ISO-2022-JP.

use charsetd::encoding::{Encoding, Malformed};

const HZ: Encoding = Encoding::HZ_GB_2312;
const JP: Encoding = Encoding::ISO_2022_JP;
const KR: Encoding = Encoding::ISO_2022_KR;

#[test]
fn text_is_written_with_the_usual_shifts_and_ends_in_ascii() {
    for (encoding, text, bytes) in [
        (HZ, "a~中\n文", "a~~~{VP~}\n~{ND~}"),
        (JP, "日本\n¥a", "\x1B$BF|K\\\x1B(B\n\x1B(J\\\x1B(Ba"),
        (KR, "a한\n글", "\x1B$)Ca\x0EGQ\x0F\n\x0E1[\x0F"),
        (KR, "", ""),
    ] {
        assert_eq!(encoding.encode_all(text).unwrap(), bytes.as_bytes());
        assert_eq!(encoding.decode_all(bytes.as_bytes()).unwrap(), text);
    }
}

#[test]
fn other_writers_habits_are_read() {
    for (encoding, bytes, text) in [
        (HZ, "one ~\nline~{~}", "one line"),
        (HZ, "~{0~~}", "剥"),
        (JP, "\x1B$@F|\x1B(I6\x1B(J~", "日ｶ‾"),
        // What joining two files leaves.
        (JP, "\x1B$BF|\x1B(B\x1B$BK\\\x1B(B", "日本"),
        (KR, "\x1B$)C\x0EGQ 1[\x0F\x1B$)C\x0F", "한 글"),
    ] {
        assert_eq!(encoding.decode_all(bytes.as_bytes()).unwrap(), text);
    }
}

#[test]
fn faults_are_told_from_cuts() {
    for (encoding, bytes, len, truncated) in [
        (HZ, "a~b", 1, false),
        (HZ, "~{VP\n", 1, false),
        (HZ, "~{*!", 2, false),
        (HZ, "a~", 1, true),
        (HZ, "~{V", 1, true),
        (JP, "\x1B$A", 1, false),
        (JP, "é", 1, false),
        (JP, "\x1B$", 2, true),
        (KR, "\x1B$)A", 1, false),
        (KR, "\x1B$)", 3, true),
        (KR, "\x0EG", 1, true),
    ] {
        let decoded = encoding.decoder().decode(bytes.as_bytes(), true, &mut String::new());
        assert_eq!(decoded.malformed, Some(Malformed { len, truncated }), "{bytes:?}");
    }
}

#[test]
fn a_decoder_skips_what_the_encoder_would_write_and_keeps_its_shift() {
    let (mut decoder, mut scratch, mut text) = (KR.reference_decoder(), Vec::new(), String::new());
    assert!(decoder.skip_if_written_for("a한", b"\x1B$)Ca\x0EGQ", &mut scratch));
    assert!(!decoder.skip_if_written_for("GQ", b"GQ", &mut scratch));
    assert!(!decoder.skip_if_written_for("글", b"GQ", &mut scratch));
    assert!(decoder.skip_if_written_for("글", b"1[", &mut scratch));
    decoder.decode(b"GQ\x0F", true, &mut text);
    assert_eq!(text, "한");
    assert!(decoder.skip_if_written_for("GQ", b"GQ", &mut scratch));
}
