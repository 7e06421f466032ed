//! A damaged file keeps its true encoding, and its damage is named.

use charsetd::detect::{Obstacle, line_is_utf8};

use crate::*;

const MULTI_BYTE: [(&str, &str); 9] = [
    (GERMAN, "utf-8"),
    (RUSSIAN, "utf-8"),
    (CHINESE, "utf-8"),
    (CHINESE, "gbk"),
    (CHINESE, "hz"),
    (TRADITIONAL, "big5"),
    (JAPANESE, "sjis"),
    (JAPANESE, "iso-2022-jp"),
    (KOREAN, "euc-kr"),
];

#[track_caller]
fn is_still(bytes: &[u8], label: &str) {
    let found = guess(bytes);
    let answer = (found.detection.encoding, found.detection.sure, &found.obstacle);
    assert_eq!(answer, (Some(named(label)), true, &None), "{}", bytes.escape_ascii());
}

#[test]
fn one_bad_byte_anywhere() {
    for (text, label) in MULTI_BYTE {
        let whole = encoded(&text.repeat(2), label);
        for at in (whole.len() / 2..=whole.len()).step_by(3) {
            is_still(&[&whole[..at], b"\xFF", &whole[at..]].concat(), label);
        }
    }
}

#[test]
fn a_cut_anywhere() {
    for (text, label) in MULTI_BYTE {
        let whole = encoded(&text.repeat(2), label);
        (whole.len() - 12..whole.len()).for_each(|end| is_still(&whole[..end], label));
    }
}

#[test]
fn a_byte_that_the_page_lacks() {
    is_still(
        &[&encoded("Οι παραγγελίες στέλνονται μόνο αύριο – ίσως", "1253")[..], b"\xAA"].concat(),
        "1253",
    );
}

#[test]
fn padding_is_measured_in_whole_code_units() {
    for label in ["1252", "utf-8", "utf-16le", "utf-16be", "utf-32le"] {
        for (end, nuls) in [("", 4), ("\x1A", 4), ("\x1A", 300_000)] {
            let padding = [encoded(end, label), vec![0; nuls]].concat();
            let found = guess(&[encoded(GERMAN, label), padding.clone()].concat());
            assert_eq!(found.detection.encoding, Some(named(label)));
            assert_eq!(found.padding, padding.len() as u64, "{label}");
        }
        assert_eq!(guess(&encoded(&format!("{GERMAN}\x1A"), label)).padding, 0);
    }
}

#[test]
fn mixed_lines_are_located() {
    for (text, label) in [(GERMAN, "1252"), (RUSSIAN, "koi8-r"), (CHINESE, "gbk")] {
        for repeats in [1, 4000] {
            let legacy = encoded(text, label).repeat(repeats);
            let found = guess(&[&legacy, text.as_bytes(), &legacy].concat());
            let (line, offset) = (2 * repeats as u64 + 1, legacy.len() as u64);
            assert_eq!(found.obstacle, Some(Obstacle::Mixed { line, offset }));
            assert_eq!(found.detection.encoding, Some(named(label)));
        }
    }
}

#[test]
fn single_byte_lines_beside_utf16_are_not_delivered() {
    let narrow = encoded("Backup für Köln done\r\nNo errors!\r\n", "1252");
    for label in ["utf-16le", "utf-16be"] {
        let wide = encoded(&format!("\u{FEFF}{}", GERMAN.repeat(200)), label);
        for parts in [[&narrow[..], &wide], [&wide, &narrow], [&wide[2..], &narrow]] {
            let (bytes, from) = (parts.concat(), Some(named(label)));
            assert!(matches!(guess(&bytes).obstacle, Some(Obstacle::Unsupported { .. })));
            assert_eq!(
                examine(&bytes, &Hints { from, obey: true, ..Hints::default() }).obstacle,
                None
            );
        }
        // These have the bytes of tabs, spaces and line feeds within their characters.
        for text in ["ठठठठठठठठठठठठठठठठठठठठ", "ਠਠਠਠਠਠਠਠਠਠਠਠਠਠਠਠਠਠਠਠ", &"上午因为增加".repeat(9)]
        {
            assert_eq!(guess(&encoded(&format!("\u{FEFF}{text}"), label)).obstacle, None);
        }
    }
}

#[test]
fn legacy_lines_are_found_in_a_file_that_claims_to_be_utf8() {
    let mixed = [GERMAN.as_bytes(), &encoded(GERMAN, "1252")].concat();
    let as_named = examine(&mixed, &Hints { from: Some(Encoding::UTF_8), ..Hints::default() });
    let marked = guess(&[b"\xEF\xBB\xBF", &mixed[..]].concat());
    for (found, bom) in [(as_named, 0), (marked, 3)] {
        assert_eq!(found.obstacle, Some(Obstacle::Mixed { line: 1, offset: bom as u64 }));
        assert_eq!((found.detection.encoding, found.bom), (Some(Encoding::WINDOWS_1252), bom));
        assert_eq!(found.overruled, None);
    }
    is_still(&[&b"\xEF\xBB\xBFname\n"[..], &encoded(GERMAN, "1252")].concat(), "utf-8");
}

#[test]
fn lines_that_are_utf8_by_chance_are_not_mixing() {
    let names = ["谢伟", "钱伟", "毛莹", "陆萍"];
    assert!(names.iter().all(|name| str::from_utf8(&encoded(name, "gbk")).is_ok()));
    let padding = " ".repeat(400);
    // So many distinct lines that they cannot all be kept at once.
    let line = |n: usize| {
        format!(
            "{}{padding}\n",
            [n, n / 4, n / 16, n / 64, n / 256].map(|n| names[n % 4]).join(" ")
        )
    };
    let text = CHINESE.to_owned() + &(0..1024).map(line).collect::<String>();
    reads_back(&text, "gbk");

    let legacy = encoded(&text, "gbk");
    let found = guess(&[&legacy, "收货人：王小明\n".as_bytes()].concat());
    assert_eq!(found.obstacle, Some(Obstacle::Mixed { line: 1027, offset: legacy.len() as u64 }));
}

#[test]
fn each_line_of_a_mixed_file_is_judged() {
    assert!(line_is_utf8("1;Renée".as_bytes(), Encoding::WINDOWS_1252));
    assert!(line_is_utf8(&CHINESE.as_bytes()[..20], Encoding::GBK));
    assert!(!line_is_utf8(b"1;Ren\xE9e", Encoding::WINDOWS_1252));
    assert!(!line_is_utf8(b"caf\xE9", Encoding::WINDOWS_1252));
    assert!(!line_is_utf8(&encoded("1,谢伟", "gbk"), Encoding::GBK));
}
