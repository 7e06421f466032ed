//! Review pages and `release/`.

use std::fs;

use crate::common::encoded;
use crate::harness::{Hot, eventually, legacy, text};

#[test]
fn the_folders_that_a_page_offers_exist_and_convert() {
    let hot = Hot::new();
    let daemon = hot.start("run . --settle 20ms");
    hot.put_partial("in/a.txt", b"K\xF6ln");
    hot.wait_for("reports/a.txt.json");
    let detection = &hot.report("a.txt")["detection"];
    let offer = format!("release/{}", detection["encoding"].as_str().unwrap());
    assert!(hot.has(&offer) && hot.has("release/auto") && hot.has("held/a.txt.review.html"));

    hot.rename("held/a.txt", "release/koi8-r/a.txt");
    hot.wait_for("out/a.txt");
    daemon.stop();
    assert_eq!(hot.text("out/a.txt"), "KЖln");
    assert!(hot.list("held").is_empty() && hot.list("release").is_empty());
}

#[test]
fn a_released_file_gets_back_its_name_path_and_rule_and_needs_no_marker() {
    let hot = Hot::new();
    let rule = "[[folder.rule]]\nmatch = 'excel/*.csv'\nbom = 'add'";
    hot.write(
        "config.toml",
        format!("[[folder]]\nroot = '.'\nready = 'marker'\nsettle = '0s'\n{rule}"),
    );
    let once = || hot.run("run --config config.toml --once");
    for (path, word) in [("excel/a.csv", "один"), ("excel/a.csv", "два"), ("other/a.csv", "три")]
    {
        hot.put_partial(&format!("in/{path}"), encoded(word, "koi8-r"));
        hot.write(format!("in/{path}.done"), "");
        once().exits(1);
    }
    let stamped = hot.list("held/excel").remove(0);
    hot.rename(format!("held/excel/{stamped}"), format!("release/koi8-r/{stamped}"));
    hot.rename("held/other/a.csv", "release/koi8-r/a.csv");
    once().exits(0);

    assert_eq!([hot.text("out/excel/a.csv"), hot.text("out/other/a.csv")], ["\u{FEFF}два", "три"]);
    assert_eq!(hot.list("held"), ["excel/a.csv", "excel/a.csv.review.html"]);
}

#[test]
fn a_file_that_was_mended_by_hand_keeps_its_path() {
    let hot = Hot::new();
    hot.put_partial("in/sub/a.txt", legacy("cut"));
    hot.once("").exits(1);
    hot.write("held/sub/a.txt", legacy("whole"));
    hot.rename("held/sub/a.txt", "release/auto/a.txt");
    hot.once("").exits(0);
    assert_eq!(hot.text("out/sub/a.txt"), text("whole"));
}

#[test]
fn a_release_that_fails_is_held_again_with_a_new_page() {
    let hot = Hot::new();
    hot.put_partial("in/a.txt", legacy("a"));
    hot.once("").exits(1);
    hot.rename("held/a.txt", "release/utf-8/a.txt");
    hot.once("").exits(1);
    assert_eq!(hot.report("a.txt")["reason"]["code"], "invalid-bytes");
    assert_eq!(hot.list("held"), ["a.txt", "a.txt.review.html"]);
}

#[test]
fn a_page_is_never_released_and_never_replaces_a_dropped_file() {
    let hot = Hot::new();
    hot.put_partial("in/a.txt", legacy("a"));
    hot.put_partial("in/a.txt.review.html", legacy("dropped"));
    hot.once("").exits(1);
    let held = hot.report("a.txt.review.html")["source"]["moved_to"].as_str().unwrap().to_owned();
    assert_eq!(hot.read(&held), legacy("dropped"));

    hot.rename("held/a.txt.review.html", "release/auto/a.txt.review.html");
    hot.write("release/klingon/b.txt", "x");
    hot.once("").exits(0).says("it is a review page").says("charsetd encodings");
    assert!(hot.status()["refused"].to_string().contains("release/klingon/b.txt"));
    assert!(hot.list("out").is_empty());

    hot.rename(&held, hot.path("release/auto").join(held.rsplit('/').next().unwrap()));
    hot.once("").exits(0);
    assert_eq!(hot.list("out"), ["a.txt.review.html"]);
}

#[test]
fn a_page_that_is_dragged_along_goes_and_a_folder_of_that_name_stays() {
    let hot = Hot::new();
    for name in ["b.review.html/x", "a", "b"] {
        hot.put_partial(&format!("in/{name}"), legacy(name));
        hot.once("").exits(1);
    }
    for name in ["a", "a.review.html", "b"] {
        hot.rename(format!("held/{name}"), format!("release/auto/{name}"));
    }
    hot.once("").exits(0);
    assert!(hot.list("out") == ["a", "b"] && hot.list("release").is_empty());
    assert!(hot.has("held/b.review.html/x"));
}

#[test]
fn the_page_of_a_deleted_file_goes() {
    let hot = Hot::new();
    hot.put_partial("in/a.txt", legacy("a"));
    hot.once("").exits(1);
    fs::remove_file(hot.path("held/a.txt")).unwrap();
    let daemon = hot.serve("");
    eventually("the page went", || hot.list("held").is_empty());
    daemon.stop();
}
