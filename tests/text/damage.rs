//! Damaged files, by default and on request.

use serde_json::json;

use crate::common::encoded;
use crate::convert;

const GERMAN: &str = "Jürgen Müller fährt über Köln nach Düsseldorf.\n";
const CHINESE: &str = "请大家在星期五下班以前把重要的资料备份到自己的电脑。\n";
const REPAIRS: &str = "--repair padding,mixed-lines,double-encoded";

#[test]
fn invalid_bytes_are_located_and_counted_or_replaced() {
    let line = encoded(CHINESE, "gbk");
    let source = [&line[..], b"ab\xFF\n", &line, b"\xFF\n", &line].concat();
    let held = convert("a.txt", &source, "-f gbk");
    let reason = held.held("invalid-bytes");
    assert_eq!([&reason["line"], &reason["column"]], [2, 3]);
    assert_eq!(reason["offset"], line.len() + 2);
    assert!(reason["message"].as_str().unwrap().starts_with("2 "), "{reason}");

    let replaced = convert("a.txt", &source, "-f gbk --on-invalid replace");
    assert_eq!(replaced.text(), format!("{CHINESE}ab\u{FFFD}\n{CHINESE}\u{FFFD}\n{CHINESE}"));
    assert_eq!(replaced.report["edits"], json!({"invalid_bytes": 2}));
    assert_eq!(replaced.report["status"], "lossy");
    assert!(replaced.warnings().is_empty());
}

#[test]
fn a_file_that_ends_inside_a_character_is_truncated_in_any_encoding() {
    let text = CHINESE.repeat(3);
    for label in ["utf-8", "gbk", "utf-16le", "utf-16be", "utf-32le"] {
        let mut source = encoded(&format!("{text}完"), label);
        source.pop();
        convert("a.txt", &source, "").held("truncated");
        let replaced = convert("a.txt", &source, "--on-invalid replace");
        assert_eq!(replaced.text(), format!("{text}\u{FFFD}"), "{label}");
        assert_eq!(replaced.report["status"], "lossy");
    }
}

#[test]
fn padding_is_held_or_dropped_in_any_encoding() {
    // The last byte of UTF-16LE text is itself a zero.
    for (label, bom) in [("cp1252", ""), ("utf-8", ""), ("utf-16le", "\u{FEFF}"), ("utf-16le", "")]
    {
        for end in ["", "\x1A"] {
            let padded = format!("{bom}{GERMAN}{end}{}", "\0".repeat(700));
            let source = encoded(&padded, label);
            convert("a.txt", &source, "").held("truncated");
            let repaired = convert("a.txt", &source, "--repair padding");
            assert_eq!(repaired.text(), GERMAN, "{label}");
            assert!(repaired.report["edits"]["padding"].as_u64() > Some(0));
            assert_eq!(repaired.report["status"], "converted");
        }
    }
}

#[test]
fn mixed_lines_are_held_or_read_one_by_one() {
    let russian = "Поезд из Москвы прибывает на вторую платформу.\n";
    for (line, legacy) in [(GERMAN, "cp1252"), (CHINESE, "gbk"), (russian, "cp1251")] {
        let (old, new) = (encoded(line, legacy), line.as_bytes());
        let source = [&old, &old, new, b"plain\n", &old, new].concat();
        convert("a.log", &source, "").held("mixed-encodings");
        let repaired = convert("a.log", &source, "--repair mixed-lines");
        assert_eq!(repaired.text(), format!("{}plain\n{}", line.repeat(3), line.repeat(2)));
        assert_eq!(repaired.report["edits"], json!({"mixed_lines": 2}), "{legacy}");
    }
}

#[test]
fn legacy_lines_are_found_in_a_file_that_claims_to_be_utf_8() {
    for (bom, from) in [("\u{FEFF}", "auto"), ("", "utf-8")] {
        let source = [bom.as_bytes(), GERMAN.as_bytes(), &encoded(GERMAN, "cp1252")].concat();
        convert("a.log", &source, &format!("-f {from}")).held("mixed-encodings");
        let settings = format!("-f {from} --repair mixed-lines --on-invalid replace");
        assert_eq!(convert("a.log", &source, &settings).text(), GERMAN.repeat(2));
    }
}

#[test]
fn earlier_damage_in_the_utf_8_lines_of_a_mixed_file_is_reported() {
    let source =
        [&encoded(GERMAN, "cp1252"), GERMAN.as_bytes(), "JÃ¼rgen aus K\u{FFFD}ln".as_bytes()];
    let repaired = convert("a.log", source.concat(), "--repair mixed-lines");
    assert_eq!(repaired.warnings(), ["already-damaged", "double-encoded"]);
}

#[test]
fn double_encoding_is_reported_or_repaired() {
    let damaged = "JÃ¼rgen MÃ¼ller\n";
    for source in [damaged.into(), encoded(&format!("\u{FEFF}{damaged}"), "utf-16le")] {
        let delivered = convert("a.txt", &source, "");
        assert_eq!((delivered.text(), delivered.warnings()), (damaged, vec!["double-encoded"]));
        let repaired = convert("a.txt", &source, "--repair double-encoded");
        assert_eq!((repaired.text(), repaired.warnings()), ("Jürgen Müller\n", vec![]));
        assert_eq!(repaired.report["edits"]["double_encoded"], 2);
    }
}

#[test]
fn no_repair_touches_a_sound_file() {
    let short_line = format!("{CHINESE}签\n{CHINESE}");
    let ctrl_z = format!("{GERMAN}\x1A");
    for (text, label) in [(&short_line, "gbk"), (&ctrl_z, "cp1252"), (&ctrl_z, "utf-8")] {
        let converted = convert("a.txt", encoded(text, label), REPAIRS);
        assert_eq!(converted.text(), text);
        assert_eq!(converted.report["edits"], json!({}));
    }
}

#[test]
fn an_earlier_loss_is_reported_and_is_not_ours() {
    let converted = convert("a.txt", format!("{GERMAN}M\u{FFFD}ller\n"), "-t utf-16");
    assert_eq!(converted.warnings(), ["already-damaged"]);
    assert_eq!(converted.report["status"], "converted");
}

#[test]
fn records_that_lose_their_length_are_reported() {
    let records = ["0001 Meyer    Kiel  ", "0002 Schmidt  Bonn  ", "0003 Groß     Essen "];
    for (label, between, end) in [
        ("cp1252", "\r\n", "\r\n"),
        ("cp1252", "\n", ""),
        ("cp1252", "\r", "\r"),
        ("cp1252", "\r\n", "\r\n\r\n"),
        ("cp1252", "\r\n", "\r\n\x1A"),
        ("cp1252", "\r\n", "\x1A"),
        ("ibm037", "\u{85}", "\u{85}"),
    ] {
        let source = encoded(&(records.join(between) + end), label);
        let to =
            |target| convert("a.dat", &source, &format!("-f {label} -t {target} --newlines lf"));
        assert_eq!(to("utf-8").warnings(), ["record-length"], "{label} {between:?} {end:?}");
        assert!(to("cp850").warnings().is_empty(), "{label} {between:?} {end:?}");
    }
}

#[test]
fn a_message_is_held_unless_it_needs_no_change_or_is_called_text() {
    let message = |body: &str| {
        format!("MIME-Version: 1.0\r\nContent-Type: text/plain; charset=latin1\r\n\r\n{body}")
    };
    let source = encoded(&message(GERMAN), "cp1252");
    convert("a.eml", &source, "").held("unsupported");
    assert_eq!(convert("a.eml", &source, "--kind text").text(), message(GERMAN));
    assert_eq!(convert("a.eml", message("Hello\r\n"), "").report["status"], "unchanged");
}
