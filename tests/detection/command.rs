//! `charsetd detect`.

use std::fs::File;

use serde_json::json;

use crate::common::{Ran, Scratch};
use crate::*;

fn printed(ran: Ran) -> String {
    String::from_utf8(ran.stdout).unwrap()
}

#[test]
fn a_folder_means_every_file_below_it_in_order() {
    let scratch = Scratch::new();
    scratch.write("in/.hidden", "plain");
    scratch.write("in/b/deep.csv", encoded(POLISH, "1250"));
    scratch.write("in/c.pdf", "%PDF-1.4");
    scratch.write("in/d.txt", [&encoded(GERMAN, "1252"), GERMAN.as_bytes(), b"\0\0\0"].concat());
    let expected = "\
in/.hidden: UTF-8 (all ASCII)
in/b/deep.csv: windows-1250 (sure, language pl)
in/c.pdf: binary (application/pdf)
in/d.txt: windows-1252 (sure, language de)
  some lines are UTF-8, as line 3 is
  it ends in 3 bytes of padding
";
    for workers in [1, 3] {
        assert_eq!(
            printed(scratch.run(&format!("detect in --workers {workers}")).exits(0)),
            expected
        );
    }
}

#[test]
fn json_has_the_path_and_the_fields_of_a_report() {
    let scratch = Scratch::new();
    scratch.write("a.txt", encoded(RUSSIAN, "koi8-r"));
    let expected = json!({
        "path": "a.txt", "encoding": "KOI8-R", "basis": "statistics", "confidence": "tentative",
        "sure": true, "probability": 1.0, "language": "ru", "preview": null, "candidates": [],
        "notes": [],
    });
    assert_eq!(scratch.run("detect --json a.txt").exits(0).json(), [expected]);
}

#[test]
fn standard_input_is_the_default() {
    let scratch = Scratch::new();
    let input = File::open(scratch.write("a", encoded(JAPANESE, "sjis"))).unwrap();
    let ran = Ran::from(scratch.command(["detect"]).stdin(input).output().unwrap());
    assert_eq!(printed(ran.exits(0)), "-: Shift_JIS (sure, language ja)\n");
}

#[test]
fn doubt_shows_the_readings_and_cannot_steer_a_terminal() {
    let scratch = Scratch::new();
    scratch.write("in/a\x1B[2J\nb", b"\x1B[31m; \xE8\n");
    let shown = printed(scratch.run("detect in").exits(0));
    assert!(shown.starts_with(r"in/a\u{1b}[2J\nb: ") && shown.contains("(unsure"), "{shown}");
    assert!(shown.contains(r"\u{1b}[31m; è") && shown.contains(r"\u{1b}[31m; и"), "{shown}");
    assert!(!shown.contains('\x1B'));
}

#[test]
fn a_missing_file_does_not_stop_the_others() {
    let scratch = Scratch::new();
    scratch.write("b", "text");
    assert_eq!(
        printed(scratch.run("detect a b").exits(2).says("a: No such file")),
        "b: UTF-8 (all ASCII)\n"
    );
}
