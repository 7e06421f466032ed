//! `charsetd status`.

use std::fs;

use crate::common::Scratch;
use crate::{DOUBTFUL, assert_has, printed, serve_once};

#[test]
fn status_counts_what_waits_what_is_held_and_what_was_done() {
    let scratch = Scratch::new();
    scratch.write("hot/in/plain.txt", "plain");
    scratch.write("hot/in/doubt.csv", DOUBTFUL);
    serve_once(&scratch, "").exits(1);
    scratch.write("hot/in/sub/new\n\x1b[2J.txt", "waits");
    scratch.write("hot/in/upload.part", "is ignored");

    let status = &scratch.run("status --root hot --json").exits(0).json()[0];
    assert_eq!(status["served"], false);
    assert_eq!([&status["waiting"]["count"], &status["held"]["count"]], [1, 1]);
    assert_eq!([&status["totals"]["unchanged"], &status["totals"]["held"]], [1, 1]);

    let text = printed(scratch.run("status --root hot").exits(0));
    assert_has(&text, "hot: not served\n");
    assert_has(&text, r"new\n\u{1b}[2J.txt");
    assert_has(&text, "0 converted, 1 unchanged, 0 lossy, 1 held, 0 skipped");
}

#[test]
fn status_names_a_missing_folder() {
    let scratch = Scratch::new();
    scratch.run("check --root hot --create").exits(0);
    fs::remove_dir(scratch.path("hot/out")).unwrap();
    assert_has(&printed(scratch.run("status --root hot")), "hot/out");
}
