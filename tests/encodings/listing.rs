//! `charsetd encodings`, and the table in the manual.

use charsetd::encoding::Encoding;
use serde_json::json;

use crate::common::Scratch;

#[test]
fn each_encoding_has_a_line() {
    let listing = String::from_utf8(Scratch::new().run("encodings").exits(0).stdout).unwrap();
    let names: Vec<_> = listing.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, Encoding::all().map(Encoding::name).collect::<Vec<_>>());
    let latin1 = listing.lines().find(|line| line.contains(" latin1 ")).unwrap();
    assert!(latin1.starts_with("ISO-8859-1 ") && latin1.ends_with("(read as windows-1252)"));
}

#[test]
fn json_says_how_each_is_read() {
    let listing = Scratch::new().run("encodings --json").exits(0).json();
    let entry = |name| listing.iter().find(|entry| entry["name"] == name).unwrap();
    let labels = ["cp950", "ms950", "windows-950", "950", "x-windows-950"];
    let cp950 = json!({"name": "cp950", "labels": labels, "read_as": "cp950", "writable": true});
    assert_eq!(entry("cp950"), &cp950);
    assert_eq!(entry("GB2312")["read_as"], "GBK");
    assert_eq!(entry("replacement")["writable"], false);
}

#[test]
fn the_manual_lists_every_label() {
    let row = |encoding: Encoding| {
        let others: Vec<_> = encoding.labels().skip(1).collect();
        format!("| `{encoding}` | {} |\n", others.join(", ").replace('_', "\\_"))
    };
    let table = format!("| --- | --- |\n{}", Encoding::all().map(row).collect::<String>());
    let manual = include_str!("../../docs/encodings.md");
    assert!(manual.ends_with(&table), "docs/encodings.md should end with:\n{table}");
}
