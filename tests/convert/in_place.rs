//! `--in-place` and its backups.

use crate::common::Scratch;
use crate::{TEXT, legacy, mode, set_mode};

#[test]
fn the_original_and_the_mode_are_kept() {
    let scratch = Scratch::new();
    set_mode(scratch.write("a.csv", legacy()), 0o751);
    let report = scratch.run("convert -f cp1252 --in-place --json a.csv").exits(0).report();
    assert_eq!(scratch.text("a.csv"), TEXT);
    assert_eq!(mode(scratch.path("a.csv")), 0o751);
    assert_eq!(scratch.read("a.csv.orig"), legacy());
    assert!(report["source"]["moved_to"].as_str().unwrap().ends_with("/a.csv.orig"));
}

#[test]
fn a_second_run_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("a.csv", legacy());
    scratch.run("convert -f cp1252 --in-place .").exits(0).says("1 converted");
    scratch.run("convert -f cp1252 --in-place .").exits(0).says("1 unchanged");
    assert_eq!(scratch.text("a.csv"), TEXT);
    assert_eq!(scratch.read("a.csv.orig"), legacy());
    assert!(!scratch.has("a.csv.orig.orig"));
}

#[test]
fn a_backup_is_never_replaced() {
    let scratch = Scratch::new();
    scratch.write("a.csv", legacy());
    scratch.write("a.csv.orig", "older");
    scratch.run("convert -f cp1252 --in-place a.csv").exits(1).says("name-taken");
    assert_eq!(scratch.read("a.csv"), legacy());
    assert_eq!(scratch.text("a.csv.orig"), "older");
}

#[test]
fn no_backup_is_made_on_request() {
    let scratch = Scratch::new();
    scratch.write("a.csv", legacy());
    scratch.run("convert -f cp1252 --in-place --no-backup a.csv").exits(0);
    assert_eq!(scratch.text("a.csv"), TEXT);
    assert!(!scratch.has("a.csv.orig"));
}

#[test]
fn a_file_that_is_named_twice_is_converted_once() {
    let scratch = Scratch::new();
    scratch.write("a.csv", TEXT);
    let ran =
        scratch.run("convert -t cp850 --in-place --no-backup --json a.csv ./a.csv .").exits(0);
    assert_eq!(ran.reports().len(), 1);
}

#[test]
#[ignore = "needs root"]
fn the_owner_is_kept() {
    use std::os::unix::fs::{MetadataExt, chown};
    let scratch = Scratch::new();
    chown(scratch.write("a.csv", legacy()), Some(4321), Some(8765)).unwrap();
    scratch.run("convert -f cp1252 --in-place a.csv").exits(0);
    let metadata = scratch.path("a.csv").metadata().unwrap();
    assert_eq!((metadata.uid(), metadata.gid(), metadata.len()), (4321, 8765, TEXT.len() as u64));
}
