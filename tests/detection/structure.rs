//! What the pattern of the bytes decides.

use charsetd::detect::{Basis, Obstacle};
use charsetd::sniff::Confidence;

use crate::*;

const WIDE: [&str; 4] = ["utf-16le", "utf-16be", "utf-32le", "utf-32be"];

#[test]
fn a_mark_is_certain() {
    for encoding in WIDE.into_iter().chain(["utf-8"]).map(named) {
        let found = guess(&encoding.encode_all("\u{FEFF}").unwrap());
        assert_eq!(found.detection.encoding, Some(encoding));
        assert_eq!((found.bom, found.padding), (encoding.bom().unwrap().len(), 0));
        assert_eq!(found.detection.confidence, Confidence::Certain);
    }
}

#[test]
fn wide_text_needs_no_mark() {
    for label in WIDE {
        for text in ["1\n2\n", GERMAN, RUSSIAN, CHINESE, "1,王一,台北一\n", "नमस्ते, आप कैसे हैं"]
        {
            assert_eq!(reads_back(text, label).padding, 0);
        }
    }
}

#[test]
fn utf16_needs_no_zeros() {
    for label in ["utf-16le", "utf-16be"] {
        for text in
            ["仓库周末不营业，请大家提前领取材料。", JAPANESE.trim(), "감사합니다안녕하세요"]
        {
            assert!(!encoded(text, label).contains(&0), "{text}");
            reads_back(text, label);
        }
    }
}

#[test]
fn ascii_stays_ascii() {
    let texts = [
        "",
        "this app can break",
        "B0B0B0B0B0B0B0B0",
        "(format t \"~{~a~^, ~}\" xs) (format t \"~{ab~}\" ys)",
        "a ~{ b\n",
        "a\tb\tc\td\te\tf\tg\th\ti\tj\tk\tl\tm\tn\t",
        &"\n".repeat(1000),
        &"\r\n".repeat(1000),
        "\x1B[1mok\x1B(B\x1B[m costs \x1B$5\n",
    ];
    for text in texts {
        assert_eq!(reads_back(text, "ascii").detection.basis, Basis::Ascii, "{text:?}");
    }
}

#[test]
fn seven_bit_encodings_go_by_their_escapes() {
    reads_back(JAPANESE, "iso-2022-jp");
    reads_back(KOREAN, "iso-2022-kr");
    reads_back(CHINESE, "hz");
    reads_back("7,王伟,a~b\n", "hz");
}

#[test]
fn other_iso_2022_sets_are_unsupported() {
    for bytes in [&b"\x1B$)A\x0E=;;;\x0F\n"[..], b"\x1B$B$\"\x1B$(D0!\x1B(B\n", b"\x1B$A=;\x1B(B"] {
        assert!(matches!(guess(bytes).obstacle, Some(Obstacle::Unsupported { .. })));
    }
}

#[test]
fn valid_utf8_stands_unless_it_is_thin_and_outclassed() {
    for text in ["é", "ĳ", "ΔΣ", "ʃə", "½", "😀", "JÃ¼rgen", "გამარჯობა"]
    {
        reads_back(&format!("x {text}\n"), "utf-8");
    }
    for repeats in [1, 500] {
        let found = guess(&encoded(&"1,谢伟\n2,钱伟\n".repeat(repeats), "gbk")).detection;
        assert_eq!((found.encoding, found.sure), (Some(Encoding::GBK), false));
        assert_eq!(found.candidates[0].encoding, Encoding::UTF_8);
    }
}

#[test]
fn binary_is_known_by_magic_or_by_nuls() {
    let format = |bytes: &[u8]| match guess(bytes).obstacle {
        Some(Obstacle::Binary { format }) => format,
        other => panic!("{other:?}"),
    };
    assert_eq!(format(b"%PDF-1.4\n%%EOF\n"), Some("application/pdf"));
    assert_eq!(format(b"\x89PNG\r\n\x1A\n\0\0"), Some("image/png"));
    assert_eq!(format(b"name\0value and more text\n"), None);
    assert_eq!(format(&[0; 100]), None);
    let small_numbers: Vec<_> = (0..400u16).flat_map(|n| (n % 7 + 1).to_le_bytes()).collect();
    assert_eq!(format(&small_numbers), None);
}

#[test]
fn arrays_of_numbers_are_not_wide_text() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut among = |range: std::ops::Range<u32>| -> Vec<u32> {
        (0..2000).map(|_| random.u32(range.clone())).collect()
    };
    let arrays =
        [(1..2000).collect(), among(1..100), among(32..250), among(1950..2030), among(200..50_000)];
    for (index, array) in arrays.iter().enumerate() {
        let narrow: Vec<_> = array.iter().flat_map(|&n| (n as u16).to_le_bytes()).collect();
        let wide: Vec<_> = array.iter().flat_map(|n| n.to_be_bytes()).collect();
        for bytes in [narrow, wide] {
            let found = guess(&bytes).detection;
            assert!(found.encoding.is_none() || !found.sure, "{index}: {found:?}");
        }
    }
}

#[test]
fn text_may_start_like_a_magic_number() {
    for start in ["BMW", "MZ-700", "ID3", "GIF89a", "BZh", "<html>"] {
        reads_back(&format!("{start};{GERMAN}"), "1252");
    }
}

#[test]
fn ebcdic_is_recognised() {
    for text in
        ["CUSTOMER 0001 ACME TRADING", "Der Kunde zahlt später.", &"1200,450,A7\n".repeat(5)]
    {
        let Some(Obstacle::Unsupported { what }) = guess(&encoded(text, "cp037")).obstacle else {
            panic!("{text}");
        };
        assert!(what.contains("EBCDIC"));
    }
}

#[test]
fn ebcdic_with_its_letters_below_128_is_recognised() {
    // A Hebrew sentence in page 424. Only the year has high bytes, which are Thai digits too.
    let found =
        guess(b"EVHYW@QEQE@YCFh@BQFU@iQiQ@FEGVXFq@iT@iXq@\xF2\xF0\xF2\xF7@QQiTHF@BQFU@hAiFW@BBFgh");
    assert!(matches!(found.obstacle, Some(Obstacle::Unsupported { .. })), "{found:?}");
    reads_back(
        "ab@cd.example,jürgen@köln.example,e@f.example,müller@g.example,h@i.example",
        "1252",
    );
}

#[test]
fn ebcdic_numbers_are_not_thai_digits() {
    let found = guess(&encoded(&"0001234500012345ABC".repeat(3), "cp037"));
    assert!(matches!(found.obstacle, Some(Obstacle::Unsupported { .. })), "{found:?}");
}
