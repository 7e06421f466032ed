//! Many files at once.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;

use crate::common::Scratch;
use crate::{TEXT, legacy, mode, set_mode};

#[test]
fn a_tree_keeps_its_shape_and_passes_over_what_is_ignored() {
    let scratch = Scratch::new();
    let ignored = [".git/config", "b.tmp", "a.csv.orig", "Thumbs.db"];
    for name in ["a.csv", "deep/er/b.csv"].iter().chain(&ignored) {
        scratch.write(format!("in/{name}"), legacy());
    }
    std::os::unix::fs::symlink("a.csv", scratch.path("in/link")).unwrap();
    let ran = scratch.run("convert -f cp1252 --output-dir out in").exits(0);
    ran.says("in/link: passed over").says("2 files, 126 B").says(": 2 converted");
    assert_eq!(scratch.text("out/a.csv"), TEXT);
    assert_eq!(scratch.text("out/deep/er/b.csv"), TEXT);
    assert!(ignored.iter().chain(&["link"]).all(|name| !scratch.has(format!("out/{name}"))));
}

#[test]
fn one_bad_file_does_not_stop_the_rest_and_reports_come_in_order() {
    let scratch = Scratch::new();
    for number in 10..50 {
        scratch.write(format!("in/{number}"), if number == 20 { "中" } else { TEXT });
    }
    let reports =
        scratch.run("convert -t cp1252 --workers 4 --json --output-dir out in").exits(1).reports();
    assert_eq!(reports.len(), 40);
    for (number, report) in (10..).zip(reports) {
        assert_eq!(report["source"]["path"], format!("in/{number}"));
        assert_eq!(report["status"], if number == 20 { "held" } else { "converted" });
    }
    scratch.run("convert --output-dir more gone in/10").exits(2).says("gone: No such file");
    assert_eq!(scratch.text("more/10"), TEXT);
}

#[test]
fn an_output_replaces_neither_another_output_nor_a_source() {
    let scratch = Scratch::new();
    scratch.write("one/a.txt", "one");
    scratch.write("two/a.txt", "two");
    scratch.run("convert --output-dir out one two").exits(1).says("two/a.txt: held (name-taken)");
    assert_eq!(scratch.text("out/a.txt"), "one");

    scratch.write("one/one/a.txt", "inner");
    scratch.run("convert --output-dir . one").exits(1).says("name-taken");
    assert_eq!(scratch.text("one/a.txt"), "one");
}

#[test]
fn an_output_folder_inside_the_tree_is_not_converted_again() {
    let scratch = Scratch::new();
    scratch.write("a.csv", legacy());
    for _ in 0..2 {
        scratch.run("convert -f cp1252 --output-dir out .").exits(0).says("1 file,");
    }
}

#[test]
fn any_name_works_and_stays_text() {
    let scratch = Scratch::new();
    let name = |folder: &str| [folder.as_bytes(), b"/a\n\x1B[2J\xFF.txt"].concat();
    scratch.write(OsStr::from_bytes(&name("in")), TEXT);
    scratch.run("convert --output-dir out in").exits(0).says(r"in/a\n\u{1b}[2J\xff.txt: unchanged");
    assert_eq!(scratch.text(OsStr::from_bytes(&name("out"))), TEXT);
    let report = scratch.run("convert --json --output-dir out in").exits(0).report();
    assert_eq!(report["source"]["path"], "in/a\n\x1B[2J\u{FFFD}.txt");
    assert_eq!(report["source"]["path_bytes"], "aW4vYQobWzJK/y50eHQ=");
}

#[test]
fn private_folders_stay_private_and_programs_stay_executable() {
    let scratch = Scratch::new();
    set_mode(scratch.write("in/private/deep/run.cgi", legacy()), 0o700);
    set_mode(scratch.path("in/private"), 0o700);
    set_mode(scratch.path("in"), 0o700);
    scratch.run("convert -f cp1252 --output-dir new/out in").exits(0);
    for name in ["new/out", "new/out/private", "new/out/private/deep/run.cgi"] {
        assert_eq!(mode(scratch.path(name)), 0o700, "{name}");
    }
    assert_eq!(mode(scratch.path("new/out/private/deep")), mode(scratch.path("in/private/deep")));
}

#[test]
fn a_named_device_is_an_error_and_not_passed_over() {
    Scratch::new().run("convert --output-dir out /dev/null").exits(2).says("not a regular file");
}
