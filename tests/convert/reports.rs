//! What a report says.

use serde_json::{Value, json};

use crate::common::{Scratch, encoded};
use crate::{TEXT, legacy};

fn report(source: impl AsRef<[u8]>, flags: &str) -> Value {
    let scratch = Scratch::new();
    scratch.write("a.txt", source);
    scratch.run(&format!("convert --json -o b.txt {flags} a.txt")).report()
}

fn place(report: &Value) -> Value {
    let reason = &report["reason"];
    json!([reason["code"], reason["line"], reason["column"], reason["offset"]])
}

#[test]
fn a_delivery_is_recorded_in_full() {
    let report = report(b"\xEF\xBB\xBFa\r\nbc", "--newlines lf --checksum sha256");
    assert_eq!(report["schema"], 1);
    assert_eq!(report["status"], "converted");
    assert_eq!(report["reason"], Value::Null);
    assert_eq!(report["source"]["bytes"], 8);
    let sum = "sha256:b4c620724d95022be9765d6f660a36f90835acab2437b5e8cd71812940b29346";
    assert_eq!(
        report["output"],
        json!({"path": "b.txt", "bytes": 4, "checksum": sum, "encoding": "UTF-8"})
    );
    assert_eq!(report["edits"], json!({"bom": 1, "newlines": 1}));
    assert_eq!(report["proof"], json!({"verified": true, "characters": 4}));
    assert_eq!(report["settings"]["newlines"], "lf");
    assert_eq!(report["version"], env!("CARGO_PKG_VERSION"));
}

#[test]
fn invalid_bytes_are_placed_and_counted() {
    let source = [&encoded("第一行\n第二", "gbk"), &b"\xFF\n\xFF\n"[..]].concat();
    let held = report(&source, "-f gbk");
    assert_eq!(place(&held), json!(["invalid-bytes", 2, 3, 11]));
    assert!(held["reason"]["message"].as_str().unwrap().starts_with("2 byte sequences"));
    assert_eq!((&held["output"], &held["proof"]["verified"]), (&Value::Null, &json!(false)));

    let replaced = report(&source, "-f gbk --on-invalid replace");
    assert_eq!(replaced["edits"], json!({"invalid_bytes": 2}));
    assert_eq!(replaced["warnings"], json!([]));
}

#[test]
fn missing_characters_are_named_and_placed() {
    let report = report("ok\nab中 文 中\n", "-t latin1");
    assert_eq!(place(&report), json!(["missing-characters", 2, 3, null]));
    let message = report["reason"]["message"].as_str().unwrap();
    assert!(
        message.contains("lacks 3") && message.contains("'文' (U+6587) at line 2, column 5"),
        "{message}"
    );
}

#[test]
fn a_file_over_the_limit_is_held_unread() {
    let report = report(legacy(), "--max-size 62");
    assert_eq!(report["reason"]["code"], "too-large");
    assert_eq!((&report["source"]["checksum"], &report["detection"]), (&Value::Null, &Value::Null));
    assert_eq!(self::report(TEXT, "--max-size 69")["status"], "unchanged");
}

#[test]
fn a_file_already_in_its_target_keeps_its_duplicate_codes() {
    // Each of the two characters has another code, which an encoder would choose.
    let source = [&encoded("会議の資料です\r\n", "cp932"), &b"\x87\x90\xED\x40\r\n"[..]].concat();
    for flags in ["", "--newlines crlf", "--on-invalid replace"] {
        assert_eq!(report(&source, &format!("-f cp932 -t cp932 {flags}"))["status"], "unchanged");
    }
    assert_eq!(report(&source, "-f cp932 -t cp932 --newlines lf")["edits"], json!({"newlines": 2}));
}

#[test]
fn an_output_that_would_pass_for_another_encoding_is_held() {
    assert_eq!(report("ÿþ are two letters", "-t windows-1252")["reason"]["code"], "proof-failed");
}

#[test]
fn a_skipped_file_says_why_it_is_not_text() {
    let report = report("Nr;Name\n1;Smi\0th\n2;Jones\n", "");
    assert_eq!(report["status"], "skipped");
    assert!(report["reason"]["message"].as_str().unwrap().contains("NUL bytes"), "{report}");
}
