//! `original = "keep"`.

use std::fs::{self, File};
use std::time::SystemTime;

use crate::harness::{Hot, QUICK, eventually, files_below, legacy, text};

const KEEP: &str = "--original keep --json";

#[test]
fn a_restart_redoes_nothing() {
    let hot = Hot::new();
    hot.put("in/a.txt", legacy("a"));
    hot.put_partial("in/b.txt", legacy("b"));
    assert_eq!(hot.once(KEEP).exits(1).reports().len(), 2);
    assert_eq!(files_below(&hot.path("in"), true).len(), 2);
    assert_eq!(hot.read("held/b.txt"), legacy("b"));
    assert_eq!(hot.status()["waiting"]["count"], 0);

    fs::remove_file(hot.path("out/a.txt")).unwrap();
    assert!(hot.once(KEEP).exits(0).reports().is_empty());
    File::open(hot.path("in/a.txt")).unwrap().set_modified(SystemTime::now()).unwrap();
    assert!(hot.once(KEEP).exits(0).reports().is_empty(), "the bytes are the same");
    assert!(hot.list("out").is_empty() && hot.list("archive").is_empty());
}

#[test]
fn a_changed_file_replaces_its_own_output_and_no_other() {
    let hot = Hot::new();
    hot.write("out/a.txt", "someone else's");
    let daemon = hot.serve("--original keep");
    for version in 1..=3 {
        if version == 2 {
            hot.put_partial("in/a.txt", legacy(version));
        } else {
            hot.put("in/a.txt", legacy(version));
        }
        eventually("it was reported", || hot.list("reports").len() == version);
    }
    daemon.stop();
    assert_eq!(hot.contents("out"), [text(3).into_bytes(), b"someone else's".into()]);
}

#[test]
fn a_released_copy_stands_for_its_original() {
    let hot = Hot::new();
    hot.put_partial("in/a.txt", legacy("a"));
    hot.once(KEEP).exits(1);
    hot.rename("held/a.txt", "release/latin1/a.txt");
    assert_eq!(hot.once(KEEP).exits(0).report()["status"], "converted");
    assert!(hot.once(KEEP).exits(0).reports().is_empty());
    assert!(hot.has("in/a.txt") && hot.list("held").is_empty() && hot.list("archive").is_empty());
}

#[test]
fn two_daemons_convert_each_file_once() {
    let hot = Hot::new();
    (0..300).for_each(|n| _ = hot.write(format!("in/{n}.txt"), legacy(n)));
    let args = format!("run . --once --original keep {QUICK}");
    let daemons = [(); 2].map(|()| hot.spawn(hot.command(args.split(' '))));
    assert!(daemons.map(|mut daemon| daemon.wait()).iter().all(|status| status.success()));
    assert_eq!([hot.list("out").len(), hot.list("reports").len()], [300, 300]);
}
